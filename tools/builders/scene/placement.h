// An object's `position`, `rotation` and `scale`, and where they put it in the world.
#pragma once

#include "document/document.h"
#include "format/scene.h"
#include "import/affine.h"

#include <float.h>

// Each key that exists replaces what the object has.
void read_placement(node position, node rotation, node size, scene_object *object);

// From the origin. It leaves room for the sums that make boxes.
#define FARTHEST (FLT_MAX / 16.0)

// `parent` is NULL for none.
affine world_transform_of(const scene_object *object, const affine *parent);
void world_position(const affine *transform, float position[3]);
// One of its axes, at a length of 1 and times `sign`. An axis that is scaled to nothing gives the world's.
void world_axis(const affine *transform, size_t axis, float sign, float direction[3]);
