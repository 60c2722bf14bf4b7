#include "builders/scene/placement.h"

#include "document/fields.h"

#include <math.h>
#include <string.h>

// Leaves room for numbers that were written with two or three digits.
static const double QUATERNION_TOLERANCE = 0.02;

static void read_rotation(node value, scene_object *object) {
    if (item_count(value) != 4) {
        if (node_exists(value)) {
            memset(object->quaternion, 0, sizeof object->quaternion);
            object->flags &= ~(unsigned)OBJECT_HAS_QUATERNION;
        }
        get_vector(value, 3, 3, object->rotation, NULL);
        return;
    }
    float *quaternion = object->quaternion;
    if (!get_vector(value, 4, 4, quaternion, NULL)) {
        return;
    }
    double squared = 0;
    for (int i = 0; i < 4; i++) {
        squared += (double)quaternion[i] * quaternion[i];
    }
    if (fabs(sqrt(squared) - 1) > QUATERNION_TOLERANCE) {
        node_error(value,
                   "expected three angles, or a quaternion { x, y, z, w } of length 1, but found four numbers "
                   "of length %g",
                   sqrt(squared));
        return;
    }
    quaternion_normalize(quaternion);
    object->flags |= OBJECT_HAS_QUATERNION;
}

void read_placement(node position, node rotation, node size, scene_object *object) {
    get_vector(position, 3, 3, object->position, NULL);
    read_rotation(rotation, object);
    get_scale(size, 3, object->scale);
}

static void rotate_about(int axis, float degrees, affine *transform) {
    if (degrees == 0) {
        return;
    }
    double sine = sin(degrees * (M_PI / 180));
    double cosine = cos(degrees * (M_PI / 180));
    double *first = transform->rows[(axis + 1) % 3];
    double *second = transform->rows[(axis + 2) % 3];
    for (int column = 0; column < 3; column++) {
        double rotated = first[column] * cosine - second[column] * sine;
        second[column] = first[column] * sine + second[column] * cosine;
        first[column] = rotated;
    }
}

affine world_transform_of(const scene_object *object, const affine *parent) {
    node_transform parts = { .rotation = { 0, 0, 0, 1 } };
    memcpy(parts.translation, object->position, sizeof parts.translation);
    memcpy(parts.rotation, object->quaternion, object->flags & OBJECT_HAS_QUATERNION ? sizeof parts.rotation : 0);
    memcpy(parts.scale, object->scale, sizeof parts.scale);
    affine local = affine_of_transform(&parts);
    rotate_about(2, object->rotation[2], &local);
    rotate_about(0, object->rotation[0], &local);
    rotate_about(1, object->rotation[1], &local);
    return parent ? affine_multiply(parent, &local) : local;
}

void world_position(const affine *transform, float position[3]) {
    for (int row = 0; row < 3; row++) {
        position[row] = (float)fmin(fmax(transform->rows[row][3], -FARTHEST), FARTHEST);
    }
}

void world_axis(const affine *transform, size_t axis, float sign, float direction[3]) {
    double length = vector_length(affine_column(transform, axis));
    vector3 column = affine_column(length > 0 && isfinite(length) ? transform : &affine_identity, axis);
    vector_store(direction, vector_scale(vector_unit(column), sign));
}
