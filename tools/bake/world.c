#include "bake/world.h"

#include "base/srgb.h"

enum {
    BURIAL_RAYS = 16,
    BURIAL_RAYS_SPARED = 2,
    MAX_LAYERS = 256, // of see-through surfaces along one ray; any more block it
};

// What a dielectric's highlight reflects over all directions.
#define SPECULAR_SHARE 0.04F
// In gaps.
#define THICKEST_SOLID 24

float4 instance_direction(const bake_instance *instance, float4 direction) {
    return (float4){ dot3(load3(instance->rows[0]), direction), dot3(load3(instance->rows[1]), direction),
                     dot3(load3(instance->rows[2]), direction), 0 };
}

static float4 instance_point(const bake_instance *instance, float4 point) {
    return instance_direction(instance, point) +
           (float4){ instance->rows[0][3], instance->rows[1][3], instance->rows[2][3], 0 };
}

// -1 for an instance that mirrors its mesh, and otherwise 1.
static float handedness(const bake_instance *instance) {
    return dot3(cross3(load3(instance->rows[1]), load3(instance->rows[2])), load3(instance->rows[0])) < 0 ? -1 : 1;
}

static const bake_instance *corners_of(const bake_world *world, uint32_t triangle, const bake_vertex *corners[3]) {
    uint32_t index = world->triangles[triangle].instance;
    const bake_instance *instance = &world->scene->instances[index];
    const bake_mesh *mesh = &world->scene->meshes[instance->mesh];
    const uint32_t *indices = mesh->indices + (size_t)(triangle - world->first_triangles[index]) * 3;
    for (int i = 0; i < 3; i++) {
        corners[i] = &mesh->vertices[indices[i]];
    }
    return instance;
}

#define INTERPOLATE(corners, load, field, u, v) \
    point_of((float4[]){ load((corners)[0]->field), load((corners)[1]->field), load((corners)[2]->field) }, u, v)

static float4 load2(const float *values) {
    return (float4){ values[0], values[1], 0, 0 };
}

static float4 load4(const float *values) {
    return (float4){ values[0], values[1], values[2], values[3] };
}

const bake_material *world_material(const bake_world *world, uint32_t triangle) {
    return &world->scene->materials[world->scene->instances[world->triangles[triangle].instance].material];
}

float4 world_point(const bake_world *world, uint32_t triangle, float u, float v) {
    const bake_vertex *corners[3];
    const bake_instance *instance = corners_of(world, triangle, corners);
    return instance_point(instance, INTERPOLATE(corners, load3, position, u, v));
}

float4 world_shading_normal(const bake_world *world, uint32_t triangle, float u, float v) {
    const bake_vertex *corners[3];
    const bake_instance *instance = corners_of(world, triangle, corners);
    float4 local = INTERPOLATE(corners, load3, normal, u, v);
    float4 x = load3(instance->rows[0]), y = load3(instance->rows[1]), z = load3(instance->rows[2]);
    float4 by_cofactors = { dot3(cross3(y, z), local), dot3(cross3(z, x), local), dot3(cross3(x, y), local), 0 };
    return unit3(by_cofactors) * handedness(instance);
}

static uint32_t wrap_texel(float coordinate, uint32_t size, uint32_t wrap) {
    float whole = floorf(coordinate);
    float within = wrap == WRAP_CLAMP ? coordinate : coordinate - whole;
    if (wrap == WRAP_MIRROR && fmodf(whole, 2) != 0) {
        within = 1 - within;
    }
    return (uint32_t)clamped(within * (float)size, 0, (float)(size - 1));
}

static float4 sample_map(const bake_world *world, const bake_map *map, float4 uv) {
    if (map->width == 0) {
        return splat(1);
    }
    const float *matrix = map->transform;
    size_t x = wrap_texel(matrix[0] * uv[0] + matrix[2] * uv[1] + matrix[4], map->width, map->wrap[0]);
    size_t y = wrap_texel(matrix[1] * uv[0] + matrix[3] * uv[1] + matrix[5], map->height, map->wrap[1]);
    const uint8_t *texel = map->texels + (y * map->width + x) * 4;
    return (float4){ world->linear[texel[0]], world->linear[texel[1]], world->linear[texel[2]], (float)texel[3] / 255 };
}

surface_optics world_optics(const bake_world *world, uint32_t triangle, float u, float v) {
    const bake_vertex *corners[3];
    const bake_material *material = &world->scene->materials[corners_of(world, triangle, corners)->material];
    float4 uv = INTERPOLATE(corners, load2, uv, u, v);
    float4 color =
        load4(material->color) * INTERPOLATE(corners, load4, color, u, v) * sample_map(world, &material->color_map, uv);
    color = least_of(greatest_of(color, splat(0)), splat(1));
    if (material->opacity == BAKE_MULTIPLIED) {
        return (surface_optics){ .transmittance = color };
    }
    float coverage = material->opacity == BAKE_BLENDED   ? color[3]
                     : material->opacity == BAKE_CUT_OUT ? (float)(color[3] >= material->cutoff)
                                                         : 1;
    float dielectric = 1 - material->metallic;
    float4 entering = color * (dielectric * (1 - SPECULAR_SHARE));
    float4 reflected = color * material->metallic + dielectric * SPECULAR_SHARE;
    return (surface_optics){
        .reflectance = (reflected + entering * (1 - material->transmission)) * coverage,
        .transmittance = 1 - coverage + entering * (material->transmission * coverage),
        .emission = load3(material->emission) * sample_map(world, &material->emission_map, uv) * coverage,
    };
}

