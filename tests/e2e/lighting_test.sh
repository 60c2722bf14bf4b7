# shellcheck shell=bash
# Shadows, lamps, environments, tone mapping, post effects and exact transparency, against values that are worked out here.
# shellcheck source=installed_lib.sh
. "$ROOT/tests/e2e/installed_lib.sh"
# shellcheck source=lighting_lib.sh
. "$ROOT/tests/e2e/lighting_lib.sh"

# The sun is 45 degrees to the right, so a caster at (8 + x, y, 8), behind the camera, shades (x, y, 0).
SUN='direction = { 1, 0, 1 }, color = { 0.8, 0.8, 0.8 }, ambient = { 0.1, 0.1, 0.1 }'

test_each_kind_of_surface_casts_its_own_shadow_from_the_sun() { # on gl d3d11 dxvk gl-windows
    start_content
    material cut 'if (v_uv.x < 0.5) discard; color = g_Color;'
    material ghost 'color = g_Color;' 'castShadows = false'
    material stain 'color = g_Color;' 'blend = "multiply"'
    material glow 'color = g_Color;' 'blend = "additive"'
    material raised 'color = g_Color;' 'vertex = "raised.vert"'
    write content/raised.vert <<'END'
#version 330 core
#include "kiln.glsl"
out vec2 v_uv;
void main() { v_uv = a_uv; gl_Position = kiln_to_clip(kiln_to_world(a_position) + vec3(0.0, 1.0, 0.0)); }
END
    scene shadows "light = { $SUN, shadows = true, shadowSize = 1024, shadowDistance = 20 }, objects = { wall,
        quad('flat', { 9, 0, 8 }, 2), quad('cut', { 5, 0, 8 }, 2), quad('glass', { 9, 3, 8 }, 2, { 1, 1, 1, 0.75 }),
        quad('ghost', { 5, 3, 8 }, 2), quad('stain', { 9, -3, 8 }, 2, { 1, 0.5, 0, 1 }), quad('glow', { 5, -3, 8 }, 2),
        quad('raised', { 12, 0, 8 }, 1), quad('flat', { 904, -3, 900 }, 1, nil, { 0, 180, 0 }),
        quad('glass', { 12, 3, 8 }, 1, { 1, 1, 1, 0.75 }, { 0, 180, 0 }) }"
    draw_scenes "$1"
    local lit='0.1 + 0.8 * sqrt(0.5)'
    expect_light shadows 97 100 "$lit"
    expect_light shadows 102 100 0.1
    expect_light shadows 137 100 0.1
    expect_light shadows 142 100 "$lit"
    expect_light shadows 120 82 0.1
    expect_light shadows 120 77 "$lit"
    expect_light shadows 30 100 "$lit" # the half that the cut-out discards
    expect_light shadows 50 100 0.1
    expect_light shadows 120 40 '0.1 + 0.25 * 0.8 * sqrt(0.5)'
    expect_light shadows 180 40 '0.1 + 0.25 * 0.8 * sqrt(0.5)' # with its back to the sun
    expect_light shadows 40 40 "$lit"
    expect_light shadows 120 160 "$lit" '0.1 + 0.5 * 0.8 * sqrt(0.5)' 0.1
    expect_light shadows 40 160 "$lit"
    expect_light shadows 180 100 "$lit" # where it would be without its vertex shader
    expect_light shadows 180 80 0.1
    expect_light shadows 180 160 0.1 # far away, and facing away from the sun
}

test_a_shadows_edge_stays_put_while_the_camera_moves() { # on gl d3d11
    start_content
    local shift x
    for shift in 0 0.35; do
        scene "shifted$shift" "light = { $SUN, shadows = true, shadowSize = 64 },
            camera = { position = { $shift, 0, 5 }, target = { $shift, 0, 0 }, height = 10, far = 10 },
            objects = { wall, quad('flat', { 9, 0, 8 }, 2, nil, { 0, 0, 20 }) }"
    done
    draw_scenes "$1"
    for x in 92 96 100 104 108 112; do
        # shellcheck disable=SC2046
        pixels expect shifted0.35.png $((x - 7)) 100 $(pixels at shifted0.png "$x" 100) 2
    done
    expect_light shifted0 120 100 0.1
}

