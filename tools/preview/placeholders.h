// What a preview adds to an asset that cannot be drawn alone: a mesh or a scene for a material, and a material for a
// mesh.
#pragma once

#include "base/arena.h"
#include "context/source.h"

#include <stdbool.h>

// Their folder keeps them apart from the user's assets.
#define PLACEHOLDER_MESH "kiln-preview/sphere.mesh"
#define PLACEHOLDER_MATERIAL "kiln-preview/clay.material"
#define PLACEHOLDER_BACK "kiln-preview/back.material"
#define PLACEHOLDER_BACKDROP "kiln-preview/backdrop.scene" // a pattern for glass to refract
#define PLACEHOLDER_SCENE "kiln-preview/sample.scene"      // for a post material to work on

const source_file *placeholder_sources(arena *memory, size_t *count);
bool is_placeholder(const char *name);

// A scene whose level is the model. One that has no lights of its own is given a sun.
#define LEVEL_SCENE "kiln-level.scene"
bool write_level_scene(arena *memory, const char *path, const char *model, bool has_lights);
