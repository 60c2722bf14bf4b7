// The sources of light, and samples of what they send straight to a point.
//
// Light that a path would rarely find by chance is sampled here, and the rest is left to paths that meet it. So each
// source is split in two, and the parts need no weights: an emissive triangle by how large it looks, and the sky by a
// threshold of brightness.
#pragma once

#include "bake/light_tree.h"
#include "bake/world.h"

typedef struct {
    const bake_world *world;
    const light_node *punctual, *emissive; // trees
    float sky_threshold;
    float *sky_sums; // of the brightness above the threshold, up to each texel; NULL if there is none
} bake_lights;

// Where light arrives. The point is clear of its surface.
typedef struct {
    float4 position;
    float4 normal; // zero for a probe
} receiver;

// What a white matte surface shows of the light from one direction, if it faces that way.
typedef struct {
    float4 direction, light;
} light_sample;

enum {
    AREA_LIGHT_SAMPLES = 2
};

void lights_build(bake_lights *lights, const bake_world *world, arena *memory);

// What a white matte surface shows of the sun and of up to `picks` point and spot lights, which stand for them all.
float4 lights_punctual(const bake_lights *lights, receiver at, int picks, random_stream *random);

// One sample of the emissive triangles and one of the sky. Gives the number that bring any light.
size_t lights_sample_areas(const bake_lights *lights, receiver at, random_stream *random,
                           light_sample samples[AREA_LIGHT_SAMPLES]);

// The other parts, for a path: the share of a triangle's emission that it takes, and the sky's light when it leaves.
float lights_emission_share(const bake_lights *lights, const ray *path, const ray_hit *hit);
float4 lights_dim_sky(const bake_lights *lights, float4 direction);
