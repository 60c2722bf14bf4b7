# shellcheck shell=bash
# The manual's coin game, built from the installed files and played from its archives.
# shellcheck source=installed_lib.sh
. "$ROOT/tests/e2e/installed_lib.sh"

# pixel_of X Y Z: for a camera at (0, 7, 11) that looks at the origin, with a field of 36 degrees over 400x225.
pixel_of() {
    awk -v x="$1" -v y="$2" -v z="$3" 'BEGIN {
        far = sqrt(170); depth = far - (7 * y + 11 * z) / far; up = (11 * y - 7 * z) / far
        scale = 112.5 * cos(0.314159) / sin(0.314159) / depth
        printf "%d %d\n", 200 + scale * x, 112.5 - scale * up
    }'
}

# looks X Y Z CONDITION: whether a condition on red, green and blue holds where the window shows that point.
looks() {
    local red green blue
    # shellcheck disable=SC2046,SC2034
    capture now.png && read -r red green blue < <(pixels at now.png $(pixel_of "$1" "$2" "$3")) && (($4))
}

GOLD='red > 180 && red > blue + 100'

# has_chimed TIMES: a chime is 4410 samples, of which few are silent.
has_chimed() {
    [ "$(tr -d '\200' <sound.raw | wc -c)" -gt $(($1 * 4000)) ]
}

play_coins() {
    rm -f sound.raw
    unpack_game "$1" coins
    start_window_manager
    SDL_AUDIODRIVER=disk SDL_DISKAUDIOFILE=sound.raw start_game "${GAME[@]}"
    shrink_window
    eventually looks 3 0.7 0 "$GOLD"
    eventually looks 0 0.76 0.18 'blue > red + 40'
    # A pillar's shadow, and the floor beside it.
    eventually looks -5.4 0 1.6 'green < 70'
    looks -5.4 0 0 'green > 90'
    expect_equal "$(tr -d '\200' <sound.raw | wc -c)" 0
    local first_score collected=1 coin x z
    # Nothing in the level is as bright as the text.
    locate 255 255 255
    first_score=$COUNT

    xdotool keydown d
    eventually has_chimed 1
    xdotool keyup d
    eventually looks 3 0.7 0 "!($GOLD)"
    eventually located 255 255 255 "COUNT != $first_score"

    # The floor behind a coin is out of the robot's reach of it, so only picking the coin collects it.
    for coin in '1.5 -3.5' '-1.5 -3.5' '-3 0' '0 3'; do
        read -r x z <<<"$coin"
        eventually looks "$x" 0.7 "$z" "$GOLD"
        # shellcheck disable=SC2046
        xdotool mousemove --window "$WINDOW" $(pixel_of "$x" 1.1 "$z") click 1
        eventually has_chimed $((++collected))
        eventually looks "$x" 0.7 "$z" "!($GOLD)"
    done
    eventually has_color 255 255 255 $((3 * first_score))
    xdotool key r
    eventually looks 3 0.7 0 "$GOLD"
    xdotool keydown Escape
    expect_clean_exit
    xdotool keyup Escape
}

test_the_coin_game_is_played_from_its_archives_on_both_back_ends() {
    cp -r "$INSTALLED/share/doc/kiln/examples/coins/." .
    expect_status 0 make dist-linux dist-windows
    expect_no_text stderr warning
    rm -r content build/shipped
    play_coins gl
    play_coins d3d11
}

test_the_coin_game_is_short_and_its_art_is_what_its_script_makes() {
    local example=$ROOT/docs/examples/coins
    [ "$(wc -l <"$example/main.c")" -le 300 ]
    mkdir -p content/{models,sounds}
    lua5.4 "$example/make_art.lua"
    cmp content/models/robot.glb "$example/content/models/robot.glb"
    cmp content/sounds/coin.wav "$example/content/sounds/coin.wav"
}
