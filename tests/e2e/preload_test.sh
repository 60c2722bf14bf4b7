# shellcheck shell=bash
# Loading in the background and the program cache, on real drivers.
# shellcheck source=installed_lib.sh
. "$ROOT/tests/e2e/installed_lib.sh"

# Two textures of several stripes each, side by side. Each band of the picture shows another of their levels.
write_textured_scene() {
    mkdir -p content
    write_image content/noise.png 1036 1100 3 255 0 0 0 200 0 0 0 255 9 9 9 250 250 0 90 30 200 0 99 99
    write content/plain.texture 'return { image = "noise.png", compression = "none", filter = "nearest" }'
    write content/packed.texture 'return { image = "noise.png", compression = "bc1", filter = "nearest" }'
    write content/levels.frag 'uniform sampler2D g_Plain, g_Packed; out vec4 color;
        void main() {
            vec2 uv = fract(gl_FragCoord.xy / vec2(4, 64));
            float level = mod(floor(gl_FragCoord.x / 4.0), 12.0);
            color = gl_FragCoord.x < 48.0 ? textureLod(g_Plain, uv, level) : textureLod(g_Packed, uv, level);
        }'
    write content/levels.effect 'return { fragment = "levels.frag" }'
    write content/levels.material 'return { effect = "levels.effect",
        textures = { g_Plain = "plain.texture", g_Packed = "packed.texture" } }'
    write content/cube.mesh 'return { shape = "cube" }'
    write content/kiln.lua 'return { ship = { "a.scene" } }'
    write content/a.scene 'return { camera = { position = { 0, 0, 6 } }, light = { shadows = true },
        objects = { { mesh = "cube.mesh", material = "levels.material", scale = { 20, 20, 1 } } } }'
}

test_a_scene_that_went_up_in_stripes_has_the_pixels_of_a_loaded_one() { # on gl d3d11
    write_textured_scene
    build_game "$1" preload
    "${GAME[@]}" a.scene
    pixels compare preloaded.png loaded.png 0 100
    expect_equal "$(pixels find preloaded.png 0 0 0 4 | cut -d ' ' -f 1)" 0
}

test_a_preloaded_bake_lights_a_scene_as_a_loaded_one_does() {
    write content/cube.mesh 'return { shape = "cube" }'
    write content/matte.material 'return { effect = "kiln/standard.effect" }'
    write content/kiln.lua 'return { ship = { "a.scene" } }'
    write content/a.scene 'return { camera = { position = { 2, 3, 4 } }, bake = { texelsPerUnit = 4, quality = "draft" },
        objects = { { mesh = "cube.mesh", material = "matte.material", static = true },
                    { mesh = "cube.mesh", material = "matte.material", static = true, scale = { 4, 0.2, 4 } } } }'
    favour_compiling_over_drawing
    build_game gl preload
    "${GAME[@]}" a.scene
    pixels compare preloaded.png loaded.png 0 100
    ! pixels expect preloaded.png 48 32 0 0 0 20 2>/dev/null || fail 'the cube is not lit'
}

test_cached_programs_are_used_as_they_are_and_damaged_ones_are_replaced() {
    write_textured_scene
    kiln build --platform gl --quiet
    mkdir programs
    # Mesa has program binaries only while its own cache is on.
    export KILN_PROGRAM_CACHE=$PWD/programs MESA_SHADER_CACHE_DIR=$PWD/mesa MESA_SHADER_CACHE_DISABLE=false
    local run file
    for run in cold warm damaged; do
        screenshot gl game build/data $run.png --scene a.scene --size 96x64
        pixels compare cold.png $run.png 0 100
        find programs -type f -newermt 2001-01-02 | wc -l >$run.written
        for file in programs/*; do
            [ $run != warm ] || truncate -s -1 "$file"
            touch -d 2001-01-01 "$file"
        done
    done
    (($(<cold.written) >= 2)) || fail 'no programs were kept'
    expect_equal "$(<warm.written)" 0
    expect_equal "$(<damaged.written)" "$(<cold.written)"
}
