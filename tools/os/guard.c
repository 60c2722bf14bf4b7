#include "os/guard.h"

#include "format/hash.h"
#include "os/memory.h"
#include "os/process.h"
#include "os/system.h"
#include "os/threads.h"

#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
#define LIMIT_SCALE UINT64_C(10)
#else
#define LIMIT_SCALE UINT64_C(1)
#endif

enum {
    TICK_MILLISECONDS = 25,
    USUAL_SECONDS = 6,
    NANOSECONDS_PER_ALLOWED_BYTE = 50,
    BASE_MEBIBYTES = 2048,
    THREAD_MEBIBYTES = 256,
    MAX_FAULTS = 4096,
};

// What a process hands on to the next. Its size is fixed, so that it can be written whatever state the heap is in.
static struct {
    uint64_t first_start;
    bool is_serial; // no thread may start, so that the next fault has only one suspect
    char temporary_folder[1024];
    size_t fault_count;
    os_fault faults[MAX_FAULTS];
} journal;

typedef struct watched_thread {
    os_fault *_Atomic job;
    _Atomic uint64_t progress;
    _Atomic uint64_t extra_time;  // in nanoseconds, for `job`
    _Atomic uint64_t extra_bytes; // these last until the next outermost job, since what a job made outlives it
    system_watch system;
    uint64_t progress_seen, clock_at_progress, stalled_for; // the watchdog's
    struct watched_thread *next;
} watched_thread;

static struct {
    bool enabled, restarted;
    uint64_t time_limit; // in nanoseconds
    double slowness;     // multiplies time limits; 0 until it is measured
    os_monitor monitor;  // over `threads`
    watched_thread *threads;
    system_thread watchdog;
    atomic_bool running, has_started_threads, ending;
} guard;

static _Thread_local watched_thread *this_thread;

static _Noreturn void wait_for_restart(void) {
    for (;;) {
        os_sleep(TICK_MILLISECONDS);
    }
}

// From here on no job returns, so nothing more is stored, and each job's os_fault stays on its stack.
static void begin_ending(void) {
    if (atomic_exchange(&guard.ending, true)) {
        wait_for_restart();
    }
}

static void blame(const os_fault *job, os_fault_type type, uint64_t limit) {
    if (job && journal.fault_count < MAX_FAULTS) {
        os_fault *fault = &journal.faults[journal.fault_count++];
        *fault = *job;
        fault->type = type;
        fault->limit = limit;
    }
}

static _Noreturn void restart(void) {
    size_t size = sizeof journal - (MAX_FAULTS - journal.fault_count) * sizeof *journal.faults;
    system_restart((byte_span){ (const uint8_t *)&journal, journal.fault_count < MAX_FAULTS ? size : 0 });
}

// One job may have damaged the heap, or used it up, for another to fail. So a job is blamed only if no other thread has
// run, and otherwise the next process tries the jobs one at a time. Returns if starting again would not help.
static void suspect(const watched_thread *thread, os_fault_type type, uint64_t limit) {
    if (guard.running && (guard.has_started_threads || (thread && thread->job))) {
        begin_ending();
        journal.is_serial = guard.has_started_threads;
        blame(journal.is_serial ? NULL : thread->job, type, limit);
        restart();
    }
}

static void handle_crash(os_fault_type type) {
    suspect(this_thread, type, 0);
}

static void handle_out_of_memory(void) {
    suspect(this_thread, FAULT_MEMORY, 0);
}

static bool is_in_job(void) {
    return this_thread && this_thread->job;
}

static void notice_exit(void) {
    if (is_in_job()) {
        handle_crash(FAULT_ABORT);
    }
}

static uint64_t mix(uint64_t value) {
    return value & 4 ? value * UINT64_C(0x9E3779B97F4A7C15) + 1 : value >> 3 ^ value << 7;
}

