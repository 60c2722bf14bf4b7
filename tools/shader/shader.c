#include "shader/shader.h"

#include "shader/compiler_log.h"
#include "shader/dxbc/dxbc.h"
#include "shader/frontend.h"
#include "shader/glsl.h"
#include "shader/hooks.h"
#include "shader/library.h"
#include "shader/options.h"
#include "shader/parallel.h"
#include "shader/portability.h"
#include "shader/web/web.h"
#include "shader/words.h"

#include <glslang/build_info.h>
#include <string.h>

enum {
    PLATFORM_COUNT = PLATFORM_END - PLATFORM_GL
};

// The user's part of one stage, preprocessed and with the surface file's hooks.
typedef struct {
    shader_source source;
    unsigned hooks;
} user_code;

typedef enum {
    VARIANT_ABSENT,
    VARIANT_SHARED, // its text is the plain stage's, so it takes that one's module
    VARIANT_COMPLETED,
    VARIANT_COMPILED,
} variant_progress;

typedef struct {
    build_context *context;
    const shader_request *request;
    shader_program *program;
    shader_source assembled[STAGE_END], surface; // the user's text
    user_code plain[STAGE_END];
    linked_stage shaders[SHADER_VARIANT_END];
    variant_progress progress[SHADER_VARIANT_END];
    linked_effect effect;
    bool reads_screen;
    bool is_lit; // it takes indirect light from the library
} compilation;

static bool assemble(compilation *job, shader_stage stage) {
    const source_file *file = stage == STAGE_VERTEX ? job->request->vertex : job->request->fragment;
    shader_source *source = &job->assembled[stage];
    if (!source_assemble(job->context, stage, file ? file : library_default_vertex_shader(), source)) {
        return false;
    }
    // The user cannot open the standard shader, so whatever is said of it is said of the effect.
    for (size_t i = 0; !file && i < source->origins.count; i++) {
        source->origins.items[i] = (line_origin){ .file = &job->context->source };
    }
    return check_option_tests(source, job->request);
}

static bool preprocess(const compilation *job, shader_source *users, macro_list macros) {
    const char *text = buffer_text(&users->text);
    if (job->request->macro_count == 0 && !strchr(text + 1, '#') && !strstr(text, "KILN_")) {
        users->preprocessed = text; // which spares most small shaders a pass
        return true;
    }
    const char *log = frontend_preprocess(users, macros_define(job->context->memory, &macros, NULL));
    return !log || report_compiler_error(users, log);
}

// Such an effect tints its shadow, and is not in the shade of other such effects.
static bool is_translucent(const compilation *job) {
    const effect_state *state = &job->request->state;
    return state->blend != BLEND_OPAQUE || (state->flags & STATE_ALPHA_TO_COVERAGE) || job->reads_screen;
}

static bool names_variant(compilation *job, shader_variant variant) {
    return word_find(buffer_text(&job->assembled[variant_stage(variant)].text), variant_macro(variant)) ||
           (job->request->surface && word_find(buffer_text(&job->surface.text), variant_macro(variant))) ||
           (variant == SHADER_BAKED_PEELED && names_variant(job, SHADER_BAKED));
}

static macro_list list_macros(const compilation *job, shader_variant variant, unsigned hooks) {
    macro_list macros = macros_for(job->context->memory, job->request, variant);
    macros_add_flag(job->context->memory, &macros, "KILN_TRANSLUCENT", is_translucent(job));
    hooks_add_macros(job->context->memory, hooks, &macros);
    return macros;
}

// The surface file comes first, since the shader tests which hooks it has.
static bool prepare_user_code(const compilation *job, shader_variant variant, user_code *code) {
    stage_hooks surface = { 0 };
    if (job->request->surface) {
        shader_source source = job->surface;
        source.stage = variant_stage(variant);
        if (!preprocess(job, &source, list_macros(job, variant, 0)) || !hooks_select(&source, &surface)) {
            return false;
        }
    }
    *code = (user_code){ job->assembled[variant_stage(variant)], surface.hooks };
    return preprocess(job, &code->source, list_macros(job, variant, surface.hooks)) &&
           (!job->request->surface || hooks_attach(&surface, &code->source));
}

