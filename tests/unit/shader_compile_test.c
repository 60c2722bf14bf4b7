// The shader compiler on good input: its interface, its variants, the built-in GLSL, and the bytecode that it stores.
#include "format/endian.h"
#include "shader/dxbc/checksum.h"
#include "support/bytecode.h"
#include "support/shader_job.h"
#include "support/unit.h"

#include <string.h>

#define OUT "in vec2 v_uv;\nout vec4 color;\n"
#define WHITE OUT "void main() { color = vec4(1); }\n"

START_TEST(every_type_lies_where_std140_puts_it) {
    static const struct {
        const char *type;
        int offset;
    } expected[] = { { "bool", 0 },    { "ivec2", 8 },    { "float[2]", 16 }, { "uint", 48 },
                     { "mat2x3", 64 }, { "mat2[2]", 96 }, { "bvec3", 160 },   { "int", 172 } };
    shader_job work = { 0 };
    const effect_interface *inputs =
        job_compile(&work, NULL,
                    "uniform bool a = true; uniform ivec2 b = ivec2(-1, 2); uniform float c[2] = float[](0.5, 2.0);\n"
                    "uniform uint d; uniform mat2x3 e; uniform mat2 f[2]; uniform bvec3 g; uniform int h;\n" WHITE);
    ck_assert_uint_eq(inputs->uniform_count, sizeof expected / sizeof *expected);
    for (size_t i = 0; i < inputs->uniform_count; i++) {
        char name[UNIFORM_TYPE_NAME_SIZE];
        ck_assert_str_eq(uniform_type_name(inputs->uniforms[i].type, name), expected[i].type);
        ck_assert_int_eq(inputs->uniforms[i].offset, expected[i].offset);
    }
    ck_assert_uint_eq(work.program.block_sizes[STAGE_FRAGMENT], 176);
    ck_assert_uint_eq(load_u32(inputs->uniforms[0].default_value), 1);
    ck_assert_uint_eq(load_u32(inputs->uniforms[1].default_value), UINT32_MAX);
    ck_assert_float_eq(load_float(inputs->uniforms[2].default_value + 4), 2);
    project_free(&work.project);
}
END_TEST

START_TEST(the_engines_samplers_come_last_and_only_if_used) {
    shader_job work = { 0 };
    const effect_interface *inputs =
        job_compile(&work, "out vec2 v_uv; void main() { v_uv = vec2(0); gl_Position = vec4(1); }",
                    "uniform samplerCube sky; uniform sampler2D kiln_screen; uniform sampler2DShadow kiln_shadow_map;\n"
                    "uniform sampler2DMS kiln_samples;\n" OUT "void main() { color = textureLod(sky, v_uv.xyx, 1.0) *\n"
                    "textureLod(kiln_shadow_map, v_uv.xyx, 0.0) + texelFetch(kiln_samples, ivec2(v_uv), 3); }");
    ck_assert_uint_eq(inputs->sampler_count, 3);
    ck_assert_int_eq(inputs->samplers[0].type, SAMPLER_CUBE);
    ck_assert_int_eq(inputs->samplers[0].flags, INPUT_USED);
    ck_assert_int_eq(inputs->samplers[1].type, SAMPLER_2D_MULTISAMPLE);
    ck_assert_int_eq(inputs->samplers[1].flags, INPUT_USED | INPUT_FROM_ENGINE);
    ck_assert_int_eq(inputs->samplers[2].type, SAMPLER_2D_SHADOW);
    ck_assert(job_try(&work, NULL, "uniform sampler2D kiln_scren;" WHITE));
    ck_assert_ptr_nonnull(strstr(diagnostics_text(work.context), "did you mean 'kiln_screen'?"));
    ck_assert_int_eq(inputs->samplers[0].flags, 0);
    project_free(&work.project);
}
END_TEST

#define TINTED \
    "uniform vec3 a; uniform mat2 b; uniform float c;\n" OUT "void main() { color = vec4(a * c, (b * v_uv).x); }"

