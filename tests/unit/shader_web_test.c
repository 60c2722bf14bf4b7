// What WebGL 2 cannot run is an error at its line where the web is a platform. Chromium itself judges the code that is
// written, in tests/e2e/web_pictures_test.sh.
#include "builders/builders.h"
#include "document/rules.h"
#include "support/shader_job.h"
#include "support/unit.h"

#include <string.h>

#define FOUR_LEVELS \
    "out vec4 color;\nstruct A { float x; }; struct B { A a[2]; }; struct C { B b; }; struct D { C c; };\n"
#define FIVE_LEVELS FOUR_LEVELS "struct E { D d; };\nvoid main() { E e; color = vec4(e.d.c.b.a[0].x); }\n"
#define WEB_PROJECT "return { platforms = { 'gl', 'web' } }"

static shader_job work;

// Gives the diagnostics.
static const char *build_for(target_platform only, const char *rules, const char *fragment) {
    project_add(&work.project, PROJECT_RULES_PATH, rules);
    project_add(&work.project, "a.effect", "return { fragment = 'a.frag' }");
    project_add(&work.project, "a.frag", fragment);
    build_context *context = project_context(&work.project, "a.effect");
    memset(context->wanted, 0, sizeof context->wanted);
    context->wanted[only] = true;
    build_effect(context);
    return diagnostics_text(context);
}

static void expect_error(const char *text, const char *place, const char *words) {
    ck_assert_msg(strncmp(text, place, strlen(place)) == 0 && strstr(text, words), "%s", text);
}

static const char *with_parameters(int count) {
    return arena_format(&work.project.memory,
                        "out vec4 color;\nfloat last(%s float z) { return z; }\n"
                        "void main() { color = vec4(last(%s 1.0)); }\n",
                        job_repeat(&work, "float a@, ", count - 1), job_repeat(&work, "@.0, ", count - 1));
}

START_TEST(five_levels_of_structs_are_an_error_in_a_build_for_the_web) {
    expect_error(build_for(PLATFORM_WEB, "return {}", FIVE_LEVELS), "a.frag:3:8", "'E' has more than 4 levels");
}

START_TEST(a_web_project_has_the_error_when_it_is_built_for_another_platform) {
    expect_error(build_for(PLATFORM_D3D11, WEB_PROJECT, FIVE_LEVELS), "a.frag:3:8", "WebGL 2");
}

START_TEST(a_project_without_the_web_is_not_held_to_its_limits) {
    ck_assert_str_eq(build_for(PLATFORM_GL, "return {}", FIVE_LEVELS), "");
}

START_TEST(four_levels_of_structs_build) {
    ck_assert_str_eq(
        build_for(PLATFORM_WEB, WEB_PROJECT, FOUR_LEVELS "void main() { D d; color = vec4(d.c.b.a[0].x); }"), "");
}

START_TEST(a_function_may_have_255_parameters) {
    ck_assert_str_eq(build_for(PLATFORM_WEB, WEB_PROJECT, with_parameters(255)), "");
}

START_TEST(a_function_with_256_parameters_is_an_error) {
    expect_error(build_for(PLATFORM_GL, WEB_PROJECT, with_parameters(256)), "a.frag:2:7",
                 "'last' has more than 255 parameters");
}

START_TEST(a_return_after_a_discard_cannot_be_folded_away) {
    job_compile(&work, NULL,
                "out vec4 color; vec4 gone() { discard; return vec4(1); } void main() { color = gone(); }");
    const char *code = (const char *)work.program.code[PLATFORM_WEB][SHADER_FRAGMENT].data;
    ck_assert_msg(strstr(code, "if (kiln_true)") && !strstr(code, "if (true)"), "%s", code);
}

UNIT_TESTS("shaders for the web", five_levels_of_structs_are_an_error_in_a_build_for_the_web,
           a_web_project_has_the_error_when_it_is_built_for_another_platform,
           a_project_without_the_web_is_not_held_to_its_limits, four_levels_of_structs_build,
           a_function_may_have_255_parameters, a_return_after_a_discard_cannot_be_folded_away,
           a_function_with_256_parameters_is_an_error)
