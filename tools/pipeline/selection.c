#include "pipeline/selection.h"

#include "pipeline/output.h"
#include "pipeline/shipping.h"
#include "pipeline/source_only.h"
#include "pipeline/windows_names.h"

#include <stdlib.h>
#include <string.h>

enum {
    // An effect's source is tiny and its shaders are not yet known. It takes about as long as this many bytes of mesh.
    EFFECT_WEIGHT = 512 << 10,
    MIN_WEIGHT = 4 << 10,
};

typedef struct {
    content_asset *asset;
    uint64_t weight;
} weighed_asset;

typedef LIST_OF(weighed_asset) weighed_list;

static int compare_names(const content_asset *first, const content_asset *second) {
    int order = strcmp(first->name, second->name);
    return order ? order : strcmp(first->source->path, second->source->path);
}

static int compare_by_name(const void *first, const void *second) {
    return compare_names(*(content_asset *const *)first, *(content_asset *const *)second);
}

void sort_by_name(asset_list *assets) {
    LIST_SORT(assets, compare_by_name);
}

static int compare_heaviest_first(const void *first_item, const void *second_item) {
    const weighed_asset *first = first_item;
    const weighed_asset *second = second_item;
    if (first->weight != second->weight) {
        return first->weight > second->weight ? -1 : 1;
    }
    return compare_names(first->asset, second->asset);
}

void enqueue(pipeline *run, content_asset *asset, bool selected) {
    asset->selected |= selected;
    if (!asset->queued) {
        asset->queued = true;
        asset->needed = true;
        run->finished_count += asset->progress == ASSET_FINISHED;
        *ARENA_PUSH(run->memory, &run->queue) = asset;
    }
}

// Those of the assets that are slow to build, heaviest first.
static weighed_list weigh(pipeline *run, const asset_list *assets) {
    weighed_list heavy = { 0 };
    for (size_t i = 0; i < assets->count; i++) {
        content_asset *asset = assets->items[i];
        if (traits_of_kind[asset->kind].worth_caching) {
            os_status status = { 0 };
            os_status_of(run->content.root, asset->source->disk_path, &status);
            uint64_t weight = status.size + (asset->kind == KIND_EFFECT ? EFFECT_WEIGHT : MIN_WEIGHT);
            *ARENA_PUSH(run->memory, &heavy) = (weighed_asset){ asset, weight };
        }
    }
    LIST_SORT(&heavy, compare_heaviest_first);
    return heavy;
}

// Each asset goes to the shard that has least so far. Every machine works out the same split from the same sources.
static void select_shard(pipeline *run) {
    weighed_list heavy = weigh(run, &run->content.assets);
    size_t shard_count = run->options->shard_count < heavy.count ? run->options->shard_count : heavy.count;
    uint64_t *loads = ARENA_NEW(run->memory, uint64_t, shard_count + 1);
    for (size_t i = 0; i < heavy.count; i++) {
        size_t lightest = 0;
        for (size_t shard = 1; shard < shard_count; shard++) {
            lightest = loads[shard] < loads[lightest] ? shard : lightest;
        }
        loads[lightest] += heavy.items[i].weight;
        if (lightest + 1 == run->options->shard) {
            enqueue(run, heavy.items[i].asset, true);
        }
    }
}

// The slow ones start first, so that the run does not end with one thread at work.
void enqueue_heaviest_first(pipeline *run, const asset_list *assets) {
    weighed_list heavy = weigh(run, assets);
    for (size_t i = 0; i < heavy.count; i++) {
        enqueue(run, heavy.items[i].asset, true);
    }
    for (size_t i = 0; i < assets->count; i++) {
        enqueue(run, assets->items[i], true);
    }
}

