#include "shader/source.h"

#include "base/lookup.h"
#include "format/hash.h"
#include "shader/conditions.h"
#include "shader/words.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_INCLUDE_DEPTH = 32,
    MAX_SOURCE_SIZE = 1 << 20, // bytes, with every include
};

typedef struct inclusion {
    const source_file *file;
    line_origin origin; // of the line being read
    const struct inclusion *parent;
    size_t depth;
    bool is_once; // it has said `#pragma once`, so the rest of it is inside a guard
} inclusion;

typedef struct {
    shader_source *source;
    arena *memory;
    size_t bytes_read;
    int open_conditions;        // the #ifs around the line being read
    LIST_OF(const char *) once; // the paths that have said `#pragma once` where no #if could skip it
} assembler;

typedef struct {
    const source_file *file;
    size_t offset;
    uint32_t line;
} line_reader;

static bool expand_file(assembler *state, inclusion *current);

void source_add_line(shader_source *source, line_origin origin, const char *text, size_t length) {
    put_bytes(&source->text, text, length);
    put_u8(&source->text, '\n');
    *ARENA_PUSH(source->context->memory, &source->origins) = origin;
}

void source_add_lines(shader_source *whole, const char *text, const shader_source *from, size_t line) {
    for (; *text && line < from->origins.count; line++) {
        size_t length = strcspn(text, "\n");
        source_add_line(whole, from->origins.items[line], text, word_is(skip_blanks(text), LIBRARY_MARK) ? 0 : length);
        text += length + (text[length] == '\n');
    }
}

static void add_line(assembler *state, line_origin origin, const char *text) {
    source_add_line(state->source, origin, text, strlen(text));
}

// The message is in hexadecimal, since the preprocessor would take its words apart. A name has at most 1024 letters.
static void defer_error(assembler *state, line_origin origin, const char *message) {
    buffer line = { .memory = state->memory };
    put_text(&line, "#error " DEFERRED_ERROR_MARK);
    for (size_t i = 0; message[i]; i++) {
        put_format(&line, "%s%02x", i % 256 == 255 ? " _" : "", (unsigned char)message[i]);
    }
    add_line(state, origin, buffer_text(&line));
}

const char *source_deferred_error(const shader_source *source, const char *encoded) {
    buffer message = { .memory = source->context->memory };
    for (; word_length(encoded) >= 2; encoded += 2 + strspn(encoded + 2, " _")) {
        const char digits[] = { encoded[0], encoded[1], '\0' };
        put_u8(&message, (uint8_t)strtoul(digits, NULL, 16));
    }
    return buffer_text(&message);
}

static size_t line_ending_length(const char *text) {
    if (text[0] == '\r') {
        return text[1] == '\n' ? 2 : 1;
    }
    return text[0] == '\n';
}

// The next character, with every line ending as '\n' and continued lines joined. Gives -1 at the end.
static int next_character(line_reader *reader) {
    const char *text = reader->file->text;
    while (text[reader->offset] == '\\' && line_ending_length(text + reader->offset + 1)) {
        reader->offset += 1 + line_ending_length(text + reader->offset + 1);
        reader->line++;
    }
    if (reader->offset >= reader->file->size) {
        return -1;
    }
    size_t ending = line_ending_length(text + reader->offset);
    if (ending) {
        reader->offset += ending;
        reader->line++;
        return '\n';
    }
    return (unsigned char)text[reader->offset++];
}

// Starts on the '*' that opens the comment.
static bool skip_block_comment(build_context *context, line_reader *reader) {
    size_t start = reader->offset - 1;
    reader->offset++;
    for (int character = next_character(reader); character >= 0; character = next_character(reader)) {
        if (character == '*' && reader->file->text[reader->offset] == '/') {
            reader->offset++;
            return true;
        }
    }
    return report_error(context, place_at(context->memory, reader->file, start), "this comment has no closing */");
}

static void skip_line_comment(line_reader *reader) {
    reader->offset += strcspn(reader->file->text + reader->offset, "\r\n");
}

static bool is_directive(const buffer *line) {
    size_t blanks = 0;
    while (blanks < line->size && line->data[blanks] == ' ') {
        blanks++;
    }
    return blanks < line->size && line->data[blanks] == '#';
}

static void copy_ordinary_characters(line_reader *reader, buffer *line) {
    const char *text = reader->file->text + reader->offset;
    size_t length = strcspn(text, "\\\r\n\t\v\f/\"");
    put_bytes(line, text, length);
    reader->offset += length;
}

