#!/usr/bin/env bash
# What large images cost a build: many at once, one that is only a source, and a rule for another folder.
# shellcheck source=tests/bench/lib.sh
. "$(dirname "$0")/lib.sh"

mkdir many source
make_image photograph 4096 many/0.png
for i in {1..15}; do
    ln many/0.png "many/$i.png"
done
sample two kiln build many -o two --platform gl -j2
sample sixteen kiln build many -o sixteen --platform gl -j16

heading 'Sixteen images of 4096 x 4096'
show two 'at -j2'
show sixteen 'at -j16'
figure 'the peak at -j16, beside the budget' "$(peak sixteen)" MB at_most 1074

ln many/0.png source/large.png
write source/small.texture "return { image = 'large.png', maxSize = 512 }"
kiln build -q source -o out --platform gl
write source/kiln.lua "return { textures = { ui = { mipmaps = false } } }"
kiln build -q source -o out --platform gl --report report.json

heading 'One such image, used only through maxSize = 512'
ratio 'bytes written, over those of its texture' "$(cat out/gl/*.bin | wc -c)" "$(wc -c <out/gl/small.texture.bin)" at_most 1
figure 'rebuilt for a textures rule on another folder' "$(jq .built report.json)" assets at_most 0
rm -rf -- */
