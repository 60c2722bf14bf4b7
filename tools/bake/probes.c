#include "bake/probes.h"

#include "bake/atlas.h"
#include "bake/parallel.h"

enum {
    TEXELS_TO_A_CELL = 8,
    MAX_PROBES = 1 << 17,
    // Walls are looked for towards a lattice of this many points a side, over the eight cells that a probe lights.
    LATTICE = 5,
    LATTICE_POINTS = LATTICE * LATTICE * LATTICE,
};

// All in cells.
#define MARGIN 0.53F // of the grid around the level; not a half, which would put probes on the walls of tidy levels
#define HEADROOM 2.0F
#define FARTHEST_MOVE 0.45F
#define CLEARANCE 0.08F
#define SURFACE_BIAS 0.02F
#define HIDING_DEPTH 0.004F // behind a plane, in which a probe's weight halves

// A vast ground would spread the probes too thinly to light the buildings on it, so it counts only if there is nothing
// else.
static bounds3 level_bounds(const bake_world *world, float density) {
    bounds3 all = EMPTY_BOUNDS, modest = EMPTY_BOUNDS;
    for (uint32_t i = 0; i < world->scene->instance_count; i++) {
        bounds3 bounds = world->instance_bounds[i];
        all = bounds_join(all, bounds);
        if (largest3(bounds.high - bounds.low) * density <= ATLAS_MAX_CELLS) {
            modest = bounds_join(modest, bounds);
        }
    }
    if (modest.low[0] > modest.high[0]) {
        return all.low[0] > all.high[0] ? (bounds3){ 0 } : all;
    }
    float4 around = splat(ATLAS_MAX_CELLS / 8.0F / density);
    return (bounds3){ greatest_of(all.low, modest.low - around), least_of(all.high, modest.high + around) };
}

static double size_grid(probe_grid *grid, bounds3 bounds) {
    double count = 1;
    for (int axis = 0; axis < 3; axis++) {
        float cells = (bounds.high - bounds.low)[axis] / grid->spacing + 2 * MARGIN + (axis == 1 ? HEADROOM : 0);
        grid->size[axis] = 2 + (uint32_t)lesser(cells, MAX_PROBES);
        count *= grid->size[axis] < BAKE_NUMBER_BIAS ? grid->size[axis] : MAX_PROBES;
    }
    return count;
}

static float4 grid_point(const probe_grid *grid, size_t index) {
    size_t x = index % grid->size[0], y = index / grid->size[0] % grid->size[1],
           z = index / grid->size[0] / grid->size[1];
    return grid->origin + (float4){ (float)x, (float)y, (float)z, 0 } * grid->spacing;
}

static float4 lattice_offset(int index) {
    int x = index % LATTICE, y = index / LATTICE % LATTICE, z = index / LATTICE / LATTICE;
    return (float4){ (float)x, (float)y, (float)z, 0 } * (2.0F / (LATTICE - 1)) - (float4){ 1, 1, 1, 0 };
}

typedef struct {
    probe_grid *grid;
    const bake_world *world;
} placing;

// Tries just beyond the nearest surface along each axis, and takes the shortest move that frees the probe.
static bool move_out_of_solid(const placing *self, light_probe *probe) {
    float spacing = self->grid->spacing;
    float shortest = FARTHEST_MOVE * spacing;
    float4 start = probe->position;
    bool is_free = false;
    for (int way = 0; way < 6; way++) {
        ray path = { start, splat(0), 0, shortest };
        path.direction[way / 2] = way % 2 ? -1 : 1;
        ray_hit hit;
        if (bvh_nearest(&self->world->solid, &path, &hit)) {
            float4 beyond = start + path.direction * (hit.distance + CLEARANCE * spacing);
            if (!world_buries(self->world, beyond, splat(0), CLEARANCE * spacing)) {
                probe->position = beyond;
                shortest = hit.distance;
                is_free = true;
            }
        }
    }
    return is_free;
}

static float depth_behind(float4 plane, float4 offset) {
    return dot3(plane, offset) - plane[3];
}

// How much better the hidden points are told from the seen ones with this plane too. `worth` is 0 for a point that an
// earlier plane hides.
static int gain_of(float4 plane, const float4 *offsets, const int *worth) {
    int gain = 0;
    for (int i = 0; i < LATTICE_POINTS; i++) {
        gain += depth_behind(plane, offsets[i]) > 0 ? worth[i] : 0;
    }
    return gain;
}

