# shellcheck shell=bash
# The OpenGL game for Windows, under Wine. Other files run a test of each kind of picture, and of the keys, on gl-windows.
# shellcheck source=backends_lib.sh
. "$ROOT/tests/e2e/backends_lib.sh"

test_the_demo_looks_as_it_does_on_linux() {
    kiln build "$ROOT/content" -o data --platform gl
    screenshot gl game data linux.png --size 320x180
    screenshot gl-windows game data windows.png --size 320x180
    pixels compare windows.png linux.png 1 100
}
