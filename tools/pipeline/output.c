#include "pipeline/output.h"

#include "format/endian.h"

#include <string.h>

#define TEMPORARY_FOLDER OUTPUT_PRIVATE_FOLDER "/temporary"
#define UNRECORDED_MARK OUTPUT_PRIVATE_FOLDER "/unrecorded"

static bool fail_to_prepare(pipeline *run, const char *path) {
    return pipeline_fail(run, "cannot make '%s/%s': %s", run->options->output, path, os_error());
}

static void remove_temporaries(pipeline *run) {
    os_remove_tree(arena_format(run->memory, "%s/" TEMPORARY_FOLDER, run->options->output));
}

static bool lock_output(pipeline *run) {
    const pipeline_options *options = run->options;
    output_folder *output = &run->output;
    if (!os_make_folder(output->root, OUTPUT_PRIVATE_FOLDER)) {
        return fail_to_prepare(run, OUTPUT_PRIVATE_FOLDER);
    }
    return os_lock(output->root, OUTPUT_PRIVATE_FOLDER "/lock", &output->lock, options->on_wait, options->listener) ||
           fail_to_prepare(run, OUTPUT_PRIVATE_FOLDER "/lock");
}

bool output_open(pipeline *run) {
    const char *path = run->options->output;
    output_folder *output = &run->output;
    *output = (output_folder){ 0 };
    if (!os_make_folders(path) || !os_open_folder(path, &output->root)) {
        return pipeline_fail(run, "cannot make the output folder '%s': %s", path, os_error());
    }
    if (!lock_output(run)) {
        os_close_folder(output->root);
        return false;
    }
    output->open = true;
    remove_temporaries(run); // of a run that was killed
    return true;
}

bool output_make_platform_folders(pipeline *run) {
    for (target_platform platform = PLATFORM_GL; platform < PLATFORM_END; platform++) {
        if (has_platform(run->platforms, platform) && !os_make_folder(run->output.root, platform_name(platform))) {
            return fail_to_prepare(run, platform_name(platform));
        }
    }
    return true;
}

void output_close(pipeline *run) {
    if (run->output.open) {
        remove_temporaries(run);
        os_unlock(run->output.lock);
        os_close_folder(run->output.root);
        arena_free(&run->output.memory);
        run->output.open = false;
        for (unsigned i = 0; i < run->options->jobs; i++) {
            run->workers[i].temporary = NULL;
            run->workers[i].last_folder = NULL;
        }
    }
}

const char *output_blob_path(arena *memory, target_platform platform, const char *name) {
    const char *const parts[] = { platform_name(platform), "/", name, BLOB_SUFFIX };
    char *path = arena_allocate(memory, strlen(parts[0]) + strlen(name) + sizeof "/" BLOB_SUFFIX);
    for (size_t i = 0, size = 0; i < sizeof parts / sizeof *parts; size += strlen(parts[i++])) {
        memcpy(path + size, parts[i], strlen(parts[i]) + 1);
    }
    return path;
}

bool output_load(const pipeline *run, arena *memory, const char *path, byte_span *bytes) {
    return os_load(memory, run->output.root, path, (os_load_options){ .limit = UINT64_MAX }, bytes, &(os_status){ 0 });
}

bool output_read_footer(const pipeline *run, const char *path, blob_footer *footer) {
    arena scratch = { 0 };
    byte_span bytes = { 0 };
    bool is_read = output_load(run, &scratch, path, &bytes);
    blob_reader reader = reader_on(bytes);
    bool whole = is_read && blob_open(&reader, KIND_ANY, PLATFORM_ANY, footer);
    arena_free(&scratch);
    return whole;
}

bool output_is_file(const pipeline *run, const char *path, os_status *status) {
    return os_status_of(run->output.root, path, status) && status->type == ENTRY_FILE;
}

void output_note_stamp(pipeline *run, blob_record *known, const os_status *status) {
    known->stamp = status->stamp;
    known->settles_at = status->settles_at;
    run->state_changed = true;
}

bool output_holds(pipeline *run, const char *path, blob_record *known) {
    os_status status;
    blob_footer footer;
    if (!output_is_file(run, path, &status) || status.size != known->size) {
        return false;
    }
    if (status.stamp == known->stamp) {
        return true;
    }
    if (!output_read_footer(run, path, &footer) || footer.checksum != known->checksum) {
        return false;
    }
    output_note_stamp(run, known, &status);
    return true;
}

bool output_is_whole(const pipeline *run, const char *path, const blob_record *known) {
    os_status status;
    blob_footer footer;
    return output_is_file(run, path, &status) &&
           (status.stamp == known->stamp || output_read_footer(run, path, &footer));
}

