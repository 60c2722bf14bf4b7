// A view's clip plane, as an oblique projection (Lengyel, "Oblique View Frustum Depth Projection and Clipping", 2005).
//
// Depth is measured from the plane, which thereby becomes the near or the far plane. So it costs a shader nothing, and
// clips every effect that uses the frame's matrices.
#include "render/camera.h"

#include <cglm/cglm.h>

// A plane that the camera sees edge on would give every point the same depth. So it is kept this part of the near
// distance away from a perspective camera, and turned by this much from the direction of an orthographic one.
static const float MIN_GAP = 0.1F;
static const float MIN_TILT = 1e-3F;

bool clip_plane_is_set(const float plane[4]) {
    return plane[0] != 0 || plane[1] != 0 || plane[2] != 0;
}

// With a normal of length 1.
static float4 plane_in_view(const float plane[4], const kiln_camera *camera, const float view[16]) {
    double length = hypot(hypot((double)plane[0], (double)plane[1]), (double)plane[2]);
    double offset = plane[3] / length;
    float4 result = { 0 };
    for (size_t axis = 0; axis < 3; axis++) {
        double part = plane[axis] / length;
        offset += part * camera->position[axis];
        result += (float4){ view[4 * axis], view[4 * axis + 1], view[4 * axis + 2] } * (float)part;
    }
    result[3] = (float)fmin(fmax(offset, -1e30), 1e30);
    return result;
}

static float4 keep_from_edge_on(float4 plane, kiln_camera camera) {
    if (camera.height == 0 && fabsf(plane[3]) < MIN_GAP * camera.near_plane) {
        plane[3] = -MIN_GAP * camera.near_plane;
    } else if (camera.height > 0 && fabsf(plane[2]) < MIN_TILT) {
        // It turns about the camera's target, which is where the cut should be exact.
        plane[3] -= (plane[2] + MIN_TILT) * glm_vec3_distance(camera.position, camera.target);
        plane[2] = -MIN_TILT;
    }
    return plane;
}

render_viewpoint clip_viewpoint(const render_viewpoint *whole, const kiln_camera *camera, const float clip_plane[4]) {
    float4 plane = keep_from_edge_on(plane_in_view(clip_plane, camera, whole->view), *camera);
    bool is_orthographic = camera->height > 0;
    bool is_near = is_orthographic ? plane[2] < 0 : plane[3] < 0;
    // The greatest height above the plane, over w, is at a corner of the frustum's other end.
    float end = is_near ? camera->far_plane : camera->near_plane;
    float greatest = fabsf(plane[0]) / whole->projection[0] + fabsf(plane[1]) / whole->projection[5] +
                     (is_orthographic ? plane[3] - plane[2] * end : plane[3] / end - plane[2]);
    float projection[16];
    memcpy(projection, whole->projection, sizeof projection);
    for (size_t column = 0; column < 4; column++) {
        float z = 2 * plane[column] / fmaxf(greatest, 1e-6F) - projection[4 * column + 3];
        projection[4 * column + 2] = is_near ? z : -z;
    }
    return viewpoint_of(whole->view, projection, camera->near_plane, camera->far_plane);
}
