// Finds the point of a surface that each texel of the lightmap stands for.
#include "bake/lightmap.h"
#include "bake/parallel.h"

#include <string.h>

enum {
    MAX_UNBURYING_TRIES = 24,
    CROWDING_RAYS = 12,
    NARROW_TILE = 4, // texels across, at most
};

// All in texels.
#define INSET 0.02F // keeps a point on a triangle's edge out of the wall that meets it there
#define LOOKOUT_HEIGHT 0.25F
#define OVERLAP_REACH 2.0F
#define LARGEST_CELL 1.5F // before a tile counts as one of larger texels

// The share of its height that a ray loses, to look for what stands beside a point.
#define SKIMMING 0.7F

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

// The outer texels aim a little inside their tile. The later step towards a triangle's middle is not enough, because in
// a long thin triangle it runs along the edge.
static float4 aim_of(const chart_tile *tile, uint32_t x, uint32_t y) {
    float4 aim = { (float)x, (float)y, 0, 0 };
    for (int axis = 0; axis < 2; axis++) {
        aim[axis] = tile->size[axis] > 1 ? clamped(aim[axis], INSET, tile->size[axis] - 1.0F - INSET) : 0;
    }
    return aim;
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
                here.distance = nearest_in_triangle(corners, aim_of(tile, x, y), here.weights);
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

// Of a few short rays that skim a surface, how many meet something, and how many of those meet the inside of a solid.
typedef struct {
    int hits, insides;
} crowding;

static crowding crowding_of(const bake_world *world, float4 point, float4 normal, float reach) {
    crowding found = { 0 };
    for (uint32_t i = 0; i < CROWDING_RAYS; i++) {
        float square[2];
        even_point(i + 1, (const uint32_t[]){ 0, 0 }, square);
        float4 direction = cosine_direction(normal, square);
        direction = unit3(direction - normal * (SKIMMING * dot3(direction, normal)));
        ray_hit hit;
        if (bvh_nearest(&world->solid, &(ray){ point, direction, 0, reach }, &hit)) {
            found.hits++;
            found.insides += dot3(world->triangles[hit.id].normal, direction) > 0 &&
                             bake_back_is_inside(world_material(world, hit.id));
        }
    }
    return found;
}

// Where cushions or bars overlap, a point inside one also sees the fronts of the others, and so does not seem buried.
// It would blacken what shows beside it. A broad chart needs more proof, since up to half of the rays from a floor meet
// the back of a wall that is only a plane.
static bool is_in_overlap(const bake_world *world, const chart_tile *tile, const gather_point *point, float size) {
    bool is_narrow = tile->size[0] <= NARROW_TILE || tile->size[1] <= NARROW_TILE;
    int insides = crowding_of(world, point->at.position, point->face_normal, OVERLAP_REACH * size).insides;
    return insides > (is_narrow ? CROWDING_RAYS / 4 : CROWDING_RAYS * 7 / 12);
}

// A moulding, a rug or a fold that is much lower than a texel is wide shades only a sliver of it. A texel that happens
// to lie in that sliver would spread it into a smudge, so it takes its light from above the obstacle.
static void rise_above_details(const bake_world *world, float size, lightmap_texel *texel) {
    float4 face = texel->point.face_normal;
    int below = crowding_of(world, texel->point.at.position, face, size / 2).hits;
    if (below > 0 && 2 * crowding_of(world, texel->lookout, face, size / 2).hits <= below) {
        texel->point.at.position = texel->lookout;
    }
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
    texel->is_buried = world_buries(world, position, face, size / 2) || is_in_overlap(world, tile, &texel->point, size);

    ray_hit above = { .distance = 2 * LOOKOUT_HEIGHT * size };
    bvh_nearest(&world->solid, &(ray){ position, face, 0, above.distance }, &above);
    texel->lookout = position + face * (above.distance / 2);
    if (!texel->is_buried) {
        rise_above_details(world, size, texel);
    }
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

// How much of a whole texel's area each of a tile's texels stands for.
static float area_share_of(const lightmap_atlas *atlas, const chart_tile *tile, uint32_t texel_count) {
    const mesh_chart *chart = atlas_chart(atlas, tile);
    const uint32_t *triangles = atlas_mesh(atlas, tile->instance)->triangles + chart->first_triangle;
    const world_triangle *placed = atlas->world->triangles + atlas->world->first_triangles[tile->instance];
    float area = 0;
    for (uint32_t i = 0; i < chart->triangle_count; i++) {
        area += placed[triangles[i]].normal[3];
    }
    return lesser(area * atlas->density * atlas->density / greater((float)texel_count, 1), 1);
}

static void place_tile(void *shared, size_t index) {
    const placing *self = shared;
    lightmap *map = self->map;
    const chart_tile *tile = &map->atlas->tiles[index];
    uint32_t next = self->first_texels[index];
    uint8_t scale = scale_of(map->atlas, tile);
    float area_share = area_share_of(map->atlas, tile, self->first_texels[index + 1] - next);
    for (uint32_t y = 0; y < tile->size[1]; y++) {
        for (uint32_t x = 0; x < tile->size[0]; x++) {
            size_t at = atlas_index(map->atlas, tile, x, y);
            if (self->covered[at].triangle) {
                map->texels[next] = (lightmap_texel){
                    .tile = (uint32_t)index, .donor = next, .area_share = area_share, .scale = scale
                };
                place_texel(map->atlas, &self->covered[at], &map->texels[next]);
                if (map->texels[next].is_buried && (tile->size[0] == 1 || tile->size[1] == 1)) {
                    unbury_texel(map->atlas, (float4){ (float)x, (float)y, 0, 0 }, &map->texels[next]);
                }
                map->texel_at[at] = next++;
            }
        }
    }
}

// In texels. Its own chart is the same surface for certain. The other side of its own cloth or leaf is near, and in a
// fold faces the same way, but has quite another light.
static float donor_penalty(const lightmap *map, const lightmap_texel *texel, const lightmap_texel *donor) {
    const chart_tile *own = &map->atlas->tiles[texel->tile], *other = &map->atlas->tiles[donor->tile];
    return own == other ? 0 : own->instance == other->instance && own->is_back != other->is_back ? 4 : 1;
}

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
        float distance = found[i].distance + donor_penalty(map, texel, &map->texels[found[i].texel]);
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
