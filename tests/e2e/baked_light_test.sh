# shellcheck shell=bash
# Baked light as the engine draws it, in tiny rooms whose light can be worked out.
# shellcheck source=lighting_lib.sh
. "$ROOT/tests/e2e/lighting_lib.sh"
# shellcheck source=square_lib.sh
. "$ROOT/tests/e2e/square_lib.sh"

DAYLIGHT='light = { color = { 0, 0, 0 }, ambient = { 1, 1, 1 }, shadows = false }'

# standard NAME UNIFORMS [KEYS]
standard() {
    write "content/$1.material" "return { effect = 'kiln/standard.effect', uniforms = { $2 }, ${3:-} }"
}

# A room is a cube of 2 around the origin. From its camera, the far wall fills the pixels from 50 to 150.
start_rooms() {
    start_content
    write content/cube.mesh 'return { shape = "cube" }'
    write content/rooms.lua <<'END'
local rooms = {}
local sides = { { { 0, 0, -1 }, { 0, 0, 0 } }, { { 0, 0, 1 }, { 0, 180, 0 } }, { { -1, 0, 0 }, { 0, 90, 0 } },
                { { 1, 0, 0 }, { 0, -90, 0 } }, { { 0, -1, 0 }, { -90, 0, 0 } }, { { 0, 1, 0 }, { 90, 0, 0 } } }
-- The materials are for the far, near, left and right walls, the floor and the ceiling. The first fills any gaps.
function rooms.room(materials, thickness, turn)
    local walls = {}
    for i, side in ipairs(sides) do
        local at, out = side[1], 1 + (thickness or 0) / 2
        walls[i] = { mesh = thickness and "cube.mesh" or "plane.mesh", material = (materials[i] or materials[1]) .. ".material",
                     position = { at[1] * out, at[2] * out, at[3] * out }, rotation = side[2],
                     scale = thickness and { 2 + 2 * thickness, 2 + 2 * thickness, thickness } or 2 }
    end
    return { static = true, rotation = { 0, turn or 0, 0 }, children = walls }
end
function rooms.ball(material, position, scale)
    return { mesh = "sphere.mesh", material = material .. ".material", position = position, scale = scale }
end
return rooms
END
}

# baked NAME OBJECTS [KEYS]
baked() {
    scene "$1" "bake = { quality = 'draft' },
        camera = { position = { 0, 0, 0.9 }, target = { 0, 0, 0 }, fov = 2 * math.deg(math.atan(2 / 1.9)), near = 0.05 },
        objects = (function() local room, ball = require('rooms').room, require('rooms').ball return { $2 } end)(), ${3:-}"
}

# count_pixels PICTURE R G B [TOLERANCE]
count_pixels() {
    pixels find "$1.png" "${@:2:3}" "${5:-2}" | cut -d ' ' -f 1
}

draw_rooms() {
    kiln build content -o data --platform "$1"
    run_app "$1" view data --shots shots --size 200x200 "${@:2}"
}

# Each wall gives 0.2 and reflects half of what it gets, so all the light in the room is 0.4. A draft's probes are noisy.
test_an_emissive_room_converges_on_its_walls_and_on_moving_balls_of_any_effect() { # on gl d3d11
    start_rooms
    standard glowing 'g_MatColor = { 0.5, 0.5, 0.5 }, g_Emissive = { 0.2, 0.2, 0.2 }, g_Roughness = 1'
    standard veil 'g_Roughness = 1, g_Alpha = 0.5' 'options = { ALPHA_MODE = "blend" }'
    write content/own.vert '#version 330 core
#include "kiln.glsl"
out vec3 at, facing;
void main() { at = kiln_to_world(a_position); facing = kiln_normal_to_world(a_normal); gl_Position = kiln_to_clip(at); }'
    write content/own.frag '#version 330 core
#include "kiln.glsl"
in vec3 at, facing;
out vec4 color;
void main() { kiln_surface surface = kiln_new_surface(at, facing); surface.color.gb *= 0.5; color = vec4(kiln_shade(surface), 1.0); }'
    write content/own.effect 'return { vertex = "own.vert", fragment = "own.frag" }'
    write content/own.material 'return { effect = "own.effect" }'
    local objects="room { 'glowing' }, ball('matte', { 0, 0, 0 }, 0.4), ball('own', { 0.5, 0, 0 }, 0.3), ball('veil', { -0.5, 0, 0 }, 0.3)"
    baked sorted "$objects" "$DAYLIGHT"
    baked peeled "$objects" "$DAYLIGHT, transparency = 'perPixel'"
    draw_rooms "$1"
    expect_light sorted 100 60 '0.2 / (1 - 0.5)' '' '' 4
    expect_light sorted 100 185 '0.2 / (1 - 0.5)' '' '' 4
    expect_light sorted 100 100 0.4 '' '' 10
    expect_light sorted 153 100 0.4 '0.4 * (0.04 + 0.96 / 2)' '0.4 * (0.04 + 0.96 / 2)' 10
    expect_light sorted 47 100 0.4 '' '' 10
    pixels compare sorted.png peeled.png
    # The six walls share a draw.
    expect_equal "$(screenshot "$1" game data game.png --scene sorted.scene --size 64x64 --stats | jq .draw_calls)" 4
}

