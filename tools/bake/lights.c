#include "bake/lights.h"

// A triangle is sampled from where the square of its distance is more than this many times its area.
#define FAR_EMITTER 4.0F
// The sky is sampled where it is this many times as bright as its mean.
#define BRIGHT_SKY 4.0F

static bool faces(receiver at, float4 direction) {
    return dot3(at.normal, direction) > 0 || dot3(at.normal, at.normal) == 0;
}

// The engine's formula, which is glTF's.
static float4 unshadowed(const bake_light *light, float4 to_light, float distance) {
    float squared = greater(distance * distance, 1e-4F);
    float spent = lesser(squared / (light->range * light->range), 1);
    float cone = clamped((-dot3(load3(light->direction), to_light) - light->cos_outer) /
                             greater(light->cos_inner - light->cos_outer, 1e-3F),
                         0, 1);
    return load3(light->color) * ((1 - spent * spent) * cone * cone / squared);
}

static float4 arriving(const bake_lights *lights, receiver at, float4 direction, float distance, float4 light) {
    if (!faces(at, direction) || largest3(light) <= 0) {
        return splat(0);
    }
    return light * world_transmittance(lights->world, &(ray){ at.position, direction, 0, distance });
}

float4 lights_punctual(const bake_lights *lights, receiver at, int picks, random_stream *random) {
    const bake_scene *scene = lights->world->scene;
    float4 to_sun = load3(scene->sun_direction);
    float4 sum = arriving(lights, at, to_sun, FAR_AWAY, load3(scene->sun_color) * dot3(at.normal, to_sun));
    light_pick picked[MAX_LIGHT_PICKS];
    size_t count = light_tree_pick(lights->punctual, at.position, at.normal, picks, random_fraction(random), picked);
    for (size_t i = 0; i < count; i++) {
        const bake_light *light = &scene->lights[picked[i].id];
        float4 offset = load3(light->position) - at.position;
        float4 to_light = unit3(offset);
        float distance = length3(offset);
        float4 unblocked = unshadowed(light, to_light, distance) * (picked[i].weight * dot3(at.normal, to_light));
        sum += arriving(lights, at, to_light, distance * 0.999F, unblocked);
    }
    return sum;
}

// The cosine at an emitter, for light that leaves it against `direction`; 0 from a back that is not seen.
static float emitting_cosine(const bake_world *world, uint32_t triangle, float4 direction) {
    float cosine = -dot3(world->triangles[triangle].normal, direction);
    return world_material(world, triangle)->double_sided ? fabsf(cosine) : greater(cosine, 0);
}

static bool is_far_emitter(const bake_world *world, uint32_t triangle, float distance) {
    return distance * distance > FAR_EMITTER * world->triangles[triangle].normal[3];
}

float lights_emission_share(const bake_lights *lights, const ray *path, const ray_hit *hit) {
    return !is_far_emitter(lights->world, hit->id, hit->distance) &&
           emitting_cosine(lights->world, hit->id, path->direction) > 0;
}

static light_sample sample_emissive(const bake_lights *lights, receiver at, random_stream *random) {
    const bake_world *world = lights->world;
    light_pick picked[MAX_LIGHT_PICKS];
    if (!light_tree_pick(lights->emissive, at.position, at.normal, 1, random_fraction(random), picked)) {
        return (light_sample){ 0 };
    }
    uint32_t triangle = picked->id;
    float from_first = sqrtf(random_fraction(random));
    float u = from_first * random_fraction(random), v = from_first - u;
    float4 point = world_point(world, triangle, u, v);
    float4 direction = unit3(point - at.position);
    float distance = length3(point - at.position);
    if (!is_far_emitter(world, triangle, distance)) {
        return (light_sample){ 0 };
    }
    float cosine = emitting_cosine(world, triangle, direction);
    float solid_angle = world->triangles[triangle].normal[3] * cosine / (distance * distance);
    float4 light = world_optics(world, triangle, u, v).emission * (picked->weight * solid_angle / PI_F);
    float clear = distance - world_epsilon(point) / greater(cosine, 0.01F);
    return (light_sample){ direction, arriving(lights, at, direction, clear, light) };
}

static float4 sky_excess(const bake_lights *lights, size_t texel) {
    return greatest_of(load3(lights->world->scene->sky.texels[texel]) - lights->sky_threshold, splat(0));
}

