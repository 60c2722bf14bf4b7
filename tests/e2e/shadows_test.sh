# shellcheck shell=bash
# Shadows from point lights, from many lights at once and through glass, against values that are worked out here.
# shellcheck source=lighting_lib.sh
. "$ROOT/tests/e2e/lighting_lib.sh"

DARK='light = { color = { 0, 0, 0 }, ambient = { 0, 0, 0 }, shadowSize = 512 }'

# A light in the middle of a room, and 1 from it along each axis a small square, off to one side. The camera is at the
# light, behind the squares' backs, so each wall in turn shows a shadow of side 1 at (1.5, 1).
test_a_point_light_casts_in_all_six_directions() { # on gl d3d11
    start_content
    local turn
    for turn in 0,0,0 0,90,0 0,180,0 0,270,0 90,0,0 270,0,0; do
        scene "cube$turn" "$DARK, lights = { { type = 'point', intensity = 20, range = 100, shadows = true } },
            camera = { target = (function(x, y)
                x, y = math.rad(x), math.rad(y)
                return { -math.sin(y) * math.cos(x), math.sin(x), -math.cos(y) * math.cos(x) }
            end)($turn), position = { 0, 0, 0 }, fov = 90 },
            objects = { { rotation = { $turn }, children = {
                quad('matte', { 0, 0, -5 }, 30), quad('flat', { 0.3, 0.2, -1 }, 0.2, nil, { 0, 180, 0 }) } } }"
    done
    draw_scenes "$1"
    for turn in 0,0,0 0,90,0 0,180,0 0,270,0 90,0,0 270,0,0; do
        expect_light "cube$turn" 125 75 0
        expect_light "cube$turn" 135 85 0
        expect_light "cube$turn" 100 100 0.8
        expect_light "cube$turn" 115 80 '100 / (25 + 0.775 ^ 2 + 0.975 ^ 2) ^ 1.5'
        expect_light "cube$turn" 198 100 '100 / (25 + 4.925 ^ 2) ^ 1.5' # beside the seam between two faces
    done
}

# 64 lights, of every kind in turn. Each is 0.4 from the wall, and a square half way there shades the left of its pool.
test_each_of_64_lights_casts_its_own_shadow() { # on gl d3d11
    start_content
    scene many "$DARK, lights = (function()
        local lights = {}
        for i = 0, 63 do
            lights[i + 1] = { type = i % 4 < 2 and 'point' or 'spot', position = { i % 8 - 3.5, i // 8 - 3.5, 0.4 }, range = 0.6,
                              intensity = 0.1, shadows = true }
            if i % 4 >= 2 then lights[i + 1].direction, lights[i + 1].innerAngle = { 0, 0, -1 }, 40 end
            if i % 4 == 3 then lights[i + 1].outerAngle = 90 end
        end
        return lights
    end)(), objects = (function()
        local objects = { wall }
        for i = 0, 63 do objects[i + 2] = quad('flat', { i % 8 - 3.6, i // 8 - 3.5, 0.2 }, 0.2, nil, { 0, 180, 0 }) end
        return objects
    end)()"
    draw_scenes "$1"
    local i lit='0.1 * 0.4 / 0.19125 ^ 1.5 * (1 - (0.19125 / 0.36) ^ 2)'
    for i in 0 1 2 3 28 29 30 31 60 61 62 63; do
        expect_light many $((26 + i % 8 * 20)) $((170 - 20 * (i / 8))) 0
        expect_light many $((33 + i % 8 * 20)) $((170 - 20 * (i / 8))) "$lit" "$lit" "$lit" 4
    done
}

test_a_material_that_reads_the_screen_tints_its_shadow() { # on gl d3d11 gl-windows
    start_content
    material lens 'color = texture(kiln_screen, gl_FragCoord.xy * kiln_viewport.zw) * g_Color + vec4(kiln_ambient_color, 0.0);'
    scene glass "light = { direction = { 1, 0, 1 }, color = { 0.8, 0.8, 0.8 }, ambient = { 0.1, 0.1, 0.1 }, shadows = true, shadowSize = 256 },
        objects = { wall, quad('lens', { 8, 0, 8 }, 3, { 1, 0.5, 0, 1 }) }"
    scene bulb "$DARK, lights = { { type = 'point', position = { 0, 0, 10 }, intensity = 50, shadows = true } },
        objects = { wall, quad('lens', { 0, 0, 8 }, 0.4, { 1, 0.5, 0, 1 }) }"
    draw_scenes "$1"
    expect_light glass 100 100 '0.1 + 0.8 * sqrt(0.5)' '0.1 + 0.4 * sqrt(0.5)' 0.1
    expect_light bulb 100 100 0.5 0.25 0
}

# Only one of the two lights' maps changes, so its tile is cleared and the other is kept.
test_a_kept_shadow_follows_a_saved_vertex_shader_and_leaves_its_neighbour_alone() {
    local shift
    start_content
    material raised 'color = g_Color;' 'vertex = "raised.vert"'
    scene live "$DARK, lights = { { type = 'point', position = { -3, 0, 2 }, intensity = 100, range = 3, shadows = true },
                                  { type = 'point', position = { 3, 0, 2 }, intensity = 100, range = 3, shadows = true } },
        objects = { wall, quad('raised', { -3, 0, 1 }, 0.5, nil, { 0, 180, 0 }), quad('flat', { 3, 0, 1 }, 0.5, nil, { 0, 180, 0 }) }"
    for shift in 0 5; do
        write content/raised.vert "#version 330 core
#include \"kiln.glsl\"
out vec2 v_uv;
void main() { v_uv = a_uv; gl_Position = kiln_to_clip(kiln_to_world(a_position) + vec3(0.0, 0.$shift, 0.0)); }"
        kiln build content -o data --platform gl
        ((shift)) || start_app gl game data --scene live.scene --size 200x200
        eventually shows 40 $((80 + 4 * shift)) 255 255 255
        shows 40 $((100 - 4 * shift)) 0 0 0
        shows 160 100 0 0 0
    done
}
