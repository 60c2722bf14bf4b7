#include "pipeline/job.h"

#include "builders/builders.h"
#include "os/process.h"
#include "pipeline/blob_writer.h"
#include "pipeline/budget.h"
#include "pipeline/cache.h"
#include "pipeline/contain.h"
#include "pipeline/output.h"
#include "pipeline/staleness.h"

#include <string.h>

static bool refused_for_warnings(const pipeline *run, const content_asset *asset, const diagnostic_list *diagnostics) {
    return run->options->warnings_as_errors && !asset->warnings_suppressed &&
           diagnostics_find(diagnostics, SEVERITY_WARNING);
}

static bool read_source(hosted_build *build, const content_asset *asset) {
    build_context *context = &build->context;
    content_tree *content = &build->self->run->content;
    source_place place = { .path = asset->source->path };
    const content_asset *collision = catalog_name_collision(content, asset);
    if (collision && strcmp(collision->name, asset->name) == 0) {
        return report_error(context, place, "'%s' is defined twice, here and by '%s'; remove one of them", asset->name,
                            collision->source->path);
    }
    if (collision) {
        return report_error(context, place, "the names '%s' and '%s' differ only in case; rename one of them",
                            asset->name, collision->name);
    }
    for (const char *at = asset->name; *at; at++) {
        if ((unsigned char)*at < ' ') {
            return report_error(context, place, "an asset's name cannot hold a control character; rename the file");
        }
    }
    const char *why;
    context->name = asset->name;
    context->qualifier = asset->qualifier;
    return context->host->read_file(context, place.path, &context->source, &why) ||
           report_error(context, place, "%s", why);
}

static asset_outcome fetch_or_build(hosted_build *build, const content_asset *asset) {
    if (!read_source(build, asset)) {
        return OUTCOME_FAILED;
    }
    bool cached = traits_of_kind[asset->kind].worth_caching && build->self->run->options->cache;
    cache_key key;
    if (cached && cache_fetch(build, asset->kind, &key)) {
        return OUTCOME_FETCHED;
    }
    contain_build(build, asset->name, asset->source, builder_of_kind[asset->kind]);
    host_finish(build);
    if (build->context.error_count) {
        return OUTCOME_FAILED;
    }
    if (cached && !build->context.is_provisional && !build->was_stopped) {
        cache_store(build, key);
    }
    return OUTCOME_BUILT;
}

static cause_list copy_causes(arena *memory, const cause_list *original) {
    cause_list copy = { 0 };
    for (size_t i = 0; i < original->count; i++) {
        common_cause cause = original->items[i];
        *ARENA_PUSH(memory, &copy) = (common_cause){ arena_string(memory, cause.text), cause.max_shown };
    }
    return copy;
}

// `still_good` are the platforms whose blobs stand whatever this build made.
static void keep_record(const hosted_build *build, content_asset *asset, platform_set still_good) {
    pipeline *run = build->self->run;
    arena *lasting = &build->self->lasting;
    build_record *record = asset->record;
    const buffer *exports = &build->context.exports;
    bool failed = asset->outcome == OUTCOME_FAILED;
    platform_set current = failed ? 0 : run->platforms | still_good;
    for (target_platform platform = PLATFORM_GL; platform < PLATFORM_END; platform++) {
        published_state old = record_published(record, platform);
        bool is_stale = old.exists && !has_platform(current, platform);
        record->stale[platform] = is_stale ? (published_state *)arena_copy(lasting, &old, sizeof old) : NULL;
    }
    record->name = asset->name;
    record->on_demand = asset->on_demand;
    record->held_back = false;
    record->is_draft = build->context.is_provisional && !failed;
    record->tool = run->tool;
    record->settings = pipeline_settings(run, asset->kind);
    record->platforms = current;
    record->dependencies = copy_dependencies(lasting, &build->dependencies);
    record->warnings = failed ? (diagnostic_list){ 0 } : asset->diagnostics;
    record->warnings_if_shipped = copy_diagnostics(lasting, &build->context.warnings_if_shipped);
    record->exports.size = failed ? 0 : exports->size;
    record->exports.data = record->exports.size ? (uint8_t *)arena_copy(lasting, exports->data, exports->size) : NULL;
    run->state_changed = true;
}

// A single-asset command cannot know what else uses its blob, and must refuse it for a warning before it is written.
static void report_as_shipped(build_context *context) {
    for (size_t i = 0; i < context->warnings_if_shipped.count; i++) {
        *ARENA_PUSH(context->memory, &context->diagnostics) = context->warnings_if_shipped.items[i];
    }
    context->warnings_if_shipped.count = 0;
}

static void rebuild(worker *self, content_asset *asset, arena *scratch, platform_set still_good) {
    hosted_build build;
    host_start(&build, self, scratch);
    asset->outcome = fetch_or_build(&build, asset);
    if (self->deferred) {
        return;
    }
    if (build.was_stopped) {
        asset->outcome = OUTCOME_UP_TO_DATE;
        return;
    }
    if (self->run->options->blob_file && asset->selected) {
        report_as_shipped(&build.context);
    }
    if (!asset->record) {
        asset->record = ARENA_NEW(&self->lasting, build_record, 1);
    }
    bool made = asset->outcome != OUTCOME_FAILED;
    if (!made || refused_for_warnings(self->run, asset, &build.context.diagnostics) || !write_blobs(&build, asset)) {
        asset->outcome = OUTCOME_FAILED;
    }
    asset->diagnostics = copy_diagnostics(&self->lasting, &build.context.diagnostics);
    asset->causes =
        asset->outcome == OUTCOME_FAILED ? copy_causes(&self->lasting, &build.context.causes) : (cause_list){ 0 };
    keep_record(&build, asset, still_good);
}