static void select_all(pipeline *run) {
    asset_list first = { 0 };
    for (size_t i = 0; i < run->content.assets.count; i++) {
        content_asset *asset = run->content.assets.items[i];
        asset->is_postponed = source_only_may_skip(run, asset);
        if (!asset->is_postponed) {
            *ARENA_PUSH(run->memory, &first) = asset;
        }
    }
    enqueue_heaviest_first(run, &first);
    asset_list files = shipping_find_files(run);
    for (size_t i = 0; i < files.count; i++) {
        enqueue(run, files.items[i], true);
    }
}

static bool select_folder(pipeline *run, const char *source, const char *real_path) {
    const char *path = content_path_of(&run->content, real_path);
    if (!path) {
        return pipeline_fail(run, "'%s' is not in the content folder '%s'", source, run->options->content);
    }
    content_walk(&run->content, path);
    size_t length = strlen(path);
    for (size_t i = 0; i < run->content.assets.count; i++) {
        content_asset *asset = run->content.assets.items[i];
        if (length == 0 || (strncmp(asset->name, path, length) == 0 && asset->name[length] == '/')) {
            enqueue(run, asset, true);
        }
    }
    return true;
}

static const char *folder_of(arena *memory, const char *path) {
    const char *slash = strrchr(path, '/');
    if (!slash) {
        return ".";
    }
    // "C:" alone would mean the current folder of that drive.
    bool is_root = slash == path || slash[-1] == ':';
    return arena_copy(memory, path, (size_t)(slash - path) + is_root);
}

// A file that is a link keeps its own name, as it does in a whole build.
static const char *real_path_of_file(arena *memory, const char *path) {
    const char *folder = os_real_path(memory, folder_of(memory, path));
    if (!folder || !os_exists(path)) {
        return NULL;
    }
    return arena_format(memory, "%s%s%s", folder, os_is_root(folder) ? "" : "/", path_last_part(path));
}

// Where `blob_file` ends as the asset's blob does in a whole build: what comes before that. NULL otherwise.
static const char *folder_of_names(arena *memory, const char *blob_file, const char *name) {
    const char *ending = arena_format(memory, "%s" BLOB_SUFFIX, name);
    if (strlen(blob_file) < strlen(ending)) {
        return NULL;
    }
    size_t length = strlen(blob_file) - strlen(ending);
    bool matches = strcmp(blob_file + length, ending) == 0 && (length == 0 || blob_file[length - 1] == '/');
    return matches ? arena_copy(memory, blob_file, length) : NULL;
}

static bool select_source(pipeline *run, const char *source) {
    asset_kind kind = run->options->blob_kind;
    bool is_folder = os_is_folder(source);
    const char *real_path = is_folder ? os_real_path(run->memory, source) : real_path_of_file(run->memory, source);
    if (!real_path) {
        return pipeline_fail(run, "cannot read '%s': %s", source, os_error());
    }
    if (is_folder) {
        return kind == KIND_ANY ? select_folder(run, source, real_path)
                                : pipeline_fail(run, "'%s' is a folder, not a source file", source);
    }
    content_asset *asset = catalog_adopt(&run->content, real_path, source, kind);
    if (!asset) {
        return pipeline_fail(run, "the extension of '%s' is not that of any kind of asset", source);
    }
    // A model file is a mesh too, so `kiln mesh` takes it.
    source_class class;
    bool is_model_file =
        rules_classify(run->content.rules, asset->source->path, &class) && class.format == SOURCE_MODEL;
    if (kind != KIND_ANY && asset->kind != kind && !(kind == KIND_MESH && is_model_file)) {
        return pipeline_fail(run, "'%s' is no %s; build it with 'kiln %s'", source, kind_name(kind),
                             kind_name(asset->kind));
    }
    enqueue(run, asset, true);
    run->derived_folder =
        run->options->blob_file ? folder_of_names(run->memory, run->options->blob_file, asset->name) : NULL;
    return true;
}