// Each surface that hides a point of the lattice offers its plane. Wrongly lit points cost more than wrongly unlit
// ones, since other probes light those.
static void choose_planes(const placing *self, float4 centre, light_probe *probe) {
    float4 offsets[LATTICE_POINTS], offered[LATTICE_POINTS];
    int worth[LATTICE_POINTS], offered_count = 0;
    for (int i = 0; i < LATTICE_POINTS; i++) {
        offsets[i] = lattice_offset(i);
        ray path = { probe->position, centre + offsets[i] * self->grid->spacing - probe->position, 0, 1 };
        ray_hit hit;
        worth[i] = bvh_nearest(&self->world->solid, &path, &hit) ? 3 : -1;
        if (worth[i] > 0) {
            float4 plane = -receiver_of_hit(self->world, &path, &hit).normal;
            plane[3] = dot3(plane, path.origin + path.direction * hit.distance - centre) / self->grid->spacing;
            offered[offered_count++] = plane;
        }
    }
    for (int chosen = 0; chosen < BAKE_PROBE_PLANES; chosen++) {
        float best = 0;
        for (int i = 0; i < offered_count; i++) {
            // Of a wall's two faces, or two planes that do as well, the nearer wins.
            int gain = gain_of(offered[i], offsets, worth);
            float score = gain > 0 ? (float)gain + 1 - offered[i][3] / 4 : 0;
            if (score > best) {
                best = score;
                probe->planes[chosen] = offered[i];
            }
        }
        if (best == 0) {
            break;
        }
        for (int i = 0; i < LATTICE_POINTS; i++) {
            worth[i] = depth_behind(probe->planes[chosen], offsets[i]) > 0 ? 0 : worth[i];
        }
    }
}

static void place_probe(void *shared, size_t index) {
    const placing *self = shared;
    light_probe *probe = &self->grid->probes[index];
    float4 centre = grid_point(self->grid, index);
    probe->position = centre;
    probe->is_buried =
        world_buries(self->world, centre, splat(0), CLEARANCE * self->grid->spacing) && !move_out_of_solid(self, probe);
    if (probe->is_buried) {
        probe->planes[0][3] = -2; // which hides every point from it
    } else {
        choose_planes(self, centre, probe);
    }
}

void probes_place(probe_grid *grid, const bake_world *world, float density, arena *memory, unsigned threads) {
    bounds3 bounds = level_bounds(world, density);
    *grid = (probe_grid){ .spacing = TEXELS_TO_A_CELL / density };
    while (size_grid(grid, bounds) > MAX_PROBES) {
        grid->spacing *= 1.125F;
    }
    grid->origin = bounds.low - MARGIN * grid->spacing;
    grid->origin[3] = 0;
    grid->count = grid->size[0] * grid->size[1] * grid->size[2];
    grid->probes = ARENA_NEW(memory, light_probe, grid->count);
    parallel_for(threads, grid->count, place_probe, &(placing){ grid, world });
}

void probes_around(const probe_grid *grid, receiver at, uint32_t probes[8], float weights[8]) {
    float4 place = (at.position - grid->origin) / grid->spacing + at.normal * SURFACE_BIAS;
    float depths[8], min_depth = FLT_MAX, total = 0;
    for (int corner = 0; corner < 8; corner++) {
        float4 offset = splat(0);
        probes[corner] = 0;
        weights[corner] = 1;
        for (int axis = 2; axis >= 0; axis--) {
            float within = clamped(place[axis], 0, (float)grid->size[axis] - 1.001F);
            uint32_t cell = (uint32_t)within + (corner >> axis & 1);
            offset[axis] = within - (float)cell;
            probes[corner] = probes[corner] * grid->size[axis] + cell;
            weights[corner] *= 1.001F - fabsf(offset[axis]);
        }
        depths[corner] = 0;
        for (int i = 0; i < BAKE_PROBE_PLANES; i++) {
            depths[corner] = greater(depths[corner], depth_behind(grid->probes[probes[corner]].planes[i], offset));
        }
        min_depth = lesser(min_depth, depths[corner]);
    }
    for (int corner = 0; corner < 8; corner++) {
        weights[corner] *= exp2f((min_depth - depths[corner]) / HIDING_DEPTH);
        total += weights[corner];
    }
    for (int corner = 0; corner < 8; corner++) {
        weights[corner] /= total;
    }
}

float4 probes_light_at(const probe_grid *grid, receiver at) {
    uint32_t probes[8];
    float weights[8];
    probes_around(grid, at, probes, weights);
    float4 sum = splat(0);
    for (int corner = 0; corner < 8; corner++) {
        const gathered_light *light = &grid->probes[probes[corner]].light;
        for (int channel = 0; channel < 3; channel++) {
            sum[channel] += (light->mean[channel] + dot3(light->gradients[channel], at.normal)) * weights[corner];
        }
    }
    return greatest_of(sum, splat(0));
}
