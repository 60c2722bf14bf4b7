#!/usr/bin/env bash
# The game in Chromium, beside three.js with the same model and sky. Its bundle is minified, with the unused parts left out.
# shellcheck source=lib.sh
. "$(dirname "$0")/lib.sh"
# shellcheck source=tests/e2e/web_lib.sh
. "$ROOT/tests/e2e/web_lib.sh"
SCRIPTS=$ROOT/tests/bench/web

mkdir content
make_image albedo 1024 content/color.png
make_image normals 1024 content/normals.png
make_image sky 1024 content/sky.hdr
browser_script "$SCRIPTS/make_model.js" content
cp -r content three

# scene NAME COUNT DISTANCE POSITION
scene() {
    write "content/$1.scene" "local list = {}
        for i = 0, $2 - 1 do list[i + 1] = { model = 'tentacle.gltf', clip = 'Sway', time = i * 0.618, position = { $4 } } end
        return { camera = { position = { 0, 0, $3 }, target = { 0, 0, 0 }, fov = 45 }, light = { color = { 0, 0, 0 } },
                 environment = { image = 'sky.hdr' }, toneMapping = 'neutral', objects = list }"
}
scene one 1 1.6 '0, -0.5, 0'
scene crowd 1000 32 'i % 40 - 19.5, i // 40 - 12.5, 0'
write content/kiln.lua 'return { ship = { "*.scene" } }'
make_site content kiln --compress

NODE_PATH=$ROOT/build/npm/node_modules "$ROOT/build/npm/node_modules/.bin/esbuild" "$SCRIPTS/three_game.mjs" --bundle \
    --minify --format=esm --log-level=warning --outfile=three/game.js
write three/index.html '<!DOCTYPE html><link rel="icon" href="data:,"><body style="margin: 0; overflow: hidden">
    <canvas id="canvas"></canvas><script type="module" src="game.js"></script>'

for scene in one one one crowd; do
    for site in kiln three; do
        browser_script "$SCRIPTS/measure.js" $site $scene >>$site-$scene.json
    done
done
# They sway at different moments, so only most of the picture is alike.
pixels compare kiln-one.png three-one.png 24 90

# value SITE-SCENE EXPRESSION
value() {
    jq "$2" "$1.json" | median
}

heading "In headless Chromium, drawing in software, beside three.js $(jq -r .version "$ROOT/build/npm/node_modules/three/package.json")"
for site in kiln three; do
    figure "$site: from opening the page to the first frame" "$(value $site-one .firstFrameMs)" ms
    figure "$site: the page's CPU time for a frame of 1,000 characters" "$(value $site-crowd .frameMs)" ms
    figure "$site: code downloaded" "$(value $site-one '.codeBytes / 1000')" kB
    figure "$site: assets downloaded" "$(value $site-one '.assetBytes / 1000')" kB
done
ratio 'the first frame sooner than three.js' "$(value three-one .firstFrameMs)" "$(value kiln-one .firstFrameMs)" at_least 2
ratio 'less CPU time for a frame than three.js' "$(value three-crowd .frameMs)" "$(value kiln-crowd .frameMs)" at_least 2
figure "the game's wasm, gzipped" "$(gzip -9c kiln/game.wasm | wc -c | awk '{ print $1 / 1000 }')" kB at_most 300
