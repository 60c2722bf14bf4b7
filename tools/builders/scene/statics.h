// Gathers a scene's static objects, and writes the index of format/static_index.h.
#pragma once

#include "base/buffer.h"
#include "format/scene.h"
#include "import/bounds.h"

// Runs of bytes, numbered as they first come, with equal ones kept once.
typedef struct {
    buffer bytes;
    LIST_OF(size_t) ends;
    uint32_t *slots; // a number plus 1, or 0
    size_t slot_count;
} record_set;

typedef struct {
    record_set prototypes, bases;
    LIST_OF(static_box) extents; // for each basis, around its object when that is at the origin
    LIST_OF(static_instance) instances;
} static_objects;

static_objects statics_start(arena *memory);

// `prototype` is the record of an object at the origin, which lies within `bounds`. False if the transform takes it
// beyond what a float holds.
bool statics_add(static_objects *statics, byte_span prototype, const affine *transform, const mesh_bounds *bounds);

// Adds the sections, if there are any static objects.
void statics_write(static_objects *statics, buffer *out);
