// A level's camera, and the warning for lights that would burn out or black out its picture.
#include "builders/scene/level_view.h"

#include "base/suggest.h"
#include "builders/scene/placement.h"
#include "document/fields.h"

#include <float.h>
#include <math.h>
#include <string.h>

enum {
    SAMPLED_NODES = 64,
    BOX_CORNERS = 8,
};

// These are the brightness of a white surface, where 1 is the most that the picture shows. Lights in the wrong units
// are hundreds of times off, so the limits can be far from any deliberate lighting.
static const double BURNT_OUT = 25;
static const double BLACKED_OUT = 0.02;
static const double DIM_AT_ONE_METRE = 0.25;

static const imported_camera *find_camera(const imported_level *level, node name) {
    suggestion search = { 0 };
    if (!get_string(name, &search.wrong) || !search.wrong) {
        return level->camera_count ? level->cameras : NULL;
    }
    for (uint32_t i = 0; i < level->camera_count; i++) {
        const char *own = level_owner(level, level->cameras[i].node)->name;
        if (strcmp(own, search.wrong) == 0) {
            return &level->cameras[i];
        }
        suggestion_offer(&search, own);
    }
    if (!node_exists(level->source)) {
        node_key_error(name, "this picks one of the cameras of a 'level', and the scene has no level");
    } else {
        node_error(name, "'%s' has no camera named '%s'%s", level->model.name, search.wrong,
                   suggestion_hint(&search, node_context(name)->memory));
    }
    return NULL;
}

static vector3 middle_of(const geometry_metadata *model) {
    return vector_scale(vector_add(vector_load(model->bounds.minimum), vector_load(model->bounds.maximum)), 0.5);
}

static void frame_whole_level(const geometry_metadata *model, kiln_camera *camera) {
    double diameter =
        fmax(vector_length(vector_subtract(vector_load(model->bounds.maximum), vector_load(model->bounds.minimum))), 1);
    vector3 away = vector_scale((vector3){ 0.5, 0.6, 1.1 }, fmin(diameter, FLT_MAX / 8));
    vector_store(camera->target, middle_of(model));
    vector_store(camera->position, vector_add(middle_of(model), away));
    camera->far_plane = (float)fmin(fmax(camera->far_plane, 4 * diameter), FLT_MAX);
}

uint32_t level_camera(const imported_level *level, node name, kiln_camera *camera) {
    const imported_camera *source = find_camera(level, name);
    if (!source) {
        if (level->node_count > 0) {
            frame_whole_level(&level->model, camera);
        }
        return MODEL_NONE;
    }
    const affine *transform = &level->nodes[source->node].state.transform;
    float forward[3];
    world_position(transform, camera->position);
    world_axis(transform, 1, 1, camera->up);
    world_axis(transform, 2, -1, forward);
    // The target is what a viewer orbits, so it is about as far away as the level's middle.
    vector3 position = vector_load(camera->position);
    double distance = fmax(vector_length(vector_subtract(middle_of(&level->model), position)), 1);
    vector_store(camera->target, vector_add(position, vector_scale(vector_load(forward), distance)));
    camera->fov = source->fov > 0 ? source->fov : camera->fov;
    camera->height = source->height;
    camera->near_plane =
        source->near_plane != 0 ? source->near_plane : fminf(camera->near_plane, source->far_plane / 2);
    camera->far_plane = source->far_plane;
    return source->node;
}

static double brightest_of(const float color[3]) {
    return fmaxf(fmaxf(color[0], color[1]), color[2]);
}

// The brightness of a white surface at the point if it faced every light, ignoring shadows.
static double light_at(vector3 point, const scene_lights *lights, const kiln_view *view) {
    double sum = brightest_of(view->light.color);
    for (size_t i = 0; i < lights->list.count; i++) {
        const kiln_lamp *light = &lights->list.items[i].settings.lamp;
        vector3 away = vector_subtract(point, vector_load(light->position));
        double distance = fmax(vector_length(away), 0.1);
        bool in_cone = light->type != KILN_LAMP_SPOT || vector_dot(away, vector_load(light->direction)) / distance >
                                                            cos(light->outer_angle * M_PI / 180);
        if (in_cone && (light->range == 0 || distance < light->range)) {
            sum += brightest_of(light->color) * light->intensity / (distance * distance);
        }
    }
    return sum * view->exposure;
}

typedef struct {
    size_t count, burnt_count;
    double brightest;
    size_t lit_count; // of the samples that have any light
    double log_sum;   // of those samples, for their geometric mean
} light_samples;

static light_samples sample_level(const imported_level *level, const scene_lights *lights, const kiln_view *view) {
    size_t shown = 0;
    for (uint32_t i = 0; i < level->node_count; i++) {
        shown += level->nodes[i].parts.count > 0;
    }
    light_samples samples = { 0 };
    size_t seen = 0;
    for (uint32_t i = 0; i < level->node_count; i++) {
        bool is_sampled = level->nodes[i].parts.count > 0 && seen++ % (shown / SAMPLED_NODES + 1) == 0;
        for (unsigned corner = 0; is_sampled && corner < BOX_CORNERS; corner++) {
            vector3 point =
                affine_apply(&level->nodes[i].state.transform, bounds_corner(&level->nodes[i].bounds, corner));
            double light = light_at(point, lights, view);
            samples.count++;
            samples.burnt_count += light > BURNT_OUT;
            samples.brightest = fmax(samples.brightest, light);
            samples.lit_count += light > 0;
            samples.log_sum += light > 0 ? log(light) : 0;
        }
    }
    return samples;
}

// Dark samples alone prove nothing, since they may all lie far from small lights of the right brightness.
static bool are_all_dim(const scene_lights *lights, const kiln_view *view) {
    bool are_dim = true;
    for (size_t i = 0; i < lights->list.count; i++) {
        const kiln_lamp *light = &lights->list.items[i].settings.lamp;
        are_dim &= brightest_of(light->color) * light->intensity * view->exposure <= DIM_AT_ONE_METRE;
    }
    return are_dim;
}

void level_check_exposure(const imported_level *level, const scene_lights *lights, const kiln_view *view) {
    light_samples samples = level->light_count ? sample_level(level, lights, view) : (light_samples){ 0 };
    if (samples.lit_count == 0) {
        return;
    }
    bool burns = samples.burnt_count > samples.lit_count / 2;
    bool is_black = samples.brightest < BLACKED_OUT && are_all_dim(lights, view) && !view->environment.asset.id;
    if (burns || is_black) {
        double typical = exp(samples.log_sum / (double)samples.lit_count);
        node_warning(level->source,
                     "the lights of '%s' %s the picture: white typically shows %.2g, where 1 is full brightness; "
                     "if they are in other units, multiply 'lightScale' by about %.1g",
                     level->model.name, burns ? "burn out" : "black out", typical, 1 / typical);
    }
}
