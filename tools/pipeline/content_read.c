// Reading the files of CONTENT, and telling without reading whether they have changed.
#include "pipeline/content.h"

#include <string.h>

#define LFS_POINTER "version https://git-lfs."

enum {
    MAX_SOURCE_GIBIBYTES = 2,
    UNTRUSTED = 2, // not 0, which means not looked at; and even, which no stamp is
};

static const uint64_t max_source_bytes = (uint64_t)MAX_SOURCE_GIBIBYTES << 30;

// A file changed so lately that a second change could leave the same stamp has to be hashed again next time.
static uint64_t trusted_stamp(const content_tree *content, const os_status *status) {
    return status->settles_at <= content->opened_at ? status->stamp : 0;
}

bool content_read(content_tree *content, arena *memory, const content_entry *entry, source_file *file, dependency *read,
                  const char **why) {
    read->hash = 0;
    read->stamp = 0;
    if (entry->tree || entry->problem) {
        bool plain_folder = entry->tree && !entry->problem;
        *why = arena_format(memory, "'%s' %s", entry->path, plain_folder ? "is a folder" : entry->problem);
        return false;
    }
    byte_span bytes = entry->held;
    os_status status = { 0 };
    os_load_options options = { max_source_bytes, SOURCE_PADDING + 1, content->options->jobs };
    if (entry->disk_path && !os_load(memory, content->root, entry->disk_path, options, &bytes, &status)) {
        *why = status.size > max_source_bytes
                   ? arena_format(memory, "'%s' is larger than the limit of %d GiB", entry->path, MAX_SOURCE_GIBIBYTES)
                   : arena_format(memory, "cannot read '%s': %s", entry->path, os_error());
        return false;
    }
    if (strncmp((const char *)bytes.data, LFS_POINTER, strlen(LFS_POINTER)) == 0) {
        *why = arena_format(memory, "'%s' is a Git LFS pointer, not the file itself; run 'git lfs pull'", entry->path);
        return false;
    }
    *file = (source_file){ entry->path, (const char *)bytes.data, bytes.size };
    read->hash = dependency_hash(bytes.data, bytes.size);
    read->stamp = entry->is_generated ? 0 : trusted_stamp(content, &status);
    return true;
}

static uint64_t current_stamp(const content_tree *content, content_entry *entry) {
    uint64_t stamp = entry->stamp;
    if (!stamp) {
        os_status status;
        bool readable = !entry->is_generated && !entry->tree && !entry->problem &&
                        os_status_of(content->root, entry->disk_path, &status);
        stamp = readable ? trusted_stamp(content, &status) : 0;
        entry->stamp = stamp ? stamp : UNTRUSTED;
    }
    return stamp == UNTRUSTED ? 0 : stamp;
}

void content_refresh(content_tree *content, content_entry *entry, dependency *known) {
    uint64_t stamp = entry ? current_stamp(content, entry) : 0;
    if (stamp && stamp == known->stamp) {
        return;
    }
    known->hash = entry ? entry->hash : 0;
    if (entry && !known->hash) {
        arena scratch = { 0 };
        source_file file;
        const char *why;
        content_read(content, &scratch, entry, &file, known, &why);
        entry->hash = known->hash;
        arena_free(&scratch);
    }
    known->stamp = known->hash ? stamp : 0;
}
