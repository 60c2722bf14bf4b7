#!/usr/bin/env bash
# Draws showcase.png and showcase-unbaked.png. Run it from the top of the checkout after `make`; it needs netpbm.
set -euo pipefail
work=build/pictures

# draw CONTENT NAME: at twice the size, which smooths the highlights on thin brass. Seven bits a channel save a fifth of the file.
draw() {
    build/bin/kiln build "$1" -o "$work/$2" --platform gl --cache build/cache
    build/bin/kiln-game "$work/$2/gl" --scene scenes/showcase.scene --size 2560x1440 --screenshot "$work/$2.png"
    pngtopnm "$work/$2.png" | pamscale -reduce 2 | pamdepth 127 | pamdepth 255 | pnmtopng -compression 9 >"docs/images/$2.png"
}

draw docs/examples/showcase/content showcase

rm -rf "$work/unbaked"
cp -r docs/examples/showcase/content "$work/unbaked"
sed -i '/^    bake = /d' "$work/unbaked/scenes/showcase.scene.lua"
draw "$work/unbaked" showcase-unbaked
