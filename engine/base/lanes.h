// Four numbers side by side.
#pragma once

#include <math.h>
#include <stdint.h>

// The compiler maps these to the processor's vector registers, or to plain numbers where it has none.
typedef float float4 __attribute__((vector_size(16), aligned(4)));
typedef int32_t int4 __attribute__((vector_size(16), aligned(4)));

static inline float4 splat(float value) {
    return (float4){ value, value, value, value };
}

static inline float4 load3(const float *values) {
    return (float4){ values[0], values[1], values[2], 0 };
}

static inline float4 magnitude_of(float4 vector) {
    return (float4)((int4)vector & INT32_MAX);
}

static inline float4 least_of(float4 first, float4 second) {
#ifdef __SSE__
    return __builtin_ia32_minps(second, first);
#else
    int4 takes_second = second < first;
    return (float4)((takes_second & (int4)second) | (~takes_second & (int4)first));
#endif
}

static inline float4 greatest_of(float4 first, float4 second) {
#ifdef __SSE__
    return __builtin_ia32_maxps(second, first);
#else
    return -least_of(-first, -second);
#endif
}

static inline float dot3(float4 first, float4 second) {
    float4 product = first * second;
    return product[0] + product[1] + product[2];
}

static inline float length3(float4 vector) {
    return sqrtf(dot3(vector, vector));
}

static inline float4 cross3(float4 a, float4 b) {
    return (float4){ a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0], 0 };
}

static inline float4 lanes_choose(int4 condition, float4 if_true, float4 if_false) {
    return (float4)(((int4)if_true & condition) | ((int4)if_false & ~condition));
}
