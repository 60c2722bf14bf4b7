// Puts a reflection probe in the middle of each room, from the roomiest down, until the level is covered.
#include "bake/parallel.h"
#include "bake/reflections.h"
#include "base/lookup.h"

#include <stdlib.h>
#include <string.h>

enum {
    RATING_RAYS = 48,
    BOX_RAYS = 512,
    LOOKING_OUT_RAYS = 8,
    FEWEST_PROBES_SERVED = 8, // by any but the first, so that nooks get none
    // A probe also serves the light probes that are this many steps around a corner from those that it sees.
    STEPS_OUT_OF_SIGHT = 2,
};

// In cells. A side of a box with no wall is this far away.
#define OPEN_SIDE 1000.0F

typedef struct {
    reflection_set *set;
    const bake_world *world;
    ranked *candidates;  // the light probes, by how well each suits a reflection probe
    uint8_t *open_steps; // for each light probe, a bit for each axis along which it sees the next
    bool *is_seen;       // by the reflection probe in hand
    const reflection_probe *in_hand;
} siting;

static ray spread_ray(float4 origin, uint32_t index, uint32_t count) {
    float square[2] = { fraction_of(index * 2654435769U), ((float)index + 0.5F) / (float)count };
    return (ray){ origin, sphere_direction(square), 0, FAR_AWAY };
}

static uint32_t stride_of(const probe_grid *grid, int axis) {
    return axis == 0 ? 1 : axis == 1 ? grid->size[0] : grid->size[0] * grid->size[1];
}

// The harmonic mean of the distances around a point is greatest in a room's middle. Rooms come before open ground.
static void rate_probe(void *shared, size_t index) {
    const siting *self = shared;
    const probe_grid *grid = self->set->grid;
    const light_probe *probe = &grid->probes[index];
    float nearness = 0, enclosed = 0;
    for (uint32_t i = 0; i < RATING_RAYS && !probe->is_buried; i++) {
        ray path = spread_ray(probe->position, i, RATING_RAYS);
        ray_hit hit;
        if (bvh_nearest(&self->world->solid, &path, &hit)) {
            nearness += 1 / hit.distance;
            enclosed += 1.0F / RATING_RAYS;
        }
    }
    float squared = enclosed * enclosed;
    self->candidates[index] =
        (ranked){ enclosed > 0.25F ? squared * squared * squared / nearness : 0, (uint32_t)index };
    for (int axis = 0; axis < 3 && !probe->is_buried; axis++) {
        const light_probe *next = probe + stride_of(grid, axis);
        if (index / stride_of(grid, axis) % grid->size[axis] + 1 < grid->size[axis] && !next->is_buried &&
            world_connects(self->world, probe->position, next->position)) {
            self->open_steps[index] |= (uint8_t)(1 << axis);
        }
    }
}

// Each side is at the upper quartile of how far the rays towards it get, which looks past furniture but not through
// doors.
static bounds3 measure_box(const siting *self, float4 position) {
    float reaches[6][BOX_RAYS];
    size_t counts[6] = { 0 };
    float open = OPEN_SIDE * self->set->grid->spacing;
    for (uint32_t i = 0; i < BOX_RAYS; i++) {
        ray path = spread_ray(position, i, BOX_RAYS);
        ray_hit hit;
        bool found = bvh_nearest(&self->world->solid, &path, &hit);
        int axis = largest_axis(magnitude_of(found ? self->world->triangles[hit.id].normal : path.direction));
        int side = axis * 2 + (path.direction[axis] > 0);
        reaches[side][counts[side]++] = found ? lesser(hit.distance * fabsf(path.direction[axis]), open) : open;
    }
    bounds3 box = { position, position };
    for (int side = 0; side < 6; side++) {
        qsort(reaches[side], counts[side], sizeof(float), compare_floats);
        float reach = counts[side] ? reaches[side][counts[side] * 3 / 4] : open;
        box.low[side / 2] -= side % 2 ? 0 : reach;
        box.high[side / 2] += side % 2 ? reach : 0;
    }
    return box;
}

// In cells; negative inside.
static float distance_outside(const reflection_set *set, const reflection_probe *probe, float4 point) {
    return largest3(greatest_of(probe->box.low - point, point - probe->box.high)) / set->grid->spacing;
}

