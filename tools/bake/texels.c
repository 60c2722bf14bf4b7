// Finds the point of a surface that each texel of the lightmap stands for.
#include "bake/lightmap.h"
#include "bake/parallel.h"

#include <string.h>

enum {
    MAX_UNBURYING_TRIES = 24
};

// All in texels.
#define INSET 0.02F // keeps a point on a triangle's edge out of the wall that meets it there
#define LOOKOUT_HEIGHT 0.25F
#define LARGEST_CELL 1.5F // before a tile counts as one of larger texels

// What a texel of the atlas is nearest to.
typedef struct {
    uint32_t triangle; // of the mesh, plus 1
    float weights[2], distance;
} coverage;

typedef struct {
    lightmap *map;
    coverage *covered;
    uint32_t *first_texels; // of each tile
} placing;

static bool has_area(const lightmap_atlas *atlas, const chart_tile *tile, uint32_t triangle) {
    return atlas->world->triangles[atlas->world->first_triangles[tile->instance] + triangle].normal[3] > 0;
}

// In texels. A texel over a groove that is much narrower than itself would show the groove's shade as a blotch, so it
// prefers a broad triangle that is up to this much farther away.
static float narrowness_of(const float4 corners[3]) {
    float4 first = corners[1] - corners[0], second = corners[2] - corners[0];
    float longest = greater(greater(length3(first), length3(second)), length3(second - first));
    return greater(0.5F - length3(cross3(first, second)) / greater(longest, FLT_MIN) / 2, 0);
}

// Bilinear filtering reads the texels up to a diagonal step from a triangle.
static void cover_tile(void *shared, size_t index) {
    const placing *self = shared;
    const lightmap_atlas *atlas = self->map->atlas;
    const chart_tile *tile = &atlas->tiles[index];
    const mesh_chart *chart = atlas_chart(atlas, tile);
    uint32_t count = 0;
    for (uint32_t i = 0; i < chart->triangle_count && tile->size[0] > 0; i++) {
        uint32_t triangle = atlas_mesh(atlas, tile->instance)->triangles[chart->first_triangle + i];
        if (!has_area(atlas, tile, triangle)) {
            continue;
        }
        float4 corners[3];
        atlas_corners(atlas, tile, triangle, corners);
        float penalty = narrowness_of(corners);
        float4 low = greatest_of(least_of(least_of(corners[0], corners[1]), corners[2]), splat(0));
        float4 end = greatest_of(greatest_of(corners[0], corners[1]), corners[2]) + 1;
        for (uint32_t y = (uint32_t)low[1]; y < tile->size[1] && (float)y <= end[1]; y++) {
            for (uint32_t x = (uint32_t)low[0]; x < tile->size[0] && (float)x <= end[0]; x++) {
                coverage *known = &self->covered[atlas_index(atlas, tile, x, y)];
                coverage here = { .triangle = triangle + 1 };
                here.distance = nearest_in_triangle(corners, (float4){ (float)x, (float)y, 0, 0 }, here.weights);
                bool is_within_reach = here.distance < 1.5F;
                here.distance += penalty;
                if (is_within_reach && (!known->triangle || here.distance < known->distance)) {
                    count += !known->triangle;
                    *known = here;
                }
            }
        }
    }
    self->first_texels[index + 1] = count;
}

static uint8_t scale_of(const lightmap_atlas *atlas, const chart_tile *tile) {
    float cell = 0;
    for (int axis = 0; axis < 2; axis++) {
        cell = greater(cell,
                       length3(atlas_side(atlas, tile, axis)) * atlas->density / greater(tile->size[axis] - 1.0F, 1));
    }
    uint8_t scale = 0;
    while (scale < 64 && cell > ldexpf(LARGEST_CELL, scale)) {
        scale++;
    }
    return scale;
}

static void place_texel(const lightmap_atlas *atlas, const coverage *covered, lightmap_texel *texel) {
    const bake_world *world = atlas->world;
    const chart_tile *tile = &atlas->tiles[texel->tile];
    uint32_t triangle = world->first_triangles[tile->instance] + covered->triangle - 1;
    float size = 1 / atlas->density;
    float u = covered->weights[0], v = covered->weights[1];
    float4 on_edge = world_point(world, triangle, u, v);
    float epsilon = world_epsilon(on_edge);
    float to_centre = length3(world_point(world, triangle, 1.0F / 3, 1.0F / 3) - on_edge);
    float inset = lesser(greater(INSET * size, 8 * epsilon) / greater(to_centre, FLT_MIN), 0.5F);
    u += (1.0F / 3 - u) * inset;
    v += (1.0F / 3 - v) * inset;

    float side = tile->is_back ? -1 : 1;
    float4 face = world->triangles[triangle].normal * side;
    face[3] = 0;
    float4 normal = world_shading_normal(world, triangle, u, v) * side;
    float4 position = world_point(world, triangle, u, v) + face * epsilon;
    texel->point = (gather_point){ { position, dot3(normal, face) > 0.1F ? normal : face }, face };
    texel->is_buried = world_buries(world, position, face, size / 2);

    ray_hit above = { .distance = 2 * LOOKOUT_HEIGHT * size };
    bvh_nearest(&world->solid, &(ray){ position, face, 0, above.distance }, &above);
    texel->lookout = position + face * (above.distance / 2);
    float4 corners[3];
    atlas_corners(atlas, tile, covered->triangle - 1, corners);
    float4 place = point_of(corners, u, v);
    texel->place[0] = place[0];
    texel->place[1] = place[1];
}

