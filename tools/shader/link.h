// Finds what each stage takes and gives, checks it, and joins the stages by name.
#pragma once

#include "shader/shader.h"
#include "shader/source.h"
#include "shader/spirv.h"

enum {
    MAX_VARYING_REGISTERS = 15, // what OpenGL 3.3 and shader model 4 both promise, beside the position
    INSTANCE_VECTORS = EFFECT_MAX_INSTANCE_WORDS / 4,
};

typedef struct {
    uint32_t variable;
    uint32_t slot; // a uniform's or a sampler's index in the interface, an attribute's location, a varying's register
} binding;

typedef LIST_OF(binding) binding_list;

// What all of an effect's stages agree on, so that either vertex stage can go with either fragment stage.
//
// The registers between them hold the user's varyings, then the instance's vectors, then w, then the centroid
// copies of the guarded varyings.
typedef struct {
    const effect_interface *inputs;
    size_t block_sizes[STAGE_END];
    uint32_t varying_registers;
    uint32_t instance_vectors[STAGE_END]; // that reach each stage, from the first
    bool passes_w;                        // for gl_FragCoord.w: Wine and Windows disagree on what SV_Position.w holds
    uint32_t guarded_varyings;            // a bit for each one's register; see link_guards
} stage_linkage;

// What a fragment stage writes of its output variable.
typedef enum {
    OUTPUT_COLOR,
    OUTPUT_ALPHA, // with black
    OUTPUT_NONE,
} fragment_output;

// The lists have only what the stage's code uses.
typedef struct {
    shader_source source;
    spirv_module module;
    fragment_output output;
    bool is_prepass;
    const stage_linkage *linkage;
    binding_list parameters;      // uniforms in the stage's block
    binding_list instance_values; // and those among the instance's words
    binding_list samplers, attributes;
    binding_list varyings; // in the order of their registers
    uint32_t frame_block;  // a variable, or 0
    uint32_t color;        // the fragment shader's output variable
} linked_stage;

typedef struct {
    const shader_request *request;
    effect_interface *inputs;
    linked_stage *stages[SHADER_VARIANT_END]; // the vertex stage, the fragment stage, then their variants
    size_t stage_count;
    stage_linkage linkage;
} linked_effect;

// 1 over the square of how far a guarded varying with so many components may be from its value at the centroid. The
// short ones are mostly texture coordinates, in which a small error is many texels.
static inline float extrapolation_weight(uint32_t size) {
    return size <= 2 ? 40 * 40 : 4 * 4;
}

// The other variants draw into images with one sample.
static inline bool stage_has_guards(const linked_stage *stage) {
    return (stage->output == OUTPUT_COLOR || stage->is_prepass) && stage->linkage->guarded_varyings;
}

static inline bool varying_is_guarded(const linked_stage *stage, binding varying) {
    return stage_has_guards(stage) && (stage->linkage->guarded_varyings >> varying.slot & 1);
}

// Mesa's software drivers correct a centroid's values for perspective with the w of the pixel's centre. So a 1 is
// passed at the centroid too, in this register, and divides them. It is computed, since a constant would never be
// interpolated.
static inline uint32_t centroid_one_register(const stage_linkage *linkage) {
    return linkage->varying_registers + linkage->instance_vectors[STAGE_FRAGMENT] + linkage->passes_w;
}

// The register that holds the centroid copy of the guarded varying in `slot`. For a slot past all the varyings, it is
// the first that is free.
static inline uint32_t centroid_register(const stage_linkage *linkage, uint32_t slot) {
    uint32_t earlier = (uint32_t)__builtin_popcount(linkage->guarded_varyings & ((1U << slot) - 1));
    return centroid_one_register(linkage) + (linkage->guarded_varyings != 0) + earlier;
}

// A vertex shader's varyings take the interpolation that the fragment shader asks for.
bool link_varyings(linked_effect *effect);
// It comes second, since the instance's words can only take the registers that the varyings leave.
bool link_uniforms(linked_effect *effect);
// With multisampling, a triangle is shaded at the centre of each pixel that it touches, which may lie outside it.
// Across a thin triangle, a varying is then extrapolated far past its values at the vertices, and the picture speckles.
// Interpolating at the centroid of the covered samples ends that, but spoils derivatives along every edge. So guarded
// varyings are interpolated both ways, and take the centroid's values only where the two are far apart (after Vlachos,
// "Advanced VR Rendering", 2015). They all change together, which keeps the ratios of their derivatives, and so a
// tangent that is made from those. This comes last, and takes only the registers that nothing else wants.
void link_guards(linked_effect *effect);
