#include "platform/worker.h"

#include <SDL.h>

static void push(job_queue *queue, worker_job *job) {
    job->next = NULL;
    *(queue->first ? &queue->last->next : &queue->first) = job;
    queue->last = job;
}

static worker_job *pop(job_queue *queue) {
    worker_job *job = queue->first;
    if (job) {
        queue->first = job->next;
    }
    return job;
}

static int SDLCALL run_jobs(void *data) {
    worker *self = data;
    SDL_LockMutex(self->lock);
    while (!self->stopping) {
        worker_job *job = pop(&self->waiting);
        if (!job) {
            SDL_CondWait(self->has_work, self->lock);
            continue;
        }
        SDL_UnlockMutex(self->lock);
        job->run(job);
        SDL_LockMutex(self->lock);
        push(&self->finished, job);
    }
    SDL_UnlockMutex(self->lock);
    return 0;
}

void worker_start(worker *self) {
    self->lock = SDL_CreateMutex();
    self->has_work = SDL_CreateCond();
    if (self->lock && self->has_work) {
        self->thread = SDL_CreateThread(run_jobs, "kiln loader", self);
    }
}

void worker_stop(worker *self) {
    if (self->thread) {
        SDL_LockMutex(self->lock);
        self->stopping = true;
        SDL_CondSignal(self->has_work);
        SDL_UnlockMutex(self->lock);
        SDL_WaitThread(self->thread, NULL);
    }
    SDL_DestroyCond(self->has_work);
    SDL_DestroyMutex(self->lock);
    *self = (worker){ 0 };
}

void worker_give(worker *self, worker_job *job) {
    if (!self->thread) {
        push(&self->waiting, job);
        return;
    }
    SDL_LockMutex(self->lock);
    push(&self->waiting, job);
    SDL_CondSignal(self->has_work);
    SDL_UnlockMutex(self->lock);
}

worker_job *worker_take(worker *self) {
    if (!self->thread) {
        worker_job *job = pop(&self->waiting);
        if (job) {
            job->run(job);
        }
        return job;
    }
    SDL_LockMutex(self->lock);
    worker_job *job = pop(&self->finished);
    SDL_UnlockMutex(self->lock);
    return job;
}

void worker_yield(void) {
    SDL_Delay(0);
}
