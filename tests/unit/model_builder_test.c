// Whole models: nodes, materials, images, clips and lights.
#include "import/affine.h"
#include "support/built_mesh.h"
#include "support/gltf_file.h"
#include "support/unit.h"

#include <string.h>

// One texel each, as TGA files.
#define TEXEL(blue_green_red) "\0\0\2\0\0\0\0\0\0\0\0\0\1\0\1\0\x18\0" blue_green_red
#define PNG_URI                                                                                       \
    "data:image/png;base64,iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAIAAACQd1PeAAAADElEQVR4nGP4z8AAAAMBAQDJ/" \
    "pLvAAAAAElFTkSuQmCC"
#define TRIANGLE "v 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nvt 1 0\nvt 0 1\n"
#define FACE "f 1/1 2/2 3/3\n"

// Builds the material too, so that every name in it is known to be the standard effect's.
static const char *material_source(memory_project *project, const char *model, const char *name) {
    const emitted_list *emitted = &project_build(project, model)->emitted;
    const char *asset = arena_format(&project->memory, "%s#%s", model, name);
    for (size_t i = 0; i < emitted->count; i++) {
        if (strcmp(emitted->items[i].name, asset) == 0) {
            ck_assert_str_eq(diagnostics_text(project_build_named(project, asset, KIND_MATERIAL)), "");
            return arena_copy(&project->memory, emitted->items[i].bytes.data, emitted->items[i].bytes.size);
        }
    }
    ck_abort_msg("there is no %s", asset);
    return "";
}

static void expect_part(const char *text, const char *part) {
    ck_assert_msg(strstr(text, part), "expected '%s' in %s", part, text);
}

START_TEST(any_matrix_is_one_transform_or_two) {
    static const affine matrices[] = {
        { { { 0, -2, 0, 1 }, { 3, 0, 0, 2 }, { 0, 0, 4, 3 } } },
        { { { 1, 0, 0, 0 }, { 0, 1, 0, 0 }, { 0, 0, -1, 0 } } },
        { { { -1, 0, 0, 0 }, { 0, -1, 0, 0 }, { 0, 0, 1, 0 } } },
        { { { 0, 0, 0, 0 }, { 0, 0, 2, 0 }, { 0, 0, 0, 0 } } },
        { { { 0, 0, 0, 5 } } },
        { { { 1, 2, 0, 1 }, { 0, 1, 3, 0 }, { -1, 0, 1, 0 } } },
        { { { 1, 2, 3, 0 }, { 2, 4, 6, 0 }, { 0, 1, 0, 0 } } },
    };
    for (size_t i = 0; i < sizeof matrices / sizeof *matrices; i++) {
        node_transform outer, inner;
        ck_assert_int_eq(affine_decompose(&matrices[i], &outer, &inner), i >= 5);
        affine first = affine_of_transform(&outer), second = affine_of_transform(&inner);
        affine product = affine_multiply(&first, &second);
        for (size_t k = 0; k < 12; k++) {
            ck_assert_double_eq_tol(product.rows[k / 4][k % 4], matrices[i].rows[k / 4][k % 4], 1e-5);
        }
    }
}
END_TEST

START_TEST(nodes_keep_their_names_and_equal_meshes_are_stored_once) {
    memory_project project = { 0 };
    gltf_file file = gltf_start_triangle(&project);
    gltf_save(
        &file, "a.gltf",
        "'nodes':[{'name':'Turret "
        "\\u00e9\\ud83d\\ude00','mesh':1,'translation':[0,3,0]},{'name':'Hull','mesh':0,'children':[0]}],"
        "'meshes':[{'primitives':[{'attributes':{'POSITION':0}}]},{'primitives':[{'attributes':{'POSITION':0}}]}]");
    model_data model = expect_model(&project, "a.gltf");
    ck_assert(model.count.nodes == 2 && model.count.parts == 2 && model.parts[0].mesh == model.parts[1].mesh &&
              model.triangle_count == 2);
    ck_assert_str_eq(model.nodes[1].name, "Turret \xC3\xA9\xF0\x9F\x98\x80");
    ck_assert(model.nodes[1].parent == 0 && model.nodes[1].rest.translation[1] == 3);

    project_add(&project, "a.model", "return { model = 'a.gltf', scale = 2, up = 'z', compact = true }");
    model = expect_model(&project, "a.model");
    expect_bounds(model.minimum, model.maximum, (vector3){ 0, 0, -8 }, (vector3){ 4, 0, 0 });
    ck_assert(model.count.nodes == 3 && model.nodes[0].rest.scale[0] == 2 && model.nodes[1].parent == 0);
    ck_assert_uint_gt(model_mesh(&project, &model, 0).packed.size, 0);
    project_free(&project);
}
END_TEST