// Takes one line without its comments. Outside a directive, a comment of several lines ends it.
static bool read_line(build_context *context, line_reader *reader, buffer *line) {
    bool quoted = false;
    line->size = 0;
    for (int character = next_character(reader); character >= 0 && character != '\n';
         character = next_character(reader)) {
        char following = reader->file->text[reader->offset];
        quoted = quoted != (character == '"');
        if (character == '/' && following == '/' && !quoted) {
            skip_line_comment(reader);
        } else if (character == '/' && following == '*' && !quoted) {
            uint32_t first_line = reader->line;
            if (!skip_block_comment(context, reader)) {
                return false;
            }
            if (reader->line != first_line && !is_directive(line)) {
                return true;
            }
            put_u8(line, ' ');
        } else if (character == '\0') {
            return report_error(context, place_at(context->memory, reader->file, reader->offset - 1),
                                "a shader is text, but this has a NUL byte");
        } else {
            put_u8(line, strchr("\t\v\f", character) ? ' ' : (uint8_t)character);
            copy_ordinary_characters(reader, line);
        }
    }
    return true;
}

static const source_file *find_include(assembler *state, const char *beside, const char *name, const char **why) {
    build_context *context = state->source->context;
    source_file *file = ARENA_NEW(state->memory, source_file, 1);
    const char *near = path_resolve(state->memory, beside, name, why);
    if (!near) {
        return NULL;
    }
    if (context->host->read_file(context, near, file, why)) {
        return file;
    }
    const char *second_reason = NULL;
    const char *from_root = path_resolve(state->memory, NULL, name, &second_reason);
    if (from_root && strcmp(from_root, near) != 0 &&
        context->host->read_file(context, from_root, file, &second_reason)) {
        return file;
    }
    return NULL;
}

static bool was_included_once(const assembler *state, const inclusion *current, const char *path) {
    for (; current; current = current->parent) {
        if (current->is_once && strcmp(current->file->path, path) == 0) {
            return true;
        }
    }
    return HAS_NAME(state->once.items, state->once.count, path);
}

// A file may be entered a second time, which its include guard makes harmless. Gives the chain on the third.
static const char *find_cycle(arena *memory, const inclusion *current, const char *path) {
    const char *chain = path;
    const char *cycle = NULL;
    for (; current; current = current->parent) {
        chain = arena_format(memory, "%s -> %s", current->file->path, chain);
        if (strcmp(current->file->path, path) == 0) {
            if (cycle) {
                return cycle;
            }
            cycle = chain;
        }
    }
    return NULL;
}

// Gives a message when there is no such file to be had. kiln.glsl is no file, and leaves `next` without one.
static const char *open_include(assembler *state, const char *argument, inclusion *next) {
    const char *end = *argument == '"' || *argument == '<' ? strpbrk(argument + 1, "\">") : NULL;
    if (!end || *skip_blanks(end + 1)) {
        return "expected #include \"file\"";
    }
    const char *name = arena_copy(state->memory, argument + 1, (size_t)(end - argument - 1));
    const char *why = NULL;
    if (strcmp(name, "kiln.glsl") == 0) {
        return NULL;
    }
    next->file = find_include(state, next->parent->file->path, name, &why);
    if (!next->file) {
        return arena_format(state->memory, "cannot include '%s': %s", name, why);
    }
    return NULL;
}

static bool expand_include(assembler *state, const inclusion *current, const char *argument) {
    inclusion next = { .origin = current->origin, .parent = current, .depth = current->depth + 1 };
    const char *problem = open_include(state, argument, &next);
    if (!problem && !next.file) {
        add_line(state, current->origin, LIBRARY_MARK);
        return true;
    }
    if (!problem) {
        if (was_included_once(state, current, next.file->path)) {
            return true;
        }
        const char *cycle = find_cycle(state->memory, current, next.file->path);
        if (cycle) {
            problem = arena_format(state->memory, "these files include each other without end: %s", cycle);
        } else if (next.depth > MAX_INCLUDE_DEPTH) {
            problem = arena_format(state->memory, "includes nest more than %d deep", MAX_INCLUDE_DEPTH);
        } else {
            return expand_file(state, &next);
        }
    }
    defer_error(state, current->origin, problem);
    return true;
}

// Only the preprocessor knows whether an #if skips this inclusion, so the pragma becomes a guard for it to judge.
static void guard_rest_of_file(assembler *state, inclusion *current) {
    const char *path = current->file->path;
    const char *guard = arena_format(state->memory, "KILN_ONCE_%" PRIx64, hash64(path, strlen(path)));
    add_line(state, current->origin, arena_format(state->memory, "#ifndef %s", guard));
    add_line(state, current->origin, arena_format(state->memory, "#define %s", guard));
    current->is_once = true;
    if (state->open_conditions == 0) {
        *ARENA_PUSH(state->memory, &state->once) = path;
    }
}

