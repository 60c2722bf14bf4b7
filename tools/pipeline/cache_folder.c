#include "pipeline/cache_folder.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#define CACHE_ENTRY_SUFFIX ".kiln"

enum {
    KEY_DIGITS = 32
};

static const int64_t abandoned_after = 3600LL * 1000 * 1000 * 1000; // nanoseconds

static const char *entry_path(const hosted_build *build, cache_key key) {
    return arena_format(build->context.memory, "%s/%016" PRIx64 "%016" PRIx64 CACHE_ENTRY_SUFFIX,
                        build->self->run->options->cache, key.high, key.low);
}

bool cache_read(const hosted_build *build, arena *memory, cache_key key, byte_span *bytes) {
    const char *path = entry_path(build, key);
    bool found = os_read_file(memory, path, bytes);
    if (found) {
        os_touch(os_current_folder(), path);
    }
    return found;
}

void cache_write(const hosted_build *build, cache_key key, const byte_span *parts, size_t part_count) {
    pipeline *run = build->self->run;
    arena *memory = build->context.memory;
    const char *temporary = arena_format(memory, "%s/%s", run->options->cache, os_temporary_name(memory));
    if (os_make_folders(run->options->cache) &&
        os_replace(os_current_folder(), temporary, entry_path(build, key), parts, part_count)) {
        run->cache_used = true;
    } else {
        run->cache_error = arena_string(&build->self->lasting, os_error());
    }
}

typedef struct {
    const char *name;
    os_status status;
} stored_entry;

static int compare_newest_first(const void *first_item, const void *second_item) {
    const stored_entry *first = first_item;
    const stored_entry *second = second_item;
    return (first->status.modified < second->status.modified) - (first->status.modified > second->status.modified);
}

static bool is_entry_name(const char *name) {
    return strspn(name, "0123456789abcdef") == KEY_DIGITS && strcmp(name + KEY_DIGITS, CACHE_ENTRY_SUFFIX) == 0;
}

static void trim(arena *memory, os_folder folder, uint64_t limit) {
    os_entry_list found = { 0 };
    os_list(memory, folder, "", &found);
    stored_entry *entries = ARENA_NEW(memory, stored_entry, found.count + 1);
    size_t count = 0;
    for (size_t i = 0; i < found.count; i++) {
        stored_entry entry = { .name = found.items[i].path };
        if (!os_status_of(folder, entry.name, &entry.status)) {
            continue;
        }
        if (is_entry_name(entry.name) && entry.status.size <= limit) {
            entries[count++] = entry;
        } else if (is_entry_name(entry.name) ||
                   (strncmp(entry.name, OS_TEMPORARY_PREFIX, strlen(OS_TEMPORARY_PREFIX)) == 0 &&
                    entry.status.modified < os_file_time() - abandoned_after)) {
            os_remove_file(folder, entry.name);
        }
    }
    qsort(entries, count, sizeof *entries, compare_newest_first);
    uint64_t total = 0;
    for (size_t i = 0; i < count; i++) {
        total += entries[i].status.size;
        if (total > limit) {
            os_remove_file(folder, entries[i].name);
        }
    }
}

void cache_finish(pipeline *run) {
    const pipeline_options *options = run->options;
    const char *error = run->cache_error;
    if (error) {
        // The cache is a shard's only product, but any other build is whole without it.
        pipeline_report(run, options->shard_count ? SEVERITY_ERROR : SEVERITY_WARNING,
                        "cannot write to the cache '%s': %s", options->cache, error);
    }
    os_folder folder;
    if (run->cache_used && options->cache_limit && os_open_folder(options->cache, &folder)) {
        trim(run->memory, folder, options->cache_limit);
        os_close_folder(folder);
    }
}
