#include "builders/effect/options.h"

#include "base/lookup.h"
#include "base/suggest.h"
#include "builders/effect/exports.h"
#include "document/fields.h"
#include "document/rules.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum {
    LONGEST_NAME = 63,
    // A variant's name is part of a file's, so past this length its picks are written as one digit each.
    LONGEST_SPELT_QUALIFIER = 100,
    DIGITS_MARK = '=',
};

static const char pick_digits[EFFECT_MAX_CHOICES + 1] = "0123456789abcdefghijklmnopqrstuv";
static const char name_characters[] = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ_abcdefghijklmnopqrstuvwxyz";

static bool is_word(const char *text) {
    size_t length = strspn(text, name_characters);
    return length > 0 && length <= LONGEST_NAME && text[length] == '\0' && !strstr(text, "__");
}

static const char *choice_macro(arena *memory, const effect_option *option, size_t index) {
    char *macro = arena_format(memory, "%s_%s", option->name, effect_choice_name(option, index));
    for (char *at = macro + strlen(option->name); *at; at++) {
        *at = (char)toupper((unsigned char)*at);
    }
    return macro;
}

static size_t find_choice(const effect_option *option, const char *name) {
    size_t index = 0;
    while (index < option->choice_count && !same_key(effect_choice_name(option, index), name)) {
        index++;
    }
    return index;
}

static bool declare_choices(node list, effect_option *option) {
    if (item_count(list) < 2 || item_count(list) > EFFECT_MAX_CHOICES || field_count(list) > 0) {
        return node_error(list,
                          "expected true or false for a switch, or a list of 2 to %d choices such as "
                          "{ \"low\", \"high\" }, but found %s",
                          EFFECT_MAX_CHOICES, node_describe(list));
    }
    buffer choices = { .memory = node_context(list)->memory };
    for (size_t i = 0; i < item_count(list); i++) {
        const char *choice = "";
        if (!get_string(item_at(list, i), &choice)) {
            return false;
        }
        if (!is_word(choice) || choice[0] == '_') {
            return node_error(item_at(list, i), "a choice is part of a macro's name, so it may have only letters, "
                                                "digits and single underscores");
        }
        if (find_choice(option, choice) < i) {
            return node_error(item_at(list, i), "the choice '%s' is listed twice", choice);
        }
        put_string(&choices, choice);
        option->choices = (const char *)choices.data;
        option->choice_count++;
    }
    return true;
}

// Names that differ only in case would give variants that a Windows folder cannot tell apart.
static bool check_name(node value, const char *name, const effect_interface *inputs) {
    if (!is_word(name) || isdigit((unsigned char)name[0])) {
        return node_key_error(value, "an option is a macro in the shaders, so it needs a name such as WIND");
    }
    if (strncasecmp(name, "gl_", strlen("gl_")) == 0 || strncasecmp(name, "kiln_", strlen("kiln_")) == 0) {
        return node_key_error(value, "names that begin with GL_ or KILN_ are reserved");
    }
    arena *memory = node_context(value)->memory;
    for (size_t i = 0; i < inputs->option_count; i++) {
        const effect_option *other = &inputs->options[i];
        if (strcasecmp(other->name, name) == 0) {
            return node_key_error(value, "'%s' differs from the option '%s' only in case", name, other->name);
        }
        for (size_t j = 0; j < other->choice_count; j++) {
            if (strcmp(choice_macro(memory, other, j), name) == 0) {
                return node_key_error(value, "'%s' is also the macro for a choice of '%s'", name, other->name);
            }
        }
    }
    return true;
}

static bool read_pick(node value, const effect_option *option, uint8_t *pick) {
    if (option->choice_count == 0) {
        bool is_on = *pick;
        bool good = get_boolean(value, &is_on);
        *pick = is_on;
        return good;
    }
    const char *choices[EFFECT_MAX_CHOICES];
    for (size_t i = 0; i < option->choice_count; i++) {
        choices[i] = effect_choice_name(option, i);
    }
    int index = *pick;
    bool good = get_enum(value, choices, option->choice_count, &index);
    *pick = (uint8_t)index;
    return good;
}

static bool declare_option(node value, const char *name, effect_interface *inputs) {
    effect_option option = { .name = name };
    bool good = check_name(value, name, inputs);
    if (type_of(value) == NODE_BOOLEAN) {
        option.by_default = node_boolean(value);
    } else {
        good &= declare_choices(value, &option);
    }
    inputs->options[inputs->option_count++] = option;
    return good;
}

bool options_declare(node table, effect_interface *inputs) {
    size_t count = 0;
    bool good = get_map(table, &count);
    for (size_t i = 0; i < count; i++) {
        size_t known = options_find(inputs, field_key(table, i));
        if (known < inputs->option_count) {
            good &= read_pick(field_at(table, i), &inputs->options[known], &inputs->options[known].by_default);
        } else if (inputs->option_count < EFFECT_MAX_OPTIONS) {
            good &= declare_option(field_at(table, i), field_key(table, i), inputs);
        } else {
            return node_error(table, "%zu options are more than the limit of %d", EFFECT_MAX_OPTIONS + count - i,
                              EFFECT_MAX_OPTIONS);
        }
    }
    qsort(inputs->options, inputs->option_count, sizeof *inputs->options, compare_named);
    return good;
}

