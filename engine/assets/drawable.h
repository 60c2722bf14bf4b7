// What the renderer reads of loaded assets. It writes to none of this.
#pragma once

#include "format/mesh.h"
#include "format/uniform.h"
#include "gpu/gpu.h"

#include <kiln/kiln.h>
#include <string.h>

typedef enum {
    FRAGMENT_PLAIN,
    FRAGMENT_PEELED,  // keeps only what lies between two depths
    FRAGMENT_NONE,    // for passes that want only depth
    FRAGMENT_SHADOW,  // for the pass that tints shadows
    FRAGMENT_PREPASS, // as FRAGMENT_NONE, but it covers exactly the samples that the plain one does
    FRAGMENT_BAKED,   // these two stand for the first two where there is baked light or ambient occlusion
    FRAGMENT_BAKED_PEELED,
    FRAGMENT_VARIANT_END,
} fragment_variant;

enum {
    MAX_VALUE_VECTORS = ATTRIBUTE_COUNT - ATTRIBUTE_VALUES
};

// Copies an instance's values. Given a plain loop, gcc starts a string instruction that costs as much as a whole draw.
static inline void copy_value_vectors(void *to, const void *from, size_t count) {
#pragma GCC unroll MAX_VALUE_VECTORS
    for (size_t vector = 0; vector < MAX_VALUE_VECTORS; vector++) {
        if (vector < count) {
            memcpy((char *)to + vector * UNIFORM_STRIDE, (const char *)from + vector * UNIFORM_STRIDE, UNIFORM_STRIDE);
        }
    }
}

typedef struct {
    // By whether the mesh is deformed. Where the effect lacks a variant, the plain program stands in its place.
    gpu_program *programs[2][FRAGMENT_VARIANT_END];
    gpu_pipeline pipeline; // but for what the object and the pass decide
    uint32_t serial;       // rises with each asset that is loaded, and orders draws
    int8_t layer;
    bool frustum_culling, casts_shadows, can_peel;
    bool is_animated, follows_camera; // its shadow can change with the time, or with the camera's position
    bool can_reverse_depth;
    bool discards; // or writes its own depth, so that its fragment stage shapes its shadow
    bool writes_frag_depth, keeps_shape;
    uint32_t vertex_slots; // a bit for each sampler that the vertex stage may read
    uint8_t value_vectors; // per-instance values, of 16 bytes each
    uint8_t sampler_count;
    uint8_t engine_images[GPU_MAX_BINDINGS]; // the engine_image of each slot
    uint16_t engine_images_used;             // a bit for each engine_image but IMAGE_OF_MATERIAL
} drawable_effect;

typedef struct {
    const drawable_effect *effect;
    uint32_t serial;
    uint32_t version;            // tells apart the copies with that serial, which changes within a frame leave behind
    uint8_t primitive;           // gpu_primitive
    byte_span blocks[STAGE_END]; // by shader_stage
    const void *values;          // the effect's value_vectors, for an object that brings none
    const gpu_binding *textures; // the effect's sampler_count, with no image in the engine's slots
    // A material, or NULL. A reload can close the chain into a ring, so walks stop at MATERIAL_MAX_PASSES.
    struct asset *next_pass;
} drawable_material;

typedef struct {
    gpu_elements triangles, edges; // there are no edges before mesh_prepare_edges
    float error;
} mesh_detail;

// A large flat face of a mesh: convex, and counter-clockwise.
typedef struct {
    uint32_t count;
    float corners[MESH_OCCLUDER_CORNERS][3];
} mesh_occluder;

typedef struct {
    float center[3], half_size[3];
    uint32_t level_count, vertex_count, morph_count;
    gpu_buffer *vertex_buffer, *triangle_buffer, *edge_buffer;
    gpu_image *morphs;          // or NULL
    uint32_t extra_joint_row;   // where a vertex's joints after the fourth start in `morphs`, plus 1; 0 if it has none
    uint32_t tangent_morph_row; // where the tangents start in `morphs`, or 0 if it has none
    bool has_paged_morphs;
    bool changing; // its buffers can be written again
    gpu_stream vertices;
    kiln_bounds bounds;
    mesh_detail levels[MESH_MAX_LEVELS];
    uint32_t occluder_count;
    mesh_occluder *occluders;
} loaded_mesh;
