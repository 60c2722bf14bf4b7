#include "cli/cli.h"

#include "os/process.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_LINE_CHARACTERS = 160, // of a source line; an exporter may put a whole mesh on one
    DELETE = 0x7F,
};

static const char *const severity_names[] = { "error", "warning", "note" };

typedef struct {
    const char *bold, *caret, *reset;
    const char *severities[3];
} palette;

static const palette plain = { "", "", "", { "", "", "" } };
static const palette coloured = { "\033[1m", "\033[1;32m", "\033[0m", { "\033[1;31m", "\033[1;35m", "\033[1;36m" } };

bool terminal_is_capable(void) {
    const char *terminal = getenv("TERM");
    return os_terminal_columns() > 0 && !(terminal && strcmp(terminal, "dumb") == 0);
}

static const palette *choose_palette(void) {
    const char *no_colour = getenv("NO_COLOR");
    return terminal_is_capable() && !(no_colour && *no_colour) ? &coloured : &plain;
}

static bool is_control(char character) {
    return (unsigned char)character < ' ' || character == DELETE;
}

void put_visible(buffer *out, const char *text) {
    for (; *text; text++) {
        if (is_control(*text)) {
            put_format(out, "\\x%02x", (unsigned)*text);
        } else {
            put_bytes(out, text, 1);
        }
    }
}

static const char *next_character(const char *text) {
    do {
        text++;
    } while (((unsigned char)*text & 0xC0) == 0x80);
    return text;
}

// The line, cut to the part around the column, and a caret under that column.
static void put_excerpt(buffer *out, source_place place, const palette *colours) {
    const char *text = place.line_text;
    uint32_t first = place.column > MAX_LINE_CHARACTERS ? place.column - MAX_LINE_CHARACTERS / 2 : 1;
    for (uint32_t column = 1; column < first && *text; column++) {
        text = next_character(text);
    }
    buffer indent = { .memory = out->memory };
    size_t start = out->size;
    put_format(out, "%5u | ", place.line);
    put_format(&indent, "%*s| %s", (int)(out->size - start - 2), "", first > 1 ? "   " : "");
    put_text(out, first > 1 ? "..." : "");
    for (uint32_t column = first; *text && column < first + MAX_LINE_CHARACTERS; column++) {
        const char *next = next_character(text);
        bool is_tab = *text == '\t';
        if (is_control(*text) && !is_tab) {
            put_text(out, "?");
        } else {
            put_bytes(out, text, (size_t)(next - text));
        }
        if (column < place.column) {
            put_text(&indent, is_tab ? "\t" : " ");
        }
        text = next;
    }
    put_text(out, *text ? "...\n" : "\n");
    if (place.column) {
        put_format(out, "%s%s^%s\n", buffer_text(&indent), colours->caret, colours->reset);
    }
}

static void put_heading(buffer *out, const diagnostic *item, diagnostic_style style, const palette *colours) {
    source_place place = item->place;
    uint32_t column = place.column ? place.column : 1;
    put_text(out, colours->bold);
    put_visible(out, place.path ? place.path : "kiln");
    if (place.line) {
        put_format(out, style == STYLE_MSVC ? "(%u,%u)" : ":%u:%u", place.line, column);
    }
    put_format(out, ": %s%s:%s ", colours->severities[item->severity], severity_names[item->severity], colours->reset);
    put_visible(out, item->message);
    put_text(out, "\n");
}

static void put_github_escaped(buffer *out, const char *text, const char *reserved) {
    for (; *text; text++) {
        if (strchr(reserved, *text)) {
            put_format(out, "%%%02X", (unsigned)*text);
        } else {
            put_visible(out, (const char[]){ *text, '\0' });
        }
    }
}

static void put_github(buffer *out, const diagnostic *item) {
    put_format(out, "::%s", item->severity == SEVERITY_NOTE ? "notice" : severity_names[item->severity]);
    if (item->place.path) {
        put_text(out, " file=");
        put_github_escaped(out, item->place.path, "%\r\n:,");
    }
    if (item->place.path && item->place.line) {
        put_format(out, ",line=%u,col=%u", item->place.line, item->place.column ? item->place.column : 1);
    }
    put_text(out, "::");
    put_github_escaped(out, item->message, "%\r\n");
    put_text(out, "\n");
}

void put_json_diagnostic(json_writer *json, const diagnostic *item) {
    json_begin_object(json, NULL);
    json_string(json, "severity", severity_names[item->severity]);
    if (item->place.path) {
        json_string(json, "file", item->place.path);
    }
    if (item->place.line) {
        json_count(json, "line", item->place.line);
        json_count(json, "column", item->place.column ? item->place.column : 1);
    }
    json_string(json, "message", item->message);
    json_end_object(json);
}

static void put_diagnostic(buffer *out, const diagnostic *item, diagnostic_style style, const palette *colours) {
    switch (style) {
    case STYLE_TEXT:
        put_heading(out, item, style, colours);
        if (item->place.line && item->place.line_text) {
            put_excerpt(out, item->place, colours);
        }
        break;
    case STYLE_MSVC:
        put_heading(out, item, style, &plain);
        break;
    case STYLE_GITHUB:
        put_github(out, item);
        break;
    case STYLE_JSON:
        put_json_diagnostic(&(json_writer){ .out = out, .compact = true }, item);
        put_text(out, "\n");
        break;
    }
}

void print_diagnostics(const diagnostic_list *diagnostics, diagnostic_style style) {
    if (diagnostics->count == 0) {
        return;
    }
    arena memory = { 0 };
    buffer out = { .memory = &memory };
    const palette *colours = choose_palette();
    for (size_t i = 0; i < diagnostics->count; i++) {
        put_diagnostic(&out, &diagnostics->items[i], style, colours);
    }
    // One write, so that builds which share a log do not mix their lines.
    fflush(stdout);
    fwrite(out.data, 1, out.size, stderr);
    arena_free(&memory);
}

int print_failure(const char *path, const char *format, ...) {
    arena memory = { 0 };
    va_list arguments;
    va_start(arguments, format);
    diagnostic item = { SEVERITY_ERROR, { .path = path }, arena_format_list(&memory, format, arguments) };
    va_end(arguments);
    print_diagnostics(&(diagnostic_list){ .items = &item, .count = 1 }, STYLE_TEXT);
    arena_free(&memory);
    return STATUS_FAILED;
}
