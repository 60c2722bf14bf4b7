#include "builders/builders.h"
#include "format/font.h"
#include "support/memory_host.h"
#include "support/typefaces.h"
#include "support/unit.h"

#include <math.h>
#include <string.h>

static buffer add_typeface(memory_project *project, test_kerning kerning) {
    buffer file = make_typeface(&project->memory, kerning);
    project_add_bytes(project, "a.ttf", file.data, file.size);
    return file;
}

static font_view font_of(const build_context *context) {
    ck_assert_msg(context->error_count == 0, "%s", diagnostics_text(context));
    blob_reader reader = reader_on(built_payload(context, PLATFORM_GL));
    font_view font;
    ck_assert_msg(font_parse(&reader, &font), "%s", reader.error);
    return font;
}

static build_context *build_with(memory_project *project, const char *fields) {
    project_add(project, "a.font", arena_format(&project->memory, "return { font = 'a.ttf', %s }", fields));
    return project_build(project, "a.font");
}

static font_glyph glyph_for(const font_view *font, uint32_t character) {
    for (size_t index = 0; index < font->glyph_count; index++) {
        if (font_glyph_at(font, index).character == character) {
            return font_glyph_at(font, index);
        }
    }
    ck_abort_msg("there is no U+%04X", character);
}

// In thousandths of an em, at a place in the same units, as a GPU would filter it: the median, or the true distance.
static double distance_at(const font_view *font, uint32_t character, double x, double y, bool is_true) {
    font_glyph glyph = glyph_for(font, character);
    const texture_level *atlas = &font->atlas.levels[0];
    x = glyph.x + (x / 1000 - glyph.left) * font->metrics.resolution - 0.5;
    y = glyph.y + (y / 1000 - glyph.bottom) * font->metrics.resolution - 0.5;
    double channels[4] = { 0 };
    for (size_t corner = 0; corner < 4; corner++) {
        const uint8_t *texel =
            atlas->texels.data + ((size_t)y + corner / 2) * atlas->row_size + ((size_t)x + corner % 2) * 4;
        double weight = (corner % 2 ? x - floor(x) : 1 - x + floor(x)) * (corner / 2 ? y - floor(y) : 1 - y + floor(y));
        for (size_t channel = 0; channel < 4; channel++) {
            channels[channel] += weight * texel[channel];
        }
    }
    double median = fmax(fmin(channels[0], channels[1]), fmin(fmax(channels[0], channels[1]), channels[2]));
    return ((is_true ? channels[3] : median) / 255 * 2 - 1) * font->metrics.spread / font->metrics.resolution * 1000;
}

static double inside_box(double x, double y, double left, double bottom, double right, double top) {
    return fmin(fmin(x - left, right - x), fmin(y - bottom, top - y));
}

// Positive inside, and near the distance for points near the border.
static double worked_out(uint32_t character, double x, double y) {
    switch (character) {
    case 'A':
        return inside_box(x, y, 100, 0, 500, 400);
    case 'B':
        return fmax(inside_box(x, y, 50, 200, 550, 300), inside_box(x, y, 250, 0, 350, 500));
    case 'C':
        return fmin(inside_box(x, y, 100, 0, 500, 400), -inside_box(x, y, 200, 100, 400, 300));
    case 'D':
        return fmin(y, (400 - (x - 300) * (x - 300) / 100 - y) / hypot(1, (x - 300) / 50));
    default:
        return fmin(y, (600 - 3 * fabs(x - 300) - y) / sqrt(10));
    }
}

// A texel is 21 of these units, and a field of one channel would round each corner by several.
START_TEST(every_edge_and_corner_is_within_an_eighth_of_a_texel) {
    static const uint32_t characters[] = { 'A', 'B', 'C', 'D', 0x20AC };
    static const int heights[] = { 400, 500, 400, 400, 600 };
    memory_project project = { 0 };
    add_typeface(&project, KERNING_IN_GPOS);
    font_view font = font_of(project_build(&project, "a.ttf"));
    for (size_t i = 0; i < sizeof characters / sizeof *characters; i++) {
        for (int y = -60; y < heights[i] + 60; y += 3) {
            for (int x = 30; x < 570; x += 3) {
                double wanted = worked_out(characters[i], x, y);
                if (fabs(wanted) > 2.5 && (distance_at(&font, characters[i], x, y, false) > 0) != (wanted > 0)) {
                    ck_abort_msg("U+%04X is wrong at (%d, %d)", characters[i], x, y);
                }
            }
        }
    }
    project_free(&project);
}
END_TEST

