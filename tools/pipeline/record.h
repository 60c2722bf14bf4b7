// The dependencies, warnings and outputs of one build of one asset. The build state and the cache both store this.
#pragma once

#include "context/context.h"

// What a build can depend on, and the generated sources that it can add.
typedef enum {
    DEPENDS_ON_FILE,          // a hash of the bytes
    DEPENDS_ON_ASSET,         // a hash of the source's path
    DEPENDS_ON_EXPORTS,       // a hash of the exports
    DEPENDS_ON_MATCH,         // a hash of the path that match_path gave
    DEPENDS_ON_TEXTURE_RULES, // a hash of the options that kiln.lua gives to this name
    DEPENDS_ON_PAYLOAD,       // a hash of that asset's own dependencies
    EMITS_SOURCE,             // a hash of the bytes, which the dependencies before it determine
    DEPENDS_END,
} dependency_type;

typedef struct {
    const char *name;
    uint64_t hash;  // 0 when there was no such thing
    uint64_t stamp; // while a file has this stamp it need not be hashed; 0 when its stamp could not be trusted
    dependency_type type;
    asset_kind kind;
    bool refers;       // the blob names this asset
    byte_span emitted; // empty when it is kept in a file; see emitted.h
} dependency;

// Whether the other asset must be built first.
static inline bool is_about_result(const dependency *dep) {
    return dep->type == DEPENDS_ON_EXPORTS || dep->type == DEPENDS_ON_PAYLOAD;
}

static inline bool is_about_asset(const dependency *dep) {
    return dep->type == DEPENDS_ON_ASSET || is_about_result(dep);
}

typedef LIST_OF(dependency) dependency_list;

typedef struct {
    uint64_t checksum; // as in the footer
    uint64_t size;
    uint64_t stamp; // of the file in OUT, as for a dependency
    int64_t settles_at;
} blob_record;

// Bit `1 << platform` for each.
typedef uint8_t platform_set;

// What one blob in OUT was built against. A build that fails, or is for another platform, leaves it as it was.
typedef struct {
    bool exists;
    uint64_t exports;           // as dependency_hash gives it
    dependency_list references; // only those that refer count
} published_state;

typedef struct {
    const char *name;
    bool on_demand;
    bool held_back; // it built, but its old blobs were kept
    bool is_draft;
    uint64_t tool, settings;
    platform_set platforms;       // whose blobs follow from these dependencies; none after a failure
    dependency_list dependencies; // the source comes first
    byte_span exports;
    diagnostic_list warnings, warnings_if_shipped;
    blob_record blobs[PLATFORM_END - PLATFORM_GL];
    // For each platform that is not in `platforms`: the older blob that OUT still has, or NULL.
    const published_state *stale[PLATFORM_END];
} build_record;

static inline bool has_platform(platform_set set, target_platform platform) {
    return (set & (1U << platform)) != 0;
}

static inline blob_record *record_blob(build_record *record, target_platform platform) {
    return &record->blobs[platform - PLATFORM_GL];
}

published_state record_published(const build_record *record, target_platform platform);
// Adds the names of the assets that the platform's blob refers to.
void record_add_references(arena *memory, const build_record *record, target_platform platform, name_map *names);
// Notes that the platform's blob does not follow from the record. `old` describes the one in OUT, and may be NULL.
void record_set_stale(build_record *record, target_platform platform, const published_state *old);

// A hash that is never 0, since 0 means that a dependency was not found.
uint64_t dependency_hash(const void *bytes, size_t size);

// For bytes that end in a hash of the rest: checks it, and starts the reader on the rest.
bool open_checked(blob_reader *reader, byte_span bytes);

// Each item takes some bytes, so a count beyond those that are left fails the reader before it sizes an allocation.
size_t read_count(blob_reader *reader, const char *label);

// The stamp is left out unless it had settled by the time `now`.
void put_blob_record(buffer *out, const blob_record *blob, int64_t now);
blob_record read_blob_record(blob_reader *reader);

void put_record(buffer *out, const build_record *record, int64_t now);
// The record points into the reader's bytes. False when they do not hold one.
bool read_record(arena *memory, blob_reader *reader, build_record *record);

// Copies that share nothing with the original. An emitted source is left out if it has been put in a file.
dependency_list copy_dependencies(arena *memory, const dependency_list *original);
diagnostic_list copy_diagnostics(arena *memory, const diagnostic_list *original);
