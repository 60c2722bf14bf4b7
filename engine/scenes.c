// The public API: finding what a scene has, and drawing it.
#include "scenes.h"

#include "base/suggestion.h"
#include "engine.h"

kiln_scene_contents *kiln_get_scene(kiln_engine *engine, kiln_scene scene) {
    const asset *item = engine_resolve(engine, KIND_SCENE, scene.id);
    return item ? &((loaded_scene *)item->data)->contents : NULL;
}

typedef const char *name_getter(const loaded_scene *scene, size_t index);

// `name_at` gives NULL past the last item. This gives SIZE_MAX after recording why.
static size_t find_name(kiln_engine *engine, const asset *item, const char *noun, name_getter *name_at,
                        const char *name) {
    if (!name) {
        failure_set(&engine->error, KILN_ERROR_USAGE, "the name of the %s to find cannot be NULL", noun);
        return SIZE_MAX;
    }
    size_t count = 0;
    for (const char *own; (own = name_at(item->data, count)); count++) {
        if (*name && strcmp(own, name) == 0) {
            return count;
        }
    }
    suggestion search = { .wrong = name };
    for (size_t index = 0; index < count; index++) {
        if (*name_at(item->data, index)) {
            suggestion_offer(&search, name_at(item->data, index));
        }
    }
    failure_set(&engine->error, KILN_ERROR_MISSING, "%s has no %s named '%s'", item->name, noun, name);
    if (search.best) {
        failure_append(&engine->error, "; did you mean '%s'?", search.best);
    }
    return SIZE_MAX;
}

static const char *object_name(const loaded_scene *scene, size_t index) {
    return index < scene->contents.object_count ? scene->contents.objects[index].name : NULL;
}

static const char *light_name(const loaded_scene *scene, size_t index) {
    return index < scene->light_count ? scene->light_names[index] : NULL;
}

static const char *camera_name(const loaded_scene *scene, size_t index) {
    return scene->level && index < scene->level->camera_count ? scene->level->cameras[index].name : NULL;
}

kiln_object *kiln_find_object(kiln_engine *engine, kiln_scene scene, const char *name) {
    const asset *item = engine_resolve(engine, KIND_SCENE, scene.id);
    size_t index = item ? find_name(engine, item, "object", object_name, name) : SIZE_MAX;
    return index == SIZE_MAX ? NULL : &((loaded_scene *)item->data)->contents.objects[index];
}

kiln_lamp *kiln_find_lamp(kiln_engine *engine, kiln_scene scene, const char *name) {
    const asset *item = engine_resolve(engine, KIND_SCENE, scene.id);
    size_t index = item ? find_name(engine, item, "point or spot light", light_name, name) : SIZE_MAX;
    return index == SIZE_MAX ? NULL : &((loaded_scene *)item->data)->lights[index];
}

bool kiln_find_camera(kiln_engine *engine, kiln_scene scene, const char *name, kiln_camera *camera) {
    const asset *item = ENGINE_GIVEN(engine, camera) ? engine_resolve(engine, KIND_SCENE, scene.id) : NULL;
    size_t index = item ? find_name(engine, item, "camera", camera_name, name) : SIZE_MAX;
    if (index == SIZE_MAX) {
        return false;
    }
    const loaded_level *level = ((const loaded_scene *)item->data)->level;
    const scene_camera *lens = &level->cameras[index];
    *camera = (kiln_camera){
        .fov = lens->fov, .height = lens->height, .near_plane = lens->near_plane, .far_plane = lens->far_plane
    };
    level_aim_camera(level, lens->node, camera);
    return true;
}

bool kiln_update_scene(kiln_engine *engine, kiln_scene scene, float time) {
    const asset *item = engine_resolve(engine, KIND_SCENE, scene.id);
    loaded_scene *loaded = item ? item->data : NULL;
    if (!loaded || (loaded->level && !level_animate(engine, loaded->level, time))) {
        return false;
    }
    loaded->contents.view.time = time;
    if (loaded->level) {
        level_follow(loaded->level, &loaded->contents.view);
    }
    return true;
}

static bool draw_if_moving(kiln_engine *engine, const kiln_object *object, bool wireframe) {
    bool draws = object->renderable.mesh.id || object->renderable.material.id || object->figure || object->parts;
    if (object->is_static || !draws || scene_object_is_hidden(object)) {
        return true;
    }
    float transform[16];
    kiln_get_object_transform(object, transform);
    return scene_draw_object(engine, object, transform, wireframe, (lightmap_run){ 0 });
}

// A level's nodes come first, and most are static, so only its list of the others is walked.
static bool draw_moving_objects(kiln_engine *engine, const kiln_scene_contents *contents, const loaded_level *level) {
    bool has_nodes = level && level->objects == contents->objects && level->node_count <= contents->object_count;
    bool drawn = true;
    for (uint32_t index = 0; has_nodes && drawn && index < level->moving_count; index++) {
        drawn = draw_if_moving(engine, &contents->objects[level->moving[index]], contents->wireframe);
    }
    for (size_t index = has_nodes ? level->node_count : 0; drawn && index < contents->object_count; index++) {
        drawn = draw_if_moving(engine, &contents->objects[index], contents->wireframe);
    }
    return drawn;
}

bool kiln_draw_scene(kiln_engine *engine, kiln_scene scene) {
    const asset *item = engine_resolve(engine, KIND_SCENE, scene.id);
    if (!item || !engine_is_drawing(engine, "kiln_draw_scene")) {
        return false;
    }
    loaded_scene *loaded = item->data;
    if (loaded->level && !level_begin_drawing(engine, loaded->level)) {
        return false;
    }
    if (loaded->bake && !engine->render.bake) {
        engine->render.bake = engine_data_of(engine, KIND_BAKE, loaded->bake);
    }
    return draw_moving_objects(engine, &loaded->contents, loaded->level) &&
           (loaded->statics.instance_count == 0 || scene_draw_statics(engine, loaded));
}