// How many times slower this processor is than a modest one, and at least 1. The loop has the calls and unpredictable
// branches of a compiler or an interpreter, which an emulator runs much more slowly than plain arithmetic.
static double measure_slowness(void) {
    const double modest_nanoseconds_per_call = 8;
    const unsigned batch = 100000;
    uint64_t (*volatile call)(uint64_t) = mix;
    system_watch self = { 0 };
    system_begin_watch(&self);
    uint64_t start = system_processor_time(&self);
    uint64_t used = 0;
    uint64_t count = 0;
    for (uint64_t value = 1; used < UINT64_C(60) * MILLISECOND; used = system_processor_time(&self) - start) {
        for (unsigned i = 0; i < batch; i++) {
            value = call(value + count++);
        }
    }
    system_end_watch(&self);
    double slowness = (double)used / (double)count / modest_nanoseconds_per_call;
    return slowness > 1 ? slowness : 1;
}

static uint64_t time_limit_of(const watched_thread *thread) {
    uint64_t limit = guard.time_limit + thread->extra_time;
    if (thread->stalled_for > limit && guard.slowness == 0) {
        guard.slowness = measure_slowness();
    }
    return guard.slowness > 1 ? (uint64_t)((double)limit * guard.slowness) : limit;
}

// It waits a tenth longer than the limit, so that jobs which began to hang together are found together.
static void check_time(void) {
    bool hangs = false;
    for (watched_thread *thread = guard.threads; thread; thread = thread->next) {
        uint64_t clock = system_processor_time(&thread->system);
        if (!thread->job || thread->progress != thread->progress_seen) {
            thread->progress_seen = thread->progress;
            thread->clock_at_progress = clock;
        }
        thread->stalled_for = clock - thread->clock_at_progress;
        hangs |= thread->stalled_for > time_limit_of(thread) / 10 * 11;
    }
    if (!hangs) {
        return;
    }
    begin_ending();
    for (const watched_thread *thread = guard.threads; thread; thread = thread->next) {
        if (thread->stalled_for > time_limit_of(thread) && thread->progress == thread->progress_seen) {
            blame(thread->job, FAULT_TIME, time_limit_of(thread));
        }
    }
    restart();
}

static void check_memory(uint64_t used_at_start) {
    uint64_t limit = BASE_MEBIBYTES * LIMIT_SCALE << 20;
    const watched_thread *busy = NULL;
    for (const watched_thread *thread = guard.threads; thread; thread = thread->next) {
        limit += thread->extra_bytes + (thread->next ? (uint64_t)THREAD_MEBIBYTES << 20 : 0);
        busy = thread->job ? thread : busy;
    }
    if (busy && system_memory_used() > used_at_start + limit) {
        suspect(busy, FAULT_MEMORY, limit);
    }
}

static void watch(void *unused) {
    (void)unused;
    uint64_t used_at_start = system_memory_used();
    os_enter(&guard.monitor);
    while (guard.running) {
        check_memory(used_at_start);
        check_time();
        os_wait_at_most(&guard.monitor, TICK_MILLISECONDS);
    }
    os_leave(&guard.monitor);
}

static void begin_watching(watched_thread *thread) {
    system_begin_watch(&thread->system);
    this_thread = thread;
    os_enter(&guard.monitor);
    thread->next = guard.threads;
    guard.threads = thread;
    os_leave(&guard.monitor);
}

bool guard_permit_threads(void) {
    bool permitted = !guard.running || !journal.is_serial;
    guard.has_started_threads |= permitted;
    return permitted;
}

guard_share guard_share_job(void) {
    return this_thread ? (guard_share){ this_thread->job, this_thread->extra_time } : (guard_share){ 0 };
}

void guard_run_thread(guard_share share, void (*run)(void *data), void *data) {
    _Alignas(16) char spare_stack[SPARE_STACK_SIZE];
    watched_thread thread = { share.job, .progress = 1, .extra_time = share.extra_time,
                              .system.spare_stack = spare_stack };
    begin_watching(&thread);
    run(data);
    os_enter(&guard.monitor);
    watched_thread **link = &guard.threads;
    while (*link != &thread) {
        link = &(*link)->next;
    }
    *link = thread.next;
    os_leave(&guard.monitor);
    this_thread = NULL;
    system_end_watch(&thread.system);
}

