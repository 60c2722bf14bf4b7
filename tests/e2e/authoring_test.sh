# shellcheck shell=bash
# Materials, effects and Lua through the real command, with real shaders.

make_project() {
    write content/tint.frag <<'GLSL'
#version 330 core
uniform vec3 g_MatColor;
uniform float g_Unused;
out vec4 color;
void main() { color = vec4(g_MatColor, 1); }
GLSL
    write content/tint.effect 'return { fragment = "tint.frag" }'
}

# tinted VALUE: a material's source.
tinted() {
    echo "return { effect = 'tint.effect', uniforms = { g_MatColor = $1 } }"
}

# expect_refused FILE SOURCE DIAGNOSTIC
expect_refused() {
    write "content/$1" "$2"
    expect_status 1 kiln build content -o out --platform gl
    expect_text stderr "content/$1:$3"
    [ ! -e "out/gl/$1.bin" ] || fail "$1 has a blob"
    rm "content/$1"
}

# expect_built_as NAME VALUE: the blob is that of a plain material with this colour.
expect_built_as() {
    write content/plain.material "$(tinted "$2")"
    expect_status 0 kiln build content -o out --platform gl
    cmp "out/gl/$1.bin" out/gl/plain.material.bin
}

test_a_mistake_gives_its_place_and_no_blob() {
    make_project
    expect_refused a.material "return { effect = 'tint.effect', uniforms = { g_MatColour = '#fff' } }" "1:47: error: "
    expect_text stderr "did you mean 'g_MatColor'?"
    expect_refused a.material "$(tinted '{ 1, 0 }')" "1:60: error: uniforms.g_MatColor: 'g_MatColor' is a vec3"
    expect_refused a.material "$(tinted '{ 1, 2, 3, 4, 5 }')" "1:60: error: uniforms.g_MatColor: expected a list of 1 to 4"
    expect_refused a.material "return { effect = 'tnit.effect' }" "1:19: error: effect: "
    expect_text stderr "did you mean 'tint.effect'?"
    expect_refused a.material "return { effect = 'tint.effect' uniforms = {} }" "1:33: error: '}' expected"
    expect_text stderr "a comma may be missing"
    expect_refused a.effect "return { fragment = 'tint.frag', faceCulling = 'False' }" "1:48: error: faceCulling: "
    expect_text stderr "Lua takes every string as true"
    expect_refused a.effect "return { fragment = 'tint.frag', uniforms = { g_Gone = 1 } }" "1:47: error: uniforms.g_Gone: "
}

