# shellcheck shell=bash
# A user's game for browsers, built from an installation with make and with CMake.
# shellcheck source=installed_lib.sh
. "$ROOT/tests/e2e/installed_lib.sh"
# shellcheck source=web_lib.sh
. "$ROOT/tests/e2e/web_lib.sh"

# A project that has nothing to compile but its main.c: a blue scene.
start_project() {
    kiln init 'my gamé'
    cd 'my gamé' || return
    rm -r content
    write content/scenes/main.scene 'return { background = { 0, 0, 1 } }'
}

test_the_coin_game_is_played_in_a_browser_from_its_zip() {
    cp -r "$INSTALLED/share/doc/kiln/examples/coins/." .
    expect_status 0 make dist WINDOWS_CC=absent
    expect_no_text stderr warning
    unzip -q build/dist/coins-web.zip -d site
    grep -qi copyright site/licenses/SDL2.txt
    browser_script "$ROOT/tests/web/scenarios/coins.js" site
}

test_the_starter_builds_through_cmake_under_emscripten() {
    start_project
    emcmake cmake -B site -G Ninja
    cmake --build site
    grep -qi copyright site/licenses/SDL2.txt
    browser_script - <<'END'
require("browser").withBrowser("site", async ({ open }) => (await open("./")).screenshot({ path: "game.png" }));
END
    pixels expect game.png 10 10 0 0 255
}

test_a_cmake_build_among_the_sources_leaves_a_users_page_alone() {
    start_project
    write index.html mine
    expect_status 1 emcmake cmake . -G Ninja
    expect_text stderr 'writes index.html'
    expect_equal "$(cat index.html)" mine
}

test_without_emscripten_make_dist_says_so_and_packs_the_rest() {
    start_project
    expect_status 0 make dist CFLAGS=-O0 WEB_CC=absent
    expect_text stdout 'there is no game-web.zip: Emscripten is not installed'
    expect_equal "$(cd build/dist && echo *)" 'game-linux.tar.gz game-windows.zip'
    expect_status 2 make dist-web WEB_CC=absent
    expect_text stderr 'Emscripten is not installed'
}

test_without_zip_make_dist_says_so_and_packs_for_linux() {
    start_project
    mkdir bin
    ln -s /usr/bin/* bin
    rm bin/zip
    PATH=$INSTALLED/bin:$PWD/bin expect_status 0 make dist CFLAGS=-O0
    expect_text stdout 'there is no game-windows.zip: zip is not installed'
    expect_text stdout 'there is no game-web.zip: zip is not installed'
    expect_equal "$(cd build/dist && echo *)" game-linux.tar.gz
}

test_an_emscripten_that_does_not_suit_the_library_is_refused() {
    start_project
    write emcc $'#!/bin/sh\necho 1.2.3'
    expect_status 2 make web WEB_CC='sh emcc'
    expect_text stderr "Kiln's library is for Emscripten $(emcc -dumpversion), and this is 1.2.3"
}