START_TEST(a_gltf_material_becomes_one_for_the_standard_effect) {
    memory_project project = { 0 };
    gltf_file file = gltf_start_triangle(&project);
    GLTF_FLOATS(&file, "VEC2", 0, 1, 1, 1, 0, 0);
    GLTF_FLOATS(&file, "VEC2", 1, 1, 0, 1, 1, 0);
    gltf_save(&file, "a.gltf",
              "'images':[{'uri':'" PNG_URI "'}],'samplers':[{'wrapS':33071,'wrapT':33648,'magFilter':9728}],"
              "'textures':[{'source':0,'sampler':0},{'source':0}],'materials':[{'name':'Fur','alphaMode':'MASK',"
              "'alphaCutoff':0.25,'doubleSided':true,'emissiveFactor':[1,0.5,0],'normalTexture':{'index':1,'texCoord':"
              "2,'scale':2},"
              "'extensions':{'KHR_materials_emissive_strength':{'emissiveStrength':4}},'pbrMetallicRoughness':{"
              "'baseColorFactor':[1,0.5,0.25,0.5],'roughnessFactor':0.75,'baseColorTexture':{'index':0,'extensions':{"
              "'KHR_texture_transform':{'offset':[0.25,0.25],'scale':[2,0.5]}}}}}]," GLTF_MESH(
                  ",'TEXCOORD_0':1,'TEXCOORD_2':2", ",'material':0"));
    const char *text = material_source(&project, "a.gltf", "Fur");
    static const char *const parts[] = {
        "ALPHA_MODE = \"mask\", DOUBLE_SIDED = true, SECOND_UV = true, UV_TRANSFORM = true",
        "g_MatColor = { 1, 0.5, 0.25 }",
        "g_Alpha = 0.5",
        "g_Metallic = 1",
        "g_Roughness = 0.75",
        "g_Emissive = { 4, 2, 0 }",
        "g_AlphaCutoff = 0.25",
        "g_NormalScale = 2",
        "g_NormalUvSet = 1",
        "g_ColorTransform = { 2, 0, 0, 0.5, 0.25, 0.25 }",
        "g_ColorMap = \"kiln/embedded/",
        "clamp",
        "mirror",
        "magNearest,gltf",
        ".png#normal",
    };
    for (size_t i = 0; i < sizeof parts / sizeof *parts; i++) {
        expect_part(text, parts[i]);
    }
    // The tangents follow the normal map's UVs, which are mirrored.
    mesh_view mesh = expect_mesh(&project, "a.gltf");
    expect_vector(mesh_corner(&mesh, 0, ATTRIBUTE_TANGENT), -1, 0, 0);
    ck_assert_float_eq(mesh_corner_w(&mesh, 0, ATTRIBUTE_TANGENT), -1);
    project_free(&project);
}
END_TEST

