#include "import/affine.h"

#include <float.h>

// Of the angle between two columns. Matrices in files are rounded to about six digits.
#define SQUARE_COSINE 1e-4

enum {
    JACOBI_SWEEPS = 12
};

const affine affine_identity = { { { 1, 0, 0, 0 }, { 0, 1, 0, 0 }, { 0, 0, 1, 0 } } };

affine affine_of_up_axis(up_axis up) {
    static const affine turns[UP_END] = {
        [UP_X] = { { { 0, -1, 0, 0 }, { 1, 0, 0, 0 }, { 0, 0, 1, 0 } } },
        [UP_Y] = { { { 1, 0, 0, 0 }, { 0, 1, 0, 0 }, { 0, 0, 1, 0 } } },
        [UP_Z] = { { { 1, 0, 0, 0 }, { 0, 0, 1, 0 }, { 0, -1, 0, 0 } } },
    };
    return turns[up];
}

affine affine_of_scale(const float scale[3]) {
    return (affine){ { { scale[0], 0, 0, 0 }, { 0, scale[1], 0, 0 }, { 0, 0, scale[2], 0 } } };
}

affine affine_of_transform(const node_transform *transform) {
    double x = transform->rotation[0], y = transform->rotation[1], z = transform->rotation[2];
    double w = transform->rotation[3];
    double two = 2 / (x * x + y * y + z * z + w * w);
    affine matrix = { { { 1 - two * (y * y + z * z), two * (x * y - z * w), two * (x * z + y * w) },
                        { two * (x * y + z * w), 1 - two * (x * x + z * z), two * (y * z - x * w) },
                        { two * (x * z - y * w), two * (y * z + x * w), 1 - two * (x * x + y * y) } } };
    for (size_t row = 0; row < 3; row++) {
        for (size_t column = 0; column < 3; column++) {
            matrix.rows[row][column] *= transform->scale[column];
        }
        matrix.rows[row][3] = transform->translation[row];
    }
    return matrix;
}

affine affine_of_rows(const float rows[12]) {
    affine matrix;
    for (size_t i = 0; i < 12; i++) {
        matrix.rows[i / 4][i % 4] = rows[i];
    }
    return matrix;
}

affine affine_of_columns(const float columns[16]) {
    affine matrix;
    for (size_t i = 0; i < 12; i++) {
        matrix.rows[i / 4][i % 4] = columns[i % 4 * 4 + i / 4];
    }
    return matrix;
}

void affine_store_rows(const affine *matrix, float rows[12]) {
    for (size_t i = 0; i < 12; i++) {
        rows[i] = (float)matrix->rows[i / 4][i % 4];
    }
}

affine affine_multiply(const affine *first, const affine *second) {
    affine product;
    for (size_t row = 0; row < 3; row++) {
        const double *left = first->rows[row];
        for (size_t column = 0; column < 4; column++) {
            product.rows[row][column] = left[0] * second->rows[0][column] + left[1] * second->rows[1][column] +
                                        left[2] * second->rows[2][column] + (column == 3 ? left[3] : 0);
        }
    }
    return product;
}

bool affine_is_identity(const affine *matrix) {
    for (size_t i = 0; i < 12; i++) {
        if (matrix->rows[i / 4][i % 4] != affine_identity.rows[i / 4][i % 4]) {
            return false;
        }
    }
    return true;
}

bool affine_fits_floats(const affine *matrix) {
    for (size_t i = 0; i < 12; i++) {
        // With room for the length of a column.
        if (!(fabs(matrix->rows[i / 4][i % 4]) <= FLT_MAX / 2)) {
            return false;
        }
    }
    return true;
}

static void store_unit_quaternion(const double parts[4], float rotation[4]) {
    double length = sqrt(parts[0] * parts[0] + parts[1] * parts[1] + parts[2] * parts[2] + parts[3] * parts[3]);
    for (size_t i = 0; i < 4; i++) {
        rotation[i] = length > 0 ? (float)(parts[i] / length) : (float)(i == 3);
    }
}

void quaternion_normalize(float rotation[4]) {
    store_unit_quaternion((double[]){ rotation[0], rotation[1], rotation[2], rotation[3] }, rotation);
}

