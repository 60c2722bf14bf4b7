// Arithmetic on vectors and quaternions, for sampling and blending poses.
#pragma once

#include "base/lanes.h"

#include <math.h>
#include <string.h>

// The cosine of half the angle between two rotations. Above it, the series in slerp_weights is as exact as a float.
static const float NEAR_COSINE = 0.9F;

// sin(t a) / sin(a), for both ends at once. The series in cos(a) - 1 is from Eberly, "A Fast and Accurate Algorithm for
// Computing SLERP".
static inline float4 slerp_weights(float cosine, float fraction) {
    float4 t = { 1 - fraction, fraction };
    if (cosine < NEAR_COSINE) {
        float angle = acosf(cosine);
        return (float4){ sinf(t[0] * angle), sinf(t[1] * angle) } / sqrtf(1 - cosine * cosine);
    }
    float4 squared = t * t;
    float below = cosine - 1;
    float4 sum = 1 + (squared - 16) * (below * (1.0F / 36));
    sum = 1 + (squared - 9) * (below * (1.0F / 21)) * sum;
    sum = 1 + (squared - 4) * (below * (1.0F / 10)) * sum;
    return t * (1 + (squared - 1) * (below * (1.0F / 3)) * sum);
}

// Takes the shorter way round.
static inline __attribute__((always_inline)) void slerp(const float from[4], const float to[4], float fraction,
                                                        float result[4]) {
    float4 first;
    float4 second;
    memcpy(&first, from, sizeof first);
    memcpy(&second, to, sizeof second);
    float4 product = first * second;
    float cosine = (product[0] + product[1]) + (product[2] + product[3]);
    float4 weights = slerp_weights(fabsf(cosine), fraction);
    float4 between = first * weights[0] + second * (cosine < 0 ? -weights[1] : weights[1]);
    memcpy(result, &between, sizeof between);
}

static inline void lerp(const float *from, const float *to, size_t count, float fraction, float *result) {
    for (size_t index = 0; index < count; index++) {
        result[index] = from[index] + (to[index] - from[index]) * fraction;
    }
}

static inline void lerp3(const float from[3], const float to[3], float fraction, float result[3]) {
    float4 first = load3(from);
    float4 between = first + (load3(to) - first) * fraction;
    memcpy(result, &between, sizeof(float[3]));
}

// The result rotates by `second` first. It may be either of them.
static inline void quaternion_multiply(const float first[4], const float second[4], float result[4]) {
    float4 b;
    memcpy(&b, second, sizeof b);
    float4 product = first[3] * b + first[0] * (float4){ b[3], -b[2], b[1], -b[0] } +
                     first[1] * (float4){ b[2], b[3], -b[0], -b[1] } + first[2] * (float4){ -b[1], b[0], b[3], -b[2] };
    memcpy(result, &product, sizeof product);
}

static inline float4 quaternion_rotate(const float rotation[4], float4 vector) {
    float4 axis = load3(rotation);
    float4 twice = 2 * cross3(axis, vector);
    return vector + rotation[3] * twice + cross3(axis, twice);
}
