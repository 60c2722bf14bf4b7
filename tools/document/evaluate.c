#include "document/evaluate.h"

#include "document/constructors.h"
#include "document/lexer.h"
#include "document/places.h"
#include "document/sandbox.h"
#include "os/guard.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    // A shared table counts at each place that it appears, and a string counts one more for every eight bytes. The
    // limit grows by one for each byte of the source.
    COMPUTED_MAX_VALUES = 20 * 1000 * 1000,
    MEMORY_PER_VALUE = 500,
};

typedef struct {
    sandbox *box;
    tree_builder tree;
    value_path path;
    const void *ancestors[DOCUMENT_MAX_DEPTH];
    size_t value_count, value_limit;
    bool keeps_mistakes;
    const char *problem;     // with the value at `path`
    bool could_keep;         // what ended the run
    size_t diagnostic_count; // when the source had run
} converter;

static cell convert_value(converter *state);

// Ends the run, unless mistakes are kept. The place is found once this run's memory has been given back.
__attribute__((format(printf, 2, 3))) static cell mistake(converter *state, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *message = arena_format_list(state->tree.memory, format, arguments);
    va_end(arguments);
    if (state->keeps_mistakes && state->path.count > 0) {
        return tagged_cell(TAG_MISTAKE, (uintptr_t)message);
    }
    state->problem = message;
    state->could_keep = state->path.count > 0;
    sandbox_stop(state->box);
}

static void count_values(converter *state, size_t count) {
    state->value_count += count;
    if (state->value_count > state->value_limit) {
        state->path.count = 0;
        mistake(state, "the result has more than the limit of %zu million values; a shared table counts at each use",
                state->value_limit / 1000000);
    }
}

typedef struct {
    size_t count;            // of integer keys
    lua_Integer least, most; // among them
    bool has_other_keys;     // neither integers nor strings
} key_summary;

// Gives `table` a field for each string key of the Lua table on top.
static key_summary collect_keys(converter *state, open_table *table) {
    lua_State *lua = state->box->lua;
    key_summary keys = { .least = 1 };
    for (lua_pushnil(lua); lua_next(lua, -2); lua_pop(lua, 1)) {
        if (lua_isinteger(lua, -2)) {
            lua_Integer index = lua_tointeger(lua, -2);
            keys.count++;
            keys.least = index < keys.least ? index : keys.least;
            keys.most = index > keys.most ? index : keys.most;
        } else if (lua_type(lua, -2) == LUA_TSTRING) {
            text_span key;
            key.text = lua_tolstring(lua, -2, &key.size);
            count_values(state, key.size / 64);
            keys.has_other_keys |= strlen(key.text) != key.size;
            tree_add_field(&state->tree, table, key, (cell){ 0 });
        } else {
            keys.has_other_keys = true;
        }
    }
    return keys;
}

static cell explain_keys(converter *state, key_summary keys) {
    lua_pushboolean(state->box->lua, false);
    bool is_marked = lua_rawget(state->box->lua, -2) == LUA_TLIGHTUSERDATA;
    const char *message = lua_touserdata(state->box->lua, -1);
    lua_pop(state->box->lua, 1);
    if (is_marked) {
        return mistake(state, "%s", message);
    }
    if (keys.has_other_keys) {
        return mistake(state, "this table has a key that is neither a name nor a position in a list");
    }
    if (keys.least < 1) {
        return mistake(state, "this list has an item at index %lld, but Lua lists start at 1", keys.least);
    }
    size_t index = 0;
    for (; lua_rawgeti(state->box->lua, -1, (lua_Integer)index + 1) != LUA_TNIL; index++) {
        lua_pop(state->box->lua, 1);
    }
    lua_pop(state->box->lua, 1);
    if (state->keeps_mistakes) {
        return mistake(state, "there is a hole in the list: item %zu is nil, but item %lld is set", index + 1,
                       keys.most);
    }
    state->path.steps[state->path.count++] = (path_step){ .index = index };
    return mistake(state, "there is a hole in the list: this item is nil, but item %lld is set", keys.most);
}