// A narrow chart, such as the side of a plinth, may have all its texels under the floor though its edge shows. Such a
// texel moves to the nearest corner or middle of an edge that is not buried.
static void unbury_texel(const lightmap_atlas *atlas, float4 centre, lightmap_texel *texel) {
    static const float points[6][2] = { { 0.5F, 0 }, { 0.5F, 0.5F }, { 0, 0.5F }, { 0, 0 }, { 1, 0 }, { 0, 1 } };
    const chart_tile *tile = &atlas->tiles[texel->tile];
    const mesh_chart *chart = atlas_chart(atlas, tile);
    for (uint32_t i = 0; i < chart->triangle_count * 6 && i < MAX_UNBURYING_TRIES; i++) {
        uint32_t triangle = atlas_mesh(atlas, tile->instance)->triangles[chart->first_triangle + i / 6];
        coverage tried = { triangle + 1, { points[i % 6][0], points[i % 6][1] }, 0 };
        float4 corners[3];
        atlas_corners(atlas, tile, triangle, corners);
        if (has_area(atlas, tile, triangle) &&
            length3(point_of(corners, tried.weights[0], tried.weights[1]) - centre) < 0.75F) {
            lightmap_texel moved = *texel;
            place_texel(atlas, &tried, &moved);
            if (!moved.is_buried) {
                *texel = moved;
                return;
            }
        }
    }
}

static void place_tile(void *shared, size_t index) {
    const placing *self = shared;
    lightmap *map = self->map;
    const chart_tile *tile = &map->atlas->tiles[index];
    uint32_t next = self->first_texels[index];
    uint8_t scale = scale_of(map->atlas, tile);
    for (uint32_t y = 0; y < tile->size[1]; y++) {
        for (uint32_t x = 0; x < tile->size[0]; x++) {
            size_t at = atlas_index(map->atlas, tile, x, y);
            if (self->covered[at].triangle) {
                map->texels[next] = (lightmap_texel){ .tile = (uint32_t)index, .donor = next, .scale = scale };
                place_texel(map->atlas, &self->covered[at], &map->texels[next]);
                if (map->texels[next].is_buried && (tile->size[0] == 1 || tile->size[1] == 1)) {
                    unbury_texel(map->atlas, (float4){ (float)x, (float)y, 0, 0 }, &map->texels[next]);
                }
                map->texel_at[at] = next++;
            }
        }
    }
}

// Its own chart's texels are on the same surface for certain, so they count as nearer.
static void find_donor(void *shared, size_t index) {
    const lightmap *map = shared;
    lightmap_texel *texel = &map->texels[index];
    neighbour found[MAX_NEIGHBOURS];
    size_t count = texel->is_buried ? lightmap_find_neighbours(map, (uint32_t)index, 0.5F, found) : 0;
    if (texel->is_buried && count == 0) {
        count = lightmap_find_neighbours(map, (uint32_t)index, -0.5F, found);
    }
    float least = FLT_MAX;
    for (size_t i = 0; i < count; i++) {
        float distance = found[i].distance + (map->texels[found[i].texel].tile == texel->tile ? 0.0F : 1.0F);
        if (distance < least) {
            least = distance;
            texel->donor = found[i].texel;
        }
    }
}

void lightmap_place_texels(lightmap *map, const lightmap_atlas *atlas, arena *memory, unsigned threads) {
    size_t area = (size_t)atlas->width * atlas->height;
    *map = (lightmap){ atlas, .texel_at = memset(arena_allocate(memory, area * sizeof(uint32_t)), 0xFF,
                                                 area * sizeof(uint32_t)) };
    arena scratch = { 0 };
    placing work = { map, ARENA_NEW(&scratch, coverage, area), ARENA_NEW(&scratch, uint32_t, atlas->tile_count + 1) };
    parallel_for(threads, atlas->tile_count, cover_tile, &work);
    for (size_t i = 0; i < atlas->tile_count; i++) {
        work.first_texels[i + 1] += work.first_texels[i];
    }
    map->texel_count = work.first_texels[atlas->tile_count];
    map->texels = ARENA_NEW(memory, lightmap_texel, map->texel_count);
    parallel_for(threads, atlas->tile_count, place_tile, &work);
    arena_free(&scratch);
    lightmap_index_texels(map, memory);
    parallel_for(threads, map->texel_count, find_donor, map);
}
