// One asset's part in a run.
#pragma once

#include "context/kinds.h"
#include "pipeline/pipeline.h"
#include "pipeline/record.h"

#include <stdatomic.h>

typedef enum {
    ASSET_WAITING,
    ASSET_RUNNING,
    ASSET_FINISHED,
} asset_progress;

// A blob that waits in the temporary folder until the run knows that it fits the others; see commit.h.
typedef struct {
    const char *path; // NULL if OUT has these bytes already
    blob_record blob;
    published_state before;
} staged_blob;

typedef struct content_asset {
    const char *name;
    const char *qualifier; // of a derived asset
    struct content_entry *source;
    // A ring of those whose names are the same but for case; itself when there is no other.
    struct content_asset *_Atomic next_same_name;
    asset_kind kind;
    bool on_demand; // it exists only while something refers to it
    bool queued, selected;
    bool needed;              // it is not on demand, or is in demand
    platform_set unusable;    // where its blob is in place, but does not fit those that OUT keeps
    bool warnings_suppressed; // its warnings are not shown; see source_only.h
    bool is_postponed;        // it is queued last, and only if it is more than a source; see source_only.h
    bool shipped;
    bool indexed, reached;             // for resume.c
    const struct content_asset *scene; // for a bake: the first by name that refers to it
    atomic_bool awaited;
    struct content_asset *waits_for; // inside the run's monitor

    // The rest belongs to the thread that moves it to ASSET_RUNNING, until it is ASSET_FINISHED.
    _Atomic asset_progress progress;
    asset_outcome outcome;
    build_record *record; // of the last build, then of this one; NULL where there has been none
    const char *reason;
    diagnostic_list diagnostics;
    cause_list causes;
    staged_blob *staged[PLATFORM_END]; // NULL where nothing waits
    uint64_t nanoseconds;
} content_asset;

// Whether one shard builds it, and the others leave it alone. `asset` may be NULL.
static inline bool asset_is_sharded(const content_asset *asset) {
    return asset && !asset->on_demand && traits_of_kind[asset->kind].worth_caching;
}

typedef LIST_OF(content_asset *) asset_list;
