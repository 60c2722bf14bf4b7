// Each function takes a place in the text and gives the place after what it read, or NULL to hand the file to Lua.
// The NUL after the text matches nothing, so no loop needs to check for the end.
#include "document/literal.h"

#include "base/numeral.h"
#include "document/lexer.h"

#include <string.h>

enum {
    HINTED_DEPTHS = 6,
    HINTED_FIELDS = 8,
    HINT_SIZE = 16,
    MAX_NAMES = 100, // Lua allows 200 locals
    NAMED_DEPTH = 4, // a named table is read as if this deep, and may be used down to there
};

// The text up to the '=' of a field of the last table at some depth. Tables in a long list tend to repeat it.
typedef struct {
    uint64_t bytes[2], masks[2];
    size_t size; // 0 when there is no hint
    text_span key;
} key_hint;

typedef struct {
    tree_builder *tree;
    const item_run *next_run; // NULL while reading ahead
    const char *stop;         // where that run starts, or else where reading ahead gives up
    literal_name *naming;     // NULL for the returned value
    key_hint hints[HINTED_DEPTHS][HINTED_FIELDS];
} literal_reader;

static const char *read_table(literal_reader *reader, const char *at, size_t depth, cell *result);

static inline const char *skip_blank(const char *at) {
    while (is_lua_space(*at)) {
        at++;
    }
    return at[1] == '-' && at[0] == '-' ? skip_to_token(at) : at;
}

static const char *skip_word(const char *at, const char *word) {
    size_t size = strlen(word);
    return *at == *word && strncmp(at, word, size) == 0 && !is_name_character(at[size]) ? at + size : NULL;
}

// The escapes that stand for themselves are all that paths and names need.
static const char *read_quoted(literal_reader *reader, const char *at, text_span *result) {
    char quote = *at++;
    const char *end = at;
    for (; *end != quote; end++) {
        if (*end == '\\') {
            end++;
            if (*end != '\\' && *end != '"' && *end != '\'') {
                return NULL;
            }
        } else if (*end == '\n' || *end == '\r' || *end == '\0') {
            return NULL;
        }
    }
    char *text = arena_allocate(reader->tree->memory, (size_t)(end - at) + 1);
    size_t size = 0;
    while (at < end) {
        at += *at == '\\';
        text[size++] = *at++;
    }
    text[size] = '\0';
    *result = (text_span){ text, size };
    return end + 1;
}

// Positions, colours and triangles are most of any large file, so they go straight into the tree. NULL here only means
// that the table is of another form.
static inline const char *read_short_list(literal_reader *reader, const char *at, cell *result) {
    cell *cells = tree_reserve(reader->tree, SHORT_LIST_MAX);
    for (size_t count = 1; count <= SHORT_LIST_MAX; count++) {
        at = scan_numeral(at, &cells[count - 1].number);
        if (!at) {
            return NULL;
        }
        if (*at == ',') {
            at++;
            at = skip_blank(at + (*at == ' '));
            if (*at != '}') {
                continue;
            }
        }
        at = skip_blank(at);
        if (*at != '}') {
            return NULL;
        }
        reader->tree->next += count;
        *result = tagged_cell(TAG_SHORT_LIST, (uintptr_t)cells | count);
        return at + 1;
    }
    return NULL;
}

literal_name *find_literal_name(document *owner, const char *at) {
    text_span name = { at, (size_t)(skip_name(at) - at) };
    for (size_t i = 0; i < owner->names.count; i++) {
        if (compare_spans(owner->names.items[i].name, name) == 0) {
            return &owner->names.items[i];
        }
    }
    return NULL;
}

// Named tables nest one level, which keeps the whole within DOCUMENT_MAX_DEPTH.
static bool take_table(literal_reader *reader, literal_name *named, size_t depth) {
    size_t deepest = reader->naming ? 2 * NAMED_DEPTH : NAMED_DEPTH;
    if (named->is_spent || depth > (named->holds_named_table ? 0 : deepest)) {
        return false;
    }
    named->is_spent = true;
    if (reader->naming) {
        reader->naming->holds_named_table = true;
    }
    return true;
}