START_TEST(per_object_values_are_packed_without_gaps_and_shared_by_the_stages) {
    shader_job work = { .request = { .per_object = (const char *const[]){ "b", "a", "absent" },
                                     .per_object_count = 3 } };
    const effect_interface *inputs =
        job_compile(&work, "uniform vec3 a; out vec2 v_uv; void main() { v_uv = a.xy; gl_Position = a.xyzz; }", TINTED);
    const int per_instance = INPUT_USED | INPUT_IN_INSTANCE | INPUT_PER_OBJECT;
    const int offsets[] = { 0, 0, 12, 0 };
    ck_assert_uint_eq(inputs->uniform_count, 4);
    for (size_t i = 0; i < 4; i++) {
        ck_assert_int_eq(inputs->uniforms[i].offset, offsets[i]);
        ck_assert_int_eq(inputs->uniforms[i].flags, i < 3 ? per_instance : INPUT_USED);
    }
    ck_assert_uint_eq(inputs->instance_words, 7);
    ck_assert_uint_eq(work.program.block_sizes[STAGE_VERTEX], 0);
    ck_assert_uint_eq(work.program.block_sizes[STAGE_FRAGMENT], 16);
    project_free(&work.project);
}
END_TEST

START_TEST(per_object_values_past_the_room_are_refused) {
    shader_job work = { .request = { .per_object = (const char *const[]){ "a", "b" }, .per_object_count = 2 } };
    ck_assert(!job_try(&work, NULL, "uniform mat4 a;\nuniform float b;\n" WHITE));
    ck_assert_str_eq(diagnostics_text(work.context),
                     "a.frag:2:15: error: the uniforms in perObject may hold at most 16 "
                     "numbers, and 'b' brings them to 17\n");
    ck_assert(!job_try(&work, "out vec4 v[15]; void main() { v[0] = gl_Position = vec4(1); }",
                       "in vec4 v[15];\nuniform float a; out vec4 color; void main() { color = a * v[0]; }"));
    ck_assert_ptr_nonnull(strstr(diagnostics_text(work.context), "a.frag:2:15: error: 'a' is in perObject"));
    project_free(&work.project);
}
END_TEST

START_TEST(a_variant_is_made_only_where_it_differs) {
    shader_job work = { 0 };
    job_compile(&work, "void main() { gl_Position = vec4(1); }", "out vec4 color; void main() { color = vec4(1); }");
    ck_assert_uint_eq(work.program.code[PLATFORM_GL][SHADER_DEFORMED].size, 0);
    ck_assert_uint_eq(work.program.code[PLATFORM_GL][SHADER_PEELED].size, 0);
    job_compile(&work, "void main() { gl_Position = vec4(1);\n#ifdef KILN_DEFORMED\ngl_Position.x = 7.5;\n#endif\n}",
                "out vec4 color; void main() { color = vec4(1); }");
    ck_assert_ptr_null(strstr(job_glsl(&work, SHADER_VERTEX), "7.5"));
    ck_assert_ptr_nonnull(strstr((const char *)work.program.code[PLATFORM_GL][SHADER_DEFORMED].data, "7.5"));
    project_free(&work.project);
}
END_TEST

START_TEST(a_variant_with_no_slot_left_is_left_out_with_a_note) {
    shader_job work = { 0 };
    const char *fragment = arena_format(&work.project.memory, "%s out vec4 color; void main() { color = vec4(1); }",
                                        job_repeat(&work, "uniform sampler2D t@;", MAX_SAMPLER_SLOTS));
    ck_assert(job_try(&work,
                      "uniform sampler2D kiln_lamps; void main() { gl_Position = vec4(1);\n#ifdef KILN_DEFORMED\n"
                      "gl_Position = texelFetch(kiln_lamps, ivec2(0), 0);\n#endif\n}",
                      fragment));
    ck_assert_ptr_nonnull(strstr(diagnostics_text(work.context), "note: this effect has no room for skins"));
    ck_assert_uint_eq(work.context->diagnostics.count, 1);
    ck_assert_uint_eq(work.program.code[PLATFORM_D3D11][SHADER_DEFORMED].size, 0);
    ck_assert_uint_eq(work.program.inputs.sampler_count, MATERIAL_MAX_TEXTURES);
    project_free(&work.project);
}
END_TEST

