#include "document/constructors.h"

#include "document/lexer.h"
#include "document/places.h"

#include <stdlib.h>
#include <strings.h>

typedef LIST_OF(text_span) key_stack; // pointing into the text

typedef struct {
    constructor_visitor visitor; // first, so that a pointer to it is one to the whole
    sandbox *box;
    size_t file_index;
    const source_file *file;
    size_t reports;
    constructor_list marked;
    key_stack keys; // of the constructors that are open
} constructor_check;

static int compare_addresses(const void *first, const void *second) {
    const char *const *left = first;
    const char *const *right = second;
    return ((uintptr_t)left[0] > (uintptr_t)right[0]) - ((uintptr_t)left[0] < (uintptr_t)right[0]);
}

static int compare_keys_then_places(const void *first, const void *second) {
    const text_span *left = first;
    const text_span *right = second;
    int order = compare_spans(*left, *right);
    return order ? order : (left->text > right->text) - (left->text < right->text);
}

// False if no two can be the same. Otherwise they are sorted, which puts equal ones side by side.
static bool sort_if_repeated(text_span *keys, size_t count) {
    uint64_t seen = 0;
    for (size_t i = 0; i < count; i++) {
        uint64_t bit = UINT64_C(1) << (keys[i].size * 5 + (uint8_t)keys[i].text[keys[i].size / 2]) % 64;
        if (seen & bit) {
            qsort(keys, count, sizeof *keys, compare_keys_then_places);
            return true;
        }
        seen |= bit;
    }
    return false;
}

static const char *say_repeated(arena *memory, text_span key) {
    return arena_format(memory, "'%s' is set twice in one table",
                        excerpt(memory, arena_copy(memory, key.text, key.size)));
}

static const char *say_undefined(arena *memory, text_span word) {
    const char *name = arena_copy(memory, word.text, word.size);
    if (strcasecmp(name, "true") == 0 || strcasecmp(name, "false") == 0) {
        return arena_format(memory, "'%s' is not defined; did you mean '%s'?", name,
                            (name[0] | 0x20) == 't' ? "true" : "false");
    }
    return arena_format(
        memory, "'%s' is not defined, so this value is nil; is it misspelt, or a string that needs quotes?", name);
}

static bool is_lone_word(const constructor_entry *entry) {
    return entry->value.type == TOKEN_WORD && entry->value.start == entry->last.start;
}

static source_place place_in(const constructor_check *check, const char *at) {
    return place_at(check->box->context->memory, check->file, (size_t)(at - check->file->text));
}

static void check_repeated_keys(constructor_check *check, size_t first) {
    size_t count = check->keys.count - first;
    if (count < 2 || !sort_if_repeated(check->keys.items + first, count)) {
        return;
    }
    const text_span *keys = check->keys.items + first;
    build_context *context = check->box->context;
    for (size_t i = 1; i < count; i++) {
        if (compare_spans(keys[i - 1], keys[i]) == 0 && check->reports++ < DOCUMENT_MAX_REPORTS) {
            report_error(context, place_in(check, keys[i].text), "%s", say_repeated(context->memory, keys[i]));
            report_note(context, place_in(check, keys[i - 1].text), "it is first set here");
        }
    }
}

// Lua gives the read the line of the name, or of one of the two tokens after it.
static void check_defined(constructor_check *check, token name) {
    sandbox *box = check->box;
    for (size_t i = 0; i < box->undefined_count && check->reports < DOCUMENT_MAX_REPORTS; i++) {
        sandbox_line read = box->undefined[i].where;
        if (read.file != check->file_index || !token_is(name, box->undefined[i].name)) {
            continue;
        }
        source_place place = place_in(check, name.start);
        uint32_t last_line = place_in(check, next_token(next_token(name.end).end).start).line;
        if (place.line <= read.line && read.line <= last_line) {
            report_error(box->context, place, "%s", say_undefined(box->context->memory, token_text(name)));
            check->reports++;
            return;
        }
    }
}

// Most of a large file is lists of numbers, which have nothing to check. NULL for any other.
static const char *end_of_numbers(const char *at) {
    while ((*at >= ',' && *at <= '9' && (at[0] != '-' || at[1] != '-')) || is_lua_space(*at)) {
        at++;
    }
    return *at == '}' ? at : NULL;
}

