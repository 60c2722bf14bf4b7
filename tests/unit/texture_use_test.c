// Textures that are stored for a use: transparency, normals, cubes, floats, BC7, and what a sampler asks for.
#include "builders/builders.h"
#include "builders/texture/request.h"
#include "format/half.h"
#include "format/texture_decode.h"
#include "support/textures.h"
#include "support/unit.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static uint32_t two_sprites_on_clear_black(int x, int y) {
    return y != 20 ? 0 : x == 4 ? 0xFF0000FF : x == 7 ? 0x0000FF01 : 0;
}

START_TEST(a_blended_colour_texture_has_no_black_under_its_clear_texels) {
    memory_project project = { 0 };
    add_painting(&project, 45, 33, two_sprites_on_clear_black);
    texture_view bled = expect_texture(&project, "a.png#blended");
    ck_assert_uint_eq(rgba_at(&bled.levels[0], 4, 20), 0xFF0000FF);
    ck_assert_uint_eq(rgba_at(&bled.levels[0], 5, 21), 0xFF000000);
    ck_assert_uint_eq(rgba_at(&bled.levels[0], 6, 19), 0x0000FF00);
    for (const texture_level *level = bled.levels; level < bled.levels + bled.level_count; level++) {
        for (size_t i = 0; i < (size_t)level->width * level->height; i++) {
            ck_assert_int_ge(level->texels.data[4 * i] + level->texels.data[4 * i + 2], 250);
        }
    }
    static const char *const untouched[] = { "a.png", "a.png#data,blended", "a.png#opaque" };
    for (size_t i = 0; i < 3; i++) {
        texture_view texture = expect_texture(&project, untouched[i]);
        ck_assert_uint_eq(rgba_at(&texture.levels[0], 5, 21), i == 2 ? 0xFFU : 0U);
    }
    project_free(&project);
}
END_TEST

// The share of points between texels at which a bilinear filter gives at least `cutoff`.
static double share_above(const texture_level *level, double cutoff) {
    const int point_count = 10000;
    double covered = 0;
    for (int i = 0; i < point_count; i++) {
        size_t x = (size_t)lrand48();
        size_t y = (size_t)lrand48();
        double across = drand48();
        double up = drand48();
        double alpha = 0;
        for (size_t corner = 0; corner < 4; corner++) {
            alpha += (corner % 2 ? across : 1 - across) * (corner / 2 ? up : 1 - up) *
                     (rgba_at(level, (x + corner % 2) % level->width, (y + corner / 2) % level->width) & 0xFF);
        }
        covered += alpha / 255 >= cutoff;
    }
    return covered / point_count;
}

static uint32_t scattered_leaves(int x, int y) {
    return 0x00FF0000 | ((uint32_t)(x / 3 * 37 + y / 3 * 101 + x / 3 * (y / 3) * 13) % 47 < 14 ? 0xFF : 0);
}

// At level 2 each leaf is one opaque texel.
static uint32_t aligned_leaves(int x, int y) {
    return scattered_leaves(x / 4 * 3, y / 4 * 3);
}

static uint32_t fence(int x, int y) {
    return 0x80808000 | (x % 8 < 3 || y % 8 < 3 ? 0xFF : 0);
}

START_TEST(a_cut_out_covers_as_much_at_every_level) {
    static const struct {
        uint32_t (*paint)(int x, int y);
        double cutoff;
    } cases[] = { { scattered_leaves, 0.5 }, { scattered_leaves, 0.6 }, { fence, 0.5 }, { fence, 0.2 },
                  { aligned_leaves, 0.2 },   { aligned_leaves, 0.8 } };
    memory_project project = { 0 };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        add_painting(&project, 128, 128, cases[i].paint);
        double cutoff = cases[i].cutoff;
        texture_view plain = expect_texture(&project, "a.png");
        texture_view kept =
            texture_with_options(&project, arena_format(&project.memory, "image = 'a.png', alphaCutoff = %g", cutoff));
        double wanted = share_above(&plain.levels[0], cutoff);
        ck_assert_double_gt(fabs(share_above(&plain.levels[5], cutoff) - wanted), 0.15);
        ck_assert_uint_eq(kept.level_count, 6);
        for (size_t level = 0; level < kept.level_count; level++) {
            ck_assert_double_eq_tol(share_above(&kept.levels[level], cutoff), wanted, 0.04);
        }
    }
    project_free(&project);
}
END_TEST

