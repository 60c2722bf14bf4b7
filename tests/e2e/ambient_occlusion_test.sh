# shellcheck shell=bash
# Screen-space ambient occlusion.
# shellcheck source=lighting_lib.sh
. "$ROOT/tests/e2e/lighting_lib.sh"

# A block stands on a wall, from x = 1 rightwards. At its foot it hides half of the sky. The camera looks from the left,
# and has the foot in column 100.
test_a_corner_loses_half_of_its_indirect_light_and_none_of_the_suns() { # on gl d3d11
    local red
    start_content
    write content/cube.mesh 'return { shape = "cube" }'
    local corner="camera = { position = { -2, 0, 3 }, target = { 1, 0, 0 }, height = 4 },
        objects = { wall, { mesh = 'cube.mesh', material = 'matte.material', position = { 3, 0, 0 }, scale = { 4, 9, 9 } } }"
    local sky='light = { color = { 0, 0, 0 }, ambient = { 0.8, 0.8, 0.8 } }'
    local sun='light = { direction = { -1, 0, 1 }, color = { 0.8, 0.8, 0.8 }, ambient = { 0, 0, 0 } }'
    scene off "$sky, $corner"
    scene on "$sky, $corner, ambientOcclusion = true"
    scene short "$sky, $corner, ambientOcclusion = true, ambientOcclusionRadius = 0.2"
    scene sun_off "$sun, $corner"
    scene sun_on "$sun, $corner, ambientOcclusion = true"
    scene apart "$sky, ambientOcclusion = true, objects = { wall, quad('matte', { 0, 0, 2 }, 2, nil, { 0, 0, 20 }) }"
    kiln build content -o data
    run_app "$1" view data --shots shots --size 200x200
    expect_light off 97 100 0.8
    expect_light on 97 100 '0.8 / 2' '' '' 16
    expect_light on 103 100 '0.8 / 2' '' '' 16
    expect_light on 30 100 0.8
    read -r red _ < <(pixels at on.png 88 100)
    ((red < 215)) || fail "a third of a unit from the block, the wall is not dimmed: $red"
    expect_light short 88 100 0.8
    pixels compare sun_off.png sun_on.png 1 100
    # A surface that is beyond the radius leaves no halo.
    expect_equal "$(pixels find apart.png 231 231 231 2 | cut -d ' ' -f 1)" 40000
}
