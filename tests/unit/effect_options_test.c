// Options, typed uniforms, samplers and objects' values, from real effects to the blobs of their materials.
#include "builders/material/object_values.h"
#include "format/effect.h"
#include "format/object_values.h"
#include "support/memory_host.h"
#include "support/unit.h"

#include <string.h>

static memory_project project;

static const char leaf_shader[] = "#if WIND\n"
                                  "uniform float g_Gust;\n"
                                  "uniform sampler2D g_Noise;\n"
                                  "#endif\n"
                                  "#if WIND && QUALITY == QUALITY_BROKEN\n"
                                  "oops\n"
                                  "#endif\n"
                                  "uniform vec3 g_Tint = vec3(1);\n"
                                  "uniform int g_Steps; uniform uvec2 g_Cell; uniform bool g_Lit;\n"
                                  "uniform vec3 g_Ramp[2]; uniform mat2 g_Turn; uniform sampler2D g_Bumps;\n"
                                  "out vec4 color;\n"
                                  "void main() { color = vec4(g_Tint, 1.0); }\n";

#define LEAF(keys) \
    "return { fragment = 'leaf.frag', options = { WIND = false, QUALITY = { 'low', 'high', 'broken' } }, " keys " }"
#define MATERIAL(keys) "return { effect = 'leaf.effect', " keys " }"

static void start_project(const char *effect) {
    project_free(&project);
    project = (memory_project){ 0 };
    project_add(&project, "leaf.frag", leaf_shader);
    project_add(&project, "leaf.effect", effect);
}

static material_view build_material_from(const char *text) {
    project_add(&project, "m.material", text);
    build_context *context = project_build(&project, "m.material");
    ck_assert_str_eq(diagnostics_text(context), "");
    blob_reader reader = reader_on(built_payload(context, PLATFORM_GL));
    material_view view;
    ck_assert_msg(material_parse(&reader, PLATFORM_GL, &view), "%s", reader.error);
    return view;
}

// The one error must be at the '^'.
static void expect_error_at(const build_context *context, const char *path, const char *marked, const char *message) {
    const char *text = diagnostics_text(context);
    const char *place = arena_format(&project.memory, "%s:1:%d: error: ", path, (int)strcspn(marked, "^") + 1);
    ck_assert_msg(context->error_count == 1 && strstr(text, place) == text && strstr(text, message), "%s\ngave %s",
                  marked, text);
}

static void add_unmarked(const char *path, const char *marked) {
    int before = (int)strcspn(marked, "^");
    project_add(&project, path, arena_format(&project.memory, "%.*s%s", before, marked, marked + before + 1));
}

static void expect_mistakes(const char *path, const char *const (*cases)[2], size_t count) {
    for (size_t i = 0; i < count; i++) {
        add_unmarked(path, cases[i][0]);
        expect_error_at(project_build(&project, path), path, cases[i][0], cases[i][1]);
    }
}

START_TEST(a_variant_is_named_by_the_options_that_are_not_defaults) {
    start_project(LEAF(""));
    ck_assert_str_eq(build_material_from(MATERIAL("options = { WIND = false, QUALITY = 'low' }")).effect,
                     "leaf.effect");
    ck_assert_str_eq(build_material_from(MATERIAL("options = { WIND = true, QUALITY = 'HIGH' }")).effect,
                     "leaf.effect#QUALITY=high,WIND");
    ck_assert_uint_eq(project_build_named(&project, "leaf.effect#WIND,QUALITY=high", KIND_EFFECT)->error_count, 1);
}

START_TEST(many_long_options_still_give_a_short_name) {
    start_project("local o = { WIND = false, QUALITY = { 'low', 'broken' } }\n"
                  "for i = 10, 29 do o['A_RATHER_LONG_NAME_' .. i] = i == 10 end\n"
                  "return { fragment = 'leaf.frag', options = o }");
    ck_assert_str_eq(build_material_from(MATERIAL("options = { A_RATHER_LONG_NAME_10 = false }")).effect,
                     "leaf.effect#A_RATHER_LONG_NAME_10=false");
    ck_assert_str_eq(build_material_from("local o = {}\nfor i = 11, 20 do o['A_RATHER_LONG_NAME_' .. i] = true end\n"
                                         "return { effect = 'leaf.effect', options = o }")
                         .effect,
                     "leaf.effect#=1111111111100000000000");
}