// Two normals that lean 53 degrees, towards +X and towards +Y.
static uint32_t ridge(int x, int y) {
    return x + y == 0 ? 0xE680CCFF : 0x80E6CCFF;
}

START_TEST(a_normal_map_has_unit_normals_in_its_mipmaps) {
    memory_project project = { 0 };
    add_painting(&project, 2, 1, ridge);
    texture_view data = expect_texture(&project, "a.png#data");
    texture_view normal = expect_texture(&project, "a.png#normal");
    ck_assert(!normal.srgb && normal.usage == USAGE_NORMAL);
    ck_assert_uint_eq(rgba_at(&normal.levels[0], 0, 0), 0xE680CCFF);
    // Their mean, (0.404, 0.404, 0.6), has a length of 0.828.
    ck_assert_uint_eq(rgba_at(&data.levels[1], 0, 0), 0xB3B3CCFF);
    ck_assert_uint_eq(rgba_at(&normal.levels[1], 0, 0), 0xBEBEDCFF);
    project_free(&project);
}
END_TEST

START_TEST(sizes_and_sampling_reach_the_blob) {
    memory_project project = { 0 };
    add_painting(&project, 100, 30, fence);
    texture_view texture =
        texture_with_options(&project, "image = 'a.png', maxSize = 50, anisotropy = 8, wrap = { 'clamp', 'mirror' }");
    ck_assert(texture.levels[0].width == 50 && texture.levels[0].height == 15 && texture.anisotropy == 8);
    ck_assert(texture.wrap == WRAP_CLAMP && texture.wrap_v == WRAP_MIRROR);
    texture = texture_with_options(&project, "image = 'a.png', maxSize = 50, compression = 'bc4'");
    ck_assert(texture.levels[0].width == 48 && texture.levels[0].height == 16 && texture.usage == USAGE_DATA);
    ck_assert_uint_eq(texture.levels[0].texels.data[0], 0x80);
    ck_assert_uint_eq(texture_with_options(&project, "image = 'a.png', maxSize = 4096").levels[0].width, 100);

    texture = expect_texture(&project, "a.png#data,clampV,magNearest,noMipmaps");
    ck_assert(!texture.srgb && texture.wrap == WRAP_REPEAT && texture.wrap_v == WRAP_CLAMP);
    ck_assert(texture.filter == FILTER_NEAREST && texture.level_count == 1);
    project_free(&project);
}
END_TEST

// Three colours that lie on no one line, which BC7's simplest mode cannot hold. Their channels have equal sums.
static uint32_t flag(int x, int y) {
    return y % 4 < 2 ? 0x10F020FF : x % 4 < 2 ? 0xF01020FF : 0x2010F0FF;
}

START_TEST(bc7_keeps_hard_blocks_and_gives_the_same_bytes_on_any_number_of_threads) {
    memory_project project = { 0 };
    add_painting(&project, 44, 32, flag);
    texture_view texture = texture_with_options(&project, "image = 'a.png', compression = 'bc7'");
    uint8_t texels[32][44][4];
    texture_decode_level(&texture, 0, texels[0][0]);
    for (int i = 0; i < 44 * 4; i++) {
        for (int y = 0; y < 4; y++) {
            int wanted = (int)(flag(i / 4, y) >> (24 - 8 * (i % 4)) & 0xFF);
            ck_assert_int_le(abs(texels[y][i / 4][i % 4] - wanted), 8);
        }
    }
    build_context *context = project_context(&project, "a.texture");
    context->threads = 3;
    builder_of_kind[KIND_TEXTURE](context);
    ck_assert_mem_eq(built_payload(context, PLATFORM_GL).data + 20, texture.levels[0].texels.data, 44 * 32);
    project_free(&project);
}
END_TEST