test_a_surface_at_a_grazing_angle_does_not_shadow_itself() { # on gl d3d11
    start_content
    local flag
    for flag in true false; do
        scene "grazing-$flag" "light = { direction = { 5, 4, 1 }, color = { 3, 3, 3 }, shadows = $flag, shadowSize = 256 },
            objects = { wall }"
    done
    draw_scenes "$1"
    pixels compare grazing-true.png grazing-false.png 2 100
}

test_static_objects_cast_the_shadows_that_moving_ones_do() { # on gl d3d11
    start_content
    local flag
    for flag in true false; do
        scene "static-$flag" "light = { $SUN, shadows = true, shadowSize = 256 }, objects = { wall, { static = $flag,
            children = (function()
                local casters = {}
                for i = 0, 899 do casters[i + 1] = quad('flat', { i % 30 - 10, i // 30 - 15, 8 + i % 3 }, 0.5) end
                return casters
            end)() } }"
    done
    draw_scenes "$1"
    pixels compare static-true.png static-false.png 2 100
}

# The ball's shadow is round, with a radius of 80 pixels.
test_a_caster_far_behind_the_camera_keeps_its_detail() { # on gl d3d11
    start_content
    write content/detailed.mesh 'return { shape = "sphere", lod = true }'
    scene distant "light = { direction = { 0, 0, 1 }, color = { 0.8, 0.8, 0.8 }, ambient = { 0, 0, 0 }, shadows = true, shadowSize = 512 },
        objects = { wall, { mesh = 'detailed.mesh', material = 'flat.material', position = { 0, 0, 900 }, scale = 8 } }"
    draw_scenes "$1"
    (($(pixels find distant.png 0 0 0 100 | cut -d ' ' -f 1) > 19000)) || fail "a distant caster has lost its detail"
}

test_a_point_light_falls_off_with_distance_and_ends_at_its_range() { # on gl d3d11
    start_content
    scene lamp 'lights = { { type = "point", position = { 0.025, -0.025, 2 }, intensity = 2, range = 4 } }, objects = { wall }'
    draw_scenes "$1"
    expect_light lamp 100 100 '2 / 4 * (1 - (4 / 16) ^ 2)'
    expect_light lamp 140 100 '2 / 8 * sqrt(0.5) * (1 - (8 / 16) ^ 2)'
    expect_light lamp 172 100 0
}

test_a_spot_light_casts_shadows_within_its_cone() { # on gl d3d11 dxvk
    start_content
    scene spot "light = { color = { 0, 0, 0 }, ambient = { 0, 0, 0 }, shadowSize = 512 },
        lights = { { type = 'spot', position = { 0, 0, 12 }, direction = { 0, 0, -1 }, color = { 1, 0.5, 0 },
                     intensity = 72, range = 100, innerAngle = 15, outerAngle = 20, shadows = true } },
        objects = { wall, quad('flat', { 0.5, 0.5, 6 }, 1) }"
    draw_scenes "$1"
    expect_light spot 96 100 0.5 0.25 0
    expect_light spot 103 96 0
    expect_light spot 137 63 0
    expect_light spot 143 96 '72 * 12 / (144 + 2.175 ^ 2) ^ 1.5' '36 * 12 / (144 + 2.175 ^ 2) ^ 1.5' 0
    expect_light spot 10 100 0
}

