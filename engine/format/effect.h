// Effect payload. It begins with the interface, which is the same on every platform:
//
//   u8   uniform count, then for each: name (string), shader_stage (u8), uniform_type (4 x u8), flags (u8), offset
//        (u16), and the default's words if it has one
//   u8   sampler count, then for each: name (string), flags, sampler_type, sampler_usage, sampler_default and stages
//        (u8 each). A sampler's index is its slot
//   u8   option count, then for each: name (string), choice count (u8), default (u8), the choices (strings)
//
// The program follows:
//
//   the effect_state: blend, cull, depth_compare (u8 each), layer (i8), flags (u8), depth_bias (i32), slope_bias
//        (float), effect_traits (u8), and the stencil_state (7 x u8)
//   for the vertex stage, then the fragment stage: the size of its parameter block (u16, a multiple of 16), then the
//        code of each of its shader_variants, after its size (u32). Code is GLSL 330 with its NUL, or DXBC
//   sections
//
// docs/formats.md has versions 1 and 2, which are read into the same structures.
#pragma once

#include "format/material.h"
#include "format/shader_interface.h"

enum {
    EFFECT_MAX_BLOCK_SIZE = UNIFORM_STRIDE * MATERIAL_MAX_UNIFORMS,
    EFFECT_MAX_INSTANCE_WORDS = 16,
    EFFECT_MAX_OPTIONS = 64,
    EFFECT_MAX_CHOICES = 32,
};

typedef enum {
    INPUT_USED = 1,        // the shader's code reads it
    INPUT_HAS_DEFAULT = 2, // a uniform's `default_value`
    INPUT_IN_INSTANCE = 4, // a uniform that is among each instance's words, and in no block
    INPUT_PER_OBJECT = 8,  // one of those that an object may set; it is in the effect's `perObject`
    INPUT_FROM_ENGINE = 16 // a sampler that the engine binds by its name, and no material does
} effect_input_flags;

// A name that both stages declare has one of these for each, next to each other, the vertex stage's first.
typedef struct {
    const char *name;
    const uint8_t *default_value; // unaligned words, or NULL
    uniform_type type;
    uint8_t stage, flags;
    // In bytes: in its stage's block, or with INPUT_IN_INSTANCE among the instance's words, where a value has no gaps
    // and both stages share one place.
    uint16_t offset;
} effect_uniform;

typedef enum {
    SAMPLER_2D,
    SAMPLER_CUBE,
    SAMPLER_2D_SHADOW,
    SAMPLER_2D_MULTISAMPLE,
    SAMPLER_2D_ARRAY,
    SAMPLER_3D,
    SAMPLER_TYPE_END,
} sampler_type;

typedef enum {
    SAMPLER_USAGE_ANY, // takes a texture as it is
    SAMPLER_USAGE_COLOR,
    SAMPLER_USAGE_DATA,
    SAMPLER_USAGE_NORMAL,
    SAMPLER_USAGE_END,
} sampler_usage;

// What a sampler reads when its material gives it no texture.
typedef enum {
    SAMPLER_DEFAULT_NONE,
    SAMPLER_DEFAULT_WHITE,
    SAMPLER_DEFAULT_BLACK,
    SAMPLER_DEFAULT_FLAT, // (0.5, 0.5, 1, 1)
    SAMPLER_DEFAULT_END,
} sampler_default;

typedef struct {
    const char *name;
    uint8_t flags, type, usage, fallback; // the last is a sampler_default
    uint8_t stages;                       // that read it: a sum of shader_stage values
} effect_sampler;

// As the effect declares it. What a variant picked is in that variant's name alone, so equal variants are equal blobs.
typedef struct {
    const char *name;
    const char *choices;  // one after another, each ended by NUL
    uint8_t choice_count; // 0 for a switch
    uint8_t by_default;   // a choice's index, or 0 or 1 for a switch
} effect_option;

// Points into the blob. Each list is sorted by name, but the engine's samplers come after the others.
typedef struct {
    size_t uniform_count, sampler_count, option_count;
    size_t instance_words; // how far the uniforms with INPUT_IN_INSTANCE reach; worked out by the reader
    effect_uniform uniforms[MATERIAL_MAX_UNIFORMS];
    effect_sampler samplers[MATERIAL_MAX_TEXTURES];
    effect_option options[EFFECT_MAX_OPTIONS];
} effect_interface;

typedef enum {
    BLEND_OPAQUE,
    BLEND_ALPHA,         // source * alpha + target * (1 - alpha)
    BLEND_ADDITIVE,      // source * alpha + target
    BLEND_PREMULTIPLIED, // source + target * (1 - alpha)
    BLEND_MULTIPLY,      // source * target
    BLEND_END,
} blend_mode;

typedef enum {
    CULL_NONE,
    CULL_BACK,
    CULL_FRONT,
    CULL_END,
} cull_mode;

// How a fragment's depth must compare with what is there, for it to be drawn.
typedef enum {
    COMPARE_LESS_EQUAL,
    COMPARE_LESS,
    COMPARE_EQUAL,
    COMPARE_GREATER_EQUAL,
    COMPARE_GREATER,
    COMPARE_NOT_EQUAL,
    COMPARE_ALWAYS,
    COMPARE_NEVER,
    COMPARE_END,
} depth_comparison;

