#include "pipeline/shipping.h"

#include "base/pattern.h"

#include <string.h>

typedef struct {
    pipeline *run;
    const ship_list *ship;
    bool *used; // for each pattern
    asset_list files;
} file_search;

// `name` is that of the file's asset, which lacks a trailing ".lua".
static bool names_source(const ship_pattern *pattern, const char *path, const char *name) {
    return pattern_matches(pattern->text, path) || (name != path && pattern_matches(pattern->text, name));
}

// What editors, file managers and merges leave beside the files that a game loads.
static const char *const working_files[] = {
    "*.psd",       "*.psb",     "*.xcf",
    "*.kra",       "*.afphoto", "*.afdesign",
    "*.pdn",       "*.spp",     "*.sbs",
    "*.blend",     "*.blend?",  "*.blend??",
    "*.max",       "*.ma",      "*.mb",
    "*.c4d",       "*.ztl",     "*.zpr",
    "*.hip",       "*.hiplc",   "*.hipnc",
    "*.aup",       "*.aup3",    "*.flp",
    "*.als",       "*.rpp",     "*.reapeaks",
    "*.asd",       "*.orig",    "*.rej",
    "*.bak",       "*.tmp",     "*.swp",
    "~$*",         "thumbs.db", "ehthumbs.db",
    "desktop.ini", "icon\r",    "*:zone.identifier",
};

static bool is_by_extension(const char *pattern, const char *path) {
    const char *extension = strrchr(path_last_part(pattern), '.');
    return extension && has_extension(path, extension) && pattern_names_file(pattern, path);
}

// Such a file is shipped only by a pattern that gives its extension, or by its name if that is what marks it.
static bool is_unwanted(arena *memory, const char *pattern, const char *path) {
    const char *name = in_lower_case(memory, path_last_part(path));
    for (size_t i = 0; i < sizeof working_files / sizeof *working_files; i++) {
        if (pattern_matches(working_files[i], name)) {
            return working_files[i][0] == '*' ? !is_by_extension(pattern, path)
                                              : strcmp(path_last_part(pattern), path_last_part(path)) != 0;
        }
    }
    return false;
}

static void consider_file(file_search *search, content_entry *file) {
    content_tree *content = &search->run->content;
    source_class class;
    bool is_source = rules_classify(content->rules, file->path, &class);
    const char *name = is_source && file->path[class.name_length]
                           ? arena_copy(content->memory, file->path, class.name_length)
                           : file->path;
    bool is_named = false;
    for (size_t i = 0; i < search->ship->count; i++) {
        bool matches = names_source(&search->ship->items[i], file->path, name);
        search->used[i] |= matches;
        is_named |= matches && !is_source && !is_unwanted(content->memory, search->ship->items[i].text, file->path);
    }
    if (is_named && strcmp(file->path, PROJECT_RULES_PATH) != 0) {
        *ARENA_PUSH(content->memory, &search->files) = catalog_demand_file(content, file);
    }
}

asset_list shipping_find_files(pipeline *run) {
    const ship_list *ship = &run->content.rules->ship;
    file_search search = { run, ship, .used = ARENA_NEW(run->memory, bool, ship->count + 1) };
    for (const content_folder *folder = run->content.last_listed; folder && ship->count;
         folder = folder->listed_before) {
        for (size_t i = 0; i < folder->child_count && !folder->ignored; i++) {
            content_entry *child = &folder->children[i];
            if (!child->tree && !pipeline_ignores(path_last_part(child->path))) {
                consider_file(&search, child);
            }
        }
    }
    for (size_t i = 0; i < ship->count; i++) {
        if (!search.used[i]) {
            const char *message = arena_format(run->memory, "ship: '%s' matches no file", ship->items[i].text);
            *ARENA_PUSH(run->memory, &run->diagnostics) =
                (diagnostic){ SEVERITY_WARNING, ship->items[i].place, message };
        }
    }
    return search.files;
}

static bool is_matched(const pipeline *run, const content_asset *asset) {
    const ship_list *ship = &run->content.rules->ship;
    for (size_t i = 0; i < ship->count; i++) {
        if (names_source(&ship->items[i], asset->source->path, asset->name)) {
            return true;
        }
    }
    return false;
}

