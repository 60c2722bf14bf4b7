#include "shader/declarations.h"

#include "shader/source.h"
#include "shader/words.h"

#include <string.h>

enum {
    MAX_NAME_LENGTH = 1024 // glslang refuses longer names
};

// One of the declarations of a name. A function may have several.
typedef struct overload {
    size_t index;
    const struct overload *next;
} overload;

static int bracket_change(char character) {
    return (character == '(' || character == '{' || character == '[') -
           (character == ')' || character == '}' || character == ']');
}

static const char *add_name(arena *memory, declaration_index *index, const char *word) {
    const char *name = arena_copy(memory, word, word_length(word));
    void **known = name_map_insert(memory, &index->by_name, name);
    overload *added = ARENA_NEW(memory, overload, 1);
    *added = (overload){ index->count, *known };
    *known = added;
    return name;
}

// A name is the last word before parameters, a body, an initial value, a comma or the end. Gives the end.
static const char *read_declaration(arena *memory, declaration_index *index, const char *start,
                                    glsl_declaration *result) {
    const char *word = NULL;
    char after_name = 0;
    bool is_in_value = false;
    int depth = 0;
    const char *at = start;
    for (; *at && !result->is_closed; at = skip_word(at)) {
        if (depth == 0 && word && strchr("({=,;", *at) && !word_is(word, "layout")) {
            const char *name = add_name(memory, index, word);
            result->name = after_name ? result->name : name;
            after_name = after_name ? after_name : *at;
            word = NULL;
        }
        is_in_value = depth == 0 && (*at == '=' || *at == ',') ? *at == '=' : is_in_value;
        word = depth == 0 && !is_in_value && word_length(at) ? at : word;
        depth += bracket_change(*at);
        result->is_closed = depth == 0 && (*at == ';' || (*at == '}' && after_name == '('));
    }
    result->text = arena_copy(memory, start, (size_t)(at - start));
    result->is_block = after_name == '{' && word_find(result->text, "uniform");
    return at;
}

declaration_index declarations_split(arena *memory, const char *text) {
    declaration_index index = { 0 };
    uint32_t line = 1;
    bool is_included = false;
    for (const char *at = text + strcspn(text, "\n"); *at;) {
        const char *end = skip_word(at);
        if (word_is(at, LIBRARY_MARK)) {
            is_included = true;
        } else if (*at != '\n' && *at != ' ') {
            glsl_declaration next = { .name = "", .line = line, .is_included = is_included };
            end = read_declaration(memory, &index, at, &next);
            *ARENA_PUSH(memory, &index) = next;
        }
        for (; at < end; at++) {
            line += *at == '\n';
        }
    }
    return index;
}

static const overload *find_overloads(const declaration_index *index, const char *at) {
    char name[MAX_NAME_LENGTH + 1];
    size_t length = word_length(at);
    if (length == 0 || length > MAX_NAME_LENGTH) {
        return NULL;
    }
    memcpy(name, at, length);
    name[length] = '\0';
    return name_map_get(&index->by_name, name);
}

const glsl_declaration *declarations_find(const declaration_index *index, const char *at) {
    const overload *found = find_overloads(index, at);
    return found ? &index->items[found->index] : NULL;
}

typedef LIST_OF(const char *) text_list;

static void reach_overloads(arena *memory, const declaration_index *index, const char *at, bool *is_reached,
                            text_list *pending) {
    for (const overload *found = find_overloads(index, at); found; found = found->next) {
        if (!is_reached[found->index]) {
            is_reached[found->index] = true;
            *ARENA_PUSH(memory, pending) = index->items[found->index].text;
        }
    }
}

// It does not recurse, since a user's file can hold a chain of any length.
void declarations_reach(arena *memory, const declaration_index *index, const char *at, bool *is_reached) {
    text_list pending = { 0 };
    reach_overloads(memory, index, at, is_reached, &pending);
    while (pending.count > 0) {
        for (const char *word = pending.items[--pending.count]; *word; word = skip_word(word)) {
            reach_overloads(memory, index, word, is_reached, &pending);
        }
    }
}
