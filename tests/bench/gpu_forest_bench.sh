#!/usr/bin/env bash
# A forest of cut-out trees under a sun that casts shadows, on a real GPU.
# shellcheck source=lib.sh
. "$(dirname "$0")/lib.sh"
# shellcheck source=cubes_lib.sh
. "$ROOT/tests/bench/cubes_lib.sh"

copy_content
write content/leaves.glsl 'void kiln_surface_hook(inout kiln_surface surface) {
    surface.alpha = 0.4 + sin(25.0 * surface.uv.x) * sin(25.0 * surface.uv.y);
}'
write content/tree.mesh.lua <<'END'
-- Twelve cards that cross at the trunk.
local vertices, indices = {}, {}
for card = 0, 11 do
    local x, z, low = math.cos(card * 0.9), math.sin(card * 0.9), card // 4
    for corner = 0, 3 do
        local side = corner % 2 * 2 - 1
        vertices[#vertices + 1] = { position = { side * x, low + corner // 2 * 2, side * z }, uv = { corner % 2, corner // 2 } }
    end
    for _, corner in ipairs { 0, 1, 2, 2, 1, 3 } do indices[#indices + 1] = 4 * card + corner end
end
return { vertices = vertices, indices = indices }
END
write content/forest.scene <<'END'
local objects = { { mesh = "meshes/floor.mesh", material = "matte.material", scale = 400, static = true },
                  { name = "hero", mesh = "meshes/sphere.mesh", material = "matte.material", position = { 0, 0.5, 2 } } }
for i = 0, 4899 do
    objects[i + 3] = { mesh = "tree.mesh", material = "leaves.material", static = true, rotation = { 0, i * 37, 0 },
                       position = { i % 70 * 2 - 70 + math.sin(i), 0, -(i // 70) * 2 + math.cos(i * 3) } }
end
return { camera = { position = { 0, 6, 10 }, target = { 0, 2, -20 }, fov = 60 }, objects = objects, player = "hero",
         light = { direction = { 1, 2, 1 }, shadows = true } }
END
write content/matte.material 'return { effect = "kiln/standard.effect" }'
write content/leaves.effect 'return { base = "kiln/standard.effect", surface = "leaves.glsl" }'
write content/leaves.material 'return { effect = "leaves.effect", options = { ALPHA_MODE = "mask", DOUBLE_SIDED = true },
    uniforms = { g_MatColor = { 0.1, 0.4, 0.1 } } }'
write content/ground.scene 'return { camera = { position = { 0, 6, 0 }, target = { 0, 0, -1 } }, light = { shadows = true },
    objects = { { mesh = "meshes/floor.mesh", material = "matte.material", scale = 400 } } }'
kiln build --platform gl --quiet
need_gpu 'A forest at 1280x720, 4 samples'

for _ in 1 2 3; do
    for name in forest ground; do
        kiln-game build/data/gl --scene $name.scene --frames "${FRAMES:-200}" --stats >>$name.json
    done
    walk build/data/gl forest.scene 1280 720 "${FRAMES:-200}" following >>walking.json
done
forest=$(jq .frame_ms forest.json | median)
# The target is half of what an H200 takes when it shades the trees in any order, as release 1.1 did.
figure "$(jq .objects_drawn forest.json | head -n 1) objects in view, from a still camera" "$forest" ms at_most 7.2
figure 'from a camera that follows a character' "$(jq .frame_ms walking.json | median)" ms
ratio 'the still forest over bare ground' "$forest" "$(jq .frame_ms ground.json | median)"
