# shellcheck shell=bash
# What users stored with each format version keeps working.
# shellcheck source=tests/e2e/installed_lib.sh
. "$ROOT/tests/e2e/installed_lib.sh"
# shellcheck source=tests/e2e/web_lib.sh
. "$ROOT/tests/e2e/web_lib.sh"

VERSION_1=$ROOT/tests/fixtures/v1
VERSION_2=$ROOT/tests/fixtures/v2
VERSION_3=$ROOT/tests/fixtures/v3

# expect_fixture_picture gl|d3d11 DATA_ROOT
expect_fixture_picture() {
    local left
    screenshot "$1" game "$2" shot.png --size 384x64
    # The image's corners, as RGBA8 and as BC1.
    for left in 0 64; do
        pixels expect shot.png $((left + 16)) 16 255 0 0
        pixels expect shot.png $((left + 48)) 16 0 255 0
        pixels expect shot.png $((left + 16)) 48 0 0 255
        pixels expect shot.png $((left + 48)) 48 255 255 255
    done
    # Half blue over red; then green sun at half, in a blue sky. A linear half is 188.
    pixels expect shot.png 160 32 188 0 188
    pixels expect shot.png 224 8 0 188 255
    # A triangle with yellow vertices, pointing up.
    pixels expect shot.png 288 40 255 255 0
    pixels expect shot.png 264 8 0 0 0
    # A square's wire, at least half as bright as white on its left, its top and its diagonal, with nothing between.
    pixels expect shot.png 336 32 220 220 220 35
    pixels expect shot.png 352 16 220 220 220 35
    pixels expect shot.png 352 31 220 220 220 35
    pixels expect shot.png 352 22 0 0 0
}

test_version_1_blobs_draw_on_both_back_ends() {
    expect_fixture_picture gl "$VERSION_1/data"
    expect_fixture_picture d3d11 "$VERSION_1/data"
}

