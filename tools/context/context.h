// A builder's only access to files and other assets. Every lookup is recorded as a dependency, even one that finds
// nothing. The builder's diagnostics and payloads go here too.
#pragma once

#include "base/buffer.h"
#include "context/diagnostics.h"
#include "context/emit.h"
#include "context/path.h"
#include "format/blob.h"

// The pipeline implements this on the disk; unit tests implement it in memory. A call that fails sets `*why` to a
// sentence for the user, and the builder reports that at the place that asked.
//
// An asset's name may also be one of these, which are built only while some other asset refers to them:
//   SOURCE#qualifier  derived: the builder of the kind asked for makes it from the source of the asset SOURCE, which
//                     may be of another kind. Only for kinds that take a qualifier; see kinds.h
//   SOURCE#label      a part that the build of SOURCE emitted, or else an embedded file; see emit.h
//   kiln/NAME         built in: tools/builders/built_in/NAME
typedef struct {
    // `path` is below CONTENT, as path_resolve gives it. Fails for a file that is missing, too large, spelt in another
    // case or reached by a link out of CONTENT.
    bool (*read_file)(build_context *context, const char *path, source_file *file, const char **why);
    // Gives the path of the source that defines an asset. Fails, with "did you mean", unless there is one of that kind.
    // The blob being built refers to that asset, which is therefore shipped with it.
    bool (*find_asset)(build_context *context, const char *name, asset_kind kind, const char **path, const char **why);
    // As find_asset, then gives the `exports` of that asset's build, building it if need be. Fails if that build did.
    // A builder may do without: the failure of an asset that exists only on demand is then not reported.
    bool (*import_asset)(build_context *context, const char *name, asset_kind kind, byte_span *exports,
                         const char **why);
    // As those two, for an asset that the blob does not refer to: a base material, an image that a .texture wraps, or
    // the effect whose options are read before a variant is chosen.
    bool (*find_source)(build_context *context, const char *name, asset_kind kind, const char **path, const char **why);
    bool (*consult_asset)(build_context *context, const char *name, asset_kind kind, byte_span *exports,
                          const char **why);

    // A host may leave the rest NULL.

    // Gives the path of the file whose path_fold is that of `path`. It gives `path` if that exists, or if none does.
    const char *(*match_path)(build_context *context, const char *path);
    // Notes that the build relies on the `textures` of kiln.lua for this name; rules_texture_options calls it.
    void (*depend_on_texture_rules)(build_context *context, const char *name);
    // Waits until the build may take this much more memory without the run passing its budget.
    void (*reserve_memory)(build_context *context, uint64_t bytes);
    // As consult_asset, but gives the asset's payload, for the first platform that is wanted.
    bool (*read_payload)(build_context *context, const char *name, asset_kind kind, byte_span *payload,
                         const char **why);
    // For a long build, with the share that is done. Any of the build's threads may call it. When it gives false, the
    // builder returns at once with no payload.
    bool (*report_progress)(build_context *context, double done);
    // Numbered pieces of a long build's work, which shards pass on through the cache. They are found by the source
    // alone.
    bool (*fetch_piece)(build_context *context, size_t number, void *bytes, size_t size);
    void (*store_piece)(build_context *context, size_t number, byte_span bytes);
} build_host;

struct build_context {
    const build_host *host;
    void *host_data;
    arena *memory; // emptied after the build

    const char *name;
    const char *qualifier; // what follows the '#' in the name of a derived asset; NULL for any other
    source_file source;
    bool wanted[PLATFORM_END]; // one build makes every platform's blob
    bool debug;
    unsigned threads; // that a very large source may use; the result never depends on it
    const struct asset_rules *rules;
    bool only_checks;            // nothing is stored, so work that can find no mistake may be left out
    bool wants_draft;            // a long build is to give a rough result quickly
    unsigned shard, shard_count; // as --shard has them, or zeros. A shard needs only its own pieces of a long build

    // A builder fills the wanted payloads; the pipeline adds the footers. Where the payload is the same on every
    // platform, the builder fills payloads[PLATFORM_ANY] alone. All start empty, on `memory`.
    buffer payloads[PLATFORM_END];
    buffer exports; // what other assets' builds may know of this one: an effect's interface
    emitted_list emitted;
    diagnostic_list diagnostics;
    diagnostic_list warnings_if_shipped; // see report_if_shipped
    cause_list causes;
    bool is_provisional; // the result is a draft, or incomplete, so it is not cached and is built again
    size_t error_count;  // the build failed unless this is 0
};

// Prepares everything but the inputs: name, qualifier, source, wanted, debug and rules.
void context_start(build_context *context, arena *memory, const build_host *host, void *host_data);

// As path_resolve, for a reference in a file that another program wrote. Quotes around it are dropped, and it also
// finds a file whose name differs in letter case or Unicode form, as the artist's own system would have.
const char *resolve_side_file(build_context *context, const char *beside, const char *reference, const char **why);

// For Lua and GLSL: steps `file` past a UTF-8 byte order mark. Reports UTF-16 or UTF-32 and gives false.
bool source_as_text(build_context *context, source_file *file);
