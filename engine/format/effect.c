#include "format/effect.h"

#include "format/endian.h"
#include "format/section.h"

enum {
    ALL_UNIFORM_FLAGS = INPUT_USED | INPUT_HAS_DEFAULT | INPUT_IN_INSTANCE | INPUT_PER_OBJECT,
    ALL_SAMPLER_FLAGS = INPUT_USED | INPUT_FROM_ENGINE,
    VERSION_1_INPUT_FLAGS = INPUT_USED | INPUT_HAS_DEFAULT,
    BOTH_STAGES = STAGE_VERTEX | STAGE_FRAGMENT,
    DXBC_HEADER_SIZE = 32,
    DXBC_SIZE_OFFSET = 24,
};

enum {
    VERSION_1_BLEND = 1,
    VERSION_1_DEPTH_TEST = 2,
    VERSION_1_DEPTH_WRITE = 4,
    VERSION_1_CULL = 8,
    VERSION_1_ALL_STATE = 15,
};

const char *const sampler_type_names[SAMPLER_TYPE_END] = { "sampler2D",   "samplerCube",    "sampler2DShadow",
                                                           "sampler2DMS", "sampler2DArray", "sampler3D" };
const char *const sampler_usage_names[SAMPLER_USAGE_END] = { "any", "color", "data", "normal" };
const char *const sampler_default_names[SAMPLER_DEFAULT_END] = { "none", "white", "black", "flat" };
const char *const blend_names[BLEND_END] = { "opaque", "alpha", "additive", "premultiplied", "multiply" };
const char *const cull_names[CULL_END] = { "none", "back", "front" };
const char *const comparison_names[COMPARE_END] = {
    "lessEqual", "less", "equal", "greaterEqual", "greater", "notEqual", "always", "never",
};

const char *const stencil_operation_names[STENCIL_OPERATION_END] = {
    "keep", "zero", "replace", "increment", "decrement", "invert", "incrementWrap", "decrementWrap",
};
const stencil_state stencil_unused = { .compare = COMPARE_ALWAYS, .read_mask = UINT8_MAX, .write_mask = UINT8_MAX };

const char *stage_name(shader_stage stage) {
    return stage == STAGE_VERTEX ? "vertex" : "fragment";
}

const effect_uniform *effect_find_uniform(const effect_interface *inputs, const char *name) {
    for (size_t i = 0; i < inputs->uniform_count; i++) {
        if (strcmp(inputs->uniforms[i].name, name) == 0) {
            return &inputs->uniforms[i];
        }
    }
    return NULL;
}

const effect_sampler *effect_find_sampler(const effect_interface *inputs, const char *name) {
    for (size_t i = 0; i < inputs->sampler_count; i++) {
        if (strcmp(inputs->samplers[i].name, name) == 0) {
            return &inputs->samplers[i];
        }
    }
    return NULL;
}

uint32_t effect_stage_slots(const effect_interface *inputs, shader_stage stage) {
    uint32_t slots = 0;
    for (size_t slot = 0; slot < inputs->sampler_count; slot++) {
        slots |= inputs->samplers[slot].stages & stage ? UINT32_C(1) << slot : 0;
    }
    return slots;
}

const char *effect_choice_name(const effect_option *option, size_t index) {
    const char *name = option->choices;
    for (size_t i = 0; i < index; i++) {
        name += strlen(name) + 1;
    }
    return name;
}

// Every uniform is one vector of floats, and has four floats of default whether or not it has one.
static void read_version_1_uniform(blob_reader *reader, effect_uniform *uniform) {
    uniform->type = (uniform_type){ .rows = read_u8_between(reader, "float count", 1, 4), .columns = 1 };
    uniform->flags = read_u8_between(reader, "uniform flags", 0, VERSION_1_INPUT_FLAGS);
    uniform->offset = read_u16(reader, "offset in block");
    const uint8_t *floats = read_uniform_words(reader, "default value", (uniform_type){ .rows = 4, .columns = 1 });
    uniform->default_value = uniform->flags & INPUT_HAS_DEFAULT ? floats : NULL;
}

