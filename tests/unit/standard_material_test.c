// The standard effect's features: how values turn them on, and how glTF's material extensions arrive.
#include "format/material.h"
#include "import/standard_material.h"
#include "support/gltf_file.h"
#include "support/unit.h"

#include <string.h>

#define TEXEL "\0\0\2\0\0\0\0\0\0\0\0\0\1\0\1\0\x18\0\xff\x80\x80"

static material_view built(memory_project *project, const char *name) {
    build_context *context = project_build_named(project, name, KIND_MATERIAL);
    ck_assert_str_eq(diagnostics_text(context), "");
    blob_reader reader = reader_on(built_payload(context, PLATFORM_GL));
    material_view material;
    ck_assert(material_parse(&reader, PLATFORM_GL, &material));
    return material;
}

static material_view written(memory_project *project, const char *keys) {
    project_add(project, "a.material",
                arena_format(&project->memory, "return { effect = 'kiln/standard.effect', %s }", keys));
    return built(project, "a.material");
}

// It empties the project first, since a project keeps what its models have emitted.
static material_view imported(memory_project *project, const char *fields) {
    project_free(project);
    *project = (memory_project){ 0 };
    gltf_file file = gltf_start_triangle(project);
    project_add_bytes(project, "a.tga", TEXEL, sizeof TEXEL - 1);
    gltf_save(&file, "a.gltf",
              "'images':[{'uri':'a.tga'}],'textures':[{'source':0}],'materials':[{'name':'m',%s}]," GLTF_MESH(
                  "", ",'material':0"),
              fields);
    return built(project, "a.gltf#m");
}

static const char *options_of(material_view material) {
    const char *mark = strchr(material.effect, '#');
    return mark ? mark + 1 : "";
}

static float value_of(material_view material, const char *uniform, size_t component) {
    const char *name = material.uniform_names;
    for (size_t i = 0; i < material.uniform_count; i++, name += strlen(name) + 1) {
        if (strcmp(name, uniform) == 0) {
            float value;
            material_parameter parameter = material_parameter_at(&material, PLATFORM_GL, i);
            memcpy(&value, &parameter.words[component], sizeof value);
            return value;
        }
    }
    ck_abort_msg("there is no %s", uniform);
    return 0;
}

START_TEST(a_value_turns_its_feature_on_and_an_option_turns_it_off) {
    memory_project project = { 0 };
    ck_assert_str_eq(options_of(written(&project, "uniforms = { g_Roughness = 1 }")), "");
    ck_assert_str_eq(options_of(written(&project, "uniforms = { g_Clearcoat = 0, g_Thickness = 1 }")),
                     "CLEARCOAT,VOLUME");
    ck_assert_str_eq(options_of(written(&project, "uniforms = { { name = 'g_Ior', value = 2 } }")), "IOR");
    project_add(&project, "b.material", "return { base = 'a.material', uniforms = { g_SheenColor = '#00f' } }");
    ck_assert_str_eq(options_of(built(&project, "b.material")), "IOR,SHEEN");
    project_add(&project, "b.material", "return { base = 'a.material', options = { IOR = false } }");
    ck_assert_str_eq(options_of(built(&project, "b.material")), "");
    project_free(&project);
}
END_TEST

START_TEST(a_material_with_no_feature_has_none_of_their_code) {
    memory_project project = { 0 };
    byte_span bytes = built_payload(project_build_named(&project, "kiln/standard.effect", KIND_EFFECT), PLATFORM_GL);
    char *text = arena_copy(&project.memory, bytes.data, bytes.size);
    for (size_t i = 0; i < bytes.size; i++) {
        text[i] = text[i] ? text[i] : ' ';
    }
    ck_assert(strstr(text, "kiln_D_GGX"));
    static const char *const words[] = { "coat", "sheen", "film", "anisotrop", "transmitted", "kiln_screen ", "ior" };
    for (size_t i = 0; i < sizeof words / sizeof *words; i++) {
        ck_assert_msg(!strstr(text, words[i]), "it has '%s'", words[i]);
    }
    project_free(&project);
}
END_TEST

