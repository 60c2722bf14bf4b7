// Draws what a reflection probe sees, and blurs that for rough surfaces.
#include "bake/parallel.h"
#include "bake/reflections.h"

enum {
    MAX_LAYERS = 16, // of see-through surfaces
    LIGHT_PICKS = 8,
    SHRINK = BAKE_BLURRED_LEVELS, // of a blurred level's side, so that their column is as high as the sharp map
};

typedef struct {
    float4 direction; // the last lane is the solid angle, in any unit
    float4 color;
} blur_source;

typedef struct {
    const reflection_probe *probe;
    const bake_lights *lights;
    const lightmap *map;
    const probe_grid *grid;
    uint32_t size;
    float4 *tile;
    blur_source *sources;
} capture;

// The map's edges run through the centres of its outer texels, so it needs no border. +Y is in the middle. The result
// is a point of the octahedron.
static float4 octahedral_point(float x, float y, uint32_t size) {
    float u = x / (float)(size - 1) * 2 - 1, v = y / (float)(size - 1) * 2 - 1;
    float up = 1 - fabsf(u) - fabsf(v), fold = greater(-up, 0);
    return (float4){ u - copysignf(fold, u), up, v - copysignf(fold, v), 0 };
}

static float4 *tile_texel(const capture *self, size_t x, size_t y) {
    return &self->tile[y * (self->size + self->size / SHRINK) + x];
}

static float4 light_leaving(const capture *self, const ray *path, const ray_hit *hit, const surface_optics *optics,
                            random_stream *random) {
    const bake_world *world = self->lights->world;
    receiver at = receiver_of_hit(world, path, hit);
    float4 baked;
    if (!lightmap_light_at(self->map, path, hit, &baked)) {
        baked = probes_light_at(self->grid, at);
    }
    bool is_seen =
        dot3(world->triangles[hit->id].normal, path->direction) < 0 || world_material(world, hit->id)->double_sided;
    float4 light = optics->reflectance * (baked + lights_punctual(self->lights, at, LIGHT_PICKS, random));
    return is_seen ? light + optics->emission : light;
}

static void draw_texel(void *shared, size_t index) {
    const capture *self = shared;
    size_t x = index % self->size, y = index / self->size;
    ray path = { self->probe->position, unit3(octahedral_point((float)x, (float)y, self->size)), 0, FAR_AWAY };
    random_stream random = random_seeded(index);
    float4 sum = splat(0), throughput = splat(1);
    ray_hit hit;
    for (int layer = 0;
         layer < MAX_LAYERS && largest3(throughput) > 0 && world_nearest(self->lights->world, &path, &hit); layer++) {
        surface_optics optics = world_optics(self->lights->world, hit.id, hit.u, hit.v);
        if (largest3(optics.reflectance + optics.emission) > 0) {
            sum += throughput * light_leaving(self, &path, &hit, &optics, &random);
        }
        throughput *= optics.transmittance;
        path.start = hit.distance * (1 + 1e-5F);
    }
    sum[3] = mean3(throughput);
    *tile_texel(self, x, y) = sum;
}

static void shrink_block(void *shared, size_t index) {
    const capture *self = shared;
    size_t left = index % (self->size / SHRINK) * SHRINK, bottom = index / (self->size / SHRINK) * SHRINK;
    float4 sum = splat(0);
    for (size_t i = 0; i < SHRINK * SHRINK; i++) {
        sum += *tile_texel(self, left + i % SHRINK, bottom + i / SHRINK);
    }
    float4 point = octahedral_point((float)left + (SHRINK - 1) / 2.0F, (float)bottom + (SHRINK - 1) / 2.0F, self->size);
    float distance = length3(point);
    self->sources[index] = (blur_source){ point / distance, sum / (SHRINK * SHRINK) };
    self->sources[index].direction[3] = 1 / (distance * distance * distance);
}

// GGX around the normal, as the environment is filtered. The four lanes of `weights` are the four levels, for
// roughnesses of 1/4 to 1. The last is a cosine lobe, and so is also the probe's irradiance.
static void blur_texel(void *shared, size_t index) {
    const capture *self = shared;
    uint32_t size = self->size / SHRINK;
    size_t x = index % size, y = index / size;
    float4 normal = unit3(octahedral_point((float)x, (float)y, size));
    const float4 alpha_squared = { 1.0F / 256, 16.0F / 256, 81.0F / 256, 1 };
    float4 sums[BAKE_BLURRED_LEVELS] = { 0 }, totals = splat(0);
    for (const blur_source *source = self->sources; source < self->sources + size * size; source++) {
        float cosine = dot3(normal, source->direction);
        if (cosine > 0) {
            float4 spread = (alpha_squared - 1) * ((1 + cosine) / 2) + 1;
            float4 weights = cosine * source->direction[3] / (spread * spread);
            totals += weights;
            for (int level = 0; level < BAKE_BLURRED_LEVELS; level++) {
                sums[level] += source->color * weights[level];
            }
        }
    }
    for (uint32_t level = 0; level < BAKE_BLURRED_LEVELS; level++) {
        *tile_texel(self, self->size + x, level * size + y) = sums[level] / totals[level];
    }
}

void reflection_capture(const reflection_probe *probe, const bake_lights *lights, const lightmap *map,
                        const probe_grid *grid, uint32_t size, float4 *tile, unsigned threads) {
    arena scratch = { 0 };
    size_t blurred_count = (size_t)(size / SHRINK) * (size / SHRINK);
    capture self = { probe, lights, map, grid, size, tile, ARENA_NEW(&scratch, blur_source, blurred_count) };
    parallel_for(threads, (size_t)size * size, draw_texel, &self);
    parallel_for(threads, blurred_count, shrink_block, &self);
    parallel_for(threads, blurred_count, blur_texel, &self);
    arena_free(&scratch);
}
