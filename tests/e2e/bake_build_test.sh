# shellcheck shell=bash
# A bake as a part of the pipeline: what it depends on, the cache, shards, kills and drafts.
# shellcheck source=tests/e2e/pipeline_lib.sh
. "$ROOT/tests/e2e/pipeline_lib.sh"

# write_scene [KEYS [OBJECT]]: a box on a floor, under the sun.
write_scene() {
    write content/a.scene "return { bake = { texelsPerUnit = 2, quality = '${QUALITY:-draft}' }, ${1:-} objects = {
        { mesh = 'cube.mesh', material = 'a.material', scale = { 4, 0.1, 4 }, static = true },
        { mesh = 'cube.mesh', material = 'a.material', position = { 0, 1, 0 }, static = true }, ${2:-} } }"
}

# write_lit_material UNIFORMS [KEYS]
write_lit_material() {
    write content/a.material "return { effect = 'kiln/standard.effect', uniforms = { $1 }, ${2:-} }"
}

make_level() {
    write content/cube.mesh "return { shape = 'cube' }"
    write_lit_material ''
    write_scene
}

bake_blob() {
    echo "out/gl/$(kiln inspect --json "out/gl/a.scene.bin" | jq -r .bake).bin"
}

expect_no_bake() {
    build --platform gl
    expect_text stdout 'built a.scene'
    expect_no_text stdout .bake
}

expect_new_bake() {
    local before
    before=$(cksum <"$(bake_blob)")
    build --platform gl
    [ "$(cksum <"$(bake_blob)")" != "$before" ] || fail "the bake is the same"
    expect_equal "$(find out -name '*.bake.bin' | wc -l)" 1
}

test_only_an_edit_that_changes_the_light_bakes_again() {
    make_level
    build --platform gl --pack
    expect_equal "$(kiln inspect --json "$(bake_blob)" | jq -c '[.static_count, .lightmapped_count, .mesh_count]')" '[2,2,1]'
    kiln inspect out/gl.pack >words
    expect_text words .bake
    write_scene 'camera = { position = { 1, 2, 3 } }, lights = { { position = { 0, 3, 0 }, baked = false } },' \
        "{ mesh = 'cube.mesh', material = 'a.material' }"
    expect_no_bake
    write_lit_material 'g_Roughness = 0.1'
    expect_no_bake
    write_lit_material 'g_MatColor = { 1, 0, 0 }'
    expect_new_bake
    write_image content/a.png 2 2 3 40
    write_lit_material '' "textures = { g_ColorMap = 'a.png' }"
    expect_new_bake
    write_image content/a.png 2 2 3 200
    expect_new_bake
    write_lit_material '' "bake = { emission = { 0, 1, 0 } }"
    expect_new_bake
    write_scene "environment = { gradient = { zenith = '#00f', horizon = '#fff', ground = '#000' }, size = 32 },"
    expect_new_bake
    expect_clean_result --platform gl --pack -j1
}

test_baked_lights_cast_shadows_unless_they_say_otherwise() {
    make_level
    write_scene 'lights = { { position = { 0, 3, 0 } }, { position = { 1, 3, 0 }, shadows = false },
        { position = { 2, 3, 0 }, baked = false } },'
    build --platform gl
    expect_equal "$(kiln inspect --json out/gl/a.scene.bin | jq -c '[.light.shadows, .lights[].shadows]')" '[true,true,false,false]'
}

test_shards_trace_the_pieces_and_the_cache_keeps_the_bake() {
    make_level
    local shard
    for shard in 1 2 3; do
        kiln build -q --platform gl --cache cache --shard $shard/3
    done
    [ "$(find cache -type f | wc -l)" -gt 64 ]
    # Fetching an entry touches it.
    touch -d 2001-01-01 cache/*
    build --platform gl --cache cache
    find cache -type f ! -newermt 2002-01-01 | expect_nothing
    expect_clean_result --platform gl
    rm -r out
    build --platform gl --cache cache
    grep -q '^fetched .*\.bake' stdout
}

test_a_killed_bake_loses_nothing_else() {
    make_level
    write content/a.scene "return { bake = { texelsPerUnit = 1000 }, objects = {
        { mesh = 'cube.mesh', material = 'a.material', static = true } } }"
    start kiln build -q -o out --platform gl -j1
    local builder=$!
    eventually grep -qs .bake out/.kiln/state
    kill -KILL "$builder"
    write_scene
    build --platform gl
    expect_equal "$(grep -c '^built ' stdout)" 2
    expect_clean_result --platform gl
}

test_watch_shows_a_draft_and_then_the_full_bake() {
    make_level
    QUALITY=full write_scene
    kiln build -q -o clean --platform gl
    start kiln watch -o out --platform gl --explain >watch.log
    eventually grep -q 'bake: it was a draft' watch.log
    same_blobs clean out
}

test_a_build_makes_a_draft_when_asked_and_the_next_replaces_it() {
    make_level
    QUALITY=full write_scene
    kiln build -q -o out --platform gl --draft
    expect_status 0 kiln build -o out --platform gl --explain
    expect_text stdout 'bake: it was a draft'
}

test_mistakes_in_bake_are_reported_and_check_bakes_nothing() {
    make_level
    write content/a.scene "return { bake = { texelsPerUnit = 0, quality = 'best', reflectionProbes = { {} } } }"
    expect_status 1 kiln check
    expect_text stderr 'texelsPerUnit: expected a number above 0'
    expect_text stderr "expected 'full' or 'draft'"
    expect_text stderr "missing key 'position'"
    write content/a.scene 'return { bake = true }'
    expect_status 0 kiln check
    expect_text stderr 'there is nothing to bake'
    write_scene
    expect_status 0 kiln check
    # The scene, the mesh, the material and its effect.
    expect_text stdout '4 passed'
}
