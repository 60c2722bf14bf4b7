# shellcheck shell=bash
# The game that `kiln init` writes: built, played and shipped.
# shellcheck source=installed_lib.sh
. "$ROOT/tests/e2e/installed_lib.sh"

# Starts a project whose player is a red square in the middle, on blue.
start_project() {
    kiln init 'my gamé'
    cd 'my gamé' || return
    flat_content
    flat_scene '{ name = "hero", mesh = "meshes/plane.mesh", material = "red.material" }' \
        'player = "hero", background = { 0, 0, 1 }'
    sed -i 's/background = { 0, 0, 0 },//' content/scenes/main.scene.lua
}

expect_project_picture() {
    pixels expect "$1" 640 360 255 0 0
    pixels expect "$1" 10 10 0 0 255
}

test_make_builds_the_starter_without_a_warning_and_it_draws_the_demo() {
    kiln init .
    expect_status 0 make
    expect_no_text stderr warning
    kiln-game --screenshot expected.png
    (cd / && "$OLDPWD/build/game" --screenshot "$OLDPWD/game.png")
    pixels compare game.png expected.png 0 100
}

is_gone() {
    ! pgrep --pgroup 0 --exact "$1" >/dev/null
}

test_make_run_plays_with_live_reload_and_leaves_no_watcher() {
    start_project
    start_game make run
    eventually shows 640 360 255 0 0
    tap_until d located 255 0 0 'X > 645'
    flat_material red 0,1,0
    eventually has_color 0 255 0
    xdotool keydown Escape
    expect_clean_exit
    eventually is_gone kiln
}

test_the_archives_for_linux_and_windows_need_nothing_installed() {
    start_project
    make dist-linux dist-windows
    unpack_game gl game
    readelf --dynamic "$SHIPPED/game" | grep -E 'NEEDED|PATH' >needed
    sed -E '/\[(libc|libm|libGL|ld-linux[^.]*)\.so/d' needed | expect_nothing
    grep -qi copyright "$SHIPPED"/licenses/SDL2.txt
    "${GAME[@]}" --screenshot linux.png
    expect_project_picture linux.png

    unpack_game d3d11 game
    x86_64-w64-mingw32-objdump -p "$SHIPPED/game.exe" >headers
    expect_text headers '(Windows GUI)'
    grep -qi copyright "$SHIPPED"/licenses/MinGW-w64.txt
    "${GAME[@]}" --screenshot 'écran 日本.png'
    expect_project_picture 'écran 日本.png'

    # With no data there is no window but the message box, which Enter dismisses.
    rm -r "$SHIPPED/data"
    start_game "${GAME[@]}" 2>stderr
    expect_text stderr d3d11.pack
    tap_until Return has_ended
    expect_status 1 wait "$APP_PID"
}

test_make_ships_a_game_for_windows_on_opengl_when_asked() {
    start_project
    make windows CFLAGS=-O0
    make dist-windows WINDOWS_API=gl
    unpack_game d3d11 game
    expect_equal "$(ls "$SHIPPED/data")" gl.pack
    grep -qi copyright "$SHIPPED"/licenses/glew.txt
    "${GAME[@]}" --screenshot windows.png
    expect_project_picture windows.png
    expect_status 2 make windows WINDOWS_API=vulkan
    expect_text stderr "must be d3d11 or gl"
}

test_the_starter_builds_through_cmake_for_both_systems() {
    start_project
    cmake -B linux -G Ninja
    cmake --build linux
    linux/game --screenshot linux.png
    expect_project_picture linux.png
    start cmake --build linux --target game-watch >watch.log 2>&1
    eventually grep -q watching watch.log
    flat_material new 0,1,0
    eventually test -e linux/data/gl/new.material.bin

    cmake -B windows -G Ninja -DCMAKE_SYSTEM_NAME=Windows -DCMAKE_C_COMPILER=x86_64-w64-mingw32-gcc \
        -DCMAKE_PREFIX_PATH="$INSTALLED"
    cmake --build windows
    start_wine
    wine windows/game.exe --screenshot 'écran 日本.png'
    expect_project_picture 'écran 日本.png'

    rm -r windows/data
    cmake -B windows -DKILN_WINDOWS_API=gl
    cmake --build windows
    expect_equal "$(ls windows/data)" gl
    wine windows/game.exe --screenshot gl.png
    expect_project_picture gl.png
}

test_the_starter_says_when_it_cannot_find_kiln_and_follows_a_link_to_it() {
    kiln init .
    mkdir bin
    ln -s "$(command -v dirname)" "$(command -v realpath)" "$(command -v tr)" bin
    expect_status 2 env PATH="$PWD/bin" "$(command -v make)"
    expect_text stderr 'no installation of Kiln was found'
    ln -s "$INSTALLED/bin/kiln" bin
    expect_status 0 env PATH="$PWD/bin" "$(command -v make)" --dry-run manual
    expect_text stdout installed/share/doc/kiln
}

test_the_starters_workflow_pins_a_commit_of_kiln_and_needs_no_variable() {
    kiln init .
    local commit
    commit=$(sed -n 's/^  KILN_COMMIT: "\([0-9a-f]\{40\}\)"$/\1/p' .github/workflows/assets.yml)
    expect_equal "$(git -C "$ROOT" cat-file -t "$commit")" commit
    expect_no_text .github/workflows/assets.yml vars.
    expect_no_text .github/workflows/assets.yml @KILN
}
