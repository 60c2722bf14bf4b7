#include "document/fields.h"

#include "base/srgb.h"
#include "base/suggest.h"
#include "document/places.h"
#include "document/rules.h"

#include <float.h>
#include <math.h>
#include <string.h>
#include <strings.h>

#define NO_POSITION UINT32_MAX

// "; did you mean 'x'?" if one of `names` is close to `wrong`, and otherwise all of them after `lead`.
static const char *hint_among(arena *memory, const char *wrong, const char *const *names, size_t count,
                              const char *lead) {
    suggestion search = { .wrong = wrong };
    buffer all = { .memory = memory };
    put_text(&all, lead);
    for (size_t i = 0; i < count; i++) {
        suggestion_offer(&search, names[i]);
        const char *separator = i + 1 < count ? ", " : " or ";
        put_format(&all, "%s'%s'", i == 0 ? "" : separator, names[i]);
    }
    return search.best ? suggestion_hint(&search, memory) : buffer_text(&all);
}

static bool report_unknown_key(node value, const char *key, const field_set *keys) {
    if (keys->on_unknown) {
        keys->on_unknown(keys->data, value, key);
        return true;
    }
    if (value.owner->reported[SEVERITY_ERROR] > DOCUMENT_MAX_REPORTS) {
        return false;
    }
    arena *memory = node_context(value)->memory;
    const char *hint = keys->explain_unknown ? keys->explain_unknown(key) : NULL;
    return node_key_error(value, "unknown key '%s'%s", excerpt(memory, key),
                          hint ? hint : hint_among(memory, key, keys->names, keys->count, "; expected "));
}

static size_t index_of_name(const field_set *keys, const char *key) {
    size_t index = 0;
    while (index < keys->count && !same_key(keys->names[index], key)) {
        index++;
    }
    return index;
}

static size_t index_of_alias(const asset_rules *rules, const field_set *keys, const char *key) {
    size_t index = 0;
    while (index < keys->count && !rules_key_matches(rules, keys->group, keys->names[index], key)) {
        index++;
    }
    return index;
}

static bool claim_key(node table, field_set *keys, size_t index, size_t position) {
    uint32_t earlier = keys->positions[index];
    if (earlier == NO_POSITION) {
        keys->positions[index] = (uint32_t)position;
        return true;
    }
    const char *other = field_key(table, earlier);
    node_key_error(field_at(table, position), "'%s' and '%s' are the same key; keep one of them", other,
                   field_key(table, position));
    node_key_note(field_at(table, earlier), "'%s' is set here", other);
    return false;
}

// Beside a key's main spelling, an alias is most likely some other data of an exporter's.
static bool match_alias(node table, field_set *keys, size_t position) {
    const char *key = field_key(table, position);
    size_t index = index_of_alias(node_context(table)->rules, keys, key);
    if (index == keys->count) {
        return report_unknown_key(field_at(table, position), key, keys);
    }
    uint32_t earlier = keys->positions[index];
    if (earlier == NO_POSITION || !same_key(keys->names[index], field_key(table, earlier))) {
        return claim_key(table, keys, index, position);
    }
    if (keys->on_unknown) {
        keys->on_unknown(keys->data, field_at(table, position), key);
    } else {
        node_key_warning(field_at(table, position), "Kiln does not use the key '%s', since '%s' is set too", key,
                         field_key(table, earlier));
    }
    return true;
}

static bool match_keys(node table, field_set *keys) {
    memset(keys->positions, 0xFF, keys->count * sizeof *keys->positions);
    bool good = true;
    size_t named_count = 0;
    for (size_t i = 0; i < field_count(table); i++) {
        size_t index = index_of_name(keys, field_key(table, i));
        named_count += index < keys->count;
        good &= index == keys->count || claim_key(table, keys, index, i);
    }
    for (size_t i = 0; named_count < field_count(table) && i < field_count(table); i++) {
        good &= index_of_name(keys, field_key(table, i)) < keys->count || match_alias(table, keys, i);
    }
    return good;
}

static bool check_has_keys(node table, const field_set *keys) {
    if (!node_exists(table) || (type_of(table) == NODE_TABLE && (keys->allow_items || item_count(table) == 0))) {
        return true;
    }
    if (field_count(table) > 0) {
        return node_error(item_at(table, 0), "%s has no key; expected 'key = value'", node_describe(item_at(table, 0)));
    }
    return node_error(table, "expected a table with keys such as '%s', but found %s", keys->names[0],
                      node_describe(table));
}

