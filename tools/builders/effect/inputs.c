#include "builders/effect/inputs.h"

#include "base/lookup.h"
#include "builders/effect/options.h"
#include "document/fields.h"
#include "shader/words.h"

#include <ctype.h>
#include <string.h>

enum {
    KEY_USAGE,
    KEY_DEFAULT,
    KEY_OPTION,
    KEY_COUNT,
};
static const char *const key_names[KEY_COUNT] = { "usage", "default", "option" };

bool inputs_request_per_object(node list, shader_request *request) {
    size_t count = 0;
    bool is_list = get_list(list, &count);
    if (count == 0) {
        return is_list;
    }
    if (count > MATERIAL_MAX_UNIFORMS) {
        return node_error(list, "%zu uniforms are more than the limit of %d", count, MATERIAL_MAX_UNIFORMS);
    }
    const char **names = ARENA_NEW(node_context(list)->memory, const char *, count + request->per_object_count);
    for (size_t i = 0; i < request->per_object_count; i++) {
        names[count + i] = request->per_object[i];
    }
    for (size_t i = 0; i < count; i++) {
        if (!get_string(item_at(list, i), &names[i])) {
            return false;
        }
        if (HAS_NAME(names, i, names[i])) {
            return node_error(item_at(list, i), "'%s' is listed twice", names[i]);
        }
    }
    request->per_object = names;
    request->per_object_count += count;
    return true;
}

static void add_inactive(arena *memory, const char *word, size_t length, bool is_sampler, effect_exports *exports) {
    const char *name = arena_copy(memory, word, length);
    bool is_active = effect_find_uniform(&exports->inputs, name) || effect_find_sampler(&exports->inputs, name);
    if (!is_active && !starts_with(name, "kiln_")) {
        *ARENA_PUSH(memory, &exports->inactive) = (inactive_input){ name, is_sampler };
    }
}

// A declared name is a word after `uniform`, outside brackets and initialisers, that is followed by one of ",;[=".
void inputs_find_inactive(arena *memory, const char *text, effect_exports *exports) {
    bool in_declaration = false;
    bool is_sampler = false;
    int depth = 0;
    while (*text) {
        size_t length = word_length(text);
        if (length == 0) {
            depth += (*text == '(' || *text == '[') - (*text == ')' || *text == ']');
            in_declaration &= *text != ';' && *text != '{';
            text++;
            continue;
        }
        const char *next = text + length + strspn(text + length, " \t\r\n");
        if (length == strlen("uniform") && strncmp(text, "uniform", length) == 0) {
            in_declaration = true;
            is_sampler = false;
            depth = 0;
        } else if (starts_with(text, "sampler") && word_length(next) > 0) {
            is_sampler = true;
        } else if (in_declaration && depth == 0 && !isdigit((unsigned char)*text) && *next && strchr(",;[=", *next)) {
            add_inactive(memory, text, length, is_sampler, exports);
        }
        text += length;
    }
}

void inputs_check_per_object(node list, const effect_exports *exports, const char *effect) {
    for (size_t i = 0; effect && i < item_count(list); i++) {
        node item = item_at(list, i);
        const char *name = node_string(item);
        if (knows_sampler(exports, name)) {
            node_error(item, "'%s' is a sampler, and objects that share a draw share its textures", name);
        } else if (!knows_uniform(exports, name)) {
            node_error(item, "'%s' declares no uniform '%s'%s", effect, name,
                       hint_for_uniform(node_context(item)->memory, name, exports));
        }
    }
}

void inputs_read_defaults(const uniform_values *values, effect_exports *exports, const char *effect) {
    for (size_t i = 0; i < values->count; i++) {
        const uint8_t *words = NULL;
        if (effect || uniform_value_suits(&values->items[i], &exports->inputs)) {
            check_uniform_value(&values->items[i], exports, effect, &words);
        }
        for (size_t j = 0; words && j < exports->inputs.uniform_count; j++) {
            effect_uniform *declared = &exports->inputs.uniforms[j];
            if (uniform_value_sets(&values->items[i], declared)) {
                declared->default_value = words;
                declared->flags |= INPUT_HAS_DEFAULT;
            }
        }
    }
}

