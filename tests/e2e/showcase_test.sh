# shellcheck shell=bash
# The showcase, as it ships. It was baked once, for the installation that all the tests use.
# shellcheck source=engine_lib.sh
. "$ROOT/tests/e2e/engine_lib.sh"

SHOWCASE=$ROOT/docs/examples/showcase

test_the_character_is_what_its_script_makes() {
    (cd "$SHOWCASE" && lua5.4 character/make.lua) >stoker.glb
    cmp stoker.glb "$SHOWCASE/content/salon/models/stoker.glb"
}

test_the_showcase_needs_nothing_of_the_demo_and_gives_no_warning() {
    kiln check "$SHOWCASE/content" --platform gl --warnings-as-errors
}

test_no_file_of_the_showcase_replaces_one_of_the_demo_where_they_ship_together() {
    find "$ROOT/content" "$SHOWCASE/content" -type f -printf '%P\n' | sort | uniq -d | expect_nothing
}

test_the_shipped_showcase_draws_alike_on_opengl_and_direct3d() {
    local backend
    for backend in gl dxvk; do
        screenshot "$backend" game "$ROOT/build/shipped" "$backend.png" --scene scenes/showcase.scene --size 320x180
    done
    pixels compare gl.png dxvk.png 3 99
    pixels find gl.png 0 0 0 8 | awk '{ exit $1 > 3000 }' || fail 'the room is black'
}
