// How a web page steers the viewer: page/controls.js calls the first three between frames. A `part` is "scene",
// "model", "mesh", "material", "backdrop", "post", "clip" or "wireframe".
#pragma once

#include "apps/view/viewer.h"

// The names that a part can take, from index 0 until NULL. Index 0 lists them afresh.
const char *remote_choice(const char *part, int index);

// What the part is now, or "" while it is not in the picture. "error" gives why the last choice could not be shown.
const char *remote_shown(const char *part);

// Takes effect in the next frame. "" is no backdrop or post effect, the rest pose, or no wireframe.
void remote_choose(const char *part, const char *name);

// Carries out the choices since the last frame, and gives whether there were any.
bool remote_update(viewer *view);
