# shellcheck shell=bash
# Which platforms a build makes: --platform, and `platforms` in kiln.lua.
# shellcheck source=tests/e2e/lib.sh
. "$ROOT/tests/e2e/lib.sh"

write_project() {
    write content/a.frag 'uniform vec3 g_Tint; out vec4 color; void main() { color = vec4(g_Tint, 1.0); }'
    write content/a.effect 'return { fragment = "a.frag" }'
    write content/a.material 'return { effect = "a.effect", uniforms = { g_Tint = { 1, 0, 0 } } }'
}

built_platforms() {
    (cd build/data && echo */)
}

test_all_means_gl_and_d3d11_by_default() {
    write_project
    kiln build
    expect_equal "$(built_platforms)" "d3d11/ gl/"
}

test_all_means_the_platforms_of_kiln_lua() {
    write_project
    write content/kiln.lua 'return { platforms = { "gl", "web" } }'
    kiln build --pack
    expect_equal "$(built_platforms)" "gl/ web/"
    kiln inspect build/data/web.pack >pack.txt
    expect_text pack.txt "pack for web"
}

test_a_named_platform_is_built_though_kiln_lua_leaves_it_out() {
    write_project
    kiln build --platform web
    expect_equal "$(built_platforms)" "web/"
}

test_a_web_effect_holds_glsl_es() {
    write_project
    kiln effect content/a.effect -o a.bin --platform web
    kiln inspect a.bin >effect.txt
    expect_text effect.txt "bytes of GLSL ES"
    grep -aq '#version 300 es' a.bin
}

test_a_web_material_differs_from_a_gl_one_only_in_its_footer() {
    write_project
    write content/kiln.lua 'return { platforms = { "gl", "web" } }'
    kiln build
    cmp <(head -c -16 build/data/gl/a.material.bin) <(head -c -16 build/data/web/a.material.bin)
}

test_the_cache_does_not_give_gl_code_to_a_web_build() {
    write_project
    kiln build --platform gl --cache cache -o first
    kiln build --platform web --cache cache -o second
    kiln build --platform web -o clean
    diff -r second/web clean/web
}

test_adding_the_web_to_a_project_checks_only_its_effects_again() {
    write_project
    kiln build --platform gl
    write content/kiln.lua 'return { platforms = { "gl", "web" } }'
    kiln build --platform gl --explain >explained 2>&1
    expect_text explained a.effect
    expect_no_text explained a.material
}

test_a_wrong_list_of_platforms_is_an_error_at_its_place() {
    write_project
    write content/kiln.lua 'return { platforms = { "gl", "webgl" } }'
    expect_status 1 kiln build
    expect_text stderr "kiln.lua:1:30: error"
    write content/kiln.lua 'return { platforms = {} }'
    expect_status 1 kiln build
    expect_text stderr "this would build nothing"
}
