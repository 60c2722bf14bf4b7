// How a built asset is best shown.
#pragma once

#include "base/arena.h"
#include "format/blob.h"

// A scene or a model alone, or else a mesh in one or two materials.
typedef struct {
    const char *scene, *model, *mesh, *material, *second_material;
    const char *backdrop; // a scene to draw around a mesh or a model
    const char *post;     // a material to draw over the scene
    bool has_lights;
    const char **notes; // what a model's file has that the picture lacks
    size_t note_count;
} preview_subject;

bool kind_has_a_preview(asset_kind kind);

// `data` is the folder that has the asset's blob for OpenGL or the web. A model file that has no material of its own is
// shown as a mesh.
preview_subject subject_of(arena *memory, const char *data, const char *name, asset_kind kind);

bool level_has_camera(arena *memory, const char *data, const char *scene_name);
