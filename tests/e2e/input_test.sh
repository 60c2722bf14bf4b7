# shellcheck shell=bash
# Real keys and a real pointer, as a game hears them on each back end.
# shellcheck source=installed_lib.sh
. "$ROOT/tests/e2e/installed_lib.sh"

has_heard() {
    tr -d '\r' <heard | grep -qx "$1"
}

# hears LINE...
hears() {
    local line
    for line in "$@"; do
        eventually has_heard "$line"
    done
}

# key_is X_NAME KEY [KEY_BY_POSITION]: a key is a character, or a name from kiln/input.h.
key_is() {
    local key=${KEYS[$2]:-$(printf %d "'$2")} place=${3:-$2}
    xdotool key "$1"
    hears "press $key" "release $key" "position ${KEYS[$place]:-$(printf %d "'$place")}"
}

declare -A KEYS=([ALT]=7 [BACKSPACE]=8 [DELETE]=127 [F5]=132 [F12]=139 [HOME]=141 [PAGE_DOWN]=144 [PAD_PLUS]=160)

has_travelled_past() {
    xdotool mousemove_relative 40 0
    tr -d '\r' <heard | sed '1,/^captured 1/d' | awk -v far="$1" '$1 == "travel" && $2 > far { found = 1 } END { exit !found }'
}

test_keys_mouse_and_sdls_events_reach_a_game() { # on gl d3d11
    start_display
    setxkbmap fr
    build_game "$1" input_probe
    start_game "${GAME[@]}" >heard
    hears 'size 200 100 scale 1 fullscreen 0' 'SDL button 3'

    # A French keyboard has Z where a US one has W, and its comma at M.
    key_is z Z W
    key_is comma , M
    key_is BackSpace BACKSPACE
    key_is Delete DELETE
    key_is F5 F5
    key_is F12 F12
    key_is Home HOME
    key_is Next PAGE_DOWN
    key_is KP_Add PAD_PLUS
    key_is Alt_L ALT
    hears 'SDL key Z'

    xdotool mousemove --window "$WINDOW" 150 30 click 1 click 3
    hears 'mouse 150 30' 'press 165' 'release 165' 'press 167' 'release 167'

    xdotool key F1
    hears 'captured 1'
    # Further than the screen is wide.
    eventually has_travelled_past 1500
    xdotool key F1
    hears 'captured 0'
    close_window "$WINDOW"
    expect_clean_exit
}

test_a_window_of_the_games_own_is_drawn_in_and_fills_the_screen() { # on gl d3d11
    start_window_manager
    build_game "$1" input_probe
    start_game "${GAME[@]}" own >heard
    hears 'size 240 120 scale 1 fullscreen 0'
    eventually shows 235 115 0 255 0
    xdotool key F2
    hears 'size 1400 900 scale 1 fullscreen 1' 'SDL key F2'
    eventually shows 1395 895 0 255 0
    close_window "$WINDOW"
    expect_clean_exit
    hears 'still has Kiln, borrowed'
}

test_a_high_dpi_display_gets_a_picture_of_all_its_pixels_on_d3d11() {
    build_game d3d11 input_probe
    printf '\n[Control Panel\\\\Desktop]\n"LogPixels"=dword:000000c0\n' >>"$WINEPREFIX/user.reg"
    start_game "${GAME[@]}" >heard
    hears 'size 400 200 scale 2 fullscreen 0'
    xdotool mousemove --window "$WINDOW" 300 60
    hears 'mouse 300 60'
    eventually shows 395 195 0 255 0
}