// Here, since a builder could take one for an empty list.
static bool refuse_mistakes(const node *fields, size_t count) {
    bool good = true;
    for (size_t i = 0; i < count; i++) {
        if (type_of(fields[i]) == NODE_MISTAKE) {
            good = node_error(fields[i], "this is a mistake");
        }
    }
    return good;
}

bool read_fields(node table, field_set *keys, node *fields) {
    table_view view = view_table(table);
    bool good = (view.keys && view.item_count == 0) || check_has_keys(table, keys);
    if (!view.keys || view.keys != keys->matched) {
        bool matched = match_keys(table, keys);
        keys->matched = matched ? view.keys : NULL;
        good &= matched;
    }
    for (size_t i = 0; i < keys->count; i++) {
        uint32_t position = keys->positions[i];
        fields[i] = (node){ table.owner, position == NO_POSITION ? NULL : &view.items[view.item_count + position] };
    }
    return view.keys && table.owner->has_mistakes ? refuse_mistakes(fields, keys->count) && good : good;
}

node find_field(node table, const char *group, const char *name) {
    node alias = { table.owner, NULL };
    for (size_t i = 0; i < field_count(table); i++) {
        if (same_key(name, field_key(table, i))) {
            return field_at(table, i);
        }
        if (!node_exists(alias) && rules_key_matches(node_context(table)->rules, group, name, field_key(table, i))) {
            alias = field_at(table, i);
        }
    }
    return alias;
}

node field_named(node table, const char *key) {
    for (size_t i = 0; i < field_count(table); i++) {
        if (strcmp(field_key(table, i), key) == 0) {
            return field_at(table, i);
        }
    }
    return (node){ 0 };
}

bool require_field(node table, node field, const char *name, const char *example) {
    return node_exists(field) || node_error(table, "missing key '%s'; add one such as %s = %s", name, name, example);
}

static bool report_expected(node value, const char *expected, const char *hint) {
    return node_error(value, "expected %s, but found %s%s", expected, node_describe(value), hint);
}

static bool is_quoted_boolean(node value) {
    return type_of(value) == NODE_STRING &&
           (strcasecmp(node_string(value), "true") == 0 || strcasecmp(node_string(value), "false") == 0);
}

bool get_boolean(node value, bool *result) {
    switch (type_of(value)) {
    case NODE_ABSENT:
        return true;
    case NODE_BOOLEAN:
        *result = node_boolean(value);
        return true;
    default:
        return report_expected(value, "true or false",
                               is_quoted_boolean(value) ? "; Lua takes every string as true, so write it without quotes"
                                                        : "");
    }
}

static bool is_quoted_number(node value) {
    const char *text = type_of(value) == NODE_STRING ? node_string(value) : "";
    return strpbrk(text, "0123456789") && !text[strspn(text, "0123456789.-e")];
}

bool get_number(node value, double *result) {
    if (!node_exists(value)) {
        return true;
    }
    if (type_of(value) != NODE_NUMBER) {
        return report_expected(value, "a number", is_quoted_number(value) ? "; write it without quotes" : "");
    }
    if (!isfinite(node_number(value))) {
        return report_expected(value, "a finite number", "");
    }
    *result = node_number(value);
    return true;
}

bool get_float(node value, float *result) {
    double number = 0;
    if (!node_exists(value) || !get_number(value, &number)) {
        return !node_exists(value);
    }
    if (fabs(number) > FLT_MAX) {
        return node_error(value, "%g is too large for a 32-bit float", number);
    }
    *result = (float)number;
    return true;
}

bool get_integer(node value, int64_t least, int64_t most, int64_t *result) {
    double number = 0;
    if (!node_exists(value) || !get_number(value, &number)) {
        return !node_exists(value);
    }
    if (number != floor(number) || fabs(number) >= 0x1p63 || (int64_t)number < least || (int64_t)number > most) {
        return node_error(value, "expected a whole number from %lld to %lld, but found %s", (long long)least,
                          (long long)most, node_describe(value));
    }
    *result = (int64_t)number;
    return true;
}

bool get_string(node value, const char **result) {
    if (type_of(value) == NODE_STRING) {
        *result = node_string(value);
        return true;
    }
    return !node_exists(value) || report_expected(value, "a string", "");
}

bool get_enum(node value, const char *const *names, size_t count, int *result) {
    if (!node_exists(value)) {
        return true;
    }
    arena *memory = node_context(value)->memory;
    if (type_of(value) != NODE_STRING) {
        return report_expected(value, "a string", hint_among(memory, "", names, count, "; write "));
    }
    const char *text = node_string(value);
    for (size_t i = 0; i < count; i++) {
        if (same_key(names[i], text)) {
            *result = (int)i;
            return true;
        }
    }
    return node_error(value, "unknown value '%s'%s", excerpt(memory, text),
                      hint_among(memory, text, names, count, "; expected "));
}

