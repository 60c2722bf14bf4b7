// Where the sun's four cascaded shadow maps are seen from.
#include "render/shadows.h"

#include <cglm/cglm.h>

enum {
    STEPS_ACROSS = 16 // a cascade moves by at most this part of its width at once
};

// The smallest sphere around a slice of the camera's frustum: how far ahead its centre is, and its radius. Neither
// changes as the camera turns, so neither does the size of a texel.
static float bound_slice(const planned_view *view, float start, float end, float *ahead) {
    const kiln_camera *camera = &view->settings.camera;
    float diagonal = hypotf(1, (float)view->width / (float)view->height);
    if (camera->height > 0) {
        *ahead = (start + end) / 2;
        return hypotf(end - *ahead, diagonal * camera->height / 2);
    }
    float slope = diagonal * tanf(glm_rad(camera->fov) / 2);
    *ahead = fminf((start + end) / 2 * (1 + slope * slope), end);
    return hypotf(end - *ahead, slope * end);
}

// A cascade is wider than the view, so that it need not change as the camera turns. Only the casters over the part that
// is seen are drawn.
static view_frustum frustum_of_casters(const float to_cascade[16], float radius, const float4 seen[8], float margin) {
    box bounds = box_in_view(to_cascade, seen, 8, margin);
    float4 edge = (float4){ 0 } + radius;
    return frustum_of_column(to_cascade, (box){ greatest_of(bounds.minimum, -edge), least_of(bounds.maximum, edge) });
}

// Moving by whole texels keeps the edges from crawling as the camera moves, and moving by many at once lets the map be
// kept between moves. The step is the longest that leaves the centre between `least` and `most`.
static float snap(float center, float texel, int size, float least, float most) {
    for (int step = size / STEPS_ACROSS; step > 1; step /= 2) {
        float snapped = roundf(center / (texel * (float)step)) * (float)step * texel;
        if (snapped >= least && snapped <= most) {
            return snapped;
        }
    }
    return roundf(center / texel) * texel;
}

static void plan_cascade(planned_view *view, mat4 sun_view, const float4 seen[8], int index, float start, float end) {
    const kiln_camera *camera = &view->settings.camera;
    int size = view->cascade_size;
    float ahead;
    float usable = bound_slice(view, start, end, &ahead), radius = usable / view->constants.cascade_share;
    vec3 center;
    for (int axis = 0; axis < 3; axis++) {
        center[axis] = camera->position[axis] + ahead * view->viewpoint.frustum.depth_axis[axis];
    }
    glm_mat4_mulv3(sun_view, center, 1, center);
    float4 corners[8];
    camera_slice_corners(camera, &view->viewpoint, start, end, corners);
    box slice = box_in_view((const float *)sun_view, corners, 8, 0);
    float texel = 2 * radius / (float)size;
    mat4 to_cascade;
    glm_mat4_copy(sun_view, to_cascade);
    for (int axis = 0; axis < 3; axis++) {
        view->constants.cascades[axis][index] =
            snap(center[axis], texel, size, slice.maximum[axis] - usable, slice.minimum[axis] + usable);
        to_cascade[3][axis] = -view->constants.cascades[axis][index];
    }
    view->constants.cascades[3][index] = 1 / radius;
    mat4 projection;
    glm_ortho(-radius, radius, -radius, radius, -radius, radius, projection);
    // A caster may be any distance towards the sun. The pass clamps it to the near plane.
    render_viewpoint viewpoint = viewpoint_of((const float *)to_cascade, (const float *)projection, -INFINITY, radius);
    float margin = 2 * FILTER_MARGIN * texel;
    viewpoint.frustum = frustum_of_casters(viewpoint.view, radius, seen, margin);
    // What is inside the cascade casts at the level of detail that is seen, and so does not shade itself. A caster
    // beyond it needs as much detail as those, since its shadow falls among them.
    pixel_measure pixels = view->pixels;
    pixels.farthest = ahead + sqrtf(3) * radius * (1 + 1.0F / STEPS_ACROSS);
    view->cascades[index] = (planned_cascade){
        .viewpoint = viewpoint,
        .pixels = pixels,
        .start = start,
        .end = end,
        .margin = margin,
    };
}

static void plan_cascades(planned_view *view) {
    static const float perspective_ends[CASCADE_COUNT] = { 0.04F, 0.12F, 0.35F, 1 };
    const kiln_camera *camera = &view->settings.camera;
    frame_block *constants = &view->constants;
    kiln_camera sun = { .height = 1, .far_plane = 1 };
    glm_vec3_copy(constants->light_direction, sun.target);
    glm_vec3_negate(sun.target);
    mat4 sun_view;
    memcpy(sun_view, camera_viewpoint(&sun, 1, 1).view, sizeof sun_view);
    memcpy(constants->sun_view, sun_view, sizeof sun_view);

    float reach = fmaxf(fminf(view->settings.light.shadow_distance, camera->far_plane), camera->near_plane);
    // They fade out before their end, unless nothing is seen beyond it.
    constants->shadow_end = reach < camera->far_plane ? reach : 2 * reach;
    constants->cascade_share = 1 - 2.0F * FILTER_MARGIN / (float)view->cascade_size;
    constants->shadow_atlas[2] = (float)view->cascade_size;
    constants->shadow_atlas[3] = 1;
    float4 seen[8];
    camera_slice_corners(camera, &view->viewpoint, camera->near_plane, reach, seen);
    float start = camera->near_plane;
    for (int index = 0; index < CASCADE_COUNT; index++) {
        float share = camera->height > 0 ? (float)(index + 1) / CASCADE_COUNT : perspective_ends[index];
        float end = glm_lerp(camera->near_plane, reach, share);
        plan_cascade(view, sun_view, seen, index, start, end);
        start = end;
    }
}

// A bake turns the sun's shadows on by itself, even in a level whose sun gives no light.
static bool needs_cascades(const renderer *self, const planned_view *view) {
    const float *color = view->constants.light_color;
    bool is_dark = color[0] == 0 && color[1] == 0 && color[2] == 0;
    return view->settings.light.shadows && !(self->bake && is_dark);
}

// On a device that cannot have both at full size, the other lights' maps take room from the sun's.
void cascades_plan(const renderer *self, planned_view *view) {
    view->cascade_size = 0;
    if (needs_cascades(self, view)) {
        int room = (gpu_get_capabilities(self->device)->max_image_size - shadowed_lights_room(self, view)) / 2;
        view->cascade_size = view->settings.light.shadow_size < room ? view->settings.light.shadow_size : room;
        plan_cascades(view);
    }
}
