// A scene's point and spot lights: its level's, and those of its `lights`.
#pragma once

#include "builders/scene/level.h"
#include "builders/string_table.h"

typedef struct {
    light_settings settings; // in the world
    uint32_t node;           // of the level, or MODEL_NONE
    bool is_carried;         // its node can move or starts hidden, so the engine places it in each frame
    bool is_baked;           // unless it is carried
} scene_light;

typedef struct {
    LIST_OF(scene_light) list;
    // The level's brightest directional light.
    uint32_t sun_node, followed_sun; // the second is MODEL_NONE too if the sun stays as it is
    kiln_light sun;
} scene_lights;

// An entry of `entries` that has the name of one of the level's lights changes that light. In a scene with a bake, a
// baked light casts shadows unless it says otherwise.
scene_lights read_scene_lights(arena *memory, node entries, node scale, bool has_bake, const imported_level *level,
                               string_table *strings);

// With a level, the sun starts as the file's. If that has none, there is a sun only where `source` describes one.
void start_sun(scene_lights *lights, const imported_level *level, node source, kiln_light *sun);

// False if it moves, or if `source` or the level's file says `baked = false`.
bool sun_is_baked(const scene_lights *lights, const imported_level *level, node source);

// Adds the section of lights, if there are any. The carried ones come last.
void write_lights(buffer *out, const scene_lights *lights);
// The part of the level's section that ties those lights to its nodes.
void write_light_nodes(buffer *out, const scene_lights *lights, const imported_level *level);
