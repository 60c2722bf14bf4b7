// The table of lights that a view's shaders read. kiln_lamps holds, in texels:
//
//   for each light that can be seen   position and 1 / range^2; light, and a light_texels; cone
//   after one that has one map       the matrix from the world to the atlas, and a texel's size at distance 1
//   after one that has a cube        a, b and that size, where a point's depth is a + b / its distance along the face's
//                                    axis; then each face's middle in the atlas, and the scale from its slopes to there
//   the clusters' lists              see clusters.c
#include "render/passes.h"

#include <cglm/cglm.h>

enum {
    LIGHT_TEXELS = 3,
    SPOT_MAP_TEXELS = 5,
    CUBE_TEXELS = 1 + GPU_CUBE_FACES,
};

// What a shader must read of a light. One of format version 2 takes READ_CUBE as READ_CONE.
typedef enum {
    READ_CUBE = -1,
    READ_LIGHT,
    READ_CONE,
    READ_SHADOW,
} light_texels;

float4 light_sphere(const kiln_lamp *light) {
    float4 sphere = { light->position[0], light->position[1], light->position[2], light->range };
    if (light->type == KILN_LAMP_SPOT && light->outer_angle < 60) {
        float radius = light->range / (2 * cosf(glm_rad(light->outer_angle)));
        sphere += load3(light->direction) * radius;
        sphere[3] = radius;
    }
    return sphere;
}

bool light_is_seen(const kiln_lamp *light, const view_frustum *frustum) {
    float4 sphere = light_sphere(light);
    return light->range > 0 && frustum_touches(frustum, sphere, (float4){ 1, 1, 1, 0 } * sphere[3]);
}

// Only the part of its reach that has something to light counts, and not the part above a roof, say.
bool light_is_occluded(const planned_view *view, const kiln_lamp *light) {
    const occlusion_tree *tree = view->viewpoint.frustum.occlusion;
    if (!tree || !tree->hides_lights) {
        return false;
    }
    float4 sphere = light_sphere(light);
    float4 low = greatest_of(sphere - sphere[3], tree->lit.minimum),
           high = least_of(sphere + sphere[3], tree->lit.maximum);
    return low[0] > high[0] || low[1] > high[1] || low[2] > high[2] ||
           occlusion_hides(tree, high / 2 + low / 2, high / 2 - low / 2);
}

static float4 cone_of(const kiln_lamp *light) {
    if (light->type == KILN_LAMP_POINT) {
        return (float4){ 0, 0, 0, 1 };
    }
    float outer = cosf(glm_rad(light->outer_angle));
    float sharpness = 1 / fmaxf(cosf(glm_rad(light->inner_angle)) - outer, 0.001F);
    return (float4){ light->direction[0], light->direction[1], light->direction[2], -outer } * sharpness;
}

static float texel_size_of(const shadow_map *map) {
    return 2 / ((float)map->tile.width * map->viewpoint.projection[0]);
}

// xy is the middle of the map's tile, and zw is what a step of 1 in clip space adds to that.
static float4 placement_of(const planned_view *view, const shadow_map *map) {
    const float *texel = view->constants.shadow_atlas;
    float half = (float)map->tile.width / 2;
    return (float4){ (float)map->tile.x + half, (float)map->tile.y + half, half, -half } *
           (float4){ texel[0], texel[1], texel[0], texel[1] };
}

static void write_spot_map(const planned_view *view, const shadow_map *map, float4 texels[SPOT_MAP_TEXELS]) {
    float4 place = placement_of(view, map);
    memcpy(texels, map->viewpoint.view_projection, 4 * sizeof *texels);
    for (int column = 0; column < 4; column++) {
        texels[column] = texels[column] * (float4){ place[2], place[3], 0.5F, 0 } +
                         texels[column][3] * (float4){ place[0], place[1], 0.5F, 1 };
    }
    texels[4] = (float4){ 0, 0, 0, 0 } + texel_size_of(map);
}

