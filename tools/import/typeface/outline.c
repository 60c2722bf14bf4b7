// A glyph's outline. stb_truetype reads the contours, and composite glyphs are put together here, since it scales a
// component twice.
#include "import/typeface/tables.h"

#include <math.h>

enum {
    MAX_CURVE_STEPS = 64,
    MAX_COMPONENTS = 256, // of one glyph at all depths, which also ends a cycle
    SHAPE_MIN_X = 2,
    SHAPE_HEADER_SIZE = 10,
};

// A component's flags.
enum {
    ARGUMENTS_ARE_WORDS = 0x1,
    ARGUMENTS_ARE_OFFSETS = 0x2, // and not the numbers of two points that are to meet
    HAS_SCALE = 0x8,
    MORE_COMPONENTS = 0x20,
    HAS_TWO_SCALES = 0x40,
    HAS_MATRIX = 0x80,
    OFFSET_IS_SCALED = 0x800,
};

// Where a space's axes and origin are.
typedef struct {
    outline_point x_axis, y_axis, origin;
} placing;

typedef struct {
    const struct typeface_tables *tables;
    double tolerance;
    arena *memory;
    size_t component_count;
    outline shape;
} tracing;

static outline_point place_direction(const placing *place, outline_point direction) {
    return (outline_point){ place->x_axis.x * direction.x + place->y_axis.x * direction.y,
                            place->x_axis.y * direction.x + place->y_axis.y * direction.y };
}

static outline_point place_point(const placing *place, outline_point point) {
    point = place_direction(place, point);
    return (outline_point){ point.x + place->origin.x, point.y + place->origin.y };
}

static outline_point between(outline_point from, outline_point to, double share) {
    return (outline_point){ from.x * (1 - share) + to.x * share, from.y * (1 - share) + to.y * share };
}

// A Bezier curve of any degree up to three, by de Casteljau's construction.
static outline_point point_on_curve(const outline_point *controls, size_t degree, double share) {
    outline_point points[4];
    for (size_t i = 0; i <= degree; i++) {
        points[i] = controls[i];
    }
    for (; degree > 0; degree--) {
        for (size_t i = 0; i < degree; i++) {
            points[i] = between(points[i], points[i + 1], share);
        }
    }
    return points[0];
}

// The number of steps is Wang's bound.
static void add_curve(outline *shape, const outline_point *controls, size_t degree, double tolerance, arena *memory) {
    double bend = 0;
    for (size_t i = 0; i + 2 <= degree; i++) {
        double x = controls[i].x - 2 * controls[i + 1].x + controls[i + 2].x;
        double y = controls[i].y - 2 * controls[i + 1].y + controls[i + 2].y;
        bend = fmax(bend, sqrt(x * x + y * y));
    }
    size_t steps = 1 + (size_t)fmin(sqrt((double)(degree * (degree - 1)) * bend / (8 * tolerance)), MAX_CURVE_STEPS);
    for (size_t step = 0; step < steps; step++) {
        *ARENA_PUSH(memory, shape) =
            (outline_segment){ point_on_curve(controls, degree, (double)step / (double)steps),
                               point_on_curve(controls, degree, (double)(step + 1) / (double)steps) };
    }
}

static outline_point in_ems(const tracing *trace, const placing *place, double x, double y) {
    outline_point point = place_point(place, (outline_point){ x, y });
    return (outline_point){ point.x / trace->tables->em, point.y / trace->tables->em };
}

static void add_contours(tracing *trace, size_t glyph, const placing *place) {
    stbtt_vertex *vertices = NULL;
    int count = stbtt_GetGlyphShape(&trace->tables->library, (int)glyph, &vertices);
    outline_point pen = { 0 };
    for (const stbtt_vertex *vertex = vertices; count > 0; vertex++, count--) {
        size_t degree = vertex->type == STBTT_vcubic ? 3 : vertex->type == STBTT_vcurve ? 2 : 1;
        outline_point controls[4] = { pen, in_ems(trace, place, vertex->cx, vertex->cy) };
        if (degree == 3) {
            controls[2] = in_ems(trace, place, vertex->cx1, vertex->cy1);
        }
        pen = controls[degree] = in_ems(trace, place, vertex->x, vertex->y);
        if (vertex->type != STBTT_vmove) {
            add_curve(&trace->shape, controls, degree, trace->tolerance, trace->memory);
        }
    }
    stbtt_FreeShape(&trace->tables->library, vertices);
}