// Shepperd's method: each row of `products` is the quaternion times one of its parts, and the largest is most exact.
static void quaternion_of_axes(const vector3 axes[3], float rotation[4]) {
    vector3 x = axes[0], y = axes[1], z = axes[2];
    const double products[4][4] = {
        { 1 + x.x - y.y - z.z, x.y + y.x, x.z + z.x, y.z - z.y },
        { x.y + y.x, 1 - x.x + y.y - z.z, y.z + z.y, z.x - x.z },
        { x.z + z.x, y.z + z.y, 1 - x.x - y.y + z.z, x.y - y.x },
        { y.z - z.y, z.x - x.z, x.y - y.x, 1 + x.x + y.y + z.z },
    };
    size_t largest = 3;
    for (size_t i = 0; i < 3; i++) {
        largest = products[i][i] > products[largest][largest] ? i : largest;
    }
    store_unit_quaternion(products[largest], rotation);
}

static void turn_pair(vector3 *first, vector3 *second, double cosine, double sine) {
    vector3 turned = vector_subtract(vector_scale(*first, cosine), vector_scale(*second, sine));
    *second = vector_add(vector_scale(*first, sine), vector_scale(*second, cosine));
    *first = turned;
}

// Hestenes's one-sided Jacobi method: turns pairs of columns until they are square, and turns `axes` with them.
static bool make_square(vector3 columns[3], vector3 axes[3]) {
    bool turned = false;
    for (size_t step = 0; step < JACOBI_SWEEPS * 3; step++) {
        size_t i = step % 3, k = (step + 1) % 3;
        double first = vector_dot(columns[i], columns[i]), second = vector_dot(columns[k], columns[k]);
        double shared = vector_dot(columns[i], columns[k]);
        if (fabs(shared) > (turned ? DBL_EPSILON : SQUARE_COSINE) * sqrt(first * second)) {
            double ratio = (second - first) / (2 * shared);
            double tangent = copysign(1, ratio) / (fabs(ratio) + sqrt(1 + ratio * ratio));
            double cosine = 1 / sqrt(1 + tangent * tangent);
            turn_pair(&columns[i], &columns[k], cosine, cosine * tangent);
            turn_pair(&axes[i], &axes[k], cosine, cosine * tangent);
            turned = true;
        }
    }
    return turned;
}

// Gives a direction to the axes that a matrix flattens. It starts from the longest, which is the most exact.
static void complete_axes(vector3 axes[3], const float scale[3]) {
    size_t first = scale[1] > scale[0] ? 1 : 0;
    first = scale[2] > scale[first] ? 2 : first;
    size_t second = (first + 1) % 3, third = (first + 2) % 3;
    axes[first] = scale[first] > 0 ? axes[first] : (vector3){ 1, 0, 0 };
    if (scale[second] <= scale[first] * FLT_EPSILON) {
        bool has_third = scale[third] > scale[first] * FLT_EPSILON;
        axes[second] = has_third ? vector_cross(axes[third], axes[first]) : vector_perpendicular(axes[first]);
    }
    if (scale[third] <= scale[first] * FLT_EPSILON) {
        axes[third] = vector_cross(axes[first], axes[second]);
    }
}

bool affine_decompose(const affine *matrix, node_transform *outer, node_transform *inner) {
    vector3 columns[3];
    vector3 axes[3] = { { 1, 0, 0 }, { 0, 1, 0 }, { 0, 0, 1 } };
    for (size_t i = 0; i < 3; i++) {
        columns[i] = affine_column(matrix, i);
        outer->translation[i] = (float)matrix->rows[i][3];
    }
    bool shears = make_square(columns, axes);
    for (size_t i = 0; i < 3; i++) {
        outer->scale[i] = (float)vector_length(columns[i]);
        columns[i] = vector_unit(columns[i]);
    }
    complete_axes(columns, outer->scale);
    if (vector_dot(vector_cross(columns[0], columns[1]), columns[2]) < 0) {
        outer->scale[0] = -outer->scale[0];
        columns[0] = vector_scale(columns[0], -1);
    }
    quaternion_of_axes(columns, outer->rotation);

    *inner = (node_transform){ .scale = { 1, 1, 1 } };
    quaternion_of_axes(axes, inner->rotation);
    inner->rotation[3] = -inner->rotation[3];
    return shears;
}
