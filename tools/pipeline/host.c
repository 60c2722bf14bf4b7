#include "pipeline/host.h"

#include "os/guard.h"
#include "pipeline/budget.h"
#include "pipeline/contain.h"
#include "pipeline/emitted.h"
#include "pipeline/long_build.h"
#include "pipeline/suggestions.h"
#include "pipeline/windows_names.h"

#include <string.h>

enum {
    MAX_SHOWN_MISSING = 50,
    MAX_SHOWN_BLOCKED = 3, // these have no fault of their own, and would bury the one that matters
    FEW_DEPENDENCIES = 8,
    MEMORY_PER_PAYLOAD_BYTE = 10,
};

static bool same_dependency(const dependency *first, const dependency *second) {
    return first->type == second->type && first->kind == second->kind && first->hash == second->hash &&
           first->refers == second->refers && strcmp(first->name, second->name) == 0;
}

// A file that changed between two reads is recorded twice, so that the next run finds one of them stale.
static void record(hosted_build *build, dependency dep) {
    arena *memory = build->context.memory;
    dependency_list *list = &build->dependencies;
    for (size_t i = 0; i < list->count && i < FEW_DEPENDENCIES; i++) {
        if (same_dependency(&list->items[i], &dep)) {
            return;
        }
    }
    const dependency *earlier = name_map_get(&build->recorded[dep.type], dep.name);
    if (earlier && same_dependency(earlier, &dep)) {
        return;
    }
    dep.name = arena_string(memory, dep.name);
    if (list->count >= FEW_DEPENDENCIES) {
        *name_map_insert(memory, &build->recorded[dep.type], dep.name) = arena_copy(memory, &dep, sizeof dep);
    }
    *ARENA_PUSH(memory, list) = dep;
}

// In the order of the builder's calls, so that each source is recorded after all that it could follow from.
static void publish_emitted(hosted_build *build) {
    const emitted_list *emitted = &build->context.emitted;
    for (; build->published_count < emitted->count; build->published_count++) {
        const emitted_source *source = &emitted->items[build->published_count];
        dependency emission = {
            .type = EMITS_SOURCE, .name = source->name, .kind = source->kind, .emitted = source->bytes
        };
        emission.hash = dependency_hash(source->bytes.data, source->bytes.size);
        emitted_publish(build->self, &emission);
        *ARENA_PUSH(build->context.memory, &build->dependencies) = emission;
    }
}

static void admit_if_image(const hosted_build *build, const content_entry *entry) {
    const content_tree *content = &build->self->run->content;
    source_class class;
    os_status status;
    // There are no rules while kiln.lua itself is read.
    if (entry->disk_path && content->rules && rules_classify(content->rules, entry->path, &class) &&
        class.format == SOURCE_IMAGE && os_status_of(content->root, entry->disk_path, &status)) {
        budget_admit_file(build->self, status.size);
    }
}

static bool read_file(build_context *context, const char *path, source_file *file, const char **why) {
    hosted_build *build = context->host_data;
    content_tree *content = &build->self->run->content;
    publish_emitted(build);
    const content_entry *entry = content_find(content, path);
    dependency dep = { .type = DEPENDS_ON_FILE, .name = path };
    if (entry) {
        admit_if_image(build, entry);
        content_read(content, context->memory, entry, file, &dep, why);
    } else {
        *why = suggestions_missing_message(content, context->memory, &dep);
    }
    record(build, dep);
    if (entry && !dep.hash && !entry->tree && !entry->problem) {
        build->read_error = *why;
    }
    if (entry && dep.hash) {
        windows_names_check_file(context, entry);
        contain_note_file(entry, file->size, dep.hash);
    }
    return dep.hash != 0;
}

static const char *refresh_match(content_tree *content, dependency *dep) {
    bool is_whole;
    const content_entry *match = content_match(content, dep->name, &is_whole);
    const char *path = is_whole ? match->path : dep->name;
    dep->hash = dependency_hash(path, strlen(path));
    return path;
}

static const char *match_path(build_context *context, const char *path) {
    hosted_build *build = context->host_data;
    dependency dep = { .type = DEPENDS_ON_MATCH, .name = path };
    publish_emitted(build);
    const char *match = refresh_match(&build->self->run->content, &dep);
    record(build, dep);
    return match;
}

static void refresh_texture_rules(const content_tree *content, dependency *dep) {
    dep->hash = rules_texture_hash(content->rules, dep->name) | 1;
}

static void depend_on_texture_rules(build_context *context, const char *name) {
    hosted_build *build = context->host_data;
    dependency dep = { .type = DEPENDS_ON_TEXTURE_RULES, .name = name };
    publish_emitted(build);
    refresh_texture_rules(&build->self->run->content, &dep);
    record(build, dep);
}

