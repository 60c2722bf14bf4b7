// Path tracing. It finds all the light at a point except what comes straight from the sun and from point and spot
// lights, which the engine adds as it draws.
#pragma once

#include "bake/lights.h"

typedef struct {
    receiver at;
    float4 face_normal; // of the triangle, which a smooth normal's hemisphere may dip below; zero for a probe
} gather_point;

// A white matte surface with the unit normal n shows mean + dot(n, gradient) in each colour.
typedef struct {
    float4 mean;         // the last lane is the variance of that estimate, summed over the colours
    float4 gradients[3]; // for red, green and blue. On a surface, they lie along it
} gathered_light;

// How long to go on. The noise of the first paths says how many more a group of points needs.
typedef struct {
    uint32_t fewest_paths, max_paths;
    float relative_error;
} gather_quality;

enum {
    GATHER_GROUP = 64 // the most points in a group
};

// The points should be neighbours. The result depends only on the arguments.
void gather_light(const bake_lights *lights, const gather_point *points, size_t count, uint64_t seed,
                  gather_quality quality, gathered_light *results);

// The point where a ray has hit a surface, on the side that it came from.
receiver receiver_of_hit(const bake_world *world, const ray *path, const ray_hit *hit);
