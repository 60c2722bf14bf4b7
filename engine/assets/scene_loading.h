// What the files that load a scene share.
#pragma once

#include "assets/scene.h"

typedef struct {
    asset_library *library;
    stored_blob *blob;
    const scene_view *source;
    loaded_scene *scene;
    char *strings;
    uint8_t *held; // a bit for each slot of the library, set once the scene holds its asset
    uint8_t *block;
    size_t block_left;
    uint32_t objects_loaded; // counted for a level, whose nodes come first
} scene_loading;

// The memory is uncleared, and is freed with the scene. Both give NULL after recording why.
void *scene_allocate(scene_loading *loading, size_t count, size_t item_size);
void *scene_copy(scene_loading *loading, byte_span bytes);

// The scene's own copy of one of the blob's strings.
const char *scene_own_string(const scene_loading *loading, const char *text);

// Loads an asset for as long as the scene lasts. An empty name leaves the handle as it is.
bool scene_hold(scene_loading *loading, asset_kind kind, const char *name, uint32_t *handle);

// level.c, in the order of the calls. The lights are loaded before the first, and the objects before the last.
bool level_load(scene_loading *loading);
bool level_load_object(scene_loading *loading, const scene_object *source, kiln_object *object);
void level_attach(scene_loading *loading, kiln_object *objects);
