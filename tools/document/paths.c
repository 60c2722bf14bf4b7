#include "document/paths.h"

#include "base/numeral.h"
#include "document/lexer.h"

#include <string.h>

enum {
    EXCERPT_MAX_SIZE = 60
};

const char *find_in_constructor(const char *brace, path_step step, bool at_key) {
    const char *at = brace + 1;
    constructor_entry entry;
    for (size_t index = 0; next_entry(&at, &entry); index += !entry.has_key) {
        bool found = !step.key ? !entry.has_key && index == step.index
                               : entry.key.text && !compare_spans(entry.key, (text_span){ step.key, strlen(step.key) });
        if (found) {
            return at_key ? entry.first.start : entry.value.start;
        }
    }
    return NULL;
}

const char *excerpt(arena *memory, const char *text) {
    size_t size = strnlen(text, EXCERPT_MAX_SIZE);
    while (size > 0 && (text[size] & 0xC0) == 0x80) {
        size--;
    }
    char *copy = arena_format(memory, "%.*s%s", (int)size, text, text[size] ? "..." : "");
    for (size_t i = 0; i < size; i++) {
        if ((uint8_t)copy[i] < ' ') {
            copy[i] = '?';
        }
    }
    return copy;
}

static bool is_name(const char *key) {
    const char *end = skip_name(key);
    return end > key && !*end && !is_digit(*key);
}

const char *path_text(arena *memory, const value_path *path) {
    buffer text = { .memory = memory };
    for (size_t i = 0; i < path->count; i++) {
        path_step step = path->steps[i];
        if (!step.key) {
            put_format(&text, "[%zu]", step.index + 1);
        } else if (is_name(step.key)) {
            put_format(&text, "%s%s", i > 0 ? "." : "", excerpt(memory, step.key));
        } else {
            put_format(&text, "[\"%s\"]", excerpt(memory, step.key));
        }
    }
    return buffer_text(&text);
}
