#include "format/material.h"
#include "support/stand_in_effect.h"
#include "support/unit.h"

#include <string.h>

static memory_project project;

static build_context *build(const char *text) {
    static const char *const others[] = { "e.effect", "unused.effect", "other.effect", "wall.png", "moss.png" };
    for (size_t i = 0; i < sizeof others / sizeof *others; i++) {
        project_add(&project, others[i], "");
    }
    project_add(&project, "m.material", text);
    build_context *context = build_with_stand_in_effect(&project, "m.material");
    ck_assert_str_eq(diagnostics_text(context), "");
    return context;
}

static void expect_same_bytes(byte_span actual, byte_span expected) {
    ck_assert_uint_eq(actual.size, expected.size);
    ck_assert_mem_eq(actual.data, expected.data, expected.size);
}

#define EXPECT_BYTES(context, platform, bytes) \
    expect_same_bytes(built_payload(context, platform), (byte_span){ (const uint8_t *)(bytes), sizeof(bytes) - 1 })

static void expect_same_blob(const char *text, const char *plain) {
    expect_same_bytes(built_payload(build(text), PLATFORM_GL), built_payload(build(plain), PLATFORM_GL));
}

// "name:stage=values" for each uniform, the primitive, then each binding.
static const char *summary(const char *text) {
    blob_reader reader = reader_on(built_payload(build(text), PLATFORM_GL));
    material_view material;
    ck_assert(material_parse(&reader, PLATFORM_GL, &material));
    buffer out = { .memory = &project.memory };
    const char *name = material.uniform_names;
    for (size_t i = 0; i < material.uniform_count; i++, name += strlen(name) + 1) {
        const uint8_t *record = material.parameters.data + i * PARAMETER_GL_SIZE;
        float values[4];
        memcpy(values, record, sizeof values);
        put_format(&out, "%s:%d=", name, record[20]);
        for (int j = 0; j < record[21]; j++) {
            put_format(&out, "%.3g%s", values[j], j + 1 < record[21] ? "," : " ");
        }
    }
    put_text(&out, primitive_names[material.primitive]);
    name = material.texture_names;
    for (size_t i = 0; i < material.texture_count * 2; i++, name += strlen(name) + 1) {
        put_format(&out, " %s", name);
    }
    return buffer_text(&out);
}

static const char yellow_glass[] = "return { effect = 'e.effect', uniforms = {\n"
                                   "  { name = 'g_MatColor', value = { 1, 1, 0 }, shader = 'fragment' },\n"
                                   "  { name = 'g_Alpha', value = { 0.25 } },\n"
                                   "} }\n";

// clang-format off
#define HEAD        "e.effect\0" "\x02"
#define YELLOW      "\0\0\x80\x3F" "\0\0\x80\x3F" "\0\0\0\0" "\0\0\0\0"
#define QUARTER     "\0\0\x80\x3E" "\0\0\0\0"     "\0\0\0\0" "\0\0\0\0"
#define TAIL        "g_MatColor\0" "g_Alpha\0" "\0" "\0"

START_TEST(release_bytes_are_as_laid_out_for_both_platforms) {
    build_context *context = build(yellow_glass);
    EXPECT_BYTES(context, PLATFORM_GL, HEAD
                 YELLOW  "\0\0\0\0" "\x02\x03" "\0\0"
                 QUARTER "\0\0\0\0" "\x02\x01" "\0\0" TAIL);
    EXPECT_BYTES(context, PLATFORM_D3D11, HEAD
                 YELLOW  "\0\0\0\0\0\0\0\0" "\x02\x03" "\0\0\0\0\0\0"
                 QUARTER "\0\0\0\0\0\0\0\0" "\x02\x01" "\0\0\0\0\0\0" TAIL);
}

START_TEST(debug_bytes_differ_only_in_their_padding) {
    project.debug = true;
    build_context *context = build(yellow_glass);
    project.debug = false;
    EXPECT_BYTES(context, PLATFORM_GL, HEAD
                 YELLOW  "\0\0\0\0" "\x02\x03" "\xCC\xCC"
                 QUARTER "\0\0\0\0" "\x02\x01" "\xCC\xCC" TAIL);
    EXPECT_BYTES(context, PLATFORM_D3D11, HEAD
                 YELLOW  "\0\0\0\0\0\0\0\0" "\x02\x03" "\xCC\xCC\xCC\xCC\xCC\xCC"
                 QUARTER "\0\0\0\0\0\0\0\0" "\x02\x01" "\xCC\xCC\xCC\xCC\xCC\xCC" TAIL);
}
// clang-format on

START_TEST(a_map_is_stored_sorted_by_name) {
    ck_assert_str_eq(summary("return { effect = 'e.effect', uniforms = { g_MatColor = { 1, 0, 0 }, g_Alpha = 1 } }"),
                     "g_Alpha:2=1 g_MatColor:2=1,0,0 triangles");
}

