#include "pipeline/removal.h"

#include "pipeline/output.h"

#include <string.h>

static bool is_behind_link(pipeline *run, const char *path) {
    for (const char *slash = strchr(path, '/'); slash; slash = strchr(slash + 1, '/')) {
        os_status status;
        const char *folder = arena_copy(run->memory, path, (size_t)(slash - path));
        if (os_status_of(run->output.root, folder, &status) && status.type == ENTRY_LINK) {
            return true;
        }
    }
    return false;
}

// The platform's own folder stays, as a clean build would make it.
static void remove_emptied_folders(pipeline *run, const char *blob_path) {
    char *path = arena_string(run->memory, blob_path);
    for (char *slash = strrchr(path, '/'); slash != strchr(path, '/'); slash = strrchr(path, '/')) {
        *slash = '\0';
        if (!os_remove_empty_folder(run->output.root, path) && !os_error_is_absence()) {
            return;
        }
    }
}

static bool remove_blob(pipeline *run, const char *path) {
    return os_remove_file(run->output.root, path) ||
           pipeline_fail(run, "cannot remove '%s/%s': %s", run->options->output, path, os_error());
}

// Where the disk ignores case, the blob of a source that was renamed in case alone is the same file.
static bool is_taken_over(pipeline *run, const char *name, target_platform platform) {
    const content_asset *successor = name_map_get(&run->content.assets_by_name, in_lower_case(run->memory, name));
    os_status old;
    os_status new;
    return successor && successor->progress == ASSET_FINISHED &&
           os_status_of(run->output.root, output_blob_path(run->memory, platform, name), &old) &&
           os_status_of(run->output.root, output_blob_path(run->memory, platform, successor->name), &new) &&
           old.stamp == new.stamp;
}

static bool has_source(pipeline *run, const build_record *record) {
    return !record->on_demand && catalog_find(&run->content, record->name);
}

bool removal_remove_blobs(pipeline *run, build_record *record, platform_set kept) {
    size_t earlier_failures = run->diagnostics.count;
    bool removed = false;
    bool keeps_record = kept || has_source(run, record);
    for (target_platform platform = PLATFORM_GL; platform < PLATFORM_END; platform++) {
        if (has_platform(kept, platform)) {
            continue;
        }
        record_set_stale(record, platform, NULL);
        const char *path = output_blob_path(run->memory, platform, record->name);
        // Only a forged state could name a place outside.
        if (strstr(path, "/../") || is_behind_link(run, path) || is_taken_over(run, record->name, platform)) {
            continue;
        }
        if (output_is_whole(run, path, record_blob(record, platform))) {
            removed |= remove_blob(run, path);
        }
        remove_emptied_folders(run, path);
    }
    if (removed) {
        *ARENA_PUSH(run->memory, &run->removed) =
            (removed_asset){ record->name, record->on_demand || has_source(run, record) };
    }
    if (removed || !keeps_record) {
        run->state_changed = true;
    }
    return run->diagnostics.count == earlier_failures;
}

// The records that no needed asset owns.
static record_list unowned_records(pipeline *run) {
    record_list unowned = { 0 };
    for (size_t i = 0; i < run->retained.count; i++) {
        const content_asset *owner = catalog_find(&run->content, run->retained.items[i]->name);
        if (!owner || owner->record != run->retained.items[i]) {
            *ARENA_PUSH(run->memory, &unowned) = run->retained.items[i];
        }
    }
    for (size_t i = 0; i < run->content.assets.count; i++) {
        const content_asset *asset = run->content.assets.items[i];
        if (!asset->needed && asset->record) {
            *ARENA_PUSH(run->memory, &unowned) = asset->record;
        }
    }
    return unowned;
}

// Whether an asset keeps an old blob that no record describes, as after the state was lost. It may refer to anything.
static bool has_unknown_blob(pipeline *run, target_platform platform) {
    os_status status;
    if (!os_status_of(run->output.root, platform_name(platform), &status)) {
        return false;
    }
    for (size_t i = 0; i < run->content.assets.count; i++) {
        const content_asset *asset = run->content.assets.items[i];
        if (asset->needed && asset->record && !has_platform(asset->record->platforms, platform) &&
            !asset->record->stale[platform] &&
            os_status_of(run->output.root, output_blob_path(run->memory, platform, asset->name), &status)) {
            return true;
        }
    }
    return false;
}

