// A player that walks on the ground: any model whose object has the property `walkClip`.
//
// It plays its own `clip` while it stands. `walkSpeed` is the speed at which the walk's feet do not slide, and
// `walkArea` gives the least X and Z and then the greatest. It keeps out of the bounds of objects tagged "solid".
#pragma once

#include <kiln/kiln.h>

// Kept apart from the player's pose, which a live reload replaces.
typedef struct {
    float pace;   // from 0, which is standing, to 1
    float walked; // seconds of the walk
} walker;

bool can_walk(const kiln_object *player);

// `way` is to the right and ahead, as the camera sees it. The camera turns to keep a walking player in sight.
void walk(walker *self, kiln_engine *engine, kiln_scene_contents *world, const float way[2], float seconds);
