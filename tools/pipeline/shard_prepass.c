#include "pipeline/shard_prepass.h"

#include "format/hash.h"
#include "pipeline/selection.h"
#include "pipeline/work.h"

#include <string.h>

static void take_demands(pipeline *run, const dependency_list *dependencies) {
    bool is_anchored = false;
    for (const dependency *dep = dependencies->items; dep < dependencies->items + dependencies->count; dep++) {
        is_anchored |= dep->type == DEPENDS_ON_EXPORTS && dep->kind == KIND_EFFECT &&
                       asset_is_sharded(catalog_find(&run->content, dep->name));
    }
    for (const dependency *dep = dependencies->items; dep < dependencies->items + dependencies->count; dep++) {
        content_asset *demanded = name_map_get(&run->content.on_demand, dep->name);
        uint64_t shard = hash64(dep->name, strlen(dep->name)) % run->options->shard_count + 1;
        if (demanded && (dep->refers || dep->type == DEPENDS_ON_EXPORTS) &&
            (is_anchored || shard == run->options->shard)) {
            enqueue(run, demanded, false);
        }
    }
}

// Builds these only to learn their dependencies. The build that collects the shards reports their diagnostics.
static void build_aside(pipeline *run, asset_list assets) {
    for (size_t i = 0; i < assets.count; i++) {
        assets.items[i]->needed = false;
    }
    run->queue = assets;
    work_round(run, 0);
    run->queue = (asset_list){ 0 };
    run->finished_count = 0;
}

void shard_prepass_run(pipeline *run) {
    asset_list materials = { 0 };
    for (size_t i = 0; i < run->content.assets.count; i++) {
        content_asset *asset = run->content.assets.items[i];
        if (asset->kind == KIND_MATERIAL && !asset->on_demand && asset->progress == ASSET_WAITING) {
            *ARENA_PUSH(run->memory, &materials) = asset;
        }
    }
    run->in_shard_prepass = true;
    build_aside(run, materials);
    run->in_shard_prepass = false;
    for (size_t i = 0; i < materials.count; i++) {
        take_demands(run, &materials.items[i]->record->dependencies);
    }
}

void shard_find_bakes(pipeline *run) {
    asset_list scenes = { 0 };
    for (size_t i = 0; i < run->content.assets.count; i++) {
        content_asset *asset = run->content.assets.items[i];
        if (asset->kind == KIND_SCENE) {
            *ARENA_PUSH(run->memory, &scenes) = asset;
        } else if (!asset->needed && asset->progress == ASSET_FINISHED && asset->outcome == OUTCOME_FAILED) {
            // The pre-pass may have stopped it at another shard's effect.
            asset->progress = ASSET_WAITING;
        }
    }
    build_aside(run, scenes);
    for (size_t i = 0; i < scenes.count; i++) {
        const dependency_list *dependencies = &scenes.items[i]->record->dependencies;
        for (const dependency *dep = dependencies->items; dep < dependencies->items + dependencies->count; dep++) {
            if (dep->refers && dep->hash && dep->kind == KIND_BAKE) {
                postpone_bake(run, catalog_find(&run->content, dep->name), scenes.items[i]);
            }
        }
    }
}
