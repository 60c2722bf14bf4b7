#include "builders/scene/view.h"

#include "builders/environment/source.h"
#include "builders/scene/level_view.h"

#include <float.h>
#include <math.h>
#include <string.h>

static const float DEFAULT_FOG_DENSITY = 0.02F;
static const float FALLBACK_NEAR_PLANE = 0.1F; // for a level's orthographic camera that the scene gives a 'fov'

static double distance_to_target(const kiln_camera *camera) {
    return vector_length(vector_subtract(vector_load(camera->target), vector_load(camera->position)));
}

static void finish_camera(node source, kiln_camera *camera) {
    if (distance_to_target(camera) == 0) {
        node_error(source, "the position is the same as the target, so the camera faces no direction");
    }
    if (has_field(source, "camera", "height") && has_field(source, "camera", "fov")) {
        node_key_error(find_field(source, "camera", "fov"),
                       "a camera with a 'height' is orthographic, and has no 'fov'; keep one of them");
    }
    // A stored zero would stand for the default.
    camera->near_plane = camera->near_plane == 0 ? FLT_MIN : camera->near_plane;
    camera->far_plane = camera->far_plane == 0 ? 2 * FLT_MIN : camera->far_plane;
}

// Shadows reach well past what the camera looks at, however large the scene's units are.
static void finish_sun(node source, kiln_view *view) {
    if (view->light.shadows && !has_field(source, "light", "shadowDistance")) {
        double distance = fmin(3 * distance_to_target(&view->camera), view->camera.far_plane);
        view->light.shadow_distance = (float)fmax(distance, view->light.shadow_distance);
    }
}

static bool read_group(const char *group, node source, string_table *strings, view_settings *settings) {
    static const char *const none[] = { NULL };
    static const char *const environment_keys[] = { "image", "gradient", "size", NULL };
    static const char *const camera_keys[] = { "name", NULL };
    static const char *const sun_keys[] = { "baked", NULL };
    bool is_environment = strcmp(group, "environment") == 0;
    settings_reader reader;
    settings_reader_start(&reader, &view_schema, group, group,
                          is_environment                 ? environment_keys
                          : strcmp(group, "camera") == 0 ? camera_keys
                          : strcmp(group, "light") == 0  ? sun_keys
                                                         : none);
    if (!settings_reader_read(&reader, source, strings, settings)) {
        return false;
    }
    if (is_environment && node_exists(source)) {
        const char *name = "";
        environment_request(source, reader.fields[0], reader.fields[1], reader.fields[2], &name);
        settings->view.environment.asset.id = string_table_add(strings, name);
    }
    return true;
}

// Gives the node of the level's camera if the scene's is to follow it, or else MODEL_NONE.
static uint32_t start_camera(node source, const imported_level *level, kiln_camera *camera) {
    uint32_t number = level_camera(level, find_field(source, "camera", "name"), camera);
    if (has_field(source, "camera", "fov")) {
        camera->height = 0;
        camera->near_plane = camera->near_plane > FLT_MIN ? camera->near_plane : FALLBACK_NEAR_PLANE;
    }
    if (has_field(source, "camera", "position") || has_field(source, "camera", "target")) {
        memcpy(camera->up, (const float[]){ 0, 1, 0 }, sizeof camera->up);
        return MODEL_NONE;
    }
    return number == MODEL_NONE || level->nodes[number].state.is_static ? MODEL_NONE : number;
}

void read_scene_view(const settings_reader *scene, node root, const imported_level *level, string_table *strings,
                     view_settings *settings, uint32_t *followed_camera) {
    kiln_view *view = &settings->view;
    *followed_camera = start_camera(settings_reader_field(scene, "camera"), level, &view->camera);
    if (node_exists(settings_reader_field(scene, "fog"))) {
        memcpy(view->fog.color, view->background, sizeof view->background);
        view->fog.density = DEFAULT_FOG_DENSITY;
    }
    bool good = true;
    for (const setting_row *row = view_schema.rows; row < view_schema.rows + view_schema.count; row++) {
        if (*row->group && setting_starts_group(&view_schema, row)) {
            good &= read_group(row->group, settings_reader_field(scene, row->group), strings, settings);
        }
    }
    if (good && settings_check(&view_schema, settings, root, "scene")) {
        finish_camera(settings_reader_field(scene, "camera"), &view->camera);
        finish_sun(settings_reader_field(scene, "light"), view);
    }
}
