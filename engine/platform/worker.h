// One thread that runs jobs in the order given. Where there are no threads, as in a browser, worker_take runs them.
// Call these from one thread only.
#pragma once

#include <stdbool.h>
#include <stddef.h>

// The first member of a job, which belongs to the worker from worker_give until worker_take returns it.
typedef struct worker_job {
    void (*run)(struct worker_job *job);
    struct worker_job *next;
} worker_job;

typedef struct {
    worker_job *first, *last;
} job_queue;

// Zero is a worker with no thread. It must not move once it has one.
typedef struct {
    struct SDL_Thread *thread;
    struct SDL_mutex *lock;
    struct SDL_cond *has_work;
    job_queue waiting, finished;
    bool stopping;
} worker;

// Gives it a thread, if the system has one to give.
void worker_start(worker *self);
// Waits for the job that is running, and forgets the others.
void worker_stop(worker *self);

void worker_give(worker *self, worker_job *job);
// A job that has run, or NULL. It never waits for the thread.
worker_job *worker_take(worker *self);
// Lets the thread run, if it is waiting for this one's processor.
void worker_yield(void);
