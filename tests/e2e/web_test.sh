# shellcheck shell=bash
# The site and games' own loops in headless Chromium. A script in tests/web/scenarios/ may have several named checks,
# which share one browser; ONLY_CHECK=PATTERN picks some.
# Needs `make web-programs build/tests/web/probe.js npm-packages` first.
# shellcheck source=web_lib.sh
. "$ROOT/tests/e2e/web_lib.sh"

scenario() {
    browser_script "$ROOT/tests/web/scenarios/$1.js" "${@:2}"
}

# Makes ./site from ./content, with the games of tests/web/probe.c too.
make_probe_site() {
    make_site content site
    cp "$ROOT"/build/tests/web/probe.{js,wasm} site
}

# A site whose scene is a red square on blue.
make_small_site() {
    write content/flat.frag 'uniform vec3 g_Color; out vec4 color; void main() { color = vec4(g_Color, 1); }'
    write content/flat.effect 'return { fragment = "flat.frag" }'
    write content/red.material 'return { effect = "flat.effect", uniforms = { g_Color = { 1, 0, 0 } } }'
    write content/plane.mesh 'return { shape = "plane" }'
    write content/scenes/main.scene 'return { camera = { position = { 0, 0, 2 } }, background = { 0, 0, 1 },
        objects = { { mesh = "plane.mesh", material = "red.material" } } }'
    make_probe_site
}

test_the_eleven_keys_work() {
    copy_content
    # The demo's own scene, with colours that can be found: a pyramid that is green and off its axis, and a red ball.
    write content/flat.frag 'uniform vec3 g_Color; out vec4 color; void main() { color = vec4(g_Color, 1); }'
    write content/flat.effect 'return { fragment = "flat.frag" }'
    write content/materials/white.material.lua 'return { effect = "flat.effect", uniforms = { g_Color = { 0, 1, 0 } } }'
    write content/materials/red.material.lua 'return { effect = "flat.effect", uniforms = { g_Color = { 1, 0, 0 } } }'
    write content/kiln.lua 'return { ship = { "scenes/main.scene" } }'
    sed -i 's/shadowSize = 1024/shadowSize = 256/' content/scenes/main.scene.lua
    make_site content site
    scenario keys site
}

test_the_page_says_what_is_wrong() {
    make_small_site
    scenario messages site
}

test_the_site_works_on_any_host_and_in_an_iframe() {
    make_small_site
    scenario hosts site
}

test_input_and_sound_reach_a_games_own_loop() {
    make_small_site
    scenario input site
}

# write_deep_png R G B: 16 bits to a channel, and large enough to be preloaded in stripes.
write_deep_png() {
    python3 - "$@" <<'END'
import struct, sys, zlib
row = b"\0" + struct.pack(">3H", *map(int, sys.argv[1:])) * 512
chunks = b"IHDR" + struct.pack(">2I5B", 512, 512, 16, 2, 0, 0, 0), b"IDAT" + zlib.compress(row * 512), b"IEND"
sys.stdout.buffer.write(b"\x89PNG\r\n\x1a\n" + b"".join(
    struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk)) for chunk in chunks))
END
}