static const char *read_name(literal_reader *reader, const char *at, size_t depth, cell *result) {
    literal_name *named = reader->next_run ? find_literal_name(reader->tree->owner, at) : NULL;
    if (!named || (*named->at == '{' && !take_table(reader, named, depth))) {
        return NULL;
    }
    *result = named->value;
    return at + named->name.size;
}

static const char *read_word_or_string(literal_reader *reader, const char *at, size_t depth, cell *result) {
    if (*at == '"' || *at == '\'') {
        text_span text = { 0 };
        at = read_quoted(reader, at, &text);
        *result = tagged_cell(TAG_STRING, (uintptr_t)text.text);
        return at;
    }
    *result = tagged_cell(TAG_BOOLEAN, *at == 't');
    const char *end = skip_word(at, *at == 't' ? "true" : "false");
    return end ? end : read_name(reader, at, depth, result);
}

static inline bool starts_numeral(char character) {
    return is_digit(character) || character == '-' || character == '.';
}

static inline const char *read_value(literal_reader *reader, const char *at, size_t depth, cell *result) {
    if (*at != '{') {
        return starts_numeral(*at) ? scan_numeral(at, &result->number) : read_word_or_string(reader, at, depth, result);
    }
    if (depth >= DOCUMENT_MAX_DEPTH) {
        return NULL;
    }
    at = skip_blank(at + 1);
    const char *end = starts_numeral(*at) ? read_short_list(reader, at, result) : NULL;
    return end ? end : read_table(reader, at, depth, result);
}

static const char *read_quoted_key(literal_reader *reader, const char *at, text_span *key) {
    at = skip_blank(at + 1);
    at = *at == '"' || *at == '\'' ? read_quoted(reader, at, key) : NULL;
    if (!at) {
        return NULL;
    }
    at = skip_blank(at);
    return *at == ']' ? at + 1 : NULL;
}

// Reads `key =`. Leaves `key` empty and the place as it was if a word stands here as a value.
static const char *read_new_key(literal_reader *reader, const char *at, text_span *key) {
    const char *end = at;
    if (*at == '[') {
        end = read_quoted_key(reader, at, key);
    } else {
        end = skip_name(at);
        if (*skip_blank(end) != '=') {
            return at;
        }
        *key = (text_span){ at, (size_t)(end - at) };
        end = is_keyword(*key) ? NULL : end;
    }
    end = end ? skip_blank(end) : NULL;
    return end && *end == '=' ? end + 1 : NULL;
}

static uint64_t mask_of(size_t byte_count) {
    return byte_count >= 8 ? UINT64_MAX : (UINT64_C(1) << 8 * byte_count) - 1;
}

static inline const char *read_key(literal_reader *reader, const char *at, key_hint *hint, text_span *key) {
    uint64_t bytes[2] = { load_eight(at), load_eight(at + 8) };
    if (hint->size && !((bytes[0] ^ hint->bytes[0]) & hint->masks[0]) &&
        !((bytes[1] ^ hint->bytes[1]) & hint->masks[1])) {
        *key = hint->key;
        return skip_blank(at + hint->size);
    }
    const char *end = read_new_key(reader, at, key);
    if (!end) {
        return NULL;
    }
    size_t size = (size_t)(end - at);
    if (size > 0 && size <= HINT_SIZE) {
        *hint = (key_hint){ { bytes[0], bytes[1] }, { mask_of(size), mask_of(size > 8 ? size - 8 : 0) }, size, *key };
    }
    return skip_blank(end);
}

// Steps over the items that were read ahead from here, if any were.
static const char *take_run(literal_reader *reader, const char *at, size_t depth, open_table *table) {
    if (!reader->next_run) {
        return NULL;
    }
    const item_run *run = reader->next_run++;
    reader->stop = reader->next_run->start;
    if (at == run->start && depth <= READ_AHEAD_DEPTH) {
        for (size_t i = 0; i < run->count; i++) {
            tree_add_item(reader->tree, table, run->items[i]);
        }
        at = run->end;
    }
    arena_release(reader->tree->memory, run->items, run->capacity * sizeof(cell));
    return at;
}