typedef enum {
    STATE_DEPTH_TEST = 1,
    STATE_DEPTH_WRITE = 2,
    STATE_ALPHA_TO_COVERAGE = 4,
    STATE_FRUSTUM_CULLING = 8,
    STATE_CAST_SHADOWS = 16,
    STATE_DISCARDS = 32,        // the fragment stage can discard or writes depth, so a shadow needs it
    STATE_ANIMATED = 64,        // its shadow can change with kiln_time
    STATE_FOLLOWS_CAMERA = 128, // or with kiln_camera_position
    STATE_ALL_FLAGS = 255,
} effect_state_flags;

// How the booleans of effect_state are stored.
typedef enum {
    TRAIT_WRITES_COLOR = 1,
    TRAIT_WRITES_FRAG_DEPTH = 2,
    TRAIT_KEEPS_SHAPE = 4,
    ALL_TRAITS = 7,
} effect_traits;

typedef enum {
    STENCIL_KEEP,
    STENCIL_ZERO,
    STENCIL_REPLACE,
    STENCIL_INCREMENT, // up to 255
    STENCIL_DECREMENT, // down to 0
    STENCIL_INVERT,
    STENCIL_INCREMENT_WRAP,
    STENCIL_DECREMENT_WRAP,
    STENCIL_OPERATION_END,
} stencil_operation;

// A fragment is drawn if `reference` compares so with the stored value, both under `read_mask`.
typedef struct {
    uint8_t compare; // depth_comparison
    uint8_t reference, read_mask, write_mask;
    uint8_t pass, fail, depth_fail; // stencil_operation
} stencil_state;

_Static_assert(sizeof(stencil_state) == 7, "it is stored as it lies in memory");

// The state of an effect that has no `stencil`.
extern const stencil_state stencil_unused;

typedef struct {
    uint8_t blend, cull, depth_compare; // blend_mode, cull_mode, depth_comparison
    int8_t layer;
    uint8_t flags;
    // Added to each depth, so that negative is nearer: in the depth buffer's smallest steps, and times the slope.
    int32_t depth_bias;
    float slope_bias;
    bool writes_color;
    bool writes_frag_depth; // the fragment stage sets gl_FragDepth
    bool keeps_shape;       // the vertex stage is known to leave each vertex where the mesh has it
    stencil_state stencil;
} effect_state;

// The forms in which an effect's two shaders are compiled. Any vertex variant links with any fragment variant.
typedef enum {
    SHADER_VERTEX,
    SHADER_DEFORMED, // for skins and morph targets
    SHADER_FRAGMENT,
    SHADER_PEELED,  // for per-pixel transparency
    SHADER_DEPTH,   // for a cut-out in the passes that write only depth; it has no colour
    SHADER_SHADOW,  // for the pass in which a translucent effect tints its shadow
    SHADER_PREPASS, // for a lit cut-out in the depth pre-pass: the plain stage without its colour
    SHADER_BAKED,   // for a lit effect, in a view that has baked light or ambient occlusion
    SHADER_BAKED_PEELED,
    SHADER_VARIANT_END,
} shader_variant;

typedef struct {
    effect_interface inputs;
    byte_span interface_bytes; // what `inputs` points into
    unsigned version;
    effect_state state;
    size_t block_sizes[STAGE_END];
    byte_span code[SHADER_VARIANT_END]; // empty where the stage's plain variant serves
} effect_view;

static inline shader_stage variant_stage(shader_variant variant) {
    return variant < SHADER_FRAGMENT ? STAGE_VERTEX : STAGE_FRAGMENT;
}

static inline shader_variant plain_variant(shader_stage stage) {
    return stage == STAGE_VERTEX ? SHADER_VERTEX : SHADER_FRAGMENT;
}

bool effect_parse_interface(blob_reader *reader, effect_interface *inputs);
bool effect_parse(blob_reader *reader, target_platform platform, effect_view *effect);
// "GLSL", "DXBC" or "GLSL ES".
const char *effect_code_language(target_platform platform);

// The bytes from one of a uniform's vectors to the next, where it is kept.
static inline size_t uniform_stride(const effect_uniform *uniform) {
    return uniform->flags & INPUT_IN_INSTANCE ? (size_t)uniform->type.rows * UNIFORM_WORD_SIZE : UNIFORM_STRIDE;
}

// The first of that name, or NULL.
const effect_uniform *effect_find_uniform(const effect_interface *inputs, const char *name);
const effect_sampler *effect_find_sampler(const effect_interface *inputs, const char *name);

// A bit for each sampler slot that the stage reads.
uint32_t effect_stage_slots(const effect_interface *inputs, shader_stage stage);

const char *effect_choice_name(const effect_option *option, size_t index);

// "vertex" or "fragment".
const char *stage_name(shader_stage stage);

// The names that sources use. The first usage and the first default are "any" and "none".
extern const char *const sampler_type_names[SAMPLER_TYPE_END];
extern const char *const sampler_usage_names[SAMPLER_USAGE_END];
extern const char *const sampler_default_names[SAMPLER_DEFAULT_END];
extern const char *const blend_names[BLEND_END];
extern const char *const cull_names[CULL_END];
extern const char *const comparison_names[COMPARE_END];
extern const char *const stencil_operation_names[STENCIL_OPERATION_END];