START_TEST(a_texture_turns_its_switch_on_and_false_takes_it_away) {
    start_project(LEAF("textures = { g_Noise = { option = 'WIND' } }"));
    project_add_bytes(&project, "noise.tga", "\0\0\2\0\0\0\0\0\0\0\0\0\1\0\1\0\x18\0abc", 21);
    project_add(&project, "windy.material", MATERIAL("textures = { g_Noise = 'noise.tga' }"));
    material_view windy = build_material_from("return { base = 'windy.material' }");
    ck_assert_str_eq(windy.effect, "leaf.effect#WIND");
    ck_assert_uint_eq(windy.texture_count, 1);
    material_view calm = build_material_from("return { base = 'windy.material', textures = { g_Noise = false } }");
    ck_assert_str_eq(calm.effect, "leaf.effect");
    ck_assert_uint_eq(calm.texture_count, 0);
}

START_TEST(a_value_for_another_variant_is_passed_over) {
    start_project(LEAF("uniforms = { g_Gust = 2 }, perObject = { 'g_Gust' }"));
    ck_assert_uint_eq(build_material_from(MATERIAL("uniforms = { g_Gust = 1 }")).uniform_count, 1);
    ck_assert_uint_eq(build_material_from(MATERIAL("options = { WIND = true }")).uniform_count, 2);
}

START_TEST(an_error_in_one_variant_names_its_options) {
    start_project(LEAF(""));
    const char *text = diagnostics_text(project_build_named(&project, "leaf.effect#QUALITY=broken,WIND", KIND_EFFECT));
    ck_assert_msg(strstr(text, "leaf.frag:") && strstr(text, "(with the options QUALITY = \"broken\", WIND = true)"),
                  "%s", text);
}

START_TEST(variants_with_equal_code_are_equal_blobs) {
    start_project(LEAF(""));
    for (target_platform platform = PLATFORM_GL; platform < PLATFORM_END; platform++) {
        byte_span low = built_payload(project_build(&project, "leaf.effect"), platform);
        byte_span high =
            built_payload(project_build_named(&project, "leaf.effect#QUALITY=high", KIND_EFFECT), platform);
        ck_assert_uint_eq(low.size, high.size);
        ck_assert_mem_eq(low.data, high.data, low.size);
    }
}

START_TEST(each_vector_of_a_value_takes_a_record) {
    static const uint32_t one = 0x3F800000;
    static const uint32_t minus_one = 0xBF800000;
    const uint32_t expected[][4] = {
        { 7, UINT32_MAX }, { 1 }, { one, 0, 0 }, { 0, one, 0 }, { (uint32_t)-3 }, { 0, one }, { minus_one, 0 },
    };
    start_project(LEAF(""));
    material_view view = build_material_from(MATERIAL("uniforms = { g_Cell = { 7, 4294967295 }, g_Lit = true, "
                                                      "g_Ramp = { { 1, 0, 0 }, '#0f0' }, g_Steps = -3, "
                                                      "g_Turn = { 0, 1, -1, 0 } }"));
    ck_assert_uint_eq(view.uniform_count, 8);
    for (size_t i = 0; i < sizeof expected / sizeof *expected; i++) {
        material_parameter parameter = material_parameter_at(&view, PLATFORM_GL, i);
        ck_assert_mem_eq(parameter.words, expected[i], sizeof expected[i]);
    }
    static const char names[] = "g_Cell\0g_Lit\0g_Ramp\0g_Ramp\0g_Steps\0g_Turn\0g_Turn\0g_Tint";
    ck_assert_mem_eq(view.uniform_names, names, sizeof names);
}

START_TEST(a_new_effect_inherits_only_the_options_and_types_that_fit) {
    start_project(LEAF(""));
    project_add(&project, "other.frag",
                "uniform float g_Lit = 0.5; uniform float g_Steps = 0.5; uniform vec4 g_Turn = vec4(0);\n"
                "out vec4 color; void main() { color = g_Turn; }");
    project_add(&project, "other.effect", "return { fragment = 'other.frag', options = { QUALITY = false } }");
    project_add(&project, "base.material",
                MATERIAL("options = { QUALITY = 'high' }, "
                         "uniforms = { g_Lit = true, g_Steps = 2, g_Turn = { { 1, 1 }, { 1, 1 } } }"));
    material_view view = build_material_from("return { base = 'base.material', effect = 'other.effect' }");
    ck_assert_str_eq(view.effect, "other.effect");
    ck_assert_str_eq(view.uniform_names, "g_Steps");
    ck_assert_uint_eq(material_parameter_at(&view, PLATFORM_GL, 2).words[0], 0);
}

