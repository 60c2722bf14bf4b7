#include "format/texture.h"
#include "support/built_mesh.h"
#include "support/images.h"
#include "support/unit.h"

#include <stdlib.h>
#include <string.h>

static picture plain(memory_project *project, int width, int height, uint8_t grey) {
    size_t size = (size_t)width * (size_t)height;
    return (picture){ width, height, 1, memset(arena_allocate(&project->memory, size), grey, size) };
}

static texture_view expect_texture(memory_project *project, const char *path) {
    build_context *context = project_build(project, path);
    ck_assert_msg(context->error_count == 0, "%s", diagnostics_text(context));
    blob_reader reader = reader_on(built_payload(context, PLATFORM_D3D11));
    texture_view texture;
    ck_assert_msg(texture_parse(&reader, &texture), "%s %s", path, reader.error);
    return texture;
}

static texture_view wrap_png(memory_project *project, picture contents, const char *fields) {
    add_image(project, "a.png", contents);
    project_add(project, "a.texture", arena_format(&project->memory, "return { image = 'a.png', %s }", fields));
    return expect_texture(project, "a.texture");
}

static uint32_t rgba_at(const texture_view *texture, size_t level, size_t index) {
    const uint8_t *texel = texture->levels[level].texels.data + index * 4;
    return (uint32_t)texel[0] << 24 | (uint32_t)texel[1] << 16 | (uint32_t)texel[2] << 8 | texel[3];
}

START_TEST(every_format_and_channel_count_becomes_rgba_with_the_bottom_row_first) {
    static const uint8_t texels[] = { 0x10, 0x20, 0x30, 0x40, 0x50, 0x60, 0x70, 0x80 };
    static const uint32_t bottoms[] = { 0x202020FF, 0x30303040, 0x405060FF, 0x50607080 };
    static const char *const paths[] = { "a.png", "a.tga", "B.PNG" };
    memory_project project = { 0 };
    for (size_t i = 0; i < sizeof paths / sizeof *paths; i++) {
        for (int channels = 1; channels <= 4; channels++) {
            add_image(&project, paths[i], (picture){ 1, 2, channels, texels });
            texture_view texture = expect_texture(&project, paths[i]);
            ck_assert_uint_eq(rgba_at(&texture, 0, 0), bottoms[channels - 1]);
            ck_assert(texture.srgb && texture.wrap == WRAP_REPEAT && texture.filter == FILTER_LINEAR);
        }
    }
    add_image(&project, "a.jpg", (picture){ 1, 2, 1, texels });
    texture_view texture = expect_texture(&project, "a.jpg");
    ck_assert_int_le(abs(texture.levels[0].texels.data[0] - 0x20), 1);
    project_free(&project);
}
END_TEST

START_TEST(stripes_average_to_188_as_colour_and_128_as_data) {
    static const uint8_t stripes[] = { 0, 255, 0, 255, 0, 255, 0, 255 };
    memory_project project = { 0 };
    texture_view color = wrap_png(&project, (picture){ 4, 2, 1, stripes }, "");
    texture_view data = wrap_png(&project, (picture){ 4, 2, 1, stripes }, "usage = 'data'");
    ck_assert(color.level_count == 3 && color.srgb && !data.srgb);
    for (size_t level = 1; level < 3; level++) {
        ck_assert_uint_eq(rgba_at(&color, level, 0), 0xBCBCBCFF);
        ck_assert_uint_eq(rgba_at(&data, level, 0), 0x808080FF);
    }
    project_free(&project);
}
END_TEST

START_TEST(hidden_colour_does_not_bleed_into_mipmaps_but_data_ignores_alpha) {
    static const uint8_t red_and_hidden_green[] = { 255, 0, 0, 255, 0, 255, 0, 0 };
    static const uint8_t hidden_green[] = { 0, 255, 0, 0, 0, 255, 0, 0 };
    memory_project project = { 0 };
    texture_view texture = wrap_png(&project, (picture){ 2, 1, 4, red_and_hidden_green }, "");
    ck_assert_uint_eq(rgba_at(&texture, 1, 0), 0xFF000080);
    texture = wrap_png(&project, (picture){ 2, 1, 4, red_and_hidden_green }, "usage = 'data'");
    ck_assert_uint_eq(rgba_at(&texture, 1, 0), 0x80800080);
    texture = wrap_png(&project, (picture){ 2, 1, 4, hidden_green }, "");
    ck_assert_uint_eq(rgba_at(&texture, 1, 0), 0x00FF0000);
    project_free(&project);
}
END_TEST

START_TEST(odd_sizes_give_every_texel_its_share) {
    static const uint8_t last_bright[] = { 0, 0, 255 };
    static const int sizes[][2] = { { 1, 1 }, { 7, 3 }, { 1, 37 }, { 101, 99 }, { 16383, 1 }, { 1, 16384 } };
    memory_project project = { 0 };
    texture_view texture = wrap_png(&project, (picture){ 3, 1, 1, last_bright }, "usage = 'data'");
    ck_assert_uint_eq(rgba_at(&texture, 1, 0), 0x555555FF);
    for (size_t i = 0; i < sizeof sizes / sizeof *sizes; i++) {
        texture = wrap_png(&project, plain(&project, sizes[i][0], sizes[i][1], 0x77), "");
        const texture_level *last = &texture.levels[texture.level_count - 1];
        ck_assert(last->width == 1 && last->height == 1);
        ck_assert_uint_eq(rgba_at(&texture, texture.level_count - 1, 0), 0x777777FF);
    }
    project_free(&project);
}
END_TEST

