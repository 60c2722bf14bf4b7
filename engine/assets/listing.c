#include "assets/listing.h"

#include "base/suggestion.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_NAMES_COMPARED = 300000
};

typedef struct name_walk {
    const asset_store *store;
    // Gives false to stop. `kind` is KIND_ANY in a folder, where finding it out means opening the file.
    bool (*visit)(const struct name_walk *walk, const char *name, asset_kind kind);
    asset_kind wanted;
    bool loosely; // a model is wanted, and a model file will do
    void *user;
    const char *prefix; // of the folder being listed: "" or a path that ends in a slash
} name_walk;

// Goes by the footer alone: checking the rest waits until the blob is loaded.
static bool is_wanted(const name_walk *walk, const char *name, asset_kind kind) {
    if (walk->wanted == KIND_ANY) {
        return true;
    }
    kind = walk->store->packed ? kind : store_kind(walk->store, name);
    // The API lists a model file among the meshes, since it loads as either.
    const char *extension = strrchr(name, '.');
    bool is_model_file = kind == KIND_MODEL && !(extension && strcmp(extension, ".model") == 0);
    return is_model_file ? walk->wanted == KIND_MESH || (walk->loosely && walk->wanted == KIND_MODEL)
                         : kind == walk->wanted;
}

static bool walk_entry(void *user, const char *entry, entry_type type) {
    const name_walk *walk = user;
    char name[PATH_SIZE];
    char path[PATH_SIZE];
    int length = snprintf(name, sizeof name, "%s%s%s", walk->prefix, entry, type == ENTRY_FOLDER ? "/" : "");
    if (entry[0] == '.' || snprintf(path, sizeof path, "%s/%s", walk->store->path, name) >= PATH_SIZE) {
        return true;
    }
    if (type == ENTRY_FOLDER) {
        name_walk inner = *walk;
        inner.prefix = name;
        return folder_visit(path, walk_entry, &inner);
    }
    length -= (int)strlen(BLOB_SUFFIX);
    if (type != ENTRY_FILE || length <= 0 || strcmp(name + length, BLOB_SUFFIX) != 0) {
        return true;
    }
    name[length] = '\0';
    return walk->visit(walk, name, KIND_ANY);
}

static bool walk_names(name_walk walk) {
    walk.prefix = "";
    if (!walk.store->packed) {
        return folder_visit(walk.store->path, walk_entry, &walk);
    }
    for (size_t index = 0; index < walk.store->pack.entry_count; index++) {
        pack_entry entry = pack_entry_at(&walk.store->pack, index);
        if (!walk.visit(&walk, entry.name, entry.kind)) {
            return false;
        }
    }
    return true;
}

static bool add_if_wanted(const name_walk *walk, const char *name, asset_kind kind) {
    name_list *names = walk->user;
    if (!is_wanted(walk, name, kind)) {
        return true;
    }
    char *copy = strdup(name);
    if (copy && ARRAY_PUSH(*names, copy)) {
        return true;
    }
    free(copy);
    return false;
}

static int compare_names(const void *first, const void *second) {
    return strcmp(*(char *const *)first, *(char *const *)second);
}

bool store_list(asset_store *store, asset_kind kind, name_list *names, failure *error) {
    name_list_free(names);
    if (!store_ensure_mapped(store, error)) {
        return false;
    }
    if (!walk_names((name_walk){ store, add_if_wanted, kind, .user = names }) || !ARRAY_PUSH(*names, NULL)) {
        failure_set(error, errno == ENOENT ? KILN_ERROR_MISSING : KILN_ERROR_FILE, "%s", strerror(errno));
        return store_prefix_error(store, NULL, error);
    }
    qsort(names->items, names->count - 1, sizeof(char *), compare_names);
    return true;
}

void name_list_free(name_list *names) {
    for (size_t index = 0; index < names->count; index++) {
        free(names->items[index]);
    }
    free(names->items);
    *names = (name_list){ 0 };
}

typedef struct {
    suggestion search;
    char *best; // what the search's `best` points to, since the names that are offered do not last
    size_t *names_compared;
} nearest_search;

static bool offer(const name_walk *walk, const char *name, asset_kind kind) {
    nearest_search *nearest = walk->user;
    suggestion trial = nearest->search;
    suggestion_offer(&trial, name);
    if (trial.best == name && is_wanted(walk, name, kind)) {
        snprintf(nearest->best, PATH_SIZE, "%s", name);
        nearest->search = trial;
        nearest->search.best = nearest->best;
    }
    return ++*nearest->names_compared < MAX_NAMES_COMPARED;
}

// False if no name of that kind is close to `wrong`. A game may try many names that are not there, so this also gives
// up for good once it has compared some hundred thousand.
static bool find_nearest(asset_store *store, const char *wrong, asset_kind kind, char nearest[PATH_SIZE]) {
    nearest_search state = { { .wrong = wrong }, nearest, &store->names_compared };
    nearest[0] = '\0';
    if (store->names_compared < MAX_NAMES_COMPARED) {
        walk_names((name_walk){ store, offer, kind, .loosely = true, .user = &state });
    }
    return state.search.best != NULL;
}

bool listing_fail_as_missing(asset_store *store, const char *name, asset_kind kind, failure *error) {
    failure_set(error, KILN_ERROR_MISSING, "no such %s", kind_name(kind));
    char path[PATH_SIZE + 16];
    file_stamp stamp;
    snprintf(path, sizeof path, "%s/%s", store->path, platform_name(store->platform));
    if (file_examine(path, &stamp) == ENTRY_FOLDER) {
        failure_append(error, "; the data is one platform's folder, so did you mean %s?", path);
        return false;
    }
    bool has_suggestion = !store->reloading && find_nearest(store, name, kind, path);
    if (has_suggestion) {
        failure_append(error, "; did you mean '%s'?", path);
    }
    if (kind == KIND_FILE || (store->packed && !store->reloading)) {
        failure_append(error, "%s its source is there, name it under `ship` in kiln.lua",
                       has_suggestion ? " If" : "; if");
    }
    return false;
}
