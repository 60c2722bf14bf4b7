// Reads typed values out of a document, and says what was expected when they are wrong.
//
//     enum { KEY_WRAP, KEY_SCALE, KEY_COUNT };
//     static const char *const names[KEY_COUNT] = { "wrap", "scale" };
//     field_set keys = { .group = "texture", .names = names, .count = KEY_COUNT };
//     node fields[KEY_COUNT];
//     float scale = 1;
//     bool good = read_fields(root, &keys, fields) && get_float(fields[KEY_SCALE], &scale);
#pragma once

#include "document/document.h"

enum {
    FIELD_SET_MAX_NAMES = 32
};

// The keys that one kind of table may have. It remembers how the last table's keys matched, so keep one set for a whole
// list, and a million tables cost one lookup. Use a set with one document only.
typedef struct {
    const char *group; // the section of `aliases` in the rules that has other spellings; optional
    const char *const *names;
    size_t count;
    bool allow_items; // the table may have list items beside its keys
    // Optional: hears of any other key, which is then no error. A run of tables with the same keys is heard of once.
    void (*on_unknown)(void *data, node value, const char *key);
    void *data;
    // Optional: a better end for the error about an unknown key than the list of known ones, or NULL.
    const char *(*explain_unknown)(const char *key);

    const struct key_list *matched;
    uint32_t positions[FIELD_SET_MAX_NAMES];
} field_set;

// Fills fields[i] with the value for names[i], or with an absent node. Keys match whatever their case and underscores,
// and through aliases. Reports what is not a table, unknown keys and two spellings of one key, except that a main
// spelling wins over an alias, with a warning. It fills `fields` even when it fails, and an absent table gives absent
// fields.
bool read_fields(node table, field_set *keys, node *fields);

// One key, matched in the same way, with no reports. Absent if `table` lacks it or is not a table.
node find_field(node table, const char *group, const char *name);
static inline bool has_field(node table, const char *group, const char *name) {
    return node_exists(find_field(table, group, name));
}

// By its exact spelling, in a table whose keys the user chooses.
node field_named(node table, const char *key);

// Reports that `table` lacks a key, unless `field` exists. `example` is Lua for a likely value.
bool require_field(node table, node field, const char *name, const char *example);

// Each getter gives true and leaves its result alone when the node is absent, so set the default first.
bool get_boolean(node value, bool *result);
// Finite.
bool get_number(node value, double *result);
// Finite as a float.
bool get_float(node value, float *result);
// A whole number from `least` to `most`.
bool get_integer(node value, int64_t least, int64_t most, int64_t *result);
bool get_string(node value, const char **result);
// The index of one of `names`, which match as keys do.
bool get_enum(node value, const char *const *names, size_t count, int *result);
// A list of `least` to `most` floats. Leaves the rest of `result` alone. `count` is optional.
bool get_vector(node value, size_t least, size_t most, float *result, size_t *count);
// One number for all three axes, or a list of `fewest` to three.
bool get_scale(node value, size_t fewest, float scale[3]);
// Linear, from a list of three or four numbers, or from sRGB "#rgb", "#rrggbb" or "#rrggbbaa". Leaves result[3] alone
// when there is no alpha. `count` is optional.
bool get_color(node value, float result[4], size_t *count);
// A table with items only. Gives their number.
bool get_list(node value, size_t *count);
// A table with fields only. Gives their number.
bool get_map(node value, size_t *count);

// The name of another asset, with '\' as '/' and without a trailing ".lua". It does not look for the asset.
bool get_asset_name(node value, const char **name);
// As get_asset_name, and checks that there is such an asset of that kind.
bool get_asset(node value, asset_kind kind, const char **name);
// The same check for a name that the builder has made. A failure is reported at `place`.
bool refer_to_asset(node place, const char *name, asset_kind kind);