// Gives the text that glslang is to compile: the user's, after what it needs of the library.
static bool complete_source(compilation *job, shader_variant variant) {
    shader_stage stage = variant_stage(variant);
    bool is_plain = variant == plain_variant(stage);
    user_code own = job->plain[stage];
    user_code *code = is_plain ? &job->plain[stage] : &own;
    if ((is_plain || names_variant(job, variant)) && !prepare_user_code(job, variant, code)) {
        return false;
    }
    macro_list macros = list_macros(job, variant, code->hooks);
    return library_complete(&code->source, variant, job->is_lit, &macros, &job->shaders[variant].source);
}

static bool compile_source(linked_stage *stage) {
    const char *log = frontend_compile(&stage->source, &stage->module);
    return !log || report_compiler_error(&stage->source, log);
}

// Whether the library reads the screen for a shader shows only in the complete text, which then has to be made again.
static bool complete_fragment_stage(compilation *job) {
    buffer *text = &job->shaders[SHADER_FRAGMENT].source.text;
    if (!assemble(job, STAGE_FRAGMENT) || !complete_source(job, SHADER_FRAGMENT)) {
        return false;
    }
    job->is_lit = word_find(buffer_text(text), "kiln_irradiance") != NULL;
    job->reads_screen = word_find(buffer_text(text), "kiln_screen") != NULL;
    return !job->reads_screen || complete_source(job, SHADER_FRAGMENT);
}

// The fragment stage's text comes first, since it tells whether the vertex stage passes on its place in the lightmap.
// It is compiled later, with its variants. One build tells of the mistakes in both stages, unless they share a surface
// file, whose own would be told twice.
static bool start_plain_stages(compilation *job) {
    const source_file *surface = job->request->surface;
    if (surface && !(source_assemble(job->context, STAGE_FRAGMENT, surface, &job->surface) &&
                     check_option_tests(&job->surface, job->request))) {
        return false;
    }
    bool has_fragment = complete_fragment_stage(job);
    bool has_vertex = (has_fragment || !surface) && assemble(job, STAGE_VERTEX) &&
                      complete_source(job, SHADER_VERTEX) && compile_source(&job->shaders[SHADER_VERTEX]);
    if (has_fragment && !has_vertex && !surface) {
        compile_source(&job->shaders[SHADER_FRAGMENT]);
    }
    return has_fragment && has_vertex;
}

static bool link_effect(linked_effect *effect) {
    *effect->inputs = (effect_interface){ 0 };
    effect->linkage = (stage_linkage){ .inputs = effect->inputs };
    for (size_t i = 0; i < effect->stage_count; i++) {
        linked_stage *stage = effect->stages[i];
        *stage = (linked_stage){ .source = stage->source,
                                 .module = stage->module,
                                 .output = stage->output,
                                 .is_prepass = stage->is_prepass,
                                 .linkage = &effect->linkage };
    }
    bool joined = link_varyings(effect);
    if (!link_uniforms(effect) || !joined) {
        return false;
    }
    link_guards(effect);
    return true;
}

// A shader that is within the limits builds, even if the library's additions would take it past one. It gets no
// warning, since most effects never meet a skin, and its author could not clear one.
static bool link_variant(compilation *job, shader_variant which) {
    static const char *const losses[SHADER_VARIANT_END] = {
        [SHADER_DEFORMED] = "skins and morphs, so it draws meshes at rest",
        [SHADER_PEELED] = "per-pixel transparency, so it is only sorted",
        [SHADER_DEPTH] = "its KILN_DEPTH_PASS code, so depth passes run the usual code",
        [SHADER_SHADOW] = "its KILN_SHADOW_PASS code, so shadows run the usual code",
        [SHADER_BAKED] = "baked light and ambient occlusion, so the environment lights it",
        [SHADER_BAKED_PEELED] = "baked light under per-pixel transparency, so the environment lights it there",
        [SHADER_PREPASS] = "a depth pre-pass, so it gets none",
    };
    linked_stage *variant = &job->shaders[which];
    build_context *context = job->context;
    size_t said = context->diagnostics.count;
    job->effect.stages[job->effect.stage_count++] = variant;
    bool fits = link_effect(&job->effect) && check_portability(variant);
    const char *why = "";
    for (size_t i = context->diagnostics.count; i-- > said;) {
        why = context->diagnostics.items[i].severity == SEVERITY_ERROR ? context->diagnostics.items[i].message : why;
    }
    if (!fits) {
        job->effect.stage_count--;
        link_effect(&job->effect);
    }
    forget_diagnostics(context, said);
    if (!fits) {
        report_note(context, place_of_file(&context->source), "this effect has no room for %s: %s", losses[which], why);
    }
    return fits;
}