bool world_nearest(const bake_world *world, const ray *path, ray_hit *hit) {
    bool found = bvh_nearest(&world->solid, path, hit);
    if (world->see_through.node_count == 0) {
        return found;
    }
    ray nearer = *path;
    nearer.end = found ? hit->distance : path->end;
    return bvh_nearest(&world->see_through, &nearer, hit) || found;
}

float4 world_transmittance(const bake_world *world, const ray *path) {
    if (bvh_blocks(&world->solid, path)) {
        return splat(0);
    }
    float4 share = splat(1);
    ray rest = *path;
    ray_hit hit;
    for (int layer = 0; bvh_nearest(&world->see_through, &rest, &hit); layer++) {
        share *= world_optics(world, hit.id, hit.u, hit.v).transmittance;
        if (layer == MAX_LAYERS || largest3(share) == 0) {
            return splat(0);
        }
        rest.start = hit.distance * (1 + 1e-5F);
    }
    return share;
}

bool world_connects(const bake_world *world, float4 from, float4 to) {
    return !bvh_blocks(&world->solid, &(ray){ from, to - from, 0, 1 });
}

// Nearly every ray from inside a solid meets a back face. So does every ray in a room whose walls face outwards, which
// shows if they are double-sided. But a solid is thin: two of its near sides face each other, or all of them are near.
bool world_buries(const bake_world *world, float4 point, float4 normal, float gap) {
    float4 near_sides[BURIAL_RAYS];
    int free_count = 0, near_count = 0, unseen_count = 0;
    bool is_thin = false;
    for (uint32_t i = 0; i < BURIAL_RAYS && free_count <= BURIAL_RAYS_SPARED; i++) {
        float square[2];
        even_point(i + 1, (const uint32_t[]){ 0, 0 }, square);
        ray path = { point, cosine_direction(normal, square), 0, FAR_AWAY };
        ray_hit hit;
        if (!bvh_nearest(&world->solid, &path, &hit) ||
            (dot3(world->triangles[hit.id].normal, path.direction) < 0 && hit.distance > gap)) {
            free_count++;
        } else if (hit.distance < THICKEST_SOLID * gap) {
            float4 side = near_sides[near_count++] = world->triangles[hit.id].normal;
            unseen_count += bake_back_is_inside(world_material(world, hit.id));
            for (int other = 0; other < near_count; other++) {
                is_thin |= dot3(side, near_sides[other]) < -0.5F;
            }
        }
    }
    return free_count <= BURIAL_RAYS_SPARED &&
           (is_thin || unseen_count > BURIAL_RAYS / 4 || near_count >= BURIAL_RAYS - BURIAL_RAYS_SPARED);
}

typedef LIST_OF(bvh_triangle) triangle_list;

static void add_instance(bake_world *world, uint32_t index, triangle_list *list, arena *scratch) {
    const bake_instance *instance = &world->scene->instances[index];
    bounds3 bounds = EMPTY_BOUNDS;
    for (uint32_t id = world->first_triangles[index]; id < world->first_triangles[index + 1]; id++) {
        const bake_vertex *corners[3];
        world->triangles[id].instance = index;
        corners_of(world, id, corners);
        bvh_triangle placed = { .id = id };
        for (int i = 0; i < 3; i++) {
            placed.corners[i] = instance_point(instance, load3(corners[i]->position));
            bounds = bounds_with(bounds, placed.corners[i]);
        }
        float4 normal = cross3(placed.corners[1] - placed.corners[0], placed.corners[2] - placed.corners[0]);
        float area = length3(normal) / 2;
        if (area > 0 && area < FLT_MAX) {
            world->triangles[id].normal = unit3(normal) * handedness(instance);
            world->triangles[id].normal[3] = area;
            if (list) {
                *ARENA_PUSH(scratch, list) = placed;
            }
        }
    }
    world->instance_bounds[index] = bounds;
}

void world_build(bake_world *world, const bake_scene *scene, arena *memory) {
    *world = (bake_world){ .scene = scene };
    for (int i = 0; i < 256; i++) {
        world->linear[i] = (float)linear_from_srgb(i / 255.0);
    }
    world->first_triangles = ARENA_NEW(memory, uint32_t, scene->instance_count + 1);
    for (uint32_t i = 0; i < scene->instance_count; i++) {
        world->first_triangles[i + 1] =
            world->first_triangles[i] + scene->meshes[scene->instances[i].mesh].triangle_count;
    }
    world->triangles = ARENA_NEW(memory, world_triangle, world->first_triangles[scene->instance_count]);
    world->instance_bounds = ARENA_NEW(memory, bounds3, scene->instance_count);

    arena scratch = { 0 };
    triangle_list solid = { 0 }, see_through = { 0 };
    for (uint32_t i = 0; i < scene->instance_count; i++) {
        const bake_material *material = &scene->materials[scene->instances[i].material];
        bool is_solid = material->opacity == BAKE_OPAQUE && material->transmission == 0;
        add_instance(world, i, material->opacity == BAKE_INVISIBLE ? NULL : is_solid ? &solid : &see_through, &scratch);
    }
    world->solid = bvh_build(memory, solid.items, solid.count);
    world->see_through = bvh_build(memory, see_through.items, see_through.count);
    arena_free(&scratch);
}