static void bring_up_to_date(worker *self, content_asset *asset, arena *scratch) {
    asset->reason = why_inputs_differ(self, asset);
    platform_set still_good = 0;
    if (!asset->reason) {
        still_good = asset->record->platforms;
        asset->reason = why_outputs_differ(self, asset, scratch);
    }
    if (!asset->reason) {
        asset->diagnostics = asset->record->warnings;
        asset->outcome =
            refused_for_warnings(self->run, asset, &asset->diagnostics) ? OUTCOME_FAILED : OUTCOME_UP_TO_DATE;
    } else if (!self->deferred) {
        rebuild(self, asset, scratch, still_good);
    }
}

static void announce(pipeline *run, content_asset *asset, asset_progress progress) {
    const pipeline_options *options = run->options;
    bool counts = progress == ASSET_FINISHED && asset->queued;
    size_t finished = counts ? ++run->finished_count : run->finished_count;
    bool show = counts && finished <= run->queue.count && asset->reason && options->on_progress;
    asset->progress = progress;
    if (!show && !asset->awaited) {
        return;
    }
    os_enter(&run->monitor);
    os_wake_all(&run->monitor);
    if (show) {
        options->on_progress(options->listener, finished, run->queue.count, asset->name);
    }
    os_leave(&run->monitor);
}

void job_run(worker *self, content_asset *asset, arena *scratch, bool may_defer) {
    asset_progress expected = ASSET_WAITING;
    if (!atomic_compare_exchange_strong(&asset->progress, &expected, ASSET_RUNNING)) {
        return;
    }
    worker outer = { .current = self->current, .may_defer = self->may_defer };
    self->current = asset;
    self->may_defer = may_defer && !traits_of_kind[asset->kind].worth_caching;
    uint64_t started = os_nanoseconds();
    bring_up_to_date(self, asset, scratch);
    arena_reset(scratch);
    budget_release(self);
    asset->nanoseconds = os_nanoseconds() - started;
    announce(self->run, asset, self->deferred ? ASSET_WAITING : ASSET_FINISHED);
    self->current = outer.current;
    self->may_defer = outer.may_defer;
    self->deferred = false;
}

// Told from the name that sorts first, so that the text is the same whichever thread closed the cycle.
static const char *describe_cycle(arena *memory, const content_asset *member) {
    const content_asset *first = member;
    for (const content_asset *other = member->waits_for; other != member; other = other->waits_for) {
        first = strcmp(other->name, first->name) < 0 ? other : first;
    }
    buffer text = { .memory = memory };
    put_format(&text, "these assets need each other: %s", first->name);
    const content_asset *next = first;
    do {
        next = next->waits_for;
        put_format(&text, " -> %s", next->name);
    } while (next != first);
    return buffer_text(&text);
}

// Gives the cycle that waiting would close, in which case nothing is noted. `awaited` is NULL when the wait is over.
static const char *note_wait(worker *self, content_asset *awaited) {
    content_asset *waiter = self->current;
    const char *cycle = NULL;
    if (!waiter) {
        return NULL;
    }
    os_enter(&self->run->monitor);
    waiter->waits_for = awaited;
    while (awaited && awaited != waiter) {
        awaited = awaited->waits_for;
    }
    if (awaited) {
        cycle = describe_cycle(&self->lasting, waiter);
        waiter->waits_for = NULL;
    }
    os_leave(&self->run->monitor);
    return cycle;
}

static void run_or_wait(worker *self, content_asset *asset) {
    budget_release(self);
    arena scratch = { 0 };
    job_run(self, asset, &scratch, false);
    arena_free(&scratch);
    // Materials that want one variant often lie together, and waiting here would leave the next variant unstarted.
    self->deferred = self->may_defer && asset->on_demand && asset->progress == ASSET_RUNNING;
    asset->awaited = true;
    os_enter(&self->run->monitor);
    while (asset->progress == ASSET_RUNNING && !self->deferred) {
        os_wait(&self->run->monitor);
    }
    os_leave(&self->run->monitor);
}

bool job_await(worker *self, content_asset *asset, const char **cycle) {
    if (asset->progress == ASSET_FINISHED) {
        return true;
    }
    *cycle = note_wait(self, asset);
    if (*cycle) {
        return false;
    }
    while (asset->progress != ASSET_FINISHED && !self->deferred) {
        run_or_wait(self, asset);
    }
    note_wait(self, NULL);
    return !self->deferred;
}

static bool load_payload(pipeline *run, const content_asset *asset, target_platform platform, arena *memory,
                         byte_span *payload) {
    const staged_blob *staged = asset->staged[platform];
    const char *path = staged && staged->path ? staged->path : output_blob_path(memory, platform, asset->name);
    if (!run->output.open || !output_load(run, memory, path, payload) || payload->size < BLOB_FOOTER_SIZE) {
        return false;
    }
    payload->size -= BLOB_FOOTER_SIZE;
    return true;
}

byte_span job_payload(worker *self, content_asset *asset, arena *memory) {
    target_platform platform = (target_platform)__builtin_ctz(self->run->platforms);
    byte_span payload;
    if (load_payload(self->run, asset, platform, memory, &payload)) {
        return payload;
    }
    // A run keeps no payload in memory, so with no OUT it is made again.
    hosted_build build;
    host_start(&build, self, memory);
    if (fetch_or_build(&build, asset) == OUTCOME_FAILED) {
        return (byte_span){ 0 };
    }
    const buffer *payloads = build.context.payloads;
    return buffer_span(&payloads[payloads[PLATFORM_ANY].size ? PLATFORM_ANY : platform]);
}
