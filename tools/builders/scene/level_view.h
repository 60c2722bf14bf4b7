// How a level is seen: through which camera, and whether its lights suit the exposure.
#pragma once

#include "builders/scene/lights.h"

// Sets `camera` to the level's camera of that name, or to its first if `name` is absent. A level with none is framed
// whole. Gives the camera's node, or MODEL_NONE.
uint32_t level_camera(const imported_level *level, node name, kiln_camera *camera);

// Warns if the level's lights would leave the picture all white or all black, as lights in the wrong units do.
void level_check_exposure(const imported_level *level, const scene_lights *lights, const kiln_view *view);
