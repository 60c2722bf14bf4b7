# shellcheck shell=bash
# The game and the viewer in a real window, judged by what the window shows.
# shellcheck source=engine_lib.sh
. "$ROOT/tests/e2e/engine_lib.sh"

RED=(255 0 0)
BLUE=(0 0 255)
WHITE=(255 255 255)

# key_moves KEY R G B CONDITION: the condition may use x, y and count, which are from before the key.
key_moves() {
    eventually locate "${@:2:3}"
    # shellcheck disable=SC2034
    local x=$X y=$Y count=$COUNT
    tap_until "$1" located "${@:2}"
}

# Two pictures with a frame between them are the same once the game has taken the last key's release.
is_still() {
    capture before.png && sleep 0.1 && capture now.png && cmp -s before.png now.png
}

test_the_eleven_keys_work() { # on gl d3d11 gl-windows
    flat_content
    # The player stands 2 in front of its own axis, so a counter-clockwise turn carries it to the right.
    write content/flag.mesh 'return { indices = { 0, 1, 2, 0, 2, 3 },
        vertices = { { -0.4, -0.4, 2 }, { 0.4, -0.4, 2 }, { 0.4, 0.4, 2 }, { -0.4, 0.4, 2 } } }'
    flat_scene '{ name = "flag", mesh = "flag.mesh", material = "white.material" }, quad("red", 0, -3, 0)' \
        'player = "flag"'
    kiln build --platform "$(platform_of "$1")"
    start_app "$1" game build/data --size 200x200 >stdout
    eventually locate "${RED[@]}"
    local landmark="$COUNT $X $Y"
    key_moves d "${WHITE[@]}" 'X > x + 2 && Y == y'
    key_moves a "${WHITE[@]}" 'X < x - 2 && Y == y'
    key_moves w "${WHITE[@]}" 'Y < y - 2'
    key_moves s "${WHITE[@]}" 'Y > y + 2'
    key_moves q "${WHITE[@]}" 'X > x + 10 && COUNT < count * 9 / 10'
    key_moves e "${WHITE[@]}" 'X < x - 5'
    locate "${RED[@]}"
    expect_equal "$COUNT $X $Y" "$landmark"
    key_moves Left "${RED[@]}" 'X > x + 2 && Y == y'
    key_moves Right "${RED[@]}" 'X < x - 2 && Y == y'
    key_moves Up "${RED[@]}" 'Y > y + 2 && COUNT > count'
    key_moves Down "${RED[@]}" 'Y < y - 2 && COUNT < count'
    eventually is_still
    # The window may be gone by the time that the key is released.
    xdotool keydown Escape
    expect_clean_exit
    expect_text stdout 'W A S D'
}

title_is() {
    [ "$(xdotool getwindowname "$WINDOW")" = "$1 - Kiln" ]
}

lacks_color() {
    capture now.png && [ "$(pixels find now.png "$@" 2 | cut -d ' ' -f 1)" = 0 ]
}

test_the_viewer_steps_orbits_resizes_and_closes() { # on gl d3d11
    flat_content
    kiln build --platform "$1"
    start_window_manager
    start_app "$1" view build/data --size 200x200 --mesh meshes/plane.mesh --material red.material
    eventually title_is 'meshes/plane.mesh in red.material'
    eventually shows 110 110 "${RED[@]}"
    xdotool key Down
    eventually title_is 'meshes/plane.mesh in white.material'
    eventually shows 110 110 "${WHITE[@]}"
    xdotool key Up Right
    eventually title_is 'meshes/pyramid.mesh in red.material'
    xdotool key Left w
    eventually title_is 'meshes/plane.mesh in red.material, wireframe'
    eventually shows 110 110 39 41 47
    xdotool key w
    eventually shows 110 110 "${RED[@]}"

    locate "${RED[@]}"
    local count=$COUNT
    xdotool mousemove --window "$WINDOW" 150 100 click --repeat 3 --delay 10 5
    eventually located "${RED[@]}" "COUNT < $count / 2"
    count=$COUNT
    xdotool mousedown 1 mousemove_relative -- -10 0 mousemove_relative -- -90 0 mouseup 1
    eventually located "${RED[@]}" "COUNT < $count / 2"

    xdotool windowsize "$WINDOW" 600 400
    eventually located "${RED[@]}" 'X > 290 && X < 310 && Y > 190 && Y < 210'
    # The plane is red, so all that is white is the caption.
    eventually located "${WHITE[@]}" 'COUNT > 20 && Y < 40'
    xdotool key h
    eventually lacks_color "${WHITE[@]}"
    close_window "$WINDOW"
    expect_clean_exit
}

