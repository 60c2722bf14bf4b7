#!/usr/bin/env bash
# Whole scenes through kiln-game on a real GPU: lamps, the courtyard with and without glass, and levels of detail.
# shellcheck source=lib.sh
. "$(dirname "$0")/lib.sh"
# shellcheck source=cubes_lib.sh
. "$ROOT/tests/bench/cubes_lib.sh"

copy_content
kiln build --platform gl --quiet
need_gpu 'Scenes at 1280x720, 4 samples'

write content/matte.material 'return { effect = "kiln/standard.effect" }'
write content/lamps.lua <<'END'
-- A floor that fills the picture, with 256 spheres, under a square of lamps that each reach as far as the next.
return function(count)
    local objects = { { mesh = "meshes/floor.mesh", material = "matte.material", scale = 200 } }
    local lights = {}
    for i = 0, 255 do
        objects[i + 2] = { mesh = "meshes/sphere.mesh", material = "matte.material",
                           position = { i % 16 * 2 - 15, 0.5, i // 16 * 2 - 15 } }
    end
    for i = 0, count - 1 do
        local place = i * (1024 // count) + 512 // count
        lights[i + 1] = { type = "point", position = { place % 32 - 15.5, 0.4, place // 32 - 15.5 }, intensity = 0.1, range = 1 }
    end
    return { camera = { position = { 0, 22, 24 }, target = { 0, 0, 2 } }, objects = objects, lights = lights,
             light = { color = { 0.1, 0.1, 0.1 } } }
end
END
write content/spheres.lua <<'END'
return function(mesh)
    local objects = {}
    for i = 0, 89999 do
        objects[i + 1] = { mesh = mesh, material = "materials/red.material", position = { i % 300 * 2 - 299, 0.5, -(i // 300) * 2 } }
    end
    return { camera = { position = { 0, 12, 20 }, target = { 0, 0, -40 }, fov = 60 }, objects = objects }
end
END
sed '/^add("floor"/a objects[#objects + 1] = { mesh = "meshes/sphere.mesh", material = "materials/balls/frosted.material", position = { 0, 0.75, 3 }, scale = 1.5 }' \
    content/scenes/courtyard.scene.lua >content/glass.scene.lua
write content/full.mesh 'return { shape = "sphere", segments = 48, rings = 24 }'
write content/lod.mesh 'return { shape = "sphere", segments = 48, rings = 24, lod = true }'
for count in 8 1024; do write "content/lamps$count.scene" "return require('lamps')($count)"; done
for mesh in full lod; do write "content/$mesh.scene" "return require('spheres')('$mesh.mesh')"; done
kiln build --platform gl --quiet

# draw NAME SCENE FRAMES: adds a frame's time to NAME.
draw() {
    kiln-game build/data/gl --scene "$2" --frames "$3" --stats --screenshot "$1.png" |
        sed -n 's/.*"frame_ms": *\([0-9.]*\).*/\1/p' | grep . >>"$1"
}

for _ in 1 2 3; do
    draw few lamps8.scene 500
    draw many lamps1024.scene 500
    draw courtyard scenes/courtyard.scene 200
    draw glass glass.scene 200
    draw full full.scene 20
    draw lod lod.scene 100
done
figure '8 small lamps' "$(field 1 few)" ms
figure '1,024 small lamps' "$(field 1 many)" ms
ratio '1,024 lamps over 8' "$(field 1 many)" "$(field 1 few)" at_most 3
figure 'the courtyard' "$(field 1 courtyard)" ms at_most 8
figure 'the same with a ball of rough glass' "$(field 1 glass)" ms
ratio 'with glass over without' "$(field 1 glass)" "$(field 1 courtyard)" at_most 1.25
! cmp -s courtyard.png glass.png || fail 'the glass does not show'
figure '90,000 spheres of 2,208 triangles' "$(field 1 full)" ms
figure 'the same with lod = true' "$(field 1 lod)" ms
ratio 'faster with levels of detail by' "$(field 1 full)" "$(field 1 lod)" at_least 8
pixels find courtyard.png 0 0 0 0 | awk '{ exit $1 > 1000 }' || fail 'the courtyard is black'
pixels compare full.png lod.png 48 95 | sed 's/^/  /'
