#include "pipeline/content.h"

#include "builders/built_in.h"

#include <string.h>

bool pipeline_ignores(const char *name) {
    size_t length = strlen(name);
    return name[0] == '.' || (length > 0 && (name[length - 1] == '~' || (name[0] == '#' && name[length - 1] == '#')));
}

const char *path_last_part(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

const char *path_below(const char *folder, const char *path) {
    size_t length = strlen(folder) - os_is_root(folder);
    if (strncmp(path, folder, length) != 0 || (path[length] != '/' && path[length] != '\0')) {
        return NULL;
    }
    return path + length + (path[length] == '/');
}

const char *content_path_of(const content_tree *content, const char *real_path) {
    return path_below(content->real_root, real_path);
}

static content_folder *new_folder(content_tree *content, const char *real_path) {
    content_folder *folder = ARENA_NEW(content->memory, content_folder, 1);
    folder->real_path = real_path;
    return folder;
}

void content_define(content_tree *content, content_entry entry) {
    arena *memory = content->memory;
    os_enter(&content->monitor);
    if (!name_map_get(&content->generated, entry.path)) {
        entry.is_generated = true;
        entry.path = arena_string(memory, entry.path);
        if (entry.disk_path) {
            entry.disk_path = arena_string(memory, entry.disk_path);
        } else {
            buffer text = { .memory = memory };
            buffer_reserve(&text, entry.held.size + SOURCE_PADDING + 1);
            put_bytes(&text, entry.held.data, entry.held.size);
            put_fill(&text, 0, SOURCE_PADDING + 1);
            entry.held.data = text.data;
        }
        *name_map_insert(memory, &content->generated, entry.path) = arena_copy(memory, &entry, sizeof entry);
    }
    os_leave(&content->monitor);
}

bool content_open(content_tree *content, arena *memory, const pipeline_options *options) {
    *content = (content_tree){ .memory = memory, .options = options };
    content->opened_at = os_file_time();
    content->real_root = os_real_path(memory, options->content);
    if (!content->real_root || !os_open_folder(content->real_root, &content->root)) {
        return false;
    }
    content_entry *root = ARENA_NEW(memory, content_entry, 1);
    root->path = "";
    root->disk_path = "";
    root->tree = new_folder(content, content->real_root);
    *name_map_insert(memory, &content->entries, "") = root;
    for (source_file file = { 0 }; built_in_next(&file);) {
        content_define(content,
                       (content_entry){ .path = file.path, .held = { (const uint8_t *)file.text, file.size } });
    }
    return true;
}

bool content_reopen(content_tree *content) {
    const char *real_root = os_real_path(content->memory, content->options->content);
    content->opened_at = os_file_time();
    return real_root && strcmp(real_root, content->real_root) == 0 && os_open_folder(real_root, &content->root);
}

void content_close(content_tree *content) {
    os_close_folder(content->root);
}

content_asset *content_add_asset(content_tree *content, content_entry *source, asset_kind kind, size_t name_length) {
    content_asset *added = ARENA_NEW(content->memory, content_asset, 1);
    added->name = source->path[name_length] ? arena_copy(content->memory, source->path, name_length) : source->path;
    added->source = source;
    added->kind = kind;
    added->needed = true;
    *ARENA_PUSH(content->memory, &content->assets) = added;
    void **slot =
        name_map_insert(content->memory, &content->assets_by_name, in_lower_case(content->memory, added->name));
    content_asset *first = *slot;
    if (first) {
        added->next_same_name = first->next_same_name;
        first->next_same_name = added;
    } else {
        added->next_same_name = added;
        *slot = added;
    }
    return added;
}

static void add_assets_of(content_tree *content, const content_folder *folder) {
    if (!content->rules || folder->ignored) {
        return;
    }
    name_map_reserve(content->memory, &content->assets_by_name, folder->child_count);
    for (size_t i = 0; i < folder->child_count; i++) {
        content_entry *child = &folder->children[i];
        source_class class;
        if (!child->tree && !pipeline_ignores(path_last_part(child->path)) &&
            rules_classify(content->rules, child->path, &class)) {
            content_add_asset(content, child, class.kind, class.name_length);
        }
    }
}

void content_set_rules(content_tree *content, const asset_rules *rules) {
    content->rules = rules;
    for (const content_folder *folder = content->last_listed; folder; folder = folder->listed_before) {
        add_assets_of(content, folder);
    }
}

static void make_subfolder(content_tree *content, const content_folder *parent, content_entry *entry,
                           const char *real_path) {
    entry->tree = new_folder(content, real_path);
    entry->tree->linked = parent->linked;
    entry->tree->ignored = parent->ignored || pipeline_ignores(path_last_part(entry->path)) ||
                           (content->real_output && strcmp(real_path, content->real_output) == 0) ||
                           (content->real_cache && strcmp(real_path, content->real_cache) == 0);
}

static const char *real_path_in(content_tree *content, const content_folder *parent, const content_entry *entry) {
    const char *folder = parent->real_path;
    return arena_format(content->memory, "%s%s%s", folder, os_is_root(folder) ? "" : "/", path_last_part(entry->path));
}

static const char *shown_path(content_tree *content, const char *path) {
    return arena_format(content->memory, "%s/%s", content->options->content, path);
}

static void announce_hidden_names(content_observer *observer, const char *path) {
    arena scratch = { 0 };
    for (const char *part = path; *part; part += strspn(part, "/")) {
        const char *name = arena_copy(&scratch, part, strcspn(part, "/"));
        part += strlen(name);
        if (observer->on_hidden_name && pipeline_ignores(name)) {
            observer->on_hidden_name(observer, name);
        }
    }
    arena_free(&scratch);
}

// The target may lie where no walk goes.
static void announce_target(content_tree *content, const char *path) {
    content_observer *observer = content->options->observer;
    if (observer) {
        observer->on_folder(
            observer, shown_path(content, arena_copy(content->memory, path, (size_t)(path_last_part(path) - path))));
        announce_hidden_names(observer, path);
    }
}

static void follow_link(content_tree *content, const content_folder *parent, content_entry *entry) {
    const char *link = real_path_in(content, parent, entry);
    content->has_links = true;
    const char *target = os_real_path(content->memory, link);
    if (!target && os_error_is_absence()) {
        entry->problem = "is a link to nothing";
        return;
    }
    if (!target) {
        entry->problem = arena_format(content->memory, "is a link that cannot be followed: %s", os_error());
        // It may have stood for a folder of assets, so a walk is to report it whatever its name.
        make_subfolder(content, parent, entry, link);
        return;
    }
    if (os_is_folder(target)) {
        make_subfolder(content, parent, entry, target);
        entry->tree->linked = true;
    }
    if (strcmp(target, link) == 0) {
        entry->problem = "is a link, and the system cannot tell where it leads";
    } else if (!content_path_of(content, target)) {
        entry->problem = "is a link that leads out of the content folder";
    } else if (entry->tree && path_below(target, parent->real_path)) {
        entry->problem = "is a link to a folder that holds it, which makes a loop";
    } else if (entry->tree && parent->linked) {
        // Links in linked folders could loop in pairs, or multiply the assets without end.
        entry->problem = "is a link to a folder inside another linked folder, which could make a loop";
    } else {
        entry->disk_path = target;
        announce_target(content, content_path_of(content, target));
    }
}

void content_list(content_tree *content, content_entry *entry) {
    content_folder *folder = entry->tree;
    if (folder->listed || entry->problem) {
        return;
    }
    folder->listed = true;
    content_observer *observer = content->options->observer;
    if (observer) {
        observer->on_folder(observer, shown_path(content, entry->path));
    }
    os_entry_list found = { 0 };
    if (!os_list(content->memory, content->root, entry->path, &found)) {
        entry->problem = arena_format(content->memory, "cannot be listed: %s", os_error());
        return;
    }
    folder->children = ARENA_NEW(content->memory, content_entry, found.count);
    folder->child_count = found.count;
    name_map_reserve(content->memory, &content->entries, found.count);
    for (size_t i = 0; i < found.count; i++) {
        content_entry *child = &folder->children[i];
        child->path = found.items[i].path;
        child->disk_path = child->path;
        if (found.items[i].type == ENTRY_FOLDER) {
            make_subfolder(content, folder, child, real_path_in(content, folder, child));
        } else if (found.items[i].type == ENTRY_LINK) {
            follow_link(content, folder, child);
        } else if (found.items[i].type == ENTRY_OTHER) {
            child->problem = "is not a regular file";
        }
        *name_map_insert(content->memory, &content->entries, child->path) = child;
    }
    folder->listed_before = content->last_listed;
    content->last_listed = folder;
    add_assets_of(content, folder);
}

content_entry *content_list_towards(content_tree *content, const char *path) {
    content_entry *folder = name_map_get(&content->entries, "");
    content_list(content, folder);
    arena scratch = { 0 };
    for (const char *slash = strchr(path, '/'); slash; slash = strchr(slash + 1, '/')) {
        content_entry *next = name_map_get(&content->entries, arena_copy(&scratch, path, (size_t)(slash - path)));
        if (!next || !next->tree) {
            break;
        }
        folder = next;
        content_list(content, folder);
    }
    arena_free(&scratch);
    return folder;
}

content_entry *content_find(content_tree *content, const char *path) {
    os_enter(&content->monitor);
    if (content->options->observer) {
        announce_hidden_names(content->options->observer, path);
    }
    content_entry *entry = name_map_get(&content->entries, path);
    if (!entry) {
        content_list_towards(content, path);
        entry = name_map_get(&content->entries, path);
    }
    entry = entry ? entry : name_map_get(&content->generated, path);
    os_leave(&content->monitor);
    return entry;
}

static void index_folded_names(content_tree *content, content_folder *folder) {
    for (content_entry *child = folder->children; child < folder->children + folder->child_count; child++) {
        const char *folded = path_fold(content->memory, path_last_part(child->path));
        void **slot = name_map_insert(content->memory, &folder->by_folded_name, folded);
        if (!*slot || strcmp(child->path, ((const content_entry *)*slot)->path) < 0) {
            *slot = child;
        }
    }
}

static content_entry *match_child(content_tree *content, arena *scratch, content_entry *folder, const char *name) {
    if (!folder->tree) {
        return NULL;
    }
    content_list(content, folder);
    content_entry *exact =
        name_map_get(&content->entries, arena_format(scratch, "%s%s%s", folder->path, *folder->path ? "/" : "", name));
    if (exact) {
        return exact;
    }
    if (folder->tree->by_folded_name.count == 0) {
        index_folded_names(content, folder->tree);
    }
    return name_map_get(&folder->tree->by_folded_name, path_fold(scratch, name));
}

const content_entry *content_match(content_tree *content, const char *path, bool *is_whole) {
    arena scratch = { 0 };
    os_enter(&content->monitor);
    content_entry *reached = name_map_get(&content->entries, "");
    *is_whole = true;
    for (const char *part = path; *part && *is_whole; part += strspn(part, "/")) {
        const char *name = arena_copy(&scratch, part, strcspn(part, "/"));
        part += strlen(name);
        content_entry *child = match_child(content, &scratch, reached, name);
        *is_whole = child && (child->tree || !*part);
        reached = *is_whole ? child : reached;
    }
    os_leave(&content->monitor);
    arena_free(&scratch);
    return reached;
}

static void walk(content_tree *content, content_entry *entry) {
    if (!entry->tree || entry->tree->ignored || entry->tree->walked) {
        return;
    }
    entry->tree->walked = true;
    content_list(content, entry);
    if (entry->problem) {
        const char *message = arena_format(content->memory, "this %s", entry->problem);
        *ARENA_PUSH(content->memory, &content->problems) =
            (diagnostic){ .severity = SEVERITY_ERROR, .place.path = entry->path, .message = message };
    }
    for (size_t i = 0; i < entry->tree->child_count; i++) {
        walk(content, &entry->tree->children[i]);
    }
}

void content_walk(content_tree *content, const char *path) {
    content_entry *entry = content_find(content, path);
    if (entry) {
        walk(content, entry);
    }
}
