#include "builders/mesh/lua_mesh.h"

#include "base/lookup.h"
#include "base/suggest.h"
#include "document/rules.h"

void note_unused_key(unused_keys *unused, node value, const char *key) {
    if (HAS_NAME(unused->keys, unused->count, key)) {
        return;
    }
    if (unused->count == 0) {
        unused->first = value;
    }
    if (unused->count == UNUSED_KEYS_LISTED) {
        unused->more = true;
    } else {
        unused->keys[unused->count++] = key;
    }
}

static void on_unknown_key(void *unused, node value, const char *key) {
    note_unused_key(unused, value, key);
}

field_set lua_mesh_keys(lua_mesh *source, const char *group, const char *const *names, size_t count) {
    return (field_set){
        .group = group,
        .names = names,
        .count = count,
        .allow_items = true,
        .on_unknown = on_unknown_key,
        .data = &source->unused,
    };
}

// A misspelt optional key would otherwise pass for one of an exporter's extras.
static const char *likely_meant(const char *key) {
    static const char *const optional[] = { "indices",   "position", "normal", "color", "indexBase",  "colorRange",
                                            "clockwise", "flipV",    "scale",  "shape", "colorSpace", "compact" };
    suggestion search = { .wrong = key };
    for (size_t i = 0; i < sizeof optional / sizeof *optional; i++) {
        suggestion_offer(&search, optional[i]);
    }
    return search.best && !same_key(search.best, key) ? search.best : NULL;
}

void report_unused_keys(const unused_keys *unused) {
    if (unused->count == 0) {
        return;
    }
    build_context *context = node_context(unused->first);
    buffer list = { .memory = context->memory };
    for (size_t i = 0; i < unused->count; i++) {
        put_format(&list, "%s'%s'", i ? ", " : "", unused->keys[i]);
        const char *meant = likely_meant(unused->keys[i]);
        if (meant) {
            put_format(&list, " (did you mean '%s'?)", meant);
        }
    }
    report_warning(context, node_key_place(unused->first), "Kiln does not use the key%s %s%s",
                   unused->count > 1 ? "s" : "", buffer_text(&list), unused->more ? " and more" : "");
}