START_TEST(an_hdr_image_is_stored_as_half_floats_or_bc6h) {
    memory_project project = { 0 };
    add_image(&project, "a.hdr", (picture){ 2, 1, 1, (float[]){ 0.5F, 131072 } });
    texture_view texture = expect_texture(&project, "a.hdr");
    ck_assert(texture.format == TEXTURE_RGBA16F && !texture.srgb);
    ck_assert(half_texel(&texture.levels[0], 0, 0, 0)[0] == 0.5F &&
              half_texel(&texture.levels[0], 0, 1, 0)[0] == 65504);
    texture = texture_with_options(&project, "image = 'a.hdr', compression = 'bc6h'");
    ck_assert(texture.format == TEXTURE_BC6H && texture.levels[0].texels.size == 16);
    for (uint32_t half = 0; half < 0x7C00; half++) {
        ck_assert(half_from_float(half_to_float((uint16_t)half)) == half);
    }
    ck_assert(half_from_float(1) == 0x3C00 && half_from_float(-2.001F) == 0xC001 && half_from_float(0x1p-24F) == 1);
    project_free(&project);
}
END_TEST

START_TEST(a_cube_comes_from_six_faces_or_from_a_panorama) {
    memory_project project = { 0 };
    add_image(&project, "a.png", (picture){ 2, 2, 1, (uint8_t[]){ 10, 20, 30, 40 } });
    add_image(&project, "b.png", (picture){ 2, 2, 1, (uint8_t[]){ 90, 90, 90, 90 } });
    texture_view cube =
        texture_with_options(&project, "faces = { 'a.png', 'a.png', 'b.png', 'a.png', 'a.png', 'a.png' }");
    ck_assert(cube.layer_count == 6 && cube.level_count == 2 && cube.wrap == WRAP_CLAMP);
    ck_assert(cube.levels[0].texels.data[4] == 20 && cube.levels[1].texels.data[2 * cube.levels[1].layer_size] == 90);

    // Each of its columns is an eighth of a turn, from behind.
    static const uint8_t columns[] = { 10, 50, 50, 90, 90, 130, 130, 10 };
    uint8_t panorama[4][8];
    for (size_t row = 0; row < 4; row++) {
        memcpy(panorama[row], columns, sizeof columns);
    }
    add_image(&project, "a.png", (picture){ 8, 4, 1, panorama });
    cube = texture_with_options(&project, "image = 'a.png', cube = true, usage = 'data'");
    static const int sides[][2] = { { 0, 130 }, { 1, 50 }, { 4, 10 }, { 5, 90 } };
    for (size_t i = 0; i < 4; i++) {
        ck_assert_int_le(abs(cube.levels[1].texels.data[4 * sides[i][0]] - sides[i][1]), 16);
    }
    project_free(&project);
}
END_TEST

START_TEST(options_that_do_not_fit_the_image_are_errors) {
    static const char *const mistakes[][2] = {
        { "image = 'a.hdr', compression = 'bc7'", "this is an HDR image, which takes \"bc6h\" or \"none\"" },
        { "image = 'a.png', compression = 'bc6h'", "\"bc6h\" is for HDR images" },
        { "image = 'a.png', compression = 'bc4', usage = 'normal'", "use \"bc5\" for normals" },
        { "image = 'a.png', alphaCutoff = 128", "expected a number above 0 and at most 1" },
        { "image = 'a.png', anisotropy = 32", "error: anisotropy" },
        { "image = 'a.png', wrap = { 'clamp' }", "one for each axis" },
        { "image = 'a.png', cube = true", "warning: image: this image is 1 x 1, and is taken as equirectangular" },
        { "faces = { 'a.png' }", "expected six images" },
        { "faces = { 'a.png', 'a.png', 'a.png', 'a.png', 'a.png', 'b.png' }", "this image is 2 x 1" },
        { "faces = { 'a.png', 'a.png', 'a.png', 'a.png', 'a.png', 'a.hdr' }", "must all be HDR images, or none" },
    };
    memory_project project = { 0 };
    add_image(&project, "a.png", (picture){ 1, 1, 1, "a" });
    add_image(&project, "b.png", (picture){ 2, 1, 1, "ab" });
    add_image(&project, "a.hdr", (picture){ 1, 1, 1, (float[]){ 1 } });
    for (size_t i = 0; i < sizeof mistakes / sizeof *mistakes; i++) {
        expect_texture_report(&project, mistakes[i][0], mistakes[i][1]);
    }
    project_free(&project);
}
END_TEST