static const char *check_constructor(constructor_visitor *visitor, const char *at) {
    constructor_check *check = (constructor_check *)visitor;
    const char *end = end_of_numbers(at);
    if (end) {
        return end;
    }
    const char *brace = at - 1;
    bool is_marked = check->marked.count > 0 &&
                     bsearch(&brace, check->marked.items, check->marked.count, sizeof brace, compare_addresses);
    size_t first_key = check->keys.count;
    for (constructor_entry entry; next_entry_visiting(&at, &entry, visitor);) {
        if (entry.key.text && !is_marked) {
            *ARENA_PUSH(check->box->context->memory, &check->keys) = entry.key;
        }
        if (is_lone_word(&entry) && !is_marked) {
            check_defined(check, entry.value);
        }
    }
    check_repeated_keys(check, first_key);
    check->keys.count = first_key;
    return at;
}

void check_constructors(sandbox *box, constructor_list marked) {
    for (size_t i = 0; i < box->files.count; i++) {
        constructor_check check = { { check_constructor }, box, i, &box->files.items[i].source, .marked = marked };
        for (token found = next_token(check.file->text); found.type != TOKEN_END; found = next_token(found.end)) {
            if (*found.start == '{') {
                found.end = check_constructor(&check.visitor, found.end);
            }
        }
    }
}

typedef struct {
    sandbox *box;
    int visited; // the index of a set of tables
    constructor_list marked;
    key_stack keys;
} marker;

// The stack holds the table and a key, which is popped.
static void put_mistake(lua_State *lua, const char *message) {
    lua_pushlightuserdata(lua, (void *)message);
    lua_rawset(lua, -3);
}

static bool mark_if_undefined(marker *self, const constructor_entry *entry, lua_Integer position) {
    lua_State *lua = self->box->lua;
    if (!is_lone_word(entry) || !traced_as_undefined(lua, token_text(entry->value))) {
        return false;
    }
    if (entry->has_key && !entry->key.text) {
        lua_pushboolean(lua, false);
    } else if (entry->has_key) {
        lua_pushlstring(lua, entry->key.text, entry->key.size);
    } else {
        lua_pushinteger(lua, position);
    }
    lua_pushvalue(lua, -1);
    bool is_nil = lua_rawget(lua, -3) == LUA_TNIL;
    lua_pop(lua, is_nil ? 1 : 2);
    if (is_nil) {
        put_mistake(lua, say_undefined(self->box->context->memory, token_text(entry->value)));
    }
    return is_nil;
}

static bool mark_repeated_keys(marker *self) {
    const text_span *keys = self->keys.items;
    bool may_repeat = sort_if_repeated(self->keys.items, self->keys.count);
    bool any = false;
    for (size_t i = 1; may_repeat && i < self->keys.count; i++) {
        if (compare_spans(keys[i - 1], keys[i]) == 0) {
            lua_pushlstring(self->box->lua, keys[i].text, keys[i].size);
            put_mistake(self->box->lua, say_repeated(self->box->context->memory, keys[i]));
            any = true;
        }
    }
    return any;
}

static void mark_entries(marker *self, const char *brace) {
    arena *memory = self->box->context->memory;
    bool has_undefined = false;
    lua_Integer position = 0;
    self->keys.count = 0;
    constructor_entry entry;
    for (const char *at = brace + 1; next_entry(&at, &entry);) {
        position += !entry.has_key;
        has_undefined |= mark_if_undefined(self, &entry, position);
        if (entry.key.text) {
            *ARENA_PUSH(memory, &self->keys) = entry.key;
        }
    }
    if (mark_repeated_keys(self) || has_undefined) {
        *ARENA_PUSH(memory, &self->marked) = brace;
    }
}

static void mark_table(marker *self, size_t depth) {
    lua_State *lua = self->box->lua;
    lua_pushvalue(lua, -1);
    bool is_new = lua_rawget(lua, self->visited) == LUA_TNIL;
    lua_pop(lua, 1);
    if (!is_new || depth > DOCUMENT_MAX_DEPTH) {
        return;
    }
    lua_pushvalue(lua, -1);
    lua_pushboolean(lua, true);
    lua_rawset(lua, self->visited);
    for (lua_pushnil(lua); lua_next(lua, -2); lua_pop(lua, 1)) {
        if (lua_istable(lua, -1)) {
            mark_table(self, depth + 1);
        }
    }
    const char *brace = traced_constructor(self->box);
    if (brace) {
        mark_entries(self, brace);
    }
}

constructor_list mark_mistakes(sandbox *box) {
    lua_newtable(box->lua);
    marker self = { .box = box, .visited = lua_gettop(box->lua) };
    lua_pushvalue(box->lua, -2);
    mark_table(&self, 0);
    lua_pop(box->lua, 2);
    LIST_SORT(&self.marked, compare_addresses);
    return self.marked;
}
