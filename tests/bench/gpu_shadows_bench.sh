#!/usr/bin/env bash
# What shadows from many lights, or from the sun, cost on a real GPU, while only one character moves.
# shellcheck source=lib.sh
. "$(dirname "$0")/lib.sh"
# shellcheck source=cubes_lib.sh
. "$ROOT/tests/bench/cubes_lib.sh"

copy_content
make_rig content/spine 25
write content/matte.material 'return { effect = "kiln/standard.effect" }'
write content/hall.lua <<'END'
-- A floor that fills the picture, with 256 spheres, under 32 point lights that each reach past their neighbours.
return function(shadows)
    local objects = { { mesh = "meshes/floor.mesh", material = "matte.material", scale = 200, static = true },
                      { model = "spine.gltf", clip = "Sway", position = { 0, 0, 0 }, scale = 0.08 } }
    local lights = {}
    for i = 0, 255 do
        objects[i + 3] = { mesh = "meshes/sphere.mesh", material = "matte.material", static = true,
                           position = { i % 16 * 2 - 15, 0.5, i // 16 * 2 - 15 } }
    end
    for i = 0, 31 do
        lights[i + 1] = { type = "point", position = { i % 8 * 4 - 14, 2.5, i // 8 * 8 - 12 }, intensity = 3, range = 7,
                          shadows = shadows }
    end
    return { camera = { position = { 0, 22, 24 }, target = { 0, 0, 2 } }, objects = objects, lights = lights,
             light = { color = { 0.02, 0.02, 0.02 } } }
end
END
write content/yard.lua <<'END'
-- 1,600 pillars under the sun. The character that walks among them casts a shadow or not, and the camera may follow it.
return function(casts)
    local objects = { { mesh = "meshes/floor.mesh", material = "matte.material", scale = 200, static = true },
                      { name = "hero", model = "spine.gltf", clip = "Sway", scale = 0.08, shadows = casts } }
    for i = 0, 1599 do
        objects[i + 3] = { mesh = "meshes/sphere.mesh", material = "matte.material", static = true, scale = { 0.6, 3, 0.6 },
                           position = { i % 40 * 2 - 39, 1, i // 40 * 2 - 69 } }
    end
    return { camera = { position = { 0, 5, 6 }, target = { 0, 1, -2 } }, objects = objects, player = "hero",
             light = { direction = { 1, 2, 1 }, shadows = true } }
end
END
for casts in true false; do write "content/yard-$casts.scene" "return require('yard')($casts)"; done
for shadows in true false; do write "content/$shadows.scene" "return require('hall')($shadows)"; done
kiln build --platform gl --quiet
need_gpu 'Shadows at 1280x720, 4 samples'

for _ in 1 2 3; do
    for shadows in true false; do
        kiln-game build/data/gl --scene $shadows.scene --frames "${FRAMES:-500}" --stats --screenshot $shadows.png >>$shadows.json
    done
    walk build/data/gl yard-false.scene 1280 720 "${FRAMES:-500}" fixed >>kept.json
    for camera in fixed following; do
        walk build/data/gl yard-true.scene 1280 720 "${FRAMES:-500}" $camera >>$camera.json
    done
done
! cmp -s true.png false.png || fail 'the lights cast no shadows'
jq -e '.draw_calls' true.json false.json | awk 'NR == 1 { first = $1 } END { exit first <= $1 }' || fail 'the character redraws no map'
shadowed=$(jq .frame_ms true.json | median)
plain=$(jq .frame_ms false.json | median)
figure '32 still point lights and one moving character' "$plain" ms
figure 'the same with shadows' "$shadowed" ms
ratio 'with shadows over without' "$shadowed" "$plain" at_most 2
kept=$(jq .frame_ms kept.json | median)
figure '1,600 pillars under the sun, with no shadow map to redraw' "$kept" ms
ratio 'while a character walks among them, over that' "$(jq .frame_ms fixed.json | median)" "$kept" at_most 1.15
ratio 'while the camera follows it too' "$(jq .frame_ms following.json | median)" "$kept" at_most 1.3
