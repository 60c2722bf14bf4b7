# shellcheck shell=bash
# Small scenes of squares and balls, whose light can be worked out.
# In each picture, of 200x200, the point (x, y, 0) is the pixel (100 + 20 x, 100 - 20 y).
# shellcheck source=engine_lib.sh
. "$ROOT/tests/e2e/engine_lib.sh"
favour_compiling_over_drawing

# expect_light SCENE X Y R [G B [TOLERANCE]]: each is linear light, as an expression of awk's.
expect_light() {
    local shown
    shown=$(awk "function show(v) { v = v > 1 ? 1 : v; return 255 * (v <= 0.0031308 ? 12.92 * v : 1.055 * v ^ (1 / 2.4) - 0.055) + 0.5 }
        BEGIN { printf \"%d %d %d\", show($4), show(${5:-$4}), show(${6:-$4}) }")
    # shellcheck disable=SC2086
    pixels expect "$1.png" "$2" "$3" $shown "${7:-2}"
}

# scene NAME KEYS
scene() {
    write "content/$1.scene" "local parts = require('parts')
local quad, wall = parts.quad, parts.wall
return parts.scene { $2 }"
    printf '%s.png\t%s.scene\n' "$1" "$1" >>shots
}

# material NAME FRAGMENT_BODY [EFFECT_KEYS]: the body has g_Color, which each object may set, v_uv and `color`.
material() {
    write "content/$1.frag" "#version 330 core
#include \"kiln.glsl\"
uniform vec4 g_Color = vec4(1.0);
in vec2 v_uv;
out vec4 color;
void main() { $2 }"
    write "content/$1.effect" "return { fragment = '$1.frag', perObject = { 'g_Color' }, ${3:-} }"
    write "content/$1.material" "return { effect = '$1.effect' }"
}

start_content() {
    write content/plane.mesh 'return { shape = "plane" }'
    write content/sphere.mesh 'return { shape = "sphere" }'
    write content/matte.material 'return { effect = "kiln/standard.effect", uniforms = { g_Roughness = 1 } }'
    material flat 'color = g_Color;'
    material glass 'color = g_Color;' 'blend = "alpha"'
    write content/parts.lua <<'END'
local parts = {}
function parts.quad(material, position, scale, color, rotation)
    return { mesh = "plane.mesh", material = material .. ".material", position = position, scale = scale,
             rotation = rotation, uniforms = color and { g_Color = color } }
end
function parts.ball(material, scale, color)
    return { mesh = "sphere.mesh", material = material .. ".material", scale = scale, uniforms = { g_Color = color } }
end
parts.wall = parts.quad("matte", { 0, 0, 0 }, 30)
function parts.scene(keys)
    keys.camera = keys.camera or { position = { 0, 0, 5 }, target = { 0, 0, 0 }, fov = 90, far = 40 }
    keys.light = keys.light or { color = { 0, 0, 0 }, ambient = { 0, 0, 0 } }
    keys.background = { 0, 0, 0 }
    return keys
end
return parts
END
}

# draw_scenes BACK_END: builds the content, and draws each `scene` so far into NAME.png in one run.
draw_scenes() {
    kiln build content -o data --platform "$(platform_of "$1")"
    run_app "$1" view data --shots shots --size 200x200
}