START_TEST(only_a_discard_that_can_run_or_a_depth_counts) {
    shader_job work = { 0 };
    job_compile(&work, NULL, "void unused() { discard; }" WHITE);
    ck_assert(!work.program.discards);
    job_compile(&work, NULL, OUT "void cut() { discard; } void main() { if (v_uv.x > 0.0) cut(); color = vec4(1); }");
    ck_assert(work.program.discards);
    job_compile(&work, NULL, OUT "void main() { color = vec4(1); gl_FragDepth = 0.5; }");
    ck_assert(work.program.writes_depth && !work.program.discards);
    project_free(&work.project);
}
END_TEST

START_TEST(a_platform_that_is_not_wanted_gets_no_code) {
    shader_job work = { 0 };
    work.request.fragment = job_add_file(&work, "a.frag", WHITE);
    build_context *context = project_context(&work.project, "a.frag");
    context->wanted[PLATFORM_D3D11] = false;
    ck_assert(shader_compile(context, &work.request, &work.program));
    ck_assert_uint_gt(work.program.code[PLATFORM_GL][SHADER_FRAGMENT].size, 0);
    ck_assert_uint_eq(work.program.code[PLATFORM_D3D11][SHADER_FRAGMENT].size, 0);
    project_free(&work.project);
}
END_TEST

START_TEST(the_library_costs_nothing_unless_it_is_called_and_takes_no_name) {
    shader_job work = { 0 };
    job_compile(&work, NULL, WHITE);
    const char *bare = job_glsl(&work, SHADER_FRAGMENT);
    job_compile(&work, NULL, "#include \"kiln.glsl\"\n" WHITE);
    ck_assert_str_eq(job_glsl(&work, SHADER_FRAGMENT), bare);
    job_compile(&work, NULL, "#include \"kiln.glsl\"\nkiln_surface mine;\n" WHITE);
    job_compile(&work,
                "#define normal broken!\n#define position broken!\n#include \"kiln.glsl\"\n"
                "vec3 a_tangent = vec3(1); float a_uv2() { return 1.0; } vec4 texture2D(float x) { return vec4(x); }\n"
                "out vec2 v_uv; void main() { v_uv = kiln_normal_to_world(a_tangent).xy;\n"
                "gl_Position = kiln_to_clip(kiln_to_world(a_position)) * texture2D(a_uv2()); }",
                WHITE);
    project_free(&work.project);
}
END_TEST

START_TEST(a_stage_that_effects_share_is_joined_to_each_in_its_own_way) {
    shader_job work = { 0 };
    job_compile(&work, NULL, OUT "void main() { color = v_uv.xyxy; }");
    const char *first = job_glsl(&work, SHADER_VERTEX);
    job_compile(&work, NULL, "flat " OUT "void main() { color = v_uv.xyxy; }");
    ck_assert_ptr_null(strstr(first, "flat out vec2 kiln_varying0;"));
    ck_assert_ptr_nonnull(strstr(job_glsl(&work, SHADER_VERTEX), "flat out vec2 kiln_varying0;"));
    job_compile(&work, NULL, "in vec4 v_color; out vec4 color; void main() { color = v_color; }");
    ck_assert_ptr_nonnull(strstr(job_glsl(&work, SHADER_VERTEX), "out vec4 kiln_varying0;"));
    job_compile(&work, NULL, OUT "void main() { color = v_uv.yxyx; }");
    ck_assert_str_eq(job_glsl(&work, SHADER_VERTEX), first);
    project_free(&work.project);
}
END_TEST