START_TEST(an_obj_has_a_part_for_each_group_and_material) {
    memory_project project = { 0 };
    project_add_bytes(&project, "m/textures/old wood.tga", TEXEL("\0\0\xFF"), 21);
    project_add_bytes(&project, "m/bumps.tga", TEXEL("\xFF\x80\x80"), 21);
    project_add_bytes(&project, "m/heights.tga", TEXEL("\x40\x40\x40"), 21);
    project_add(&project, "m/a b.mtl",
                "newmtl Material #25\r\n Kd 0 0 0\r\nmap_Kd -s 2 2 1 -clamp on C:\\art\\old wood.tga\r\nmap_Bump -bm "
                "0.5 bumps.tga\r\n"
                "newmtl glass # clear\nKd 0.5\nKs 1 1 1\nNs 30\nd 0.25\nKe 1 0 0\nbump heights.tga\nmap_Ks a.png");
    project_add(&project, "m/a.obj",
                TRIANGLE "o Car\ng Door\nusemtl Material #25\n" FACE "usemtl glass\n" FACE "g Roof\n" FACE
                         "g Door\nusemtl Material #25\n" FACE "mtllib a b.mtl\n");
    model_data model = expect_model(&project, "m/a.obj");
    ck_assert(model.count.nodes == 3 && model.count.parts == 3 && model.count.materials == 2 &&
              model.triangle_count == 4);
    ck_assert_str_eq(model.nodes[model.parts[2].node].name, "Roof");
    ck_assert_str_eq(model.materials[0].name, "Material #25");
    ck_assert_str_eq(model.notes[0], "Kiln leaves out map_Ks");

    const char *text = material_source(&project, "m/a.obj", "Material _25");
    expect_part(text, "g_ColorMap = \"m/textures/old wood.tga#");
    expect_part(text, "g_NormalMap = \"m/bumps.tga#normal");
    expect_part(text, "g_MatColor = { 1, 1, 1 }");
    expect_part(text, "g_ColorTransform = { 2, 0, 0, 2, 0, 0 }");
    text = material_source(&project, "m/a.obj", "glass");
    expect_part(text, "ALPHA_MODE = \"blend\"");
    expect_part(
        text,
        "g_MatColor = { 0.5, 0.5, 0.5 },\n        g_Alpha = 0.25,\n        g_Metallic = 0,\n        g_Roughness = 0.5");
    expect_part(text, ".texture#normal,variance,model");
    project_free(&project);
}
END_TEST

START_TEST(a_grey_bump_map_in_a_collada_file_holds_heights) {
    memory_project project = { 0 };
    project_add_bytes(&project, "heights.tga", TEXEL("\x40\x40\x40"), 21);
    project_add(
        &project, "a.dae",
        "<?xml version='1.0'?><COLLADA version='1.4.1'><library_images><image id='i'><init_from>heights.tga"
        "</init_from></image></library_images><library_effects><effect id='e'><profile_COMMON><technique><phong/>"
        "<extra><technique profile='FCOLLADA'><bump><texture texture='i' texcoord='uv'/></bump></technique></extra>"
        "</technique></profile_COMMON></effect></library_effects><library_materials><material id='wall'>"
        "<instance_effect url='#e'/></material></library_materials><library_geometries><geometry id='g'><mesh>"
        "<source id='p'><float_array id='a' count='9'>0 0 0 1 0 0 0 1 0</float_array><technique_common>"
        "<accessor source='#a' count='3' stride='3'><param name='X'/><param name='Y'/><param name='Z'/></accessor>"
        "</technique_common></source><vertices id='v'><input semantic='POSITION' source='#p'/></vertices>"
        "<triangles count='1' material='wall'><input semantic='VERTEX' source='#v' offset='0'/><p>0 1 2</p>"
        "</triangles></mesh></geometry></library_geometries><library_visual_scenes><visual_scene id='s'><node>"
        "<instance_geometry url='#g'/></node></visual_scene></library_visual_scenes>"
        "<scene><instance_visual_scene url='#s'/></scene></COLLADA>");
    expect_part(material_source(&project, "a.dae", "wall"), ".texture#normal");
    project_free(&project);
}
END_TEST

START_TEST(a_missing_image_concerns_only_those_who_draw_the_model_whole) {
    memory_project project = { 0 };
    project_add(&project, "a.mtl", "newmtl wood\nmap_Kd lost.png\nmap_Ke ../outside.png\n");
    project_add(&project, "a.obj", "mtllib a.mtl\nusemtl wood\n" TRIANGLE FACE);
    project_add(&project, "a.mesh", "return { model = 'a.obj' }");
    project_add(&project, "a.model", "return { model = 'a.obj' }");
    ck_assert_str_eq(diagnostics_text(project_build(&project, "a.obj")), "");
    ck_assert_str_eq(diagnostics_text(project_build(&project, "a.mesh")), "");
    const char *reported = diagnostics_text(project_build(&project, "a.model"));
    expect_part(reported, "a.model:1:18: warning: model: a.obj: its side file 'lost.png' cannot be read");
    expect_part(reported, "its side file '../outside.png' cannot be read");
    ck_assert_ptr_null(strstr(material_source(&project, "a.obj", "wood"), "Map"));
    ck_assert_uint_eq(expect_model(&project, "a.obj").count.notes, 2);
    project_free(&project);
}
END_TEST