static bool cuts_out(const compilation *job) {
    const spirv_module *module = &job->shaders[SHADER_FRAGMENT].module;
    return module->discards || module->writes_depth;
}

static bool tints_shadow(const compilation *job) {
    const effect_state *state = &job->request->state;
    return is_translucent(job) && state->blend != BLEND_ADDITIVE && (state->flags & STATE_CAST_SHADOWS);
}

// Only a lit surface is worth one, and only a discard needs a fragment stage in it.
static bool needs_prepass_stage(compilation *job) {
    linked_stage *plain = &job->shaders[SHADER_FRAGMENT];
    return plain->module.discards && !plain->module.writes_depth && !is_translucent(job) &&
           word_find(buffer_text(&plain->source.text), "kiln_lamps");
}

static bool needs_variant(compilation *job, shader_variant variant) {
    const effect_state *state = &job->request->state;
    bool casts_depth = (state->flags & STATE_CAST_SHADOWS) && !is_translucent(job);
    return variant == SHADER_DEFORMED || (variant == SHADER_PEELED && state->blend != BLEND_OPAQUE) ||
           (variant == SHADER_DEPTH && cuts_out(job) && (casts_depth || (state->flags & STATE_DEPTH_WRITE))) ||
           (variant == SHADER_SHADOW && tints_shadow(job)) || (variant == SHADER_PREPASS && needs_prepass_stage(job)) ||
           (variant == SHADER_BAKED && job->is_lit) ||
           (variant == SHADER_BAKED_PEELED && job->is_lit && state->blend != BLEND_OPAQUE);
}

// Without an output to feed, the lighting is dead code, and only what decides a discard or the alpha is left.
static fragment_output output_of(const compilation *job, shader_variant variant) {
    const linked_stage *plain = &job->shaders[plain_variant(variant_stage(variant))];
    if (variant == SHADER_DEPTH || variant == SHADER_PREPASS || plain->output == OUTPUT_NONE) {
        return OUTPUT_NONE;
    }
    bool tints_by_color = job->request->state.blend == BLEND_MULTIPLY || job->reads_screen;
    return variant == SHADER_SHADOW && !tints_by_color ? OUTPUT_ALPHA : OUTPUT_COLOR;
}

static bool complete_variant(compilation *job, shader_variant which) {
    if (which != SHADER_PREPASS && !complete_source(job, which)) {
        return false;
    }
    const char *plain_text = buffer_text(&job->shaders[plain_variant(variant_stage(which))].source.text);
    bool is_shared = which == SHADER_PREPASS || strcmp(buffer_text(&job->shaders[which].source.text), plain_text) == 0;
    job->progress[which] = is_shared ? VARIANT_SHARED : VARIANT_COMPLETED;
    return true;
}

static bool compile_variant(build_context *context, void *shared, size_t which) {
    compilation *job = shared;
    linked_stage *variant = &job->shaders[which];
    if (job->progress[which] != VARIANT_COMPLETED) {
        return true;
    }
    variant->source.context = context;
    bool good = compile_source(variant);
    variant->source.context = job->context;
    job->progress[which] = good ? VARIANT_COMPILED : VARIANT_COMPLETED;
    return good;
}

// Threads are worth starting only for the lighting library's size.
static unsigned threads_for(const compilation *job) {
    return job->is_lit ? job->context->threads : 1;
}

// Those that are known to be needed so far. Whether an effect cuts out shows only once its fragment stage is compiled.
static bool compile_variants(compilation *job) {
    bool is_any_left = false;
    for (shader_variant variant = SHADER_VERTEX; variant < SHADER_VARIANT_END; variant++) {
        if (job->progress[variant] == VARIANT_ABSENT && needs_variant(job, variant) &&
            !complete_variant(job, variant)) {
            return false;
        }
        is_any_left |= job->progress[variant] == VARIANT_COMPLETED;
    }
    return !is_any_left || shader_run_steps(job->context, threads_for(job), SHADER_VARIANT_END, compile_variant, job);
}

