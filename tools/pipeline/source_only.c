#include "pipeline/source_only.h"

#include "base/pattern.h"
#include "builders/texture/source.h"

static bool is_finished(const content_asset *asset) {
    return asset->needed && asset->progress == ASSET_FINISHED;
}

static bool is_raw(const pipeline *run, const char *path) {
    source_class class;
    return rules_classify(run->content.rules, path, &class) && class.format != SOURCE_LUA;
}

static void add_name(pipeline *run, name_map *names, const char *path) {
    const ship_list *ship = &run->content.rules->ship;
    bool is_source_only = is_raw(run, path);
    for (size_t i = 0; is_source_only && i < ship->count; i++) {
        is_source_only = !pattern_names_file(ship->items[i].text, path);
    }
    if (is_source_only) {
        *name_map_insert(run->memory, names, path) = run;
    }
}

// Only an asset that built counts as a use.
static name_map find_sources(pipeline *run) {
    name_map names = { 0 };
    for (size_t i = 0; i < run->content.assets.count; i++) {
        const content_asset *asset = run->content.assets.items[i];
        if (!is_finished(asset) || asset->outcome == OUTCOME_FAILED) {
            continue;
        }
        if (asset->qualifier) {
            add_name(run, &names, asset->source->path);
        }
        const dependency_list *dependencies = &asset->record->dependencies;
        for (const dependency *dep = dependencies->items; dep < dependencies->items + dependencies->count; dep++) {
            if (is_about_asset(dep) && !dep->refers && dep->hash) {
                add_name(run, &names, dep->name);
            }
        }
    }
    return names;
}

static name_map find_source_only(pipeline *run) {
    name_map names = find_sources(run);
    for (size_t i = 0; i < run->content.assets.count; i++) {
        const content_asset *asset = run->content.assets.items[i];
        for (size_t j = 0; is_finished(asset) && j < asset->record->dependencies.count; j++) {
            const dependency *dep = &asset->record->dependencies.items[j];
            if (dep->refers && name_map_get(&names, dep->name)) {
                *name_map_insert(run->memory, &names, dep->name) = NULL;
            }
        }
    }
    return names;
}

bool source_only_may_skip(const pipeline *run, const content_asset *asset) {
    return (asset->kind == KIND_TEXTURE || asset->kind == KIND_FONT) && is_raw(run, asset->source->path);
}

static bool is_needed_with(pipeline *run, const content_asset *image, texture_option option, int value) {
    arena scratch = { 0 };
    const content_asset *derived =
        name_map_get(&run->content.on_demand, texture_name_with(&scratch, image->name, option, value));
    arena_free(&scratch);
    return derived && derived->needed;
}

// An image that a material blends or cuts out is often a sprite as well.
static bool is_blended_by_material(pipeline *run, const content_asset *image) {
    bool found = is_needed_with(run, image, TEXTURE_OPTION_ALPHA, ALPHA_BLENDED);
    for (int cutoff = 1; !found && cutoff <= UINT8_MAX; cutoff++) {
        found = is_needed_with(run, image, TEXTURE_OPTION_CUTOFF, cutoff);
    }
    return found;
}

asset_list source_only_choose(pipeline *run) {
    asset_list chosen = { 0 };
    for (size_t i = 0; i < run->content.assets.count; i++) {
        if (run->content.assets.items[i]->is_postponed) {
            *ARENA_PUSH(run->memory, &chosen) = run->content.assets.items[i];
        }
    }
    name_map names = chosen.count ? find_source_only(run) : (name_map){ 0 };
    size_t count = 0;
    for (size_t i = 0; i < chosen.count; i++) {
        content_asset *asset = chosen.items[i];
        asset->needed = !name_map_get(&names, asset->name) || is_blended_by_material(run, asset);
        chosen.items[count] = asset;
        count += asset->needed;
    }
    chosen.count = count;
    return chosen;
}

bool source_only_suppress_diagnostics(pipeline *run) {
    asset_list noisy = { 0 };
    for (size_t i = 0; i < run->content.assets.count; i++) {
        content_asset *asset = run->content.assets.items[i];
        if (is_finished(asset) && asset->diagnostics.count > 0 && !asset->on_demand &&
            is_raw(run, asset->source->path)) {
            *ARENA_PUSH(run->memory, &noisy) = asset;
        }
    }
    if (noisy.count == 0) {
        return false;
    }
    name_map names = find_source_only(run);
    bool any_waiting = false;
    for (size_t i = 0; i < noisy.count; i++) {
        content_asset *asset = noisy.items[i];
        asset->warnings_suppressed = name_map_get(&names, asset->name) != NULL;
        const diagnostic *error = diagnostics_find(&asset->diagnostics, SEVERITY_ERROR);
        if (asset->warnings_suppressed && error) {
            asset->needed = false;
        } else if (asset->warnings_suppressed && asset->outcome == OUTCOME_FAILED) {
            asset->progress = ASSET_WAITING;
            any_waiting = true;
        }
    }
    return any_waiting;
}
