// Transforms as the top three rows of a matrix, which is how shaders read them.
#pragma once

#include "base/lanes.h"

#include <string.h>

typedef struct {
    float4 rows[3];
} affine;

// The last lanes have no meaning.
typedef struct {
    float4 minimum, maximum;
} box;

static const float identity_columns[16] = { [0] = 1, [5] = 1, [10] = 1, [15] = 1 };

static inline float4 affine_row_times(float4 row, const affine *matrix) {
    return row[0] * matrix->rows[0] + row[1] * matrix->rows[1] + row[2] * matrix->rows[2] +
           (float4)((int4)row & (int4){ 0, 0, 0, -1 });
}

// The result applies `second` first.
static inline affine affine_multiply(const affine *first, const affine *second) {
    return (affine){ { affine_row_times(first->rows[0], second), affine_row_times(first->rows[1], second),
                       affine_row_times(first->rows[2], second) } };
}

static inline affine affine_from_columns(const float matrix[16]) {
    affine result;
    for (int row = 0; row < 3; row++) {
        result.rows[row] = (float4){ matrix[row], matrix[4 + row], matrix[8 + row], matrix[12 + row] };
    }
    return result;
}

static inline float4 affine_column(const affine *transform, int column) {
    return (float4){ transform->rows[0][column], transform->rows[1][column], transform->rows[2][column], 0 };
}

static inline void affine_to_columns(const affine *transform, float matrix[16]) {
    const float4 columns[4] = { affine_column(transform, 0), affine_column(transform, 1), affine_column(transform, 2),
                                affine_column(transform, 3) + (float4){ 0, 0, 0, 1 } };
    memcpy(matrix, columns, sizeof columns);
}

// `matrix` is column-major, and the point's last lane counts as 1.
static inline float4 transform_point(const float matrix[16], float4 point) {
    float4 columns[4];
    memcpy(columns, matrix, sizeof columns);
    return columns[0] * point[0] + columns[1] * point[1] + columns[2] * point[2] + columns[3];
}

static inline box box_empty(void) {
    return (box){ (float4){ 0 } + __builtin_inff(), (float4){ 0 } - __builtin_inff() };
}

static inline box box_endless(void) {
    return (box){ box_empty().maximum, box_empty().minimum };
}

// Widens `bounds` to hold a box, given as its centre and half its size.
static inline void box_add(box *bounds, float4 center, float4 extent) {
    bounds->minimum = least_of(bounds->minimum, center - extent);
    bounds->maximum = greatest_of(bounds->maximum, center + extent);
}

// Widens `bounds` to hold a box after it has been transformed.
static inline void box_include(box *bounds, const affine *transform, float4 center, float4 half_size) {
    float4 x = affine_column(transform, 0);
    float4 y = affine_column(transform, 1);
    float4 z = affine_column(transform, 2);
    float4 middle = x * center[0] + y * center[1] + z * center[2] + affine_column(transform, 3);
    float4 extent = magnitude_of(x) * half_size[0] + magnitude_of(y) * half_size[1] + magnitude_of(z) * half_size[2];
    box_add(bounds, middle, extent);
}
