// A scene's `objects`, with their children.
#pragma once

#include "builders/scene/level.h"
#include "builders/string_table.h"
#include "document/document.h"

typedef struct {
    uint32_t count, player;
    buffer records; // of the objects that the game sees, each parent before its children
    static_objects statics;
} scene_objects;

// Also fills in the `state` of the level's nodes.
scene_objects read_scene_objects(build_context *context, node list, node player, imported_level *level,
                                 string_table *strings);
