// The effect builder on good input: its interface, its states, and includes.
#include "format/effect.h"
#include "format/endian.h"
#include "support/memory_host.h"
#include "support/unit.h"

#include <pthread.h>
#include <string.h>

#define PAINT "out vec4 color;\nvoid main() { color = vec4(g_Tint, 1.0); }\n"
#define TINTED "uniform vec3 g_Tint;\n" PAINT
#define EFFECT "return { fragment = 'shaders/a.frag' }"

static effect_view build(memory_project *project, const char *effect, const char *fragment, target_platform platform) {
    project_add(project, "a.effect", effect);
    project_add(project, "shaders/a.frag", fragment);
    build_context *context = project_build(project, "a.effect");
    ck_assert_str_eq(diagnostics_text(context), "");
    blob_reader reader = reader_on(built_payload(context, platform));
    effect_view view;
    ck_assert_msg(effect_parse(&reader, platform, &view), "%s", reader.error);
    ck_assert_mem_eq(context->exports.data, view.interface_bytes.data, view.interface_bytes.size);
    return view;
}

static void expect_uniform(const effect_uniform *uniform, const char *name, shader_stage stage, int count, int offset,
                           int flags) {
    ck_assert_str_eq(uniform->name, name);
    ck_assert_int_eq(uniform->stage, stage);
    ck_assert_int_eq(uniform->type.rows, count);
    ck_assert_int_eq(uniform->offset, offset);
    ck_assert_int_eq(uniform->flags, flags);
}

static bool same_code(const effect_view *left, const effect_view *right) {
    byte_span first = left->code[SHADER_FRAGMENT];
    byte_span second = right->code[SHADER_FRAGMENT];
    return first.size == second.size && memcmp(first.data, second.data, first.size) == 0;
}

START_TEST(parameters_are_sorted_packed_and_marked_when_used) {
    memory_project project = { 0 };
    effect_view view = build(&project, EFFECT,
                             "uniform float d; uniform vec3 b, a; uniform float c; uniform vec2 e;\n"
                             "float never_called() { return c; }\n"
                             "out vec4 color; void main() { color = vec4(a + b, d + e.y); }",
                             PLATFORM_D3D11);
    ck_assert_uint_eq(view.inputs.uniform_count, 5);
    expect_uniform(&view.inputs.uniforms[0], "a", STAGE_FRAGMENT, 3, 0, INPUT_USED);
    expect_uniform(&view.inputs.uniforms[1], "b", STAGE_FRAGMENT, 3, 16, INPUT_USED);
    expect_uniform(&view.inputs.uniforms[2], "c", STAGE_FRAGMENT, 1, 28, 0);
    expect_uniform(&view.inputs.uniforms[3], "d", STAGE_FRAGMENT, 1, 32, INPUT_USED);
    expect_uniform(&view.inputs.uniforms[4], "e", STAGE_FRAGMENT, 2, 40, INPUT_USED);
    ck_assert_uint_eq(view.block_sizes[STAGE_FRAGMENT], 48);
    ck_assert_uint_eq(view.block_sizes[STAGE_VERTEX], 0);
    ck_assert_mem_eq(view.code[SHADER_FRAGMENT].data, "DXBC", 4);
    project_free(&project);
}
END_TEST

START_TEST(initialisers_are_defaults_that_the_effect_overrides) {
    memory_project project = { 0 };
    effect_view view =
        build(&project, "return { fragment = 'shaders/a.frag', uniforms = { g_Unused = 7 } }",
              "uniform float g_Unused = 1;\nuniform vec3 g_Tint = vec3(1, 2, 3) * 0.5;\n" PAINT, PLATFORM_GL);
    expect_uniform(&view.inputs.uniforms[0], "g_Tint", STAGE_FRAGMENT, 3, 0, INPUT_USED | INPUT_HAS_DEFAULT);
    ck_assert_float_eq(load_float(view.inputs.uniforms[0].default_value + 2 * sizeof(float)), 1.5F);
    ck_assert_float_eq(load_float(view.inputs.uniforms[1].default_value), 7);
    project_free(&project);
}
END_TEST

START_TEST(both_stages_share_a_sampler_and_each_has_its_own_uniform) {
    memory_project project = { 0 };
    project_add(&project, "vertex.shader",
                "uniform sampler2D t; uniform float k = 2.0; void main() { gl_Position = texture(t, vec2(k)); }");
    effect_view view = build(&project, "return { vertex = 'vertex.shader', fragment = 'shaders\\\\a.frag' }",
                             "uniform sampler2D t, idle; uniform float k;\n"
                             "out vec4 color; void main() { color = texture(t, vec2(k)); }",
                             PLATFORM_GL);
    expect_uniform(&view.inputs.uniforms[0], "k", STAGE_VERTEX, 1, 0, INPUT_USED | INPUT_HAS_DEFAULT);
    expect_uniform(&view.inputs.uniforms[1], "k", STAGE_FRAGMENT, 1, 0, INPUT_USED | INPUT_HAS_DEFAULT);
    ck_assert_uint_eq(view.inputs.sampler_count, 2);
    ck_assert_str_eq(view.inputs.samplers[0].name, "idle");
    ck_assert_int_eq(view.inputs.samplers[0].flags, 0);
    ck_assert_int_eq(view.inputs.samplers[1].flags, INPUT_USED);
    for (int stage = STAGE_VERTEX; stage < STAGE_END; stage++) {
        ck_assert_ptr_nonnull(
            strstr((const char *)view.code[plain_variant((shader_stage)stage)].data, "sampler2D kiln_texture1;"));
    }
    project_free(&project);
}
END_TEST

