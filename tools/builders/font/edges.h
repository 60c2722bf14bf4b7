// The border of a glyph, ready for measuring distances to.
#pragma once

#include "import/typeface.h"

// The inside is on its left.
typedef struct {
    outline_point from, direction; // of unit length
    double length;
    unsigned channels; // a bit for each of red, green and blue that measures to it
} glyph_edge;

typedef LIST_OF(glyph_edge) edge_list;

// Leaves out what lies inside the shape, where contours overlap. The two sides of each corner share one channel alone.
// The shape is in texels.
edge_list edges_of_outline(const outline *shape, arena *memory);

static inline outline_point point_from(outline_point origin, outline_point point) {
    return (outline_point){ point.x - origin.x, point.y - origin.y };
}

static inline double dot2(outline_point first, outline_point second) {
    return first.x * second.x + first.y * second.y;
}

// Positive where `second` points to the left of `first`.
static inline double cross2(outline_point first, outline_point second) {
    return first.x * second.y - first.y * second.x;
}
