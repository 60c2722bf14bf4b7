// A box around points.
#pragma once

#include "import/affine.h"

#include <float.h>
#include <stddef.h>

typedef struct {
    float minimum[3], maximum[3];
} mesh_bounds;

// The minimum is above the maximum until a point is added.
static const mesh_bounds empty_bounds = { { FLT_MAX, FLT_MAX, FLT_MAX }, { -FLT_MAX, -FLT_MAX, -FLT_MAX } };

static inline void bounds_add(mesh_bounds *bounds, const float position[3]) {
    for (size_t axis = 0; axis < 3; axis++) {
        bounds->minimum[axis] = position[axis] < bounds->minimum[axis] ? position[axis] : bounds->minimum[axis];
        bounds->maximum[axis] = position[axis] > bounds->maximum[axis] ? position[axis] : bounds->maximum[axis];
    }
}

// `box` is not empty.
static inline void bounds_add_box(mesh_bounds *bounds, const mesh_bounds *box) {
    bounds_add(bounds, box->minimum);
    bounds_add(bounds, box->maximum);
}

// Each bit of `corner`, which is from 0 to 7, chooses the maximum along one axis.
static inline vector3 bounds_corner(const mesh_bounds *box, unsigned corner) {
    return (vector3){ (corner & 1 ? box->maximum : box->minimum)[0], (corner & 2 ? box->maximum : box->minimum)[1],
                      (corner & 4 ? box->maximum : box->minimum)[2] };
}

// False if the moved point does not fit floats.
static inline bool bounds_add_moved(mesh_bounds *bounds, const affine *transform, vector3 point) {
    float moved[3];
    vector_store(moved, affine_apply(transform, point));
    bounds_add(bounds, moved);
    return isfinite(moved[0]) && isfinite(moved[1]) && isfinite(moved[2]);
}

static inline bool bounds_add_moved_box(mesh_bounds *bounds, const affine *transform, const mesh_bounds *box) {
    bool fits = true;
    for (unsigned corner = 0; corner < 8; corner++) {
        fits &= bounds_add_moved(bounds, transform, bounds_corner(box, corner));
    }
    return fits;
}
