// Effects that inherit from a base, their surface files, and the keys for stencil and further passes.
#include "format/effect.h"
#include "support/memory_host.h"
#include "support/unit.h"

#include <string.h>

static memory_project project;

static void start_project(void) {
    project_free(&project);
    project = (memory_project){ 0 };
    project_add(&project, "base.frag",
                "#include \"kiln.glsl\"\n#if GLOW\nuniform float g_Glow = 0.0;\n#endif\n"
                "uniform float g_Gain; uniform sampler2D g_Map; in vec3 v_world, v_normal; out vec4 color;\n"
                "void main() { color = g_Gain * vec4(kiln_shade(kiln_new_surface(v_world, v_normal)), 1); }");
    project_add(&project, "base.effect",
                "return { fragment = 'base.frag', options = { GLOW = false, MODE = { 'solid', 'ghost' } }, layer = 3,"
                "switches = { g_Glow = 'GLOW' }, uniforms = { g_Gain = 2 }, perObject = { 'g_Gain' },"
                "textures = { g_Map = { usage = 'data', default = 'white' } },"
                "overrides = { { when = { MODE = 'ghost' }, blend = 'alpha' } } }");
}

static build_context *try_effect(const char *keys, const char *surface) {
    project_add(&project, "s.glsl", surface ? surface : "");
    project_add(&project, "a.effect",
                arena_format(&project.memory, "return { %s%s }", surface ? "surface = 's.glsl', " : "", keys));
    return project_build(&project, "a.effect");
}

static const effect_view *build_effect_with(const char *keys, const char *surface) {
    static effect_view view;
    build_context *context = try_effect(keys, surface);
    ck_assert_str_eq(diagnostics_text(context), "");
    blob_reader reader = reader_on(built_payload(context, PLATFORM_GL));
    ck_assert_msg(effect_parse(&reader, PLATFORM_GL, &view), "%s", reader.error);
    return &view;
}

static void expect_error(const build_context *context, const char *place, const char *words) {
    const char *text = diagnostics_text(context);
    ck_assert_msg(strncmp(text, place, strlen(place)) == 0 && strstr(text, words), "%s", text);
    ck_assert_uint_eq(context->error_count, 1);
}

static bool code_has(const effect_view *effect, shader_variant variant, const char *text) {
    return strstr((const char *)effect->code[variant].data, text) != NULL;
}

START_TEST(an_effect_inherits_what_it_does_not_state) {
    start_project();
    const effect_view *effect = build_effect_with(
        "base = 'base.effect', options = { MODE = 'ghost', ALSO = true }, textures = { g_Map = { default = 'black' } }",
        NULL);
    ck_assert_int_eq(effect->state.layer, 3);
    ck_assert_int_eq(effect->state.blend, BLEND_ALPHA);
    ck_assert_uint_eq(effect->inputs.option_count, 3);
    ck_assert_str_eq(effect->inputs.options[0].name, "ALSO");
    ck_assert_int_eq(effect_find_sampler(&effect->inputs, "g_Map")->usage, SAMPLER_USAGE_DATA);
    ck_assert_int_eq(effect_find_sampler(&effect->inputs, "g_Map")->fallback, SAMPLER_DEFAULT_BLACK);
    const effect_uniform *gain = effect_find_uniform(&effect->inputs, "g_Gain");
    ck_assert(gain->flags & INPUT_PER_OBJECT && gain->default_value);
}
END_TEST

START_TEST(a_default_value_turns_on_the_bases_switch) {
    start_project();
    ck_assert(effect_find_uniform(&build_effect_with("base = 'base.effect', uniforms = { g_Glow = 1 }", NULL)->inputs,
                                  "g_Glow"));
}
END_TEST

START_TEST(what_a_base_says_of_shaders_that_were_replaced_is_passed_over) {
    start_project();
    project_add(&project, "own.frag", "out vec4 color; void main() { color = vec4(1); }");
    ck_assert_uint_eq(build_effect_with("base = 'base.effect', fragment = 'own.frag'", NULL)->inputs.uniform_count, 0);
}
END_TEST

START_TEST(each_stage_gets_only_its_own_part_of_a_surface_file) {
    start_project();
    const effect_view *effect =
        build_effect_with("base = 'base.effect'",
                          "uniform float g_Sway = 1.0; uniform float g_Snow = 1.0; in vec3 v_world;\n"
                          "out float v_height; in float v_height;\n"
                          "float twice(float x) { return 2.0 * x; }\n"
                          "float height() { return twice(a_position.y); }\n"
                          "void kiln_vertex_hook(inout vec3 p, inout vec3 n) { p.x += g_Sway; v_height = height(); }\n"
                          "void kiln_surface_hook(inout kiln_surface s) {\n"
                          "    if (fwidth(v_world.x) > twice(g_Snow * v_height)) discard;\n}");
    ck_assert_int_eq(effect_find_uniform(&effect->inputs, "g_Sway")->stage, STAGE_VERTEX);
    ck_assert_int_eq(effect_find_uniform(&effect->inputs, "g_Snow")->stage, STAGE_FRAGMENT);
    ck_assert_uint_eq(effect->inputs.uniform_count, 3);
    ck_assert(code_has(effect, SHADER_DEFORMED, "kiln_vertex_hook"));
    ck_assert(code_has(effect, SHADER_DEPTH, "discard"));
}
END_TEST

