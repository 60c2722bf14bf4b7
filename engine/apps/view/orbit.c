#include "apps/view/orbit.h"

#include <math.h>
#include <string.h>

static const float FIELD_OF_VIEW = 35;
static const float RADIANS_PER_DEGREE = 0.01745329F;
static const float RADIANS_PER_PIXEL = 0.008F;
static const float STEEPEST_PITCH = 1.55F;
static const float ZOOM_PER_NOTCH = 0.88F;
static const float MAX_ZOOM = 20;
static const float MARGIN = 1.05F;

static float clamp(float value, float least, float most) {
    return fminf(fmaxf(value, least), most);
}

orbit orbit_around(const kiln_bounds *bounds) {
    orbit around = { .yaw = 0.45F, .pitch = 0.35F, .zoom = 1 };
    for (int axis = 0; axis < 3; axis++) {
        around.center[axis] = bounds->maximum[axis] / 2 + bounds->minimum[axis] / 2;
        around.radius = hypotf(around.radius, bounds->maximum[axis] / 2 - bounds->minimum[axis] / 2);
    }
    around.radius = around.radius > 0 ? around.radius : 1;
    return around;
}

void orbit_steer(orbit *around, const kiln_input *input) {
    around->yaw -= input->drag[0] * RADIANS_PER_PIXEL;
    around->pitch = clamp(around->pitch + input->drag[1] * RADIANS_PER_PIXEL, -STEEPEST_PITCH, STEEPEST_PITCH);
    around->zoom = clamp(around->zoom * powf(ZOOM_PER_NOTCH, input->wheel), 1 / MAX_ZOOM, MAX_ZOOM);
}

static void place(const orbit *around, float distance, kiln_camera *camera) {
    float level = cosf(around->pitch);
    float away[3] = { level * sinf(around->yaw), sinf(around->pitch), level * cosf(around->yaw) };
    for (int axis = 0; axis < 3; axis++) {
        camera->target[axis] = around->center[axis];
        camera->position[axis] = around->center[axis] + away[axis] * distance;
    }
}

kiln_camera orbit_camera(const orbit *around, const kiln_input *input) {
    float narrowing = fminf((float)input->width / (float)input->height, 1);
    float half_angle = atanf(tanf(FIELD_OF_VIEW / 2 * RADIANS_PER_DEGREE) * narrowing);
    float distance = around->zoom * MARGIN * around->radius / sinf(half_angle);
    // The far plane leaves room for a mesh that grows when it is reloaded.
    kiln_camera camera = { .fov = FIELD_OF_VIEW,
                           .near_plane = distance / 50,
                           .far_plane = distance + 100 * around->radius };
    place(around, distance, &camera);
    return camera;
}

bool orbit_steer_camera(kiln_camera *camera, const kiln_input *input) {
    if (input->drag[0] == 0 && input->drag[1] == 0 && input->wheel == 0) {
        return false;
    }
    orbit around = { .zoom = 1 };
    float away[3];
    for (int axis = 0; axis < 3; axis++) {
        around.center[axis] = camera->target[axis];
        away[axis] = camera->position[axis] - camera->target[axis];
    }
    float level = hypotf(away[0], away[2]);
    around.yaw = atan2f(away[0], away[2]);
    around.pitch = atan2f(away[1], level);
    orbit_steer(&around, input);
    place(&around, clamp(hypotf(level, away[1]) * around.zoom, camera->near_plane, camera->far_plane), camera);
    memcpy(camera->up, (const float[]){ 0, 1, 0 }, sizeof camera->up);
    return true;
}
