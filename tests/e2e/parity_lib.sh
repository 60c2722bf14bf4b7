# shellcheck shell=bash
# Small shaders, each on a square of TILE pixels in one picture, for comparing back ends.
# shellcheck source=tests/e2e/backends_lib.sh
. "$ROOT/tests/e2e/backends_lib.sh"
favour_compiling_over_drawing

GRID=9
TILE=64
# shellcheck disable=SC2034
TILE_SCENE=(--scene tiles/all.scene --size "$((GRID * TILE))x$((GRID * TILE))")

# What the manual says that GLSL means, where the language leaves it open.
CLAIMS=(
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

# The demo without its materials and scenes, whose many variants are slow to build.
copy_tile_parts() {
    mkdir -p content/meshes
    cp -r "$ROOT"/content/{effects,shaders,textures} content
    cp "$ROOT/content/meshes/plane.mesh.lua" content/meshes
}

# tile_material NAME: an effect and a material for shaders/NAME.frag, and shaders/NAME.vert if there is one. The
# shader's first line may be a comment that gives the effect's perObject.
tile_material() {
    local vertex='' textures='' keys
    keys=$(sed -n '1s|^// \(perObject\)|\1|p' "content/shaders/$1.frag")
    [ ! -f "content/shaders/$1.vert" ] || vertex="vertex = 'shaders/$1.vert',"
    if grep -q g_Texture "content/shaders/$1".*; then textures+="g_Texture = 'plain.texture',"; fi
    if grep -q g_Bumps "content/shaders/$1".*; then textures+="g_Bumps = 'bumps.texture',"; fi
    if grep -q g_Layers "content/shaders/$1".*; then
        write content/layers.texture "return { layers = { 'textures/tiles.png', 'textures/tiles_normal.png' }, anisotropy = 1 }"
        write content/slices.texture "return { slices = { 'textures/tiles.png', 'textures/tiles_normal.png' }, anisotropy = 1 }"
        textures+="g_Layers = 'layers.texture', g_Volume = 'slices.texture',"
    fi
    write "content/tiles/$1.effect" "return { $vertex $keys fragment = 'shaders/$1.frag', faceCulling = false }"
    write "content/tiles/$1.material" "return { effect = 'tiles/$1.effect', textures = { $textures } }"
}

# write_tile_scene NAME...: the shaders in rows, on a grey backdrop.
write_tile_scene() {
    local name
    # Each driver filters anisotropically in its own way.
    write content/plain.texture "return { image = 'textures/tiles.png', anisotropy = 1 }"
    write content/bumps.texture "return { image = 'textures/tiles_normal.png', usage = 'data', anisotropy = 1 }"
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
}

# write_parity_tiles: content with a tile for each shader of parity/, whose names it puts in TILES.
write_parity_tiles() {
    local file
    copy_tile_parts
    cp "$ROOT"/tests/e2e/parity/* content/shaders/
    TILES=()
    for file in "$ROOT"/tests/e2e/parity/*.frag; do TILES+=("$(basename "$file" .frag)"); done
    [ ${#TILES[@]} -ge 30 ] || fail "only ${#TILES[@]} shaders"
    write_tile_scene "${TILES[@]}"
}

# write_claim_tiles: content with a tile for each of CLAIMS, which is green only where its claim holds.
write_claim_tiles() {
    local index names=()
    copy_tile_parts
    cp "$ROOT/tests/e2e/parity/tile.glsl" content/shaders/
    for index in "${!CLAIMS[@]}"; do
        names+=("claim$index")
        write "content/shaders/claim$index.frag" "#include \"tile.glsl\"
            void main() { paint((${CLAIMS[index]}) ? vec3(0, 1, 0) : vec3(1, 0, 0)); }"
    done
    write_tile_scene "${names[@]}"
}

# expect_claims PNG
expect_claims() {
    local index row
    for index in "${!CLAIMS[@]}"; do
        row=$((index / GRID))
        pixels expect "$1" $((index % GRID * TILE + 20)) $((row * TILE + 30)) 0 255 0 || fail "$1: ${CLAIMS[index]}"
    done
}
