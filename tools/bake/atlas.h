// Decides which instances get a lightmap and how dense it is, and gives each side of each of their charts a tile in it.
#pragma once

#include "bake/charts.h"
#include "bake/world.h"

enum {
    ATLAS_MAX_CELLS = 512 // along a tile's side. A larger chart, such as a vast ground, gets larger texels
};

#define ATLAS_NONE UINT32_MAX

// A chart's edges run through the centres of its tile's outer texels. So tiles need no padding, and the pieces of a kit
// have texels at the same points where they meet.
typedef struct {
    uint32_t instance, chart;
    bool is_back;
    uint16_t corner[2], size[2]; // in texels; the size is 0 for a side that nobody can see
} chart_tile;

typedef struct {
    const bake_world *world;
    unwrapped_mesh *meshes; // without charts where no instance needs them
    uint32_t *first_tiles;  // of each instance, or ATLAS_NONE for one that the probes light
    chart_tile *tiles;      // the front and then the back of each chart
    size_t tile_count;
    float density;        // texels to a unit
    float wanted_density; // more than that where the level is too large for it
    uint32_t width, height;
} lightmap_atlas;

void atlas_build(lightmap_atlas *atlas, const bake_world *world, arena *memory, unsigned threads);

const unwrapped_mesh *atlas_mesh(const lightmap_atlas *atlas, uint32_t instance);
// Of a tile's texel among all the atlas's, row by row.
size_t atlas_index(const lightmap_atlas *atlas, const chart_tile *tile, uint32_t x, uint32_t y);
// A triangle of the mesh, in texels from the tile's corner. Along a side of one texel, the chart is squeezed around
// that.
void atlas_corners(const lightmap_atlas *atlas, const chart_tile *tile, uint32_t triangle, float4 corners[3]);
const mesh_chart *atlas_chart(const lightmap_atlas *atlas, const chart_tile *tile);
// A side of the tile's chart, in the world.
float4 atlas_side(const lightmap_atlas *atlas, const chart_tile *tile, int axis);
// The tile that a side of a chart is drawn with: a single-sided surface has only its front. `front` is the front's
// tile.
const chart_tile *atlas_tile_of_side(const lightmap_atlas *atlas, const chart_tile *front, bool is_back);