test_a_sealed_room_under_a_bright_sun_is_black() { # on gl d3d11
    local name
    start_rooms
    standard grey 'g_MatColor = { 0.7, 0.7, 0.7 }, g_Roughness = 0.5'
    local day='light = { direction = { 1, 2, 0.6 }, color = { 3, 3, 3 }, ambient = { 1, 1, 1 }, shadowSize = 1024, shadowDistance = 10 }'
    local floor="{ mesh = 'plane.mesh', material = 'grey.material', static = true, position = { 0, -0.9, 0 }, rotation = { -90, 0, 0 }, scale = 5 }"
    baked boxes "room({ 'grey' }, 0.1), ball('grey', { 0.79, 0, -0.5 }, 0.4)" "$day"
    baked planes "room { 'grey' }, ball('grey', { 0.7, 0, -0.5 }, 0.4)" "$day"
    baked turned "room({ 'grey' }, 0.1, 30), $floor, ball('grey', { 0.4, -0.6, -0.5 }, 0.4)" "$day"
    draw_rooms "$1"
    for name in boxes planes turned; do
        expect_equal "$name $(count_pixels $name 0 0 0)" "$name 40000"
    done
}

# The walls, the ceiling and a ball all glow alike, so the whole floor is as bright as they are, whether it is matte or
# a mirror. It is thin and runs on beneath the walls, and it is darker outside and below.
test_a_floor_has_no_dark_patch_in_a_corner_or_beside_a_ball() {
    local floor
    start_rooms
    standard glowing 'g_MatColor = { 0, 0, 0 }, g_Emissive = { 0.4, 0.4, 0.4 }, g_Roughness = 1' 'options = { DOUBLE_SIDED = true }'
    standard mirror 'g_Metallic = 1, g_Roughness = 0'
    for floor in matte mirror; do
        scene $floor "bake = { quality = 'draft', texelsPerUnit = 16 }, light = { color = { 0, 0, 0 }, ambient = { 0, 0, 0 } },
            camera = { position = { 0, 2.8, 0.5 }, target = { 1.6, 0, -2.4 }, fov = 50 },
            objects = (function()
                local function box(position, scale, material)
                    return { mesh = 'cube.mesh', material = material or 'glowing.material', position = position, scale = scale }
                end
                return { { static = true, children = {
                    box({ 0, -0.05, 0 }, { 14, 0.1, 14 }, '$floor.material'), box({ 0, 3, 0 }, { 6.2, 0.1, 8.2 }),
                    box({ -3, 1.5, 0 }, { 0.1, 3, 8 }), box({ 3, 1.5, 0 }, { 0.1, 3, 8 }),
                    box({ 0, 1.5, -4 }, { 6, 3, 0.1 }), box({ 0, 1.5, 4 }, { 6, 3, 0.1 }),
                    require('rooms').ball('glowing', { 1, 0.5, -1.5 }, 1) } } }
            end)()"
    done
    draw_rooms gl
    expect_equal "$(count_pixels matte 170 170 170 25) $(count_pixels mirror 170 170 170 25)" '40000 40000'
}

# A red wall stands on a floor under a black sky, and fills half the view from its foot. Every surface reflects 0.04 of
# any colour, so black is not quite black. The floor gives red back to the wall, which adds about a tenth.
test_a_red_wall_tints_the_floor_and_a_mirror_ball_shows_the_room() { # on gl d3d11
    start_rooms
    standard black 'g_MatColor = { 0, 0, 0 }, g_Roughness = 1'
    standard red 'g_MatColor = { 0.8, 0, 0 }, g_Roughness = 1'
    standard mirror 'g_Metallic = 1, g_Roughness = 0'
    standard red_light 'g_MatColor = { 0, 0, 0 }, g_Emissive = { 0.8, 0, 0 }, g_Roughness = 1'
    standard green_light 'g_MatColor = { 0, 0, 0 }, g_Emissive = { 0, 0.6, 0 }, g_Roughness = 1'
    standard blue_light 'g_MatColor = { 0, 0, 0 }, g_Emissive = { 0, 0, 0.4 }, g_Roughness = 1'
    baked tinted "{ static = true, children = { quad('red', { 0, 1, -1 }, 4), quad('matte', { 0, -1, 0 }, 2, nil, { -90, 0, 0 }) } }" \
        'light = { direction = { 0, 0, 1 }, color = { 1, 1, 1 }, ambient = { 0, 0, 0 }, shadowSize = 256 }'
    baked mirrored "room { 'black', 'blue_light', 'red_light', 'green_light' }, ball('mirror', { 0, 0, 0 }, 0.6)" \
        "$DAYLIGHT"
    draw_rooms "$1"
    expect_light tinted 100 152 '0.84 / 2 * 1.1' '0.04 / 2' '0.04 / 2' 5
    expect_light mirrored 100 100 0.007 0.007 0.4 10
    expect_light mirrored 78 100 0.8 0.007 0.007 10
    expect_light mirrored 122 100 0.007 0.6 0.007 10
}

