// Plays and draws a level: a scene's objects that are the nodes of one model.
//
// The model and the scene are reloaded one after the other, so for a moment the model may have other nodes than the
// scene expects. Objects that do not match it are then not animated or drawn.
#include "animation/clip.h"
#include "engine.h"
#include "model_names.h"
#include "render/camera.h"
#include "scenes.h"

#include <float.h>
#include <math.h>

static node_transform transform_of(const kiln_placement *placement) {
    const float *quaternion = placement->quaternion;
    node_transform local = { .rotation = { 0, 0, 0, 1 } };
    memcpy(local.translation, placement->position, sizeof local.translation);
    memcpy(local.scale, placement->scale, sizeof local.scale);
    if (quaternion[0] != 0 || quaternion[1] != 0 || quaternion[2] != 0) {
        memcpy(local.rotation, quaternion, sizeof local.rotation);
    }
    return local;
}

// A clip may scale a node to nothing, where a placement would take three zeros for a scale of 1.
static void place(kiln_placement *placement, const node_transform *local) {
    memcpy(placement->position, local->translation, sizeof placement->position);
    memcpy(placement->quaternion, local->rotation, sizeof placement->quaternion);
    memcpy(placement->scale, local->scale, sizeof placement->scale);
    if (local->scale[0] == 0 && local->scale[1] == 0 && local->scale[2] == 0) {
        placement->scale[0] = FLT_MIN;
    }
}

static bool play(kiln_engine *engine, const asset *item, loaded_level *level, float time) {
    const loaded_model *model = item->data;
    local_pose pose = { level->locals.items, level->weights.items, level->locals_hidden.items };
    for (uint32_t index = 0; index < level->animation_count; index++) {
        const kiln_playback *playback = &level->animations[index].playback;
        uint32_t number = playback->clip ? name_table_find(&model->tables[NAMES_OF_CLIPS], playback->clip) : MODEL_NONE;
        if (number != MODEL_NONE) {
            const model_clip *clip = &model->data.clips[number];
            float seconds = playback->time + level->animations[index].speed * time;
            model_sample_clip(model, number, playback->once ? seconds : clip_looped_time(clip, seconds), &pose);
        } else if (playback->clip && !model->was_reloaded) {
            return model_fail_on_name(engine, item, NAMES_OF_CLIPS, playback->clip);
        }
    }
    return true;
}

bool level_animate(kiln_engine *engine, loaded_level *level, float time) {
    const asset *item = engine_resolve(engine, KIND_MODEL, level->model);
    const loaded_model *model = item ? item->data : NULL;
    if (!model || model->data.count.nodes != level->node_count) {
        return model;
    }
    if (!ARRAY_RESERVE(level->weights, (size_t)model->data.count.weights + 1) ||
        (level->animation_count && (!ARRAY_RESERVE(level->locals, level->node_count) ||
                                    !ARRAY_RESERVE(level->locals_hidden, level->node_count)))) {
        return failure_out_of_memory(&engine->error);
    }
    level->weights.count = model->data.count.weights;
    memcpy(level->weights.items, model->rest_weights, model->data.count.weights * sizeof(float));
    for (uint32_t index = 0; index < level->moving_count; index++) {
        const kiln_object *object = &level->objects[level->moving[index]];
        if (object->animation && level->animation_count) {
            level->locals.items[level->moving[index]] = transform_of(&object->placement);
            level->locals_hidden.items[level->moving[index]] = object->hidden;
        }
    }
    if (!play(engine, item, level, time)) {
        return false;
    }
    for (uint32_t index = 0; index < level->moving_count; index++) {
        kiln_object *object = &level->objects[level->moving[index]];
        if (object->animation && level->animation_count) {
            place(&object->placement, &level->locals.items[level->moving[index]]);
            object->hidden = level->locals_hidden.items[level->moving[index]];
        }
    }
    return true;
}

// A camera and a light both face along their node's -Z.
static void locate(const kiln_object *object, float position[3], float forward[3], float up[3]) {
    float transform[16];
    kiln_get_object_transform(object, transform);
    for (int axis = 0; axis < 3; axis++) {
        up[axis] = transform[4 + axis];
        forward[axis] = -transform[8 + axis];
        position[axis] = transform[12 + axis];
    }
    normalise_vector(forward);
    normalise_vector(up);
}

void level_aim_camera(const loaded_level *level, uint32_t node, kiln_camera *camera) {
    float forward[3];
    locate(&level->objects[node], camera->position, forward, camera->up);
    // Far from the origin, a target that was nearer would be rounded into another direction.
    float distance = 1 + fabsf(camera->position[0]) + fabsf(camera->position[1]) + fabsf(camera->position[2]);
    for (int axis = 0; axis < 3; axis++) {
        camera->target[axis] = camera->position[axis] + forward[axis] * distance;
    }
}

void level_follow(const loaded_level *level, kiln_view *view) {
    if (level->followed_camera != SCENE_NO_NODE) {
        level_aim_camera(level, level->followed_camera, &view->camera);
    }
    if (level->followed_sun != SCENE_NO_NODE) {
        float forward[3];
        locate(&level->objects[level->followed_sun], (float[3]){ 0 }, forward, (float[3]){ 0 });
        for (int axis = 0; axis < 3; axis++) {
            view->light.direction[axis] = -forward[axis];
        }
    }
}

static void update_matrix(loaded_level *level, uint32_t node) {
    const kiln_object *object = &level->objects[node];
    float columns[16];
    kiln_make_transform(&object->placement, columns);
    affine local = affine_from_columns(columns);
    size_t parent = ((uintptr_t)object->parent - (uintptr_t)level->objects) / sizeof *object;
    level->matrices.items[node] = parent < node ? affine_multiply(&level->matrices.items[parent], &local) : local;
}

// Skins need the matrices of their joints. A static node's matrix is computed only once.
static bool update_matrices(loaded_level *level) {
    if (!ARRAY_RESERVE(level->matrices, level->node_count)) {
        return false;
    }
    while (level->matrices.count < level->node_count) {
        update_matrix(level, (uint32_t)level->matrices.count++);
    }
    for (uint32_t index = 0; index < level->moving_count; index++) {
        update_matrix(level, level->moving[index]);
    }
    return true;
}

bool level_begin_drawing(kiln_engine *engine, loaded_level *level) {
    if (!level_animate(engine, level, engine->render.views.items[0].settings.time)) {
        return false;
    }
    for (uint32_t index = 0; index < level->carried_light_count; index++) {
        const kiln_object *carrier =
            level->carriers[index] < level->node_count ? &level->objects[level->carriers[index]] : NULL;
        kiln_lamp *light = &level->carried_lights[index];
        if (carrier && !scene_object_is_hidden(carrier)) {
            locate(carrier, light->position, light->direction, (float[3]){ 0 });
            if (!renderer_add_light(&engine->render, light)) {
                return false;
            }
        }
    }
    return !level->has_deformed_parts || update_matrices(level) || failure_out_of_memory(&engine->error);
}
