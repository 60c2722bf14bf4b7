// A view's shadow maps, which last from frame to frame so that only those that change are drawn again.
//
// The atlas has the sun's four cascades in a square, and to the right of that a square for the other lights. The
// second is a grid of cells, numbered along a Z-order curve, so that a tile whose side is a power of two is an aligned
// run of cells.
#pragma once

#include "base/array.h"
#include "base/failure.h"
#include "gpu/gpu.h"
#include "render/shadow_blocks.h"

#include <kiln/kiln.h>

enum {
    CASCADE_COUNT = 4,
    SHADOW_CELL_SIZE = 32,   // texels across the smallest tile
    MAX_LIGHT_TEXELS = 4096, // across the lights' square
    CASCADE_BLOCKS = MAX_BLOCKS_ACROSS * MAX_BLOCKS_ACROSS,
};

// The maps of a point light or a spot light.
typedef struct {
    uint64_t key; // a hash of where the light is and where it points
    float reach;  // of the maps, which is at least its range
    int map_count;
    int size; // texels across each map
    bool is_placed;
    uint16_t cells[GPU_CUBE_FACES]; // the first of each map's tile
} light_maps;

// A light that casts in the view in hand.
typedef struct {
    const kiln_lamp *light;
    float distance;   // from the camera
    float4 sphere;    // around all that its maps reach, with the radius in the last lane
    int held_size;    // of the maps that it had before, or 0
    bool is_occluded; // it still has its tiles, so that the other lights get the same ones as without occlusion culling
    light_maps maps;
} shadowed_light;

typedef struct {
    gpu_image *depth, *transmittance;      // the second only once some caster has needed it
    int cascade_size, light_side;          // either may be 0
    uint64_t cascade_keys[CASCADE_COUNT];  // hashes of their last viewpoints
    bool cascade_has_moved[CASCADE_COUNT]; // in the last frame
    // Of what each block holds, or 0: the cascades' in turn, and then each tile's from the number of its first cell.
    uint64_t *signatures;
    ARRAY_OF(light_maps) lights; // those that have tiles, whether or not they are in view
    unsigned idle_frames;
} shadow_atlas;

static inline int shadow_atlas_width(const shadow_atlas *atlas) {
    return 2 * atlas->cascade_size + atlas->light_side;
}

static inline int shadow_atlas_height(const shadow_atlas *atlas) {
    return 2 * atlas->cascade_size > atlas->light_side ? 2 * atlas->cascade_size : atlas->light_side;
}

static inline uint64_t *shadow_atlas_signatures(const shadow_atlas *atlas, const light_maps *maps, int map) {
    return &atlas->signatures[CASCADE_COUNT * CASCADE_BLOCKS + maps->cells[map]];
}

// What a view needs of its atlas.
typedef struct {
    int cascade_size;
    bool has_transmittance;
    shadowed_light *lights;
    size_t light_count;
} atlas_request;

// NULL if it has none with that key.
const light_maps *shadow_atlas_find(const shadow_atlas *atlas, uint64_t key);

// Makes the images if need be, and gives each light its tiles. A light keeps those that it has where it can.
bool shadow_atlas_prepare(shadow_atlas *atlas, gpu_device *device, const atlas_request *request, failure *error);

// Records what the lights' tiles hold, once they have been drawn.
void shadow_atlas_keep(shadow_atlas *atlas, const shadowed_light *lights, size_t count);

gpu_rectangle shadow_atlas_tile(const shadow_atlas *atlas, const light_maps *maps, int map);

// Frees it, and leaves it ready to be used again.
void shadow_atlas_close(shadow_atlas *atlas, gpu_device *device);
