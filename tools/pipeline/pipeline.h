// One run over a CONTENT folder: find the sources, build what has changed, and write the blobs. It prints nothing.
#pragma once

#include "context/context.h"

// Learns where a change would matter to the build, before the build looks there. Called from one thread at a time.
typedef struct content_observer {
    void (*on_folder)(struct content_observer *observer, const char *path);
    // Optional: for each part of a wanted path for which pipeline_ignores is true.
    void (*on_hidden_name)(struct content_observer *observer, const char *name);
    // Optional: whether a source has been saved since the run began. If so, a bake that would replace a draft stops.
    bool (*has_changes)(struct content_observer *observer);
} content_observer;

// Zero is the default for all but `content`.
typedef struct {
    const char *content;
    const char *output;           // OUT; with neither this nor `blob_file`, the assets are only checked
    bool platforms[PLATFORM_END]; // with none, those of kiln.lua
    bool debug;
    bool pack, compress;
    bool warnings_as_errors;
    bool drafts;   // bakes that are not current or in the cache are made as drafts, which a later run replaces
    unsigned jobs; // 0 for one on each core

    // Files and folders, as paths from the current folder. When there are any, only they and all that they refer to
    // are built, and nothing is removed from OUT. A file may lie outside CONTENT; a folder may not. A pack then has
    // all of those that did build, whatever kiln.lua ships.
    const char *const *sources;
    size_t source_count;
    // Sources that stand as if they were in CONTENT, and are built along with `sources`.
    const source_file *generated;
    size_t generated_count;
    // In place of `output`: builds the one source as a `blob_kind`, for the one platform, into this file.
    const char *blob_file;
    asset_kind blob_kind;

    const char *cache;
    uint64_t cache_limit;        // bytes; 0 for none
    unsigned shard, shard_count; // builds part `shard`, from 1, into the cache alone

    // All are optional, and are called from one thread at a time.
    void (*on_progress)(void *listener, size_t done, size_t total, const char *name);
    // For a bake. `name` is its scene's source, and `seconds_left` is 0 until it can be estimated.
    void (*on_long_build)(void *listener, const char *name, double done, double seconds_left);
    void (*on_wait)(void *listener); // another build holds OUT
    void *listener;
    content_observer *observer;
} pipeline_options;

typedef enum {
    OUTCOME_BUILT,
    OUTCOME_FETCHED, // from the cache
    OUTCOME_UP_TO_DATE,
    OUTCOME_FAILED,
    OUTCOME_END,
} asset_outcome;

typedef struct {
    const char *name;
    asset_kind kind;
    asset_outcome outcome;
    bool selected;      // among `sources`, not only referred to by them
    bool shipped;       // in the packs
    const char *reason; // why it was not up to date, or NULL
    uint64_t nanoseconds;
    uint64_t blob_sizes[PLATFORM_END];
} asset_result;

typedef LIST_OF(const char *) string_list;

typedef struct {
    const char *name;
    bool on_demand; // nothing needs it, though its source may still be there
} removed_asset;

typedef LIST_OF(removed_asset) removed_list;

typedef struct {
    asset_result *assets; // sorted by name
    size_t asset_count;
    size_t outcome_counts[OUTCOME_END];
    size_t draft_count;
    uint64_t pack_sizes[PLATFORM_END]; // 0 where there is no current pack
    removed_list removed;              // sorted by name
    string_list inputs;                // for `blob_file`: the files that decide it, from the current folder

    // In a fixed order and without repeats. Paths open from the current folder, and are NULL for the run as a whole.
    diagnostic_list diagnostics;
    size_t error_count, warning_count;
} pipeline_result;

// True when there was no error. All of `result` is on `memory`.
bool pipeline_run(arena *memory, const pipeline_options *options, pipeline_result *result);

// pipeline_run in steps, for a caller that builds again and again. The run, and each of its results, is on `memory`.
typedef struct pipeline pipeline;
pipeline *pipeline_start(arena *memory, const pipeline_options *options, pipeline_result *result);
// Builds the index that pipeline_resume needs. Call it while idle.
void pipeline_prepare_resume(pipeline *run);
// Builds what follows from saving these files, given by their paths below CONTENT, on trust that nothing else has
// changed. False, having built nothing, where that is not enough, as when a file has appeared or gone: start a new run.
bool pipeline_resume(pipeline *run, const string_list *saved, pipeline_result *result);
void pipeline_end(pipeline *run);

// CONTENT for a file or folder given alone: the nearest folder, from it upwards, that is named "content" or holds
// kiln.lua or effects/. Failing that, the folder itself or the one that the file is in.
const char *pipeline_find_root(arena *memory, const char *source);

// Whether a file or folder of this name is hidden or an editor's backup, and so neither is nor holds an asset.
bool pipeline_ignores(const char *name);
