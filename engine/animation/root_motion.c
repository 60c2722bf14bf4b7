#include "animation/root_motion.h"

#include "animation/interpolation.h"

ground_motion ground_motion_chain(ground_motion first, ground_motion second) {
    double cosine = cos(first.turn);
    double sine = sin(first.turn);
    return (ground_motion){ first.x + cosine * second.x + sine * second.z,
                            first.z - sine * second.x + cosine * second.z, first.turn + second.turn };
}

ground_motion ground_motion_invert(ground_motion motion) {
    return ground_motion_chain((ground_motion){ .turn = -motion.turn }, (ground_motion){ -motion.x, -motion.z, 0 });
}

ground_motion ground_motion_repeat(ground_motion motion, int64_t count) {
    ground_motion total = { 0 };
    for (motion = count < 0 ? ground_motion_invert(motion) : motion; count != 0; count /= 2) {
        total = count % 2 ? ground_motion_chain(total, motion) : total;
        motion = ground_motion_chain(motion, motion);
    }
    return total;
}

// The angle by which the joint has turned about an axis of its parent's space: the twist of a swing-twist
// decomposition.
static float remove_twist(float4 axis, const node_transform *start, node_transform *joint) {
    float change[4] = { -start->rotation[0], -start->rotation[1], -start->rotation[2], start->rotation[3] };
    quaternion_multiply(joint->rotation, change, change);
    float half = atan2f(dot3(axis, load3(change)), change[3]);
    float4 back = axis * -sinf(half);
    quaternion_multiply((const float[]){ back[0], back[1], back[2], cosf(half) }, joint->rotation, joint->rotation);
    return 2 * half;
}

ground_motion root_motion_extract(const affine *parent, const node_transform *start, bool turns,
                                  node_transform *joint) {
    // Divided by the determinant, these are the model's axes in the parent's space.
    float4 x = cross3(parent->rows[1], parent->rows[2]);
    float4 y = cross3(parent->rows[2], parent->rows[0]);
    float4 z = cross3(parent->rows[0], parent->rows[1]);
    float determinant = dot3(parent->rows[0], x);
    float length = length3(y);
    if (determinant == 0 || length == 0) {
        return (ground_motion){ 0 };
    }
    float4 origin = load3(start->translation);
    float4 moved = load3(joint->translation) - origin;
    float moved_x = dot3(parent->rows[0], moved);
    float moved_z = dot3(parent->rows[2], moved);
    for (int axis = 0; axis < 3; axis++) {
        joint->translation[axis] -= (x[axis] * moved_x + z[axis] * moved_z) / determinant;
    }
    // In a mirrored parent, `y` points down, which also reverses the angle as the mirror does.
    double turn = turns ? remove_twist(y / length, start, joint) : 0;
    // The model turns about the joint, which need not be above its origin.
    ground_motion pivot = { dot3(parent->rows[0], origin) + parent->rows[0][3],
                            dot3(parent->rows[2], origin) + parent->rows[2][3], 0 };
    return ground_motion_chain((ground_motion){ pivot.x + moved_x, pivot.z + moved_z, turn },
                               ground_motion_invert(pivot));
}
