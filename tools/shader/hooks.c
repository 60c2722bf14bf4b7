#include "shader/hooks.h"

#include "base/suggest.h"
#include "shader/words.h"

#include <string.h>

typedef enum {
    HOOK_VERTEX,
    HOOK_SURFACE,
    HOOK_LIGHT,
    HOOK_END,
} hook_kind;

static const struct {
    const char *name, *macro, *prototype;
    shader_stage stage;
} hook_table[HOOK_END] = {
    [HOOK_VERTEX] = { "kiln_vertex_hook", "KILN_VERTEX_HOOK",
                      "void kiln_vertex_hook(inout vec3 world, inout vec3 normal)", STAGE_VERTEX },
    [HOOK_SURFACE] = { "kiln_surface_hook", "KILN_SURFACE_HOOK", "void kiln_surface_hook(inout kiln_surface surface)",
                       STAGE_FRAGMENT },
    [HOOK_LIGHT] = { "kiln_light_hook", "KILN_LIGHT_HOOK",
                     "vec3 kiln_light_hook(kiln_surface surface, vec3 to_light, vec3 light)", STAGE_FRAGMENT },
};

// If a fragment shader never calls the surface hook itself, these lines make its kiln_shade do so.
static const char *const hooked_shade[] = {
    "vec3 kiln_hooked_shade(kiln_surface surface) { kiln_surface_hook(surface); return kiln_shade(surface); }",
    "#define kiln_shade kiln_hooked_shade",
};

static bool is_hook_name(const char *word) {
    for (hook_kind hook = HOOK_VERTEX; hook < HOOK_END; hook++) {
        if (word_is(word, hook_table[hook].name)) {
            return true;
        }
    }
    return false;
}

static source_place place_of(const stage_hooks *surface, const glsl_declaration *item) {
    return source_place_of(&surface->source, item->line, item->name);
}

// A function's return type and its parameters' types and qualifiers, with the names left out.
static const char *signature_of(arena *memory, const char *text) {
    buffer signature = { .memory = memory };
    for (const char *at = text; *at && *at != ')'; at = skip_word(at)) {
        const char *next = skip_word(at) + strspn(skip_word(at), " \n");
        const char *word = arena_copy(memory, at, word_length(at));
        if (*word && !strchr("(,)", *next) && !word_find("in const lowp mediump highp", word)) {
            put_format(&signature, "%s ", word);
        }
    }
    return buffer_text(&signature);
}

static bool add_hook(stage_hooks *surface, hook_kind hook) {
    build_context *context = surface->source.context;
    const glsl_declaration *item = declarations_find(&surface->declarations, hook_table[hook].name);
    if (!item || hook_table[hook].stage != surface->source.stage) {
        return true;
    }
    surface->hooks |= 1U << hook;
    // A missing semicolon joins the declaration before it to this one, which the compiler will point out.
    const char *head = word_find(item->text, hook_table[hook].name);
    bool is_joined = memchr(item->text, '\n', (size_t)(head - item->text)) != NULL;
    const char *expected = signature_of(context->memory, hook_table[hook].prototype);
    return is_joined || strcmp(signature_of(context->memory, item->text), expected) == 0 ||
           report_error(context, place_of(surface, item), "this hook must be declared as '%s'",
                        hook_table[hook].prototype);
}

static bool check_name(const stage_hooks *surface, const glsl_declaration *item) {
    if (!starts_with(item->name, "kiln_") || is_hook_name(item->name) || word_is(item->text, "uniform")) {
        return true;
    }
    build_context *context = surface->source.context;
    return report_error(context, place_of(surface, item), "there is no hook '%s'%s", item->name,
                        HINT_AMONG(context->memory, item->name, hook_table, HOOK_END,
                                   "; other names that begin with kiln_ are reserved"));
}

static bool check_names(stage_hooks *surface) {
    for (size_t i = 0; i < surface->declarations.count; i++) {
        const glsl_declaration *item = &surface->declarations.items[i];
        if (strcmp(item->name, "main") == 0) {
            return report_error(surface->source.context, place_of(surface, item),
                                "a surface file has hooks in place of main; a whole shader goes under 'fragment'");
        }
        if (!check_name(surface, item)) {
            return false;
        }
    }
    // An option may switch every hook off, so this searches the text before preprocessing.
    for (const char *at = buffer_text(&surface->source.text); *at; at = skip_word(at)) {
        if (is_hook_name(at)) {
            return true;
        }
    }
    return report_error(surface->source.context, source_place_of(&surface->source, 0, NULL),
                        "a surface file must define %s, %s or %s", hook_table[HOOK_VERTEX].name,
                        hook_table[HOOK_SURFACE].name, hook_table[HOOK_LIGHT].name);
}

