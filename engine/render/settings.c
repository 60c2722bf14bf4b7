// Gives a game's view and lights their defaults and checks, from the tables of format/settings.h.
#include "format/settings.h"
#include "render/passes.h"

#include <cglm/cglm.h>

static const float FAINTEST_LIGHT = 1.0F / 1024;
// These two are beyond anything visible, and leave room for the products that shaders and matrices take of them.
static const double BRIGHTEST_LIGHT = 1e20;
static const float FARTHEST = 1e18F;
// Orthographic depth is linear, so it needs an end. This one resolves about a pixel in a 24-bit depth buffer.
static const float ORTHOGRAPHIC_HEIGHTS = 1e4F;

static bool complete(const settings_schema *schema, void *values, unsigned lenient, const char *noun, failure *error) {
    setting_problem problem;
    return settings_complete(schema, values, lenient | SETTING_UNCHECKED_IN_C, &problem) ||
           failure_set(error, KILN_ERROR_USAGE, "a %s has a wrong %s: %s", noun, problem.row->member, problem.text);
}

static float finite_far_plane(kiln_camera camera) {
    if (camera.height == 0) {
        return fmaxf(FARTHEST, 2 * camera.near_plane);
    }
    float to_target = glm_vec3_distance(camera.position, camera.target);
    return fabsf(camera.near_plane) + fmaxf(ORTHOGRAPHIC_HEIGHTS * camera.height, 2 * to_target);
}

bool view_complete(kiln_view *view, failure *error) {
    view_settings settings = { .view = *view };
    if (!complete(&view_schema, &settings, 0, "view", error)) {
        return false;
    }
    *view = settings.view;
    if (view->camera.far_plane > FARTHEST) {
        view->camera.far_plane = finite_far_plane(view->camera);
    }
    return true;
}

bool light_complete(kiln_lamp *light, failure *error) {
    light_settings settings = { .lamp = *light };
    if (!complete(&light_schema, &settings, light->type == KILN_LAMP_SPOT ? 0 : SETTING_SPOT_ONLY, "light", error)) {
        return false;
    }
    *light = settings.lamp;
    double brightest = (double)glm_vec3_max(light->color) * light->intensity;
    if (fabs(brightest) > BRIGHTEST_LIGHT) {
        light->intensity = (float)(light->intensity * BRIGHTEST_LIGHT / fabs(brightest));
        brightest = BRIGHTEST_LIGHT;
    }
    float longest = sqrtf((float)BRIGHTEST_LIGHT / FAINTEST_LIGHT);
    light->range =
        light->range != 0 ? fminf(light->range, longest) : sqrtf(fmaxf((float)brightest, 0) / FAINTEST_LIGHT);
    if (light->type == KILN_LAMP_SPOT) {
        normalise_vector(light->direction);
    }
    return true;
}