START_TEST(an_option_can_switch_a_hook_off) {
    start_project();
    const effect_view *effect =
        build_effect_with("base = 'base.effect', options = { WIND = false }, uniforms = { g_Sway = 2 }",
                          "#if WIND\nuniform float g_Sway;\nvoid kiln_vertex_hook(inout vec3 p, inout vec3 n) { p.x += "
                          "g_Sway; }\n#endif");
    ck_assert(!code_has(effect, SHADER_VERTEX, "kiln_vertex_hook"));
}
END_TEST

START_TEST(a_mistake_in_a_surface_file_is_reported_once_at_its_own_line) {
    static const struct {
        const char *surface, *place, *words;
    } cases[] = {
        { "\nvoid kiln_surface_hok(inout kiln_surface s) {}", "s.glsl:2:6", "did you mean 'kiln_surface_hook'?" },
        { "void kiln_surface_hook(kiln_surface s) {}", "s.glsl:1:6", "as 'void kiln_surface_hook(inout kiln_surface" },
        { "void kiln_vertex_hook(inout vec3 p) {}", "s.glsl:1:6", "(inout vec3 world, inout vec3 normal)" },
        { "void snow(inout kiln_surface s) {}", "s.glsl", "must define kiln_vertex_hook, kiln_surface_hook or" },
        { "void main() {}", "s.glsl:1:6", "hooks in place of main" },
        { "void kiln_surface_hook(inout kiln_surface s) {\n    s.colour = vec3(1);\n}", "s.glsl:2:7", "colour" },
        { "void kiln_vertex_hook(inout vec3 p, inout vec3 n) {\n\n p += wind;\n}", "s.glsl:3:7", "undeclared" },
        { "uniform float g_A\nvoid kiln_surface_hook(inout kiln_surface s) {}", "s.glsl:2", "';' may be missing" },
        { "void kiln_surface_hook(inout kiln_surface s) {\n", "s.glsl", "syntax error" },
        { "#error no\nvoid kiln_surface_hook(inout kiln_surface s) {}", "s.glsl:1", "no" },
        { "\nuniform vec2 g_Gain = vec2(1);\nvoid kiln_surface_hook(inout kiln_surface s) {}", "s.glsl:2", "g_Gain" },
    };
    start_project();
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        expect_error(try_effect("base = 'base.effect'", cases[i].surface), cases[i].place, cases[i].words);
    }
}
END_TEST

START_TEST(a_hook_that_the_shader_never_calls_is_an_error) {
    start_project();
    project_add(&project, "own.frag", "out vec4 color; void main() { color = vec4(1); }");
    expect_error(try_effect("fragment = 'own.frag'", "void kiln_surface_hook(inout kiln_surface s) {}"), "s.glsl:1:6",
                 "never calls kiln_surface_hook or kiln_shade");
}
END_TEST

START_TEST(a_mistake_in_the_new_keys_is_reported_at_its_value) {
    start_project();
    expect_error(try_effect("base = 'a.effect'", NULL), "a.effect:1:17", "the bases form a cycle");
    expect_error(try_effect("base = 'bose.effect'", NULL), "a.effect:1:17", "bose.effect");
    expect_error(try_effect("", "void kiln_surface_hook(inout kiln_surface s) {}"), "a.effect:1", "base");
    expect_error(try_effect("base = 'base.effect', options = { MODE = 'gost' }", NULL), "a.effect:1:51", "'ghost'");
    expect_error(try_effect("base = 'base.effect', stencil = { pass = 'repalce' }", NULL), "a.effect:1:51",
                 "'replace'");
    expect_error(try_effect("base = 'base.effect', stencil = { reference = 256 }", NULL), "a.effect:1:56", "255");
}
END_TEST

START_TEST(an_effect_that_writes_no_colour_casts_a_shadow_only_if_it_says_so) {
    start_project();
    ck_assert(
        !(build_effect_with("base = 'base.effect', colorWriting = false", NULL)->state.flags & STATE_CAST_SHADOWS));
    ck_assert(build_effect_with("base = 'base.effect', colorWriting = false, castShadows = true", NULL)->state.flags &
              STATE_CAST_SHADOWS);
}
END_TEST

START_TEST(a_chain_of_passes_has_a_limit) {
    start_project();
    project_add(&project, "m0.material", "return { effect = 'base.effect' }");
    for (int i = 1; i <= MATERIAL_MAX_PASSES; i++) {
        project_add(
            &project, arena_format(&project.memory, "m%d.material", i),
            arena_format(&project.memory, "return { effect = 'base.effect', nextPass = 'm%d.material' }", i - 1));
    }
    ck_assert_str_eq(diagnostics_text(project_build(&project, "m7.material")), "");
    expect_error(project_build(&project, "m8.material"), "m8.material:1:45", "the limit of 8");
}
END_TEST

UNIT_TESTS("effects with a base", an_effect_inherits_what_it_does_not_state, a_default_value_turns_on_the_bases_switch,
           what_a_base_says_of_shaders_that_were_replaced_is_passed_over,
           each_stage_gets_only_its_own_part_of_a_surface_file, an_option_can_switch_a_hook_off,
           a_mistake_in_a_surface_file_is_reported_once_at_its_own_line, a_hook_that_the_shader_never_calls_is_an_error,
           a_mistake_in_the_new_keys_is_reported_at_its_value,
           an_effect_that_writes_no_colour_casts_a_shadow_only_if_it_says_so, a_chain_of_passes_has_a_limit)
