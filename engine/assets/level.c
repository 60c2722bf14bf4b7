// Loads what a scene has because it has a level.
#include "assets/scene_loading.h"

bool level_load(scene_loading *loading) {
    const scene_view *scene = loading->source;
    const scene_level *source = &scene->level;
    loaded_level *level = scene_allocate(loading, 1, sizeof *level);
    if (!level) {
        return false;
    }
    *level = (loaded_level){
        .node_count = source->node_count,
        .followed_camera = source->followed_camera,
        .followed_sun = source->followed_sun,
        .animations = scene_allocate(loading, source->animations.count, sizeof *level->animations),
        .cameras = scene_allocate(loading, source->cameras.count, sizeof *level->cameras),
        .carried_lights = loading->scene->lights + scene->lights.count - source->carried_light_count,
        .carriers = scene_allocate(loading, source->carried_light_count, sizeof *level->carriers),
        .moving = scene_allocate(loading, source->node_count, sizeof *level->moving),
    };
    loading->scene->level = level;
    if (!level->animations || !level->cameras || !level->carriers || !level->moving) {
        return false;
    }
    blob_reader reader = reader_on(source->animations.bytes);
    while (level->animation_count < source->animations.count) {
        scene_animation stored;
        scene_read_animation(scene, &reader, &stored);
        level->animations[level->animation_count++] = (kiln_animation){
            .playback = { .clip = scene_own_string(loading, stored.clip), .time = stored.time, .once = stored.once },
            .speed = stored.speed,
        };
    }
    reader = reader_on(source->cameras.bytes);
    while (level->camera_count < source->cameras.count) {
        scene_camera *camera = &level->cameras[level->camera_count++];
        scene_read_camera(scene, &reader, camera);
        camera->name = scene_own_string(loading, camera->name);
    }
    return scene_hold(loading, KIND_MODEL, source->model, &level->model);
}

bool level_load_object(scene_loading *loading, const scene_object *source, kiln_object *object) {
    loaded_level *level = loading->scene->level;
    uint32_t index = loading->objects_loaded++;
    if (index < level->node_count && !(source->flags & OBJECT_IS_INDEXED)) {
        level->moving[level->moving_count++] = index;
    }
    if (source->flags & OBJECT_HAS_ANIMATION) {
        object->animation = &level->animations[source->animation];
    }
    if (!(source->flags & OBJECT_HAS_PARTS)) {
        return true;
    }
    level_parts *parts = scene_allocate(loading, 1, sizeof *parts);
    if (parts) {
        *parts = (level_parts){ source->parts, source->flags & OBJECT_IS_DEFORMED, level };
        level->has_deformed_parts |= parts->is_deformed;
    }
    object->parts = parts;
    return parts;
}

void level_attach(scene_loading *loading, kiln_object *objects) {
    loaded_level *level = loading->scene->level;
    scene_list list = loading->source->level.light_nodes;
    blob_reader reader = reader_on(list.bytes);
    level->objects = objects;
    for (kiln_lamp *lamp = loading->scene->lights; lamp < loading->scene->lights + list.count; lamp++) {
        scene_light_node light;
        scene_read_light_node(loading->source, &reader, &light);
        if (light.node != SCENE_NO_NODE) {
            objects[light.node].lamp = objects[light.owner].lamp = lamp;
        }
        if (lamp >= level->carried_lights) {
            level->carriers[level->carried_light_count++] = light.node;
        }
    }
}