static void reserve_memory(build_context *context, uint64_t bytes) {
    const hosted_build *build = context->host_data;
    budget_reserve(build->self, bytes);
}

// The result of looking up an asset.
typedef struct {
    content_asset *found;   // NULL if there is none
    content_asset *blocker; // which failed, or could not be awaited
    const char *cycle;      // why it could not
} asset_lookup;

static bool await_success(worker *self, content_asset *asset, asset_lookup *result) {
    bool is_another_shards = self->run->in_shard_prepass && asset_is_sharded(asset) && !asset->selected;
    bool succeeded =
        !is_another_shards && self->run->await(self, asset, &result->cycle) && asset->outcome != OUTCOME_FAILED;
    result->blocker = succeeded ? NULL : asset;
    return succeeded;
}

// A part is known only once the asset that emits it has been built.
static content_asset *find_part(worker *self, const dependency *dep, asset_lookup *result) {
    content_tree *content = &self->run->content;
    arena scratch = { 0 };
    const char *base = name_before_qualifier(&scratch, dep->name);
    content_asset *emitter = base ? catalog_find_listed(content, base) : NULL;
    arena_free(&scratch);
    if (!emitter || emitter == self->current) {
        return NULL;
    }
    await_success(self, emitter, result);
    return catalog_demand(content, dep->name, dep->kind);
}

// A payload is a function of these, and unlike the payload they are the same for every platform.
static uint64_t hash_inputs(const build_record *record) {
    uint64_t state[2] = { 0 };
    for (size_t i = 0; i < record->dependencies.count; i++) {
        state[1] = record->dependencies.items[i].hash;
        state[0] = dependency_hash(state, sizeof state);
    }
    return state[0];
}

static asset_lookup look_up_asset(worker *self, dependency *dep) {
    asset_lookup result = { .found = catalog_demand_memoized(&self->run->content, self->memo, dep->name, dep->kind) };
    result.found = result.found ? result.found : find_part(self, dep, &result);
    const content_asset *found = result.found;
    dep->hash = 0;
    if (!found || found->kind != dep->kind) {
        return result;
    }
    if (dep->type == DEPENDS_ON_ASSET) {
        dep->hash = dependency_hash(found->source->path, strlen(found->source->path));
    } else if (await_success(self, result.found, &result)) {
        dep->hash = dep->type == DEPENDS_ON_PAYLOAD
                        ? hash_inputs(found->record)
                        : dependency_hash(found->record->exports.data, found->record->exports.size);
    }
    return result;
}

static const char *explain_missing(hosted_build *build, const dependency *dep) {
    content_tree *content = &build->self->run->content;
    arena *memory = build->context.memory;
    const char *base = name_before_qualifier(memory, dep->name);
    const content_entry *file = content_find(content, base ? base : dep->name);
    source_class class;
    if (file && !file->tree && traits_of_kind[dep->kind].file_word &&
        !rules_classify(content->rules, file->path, &class)) {
        return arena_format(memory, "'%s' is in a format that Kiln does not read; save it as one of %s", file->path,
                            extensions_of_kind(&content->rules->extensions, memory, dep->kind));
    }
    return suggestions_missing_message(content, memory, dep);
}

static const char *explain(hosted_build *build, const dependency *dep, asset_lookup result) {
    build_context *context = &build->context;
    if (result.cycle) {
        return result.cycle;
    }
    if (result.found && result.found->kind != dep->kind) {
        return arena_format(context->memory, "'%s' is %s %s, not %s %s", dep->name, kind_article(result.found->kind),
                            kind_name(result.found->kind), kind_article(dep->kind), kind_name(dep->kind));
    }
    const content_asset *blocker = result.blocker;
    const char *why =
        blocker ? arena_format(context->memory, "the %s '%s' failed to build", kind_name(blocker->kind), blocker->name)
                : explain_missing(build, dep);
    note_common_cause(context, why, blocker ? MAX_SHOWN_BLOCKED : MAX_SHOWN_MISSING);
    return why;
}

static content_asset *depend_on_asset(build_context *context, dependency dep, const char **why) {
    hosted_build *build = context->host_data;
    publish_emitted(build);
    asset_lookup result = look_up_asset(build->self, &dep);
    record(build, dep);
    if (!dep.hash) {
        *why = explain(build, &dep, result);
    }
    return dep.hash ? result.found : NULL;
}

static bool find_path(build_context *context, dependency dep, const char **path, const char **why) {
    const content_asset *found = depend_on_asset(context, dep, why);
    *path = found ? found->source->path : NULL;
    return found != NULL;
}