START_TEST(every_factor_of_gltfs_extensions_arrives) {
    memory_project project = { 0 };
    material_view material = imported(
        &project,
        "'extensions':{'KHR_materials_ior':{'ior':2},"
        "'KHR_materials_specular':{'specularFactor':0.125,'specularColorFactor':[1,1,3]},"
        "'KHR_materials_clearcoat':{'clearcoatFactor':0.25,'clearcoatRoughnessFactor':0.375,"
        "'clearcoatNormalTexture':{'index':0,'scale':4}},"
        "'KHR_materials_sheen':{'sheenColorFactor':[0,0,0.5],'sheenRoughnessFactor':0.625},"
        "'KHR_materials_iridescence':{'iridescenceFactor':0.75,'iridescenceIor':5,'iridescenceThicknessMinimum':6,"
        "'iridescenceThicknessMaximum':7},"
        "'KHR_materials_anisotropy':{'anisotropyStrength':0.875,'anisotropyRotation':-8},"
        "'KHR_materials_transmission':{'transmissionFactor':0.0625},"
        "'KHR_materials_diffuse_transmission':{'diffuseTransmissionFactor':0.1875,"
        "'diffuseTransmissionColorFactor':[1,1,0.3125]},"
        "'KHR_materials_volume':{'thicknessFactor':9,'attenuationColor':[1,1,0.4375],'attenuationDistance':10},"
        "'KHR_materials_dispersion':{'dispersion':11}}");
    static const float values[] = { 2, 0.125F, 3,  0.25F,   0.375F,  4,       0.5F, 0.625F,  0.75F, 5, 7,
                                    6, 0.875F, -8, 0.0625F, 0.1875F, 0.3125F, 9,    0.4375F, 10,    11 };
    ck_assert_uint_eq(sizeof values / sizeof *values, FACTOR_END - FACTOR_IOR);
    for (material_factor which = FACTOR_IOR; which < FACTOR_END; which++) {
        const factor_info *factor = &material_factors[which];
        ck_assert_float_eq(value_of(material, factor->uniform, factor->size - 1), values[which - FACTOR_IOR]);
    }
    ck_assert_float_eq(value_of(material, "g_Conservation", 0), 1);
    project_free(&project);
}
END_TEST

START_TEST(an_extension_that_changes_nothing_costs_nothing) {
    memory_project project = { 0 };
    material_view material =
        imported(&project, "'extensions':{'KHR_materials_ior':{'ior':1.5},'KHR_materials_specular':{},"
                           "'KHR_materials_clearcoat':{'clearcoatRoughnessFactor':0.5,'clearcoatTexture':{'index':0}},"
                           "'KHR_materials_transmission':{'transmissionFactor':0}}");
    ck_assert_str_eq(options_of(material), "");
    ck_assert_uint_eq(material.texture_count, 0);
    material = imported(&project, "'extensions':{'KHR_materials_specular':{'specularTexture':{'index':0}}}");
    ck_assert_str_eq(options_of(material), "SPECULAR,SPECULAR_MAP");
    project_free(&project);
}
END_TEST

START_TEST(specular_glossiness_replaces_its_fallback) {
#define OLDER \
    "'pbrMetallicRoughness':{'baseColorTexture':{'index':0}},'extensions':{'KHR_materials_pbrSpecularGlossiness':"
    memory_project project = { 0 };
    material_view gold =
        imported(&project, OLDER "{'diffuseFactor':[0,0,0,1],'specularFactor':[1,0.75,0.25],'glossinessFactor':0.75}}");
    ck_assert_str_eq(options_of(gold), "");
    ck_assert(value_of(gold, "g_Metallic", 0) == 1 && value_of(gold, "g_MatColor", 2) == 0.25F);
    ck_assert_float_eq(value_of(gold, "g_Roughness", 0), 0.25F);

    material_view paint = imported(&project, OLDER "{'diffuseFactor':[1,1,0.5,1],'specularFactor':[0.04,0.04,0.04]}}");
    ck_assert_str_eq(options_of(paint), "");
    ck_assert(value_of(paint, "g_Metallic", 0) == 0 && value_of(paint, "g_MatColor", 2) == 0.5F);

    material_view mapped = imported(&project, OLDER "{'specularFactor':[1,1,0.5],'diffuseTexture':{'index':0},"
                                                    "'specularGlossinessTexture':{'index':0}}}");
    ck_assert_str_eq(options_of(mapped), "COLOR_MAP,GLOSSINESS_MAP,IOR,SPECULAR,SPECULAR_COLOR_MAP");
    ck_assert(value_of(mapped, "g_Ior", 0) == 0 && value_of(mapped, "g_SpecularColor", 2) == 0.5F);
    project_free(&project);
}
END_TEST

UNIT_TESTS("standard material", a_value_turns_its_feature_on_and_an_option_turns_it_off,
           a_material_with_no_feature_has_none_of_their_code, every_factor_of_gltfs_extensions_arrives,
           an_extension_that_changes_nothing_costs_nothing, specular_glossiness_replaces_its_fallback)
