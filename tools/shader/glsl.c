#include "shader/glsl.h"

#include "shader/glsl_wrapper.h"
#include "shader/memo.h"
#include "shader/web/web.h"

#include <spirv_cross/spirv_cross_c.h>
#include <string.h>

static void set_flag(spvc_compiler compiler, uint32_t id, SpvDecoration decoration, bool value) {
    if (value) {
        spvc_compiler_set_decoration(compiler, id, decoration, 0);
    } else {
        spvc_compiler_unset_decoration(compiler, id, decoration);
    }
}

static void name_uniforms(const linked_stage *stage, spvc_compiler compiler, const binding_list *uniforms) {
    for (size_t i = 0; i < uniforms->count; i++) {
        spvc_compiler_set_name(compiler, uniforms->items[i].variable,
                               glsl_uniform_name(stage, uniforms->items[i].slot));
    }
}

// Drivers still know texture2D and the like as their own.
static void unname_old_lookups(const spirv_module *module, spvc_compiler compiler) {
    FOR_EACH_INSTRUCTION(at, module) {
        if (op_of(at) == SpvOpFunction && starts_with(module->ids[at[2]].name, "texture")) {
            spvc_compiler_set_name(compiler, at[2], "");
        }
    }
}

static void name_bindings(const linked_stage *stage, spvc_compiler compiler) {
    arena *memory = stage->source.context->memory;
    name_uniforms(stage, compiler, &stage->parameters);
    name_uniforms(stage, compiler, &stage->instance_values);
    if (stage->color) {
        spvc_compiler_set_name(compiler, stage->color, GLSL_OUTPUT);
    }
    for (size_t i = 0; i < stage->samplers.count; i++) {
        binding sampler = stage->samplers.items[i];
        spvc_compiler_set_name(compiler, sampler.variable,
                               arena_format(memory, GLSL_SAMPLER_FORMAT, (int)sampler.slot));
    }
}

static void name_private_variables(const linked_stage *stage, spvc_compiler compiler) {
    for (size_t i = 0; i < stage->module.globals.count; i++) {
        uint32_t variable = stage->module.globals.items[i];
        if (web_is_private(stage, variable)) {
            spvc_compiler_set_name(compiler, variable, web_private_name(stage, variable));
        }
    }
}

static void name_varyings(const linked_stage *stage, bool is_web, spvc_compiler compiler) {
    for (size_t i = 0; i < stage->varyings.count; i++) {
        uint32_t variable = stage->varyings.items[i].variable;
        if (is_web && web_is_private(stage, variable)) {
            continue;
        }
        uint32_t interpolation = stage->module.ids[variable].interpolation;
        spvc_compiler_set_name(compiler, variable, glsl_varying_name(stage, stage->varyings.items[i]));
        set_flag(compiler, variable, SpvDecorationFlat, interpolation & INTERPOLATE_FLAT);
        set_flag(compiler, variable, SpvDecorationNoPerspective, interpolation & INTERPOLATE_LINEAR);
        set_flag(compiler, variable, SpvDecorationCentroid, interpolation & INTERPOLATE_CENTROID);
    }
}

static bool set_options(spvc_compiler compiler, bool is_web) {
    spvc_compiler_options options = NULL;
    spvc_set used = NULL;
    if (spvc_compiler_create_compiler_options(compiler, &options) != SPVC_SUCCESS ||
        spvc_compiler_get_active_interface_variables(compiler, &used) != SPVC_SUCCESS) {
        return false;
    }
    spvc_compiler_options_set_uint(options, SPVC_COMPILER_OPTION_GLSL_VERSION, is_web ? 300 : 330);
    spvc_compiler_options_set_bool(options, SPVC_COMPILER_OPTION_GLSL_ES, is_web);
    spvc_compiler_options_set_bool(options, SPVC_COMPILER_OPTION_GLSL_ES_DEFAULT_FLOAT_PRECISION_HIGHP, SPVC_TRUE);
    spvc_compiler_options_set_bool(options, SPVC_COMPILER_OPTION_GLSL_ES_DEFAULT_INT_PRECISION_HIGHP, SPVC_TRUE);
    spvc_compiler_options_set_bool(options, SPVC_COMPILER_OPTION_GLSL_ENABLE_420PACK_EXTENSION, SPVC_FALSE);
    spvc_compiler_options_set_bool(options, SPVC_COMPILER_OPTION_FLIP_VERTEX_Y, SPVC_TRUE);
    spvc_compiler_options_set_bool(options, SPVC_COMPILER_OPTION_FORCE_ZERO_INITIALIZED_VARIABLES, SPVC_TRUE);
    return spvc_compiler_install_compiler_options(compiler, options) == SPVC_SUCCESS &&
           spvc_compiler_set_enabled_interface_variables(compiler, used) == SPVC_SUCCESS;
}