bool report_unknown_sampler(node value, const char *name, const effect_exports *exports, const char *effect) {
    if (effect_find_sampler(&exports->inputs, name)) {
        return node_key_error(value, "the engine gives '%s' its texture", name);
    }
    const char *hint = knows_uniform(exports, name) ? "; that is a uniform, so set it under 'uniforms'"
                                                    : suggest_input(node_context(value)->memory, exports, name, true);
    return report_mismatch(value, true, "'%s' declares no sampler '%s'%s", effect, name, hint);
}

// The first of `names` stands for the key's absence, and cannot be written.
static uint8_t read_optional_choice(node value, const char *const *names, size_t count) {
    int choice = -1;
    get_enum(value, names + 1, count - 1, &choice);
    return (uint8_t)(choice + 1);
}

static void read_switch(node value, const char *input, effect_exports *exports, const char *effect) {
    const char *name = NULL;
    if (!get_string(value, &name) || !name) {
        return;
    }
    arena *memory = node_context(value)->memory;
    const effect_interface *inputs = &exports->inputs;
    size_t option = options_find(inputs, name);
    if (option == inputs->option_count) {
        node_error(value, "'%s' has no option '%s'%s", effect ? effect : "the base", name,
                   options_hint(memory, inputs, name));
    } else if (inputs->options[option].choice_count > 0 || (effect && inputs->options[option].by_default)) {
        node_error(value, "a %s turns its option on, so declare it as %s = false",
                   knows_uniform(exports, input) ? "value" : "texture", name);
    } else {
        *ARENA_PUSH(memory, &exports->switches) = (input_switch){ input, (uint8_t)option };
    }
}

static void read_sampler(node entry, const char *name, effect_exports *exports, const char *effect) {
    if (type_of(entry) == NODE_STRING) {
        node_error(entry, "a material names the texture; here, say what the sampler wants, such as "
                          "{ usage = \"color\", default = \"white\" }");
        return;
    }
    field_set keys = { .group = "sampler", .names = key_names, .count = KEY_COUNT };
    node fields[KEY_COUNT];
    read_fields(entry, &keys, fields);
    uint8_t usage = read_optional_choice(fields[KEY_USAGE], sampler_usage_names, SAMPLER_USAGE_END);
    uint8_t fallback = read_optional_choice(fields[KEY_DEFAULT], sampler_default_names, SAMPLER_DEFAULT_END);
    read_switch(fields[KEY_OPTION], name, exports, effect);

    const effect_sampler *found = effect_find_sampler(&exports->inputs, name);
    if (found && !(found->flags & INPUT_FROM_ENGINE)) {
        effect_sampler *sampler = &exports->inputs.samplers[found - exports->inputs.samplers];
        sampler->usage = usage ? usage : sampler->usage;
        sampler->fallback = fallback ? fallback : sampler->fallback;
    } else if (effect && !knows_sampler(exports, name)) {
        report_unknown_sampler(entry, name, exports, effect);
    }
}

void inputs_read_samplers(node table, effect_exports *exports, const char *effect) {
    size_t count = 0;
    get_map(table, &count);
    for (size_t i = 0; i < count; i++) {
        read_sampler(field_at(table, i), field_key(table, i), exports, effect);
    }
}

void inputs_read_switches(node table, effect_exports *exports, const char *effect) {
    size_t count = 0;
    get_map(table, &count);
    for (size_t i = 0; i < count; i++) {
        node option = field_at(table, i);
        const char *name = field_key(table, i);
        if (knows_uniform(exports, name)) {
            read_switch(option, name, exports, effect);
        } else if (effect) {
            node_key_error(option, "'%s' declares no uniform '%s'%s", effect, name,
                           hint_for_uniform(node_context(option)->memory, name, exports));
        }
    }
}
