// TrueType and OpenType files. Every length is in ems, with y up.
#pragma once

#include "context/context.h"

typedef struct {
    double x, y;
} outline_point;

typedef struct {
    outline_point from, to;
} outline_segment;

// Closed contours, which may overlap and run either way. What they wind around is inside.
typedef struct {
    outline_segment *items;
    size_t count, capacity;
    const char *problem; // ends "the glyph ...", if it could not be read whole
} outline;

typedef struct {
    size_t left, right; // indices into the list of glyphs that was asked about
    float kerning;
} kerning_pair;

typedef LIST_OF(kerning_pair) kerning_list;

typedef struct {
    float ascent, descent, line_gap; // the descent is positive below the baseline
    struct typeface_tables *tables;
} typeface;

// Opens a face, or reports why it cannot. Only a collection has another than face 0. It lasts as long as
// context->memory, and threads may share it.
bool typeface_open(build_context *context, const source_file *file, unsigned index, typeface *face);

// 0, which is the glyph for missing characters, if the face lacks this one.
uint32_t typeface_glyph(const typeface *face, uint32_t character);
float typeface_advance(const typeface *face, uint32_t glyph);
// With curves as lines that stray from them by at most `tolerance`.
outline typeface_outline(const typeface *face, uint32_t glyph, double tolerance, arena *memory);

// Every pair of `glyphs` that is kerned, by rising left and then right.
kerning_list typeface_kerning(const typeface *face, const uint32_t *glyphs, size_t count, arena *memory);