static void read_uniform(blob_reader *reader, effect_uniform *uniform) {
    uniform->name = read_string(reader, "uniform name");
    uniform->stage = read_u8_between(reader, "shader stage", STAGE_VERTEX, STAGE_FRAGMENT);
    if (reader->version == 1) {
        read_version_1_uniform(reader, uniform);
        return;
    }
    uniform->type = read_uniform_type(reader);
    uniform->flags = read_u8_between(reader, "uniform flags", 0, ALL_UNIFORM_FLAGS);
    uniform->offset = read_u16(reader, "offset");
    bool has_default = uniform->flags & INPUT_HAS_DEFAULT;
    uniform->default_value = has_default ? read_uniform_words(reader, "default value", uniform->type) : NULL;
}

static size_t end_of(const effect_uniform *uniform) {
    size_t last_vector = uniform->offset + (uniform_vector_count(uniform->type) - 1) * uniform_stride(uniform);
    return last_vector + (size_t)uniform->type.rows * UNIFORM_WORD_SIZE;
}

// The engine writes one value to both stages' places, so the two must be of one type.
static void check_uniform(blob_reader *reader, effect_interface *inputs, const effect_uniform *uniform) {
    const effect_uniform *first = effect_find_uniform(inputs, uniform->name);
    if (first != uniform &&
        (first + 1 != uniform || first->stage >= uniform->stage || !uniform_types_equal(first->type, uniform->type))) {
        reader_fail(reader, "has two uniforms named '%s' that do not agree", uniform->name);
    }
    if (uniform->flags & INPUT_IN_INSTANCE) {
        size_t words = end_of(uniform) / UNIFORM_WORD_SIZE;
        if (uniform->offset % UNIFORM_WORD_SIZE != 0 || words > EFFECT_MAX_INSTANCE_WORDS) {
            reader_fail(reader, "has no place in an instance for '%s'", uniform->name);
        }
        inputs->instance_words = words > inputs->instance_words ? words : inputs->instance_words;
    } else if (uniform->flags & INPUT_PER_OBJECT) {
        reader_fail(reader, "has no place in an instance for '%s'", uniform->name);
    }
}

static void read_sampler(blob_reader *reader, effect_sampler *sampler) {
    *sampler = (effect_sampler){ .name = read_string(reader, "sampler name"), .stages = BOTH_STAGES };
    if (reader->version == 1) {
        sampler->flags = read_u8_between(reader, "sampler flags", 0, VERSION_1_INPUT_FLAGS) & INPUT_USED;
        return;
    }
    sampler->flags = read_u8_between(reader, "sampler flags", 0, ALL_SAMPLER_FLAGS);
    sampler->type = read_u8_between(reader, "sampler type", 0, SAMPLER_TYPE_END - 1);
    sampler->usage = read_u8_between(reader, "sampler usage", 0, SAMPLER_USAGE_END - 1);
    sampler->fallback = read_u8_between(reader, "sampler default", 0, SAMPLER_DEFAULT_END - 1);
    if (reader->version >= 3) {
        sampler->stages = read_u8_between(reader, "sampler stages", 0, BOTH_STAGES);
    }
}

static void read_option(blob_reader *reader, effect_option *option) {
    option->name = read_string(reader, "option name");
    option->choice_count = read_u8_between(reader, "choice count", 0, EFFECT_MAX_CHOICES);
    option->by_default =
        read_u8_between(reader, "option default", 0, option->choice_count ? option->choice_count - 1U : 1);
    option->choices = (const char *)reader->rest.data;
    for (size_t i = 0; i < option->choice_count; i++) {
        read_string(reader, "choice");
    }
}