static void link_variants(compilation *job) {
    bool is_linked[SHADER_VARIANT_END] = { false };
    for (shader_variant which = SHADER_VERTEX; which < SHADER_VARIANT_END; which++) {
        linked_stage *variant = &job->shaders[which];
        const linked_stage *plain = &job->shaders[plain_variant(variant_stage(which))];
        if (variant == plain || job->progress[which] == VARIANT_ABSENT) {
            continue;
        }
        variant->output = output_of(job, which);
        variant->is_prepass = which == SHADER_PREPASS;
        if (job->progress[which] == VARIANT_SHARED) {
            variant->source = plain->source;
            variant->module = plain->module;
        }
        bool differs = job->progress[which] == VARIANT_COMPILED || variant->output != OUTPUT_COLOR;
        if (differs && (which != SHADER_BAKED_PEELED || is_linked[SHADER_BAKED])) {
            is_linked[which] = link_variant(job, which);
        }
    }
}

// Each stage has a step for each platform.
static bool write_stage(build_context *context, void *shared, size_t step) {
    const compilation *job = shared;
    ptrdiff_t variant = job->effect.stages[step / PLATFORM_COUNT] - job->shaders;
    target_platform platform = PLATFORM_GL + step % PLATFORM_COUNT;
    linked_stage linked = job->shaders[variant];
    linked.source.context = context;
    byte_span *code = &job->program->code[platform][variant];
    bool is_wanted = job->context->wanted[platform];
    if (platform == PLATFORM_WEB && (is_wanted || job->request->must_suit_web) && !web_check_limits(&linked)) {
        return false;
    }
    return !is_wanted || (platform == PLATFORM_D3D11 ? dxbc_write(&linked, code) : glsl_write(&linked, platform, code));
}

static bool shadow_depends_on(const compilation *job, const char *name) {
    return word_find(job->plain[STAGE_VERTEX].source.preprocessed, name) ||
           ((cuts_out(job) || tints_shadow(job)) && word_find(job->plain[STAGE_FRAGMENT].source.preprocessed, name));
}

static void describe_program(compilation *job, shader_program *program) {
    for (int stage = STAGE_VERTEX; stage < STAGE_END; stage++) {
        program->block_sizes[stage] = job->effect.linkage.block_sizes[stage];
        program->text[stage] = buffer_text(&job->assembled[stage].text);
    }
    program->surface_text = job->request->surface ? buffer_text(&job->surface.text) : "";
    program->discards = job->shaders[SHADER_FRAGMENT].module.discards;
    program->writes_depth = job->shaders[SHADER_FRAGMENT].module.writes_depth;
    const source_file *vertex = job->request->vertex;
    const char *vertex_text = job->plain[STAGE_VERTEX].source.preprocessed;
    program->keeps_shape =
        (!vertex || strcmp(vertex->path, "kiln/standard.vert") == 0) && !word_find(vertex_text, "kiln_vertex_hook");
    program->is_animated = shadow_depends_on(job, "kiln_time");
    program->follows_camera = shadow_depends_on(job, "kiln_camera_position");
}

bool shader_compile(build_context *context, const shader_request *request, shader_program *program) {
    *program = (shader_program){ 0 };
    compilation job = { .context = context, .request = request, .program = program };
    linked_stage *vertex = &job.shaders[SHADER_VERTEX];
    linked_stage *fragment = &job.shaders[SHADER_FRAGMENT];
    job.effect = (linked_effect){ request, &program->inputs, { vertex, fragment }, .stage_count = 2 };
    job.progress[SHADER_FRAGMENT] = VARIANT_COMPLETED;
    if (!start_plain_stages(&job) || !compile_variants(&job) || !link_effect(&job.effect)) {
        return false;
    }
    bool good = check_portability(vertex);
    good &= check_portability(fragment);
    if (!good || !compile_variants(&job)) {
        return false;
    }
    link_variants(&job);
    describe_program(&job, program);
    return shader_run_steps(context, threads_for(&job), PLATFORM_COUNT * job.effect.stage_count, write_stage, &job);
}

const char *shader_library_versions(arena *memory) {
    return arena_format(memory, "glslang %d.%d.%d; SPIRV-Cross %s", GLSLANG_VERSION_MAJOR, GLSLANG_VERSION_MINOR,
                        GLSLANG_VERSION_PATCH, glsl_library_version(memory));
}