static bool contains_itself(converter *state, const void *address) {
    for (size_t i = 0; i < state->path.count; i++) {
        if (state->ancestors[i] == address) {
            return true;
        }
    }
    return false;
}

// Another NaN's bits could read as a tag.
static cell convert_number(lua_State *lua) {
    lua_Number number = lua_tonumber(lua, -1);
    return (cell){ .number = __builtin_isnan(number) ? NAN : number };
}

// Positions, colours and triangles are most of any large result, so they take one pass and go straight into the tree.
static bool convert_short_list(converter *state, cell *result) {
    lua_State *lua = state->box->lua;
    size_t count = lua_rawlen(lua, -1);
    if (count == 0 || count > SHORT_LIST_MAX) {
        return false;
    }
    cell *cells = tree_reserve(&state->tree, count);
    for (size_t i = 0; i < count; i++) {
        if (lua_rawgeti(lua, -1 - (int)i, (lua_Integer)i + 1) != LUA_TNUMBER) {
            lua_pop(lua, (int)i + 1);
            return false;
        }
        cells[i] = convert_number(lua);
    }
    lua_pop(lua, (int)count);
    size_t key_count = 0;
    for (lua_pushnil(lua); lua_next(lua, -2); lua_pop(lua, 1)) {
        key_count++;
    }
    if (key_count != count) {
        return false;
    }
    count_values(state, count);
    state->tree.next += count;
    *result = tagged_cell(TAG_SHORT_LIST, (uintptr_t)cells | count);
    return true;
}

static int compare_fields(const void *first, const void *second) {
    return compare_spans(((const struct open_field *)first)->key, ((const struct open_field *)second)->key);
}

static cell convert_table(converter *state) {
    lua_State *lua = state->box->lua;
    if (state->path.count == DOCUMENT_MAX_DEPTH) {
        return mistake(state, "tables are nested deeper than the limit of %d", DOCUMENT_MAX_DEPTH);
    }
    cell result = { 0 };
    if (convert_short_list(state, &result)) {
        return result;
    }
    if (contains_itself(state, lua_topointer(lua, -1))) {
        return mistake(state, "this table contains itself");
    }
    state->ancestors[state->path.count] = lua_topointer(lua, -1);
    open_table *table = tree_open(&state->tree, state->path.count);
    key_summary keys = collect_keys(state, table);
    if (keys.has_other_keys || keys.least < 1 || (size_t)keys.most != keys.count) {
        return explain_keys(state, keys);
    }
    // Sorted first, so that which mistake is met first does not depend on Lua's order.
    LIST_SORT(&table->fields, compare_fields);
    path_step *step = &state->path.steps[state->path.count++];
    for (size_t i = 0; i < keys.count; i++) {
        *step = (path_step){ .index = i };
        lua_rawgeti(lua, -1, (lua_Integer)i + 1);
        tree_add_item(&state->tree, table, convert_value(state));
    }
    for (size_t i = 0; i < table->fields.count; i++) {
        *step = (path_step){ .key = table->fields.items[i].key.text };
        lua_pushstring(lua, step->key);
        lua_rawget(lua, -2);
        table->fields.items[i].value = convert_value(state);
    }
    state->path.count--;
    tree_close(&state->tree, table, &result);
    return result;
}

static cell convert_string(converter *state) {
    size_t size = 0;
    const char *text = lua_tolstring(state->box->lua, -1, &size);
    count_values(state, 1 + size / sizeof(cell));
    if (strlen(text) != size) {
        return mistake(state, "a string cannot hold a NUL byte");
    }
    return tagged_cell(TAG_STRING, (uintptr_t)arena_copy(state->tree.memory, text, size));
}

