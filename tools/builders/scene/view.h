// The keys of a scene that say how it is seen and lit, beyond what their table says of each.
#pragma once

#include "builders/scene/level.h"
#include "builders/scene/settings.h"

// Reads the camera, the sun and the other groups of the table that `scene` has just read. They start as `settings` has
// them, and the camera as the level's. `followed_camera` is set to the node of a camera that moves.
void read_scene_view(const settings_reader *scene, node root, const imported_level *level, string_table *strings,
                     view_settings *settings, uint32_t *followed_camera);