bool effect_parse_interface(blob_reader *reader, effect_interface *inputs) {
    inputs->instance_words = 0;
    size_t count = read_u8(reader, "uniform count");
    for (inputs->uniform_count = 0; inputs->uniform_count < count;) {
        read_uniform(reader, &inputs->uniforms[inputs->uniform_count++]);
    }
    for (size_t i = 0; i < count; i++) {
        check_uniform(reader, inputs, &inputs->uniforms[i]);
    }
    inputs->sampler_count = read_u8_between(reader, "sampler count", 0, MATERIAL_MAX_TEXTURES);
    for (size_t i = 0; i < inputs->sampler_count; i++) {
        read_sampler(reader, &inputs->samplers[i]);
    }
    for (shader_stage stage = STAGE_VERTEX; stage < STAGE_END; stage++) {
        if (__builtin_popcount(effect_stage_slots(inputs, stage)) > MAX_STAGE_SAMPLERS) {
            reader_fail(reader, "has more than %d samplers in its %s stage", MAX_STAGE_SAMPLERS, stage_name(stage));
        }
    }
    inputs->option_count = reader->version == 1 ? 0 : read_u8_between(reader, "option count", 0, EFFECT_MAX_OPTIONS);
    for (size_t i = 0; i < inputs->option_count; i++) {
        read_option(reader, &inputs->options[i]);
    }
    return !reader->failed;
}

// Version 1 does not say whether a shader discards, so any may.
static effect_state read_version_1_state(blob_reader *reader) {
    uint8_t bits = read_u8_between(reader, "state bits", 0, VERSION_1_ALL_STATE);
    return (effect_state){
        .blend = bits & VERSION_1_BLEND ? BLEND_ALPHA : BLEND_OPAQUE,
        .cull = bits & VERSION_1_CULL ? CULL_BACK : CULL_NONE,
        .flags = (bits & VERSION_1_DEPTH_TEST ? STATE_DEPTH_TEST : 0) |
                 (bits & VERSION_1_DEPTH_WRITE ? STATE_DEPTH_WRITE : 0) | STATE_FRUSTUM_CULLING | STATE_CAST_SHADOWS |
                 STATE_DISCARDS,
    };
}

static stencil_state read_stencil(blob_reader *reader) {
    stencil_state stencil;
    stencil.compare = read_u8_between(reader, "stencil comparison", 0, COMPARE_END - 1);
    stencil.reference = read_u8(reader, "stencil reference");
    stencil.read_mask = read_u8(reader, "stencil read mask");
    stencil.write_mask = read_u8(reader, "stencil write mask");
    stencil.pass = read_u8_between(reader, "stencil operation", 0, STENCIL_OPERATION_END - 1);
    stencil.fail = read_u8_between(reader, "stencil operation", 0, STENCIL_OPERATION_END - 1);
    stencil.depth_fail = read_u8_between(reader, "stencil operation", 0, STENCIL_OPERATION_END - 1);
    return stencil;
}

static effect_state read_version_2_state(blob_reader *reader) {
    effect_state state = { 0 };
    state.blend = read_u8_between(reader, "blend mode", 0, BLEND_END - 1);
    state.cull = read_u8_between(reader, "face culling", 0, CULL_END - 1);
    state.depth_compare = read_u8_between(reader, "depth comparison", 0, COMPARE_END - 1);
    state.layer = (int8_t)read_u8(reader, "layer");
    state.flags = read_u8_between(reader, "state flags", 0, STATE_ALL_FLAGS);
    state.depth_bias = (int32_t)read_u32(reader, "depth bias");
    read_floats(reader, "slope bias", &state.slope_bias, 1);
    return state;
}

// Before version 3, an effect does not say whether it reads the time or the camera, so any may.
static effect_state read_state(blob_reader *reader) {
    effect_state state = reader->version == 1 ? read_version_1_state(reader) : read_version_2_state(reader);
    bool is_current = reader->version >= 3;
    state.flags |= is_current ? 0 : STATE_ANIMATED | STATE_FOLLOWS_CAMERA;
    unsigned assumed = TRAIT_WRITES_COLOR | (state.flags & STATE_DISCARDS ? TRAIT_WRITES_FRAG_DEPTH : 0);
    unsigned traits = is_current ? read_u8_between(reader, "traits", 0, ALL_TRAITS) : assumed;
    state.writes_color = traits & TRAIT_WRITES_COLOR;
    state.writes_frag_depth = traits & TRAIT_WRITES_FRAG_DEPTH;
    state.keeps_shape = traits & TRAIT_KEEPS_SHAPE;
    state.stencil = is_current ? read_stencil(reader) : stencil_unused;
    return state;
}

