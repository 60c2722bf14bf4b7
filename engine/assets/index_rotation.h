// Turns each primitive's corners by one place, which keeps its winding. A device that has flat_from_last_vertex then
// takes a flat varying from the same vertex as any other device.
#pragma once

#include "format/reader.h"

typedef enum {
    ROTATE_TRIANGLES, // the first corner goes last
    ROTATE_LINES,
    RESTORE_TRIANGLES, // the last corner goes first again
} index_rotation;

// `to` is written in order, and may be `from.data`.
void rotate_indices(uint8_t *to, byte_span from, size_t index_size, index_rotation rotation);