START_TEST(a_materials_mistakes_have_a_place_and_a_cause) {
    static const char *const cases[][2] = {
        { MATERIAL("options = { ^WNID = true }"), "has no option 'WNID'; did you mean 'WIND'?" },
        { MATERIAL("options = { WIND = ^1 }"), "expected true or false" },
        { MATERIAL("options = { QUALITY = ^'hihg' }"), "did you mean 'high'?" },
        { MATERIAL("options = { QUALITY = ^true }"), "write 'low', 'high' or 'broken'" },
        { MATERIAL("options = ^{ 'WIND' }"), "expected a table of only 'name = value'" },
        { MATERIAL("options = { ^g_Lit = true }"), "that is a uniform" },
        { "return { effect = ^'leaf.effect#WIND' }", "pick its variant under 'options'" },
        { MATERIAL("uniforms = { ^g_Noise = 'a.png' }"), "that is a sampler" },
        { MATERIAL("textures = { ^g_Gust = 'a.png' }"), "that is a uniform" },
        { MATERIAL("textures = { ^g_Albedo = 'a.png' }"), "it has 'g_Bumps', 'g_Noise'" },
        { MATERIAL("uniforms = { ^WIND = true }"), "that is an option" },
        { MATERIAL("uniforms = { ^g_Gsut = 1 }"), "did you mean 'g_Gust'?" },
        { MATERIAL("uniforms = { g_Steps = ^2.5 }"), "expected a whole number" },
        { MATERIAL("uniforms = { g_Steps = ^2147483648 }"), "from -2147483648 to 2147483647" },
        { MATERIAL("uniforms = { g_Steps = ^{ 1, 2 } }"), "'g_Steps' is an int and takes 1 number, but it is given 2" },
        { MATERIAL("uniforms = { g_Cell = { 1, ^-1 } }"), "from 0 to 4294967295" },
        { MATERIAL("uniforms = { g_Cell = ^'#fff' }"), "expected a number" },
        { MATERIAL("uniforms = { g_Lit = ^1 }"), "expected true or false" },
        { MATERIAL("uniforms = { g_Tint = ^true }"), "expected a number" },
        { MATERIAL("uniforms = { g_Ramp = ^{ { 1, 0, 0 } } }"), "is a vec3[2] and takes a list of 2 elements" },
        { MATERIAL("uniforms = { g_Ramp = ^{ 1, 0, 0 } }"), "is a vec3[2] and takes 6 numbers, but it is given 3" },
        { MATERIAL("uniforms = { g_Ramp = { '#fff', ^{ 1, 0 } } }"), "this part of 'g_Ramp' is a vec3 and takes 3" },
        { MATERIAL("uniforms = { g_Turn = ^1 }"), "is a mat2 and takes a list of 2 columns" },
        { MATERIAL("uniforms = { g_Turn = { 1, 0, 0, ^'1' } }"), "write it without quotes" },
    };
    start_project(LEAF(""));
    expect_mistakes("m.material", cases, sizeof cases / sizeof *cases);
}

#define WITH_OPTIONS(options) "return { fragment = 'leaf.frag', options = { " options " } }"

START_TEST(an_effects_mistakes_have_a_place_and_a_cause) {
    static const char *const cases[][2] = {
        { WITH_OPTIONS("WIND = ^1"), "expected true or false for a switch, or a list" },
        { WITH_OPTIONS("Q = ^{ 'only' }"), "a list of 2 to 32 choices" },
        { WITH_OPTIONS("Q = { 'a', ^'A' }"), "listed twice" },
        { WITH_OPTIONS("Q = { 'a', ^'b c' }"), "only letters, digits" },
        { WITH_OPTIONS("^['2D'] = true"), "needs a name such as WIND" },
        { WITH_OPTIONS("^KILN_FOG = true"), "reserved" },
        { WITH_OPTIONS("WIND = true, ^wind = true"), "only in case" },
        { WITH_OPTIONS("Q = { 'a', 'b' }, ^Q_A = true"), "also the macro for a choice of 'Q'" },
        { LEAF("blend = ^'aditive'"), "did you mean 'additive'?" },
        { LEAF("blend = 'additive', ^alphaTransparency = true"), "contradicts blend = \"additive\"" },
        { LEAF("layer = ^128"), "from -128 to 127" },
        { LEAF("faceCulling = ^'both'"), "'none', 'back' or 'front'" },
        { LEAF("depthTesting = false, ^depthCompare = 'less'"), "nothing is compared" },
        { LEAF("overrides = { ^{ blend = 'alpha' } }"), "missing key 'when'" },
        { LEAF("overrides = { { when = { WIND = true }, layer = ^0.5 } }"), "whole number" },
        { LEAF("overrides = { { when = { ^RAIN = true } } }"), "has no option 'RAIN'" },
        { LEAF("perObject = { ^'g_Tnit' }"), "did you mean 'g_Tint'?" },
        { LEAF("perObject = { ^'g_Bumps' }"), "is a sampler" },
        { LEAF("perObject = { 'g_Tint', ^'g_Tint' }"), "listed twice" },
        { LEAF("perObject = ^'g_Tint'"), "expected a list" },
        { LEAF("textures = { ^g_Bump = {} }"), "did you mean 'g_Bumps'?" },
        { LEAF("textures = { g_Bumps = ^'bumps.png' }"), "a material names the texture" },
        { LEAF("textures = { g_Bumps = { usage = ^'normals' } }"), "did you mean 'normal'?" },
        { LEAF("textures = { g_Bumps = { default = ^'grey' } }"), "'white', 'black' or 'flat'" },
        { LEAF("textures = { g_Bumps = { option = ^'QUALITY' } }"), "declare it as QUALITY = false" },
    };
    start_project(LEAF(""));
    expect_mistakes("leaf.effect", cases, sizeof cases / sizeof *cases);
}

