#include "shader/library.h"

#include "base/embed.h"
#include "os/threads.h"
#include "shader/frontend.h"
#include "shader/words.h"

#include <string.h>

// Each file of tools/shader/glsl/, after a line of FILE_MARK and its path.
EMBED_FILE(built_in_glsl, "build/generated/built_in.glsl");
#define FILE_MARK "#file "
#define CODE_MARK "_"

enum {
    MAX_CACHED_LIBRARIES = 256
};

#define GLSL_SCALAR(name) "float kiln_" #name ";"
#define GLSL_VECTOR3(name) "vec3 kiln_" #name ";"
#define GLSL_VECTOR4(name) "vec4 kiln_" #name ";"
#define GLSL_MATRIX(name) "mat4 kiln_" #name ";"
#define GLSL_VECTORS(name, count) "vec4 kiln_" #name "[" #count "];"
#define GLSL_FRAME_FIELDS FRAME_BLOCK_FIELDS(GLSL_SCALAR, GLSL_VECTOR3, GLSL_VECTOR4, GLSL_MATRIX, GLSL_VECTORS)

// Every shader may use what comes before the mark.
static const char root_text[] = "layout(std140) uniform " GLSL_FRAME_BLOCK " {" GLSL_FRAME_FIELDS "};\n"
                                "#include \"kiln/prelude.glsl\"\n"
                                "#include \"kiln/legacy.glsl\"\n" LIBRARY_MARK "\n"
                                "#include \"kiln/kiln.glsl\"\n";

// The library under one set of macros.
typedef struct {
    shader_source source;
    declaration_index declarations;
    const char *log; // of a failure
} library;

// Made once. After that only the cache changes, under the lock.
static struct {
    arena memory;
    build_context context;
    name_map files;
    const char *text;
    shader_source outline;  // the text, with CODE_MARK for each line that the preprocessor would only copy or skip
    const char *conditions; // its #if and #elif lines
    os_monitor lock;
    name_map cache; // by the macros' text
} built_in;

static bool read_built_in(build_context *context, const char *path, source_file *file, const char **why) {
    (void)context;
    const source_file *found = name_map_get(&built_in.files, path);
    *why = "there is no such built-in file";
    if (found) {
        *file = *found;
    }
    return found != NULL;
}

static void split_files(arena *memory) {
    for (const char *mark = built_in_glsl; mark;) {
        const char *path = mark + strlen(FILE_MARK);
        const char *text = strchr(path, '\n') + 1;
        mark = strstr(text, FILE_MARK);
        source_file *file = ARENA_NEW(memory, source_file, 1);
        file->path = arena_copy(memory, path, strcspn(path, "\n"));
        file->size = mark ? (size_t)(mark - text) : strlen(text);
        file->text = arena_copy(memory, text, file->size);
        *name_map_insert(memory, &built_in.files, file->path) = file;
    }
}

static const char *next_line(const char *line) {
    line += strcspn(line, "\n");
    return line + (*line == '\n');
}

// glslang takes as long to preprocess the library as to parse what a shader needs of it, so it is shown only the
// directives and the lines that use a macro. Such a use must therefore fit on one line.
static void outline_library(arena *memory) {
    buffer outline = { .memory = memory };
    buffer conditions = { .memory = memory };
    LIST_OF(const char *) macros = { 0 };
    for (const char *at = built_in.text; *at; at = next_line(at)) {
        const char *line = arena_copy(memory, at, (size_t)(next_line(at) - at));
        bool is_shown = *skip_blanks(line) == '#';
        for (size_t i = 0; i < macros.count && !is_shown; i++) {
            is_shown = word_find(line, macros.items[i]) != NULL;
        }
        if (word_is(line, "#define")) {
            const char *name = skip_blanks(line + strlen("#define"));
            *ARENA_PUSH(memory, &macros) = arena_copy(memory, name, word_length(name));
        }
        put_text(&outline, is_shown ? line : CODE_MARK "\n");
        put_text(&conditions, directive_is_condition(line) ? line : "");
    }
    built_in.outline.text = outline;
    built_in.conditions = buffer_text(&conditions);
}

