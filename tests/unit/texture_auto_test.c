// How `compression = "auto"` chooses a format, and the quick BC7 encoder and the decoders that it relies on.
#include "builders/builders.h"
#include "builders/texture/bc7.h"
#include "format/texture_decode.h"
#include "support/textures.h"
#include "support/unit.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    SIDE = 144, // just too large to count as small
    OPAQUE = 0xFF,
};

static int noise(int x, int y, int range) {
    uint32_t mixed = ((uint32_t)x * 73856093U ^ (uint32_t)y * 19349663U) * 0x9E3779B9U;
    return (int)((mixed ^ mixed >> 15) * 0x85EBCA6BU >> 16) % range;
}

static uint32_t rgba(int red, int green, int blue, int alpha) {
    return (uint32_t)red << 24 | (uint32_t)green << 16 | (uint32_t)blue << 8 | (uint32_t)alpha;
}

// Grain in brightness alone, which one line of colours fits.
static uint32_t stone(int x, int y) {
    int shade = 60 + noise(x, y, 16);
    return rgba(shade + x / 4, shade + y / 4, shade, OPAQUE);
}

static uint32_t gradient(int x, int y) {
    return rgba(40 + x / 2, 90 + y / 2, 200 - y / 3, OPAQUE);
}

static uint32_t stone_with_a_mark(int x, int y) {
    bool is_mark = x / 4 == 9 && y / 4 == 5;
    return !is_mark ? stone(x, y) : y % 4 < 2 ? 0x10F020FF : x % 4 < 2 ? 0xF01020FF : 0x2010F0FF;
}

static uint32_t fading_stone(int x, int y) {
    return stone(x, y) - (uint32_t)x;
}

static uint32_t static_noise(int x, int y) {
    return rgba(noise(x, y, 256), noise(x + 999, y, 256), noise(x, y + 999, 256), OPAQUE);
}

static uint32_t swatches(int x, int y) {
    return static_noise(x / 16, y / 16);
}

static uint32_t normal_of(double x, double y) {
    return rgba((int)(128 + 127.5 * x), (int)(128 + 127.5 * y), (int)(128 + 127.4 * sqrt(1 - x * x - y * y)), OPAQUE);
}

static uint32_t bumps(int x, int y) {
    return normal_of(0.4 * sin(x * 0.4), 0.4 * sin(y * 0.4));
}

static uint32_t nearly_flat(int x, int y) {
    return normal_of(0.008 * sin(x * 0.4), 0.008 * sin(y * 0.4));
}

static texture_view painted(memory_project *project, uint32_t (*paint)(int x, int y), const char *name) {
    add_painting(project, SIDE, SIDE, paint);
    return expect_texture(project, name);
}

static uint8_t *decoded(memory_project *project, const texture_view *texture, size_t level) {
    uint8_t *texels = ARENA_NEW(&project->memory, uint8_t, (size_t)SIDE * SIDE * 4);
    texture_decode_level(texture, level, texels);
    return texels;
}

static int worst_error(memory_project *project, const texture_view *texture, uint32_t (*paint)(int x, int y)) {
    const uint8_t *texels = decoded(project, texture, 0);
    int worst = 0;
    for (int i = 0; i < SIDE * SIDE * 4; i++) {
        int error = abs(texels[i] - (int)(paint(i / 4 % SIDE, i / 4 / SIDE) >> (24 - 8 * (i % 4)) & 0xFF));
        worst = error > worst ? error : worst;
    }
    return worst;
}