static void select_generated(pipeline *run) {
    const source_file *files = run->options->generated;
    for (size_t i = 0; i < run->options->generated_count; i++) {
        byte_span text = { (const uint8_t *)files[i].text, files[i].size };
        content_define(&run->content, (content_entry){ .path = files[i].path, .held = text });
        source_class class;
        content_asset *asset = rules_classify(run->content.rules, files[i].path, &class)
                                   ? catalog_demand(&run->content, files[i].path, class.kind)
                                   : NULL;
        if (asset) {
            enqueue(run, asset, true);
        }
    }
}

bool select_assets(pipeline *run) {
    const pipeline_options *options = run->options;
    for (size_t i = 0; i < options->source_count; i++) {
        if (!select_source(run, options->sources[i])) {
            return false;
        }
    }
    if (options->source_count > 0) {
        select_generated(run);
        return true;
    }
    content_walk(&run->content, "");
    if (options->shard_count) {
        select_shard(run);
    } else {
        windows_names_check_folders(run);
        select_all(run);
    }
    return true;
}

// A builder that succeeded although a lookup failed does not need that asset, so its failure is not reported.
static bool needs_target_built(const content_asset *dependent, const dependency *dep) {
    return (dep->refers || is_about_result(dep)) && (dep->hash || dependent->outcome == OUTCOME_FAILED);
}

void postpone_bake(pipeline *run, content_asset *bake, const content_asset *scene) {
    if (!bake->scene) {
        *ARENA_PUSH(run->memory, &run->bakes) = bake;
    }
    bake->scene = !bake->scene || strcmp(scene->name, bake->scene->name) < 0 ? scene : bake->scene;
}

static void select_references_of(pipeline *run, const content_asset *dependent, bool on_demand_only) {
    const dependency_list *dependencies = &dependent->record->dependencies;
    for (size_t i = 0; i < dependencies->count; i++) {
        const dependency *dep = &dependencies->items[i];
        if (!needs_target_built(dependent, dep)) {
            continue;
        }
        content_asset *target =
            on_demand_only ? name_map_get(&run->content.on_demand, dep->name) : catalog_find(&run->content, dep->name);
        if (target && target->kind == KIND_BAKE) {
            postpone_bake(run, target, dependent);
        } else if (target && target->kind == dep->kind) {
            enqueue(run, target, false);
        }
    }
}

void select_references(pipeline *run, size_t first) {
    bool on_demand_only = run->options->source_count == 0 || run->options->blob_file;
    for (size_t i = first, end = run->queue.count; i < end; i++) {
        select_references_of(run, run->queue.items[i], on_demand_only);
    }
    // A source that was only imported is not in the queue, but its failure may lie in what it demands.
    for (size_t i = 0; !run->keeps_state && i < run->content.assets.count; i++) {
        const content_asset *asset = run->content.assets.items[i];
        if (asset->needed && !asset->queued && asset->progress == ASSET_FINISHED && asset->outcome == OUTCOME_FAILED) {
            select_references_of(run, asset, true);
        }
    }
}

static bool looks_like_content(arena *memory, const char *folder) {
    return strcmp(strrchr(folder, '/'), "/content") == 0 ||
           os_exists(arena_format(memory, "%s/" PROJECT_RULES_PATH, folder)) ||
           os_is_folder(arena_format(memory, "%s/effects", folder));
}

const char *pipeline_find_root(arena *memory, const char *source) {
    const char *start = os_is_folder(source) ? source : folder_of(memory, source);
    const char *real = os_real_path(memory, start);
    // The result keeps the form that the source was given in, for the sake of diagnostics and depfiles.
    for (const char *given = start; real && !os_is_root(real);) {
        if (looks_like_content(memory, real)) {
            return given;
        }
        real = os_real_path(memory, folder_of(memory, real));
        const char *shorter = folder_of(memory, given);
        const char *shorter_real = os_real_path(memory, shorter);
        given =
            real && shorter_real && strcmp(shorter_real, real) == 0 ? shorter : arena_format(memory, "%s/..", given);
    }
    return start;
}
