// What posix/ and windows/ each give to the portable files of this folder, and take from them. Nothing else includes
// it.
#pragma once

#include "os/guard.h"
#include "os/open_file.h"
#include "os/watcher.h"

enum {
    THREAD_STACK_SIZE = 8 << 20, // as the main thread has, so that what builds does not depend on -j
    SPARE_STACK_SIZE = 64 << 10,
};

// Whether something is there that is not a regular file.
bool system_is_special(const char *path);
// Removes a file after a failure, and leaves os_error as it was.
void system_discard(os_folder base, const char *path);
uint64_t system_random(void);
const char *system_temporary_folder(arena *memory);
// Has the system itself copy as much as it will, and gives how much that was.
uint64_t system_copy(os_file to, uint64_t to_offset, os_file from, uint64_t from_offset, uint64_t size);

typedef struct {
    const os_watcher *watcher;
    os_change last;
} change_listener;

// `folder` is as it was added, or NULL where the place is not known.
void report_change(change_listener *listener, const char *folder, const char *name, os_change change);

typedef struct system_events system_events;
system_events *system_open_events(arena *memory);
bool system_add_events(system_events *self, const char *path);
// Returns after the first events that come, whether or not they matter.
void system_wait_for_events(system_events *self, unsigned milliseconds, change_listener *listener);

typedef struct {
    void (*run)(void *data);
    void *data;
    uintptr_t handle;
} system_thread;

bool system_start_thread(system_thread *thread);
void system_join_thread(system_thread *thread);

// A thread as the guard watches it.
typedef struct {
    intptr_t clock;
    void *spare_stack; // SPARE_STACK_SIZE bytes, for handling an overflow of its own; optional
} system_watch;

// Both are called on the thread itself.
void system_begin_watch(system_watch *watch);
void system_end_watch(system_watch *watch);
// In nanoseconds.
uint64_t system_processor_time(const system_watch *watch);
// The bytes that the whole process has in use; 0 where that cannot be learnt.
uint64_t system_memory_used(void);

// Both are called on the thread that crashed. `on_crash` returns only if starting again would not help.
typedef struct {
    void (*on_crash)(os_fault_type type);
    bool (*is_in_job)(void);
} crash_hooks;

// Prepares for crashes and for system_restart. True after a restart, when it has read the last process's journal.
bool system_supervise(char **argv, crash_hooks hooks, void *journal, size_t capacity);
// It allocates nothing and takes no lock, since it follows a crash. With an empty journal it gives up and exits.
_Noreturn void system_restart(byte_span journal);

// A restart skips the code that removes a temporary folder. This notes `path`, and gives the last process's, or "".
const char *guard_swap_temporary_folder(arena *memory, const char *path);

// What a new thread takes over from the one that it helps.
typedef struct {
    os_fault *job; // NULL outside any
    uint64_t extra_time;
} guard_share;

// False while the guard tries jobs one at a time.
bool guard_permit_threads(void);
guard_share guard_share_job(void);
void guard_run_thread(guard_share share, void (*run)(void *data), void *data);
