# shellcheck shell=bash
# The manual's fade, flash, glow and overlay, and materials set from C, in a game built from an installation.
# shellcheck source=installed_lib.sh
. "$ROOT/tests/e2e/installed_lib.sh"

RECIPES=$ROOT/tests/e2e/games/material_recipes.c

write_recipe_content() {
    kiln init . >/dev/null
    cp "$RECIPES" main.c
    mkdir -p content/{effects,materials,meshes,shaders}
    cp "$ROOT"/content/meshes/{plane,sphere}.mesh.lua content/meshes
    awk '/^## / { wanted = /Materials in a game|A glow|A mesh on the screen/ }
         /^```/ { file = ""; is_source = wanted && /lua|glsl/; next }
         is_source && file == "" { file = "content/" $2 }
         file != "" { print >file }' "$ROOT"/docs/{materials,cookbook}.md
    write content/overlay.material "return { effect = 'effects/overlay.effect' }"
    write content/swatch.frag 'uniform float g_Gain = 1.0; uniform int g_Channel = 0; uniform sampler2D g_Image;
        out vec4 color;
        void main() { color = vec4(equal(ivec4(0, 1, 2, 3), ivec4(g_Channel))) * g_Gain * texture(g_Image, vec2(0.5)); }'
    write content/swatch.effect "return { fragment = 'swatch.frag', textures = { g_Image = { default = 'white' } } }"
    write content/swatch.material "return { effect = 'swatch.effect' }"
    printf '\0\0\x02\0\0\0\0\0\0\0\0\0\x01\0\x01\0\x18\0\xbc\xbc\xbc' >content/grey.tga # linear 0.5
}

# The background is (0, 0, 0.25). Linear 0.125, 0.1875, 0.25, 0.375, 0.5 and 0.75 are 99, 120, 137, 165, 188 and 225.
expect_recipes() {
    pixels expect 0.png 20 20 255 0 255   # the overlay, over a coin
    pixels expect 0.png 12 20 188 165 99  # that coin, half faded
    pixels expect 0.png 60 20 137 120 120 # three quarters faded
    pixels expect 0.png 100 20 255 225 0  # whole
    pixels expect 0.png 140 20 188 0 0    # the ogre that was hit
    pixels expect 0.png 180 20 0 0 0      # and another
    pixels expect 0.png 100 100 188 137 137 3 # the glow's middle
    pixels expect 0.png 100 80 116 84 137 5     # and where it faces the camera by 0.77

    pixels expect 0.png 20 180 255 0 0 # as the file has it
    pixels expect 1.png 20 180 0 137 0 # with a gain, a channel and a texture from C
    pixels expect 0.png 100 180 137 0 0 # one material, set three times in a frame
    pixels expect 0.png 140 180 0 188 0
    pixels expect 0.png 180 180 0 0 225
    pixels expect 1.png 140 180 0 137 0 # a clone has its source's texture
    rm 0.png 1.png
}

test_a_fade_a_flash_a_glow_an_overlay_and_values_from_c_draw_on_both_back_ends() {
    write_recipe_content
    kiln build --warnings-as-errors
    make -s build/game build/windows/game.exe CFLAGS=-O0
    build/game build/data/gl
    expect_recipes
    start_wine
    wine build/windows/game.exe build/data/d3d11
    expect_recipes
}

test_the_manuals_c_is_what_that_game_runs() {
    awk '/^```/ { is_c = /^```c$/; next } is_c { print "    " $0 }' "$ROOT/docs/materials.md" >lines
    expect_equal "$(grep -cFx -f lines "$RECIPES")" "$(wc -l <lines)"
    expect_text lines kiln_clone_material
}
