// Finds the texels around a texel in the world.
#include "bake/lightmap.h"

#include <string.h>

enum {
    LONGEST_SEARCH = 128 // in one bucket, which only a heap of tiny charts fills
};

// In texels.
#define RADIUS 2.6F
#define FARTHEST_OFF_PLANE 0.5F

static float texel_size(const lightmap *map, const lightmap_texel *texel) {
    return ldexpf(1 / map->atlas->density, texel->scale);
}

// A cube is twice the radius across, so a search looks in the eight that are nearest.
static float4 in_cubes(const lightmap *map, const lightmap_texel *texel) {
    float4 place = texel->point.at.position / (2 * RADIUS * texel_size(map, texel));
    return least_of(greatest_of(place, splat(-1e9F)), splat(1e9F));
}

static uint32_t bucket_of(const lightmap *map, float4 place, uint8_t scale) {
    uint64_t hash = scale;
    for (int axis = 0; axis < 3; axis++) {
        hash = (hash + (uint32_t)(int32_t)floorf(place[axis])) * 0x9E3779B97F4A7C15U;
        hash ^= hash >> 32;
    }
    return (uint32_t)hash & map->bucket_mask;
}

void lightmap_index_texels(lightmap *map, arena *memory) {
    size_t count = 1;
    while (count < map->texel_count) {
        count *= 2;
    }
    map->bucket_mask = (uint32_t)count - 1;
    map->buckets = memset(arena_allocate(memory, count * sizeof(uint32_t)), 0xFF, count * sizeof(uint32_t));
    map->next_in_bucket = ARENA_NEW(memory, uint32_t, map->texel_count);
    // Texels of large tiles go in last, so that a search that is cut short has seen them.
    for (int pass = 0; pass < 2; pass++) {
        for (uint32_t i = 0; i < map->texel_count; i++) {
            const lightmap_texel *texel = &map->texels[i];
            const uint16_t *size = map->atlas->tiles[texel->tile].size;
            if (!texel->is_buried && (size[0] > 2 && size[1] > 2) == pass) {
                uint32_t *bucket = &map->buckets[bucket_of(map, in_cubes(map, texel), texel->scale)];
                map->next_in_bucket[i] = *bucket;
                *bucket = i;
            }
        }
    }
}

static size_t insert_by_distance(neighbour found[MAX_NEIGHBOURS], size_t count, neighbour added) {
    for (size_t i = 0; i < count; i++) {
        if (found[i].texel == added.texel) { // two cubes may share a bucket
            return count;
        }
    }
    size_t at = count < MAX_NEIGHBOURS ? count++ : count - 1;
    for (; at > 0 && found[at - 1].distance > added.distance; at--) {
        found[at] = found[at - 1];
    }
    found[at] = added;
    return count;
}

size_t lightmap_find_neighbours(const lightmap *map, uint32_t texel, float min_facing,
                                neighbour found[MAX_NEIGHBOURS]) {
    const lightmap_texel *own = &map->texels[texel];
    float4 place = in_cubes(map, own) - 0.5F;
    float per_unit = 1 / texel_size(map, own);
    size_t count = 0;
    for (int cube = 0; cube < 8; cube++) {
        float4 step = { (float)(cube & 1), (float)(cube >> 1 & 1), (float)(cube >> 2), 0 };
        uint32_t index = map->buckets[bucket_of(map, place + step, own->scale)];
        for (int seen = 0; index != ATLAS_NONE && seen < LONGEST_SEARCH; seen++, index = map->next_in_bucket[index]) {
            const receiver *other = &map->texels[index].point.at;
            float4 offset = (other->position - own->point.at.position) * per_unit;
            float farthest = count < MAX_NEIGHBOURS ? RADIUS : found[count - 1].distance;
            if (index != texel && dot3(offset, offset) < farthest * farthest &&
                dot3(other->normal, own->point.at.normal) > min_facing &&
                fabsf(dot3(offset, other->normal + own->point.at.normal)) < 2 * FARTHEST_OFF_PLANE) {
                count = insert_by_distance(found, count, (neighbour){ index, length3(offset) });
            }
        }
    }
    return count;
}
