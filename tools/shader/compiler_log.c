#include "shader/compiler_log.h"

#include "base/lookup.h"
#include "base/suggest.h"
#include "shader/library.h"
#include "shader/words.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    const char *from, *to;
} replacement;

// One line of the log: "ERROR: 0:12: 'token' : message".
typedef struct {
    uint32_t line;
    const char *token, *message;
} log_entry;

#define VECTORS(size)                                                                                               \
    { #size "-component vector of float", "vec" #size }, { #size "-component vector of int", "ivec" #size },        \
        { #size "-component vector of uint", "uvec" #size }, { #size "-component vector of bool", "bvec" #size }, { \
#size "X" #size " matrix of float", "mat" #size                                                             \
    }

static const replacement plain_words[] = {
    VECTORS(2),
    VECTORS(3),
    VECTORS(4),
    { " temp ", "" },
    { " const ", "" },
    { " global ", "" },
    { "' uniform ", "'" },
    { " smooth in ", "" },
    { " smooth out ", "" },
    { " flat in ", "" },
    { "' in ", "'" },
    { "' out ", "'" },
    { "  ", " " },
    { "IDENTIFIER", "name" },
    { "FLOATCONSTANT", "number" },
    { "UINTCONSTANT", "number" },
    { "INTCONSTANT", "number" },
};

static const replacement punctuation[] = {
    { "LEFT_PAREN", "(" },   { "RIGHT_PAREN", ")" },   { "LEFT_BRACE", "{" }, { "RIGHT_BRACE", "}" },
    { "LEFT_BRACKET", "[" }, { "RIGHT_BRACKET", "]" }, { "SEMICOLON", ";" },  { "COMMA", "," },
    { "COLON", ":" },        { "EQUAL", "=" },         { "DOT", "." },        { "STAR", "*" },
    { "SLASH", "/" },
};

#define SET_IT_FROM_THE_GAME "declare it as a uniform, and set it from the game"
#define GIVE_IT_A_TEXTURE "declare it as a uniform sampler2D, and give it a texture in the material"

// For what shaders from elsewhere use, most of it Shadertoy's.
static const replacement advice[] = {
    { "attribute", "#include \"kiln.glsl\" declares the attributes" },
    { "iTime", "Kiln calls it kiln_time" },
    { "iGlobalTime", "Kiln calls it kiln_time" },
    { "iResolution", "kiln_viewport.xy is the picture's size in pixels" },
    { "fragCoord", "gl_FragCoord.xy is the pixel's place" },
    { "iMouse", SET_IT_FROM_THE_GAME },
    { "iFrame", SET_IT_FROM_THE_GAME },
    { "iTimeDelta", SET_IT_FROM_THE_GAME },
    { "iDate", SET_IT_FROM_THE_GAME },
    { "iChannel0", GIVE_IT_A_TEXTURE },
    { "iChannel1", GIVE_IT_A_TEXTURE },
    { "iChannel2", GIVE_IT_A_TEXTURE },
    { "iChannel3", GIVE_IT_A_TEXTURE },
    { "iChannelResolution", "textureSize(iChannel0, 0) is a texture's size" },
    { "gl_ModelViewProjectionMatrix", "with #include \"kiln.glsl\", write kiln_to_clip(kiln_to_world(a_position))" },
};

#define COUNT(array) (sizeof(array) / sizeof *(array))

static const replacement *find_replacement(const replacement *table, size_t count, const char *text) {
    for (size_t i = 0; text && i < count; i++) {
        if (starts_with(text, table[i].from)) {
            return &table[i];
        }
    }
    return NULL;
}

static const char *reword(arena *memory, const char *message) {
    buffer out = { .memory = memory };
    while (*message) {
        const replacement *word = find_replacement(plain_words, COUNT(plain_words), message);
        const replacement *mark = find_replacement(punctuation, COUNT(punctuation), message);
        if (word) {
            put_text(&out, word->to);
            message += strlen(word->from);
        } else if (mark && word_is(message, mark->from)) {
            put_format(&out, "'%s'", mark->to);
            message += strlen(mark->from);
        } else {
            size_t length = *message >= 'A' && *message <= 'Z' ? word_length(message) : 1;
            put_bytes(&out, message, length);
            message += length;
        }
    }
    while (out.size && out.data[out.size - 1] == ' ') {
        out.size--;
    }
    return buffer_text(&out);
}

static log_entry first_log_entry(arena *memory, const char *log) {
    const char *start = strstr(log, "ERROR: ");
    start = start ? start + strlen("ERROR: ") : log;
    char *rest = arena_copy(memory, start, strcspn(start, "\n"));
    log_entry found = { .token = "" };
    if (strncmp(rest, "0:", 2) == 0) {
        found.line = (uint32_t)strtoul(rest + 2, &rest, 10);
        rest += strspn(rest, ": ");
    }
    char *token_end = *rest == '\'' ? strstr(rest + 1, "' : ") : NULL;
    if (token_end) {
        *token_end = '\0';
        found.token = rest + 1;
        rest = token_end + strlen("' : ");
    }
    found.message = skip_blanks(rest);
    return found;
}

const char *shader_advice(const char *name) {
    size_t index = INDEX_OF_NAME(advice, COUNT(advice), name);
    return index < COUNT(advice) ? advice[index].to : NULL;
}

static const char *hint_for_unknown_name(shader_source *source, const char *name) {
    arena *memory = source->context->memory;
    const declaration_index *of_vertex = library_declarations(source->context, STAGE_VERTEX);
    const declaration_index *of_fragment = library_declarations(source->context, STAGE_FRAGMENT);
    const declaration_index *own = source->stage == STAGE_VERTEX ? of_vertex : of_fragment;
    bool is_missing = !text_declares(source->preprocessed, name);
    if (is_missing && declarations_find(of_fragment, name)) {
        return declarations_find(own, name) ? "; #include \"kiln.glsl\" gives it"
                                            : "; only a fragment shader gets it from #include \"kiln.glsl\"";
    }
    if (is_missing && declarations_find(of_vertex, name)) {
        return "; a vertex shader gets it from #include \"kiln.glsl\"";
    }
    suggestion search = { .wrong = name };
    for (size_t i = 0; i < own->count; i++) {
        if (strcmp(own->items[i].name, name) != 0) {
            suggestion_offer(&search, own->items[i].name);
        }
    }
    for (const char *at = source->preprocessed; *at; at = skip_word(at)) {
        if (word_length(at) > 1 && !word_is(at, name)) {
            suggestion_offer(&search, arena_copy(memory, at, word_length(at)));
        }
    }
    return suggestion_hint(&search, memory);
}

static const char *hint_for(shader_source *source, const log_entry *error) {
    if (strstr(error->message, "not supported for this version")) {
        return "; Kiln compiles every shader as GLSL 330, whatever its #version says";
    }
    const char *known = shader_advice(error->token);
    if (known) {
        return arena_format(source->context->memory, "; %s", known);
    }
    if (source->preprocessed &&
        (strstr(error->message, "undeclared identifier") || strstr(error->message, "no matching overloaded"))) {
        return hint_for_unknown_name(source, error->token);
    }
    const char *expected = strstr(error->message, "expecting");
    return expected && strstr(expected, "SEMICOLON") ? "; a ';' may be missing before this" : "";
}

// What to point at: glslang names operations and kinds of token, which the line spells otherwise.
static const char *spelling_of(const log_entry *error) {
    const char *unexpected = strstr(error->message, "unexpected ");
    const replacement *mark =
        find_replacement(punctuation, COUNT(punctuation), unexpected ? unexpected + strlen("unexpected ") : NULL);
    if (mark) {
        return mark->to;
    }
    return strcmp(error->token, "assign") == 0 ? "=" : error->token;
}

// As a string, or NULL if the line is ASCII. glslang mistakes such bytes for other tokens.
static const char *first_non_ascii_byte(shader_source *source, uint32_t line) {
    uint32_t number = 1;
    for (const char *at = buffer_text(&source->text); *at; at++) {
        if (number == line && (unsigned char)*at >= 0x80) {
            return arena_copy(source->context->memory, at, 1);
        }
        number += *at == '\n';
    }
    return NULL;
}

// The linker names a function on the next line of the log, as in "    shade(vf3; calling shade(vf3;".
static bool report_link_error(shader_source *source, const char *log, const char *message) {
    build_context *context = source->context;
    if (strstr(message, "Missing entry point") && word_find(source->preprocessed, "mainImage")) {
        return report_error(context, source_declaration(source, "mainImage"),
                            "the shader has no 'void main()'; add 'out vec4 color; void main() { mainImage(color, "
                            "gl_FragCoord.xy); }'");
    }
    if (strstr(message, "Missing entry point")) {
        return report_error(context, source_place_of(source, 1 + (uint32_t)source->origins.count, NULL),
                            "the shader has no 'void main()'");
    }
    const char *detail = strstr(log, "\n    ");
    detail = detail ? skip_blanks(detail + 1) : "";
    const char *name = arena_copy(context->memory, detail, word_length(detail));
    if (*name && strstr(message, "Recursion")) {
        return report_error(context, source_declaration(source, name), "'%s' is recursive, which GLSL forbids", name);
    }
    if (*name && strstr(message, "No function definition")) {
        return report_error(context, source_declaration(source, name), "'%s' is called but has no body", name);
    }
    return report_error(context, source_place_of(source, 0, NULL), "%s", message);
}

bool report_compiler_error(shader_source *source, const char *log) {
    build_context *context = source->context;
    log_entry error = first_log_entry(context->memory, log);
    if (starts_with(error.message, "Linking ")) {
        return report_link_error(source, log, error.message);
    }
    const char *deferred = strstr(error.message, DEFERRED_ERROR_MARK);
    if (deferred) {
        return report_error(context, source_place_of(source, error.line, "\""), "%s",
                            source_deferred_error(source, deferred + strlen(DEFERRED_ERROR_MARK)));
    }
    const char *non_ascii = first_non_ascii_byte(source, error.line);
    if (non_ascii) {
        return report_error(context, source_place_of(source, error.line, non_ascii),
                            "GLSL allows only ASCII outside comments");
    }
    const char *spelling = spelling_of(&error);
    source_place place = source_place_of(source, error.line, spelling);
    const char *subject = *error.token ? arena_format(context->memory, "'%s': ", spelling) : "";
    return report_error(context, place, "%s%s%s", subject, reword(context->memory, error.message),
                        hint_for(source, &error));
}
