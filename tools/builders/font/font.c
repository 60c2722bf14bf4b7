// The font builder: a typeface as it is, or a Lua file that names one and chooses its characters.
#include "builders/builders.h"
#include "builders/font/characters.h"
#include "builders/font/msdf.h"
#include "builders/texture/levels.h"
#include "builders/wrapped_file.h"
#include "document/fields.h"
#include "os/threads.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    KEY_FONT,
    KEY_CHARACTERS,
    KEY_SETS,
    KEY_RESOLUTION,
    KEY_FACE,
    KEY_COUNT,
};

// Every character from here to there has a shape.
enum {
    FIRST_ACCENTED = 0xC0,
    LAST_ACCENTED = 0x17E,
};

// In texels to an em.
enum {
    MIN_RESOLUTION = 16,
    DEFAULT_RESOLUTION = 48,
    GREATEST_RESOLUTION = 256,
};

enum {
    LARGEST_ATLAS = 8192 // which every Direct3D 10 device takes
};

#define SPREAD 0.125  // in ems
#define FLATNESS 0.02 // in texels

typedef struct {
    build_context *context;
    typeface face;
    character_list chosen;
    double resolution;
    font_glyph *glyphs;
    image atlas;
    arena *scratch; // one for each thread
} font_build;

static bool read_source(font_build *build) {
    static const char *const names[KEY_COUNT] = { "font", "characters", "sets", "resolution", "face" };
    field_set keys = { .names = names, .count = KEY_COUNT };
    build_context *context = build->context;
    source_file file = context->source;
    node root;
    node fields[KEY_COUNT] = { 0 };
    if (!has_format(context, file.path, SOURCE_TYPEFACE)) {
        if (!document_load(context, &context->source, &root) || !read_fields(root, &keys, fields) ||
            !require_field(root, fields[KEY_FONT], "font", "\"fonts/title.ttf\"") ||
            !read_wrapped_file(fields[KEY_FONT], KIND_FONT, &file)) {
            return false;
        }
        if (!has_format(context, file.path, SOURCE_TYPEFACE)) {
            return node_error(fields[KEY_FONT], "'%s' is not a typeface; expected .ttf, .otf, .ttc or .otc", file.path);
        }
    }
    int64_t resolution = DEFAULT_RESOLUTION;
    bool good = get_integer(fields[KEY_RESOLUTION], MIN_RESOLUTION, GREATEST_RESOLUTION, &resolution);
    int64_t face = 1;
    good &= get_integer(fields[KEY_FACE], 1, UINT16_MAX, &face);
    build->resolution = (double)resolution;
    return typeface_open(context, &file, (unsigned)face - 1, &build->face) &&
           characters_choose(context, &build->face, fields[KEY_CHARACTERS], fields[KEY_SETS], &build->chosen) && good;
}

static outline outline_of(const font_build *build, size_t index, arena *memory) {
    return typeface_outline(&build->face, build->chosen.glyphs[index], FLATNESS / build->resolution, memory);
}

static font_glyph measure_glyph(const font_build *build, size_t index, arena *memory) {
    font_glyph glyph = { .character = build->chosen.characters[index],
                         .advance = typeface_advance(&build->face, build->chosen.glyphs[index]) };
    outline shape = outline_of(build, index, memory);
    if (shape.count == 0 && glyph.character >= FIRST_ACCENTED && glyph.character <= LAST_ACCENTED && !shape.problem) {
        shape.problem = "is empty, or is joined from others by CFF's old 'seac', which Kiln does not read";
    }
    if (shape.problem) {
        report_warning(build->context, place_of_file(&build->context->source),
                       "U+%04X will lack some of its shape: its glyph %s", glyph.character, shape.problem);
    }
    outline_point least = { INFINITY, INFINITY };
    outline_point most = { -INFINITY, -INFINITY };
    for (size_t i = 0; i < shape.count; i++) {
        least = (outline_point){ fmin(least.x, shape.items[i].to.x), fmin(least.y, shape.items[i].to.y) };
        most = (outline_point){ fmax(most.x, shape.items[i].to.x), fmax(most.y, shape.items[i].to.y) };
    }
    if (shape.count > 0) {
        glyph.left = (float)(least.x - SPREAD);
        glyph.bottom = (float)(least.y - SPREAD);
        glyph.width = (uint16_t)fmin(ceil((most.x - least.x + 2 * SPREAD) * build->resolution), UINT16_MAX);
        glyph.height = (uint16_t)fmin(ceil((most.y - least.y + 2 * SPREAD) * build->resolution), UINT16_MAX);
    }
    return glyph;
}

static int compare_heights(const void *first, const void *second) {
    const font_glyph *glyphs[] = { *(font_glyph *const *)first, *(font_glyph *const *)second };
    return glyphs[0]->height != glyphs[1]->height ? glyphs[1]->height - glyphs[0]->height
           : glyphs[0] < glyphs[1]                ? -1
                                                  : 1;
}

