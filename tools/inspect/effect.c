#include "inspect/inspection.h"

#include "format/effect.h"

#include <string.h>

// As sources spell them.
static const struct {
    const char *name;
    effect_state_flags flag;
} state_flags[] = {
    { "depthTesting", STATE_DEPTH_TEST },           { "depthWriting", STATE_DEPTH_WRITE },
    { "frustumCulling", STATE_FRUSTUM_CULLING },    { "castShadows", STATE_CAST_SHADOWS },
    { "alphaToCoverage", STATE_ALPHA_TO_COVERAGE },
};

enum {
    STATE_FLAG_COUNT = sizeof state_flags / sizeof *state_flags
};

static const char *const variant_purposes[SHADER_VARIANT_END] = {
    [SHADER_DEFORMED] = "skins and morph targets",
    [SHADER_PEELED] = "per-pixel transparency",
    [SHADER_DEPTH] = "shadow and depth passes",
    [SHADER_SHADOW] = "its shadow's tint",
    [SHADER_PREPASS] = "the depth pre-pass",
    [SHADER_BAKED] = "baked light and ambient occlusion",
    [SHADER_BAKED_PEELED] = "baked light with per-pixel transparency",
};

static const char *truth(bool value) {
    return value ? "true" : "false";
}

static bool has_stencil(const effect_state *state) {
    return memcmp(&state->stencil, &stencil_unused, sizeof stencil_unused) != 0;
}

static void put_stencil(buffer *out, const stencil_state *stencil) {
    put_line(out, "  stencil    compare = %s, reference = %d, readMask = %d, writeMask = %d",
             comparison_names[stencil->compare], stencil->reference, stencil->read_mask, stencil->write_mask);
    put_line(out, "  stencil    pass = %s, fail = %s, depthFail = %s", stencil_operation_names[stencil->pass],
             stencil_operation_names[stencil->fail], stencil_operation_names[stencil->depth_fail]);
}

static void put_state(buffer *out, const effect_state *state) {
    put_line(out, "  state      blend = %s", blend_names[state->blend]);
    put_line(out, "  state      alphaTransparency = %s", truth(state->blend == BLEND_ALPHA));
    put_line(out, "  state      layer = %d", state->layer);
    put_line(out, "  state      faceCulling = %s",
             state->cull == CULL_FRONT ? "front" : truth(state->cull == CULL_BACK));
    for (size_t i = 0; i < STATE_FLAG_COUNT; i++) {
        put_line(out, "  state      %s = %s", state_flags[i].name, truth(state->flags & state_flags[i].flag));
    }
    put_line(out, "  state      depthCompare = %s, depthBias = %d, slopeBias = %g",
             comparison_names[state->depth_compare], state->depth_bias, (double)state->slope_bias);
    put_line(out, "  state      colorWriting = %s", truth(state->writes_color));
    if (has_stencil(state)) {
        put_stencil(out, &state->stencil);
    }
}

static void put_option(buffer *out, const effect_option *option) {
    if (option->choice_count == 0) {
        put_line(out, "  option     %s, default %s", option->name, truth(option->by_default));
        return;
    }
    buffer choices = { .memory = out->memory };
    for (size_t i = 0; i < option->choice_count; i++) {
        put_format(&choices, "%s%s", i == 0 ? "" : ", ", effect_choice_name(option, i));
    }
    put_line(out, "  option     %s, one of %s; default %s", option->name, buffer_text(&choices),
             effect_choice_name(option, option->by_default));
}

static void put_uniform(buffer *out, const effect_uniform *uniform) {
    char type[UNIFORM_TYPE_NAME_SIZE];
    put_line(out, "  uniform    %s %s, in the %s shader%s%s%s%s", uniform_type_name(uniform->type, type), uniform->name,
             stage_name(uniform->stage), uniform->default_value ? ", default " : "",
             uniform->default_value ? uniform_text(out, uniform->type, uniform->default_value) : "",
             uniform->flags & INPUT_PER_OBJECT ? ", per object" : "", uniform->flags & INPUT_USED ? "" : ", unused");
}

static void put_sampler(buffer *out, const effect_sampler *sampler) {
    put_line(out, "  sampler    %s, a %s%s%s%s%s%s%s", sampler->name, sampler_type_names[sampler->type],
             sampler->usage ? ", usage " : "", sampler->usage ? sampler_usage_names[sampler->usage] : "",
             sampler->fallback ? ", default " : "", sampler->fallback ? sampler_default_names[sampler->fallback] : "",
             sampler->flags & INPUT_FROM_ENGINE ? ", from the engine" : "",
             sampler->flags & INPUT_USED ? "" : ", unused");
}

static void put_words(buffer *out, const effect_view *effect, target_platform platform) {
    put_state(out, &effect->state);
    for (shader_variant variant = SHADER_VERTEX; variant < SHADER_VARIANT_END; variant++) {
        shader_stage stage = variant_stage(variant);
        size_t size = effect->code[variant].size;
        if (variant == plain_variant(stage)) {
            put_line(out, "  %-10s %zu bytes of %s, with %zu bytes of parameters", stage_name(stage), size,
                     effect_code_language(platform), effect->block_sizes[stage]);
        } else if (size > 0) {
            put_line(out, "             and %zu bytes for %s", size, variant_purposes[variant]);
        }
    }
    for (size_t i = 0; i < effect->inputs.option_count; i++) {
        put_option(out, &effect->inputs.options[i]);
    }
    for (size_t i = 0; i < effect->inputs.uniform_count; i++) {
        put_uniform(out, &effect->inputs.uniforms[i]);
    }
    for (size_t i = 0; i < effect->inputs.sampler_count; i++) {
        put_sampler(out, &effect->inputs.samplers[i]);
    }
}