static void write_cube(const planned_view *view, const shadow_map *faces, float4 texels[CUBE_TEXELS]) {
    const float *projection = faces->viewpoint.projection;
    texels[0] = (float4){ 0.5F - 0.5F * projection[10], 0.5F * projection[14], texel_size_of(faces) };
    for (int face = 0; face < GPU_CUBE_FACES; face++) {
        float across = face % 2 ? projection[0] : -projection[0];
        texels[1 + face] = placement_of(view, &faces[face]) * (float4){ 1, 1, across, projection[5] };
    }
}

// Gives the number of its maps, and the first.
static int find_maps(const renderer *self, const planned_view *view, const kiln_lamp *light, const shadow_map **maps) {
    size_t first = view->cascade_size ? CASCADE_COUNT : 0;
    for (size_t index = 0; light->shadows && index < self->shadowed.count; index++) {
        const shadowed_light *shadowed = &self->shadowed.items[index];
        if (shadowed->light == light) {
            *maps = &self->shadow_maps.items[first];
            return shadowed->maps.map_count;
        }
        first += (size_t)shadowed->maps.map_count;
    }
    return 0;
}

static void write_light(renderer *self, const planned_view *view, const kiln_lamp *light) {
    light_table *table = &self->light_table;
    float4 *texels = &table->texels.items[table->texels.count];
    table->texels.count += LIGHT_TEXELS;
    texels[0] =
        (float4){ light->position[0], light->position[1], light->position[2], 1 / (light->range * light->range) };
    texels[1] = load3(light->color) * light->intensity;
    texels[1][3] = light->type == KILN_LAMP_SPOT ? READ_CONE : READ_LIGHT;
    texels[2] = cone_of(light);
    const shadow_map *maps = NULL;
    int map_count = find_maps(self, view, light, &maps);
    if (map_count == 1) {
        texels[1][3] = READ_SHADOW;
        write_spot_map(view, maps, &texels[LIGHT_TEXELS]);
        table->texels.count += SPOT_MAP_TEXELS;
    } else if (map_count) {
        texels[1][3] = READ_CUBE;
        write_cube(view, maps, &texels[LIGHT_TEXELS]);
        table->texels.count += CUBE_TEXELS;
    }
}

static placed_light place_light(const render_viewpoint *viewpoint, const kiln_lamp *light, size_t texel) {
    float4 sphere = light_sphere(light);
    float4 center = transform_point(viewpoint->view, sphere);
    return (placed_light){ { center[0], center[1], -center[2] }, sphere[3], (float)texel };
}

bool lights_bind(renderer *self, planned_view *view) {
    light_table *table = &self->light_table;
    size_t count = view_light_count(self, view);
    table->texels.count = table->placed.count = 0;
    if (count > KILN_MAX_LAMPS) {
        return failure_set(self->error, KILN_ERROR_USAGE, "a view has %zu lights, and the most is %d", count,
                           KILN_MAX_LAMPS);
    }
    if (!ARRAY_RESERVE(table->placed, count) ||
        !ARRAY_RESERVE(table->texels, count * LIGHT_TEXELS + self->shadowed.count * CUBE_TEXELS)) {
        return failure_out_of_memory(self->error);
    }
    for (size_t index = 0; index < count; index++) {
        const kiln_lamp *light = view_light(self, view, index);
        if (light_is_seen(light, &view->viewpoint.frustum) && !light_is_occluded(view, light)) {
            table->placed.items[table->placed.count++] = place_light(&view->viewpoint, light, table->texels.count);
            write_light(self, view, light);
        }
    }
    if (!table->placed.count) {
        return true;
    }
    return (clusters_write(table, &view->viewpoint, &view->constants) || failure_out_of_memory(self->error)) &&
           pass_bind_table(self, IMAGE_LAMPS, table->texels.items, table->texels.count);
}
