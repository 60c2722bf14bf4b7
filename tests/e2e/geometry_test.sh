# shellcheck shell=bash
# Meshes that a game makes, changes and reads. The point (x, y, 0) is the pixel (100 + 20 x, 100 - 20 y).
# shellcheck source=installed_lib.sh
. "$ROOT/tests/e2e/installed_lib.sh"

# lit_columns PNG: which of the two shapes has a line along its bottom edge.
lit_columns() {
    local x lit=
    for x in 50 150; do
        local y
        for y in 138 139 140 141; do
            [ "$(pixels at "$1" $x $y)" = '0 0 0' ] || { lit+="$x " && break; }
        done
    done
    echo "$lit"
}

test_a_games_mesh_is_drawn_updated_and_read() { # on gl d3d11
    # The normal's z dims the colour, so a wrong one shows.
    write content/a.frag 'in vec4 v_color; in vec3 v_normal; out vec4 color;
        void main() { color = vec4(v_color.rgb * max(v_normal.z, 0.0), 1.0); }'
    write content/a.effect 'return { fragment = "a.frag" }'
    write content/a.material 'return { effect = "a.effect" }'
    write content/a.mesh 'return { vertices = { { 7, 8, 9 }, { 1, 0, 0 }, { 0, 1, 0 } }, indices = { 0, 1, 2 } }'
    build_game "$1" geometry
    expect_status 0 "${GAME[@]}"
    pixels expect created.png 50 100 0 255 0
    pixels expect created.png 160 120 0 0 0
    pixels expect grown.png 50 100 0 0 0
    pixels expect grown.png 160 120 255 255 255
    pixels expect grown.png 130 80 0 0 0
    pixels expect grown-wire.png 165 125 0 0 0
    expect_equal "$(lit_columns created-wire.png)" '50 '
    expect_equal "$(lit_columns grown-wire.png)" '150 '
    expect_equal "$(pixels find empty.png 0 0 0 0 | cut -d ' ' -f 1)" 40000
    pixels compare again.png created.png 0 100
    expect_text stdout 'grown has 30000 triangles, the last at (1 -2 0) (4 -2 0) (4 2 0)'
    expect_text stdout 'stored has 1 triangles, the last at (7 8 9) (1 0 0) (0 1 0)'
}