START_TEST(a_blended_effect_has_all_its_uniforms_in_the_instance_if_they_fit) {
    shader_job work = { .request.state.blend = BLEND_ALPHA };
    const effect_interface *inputs = job_compile(&work, NULL, TINTED);
    ck_assert_uint_eq(inputs->instance_words, 8);
    ck_assert_int_eq(inputs->uniforms[2].flags, INPUT_USED | INPUT_IN_INSTANCE);
    ck_assert_uint_eq(work.program.block_sizes[STAGE_FRAGMENT], 0);
    ck_assert_ptr_nonnull(strstr((const char *)work.program.code[PLATFORM_GL][SHADER_PEELED].data, "discard"));
    ck_assert(!work.program.discards);
    ck_assert_uint_eq(job_compile(&work, NULL, "uniform mat3 d;" TINTED)->instance_words, 0);
    inputs = job_compile(&work, "out vec4 v[15]; void main() { v[0] = gl_Position = vec4(1); }",
                         "in vec4 v[15]; uniform float a; out vec4 color; void main() { color = a * v[0]; }");
    ck_assert_uint_eq(inputs->instance_words, 0);
    project_free(&work.project);
}
END_TEST

START_TEST(options_are_macros_and_tests_that_cannot_be_meant_are_caught) {
    static const shader_macro macros[] = { { "WIND", 0 }, { "QUALITY", 2 }, { "QUALITY_HIGH", 2 } };
    shader_job work = { .request = { .macros = macros, .macro_count = 3 } };
    job_compile(&work, NULL,
                "#ifndef WIND\n#define WIND 1\n#endif\n#if defined(QUALITY) && QUALITY == QUALITY_HIGH && !WIND\n" WHITE
                "#endif");
    ck_assert(!job_try(&work, NULL, "\n#ifdef WIND\n#endif\n" WHITE));
    ck_assert_str_eq(diagnostics_text(work.context),
                     "a.frag:2:8: error: 'WIND' is an option, so it is always defined; write '#if WIND'\n");
    ck_assert(job_try(&work, NULL, "#if QUALITY == QUALITY_HIHG\n#endif\n" WHITE));
    ck_assert_str_eq(diagnostics_text(work.context),
                     "a.frag:1:16: warning: 'QUALITY_HIHG' is not defined, so it counts "
                     "as 0; did you mean 'QUALITY_HIGH'?\n");
    project_free(&work.project);
}
END_TEST

START_TEST(what_is_guarded_at_run_time_builds) {
    static const char *const bodies[] = {
        "float a[4]; int i = -1; if (i >= 0) a[i] = 1.0; color = vec4(a[0]);",
        "vec4 v; int i = 9; if (i < 4) v[i] = 1.0; color = v;",
        "mat3 m; int i = 3; color = vec4(i < 3 ? m[i][i] : 0.0);",
        "int n = 0; color = vec4(n > 0 ? 12 / n + 12 % n : 0);",
        "uvec2 n = uvec2(0); if (n.x != 0u) n = 5u / n; color = vec4(n, 0, 1);",
        "float x = 0.0; color = vec4(x != 0.0 ? 1.0 / x + log(x) + sqrt(x - 1.0) : 0.0);",
    };
    shader_job work = { 0 };
    for (size_t i = 0; i < sizeof bodies / sizeof *bodies; i++) {
        job_compile(&work, NULL, arena_format(&work.project.memory, OUT "void main() { %s }", bodies[i]));
    }
    project_free(&work.project);
}
END_TEST