// The .mtl and .bin files that models were built from. The game has no use for them, and they hold artists' paths.
static name_map find_side_files(pipeline *run, const asset_list *finished) {
    name_map paths = { 0 };
    for (size_t i = 0; i < finished->count; i++) {
        const dependency_list *dependencies = &finished->items[i]->record->dependencies;
        for (const dependency *dep = dependencies->items; dep < dependencies->items + dependencies->count; dep++) {
            if (dep->type == DEPENDS_ON_MATCH) {
                *name_map_insert(run->memory, &paths, content_match(&run->content, dep->name, &(bool){ false })->path) =
                    run;
            }
        }
    }
    return paths;
}

static bool is_file_root(const pipeline *run, const name_map *side_files, const content_asset *file) {
    const ship_list *ship = &run->content.rules->ship;
    bool is_root = !name_map_get(side_files, file->name);
    for (size_t i = 0; !is_root && i < ship->count; i++) {
        is_root = is_by_extension(ship->items[i].text, file->name);
    }
    return is_root;
}

static bool is_root(const pipeline *run, const content_asset *asset) {
    if (run->options->source_count > 0) {
        return asset->selected;
    }
    return !asset->on_demand && (run->content.rules->ship.count == 0 || is_matched(run, asset));
}

// The names of the assets that other assets' builds used.
static name_map find_used(pipeline *run, const asset_list *finished) {
    name_map used = { 0 };
    for (size_t i = 0; i < finished->count; i++) {
        const dependency_list *dependencies = &finished->items[i]->record->dependencies;
        for (const dependency *dep = dependencies->items; dep < dependencies->items + dependencies->count; dep++) {
            if (is_about_asset(dep)) {
                *name_map_insert(run->memory, &used, dep->name) = run;
            }
        }
    }
    return used;
}

void shipping_report_warnings(pipeline *run, const asset_list *finished) {
    bool ships_all = run->content.rules->ship.count == 0 || run->options->source_count > 0;
    name_map used = { 0 };
    bool knows_used = false;
    for (size_t i = 0; i < finished->count; i++) {
        const content_asset *asset = finished->items[i];
        const diagnostic_list *warnings = &asset->record->warnings_if_shipped;
        if (warnings->count == 0 || asset->on_demand || asset->outcome == OUTCOME_FAILED) {
            continue;
        }
        used = knows_used ? used : find_used(run, finished);
        knows_used = true;
        bool is_loaded_by_game =
            ships_all ? asset->selected && !name_map_get(&used, asset->name) : is_matched(run, asset);
        for (size_t j = 0; is_loaded_by_game && j < warnings->count; j++) {
            *ARENA_PUSH(run->memory, &run->diagnostics) = warnings->items[j];
        }
    }
}

static void reach(pipeline *run, asset_list *reached, content_asset *asset) {
    if (asset && !asset->shipped && asset->outcome != OUTCOME_FAILED) {
        asset->shipped = true;
        *ARENA_PUSH(run->memory, reached) = asset;
    }
}

asset_list shipping_choose(pipeline *run, const asset_list *finished) {
    name_map side_files = find_side_files(run, finished);
    asset_list reached = { 0 };
    for (size_t i = 0; i < finished->count; i++) {
        content_asset *asset = finished->items[i];
        asset->shipped = false;
        if (asset->kind == KIND_FILE ? is_file_root(run, &side_files, asset) : is_root(run, asset)) {
            reach(run, &reached, asset);
        }
    }
    for (size_t i = 0; i < reached.count; i++) {
        const dependency_list *dependencies = &reached.items[i]->record->dependencies;
        for (size_t j = 0; j < dependencies->count; j++) {
            if (dependencies->items[j].refers && dependencies->items[j].hash) {
                reach(run, &reached, catalog_find(&run->content, dependencies->items[j].name));
            }
        }
    }
    reached.count = 0;
    for (size_t i = 0; i < finished->count; i++) {
        if (finished->items[i]->shipped) {
            *ARENA_PUSH(run->memory, &reached) = finished->items[i];
        }
    }
    return reached;
}
