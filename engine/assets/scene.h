// A scene once it is loaded.
#pragma once

#include "animation/affine.h"
#include "assets/library.h"
#include "format/model.h"
#include "format/scene.h"

typedef struct {
    uint32_t instance_count;
    size_t box_count;
    const static_box *boxes;
    const static_basis *bases;
    const static_instance *instances;
    kiln_object *prototypes;
    uint32_t prototype_count;
    // The instances whose effect is never culled, and a hash of the materials and models that made them so.
    ARRAY_OF(uint32_t) unculled;
    uint64_t unculled_by;
    unsigned culling_limits; // of all the scene's materials; see statics.c
    kiln_engine *engine;     // whose frame is to ask for them
} loaded_statics;

typedef struct loaded_level loaded_level;

typedef struct kiln_parts {
    scene_parts run;
    bool is_deformed;
    const loaded_level *level;
} level_parts;

// The objects are those of the scene as it was loaded, whatever the user does to its `contents`.
struct loaded_level {
    uint32_t model; // a handle, since the model is reloaded by itself
    kiln_object *objects;
    uint32_t node_count;
    uint32_t followed_camera, followed_sun;
    kiln_animation *animations;
    scene_camera *cameras;
    kiln_lamp *carried_lights;
    uint32_t *carriers; // the node of each of those
    uint32_t *moving;   // the nodes whose `is_static` is false
    uint32_t animation_count, camera_count, carried_light_count, moving_count;
    bool has_deformed_parts;
    // The pose, which is filled in as it is needed. The matrices are in the world.
    ARRAY_OF(node_transform) locals;
    ARRAY_OF(bool) locals_hidden;
    ARRAY_OF(affine) matrices;
    ARRAY_OF(float) weights;
};

typedef struct {
    kiln_scene_contents contents;
    loaded_level *level; // or NULL
    kiln_lamp *lights;
    const char **light_names;
    size_t light_count;
    kiln_camera authored_camera;
    kiln_placement authored_player;
    loaded_statics statics;
    uint32_t bake; // a handle, or 0
    // The engine's own record of what the scene holds, since the user may change `contents`.
    ARRAY_OF(asset *) parts; // each once
    ARRAY_OF(void *) memory;
    void *blob; // if the static objects lie in it
} loaded_scene;

extern const asset_loader scene_loader;

// Whether a texture that it holds has been reloaded, so that it must be read again to take the new one.
bool scene_is_stale(const loaded_scene *scene);