START_TEST(an_array_is_not_copied_for_each_read) {
    shader_job work = { 0 };
    const char *table = job_repeat(&work, "@.0, ", 255);
    const char *reads =
        job_repeat(&work, "color += table[int(v_uv.x) + @] * global[int(v_uv.y)] * set[int(color.x)];", 40);
    job_compile(&work, NULL,
                arena_format(&work.project.memory,
                             "const float table[256] = float[](%s 1.0); float global[256] = float[](%s 2.0);\n"
                             "uniform vec4 set[200];" OUT "void main() { %s }",
                             table, table, reads));
    // Each table is stored once, in 4,096 bytes.
    ck_assert_uint_lt(work.program.code[PLATFORM_D3D11][SHADER_FRAGMENT].size, 2 * 4096 + 40 * 600);
    project_free(&work.project);
}
END_TEST

START_TEST(a_long_shader_shares_its_registers) {
    shader_job work = { 0 };
    job_compile(&work, NULL,
                arena_format(&work.project.memory, OUT "void main() { %s }",
                             job_repeat(&work, "vec4 x@ = sin(color); color += x@;\n", 5000)));
    project_free(&work.project);
}
END_TEST

START_TEST(a_shader_or_a_function_may_always_discard) {
    shader_job work = { .request.state = { .blend = BLEND_ALPHA, .flags = STATE_CAST_SHADOWS } };
    job_compile(&work, NULL, OUT "void main() { discard; color = vec4(1); }");
    job_compile(&work, NULL, OUT "mat2 cut() { discard; return mat2(1); } void main() { color = vec4(cut()); }");
    ck_assert_ptr_nonnull(strstr(job_glsl(&work, SHADER_FRAGMENT), "return mat2(vec2(0.0), vec2(0.0));"));
    project_free(&work.project);
}
END_TEST

START_TEST(a_bias_is_clamped_to_what_every_platform_allows) {
    shader_job work = { 0 };
    job_compile(&work, NULL, "uniform sampler2D t;" OUT "void main() { color = texture(t, v_uv, -100.0); }");
    ck_assert_ptr_nonnull(strstr(job_glsl(&work, SHADER_FRAGMENT), ", -15.0)"));
    job_compile(&work, NULL, "uniform sampler2D t;" OUT "void main() { color = texture2D(t, v_uv, v_uv.x); }");
    ck_assert_ptr_nonnull(strstr(job_glsl(&work, SHADER_FRAGMENT), "clamp(bias, -15.0, 15.0)"));
    project_free(&work.project);
}
END_TEST

START_TEST(a_comparison_of_undefined_names_is_an_error_only_where_it_decides_something) {
    static const char *const mistaken[] = { "#if A == B\n", "#if 0\n#elif 1 && A != B\n", "#if A == B || A == C\n",
                                            "#if (A) == (B)\n", "#if (( A ) != B)\n" };
    static const char *const harmless[] = {
        "#if A == 0\n",          "#if defined(A) && A == B\n",       "#if FOG && A <= B\n",
        "#if 1\n#elif A == B\n", "#define A 1\n#if A > B\n",         "#if defined(A) == (B)\n",
        "#if defined A == B\n",  "#define F(x) 1\n#if F(A) == (B)\n"
    };
    shader_job work = { 0 };
    for (size_t i = 0; i < sizeof mistaken / sizeof *mistaken; i++) {
        ck_assert(!job_try(&work, NULL, arena_format(&work.project.memory, "%s#endif\n" WHITE, mistaken[i])));
        ck_assert_ptr_nonnull(strstr(diagnostics_text(work.context), i == 1 ? "a.frag:2" : "a.frag:1"));
        ck_assert_ptr_nonnull(strstr(diagnostics_text(work.context), "compares 'A' with 'B', but neither is defined"));
    }
    for (size_t i = 0; i < sizeof harmless / sizeof *harmless; i++) {
        job_compile(&work, NULL, arena_format(&work.project.memory, "%s#endif\n" WHITE, harmless[i]));
    }
    project_free(&work.project);
}
END_TEST

