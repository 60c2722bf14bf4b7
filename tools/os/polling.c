#include "os/polling.h"

#include "base/name_map.h"
#include "os/folder.h"
#include "os/process.h"

enum {
    SHORTEST_REST = 200 * MILLISECOND,
    REST_PER_LOOK = 4, // so that a large or distant folder is being read a fifth of the time at most
};

typedef struct {
    const char *path;
    os_entry_list entries;
    name_map stamps; // of uint64_t, for the entries that matter
} seen_folder;

struct folder_poll {
    arena *memory;
    arena entry_memory; // of the last look
    name_map by_path;
    LIST_OF(seen_folder) folders;
    uint64_t next_look;
};

folder_poll *poll_open(arena *memory) {
    folder_poll *poll = ARENA_NEW(memory, folder_poll, 1);
    poll->memory = memory;
    return poll;
}

// Empty for a folder that has gone.
static seen_folder look_in(arena *memory, const os_watcher *watcher, const char *path) {
    seen_folder seen = { .path = path };
    os_folder folder;
    if (!os_open_folder(path, &folder)) {
        return seen;
    }
    int64_t now = os_file_time();
    os_list(memory, folder, "", &seen.entries);
    for (size_t i = 0; i < seen.entries.count; i++) {
        // A folder's own stamp follows its entries, which are looked at in their turn if they matter.
        os_status status = { 0 };
        os_entry entry = seen.entries.items[i];
        if (watcher->matters(watcher->data, entry.path) &&
            (entry.type == ENTRY_FOLDER || os_status_of(folder, entry.path, &status))) {
            // Until it settles, a second edit could leave the same stamp. So settling counts as a change.
            uint64_t stamp = status.stamp + (status.settles_at <= now);
            name_map_add(memory, &seen.stamps, entry.path, arena_copy(memory, &stamp, sizeof stamp));
        }
    }
    os_close_folder(folder);
    return seen;
}

bool poll_add(folder_poll *poll, const os_watcher *watcher, const char *path) {
    if (!name_map_get(&poll->by_path, path)) {
        seen_folder added = look_in(&poll->entry_memory, watcher, arena_string(poll->memory, path));
        *name_map_insert(poll->memory, &poll->by_path, added.path) = poll;
        *ARENA_PUSH(poll->memory, &poll->folders) = added;
    }
    return true;
}

static void hear_differences(const seen_folder *before, const seen_folder *now, change_listener *listener) {
    for (size_t i = 0; i < before->entries.count + now->entries.count; i++) {
        bool is_old = i < before->entries.count;
        const char *name = is_old ? before->entries.items[i].path : now->entries.items[i - before->entries.count].path;
        const uint64_t *old = name_map_get(&before->stamps, name), *stamp = name_map_get(&now->stamps, name);
        if (is_old ? old && !stamp : stamp && (!old || *old != *stamp)) {
            report_change(listener, now->path, name, is_old ? CHANGE_BEGUN : CHANGE_FINISHED);
        }
    }
}

void poll_wait(folder_poll *poll, unsigned milliseconds, change_listener *listener) {
    uint64_t now = os_nanoseconds();
    uint64_t rest = poll->next_look > now ? (poll->next_look - now) / MILLISECOND : 0;
    os_sleep(rest < milliseconds ? (unsigned)rest : milliseconds);
    if (rest > milliseconds) {
        return;
    }
    uint64_t started = os_nanoseconds();
    arena memory = { 0 };
    for (size_t i = 0; i < poll->folders.count; i++) {
        seen_folder *folder = &poll->folders.items[i];
        seen_folder seen = look_in(&memory, listener->watcher, folder->path);
        hear_differences(folder, &seen, listener);
        *folder = seen;
    }
    arena_free(&poll->entry_memory);
    poll->entry_memory = memory;
    now = os_nanoseconds();
    uint64_t long_rest = (now - started) * REST_PER_LOOK;
    poll->next_look = now + (long_rest > SHORTEST_REST ? long_rest : SHORTEST_REST);
}
