# shellcheck shell=bash
# shellcheck source=installed_lib.sh
. "$ROOT/tests/e2e/installed_lib.sh"
# shellcheck source=web_lib.sh
. "$ROOT/tests/e2e/web_lib.sh"

see_the_demo() {
    eventually grep -q watching "$TMPDIR/output"
}

# has_bands PNG R G B: the hoop's bands glow in that colour, and reflect a little of the room.
has_bands() {
    (($(pixels find "$@" 70 | cut -d ' ' -f 1) > 300))
}

# The back wall is blue under the ambient light, and warm once only the sun's bounce and the lamp reach it.
has_warm_wall() {
    local red blue
    read -r red _ blue < <(pixels at "$1" 200 60) && ((red > blue))
}

sees() {
    capture now.png && has_bands now.png "$@"
}

wall_is_warm() {
    capture now.png && has_warm_wall now.png
}

see_a_live_edit_and_a_bake() {
    eventually sees 255 128 0
    sed -i 's/#ff8000/#ff00ff/' content/materials/bands.material.lua
    eventually sees 255 0 255
    if wall_is_warm; then fail "the room looks baked already"; fi
    sed -i '/level = /a bake = true,' content/scenes/main.scene.lua
    eventually wall_is_warm
}

run_into_the_hoop() {
    eventually sees 255 0 255
    eventually wall_is_warm
    tap_until d sees 0 255 0
}

end_game() {
    xdotool keydown Escape
    expect_clean_exit
    xdotool keyup Escape
}

# Each of the page's `make run` lasts as long as the next of these takes.
SIGHTS=(see_the_demo see_a_live_edit_and_a_bake)
make() {
    if [ "$1" = run ]; then
        start_window_manager
        start_game env make run
        shrink_window
        "${SIGHTS[0]}"
        SIGHTS=("${SIGHTS[@]:1}")
        end_game
    else
        command make "$@"
    fi
}

# The page's files are written and its commands run, in order.
test_the_tutorial_runs_as_written() {
    awk '
        /^```/ && inside { inside = 0; if (path) print "END_OF_FILE"; path = ""; next }
        /^```/ { inside = 1; shell = $0 == "```sh"; if (path) print "write " path " <<\"END_OF_FILE\""; next }
        inside && (path || shell) { print }
        !inside && match($0, /as `[^`]+`:$/) { path = substr($0, RSTART + 4, RLENGTH - 6) }
    ' "$INSTALLED/share/doc/kiln/tutorial.md" >tutorial.sh
    # shellcheck source=/dev/null
    . ./tutorial.sh >"$TMPDIR/output" 2> >(tee "$TMPDIR/errors" >&2)
    expect_equal "${#SIGHTS[@]}" 0
    expect_text "$TMPDIR/output" Idle
    expect_no_text "$TMPDIR/errors" warning:
    expect_text "$TMPDIR/output" PlayerStart
    local count platform
    read -r count _ < <(pixels find cherry.png 150 40 50 45)
    ((count > 10000)) || fail "the preview has $count red pixels"

    unzip -q build/dist/game-web.zip -d site
    browser_script - <<'END'
require("browser").withBrowser("site", async ({ open }) => {
    await (await open("./", { viewport: { width: 400, height: 225 } })).screenshot({ path: "web.png" });
});
END
    has_bands web.png 255 0 255
    has_warm_wall web.png

    for platform in gl d3d11; do
        unpack_game $platform game
        expect_no_text "$SHIPPED/data/$platform.pack" gallery.scene
        start_game "${GAME[@]}"
        shrink_window
        run_into_the_hoop
        end_game
    done
}

# A page names a file in "save this as `PATH`:", or in a comment that starts a block.
test_no_two_pages_of_the_manual_write_the_same_file() {
    awk '
        match($0, /as `[^`]+`:$/) { print substr($0, RSTART + 4, RLENGTH - 6), FILENAME }
        opened && NF == 2 && $1 ~ /^(--|\/\/)$/ && $2 ~ /\// { print $2, FILENAME }
        { opened = /^```./ }
    ' "$ROOT"/docs/*.md | sed 's|^content/||' | sort -u | cut -d ' ' -f 1 >files
    expect_text files shaders/bands.glsl
    expect_text files materials/amber.material.lua
    uniq -d files | expect_nothing
}
