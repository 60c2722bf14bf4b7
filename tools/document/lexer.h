// Lua's tokens, as far as is needed to find places in a source. It accepts any text, and stops at a NUL.
#pragma once

#include "document/tree.h"

typedef enum {
    TOKEN_END,
    TOKEN_WORD, // a name or a keyword
    TOKEN_NUMBER,
    TOKEN_STRING,
    TOKEN_SYMBOL,
} token_type;

typedef struct {
    token_type type;
    const char *start, *end;
} token;

// One entry of a table constructor.
typedef struct {
    bool has_key;
    text_span key;     // a name, or a quoted string's contents; NULL text for any other key
    token first;       // of the key, or of the value when there is none
    token value, last; // the value's first and last tokens
} constructor_entry;

enum {
    CLASS_SPACE = 1,
    CLASS_NAME = 2,
};
extern const uint8_t character_classes[256];

static inline bool is_lua_space(char character) {
    return character_classes[(uint8_t)character] & CLASS_SPACE;
}

static inline bool is_name_character(char character) {
    return character_classes[(uint8_t)character] & CLASS_NAME;
}

static inline const char *skip_name(const char *at) {
    while (is_name_character(*at)) {
        at++;
    }
    return at;
}

bool is_keyword(text_span word);

// `at` is on "--". NULL for a long comment that never ends.
const char *comment_end(const char *at);

// Past spaces and comments. It stops at a long comment that never ends, so the caller finds a '-' there.
const char *skip_to_token(const char *at);

// The first token at or after `at`.
token next_token(const char *at);
bool token_is(token found, const char *text);
text_span token_text(token found);

// Start with `*at` just past a constructor's '{'. Gives its entries in turn, then false.
bool next_entry(const char **at, constructor_entry *entry);

// Takes over each constructor inside an entry, so that the text is read once. Given the place past its '{', it gives
// that of its '}'.
typedef struct constructor_visitor {
    const char *(*visit)(struct constructor_visitor *self, const char *at);
} constructor_visitor;

bool next_entry_visiting(const char **at, constructor_entry *entry, constructor_visitor *visitor);
