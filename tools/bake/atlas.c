#include "bake/atlas.h"

#include "bake/parallel.h"
#include "base/lookup.h"
#include "format/bake_layout.h"
#include "os/threads.h"

#include <stdlib.h>

enum {
    MAX_CHARTS = 1 << 18,
    MAX_TEXELS = 1 << 22,
    // Without a stated density, a small scene gets a higher one than usual, and a large scene a lower one.
    FEWEST_DEFAULT_TEXELS = 40000,
    MAX_DEFAULT_TEXELS = 1 << 21,
    SMALLEST_WIDTH = 512,
    BACK_SIDE_TESTS = 6,
};

#define DEFAULT_DENSITY 8.0F
#define HIGHEST_DEFAULT_DENSITY 4096.0F
#define DRAFT_DENSITY_SHARE 0.5F
#define DENSITY_STEP 1.125F
// An instance that is fewer texels across than this is lit by the probes.
#define SMALLEST_INSTANCE 1.5F

const mesh_chart *atlas_chart(const lightmap_atlas *atlas, const chart_tile *tile) {
    return &atlas->meshes[atlas->world->scene->instances[tile->instance].mesh].charts.items[tile->chart];
}

float4 atlas_side(const lightmap_atlas *atlas, const chart_tile *tile, int axis) {
    return instance_direction(&atlas->world->scene->instances[tile->instance], atlas_chart(atlas, tile)->sides[axis]);
}

size_t atlas_index(const lightmap_atlas *atlas, const chart_tile *tile, uint32_t x, uint32_t y) {
    return (size_t)(tile->corner[1] + y) * atlas->width + tile->corner[0] + x;
}

const unwrapped_mesh *atlas_mesh(const lightmap_atlas *atlas, uint32_t instance) {
    return &atlas->meshes[atlas->world->scene->instances[instance].mesh];
}

void atlas_corners(const lightmap_atlas *atlas, const chart_tile *tile, uint32_t triangle, float4 corners[3]) {
    const unwrapped_mesh *mesh = atlas_mesh(atlas, tile->instance);
    for (uint32_t corner = 0; corner < 3; corner++) {
        const float *uv = mesh->vertices.items[mesh->indices[triangle * 3 + corner]].uv;
        corners[corner] = splat(0);
        for (int axis = 0; axis < 2; axis++) {
            corners[corner][axis] =
                tile->size[axis] > 1 ? uv[axis] * (float)(tile->size[axis] - 1) : (uv[axis] - 0.5F) / 2;
        }
    }
}

static const bake_material *material_of(const lightmap_atlas *atlas, uint32_t instance) {
    return &atlas->world->scene->materials[atlas->world->scene->instances[instance].material];
}

const chart_tile *atlas_tile_of_side(const lightmap_atlas *atlas, const chart_tile *front, bool is_back) {
    return front + (is_back && material_of(atlas, front->instance)->double_sided);
}

typedef struct {
    lightmap_atlas *atlas;
    const bool *is_needed;
    arena *arenas; // one for each thread
} unwrapping;

static void unwrap_one(void *shared, size_t mesh, unsigned thread) {
    const unwrapping *self = shared;
    if (self->is_needed[mesh]) {
        charts_unwrap(&self->atlas->world->scene->meshes[mesh], &self->arenas[thread], &self->atlas->meshes[mesh]);
    }
}

static void unwrap_meshes(lightmap_atlas *atlas, arena *memory, unsigned threads) {
    const bake_scene *scene = atlas->world->scene;
    bool *is_needed = ARENA_NEW(memory, bool, scene->mesh_count);
    for (uint32_t i = 0; i < scene->instance_count; i++) {
        is_needed[scene->instances[i].mesh] |= material_of(atlas, i)->is_lit != 0;
    }
    atlas->meshes = ARENA_NEW(memory, unwrapped_mesh, scene->mesh_count);
    unwrapping work = { atlas, is_needed, ARENA_NEW(memory, arena, threads) };
    os_run_tasks(threads, scene->mesh_count, unwrap_one, &work);
    for (unsigned i = 0; i < threads; i++) {
        arena_adopt(memory, &work.arenas[i]);
    }
}

static float extent_of(const lightmap_atlas *atlas, uint32_t instance) {
    bounds3 bounds = atlas->world->instance_bounds[instance];
    return length3(greatest_of(bounds.high - bounds.low, splat(0)));
}

static size_t chart_count_of(const lightmap_atlas *atlas, uint32_t instance) {
    return atlas->meshes[atlas->world->scene->instances[instance].mesh].charts.count;
}

// Instances with the largest charts come first, so it is foliage and rubble that are left to the probes.
static void make_tiles(lightmap_atlas *atlas, float smallest_extent, arena *memory) {
    uint32_t count = atlas->world->scene->instance_count;
    ranked *order = ARENA_NEW(memory, ranked, count);
    for (uint32_t i = 0; i < count; i++) {
        order[i] = (ranked){ extent_of(atlas, i) / sqrtf((float)chart_count_of(atlas, i) + 1), i };
    }
    qsort(order, count, sizeof *order, compare_ranked);
    size_t chart_count = 0;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t instance = order[i].index;
        size_t charts = chart_count_of(atlas, instance);
        bool fits = material_of(atlas, instance)->is_lit && charts > 0 && chart_count + charts <= MAX_CHARTS &&
                    extent_of(atlas, instance) >= smallest_extent;
        atlas->first_tiles[instance] = fits ? 0 : ATLAS_NONE;
        chart_count += fits ? charts : 0;
    }
    atlas->tiles = ARENA_NEW(memory, chart_tile, chart_count * 2);
    atlas->tile_count = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (atlas->first_tiles[i] == ATLAS_NONE) {
            continue;
        }
        atlas->first_tiles[i] = (uint32_t)atlas->tile_count;
        for (uint32_t side = 0; side < chart_count_of(atlas, i) * 2; side++) {
            uint16_t size = side % 2 == 0 || material_of(atlas, i)->double_sided;
            atlas->tiles[atlas->tile_count++] = (chart_tile){ i, side / 2, side % 2, .size = { size, size } };
        }
    }
}

