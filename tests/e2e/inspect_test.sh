# shellcheck shell=bash
DATA=$ROOT/tests/fixtures/v1/data

# expect_json BLOB FILTER EXPECTED
expect_json() {
    expect_equal "$(kiln inspect --json "$DATA/$1" | jq -c "$2")" "$3"
}

test_json_gives_each_kind() {
    expect_json d3d11/materials/glass.material.bin '[.kind, .platform, .effect, .uniforms]' \
        '["material","d3d11","effects/glass.effect",[{"name":"g_MatColor","values":[0,0,1],"shader":"fragment"},{"name":"g_Alpha","values":[0.5],"shader":"fragment"}]]'
    expect_json gl/materials/image.material.bin .textures '[{"sampler":"g_Albedo","texture":"textures/corners.png"}]'
    expect_json gl/meshes/plane.mesh.bin '[.kind, .vertex_count, .triangle_count, .edge_count, .index_bits, .bounds]' \
        '["mesh",4,2,5,16,{"min":[-0.5,-0.5,0],"max":[0.5,0.5,0]}]'
    expect_json gl/effects/glass.effect.bin '[.alphaTransparency, .depthTesting, .depthWriting]' '[true,true,false]'
    expect_json gl/textures/blocks.texture.bin '[.width, .level_count, .compression, .wrap]' '[8,4,"bc1","clamp"]'
    expect_json gl/scenes/main.scene.bin '[.camera.fov, (.objects[] | select(.player).name)]' '[90,"frame"]'
    expect_json d3d11.pack '[.kind, .assets[0].name, .assets[0].kind, (.assets | length)]' \
        '["pack","effects/flat.effect","effect",16]'
}

test_words_explain_each_kind() {
    local blob
    for blob in materials/lit.material effects/flat.effect meshes/plane.mesh textures/corners.png scenes/main.scene; do
        kiln inspect "$DATA/d3d11/$blob.bin"
    done >words
    kiln inspect "$DATA/gl.pack" >>words
    expect_text words 'g_Shift = { 0, 1 }, for the vertex shader'
    expect_text words 'float g_Alpha, in the fragment shader, default { 1 }'
    expect_text words 'triangles  2, with 16-bit indices'
    expect_text words '8x8, in 4 mipmap levels'
    expect_text words 'frame: meshes/plane.mesh with materials/wire.material'
    expect_text words 'pack for gl'
}

test_the_dump_marks_handles_and_padding_and_has_every_byte() {
    local blob=$DATA/d3d11/materials/glass.material.bin
    kiln inspect --bytes "$blob" >dump
    tr -s ' ' <dump >squeezed
    expect_text squeezed '00000016 00 00 00 00 00 00 00 00 00 00 80 3f values 0, 0, 1'
    expect_text squeezed '00000026 00 00 00 00 00 00 00 00 handle 8 bytes (set when the effect is loaded)'
    expect_text squeezed '0000002e 02 shaderType 2 (fragment)'
    expect_text squeezed '00000030 00 00 00 00 00 00 padding'
    expect_text squeezed '02 platform 2 (d3d11)'
    expect_equal "$(tail -n +2 dump | cut -c 11-58 | tr -d ' \n')" "$(od -An -v -tx1 "$blob" | tr -d ' \n')"
}

test_a_footerless_material_with_garbage_in_its_gaps_needs_only_a_platform() {
    printf 'e\0\1\0\0\200\76\377\377\377\377garbage!\0\0\0\0\2\1??g_Alpha\0' >bare
    expect_status 1 kiln inspect bare
    expect_text stderr 'give --platform'
    expect_equal "$(kiln inspect bare --platform gl --json | jq -c .uniforms)" \
        '[{"name":"g_Alpha","values":[0.25],"shader":"fragment"}]'
    expect_status 1 kiln inspect bare --platform d3d11
    expect_text stderr 'bare: error: this file has no KILN footer, and as a bare d3d11 material it'
}

test_a_bad_file_or_bad_usage_is_told_apart() {
    expect_status 1 kiln inspect absent.bin
    expect_text stderr 'absent.bin: error: cannot read this file'
    { printf x && cat "$DATA/gl.pack"; } >damaged.pack
    expect_status 1 kiln inspect damaged.pack
    expect_text stderr 'damaged.pack: error: this file is damaged'
    expect_status 2 kiln inspect
    expect_status 2 kiln inspect "$DATA/gl.pack" --json --bytes
    expect_status 2 kiln inspect "$DATA/gl.pack" --platform metal
}

test_a_source_is_told_from_a_blob_by_its_extension() {
    printf 'glTF\2\0\0\0' >robot.glb
    expect_status 1 kiln inspect robot.glb
    expect_text stderr 'robot.glb: error: this is a source, not a blob'
    expect_text stderr 'OUT/<platform>/NAME.bin'
}
