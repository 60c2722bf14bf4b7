#include "os/threads.h"

#include "os/process.h"
#include "os/system.h"

#include <pthread.h>
#include <sched.h>
#include <time.h>

enum {
    SPINS = 100,
};

// The C libraries of Linux start both as zeros.
typedef struct {
    pthread_mutex_t mutex;
    pthread_cond_t changed;
} monitor_parts;

_Static_assert(sizeof(monitor_parts) <= sizeof(os_monitor), "os_monitor is too small");

static monitor_parts *parts_of(os_monitor *monitor) {
    return (monitor_parts *)monitor;
}

unsigned os_core_count(void) {
    cpu_set_t cores;
    return sched_getaffinity(0, sizeof cores, &cores) == 0 ? (unsigned)CPU_COUNT(&cores) : 1;
}

static void *run_thread(void *argument) {
    const system_thread *thread = argument;
    thread->run(thread->data);
    return NULL;
}

bool system_start_thread(system_thread *thread) {
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, THREAD_STACK_SIZE);
    pthread_t handle;
    bool started = pthread_create(&handle, &attributes, run_thread, thread) == 0;
    pthread_attr_destroy(&attributes);
    thread->handle = started ? handle : 0;
    return started;
}

void system_join_thread(system_thread *thread) {
    pthread_join(thread->handle, NULL);
}

// Its holders are brief, so a waiter spins before it sleeps.
void os_enter(os_monitor *monitor) {
    for (int i = 0; i < SPINS; i++) {
        if (pthread_mutex_trylock(&parts_of(monitor)->mutex) == 0) {
            return;
        }
    }
    pthread_mutex_lock(&parts_of(monitor)->mutex);
}

void os_leave(os_monitor *monitor) {
    pthread_mutex_unlock(&parts_of(monitor)->mutex);
}

void os_wait(os_monitor *monitor) {
    pthread_cond_wait(&parts_of(monitor)->changed, &parts_of(monitor)->mutex);
}

void os_wait_at_most(os_monitor *monitor, unsigned milliseconds) {
    struct timespec until;
    clock_gettime(CLOCK_MONOTONIC, &until);
    int64_t nanoseconds = until.tv_nsec + (int64_t)milliseconds * MILLISECOND;
    until = (struct timespec){ until.tv_sec + nanoseconds / SECOND, nanoseconds % SECOND };
    pthread_cond_clockwait(&parts_of(monitor)->changed, &parts_of(monitor)->mutex, CLOCK_MONOTONIC, &until);
}

void os_wake_all(os_monitor *monitor) {
    pthread_cond_broadcast(&parts_of(monitor)->changed);
}

uint64_t os_nanoseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * 1000000000U + (uint64_t)now.tv_nsec;
}

void os_sleep(unsigned milliseconds) {
    nanosleep(&(struct timespec){ milliseconds / 1000, milliseconds % 1000 * 1000000L }, NULL);
}