static byte_span words_of(const spirv_module *module) {
    return (byte_span){ (const uint8_t *)module->words, (size_t)(module->end - module->words) * sizeof *module->words };
}

// The text belongs to `library`; NULL on failure.
static const char *translate(const linked_stage *stage, bool is_web, spvc_context library) {
    byte_span words = is_web ? web_rewrite(stage) : words_of(&stage->module);
    spvc_parsed_ir parsed = NULL;
    spvc_compiler compiler = NULL;
    const char *text = NULL;
    if (spvc_context_parse_spirv(library, (const SpvId *)words.data, words.size / sizeof(SpvId), &parsed) !=
            SPVC_SUCCESS ||
        spvc_context_create_compiler(library, SPVC_BACKEND_GLSL, parsed, SPVC_CAPTURE_MODE_TAKE_OWNERSHIP, &compiler) !=
            SPVC_SUCCESS ||
        !set_options(compiler, is_web)) {
        return NULL;
    }
    spvc_compiler_add_header_line(compiler, glsl_header(stage, is_web));
    if (is_web) {
        name_private_variables(stage, compiler);
    } else {
        unname_old_lookups(&stage->module, compiler);
    }
    name_bindings(stage, compiler);
    name_varyings(stage, is_web, compiler);
    return spvc_compiler_compile(compiler, &text) == SPVC_SUCCESS ? text : NULL;
}

// All that `translate` reads.
static byte_span describe(const linked_stage *stage, bool is_web) {
    const spirv_module *module = &stage->module;
    const binding_list *lists[] = { &stage->parameters, &stage->instance_values, &stage->samplers, &stage->varyings };
    buffer out = { .memory = stage->source.context->memory };
    put_bytes(&out, module->words, words_of(module).size);
    put_string(&out, glsl_header(stage, is_web));
    for (size_t i = 0; i < sizeof lists / sizeof(const binding_list *); i++) {
        for (size_t item = 0; item < lists[i]->count; item++) {
            binding bound = lists[i]->items[item];
            put_format(&out, "%u %u %u;", bound.variable, bound.slot, module->ids[bound.variable].interpolation);
        }
    }
    return buffer_span(&out);
}

bool glsl_write(const linked_stage *stage, target_platform platform, byte_span *code) {
    bool is_web = platform == PLATFORM_WEB;
    build_context *context = stage->source.context;
    byte_span key = describe(stage, is_web);
    byte_span known;
    if (memo_find(context->memory, key, &known)) {
        *code = glsl_finish(stage, is_web, (const char *)known.data);
        return true;
    }
    spvc_context library = NULL;
    if (spvc_context_create(&library) != SPVC_SUCCESS) {
        return report_error(context, source_place_of(&stage->source, 0, NULL), "out of memory");
    }
    const char *text = translate(stage, is_web, library);
    if (text) {
        memo_store(key, (byte_span){ (const uint8_t *)text, strlen(text) });
        *code = glsl_finish(stage, is_web, text);
    } else {
        report_error(context, source_declaration(&stage->source, "main"), "%s cannot run this shader: %s",
                     is_web ? "WebGL 2" : "OpenGL 3.3", spvc_context_get_last_error_string(library));
    }
    spvc_context_destroy(library);
    return text != NULL;
}

const char *glsl_library_version(arena *memory) {
    unsigned major, minor, patch;
    spvc_get_version(&major, &minor, &patch);
    return arena_format(memory, "%u.%u.%u", major, minor, patch);
}
