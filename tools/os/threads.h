// Worker threads, and what they need to share data.
#pragma once

#include <stdbool.h>
#include <stddef.h>

// The cores that this process may use.
unsigned os_core_count(void);

// Runs `work` on up to `count` threads, this one included, each with a number of its own, and waits for them all.
// Fewer run where the system refuses a thread, so they should take their work from a shared queue.
void os_run_workers(unsigned count, void (*work)(void *shared, unsigned number), void *shared);

// Calls `task` for each index below `count`, on up to `threads` threads, whose numbers are below that.
void os_run_tasks(unsigned threads, size_t count, void (*task)(void *shared, size_t index, unsigned number),
                  void *shared);

// A mutex with one condition. Zero is a free one.
typedef struct {
    _Alignas(8) unsigned char opaque[96];
} os_monitor;

void os_enter(os_monitor *monitor);
void os_leave(os_monitor *monitor);
// These are called between os_enter and os_leave.
void os_wait(os_monitor *monitor);
void os_wait_at_most(os_monitor *monitor, unsigned milliseconds);
void os_wake_all(os_monitor *monitor);

// Calls `work` the first time that it is given `once`, which starts as zero. No caller goes on until `work` is done.
typedef struct {
    _Atomic bool is_done;
    os_monitor monitor;
} os_once_flag;
void os_once(os_once_flag *once, void (*work)(void));
