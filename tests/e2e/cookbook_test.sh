# shellcheck shell=bash
# The recipes of docs/cookbook.md, taken from the page and drawn by a game that is built from an installation.
# shellcheck source=installed_lib.sh
. "$ROOT/tests/e2e/installed_lib.sh"
# shellcheck source=lighting_lib.sh
. "$ROOT/tests/e2e/lighting_lib.sh"

# The page's first piece of C is two statements, and the others are whole functions.
copy_recipes() {
    mkdir -p content/{effects,materials,models,shaders,textures}
    awk '/^```/ { file = ""; is_source = /lua|glsl/; next }
         is_source && file == "" { file = "content/" $2 }
         file != "" { print >file }' "$ROOT"/docs/{cookbook,hooks}.md
    awk 'BEGIN { print "#include <kiln/kiln.h>\n#include <string.h>"
                 print "kiln_texture make_far_side(kiln_engine *engine, kiln_material material, int width, int height) {" }
         /^```/ { if (is_c && !pieces++) print "return far_side; }"; is_c = /^```c$/; next }
         is_c' "$ROOT/docs/cookbook.md" >recipes.c
}

write_recipe_inputs() {
    write content/cube.mesh 'return { shape = "cube" }'
    write_image content/textures/sand.png 1 1 3 255 255 0
    write_image content/textures/grass.png 1 1 3 0 255 0
    write_image content/textures/rock.png 1 1 3 0 0 255
    write_image content/textures/splat.png 8 1 4 255 0 0 255 255 0 0 255 255 0 0 255 255 0 0 255 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0
    # One face is upright, and the one above it slopes back at 45 degrees.
    write content/models/rock.obj $'mtllib rock.mtl\nusemtl stone\nv -4 -4 0\nv 4 -4 0\nv 4 0 0\nv -4 0 0\nv 4 4 -4\nv -4 4 -4
f 1 2 3 4\nf 4 3 5 6'
    write content/models/rock.mtl $'newmtl stone\nKd 0.25 0 0\nPr 1'
}

# recipe_scene NAME LIGHT OBJECTS: seen by an orthographic camera. Under SKY, a matte surface shows about its own colour.
SKY='color = { 0, 0, 0 }, ambient = { 1, 1, 1 }'
recipe_scene() {
    scene "$1" "camera = { position = { 0, 0, 10 }, height = 10, far = 40 }, light = { $2 }, objects = { $3 }"
}

# ball MATERIAL X Y SCALE
ball() {
    echo "{ mesh = 'sphere.mesh', material = 'materials/$1.material', position = { $2, $3, 0 }, scale = $4 }"
}

# expect_true SCENE X Y CONDITION: an arithmetic condition on the pixel's red, green and blue.
# shellcheck disable=SC2034
expect_true() {
    local red green blue
    read -r red green blue < <(pixels at "$1.png" "$2" "$3")
    (($4)) || fail "$1.png has $red $green $blue at $2,$3, so this is false: $4"
}

# draw_recipes BACK_END: draws each scene so far with the page's materials and C.
draw_recipes() {
    start_content
    copy_recipes
    write_recipe_inputs
    cp "$ROOT/build_rules/starter/Makefile" "$ROOT/tests/e2e/games/cookbook.c" .
    kiln build --warnings-as-errors --platform "$1"
    local game=(build/game) scenes
    if [ "$1" = d3d11 ]; then
        start_wine
        game=(wine build/windows/game.exe)
    fi
    make -s SOURCES='cookbook.c recipes.c' "${game[-1]}" CFLAGS=-O0
    mapfile -t scenes < <(cut -d . -f 1 shots)
    "${game[@]}" "build/data/$1" "${scenes[@]}"
}

