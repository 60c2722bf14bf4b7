// A model as a level: its nodes, lights and cameras, as a scene's build sees them.
//
// The model's build exports them, so editing a scene does not import the model file again. Each node becomes the
// scene's object of the same number, and draws its parts out of the model's blob.
#pragma once

#include "builders/geometry_metadata.h"
#include "builders/scene/statics.h"
#include "import/model.h"

// Where an object stands in the hierarchy, once its ancestors are taken into account.
typedef struct {
    uint32_t index;
    bool is_static, is_hidden;
    scene_visibility visibility;
    affine transform; // of a static object, and of every node of a level
} object_state;

typedef struct level_node {
    const char *name;
    uint32_t parent;
    node_transform rest;
    bool hidden;
    bool is_deformed;   // by a skin or by morph targets
    bool is_animated;   // some clip moves it
    uint32_t animation; // that plays it, or else one of its descendants; MODEL_NONE if there is none
    // Nodes that show the same meshes in the same materials all have the parts of the first of them.
    scene_parts parts;
    mesh_bounds bounds; // around its parts, in its own space
    imported_property *properties;
    size_t property_count;

    // These come from the scene.
    node entry; // that overrides it
    struct level_node *namesake;
    object_state state;
} level_node;

typedef struct {
    node source; // the scene's `level` key, which is absent if it has none
    geometry_metadata model;
    level_node *nodes;
    scene_animation *animations;
    model_light *lights;
    imported_camera *cameras;
    uint32_t node_count, animation_count, light_count, camera_count;
    name_map by_name; // the first node of each name
} imported_level;

// Appends to the exports of the model that is being built. `data` has its encoded meshes.
void level_export(build_context *context, const imported_model *model, const model_data *data);

// Builds the model that `source` names, if it exists. A level that fails is left empty.
bool level_import(node source, imported_level *result);

text_list level_node_names(arena *memory, const geometry_metadata *model);

// Gives each node the entry of the scene's `objects` that has its name, and reports names that look misspelt. False
// if it reported an error.
bool level_match_entries(imported_level *self, node objects);
bool level_is_overridden_by(const imported_level *self, node entry);

// The node whose name and properties belong to the light or camera on this one. Some exporters put those on a child
// that only turns them.
const level_node *level_owner(const imported_level *self, uint32_t number);

// NULL if the node has no such property.
const imported_property *level_property(const level_node *self, const char *name);
// Older versions of Blender have no boolean properties, so 0 and "false" count too. Leaves `result` alone if there is
// no such property.
void level_flag(const level_node *self, const char *name, bool *result);
