// Transforms as matrices of doubles, and their translation, rotation and scale.
#pragma once

#include "format/model.h"
#include "import/vector.h"

// The top three rows of a matrix.
typedef struct {
    double rows[3][4];
} affine;

extern const affine affine_identity;

typedef enum {
    UP_X,
    UP_Y,
    UP_Z,
    UP_END,
} up_axis;

// The quarter turn that brings an axis to Y.
affine affine_of_up_axis(up_axis up);
affine affine_of_scale(const float scale[3]);
affine affine_of_transform(const node_transform *transform);
// From three rows of four.
affine affine_of_rows(const float rows[12]);
// From four columns of four.
affine affine_of_columns(const float columns[16]);
void affine_store_rows(const affine *matrix, float rows[12]);

// Applies `second`, then `first`.
affine affine_multiply(const affine *first, const affine *second);
bool affine_is_identity(const affine *matrix);
bool affine_fits_floats(const affine *matrix);

// Any matrix is `inner`, which only turns, followed by `outer`. True if it shears, so that `inner` is needed.
bool affine_decompose(const affine *matrix, node_transform *outer, node_transform *inner);

// A zero quaternion becomes the one that does not turn.
void quaternion_normalize(float rotation[4]);

static inline vector3 affine_column(const affine *matrix, size_t column) {
    return (vector3){ matrix->rows[0][column], matrix->rows[1][column], matrix->rows[2][column] };
}

static inline vector3 affine_apply(const affine *matrix, vector3 point) {
    const double(*rows)[4] = matrix->rows;
    return (vector3){ rows[0][0] * point.x + rows[0][1] * point.y + rows[0][2] * point.z + rows[0][3],
                      rows[1][0] * point.x + rows[1][1] * point.y + rows[1][2] * point.z + rows[1][3],
                      rows[2][0] * point.x + rows[2][1] * point.y + rows[2][2] * point.z + rows[2][3] };
}