void os_guard_process(char **argv, double seconds) {
    static _Alignas(16) char spare_stack[SPARE_STACK_SIZE];
    static watched_thread main_thread = { .system.spare_stack = spare_stack };
    guard.enabled = true;
    guard.restarted = system_supervise(argv, (crash_hooks){ handle_crash, is_in_job }, &journal, sizeof journal);
    guard.time_limit = (uint64_t)((seconds > 0 ? seconds : USUAL_SECONDS) * 1e9) * LIMIT_SCALE;
    guard.slowness = seconds > 0;
    begin_watching(&main_thread);
    atexit(notice_exit);
    arena_set_system((arena_system){ .on_new_block = os_prefer_huge_pages, .on_run_out = handle_out_of_memory });
}

const char *guard_swap_temporary_folder(arena *memory, const char *path) {
    const char *earlier = guard.restarted ? arena_string(memory, journal.temporary_folder) : "";
    snprintf(journal.temporary_folder, sizeof journal.temporary_folder, "%s",
             strlen(path) < sizeof journal.temporary_folder ? path : "");
    return earlier;
}

void os_guard_start(void) {
    if (guard.enabled) {
        journal.first_start = guard.restarted ? journal.first_start : os_nanoseconds();
        guard.has_started_threads = false;
        guard.running = true;
        guard.watchdog = (system_thread){ .run = watch };
        system_start_thread(&guard.watchdog);
    }
}

void os_guard_stop(void) {
    os_enter(&guard.monitor);
    guard.running = false;
    os_wake_all(&guard.monitor);
    os_leave(&guard.monitor);
    if (guard.watchdog.handle) {
        system_join_thread(&guard.watchdog);
    }
    guard.restarted = journal.is_serial = false;
    journal.fault_count = 0;
}

static void set_job(watched_thread *self, os_fault *job, uint64_t extra_time) {
    self->progress++;
    self->job = job;
    self->extra_time = extra_time;
}

void os_guard_run(const char *name, void (*run)(void *data), void *data) {
    watched_thread *self = this_thread;
    if (!self || !guard.running) {
        run(data);
        return;
    }
    os_fault job = { .key = hash64(name, strlen(name)) };
    guard_share outer = guard_share_job();
    self->extra_bytes = outer.job ? self->extra_bytes : 0;
    set_job(self, &job, 0);
    run(data);
    set_job(self, outer.job, outer.extra_time);
    if (guard.ending) {
        wait_for_restart();
    }
}

void os_guard_note_input(const char *path, uint64_t hash) {
    os_fault *job = guard_share_job().job;
    size_t size = strlen(path) + 1;
    if (job && size <= sizeof job->inputs - job->inputs_size) {
        memcpy(job->inputs + job->inputs_size, path, size);
        job->inputs_size += size;
        job->inputs_hash += hash;
    }
}

void os_guard_progress(void) {
    if (this_thread) {
        this_thread->progress++;
    }
}

void os_guard_allow(uint64_t bytes) {
    if (is_in_job()) {
        this_thread->extra_bytes += bytes * LIMIT_SCALE;
        this_thread->extra_time += bytes * LIMIT_SCALE * NANOSECONDS_PER_ALLOWED_BYTE;
    }
}

const os_fault *os_guard_find_fault(const char *name) {
    uint64_t key = journal.fault_count ? hash64(name, strlen(name)) : 0;
    for (size_t i = journal.fault_count; i-- > 0;) {
        if (journal.faults[i].key == key) {
            return &journal.faults[i];
        }
    }
    return NULL;
}

uint64_t os_guard_first_start(void) {
    return guard.restarted ? journal.first_start : 0;
}