test_each_of_1024_lights_reaches_its_own_pixel() { # on gl d3d11
    start_content
    scene lamps 'objects = { wall }, lights = (function()
        local lamps = {}
        for i = 0, 1023 do
            lamps[i + 1] = { type = "point", position = { i % 32 * 0.3 - 4.775, i // 32 * 0.3 - 4.775, 0.02 }, range = 0.04 }
        end
        return lamps
    end)()'
    draw_scenes "$1"
    expect_equal "$(pixels find lamps.png 255 255 255 0 | cut -d ' ' -f 1)" 1024
}

test_white_spheres_of_every_finish_vanish_in_an_even_environment() { # on gl d3d11 dxvk gl-windows
    start_content
    local finish spheres='' x=0
    for finish in {0,0.25,0.5,0.75,1},{0,0.5,1}; do
        write "content/$finish.material" "return { effect = 'kiln/standard.effect',
            uniforms = { g_Roughness = ${finish%,*}, g_Metallic = ${finish#*,} } }"
        x=$((x + 1))
        spheres+="{ mesh = 'sphere.mesh', material = '$finish.material', position = { $((x % 4 * 2 - 3)), $((x / 4)) * 2 - 3, 0 }, scale = 1.8 },"
    done
    scene furnace "environment = { gradient = { zenith = { 0.5, 0.5, 0.5 }, horizon = { 0.5, 0.5, 0.5 }, ground = { 0.5, 0.5, 0.5 } } },
        camera = { position = { 0, 0, 9 }, fov = 90 }, objects = { $spheres }"
    draw_scenes "$1"
    # 0.5 is 188, and 5% more or less is within 4 of that.
    expect_equal "$(pixels find furnace.png 188 188 188 4 | cut -d ' ' -f 1)" 40000
}

test_a_mirror_shows_the_sky_behind_the_camera() { # on gl d3d11
    start_content
    write content/mirror.material 'return { effect = "kiln/standard.effect", uniforms = { g_Roughness = 0, g_Metallic = 1 } }'
    scene sky "environment = { gradient = { zenith = { 1, 0, 0 }, horizon = { 0, 0, 0 }, ground = { 0, 0, 1 } }, intensity = 0.5 },
        camera = { position = { 0, -5, 0 }, target = { 0, 0, 0 }, fov = 20 },
        objects = { quad('mirror', { 0, 0, 0 }, 0.2, nil, { 90, 0, 0 }) }"
    draw_scenes "$1"
    expect_light sky 100 85 0.5 0 0 4
    expect_light sky 100 100 0 0 0.5 4
}

test_fog_thickens_exponentially_from_its_start() { # on gl d3d11 dxvk
    start_content
    scene fog "light = { color = { 0, 0, 0 }, ambient = { 0.8, 0.8, 0.8 } }, fog = { color = { 0, 0, 1 }, density = 0.25, start = 1 },
        objects = { wall }"
    draw_scenes "$1"
    expect_light fog 100 100 '0.8 * exp(-1)' '0.8 * exp(-1)' '0.8 * exp(-1) + 1 - exp(-1)'
}

test_each_tone_mapping_follows_its_curve() { # on gl d3d11 dxvk
    start_content
    local tone objects="objects = { quad('flat', { -2, 0, 0 }, 2, { 4, 2, 1, 1 }), quad('flat', { 2, 0, 0 }, 2, { 1, 0.5, 0.25, 1 }),
                                    quad('flat', { 0.025, 3, 0 }, 2, { 500, 500, 500, 1 }),
                                    quad('flat', { 0.025, -3, 0 }, 2, { 2, 2, 2, 1 }) }"
    for tone in none neutral filmic; do
        scene "$tone" "toneMapping = '$tone', exposure = 0.5, $objects"
    done
    draw_scenes "$1"
    local peak='(1 - 0.24 ^ 2 / (1.96 - 0.52))' kept
    kept="1 / (1 + 0.15 * (1.96 - $peak))"
    expect_light none 60 100 1 1 0.5
    expect_light none 140 100 0.5 0.25 0.125
    expect_light neutral 140 100 0.46 0.21 0.085
    expect_light neutral 60 100 "$peak" "$peak * (1 - $kept * (1 - 0.96 / 1.96))" "$peak * (1 - $kept * (1 - 0.46 / 1.96))"
    expect_light filmic 60 100 '2 * 5.05 / (2 * 5.45 + 0.14)' '2.54 / 3.16' '0.5 * 1.285 / (0.5 * 1.805 + 0.14)'
    expect_light none 120 40 0.5 # half covered by a light of 250
    expect_light none 120 160 0.5 # and by one of 1
}

test_only_what_is_brighter_than_white_blooms() { # on gl d3d11 dxvk
    start_content
    scene bloom "bloom = 0.5, objects = { quad('flat', { -3, 0, 0 }, 1, { 20, 0, 0, 1 }), quad('flat', { 3, 0, 0 }, 1, { 0, 1, 0, 1 }) }"
    draw_scenes "$1"
    expect_light bloom 160 100 0 1 0 40
    local red green
    read -r red green _ < <(pixels at bloom.png 56 100)
    ((red > 100 && green == 0)) || fail "the bright quad has no glow: $red $green"
    read -r _ green _ < <(pixels at bloom.png 173 100)
    expect_equal "$green" 0
}

test_a_level_between_two_steps_is_dithered() { # on gl d3d11
    start_content
    # Squares of 1,600 pixels, at 30 and at 30.5 of sRGB's 255.
    scene dither "exposure = 2, objects = { quad('flat', { -2, 0, 0 }, 2, { 0.006492, 0, 0, 1 }),
        quad('flat', { 2, 0, 0 }, 2, { 0, 0.006670, 0, 1 }) }"
    draw_scenes "$1"
    local green
    expect_equal "$(pixels find dither.png 30 0 0 0 | cut -d ' ' -f 1)" 1600
    read -r green _ < <(pixels find dither.png 0 31 0 0)
    ((green > 640 && green < 960)) || fail "half a step is dithered as $green of 1600"
}

test_post_effects_run_in_order_and_read_the_depth() { # on gl d3d11 dxvk gl-windows
    start_content
    material swap 'color = vec4(texture(kiln_screen, v_uv).bgr * 0.25, 1.0);'
    material measure 'color = texture(kiln_screen, v_uv); color.g = v_uv.y > 0.5 ? kiln_depth_to_distance(texture(kiln_depth, v_uv).r) / 50.0 : 0.0;'
    scene post "post = { 'swap.material', 'measure.material' }, objects = { quad('flat', { 0, 2, 0 }, 2, { 2, 0, 0, 1 }) }"
    draw_scenes "$1"
    expect_light post 100 60 0 '5 / 50' 0.5
    expect_light post 20 60 0 '40 / 50' 0
    expect_light post 100 140 0
}

# The stack's middles are in the opposite order to its surfaces at x = 4.
test_per_pixel_transparency_orders_what_sorting_cannot() { # on gl d3d11 dxvk gl-windows
    start_content
    local mode
    material sunk 'color = g_Color; gl_FragDepth = v_uv.x < 0.5 ? 0.1 : 0.9;' 'blend = "alpha"'
    for mode in sorted perPixel; do
        scene "$mode" "transparency = '$mode', camera = { position = { 0, 0, 20 }, height = 10, far = 40 }, objects = (function()
            local objects = { quad('glass', { 0, 3, 0 }, { 8, 2, 1 }, { 1, 0, 0, 0.5 }, { 0, 30, 0 }),
                              quad('glass', { 0, 3, 0 }, { 8, 2, 1 }, { 0, 1, 0, 0.5 }, { 0, -30, 0 }),
                              quad('flat', { 3, 3, 0 }, 0.5, { 0, 0, 1, 1 }),
                              quad('glass', { 3, -3, 0 }, 2, { 1, 0, 0, 0.5 }), quad('sunk', { 3, -3, 1 }, 2, { 0, 1, 0, 0.5 }) }
            for i = 1, 6 do
                objects[#objects + 1] = quad('glass', { 0, 0, -0.1 * i }, { 10, 2, 1 }, { i % 2, i // 4, i / 6, 0.4 }, { 0, -4 * i, 0 })
            end
            for i = 1, 9 do
                objects[#objects + 1] = quad('glass', { 0, -3, -i }, 2, { i % 2, 0, i / 9, 0.3 })
            end
            return objects
        end)()"
    done
    draw_scenes "$1"
    local through='0.4 * 0.6 ^' near far
    expect_light perPixel 60 40 0.5 0.25 0
    expect_light perPixel 140 40 0.25 0.5 0
    expect_light perPixel 160 40 0 0.5 0.5 # an opaque square between the two
    expect_light perPixel 150 160 0.25 0.5 0 # by the depths that a shader gives
    expect_light perPixel 170 160 0.5 0.25 0
    expect_light sorted 60 40 0.25 0.5 0
    expect_light perPixel 180 100 "$through 1 + $through 3 + $through 5" "$through 0 + $through 1 + $through 2" \
        "(6 * $through 0 + 5 * $through 1 + 4 * $through 2 + 3 * $through 3 + 2 * $through 4 + $through 5) / 6" 3
    near=$(pixels at perPixel.png 100 160)
    far=$(pixels at sorted.png 100 160)
    expect_equal "$near" "$far"
}

test_per_pixel_transparency_counts_each_layer_of_nested_shells_once() { # on gl d3d11
    start_content
    material shell 'color = g_Color;' 'blend = "alpha", faceCulling = false'
    scene nested "transparency = 'perPixel', camera = { position = { 0, 9, 1 }, height = 1 }, objects = {
        parts.ball('shell', 2, { 0, 0, 1, 0.5 }), parts.ball('shell', 3, { 1, 0, 0, 0.5 }) }"
    draw_scenes "$1"
    # Red, blue, blue and red give 9/16 and 6/16, on the triangles' edges too.
    expect_equal "$(pixels find nested.png 198 0 165 2 | cut -d ' ' -f 1)" 40000
}

test_the_manuals_example_is_lit_in_front_and_grey_far_away() {
    copy_content
    awk '/^```/ { file = ""; is_source = /lua|glsl/; next }
         is_source && file == "" { file = "content/" $2 }
         file != "" { print >file }' "$ROOT/docs/lighting.md"
    kiln build content -o data --platform gl --warnings-as-errors
    screenshot gl game data dusk.png --scene scenes/dusk.scene --size 200x200
    local red green blue
    read -r red green blue < <(pixels at dusk.png 100 80)
    ((red > green + 20 && green > blue)) || fail "the sphere is not clay: $red $green $blue"
    read -r red green blue < <(pixels at dusk.png 100 2)
    ((red > 50 && red == green && green == blue)) || fail "the sky is not grey: $red $green $blue"
}

test_a_running_game_takes_up_a_saved_post_effect_and_environment() {
    start_content
    material tint 'color = texture(kiln_screen, v_uv);'
    local sky="post = { 'tint.material' }, environment = { image = 'sky.hdr' }"
    scene live "$sky"
    write_image content/sky.hdr 8 4 3 1 0 0
    kiln build content -o data --platform gl
    start_app gl game data --scene live.scene --size 200x200
    eventually shows 100 100 255 0 0
    write_image content/sky.hdr 8 4 3 0 1 0
    kiln build content -o data --platform gl
    eventually shows 100 100 0 255 0
    material tint 'color = texture(kiln_screen, v_uv).rbga;'
    kiln build content -o data --platform gl
    eventually shows 100 100 0 0 255
}

test_a_target_is_sampled_the_right_way_up_and_views_share_a_frame() { # on gl d3d11 dxvk
    start_content
    write content/screen.frag <<'END'
#version 330 core
uniform sampler2D g_Picture;
in vec2 v_uv;
out vec4 color;
void main() { vec4 seen = texture(g_Picture, v_uv); color = v_uv.x < 0.5 ? seen : vec4(seen.aaa, 1.0); }
END
    write content/screen.effect 'return { fragment = "screen.frag", textures = { g_Picture = { usage = "color", default = "black" } } }'
    write content/screen.material 'return { effect = "screen.effect" }'
    build_game "${1/dxvk/d3d11}" views
    if [ "$1" = dxvk ]; then
        wine_command dxvk build/windows/game.exe
        GAME=("${APP_COMMAND[@]}")
    fi
    expect_status 0 "${GAME[@]}" "build/$([ "$1" = gl ] || echo windows/)data/${1/dxvk/d3d11}"
    # The target: a red square above a half-clear green one on blue, and on its right the alpha of the same.
    expect_light target 60 60 1 0 0
    expect_light target 60 140 0 0.5 0.5
    expect_light target 20 100 0 0 1
    expect_light target 140 60 0.25
    expect_light target 140 140 1
    # Two views side by side in the top half, of which the second is upside down and twice as bright.
    expect_light split 30 30 1 0 0
    expect_light split 10 50 0 0 0.25
    expect_light split 170 70 1 0 0
    expect_light split 190 50 0 0 0.5
    expect_light split 100 150 0
    expect_text stdout "ray from 0.10 0.10 4.90 along 0.58 0.58 -0.58"
    expect_text stdout "ray from -2.00 2.00 4.90 along 0.00 0.00 -1.00"
    expect_text stdout "pixel 170.00 70.00 at depth 5.00"
}
