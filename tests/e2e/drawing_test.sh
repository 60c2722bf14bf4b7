# shellcheck shell=bash
# What the engine draws, on both back ends. Linear 0.125, 0.25, 0.5, 0.625 and 0.75 are 99, 137, 188, 207 and 225 in sRGB.
# shellcheck source=engine_lib.sh
. "$ROOT/tests/e2e/engine_lib.sh"

test_transparency_blends_to_worked_out_values() {
    flat_content
    flat_scene '
        quad("green", -3, 3, 0), quad("red", -3.6, 3.6, -1),
        quad("yellow", 0, 3, 0), quad("green", 0, 3.6, -1),
        quad("green", 3.6, 3.6, -1), quad("yellow", 3, 3, 0),
        quad("blue", -3, 0, 0), quad("green", -3.6, 0, -1),
        quad("green", 0, 0, 0), quad("yellow", 0, 0, 0),
        quad("yellow", 3, 0, 0), quad("green", 3, 0, 0),
        quad("green", 0, -3, 0, 2, { 0, 45, 0 }), quad("yellow", 0, -3, 0, 2, { 0, -45, 0 })'
    kiln build
    for platform in gl d3d11; do
        screenshot $platform game build/data shot.png --size 200x200
        pixels expect shot.png 40 40 188 188 0  # green over red: 0.5, 0.5, 0
        pixels expect shot.png 100 40 137 207 0 # yellow over green: 0.25, 0.25 + 0.75 * 0.5, 0
        pixels expect shot.png 160 40 137 207 0 # the same, listed the other way round
        pixels expect shot.png 40 100 0 0 255   # hidden behind blue
        pixels expect shot.png 100 100 137 207 0 # at one depth, the later is on top
        pixels expect shot.png 160 100 99 207 0  # green over yellow: 0.125, 0.5 + 0.125, 0
        pixels expect shot.png 94 160 137 207 0  # where they cross, neither hides the other
        pixels expect shot.png 106 160 137 207 0
    done
}

test_mirrored_and_unevenly_scaled_objects_keep_their_faces_and_normals() {
    flat_content
    # A slope with the normal (1, 0, 1), which the normal effect shows as 0.5 + 0.5 * the unit normal.
    write content/slope.mesh 'return { indices = { 0, 1, 2, 0, 2, 3 }, vertices = {
        { position = { -0.5, -0.5, 0.5 } }, { position = { 0.5, -0.5, -0.5 } },
        { position = { 0.5, 0.5, -0.5 } }, { position = { -0.5, 0.5, 0.5 } } } }'
    local slope='mesh = "slope.mesh", material = "materials/normal.material"'
    flat_scene "
        quad('red', -3, 3, 0, { -1, 1, 1 }), quad('red', 0, 3, 0, { -1, -1, 1 }), quad('red', 3, 3, 0, { 1, 1, -1 }),
        { $slope, position = { 0, 0, 0 }, scale = { 4, 1, 3 } },
        { $slope, position = { 0, -3, 0 }, scale = { -4, 1, 3 } }"
    kiln build
    for platform in gl d3d11; do
        screenshot $platform game build/data shot.png --size 200x200
        pixels expect shot.png 40 40 255 0 0
        pixels expect shot.png 100 40 255 0 0
        pixels expect shot.png 160 40 0 0 0        # now faces away
        pixels expect shot.png 100 100 231 188 243 # (0.6, 0, 0.8): 0.8, 0.5, 0.9
        pixels expect shot.png 100 160 124 188 243 # (-0.6, 0, 0.8): 0.2, 0.5, 0.9
    done
}

test_solid_wire_and_point_objects_share_an_anti_aliased_frame() {
    flat_content
    write content/wire.material 'return { base = "blue.material", primitive = "lines" }'
    write content/dots.material 'return { base = "white.material", primitive = "points" }'
    # Moved by half a pixel, so that edges and corners fall on the middles of pixels.
    flat_scene 'quad("red", -2.975, 0, 0, 2), quad("wire", 0.025, 0.025, 0, 2), quad("dots", 3.025, 0.025, 0, 2)'
    kiln build
    for platform in gl d3d11; do
        screenshot $platform game build/data shot.png --size 200x200
        pixels expect shot.png 40 100 255 0 0
        pixels expect shot.png 20 100 188 0 0 # half covered, and averaged in linear light
        pixels expect shot.png 80 100 0 0 255
        pixels expect shot.png 90 100 0 0 0
        pixels expect shot.png 140 79 255 255 255
        pixels expect shot.png 140 100 0 0 0
    done
}

