// What a scene's build may know of a mesh or a model: the `exports` of theirs.
#pragma once

#include "document/document.h"
#include "format/model.h"
#include "import/bounds.h"

typedef struct {
    const char **items;
    size_t count;
} text_list;

typedef struct {
    const char *name;
    mesh_bounds bounds;         // of a model, in its rest pose
    bool is_rigid;              // it has no skin, morph target or light
    text_list clips, materials; // the clips' names, and the materials' asset names
    byte_span level;            // the rest of a model's exports, for scene/level.h
} geometry_metadata;

// For the build of every mesh and .model. `model` is NULL for a mesh that is no model file. The `warnings` concern only
// its use as a model, such as a missing texture, so they are left to the scenes that name it as one.
void export_geometry_metadata(build_context *context, const mesh_bounds *bounds, const model_data *model,
                              text_list warnings);

// As get_asset, for a mesh or a model file.
bool get_mesh_name(node reference, const char **name);

// Each builds the asset that `reference` names, or reports why there is none. The blob being built refers to it.
bool import_mesh_metadata(node reference, geometry_metadata *metadata);
bool import_model_metadata(node reference, geometry_metadata *metadata);