// Each check is a branch before the user's own. Its line begins with a blank, so that it is not taken for the user's.
static void add_checked_condition(assembler *state, line_origin origin, bool is_first, const char *condition) {
    condition_check checks[MAX_CHECKED_COMPARISONS];
    size_t count = condition_checks(state->memory, condition, checks);
    for (size_t i = 0; i < count; i++, is_first = false) {
        add_line(state, origin, arena_format(state->memory, " #%s %s", is_first ? "if" : "elif", checks[i].test));
        defer_error(state, origin, checks[i].message);
    }
    add_line(state, origin, arena_format(state->memory, "#%s %s", is_first ? "if" : "elif", condition));
}

static bool expand_line(assembler *state, inclusion *current, const char *line) {
    const char *start = skip_blanks(line);
    const char *directive = directive_of(start);
    const char *argument = skip_blanks(directive + word_length(directive));
    if (word_is(directive, "include")) {
        return expand_include(state, current, argument);
    }
    if (word_is(directive, "pragma")) {
        if (word_is(argument, "once") && !current->is_once) {
            guard_rest_of_file(state, current);
        }
    } else if (word_is(directive, "extension")) {
        if (word_find(argument, "require") && !strstr(argument, "include")) {
            defer_error(state, current->origin, "a shader cannot require an extension, as Direct3D has none");
        }
    } else if (word_is(directive, "if") || word_is(directive, "elif")) {
        state->open_conditions += word_is(directive, "if");
        add_checked_condition(state, current->origin, word_is(directive, "if"), argument);
    } else if (*start && !word_is(directive, "version") && !word_is(directive, "line")) {
        state->open_conditions += (strncmp(directive, "if", 2) == 0) - word_is(directive, "endif");
        add_line(state, current->origin, start);
    }
    return true;
}

static bool expand_file(assembler *state, inclusion *current) {
    build_context *context = state->source->context;
    source_file *file = ARENA_NEW(state->memory, source_file, 1);
    *file = *current->file;
    if (!source_as_text(context, file)) {
        return false;
    }
    state->bytes_read += file->size;
    if (state->bytes_read > MAX_SOURCE_SIZE || state->source->text.size > 2 * (size_t)MAX_SOURCE_SIZE) {
        line_origin at = current->origin;
        return report_error(context,
                            at.line ? place_of_line(state->memory, at.file, at.line, 0) : place_of_file(at.file),
                            "a shader and its includes may have at most %d bytes", MAX_SOURCE_SIZE);
    }
    line_reader reader = { .file = file, .line = 1 };
    buffer line = { .memory = state->memory };
    while (reader.offset < file->size) {
        current->origin = (line_origin){ file, reader.line };
        if (!read_line(context, &reader, &line) || !expand_line(state, current, buffer_text(&line))) {
            return false;
        }
    }
    if (current->is_once) {
        add_line(state, current->origin, "#endif");
    }
    return true;
}

bool source_assemble(build_context *context, shader_stage stage, const source_file *file, shader_source *source) {
    arena *memory = context->memory;
    *source = (shader_source){ .context = context, .stage = stage, .text = { .memory = memory } };
    assembler state = { .source = source, .memory = memory };
    inclusion shader = { .file = file, .origin.file = file };
    add_line(&state, shader.origin, "#version 330 core");
    return expand_file(&state, &shader);
}

source_place source_place_of(const shader_source *source, uint32_t line, const char *word) {
    arena *memory = source->context->memory;
    size_t index = line > source->origins.count ? source->origins.count : line;
    line_origin origin = source->origins.items[index ? index - 1 : 0];
    if (!origin.line) {
        return place_of_file(origin.file);
    }
    source_place place = place_of_line(memory, origin.file, origin.line, 0);
    const char *found = word && place.line_text ? word_find(place.line_text, word) : NULL;
    return found ? place_of_line(memory, origin.file, origin.line, (uint32_t)(found - place.line_text) + 1) : place;
}

source_place source_declaration(const shader_source *source, const char *name) {
    uint32_t line = 1;
    uint32_t first_mention = 0;
    int depth = 0;
    for (const char *at = source->preprocessed; *at && *name; at = skip_word(at)) {
        if (line > source->library_lines && word_is(at, name)) {
            if (depth == 0) {
                return source_place_of(source, line, name);
            }
            first_mention = first_mention ? first_mention : line;
        }
        line += *at == '\n';
        depth += (*at == '(' || *at == '{') - (*at == ')' || *at == '}');
    }
    return source_place_of(source, first_mention, name);
}
