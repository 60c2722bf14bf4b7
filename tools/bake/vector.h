// Points, directions and colours in the first three lanes of a float4, and the random numbers that sample them.
#pragma once

#include "base/lanes.h"

#include <float.h>
#include <math.h>
#include <stdbool.h>

#define PI_F 3.14159265F

// Unlike fminf and fmaxf, these compile to one instruction.
static inline float lesser(float first, float second) {
    return first < second ? first : second;
}

static inline float greater(float first, float second) {
    return first > second ? first : second;
}

static inline float clamped(float value, float least, float most) {
    return lesser(greater(value, least), most);
}

// Zero stays zero.
static inline float4 unit3(float4 vector) {
    float length = length3(vector);
    return length > 0 ? vector * (1 / length) : vector;
}

static inline float mean3(float4 color) {
    return (color[0] + color[1] + color[2]) * (1.0F / 3);
}

static inline float largest3(float4 vector) {
    return greater(greater(vector[0], vector[1]), vector[2]);
}

static inline int largest_axis(float4 vector) {
    return vector[0] >= vector[1] && vector[0] >= vector[2] ? 0 : vector[1] >= vector[2] ? 1 : 2;
}

// `u` and `v` are the weights of the second and third corners.
static inline float4 point_of(const float4 corners[3], float u, float v) {
    return corners[0] + (corners[1] - corners[0]) * u + (corners[2] - corners[0]) * v;
}

typedef struct {
    float4 low, high;
} bounds3;

#define EMPTY_BOUNDS ((bounds3){ splat(FLT_MAX), splat(-FLT_MAX) })

static inline bounds3 bounds_join(bounds3 first, bounds3 second) {
    return (bounds3){ least_of(first.low, second.low), greatest_of(first.high, second.high) };
}

static inline bounds3 bounds_with(bounds3 bounds, float4 point) {
    return bounds_join(bounds, (bounds3){ point, point });
}

// O'Neill's PCG. Every texel and probe seeds its own, so that the result does not depend on threads or shards.
typedef struct {
    uint64_t state;
} random_stream;

static inline uint32_t random_bits(random_stream *random) {
    uint64_t old = random->state;
    random->state = old * 6364136223846793005U + 1442695040888963407U;
    uint32_t mixed = (uint32_t)((old >> 18 ^ old) >> 27);
    uint32_t turn = (uint32_t)(old >> 59);
    return mixed >> turn | mixed << (-turn & 31);
}

static inline random_stream random_seeded(uint64_t seed) {
    random_stream random = { (seed + 1) * 0x9E3779B97F4A7C15U };
    random_bits(&random);
    return random;
}

// From 0 up to, but not including, 1.
static inline float fraction_of(uint32_t bits) {
    return (float)(bits >> 8) * 0x1p-24F;
}

static inline float random_fraction(random_stream *random) {
    return fraction_of(random_bits(random));
}

// Point `index` of Roberts's R2 sequence, shifted around the unit square. Any run of it covers the square evenly.
static inline void even_point(uint32_t index, const uint32_t shift[2], float point[2]) {
    point[0] = fraction_of(index * 3242174889U + shift[0]);
    point[1] = fraction_of(index * 2447445414U + shift[1]);
}

static inline float4 sphere_direction(const float point[2]) {
    float y = point[1] * 2 - 1;
    float radius = sqrtf(1 - y * y);
    float angle = (point[0] * 2 - 1) * PI_F;
    return (float4){ radius * cosf(angle), y, radius * sinf(angle), 0 };
}

// A point on the unit sphere that rests on the surface lies in a cosine-distributed direction.
static inline float4 cosine_direction(float4 normal, const float point[2]) {
    return unit3(normal + sphere_direction(point) * 0.9999F);
}
