# shellcheck shell=bash
# Text, sprites, lines and a game's own textures, as games/overlay.c draws them. support/typefaces.h describes the font.
# shellcheck source=installed_lib.sh
. "$ROOT/tests/e2e/installed_lib.sh"
# shellcheck source=overlay_lib.sh
. "$ROOT/tests/e2e/overlay_lib.sh"

# expect_pixels PNG R G B X,Y...
expect_pixels() {
    local place
    for place in "${@:5}"; do
        pixels expect "$1" "${place%,*}" "${place#*,}" "${@:2:3}" "${TOLERANCE:-2}"
    done
}

draw_overlay() {
    write_overlay_content
    build_game "$1" overlay
    expect_status 0 "${GAME[@]}"
}

test_sprites_are_drawn_to_the_pixel() { # on gl d3d11
    draw_overlay "$1"
    expect_text stdout 'sprites.png took 4 draws'
    expect_pixels sprites.png 255 0 0 0,0 19,9 40,0 99,0 129,0
    expect_pixels sprites.png 188 0 188 10,10 19,19
    expect_pixels sprites.png 0 0 188 20,10 29,29
    expect_pixels sprites.png 0 255 0 41,0 50,0 69,19 80,0 129,19
    expect_pixels sprites.png 0 0 255 40,1 99,19 110,0 0,119
    expect_pixels sprites.png 0 0 0 20,0 30,29 42,0 70,0 151,11
    # The turned square is a diamond that reaches 14 pixels, with smooth sides.
    expect_pixels sprites.png 255 255 255 160,8 171,20
    pixels expect sprites.png 166 12 128 128 128 100
    # White that fades into clear black leaves white as it is, and stripes that shrink average to 188.
    expect_pixels sprites.png 255 255 255 10,60 80,60 100,60 120,60 190,60
    expect_pixels sprites.png 188 188 188 0,80 1,81
    expect_pixels sprites.png 200 100 30 0,100 9,109
    expect_pixels sprites.png 255 255 0 10,109
    expect_pixels mapped.png 200 100 30 0,100
    expect_pixels mapped.png 255 0 0 0,0
}

test_text_is_laid_out_to_the_pixel() { # on gl d3d11
    draw_overlay "$1"
    # A distance is a byte, which can move an edge by a fortieth of a pixel here. Over black that shows as 25.
    local TOLERANCE=25
    expect_text stdout 'text.png took 2 draws'
    # The baseline is at 80. 'A' runs from 10 to 50; 'B' is kerned by 10, so its bar runs from 55 to 105; the euro sign
    # is a triangle from 120 to 160.
    expect_pixels text.png 255 255 255 10,40 49,79 55,55 104,55 80,31 122,79 140,28
    expect_pixels text.png 0 0 0 9,60 50,60 30,39 30,80 54,55 105,55 74,49 125,40
    # Two centred lines, 55 apart, whose box ends at 200: a ring from 40 to 60, and squares from 25 and from 55.
    expect_pixels text.png 0 255 0 40,115 59,134 25,170 44,189 55,170 74,189
    expect_pixels text.png 0 0 0 39,125 60,125 50,125 24,180 50,180 30,190
    # A square from (125, 120) to (145, 140), with an outline of 3 that is round at the corners.
    expect_pixels text.png 255 255 255 125,120 144,139
    expect_pixels text.png 255 0 0 122,130 124,130 147,130 135,117
    expect_pixels text.png 0 0 0 121,130 148,130
    pixels expect text.png 122 117 0 0 0 70
    # The built-in 'H': two stems and a bar.
    expect_pixels text.png 255 255 255 172,162 186,176 180,168
    expect_pixels text.png 0 0 0 180,162 180,176
    # Forty times the size of its atlas, a corner is still a corner.
    expect_pixels huge.png 255 255 255 98,101 0,101 98,199
    expect_pixels huge.png 0 0 0 101,101 98,98 101,199 0,98
}

# expect_line X,Y R G B: a line that lies along the middle of a row of pixels covers all of it, or most.
expect_line() {
    pixels expect world.png "${1%,*}" "${1#*,}" "${@:2}" 40
}

test_text_sprites_and_lines_are_drawn_in_the_world() { # on gl d3d11
    draw_overlay "$1"
    expect_text stdout 'world.png took 2 draws'
    expect_pixels world.png 200 100 30 85,85 90,99
    expect_pixels world.png 0 0 255 85,115
    expect_pixels floats.png 188 137 255 85,85
    expect_line 50,99 0 255 0
    expect_line 160,20 255 0 0
    expect_line 140,40 255 0 0
    expect_pixels world.png 0 0 0 50,97 50,101 160,40 185,99
}