static void assemble_library(void) {
    static const build_host host = { .read_file = read_built_in };
    static const source_file root = { "built-in GLSL", root_text, sizeof root_text - 1 };
    split_files(&built_in.memory);
    context_start(&built_in.context, &built_in.memory, &host, NULL);
    source_assemble(&built_in.context, STAGE_VERTEX, &root, &built_in.outline);
    built_in.text = buffer_text(&built_in.outline.text);
    outline_library(&built_in.memory);
}

static void start_library(void) {
    static os_once_flag once;
    os_once(&once, assemble_library);
}

static const char *fill_outline(arena *memory, const char *outline) {
    buffer out = { .memory = memory };
    for (const char *code = built_in.text; *code && *outline;) {
        const char *line = word_is(skip_blanks(outline), CODE_MARK) ? code : outline;
        put_bytes(&out, line, strcspn(line, "\n"));
        put_u8(&out, '\n');
        code = next_line(code);
        outline = next_line(outline);
    }
    return buffer_text(&out);
}

static library *preprocess_library(build_context *context, const char *macros) {
    library *result = ARENA_NEW(context->memory, library, 1);
    result->source = built_in.outline;
    result->source.context = context;
    result->log = frontend_preprocess(&result->source, macros);
    const char *text = result->log ? "" : fill_outline(context->memory, result->source.preprocessed);
    result->declarations = declarations_split(context->memory, text);
    return result;
}

// Only the macros that the library tests reach it, so an option cannot rename anything in it, and most effects share
// one copy.
static const library *library_for(build_context *context, const macro_list *macros) {
    start_library();
    const char *text = macros_define(context->memory, macros, built_in.conditions);
    os_enter(&built_in.lock);
    library *found = name_map_get(&built_in.cache, text);
    if (!found && built_in.cache.count < MAX_CACHED_LIBRARIES) {
        found = preprocess_library(&built_in.context, text);
        *name_map_insert(&built_in.memory, &built_in.cache, arena_string(&built_in.memory, text)) = found;
    }
    os_leave(&built_in.lock);
    return found ? found : preprocess_library(context, text);
}

const source_file *library_default_vertex_shader(void) {
    start_library();
    return name_map_get(&built_in.files, "kiln/default.vert");
}

// A name that the user declares is the user's own.
static void reach_what_is_named(arena *memory, const declaration_index *index, const char *text, bool *is_reached) {
    bool is_included = word_find(text, LIBRARY_MARK) != NULL;
    declaration_index own = declarations_split(memory, text);
    for (const char *at = text; *at; at = skip_word(at)) {
        const glsl_declaration *item = declarations_find(index, at);
        if (item && (is_included || !item->is_included) && !declarations_find(&own, at)) {
            declarations_reach(memory, index, at, is_reached);
        }
    }
}

static void add_own_line(shader_source *whole, const shader_source *users, const char *text) {
    source_add_line(whole, users->origins.items[0], text, strlen(text));
}

static void add_declarations(shader_source *whole, const shader_source *users, const library *from,
                             const char *wrapper) {
    arena *memory = users->context->memory;
    const declaration_index *index = &from->declarations;
    bool *is_reached = ARENA_NEW(memory, bool, index->count);
    reach_what_is_named(memory, index, users->preprocessed, is_reached);
    declarations_reach(memory, index, whole->names_frag_coord ? "kiln_frag_coord" : "", is_reached);
    reach_what_is_named(memory, index, wrapper, is_reached);
    declarations_reach(memory, index, word_find(wrapper, "kiln_inscatter") ? "kiln_inscatter" : "", is_reached);
    for (size_t i = 0; i < index->count; i++) {
        const glsl_declaration *item = &index->items[i];
        if (is_reached[i] || item->is_block) {
            source_add_lines(whole, item->text, &from->source, item->line - 1);
        }
    }
}

