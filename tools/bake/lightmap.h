// The texels of a lightmap, from their places in the world to their finished light.
#pragma once

#include "bake/atlas.h"
#include "bake/gather.h"

typedef struct {
    gather_point point;
    float4 lookout; // a little above the surface, from where it is tested whether a wall lies between two texels
    float4 light;   // the last lane is its variance
    float4 gradient;
    float place[2]; // of the point, in texels from its tile's corner; a texel outside the chart takes the nearest point
    float area_share; // of a whole texel's area. It is small in a narrow chart, where most texels are on an edge
    uint32_t tile;
    uint32_t donor; // the texel whose light it shows: itself, unless it is buried and has a neighbour that is not
    int16_t cut;    // as format/bake_layout.h has it
    uint8_t scale;  // how many times its texels are doubled in size, for a chart that is too large for the density
    bool is_buried, is_backstage;
} lightmap_texel;

typedef struct {
    const lightmap_atlas *atlas;
    lightmap_texel *texels; // only those that a triangle shows, tile by tile
    uint32_t texel_count;
    uint32_t *texel_at; // for each of the atlas's, or ATLAS_NONE
    // A hash table of cubes in the world. Each bucket is a list of texels.
    uint32_t *buckets, *next_in_bucket;
    uint32_t bucket_mask;
} lightmap;

enum {
    MAX_NEIGHBOURS = 16
};

typedef struct {
    uint32_t texel;
    float distance; // in texels
} neighbour;

// texels.c: finds each texel's point, and the donors of those that are buried.
void lightmap_place_texels(lightmap *map, const lightmap_atlas *atlas, arena *memory, unsigned threads);

// neighbours.c: texels that are near each other in the world, whichever charts or objects they are of.
void lightmap_index_texels(lightmap *map, arena *memory);
// The nearest texels that are not buried and whose normals have at least this dot product with its own, nearest first.
size_t lightmap_find_neighbours(const lightmap *map, uint32_t texel, float min_facing, neighbour found[MAX_NEIGHBOURS]);

// denoise.c: removes noise, joins the charts at their seams, and gives buried texels their donors' light.
void lightmap_denoise(lightmap *map, int passes, unsigned threads);

// cuts.c: marks the cells that a wall passes through, so that filtering carries no light through it.
void lightmap_find_cuts(lightmap *map, unsigned threads);

// lookup.c: the texel at a place in a tile, or NULL if no triangle shows it.
lightmap_texel *lightmap_texel_at(const lightmap *map, const chart_tile *tile, uint32_t x, uint32_t y);
// The light at a ray's hit, on the side that it came from. False if that side has no lightmap.
bool lightmap_light_at(const lightmap *map, const ray *path, const ray_hit *hit, float4 *light);