START_TEST(an_image_gets_the_smallest_format_that_keeps_its_quality) {
    static const struct {
        uint32_t (*paint)(int x, int y);
        const char *name;
        texture_format format;
        int worst_error;
    } cases[] = {
        { stone, "a.png", TEXTURE_BC1, 8 },
        { stone, "a.png#data,gltf", TEXTURE_BC1, 8 },
        { stone, "a.png#data", TEXTURE_BC7, 3 },
        { stone, "a.png#noMipmaps,gltf", TEXTURE_BC1, 8 },
        { gradient, "a.png", TEXTURE_BC7, 2 },
        { stone_with_a_mark, "a.png", TEXTURE_BC7, 8 },
        { fading_stone, "a.png#blended", TEXTURE_BC7, 4 },
        { swatches, "a.png#gltf", TEXTURE_BC7, 0 },
    };
    memory_project project = { 0 };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        texture_view texture = painted(&project, cases[i].paint, cases[i].name);
        ck_assert_msg(texture.format == cases[i].format, "case %zu is %s", i, texture_format_names[texture.format]);
        int error = worst_error(&project, &texture, cases[i].paint);
        ck_assert_msg(error <= cases[i].worst_error, "case %zu is off by %d", i, error);
    }
    project_free(&project);
}
END_TEST

START_TEST(an_image_that_would_suffer_is_left_alone) {
    memory_project project = { 0 };
    ck_assert_int_eq(painted(&project, static_noise, "a.png").format, TEXTURE_RGBA8);
    ck_assert_int_eq(painted(&project, swatches, "a.png").format, TEXTURE_RGBA8);
    ck_assert_int_eq(painted(&project, swatches, "a.png#data").format, TEXTURE_RGBA8);
    ck_assert_int_eq(painted(&project, fading_stone, "a.png").format, TEXTURE_RGBA8);
    ck_assert_int_eq(painted(&project, stone, "a.png#magNearest,gltf").format, TEXTURE_RGBA8);
    ck_assert_int_eq(texture_with_options(&project, "image = 'a.png', mipmaps = false").format, TEXTURE_RGBA8);
    ck_assert_int_eq(texture_with_options(&project, "image = 'a.png', compression = 'none'").format, TEXTURE_RGBA8);
    ck_assert_int_eq(texture_with_options(&project, "image = 'a.png', maxSize = 128").format, TEXTURE_RGBA8);
    project_free(&project);
}
END_TEST

START_TEST(only_an_image_that_is_scaled_down_anyway_is_fitted_to_whole_blocks) {
    memory_project project = { 0 };
    add_painting(&project, 300, 203, stone);
    texture_view texture = expect_texture(&project, "a.png");
    ck_assert(texture.format == TEXTURE_RGBA8 && texture.levels[0].height == 203);
    texture = texture_with_options(&project, "image = 'a.png', maxSize = 200");
    ck_assert(texture.format != TEXTURE_RGBA8 && texture.levels[0].width == 200 && texture.levels[0].height == 136);
    project_free(&project);
}
END_TEST

START_TEST(auto_in_a_texture_file_overrides_a_rule_and_covers_every_layer) {
    memory_project project = { 0 };
    project_add(&project, "kiln.lua", "return { textures = { ['*'] = { compression = 'none' } } }");
    ck_assert_int_eq(painted(&project, stone, "a.png").format, TEXTURE_RGBA8);
    project_add(&project, "blue.texture", "return { channels = { 0, 0, { image = 'a.png', channel = 'b' }, 0.5 } }");
    texture_view array = texture_with_options(&project, "layers = { 'a.png', 'a.png' }, compression = 'auto'");
    ck_assert(array.format == TEXTURE_BC1 && array.layer_count == 2 && array.level_count == 8);
    array = texture_with_options(&project, "layers = { 'a.png', 'blue.texture' }, compression = 'auto'");
    ck_assert_int_eq(array.format, TEXTURE_BC7);
    project_free(&project);
}
END_TEST