// Under premultiplied blending only the finished alpha tells how much of the fog's light a fragment has, so this
// statement adds it afterwards. It is "" for any other shader.
static const char *inscatter_statement(const shader_source *users, const library *from) {
    arena *memory = users->context->memory;
    const char *text = users->preprocessed;
    if (!declarations_find(&from->declarations, "kiln_inscatter") || !word_find(text, LIBRARY_MARK) ||
        !(word_find(text, "kiln_fog") || word_find(text, "kiln_shade"))) {
        return "";
    }
    declaration_index own = declarations_split(memory, text);
    for (const glsl_declaration *item = own.items; item < own.items + own.count; item++) {
        if (word_find(item->text, "out") && !strchr(item->text, '{') && !strstr(item->text, ");")) {
            const char *alpha = word_find(item->text, "vec4") ? arena_format(memory, "%s.a", item->name) : "1.0";
            return arena_format(memory, "%s.rgb += kiln_inscatter * %s;", item->name, alpha);
        }
    }
    return "";
}

// The body of a main function that calls the user's, or "" if none is needed. It gives the depth buffer the mapping
// that it holds, and peels. A shader that gives its own depth has to run before it can be peeled.
static const char *wrapper_for(const shader_source *users, shader_variant variant, bool is_lit) {
    bool is_peeled = variant == SHADER_PEELED || variant == SHADER_BAKED_PEELED;
    if (!word_find(users->preprocessed, "main")) {
        return "";
    }
    if (users->stage == STAGE_VERTEX) {
        return word_find(users->preprocessed, "gl_Position")
                   ? arena_format(users->context->memory,
                                  "kiln_user_main(); gl_Position.z = kiln_output_z(gl_Position);%s",
                                  is_lit ? " kiln_chart = kiln_lightmap_chart();" : "")
                   : "";
    }
    if (!word_find(users->preprocessed, "gl_FragDepth")) {
        return is_peeled ? "bool kept = kiln_peel(); kiln_user_main(); if (!kept) discard;" : "";
    }
    return arena_format(
        users->context->memory,
        "gl_FragDepth = kiln_fragment_depth(); kiln_user_main(); %s gl_FragDepth = kiln_convert_depth(gl_FragDepth);",
        is_peeled ? "if (!kiln_peel_keeps(gl_FragDepth)) discard;" : "");
}

bool library_complete(const shader_source *users, shader_variant variant, bool is_lit, const macro_list *macros,
                      shader_source *whole) {
    build_context *context = users->context;
    bool is_fragment = users->stage == STAGE_FRAGMENT;
    const library *from = library_for(context, macros);
    if (from->log) {
        return report_error(context, place_of_file(&context->source), "the built-in GLSL has an error: %s", from->log);
    }
    const char *wrapper = wrapper_for(users, variant, is_lit);
    const char *inscatter = inscatter_statement(users, from);
    if (*inscatter) {
        wrapper = arena_format(context->memory, "%s %s", *wrapper ? wrapper : "kiln_user_main();", inscatter);
    }
    *whole = (shader_source){ .context = context, .stage = users->stage, .text.memory = context->memory };
    whole->names_frag_coord = is_fragment && word_find(users->preprocessed, "gl_FragCoord");
    add_own_line(whole, users, "#version 330 core");
    // These let a pasted shader keep its layout(location) on varyings and uniforms, and its layout(binding) on
    // samplers.
    add_own_line(whole, users, "#extension GL_ARB_separate_shader_objects : enable");
    add_own_line(whole, users, "#extension GL_ARB_explicit_uniform_location : enable");
    add_own_line(whole, users, "#extension GL_ARB_shading_language_420pack : enable");
    add_declarations(whole, users, from, wrapper);
    add_own_line(whole, users, whole->names_frag_coord ? "#define gl_FragCoord kiln_frag_coord" : "");
    add_own_line(whole, users, *wrapper ? "#define main kiln_user_main" : "");
    whole->library_lines = (uint32_t)whole->origins.count;
    source_add_lines(whole, strchr(users->preprocessed, '\n') + 1, users, 1);
    if (*wrapper) {
        add_own_line(whole, users, "#undef main");
        add_own_line(whole, users, arena_format(context->memory, "void main() { %s }", wrapper));
    }
    return true;
}

const declaration_index *library_declarations(build_context *context, shader_stage stage) {
    macro_list macros = macros_for(context->memory, &(shader_request){ 0 }, plain_variant(stage));
    return &library_for(context, &macros)->declarations;
}