START_TEST(transparency_turns_depth_writing_off_unless_it_is_asked_for) {
    static const struct {
        const char *keys;
        int blend, cull, depth;
    } cases[] = {
        { "", BLEND_OPAQUE, CULL_BACK, STATE_DEPTH_TEST | STATE_DEPTH_WRITE },
        { "alpha_transparency = true", BLEND_ALPHA, CULL_BACK, STATE_DEPTH_TEST },
        { "alphaTransparency = true, depthWriting = true, depthTesting = false, faceCulling = false", BLEND_ALPHA,
          CULL_NONE, STATE_DEPTH_WRITE },
    };
    memory_project project = { 0 };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const char *effect = arena_format(&project.memory, "return { fragment = 'shaders/a.frag', %s }", cases[i].keys);
        effect_state state = build(&project, effect, TINTED, PLATFORM_GL).state;
        ck_assert_int_eq(state.blend, cases[i].blend);
        ck_assert_int_eq(state.cull, cases[i].cull);
        ck_assert_int_eq(state.flags & (STATE_DEPTH_TEST | STATE_DEPTH_WRITE), cases[i].depth);
    }
    project_free(&project);
}
END_TEST

START_TEST(a_shader_gives_the_same_code_however_it_was_saved_or_split) {
    static const char *const beginnings[] = {
        "\xEF\xBB\xBF#version 330 core\r\n// caf\xC3\xA9\r\nuniform\tvec3 g_Tint; /* \xE2\x9C\x93\r\n */\r\n",
        "// first\r#version 330\runiform vec3 \\\rg_Tint;\r",
        "#version 300 es\nprecision mediump float;\nuniform vec3 g_Tint;",
        "#extension GL_GOOGLE_include_directive : require\n#include \"near.glsl\" // beside\n",
        "#  include <library/far.glsl>\n",
        "#include \"..\\library\\far.glsl\"\n#include \"library/far.glsl\"\n",
        "#if 0\n#include \"absent.glsl\"\n#include \"library/far.glsl\"\n#endif\n#include \"library/far.glsl\"\n",
        "/*\n#include \"absent.glsl\"\n*/\n#include \"guarded.glsl\"\n",
    };
    memory_project project = { 0 };
    project_add(&project, "shaders/near.glsl", "\xEF\xBB\xBFuniform vec3 g_Tint;");
    project_add(&project, "near.glsl", "the one beside the shader comes first");
    project_add(&project, "library/far.glsl", "#pragma once\r\n#include \"far.glsl\"\r\nuniform vec3 g_Tint;\r\n");
    project_add(&project, "guarded.glsl",
                "#ifndef G\n#define G\n#include \"guarded.glsl\"\nuniform vec3 g_Tint;\n#endif");
    for (int platform = PLATFORM_GL; platform < PLATFORM_END; platform++) {
        effect_view clean = build(&project, EFFECT, TINTED, (target_platform)platform);
        for (size_t i = 0; i < sizeof beginnings / sizeof *beginnings; i++) {
            const char *shader = arena_format(&project.memory, "%s%s// no final newline", beginnings[i], PAINT);
            effect_view other = build(&project, EFFECT, shader, (target_platform)platform);
            ck_assert_msg(same_code(&clean, &other), "spelling %zu differs", i);
        }
    }
    project_free(&project);
}
END_TEST

static void *build_in_thread(void *project) {
    project_add(project, "a.effect", EFFECT);
    project_add(project, "shaders/a.frag", TINTED);
    return project_build(project, "a.effect");
}

START_TEST(threads_compile_at_once_and_agree) {
    enum {
        THREADS = 4
    };
    memory_project projects[THREADS] = { 0 };
    pthread_t threads[THREADS];
    void *results[THREADS];
    for (int i = 0; i < THREADS; i++) {
        ck_assert_int_eq(pthread_create(&threads[i], NULL, build_in_thread, &projects[i]), 0);
    }
    for (int i = 0; i < THREADS; i++) {
        pthread_join(threads[i], &results[i]);
        ck_assert_str_eq(diagnostics_text(results[i]), "");
        byte_span blob = built_payload(results[i], PLATFORM_D3D11);
        ck_assert_uint_eq(blob.size, built_payload(results[0], PLATFORM_D3D11).size);
        ck_assert_mem_eq(blob.data, built_payload(results[0], PLATFORM_D3D11).data, blob.size);
    }
    for (int i = 0; i < THREADS; i++) {
        project_free(&projects[i]);
    }
}
END_TEST

UNIT_TESTS("effect", parameters_are_sorted_packed_and_marked_when_used,
           initialisers_are_defaults_that_the_effect_overrides,
           both_stages_share_a_sampler_and_each_has_its_own_uniform,
           transparency_turns_depth_writing_off_unless_it_is_asked_for,
           a_shader_gives_the_same_code_however_it_was_saved_or_split, threads_compile_at_once_and_agree)
