#include "bake/gather.h"

enum {
    MAX_STEPS = 256 // bounces and see-through surfaces on one path
};

// A path goes on for certain until it carries less than this share of its light, and then by Russian roulette.
#define ROULETTE_BELOW 0.5F
// Light that grazes a surface counts towards its gradient as if it came from this high, which bounds the noise.
#define MIN_COSINE 0.25F

receiver receiver_of_hit(const bake_world *world, const ray *path, const ray_hit *hit) {
    float4 normal = world->triangles[hit->id].normal;
    normal = dot3(normal, path->direction) > 0 ? -normal : normal;
    normal[3] = 0;
    float4 point = path->origin + path->direction * hit->distance;
    float epsilon = world_epsilon(greatest_of(magnitude_of(point), magnitude_of(path->origin)));
    // Stepping back along the ray keeps a hit in a corner on this side of the other wall too.
    return (receiver){ point - path->direction * lesser(epsilon, hit->distance / 2) + normal * epsilon, normal };
}

static float4 direct_light(const bake_lights *lights, receiver at, random_stream *random) {
    float4 sum = lights_punctual(lights, at, 1, random);
    light_sample samples[AREA_LIGHT_SAMPLES];
    for (size_t i = lights_sample_areas(lights, at, random, samples); i-- > 0;) {
        sum += samples[i].light * dot3(at.normal, samples[i].direction);
    }
    return sum;
}

static float4 trace_path(const bake_lights *lights, ray path, random_stream *random) {
    const bake_world *world = lights->world;
    float4 sum = splat(0), throughput = splat(1);
    for (int step = 0; step < MAX_STEPS; step++) {
        ray_hit hit;
        if (!world_nearest(world, &path, &hit)) {
            return sum + throughput * lights_dim_sky(lights, path.direction);
        }
        surface_optics optics = world_optics(world, hit.id, hit.u, hit.v);
        if (largest3(optics.emission) > 0) {
            sum += throughput * optics.emission * lights_emission_share(lights, &path, &hit);
        }
        float passing = mean3(optics.transmittance), leaving = passing + mean3(optics.reflectance);
        if (passing > 0 && random_fraction(random) * leaving < passing) {
            throughput *= optics.transmittance * (leaving / passing);
            path.start = hit.distance * (1 + 1e-5F);
            continue;
        }
        if (leaving <= passing) {
            break;
        }
        throughput *= optics.reflectance * (leaving / (leaving - passing));
        receiver at = receiver_of_hit(world, &path, &hit);
        sum += throughput * direct_light(lights, at, random);

        float survival = lesser(largest3(throughput) / ROULETTE_BELOW, 1);
        if (random_fraction(random) >= survival) {
            break;
        }
        throughput /= survival;
        float square[2];
        square[0] = random_fraction(random);
        square[1] = random_fraction(random);
        path = (ray){ at.position, cosine_direction(at.normal, square), 0, FAR_AWAY };
    }
    return sum;
}

typedef struct {
    random_stream random;
    uint32_t shift[2], count;
    float4 sum, squares, gradients[3];
} estimate;

static bool is_probe(const gather_point *point) {
    return dot3(point->at.normal, point->at.normal) == 0;
}

static void add_gradients(estimate *self, float4 direction, float4 light) {
    for (int channel = 0; channel < 3; channel++) {
        self->gradients[channel] += direction * light[channel];
    }
}

// Light that a white matte surface shows as 1 when it faces it adds cos(angle) to a surface's mean, and sin(angle) to
// its gradient. For a probe, the first two bands of spherical harmonics give 1/4 and 1/2.
static void add_path(const bake_lights *lights, const gather_point *point, estimate *self) {
    float4 normal = point->at.normal;
    float square[2];
    even_point(self->count++, self->shift, square);
    float4 direction = cosine_direction(normal, square);
    float cosine = dot3(normal, direction);
    float below = lesser(dot3(point->face_normal, direction), 0);
    ray path = { point->at.position, direction - point->face_normal * (2 * below), 0, FAR_AWAY };
    float4 light = trace_path(lights, path, &self->random);
    add_gradients(self, direction - normal * cosine, light * (is_probe(point) ? 2 : 1 / greater(cosine, MIN_COSINE)));

    light_sample samples[AREA_LIGHT_SAMPLES];
    for (size_t i = lights_sample_areas(lights, point->at, &self->random, samples); i-- > 0;) {
        cosine = dot3(normal, samples[i].direction);
        light += samples[i].light * (is_probe(point) ? 0.25F : cosine);
        float share = is_probe(point) ? 0.5F : lesser(cosine / MIN_COSINE, 1);
        add_gradients(self, samples[i].direction - normal * cosine, samples[i].light * share);
    }
    self->sum += light;
    self->squares += light * light;
}

// Of one path, summed over the colours.
static float variance_of(const estimate *self) {
    float4 mean = self->sum / (float)self->count;
    return greater(3 * mean3(self->squares / (float)self->count - mean * mean), 0);
}

// One point's first paths may all miss a small window. The whole group's do not, so it is the group that decides.
static uint32_t paths_needed(const estimate *estimates, size_t count, gather_quality quality) {
    float variance = 0, brightness = 0;
    for (size_t i = 0; i < count; i++) {
        variance += variance_of(&estimates[i]);
        brightness += length3(estimates[i].sum) / (float)estimates[i].count;
    }
    float allowed = quality.relative_error * brightness / (float)count;
    float needed = brightness > 0 ? variance / (float)count / (allowed * allowed) : 0;
    return (uint32_t)clamped(needed, (float)quality.fewest_paths, (float)quality.max_paths);
}

void gather_light(const bake_lights *lights, const gather_point *points, size_t count, uint64_t seed,
                  gather_quality quality, gathered_light *results) {
    estimate estimates[GATHER_GROUP];
    for (size_t i = 0; i < count; i++) {
        estimate *self = &estimates[i];
        *self = (estimate){ .random = random_seeded(seed + i) };
        self->shift[0] = random_bits(&self->random);
        self->shift[1] = random_bits(&self->random);
        while (self->count < quality.fewest_paths) {
            add_path(lights, &points[i], self);
        }
    }
    uint32_t paths = paths_needed(estimates, count, quality);
    for (size_t i = 0; i < count; i++) {
        estimate *self = &estimates[i];
        while (self->count < paths) {
            add_path(lights, &points[i], self);
        }
        float share = 1 / (float)paths;
        results[i] =
            (gathered_light){ self->sum * share,
                              { self->gradients[0] * share, self->gradients[1] * share, self->gradients[2] * share } };
        results[i].mean[3] = variance_of(self) * share;
    }
}