START_TEST(varyings_are_guarded_against_extrapolation_only_in_registers_that_are_free) {
    shader_job work = { 0 };
    job_compile(&work, "out vec4 v[11]; out vec2 a, b; void main() { a = b = vec2(1); v[0] = gl_Position = vec4(1); }",
                "in vec4 v[11]; in vec2 a, b; out vec4 color; void main() { color = vec4(a, b) * v[0]; }");
    ck_assert_ptr_nonnull(strstr(job_glsl(&work, SHADER_FRAGMENT), "centroid in vec2 kiln_centroid0;"));
    ck_assert_ptr_null(strstr(job_glsl(&work, SHADER_FRAGMENT), "kiln_centroid1"));
    project_free(&work.project);
}
END_TEST

static const char *fault_with(shader_job *work, uint32_t found, uint32_t put) {
    byte_span code = work->program.code[PLATFORM_D3D11][SHADER_FRAGMENT];
    uint8_t *copy = (uint8_t *)arena_copy(&work->project.memory, code.data, code.size);
    uint8_t *at = copy + (bytecode_chunk(code, "SHDR").data - code.data);
    while (load_u32(at) != found) {
        at += 4;
        ck_assert(at < copy + code.size);
    }
    store_u32(at + (put >> 24 ? 0 : 4), put); // an operation's token is replaced, or else the word after it
    uint32_t digest[4];
    dxbc_checksum((byte_span){ copy + 20, code.size - 20 }, digest);
    memcpy(copy + 4, digest, sizeof digest);
    return bytecode_fault((byte_span){ copy, code.size });
}

START_TEST(the_checker_of_bytecode_can_fail) {
    shader_job work = { 0 };
    job_compile(&work, NULL, OUT "void main() { color = vec4(uvec4(gl_FragCoord) ^ uvec4(v_uv.x)); }");
    ck_assert_pstr_eq(fault_with(&work, 0x02000068, 4097), "more than 4,096 temporaries");
    ck_assert_pstr_eq(fault_with(&work, 0x02000068, 1), "a register is used beyond what is declared");
    ck_assert_pstr_eq(fault_with(&work, 0x04002064, 0x04001064), "SV_Position is not noperspective");
    ck_assert_pstr_eq(fault_with(&work, 0x07000057, 0x07000055),
                      "a condition, a level or a shift's count is not one component");
    job_compile(&work, NULL, "uniform sampler2D t;" OUT "void main() { color = texture(t, sin(v_uv), 2.0); }");
    ck_assert_pstr_eq(fault_with(&work, 0x40000000, 0x42000000), "a bias is outside -16 to 15.99");
    job_compile(&work, NULL, OUT "void main() { color = sin(v_uv).xyxy; }");
    ck_assert_pstr_eq(fault_with(&work, 0x00100032, 1), "an unwritten register is read");
    project_free(&work.project);
}
END_TEST

UNIT_TESTS("shader compiler", every_type_lies_where_std140_puts_it, the_engines_samplers_come_last_and_only_if_used,
           per_object_values_are_packed_without_gaps_and_shared_by_the_stages,
           per_object_values_past_the_room_are_refused, a_variant_is_made_only_where_it_differs,
           a_variant_with_no_slot_left_is_left_out_with_a_note, only_a_discard_that_can_run_or_a_depth_counts,
           a_stage_that_effects_share_is_joined_to_each_in_its_own_way,
           a_blended_effect_has_all_its_uniforms_in_the_instance_if_they_fit,
           a_platform_that_is_not_wanted_gets_no_code, the_library_costs_nothing_unless_it_is_called_and_takes_no_name,
           options_are_macros_and_tests_that_cannot_be_meant_are_caught, what_is_guarded_at_run_time_builds,
           an_array_is_not_copied_for_each_read, a_long_shader_shares_its_registers,
           a_bias_is_clamped_to_what_every_platform_allows, a_shader_or_a_function_may_always_discard,
           a_comparison_of_undefined_names_is_an_error_only_where_it_decides_something,
           varyings_are_guarded_against_extrapolation_only_in_registers_that_are_free, the_checker_of_bytecode_can_fail)