// The names that the platform's old blobs reach, directly or through the `unowned` records.
static name_map names_reached(pipeline *run, record_list unowned, target_platform platform) {
    name_map named = { 0 };
    for (size_t i = 0; unowned.count > 0 && i < run->content.assets.count; i++) {
        const content_asset *asset = run->content.assets.items[i];
        if (asset->needed && asset->record && asset->record->stale[platform]) {
            record_add_references(run->memory, asset->record, platform, &named);
        }
    }
    for (size_t before = 0; before != named.count;) {
        before = named.count;
        for (size_t i = 0; i < unowned.count; i++) {
            if (name_map_get(&named, unowned.items[i]->name)) {
                record_add_references(run->memory, unowned.items[i], platform, &named);
            }
        }
    }
    return named;
}

record_list removal_find_survivors(pipeline *run, target_platform platform) {
    record_list unowned = unowned_records(run);
    name_map named = names_reached(run, unowned, platform);
    record_list survivors = { 0 };
    for (size_t i = 0; i < unowned.count; i++) {
        if (name_map_get(&named, unowned.items[i]->name)) {
            *ARENA_PUSH(run->memory, &survivors) = unowned.items[i];
        }
    }
    return survivors;
}

void removal_remove_unneeded(pipeline *run) {
    record_list unowned = unowned_records(run);
    platform_set *kept = ARENA_NEW(run->memory, platform_set, unowned.count + 1);
    for (target_platform platform = PLATFORM_GL; unowned.count > 0 && platform < PLATFORM_END; platform++) {
        bool keeps_all = run->content.problems.count > 0 || has_unknown_blob(run, platform);
        name_map named = names_reached(run, unowned, platform);
        for (size_t i = 0; i < unowned.count; i++) {
            kept[i] |= (platform_set)((keeps_all || name_map_get(&named, unowned.items[i]->name)) << platform);
        }
    }
    run->retained = (record_list){ 0 };
    for (size_t i = 0; i < unowned.count; i++) {
        if (!removal_remove_blobs(run, unowned.items[i], kept[i]) || kept[i] || has_source(run, unowned.items[i])) {
            *ARENA_PUSH(run->memory, &run->retained) = unowned.items[i];
        }
    }
}

typedef struct {
    bool all;
    name_map seen;
    record_list on_demand;
} orphan_search;

static void consider_orphan(pipeline *run, target_platform platform, const char *path, orphan_search *search) {
    const char *start = strchr(path, '/') + 1;
    size_t length = strlen(start);
    if (length < sizeof BLOB_SUFFIX || strcmp(start + length - strlen(BLOB_SUFFIX), BLOB_SUFFIX) != 0) {
        return;
    }
    char *name = arena_copy(run->memory, start, length - strlen(BLOB_SUFFIX));
    blob_footer footer;
    if (catalog_find(&run->content, name) || name_map_get(&run->content.retained_records, name) ||
        !output_read_footer(run, path, &footer) || footer.platform != platform) {
        return;
    }
    source_class class;
    if (footer.kind == KIND_FILE || strchr(name, '#') || strncmp(name, BUILT_IN_FOLDER, strlen(BUILT_IN_FOLDER)) == 0) {
        if (name_map_add(run->memory, &search->seen, name, name)) {
            build_record *record = ARENA_NEW(run->memory, build_record, 1);
            *record = (build_record){ .name = name, .on_demand = true };
            *ARENA_PUSH(run->memory, &search->on_demand) = record;
        }
    } else if (search->all && rules_classify(run->content.rules, name, &class) && footer.kind == class.kind &&
               remove_blob(run, path)) {
        remove_emptied_folders(run, path);
        if (name_map_add(run->memory, &search->seen, name, name)) {
            *ARENA_PUSH(run->memory, &run->removed) = (removed_asset){ .name = name };
        }
    }
}

record_list removal_find_orphans(pipeline *run, bool all) {
    orphan_search search = { .all = all };
    for (target_platform platform = PLATFORM_GL; platform < PLATFORM_END; platform++) {
        os_status status;
        if (!os_status_of(run->output.root, platform_name(platform), &status) || status.type != ENTRY_FOLDER) {
            continue;
        }
        os_entry_list found = { 0 };
        os_list(run->memory, run->output.root, platform_name(platform), &found);
        for (size_t i = 0; i < found.count; i++) {
            os_entry entry = found.items[i];
            if (entry.type == ENTRY_FOLDER) {
                os_list(run->memory, run->output.root, entry.path, &found);
            } else if (entry.type == ENTRY_FILE) {
                consider_orphan(run, platform, entry.path, &search);
            }
        }
    }
    return search.on_demand;
}
