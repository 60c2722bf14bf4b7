// An object's `shadows` and `views`: whether it casts, and which views see it.
#pragma once

#include "builders/scene/level.h"

// Each key that exists replaces what `visibility` has. Failing that, so does the property of that name in `base`, which
// may be NULL.
void read_visibility(node shadows, node views, const imported_level *level, const level_node *base,
                     scene_visibility *visibility);