const char *effect_code_language(target_platform platform) {
    static const char *const names[PLATFORM_END] = {
        [PLATFORM_GL] = "GLSL",
        [PLATFORM_D3D11] = "DXBC",
        [PLATFORM_WEB] = "GLSL ES",
    };
    return names[platform];
}

// The driver checks the code itself. This makes sure that it cannot be led to read past the end.
static bool code_is_whole(byte_span code, target_platform platform) {
    if (platform != PLATFORM_D3D11) {
        return code.size > 0 && code.data[code.size - 1] == '\0';
    }
    return code.size >= DXBC_HEADER_SIZE && memcmp(code.data, "DXBC", 4) == 0 &&
           load_u32(code.data + DXBC_SIZE_OFFSET) == code.size;
}

static byte_span read_code(blob_reader *reader, target_platform platform, const char *label, bool is_optional) {
    byte_span code = read_bytes(reader, label, read_u32(reader, "code size"));
    if (!(is_optional && code.size == 0) && !code_is_whole(code, platform)) {
        reader_fail(reader, "has %s that is not whole %s", label, effect_code_language(platform));
    }
    return code;
}

static size_t read_block_size(blob_reader *reader, shader_stage stage) {
    size_t size = read_u16(reader, "parameter block size");
    if (size % UNIFORM_STRIDE != 0 || size > EFFECT_MAX_BLOCK_SIZE) {
        reader_fail(reader, "has a %s parameter block of %zu bytes, which is not a multiple of 16 up to %d",
                    stage_name(stage), size, EFFECT_MAX_BLOCK_SIZE);
    }
    return size;
}

static void read_stages(blob_reader *reader, target_platform platform, effect_view *effect) {
    static const struct {
        const char *label;
        unsigned first_version;
    } variants[SHADER_VARIANT_END] = {
        [SHADER_VERTEX] = { "vertex code", 1 },
        [SHADER_DEFORMED] = { "deformed vertex code", 2 },
        [SHADER_FRAGMENT] = { "fragment code", 1 },
        [SHADER_PEELED] = { "peeled fragment code", 2 },
        [SHADER_DEPTH] = { "depth fragment code", 3 },
        [SHADER_SHADOW] = { "shadow fragment code", 3 },
        [SHADER_BAKED] = { "baked fragment code", 3 },
        [SHADER_BAKED_PEELED] = { "baked and peeled fragment code", 3 },
        [SHADER_PREPASS] = { "pre-pass fragment code", 3 },
    };
    for (shader_variant variant = SHADER_VERTEX; variant < SHADER_VARIANT_END; variant++) {
        shader_stage stage = variant_stage(variant);
        bool is_plain = variant == plain_variant(stage);
        if (is_plain) {
            effect->block_sizes[stage] = read_block_size(reader, stage);
        }
        effect->code[variant] = reader->version >= variants[variant].first_version
                                    ? read_code(reader, platform, variants[variant].label, !is_plain)
                                    : (byte_span){ 0 };
    }
}

bool effect_parse(blob_reader *reader, target_platform platform, effect_view *effect) {
    const uint8_t *start = reader->rest.data;
    effect_parse_interface(reader, &effect->inputs);
    effect->interface_bytes = reader_since(reader, start);
    effect->version = reader->version;
    effect->state = read_state(reader);
    read_stages(reader, platform, effect);
    for (size_t i = 0; i < effect->inputs.uniform_count; i++) {
        const effect_uniform *uniform = &effect->inputs.uniforms[i];
        bool fits = uniform->offset % UNIFORM_WORD_SIZE == 0 && end_of(uniform) <= effect->block_sizes[uniform->stage];
        if (!fits && !(uniform->flags & INPUT_IN_INSTANCE)) {
            return reader_fail(reader, "has no place in its parameter block for '%s'", uniform->name);
        }
    }
    return reader->version == 1 ? reader_finish(reader) : sections_parse(reader, NULL, 0, effect);
}