static void look_at_probe(void *shared, size_t index) {
    const siting *self = shared;
    const light_probe *probe = &self->set->grid->probes[index];
    self->is_seen[index] = !probe->is_buried && distance_outside(self->set, self->in_hand, probe->position) < 1 &&
                           world_connects(self->world, self->in_hand->position, probe->position);
}

static void spread_bits(const siting *self, uint64_t *reached, uint64_t *before) {
    const probe_grid *grid = self->set->grid;
    for (int step = 0; step < STEPS_OUT_OF_SIGHT; step++) {
        memcpy(before, reached, grid->count * sizeof *before);
        for (uint32_t i = 0; i < grid->count; i++) {
            for (int axis = 0; axis < 3; axis++) {
                if (self->open_steps[i] >> axis & 1) {
                    reached[i] |= before[i + stride_of(grid, axis)];
                    reached[i + stride_of(grid, axis)] |= before[i];
                }
            }
        }
    }
}

// Marks the light probes that the set's probes from `first` on reach.
static void mark_reach(siting *self, uint32_t first, arena *scratch, unsigned threads) {
    reflection_set *set = self->set;
    uint32_t count = set->grid->count;
    uint64_t *bits = ARENA_NEW(scratch, uint64_t, 2 * (size_t)count);
    for (uint32_t probe = first; probe < set->count; probe++) {
        self->in_hand = &set->probes[probe];
        parallel_for(threads, count, look_at_probe, self);
        for (uint32_t i = 0; i < count; i++) {
            bits[i] |= (uint64_t)self->is_seen[i] << probe;
        }
    }
    spread_bits(self, bits, bits + count);
    for (uint32_t i = 0; i < count; i++) {
        set->reached[i] = (first ? set->reached[i] : 0) | bits[i];
    }
    arena_release(scratch, bits, 2 * (size_t)count * sizeof *bits);
}

static uint32_t pair_of(const reflection_set *set, uint64_t reached, float4 point, float margin) {
    uint32_t pair = 0;
    for (uint32_t scale = 1; reached && scale <= BAKE_MAX_REFLECTIONS + 1; reached &= reached - 1) {
        uint32_t probe = (uint32_t)__builtin_ctzll(reached);
        if (distance_outside(set, &set->probes[probe], point) < margin) {
            pair += (probe + 1) * scale;
            scale *= BAKE_MAX_REFLECTIONS + 1;
        }
    }
    return pair;
}

static bool is_served(const reflection_set *set, uint32_t probe) {
    return pair_of(set, set->reached[probe], set->grid->probes[probe].position, BAKE_REFLECTION_MARGIN) != 0;
}

// Counts among the unserved light probes that come next in rank, which bounds the work for a level of many nooks.
static bool serves_enough(const siting *self, const reflection_probe *site, const ranked *rest, size_t rest_count) {
    const reflection_set *set = self->set;
    size_t served = 0;
    for (size_t i = 0; i < rest_count && i < 4096 && served < FEWEST_PROBES_SERVED && rest[i].key > 0; i++) {
        float4 position = set->grid->probes[rest[i].index].position;
        served += distance_outside(set, site, position) < 0 && !is_served(set, rest[i].index) &&
                  world_connects(self->world, site->position, position);
    }
    return served == FEWEST_PROBES_SERVED;
}

static void choose_sites(siting *self, arena *scratch, unsigned threads) {
    reflection_set *set = self->set;
    uint32_t count = set->grid->count;
    qsort(self->candidates, count, sizeof(ranked), compare_ranked);
    for (uint32_t i = 0; i < count && self->candidates[i].key > 0 && set->count < BAKE_MAX_REFLECTIONS; i++) {
        if (is_served(set, self->candidates[i].index)) {
            continue;
        }
        float4 position = set->grid->probes[self->candidates[i].index].position;
        reflection_probe site = { position, measure_box(self, position) };
        if (set->count == 0 || serves_enough(self, &site, self->candidates + i, count - i)) {
            set->probes[set->count++] = site;
            mark_reach(self, set->count - 1, scratch, threads);
        }
    }
}

static float volume_of(const reflection_probe *probe) {
    float4 size = probe->box.high - probe->box.low;
    return size[0] * size[1] * size[2];
}