static bool find_exports(build_context *context, dependency dep, byte_span *exports, const char **why) {
    const content_asset *found = depend_on_asset(context, dep, why);
    *exports = found ? found->record->exports : (byte_span){ 0 };
    return found != NULL;
}

static bool find_asset(build_context *context, const char *name, asset_kind kind, const char **path, const char **why) {
    return find_path(context, (dependency){ name, .type = DEPENDS_ON_ASSET, .kind = kind, .refers = true }, path, why);
}

static bool find_source(build_context *context, const char *name, asset_kind kind, const char **path,
                        const char **why) {
    return find_path(context, (dependency){ name, .type = DEPENDS_ON_ASSET, .kind = kind }, path, why);
}

static bool import_asset(build_context *context, const char *name, asset_kind kind, byte_span *exports,
                         const char **why) {
    return find_exports(context, (dependency){ name, .type = DEPENDS_ON_EXPORTS, .kind = kind, .refers = true },
                        exports, why);
}

static bool consult_asset(build_context *context, const char *name, asset_kind kind, byte_span *exports,
                          const char **why) {
    return find_exports(context, (dependency){ name, .type = DEPENDS_ON_EXPORTS, .kind = kind }, exports, why);
}

static bool read_payload(build_context *context, const char *name, asset_kind kind, byte_span *payload,
                         const char **why) {
    worker *self = ((hosted_build *)context->host_data)->self;
    content_asset *found =
        depend_on_asset(context, (dependency){ name, .type = DEPENDS_ON_PAYLOAD, .kind = kind }, why);
    if (!found) {
        return false;
    }
    *payload = self->run->payload_of(self, found, context->memory);
    os_guard_allow((uint64_t)payload->size * MEMORY_PER_PAYLOAD_BYTE);
    *why = arena_format(context->memory, "the %s '%s' cannot be read back", kind_name(kind), name);
    return payload->size > 0;
}

void host_start(hosted_build *build, worker *self, arena *memory) {
    static const build_host host = { read_file,
                                     find_asset,
                                     import_asset,
                                     find_source,
                                     consult_asset,
                                     match_path,
                                     depend_on_texture_rules,
                                     reserve_memory,
                                     read_payload,
                                     long_build_report,
                                     long_build_fetch_piece,
                                     long_build_store_piece };
    const pipeline *run = self->run;
    *build = (hosted_build){ .self = self };
    context_start(&build->context, memory, &host, build);
    for (target_platform platform = PLATFORM_GL; platform < PLATFORM_END; platform++) {
        build->context.wanted[platform] = has_platform(run->platforms, platform);
    }
    build->context.debug = run->options->debug;
    build->context.threads = run->options->jobs;
    build->context.rules = run->content.rules;
    build->context.only_checks = !run->options->output && !run->options->blob_file && !run->options->cache;
    build->context.wants_draft = run->options->drafts;
    build->context.shard = run->options->shard;
    build->context.shard_count = run->options->shard_count;
}

static bool is_referred_to(const hosted_build *build, const char *name) {
    const dependency_list *list = &build->dependencies;
    for (size_t i = 0; i < list->count && i < FEW_DEPENDENCIES; i++) {
        if (list->items[i].refers && strcmp(list->items[i].name, name) == 0) {
            return true;
        }
    }
    const dependency *later = name_map_get(&build->recorded[DEPENDS_ON_ASSET], name);
    return later && later->refers;
}

void host_finish(hosted_build *build) {
    publish_emitted(build);
    if (build->read_error && build->context.error_count == 0) {
        report_error(&build->context, place_of_file(&build->context.source), "%s", build->read_error);
    }
    // To consult an asset and then to refer to it is to import it: the blob relies on what it learnt.
    for (size_t i = 0; i < build->dependencies.count; i++) {
        dependency *dep = &build->dependencies.items[i];
        dep->refers |= dep->type == DEPENDS_ON_EXPORTS && is_referred_to(build, dep->name);
    }
}

void host_refresh(worker *self, dependency *dep) {
    content_tree *content = &self->run->content;
    if (dep->type == DEPENDS_ON_FILE) {
        content_refresh(content, content_find(content, dep->name), dep);
    } else if (dep->type == DEPENDS_ON_MATCH) {
        refresh_match(content, dep);
    } else if (dep->type == DEPENDS_ON_TEXTURE_RULES) {
        refresh_texture_rules(content, dep);
    } else if (dep->type == EMITS_SOURCE) {
        dep->hash = emitted_publish(self, dep) ? dep->hash : 0;
    } else {
        look_up_asset(self, dep);
    }
}
