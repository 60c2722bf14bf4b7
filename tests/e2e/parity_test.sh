# shellcheck shell=bash
# What builds draws the same on OpenGL and on two implementations of Direct3D, and its bytecode keeps to the rules.
# shellcheck source=tests/e2e/parity_lib.sh
. "$ROOT/tests/e2e/parity_lib.sh"
export DXVK_CONFIG='d3d11.maxFeatureLevel = 10_0'

# draw_tiles: a picture from each back end.
draw_tiles() {
    local backend
    kiln build
    check_bytecode build/data/d3d11/{tiles,effects}/*.effect.bin
    for backend in gl d3d11 dxvk; do
        screenshot "$backend" game build/data "$backend.png" "${TILE_SCENE[@]}"
    done
}

test_every_small_shader_draws_alike() {
    write_parity_tiles
    draw_tiles
    compare_tiles gl.png d3d11.png "$TILE" "${TILES[@]}"
    compare_tiles gl.png dxvk.png "$TILE" "${TILES[@]}"
}

test_the_demo_the_gallery_and_the_courtyard_draw_alike() {
    local backend scene scenes=(main gallery courtyard)
    kiln build "$ROOT/content" -o data
    for backend in gl d3d11 dxvk; do
        for scene in "${scenes[@]}"; do printf '%s\t%s\n' "$backend-$scene.png" "scenes/$scene.scene"; done >shots
        run_app "$backend" view data --shots shots --size 480x270
    done
    for scene in "${scenes[@]}"; do
        pixels compare {gl,dxvk}-"$scene.png" 2 99.5
    done
    pixels compare {gl,d3d11}-main.png 2 99.5
    pixels compare {gl,d3d11}-gallery.png 2 99.5
    # Wine's own Direct3D ignores centroid interpolation, which shows on the courtyard's many thin triangles.
    pixels compare {gl,d3d11}-courtyard.png 2 99
}

test_a_count_of_samples_is_rounded_alike() {
    local backend samples source=("$ROOT/tests/e2e/games/sample_counts.c" "-I$ROOT/engine/include") libraries
    copy_content
    kiln build
    read -r -a libraries <<<"$(pkg-config --libs sdl2 glew)"
    cc "${source[@]}" -o counts "$ROOT/build/obj/release/engine.a" "${libraries[@]}" -lm
    x86_64-w64-mingw32-gcc "${source[@]}" -o counts.exe "-L$ROOT/build/d3d11" -lkiln
    cp "$ROOT/build/d3d11/kiln.dll" .
    ./counts build/data/gl gl
    for backend in d3d11 dxvk; do
        wine_command "$backend" counts.exe
        "${APP_COMMAND[@]}" build/data/d3d11 "$backend"
        for samples in 1 2 3 4 7 100; do pixels compare {gl,"$backend"}"$samples.png" 2 99.5; done
    done
    cmp gl2.png gl3.png
    cmp gl4.png gl7.png
    expect_status 1 pixels compare gl1.png gl4.png 2 99.5
}

# Agreeing is not yet being right.
test_both_apis_give_the_documented_meanings() {
    local backend
    write_claim_tiles
    draw_tiles
    for backend in gl d3d11 dxvk; do expect_claims "$backend.png"; done
}