// An insertion sort, because it keeps equal boxes in their order on every system.
static void sort_by_volume(reflection_set *set) {
    for (uint32_t i = 1; i < set->count; i++) {
        reflection_probe moved = set->probes[i];
        uint32_t at = i;
        for (; at > 0 && volume_of(&set->probes[at - 1]) > volume_of(&moved); at--) {
            set->probes[at] = set->probes[at - 1];
        }
        set->probes[at] = moved;
    }
}

void reflections_place(reflection_set *set, const bake_world *world, const probe_grid *grid, arena *memory,
                       unsigned threads) {
    const bake_scene *scene = world->scene;
    *set = (reflection_set){ grid, .reached = ARENA_NEW(memory, uint64_t, grid->count) };
    arena scratch = { 0 };
    siting self = { set,
                    world,
                    ARENA_NEW(&scratch, ranked, grid->count),
                    ARENA_NEW(&scratch, uint8_t, grid->count),
                    ARENA_NEW(&scratch, bool, grid->count),
                    NULL };
    parallel_for(threads, grid->count, rate_probe, &self);
    for (; set->count < scene->reflection_site_count; set->count++) {
        float4 position = load3(scene->reflection_sites[set->count].position);
        float4 half = load3(scene->reflection_sites[set->count].size) / 2;
        set->probes[set->count] =
            (reflection_probe){ position, largest3(half) > 0 ? (bounds3){ position - half, position + half }
                                                             : measure_box(&self, position) };
    }
    if (set->count == 0) {
        choose_sites(&self, &scratch, threads);
    }
    sort_by_volume(set);
    mark_reach(&self, 0, &scratch, threads);
    arena_free(&scratch);
}

typedef enum {
    WEIGHTED_AND_SEEN,
    SEEN,
    WEIGHTED
} probe_choice;

// What reaches the chosen ones of the light probes around a point.
static uint64_t reach_around(const reflection_set *set, const bake_world *world, receiver at, probe_choice choice) {
    uint32_t probes[8];
    float weights[8];
    probes_around(set->grid, at, probes, weights);
    uint64_t reached = 0;
    for (int corner = 0; corner < 8; corner++) {
        uint64_t added = set->reached[probes[corner]] & ~reached;
        if (added && (choice == SEEN || weights[corner] > 0.01F) &&
            (choice == WEIGHTED || world_connects(world, at.position, set->grid->probes[probes[corner]].position))) {
            reached |= added;
        }
    }
    return reached;
}

// The floor under a sofa sees none of its own light probes, but can look out to places that see theirs.
static uint64_t reach_from_cover(const reflection_set *set, const bake_world *world, receiver at) {
    uint64_t reached = 0;
    for (uint32_t i = 0; i < LOOKING_OUT_RAYS && !reached; i++) {
        ray path = spread_ray(at.position, i, LOOKING_OUT_RAYS);
        path.direction = unit3(path.direction - at.normal * (dot3(path.direction, at.normal) - 0.1F));
        path.end = 1.5F * set->grid->spacing;
        if (!bvh_blocks(&world->solid, &path)) {
            reached = reach_around(set, world, (receiver){ at.position + path.direction * path.end, at.normal }, SEEN);
        }
    }
    return reached;
}

// A light probe's planes hide too much beside a curved object, and the weight may then go to a probe beyond the wall.
// So rays decide wherever they can.
uint32_t reflections_of_surface(const reflection_set *set, const bake_world *world, receiver at) {
    uint64_t reached = 0;
    for (probe_choice choice = WEIGHTED_AND_SEEN; choice <= WEIGHTED && !reached; choice++) {
        reached = reach_around(set, world, at, choice);
    }
    if (!reached && pair_of(set, (UINT64_C(1) << set->count) - 1, at.position, 0)) {
        reached = reach_from_cover(set, world, at);
    }
    return pair_of(set, reached, at.position, BAKE_REFLECTION_MARGIN + 0.25F);
}

uint32_t reflections_of_probe(const reflection_set *set, uint32_t index) {
    return pair_of(set, set->reached[index], set->grid->probes[index].position, BAKE_REFLECTION_MARGIN + 0.5F);
}
