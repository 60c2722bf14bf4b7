// Files by their path from an open folder, which spares the system most of each path's walk. A call that fails gives
// false, and os_error says why.
#pragma once

#include "os/files.h"

typedef struct {
    intptr_t handle;
} os_folder;

typedef enum {
    ENTRY_FILE,
    ENTRY_FOLDER,
    ENTRY_LINK,
    ENTRY_OTHER, // a pipe, a socket or a device
} os_entry_type;

typedef struct {
    const char *path;
    os_entry_type type;
} os_entry;

typedef LIST_OF(os_entry) os_entry_list;

// Times are in nanoseconds, on the clock of os_file_time.
typedef struct {
    os_entry_type type;
    uint64_t size;
    int64_t modified;
    uint64_t stamp;     // a digest of size, times and identity; never 0
    int64_t settles_at; // until then, another edit could fall in the same clock tick and leave the same stamp
} os_status;

int64_t os_file_time(void);

// Whether the last failure was that nothing is there.
bool os_error_is_absence(void);

os_folder os_current_folder(void);
bool os_open_folder(const char *path, os_folder *folder);
void os_close_folder(os_folder folder);

// Adds the entries of the folder `path`, in no order, each as `path`/name. An empty path means `base` itself.
bool os_list(arena *memory, os_folder base, const char *path, os_entry_list *entries);

// Describes a link itself, not what it leads to.
bool os_status_of(os_folder base, const char *path, os_status *status);

typedef struct {
    uint64_t limit;   // on the file's size
    size_t padding;   // zeros to put after it
    unsigned threads; // for a large file
} os_load_options;

// Reads a regular file. `status` is from before the read.
bool os_load(arena *memory, os_folder base, const char *path, os_load_options options, byte_span *bytes,
             os_status *status);

typedef enum {
    WRITE_NEW,      // fails if anything is there, and leaves nothing behind when it fails
    WRITE_EXISTING, // for a device or a pipe
} os_write_mode;

bool os_write(os_folder base, const char *path, os_write_mode mode, const byte_span *parts, size_t part_count);
// Replaces any file at `to`.
bool os_rename(os_folder base, const char *from, const char *to);
// Writes the parts to the new file `temporary`, then renames that to `path`. A failure leaves `path` as it was.
bool os_replace(os_folder base, const char *temporary, const char *path, const byte_span *parts, size_t part_count);

#define OS_TEMPORARY_PREFIX ".kiln-"
// A file name that no other thread, process or machine will choose.
const char *os_temporary_name(arena *memory);

// True when a folder is there afterwards. A link to one does not count.
bool os_make_folder(os_folder base, const char *path);
bool os_remove_file(os_folder base, const char *path);
bool os_remove_empty_folder(os_folder base, const char *path);
bool os_touch(os_folder base, const char *path);

typedef struct {
    intptr_t handle;
} os_held_lock;

// Locks a file, making it if need be, until os_unlock or the end of the process, however that comes. `on_wait`
// is optional, and is called first when another process holds it.
bool os_lock(os_folder base, const char *path, os_held_lock *lock, void (*on_wait)(void *listener), void *listener);
void os_unlock(os_held_lock lock);