START_TEST(settings_reach_the_blob) {
    memory_project project = { 0 };
    texture_view texture =
        wrap_png(&project, plain(&project, 8, 8, 0), "wrap = 'mirror', filter = 'nearest', mipmaps = false");
    ck_assert(texture.wrap == WRAP_MIRROR && texture.filter == FILTER_NEAREST && texture.level_count == 1);
    project_free(&project);
}
END_TEST

START_TEST(compression_stretches_to_whole_blocks) {
    memory_project project = { 0 };
    texture_view bc1 = wrap_png(&project, plain(&project, 5, 3, 255), "compression = 'bc1'");
    texture_view bc3 = wrap_png(&project, plain(&project, 5, 3, 255), "compression = 'BC3'");
    texture_view bc5 = wrap_png(&project, plain(&project, 1, 1, 90), "compression = 'bc5'");
    ck_assert(bc1.levels[0].width == 8 && bc1.levels[0].height == 4 && bc1.level_count == 4);
    ck_assert(bc1.levels[0].texels.size == 16 && bc3.levels[0].texels.size == 32 && bc5.levels[2].texels.size == 16);
    ck_assert(bc1.srgb && bc3.srgb && !bc5.srgb);
    // A block starts with its end points: two 16-bit colours in BC1, and two bytes for each channel in BC5.
    ck_assert_uint_eq(rgba_at(&bc1, 0, 2), 0xFFFFFFFF);
    ck_assert(bc5.levels[0].texels.data[0] == 90 && bc5.levels[0].texels.data[9] == 90);
    project_free(&project);
}
END_TEST

START_TEST(bc1_warns_that_it_drops_transparency) {
    memory_project project = { 0 };
    wrap_png(&project, (picture){ 1, 1, 2, (const uint8_t[]){ 9, 9 } }, "compression = 'bc1'");
    ck_assert_str_eq(
        diagnostics_text(project_build(&project, "a.texture")),
        "a.texture:1:41: warning: compression: \"bc1\" drops this image's transparency; \"bc3\" keeps it\n");
    project_free(&project);
}
END_TEST

START_TEST(mistakes_in_settings_are_errors) {
    static const char *const mistakes[][2] = {
        { "return {}", "a.texture:1:8: error" },
        { "return { image = 'b.png' }", "a.texture:1:18: error" },
        { "return { image = 'a.texture' }", "'a.texture' is not an image" },
        { "return { image = 'a.png', wrap = 'clmp' }", "did you mean" },
        { "return { image = 'a.png', filtre = 'linear' }", "did you mean 'filter'?" },
        { "return { image = 'a.png', usage = 'color', compression = 'bc5' }", "\"bc5\" holds two channels of data" },
    };
    memory_project project = { 0 };
    add_image(&project, "a.png", plain(&project, 1, 1, 0));
    for (size_t i = 0; i < sizeof mistakes / sizeof *mistakes; i++) {
        project_add(&project, "a.texture", mistakes[i][0]);
        expect_build_error(&project, "a.texture", mistakes[i][1]);
    }
    project_free(&project);
}
END_TEST

START_TEST(an_oversized_image_is_refused_from_its_header) {
    static const char png[] = "\x89PNG\r\n\x1A\n\0\0\0\rIHDR\0\1\x86\xA0\0\1\x86\xA0\x08\x06\0\0\0";
    memory_project project = { 0 };
    project_add_bytes(&project, "a.png", png, sizeof png);
    expect_build_error(&project, "a.png", "100000 x 100000 texels, and the limit is 16384");
    static const char *const paths[] = { "a.jpg", "a.tga" };
    for (size_t i = 0; i < sizeof paths / sizeof *paths; i++) {
        add_image(&project, paths[i], plain(&project, 16385, 1, 0));
        expect_build_error(&project, paths[i], "16385 x 1 texels");
    }
    project_free(&project);
}
END_TEST

START_TEST(an_image_that_is_cut_short_or_of_another_format_is_refused) {
    static const char *const paths[] = { "a.png", "a.jpg", "a.tga" };
    static const uint8_t texels[] = "twelve texels, of three bytes to each";
    memory_project project = { 0 };
    for (size_t i = 0; i < sizeof paths / sizeof *paths; i++) {
        buffer file = add_image(&project, paths[i], (picture){ 4, 3, 3, texels });
        // A PNG's last four bytes are only the checksum of its end mark.
        for (size_t size = 0; size < file.size - (i == 0 ? 4 : 0); size++) {
            project_add_bytes(&project, paths[i], file.data, size);
            expect_build_error(&project, paths[i], "cannot read this image");
        }
        project_add(&project, paths[i], "P5 2 2 255 a portable grey map");
        expect_build_error(&project, paths[i], "it is not a PNG, JPEG or TGA file");
    }
    project_free(&project);
}
END_TEST

UNIT_TESTS("textures", every_format_and_channel_count_becomes_rgba_with_the_bottom_row_first,
           stripes_average_to_188_as_colour_and_128_as_data,
           hidden_colour_does_not_bleed_into_mipmaps_but_data_ignores_alpha, odd_sizes_give_every_texel_its_share,
           settings_reach_the_blob, compression_stretches_to_whole_blocks, bc1_warns_that_it_drops_transparency,
           mistakes_in_settings_are_errors, an_oversized_image_is_refused_from_its_header,
           an_image_that_is_cut_short_or_of_another_format_is_refused)
