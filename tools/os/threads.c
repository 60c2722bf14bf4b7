#include "os/threads.h"

#include "os/system.h"

#include <stdatomic.h>

typedef struct {
    system_thread thread;
    guard_share helped;
    void (*work)(void *shared, unsigned number);
    void *shared;
    unsigned number;
} worker_thread;

static void do_work(void *data) {
    const worker_thread *self = data;
    self->work(self->shared, self->number);
}

static void run_worker(void *data) {
    const worker_thread *self = data;
    guard_run_thread(self->helped, do_work, data);
}

void os_run_workers(unsigned count, void (*work)(void *shared, unsigned number), void *shared) {
    arena memory = { 0 };
    worker_thread *threads = ARENA_NEW(&memory, worker_thread, count);
    unsigned started = 1;
    for (; started < count && guard_permit_threads(); started++) {
        worker_thread *next = &threads[started];
        *next = (worker_thread){ { .run = run_worker, .data = next }, guard_share_job(), work, shared, started };
        if (!system_start_thread(&next->thread)) {
            break;
        }
    }
    work(shared, 0);
    for (unsigned i = 1; i < started; i++) {
        system_join_thread(&threads[i].thread);
    }
    arena_free(&memory);
}

typedef struct {
    void (*task)(void *shared, size_t index, unsigned number);
    void *shared;
    size_t count;
    atomic_size_t next;
} task_queue;

static void take_tasks(void *data, unsigned number) {
    task_queue *queue = data;
    for (size_t index; (index = queue->next++) < queue->count;) {
        queue->task(queue->shared, index, number);
        os_guard_progress();
    }
}

void os_run_tasks(unsigned threads, size_t count, void (*task)(void *shared, size_t index, unsigned number),
                  void *shared) {
    task_queue queue = { task, shared, count, 0 };
    if (threads > 1 && count > 1) {
        os_run_workers(count < threads ? (unsigned)count : threads, take_tasks, &queue);
    } else {
        take_tasks(&queue, 0);
    }
}

void os_once(os_once_flag *once, void (*work)(void)) {
    if (!once->is_done) {
        os_enter(&once->monitor);
        if (!once->is_done) {
            work();
            once->is_done = true;
        }
        os_leave(&once->monitor);
    }
}
