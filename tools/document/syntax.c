#include "document/syntax.h"

#include "document/lexer.h"
#include "document/places.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    const source_file *file;
    size_t asked; // one more than the file's size once Lua has met the end
} byte_feed;

// Lua's errors have no column. Given a byte at a time, it has read one byte past the token that it refuses.
static const char *feed_byte(lua_State *lua, void *data, size_t *size) {
    (void)lua;
    byte_feed *feed = data;
    *size = feed->asked < feed->file->size;
    if (*size == 0) {
        feed->asked = feed->file->size + 1;
        return NULL;
    }
    return feed->file->text + feed->asked++;
}

const char *skip_line_prefix(const char *message, const char *path, uint32_t *line) {
    size_t size = strnlen(path, LUA_IDSIZE - 1);
    if (strncmp(message, path, size) != 0 || message[size] != ':') {
        return message;
    }
    char *end = NULL;
    unsigned long number = strtoul(message + size + 1, &end, 10);
    if (strncmp(end, ": ", 2) != 0) {
        return message;
    }
    *line = (uint32_t)number;
    return end + 2;
}

static source_place place_in(const sandbox *box, const source_file *file, const char *at) {
    return place_at(box->context->memory, file, (size_t)(at - file->text));
}

static bool can_start_entry(token found) {
    if (found.type == TOKEN_WORD) {
        return !is_keyword(token_text(found)) || token_is(found, "true") || token_is(found, "false");
    }
    return found.type != TOKEN_SYMBOL || *found.start == '{' || *found.start == '[';
}

static const char *hint_for_token(token refused, token before, bool in_table) {
    if ((uint8_t)*refused.start >= 0x80) {
        return "; only strings and comments may hold characters that are not ASCII, such as curly quotes";
    }
    if (refused.type == TOKEN_STRING && memchr(refused.start, '\\', token_text(refused).size)) {
        return "; in a path, write / for each backslash";
    }
    if (token_is(refused, "//") || strncmp(refused.start, "/*", 2) == 0 || strncmp(before.start, "/*", 2) == 0) {
        return "; a Lua comment starts with --";
    }
    if (before.type == TOKEN_END && token_is(refused, "{")) {
        return "; write 'return' before the table";
    }
    if (token_is(refused, "[") && token_is(before, "=")) {
        return "; a Lua list is written with braces, as in { 1, 2, 3 }";
    }
    if (token_is(refused, ":") || token_is(before, ":")) {
        return "; a key is set with '=', as in name = value";
    }
    if (in_table && token_is(refused, "=")) {
        return before.type == TOKEN_STRING ? "; a key is written without quotes, or as [\"key\"]"
                                           : "; a comma may be missing before this key";
    }
    return "";
}

static void report_syntax_error(sandbox *box, const byte_feed *feed, const char *message) {
    const source_file *file = feed->file;
    token before = { TOKEN_END, file->text, file->text };
    token refused = next_token(file->text);
    for (token next = next_token(refused.end); next.type != TOKEN_END && next.start + 1 < file->text + feed->asked;
         next = next_token(next.end)) {
        before = refused;
        refused = next;
    }
    bool in_table = starts_with(message, "'}' expected");
    build_context *context = box->context;
    if (strlen(file->text) < feed->asked && strlen(file->text) < file->size) {
        report_error(context, place_in(box, file, file->text + strlen(file->text)), "a NUL byte; is this file text?");
    } else if (strstr(message, "near <eof>") && !strstr(message, "unfinished")) {
        report_error(context, place_in(box, file, refused.end), "%s", message);
    } else if (in_table && can_start_entry(refused)) {
        source_place gap = place_in(box, file, before.end);
        report_error(context, place_in(box, file, refused.start),
                     "%s; a comma may be missing after the value on line %u", message, gap.line);
        report_note(context, gap, "add the comma here");
    } else {
        report_error(context, place_in(box, file, refused.start), "%s%s", message,
                     hint_for_token(refused, before, in_table));
    }
}

bool compile_source(lua_State *lua, const source_file *file) {
    sandbox *box = sandbox_of(lua);
    arena *memory = box->context->memory;
    if (file->text[0] == LUA_SIGNATURE[0]) {
        return report_error(box->context, place_at(memory, file, 0), "this is a binary chunk; only Lua text is read");
    }
    const char *name = arena_format(memory, "=%s", file->path);
    if (luaL_loadbufferx(lua, file->text, file->size, name, "t") == LUA_OK) {
        return true;
    }
    byte_feed feed = { .file = file };
    lua_load(lua, feed_byte, &feed, name, "t");
    uint32_t line = 0;
    const char *message = skip_line_prefix(lua_tostring(lua, -1), file->path, &line);
    int length = (int)strcspn(message, "\r\n");
    report_syntax_error(box, &feed, arena_format(memory, "%.*s", length < 200 ? length : 200, message));
    return false;
}