static build_context *read_values(const char *marked, buffer *out) {
    add_unmarked("s.lua", marked);
    build_context *context = project_context(&project, "s.lua");
    node root;
    ck_assert(document_load(context, &context->source, &root));
    read_object_values(root, (const char *const[]){ "m.material" }, 1, &(object_value_cache){ 0 }, out);
    return context;
}

START_TEST(an_object_may_set_only_what_is_per_object) {
    static const char *const cases[][2] = {
        { "return { ^g_Lit = true }", "add perObject = { \"g_Lit\" } to 'leaf.effect'" },
        { "return { ^g_Stpes = 1 }", "did you mean 'g_Steps'?" },
        { "return { g_Steps = ^0.5 }", "expected a whole number" },
    };
    start_project(LEAF("perObject = { 'g_Steps', 'g_Gust' }"));
    project_add(&project, "m.material", MATERIAL(""));
    buffer out = { .memory = &project.memory };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        expect_error_at(read_values(cases[i][0], &out), "s.lua", cases[i][0], cases[i][1]);
    }
    ck_assert_str_eq(diagnostics_text(read_values("^return { g_Gust = 1, g_Steps = -1 }", &out)), "");
    blob_reader reader = reader_on(buffer_span(&out));
    object_value value;
    ck_assert(object_value_read(&reader, &value));
    ck_assert_str_eq(value.name, "g_Steps");
    ck_assert_mem_eq(value.words, "\xFF\xFF\xFF\xFF", 4);
    ck_assert(reader_finish(&reader));
}

START_TEST(colour_is_bled_only_for_an_effect_that_never_shows_a_clear_texel) {
    static const char *const cases[][3] = {
        { "opaque", "", "a.png" },
        { "opaque", "gl_FragDepth = 0.5;", "a.png" },
        { "opaque", "if (color.a < 0.5) discard;", "a.png#blended" },
        { "additive", "", "a.png#blended" },
        { "premultiplied", "if (color.a == 0.0) discard;", "a.png" },
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        start_project("");
        project_add(&project, "a.png", "");
        project_add(&project, "leaf.effect",
                    arena_format(&project.memory, "return { fragment = 'leaf.frag', blend = '%s' }", cases[i][0]));
        project_add(&project, "leaf.frag",
                    arena_format(&project.memory,
                                 "uniform sampler2D s; out vec4 color; void main() { color = texture(s, vec2(0)); %s }",
                                 cases[i][1]));
        material_view view = build_material_from(MATERIAL("textures = { s = 'a.png' }"));
        ck_assert_str_eq(view.texture_names + sizeof "s", cases[i][2]);
    }
}

UNIT_TESTS("effect options", a_variant_is_named_by_the_options_that_are_not_defaults,
           many_long_options_still_give_a_short_name, a_texture_turns_its_switch_on_and_false_takes_it_away,
           a_value_for_another_variant_is_passed_over, an_error_in_one_variant_names_its_options,
           variants_with_equal_code_are_equal_blobs, each_vector_of_a_value_takes_a_record,
           a_new_effect_inherits_only_the_options_and_types_that_fit, a_materials_mistakes_have_a_place_and_a_cause,
           an_effects_mistakes_have_a_place_and_a_cause, an_object_may_set_only_what_is_per_object,
           colour_is_bled_only_for_an_effect_that_never_shows_a_clear_texel)
