#include "os/folder.h"

#include "format/hash.h"
#include "os/process.h"
#include "os/system.h"
#include "os/threads.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>
#include <sys/file.h>
#include <sys/random.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

enum {
    READ_PART_SIZE = 8 << 20,
    FINE_TICK = SECOND / 100, // the longest of the kernel's tick and exFAT's
    COARSE_TICK = 2 * SECOND, // FAT's, and assumed wherever times are whole seconds
};

static int64_t nanoseconds_of(struct timespec time) {
    return (int64_t)((uint64_t)time.tv_sec * SECOND + (uint64_t)time.tv_nsec);
}

int64_t os_file_time(void) {
    struct timespec now;
    clock_gettime(CLOCK_REALTIME_COARSE, &now);
    return nanoseconds_of(now);
}

bool os_error_is_absence(void) {
    return errno == ENOENT || errno == ENOTDIR;
}

// Keeps the reason for the failure that is being cleaned up after.
static bool close_and_fail(int file) {
    int reason = errno;
    close(file);
    errno = reason;
    return false;
}

os_folder os_current_folder(void) {
    return (os_folder){ AT_FDCWD };
}

bool os_open_folder(const char *path, os_folder *folder) {
    folder->handle = open(path, O_PATH | O_DIRECTORY | O_CLOEXEC);
    return folder->handle >= 0;
}

void os_close_folder(os_folder folder) {
    close((int)folder.handle);
}

static os_entry_type type_of(mode_t mode) {
    switch (mode & S_IFMT) {
    case S_IFREG:
        return ENTRY_FILE;
    case S_IFDIR:
        return ENTRY_FOLDER;
    case S_IFLNK:
        return ENTRY_LINK;
    default:
        return ENTRY_OTHER;
    }
}

static os_status describe(const struct stat *info) {
    // The change time is what catches an edit that sets the modification time back.
    int64_t changed = nanoseconds_of(info->st_ctim);
    int64_t modified = nanoseconds_of(info->st_mtim);
    const uint64_t identity[] = { (uint64_t)info->st_size, (uint64_t)modified, (uint64_t)changed, info->st_ino };
    return (os_status){
        .type = type_of(info->st_mode),
        .size = (uint64_t)info->st_size,
        .modified = modified,
        .stamp = hash64(identity, sizeof identity) | 1,
        .settles_at = changed + (info->st_ctim.tv_nsec == 0 ? COARSE_TICK : FINE_TICK),
    };
}

bool os_status_of(os_folder base, const char *path, os_status *status) {
    struct stat info;
    if (fstatat((int)base.handle, path, &info, AT_SYMLINK_NOFOLLOW) != 0) {
        return false;
    }
    *status = describe(&info);
    return true;
}

static os_entry entry_of(arena *memory, os_folder base, const char *folder, const struct dirent *found) {
    char *path = arena_allocate(memory, strlen(folder) + strlen(found->d_name) + 2);
    char *name = *folder ? stpcpy(stpcpy(path, folder), "/") : path;
    stpcpy(name, found->d_name);
    os_status status = { .type = type_of((mode_t)DTTOIF(found->d_type)) };
    if (found->d_type == DT_UNKNOWN) {
        os_status_of(base, path, &status);
    }
    return (os_entry){ path, status.type };
}

