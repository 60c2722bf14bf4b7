#include "shader/options.h"

#include "base/lookup.h"
#include "base/suggest.h"
#include "shader/words.h"

#include <string.h>

const char *variant_macro(shader_variant variant) {
    static const char *const names[SHADER_VARIANT_END] = {
        [SHADER_VERTEX] = "KILN_VERTEX", [SHADER_DEFORMED] = "KILN_DEFORMED",   [SHADER_FRAGMENT] = "KILN_FRAGMENT",
        [SHADER_PEELED] = "KILN_PEELED", [SHADER_DEPTH] = "KILN_DEPTH_PASS",    [SHADER_SHADOW] = "KILN_SHADOW_PASS",
        [SHADER_BAKED] = "KILN_BAKED",   [SHADER_BAKED_PEELED] = "KILN_PEELED",
    };
    return names[variant];
}

void macros_add_flag(arena *memory, macro_list *macros, const char *name, bool is_defined) {
    if (is_defined) {
        *ARENA_PUSH(memory, macros) = (shader_macro){ name, 1 };
    }
}

macro_list macros_for(arena *memory, const shader_request *request, shader_variant variant) {
    static const char *const blend_macros[BLEND_END] = {
        [BLEND_ALPHA] = "KILN_BLEND_ALPHA",
        [BLEND_ADDITIVE] = "KILN_BLEND_ADDITIVE",
        [BLEND_PREMULTIPLIED] = "KILN_BLEND_PREMULTIPLIED",
        [BLEND_MULTIPLY] = "KILN_BLEND_MULTIPLY",
    };
    macro_list macros = { 0 };
    for (size_t i = 0; i < request->macro_count; i++) {
        *ARENA_PUSH(memory, &macros) = request->macros[i];
    }
    shader_variant plain = plain_variant(variant_stage(variant));
    macros_add_flag(memory, &macros, variant_macro(plain), true);
    macros_add_flag(memory, &macros, variant_macro(variant), variant != plain);
    macros_add_flag(memory, &macros, variant_macro(SHADER_BAKED), variant == SHADER_BAKED_PEELED);
    macros_add_flag(memory, &macros, "KILN_ADDED_BACKS", variant == SHADER_BAKED && request->state.cull == CULL_BACK);
    macros_add_flag(memory, &macros, blend_macros[request->state.blend], request->state.blend != BLEND_OPAQUE);
    return macros;
}

const char *macros_define(arena *memory, const macro_list *macros, const char *only_in) {
    buffer lines = { .memory = memory };
    for (size_t i = 0; i < macros->count; i++) {
        if (!only_in || word_find(only_in, macros->items[i].name)) {
            put_format(&lines, "#define %s %d\n", macros->items[i].name, macros->items[i].value);
        }
    }
    return buffer_text(&lines);
}

static bool defines(const char *text, const char *name) {
    for (const char *line = text; *line; line = strchr(line, '\n') + 1) {
        const char *directive = directive_of(line);
        if (word_is(directive, "define") && word_is(skip_blanks(skip_word(directive)), name)) {
            return true;
        }
    }
    return false;
}

// A shared include may give an option a value for effects that lack it, or write `defined(X) && X`.
static bool check_name(shader_source *source, const shader_request *request, uint32_t line, const char *test,
                       const char *at, bool asks_if_defined) {
    build_context *context = source->context;
    const char *name = arena_copy(context->memory, at, word_length(at));
    if (HAS_NAME(request->macros, request->macro_count, name)) {
        bool is_named_twice = word_find(test, name) != at || word_find(skip_word(at), name);
        return !asks_if_defined || is_named_twice || defines(buffer_text(&source->text), name) ||
               report_error(context, source_place_of(source, line, name),
                            "'%s' is an option, so it is always defined; write '#if %s'", name, name);
    }
    const char *hint = HINT_AMONG(context->memory, name, request->macros, request->macro_count, NULL);
    if (hint && !asks_if_defined && !defines(buffer_text(&source->text), name)) {
        report_warning(context, source_place_of(source, line, name), "'%s' is not defined, so it counts as 0%s", name,
                       hint);
    }
    return true;
}

static bool check_test(shader_source *source, const shader_request *request, uint32_t line, const char *test) {
    bool asks_if_defined = word_is(test, "ifdef") || word_is(test, "ifndef");
    for (const char *at = skip_word(test); *at; at = skip_word(at)) {
        if (word_is(at, "defined")) {
            asks_if_defined = true;
        } else if (word_length(at) && *at > '9') {
            if (!check_name(source, request, line, test, at, asks_if_defined)) {
                return false;
            }
            asks_if_defined = false;
        }
    }
    return true;
}

bool check_option_tests(shader_source *source, const shader_request *request) {
    const char *text = buffer_text(&source->text);
    for (uint32_t line = 1; *text && request->macro_count; line++, text = strchr(text, '\n') + 1) {
        const char *directive = directive_of(text);
        if (directive_is_condition(text) &&
            !check_test(source, request, line,
                        arena_copy(source->context->memory, directive, strcspn(directive, "\n")))) {
            return false;
        }
    }
    return true;
}