test_the_surface_recipes_look_as_the_cookbook_says() { # on gl d3d11
    recipe_scene glass 'color = { 0, 0, 0 }, ambient = { 0, 0, 0.001 }' "$(ball crystal 0 0 2),
        quad('flat', { 0, 0, -3 }, 10), quad('flat', { 5.3, 0, -2.9 }, 10, { 0, 0, 0, 1 })"
    recipe_scene coats "$SKY" "$(ball car_paint -2.5 0 4), $(ball velvet 2.5 0 4)"
    recipe_scene snow "$SKY" "{ model = 'models/snowy_rock.model' }"
    recipe_scene ground "$SKY" "quad('materials/ground', { -3, -2, 0 }, { 2, 8, 1 }, nil, { -70, 0, 0 }),
        quad('materials/ground', { 0, 2, 0 }, { 2, 8, 1 }, nil, { -70, 0, 0 }), quad('materials/ground', { 3, 2, 0 }, 2)"
    scene toon "camera = { position = { 0, 0, 10 }, height = 1.25 }, light = { direction = { 1, 0, 0 }, ambient = { 0, 0, 0 } },
        objects = { $(ball toon 0 0 1), quad('flat', { 0, 0, -3 }, 10, { 0, 0, 1, 1 }) }"
    local amount squares=''
    for amount in 0 0.5 1; do
        squares+="{ mesh = 'plane.mesh', material = 'materials/dissolve.material', position = { 6 * $amount - 3, 0, 0 },
            scale = 2.5, uniforms = { g_Dissolve = $amount } },"
    done
    recipe_scene dissolve "$SKY" "$squares quad('flat', { 0, 0, -3 }, 10, { 0, 0, 1, 1 })"
    write content/stalk.mesh 'return { positions = { -.2,0,0, .2,0,0, .2,4,0, -.2,4,0 }, indices = { 0,1,2, 0,2,3 } }'
    recipe_scene wind "$SKY" "{ mesh = 'stalk.mesh', material = 'materials/reed.material' },
        { mesh = 'stalk.mesh', material = 'materials/reed.material', position = { 0, -4.5, math.pi } }"
    draw_recipes "$1"
    # The ball is 2 thick, and its front reflects 4%. It bends the white wall over the black one.
    expect_light glass 100 100 '0.96 * 0.5 ^ 2' '0.96 * 0.9 ^ 2' '0.96 * 0.7 ^ 2' 4
    expect_true glass 110 100 'green > 200'
    expect_light glass 110 70 0
    expect_true coats 50 100 'red > 170 && green > 52 && green < 60 && blue == green' # the varnish reflects 4% of white
    expect_true coats 150 100 'blue < 90'
    expect_true coats 187 100 'blue > 135 && blue > red && red > green'
    expect_light snow 100 60 0.9 0.9 0.9 4
    expect_true snow 100 140 'red > 130 && red < 150 && green < 50'
    expect_true ground 40 140 'red > 240 && green > 240 && blue < 70'
    expect_true ground 100 60 'red < 70 && green > 240 && blue < 70'
    expect_true ground 160 60 'red < 70 && green < 70 && blue > 240'
    # The ball's radius is 80 pixels, and its outline is 3 more.
    expect_light toon 80 100 0
    expect_light toon 110 100 0.5 0.25 0.05
    expect_light toon 140 100 0.5 0.25 0.05
    expect_light toon 160 100 1 0.5 0.1
    expect_light toon 181 100 0
    expect_light toon 186 100 0 0 1
    local grey='red > 130 && red < 150 && green == red && blue == red'
    # Along the middle of the half-dissolved square, the pattern is 0.52 + 0.3 sin(16 x), with 50 pixels to a unit of x.
    expect_true dissolve 35 100 "$grey"
    expect_light dissolve 95 100 0 0 1
    expect_true dissolve 100 100 'red == 255 && blue < 150'
    expect_true dissolve 105 100 "$grey"
    expect_light dissolve 165 100 0 0 1
    # The tips move by 0.1 * 4 * 4, in opposite directions.
    expect_true wind 131 21 'green > 100'
    expect_light wind 100 21 0
    expect_true wind 100 99 'green > 100'
    expect_true wind 68 111 'green > 100'
}

# A red wall slopes away to the right, so that behind the point (x, y, 0) it is x deep.
test_the_recipes_that_read_the_depth_follow_what_is_behind_them() { # on gl d3d11
    local slope="quad('flat', { 0, 0, 0 }, 30, { 1, 0, 0, 1 }, { 0, 45, 0 })"
    recipe_scene water 'color = { 0, 0, 0 }, ambient = { 0, 0, 0.001 }' "$slope, quad('materials/water', { 0, 0, 0 }, 10)"
    recipe_scene smoke "$SKY" "$slope, quad('materials/smoke', { 0, 0, 0 }, 10, nil, { 0, 90, 0 })"
    # This camera has perspective, and sees the wall's point (x, 0, -x) at the pixel 100 + 100 x / (5 + x).
    scene decal "light = { $SKY }, objects = { quad('flat', { 0, 0, 0 }, 30, { 0, 0, 1, 1 }, { 0, 45, 0 }),
        { mesh = 'cube.mesh', material = 'materials/splat.material', position = { 1, 0, 0 }, scale = { 6, 2, 2 } } }"
    draw_recipes "$1"
    expect_light water 95 100 1 0 0
    expect_light water 105 100 'exp(-2 * 0.275)' 0 0 5
    expect_light water 120 100 'exp(-2 * 1.025)' 0 0 5
    expect_light smoke 95 100 1 0 0
    expect_light smoke 104 100 1 0.45 0.45 6
    expect_light smoke 115 100 1
    expect_light smoke 195 5 1 0 0
    # The image's left half is red. It covers x from -2 to 1, but the wall is inside the cube only from -1 to 1.
    expect_true decal 78 100 'red > 240 && blue < 70'
    expect_true decal 105 100 'red > 240 && blue < 70'
    expect_light decal 72 100 0 0 1
    expect_light decal 105 70 0 0 1
}

# Each green square is 10 from the second camera, so it is at half of its (2, 2). The clip planes remove the red ones.
test_the_portal_and_the_mirror_show_their_second_views() { # on gl d3d11
    scene portal "objects = { quad('materials/portal', { 0, 0, 0 }, 6), quad('flat', { 100, 0, 1 }, 30, { 1, 0, 0, 1 }),
        quad('flat', { 102, 2, -5 }, 2, { 0, 1, 0, 1 }), quad('flat', { 100, 0, -6 }, 30, { 0, 0, 1, 1 }) }"
    scene mirror "objects = { quad('materials/mirror', { 0, 0, 0 }, 6), quad('flat', { 0, 0, -1 }, 3, { 1, 0, 0, 1 }, { 0, 180, 0 }),
        quad('flat', { 2, 2, 5 }, 2, { 0, 1, 0, 1 }, { 0, 180, 0 }) }"
    draw_recipes "$1"
    expect_light portal 120 80 0 1 0
    expect_light portal 80 80 0 0 1
    expect_light portal 20 80 0
    expect_light mirror 120 80 0 1 0
    expect_light mirror 80 80 0
    expect_light mirror 100 100 0
}