START_TEST(kiln_lua_gives_defaults_by_pattern_that_yield_to_the_image) {
    static const struct {
        const char *name;
        texture_format format;
        unsigned anisotropy;
    } cases[] = {
        { "solid.png", TEXTURE_BC1, 4 },  { "clear.png", TEXTURE_BC3, 4 },  { "sky.hdr", TEXTURE_BC6H, 4 },
        { "ui/a.png", TEXTURE_RGBA8, 4 }, { "a.texture", TEXTURE_BC7, 16 }, { "sky.hdr#data", TEXTURE_RGBA16F, 4 },
    };
    memory_project project = { 0 };
    project_add(&project, "kiln.lua",
                "return { textures = { ['*'] = { compression = 'bc1', anisotropy = 4 }, ui = { compression = 'none' },"
                "['*.texture'] = { anisotropy = 16 } } }");
    add_image(&project, "solid.png", (picture){ 1, 1, 1, "a" });
    add_image(&project, "ui/a.png", (picture){ 1, 1, 1, "a" });
    add_image(&project, "clear.png", (picture){ 1, 1, 2, "ab" });
    add_image(&project, "sky.hdr", (picture){ 1, 1, 1, (float[]){ 1 } });
    project_add(&project, "a.texture.lua", "return { image = 'solid.png', compression = 'bc7' }");
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        texture_view texture = expect_texture(&project, cases[i].name);
        ck_assert_msg(texture.format == cases[i].format && texture.anisotropy == cases[i].anisotropy, "%s",
                      cases[i].name);
    }
    project_add(&project, "kiln.lua", "return { textures = { ['*'] = { compression = 'bc3' } } }");
    ck_assert_int_eq(expect_texture(&project, "solid.png").format, TEXTURE_BC3);
    project_add(&project, "kiln.lua", "return { textures = { compression = 'bc7' } }");
    ck_assert_ptr_nonnull(strstr(diagnostics_text(project_context(&project, "solid.png")), "options under a pattern"));
    project_free(&project);
}
END_TEST

// The name that is bound, or else the diagnostics.
static const char *bound(memory_project *project, const char *name, sampler_request request) {
    project_add(project, "a.material", arena_format(&project->memory, "return { '%s' }", name));
    build_context *context = project_context(project, "a.material");
    node root;
    ck_assert(document_load(context, &context->source, &root));
    request.sampler = "g_Map";
    return texture_bind(item_at(root, 0), &request, &name) ? name : diagnostics_text(context);
}