# A band for each format that a browser may lack.
write_textured_scene() {
    local format index=0 samplers='' textures='' choice=''
    mkdir content
    write_image content/bands.png 1024 1024 3 200 100 50
    write_image content/bands.hdr 16 16 3 0.5 0.25 0.125
    for format in bc1 bc3 bc4 bc5 bc7 none; do
        write "content/$format.texture" "return { image = 'bands.png', usage = 'data', compression = '$format' }"
    done
    write content/bc6h.texture 'return { image = "bands.hdr", compression = "bc6h" }'
    write_deep_png 32768 32800 65535 >content/deep.png
    write content/deep.texture 'return { image = "deep.png", usage = "data" }'
    for format in bc1 bc3 bc4 bc5 bc6h bc7 none deep; do
        samplers+="uniform sampler2D g_$format; "
        textures+="g_$format = '$format.texture', "
        choice+="if (band == $((index++))) color = texture(g_$format, vec2(0.5)); "
    done
    write content/bands.frag "$samplers out vec4 color;
        void main() { int band = int(gl_FragCoord.x) / 12; color = vec4(0); $choice
            if (band == 7) color = vec4((color.g - color.r) * 65535.0 / 128.0, color.b, 0, 1); }"
    write content/bands.effect 'return { fragment = "bands.frag" }'
    write content/bands.material "return { effect = 'bands.effect', textures = { $textures } }"
    write content/cube.mesh 'return { shape = "cube" }'
    write content/a.scene 'return { camera = { position = { 0, 0, 6 } },
        objects = { { mesh = "cube.mesh", material = "bands.material", scale = { 20, 20, 1 } } } }'
}

test_every_texture_format_preloads_and_draws_with_or_without_bc() {
    write_textured_scene
    make_probe_site
    scenario formats site
    local picture
    for picture in {with,without}/{preloaded,loaded}.png; do
        # 200, 100 and 50 are linear, and come out encoded as 229, 168 and 122.
        pixels expect "$picture" 6 32 229 168 122 4
        pixels expect "$picture" 18 32 229 168 122 4
        pixels expect "$picture" 30 32 229 0 0
        pixels expect "$picture" 42 32 229 168 0
        pixels expect "$picture" 54 32 188 137 99
        pixels expect "$picture" 66 32 229 168 122
        pixels expect "$picture" 78 32 229 168 122
        # Two channels of the 16-bit image differ by 32, which the shader shows as a quarter.
        pixels expect "$picture" 90 32 137 255 0
    done
}

test_a_target_is_sampled_the_right_way_up_and_views_share_a_frame() {
    write content/flat.frag 'uniform vec4 g_Color; out vec4 color; void main() { color = g_Color; }'
    write content/screen.frag 'uniform sampler2D g_Picture; in vec2 v_uv; out vec4 color;
        void main() { color = texture(g_Picture, v_uv); }'
    write content/flat.effect 'return { fragment = "flat.frag", perObject = { "g_Color" } }'
    write content/glass.effect 'return { base = "flat.effect", alphaTransparency = true }'
    write content/screen.effect 'return { fragment = "screen.frag",
        textures = { g_Picture = { usage = "color", default = "black" } } }'
    write content/flat.material 'return { effect = "flat.effect", uniforms = { g_Color = { 1, 1, 1, 1 } } }'
    write content/glass.material 'return { effect = "glass.effect", uniforms = { g_Color = { 1, 1, 1, 1 } } }'
    write content/screen.material 'return { effect = "screen.effect" }'
    write content/plane.mesh 'return { shape = "plane" }'
    make_probe_site
    scenario views site
    # A red square is above a half-clear green one, on blue. Half of the light is encoded as 188, and a quarter as 137.
    pixels expect target.png 60 60 255 0 0
    pixels expect target.png 60 140 0 188 188
    pixels expect target.png 20 100 0 0 255
    # The second view is upside down and twice as bright.
    pixels expect split.png 30 30 255 0 0
    pixels expect split.png 10 50 0 0 137
    pixels expect split.png 170 70 255 0 0
    pixels expect split.png 190 50 0 0 188
}

is_serving() {
    [[ $(cat served) =~ http://127.0.0.1:([0-9]+)/ ]]
}

test_run_web_shows_a_saved_material_and_shader() {
    make_small_site
    PORT=0 start "$ROOT/build_rules/web/serve.sh" site kiln content >served
    eventually is_serving
    scenario reload "${BASH_REMATCH[0]}"
}

test_the_wasm_is_at_most_300_kb_gzipped() {
    local program size
    for program in game view; do
        size=$(gzip -9 <"$ROOT/build/web/$program.wasm" | wc -c)
        ((size <= 300000)) || fail "$program.wasm is $size bytes gzipped"
    done
}
