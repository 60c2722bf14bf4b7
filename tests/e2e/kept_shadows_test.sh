# shellcheck shell=bash
# Shadow maps that are kept from frame to frame, and redrawn only in part, give the pixels of a fresh frame.
# shellcheck source=lighting_lib.sh
. "$ROOT/tests/e2e/lighting_lib.sh"

# write_yard NAME OBJECTS: two characters among pillars, under the sun, a point light and a spot light. One pillar's
# vertex hook puts it well outside its box, and the cascades are no whole number of texels to a block.
write_yard() {
    write "content/$1.scene" "local quad = require('parts').quad
local objects = { { name = 'hero', model = 'spine.gltf', clip = 'Sway', scale = 0.08 },
                  { model = 'spine.gltf', clip = 'Sway', scale = 0.08, position = { -3, 0, -3 } },
                  { mesh = 'sphere.mesh', material = 'shifted.material', position = { 0.5, 0.5, -1 } },
                  quad('matte', { 0, 0, 0 }, 40, nil, { -90, 0, 0 }), $2 }
for i = 0, 48 do
    objects[#objects + 1] = { mesh = 'sphere.mesh', material = 'matte.material', scale = { 0.4, 2, 0.4 }, static = true,
                              position = { i % 7 * 2 - 6.4, 0.5, i // 7 * 2 - 7 } }
end
return { camera = { position = { 0, 4, 5 }, target = { 0, 0, -1 } }, objects = objects, player = 'hero',
         light = { direction = { 2, 2, 1 }, shadows = true, shadowSize = 500, shadowDistance = 30 },
         lights = { { type = 'point', position = { 1, 1, 1 }, intensity = 2, range = 20, shadows = true },
                    { type = 'spot', position = { -1, 4, 0 }, intensity = 9, range = 20, shadows = true } } }"
}

# check_walk BACKEND SCENE fixed|following FRAMES
check_walk() {
    local kind frame
    start_content
    make_rig content/spine 25
    write content/shifted.glsl 'void kiln_vertex_hook(inout vec3 world, inout vec3 normal) { world.z += 1.0; }'
    write content/shifted.effect 'return { base = "kiln/standard.effect", surface = "shifted.glsl" }'
    write content/shifted.material 'return { effect = "shifted.effect" }'
    write_yard opaque ''
    write_yard glazed "quad('glass', { 0.5, 1, 0 }, 2, { 1, 0, 0, 0.5 })"
    kiln build content -o data --platform "$1"
    APP_COMMAND=(walk)
    if [ "$1" = d3d11 ]; then
        x86_64-w64-mingw32-gcc "$ROOT/tests/support/programs/walk.c" "-I$ROOT/engine/include" -o walk.exe "-L$ROOT/build/d3d11" -lkiln
        cp "$ROOT/build/d3d11/kiln.dll" .
        wine_command d3d11 walk.exe
    fi
    for kind in kept fresh; do "${APP_COMMAND[@]}" "data/$1" "$2.scene" 240 160 "$4" "$3" $kind; done
    ! cmp -s kept-5.png kept-10.png || fail 'nothing moves'
    for frame in $(seq 5 5 "$4"); do pixels compare "kept-$frame.png" "fresh-$frame.png" 0 100; done
}

test_a_camera_that_follows_a_character_sees_the_shadows_of_a_fresh_frame() { # on gl d3d11
    check_walk "$1" opaque following 20
}

test_a_character_that_passes_glass_does_not_darken_its_shadow() {
    check_walk gl glazed fixed 10
}
