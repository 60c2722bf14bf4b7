# shellcheck shell=bash
# A view's clip plane and colour grading, against values that are worked out here.
# shellcheck source=lighting_lib.sh
. "$ROOT/tests/e2e/lighting_lib.sh"

# A red square at z = 1 and a green one at z = 0 fill the picture. The farther is drawn last.
SQUARES="objects = { quad('flat', { 0, 0, 1 }, 30, { 1, 0, 0, 1 }), quad('flat', { 0, 0, 0 }, 30, { 0, 1, 0, 1 }) }"

# write_cube RED GREEN BLUE: each is an expression of awk's in r, g and b.
write_cube() {
    awk "BEGIN { print \"LUT_3D_SIZE 2\"
        for (i = 0; i < 8; i++) { r = i % 2; g = int(i / 2) % 2; b = int(i / 4); print $1, $2, $3 } }" >content/look.cube
}

test_a_clip_plane_cuts_and_a_table_grades() { # on gl d3d11
    start_content
    material distance 'color = vec4(vec3(kiln_depth_to_distance(texture(kiln_depth, v_uv).r) / 10.0), 1.0);'
    scene near "clipPlane = { 0, 0, -2, 1 }, $SQUARES"
    scene far "clipPlane = { 1, 0, 1, -1 }, $SQUARES"
    scene slant "clipPlane = { 1, 1, -1, 0 }, post = { 'distance.material' }, $SQUARES"
    scene edge "clipPlane = { 0, 1, 0, 0 }, $SQUARES"
    scene section "clipPlane = { -1, 0, 0, 2 }, camera = { position = { 0, 0, 5 }, height = 10, near = -3 }, $SQUARES"
    scene endless "camera = { position = { 0, 0, 5 }, far = math.huge }, $SQUARES"
    write_cube 'b' '1 - r' 'g / 2'
    scene graded "colorGrading = 'look.cube', objects = { quad('flat', { 0, 0, 0 }, 30, '#3366ccff') }"
    kiln build content -o data --platform "$1"
    run_app "$1" view data --shots shots --size 200x200
    expect_light near 100 100 0 1 0
    # The plane meets the red square at x = 0, and the green one at x = 1, behind it.
    expect_light far 97 100 0
    expect_light far 103 100 1 0 0
    # Along x + y = 0.5 only the green square is left, 5 away. Further up, the red one is, 4 away.
    expect_light slant 105 95 0.5
    expect_light slant 130 20 0.4
    expect_light edge 100 97 1 0 0
    expect_light edge 100 103 0
    expect_light section 137 100 1 0 0
    expect_light section 143 100 0
    expect_light endless 100 100 1 0 0
    pixels expect graded.png 100 100 204 204 51 2
}

test_a_running_game_takes_up_a_saved_table() {
    start_content
    write_cube 1 0 0
    scene live "colorGrading = 'look.cube'"
    kiln build content -o data --platform gl
    start_app gl game data --scene live.scene --size 64x64
    eventually shows 32 32 255 0 0
    write_cube 0 0 1
    kiln build content -o data --platform gl
    eventually shows 32 32 0 0 255
}

test_an_image_is_no_table() {
    mkdir content
    write_image content/look.png 4 4 3 1 0 0
    write content/a.scene "return { colorGrading = 'look.png' }"
    expect_status 1 kiln check
    expect_text stderr "a.scene:1:25: error: colorGrading:"
}