START_TEST(alpha_is_the_true_distance_and_overlaps_leave_no_seam) {
    memory_project project = { 0 };
    add_typeface(&project, KERNING_IN_GPOS);
    font_view font = font_of(build_with(&project, "resolution = 80"));
    ck_assert_double_eq_tol(distance_at(&font, 'A', 70, -40, true), -50, 1);
    ck_assert_double_eq_tol(distance_at(&font, 'A', 300, 60, true), 60, 1);
    // On one bar's own edge, inside the other: the nearest border is the corner between them.
    ck_assert_double_eq_tol(distance_at(&font, 'B', 250, 230, true), 30, 1);
    project_free(&project);
}
END_TEST

static const char *pairs_of(memory_project *project, const font_view *font) {
    buffer text = { .memory = &project->memory };
    for (size_t i = 0; i < font->pair_count; i++) {
        font_pair pair = font_pair_at(font, i);
        put_format(&text, "%c%c%.0f ", font_glyph_at(font, pair.key / FONT_MAX_GLYPHS).character,
                   font_glyph_at(font, pair.key % FONT_MAX_GLYPHS).character, pair.kerning * 1000.0);
    }
    return buffer_text(&text);
}

START_TEST(metrics_and_kerning_are_those_of_the_file) {
    memory_project project = { 0 };
    add_typeface(&project, KERNING_IN_GPOS);
    font_view font = font_of(project_build(&project, "a.ttf"));
    ck_assert(font.metrics.ascent == 0.8F && font.metrics.descent == 0.2F && font.metrics.line_gap == 0.1F);
    ck_assert(font.glyph_count == 7 && glyph_for(&font, ' ').advance == 0.6F && glyph_for(&font, ' ').width == 0);
    ck_assert_str_eq(pairs_of(&project, &font), "AB-100 AC-60 BB-70 BC-50 ");
    add_typeface(&project, KERNING_IN_OLD_TABLE);
    font = font_of(project_build(&project, "a.ttf"));
    ck_assert_str_eq(pairs_of(&project, &font), "AB-200 ");
    project_free(&project);
}
END_TEST

START_TEST(a_font_file_chooses_its_characters) {
    static const struct {
        const char *fields;
        size_t glyph_count;
    } cases[] = { { "characters = 'CA\\nC'", 4 },
                  { "sets = 'ascii'", 6 },
                  { "sets = { 'all' }", 7 },
                  { "sets = { { 0x42, 0x50 } }, characters = '€'", 6 },
                  { "characters = ''", 2 } };
    memory_project project = { 0 };
    add_typeface(&project, KERNING_IN_GPOS);
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        build_context *context = build_with(&project, cases[i].fields);
        ck_assert_str_eq(diagnostics_text(context), "");
        ck_assert_uint_eq(font_of(context).glyph_count, cases[i].glyph_count);
    }
    font_view font = font_of(build_with(&project, cases[0].fields));
    ck_assert_str_eq(pairs_of(&project, &font), "AC-60 ");
    project_free(&project);
}
END_TEST

START_TEST(mistakes_in_a_font_file_are_reported) {
    static const char *const mistakes[][2] = {
        { "characters = 'AéEé'", "warning: characters: the font has no 'é' (U+00E9), 'E' (U+0045)\n" },
        { "characters = 'A\\xE9'", "this text is not UTF-8" },
        { "sets = { 'cyrilic' }", "did you mean" },
        { "sets = { 65, 70 }", "a range such as { 0x3040, 0x30FF }" },
        { "sets = { { 70, 65 } }", "error: sets[1][2]" },
        { "resolution = 4", "error: resolution" },
    };
    memory_project project = { 0 };
    add_typeface(&project, KERNING_IN_GPOS);
    for (size_t i = 0; i < sizeof mistakes / sizeof *mistakes; i++) {
        const char *text = diagnostics_text(build_with(&project, mistakes[i][0]));
        ck_assert_msg(strstr(text, mistakes[i][1]), "%s", text);
    }
    project_add(&project, "a.font", "return { font = 'a.font' }");
    ck_assert_ptr_nonnull(strstr(diagnostics_text(project_build(&project, "a.font")), "is not a typeface"));
    project_free(&project);
}
END_TEST