static void json_stencil(json_writer *json, const stencil_state *stencil) {
    json_begin_object(json, "stencil");
    json_string(json, "compare", comparison_names[stencil->compare]);
    json_count(json, "reference", stencil->reference);
    json_string(json, "pass", stencil_operation_names[stencil->pass]);
    json_string(json, "fail", stencil_operation_names[stencil->fail]);
    json_string(json, "depthFail", stencil_operation_names[stencil->depth_fail]);
    json_count(json, "readMask", stencil->read_mask);
    json_count(json, "writeMask", stencil->write_mask);
    json_end_object(json);
}

static void json_state(json_writer *json, const effect_state *state) {
    json_boolean(json, "alphaTransparency", state->blend == BLEND_ALPHA);
    json_boolean(json, "faceCulling", state->cull != CULL_NONE);
    for (size_t i = 0; i < STATE_FLAG_COUNT; i++) {
        json_boolean(json, state_flags[i].name, state->flags & state_flags[i].flag);
    }
    json_string(json, "blend", blend_names[state->blend]);
    json_number(json, "layer", state->layer);
    json_string(json, "culled_faces", cull_names[state->cull]);
    json_string(json, "depthCompare", comparison_names[state->depth_compare]);
    json_number(json, "depthBias", state->depth_bias);
    json_float(json, "slopeBias", state->slope_bias);
    json_boolean(json, "colorWriting", state->writes_color);
    if (has_stencil(state)) {
        json_stencil(json, &state->stencil);
    }
}

static void json_options(json_writer *json, const effect_interface *inputs) {
    json_begin_array(json, "options");
    for (const effect_option *option = inputs->options; option < inputs->options + inputs->option_count; option++) {
        json_begin_object(json, NULL);
        json_string(json, "name", option->name);
        if (option->choice_count == 0) {
            json_boolean(json, "default", option->by_default);
        } else {
            json_string(json, "default", effect_choice_name(option, option->by_default));
            json_begin_array(json, "choices");
            for (size_t i = 0; i < option->choice_count; i++) {
                json_string(json, NULL, effect_choice_name(option, i));
            }
            json_end_array(json);
        }
        json_end_object(json);
    }
    json_end_array(json);
}

static void json_uniforms(json_writer *json, const effect_interface *inputs) {
    json_begin_array(json, "uniforms");
    for (size_t i = 0; i < inputs->uniform_count; i++) {
        const effect_uniform *uniform = &inputs->uniforms[i];
        char type[UNIFORM_TYPE_NAME_SIZE];
        json_begin_object(json, NULL);
        json_string(json, "name", uniform->name);
        json_string(json, "shader", stage_name(uniform->stage));
        json_string(json, "type", uniform_type_name(uniform->type, type));
        json_count(json, "float_count", uniform->type.scalar == SCALAR_FLOAT ? uniform_word_count(uniform->type) : 0);
        json_boolean(json, "used", uniform->flags & INPUT_USED);
        json_boolean(json, "per_object", uniform->flags & INPUT_PER_OBJECT);
        if (uniform->default_value) {
            json_uniform(json, "default", uniform->type, uniform->default_value);
        }
        json_end_object(json);
    }
    json_end_array(json);
}

// "samplers" has the names alone, and "textures" what each wants.
static void json_samplers(json_writer *json, const effect_interface *inputs) {
    json_begin_array(json, "samplers");
    for (size_t i = 0; i < inputs->sampler_count; i++) {
        if (!(inputs->samplers[i].flags & INPUT_FROM_ENGINE)) {
            json_string(json, NULL, inputs->samplers[i].name);
        }
    }
    json_end_array(json);
    json_begin_array(json, "textures");
    for (size_t i = 0; i < inputs->sampler_count; i++) {
        const effect_sampler *sampler = &inputs->samplers[i];
        json_begin_object(json, NULL);
        json_string(json, "sampler", sampler->name);
        json_string(json, "type", sampler_type_names[sampler->type]);
        json_string(json, "usage", sampler_usage_names[sampler->usage]);
        json_string(json, "default", sampler_default_names[sampler->fallback]);
        json_boolean(json, "used", sampler->flags & INPUT_USED);
        json_boolean(json, "from_engine", sampler->flags & INPUT_FROM_ENGINE);
        json_end_object(json);
    }
    json_end_array(json);
}

bool inspect_effect(blob_reader *reader, inspection *how) {
    name_values(how, "shader stage", stage_words, STAGE_END);
    name_values(how, "scalar type", scalar_names, SCALAR_END);
    name_values(how, "sampler type", sampler_type_names, SAMPLER_TYPE_END);
    name_values(how, "sampler usage", sampler_usage_names, SAMPLER_USAGE_END);
    name_values(how, "sampler default", sampler_default_names, SAMPLER_DEFAULT_END);
    name_values(how, "blend mode", blend_names, BLEND_END);
    name_values(how, "face culling", cull_names, CULL_END);
    name_values(how, "depth comparison", comparison_names, COMPARE_END);
    name_values(how, "stencil comparison", comparison_names, COMPARE_END);
    name_values(how, "stencil operation", stencil_operation_names, STENCIL_OPERATION_END);
    effect_view effect;
    if (!effect_parse(reader, how->platform, &effect)) {
        return false;
    }
    if (how->words) {
        put_words(how->words, &effect, how->platform);
    }
    if (how->json) {
        json_state(how->json, &effect.state);
        json_options(how->json, &effect.inputs);
        json_uniforms(how->json, &effect.inputs);
        json_samplers(how->json, &effect.inputs);
    }
    return true;
}
