# shellcheck shell=bash
# What builds draws the same on OpenGL and on two implementations of Direct3D, and its bytecode keeps to the rules.
# shellcheck source=tests/e2e/backends_lib.sh
. "$ROOT/tests/e2e/backends_lib.sh"
favour_compiling_over_drawing

GRID=9
TILE=64
export DXVK_CONFIG='d3d11.maxFeatureLevel = 10_0'

# tile_material NAME: an effect and a material for shaders/NAME.frag, and shaders/NAME.vert if there is one. The
# shader's first line may be a comment that gives the effect's perObject.
tile_material() {
    local vertex='' textures='' keys
    keys=$(sed -n '1s|^// \(perObject\)|\1|p' "content/shaders/$1.frag")
    [ ! -f "content/shaders/$1.vert" ] || vertex="vertex = 'shaders/$1.vert',"
    if grep -q g_Texture "content/shaders/$1".*; then textures+="g_Texture = 'textures/tiles.png',"; fi
    if grep -q g_Bumps "content/shaders/$1".*; then textures+="g_Bumps = 'textures/tiles_normal.texture',"; fi
    if grep -q g_Layers "content/shaders/$1".*; then
        write content/layers.texture "return { layers = { 'textures/tiles.png', 'textures/tiles_normal.png' }, anisotropy = 1 }"
        write content/slices.texture "return { slices = { 'textures/tiles.png', 'textures/tiles_normal.png' }, anisotropy = 1 }"
        textures+="g_Layers = 'layers.texture', g_Volume = 'slices.texture',"
    fi
    write "content/tiles/$1.effect" "return { $vertex $keys fragment = 'shaders/$1.frag', faceCulling = false }"
    write "content/tiles/$1.material" "return { effect = 'tiles/$1.effect', textures = { $textures } }"
}

