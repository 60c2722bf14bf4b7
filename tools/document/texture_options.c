#include "document/texture_options.h"

#include "base/pattern.h"
#include "document/fields.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const char *const texture_alpha_names[ALPHA_END] = { "kept", "blended", "ignored" };

void texture_options_set(texture_options *options, texture_option option, int value) {
    options->given |= 1 << option;
    options->values[option] = value;
}

bool texture_options_have(const texture_options *options, texture_option option) {
    return options->given & 1 << option;
}

int texture_options_get(const texture_options *options, texture_option option, int fallback) {
    return texture_options_have(options, option) ? options->values[option] : fallback;
}

void texture_options_override(texture_options *options, const texture_options *stronger) {
    for (texture_option option = 0; option < TEXTURE_OPTION_END; option++) {
        if (texture_options_have(stronger, option)) {
            texture_options_set(options, option, stronger->values[option]);
        }
    }
}

int texture_cutoff_byte(float cutoff) {
    return (int)fminf(fmaxf(ceilf(cutoff * UINT8_MAX), 1), UINT8_MAX);
}

static bool read_choice(node field, const char *const *names, size_t count, texture_options *options,
                        texture_option option) {
    options->given |= node_exists(field) << option;
    return get_enum(field, names, count, &options->values[option]);
}

static bool read_count(node field, int64_t most, texture_options *options, texture_option option) {
    int64_t count = 0;
    bool good = get_integer(field, 1, most, &count);
    if (count > 0) {
        texture_options_set(options, option, (int)count);
    }
    return good;
}

bool texture_wrap_read(node field, texture_options *options) {
    bool is_pair = type_of(field) == NODE_TABLE;
    if (is_pair && (item_count(field) != 2 || field_count(field) > 0)) {
        return node_error(field, "expected one wrap, or one for each axis such as { \"repeat\", \"clamp\" }");
    }
    return read_choice(is_pair ? item_at(field, 0) : field, texture_wrap_names, WRAP_END, options,
                       TEXTURE_OPTION_WRAP) &&
           read_choice(is_pair ? item_at(field, 1) : field, texture_wrap_names, WRAP_END, options,
                       TEXTURE_OPTION_WRAP_V);
}

static bool read_filter(node field, texture_options *options) {
    static const char *const names[] = { "mag", "min", "mip" };
    static const texture_option parts[] = { TEXTURE_OPTION_FILTER, TEXTURE_OPTION_MIN_FILTER,
                                            TEXTURE_OPTION_MIP_FILTER };
    node fields[] = { field, field, field };
    if (type_of(field) == NODE_TABLE && !read_fields(field, &(field_set){ .names = names, .count = 3 }, fields)) {
        return false;
    }
    bool good = true;
    for (size_t i = 0; good && i < 3; i++) {
        good = read_choice(fields[i], texture_filter_names, FILTER_END, options, parts[i]);
    }
    return good;
}

static bool read_compression(node field, texture_options *options) {
    // The formats from RGBA16F on are all "none" again.
    const char *names[TEXTURE_RGBA16F + 1] = { [TEXTURE_RGBA16F] = "auto" };
    memcpy(names, texture_format_names, TEXTURE_RGBA16F * sizeof *names);
    bool good = read_choice(field, names, sizeof names / sizeof *names, options, TEXTURE_OPTION_COMPRESSION);
    if (options->values[TEXTURE_OPTION_COMPRESSION] == TEXTURE_RGBA16F) {
        options->values[TEXTURE_OPTION_COMPRESSION] = COMPRESSION_AUTO;
    }
    return good;
}

static bool read_switch(node field, texture_options *options, texture_option option) {
    bool is_on = false;
    bool good = get_boolean(field, &is_on);
    if (node_exists(field)) {
        texture_options_set(options, option, is_on);
    }
    return good;
}

static bool read_cutoff(node field, texture_options *options) {
    float cutoff = 0;
    if (!node_exists(field) || !get_float(field, &cutoff)) {
        return !node_exists(field);
    }
    texture_options_set(options, TEXTURE_OPTION_CUTOFF, texture_cutoff_byte(cutoff));
    return (cutoff > 0 && cutoff <= 1) ||
           node_error(field, "expected a number above 0 and at most 1, but found %s", node_describe(field));
}

bool texture_options_read(const node *fields, texture_options *options) {
    bool good =
        read_choice(fields[TEXTURE_OPTION_USAGE], texture_usage_names, USAGE_END, options, TEXTURE_OPTION_USAGE);
    good &= texture_wrap_read(fields[TEXTURE_OPTION_WRAP], options);
    good &= read_filter(fields[TEXTURE_OPTION_FILTER], options);
    good &= read_compression(fields[TEXTURE_OPTION_COMPRESSION], options);
    good &= read_switch(fields[TEXTURE_OPTION_MIPMAPS], options, TEXTURE_OPTION_MIPMAPS);
    good &= read_switch(fields[TEXTURE_OPTION_VARIANCE], options, TEXTURE_OPTION_VARIANCE);
    good &= read_choice(fields[TEXTURE_OPTION_ALPHA], texture_alpha_names, ALPHA_END, options, TEXTURE_OPTION_ALPHA);
    good &= read_cutoff(fields[TEXTURE_OPTION_CUTOFF], options);
    good &= read_count(fields[TEXTURE_OPTION_MAX_SIZE], TEXTURE_MAX_SIZE, options, TEXTURE_OPTION_MAX_SIZE);
    good &= read_count(fields[TEXTURE_OPTION_ANISOTROPY], TEXTURE_MAX_ANISOTROPY, options, TEXTURE_OPTION_ANISOTROPY);
    return good;
}

typedef struct texture_rule {
    const char *pattern;
    texture_options options;
} texture_rule;

static int compare_rules(const void *first, const void *second) {
    const char *patterns[] = { ((const texture_rule *)first)->pattern, ((const texture_rule *)second)->pattern };
    size_t lengths[] = { strlen(patterns[0]), strlen(patterns[1]) };
    return lengths[0] == lengths[1] ? strcmp(patterns[0], patterns[1]) : lengths[0] < lengths[1] ? -1 : 1;
}

void texture_rules_read(texture_rules *rules, node patterns) {
    static const char *const names[TEXTURE_OPTION_KEY_COUNT] = { TEXTURE_OPTION_KEYS };
    field_set keys = { .group = "texture", .names = names, .count = TEXTURE_OPTION_KEY_COUNT };
    if (!node_exists(patterns) || !get_map(patterns, &rules->count)) {
        return;
    }
    rules->items = ARENA_NEW(node_context(patterns)->memory, texture_rule, rules->count);
    for (size_t i = 0; i < rules->count; i++) {
        node options = field_at(patterns, i);
        node fields[TEXTURE_OPTION_KEY_COUNT];
        rules->items[i].pattern = field_key(patterns, i);
        if (type_of(options) != NODE_TABLE) {
            node_key_error(options, "expected options under a pattern, as in [\"*\"] = { compression = \"bc7\" }");
        } else if (read_fields(options, &keys, fields)) {
            texture_options_read(fields, &rules->items[i].options);
        }
    }
    qsort(rules->items, rules->count, sizeof *rules->items, compare_rules);
}

texture_options texture_rules_apply(const texture_rules *rules, const char *name) {
    texture_options options = { 0 };
    for (size_t i = 0; i < rules->count; i++) {
        if (pattern_matches(rules->items[i].pattern, name)) {
            texture_options_override(&options, &rules->items[i].options);
        }
    }
    return options;
}