// Gives the number of texels in all the tiles.
static size_t size_tiles(lightmap_atlas *atlas, float density) {
    size_t total = 0;
    for (chart_tile *tile = atlas->tiles; tile < atlas->tiles + atlas->tile_count; tile++) {
        for (int axis = 0; axis < 2 && tile->size[0] > 0; axis++) {
            float cells = length3(atlas_side(atlas, tile, axis)) * density + 0.5F;
            tile->size[axis] = (uint16_t)(1 + clamped(cells, 0, ATLAS_MAX_CELLS));
        }
        total += (size_t)tile->size[0] * tile->size[1];
    }
    return total;
}

// Exporters make most materials double-sided, though the back of a closed mesh is inside it.
static void drop_hidden_back(void *shared, size_t index) {
    const lightmap_atlas *atlas = shared;
    const bake_world *world = atlas->world;
    chart_tile *tile = &atlas->tiles[index];
    if (!tile->is_back || tile->size[0] == 0) {
        return;
    }
    const mesh_chart *chart = atlas_chart(atlas, tile);
    const uint32_t *triangles = atlas->meshes[world->scene->instances[tile->instance].mesh].triangles;
    uint32_t tests = tile->size[0] * tile->size[1] > BACK_SIDE_TESTS ? BACK_SIDE_TESTS : 1;
    for (uint32_t i = 0; i < tests; i++) {
        static const float points[3][2] = { { 0.15F, 0.15F }, { 0.7F, 0.15F }, { 0.15F, 0.7F } };
        uint32_t triangle = world->first_triangles[tile->instance] +
                            triangles[chart->first_triangle + (uint64_t)i * chart->triangle_count / tests];
        float4 normal = unit3(-world->triangles[triangle].normal);
        float4 point = world_point(world, triangle, points[i % 3][0], points[i % 3][1]);
        if (!world_buries(world, point + normal * world_epsilon(point), normal, 0.5F / atlas->density)) {
            return;
        }
    }
    tile->size[0] = tile->size[1] = 0;
}

// Shelves, from the tallest tile down. Texel (0, 0) stays black, for the sides that nobody can see.
static uint32_t pack_tiles(lightmap_atlas *atlas, const ranked *order) {
    uint32_t x = 1, y = 0, shelf_height = 1;
    for (size_t i = 0; i < atlas->tile_count && atlas->tiles[order[i].index].size[0] > 0; i++) {
        chart_tile *tile = &atlas->tiles[order[i].index];
        if (x + tile->size[0] > atlas->width) {
            x = 0;
            y += shelf_height;
            shelf_height = 0;
        }
        tile->corner[0] = (uint16_t)x;
        tile->corner[1] = (uint16_t)y;
        x += tile->size[0];
        shelf_height = tile->size[1] > shelf_height ? tile->size[1] : shelf_height;
    }
    return y + shelf_height;
}

static bool try_packing(lightmap_atlas *atlas, ranked *order) {
    uint32_t widest = 0;
    for (uint32_t i = 0; i < atlas->tile_count; i++) {
        order[i] = (ranked){ atlas->tiles[i].size[1], i };
        widest = atlas->tiles[i].size[0] > widest ? atlas->tiles[i].size[0] : widest;
    }
    qsort(order, atlas->tile_count, sizeof *order, compare_ranked);
    for (atlas->width = widest < SMALLEST_WIDTH ? SMALLEST_WIDTH : 2 * SMALLEST_WIDTH;; atlas->width *= 2) {
        atlas->height = pack_tiles(atlas, order);
        if (atlas->height <= atlas->width / 2 || atlas->width == BAKE_MAX_WIDTH) {
            return atlas->height <= BAKE_NUMBER_BIAS;
        }
    }
}

static float default_density(lightmap_atlas *atlas) {
    float density = DEFAULT_DENSITY;
    while (atlas->tile_count > 0 && density < HIGHEST_DEFAULT_DENSITY &&
           size_tiles(atlas, density * DENSITY_STEP) < FEWEST_DEFAULT_TEXELS) {
        density *= DENSITY_STEP;
    }
    return density;
}

void atlas_build(lightmap_atlas *atlas, const bake_world *world, arena *memory, unsigned threads) {
    const bake_scene *scene = world->scene;
    *atlas = (lightmap_atlas){ world, .first_tiles = ARENA_NEW(memory, uint32_t, scene->instance_count) };
    unwrap_meshes(atlas, memory, threads);
    atlas->density = scene->texels_per_unit;
    if (atlas->density == 0) {
        make_tiles(atlas, 0, memory);
        atlas->density = default_density(atlas);
    }
    make_tiles(atlas, SMALLEST_INSTANCE / atlas->density, memory);
    size_tiles(atlas, atlas->density);
    parallel_for(threads, atlas->tile_count, drop_hidden_back, atlas);

    float share = scene->is_draft ? DRAFT_DENSITY_SHARE : 1;
    float most = (scene->texels_per_unit == 0 ? MAX_DEFAULT_TEXELS : MAX_TEXELS) * share * share;
    atlas->wanted_density = atlas->density *= share;
    ranked *order = ARENA_NEW(memory, ranked, atlas->tile_count);
    while ((float)size_tiles(atlas, atlas->density) > greater(most, (float)atlas->tile_count) ||
           !try_packing(atlas, order)) {
        atlas->density /= DENSITY_STEP;
    }
}
