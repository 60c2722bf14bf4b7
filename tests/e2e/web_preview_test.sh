# shellcheck shell=bash
# `kiln preview --web`, and the viewer's controls on the site that it writes.
# shellcheck source=backends_lib.sh
. "$ROOT/tests/e2e/backends_lib.sh"
# shellcheck source=web_lib.sh
. "$ROOT/tests/e2e/web_lib.sh"

# flat_material NAME R,G,B
flat_material() {
    write content/flat.frag $'#version 330 core\nuniform vec3 g_Color; out vec4 color; void main() { color = vec4(g_Color, 1); }'
    write content/flat.effect 'return { fragment = "flat.frag" }'
    write "content/$1" "return { effect = 'flat.effect', uniforms = { g_Color = { $2 } } }"
}

packed_names() {
    kiln inspect "$1/data/web.pack"
}

test_the_viewers_controls_show_each_asset_and_its_name_stays_text() {
    local odd="<img src=x onerror=alert(1)> \"é\" & 'b'.material"
    flat_material red.material 1,0,0
    flat_material "$odd" 0,0,1
    write content/cube.mesh "return { shape = 'cube' }"
    write content/plane.mesh "return { shape = 'plane' }"
    write content/wall.scene "return { background = { 0, 1, 0 } }"
    write content/post.frag $'#version 330 core\nin vec2 v_uv; out vec4 color; uniform sampler2D kiln_screen;
        void main() { color = texture(kiln_screen, v_uv).bgra; }'
    write content/post.effect 'return { fragment = "post.frag" }'
    write content/post.material 'return { effect = "post.effect" }'
    make_rig content/leg
    # What a game ships is no limit on what a reviewer sees.
    write content/kiln.lua 'return { ship = { "cube.mesh" } }'
    kiln preview content --web 'my site'
    grep -qi 'copyright' 'my site/licenses.txt'
    browser_script "$ROOT/tests/web/scenarios/viewer_controls.js" 'my site' "$odd"
}

test_a_site_replaces_an_earlier_one_and_keeps_other_files() {
    flat_material red.material 1,0,0
    write site/notes.txt mine
    write site/data/table.csv mine
    kiln preview content --web site
    mv content/red.material content/pink.material
    kiln preview content --web site
    expect_equal "$(jq -r '.subjects[].name' site/preview.json)" pink.material
    expect_equal "$(cat site/notes.txt site/data/table.csv | xargs)" 'mine mine'
}

test_a_file_that_the_site_would_overwrite_is_an_error_and_nothing_is_written() {
    flat_material red.material 1,0,0
    local name
    for name in index.html preview.json data/web.pack; do
        write "site/$name" mine
        expect_status 1 kiln preview content --web site
        expect_text stderr "site/$name: error: the site would replace this file"
        expect_equal "$(find site -type f -exec cat {} +)" mine
        rm -r site
    done
}

test_a_site_has_the_assets_that_built_when_one_fails() {
    flat_material red.material 1,0,0
    write content/bad.material 'return { effect = "missing.effect" }'
    expect_status 1 kiln preview content --web site
    expect_text stderr content/bad.material:1:
    packed_names site >names
    expect_text names red.material
    expect_no_text names bad.material
}

test_a_folder_with_nothing_to_show_gives_no_site() {
    mkdir content
    expect_status 1 kiln preview content --web site
    expect_text stderr 'there is no material, mesh, model or scene'
    [ ! -e site ]
}

test_the_windows_builder_writes_the_site_that_linux_does() {
    flat_material red.material 1,0,0
    kiln preview content --web linux
    start_wine
    wine "$ROOT/build/windows/kiln.exe" preview content --web 'sites\één'
    # Another version of glslang may give other shader code.
    diff -r -x web.pack linux sites/één
    packed_names sites/één >names
    expect_text names red.material
}
