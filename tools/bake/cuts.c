// A floor often runs on beneath a wall that is thinner than a texel. Bilinear filtering would then carry the light
// outside into the room, and the room's darkness out. So each cell between four texels records where a wall crosses it,
// and the shader reads only the texels on its own side.
#include "bake/lightmap.h"
#include "bake/parallel.h"
#include "format/bake_layout.h"

// Two texels whose colours differ by less than this share of the brighter may as well be blended.
#define MIN_CONTRAST 0.25F
#define PARALLEL 0.995F
// The stored line is moved this far to the bright side, in texels, so that rounding never lets light through.
#define LINE_MARGIN 0.04F

enum {
    MAX_NESTING = 4 // of solids within each other
};

typedef struct {
    const lightmap_texel *corners[4]; // x, then y
    float4 steps[2];                  // from one texel to the next, in the world
    uint32_t x, y;
} cell;

// All in the cell's own space, where it runs from 0 to 1.
typedef struct {
    int axis;      // that the wall faces most
    float4 place;  // of the wall's middle
    float4 normal; // the wall's, towards the brighter texel
} crossing;

static float4 in_cell(const cell *self, float4 direction) {
    return (float4){ dot3(direction, self->steps[0]) / dot3(self->steps[0], self->steps[0]),
                     dot3(direction, self->steps[1]) / dot3(self->steps[1], self->steps[1]), 0, 0 };
}

static bool differ(const lightmap_texel *first, const lightmap_texel *second) {
    return largest3(magnitude_of(first->light - second->light)) >
           MIN_CONTRAST * largest3(greatest_of(first->light, second->light));
}

static bool find_crossing(const lightmap *map, const cell *self, int from, int axis, crossing *result) {
    const bake_world *world = map->atlas->world;
    const lightmap_texel *first = self->corners[from], *second = self->corners[from | 1 << axis];
    if (!first || !second || !differ(first, second)) {
        return false;
    }
    float4 start = map->texels[first->donor].lookout, end = map->texels[second->donor].lookout;
    ray_hit there, back;
    if (!bvh_nearest(&world->solid, &(ray){ start, end - start, 0, 1 }, &there) ||
        !bvh_nearest(&world->solid, &(ray){ end, start - end, 0, 1 }, &back)) {
        return false;
    }
    float4 wall = world->triangles[there.id].normal;
    float4 middle = start + (end - start) * ((there.distance + 1 - back.distance) / 2);
    float4 normal = unit3((float4){ dot3(wall, self->steps[0]), dot3(wall, self->steps[1]), 0, 0 });
    // A buried texel's donor may lie beside the edge, so the wall need not face along it.
    bool faces_second = dot3(wall, end - start) > 0, rises = mean3(second->light) > mean3(first->light);
    float4 own_place = { first->place[0] - (float)self->x, first->place[1] - (float)self->y, 0, 0 };
    *result =
        (crossing){ fabsf(normal[1]) > fabsf(normal[0]), own_place + in_cell(self, middle - first->point.at.position),
                    faces_second == rises ? normal : -normal };
    // A gentle slope between two texels is a bump in their own surface.
    return fabsf(dot3(wall, first->point.face_normal)) < 0.8F;
}

static int straight_cut(int axis, float place, bool rises) {
    float steps = clamped(place, 0, 1) * BAKE_CUT_STEPS;
    return (1 + (int)(rises ? ceilf(steps) : floorf(steps))) * (axis ? BAKE_CUT_STEPS + 2 : 1);
}

static int slanted_cut(const crossing *wall) {
    float4 normal = wall->normal[1] < 0 ? -wall->normal : wall->normal;
    int angle = (int)(atan2f(fabsf(normal[1]), normal[0]) / PI_F * BAKE_CUT_ANGLES + 0.5F);
    normal = angle == BAKE_CUT_ANGLES ? -normal : normal;
    float offset = dot3(normal, wall->place + wall->normal * LINE_MARGIN - 0.5F);
    int steps = (int)clamped(offset * BAKE_CUT_STEPS + BAKE_CUT_ANGLES / 2.0F, 0, BAKE_CUT_ANGLES - 1);
    return -(1 + steps + BAKE_CUT_ANGLES * (angle % BAKE_CUT_ANGLES));
}

// Where slanted walls meet in a cell, all of it shows its darkest corner.
static int darkest_corner_cut(const cell *self) {
    int darkest = 0;
    for (int i = 1; i < 4; i++) {
        if (self->corners[i] && mean3(self->corners[i]->light) < mean3(self->corners[darkest]->light)) {
            darkest = i;
        }
    }
    return straight_cut(0, darkest & 1 ? 0 : 1, false) + straight_cut(1, darkest & 2 ? 0 : 1, false);
}