# solid_image FILE R G B: a TGA of one pixel.
solid_image() {
    printf '%b' '\0\0\02\0\0\0\0\0\0\0\0\0\01\0\01\0\030\0' "$(printf '\\x%02x' "$4" "$3" "$2")" >"$1"
}

test_live_edits_of_every_kind_reach_the_window() { # on gl d3d11
    flat_content
    flat_material paint 1,0,0
    solid_image content/picture.tga 0 255 255
    write content/picture.frag '#version 330 core
        uniform sampler2D g_Picture; out vec4 color; void main() { color = texture(g_Picture, vec2(0.5)); }'
    write content/picture.effect 'return { fragment = "picture.frag" }'
    write content/picture.material 'return { effect = "picture.effect", textures = { g_Picture = "picture.tga" } }'
    local objects='quad("paint", 0, 0, 0, 6), quad("picture", 0, 4, 0, { 6, 1, 1 }), quad("white", 0, -4, 0)'
    flat_scene "$objects"
    start kiln watch --platform "$1" >watch.log 2>&1
    eventually grep -q built watch.log
    start_app "$1" game build/data --size 200x200 2>game.log
    eventually shows 100 100 "${RED[@]}"

    flat_material paint 0,0,1
    eventually shows 100 100 "${BLUE[@]}"
    flat_material paint '0,0 1'
    eventually grep -q 'paint.material:1:.*error' watch.log
    # That this later edit has arrived shows that the broken one has had its chance.
    solid_image content/picture.tga 255 0 255
    eventually shows 100 20 255 0 255
    shows 100 100 "${BLUE[@]}"
    flat_material paint 0,1,0
    eventually shows 100 100 0 255 0

    sed -i 's/vec4(g_MatColor,/vec4(g_MatColor.grb,/' content/flat.frag
    eventually shows 100 100 "${RED[@]}"

    key_moves Left "${WHITE[@]}" 'X > x + 2'
    eventually is_still
    flat_scene "${objects/white/blue}"
    eventually located "${BLUE[@]}" 'X > 101'

    write content/meshes/plane.mesh.lua 'return { vertices = { { -1, -1, 0 }, { 1, -1, 0 }, { 0, 1, 0 } }, indices = { 0, 1, 2 } }'
    eventually shows 190 195 "${RED[@]}"
    expect_no_text game.log error
}

test_a_running_game_follows_its_pack_and_outlasts_a_bad_one() {
    flat_content
    flat_scene 'quad("paint", 0, 0, 0)'
    for platform in gl d3d11; do
        publish() {
            flat_material paint "$1"
            kiln build --platform $platform --pack
            cp build/data/$platform.pack new.pack
            mv new.pack $platform.pack
        }
        publish 1,0,0
        start_app $platform game . --size 200x200 2>$platform.log
        eventually shows 100 100 "${RED[@]}"
        truncate -s 100 $platform.pack
        eventually grep -q 'is truncated' $platform.log
        shows 100 100 "${RED[@]}"
        publish 0,0,1
        eventually shows 100 100 "${BLUE[@]}"
        close_window "$WINDOW"
        expect_clean_exit
    done
}