bool os_list(arena *memory, os_folder base, const char *path, os_entry_list *entries) {
    int handle = openat((int)base.handle, *path ? path : ".", O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (handle < 0) {
        return false;
    }
    DIR *stream = fdopendir(handle);
    if (!stream) {
        return close_and_fail(handle);
    }
    for (;;) {
        errno = 0;
        const struct dirent *found = readdir(stream);
        if (!found) {
            break;
        }
        if (strcmp(found->d_name, ".") != 0 && strcmp(found->d_name, "..") != 0) {
            os_entry entry = entry_of(memory, base, path, found);
            *ARENA_PUSH(memory, entries) = entry;
        }
    }
    int reason = errno;
    closedir(stream);
    errno = reason;
    return reason == 0;
}

typedef struct {
    int file;
    uint8_t *data;
    size_t size;
    atomic_size_t end; // below `size` if the file has shrunk
    atomic_int error;
} file_reading;

// Reads where it could map, because a mapped file that someone truncates ends the process.
static void read_part(void *shared, size_t part, unsigned thread) {
    (void)thread;
    file_reading *reading = shared;
    size_t at = part * READ_PART_SIZE;
    size_t stop = reading->size - at < READ_PART_SIZE ? reading->size : at + READ_PART_SIZE;
    ssize_t got = 0;
    while (at < stop && (got = pread(reading->file, reading->data + at, stop - at, (off_t)at)) > 0) {
        at += (size_t)got;
    }
    if (got < 0) {
        reading->error = errno;
    }
    size_t end = reading->end;
    while (at < stop && at < end && !atomic_compare_exchange_weak(&reading->end, &end, at)) {
    }
}

bool os_load(arena *memory, os_folder base, const char *path, os_load_options options, byte_span *bytes,
             os_status *status) {
    // Without O_NONBLOCK, opening a pipe waits for a writer.
    int file = openat((int)base.handle, path, O_RDONLY | O_NONBLOCK | O_NOCTTY | O_CLOEXEC);
    struct stat info;
    if (file < 0) {
        return false;
    }
    if (fstat(file, &info) != 0) {
        return close_and_fail(file);
    }
    *status = describe(&info);
    if (status->type != ENTRY_FILE) {
        errno = status->type == ENTRY_FOLDER ? EISDIR : ESPIPE;
        return close_and_fail(file);
    }
    if (status->size > options.limit) {
        errno = EFBIG;
        return close_and_fail(file);
    }
    size_t size = status->size;
    file_reading reading = { file, arena_allocate(memory, size + options.padding), size, size, 0 };
    os_run_tasks(options.threads, (size + READ_PART_SIZE - 1) / READ_PART_SIZE, read_part, &reading);
    if (reading.error) {
        errno = reading.error;
        return close_and_fail(file);
    }
    close(file);
    memset(reading.data + reading.end, 0, options.padding);
    *bytes = (byte_span){ reading.data, reading.end };
    return true;
}

static bool write_all(int file, byte_span bytes) {
    for (size_t done = 0; done < bytes.size;) {
        ssize_t written = write(file, bytes.data + done, bytes.size - done);
        if (written < 0) {
            return false;
        }
        done += (size_t)written;
    }
    return true;
}

bool os_write(os_folder base, const char *path, os_write_mode mode, const byte_span *parts, size_t part_count) {
    int file = openat((int)base.handle, path, O_WRONLY | O_CLOEXEC | (mode == WRITE_NEW ? O_CREAT | O_EXCL : 0), 0666);
    if (file < 0) {
        return false;
    }
    bool written = true;
    for (size_t i = 0; written && i < part_count; i++) {
        written = write_all(file, parts[i]);
    }
    // A network folder may report a full disk only on closing.
    written = written ? close(file) == 0 : close_and_fail(file);
    if (!written && mode == WRITE_NEW) {
        system_discard(base, path);
    }
    return written;
}

bool os_rename(os_folder base, const char *from, const char *to) {
    return renameat((int)base.handle, from, (int)base.handle, to) == 0;
}

void system_discard(os_folder base, const char *path) {
    int reason = errno;
    os_remove_file(base, path);
    errno = reason;
}

uint64_t system_random(void) {
    uint64_t number = 0;
    getentropy(&number, sizeof number);
    return number;
}

bool os_make_folder(os_folder base, const char *path) {
    os_status status;
    if (mkdirat((int)base.handle, path, 0777) == 0) {
        return true;
    }
    if (errno != EEXIST || !os_status_of(base, path, &status)) {
        return false;
    }
    errno = status.type == ENTRY_LINK ? EMLINK : ENOTDIR;
    return status.type == ENTRY_FOLDER;
}

bool os_remove_file(os_folder base, const char *path) {
    return unlinkat((int)base.handle, path, 0) == 0;
}

bool os_remove_empty_folder(os_folder base, const char *path) {
    return unlinkat((int)base.handle, path, AT_REMOVEDIR) == 0;
}

bool os_touch(os_folder base, const char *path) {
    return utimensat((int)base.handle, path, NULL, AT_SYMLINK_NOFOLLOW) == 0;
}

bool os_lock(os_folder base, const char *path, os_held_lock *lock, void (*on_wait)(void *listener), void *listener) {
    int file = openat((int)base.handle, path, O_RDWR | O_CREAT | O_NOFOLLOW | O_CLOEXEC, 0666);
    lock->handle = file;
    if (file < 0 || flock(file, LOCK_EX | LOCK_NB) == 0) {
        return file >= 0;
    }
    if (on_wait) {
        on_wait(listener);
    }
    return flock(file, LOCK_EX) == 0 || close_and_fail(file);
}

void os_unlock(os_held_lock lock) {
    close((int)lock.handle);
}