// Its entry in `glyf`. Empty for a blank glyph, and in a face of CFF outlines.
static byte_span shape_of(const struct typeface_tables *tables, size_t glyph) {
    byte_span offsets = tables->shape_offsets;
    bool wide = tables->library.indexToLocFormat != 0;
    size_t start = wide ? table_u32(offsets, 4 * glyph) : 2 * table_u16(offsets, 2 * glyph);
    size_t end = wide ? table_u32(offsets, 4 * glyph + 4) : 2 * table_u16(offsets, 2 * glyph + 2);
    return start < end && end <= tables->shapes.size ? (byte_span){ tables->shapes.data + start, end - start }
                                                     : (byte_span){ 0 };
}

static int take_word(byte_span shape, size_t *at) {
    *at += 2;
    return table_i16(shape, *at - 2);
}

static double take_factor(byte_span shape, size_t *at) {
    return take_word(shape, at) / 16384.0;
}

static placing take_placing(byte_span shape, size_t *at, size_t flags) {
    int first = take_word(shape, at);
    outline_point offset = flags & ARGUMENTS_ARE_WORDS ? (outline_point){ first, take_word(shape, at) }
                                                       : (outline_point){ (int8_t)(first >> 8), (int8_t)first };
    placing place = { .x_axis.x = 1, .y_axis.y = 1 };
    if (flags & HAS_SCALE) {
        place.x_axis.x = place.y_axis.y = take_factor(shape, at);
    } else if (flags & (HAS_TWO_SCALES | HAS_MATRIX)) {
        place.x_axis.x = take_factor(shape, at);
        place.x_axis.y = flags & HAS_MATRIX ? take_factor(shape, at) : 0;
        place.y_axis.x = flags & HAS_MATRIX ? take_factor(shape, at) : 0;
        place.y_axis.y = take_factor(shape, at);
    }
    place.origin = flags & OFFSET_IS_SCALED ? place_direction(&place, offset) : offset;
    return place;
}

static void add_glyph(tracing *trace, size_t glyph, const placing *place) {
    byte_span shape = shape_of(trace->tables, glyph);
    if (table_i16(shape, 0) >= 0) {
        if (shape.size > 0 || trace->tables->shapes.size == 0) {
            add_contours(trace, glyph, place);
        }
        return;
    }
    size_t at = SHAPE_HEADER_SIZE;
    for (size_t flags = MORE_COMPONENTS; flags & MORE_COMPONENTS && !trace->shape.problem;) {
        flags = (uint16_t)take_word(shape, &at);
        size_t component = (uint16_t)take_word(shape, &at);
        placing own = take_placing(shape, &at, flags);
        if (at > shape.size || ++trace->component_count > MAX_COMPONENTS) {
            trace->shape.problem = "is damaged";
        } else if (!(flags & ARGUMENTS_ARE_OFFSETS)) {
            trace->shape.problem = "joins its parts by matching points, which Kiln does not read";
        } else {
            add_glyph(trace, component,
                      &(placing){ place_direction(place, own.x_axis), place_direction(place, own.y_axis),
                                  place_point(place, own.origin) });
        }
    }
}

outline typeface_outline(const typeface *face, uint32_t glyph, double tolerance, arena *memory) {
    // A TrueType glyph starts at its left side bearing, wherever its points are.
    byte_span shape = shape_of(face->tables, glyph);
    int bearing = 0;
    stbtt_GetGlyphHMetrics(&face->tables->library, (int)glyph, NULL, &bearing);
    double shift = shape.size > 0 ? bearing - table_i16(shape, SHAPE_MIN_X) : 0;
    tracing trace = { .tables = face->tables, .tolerance = tolerance, .memory = memory };
    add_glyph(&trace, glyph, &(placing){ .x_axis.x = 1, .y_axis.y = 1, .origin.x = shift });
    return trace.shape;
}