static bool is_list(node value) {
    return type_of(value) == NODE_TABLE && field_count(value) == 0;
}

static bool report_vector_size(node value, size_t least, size_t most) {
    if (least == most) {
        return node_error(value, "expected a list of %zu numbers, but found %s", least, node_describe(value));
    }
    return node_error(value, "expected a list of %zu %s %zu numbers, but found %s", least,
                      most == least + 1 ? "or" : "to", most, node_describe(value));
}

bool get_vector(node value, size_t least, size_t most, float *result, size_t *count) {
    if (!node_exists(value)) {
        return true;
    }
    table_view view = view_table(value);
    if (!view.items || view.keys || view.item_count < least || view.item_count > most) {
        return report_vector_size(value, least, most);
    }
    for (size_t i = 0; i < view.item_count; i++) {
        if (!(fabs(view.items[i].number) <= FLT_MAX)) {
            return get_float(item_at(value, i), &result[i]);
        }
        result[i] = (float)view.items[i].number;
    }
    if (count) {
        *count = view.item_count;
    }
    return true;
}

bool get_scale(node value, size_t fewest, float scale[3]) {
    if (type_of(value) != NODE_NUMBER) {
        return get_vector(value, fewest, 3, scale, NULL);
    }
    bool good = get_float(value, &scale[0]);
    scale[1] = scale[2] = scale[0];
    return good;
}

static int hex_digit(char digit) {
    return digit <= '9' ? digit - '0' : (digit | 0x20) - 'a' + 10;
}

bool get_color(node value, float result[4], size_t *count) {
    if (type_of(value) != NODE_STRING) {
        return get_vector(value, 3, 4, result, count);
    }
    const char *text = node_string(value);
    size_t digits = text[0] == '#' ? strspn(text + 1, "0123456789abcdefABCDEF") : 0;
    if ((digits != 3 && digits != 6 && digits != 8) || text[1 + digits]) {
        return report_expected(value, "numbers, or a colour as \"#rgb\", \"#rrggbb\" or \"#rrggbbaa\"",
                               is_quoted_number(value) && strlen(text) != 6 ? "; write it without quotes" : "");
    }
    size_t width = digits == 3 ? 1 : 2;
    for (size_t i = 0; i < digits / width; i++) {
        const char *channel = text + 1 + i * width;
        double encoded = (hex_digit(channel[0]) * 16 + hex_digit(channel[width - 1])) / 255.0;
        result[i] = (float)(i < 3 ? linear_from_srgb(encoded) : encoded);
    }
    if (count) {
        *count = digits / width;
    }
    return true;
}

bool get_list(node value, size_t *count) {
    if (is_list(value)) {
        *count = item_count(value);
        return true;
    }
    if (item_count(value) > 0) {
        return node_key_error(field_at(value, 0), "a list cannot have keys beside its items");
    }
    return !node_exists(value) ||
           report_expected(value, "a list", field_count(value) ? "; each item needs braces of its own" : "");
}

bool get_map(node value, size_t *count) {
    if (type_of(value) == NODE_TABLE && item_count(value) == 0) {
        *count = field_count(value);
        return true;
    }
    return !node_exists(value) || report_expected(value, "a table of only 'name = value'", "");
}

static bool is_plain_name(const char *name) {
    return *name && *name != '/' && !strpbrk(name, "\\:") && !strstr(name, "./") && !strstr(name, "//");
}

bool get_asset_name(node value, const char **name) {
    const char *reference = "";
    if (!node_exists(value) || !get_string(value, &reference)) {
        return !node_exists(value);
    }
    arena *memory = node_context(value)->memory;
    const char *why = NULL;
    const char *path = is_plain_name(reference) ? reference : path_resolve(memory, NULL, reference, &why);
    if (!path) {
        return node_error(value, "%s", why);
    }
    size_t size = strlen(path);
    *name = size > 4 && strcasecmp(path + size - 4, ".lua") == 0 ? arena_copy(memory, path, size - 4) : path;
    return true;
}

bool refer_to_asset(node place, const char *name, asset_kind kind) {
    build_context *context = node_context(place);
    const char *why = NULL;
    return context->host->find_asset(context, name, kind, &(const char *){ NULL }, &why) ||
           node_error(place, "%s", why);
}

bool get_asset(node value, asset_kind kind, const char **name) {
    return !node_exists(value) || (get_asset_name(value, name) && refer_to_asset(value, *name, kind));
}