static bool is_variable_with(const glsl_declaration *item, const char *qualifier) {
    return !strchr(item->text, '(') && word_find(item->text, qualifier);
}

// Gives a flag for each declaration that the stage keeps. The vertex stage keeps what the vertex hook uses, and the
// fragment stage keeps the rest and what that uses. Of a value declared both `out` and `in`, each stage keeps its own.
static bool *choose_declarations(arena *memory, const declaration_index *index, shader_stage stage) {
    bool *of_vertex = ARENA_NEW(memory, bool, index->count);
    bool *of_fragment = ARENA_NEW(memory, bool, index->count);
    declarations_reach(memory, index, hook_table[HOOK_VERTEX].name, of_vertex);
    for (size_t i = 0; i < index->count; i++) {
        declarations_reach(memory, index, of_vertex[i] ? "" : index->items[i].name, of_fragment);
    }
    bool *is_kept = stage == STAGE_VERTEX ? of_vertex : of_fragment;
    for (size_t i = 0; i < index->count; i++) {
        is_kept[i] |= stage == STAGE_FRAGMENT && !of_vertex[i];
        is_kept[i] &= !is_variable_with(&index->items[i], stage == STAGE_VERTEX ? "in" : "out");
    }
    return is_kept;
}

bool hooks_select(const shader_source *surface, stage_hooks *result) {
    arena *memory = surface->context->memory;
    *result = (stage_hooks){ .source = *surface, .declarations = declarations_split(memory, surface->preprocessed) };
    result->is_kept = choose_declarations(memory, &result->declarations, surface->stage);
    bool good = check_names(result);
    for (hook_kind hook = HOOK_VERTEX; good && hook < HOOK_END; hook++) {
        good = add_hook(result, hook);
    }
    return good;
}

void hooks_add_macros(arena *memory, unsigned hooks, macro_list *macros) {
    for (hook_kind hook = HOOK_VERTEX; hook < HOOK_END; hook++) {
        macros_add_flag(memory, macros, hook_table[hook].macro, hooks >> hook & 1);
    }
}

// `written` is the shader before preprocessing, since an option may leave the call out.
static bool declare_hook(const stage_hooks *surface, hook_kind hook, const char *written, shader_source *whole) {
    const glsl_declaration *item = declarations_find(&surface->declarations, hook_table[hook].name);
    line_origin origin = surface->source.origins.items[item->line - 1];
    bool has_call = word_find(written, hook_table[hook].name) != NULL;
    if (!has_call && (hook == HOOK_VERTEX || !word_find(written, "kiln_shade"))) {
        return report_error(whole->context, place_of(surface, item), "the effect's %s shader never calls %s%s",
                            stage_name(whole->stage), hook_table[hook].name,
                            hook == HOOK_VERTEX ? "" : " or kiln_shade");
    }
    const char *prototype = arena_format(whole->context->memory, "%s;", hook_table[hook].prototype);
    source_add_line(whole, origin, prototype, strlen(prototype));
    for (size_t i = 0; !has_call && hook == HOOK_SURFACE && i < sizeof hooked_shade / sizeof *hooked_shade; i++) {
        source_add_line(whole, origin, hooked_shade[i], strlen(hooked_shade[i]));
    }
    return true;
}

// The file may declare one of the shader's own inputs again, to read it.
static bool repeats_input(const glsl_declaration *item, const shader_source *shader) {
    return (is_variable_with(item, "in") || is_variable_with(item, "uniform")) && !strpbrk(item->text, "=,") &&
           text_declares(shader->preprocessed, item->name);
}

bool hooks_attach(const stage_hooks *surface, shader_source *shader) {
    shader_source whole = { .context = shader->context,
                            .stage = shader->stage,
                            .text.memory = shader->context->memory };
    line_origin start = shader->origins.items[0];
    source_add_line(&whole, start, shader->preprocessed, strcspn(shader->preprocessed, "\n"));
    source_add_line(&whole, start, LIBRARY_MARK, strlen(LIBRARY_MARK));
    for (hook_kind hook = HOOK_VERTEX; hook < HOOK_END; hook++) {
        if (surface->hooks >> hook & 1 && !declare_hook(surface, hook, buffer_text(&shader->text), &whole)) {
            return false;
        }
    }
    source_add_lines(&whole, strchr(shader->preprocessed, '\n') + 1, shader, 1);
    for (size_t i = 0; i < surface->declarations.count; i++) {
        const glsl_declaration *item = &surface->declarations.items[i];
        if (surface->is_kept[i] && !repeats_input(item, shader)) {
            source_add_lines(&whole, item->text, &surface->source, item->line - 1);
        }
    }
    whole.preprocessed = buffer_text(&whole.text);
    *shader = whole;
    return true;
}
