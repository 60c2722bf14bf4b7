#include "pipeline/resume.h"

#include "base/lookup.h"
#include "pipeline/output.h"
#include "pipeline/selection.h"
#include "pipeline/state.h"
#include "pipeline/work.h"

#include <string.h>

enum {
    MAX_RESUMPTIONS = 20 // since each adds to the run's memory
};

typedef struct reader_link {
    content_asset *reader;
    struct reader_link *next;
} reader_link;

// It may name an asset that has stopped reading something, which costs one needless check.
typedef struct resume_index {
    name_map readers[DEPENDS_END]; // of reader_link, by the name of a file, or of an asset whose exports they read
    asset_list failed;
    asset_list reached;
    unsigned resumptions;
} resume_index;

static void note_reads(pipeline *run, content_asset *asset) {
    const dependency_list *dependencies = &asset->record->dependencies;
    for (const dependency *dep = dependencies->items; dep < dependencies->items + dependencies->count; dep++) {
        if (dep->type == DEPENDS_ON_FILE || is_about_result(dep)) {
            void **first = name_map_insert(run->memory, &run->index->readers[dep->type], dep->name);
            reader_link *link = ARENA_NEW(run->memory, reader_link, 1);
            *link = (reader_link){ asset, *first };
            *first = link;
        }
    }
}

static void reset_for_resume(pipeline *run, content_asset *asset) {
    if (asset->progress == ASSET_FINISHED && (!asset->indexed || asset->reason)) {
        asset->indexed = true;
        note_reads(run, asset);
    }
    if (asset->needed && (asset->outcome == OUTCOME_FAILED || asset->record->held_back)) {
        *ARENA_PUSH(run->memory, &run->index->failed) = asset;
    }
    // The blobs of an asset that was not needed are gone.
    asset->progress = asset->needed ? ASSET_FINISHED : ASSET_WAITING;
    asset->needed = !asset->on_demand;
    asset->queued = false;
    asset->scene = NULL;
    asset->unusable = 0;
    asset->warnings_suppressed = false;
    asset->shipped = false;
    asset->outcome = OUTCOME_UP_TO_DATE;
    asset->reason = NULL;
    asset->causes = (cause_list){ 0 };
    asset->nanoseconds = 0;
}

void pipeline_prepare_resume(pipeline *run) {
    if (!run->state_stamp || run->content.has_links || run->content.problems.count > 0) {
        run->index = NULL;
        return;
    }
    run->index = run->index ? run->index : ARENA_NEW(run->memory, resume_index, 1);
    run->index->failed.count = 0;
    for (size_t i = 0; i < run->content.assets.count; i++) {
        reset_for_resume(run, run->content.assets.items[i]);
    }
    run->queue.count = 0;
    run->bakes.count = 0;
    run->finished_count = 0;
    run->diagnostics.count = run->lasting_diagnostics;
    run->removed.count = 0;
    run->has_written = false;
    run->cache_used = false;
    run->cache_error = NULL;
    memset(run->pack_sizes, 0, sizeof run->pack_sizes);
}

static void reach(pipeline *run, content_asset *asset) {
    if (!asset->reached) {
        asset->reached = true;
        *ARENA_PUSH(run->memory, &run->index->reached) = asset;
    }
}

static void reach_readers(pipeline *run, dependency_type type, const char *name) {
    for (const reader_link *link = name_map_get(&run->index->readers[type], name); link; link = link->next) {
        reach(run, link->reader);
    }
}

// True for a file that is still a file, and for one that an editor made and took away again.
static bool note_saved(pipeline *run, const char *path) {
    content_entry *entry = name_map_get(&run->content.entries, path);
    os_status status;
    if (!os_status_of(run->content.root, path, &status)) {
        return !entry && os_error_is_absence();
    }
    if (!entry || entry->tree || entry->problem || status.type != ENTRY_FILE ||
        HAS_NAME(run->rules_read.items, run->rules_read.count, path)) {
        return false;
    }
    entry->stamp = 0;
    entry->hash = 0;
    reach_readers(run, DEPENDS_ON_FILE, path);
    return true;
}

// What has been emitted stays in the content tree for the length of a run, and a part keeps its name when it changes.
static bool has_parts(const content_asset *asset) {
    for (size_t i = 0; asset->record && i < asset->record->dependencies.count; i++) {
        const dependency *item = &asset->record->dependencies.items[i];
        if (item->type == EMITS_SOURCE && strchr(item->name, '#')) {
            return true;
        }
    }
    return false;
}

static bool find_reached(pipeline *run, const string_list *saved) {
    resume_index *index = run->index;
    for (size_t i = 0; i < saved->count; i++) {
        if (!note_saved(run, saved->items[i])) {
            return false;
        }
    }
    for (size_t i = 0; i < index->failed.count; i++) {
        reach(run, index->failed.items[i]);
    }
    for (size_t i = 0; i < index->reached.count; i++) {
        if (has_parts(index->reached.items[i])) {
            return false;
        }
        reach_readers(run, DEPENDS_ON_EXPORTS, index->reached.items[i]->name);
        reach_readers(run, DEPENDS_ON_PAYLOAD, index->reached.items[i]->name);
    }
    return true;
}

bool resume_open(pipeline *run, const string_list *saved) {
    if (!run->index || run->index->resumptions++ >= MAX_RESUMPTIONS || !content_reopen(&run->content)) {
        return false;
    }
    // Another build may have used OUT meanwhile.
    if (output_open(run) && output_make_platform_folders(run) && state_stamp(run) == run->state_stamp &&
        find_reached(run, saved)) {
        return true;
    }
    output_close(run);
    content_close(&run->content);
    return false;
}

void resume_fill_queue(pipeline *run) {
    asset_list *reached = &run->index->reached;
    for (size_t i = 0; i < reached->count; i++) {
        reached->items[i]->reached = false;
        reached->items[i]->progress = ASSET_WAITING;
    }
    for (size_t i = 0; i < reached->count; i++) {
        if (reached->items[i]->selected && !reached->items[i]->is_postponed) {
            enqueue(run, reached->items[i], true);
        }
    }
    reached->count = 0;
    work_round(run, 0);
    output_announce(run);
    for (size_t i = 0; i < run->content.assets.count; i++) {
        if (run->content.assets.items[i]->selected && !run->content.assets.items[i]->is_postponed) {
            enqueue(run, run->content.assets.items[i], true);
        }
    }
}