// Lays the glyphs on shelves, the tallest first, in an atlas that is about square.
static bool place_glyphs(font_build *build) {
    size_t count = build->chosen.count;
    font_glyph **order = ARENA_NEW(build->context->memory, font_glyph *, count);
    double area = 0;
    uint32_t width = 1;
    for (size_t i = 0; i < count; i++) {
        order[i] = &build->glyphs[i];
        area += (double)order[i]->width * order[i]->height;
        width = order[i]->width > width ? order[i]->width : width;
    }
    qsort(order, count, sizeof *order, compare_heights);
    width = (uint32_t)fmax(width, fmin(ceil(sqrt(area) * 1.05), LARGEST_ATLAS));
    uint32_t x = 0;
    uint32_t y = 0;
    uint32_t height = order[0]->height > 0 ? order[0]->height : 1;
    for (size_t i = 0; i < count; i++) {
        if (x + order[i]->width > width) {
            x = 0;
            y = height;
            height += order[i]->height;
        }
        order[i]->x = (uint16_t)x;
        order[i]->y = (uint16_t)y;
        x += order[i]->width;
    }
    if (width > LARGEST_ATLAS || height > LARGEST_ATLAS) {
        return report_error(build->context, place_of_file(&build->context->source),
                            "%zu characters need an atlas of %u x %u texels, and the limit is %d on a side; choose "
                            "fewer, or a lower resolution than %g",
                            count - 1, width, height, LARGEST_ATLAS, build->resolution);
    }
    build->atlas = image_allocate(build->context->memory, width, height, TEXEL_U8);
    memset(build->atlas.bytes, 0, image_texel_count(&build->atlas) * TEXEL_CHANNELS);
    return true;
}

static void draw_glyph(void *shared, size_t index, unsigned thread) {
    const font_build *build = shared;
    const font_glyph *glyph = &build->glyphs[index];
    arena *memory = &build->scratch[thread];
    outline shape = outline_of(build, index, memory);
    for (size_t i = 0; i < 2 * shape.count; i++) {
        outline_point *point = i % 2 ? &shape.items[i / 2].to : &shape.items[i / 2].from;
        *point = (outline_point){ (point->x - glyph->left) * build->resolution,
                                  (point->y - glyph->bottom) * build->resolution };
    }
    edge_list edges = edges_of_outline(&shape, memory);
    msdf_draw(&build->atlas, glyph, &edges, SPREAD * build->resolution, memory);
    arena_reset(memory);
}

static void put_font(const font_build *build, buffer *payload) {
    size_t count = build->chosen.count;
    kerning_list pairs = typeface_kerning(&build->face, build->chosen.glyphs, count, payload->memory);
    const typeface *face = &build->face;
    float resolution = (float)build->resolution;
    put_floats(payload,
               (float[]){ face->ascent, face->descent, face->line_gap, resolution, (float)SPREAD * resolution }, 5);
    put_u32(payload, (uint32_t)count);
    put_u32(payload, (uint32_t)pairs.count);
    for (const font_glyph *glyph = build->glyphs; glyph < build->glyphs + count; glyph++) {
        put_u32(payload, glyph->character);
        put_floats(payload, (float[]){ glyph->advance, glyph->left, glyph->bottom }, 3);
        put_u16(payload, glyph->x);
        put_u16(payload, glyph->y);
        put_u16(payload, glyph->width);
        put_u16(payload, glyph->height);
    }
    for (size_t i = 0; i < pairs.count; i++) {
        put_u32(payload, font_pair_key(pairs.items[i].left, pairs.items[i].right));
        put_floats(payload, &pairs.items[i].kerning, 1);
    }
    texture_put_header(payload,
                       &(texture_view){ .usage = USAGE_DATA,
                                        .wrap = WRAP_CLAMP,
                                        .wrap_v = WRAP_CLAMP,
                                        .anisotropy = 1,
                                        .layer_count = 1,
                                        .level_count = 1,
                                        .levels = { { .width = build->atlas.width, .height = build->atlas.height } } });
    texture_put_layer(build->context, payload, &build->atlas, TEXTURE_RGBA8);
}

void build_font(build_context *context) {
    font_build build = { .context = context };
    if (!read_source(&build)) {
        return;
    }
    build.scratch = ARENA_NEW(context->memory, arena, context->threads + 1);
    build.glyphs = ARENA_NEW(context->memory, font_glyph, build.chosen.count);
    for (size_t i = 0; i < build.chosen.count; i++) {
        build.glyphs[i] = measure_glyph(&build, i, build.scratch);
        arena_reset(build.scratch);
    }
    if (place_glyphs(&build)) {
        os_run_tasks(context->threads, build.chosen.count, draw_glyph, &build);
        put_font(&build, &context->payloads[PLATFORM_ANY]);
    }
    for (size_t thread = 0; thread <= context->threads; thread++) {
        arena_free(&build.scratch[thread]);
    }
}