START_TEST(a_material_is_replaced_by_its_name) {
    memory_project project = { 0 };
    project_add(&project, "a.obj", TRIANGLE "usemtl Fur\n" FACE "usemtl Eyes\n" FACE);
    project_add(&project, "ghost.material", "return { base = 'a.obj#Fur', uniforms = { g_Alpha = 0.5 } }");
    project_add(&project, "a.model", "return { model = 'a.obj', materials = { Fur = 'ghost.material' } }");
    model_data model = expect_model(&project, "a.model");
    ck_assert_str_eq(model.materials[0].asset, "ghost.material");
    ck_assert_str_eq(model.materials[1].asset, "a.model#Eyes");
    ck_assert_str_eq(diagnostics_text(project_build(&project, "ghost.material")), "");

    project_add(&project, "a.model", "return { model = 'a.obj', materials = { Furr = 'ghost.material' } }");
    expect_build_error(&project, "a.model", "a.obj has no material 'Furr'; did you mean 'Fur'?");
    project_free(&project);
}
END_TEST

START_TEST(clips_and_lights_come_in_and_a_damaged_clip_is_only_noted) {
    memory_project project = { 0 };
    gltf_file file = gltf_start_triangle(&project);
    GLTF_FLOATS(&file, "SCALAR", 0.5F, 2);
    gltf_add_array(&file, "VEC4", GLTF_SHORT, true, (const int16_t[]){ 0, 0, 0, 32767, 0, 23170, 0, 23170 }, 16);
#define CLIP(name, output, path)                                 \
    "{'name':'" name "','samplers':[{'input':1,'output':" output \
    ",'interpolation':'STEP'}],'channels':[{'sampler':0,'target':{'node':0,'path':'" path "'}}]}"
    gltf_save(
        &file, "a.gltf",
        "'nodes':[{'mesh':0,'extensions':{'KHR_lights_punctual':{'light':0}}}],'extensions':{'KHR_lights_punctual':{"
        "'lights':[{'type':'spot','intensity':6.2831853,'range':9,'spot':{'outerConeAngle':0.5235988}}]}},"
        "'animations':[" CLIP("Bad", "0", "scale") "," CLIP("Turn", "2", "rotation") "]," GLTF_MESH("", ""));
    model_data model = expect_model(&project, "a.gltf");
    expect_part(model.notes[0], "the keys of clip 1, 'Bad' (a channel has 3 values for 2 times)");
    ck_assert(model.count.clips == 2 && model.clips[0].channel_count == 0 && model.clips[1].duration == 2);
    const model_channel *channel = &model.channels[model.clips[1].first_channel];
    ck_assert(channel->path == CHANNEL_ROTATION && channel->interpolation == INTERPOLATION_STEP);
    expect_vector(vector_load(channel->values + 5), sqrt(0.5), 0, sqrt(0.5));
    ck_assert(model.count.lights == 1 && model.lights[0].type == MODEL_LIGHT_SPOT);
    expect_vector((vector3){ model.lights[0].intensity, model.lights[0].range, model.lights[0].outer_angle }, 2, 9, 30);
    project_free(&project);
}
END_TEST

UNIT_TESTS("whole models", any_matrix_is_one_transform_or_two, nodes_keep_their_names_and_equal_meshes_are_stored_once,
           a_gltf_material_becomes_one_for_the_standard_effect, an_obj_has_a_part_for_each_group_and_material,
           a_grey_bump_map_in_a_collada_file_holds_heights,
           a_missing_image_concerns_only_those_who_draw_the_model_whole, a_material_is_replaced_by_its_name,
           clips_and_lights_come_in_and_a_damaged_clip_is_only_noted)