test_ten_thousand_cubes_in_a_hundred_materials_take_a_hundred_draws() {
    flat_content
    for index in $(seq 0 99); do
        flat_material "cubes/$index" "$index / 100, 0.5, 0"
    done
    flat_scene 'table.unpack((function()
        local cubes = { quad("red", 0, 0, 10) }
        for i = 0, 9999 do
            cubes[i + 2] = { mesh = "meshes/cube.mesh", material = "cubes/" .. i * 7 % 100 .. ".material", scale = 0.05,
                             position = { i % 100 * 0.08 - 4, i // 100 * 0.08 - 4, 0 } }
        end
        return cubes
    end)())'
    kiln build
    for platform in gl d3d11; do
        run_app $platform game build/data --size 200x200 --frames 2 --stats >stats
        expect_equal "$(jq -c '[.frames, .draw_calls, .objects_drawn, .objects_culled, .frame_ms > 0]' stats)" \
            '[2,100,10000,1,true]'
    done
}

test_the_demo_is_the_same_from_a_pack_as_from_a_folder() {
    copy_content
    kiln build -o folder
    kiln build -o built --pack
    mkdir packs
    mv built/*.pack packs
    for platform in gl d3d11; do
        screenshot $platform game folder folder.png --size 320x180 --stats >stats
        expect_equal "$(jq .objects_drawn stats)" 6
        screenshot $platform game packs pack.png --size 320x180
        cmp folder.png pack.png
    done
}

test_bad_data_is_a_clear_error() {
    flat_content
    flat_scene 'quad("red", 0, 0, 0)'
    kiln build -o good --pack
    local platform other
    for platform in gl d3d11; do
        other=$([ $platform = gl ] && echo d3d11 || echo gl)
        rm -rf data
        cp -r good data
        refused() {
            expect_status 1 screenshot $platform game data shot.png
            expect_text stderr "$1"
            [ ! -e shot.png ] || fail "a picture was drawn"
        }
        rm data/$platform/flat.effect.bin
        refused "data/$platform/flat.effect.bin: no such effect"
        truncate -s -1 data/$platform/red.material.bin
        refused 'red.material.bin: is truncated'
        cp "good/$other/red.material.bin" "data/$platform"
        refused "red.material.bin: was built for $other, but this program needs $platform data"
        rm -r data/$platform
        printf X | dd of=data/$platform.pack bs=1 seek=100 conv=notrunc status=none
        refused "$platform.pack: is damaged"
        cp "good/$other.pack" "data/$platform.pack"
        refused "$platform.pack: was built for $other, but this program needs $platform data"
    done
}

test_the_viewer_frames_a_mesh_of_any_size_and_takes_many_shots() {
    flat_content
    flat_scene 'quad("blue", 0, 0, 0)'
    for size in 0.001 1000; do
        write content/$size.mesh "local s = $size
            return { vertices = { { 9 * s, 0, 0 }, { 10 * s, 0, 0 }, { 9.5 * s, s, 0 } }, indices = { 0, 1, 2 } }"
    done
    kiln build
    printf '%s\t%s\t%s\r\n' 'tiny ñ.png' 0.001.mesh red.material lost.png absent.mesh red.material >'list ñ'
    printf 'scene.png\tscenes/main.scene\n\nhuge.png\t1000.mesh\tred.material' >>'list ñ'
    export LC_ALL=C.UTF-8
    for platform in gl d3d11; do
        rm -f ./*.png
        expect_status 1 run_app $platform view build/data --shots 'list ñ' --size 100x200
        expect_text stderr 'absent.mesh.bin: no such mesh'
        pixels expect scene.png 50 100 0 0 255
        pixels compare 'tiny ñ.png' huge.png
        read -r _ _ _ left _ right _ < <(pixels find huge.png 255 0 0 2)
        ((left > 0 && right < 99 && right - left > 50)) || fail "the mesh spans $left to $right"
        expect_status 1 run_app $platform view build/data --mesh absent.mesh --screenshot none.png
        expect_text stderr 'note: the data has 0.001.mesh, 1000.mesh'
    done
}

test_the_programs_explain_mistakes_and_find_their_data() {
    for program in kiln-game kiln-view; do
        expect_status 0 $program --help
        expect_text stdout "usage: $program [DATA]"
        expect_status 0 $program --version
        expect_text stdout "$program $(sed -n 's/^VERSION := //p' "$ROOT/Makefile")"
        for mistake in --nonsense --size '--size 0x5' '--size 5x' '--size 5x5x5' '--frames -1' --stats=1 'one two'; do
            # shellcheck disable=SC2086
            expect_status 2 $program $mistake
            expect_text stderr "$program: error:"
        done
        expect_status 1 $program absent
        expect_text stderr 'absent: No such file'
    done
    expect_status 2 kiln-view --scene a --mesh b
    flat_content
    flat_scene 'quad("red", 0, 0, 0)'
    kiln build --platform gl
    expect_status 1 kiln-game
    expect_text stderr 'no display'
    expect_status 1 kiln-game build/data --screenshot shot.png
    expect_text stderr 'did you mean build/data/gl?'
    expect_status 1 kiln-game --screenshot no/folder.png --size 8x8
    expect_text stderr 'cannot write no/folder.png'
    expect_status 0 kiln-game --screenshot=shot.png --size=200x200
    cat stdout stderr | expect_nothing
    pixels expect shot.png 100 100 255 0 0
}