static light_sample sample_sky(const bake_lights *lights, receiver at, random_stream *random) {
    const bake_sky *sky = &lights->world->scene->sky;
    size_t count = (size_t)sky->width * sky->height;
    float total = lights->sky_sums[count - 1];
    float wanted = random_fraction(random) * total;
    size_t texel = 0;
    for (size_t end = count - 1; texel < end;) {
        size_t middle = (texel + end) / 2;
        if (lights->sky_sums[middle] > wanted) {
            end = middle;
        } else {
            texel = middle + 1;
        }
    }
    size_t row = texel / sky->width;
    float point[2];
    point[0] = ((float)(texel % sky->width) + random_fraction(random)) / (float)sky->width;
    point[1] = ((float)row + random_fraction(random)) / (float)sky->height;
    float4 direction = sphere_direction(point);
    float4 excess = sky_excess(lights, texel);
    float4 light = excess * (total / greater(mean3(excess), FLT_MIN) * 4 / (float)count);
    return (light_sample){ direction, arriving(lights, at, direction, FAR_AWAY, light) };
}

size_t lights_sample_areas(const bake_lights *lights, receiver at, random_stream *random,
                           light_sample samples[AREA_LIGHT_SAMPLES]) {
    size_t count = 0;
    if (lights->emissive) {
        samples[count] = sample_emissive(lights, at, random);
        count += largest3(samples[count].light) > 0;
    }
    if (lights->sky_sums) {
        samples[count] = sample_sky(lights, at, random);
        count += largest3(samples[count].light) > 0;
    }
    return count;
}

float4 lights_dim_sky(const bake_lights *lights, float4 direction) {
    const bake_sky *sky = &lights->world->scene->sky;
    float across = sky->width > 1 ? atan2f(direction[2], direction[0]) / (2 * PI_F) + 0.5F : 0;
    size_t column = (size_t)clamped(across * (float)sky->width, 0, (float)(sky->width - 1));
    size_t row = (size_t)clamped((direction[1] + 1) / 2 * (float)sky->height, 0, (float)(sky->height - 1));
    return least_of(load3(sky->texels[row * sky->width + column]), splat(lights->sky_threshold));
}

static void build_sky(bake_lights *lights, arena *memory) {
    const bake_sky *sky = &lights->world->scene->sky;
    size_t count = (size_t)sky->width * sky->height;
    double brightness = 0, excess = 0;
    for (size_t i = 0; i < count; i++) {
        brightness += largest3(load3(sky->texels[i]));
    }
    lights->sky_threshold = (float)(brightness / (double)count) * BRIGHT_SKY;
    float *sums = ARENA_NEW(memory, float, count);
    for (size_t i = 0; i < count; i++) {
        excess += mean3(sky_excess(lights, i));
        sums[i] = (float)excess;
    }
    lights->sky_sums = excess > 0 ? sums : NULL;
}

// An emissive map may be black on most of a mesh, so a triangle's power is measured at a grid of points on it.
static light_node emitter_of(const bake_world *world, uint32_t triangle) {
    enum {
        STEPS = 6
    };
    light_node node = { world_point(world, triangle, 1.0F / 3, 1.0F / 3), .reach = FAR_AWAY, .id = triangle };
    float brightest = 0;
    for (int i = 0; i <= STEPS; i++) {
        for (int j = 0; i + j <= STEPS; j++) {
            float u = (float)i / STEPS, v = (float)j / STEPS;
            brightest = greater(brightest, mean3(world_optics(world, triangle, u, v).emission));
            node.radius = greater(node.radius, length3(world_point(world, triangle, u, v) - node.centre));
        }
    }
    // A little stays, for a speck of light between those points.
    float least = mean3(load3(world_material(world, triangle)->emission)) / 256;
    node.power = greater(brightest, least) * world->triangles[triangle].normal[3];
    return node;
}

void lights_build(bake_lights *lights, const bake_world *world, arena *memory) {
    const bake_scene *scene = world->scene;
    *lights = (bake_lights){ .world = world };
    build_sky(lights, memory);
    LIST_OF(light_node) nodes = { 0 };
    for (uint32_t i = 0; i < scene->light_count; i++) {
        const bake_light *light = &scene->lights[i];
        *ARENA_PUSH(memory, &nodes) =
            (light_node){ load3(light->position), .power = mean3(load3(light->color)), .reach = light->range, .id = i };
    }
    lights->punctual = light_tree_build(memory, nodes.items, nodes.count);
    nodes.count = 0;
    for (uint32_t i = 0; i < world->first_triangles[scene->instance_count]; i++) {
        const bake_material *material = world_material(world, i);
        if (largest3(load3(material->emission)) > 0 && material->opacity != BAKE_INVISIBLE &&
            world->triangles[i].normal[3] > 0) {
            *ARENA_PUSH(memory, &nodes) = emitter_of(world, i);
        }
    }
    lights->emissive = light_tree_build(memory, nodes.items, nodes.count);
}
