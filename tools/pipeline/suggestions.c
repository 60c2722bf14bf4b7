#include "pipeline/suggestions.h"

#include "base/suggest.h"
#include "builders/built_in.h"
#include "pipeline/catalog.h"

#include <string.h>

#define MISSING "there is no "

enum {
    MAX_SUGGESTIONS = 100
};

static const char *suggest_file(content_tree *content, arena *memory, const char *path) {
    suggestion search = { .wrong = path };
    const content_entry *nearest = content_list_towards(content, path);
    const char *problem = nearest->problem;
    if (problem) {
        return arena_format(memory, ": '%s' %s", nearest->path, problem);
    }
    // Where a folder is what is missing, it is the folder's name that is misspelt.
    const char *rest = strchr(path + strlen(nearest->path) + (*nearest->path != '\0'), '/');
    if (rest) {
        search.wrong = arena_copy(memory, path, (size_t)(rest - path));
    }
    for (size_t i = 0; i < nearest->tree->child_count; i++) {
        if (!nearest->tree->children[i].tree == !rest) {
            suggestion_offer(&search, nearest->tree->children[i].path);
        }
    }
    if (search.best && rest) {
        search.best = arena_format(memory, "%s%s", search.best, rest);
    }
    return suggestion_hint(&search, memory);
}

// "opaque.effect" begins with "opaque" and with itself.
static bool begins_with_stem(const char *file_name, const char *stem) {
    size_t length = strlen(stem);
    return strncmp(file_name, stem, length) == 0 && (file_name[length] == '\0' || file_name[length] == '.');
}

static const char *suggest_asset(content_tree *content, arena *memory, const char *name, asset_kind kind) {
    suggestion search = { .wrong = name };
    const char *same_file_name = NULL;
    // A single-asset command has listed little, and what was meant is most often one folder down.
    const content_folder *root = content_list_towards(content, "")->tree;
    for (size_t i = 0; i < root->child_count; i++) {
        if (root->children[i].tree && !root->children[i].tree->ignored) {
            content_list(content, &root->children[i]);
        }
    }
    for (size_t i = 0; i < content->assets.count; i++) {
        const content_asset *candidate = content->assets.items[i];
        if (candidate->kind != kind || candidate->on_demand) {
            continue;
        }
        suggestion_offer(&search, candidate->name);
        if (begins_with_stem(path_last_part(candidate->name), path_last_part(name)) &&
            (!same_file_name || strcmp(candidate->name, same_file_name) < 0)) {
            same_file_name = candidate->name;
        }
    }
    for (source_file file = { 0 }; built_in_next(&file);) {
        source_class class;
        if (rules_classify(content->rules, file.path, &class) && class.kind == kind) {
            suggestion_offer(&search, file.path);
        }
    }
    search.best = same_file_name ? same_file_name : search.best;
    return suggestion_hint(&search, memory);
}

static const char *suggest_part(arena *memory, const content_asset *emitter, const dependency *dep) {
    const char *label = dep->name + strlen(emitter->name) + 1;
    suggestion search = { .wrong = label };
    const dependency_list *emitted = &emitter->record->dependencies;
    for (size_t i = 0; i < emitted->count; i++) {
        if (emitted->items[i].type == EMITS_SOURCE && emitted->items[i].kind == dep->kind &&
            strchr(emitted->items[i].name, '#')) {
            suggestion_offer(&search, strrchr(emitted->items[i].name, '#') + 1);
        }
    }
    search.best = search.best ? arena_format(memory, "%s#%s", emitter->name, search.best) : NULL;
    return suggestion_hint(&search, memory);
}

// What the user wrote, without the qualifier that a builder added.
static const char *missing_name(const content_tree *content, arena *memory, const dependency *dep) {
    bool may_be_derived = dep->type != DEPENDS_ON_FILE && traits_of_kind[dep->kind].takes_qualifier;
    const char *base = may_be_derived ? name_before_qualifier(memory, dep->name) : NULL;
    source_class class;
    return base && !rules_classify(content->rules, dep->name, &class) ? base : dep->name;
}

const char *suggestions_missing_message(const content_tree *content, arena *memory, const dependency *dep) {
    return arena_format(memory, MISSING "%s '%s'", dep->type == DEPENDS_ON_FILE ? "file" : kind_name(dep->kind),
                        missing_name(content, memory, dep));
}

static const char *suggestion_for(content_tree *content, const dependency *dep) {
    arena *memory = content->memory;
    if (dep->type == DEPENDS_ON_FILE) {
        return suggest_file(content, memory, dep->name);
    }
    const char *name = missing_name(content, memory, dep);
    const char *base = name_before_qualifier(memory, name);
    const content_asset *emitter = base ? catalog_find(content, base) : NULL;
    if (emitter && emitter->record) {
        return suggest_part(memory, emitter, dep);
    }
    return suggest_asset(content, memory, name, dep->kind);
}

static const char *tail_with_suggestion(content_tree *content, const char *tail, const dependency_list *dependencies) {
    for (size_t i = 0; i < dependencies->count; i++) {
        const dependency *dep = &dependencies->items[i];
        const char *plain = dep->hash ? NULL : suggestions_missing_message(content, content->memory, dep);
        if (plain && strncmp(tail, plain, strlen(plain)) == 0) {
            return arena_format(content->memory, "%s%s%s", plain, suggestion_for(content, dep), tail + strlen(plain));
        }
    }
    return tail;
}

const char *suggestions_add(suggester *suggestions, const char *message, const dependency_list *dependencies) {
    arena *memory = suggestions->content->memory;
    const char *tail = strstr(message, MISSING);
    if (!tail) {
        return message;
    }
    const char *extended = name_map_get(&suggestions->known, tail);
    if (!extended && suggestions->known.count < MAX_SUGGESTIONS) {
        extended = tail_with_suggestion(suggestions->content, tail, dependencies);
        *name_map_insert(memory, &suggestions->known, tail) = (void *)extended;
    }
    return extended ? arena_format(memory, "%.*s%s", (int)(tail - message), message, extended) : message;
}