option_picks options_by_default(const effect_interface *inputs) {
    option_picks picks = { 0 };
    for (size_t i = 0; i < inputs->option_count; i++) {
        picks.values[i] = inputs->options[i].by_default;
    }
    return picks;
}

size_t options_find(const effect_interface *inputs, const char *name) {
    return INDEX_OF_NAME(inputs->options, inputs->option_count, name);
}

const char *options_hint(arena *memory, const effect_interface *inputs, const char *name) {
    if (effect_find_uniform(inputs, name)) {
        return "; that is a uniform, so set it under 'uniforms'";
    }
    suggestion search = { .wrong = name };
    buffer declared = { .memory = memory };
    for (size_t i = 0; i < inputs->option_count; i++) {
        suggestion_offer(&search, inputs->options[i].name);
        put_format(&declared, "%s'%s'", i == 0 ? "; it has " : ", ", inputs->options[i].name);
    }
    return search.best ? suggestion_hint(&search, memory) : buffer_text(&declared);
}

static bool suits(node value, const effect_option *option) {
    if (option->choice_count == 0) {
        return type_of(value) == NODE_BOOLEAN;
    }
    return type_of(value) == NODE_STRING && find_choice(option, node_string(value)) < option->choice_count;
}

bool options_pick(node table, const effect_interface *inputs, const char *effect, option_picks *picks) {
    size_t count = 0;
    bool good = get_map(table, &count);
    for (size_t i = 0; i < count; i++) {
        node value = field_at(table, i);
        const char *name = field_key(table, i);
        size_t index = options_find(inputs, name);
        if (index < inputs->option_count && (effect || suits(value, &inputs->options[index]))) {
            good &= read_pick(value, &inputs->options[index], &picks->values[index]);
        } else if (effect) {
            good = report_mismatch(value, true, "'%s' has no option '%s'%s", effect, name,
                                   options_hint(node_context(value)->memory, inputs, name));
        }
    }
    return good;
}

static const char *spell_pick(arena *memory, const effect_option *option, uint8_t pick) {
    if (option->choice_count > 0) {
        return arena_format(memory, "%s=%s", option->name, effect_choice_name(option, pick));
    }
    return pick ? option->name : arena_format(memory, "%s=false", option->name);
}

const char *options_qualifier(arena *memory, const effect_interface *inputs, const option_picks *picks) {
    buffer text = { .memory = memory };
    for (size_t i = 0; i < inputs->option_count; i++) {
        if (picks->values[i] != inputs->options[i].by_default) {
            put_text(&text, text.size > 0 ? "," : "");
            put_text(&text, spell_pick(memory, &inputs->options[i], picks->values[i]));
        }
    }
    if (text.size > LONGEST_SPELT_QUALIFIER) {
        text.size = 0;
        put_u8(&text, DIGITS_MARK);
        for (size_t i = 0; i < inputs->option_count; i++) {
            put_u8(&text, (uint8_t)pick_digits[picks->values[i]]);
        }
    }
    return buffer_text(&text);
}

static uint8_t find_pick(arena *memory, const effect_option *option, size_t index, const char *qualifier) {
    const char *list = arena_format(memory, ",%s,", qualifier);
    uint8_t pick_count = option->choice_count ? option->choice_count : 2;
    for (uint8_t pick = 0; pick < pick_count; pick++) {
        bool is_named = qualifier[0] == DIGITS_MARK
                            ? index + 1 < strlen(qualifier) && qualifier[index + 1] == pick_digits[pick]
                            : strstr(list, arena_format(memory, ",%s,", spell_pick(memory, option, pick))) != NULL;
        if (is_named) {
            return pick;
        }
    }
    return option->by_default;
}

bool options_from_qualifier(arena *memory, const effect_interface *inputs, const char *qualifier, option_picks *picks) {
    for (size_t i = 0; i < inputs->option_count; i++) {
        picks->values[i] = find_pick(memory, &inputs->options[i], i, qualifier);
    }
    return strcmp(options_qualifier(memory, inputs, picks), qualifier) == 0;
}

const char *options_describe(arena *memory, const effect_interface *inputs, const option_picks *picks) {
    buffer text = { .memory = memory };
    for (size_t i = 0; i < inputs->option_count; i++) {
        const effect_option *option = &inputs->options[i];
        if (picks->values[i] == option->by_default) {
            continue;
        }
        put_format(&text, "%s%s = ", text.size > 0 ? ", " : "", option->name);
        if (option->choice_count > 0) {
            put_format(&text, "\"%s\"", effect_choice_name(option, picks->values[i]));
        } else {
            put_text(&text, picks->values[i] ? "true" : "false");
        }
    }
    return buffer_text(&text);
}

// Choices count from 1, since a misspelt name in an #if counts as 0.
void options_define(arena *memory, const effect_interface *inputs, const option_picks *picks, shader_request *request) {
    LIST_OF(shader_macro) macros = { 0 };
    for (size_t i = 0; i < inputs->option_count; i++) {
        const effect_option *option = &inputs->options[i];
        *ARENA_PUSH(memory, &macros) = (shader_macro){ option->name, picks->values[i] + (option->choice_count > 0) };
        for (size_t j = 0; j < option->choice_count; j++) {
            *ARENA_PUSH(memory, &macros) = (shader_macro){ choice_macro(memory, option, j), (int)j + 1 };
        }
    }
    request->macros = macros.items;
    request->macro_count = macros.count;
}
