# shellcheck shell=bash
# The depth buffer's precision, and what shaders and effects mean by depth however it is stored.
# shellcheck source=lighting_lib.sh
. "$ROOT/tests/e2e/lighting_lib.sh"

# vertex_material NAME STATEMENT: a flat one, whose vertex shader ends with the statement.
vertex_material() {
    material "$1" 'color = g_Color;' "vertex = '$1.vert'"
    write "content/$1.vert" "#version 330 core
#include \"kiln.glsl\"
out vec2 v_uv;
void main() { v_uv = a_uv; gl_Position = kiln_projection * kiln_view * kiln_model() * a_position; $2 }"
}

# The camera is away from the origin, and looks at a slant. Each green square hides a red one that is 2 cm behind it.
# On a software driver, Wine's own Direct3D does without clip control, and so rounds the added precision away.
test_surfaces_2_cm_apart_at_1_km_do_not_fight() { # on gl dxvk
    start_content
    local far camera='position = { 600, 200, 800 }, target = { 0, 0, 0 }, fov = 10'
    local green="quad('flat', { 0, 40, 0.02 }, 70, { 0, 1, 0, 1 }), quad('own', { 0, -40, 0.02 }, 70, { 0, 1, 0, 1 })"
    vertex_material own ''
    scene green "camera = { $camera, far = 2000 }, objects = { $green }"
    for far in 2000 math.huge; do
        scene "distant-$far" "camera = { $camera, far = $far }, objects = { $green,
            quad('own', { 0, 40, 0 }, 60, { 1, 0, 0, 1 }, { 0, 0, 90 }), quad('flat', { 0, -40, 0 }, 60, { 1, 0, 0, 1 }, { 0, 0, 90 }) }"
    done
    draw_scenes "$1"
    expect_light green 100 60 0 1 0
    pixels compare green.png distant-2000.png 0 100
    pixels compare green.png distant-math.huge.png 0 100
}

# The wall is 5 away. With the planes at 1 and 11, a point at distance d has the depth 1.1 - 1.1 / d, so the wall's is
# 0.88, and 1 cm is 7,400 steps of a 24-bit buffer.
write_meanings() {
    material shown 'color = vec4(gl_FragCoord.z);'
    material written 'color = g_Color; gl_FragDepth = v_uv.x < 0.5 ? 0.87 : 0.89;'
    material behind 'color = g_Color;' 'depthCompare = "greater"'
    material biased 'color = g_Color;' 'depthBias = -11000'
    material sloped 'color = g_Color;' 'slopeBias = -1000'
    material read 'color = texture(kiln_depth, gl_FragCoord.xy * kiln_viewport.zw).rrrr;'
    vertex_material skybox 'gl_Position.z = gl_Position.w;'
    vertex_material nudged 'gl_Position.z -= 0.001 * gl_Position.w;'
    local green='{ 0, 1, 0, 1 }'
    scene meanings "camera = { position = { 0, 0, 5 }, target = { 0, 0, 0 }, fov = 90, near = 1, far = 11 }, objects = {
        quad('flat', { 0, 0, 0 }, 8, { 1, 0, 0, 1 }), quad('shown', { 0, 0, 3 }, 0.4), quad('written', { -3, 3, 0 }, 1, $green),
        quad('behind', { 0, 3, -0.1 }, 1, $green), quad('read', { 2.7, 2.7, 0.5 }, 1),
        quad('biased', { -3, 0, -0.01 }, 1, $green), quad('biased', { 3, 0, -0.04 }, 1, $green),
        quad('nudged', { -3, -3, -0.01 }, 1, $green), quad('nudged', { 3, -3, -0.02 }, 1, $green),
        quad('sloped', { 0, -3, -0.1 }, 1, $green, { 0, 5, 0 }), quad('skybox', { 0, 0, 2 }, 10, { 0, 0, 1, 1 }) }"
}

test_shaders_and_effects_see_the_usual_depths() { # on gl d3d11 dxvk
    start_content
    write_meanings
    draw_scenes "$1"
    expect_light meanings 100 100 0.55
    expect_light meanings 35 40 0 1 0
    expect_light meanings 45 40 1 0 0
    expect_light meanings 100 40 0 1 0
    expect_light meanings 160 40 0.88
    expect_light meanings 40 100 0 1 0
    expect_light meanings 160 100 1 0 0
    expect_light meanings 40 160 0 1 0
    expect_light meanings 160 160 1 0 0
    expect_light meanings 100 160 0 1 0
    expect_light meanings 10 100 0 0 1
}

test_depth_means_the_same_where_the_driver_cannot_reverse_it() {
    start_content
    write_meanings
    kiln build content -o data --platform gl
    screenshot gl game data reversed.png --scene meanings.scene --size 200x200
    MESA_EXTENSION_OVERRIDE=-GL_ARB_clip_control screenshot gl game data usual.png --scene meanings.scene --size 200x200
    pixels compare reversed.png usual.png 1 100
}