START_TEST(normals_are_bc5_only_where_neither_blue_nor_variance_is_needed) {
    static const char *const rules[] = { "auto", "bc1", "bc3" };
    for (size_t i = 0; i < sizeof rules / sizeof *rules; i++) {
        memory_project project = { 0 };
        project_add(
            &project, "kiln.lua",
            arena_format(&project.memory, "return { textures = { ['*'] = { compression = '%s' } } }", rules[i]));
        ck_assert_int_eq(painted(&project, nearly_flat, "a.png#normal,variance").format, TEXTURE_BC5);
        ck_assert_int_eq(painted(&project, bumps, "a.png#normal,opaque").format, TEXTURE_BC5);
        texture_view own = expect_texture(&project, "a.png#normal");
        ck_assert_int_eq(own.format, TEXTURE_BC7);
        ck_assert_int_le(worst_error(&project, &own, bumps), 16);
        // Each of x and y has a variance of 0.4^2 / 2, and the fourth root of their sum is a roughness of 0.632.
        texture_view standard = expect_texture(&project, "a.png#normal,variance");
        ck_assert_int_eq(standard.format, TEXTURE_BC7);
        ck_assert_int_le(abs(decoded(&project, &standard, standard.level_count - 1)[3] - 94), 2);
        project_free(&project);
    }
}
END_TEST

START_TEST(bc7_stores_any_one_colour_exactly) {
    for (int value = 0; value <= UINT8_MAX; value++) {
        uint8_t texels[16][4];
        for (size_t i = 0; i < 16; i++) {
            memcpy(texels[i],
                   (uint8_t[]){ (uint8_t)value, (uint8_t)~value, (uint8_t)(value * 7), (uint8_t)(value * 3) }, 4);
        }
        uint8_t block[16];
        uint8_t result[16][4];
        bc7_encode_block(block, texels[0]);
        texture_decode_block(TEXTURE_BC7, block, result[0]);
        ck_assert_mem_eq(result, texels, sizeof texels);
    }
}
END_TEST

// Each channel gets its own contrast, so that every mode and every choice of lone channel comes up.
START_TEST(bc7_decodes_with_the_error_that_its_encoder_expects_and_keeps_opaque_blocks_opaque) {
    for (int seed = 0; seed < 2000; seed++) {
        uint8_t texels[64];
        for (int i = 0; i < 64; i++) {
            int range = 1 << noise(seed, i % 4, 9);
            texels[i] = i % 4 == 3 && seed % 2
                            ? OPAQUE
                            : (uint8_t)(noise(seed, 4 + i % 4, 257 - range) + noise(seed, 8 + i, range));
        }
        uint8_t block[16];
        uint8_t result[64];
        float expected = bc7_encode_block(block, texels);
        texture_decode_block(TEXTURE_BC7, block, result);
        int error = 0;
        for (int i = 0; i < 64; i++) {
            error += (result[i] - texels[i]) * (result[i] - texels[i]);
        }
        // The decoder rounds each of the 64 values by up to a half.
        ck_assert_float_eq_tol(sqrtf((float)error), sqrtf(expected), 4.01F);
        ck_assert(seed % 2 == 0 || (result[3] & result[35] & result[63]) == OPAQUE);
    }
}
END_TEST

START_TEST(a_check_spends_no_time_on_choosing_a_format) {
    memory_project project = { 0 };
    add_painting(&project, SIDE, SIDE, stone);
    build_context *context = project_context(&project, "a.png");
    context->only_checks = true;
    build_texture(context);
    ck_assert_str_eq(diagnostics_text(context), "");
    ck_assert_uint_gt(built_payload(context, PLATFORM_GL).size, (size_t)SIDE * SIDE * 4);
    project_free(&project);
}
END_TEST

UNIT_TESTS("automatic compression", a_check_spends_no_time_on_choosing_a_format,
           an_image_gets_the_smallest_format_that_keeps_its_quality, an_image_that_would_suffer_is_left_alone,
           only_an_image_that_is_scaled_down_anyway_is_fitted_to_whole_blocks,
           auto_in_a_texture_file_overrides_a_rule_and_covers_every_layer,
           normals_are_bc5_only_where_neither_blue_nor_variance_is_needed, bc7_stores_any_one_colour_exactly,
           bc7_decodes_with_the_error_that_its_encoder_expects_and_keeps_opaque_blocks_opaque)
