// What both systems do in the same way with files.
#include "os/open_file.h"
#include "os/process.h"
#include "os/system.h"

#include <inttypes.h>
#include <string.h>

enum {
    COPY_PART_SIZE = 256 << 10
};

bool os_read_file(arena *memory, const char *path, byte_span *bytes) {
    os_status status;
    return os_load(memory, os_current_folder(), path, (os_load_options){ .limit = UINT64_MAX, .padding = 1 }, bytes,
                   &status);
}

bool os_write_file(const char *path, byte_span bytes) {
    if (system_is_special(path)) {
        return os_write(os_current_folder(), path, WRITE_EXISTING, &bytes, 1);
    }
    arena memory = { 0 };
    // A link such as /dev/stdout is to be written through, not replaced.
    const char *real = os_real_path(&memory, path);
    const char *target = real ? real : path;
    const char *slash = strrchr(target, '/');
    int folder_length = slash ? (int)(slash + 1 - target) : 0;
    const char *temporary = arena_format(&memory, "%.*s%s", folder_length, target, os_temporary_name(&memory));
    bool written = os_replace(os_current_folder(), temporary, target, &bytes, 1);
    arena_free(&memory);
    return written;
}

bool os_create_file(const char *path, byte_span bytes, bool *created) {
    *created = !os_status_of(os_current_folder(), path, &(os_status){ 0 });
    return !*created || os_write(os_current_folder(), path, WRITE_NEW, &bytes, 1);
}

// From the end, since the drive or the server and share at the start of a path are not folders to be made.
bool os_make_folders(const char *path) {
    return os_is_folder(path) || (os_make_folders_for(path) && os_make_folder(os_current_folder(), path));
}

bool os_make_folders_for(const char *path) {
    arena memory = { 0 };
    const char *slash = strrchr(path, '/');
    bool made = !slash || slash == path || system_is_special(path) ||
                os_make_folders(arena_copy(&memory, path, (size_t)(slash - path)));
    arena_free(&memory);
    return made;
}

const char *os_temporary_folder(arena *memory) {
    const char *path = system_temporary_folder(memory);
    const char *abandoned = guard_swap_temporary_folder(memory, path ? path : "");
    if (path && *abandoned) {
        os_remove_tree(abandoned);
    }
    return path;
}

bool os_remove_tree(const char *path) {
    os_folder here = os_current_folder();
    os_status status;
    if (!os_status_of(here, path, &status)) {
        return false;
    }
    if (status.type != ENTRY_FOLDER) {
        // Windows removes a link to a folder as it does an empty folder.
        return (status.type == ENTRY_LINK && os_remove_empty_folder(here, path)) || os_remove_file(here, path);
    }
    arena memory = { 0 };
    os_entry_list entries = { 0 };
    bool emptied = os_list(&memory, here, path, &entries);
    for (size_t i = 0; emptied && i < entries.count; i++) {
        emptied = os_remove_tree(entries.items[i].path);
    }
    arena_free(&memory);
    return emptied && os_remove_empty_folder(here, path);
}

bool os_replace(os_folder base, const char *temporary, const char *path, const byte_span *parts, size_t part_count) {
    if (!os_write(base, temporary, WRITE_NEW, parts, part_count)) {
        return false;
    }
    if (os_rename(base, temporary, path)) {
        return true;
    }
    system_discard(base, temporary);
    return false;
}

const char *os_temporary_name(arena *memory) {
    return arena_format(memory, OS_TEMPORARY_PREFIX "%016" PRIx64, system_random());
}

bool os_is_root(const char *real_path) {
    return real_path[strlen(real_path) - 1] == '/';
}

bool os_file_copy(os_file to, uint64_t to_offset, os_file from, uint64_t from_offset, uint64_t size) {
    uint8_t part[COPY_PART_SIZE];
    for (uint64_t done = system_copy(to, to_offset, from, from_offset, size); done < size; done += sizeof part) {
        size_t length = size - done < sizeof part ? size - done : sizeof part;
        if (!os_file_read(from, from_offset + done, part, length) ||
            !os_file_write(to, to_offset + done, (byte_span){ part, length })) {
            return false;
        }
    }
    return true;
}

void os_wait_for_file_time(int64_t time) {
    while (os_file_time() < time) {
        os_sleep(1);
    }
}
