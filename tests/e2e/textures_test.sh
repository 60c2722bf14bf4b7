# shellcheck shell=bash
# What shaders read from each kind of texture. Every case is one square of 40 pixels, in rows of five from the top left.
# shellcheck source=engine_lib.sh
. "$ROOT/tests/e2e/engine_lib.sh"

OBJECTS=
EXPECTED=()

# reader NAME SAMPLER_TYPE EXPRESSION [EFFECT_KEYS]: an effect that shows the expression, of `g_Map` and `g_At`.
reader() {
    write "content/$1.frag" "uniform $2 g_Map; uniform vec3 g_At; in vec2 v_uv; out vec4 color;
        void main() { color = $3 + vec4(g_At, 0.0) * 1e-9; }"
    write "content/$1.effect" "return { fragment = '$1.frag', ${4:-} }"
}

# square EFFECT TEXTURE X,Y,Z R G B [TOLERANCE]
square() {
    local index=${#EXPECTED[@]}
    write "content/$index.material" \
        "return { effect = '$1.effect', uniforms = { g_At = { $3 } }, textures = { g_Map = '$2' } }"
    OBJECTS+="quad('$index', $((index % 5 * 2 - 4)), $((4 - 2 * (index / 5))), 0, 2), "
    EXPECTED+=("$((index % 5 * 40 + 20)) $((40 * (index / 5) + 20)) ${*:4}")
}

texture() {
    write "content/$1.texture" "return { $2 }"
}

stored_formats() {
    write_image content/orange.png 4 4 3 200 100 30
    write_image content/bright.hdr 4 4 3 8 4 2
    texture bc7 'image = "orange.png", compression = "bc7"'
    texture bc4 'image = "orange.png", compression = "bc4"'
    texture bc6h 'image = "bright.hdr", compression = "bc6h"'
    square point bc7.texture 0.5,0.5,0 200 100 30
    # As data, 200 / 255 is shown as 229.
    square point bc4.texture 0.5,0.5,0 229 0 0
    # A sixteenth of each is 0.5, 0.25 and 0.125.
    square dimmed bright.hdr 0.5,0.5,0 188 137 99
    square dimmed bc6h.texture 0.5,0.5,0 188 137 99
}

usages() {
    write_image content/bumps.png 1 1 3 93 128 250
    square point bumps.png 0.5,0.5,0 93 128 250
    square normal bumps.png 0.5,0.5,0 163 188 253
    # Midway between white and clear black. Blended over black, half of white is 188, and half of the fringe 137.
    write_image content/edge.png 2 1 4 255 255 255 255 0 0 0 0
    square blended edge.png 0.5,0.5,0 188 188 188
    square point edge.png 0.75,0.5,0 0 0 0
}

samplers() {
    write_image content/four.png 2 2 3 255 0 0 0 255 0 0 0 255 255 255 255
    texture axes 'image = "four.png", wrap = { "repeat", "clamp" }, filter = "nearest"'
    square point axes.texture 1.25,1.25,0 255 0 0
    square point axes.texture -0.25,-0.25,0 255 255 255
    # Stripes of eight texels, seen so that a pixel is 16 texels long, along them. Level 4 has only their mean.
    # shellcheck disable=SC2046
    write_image content/stripes.png 16 16 1 $(printf '255 %.0s' {1..8}) $(printf '0 %.0s' {1..8})
    texture trilinear 'image = "stripes.png", anisotropy = 1'
    texture edge_on 'image = "stripes.png", anisotropy = 16'
    square slanted trilinear.texture 0.25,0,0 188 188 188
    square slanted edge_on.texture 0.25,0,0 255 255 255
    # At half that slant, the default is enough.
    square half_slanted stripes.png 0.25,0,0 255 255 255
    # Just inside a white stripe when magnified, and midway between levels that are white and grey there.
    texture crisp 'image = "stripes.png", filter = { mag = "nearest" }'
    square point crisp.texture 0.499,0.5,0 255 255 255
    square point crisp.texture 0.25,0.5,3.5 225 225 225
}

cubes() {
    local face faces=
    for face in 1 2 3 4 5 6; do
        write_image "content/$face.png" 2 2 3 $((face * 40)) 0 0 $((face * 40)) 255 0 $((face * 40)) 0 255 0 0 0
        faces+="'$face.png', "
    done
    texture faces "faces = { $faces }, filter = 'nearest', mipmaps = false"
    # The top left texel of +X, the top right of -Y, and the bottom left of -Z.
    square cube faces.texture 2,1,1 40 0 0
    square cube faces.texture 1,-2,1 160 255 0
    square cube faces.texture 1,-1,-2 240 0 255
    # From its left: behind, to the left, ahead and to the right, each for a quarter of a turn.
    local behind='0 0 0' left='255 0 0' ahead='0 255 0' right='0 0 255' row
    row="$behind $behind $left $left $left $left $ahead $ahead $ahead $ahead $right $right $right $right $behind $behind"
    # shellcheck disable=SC2086
    write_image content/round.png 16 8 3 $row
    texture round 'image = "round.png", cube = true'
    square cube round.texture 0,0,-1 0 255 0
    square cube round.texture 1,0,0 0 0 255
}

layers() {
    write_image content/red.png 1 1 3 255 0 0
    write_image content/blue.png 4 4 3 0 0 255
    texture array 'layers = { "red.png", "blue.png" }, compression = "bc1"'
    texture volume 'slices = { "red.png", "1x1.texture" }, wrap = "clamp"'
    texture 1x1 'channels = { 0, 0, { image = "red.png", channel = "r" } }'
    printf '%s\n' 'LUT_3D_SIZE 2' '0 0 0' '0 0 1' '0 1 0' '0 1 1' '1 0 0' '1 0 1' '1 1 0' '1 1 1' >content/swap.cube
    square array array.texture 0.5,0.5,1 0 0 255
    square volume volume.texture 0.5,0.5,0.5 188 0 188
    square volume swap.cube 0.75,0.5,0.25 0 188 255
    square volume none 0,0,0 255 255 255
    sed -i 's/, textures = .*/ }/' "content/$((${#EXPECTED[@]} - 1)).material"
    # One grey texel of 86 in 65,535, which is a third of a byte's step.
    printf '\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\1\0\0\0\1\x10\0\0\0\0CRC.' >content/deep.png
    printf '\0\0\0\x0eIDAT\x78\x01\x01\x03\0\xfc\xff\0\0\x56\0\x59\0\x57CRC.\0\0\0\0IENDCRC.' >>content/deep.png
    square amplified deep.png 0.5,0.5,0 156 156 156
}

test_every_kind_of_texture_is_read_rightly() { # on gl d3d11 gl-windows
    flat_content
    reader point sampler2D 'textureLod(g_Map, g_At.xy, g_At.z)'
    reader dimmed sampler2D 'texture(g_Map, g_At.xy) / 16.0'
    reader slanted sampler2D 'texture(g_Map, g_At.xy + vec2((v_uv.x - 0.5) * 2.5, v_uv.y * 40.0))'
    reader half_slanted sampler2D 'texture(g_Map, g_At.xy + vec2((v_uv.x - 0.5) * 2.5, v_uv.y * 20.0))'
    reader normal sampler2D 'texture(g_Map, g_At.xy)' 'textures = { g_Map = { usage = "normal" } }'
    reader blended sampler2D 'texture(g_Map, g_At.xy)' 'alphaTransparency = true'
    reader cube samplerCube 'texture(g_Map, g_At)'
    reader array sampler2DArray 'texture(g_Map, g_At)'
    reader volume sampler3D 'texture(g_Map, g_At)' 'textures = { g_Map = { default = "white" } }'
    reader amplified sampler2D 'texture(g_Map, g_At.xy) * 255.0' 'textures = { g_Map = { usage = "data" } }'
    stored_formats
    usages
    samplers
    cubes
    layers
    flat_scene "$OBJECTS"
    kiln build content -o data --platform "$(platform_of "$1")" --quiet
    screenshot "$1" game data shot.png --size 200x200
    local expected
    for expected in "${EXPECTED[@]}"; do
        # shellcheck disable=SC2086
        pixels expect shot.png $expected
    done
}

test_a_device_that_lacks_a_format_draws_the_same_from_decoded_texels() {
    flat_content
    reader whole sampler2DArray 'textureLod(g_Map, vec3(v_uv, g_At.x), g_At.z)'
    # shellcheck disable=SC2046
    write_image content/a.png 24 12 4 $(seq 3 7 255)
    # shellcheck disable=SC2046
    write_image content/a.hdr 24 12 3 $(seq 0.05 0.06 0.9)
    write_image content/black.png 1 1 3 0
    local format level
    for format in bc1 bc3 bc7 bc6h; do
        texture $format "layers = { 'black.png', 'a.$([ $format = bc6h ] && echo hdr || echo png)' }, compression = '$format'"
        for level in 0 2 4; do
            square whole $format.texture 1,0,$level
        done
    done
    flat_scene "$OBJECTS"
    kiln build content -o data --platform gl --quiet
    force_gl_renderer='a GPU' screenshot gl game data native.png --size 200x200 # on llvmpipe, the engine decodes BC7
    MESA_EXTENSION_OVERRIDE='-GL_EXT_texture_compression_s3tc -GL_ARB_texture_compression_bptc' \
        screenshot gl game data decoded.png --size 200x200
    pixels compare native.png decoded.png 3 100
}

test_llvmpipe_is_given_no_bc7_which_it_would_decode_for_every_texel() {
    flat_content
    write_image content/a.png 8 8 3 90
    write content/a.texture 'return { image = "a.png", compression = "bc7" }'
    write content/a.material 'return { effect = "kiln/standard.effect", options = { UNLIT = true }, textures = { g_ColorMap = "a.texture" } }'
    flat_scene 'quad("a", 0, 0, 0)'
    kiln build content -o data --platform gl --quiet
    force_gl_renderer='a GPU' GALLIUM_TRACE=gpu.xml screenshot gl game data gpu.png --size 16x16
    GALLIUM_TRACE=llvmpipe.xml screenshot gl game data llvmpipe.png --size 16x16
    grep -A2 resource_create gpu.xml | grep BPTC >/dev/null || fail 'a GPU gets no BC7'
    ! grep -A2 resource_create llvmpipe.xml | grep BPTC >/dev/null || fail 'llvmpipe gets BC7'
}

test_one_line_of_kiln_lua_compresses_every_texture_and_a_change_to_it_rebuilds_them() {
    mkdir content
    write_image content/a.png 4 4 1 90
    write_image content/b.hdr 4 4 1 9
    kiln build content -o data --quiet
    expect_equal "$(kiln inspect data/gl/a.png.bin --json | jq -r .compression)" none
    write content/kiln.lua 'return { textures = { ["*"] = { compression = "bc7" } } }'
    kiln build content -o data --quiet
    expect_equal "$(kiln inspect data/gl/a.png.bin --json | jq -r .compression)" bc7
    expect_equal "$(kiln inspect data/gl/b.hdr.bin --json | jq -r .compression)" bc6h
}

test_inspect_explains_fonts_and_environments() {
    write content/a.environment 'return { gradient = { zenith = { 1, 2, 4 } }, size = 32 }'
    write_typeface >content/a.ttf
    kiln build content -o data --quiet
    expect_equal "$(kiln inspect data/gl/a.ttf.bin --json | jq -c '[.ranges, .pair_count]')" '[[[32,32],[65,68],[8364,8364]],4]'
    expect_equal "$(kiln inspect data/gl/a.environment.bin --json | jq -c '[(.diffuse[0] | map(round)), .size]')" '[[1,2,4],32]'
    expect_status 0 kiln inspect data/gl/a.ttf.bin
    expect_text stdout 'U+0041 to U+0044'
    expect_status 0 kiln inspect data/gl/a.environment.bin
    expect_text stdout 'a cube of 32 texels a side, in 3 levels of roughness'
    expect_status 0 kiln inspect data/gl/a.ttf.bin --bytes
    expect_text stdout 'kerning pairs'
}

test_an_unreadable_hdr_image_or_typeface_fails_the_build() {
    local name
    for name in sky.hdr sky.exr old.ttf old.otf; do write "content/$name" 'not what its name says'; done
    expect_status 1 kiln build --pack
    expect_text stdout '4 failed'
    expect_text stderr 'sky.hdr:1:1: error: cannot read this image'
    expect_text stderr 'old.ttf:1:1: error: cannot read this font'
}

test_images_are_decoded_by_the_systems_stb_and_not_by_another_librarys_copy() {
    LD_BIND_NOW=1 LD_DEBUG=bindings kiln --version 2>&1 | grep 'symbol .stbi_load_from_memory' >bound
    sed '/ to [^ ]*libstb\./d' bound | expect_nothing
}