START_TEST(hex_colours_are_srgb_and_defaults_come_last) {
    ck_assert_str_eq(summary("return { effect = 'e.effect', uniforms = { g_MatColor = '#FF8000', g_Tint = '#f00' } }"),
                     "g_MatColor:2=1,0.216,0 g_Tint:2=1,0,0,1 g_Alpha:2=0.5 triangles");
    ck_assert_str_eq(summary("return { effect = 'unused.effect', uniforms = { g_Tint = '#0a000080' } }"),
                     "g_Tint:2=0.00304,0,0,0.502 g_Alpha:2=0.5 triangles");
}

START_TEST(a_uniform_of_both_stages_gets_a_record_for_each) {
    ck_assert_str_eq(summary("return { effect = 'unused.effect', uniforms = { g_Both = { 1, 2 } } }"),
                     "g_Both:1=1,2 g_Both:2=1,2 g_Alpha:2=0.5 triangles");
    ck_assert_str_eq(summary("return { effect = 'unused.effect', uniforms = {"
                             "{ name = 'g_Both', value = { 1, 2 }, shader = 'fragment' },"
                             "{ name = 'g_Both', value = { 3, 4 }, shader = 'vertex' } } }"),
                     "g_Both:2=1,2 g_Both:1=3,4 g_Alpha:2=0.5 triangles");
}

START_TEST(whether_a_uniform_is_used_does_not_change_what_is_stored) {
    ck_assert_str_eq(summary("return { effect = 'e.effect', uniforms = { g_MatColor = '#fff' } }"),
                     summary("return { effect = 'unused.effect', uniforms = { g_MatColor = '#fff' } }"));
}

START_TEST(bases_are_flattened_and_overrides_keep_their_place) {
    project_add(&project, "glass.material.lua", yellow_glass);
    project_add(&project, "wire.material",
                "return { base = 'glass.material', primitive = 'lines', textures = { g_Albedo = 'wall.png' } }");
    ck_assert_str_eq(summary("return { base = 'wire.material', uniforms = { g_MatColor = '#00f', g_Tint = '#fff' } }"),
                     "g_MatColor:2=0,0,1 g_Alpha:2=0.25 g_Tint:2=1,1,1,1 lines g_Albedo wall.png");
    ck_assert_str_eq(
        summary("return { base = 'wire.material', primitive = 'points', textures = { g_Albedo = 'moss.png' } }"),
        "g_MatColor:2=1,1,0 g_Alpha:2=0.25 points g_Albedo moss.png");
}

START_TEST(a_new_effect_inherits_only_the_values_that_it_declares) {
    project_add(&project, "tinted.material",
                "return { effect = 'e.effect', uniforms = { g_MatColor = '#fff', g_Tint = '#fff' } }");
    ck_assert_str_eq(summary("return { base = 'tinted.material', effect = 'other.effect' }"),
                     "g_MatColor:2=1,1,1 g_Alpha:2=0.5 triangles");
}

START_TEST(every_ordinary_way_to_write_a_file_gives_the_same_blob) {
    static const char *const variants[] = {
        "\xEF\xBB\xBFreturn\r\n{\r\n\teffect = \"e.effect\"; -- glès\r\n\tuniforms = {\r\n"
        "{ name = 'g_MatColor', value = { 1.0e+000, 1., -0 } }, { name = 'g_Alpha', value = 2.5e-001 } } }",
        "\xEF\xBB\xBF--[[ é\r\n]] local zero = -0.0\r\nreturn { effect = '.\\\\e.effect.lua', uniforms = {\r"
        "{ name = 'g_MatColor', value = { 1, 1, zero } }, { name = 'g_Alpha', value = 1 / 4 } } } -- end",
        "return { Effect = 'e.effect', UNIFORMS = { { Name = 'g_MatColor', values = '#ff0', shader_type = 'Fragment' },"
        "{ name = 'g_Alpha', Values = { .25 }, shaderType = 'fragment' } }, primitive = 'triangles', textures = {} }",
    };
    for (size_t i = 0; i < sizeof variants / sizeof *variants; i++) {
        expect_same_blob(variants[i], yellow_glass);
    }
}

UNIT_TESTS("material builder", release_bytes_are_as_laid_out_for_both_platforms,
           debug_bytes_differ_only_in_their_padding, a_map_is_stored_sorted_by_name,
           hex_colours_are_srgb_and_defaults_come_last, a_uniform_of_both_stages_gets_a_record_for_each,
           whether_a_uniform_is_used_does_not_change_what_is_stored, bases_are_flattened_and_overrides_keep_their_place,
           a_new_effect_inherits_only_the_values_that_it_declares,
           every_ordinary_way_to_write_a_file_gives_the_same_blob)
