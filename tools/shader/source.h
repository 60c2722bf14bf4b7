// A shader and its includes as one text, which remembers where each of its lines came from.
#pragma once

#include "context/context.h"
#include "format/shader_interface.h"

typedef struct {
    const source_file *file;
    uint32_t line; // 0 means the file as a whole
} line_origin;

typedef struct {
    build_context *context;
    shader_stage stage;
    buffer text; // has no comment, no #include and nothing else that could make the compiler read a file
    LIST_OF(line_origin) origins;
    uint32_t library_lines; // the first lines, which are built in; set with the next by library_complete
    bool names_frag_coord;
    const char *preprocessed; // line for line with `text`; set by the front end
} shader_source;

// A directive that fails becomes `#error` with this mark and a message, so that it counts only where no #if skips it.
#define DEFERRED_ERROR_MARK "kiln_deferred_"

// Stands in the text for `#include "kiln.glsl"`, and likewise counts only if it outlasts the preprocessor.
#define LIBRARY_MARK "kiln_library_is_included"

bool source_assemble(build_context *context, shader_stage stage, const source_file *file, shader_source *source);

void source_add_line(shader_source *source, line_origin origin, const char *text, size_t length);
// `text` begins on the line of `from` that has the index `line`. A line with LIBRARY_MARK is left blank.
void source_add_lines(shader_source *whole, const char *text, const shader_source *from, size_t line);

// The message that follows DEFERRED_ERROR_MARK.
const char *source_deferred_error(const shader_source *source, const char *encoded);

// The user's place for a line of the text, counted from 1: at `word` if the line has it. Line 0 is the whole shader.
source_place source_place_of(const shader_source *source, uint32_t line, const char *word);

// Where the user declares a global, or else where the name first stands in the user's text.
source_place source_declaration(const shader_source *source, const char *name);