START_TEST(a_file_or_a_payload_that_is_cut_short_is_refused) {
    memory_project project = { 0 };
    buffer file = add_typeface(&project, KERNING_IN_GPOS);
    byte_span payload = built_payload(build_with(&project, "resolution = 16"), PLATFORM_GL);
    for (size_t size = 0; size < payload.size; size += size < 300 ? 1 : 97) {
        blob_reader reader = reader_on((byte_span){ payload.data, size });
        ck_assert(!font_parse(&reader, &(font_view){ 0 }));
    }
    for (size_t size = 0; size < file.size; size += 7) {
        project_add_bytes(&project, "a.ttf", file.data, size);
        ck_assert_ptr_nonnull(strstr(diagnostics_text(project_build(&project, "a.ttf")), "cannot read this font"));
    }
    project_add(&project, "a.ttf", "wOF2 and then some more");
    ck_assert_ptr_nonnull(strstr(diagnostics_text(project_build(&project, "a.ttf")), "convert it to TTF or OTF"));
    project_free(&project);
}
END_TEST

START_TEST(an_accented_letter_with_no_shape_is_warned_of) {
    memory_project project = { 0 };
    buffer file = make_typeface(&project.memory, KERNING_IN_GPOS);
    static const uint8_t euro[] = { 0, 0, 0x20, 0xAC, 0, 0, 0x20, 0xAC };
    static const uint8_t acute_as_space[] = { 0, 0, 0, 0xE9, 0, 0, 0, 0xE9, 0, 0, 0, 1 };
    uint8_t *range = memmem(file.data, file.size, euro, sizeof euro);
    ck_assert_ptr_nonnull(range);
    memcpy(range, acute_as_space, sizeof acute_as_space);
    project_add_bytes(&project, "a.ttf", file.data, file.size);
    ck_assert_ptr_nonnull(strstr(diagnostics_text(project_build(&project, "a.ttf")), "U+00E9 will lack"));
    project_free(&project);
}
END_TEST

START_TEST(any_number_of_threads_gives_the_same_bytes) {
    memory_project project = { 0 };
    add_typeface(&project, KERNING_IN_GPOS);
    byte_span alone = built_payload(project_build(&project, "a.ttf"), PLATFORM_GL);
    build_context *context = project_context(&project, "a.ttf");
    context->threads = 3;
    builder_of_kind[KIND_FONT](context);
    ck_assert_mem_eq(built_payload(context, PLATFORM_GL).data, alone.data, alone.size);
    project_free(&project);
}
END_TEST

// Both faces are the test's typeface, until the first is damaged.
START_TEST(a_face_is_chosen_from_a_collection) {
    memory_project project = { 0 };
    buffer file = make_typeface(&project.memory, KERNING_IN_GPOS);
    uint32_t moved_directory = (uint32_t)file.size;
    put_bytes(&file, arena_copy(&project.memory, file.data, file.size), file.size);
    const uint32_t header[] = { 0x74746366, 0x10000, 2, moved_directory, moved_directory };
    for (size_t i = 0; i < 5; i++) {
        memcpy(file.data + 4 * i, &(uint32_t){ __builtin_bswap32(header[i]) }, 4);
    }
    project_add_bytes(&project, "a.ttc", file.data, file.size);
    ck_assert_float_eq(font_of(project_build(&project, "a.ttc")).metrics.ascent, 0.8F);

    file.data[12] = 0x7F;
    project_add_bytes(&project, "a.ttf", file.data, file.size);
    ck_assert_uint_eq(build_with(&project, "face = 1")->error_count, 1);
    ck_assert_float_eq(font_of(build_with(&project, "face = 2")).metrics.ascent, 0.8F);
    ck_assert_ptr_nonnull(strstr(diagnostics_text(build_with(&project, "face = 3")), "it has fewer faces"));
    project_free(&project);
}
END_TEST

UNIT_TESTS("fonts", a_face_is_chosen_from_a_collection, every_edge_and_corner_is_within_an_eighth_of_a_texel,
           alpha_is_the_true_distance_and_overlaps_leave_no_seam, metrics_and_kerning_are_those_of_the_file,
           a_font_file_chooses_its_characters, mistakes_in_a_font_file_are_reported,
           a_file_or_a_payload_that_is_cut_short_is_refused, an_accented_letter_with_no_shape_is_warned_of,
           any_number_of_threads_gives_the_same_bytes)