# draw_tiles NAME...: a picture from each back end, with a square of TILE pixels for each shader on a grey backdrop.
draw_tiles() {
    local name backend
    for name in "$@"; do tile_material "$name"; done
    write content/tiles/backdrop.material "return { effect = 'effects/basic.effect', uniforms = { g_MatColor = '#444' } }"
    write content/tiles/all.scene <<END
local objects = {
    { mesh = "meshes/plane.mesh", material = "tiles/backdrop.material", position = { 0, 0, -1 }, scale = 99 },
}
for index, name in ipairs({ $(printf '"%s", ' "$@") }) do
    local column, row = (index - 1) % $GRID, (index - 1) // $GRID
    objects[index + 1] = { mesh = "meshes/plane.mesh", material = "tiles/" .. name .. ".material",
                           position = { column + 0.5 - $GRID / 2, $GRID / 2 - row - 0.5, 0 } }
end
return { camera = { position = { 0, 0, $GRID / 2 }, target = { 0, 0, 0 }, fov = 90 }, objects = objects }
END
    kiln build
    check_bytecode build/data/d3d11/{tiles,effects}/*.effect.bin
    for backend in gl d3d11 dxvk; do
        screenshot "$backend" game build/data "$backend.png" --scene tiles/all.scene --size "$((GRID * TILE))x$((GRID * TILE))"
    done
}

test_every_small_shader_draws_alike() {
    local file names=()
    copy_content
    cp "$ROOT"/tests/e2e/parity/* content/shaders/
    for file in "$ROOT"/tests/e2e/parity/*.frag; do names+=("$(basename "$file" .frag)"); done
    [ ${#names[@]} -ge 30 ] || fail "only ${#names[@]} shaders"
    draw_tiles "${names[@]}"
    compare_tiles gl.png d3d11.png "$TILE" "${names[@]}"
    compare_tiles gl.png dxvk.png "$TILE" "${names[@]}"
}

test_the_demo_the_gallery_and_the_courtyard_draw_alike() {
    local backend scene scenes=(main gallery courtyard)
    kiln build "$ROOT/content" -o data
    for backend in gl d3d11 dxvk; do
        for scene in "${scenes[@]}"; do printf '%s\t%s\n' "$backend-$scene.png" "scenes/$scene.scene"; done >shots
        run_app "$backend" view data --shots shots --size 480x270
    done
    for scene in "${scenes[@]}"; do
        pixels compare {gl,dxvk}-"$scene.png" 2 99.5
    done
    pixels compare {gl,d3d11}-main.png 2 99.5
    pixels compare {gl,d3d11}-gallery.png 2 99.5
    # Wine's own Direct3D ignores centroid interpolation, which shows on the courtyard's many thin triangles.
    pixels compare {gl,d3d11}-courtyard.png 2 99
}

test_a_count_of_samples_is_rounded_alike() {
    local backend samples source=("$ROOT/tests/e2e/games/sample_counts.c" "-I$ROOT/engine/include") libraries
    copy_content
    kiln build
    read -r -a libraries <<<"$(pkg-config --libs sdl2 glew)"
    cc "${source[@]}" -o counts "$ROOT/build/obj/release/engine.a" "${libraries[@]}" -lm
    x86_64-w64-mingw32-gcc "${source[@]}" -o counts.exe "-L$ROOT/build/d3d11" -lkiln
    cp "$ROOT/build/d3d11/kiln.dll" .
    ./counts build/data/gl gl
    for backend in d3d11 dxvk; do
        wine_command "$backend" counts.exe
        "${APP_COMMAND[@]}" build/data/d3d11 "$backend"
        for samples in 1 2 3 4 7 100; do pixels compare {gl,"$backend"}"$samples.png" 2 99.5; done
    done
    cmp gl2.png gl3.png
    cmp gl4.png gl7.png
    expect_status 1 pixels compare gl1.png gl4.png 2 99.5
}

# Agreeing is not yet being right: each of these is green only where its claim holds.
test_both_apis_give_the_documented_meanings() {
    local index row names=() picture
    local claims=(
        'dFdy(v_uv.y) > 0.0 && dFdx(v_uv.x) > 0.0'
        "abs(gl_FragCoord.y - ($GRID.0 - 1.0 + v_uv.y) * $TILE.0) < 0.01"
        "abs(gl_FragCoord.w * $GRID.0 / 2.0 - 1.0) < 0.001"
        'gl_FrontFacing'
        'mod(-3.0 * g_One, 2.0) == 1.0'
        '-7 * int(g_One) % 3 == -1 && 7 * int(g_One) % -3 == 1 && -7 * int(g_One) / 2 == -3'
        'round(2.5 * g_One) == 2.0 && round(-3.5 * g_One) == -4.0'
        'abs(pow(-2.0 * g_One, 3.0) - 8.0) < 0.001'
        '(mat2(1.0, 2.0, 3.0, 4.0) * vec2(g_One, g_Zero)).y == 2.0'
        'uvec3(0x123456u * uint(g_One)) >> uvec3(16, 8, 4) == uvec3(0x12, 0x1234, 0x12345)'
        'ivec2(-64, 3) * int(g_One) >> ivec2(3, 1) == ivec2(-8, 1) && ivec2(g_One) << 4 == ivec2(16)'
        'abs(atan(-g_One, -2.0) + 2.677945) < 0.0001 && abs(acos(-0.5 * g_One) - 2.094395) < 0.0005'
        'abs(inverse(mat3(2, 0, 0, 1, g_One, 0, 0, 3, 4))[2][0] - 0.375) < 0.0001'
        'float[](0.5, 1.5, 2.5)[2 * int(g_One)] == 2.5 && vec4(1, 2, 3, 4)[3 * int(g_One)] == 4.0'
    )
    copy_content
    cp "$ROOT/tests/e2e/parity/tile.glsl" content/shaders/
    for index in "${!claims[@]}"; do
        names+=("claim$index")
        write "content/shaders/claim$index.frag" "#include \"tile.glsl\"
            void main() { paint((${claims[index]}) ? vec3(0, 1, 0) : vec3(1, 0, 0)); }"
    done
    draw_tiles "${names[@]}"
    for picture in gl.png d3d11.png dxvk.png; do
        for index in "${!claims[@]}"; do
            row=$((index / GRID))
            pixels expect "$picture" $((index % GRID * TILE + 20)) $((row * TILE + 30)) 0 255 0 ||
                fail "$picture: ${claims[index]}"
        done
    done
}