START_TEST(a_sampler_gets_a_texture_that_is_stored_for_its_use) {
    const sampler_request any = { 0 };
    const sampler_request color = { .has_usage = true, .usage = USAGE_COLOR };
    const sampler_request normal = { .has_usage = true, .usage = USAGE_NORMAL, .blended = true };
    const sampler_request blended = { .blended = true };
    const struct {
        const char *name;
        sampler_request request;
        const char *answer;
    } cases[] = {
        { "a.png", any, "a.png" },
        { "a.png", color, "a.png" },
        { "a.png", normal, "a.png#normal" },
        { "a.png", blended, "a.png#blended" },
        { "a.jpg", blended, "a.jpg" },
        { "a.png#clampU", normal, "a.png#clampU,normal" },
        { "silent.texture", normal, "silent.texture#normal" },
        { "data.texture", normal, "data.texture" },
        { "data.texture", blended, "data.texture" },
        { "color.texture", blended, "color.texture" },
        { "broken.texture", normal, "broken.texture" },
        { "cube.texture", { .type = TEXTURE_CUBE }, "cube.texture" },
        { "color.texture", normal,
          "wants usage \"normal\" for 'g_Map', but 'color.texture' has usage \"color\"\n"
          "color.texture:1:27: note" },
        { "data.texture", color, "but 'data.texture' has usage \"data\"" },
        { "bc5.texture", color, "but 'bc5.texture' has compression \"bc5\"" },
        { "cube.texture", any, "'g_Map' is a sampler2D, but 'cube.texture' is a cube" },
        { "a.png", { .type = TEXTURE_CUBE }, "'g_Map' is a samplerCube, but 'a.png' is a 2D texture" },
    };
    memory_project project = { 0 };
    project_add(&project, "a.png", "");
    project_add(&project, "a.jpg", "");
    project_add(&project, "silent.texture", "return { image = 'a.png' }");
    project_add(&project, "data.texture", "return { image = 'a.png', usage = 'data' }");
    project_add(&project, "color.texture", "return { image = 'a.png', usage = 'color', alpha = 'kept' }");
    project_add(&project, "bc5.texture", "return { image = 'a.png', compression = 'bc5' }");
    project_add(&project, "cube.texture", "return { image = 'a.png', cube = true }");
    project_add(&project, "broken.texture", "return {");
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const char *answer = bound(&project, cases[i].name, cases[i].request);
        bool is_error = strchr(cases[i].answer, ' ');
        ck_assert_msg(is_error ? strstr(answer, cases[i].answer) != NULL : strcmp(answer, cases[i].answer) == 0, "%s",
                      answer);
    }
    project_free(&project);
}
END_TEST

START_TEST(a_masked_lua_material_asks_for_coverage_at_its_cutoff) {
    static const char *const cases[][2] = {
        { "options = { ALPHA_MODE = 'mask' }", "a.png#cutoff128" },
        { "options = { ALPHA_MODE = 'mask' }, uniforms = { g_AlphaCutoff = 0.125, g_Alpha = 0.5 }", "a.png#cutoff64" },
        { "options = { ALPHA_MODE = 'blend' }, uniforms = { g_AlphaCutoff = 0.5 }", "a.png#blended" },
    };
    memory_project project = { 0 };
    add_painting(&project, 8, 8, fence);
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        project_add(&project, "a.material",
                    arena_format(&project.memory,
                                 "return { effect = 'kiln/standard.effect', textures = { g_ColorMap = 'a.png' }, %s }",
                                 cases[i][0]));
        byte_span blob = built_payload(project_build(&project, "a.material"), PLATFORM_GL);
        ck_assert_ptr_nonnull(memmem(blob.data, blob.size, cases[i][1], strlen(cases[i][1]) + 1));
    }
    project_free(&project);
}
END_TEST

UNIT_TESTS("textures for a use", a_masked_lua_material_asks_for_coverage_at_its_cutoff,
           a_blended_colour_texture_has_no_black_under_its_clear_texels, a_cut_out_covers_as_much_at_every_level,
           a_normal_map_has_unit_normals_in_its_mipmaps, sizes_and_sampling_reach_the_blob,
           bc7_keeps_hard_blocks_and_gives_the_same_bytes_on_any_number_of_threads,
           an_hdr_image_is_stored_as_half_floats_or_bc6h, a_cube_comes_from_six_faces_or_from_a_panorama,
           options_that_do_not_fit_the_image_are_errors, kiln_lua_gives_defaults_by_pattern_that_yield_to_the_image,
           a_sampler_gets_a_texture_that_is_stored_for_its_use)