test_version_1_packs_draw_on_both_back_ends() {
    cp "$VERSION_1"/data/*.pack .
    expect_fixture_picture gl .
    expect_fixture_picture d3d11 .
}

test_version_1_sources_build_and_draw_the_same() {
    kiln build "$VERSION_1/content" -o data --warnings-as-errors
    expect_fixture_picture gl data
    expect_fixture_picture d3d11 data
}

test_version_1_blobs_of_each_kind_work_among_those_of_the_newest_version() {
    kiln build -q "$VERSION_1/content" -o new
    expect_equal "$(kiln inspect --json new/gl/effects/flat.effect.bin | jq .version)" 3
    local kinds kind platform
    for kinds in 'effects meshes' 'materials textures scenes'; do
        rm -rf data
        cp -r new data
        for platform in gl d3d11; do
            for kind in $kinds; do
                cp "$VERSION_1/data/$platform/$kind"/* "data/$platform/$kind"
            done
            expect_fixture_picture $platform data
        done
    done
}

# Its red pyramid takes a version 1 material and effect, which are unlit; its mesh and the glass ball are newly built.
test_the_first_releases_example_compiles_and_draws_both_versions_together() {
    cp "$ROOT/build_rules/starter/Makefile" "$ROOT/tests/e2e/games/first_release.c" .
    copy_content
    make -s SOURCES=first_release.c CFLAGS='-O0 -Wall -Werror' build/game windows
    kiln build -q -o data
    local platform
    for platform in gl d3d11; do
        cp "$VERSION_1/data/$platform/materials/red.material.bin" "data/$platform/materials"
        cp "$VERSION_1/data/$platform/effects/flat.effect.bin" "data/$platform/effects"
    done
    start_wine
    build/game data/gl gl.png
    wine build/windows/game.exe data/d3d11 d3d11.png
    for platform in gl d3d11; do
        pixels expect $platform.png 5 5 39 39 48 1
        pixels expect $platform.png 820 350 255 0 0
    done
    pixels compare gl.png d3d11.png 2 99.5
}

# expect_version_2_picture gl|d3d11 DATA_ROOT: a linear quarter is 137, and a half 188.
expect_version_2_picture() {
    screenshot "$1" game "$2" shot.png --scene main.scene --size 512x64
    pixels expect shot.png 16 16 255 0 0 # BC7
    pixels expect shot.png 48 48 255 255 255
    pixels expect shot.png 96 32 137 137 188 # a cube of (0.5, 0.25, 1) times (1, 2, 1), half clear
    pixels expect shot.png 160 32 137 188 137 # a quarter from the environment, and as much green from the sun
    pixels expect shot.png 224 32 188 188 137 3 # and as much red from a lamp
    pixels expect shot.png 272 48 255 0 0 # the leg, whose knee has slid by 2 and taken its cloth along
    pixels expect shot.png 272 32 0 0 0
    pixels expect shot.png 304 32 255 0 0
    pixels expect shot.png 304 16 188 188 255
    pixels expect shot.png 416 32 137 188 137 # static objects
    pixels expect shot.png 460 32 188 188 255 # a child, whose right half a post effect changes
    pixels expect shot.png 500 32 255 188 188
}

test_version_2_blobs_packs_and_sources_draw_on_both_back_ends() {
    cp "$VERSION_2"/data/*.pack .
    kiln build "$VERSION_2/content" -o data --warnings-as-errors
    local stored
    for stored in "$VERSION_2/data" . data; do
        expect_version_2_picture gl "$stored"
        expect_version_2_picture d3d11 "$stored"
    done
}

# stored_kinds DATA_ROOT PLATFORM: each different version and kind among its blobs and its pack.
stored_kinds() {
    find "$1/$2" "$1/$2.pack" -type f -exec kiln inspect --platform "$2" --json {} \; |
        jq -r '"\(.version):\(.kind)"' | sort -u | paste -s -d ' '
}

test_version_2_has_a_stored_blob_of_every_kind() { # on gl d3d11
    expect_equal "$(stored_kinds "$VERSION_2/data" "$1")" "$(echo 2:{effect,environment,file,font,material,mesh,model,pack,scene,texture})"
    expect_equal "$(print_file "$VERSION_2/data/gl.pack" notes.txt)" 'level one'
}

# expect_version_3_pictures MAIN_PNG SKY_PNG
expect_version_3_pictures() {
    pixels expect "$1" 48 48 188 0 0 3 # the level's wall has a red half in its lightmap
    pixels expect "$1" 16 16 188 188 0 8 # and as much green from the level's light
    pixels expect "$1" 96 32 188 0 0 10 # the light probes give a moving square the same
    pixels expect "$1" 144 32 0 0 255 # an array's second layer
    pixels expect "$1" 176 32 255 255 0 # a corner of a 3D texture
    pixels expect "$1" 224 32 0 255 188 # two passes, inside a mark in the stencil
    pixels expect "$1" 200 32 0 0 0
    pixels expect "$1" 272 48 255 255 255 # the leg, whose knee a clip from another file has slid by 2, with its flag hidden
    pixels expect "$1" 272 32 0 0 0
    pixels expect "$1" 304 32 255 255 255
    pixels expect "$1" 304 16 0 0 0
    pixels expect "$1" 336 16 188 0 0 # BC7, halved by a hook
    pixels expect "$1" 368 48 188 188 188
    pixels expect "$1" 416 32 39 184 250 5 # glass passes 96% of its tint, and reflects 4% of the red in the reflection probe
    pixels expect "$1" 480 32 255 188 0 # a compact mesh, with a colour of its own
    # An orange sky and a baked white square under it, graded so that red and blue change places.
    pixels expect "$2" 4 4 0 188 255
    pixels expect "$2" 256 32 0 188 255 4
}

# draw_version_3 BACK_END DATA_ROOT
draw_version_3() {
    printf '%s.png\t%s.scene\n' main main sky sky >shots
    run_app "$1" view "$2" --shots shots --size 512x64
    expect_version_3_pictures main.png sky.png
}

test_version_3_blobs_draw() { # on gl d3d11
    draw_version_3 "$1" "$VERSION_3/data"
}

test_version_3_packs_draw() { # on gl d3d11
    cp "$VERSION_3"/data/*.pack .
    draw_version_3 "$1" .
}

test_version_3_sources_build_and_draw_the_same() { # on gl d3d11
    kiln build "$VERSION_3/content" -o data --platform "$1" --warnings-as-errors
    draw_version_3 "$1" data
}

test_version_3_packs_draw_in_a_browser() {
    copy_site site
    cp "$VERSION_3/data/web.pack" site/data
    printf '%s.png game data/web.pack --scene %s.scene --size 512x64\n' main main sky sky | web_screenshots site
    expect_version_3_pictures main.png sky.png
}

test_version_3_has_a_stored_blob_of_every_kind() { # on gl d3d11 web
    expect_equal "$(stored_kinds "$VERSION_3/data" "$1")" \
        "$(echo 3:{bake,effect,environment,file,font,material,mesh,model,pack,scene,texture})"
}

test_a_large_lua_mesh_has_the_same_bytes_and_errors_on_any_number_of_threads() {
    awk 'BEGIN {
        print "return { vertices = {"
        for (i = 0; i < 160000; i++) printf "  { position = { %d, %d, %g }, uv = { 0, 1 } },\n", i % 400, i / 400, sin(i)
        print "}, indices = {"
        for (i = 0; i < 159000; i++) printf "  %d, %d, %d,\n", i, i + 1, i + 400
        print "} }"
    }' | write content/large.mesh
    kiln build -q -o one -j1
    "$ROOT/build/tsan/kiln" build -q -o four -j4
    cmp {one,four}/gl/large.mesh.bin
    sed -i '150001s/uv = { 0,/uv = { true,/' content/large.mesh
    expect_status 1 kiln build -o four -j4
    expect_text stderr 'content/large.mesh:150001:'
    expect_text stderr 'vertices[150000].uv[1]: expected a number'
}
