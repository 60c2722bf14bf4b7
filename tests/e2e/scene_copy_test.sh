# shellcheck shell=bash
# Materials on meshes that read the opaque scene's colour and depth, against values that are worked out here.
# shellcheck source=lighting_lib.sh
. "$ROOT/tests/e2e/lighting_lib.sh"

# A red square at the top left and a blue one at the bottom right, on a wall of green. The readers come first, in front.
write_readers() {
    local name place='gl_FragCoord.xy * kiln_viewport.zw'
    material swap "color = vec4(texture(kiln_screen, $place).bgr, 1.0);"
    material blur "color = textureLod(kiln_screen, $place, 20.0);"
    material gap "float own = kiln_depth_to_distance(gl_FragCoord.z);
        color = vec4(vec3(kiln_depth_to_distance(texture(kiln_depth, $place).r) - own), 1.0) * g_Color;" 'blend = "alpha"'
    local -A keys=([sorted]='' [peeled]='transparency = "perPixel",' [floats]='exposure = 0.5,')
    for name in "${!keys[@]}"; do
        scene "$name" "${keys[$name]} camera = { position = { 0, 0, 5 }, height = 10, far = 10 }, objects = {
            quad('glass', { -2, 3, 2 }, 1, { 0, 1, 0, 0.5 }), quad('swap', { -2, 2, 1 }, 3), quad('gap', { 2, 2, 0.25 }, 2),
            quad('swap', { 2, -2, 1 }, 1), quad('flat', { 2, -2, 2 }, 0.5, { 1, 1, 1, 1 }),
            quad('flat', { -2, 2, 0.5 }, 4, { 1, 0, 0, 1 }), quad('flat', { 2, -2, 0.5 }, 4, { 0, 0, 1, 1 }),
            quad('flat', { 0, 0, 0 }, 10, { 0, 0.5, 0, 1 }) }"
    done
    scene blurred "objects = { quad('blur', { 0, 0, 1 }, 2), quad('flat', { -5, 0, 0 }, 10, { 1, 0, 0, 1 }) }"
    scene sky "environment = { gradient = { zenith = { 0.5, 0, 0 }, horizon = { 0.5, 0, 0 }, ground = { 0.5, 0, 0 } } },
        objects = { quad('swap', { 0, 0, 0 }, 2) }"
}

# check_readers SCENE EXPOSURE
check_readers() {
    expect_light "$1" 60 70 0 0 "$2"
    expect_light "$1" 60 40 0 "0.5 * $2" "0.5 * $2" # what is blended in front of it is not in the copy
    expect_light "$1" 132 140 "$2" 0 0
    expect_light "$1" 140 140 "$2" # an opaque square in front hides it
    expect_light "$1" 140 60 "0.25 * $2"
}

test_a_material_reads_the_opaque_scenes_colour_sky_and_depth() { # on gl d3d11
    start_content
    write_readers
    kiln build content -o data
    run_app "$1" view data --shots shots --size 200x200
    check_readers sorted 1
    check_readers peeled 1
    check_readers floats 0.5
    expect_light blurred 115 100 0.5 0 0 16 # drivers halve an odd size in different ways
    expect_light sky 100 100 0 0 0.5 3
}
