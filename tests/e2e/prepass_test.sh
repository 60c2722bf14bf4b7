# shellcheck shell=bash
# A depth pre-pass is drawn only where lit surfaces pile up, and never changes the picture.
# shellcheck source=lighting_lib.sh
. "$ROOT/tests/e2e/lighting_lib.sh"

# The same lit cut-out, as `equal` and as `less`. Only the first comparison can have a pre-pass.
write_thicket() {
    local name
    local -A compare=([equal]=lessEqual [less]=less)
    for name in equal less; do
        material $name 'kiln_surface surface = kiln_new_surface(vec3(0.0), vec3(0.0, 0.0, 1.0));
            surface.color = g_Color.rgb;
            color = vec4(kiln_shade(surface), 1.0);
            if (sin(40.0 * v_uv.x) * sin(30.0 * v_uv.y) < 0.2) discard;' "depthCompare = '${compare[$name]}'"
        scene $name "light = { direction = { 0, 0, 1 } }, objects = (function()
            local objects = { quad('flat', { 1, 1, -0.5 }, 2, { 0, 0, 1, 1 }) }
            for i = 1, 12 do
                objects[i + 1] = quad('$name', { i % 3 - 1, i % 4 - 2, -0.2 * i }, 9, { i / 12, 1 - i / 12, 0, 1 }, { 7 * i, 5 * i, 20 * i })
            end
            return objects
        end)()"
    done
    scene lone "objects = { wall }"
}

test_piled_up_cut_outs_get_a_pre_pass_that_changes_no_pixel() { # on gl d3d11
    local name
    start_content
    write_thicket
    kiln build content -o data
    for name in equal less lone; do
        screenshot "$1" game data $name.png --scene $name.scene --size 200x200 --stats | jq .draw_calls >$name.calls
    done
    expect_equal "$(cat equal.calls less.calls lone.calls | xargs)" '3 2 1'
    pixels compare equal.png less.png 0 99.99 # the two comparisons differ where depths are equal
}
