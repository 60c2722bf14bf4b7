# shellcheck shell=bash
# Chromium draws what native OpenGL draws, to a mean of 2 in 255. Needs `make web-site shipped-data npm-packages` first.
# shellcheck source=tests/e2e/parity_lib.sh
. "$ROOT/tests/e2e/parity_lib.sh"
# shellcheck source=tests/e2e/lighting_lib.sh
. "$ROOT/tests/e2e/lighting_lib.sh"
# shellcheck source=tests/e2e/web_lib.sh
. "$ROOT/tests/e2e/web_lib.sh"
# shellcheck source=tests/e2e/overlay_lib.sh
. "$ROOT/tests/e2e/overlay_lib.sh"

# expect_alike NAME...: compares each NAME.png with web-NAME.png, and tells of all that differ.
expect_alike() {
    local name unlike=()
    for name in "$@"; do pixels mean "$name.png" "web-$name.png" 2 || unlike+=("$name"); done
    [ ${#unlike[@]} -eq 0 ] || fail "these differ on the web: ${unlike[*]}"
}

draw_tiles_on_the_web() {
    make_site content site
    web_screenshots site <<<"web.png game data/web.pack ${TILE_SCENE[*]}"
}

test_every_small_shader_draws_alike() {
    write_parity_tiles
    draw_tiles_on_the_web
    kiln build --platform gl --quiet
    screenshot gl game build/data gl.png "${TILE_SCENE[@]}"
    compare_tiles --mean gl.png web.png "$TILE" "${TILES[@]}"
}

test_glsl_has_its_documented_meanings() {
    write_claim_tiles
    draw_tiles_on_the_web
    expect_claims web.png
}

# expect_shipped_scenes_alike SIZE NAME...
expect_shipped_scenes_alike() {
    local name
    for name in "${@:2}"; do
        printf '%s\t%s\n' "$name.png" "scenes/$name.scene" >>shots
        echo "web-$name.png view data/web.pack --scene scenes/$name.scene --size $1" >>web_shots
    done
    run_app gl view "$ROOT/build/shipped" --shots shots --size "$1"
    web_screenshots "$ROOT/build/web" <web_shots
    expect_alike "${@:2}"
}

test_every_scene_of_the_demo_draws_alike() {
    local names
    mapfile -t names < <(basename -s .scene.lua "$ROOT"/content/scenes/*.scene.lua)
    expect_shipped_scenes_alike 320x180 "${names[@]}"
}

# WebGL averages an edge's samples before tone mapping, which brightens the bars of the windows. In a much smaller picture
# than this, those edges alone would pass the limit.
test_the_showcase_draws_alike() {
    expect_shipped_scenes_alike 720x405 showcase
}

# feature NAME WITH WITHOUT [KEYS]: a scene that has the feature, and the same scene without it.
feature() {
    scene "$1" "${4:+$4,} $2"
    scene "without_$1" "${4:+$4,} $3"
    FEATURES+=("$1")
    echo "web-$1.png view data/web.pack --scene $1.scene --size 200x200" >>web_shots
}

# A feature that changed the picture by too little could be missing on the web unnoticed.
expect_features_alike() {
    local name
    draw_scenes gl
    make_site content site
    web_screenshots site <web_shots
    expect_alike "${FEATURES[@]}"
    for name in "${FEATURES[@]}"; do
        if pixels mean "$name.png" "without_$name.png" 5; then fail "$name hardly shows"; fi
    done
}

test_each_kind_of_light_draws_alike() {
    start_content
    local ball='objects = { wall, { mesh = "sphere.mesh", material = "matte.material", position = { 0, 0, 1 }, scale = 3 } }'
    feature sun_shadow 'light = { direction = { 1, 1, 1 }, shadows = true, shadowSize = 256 }' \
        'light = { direction = { 1, 1, 1 } }' "$ball"
    local lamp='position = { 2, 2, 4 }, intensity = 30'
    feature point_shadow "lights = { { $lamp, shadows = true } }" "lights = { { $lamp } }" \
        "$ball, light = { color = { 0, 0, 0 }, shadowSize = 512 }"
    feature tinted_shadow 'light = { direction = { 1, 0, 1 }, shadows = true, shadowSize = 256 }' \
        'light = { direction = { 1, 0, 1 } }' 'objects = { wall, quad("glass", { 2, 0, 2 }, 4, { 1, 0, 0, 0.7 }) }'
    local sky='light = { color = { 0, 0, 0 }, ambient = { 1, 1, 1 } }'
    write content/clay.material 'return { effect = "kiln/standard.effect", uniforms = { g_MatColor = "#c96" } }'
    local corner='objects = { { static = true, children = { quad("clay", { 0, 0, 0 }, 12),
        quad("clay", { -2, 0, 1 }, 7, nil, { 0, 90, 0 }), quad("clay", { 2, 0, 1 }, 7, nil, { 0, -90, 0 }) } },
        parts.ball("matte", 2) }'
    feature occlusion 'ambientOcclusion = true, ambientOcclusionRadius = 3' '' "$corner, $sky"
    feature bake 'bake = { texelsPerUnit = 1, quality = "draft" }' '' "$corner, $sky"
    local moving='bake = { texelsPerUnit = 1, quality = "draft" },
        objects = { { static = true, children = { quad("clay", { 0, 0, 0 }, 12) } },
            quad("flat", { -2, 0, 1 }, { 2, 12, 1 }, nil, { 0, 90, 0 }),
            quad("flat", { 2, 0, 1 }, { 2, 12, 1 }, nil, { 0, -90, 0 }) }'
    feature occlusion_on_a_lightmap 'ambientOcclusion = true, ambientOcclusionRadius = 3' '' "$moving, $sky"
    expect_features_alike
}

test_each_kind_of_transparency_draws_alike() {
    start_content
    write content/lens.material 'return { effect = "kiln/standard.effect",
        uniforms = { g_Transmission = 1, g_Roughness = 0.2, g_Thickness = 1 } }'
    local crossed='quad("glass", { 0, 0, 0 }, 7, { 1, 0, 0, 0.7 }, { 0, 40, 0 }),
        quad("glass", { 0, 0, 0.1 }, 7, { 0, 1, 0, 0.7 }, { 0, -40, 0 })'
    local stripe='quad("flat", { 0, 0, -4 }, { 30, 4, 1 }, { 0, 0.5, 1, 1 })'
    feature sorted "objects = { $stripe, $crossed }" "objects = { $stripe }"
    feature per_pixel 'transparency = "perPixel"' '' "objects = { $stripe, $crossed }"
    feature refraction "objects = { $stripe, parts.ball('lens', 5) }" "objects = { $stripe }"
    material mark 'color = g_Color;' 'colorWriting = false, depthWriting = false, stencil = { reference = 1, pass = "replace" }'
    material inside 'color = g_Color;' 'stencil = { compare = "equal", reference = 1 }'
    feature stencil 'objects = { parts.ball("mark", 4), quad("inside", { 0, 0, -3 }, 12) }' \
        'objects = { quad("flat", { 0, 0, -3 }, 12) }'
    expect_features_alike
}

test_skins_and_morph_targets_draw_alike() {
    start_content
    make_rig content/leg
    local leg='model = "leg.gltf", scale = 2, position = { -2, -3, 0 }, lights = false, loop = false, time = 1'
    feature skin "objects = { { $leg, clip = 'Bend' } }" "objects = { { $leg } }"
    feature morph "objects = { { $leg, clip = 3 } }" "objects = { { $leg } }"
    # A longer name moves the floats in the blob, so that at least one model's are not aligned.
    make_rig content/legs
    leg=${leg/leg.gltf/legs.gltf}
    feature shifted_morph "objects = { { $leg, clip = 3 } }" "objects = { { $leg } }"
    expect_features_alike
}

test_effects_on_the_whole_picture_draw_alike() {
    start_content
    material deep 'color = vec4(texture(kiln_screen, v_uv).bg, 0.2 * kiln_depth_to_distance(texture(kiln_depth, v_uv).r), 1.0);'
    write content/swap.cube "LUT_3D_SIZE 2$(printf '\n%s' {0,1}\ {0,1}\ {0,1})"
    local ball='objects = { quad("flat", { 0, 0, -1 }, 9, { 0.2, 0.1, 0, 1 }), parts.ball("flat", 4, { 8, 2, 0.3, 1 }) }'
    feature post 'post = { "deep.material" }' '' "$ball"
    feature bloom 'bloom = 0.8' '' "$ball, toneMapping = 'filmic'"
    feature grading 'colorGrading = "swap.cube"' '' "$ball"
    expect_features_alike
}

test_a_flat_varying_comes_from_the_first_vertex() {
    start_content
    write content/first.vert '#include "kiln.glsl"
        flat out vec2 v_first;
        void main() { v_first = 0.5 * a_uv; gl_Position = kiln_to_clip(kiln_to_world(a_position)); }'
    write content/first.frag 'flat in vec2 v_first; out vec4 color; void main() { color = vec4(v_first, 0.1, 1.0); }'
    write content/first.effect 'return { vertex = "first.vert", fragment = "first.frag" }'
    write content/first.material 'return { effect = "first.effect" }'
    write content/wire.material 'return { effect = "first.effect", primitive = "lines" }'
    write content/corner.mesh 'return { position = { -4, -4, 0, 4, -4, 0, -4, 4, 0 }, uv = { 0, 0, 2, 0, 0, 2 },
        indices = { 0, 1, 2 } }'
    feature triangle 'objects = { { mesh = "corner.mesh", material = "first.material" } }' 'objects = {}'
    feature lines 'objects = (function() local all = {} for i = 1, 9 do
        all[i] = { mesh = "corner.mesh", material = "wire.material", scale = i / 8 } end return all end)()' 'objects = {}'
    feature screen 'post = { "first.material" }' '' 'objects = {}'
    expect_features_alike
}

test_text_sprites_lines_and_a_games_own_textures_draw_alike() {
    local source=("$ROOT/tests/e2e/games/overlay.c" "-I$ROOT/engine/include") runtime=$ROOT/build/runtime/web/lib libraries
    write_overlay_content
    read -r -a libraries <<<"$(pkg-config --libs sdl2 glew)"
    cc "${source[@]}" -o game "$ROOT/build/obj/release/engine.a" "${libraries[@]}" -lm
    kiln build --platform gl --quiet -o data
    ./game
    make_site content site
    NODE_PATH=/usr/share/nodejs emcc -O1 "${source[@]}" "$runtime"/lib{kiln,SDL2}.a "@$runtime/link-flags" -o site/game.js
    browser_script - <<'END'
require("browser").withBrowser("site", async ({ newPage, run }) => {
    const page = await newPage(), saves = [];
    page.on("download", download => saves.push(download.saveAs(`web-${download.suggestedFilename()}`)));
    await run({ page, pack: "data/web.pack" });
    while (saves.length < 6) {
        await page.waitForEvent("download");
    }
    await Promise.all(saves);
});
END
    expect_alike sprites text huge world mapped floats
}

# standard_variant NAME OPTIONS PATTERN: it also has every switch whose name the pattern matches.
standard_variant() {
    write "content/$1.effect" "return { base = 'kiln/standard.effect',
        options = { $2, $(grep -E "$3" switches | sed 's/$/ = true,/') } }"
}

# Between them, these variants have each option on and off, and each stage that an effect can have.
test_the_built_in_effects_and_the_standard_ones_variants_link() {
    write content/plain.effect 'return { base = "kiln/standard.effect" }'
    kiln effect content/plain.effect -o plain.bin --platform web
    kiln inspect plain.bin --json | jq -r '.. | .options? // empty | .[] | select(.default == false).name' >switches
    standard_variant packed 'ALPHA_MODE = "blend"' '^([^U]|UV)'
    standard_variant cut_out 'ALPHA_MODE = "mask"' '^(CLEARCOAT|SHEEN|COLOR|NORMAL)'
    standard_variant glass 'ALPHA_MODE = "opaque"' 'TRANSMISSION|VOLUME|^THICKNESS|^SPECULAR'
    standard_variant unlit 'ALPHA_MODE = "blend"' 'UNLIT|^COLOR'
    kiln build --platform web --quiet
    kiln build "$ROOT/engine/render/built_in" -o built_in --platform web --quiet
    browser_script "$ROOT/tests/web/link_effects.js" . {build/data,built_in}/web/*.effect.bin
}