// Pops the value.
static cell convert_value(converter *state) {
    lua_State *lua = state->box->lua;
    count_values(state, 1);
    cell result = { 0 };
    switch (lua_type(lua, -1)) {
    case LUA_TBOOLEAN:
        result = tagged_cell(TAG_BOOLEAN, (uintptr_t)lua_toboolean(lua, -1));
        break;
    case LUA_TNUMBER:
        result = convert_number(lua);
        break;
    case LUA_TSTRING:
        result = convert_string(state);
        break;
    case LUA_TTABLE:
        result = convert_table(state);
        break;
    case LUA_TLIGHTUSERDATA:
        result = mistake(state, "%s", (const char *)lua_touserdata(lua, -1));
        break;
    default:
        result = mistake(state, "a %s cannot be stored in an asset%s", luaL_typename(lua, -1),
                         lua_isfunction(lua, -1) ? "; did you mean to call it?" : "");
    }
    lua_pop(lua, 1);
    return result;
}

static void report_no_table(sandbox *box) {
    const source_file *file = &box->files.items[0].source;
    const char *last_return = file->text;
    for (token found = next_token(file->text); found.type != TOKEN_END; found = next_token(found.end)) {
        last_return = token_is(found, "return") ? found.start : last_return;
    }
    arena *memory = box->context->memory;
    const char *returned =
        lua_isnil(box->lua, -1) ? "nothing" : arena_format(memory, "a %s", luaL_typename(box->lua, -1));
    report_error(box->context, place_at(memory, file, (size_t)(last_return - file->text)),
                 "expected the file to end in 'return { ... }', but it returns %s", returned);
}

static void convert_result(sandbox *box, void *data) {
    converter *state = data;
    build_context *context = box->context;
    state->box = box;
    state->diagnostic_count = context->diagnostics.count;
    size_t error_count = context->error_count;
    lua_checkstack(box->lua, 2 * DOCUMENT_MAX_DEPTH + LUA_MINSTACK);
    check_constructors(box, state->keeps_mistakes ? mark_mistakes(box) : (constructor_list){ 0 });
    if (!lua_istable(box->lua, -1)) {
        report_no_table(box);
        sandbox_stop(box);
    }
    if (context->error_count > error_count) {
        state->could_keep = true;
        sandbox_stop(box);
    }
    lua_pushvalue(box->lua, -1);
    state->tree.owner->root = convert_value(state);
    // A short loop can make as much as a long file holds.
    os_guard_allow(state->value_count * MEMORY_PER_VALUE);
}

static converter *new_converter(document *owner, bool keeps_mistakes) {
    converter *state = ARENA_NEW(owner->context->memory, converter, 1);
    state->value_limit = COMPUTED_MAX_VALUES + owner->file.size;
    state->keeps_mistakes = keeps_mistakes;
    tree_start(&state->tree, owner);
    return state;
}

// Only a trace knows which table each constructor made.
static bool convert_with_mistakes(converter *state) {
    sandbox *box = trace_of(state->tree.owner);
    int top = lua_gettop(box->lua);
    if (setjmp(box->stop)) {
        lua_settop(box->lua, top);
        return false;
    }
    convert_result(box, state);
    return true;
}

bool evaluate_document(document *owner) {
    build_context *context = owner->context;
    owner->computed = true;
    arena heap = { 0 };
    sandbox box = { .context = context, .heap = &heap };
    converter *state = new_converter(owner, false);
    bool good = sandbox_run(&box, &owner->file, convert_result, state);
    for (size_t i = 0; state->problem && i < state->path.count; i++) {
        path_step *step = &state->path.steps[i];
        step->key = step->key ? arena_string(context->memory, step->key) : NULL;
    }
    arena_free(&heap);
    if (owner->keeps_mistakes && state->could_keep && trace_of(owner)->lua) {
        forget_diagnostics(context, state->diagnostic_count);
        document_release((node){ owner, &owner->root });
        owner->has_mistakes = true;
        state = new_converter(owner, true);
        good = convert_with_mistakes(state);
    }
    if (state->problem) {
        document_release((node){ owner, &owner->root });
        report_error(context, path_place(owner, &state->path, false), "%s%s%s",
                     path_text(context->memory, &state->path), state->path.count ? ": " : "", state->problem);
    }
    return good;
}
