#include "pipeline/blob_writer.h"

#include "pipeline/commit.h"
#include "pipeline/output.h"

#include <string.h>

enum {
    MAX_SHOWN_UNWRITTEN = 3
};

// The footer is added in place, so that a large blob is never copied.
static byte_span seal(build_context *context, asset_kind kind, target_platform platform) {
    buffer *payload = &context->payloads[context->payloads[PLATFORM_ANY].size ? PLATFORM_ANY : platform];
    buffer_extend(payload, BLOB_FOOTER_SIZE);
    blob_seal(payload->data, payload->size, kind, platform);
    byte_span blob = buffer_span(payload);
    payload->size -= BLOB_FOOTER_SIZE;
    return blob;
}

static bool report_unwritten(build_context *context, const char *path) {
    const char *why = arena_string(context->memory, os_error());
    note_common_cause(context, why, MAX_SHOWN_UNWRITTEN);
    return report_error(context, place_of_file(&context->source), "cannot write '%s': %s", path, why);
}

// NULL if the blob can go straight into place.
static staged_blob *stage_if_needed(hosted_build *build, const content_asset *asset, target_platform platform) {
    staged_blob staged = { .blob = *record_blob(asset->record, platform),
                           .before = record_published(asset->record, platform) };
    bool must_wait = commit_must_wait(&staged.before, buffer_span(&build->context.exports), &build->dependencies);
    return must_wait ? (staged_blob *)arena_copy(&build->self->lasting, &staged, sizeof staged) : NULL;
}

static bool write_to_output(hosted_build *build, content_asset *asset, target_platform platform, byte_span blob) {
    worker *self = build->self;
    arena *scratch = build->context.memory;
    const char *path = output_blob_path(scratch, platform, asset->name);
    blob_record *known = record_blob(asset->record, platform);
    staged_blob *staged = asset->staged[platform] = stage_if_needed(build, asset, platform);
    bool written;
    if (staged) {
        written = output_stage(self, path, blob, &staged->blob, &staged->path);
    } else {
        written = (!asset->on_demand || output_note_unrecorded(self)) && output_write(self, path, blob, known);
    }
    return written ||
           report_unwritten(&build->context, arena_format(scratch, "%s/%s", self->run->options->output, path));
}

static bool write_blob(hosted_build *build, content_asset *asset, target_platform platform) {
    const pipeline *run = build->self->run;
    byte_span blob = seal(&build->context, asset->kind, platform);
    if (run->output.open) {
        return write_to_output(build, asset, platform, blob);
    }
    record_blob(asset->record, platform)->size = blob.size;
    const char *path = asset->selected ? run->options->blob_file : NULL;
    if (asset->on_demand && run->derived_folder) {
        path = arena_format(build->context.memory, "%s%s" BLOB_SUFFIX, run->derived_folder, asset->name);
    }
    // Written even when unchanged, since make and ninja go by its time.
    if (path && (!os_make_folders_for(path) || !os_write_file(path, blob))) {
        return report_unwritten(&build->context, path);
    }
    if (path && run->derived_folder && *run->derived_folder) {
        os_touch(os_current_folder(), run->derived_folder); // as output_announce does
    }
    return true;
}

bool write_blobs(hosted_build *build, content_asset *asset) {
    for (target_platform platform = PLATFORM_GL; platform < PLATFORM_END; platform++) {
        if (build->context.wanted[platform] && !write_blob(build, asset, platform)) {
            memset(asset->staged, 0, sizeof asset->staged);
            return false;
        }
    }
    return true;
}