// `at` is past the brace and any blank.
static const char *read_table(literal_reader *reader, const char *at, size_t depth, cell *result) {
    open_table *table = tree_open(reader->tree, depth);
    while (*at != '}') {
        if (at >= reader->stop) {
            at = take_run(reader, at, depth, table);
            if (!at) {
                return NULL;
            }
            continue;
        }
        text_span key = { 0 };
        cell value = { 0 };
        if (*at == '[' || (is_name_character(*at) && !is_digit(*at))) {
            at = read_key(reader, at, &reader->hints[depth % HINTED_DEPTHS][table->fields.count % HINTED_FIELDS], &key);
        }
        at = at ? read_value(reader, at, depth + 1, &value) : NULL;
        if (!at) {
            return NULL;
        }
        if (key.text) {
            tree_add_field(reader->tree, table, key, value);
        } else {
            tree_add_item(reader->tree, table, value);
        }
        at = *at == ',' ? at : skip_blank(at);
        if (*at == ',' || *at == ';') {
            at = skip_blank(at + 1);
        } else if (*at != '}') {
            return NULL;
        }
    }
    return tree_close(reader->tree, table, result) ? at + 1 : NULL;
}

const char *read_item_run(tree_builder *tree, const char *at, const char *limit, item_run *run) {
    literal_reader reader = { .tree = tree, .stop = limit };
    run->start = run->end = skip_blank(at);
    run->count = 0;
    while (*run->end == '{' || starts_numeral(*run->end)) {
        cell value = { 0 };
        at = read_value(&reader, run->end, READ_AHEAD_DEPTH + 1, &value);
        at = at ? skip_blank(at) : NULL;
        if (!at || at >= limit || *at != ',') {
            return at;
        }
        *ARENA_PUSH(tree->memory, run) = value;
        run->end = skip_blank(at + 1);
    }
    return run->end;
}

static const char *skip_separator(const char *at) {
    at = skip_blank(at);
    return *at == ';' ? skip_blank(at + 1) : at;
}

// Reads `local name = value`, or the same without `local`. Each name may be given once.
static const char *read_assignment(literal_reader *reader, const char *at) {
    document *owner = reader->tree->owner;
    const char *after_local = skip_word(at, "local");
    at = after_local ? skip_blank(after_local) : at;
    literal_name named = { .name = { at, (size_t)(skip_name(at) - at) } };
    const char *equals = skip_blank(at + named.name.size);
    if (named.name.size == 0 || is_digit(*at) || is_keyword(named.name) || skip_word(at, "_ENV") || *equals != '=' ||
        find_literal_name(owner, at) || owner->names.count == MAX_NAMES) {
        return NULL;
    }
    named.at = skip_blank(equals + 1);
    reader->naming = &named;
    at = find_literal_name(owner, named.at) ? NULL : read_value(reader, named.at, NAMED_DEPTH, &named.value);
    reader->naming = NULL;
    // Lua reads `1return` as one malformed number.
    if (!at || (starts_numeral(*named.at) && is_name_character(*at))) {
        return NULL;
    }
    *ARENA_PUSH(owner->context->memory, &owner->names) = named;
    return skip_separator(at);
}

bool read_literal(document *owner) {
    tree_builder tree;
    tree_start(&tree, owner);
    literal_reader reader = { .tree = &tree, .next_run = read_ahead(owner, read_item_run) };
    reader.stop = reader.next_run->start;
    const char *at = skip_blank(owner->file.text);
    while (at && !skip_word(at, "return")) {
        at = read_assignment(&reader, at);
    }
    if (!at) {
        return false;
    }
    owner->result = skip_blank(at + strlen("return"));
    at = read_value(&reader, owner->result, 0, &owner->root);
    return at && type_of((node){ owner, &owner->root }) == NODE_TABLE &&
           skip_separator(at) == owner->file.text + owner->file.size;
}
