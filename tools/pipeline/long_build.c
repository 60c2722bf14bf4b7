#include "pipeline/long_build.h"

#include "format/endian.h"
#include "format/hash.h"
#include "os/process.h"
#include "pipeline/cache_folder.h"

#include <string.h>

enum {
    REPORT_INTERVAL = 100 * 1000 * 1000, // nanoseconds
};

static void report(hosted_build *build, double done, uint64_t now) {
    const pipeline_options *options = build->self->run->options;
    const content_asset *asset = build->self->current;
    if (options->on_long_build) {
        double seconds = (double)(now - build->long_step_started) / 1e9;
        options->on_long_build(options->listener, asset->scene ? asset->scene->source->path : asset->name, done,
                               seconds * (1 - done) / done);
    }
    // Only a build that has a draft to fall back on gives way to a save.
    bool replaces_draft = asset->record && asset->record->is_draft && !options->drafts;
    content_observer *observer = options->observer;
    build->was_stopped |= replaces_draft && observer && observer->has_changes && observer->has_changes(observer);
}

bool long_build_report(build_context *context, double done) {
    hosted_build *build = context->host_data;
    os_monitor *monitor = &build->self->run->content.monitor;
    os_enter(monitor);
    uint64_t now = os_nanoseconds();
    build->long_step_started = build->long_step_started ? build->long_step_started : now;
    if (now - build->last_reported >= REPORT_INTERVAL) {
        build->last_reported = now;
        report(build, done, now);
    }
    bool goes_on = !build->was_stopped;
    os_leave(monitor);
    return goes_on;
}

// Its file holds the piece, then the piece's hash.
static cache_key piece_key(const hosted_build *build, size_t number) {
    const uint64_t parts[] = { build->self->run->version, number, build->dependencies.items[0].hash };
    return (cache_key){ hash64(parts, sizeof parts), hash64(build->context.name, strlen(build->context.name)) };
}

bool long_build_fetch_piece(build_context *context, size_t number, void *bytes, size_t size) {
    const hosted_build *build = context->host_data;
    arena scratch = { 0 };
    byte_span file;
    blob_reader reader;
    bool found = build->self->run->options->cache && cache_read(build, &scratch, piece_key(build, number), &file) &&
                 open_checked(&reader, file) && reader.rest.size == size;
    if (found) {
        memcpy(bytes, reader.rest.data, size);
    }
    arena_free(&scratch);
    return found;
}

void long_build_store_piece(build_context *context, size_t number, byte_span bytes) {
    const hosted_build *build = context->host_data;
    uint8_t hash[sizeof(uint64_t)];
    store_u64(hash, hash64(bytes.data, bytes.size));
    cache_write(build, piece_key(build, number), (byte_span[]){ bytes, { hash, sizeof hash } }, 2);
}
