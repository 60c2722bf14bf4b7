#include "builders/effect/uniform_values.h"

#include "base/lookup.h"
#include "builders/effect/options.h"
#include "builders/effect/uniform_words.h"
#include "document/fields.h"

#include <string.h>

enum {
    KEY_NAME,
    KEY_VALUE,
    KEY_SHADER,
    KEY_COUNT,
};
static const char *const key_names[KEY_COUNT] = { "name", "value", "shader" };
static const char *const stage_choices[] = { "vertex", "fragment" };

static bool add_value(uniform_values *values, const uniform_value *value) {
    for (size_t i = 0; i < values->count; i++) {
        const uniform_value *earlier = &values->items[i];
        bool stages_meet = !earlier->stage || !value->stage || earlier->stage == value->stage;
        if (stages_meet && strcmp(earlier->name, value->name) == 0) {
            node_error(value->name_node, "the uniform '%s' is set twice", value->name);
            node_key_note(earlier->name_node, "it is first set here");
            return false;
        }
    }
    *ARENA_PUSH(node_context(value->name_node)->memory, values) = *value;
    return true;
}

static bool read_list_entry(node entry, field_set *keys, uniform_values *values) {
    node fields[KEY_COUNT];
    // A misspelt key is one mistake, so it is not reported as a missing one too.
    bool good = read_fields(entry, keys, fields) && require_field(entry, fields[KEY_NAME], "name", "\"g_MatColor\"") &&
                require_field(entry, fields[KEY_VALUE], "value", "{ 1, 1, 1 }");
    uniform_value value = {
        .name_node = fields[KEY_NAME],
        .value_node = fields[KEY_VALUE],
        .stage_node = fields[KEY_SHADER],
    };
    good &= get_string(value.name_node, &value.name);
    int choice = -1;
    good &= get_enum(value.stage_node, stage_choices, 2, &choice);
    value.stage = (uint8_t)(STAGE_VERTEX + choice);
    return value.name && node_exists(value.value_node) && add_value(values, &value) && good;
}

static bool read_map_entry(node table, size_t index, uniform_values *values) {
    node entry = field_at(table, index);
    uniform_value value = { .name = field_key(table, index), .in_map = true, .name_node = entry, .value_node = entry };
    return add_value(values, &value);
}

static bool check_form(node table) {
    if (node_exists(table) && type_of(table) != NODE_TABLE) {
        return node_error(table, "expected a table such as { g_MatColor = { 1, 0, 0 } }, but found %s",
                          node_describe(table));
    }
    if (item_count(table) > 0 && field_count(table) > 0) {
        return node_key_error(field_at(table, 0), "the list form and the map form cannot be mixed in one table");
    }
    node name = find_field(table, NULL, "name");
    if (type_of(name) == NODE_STRING && node_string(name)[0] != '#') {
        return node_key_error(name, "each uniform in a list needs braces of its own: { { name = ..., value = ... } }");
    }
    size_t count = item_count(table) + field_count(table);
    return count <= MATERIAL_MAX_UNIFORMS ||
           node_error(table, "%zu uniforms are more than the limit of %d", count, MATERIAL_MAX_UNIFORMS);
}

bool read_uniform_values(node table, uniform_values *values) {
    *values = (uniform_values){ 0 };
    if (!check_form(table)) {
        return false;
    }
    bool good = true;
    field_set keys = { .group = "uniform", .names = key_names, .count = KEY_COUNT };
    for (size_t i = 0; i < item_count(table); i++) {
        good &= read_list_entry(item_at(table, i), &keys, values);
    }
    for (size_t i = 0; i < field_count(table); i++) {
        good &= read_map_entry(table, i, values);
    }
    return good;
}

bool uniform_value_sets(const uniform_value *value, const effect_uniform *declared) {
    return (!value->stage || value->stage == declared->stage) && strcmp(value->name, declared->name) == 0;
}

// The first declaration that it is meant for, or NULL.
static const effect_uniform *target_of(const uniform_value *value, const effect_interface *inputs) {
    for (size_t i = 0; i < inputs->uniform_count; i++) {
        if (uniform_value_sets(value, &inputs->uniforms[i])) {
            return &inputs->uniforms[i];
        }
    }
    return NULL;
}

const char *hint_for_uniform(arena *memory, const char *name, const effect_exports *exports) {
    const effect_interface *inputs = &exports->inputs;
    if (knows_sampler(exports, name)) {
        return "; that is a sampler, so set it under 'textures'";
    }
    if (options_find(inputs, name) < inputs->option_count) {
        return "; that is an option, so set it under 'options'";
    }
    return suggest_input(memory, exports, name, false);
}

static bool report_undeclared(const uniform_value *value, const effect_exports *exports, const char *effect) {
    const effect_uniform *elsewhere = effect_find_uniform(&exports->inputs, value->name);
    if (elsewhere) {
        return node_error(value->stage_node, "'%s' is declared in the %s shader of '%s', not the %s shader",
                          value->name, stage_name(elsewhere->stage), effect, stage_name(value->stage));
    }
    const char *hint = hint_for_uniform(node_context(value->name_node)->memory, value->name, exports);
    return report_mismatch(value->name_node, value->in_map, "'%s' declares no uniform '%s'%s", effect, value->name,
                           hint);
}

bool check_uniform_value(const uniform_value *value, const effect_exports *exports, const char *effect,
                         const uint8_t **words) {
    *words = NULL;
    const effect_uniform *declared = target_of(value, &exports->inputs);
    if (!declared) {
        return (knows_uniform(exports, value->name) && !effect_find_uniform(&exports->inputs, value->name)) ||
               report_undeclared(value, exports, effect);
    }
    *words = uniform_words_read(value->value_node, value->name, declared->type);
    return *words != NULL;
}

bool uniform_value_suits(const uniform_value *value, const effect_interface *inputs) {
    const effect_uniform *declared = target_of(value, inputs);
    return declared && uniform_words_fit(value->value_node, declared->type);
}

bool uniform_values_have(const uniform_values *values, const char *name) {
    return HAS_NAME(values->items, values->count, name);
}
