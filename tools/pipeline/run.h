// What the parts of the pipeline share during one run.
#pragma once

#include "pipeline/catalog.h"

enum {
    CACHE_LINE_SIZE = 64
};

// A folder in OUT that is there, and is not a link.
typedef struct {
    const char *path;
    bool is_new; // this run made it
} known_folder;

typedef struct {
    os_folder root;
    os_held_lock lock;
    bool open;
    os_monitor monitor;
    arena memory;          // inside `monitor`
    name_map real_folders; // of known_folder, inside `monitor`
} output_folder;

typedef struct {
    uint64_t contents; // a hash of its blobs' names and checksums; 0 where Kiln has written no pack
    blob_record file;
    bool compressed;
} pack_record;

typedef LIST_OF(build_record *) record_list;

// See budget.h. Zero is a fresh one.
typedef struct {
    os_monitor monitor;
    uint64_t size, reserved, file_bytes;
    struct worker *overdrawn_by;
} memory_budget;

struct pipeline {
    arena *memory; // the result's; for the main thread, and only while there are no others
    const pipeline_options *options;
    platform_set platforms;
    uint64_t tool, version, settings;
    content_tree content;
    output_folder output;
    memory_budget budget;
    pack_record packs[PLATFORM_END];
    uint64_t pack_sizes[PLATFORM_END]; // of those that this run made or found current
    bool keeps_state;
    const char *derived_folder; // where a single-asset command puts what its asset demands; optional
    atomic_bool state_changed, cache_used;
    atomic_bool has_unrecorded_blobs, has_written;
    _Atomic(const char *) cache_error;

    // It is job_await. A job calls its builder, whose host waits for other jobs in turn.
    bool (*await)(struct worker *self, content_asset *asset, const char **cycle);
    // It is job_payload.
    byte_span (*payload_of)(struct worker *self, content_asset *asset, arena *memory);
    asset_list queue;
    asset_list bakes; // that scenes refer to. They wait until all else is built and stored
    bool may_defer, in_shard_prepass;
    atomic_size_t next_in_queue, finished_count;
    struct worker *workers; // as many as options->jobs
    os_monitor monitor;     // for waiting on an asset, and for reporting progress

    diagnostic_list diagnostics; // about kiln.lua, or the run as a whole
    dependency_list rules_read;
    removed_list removed;
    record_list retained; // whose sources are out of reach, or are gone while a blob in OUT still names them

    // For resuming.
    uint64_t state_stamp;       // of the state file as this run left it; 0 if the run did not get that far
    size_t lasting_diagnostics; // those from before any asset was built
    struct resume_index *index;
};

typedef struct worker {
    pipeline *run;
    unsigned number;
    arena lasting;          // until the run ends
    content_asset *current; // the innermost asset that it is at work on
    catalog_memo *memo;     // NULL between rounds
    bool may_defer;         // `current` is quick to build, so it can be left for later in place of waiting
    bool deferred;
    uint64_t reserved, file_bytes; // of the run's budget
    unsigned staged_count;
    const char *temporary; // in OUT; NULL until its first write
    const known_folder *last_folder;
    char apart[CACHE_LINE_SIZE]; // keeps neighbours in the array from slowing each other
} worker;

// A digest of --config and kiln.lua, as far as they matter to one kind. Only effects are checked against the project's
// platforms, so adding the web to those leaves bakes and textures current.
static inline uint64_t pipeline_settings(const pipeline *run, asset_kind kind) {
    return run->settings + (kind == KIND_EFFECT && run->content.rules->platforms[PLATFORM_WEB]);
}

// Reports on the run as a whole. Always false.
bool pipeline_report(pipeline *run, diagnostic_severity severity, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
#define pipeline_fail(run, ...) pipeline_report(run, SEVERITY_ERROR, __VA_ARGS__)

// A digest of everything in this program that could change a blob or a diagnostic.
uint64_t tool_identity(void);
// The same, but for which build of each library this machine has. So it is one on every host, and keys the cache.
uint64_t tool_version(void);