test_one_edit_of_a_shader_gives_one_error_however_many_materials_it_stops() {
    write content/a.frag 'uniform float g_Cutoff, g_Hit; out vec4 color; void main() { color = vec4(g_Cutoff + g_Hit); }'
    local number
    for number in {1..11}; do
        write "content/e$((number % 2)).effect" "return { fragment = 'a.frag' }"
        write "content/m$number.material" "return { effect = 'e$((number % 2)).effect', uniforms = { g_Hit = 1 } }"
    done
    expect_status 1 kiln check
    expect_equal "$(grep -c 'error:' stderr)" 1
    expect_text stderr "10 more failed for the same reason: the fragment shader's uniform 'g_Cutoff' has no value"
    expect_text stderr m9.material
    sed -i 's/e1.effect/e0.effect/; s/g_Hit = 1/g_Hit = 1, g_Cut = 1/' content/*.material
    expect_status 1 kiln check
    expect_equal "$(grep -c 'error:' stderr)" 1
    expect_text stderr "declares no uniform 'g_Cut'; did you mean 'g_Cutoff'?"
}

test_an_effects_default_reaches_its_materials() {
    make_project
    write content/tint.effect 'return { fragment = "tint.frag", uniforms = { g_MatColor = "#f00" } }'
    write content/a.material 'return { effect = "tint.effect" }'
    expect_built_as a.material '{ 1, 0, 0 }'
}

test_editing_a_module_or_a_base_rebuilds_what_uses_it() {
    make_project
    write content/palette.lua 'return { main = "#f00" }'
    write content/walls/base.material "$(tinted 'require("palette").main')"
    write content/a.material 'return { base = "walls/base.material" }'
    expect_built_as a.material '{ 1, 0, 0 }'
    write content/palette.lua 'return { main = "#0f0" }'
    expect_built_as a.material '{ 0, 1, 0 }'
    write content/walls/palette.lua 'return { main = "#00f" }'
    expect_built_as a.material '{ 0, 0, 1 }'
    write content/walls/base.material "$(tinted '"#fff"')"
    expect_built_as a.material '{ 1, 1, 1 }'
}

test_require_stays_inside_content() {
    make_project
    write outside.lua 'return "#f00"'
    ln -s ../outside.lua content/link.lua
    for name in ../outside "$PWD/outside" link; do
        expect_refused a.material "$(tinted "require('$name')")" "1:1: error: cannot require '$name'"
    done
}

test_runaway_lua_ends_within_a_cap_on_memory_and_time() {
    write content/loop.material 'while true do end'
    write content/rep.material 'return { effect = ("x"):rep(1e12) }'
    write content/pattern.material 'return { effect = ("a"):rep(50):match(("a*"):rep(30) .. "b") }'
    write content/hoard.material 'local all = {} while true do all[#all + 1] = ("x"):rep(1000):rep(1000) end'
    # The sanitizers reserve more address space than the cap, so this is always the release program.
    ulimit -v 1500000 -t 60
    expect_status 1 "$ROOT/build/bin/kiln" check content -j 1
    expect_text stderr "loop.material:1:1: error: stopped at the limit of 250 million Lua instructions"
    expect_text stderr "pattern.material:1:1: error: building this was stopped at its limit of 6.0 s of processor time"
    expect_text stderr "rep.material:1:1: error: stopped at the limit of 512 MiB of Lua memory"
    expect_text stderr "hoard.material:1:1: error: stopped at the limit of 512 MiB of Lua memory"
}

test_a_decimal_comma_locale_changes_nothing() {
    make_project
    write comma.locale <<'LOCALE'
LC_NUMERIC
decimal_point ","
thousands_sep ""
grouping -1
END LC_NUMERIC
LOCALE
    mkdir locales
    # It exits with 1 for the categories that are left out.
    localedef --force -i comma.locale locales/comma || [ $? -eq 1 ]
    export LOCPATH=$PWD/locales LC_ALL='' LC_NUMERIC=comma
    expect_equal "$(env printf %.1f 1)" "1,0"
    write content/a.material "$(tinted '{ 0.5000000000000000000000001, 0.25, 1 }')"
    write content/b.material "$(tinted '{ tonumber("0.5"), ("%.2f"):format(0.25):find(".", 1, true) / 8, 1 }')"
    expect_built_as a.material '{ 0.5, 0.25, 1 }'
    expect_built_as b.material '{ 0.5, 0.25, 1 }'
}

test_the_manuals_examples_build() {
    kiln init project >/dev/null
    mkdir -p project/content/{scenes,meshes,skies}
    cp -r "$ROOT/content/textures" project/content
    local name
    cp project/content/textures/{white,brick_gloss}.png
    for name in chair rock; do write "project/content/models/$name.obj" $'v 0 0 0\nv 100 0 0\nv 0 0 100\nf 1 2 3'; done
    awk '/^```/ { file = ""; is_source = /lua|glsl/; next }
         is_source && file == "" { file = "project/content/" $2 }
         file != "" { print >file }' "$ROOT"/docs/{content,materials,hooks,effects,shaders,scenes,meshes,textures}.md
    expect_status 0 kiln build project/content -o out --platform gl --warnings-as-errors
    ls out/gl/{scenes/circle.scene,materials/{rust,wet_tiles}.material,meshes/{flag,chair}.mesh}.bin
}

test_the_manual_shows_the_example_game_as_it_is() {
    awk '/^```/ { is_c = /^```c$/; next } is_c' "$ROOT/docs/engine.md" | diff - "$ROOT/docs/examples/minimal_game.c"
}

test_a_misspelt_field_of_a_module_is_a_warning_and_an_optional_one_is_not() {
    copy_content
    write content/sky.lua "return { horizon = '#102030' }"
    write content/a.material "local sky = require('sky')
        return { base = sky.base or 'materials/red.material', uniforms = { g_MatColor = sky.horizn } }"
    expect_status 0 kiln check
    expect_text stderr "a.material:2:9: warning: the module has no field 'horizn', so this is nil; did you mean 'horizon'?"
    expect_equal "$(grep -c warning: stderr)" 1
}

test_a_shader_from_another_engine_is_told_of_kilns_locations_and_version() {
    write content/a.effect "return { vertex = 'a.vert', fragment = 'a.frag' }"
    write content/a.vert 'layout(location = 1) in vec2 texCoord; void main() { gl_Position = texCoord.xyxy; }'
    write content/a.frag 'out vec4 color; void main() { color = vec4(1); }'
    expect_status 0 kiln check
    expect_text stderr "warning: 'texCoord' is at location 1, but a mesh has"
    write content/a.frag $'#version 450\nuniform sampler2D s; out vec4 color; void main() { color = textureGather(s, vec2(0)); }'
    expect_status 1 kiln check
    expect_text stderr "as GLSL 330, whatever its #version says"
}