static int cut_of(const lightmap *map, const cell *self) {
    static const int edges[4][2] = {
        { 0, 0 }, { 2, 0 }, { 0, 1 }, { 1, 1 }
    }; // the corner that each starts at, and its axis
    crossing walls[4];
    int count = 0, straight[2] = { 0, 0 };
    bool are_straight = true, are_parallel = true;
    for (int i = 0; i < 4; i++) {
        crossing *wall = &walls[count];
        if (find_crossing(map, self, edges[i][0], edges[i][1], wall)) {
            are_straight &= fabsf(wall->normal[wall->axis]) > 0.9995F;
            are_parallel &= fabsf(dot3(wall->normal, walls->normal)) > PARALLEL;
            straight[wall->axis] = straight_cut(wall->axis, wall->place[wall->axis], wall->normal[wall->axis] > 0);
            count++;
        }
    }
    if (count == 0 || are_straight) {
        return straight[0] + straight[1];
    }
    return are_parallel ? slanted_cut(walls) : darkest_corner_cut(self);
}

// Whether the way passes out through more surfaces than it has passed in through, at any point. A frame that is sunk in
// a wall may lie between a texel and the wall's face.
static bool leaves_a_solid(const bake_world *world, float4 from, float4 to) {
    ray path = { from, to - from, 0, 1 };
    ray_hit hit;
    for (int depth = 0; depth < MAX_NESTING && bvh_nearest(&world->solid, &path, &hit);) {
        bool is_way_out = dot3(world->triangles[hit.id].normal, path.direction) > 0;
        if (is_way_out && depth == 0) {
            return bake_back_is_inside(world_material(world, hit.id));
        }
        depth += is_way_out ? -1 : 1;
        path.start = hit.distance + 1e-3F;
    }
    return false;
}

// A kit's floor has an open back, so the foot of a wall that stands in it is in the dark but not buried. Nobody looks
// from behind a single-sided surface, so such a texel takes the light of a brighter neighbour on the other side.
static void light_backstage_texel(const lightmap *map, const chart_tile *tile, uint32_t x, uint32_t y) {
    static const int steps[8][2] = { { 1, 0 }, { -1, 0 }, { 0, 1 },  { 0, -1 },
                                     { 1, 1 }, { -1, 1 }, { 1, -1 }, { -1, -1 } };
    lightmap_texel *own = lightmap_texel_at(map, tile, x, y);
    for (int i = 0; own && i < 8; i++) {
        const lightmap_texel *other =
            lightmap_texel_at(map, tile, x + (uint32_t)steps[i][0], y + (uint32_t)steps[i][1]);
        if (!other || other->is_backstage || !differ(own, other) || mean3(other->light) < mean3(own->light)) {
            continue;
        }
        if (leaves_a_solid(map->atlas->world, own->lookout, other->lookout)) {
            own->light = other->light;
            own->gradient = other->gradient;
            own->donor = other->donor;
            own->is_backstage = true;
            return;
        }
    }
}

static void cut_tile(void *shared, size_t index) {
    const lightmap *map = shared;
    const chart_tile *tile = &map->atlas->tiles[index];
    cell self;
    for (int axis = 0; axis < 2; axis++) {
        self.steps[axis] = atlas_side(map->atlas, tile, axis) / greater(tile->size[axis] - 1.0F, 0.5F);
    }
    if (length3(cross3(self.steps[0], self.steps[1])) == 0) {
        return;
    }
    for (uint32_t i = 0; i < (uint32_t)tile->size[0] * tile->size[1]; i++) {
        light_backstage_texel(map, tile, i % tile->size[0], i / tile->size[0]);
    }
    for (self.y = 0; self.y < tile->size[1]; self.y++) {
        for (self.x = 0; self.x < tile->size[0]; self.x++) {
            for (uint32_t i = 0; i < 4; i++) {
                self.corners[i] = lightmap_texel_at(map, tile, self.x + i % 2, self.y + i / 2);
            }
            if (self.corners[0]) {
                lightmap_texel_at(map, tile, self.x, self.y)->cut = (int16_t)cut_of(map, &self);
            }
        }
    }
}

void lightmap_find_cuts(lightmap *map, unsigned threads) {
    parallel_for(threads, map->atlas->tile_count, cut_tile, map);
}
