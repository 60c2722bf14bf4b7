#include "render/camera.h"

#include <cglm/cglm.h>

// Doubles keep the very short and the very long from rounding away.
bool normalise_vector(float vector[3]) {
    double length = hypot(hypot((double)vector[0], (double)vector[1]), (double)vector[2]);
    for (int axis = 0; axis < 3 && length > 0; axis++) {
        vector[axis] = (float)(vector[axis] / length);
    }
    return length > 0;
}

static bool are_parallel(vec3 first, vec3 second) {
    vec3 across;
    glm_vec3_cross(first, second, across);
    return glm_vec3_norm_one(across) < 1e-6F;
}

static void look_at(kiln_camera camera, mat4 view) {
    vec3 forward;
    glm_vec3_sub(camera.target, camera.position, forward);
    if (!normalise_vector(forward)) {
        glm_vec3_copy((vec3){ 0, 0, -1 }, forward);
    }
    if (!normalise_vector(camera.up) || are_parallel(forward, camera.up)) {
        glm_vec3_copy(GLM_YUP, camera.up);
    }
    // Straight down or up, Y cannot be the top of the image: take the limit of tilting there from -Z.
    if (are_parallel(forward, camera.up)) {
        glm_vec3_copy((vec3){ 0, 0, forward[1] }, camera.up);
    }
    glm_look(GLM_VEC3_ZERO, forward, camera.up, view);
    glm_translate(view, (vec3){ -camera.position[0], -camera.position[1], -camera.position[2] });
}

// Left, right, bottom and top are where clip x or y is -w or w. Only the sign of a distance matters.
static void set_sides(mat4 view_projection, plane_group *sides) {
    for (int side = 0; side < 4; side++) {
        float sign = side % 2 ? -1.0F : 1.0F;
        for (int axis = 0; axis < 3; axis++) {
            sides->normal[axis][side] = view_projection[axis][3] + sign * view_projection[axis][side / 2];
            sides->magnitude[axis][side] = fabsf(sides->normal[axis][side]);
        }
        sides->offset[side] = view_projection[3][3] + sign * view_projection[3][side / 2];
    }
}

render_viewpoint viewpoint_of(const float view[16], const float projection[16], float near_plane, float far_plane) {
    mat4 matrices[3];
    memcpy(matrices[0], view, sizeof(mat4));
    memcpy(matrices[1], projection, sizeof(mat4));
    glm_mat4_mul(matrices[1], matrices[0], matrices[2]);
    render_viewpoint made = { .frustum = { .depth_axis = { -view[2], -view[6], -view[10], -view[14] },
                                           .near_plane = near_plane,
                                           .far_plane = far_plane } };
    set_sides(matrices[2], &made.frustum.sides);
    memcpy(made.view, view, sizeof made.view);
    memcpy(made.projection, projection, sizeof made.projection);
    memcpy(made.view_projection, matrices[2], sizeof made.view_projection);
    return made;
}

render_viewpoint camera_viewpoint(const kiln_camera *camera, int width, int height) {
    mat4 view;
    mat4 projection;
    look_at(*camera, view);
    float aspect = (float)width / (float)height;
    float top = camera->height / 2;
    if (top > 0) {
        glm_ortho(-top * aspect, top * aspect, -top, top, camera->near_plane, camera->far_plane, projection);
    } else {
        glm_perspective(glm_rad(camera->fov), aspect, camera->near_plane, camera->far_plane, projection);
    }
    return viewpoint_of((const float *)view, (const float *)projection, camera->near_plane, camera->far_plane);
}

// Perspective magnifies most in the image's corners. Taking that everywhere means that turning changes nothing.
pixel_measure camera_pixel_measure(const kiln_camera *camera, int width, int height) {
    float slope = tanf(glm_rad(camera->fov) / 2);
    float corner = slope * hypotf(1, (float)width / (float)height);
    return (pixel_measure){
        .eye = { camera->position[0], camera->position[1], camera->position[2], 0 },
        .scale = (float)height * (camera->height > 0 ? 1 / camera->height : (1 + corner * corner) / (2 * slope)),
        .farthest = INFINITY,
        .orthographic = camera->height > 0,
    };
}

void camera_slice_corners(const kiln_camera *camera, const render_viewpoint *viewpoint, float start, float end,
                          float4 corners[8]) {
    const float *view = viewpoint->view;
    float4 eye = load3(camera->position);
    float4 right = (float4){ view[0], view[4], view[8] } / viewpoint->projection[0];
    float4 up = (float4){ view[1], view[5], view[9] } / viewpoint->projection[5];
    float4 back = { view[2], view[6], view[10] };
    for (int corner = 0; corner < 8; corner++) {
        float depth = corner & 4 ? end : start;
        float4 aside = (corner & 1 ? right : -right) + (corner & 2 ? up : -up);
        corners[corner] = eye - back * depth + (camera->height > 0 ? aside : aside * depth);
    }
}

box box_in_view(const float view[16], const float4 *points, size_t count, float margin) {
    box bounds = box_empty();
    for (size_t index = 0; index < count; index++) {
        box_add(&bounds, transform_point(view, points[index]), (float4){ 0 } + margin);
    }
    return bounds;
}

view_frustum frustum_of_column(const float view[16], box bounds) {
    mat4 projection;
    glm_ortho(bounds.minimum[0], bounds.maximum[0], bounds.minimum[1], bounds.maximum[1], 0, 1, projection);
    return viewpoint_of(view, (const float *)projection, -INFINITY, -bounds.minimum[2]).frustum;
}

void camera_set_constants(const render_viewpoint *viewpoint, int width, int height, frame_block *constants) {
    float viewport[4] = { (float)width, (float)height, 1 / (float)width, 1 / (float)height };
    memcpy(constants->view, viewpoint->view, sizeof constants->view);
    memcpy(constants->projection, viewpoint->projection, sizeof constants->projection);
    memcpy(constants->view_projection, viewpoint->view_projection, sizeof constants->view_projection);
    memcpy(constants->viewport, viewport, sizeof viewport);
}
