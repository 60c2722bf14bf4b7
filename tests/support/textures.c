#include "support/textures.h"

#include <check.h>
#include <string.h>

texture_view expect_texture(memory_project *project, const char *name) {
    build_context *context = project_build_named(project, name, KIND_TEXTURE);
    ck_assert_str_eq(diagnostics_text(context), "");
    blob_reader reader = reader_on(built_payload(context, PLATFORM_GL));
    texture_view texture;
    ck_assert_msg(texture_parse(&reader, &texture), "%s %s", name, reader.error);
    return texture;
}

texture_view texture_with_options(memory_project *project, const char *fields) {
    project_add(project, "a.texture", arena_format(&project->memory, "return { %s }", fields));
    return expect_texture(project, "a.texture");
}

void expect_texture_report(memory_project *project, const char *fields, const char *report) {
    project_add(project, "a.texture", arena_format(&project->memory, "return { %s }", fields));
    const char *text = diagnostics_text(project_build(project, "a.texture"));
    ck_assert_msg(strstr(text, report), "%s gave: %s", fields, text);
}

void add_painting(memory_project *project, int width, int height, uint32_t (*paint)(int x, int y)) {
    uint32_t *texels = ARENA_NEW(&project->memory, uint32_t, (size_t)width * (size_t)height);
    for (int i = 0; i < width * height; i++) {
        texels[i] = __builtin_bswap32(paint(i % width, height - 1 - i / width));
    }
    add_image(project, "a.png", (picture){ width, height, 4, texels });
}

uint32_t rgba_at(const texture_level *level, size_t x, size_t y) {
    const uint8_t *texel = level->texels.data + y * level->row_size + x * 4;
    return (uint32_t)texel[0] << 24 | (uint32_t)texel[1] << 16 | (uint32_t)texel[2] << 8 | texel[3];
}
