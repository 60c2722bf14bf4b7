# shellcheck shell=bash
# Levels as Blender exports them, against values that are worked out here.
# shellcheck source=lighting_lib.sh
. "$ROOT/tests/e2e/lighting_lib.sh"
# shellcheck source=square_lib.sh
. "$ROOT/tests/e2e/square_lib.sh"

# write_level NAME LIGHT LIGHT_NODE BLIND_POSITION: a white wall in the plane z = 0, seen from z = 5, and a blind of 1 by
# 1. Both are one square mesh, whose material has no highlight. The light is in the exporter's units.
write_level() {
    write_square_gltf "content/$1.gltf" "'asset':{'version':'2.0','generator':'Khronos glTF Blender I/O v4.2.57'},
 'nodes':[{'name':'Wall','mesh':0,'scale':[30,30,30]},{'name':'Blind','mesh':0,'translation':[$4]},
  {'name':'Camera','camera':0,'translation':[0,0,5]},{'name':'Light',$3,'extensions':{'KHR_lights_punctual':{'light':0}}}],
 'cameras':[{'type':'perspective','perspective':{'yfov':1.5707963,'znear':0.1,'zfar':40}}],
 'extensions':{'KHR_lights_punctual':{'lights':[{$2}]}}"
}

DARK='light = { ambient = { 0, 0, 0 }, shadowSize = 256 }'

# A sun of strength 2 is 45 degrees to the right, so the blind at (8, 0, 6) shades (2, 0, 0). A lamp of 1000 W at
# (0, 0, 8) gives 1000 / 4pi^2 at 1 m, and the blind at (1, 0, 6) shades from x = 2 to 6.
write_levels() {
    start_content
    write_level sun "'type':'directional','intensity':1366" "'rotation':[0,0.38268343,0,0.92387953]" 8,0,6
    write_level lamp "'type':'point','intensity':54351.41" "'translation':[0,0,8]" 1,0,6
}

test_a_files_lights_are_as_bright_as_in_blender_and_cast() { # on gl d3d11
    write_levels
    scene sun "level = 'sun.gltf', $DARK"
    scene lamp "level = 'lamp.gltf', $DARK"
    scene open "level = 'lamp.gltf', $DARK, objects = { { name = 'Blind', shadows = false } }"
    scene model "objects = { { model = 'sun.gltf', lightShadows = true } },
        light = { direction = { 0, 0, 1 }, color = { 0.1, 0.1, 0.1 }, ambient = { 0, 0, 0 }, shadowSize = 256 }"
    scene huge "lights = { { position = { 0, 0, 1 }, intensity = 1e36 } }, objects = { wall }"
    kiln build content -o data --platform "$1" --warnings-as-errors
    run_app "$1" view data --shots shots --size 200x200
    local sunlit='2 / 3.14159 * sqrt(0.5)' lamplit='25.33 * 8 / (64 + 9) ^ 1.5'
    expect_light sun 100 100 "$sunlit" '' '' 4
    expect_light sun 140 100 0
    expect_light lamp 40 100 "$lamplit" '' '' 4
    expect_light lamp 160 100 0
    expect_light open 160 100 "$lamplit" '' '' 4
    expect_light model 100 100 "0.1 + $sunlit" '' '' 4
    expect_light model 140 100 0.1 '' '' 4
    expect_light huge 100 100 1
    expect_light huge 5 5 1
}

test_kiln_view_shows_a_file_with_lights_and_a_camera_as_a_level() {
    write_levels
    write content/a.scene "return { level = 'sun.gltf' }"
    kiln preview content/a.scene --root content -o scene.png --size 40x40
    kiln view content/sun.gltf --screenshot level.png --size 40x40
    pixels compare level.png scene.png 0 100
    kiln view content/sun.gltf --model --screenshot model.png --size 40x40
    expect_status 1 pixels compare model.png scene.png 8 90
}

test_the_viewer_flies() {
    start_content
    scene far "objects = { quad('flat', { 0, 0, -20 }, 100, { 1, 0, 0, 1 }), quad('flat', { 0, 0, 4 }, 1, { 0, 1, 0, 1 }) }"
    kiln build content -o data --platform gl
    start_app gl view data --scene far.scene --fly --size 200x200
    eventually shows 100 100 0 255 0
    tap_until w shows 100 100 255 0 0 # through the green square, and with no wireframe
}
