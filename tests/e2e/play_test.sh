# shellcheck shell=bash
# What `make run`, `make run-d3d11` and `make dev` do once everything is built.
# shellcheck source=backends_lib.sh
. "$ROOT/tests/e2e/backends_lib.sh"

PLAY=$ROOT/build_rules/play.sh

stand_in_checkout() {
    copy_content
    mkdir build
    ln -s "$ROOT"/build/{bin,d3d11} build/
}

test_with_no_display_a_picture_is_saved_and_named() {
    stand_in_checkout
    kiln build
    expect_status 0 "$PLAY" gl --size 160x90
    expect_text stdout "$PWD/build/screenshot.png"

    start_wine
    DISPLAY='' expect_status 0 "$PLAY" d3d11 --size 160x90
    expect_text stdout "$PWD/build/screenshot-d3d11.png"
    pixels compare build/screenshot.png build/screenshot-d3d11.png 2 99.5
}

window_has_magenta() {
    capture window.png && [ "$(pixels find window.png 255 0 255 2 | cut -d ' ' -f 1)" -gt 0 ]
}

test_dev_shows_an_edit_and_ends_with_the_game() {
    stand_in_checkout
    start_display
    mkfifo output
    start cat output
    local reader=$!
    "$PLAY" --watch gl --size 160x90 >output 2>&1 &
    APP_PID=$!
    eventually find_window
    write content/materials/red.material.lua \
        'return { effect = "effects/basic.effect", uniforms = { g_MatColor = "#ff00ff" } }'
    eventually window_has_magenta

    xdotool windowfocus --sync "$WINDOW" key Escape
    wait "$APP_PID"
    wait "$reader" # which ends only when the watcher has let go of the pipe too
}

test_the_showcase_is_built_only_when_it_is_asked_for() {
    stand_in_checkout
    write docs/examples/showcase/content/scenes/showcase.scene.lua 'return { background = "#00ff00" }'
    kiln build --platform gl
    expect_status 0 "$PLAY" gl --size 16x16
    [ ! -e build/showcase ] || fail 'the demo waited for the showcase'
    expect_status 0 "$PLAY" gl --size 16x16 --scene scenes/showcase.scene
    pixels expect build/screenshot.png 8 8 0 255 0
}