test_ambient_occlusion_adds_only_moving_objects_to_a_bake_and_the_viewer_shows_its_parts() { # on gl d3d11
    local what red
    start_rooms
    standard glowing 'g_MatColor = { 0.5, 0, 0 }, g_Emissive = { 0.2, 0.2, 0.2 }, g_Roughness = 1'
    baked plain "room { 'glowing' }, ball('glowing', { 0, -0.7, -0.3 }, 0.6)"
    baked occluded "room { 'glowing' }, ball('glowing', { 0, -0.7, -0.3 }, 0.6)" 'ambientOcclusion = true'
    scene outside "bake = { quality = 'draft' }, objects = { { static = true, children = { quad('glowing', { 0, 0, -9 }, 1) } } },
        camera = { position = { 0, 0, -7 }, target = { 0, 0, -9 } }, light = { color = { 0, 0, 0 }, ambient = { 0, 2, 0 } }"
    draw_rooms "$1"
    # Ambient occlusion leaves a lightmapped corner as it is, and darkens the floor under a moving ball.
    expect_light occluded 51 51 0.4 0.2 0.2 4
    expect_light plain 115 183 0.4 0.2 0.2 4
    read -r red _ < <(pixels at occluded.png 115 183)
    ((red < 163)) || fail "the floor under the ball is not dimmed: $red"
    for what in light texels; do
        screenshot "$1" view data $what.png --scene plain.scene --size 200x200 --show $what
    done
    expect_light light 100 155 0.4 0.2 0.2 4
    # The far wall, which shows 0.8 of the pattern's 0.2 and 0.8, is a quarter of the picture.
    (($(count_pixels texels 111 111 111) > 4000 && $(count_pixels texels 209 209 209) > 4000)) || fail 'there are no squares'
    expect_light texels 100 160 '0.1 * 0.8' '0.25 * 0.8' '0.8 * 0.8' 12
    # Under a green sky, a probe is green.
    screenshot "$1" view data outside.png --scene outside.scene --size 200x200 --show probes
    (($(count_pixels outside 0 255 0 60) > 200)) || fail 'there are no probes'
}

# The level is one single-sided square, which faces away from the camera and the sun.
test_a_baked_level_shows_its_back_faces_unless_told_not_to() { # on gl d3d11
    start_content
    write_square_gltf content/away.gltf "'asset':{'version':'2.0'},'nodes':[{'mesh':0,'rotation':[0,1,0,0],'scale':[2,2,2]}]"
    local keys="level = 'away.gltf', objects = { { static = true, children = { quad('matte', { 3, 0, 0 }, 2, nil, { 0, 180, 0 }) } } },
        light = { direction = { 0, 0, 1 }, color = { 0.3, 0, 0 }, ambient = { 0, 0.5, 0 }, shadowSize = 256 }"
    scene both "bake = { quality = 'draft', texelsPerUnit = 4 }, $keys"
    scene culled "bake = { quality = 'draft', texelsPerUnit = 4, backFaces = false }, $keys"
    draw_rooms "$1"
    expect_light both 100 100 0.3 0.5 0 4
    expect_light both 160 100 0
    expect_light culled 100 100 0
}

test_a_running_game_takes_a_new_bake() {
    start_rooms
    standard glowing 'g_MatColor = { 0, 0, 0 }, g_Emissive = { 1, 0, 0 }'
    baked room "room { 'glowing' }, ball('matte', { 0, 0, 0 }, 0.8)" "$DAYLIGHT"
    kiln build content -o data --platform gl
    start_app gl game data --scene room.scene --size 200x200
    eventually shows 100 100 255 0 0 20
    standard glowing 'g_MatColor = { 0, 0, 0 }, g_Emissive = { 0, 0, 1 }'
    kiln build content -o data --platform gl
    eventually shows 100 100 0 0 255 20
}

test_a_baked_level_draws_no_shadow_maps_for_a_black_sun() {
    start_rooms
    standard dim 'g_MatColor = { 0.1, 0.1, 0.1 }'
    baked dark "room { 'dim' }" 'light = { color = { 0, 0, 0 }, shadowSize = 128 }'
    baked sunny "room { 'dim' }" 'light = { color = { 0, 0, 1 }, shadowSize = 128 }'
    kiln build content -o data --platform gl
    for name in dark sunny; do
        screenshot gl game data $name.png --scene $name.scene --size 32x32 --frames 1 --stats >$name.json
    done
    jq -se 'map(.shadow_maps_drawn) == [0, 4]' dark.json sunny.json >/dev/null ||
        fail "the wrong maps were drawn: $(cat dark.json sunny.json)"
}
