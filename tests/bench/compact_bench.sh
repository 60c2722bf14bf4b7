#!/usr/bin/env bash
# The size and the load time of a mesh, as floats, compact and compressed, beside gltfpack's; and its levels of detail.
# shellcheck source=tests/bench/lib.sh
. "$(dirname "$0")/lib.sh"
# shellcheck source=tests/bench/terrain_lib.sh
. "$ROOT/tests/bench/terrain_lib.sh"

# row LABEL FILE ARGUMENT...: the file's size, and the time that load_model takes with those arguments.
row() {
    figure "$1: size" "$(($(stat -c %s "$2") / 1000))" kB
    for _ in 1 2 3 4 5; do
        load_model "${@:3}"
    done >load.times
    figure "$1: load" "$(median <load.times)" ms
}

# kiln_row LABEL KEYS FLAG...
kiln_row() {
    write content/a.mesh "return { model = 'terrain.glb', $2 }"
    kiln build -q content -o data --platform gl --pack "${@:3}"
    row "$1" data/gl.pack mesh data/gl.pack a.mesh
}

# gltfpack_row LABEL FLAG...
gltfpack_row() {
    gltfpack -i content/terrain.glb -o packed.glb "${@:2}"
    row "$1" packed.glb gltf packed.glb
}

write content/kiln.lua 'return { ship = { "a.mesh" } }'
make_terrain 708 content/terrain.glb

heading 'A mesh of a million triangles, with normals and UVs. Only Kiln checks it and hands it to the driver'
kiln_row 'Kiln, floats' ''
kiln_row 'Kiln, compact' 'compact = true'
kiln_row 'Kiln, compact, with --compress' 'compact = true' --compress
compressed_size=$(stat -c %s data/gl.pack) compressed_time=$(median <load.times)
gltfpack_row 'gltfpack -noq' -noq
gltfpack_row 'gltfpack'
gltfpack_row 'gltfpack -cc' -cc
ratio 'size, --compress over gltfpack -cc' "$compressed_size" "$(stat -c %s packed.glb)" at_most 1
ratio 'load time, --compress over gltfpack -cc' "$compressed_time" "$(median <load.times)" at_most 1.3
row 'gltfpack -cc, handed to the driver too' packed.glb gltf packed.glb data/gl.pack
ratio 'load time, --compress over that' "$compressed_time" "$(median <load.times)"

write content/a.mesh "return { model = 'terrain.glb', lod = true }"
sample levels kiln mesh content/a.mesh -o levels.bin --platform gl --root content
sample one_level gltfpack -i content/terrain.glb -o simple.glb -si 0.5
heading 'Its levels of detail'
show levels "Kiln: $(kiln inspect levels.bin --json | jq '.levels | length') levels, with their errors measured"
show one_level 'gltfpack -si 0.5: one level'