// Gives the last of them, or NULL.
static const known_folder *make_folders_for(output_folder *output, const char *path) {
    static const known_folder root = { .path = "" };
    arena *memory = &output->memory;
    const known_folder *last = &root;
    os_enter(&output->monitor);
    for (const char *slash = strchr(path, '/'); last && slash; slash = strchr(slash + 1, '/')) {
        char *name = arena_copy(memory, path, (size_t)(slash - path));
        void **slot = name_map_insert(memory, &output->real_folders, name);
        if (!*slot) {
            os_status status;
            known_folder *folder = ARENA_NEW(memory, known_folder, 1);
            *folder = (known_folder){ name, .is_new = !os_status_of(output->root, name, &status) };
            *slot = os_make_folder(output->root, name) ? folder : NULL;
        }
        last = *slot;
    }
    os_leave(&output->monitor);
    return last;
}

static const known_folder *prepare_folder(worker *self, const char *path) {
    const char *slash = strrchr(path, '/');
    size_t length = slash ? (size_t)(slash - path) : 0;
    const known_folder *last = self->last_folder;
    if (!last || strlen(last->path) != length || memcmp(last->path, path, length) != 0) {
        self->last_folder = make_folders_for(&self->run->output, path);
    }
    return self->last_folder;
}

// Making a file locks its folder, so each thread makes them in a folder of its own.
static bool prepare_temporary(worker *self) {
    if (!self->temporary) {
        const char *temporary = arena_format(&self->lasting, TEMPORARY_FOLDER "/%u/next", self->number);
        self->temporary = make_folders_for(&self->run->output, temporary) ? temporary : NULL;
    }
    return self->temporary != NULL;
}

bool output_replace(worker *self, const char *path, const byte_span *parts, size_t part_count) {
    return prepare_temporary(self) && prepare_folder(self, path) &&
           os_replace(self->run->output.root, self->temporary, path, parts, part_count);
}

// `known` describes the file's last version.
static blob_record describe(byte_span blob, const blob_record *known) {
    uint64_t checksum = load_u64(blob.data + blob.size - BLOB_FOOTER_SIZE);
    blob_record wanted = checksum == known->checksum ? *known : (blob_record){ .checksum = checksum };
    wanted.size = blob.size;
    return wanted;
}

static bool note_written(pipeline *run, const char *path, blob_record *known) {
    os_status status;
    if (!os_status_of(run->output.root, path, &status)) {
        return false;
    }
    output_note_stamp(run, known, &status);
    run->has_written = true;
    return true;
}

bool output_write(worker *self, const char *path, byte_span blob, blob_record *known) {
    blob_record wanted = describe(blob, known);
    const known_folder *folder = prepare_folder(self, path);
    if (!folder) {
        return false;
    }
    // Looking for a file that is not there waits for the folder's lock, which the other threads' renames hold.
    bool is_current = !folder->is_new && output_holds(self->run, path, &wanted);
    if (!is_current && (!output_replace(self, path, &blob, 1) || !note_written(self->run, path, &wanted))) {
        return false;
    }
    *known = wanted;
    return true;
}

const char *output_temporary(worker *self) {
    return prepare_temporary(self) ? arena_format(&self->lasting, "%s%u", self->temporary, self->staged_count++) : NULL;
}

bool output_stage(worker *self, const char *path, byte_span blob, blob_record *known, const char **temporary) {
    *known = describe(blob, known);
    if (output_holds(self->run, path, known)) {
        return true;
    }
    *temporary = output_temporary(self);
    return *temporary && os_write(self->run->output.root, *temporary, WRITE_NEW, &blob, 1);
}

bool output_commit(worker *self, const char *temporary, const char *path, blob_record *known) {
    return prepare_folder(self, path) && os_rename(self->run->output.root, temporary, path) &&
           note_written(self->run, path, known);
}

bool output_note_unrecorded(worker *self) {
    pipeline *run = self->run;
    if (run->keeps_state && !run->has_unrecorded_blobs) {
        if (!output_replace(self, UNRECORDED_MARK, NULL, 0)) {
            return false;
        }
        run->has_unrecorded_blobs = true;
    }
    return true;
}

bool output_has_unrecorded(pipeline *run) {
    os_status status;
    run->has_unrecorded_blobs = output_is_file(run, UNRECORDED_MARK, &status);
    return run->has_unrecorded_blobs;
}

void output_note_recorded(pipeline *run) {
    if (run->has_unrecorded_blobs) {
        os_remove_file(run->output.root, UNRECORDED_MARK);
        run->has_unrecorded_blobs = false;
    }
}

void output_announce(pipeline *run) {
    for (target_platform platform = PLATFORM_GL; platform < PLATFORM_END; platform++) {
        if (run->has_written && has_platform(run->platforms, platform)) {
            os_touch(run->output.root, platform_name(platform));
        }
    }
}
