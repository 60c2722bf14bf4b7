#include "import/gltf/gltf.h"

#include "base/lookup.h"

#include <string.h>

// Those that Kiln follows beside the standard material's, and those that change nothing that is drawn.
static const char *const followed[] = {
    "EXT_mesh_gpu_instancing",
    "EXT_meshopt_compression",
    "EXT_texture_webp",
    "KHR_animation_pointer",
    "KHR_draco_mesh_compression",
    "KHR_lights_punctual",
    "KHR_materials_emissive_strength",
    "KHR_materials_pbrSpecularGlossiness",
    "KHR_materials_unlit",
    "KHR_materials_variants",
    "KHR_mesh_quantization",
    "KHR_node_visibility",
    "KHR_texture_transform",
    "KHR_xmp",
    "KHR_xmp_json_ld",
};

// A file's triangles are right without these, even if it requires them.
static const char *const harmless[] = {
    "ADOBE_materials_clearcoat_specular",
    "ADOBE_materials_clearcoat_tint",
    "ADOBE_materials_thin_transparency",
    "EXT_lights_ies",
    "EXT_lights_image_based",
    "EXT_materials_bump",
    "EXT_texture_astc",
    "EXT_texture_avif",
    "KHR_blend",
    "KHR_materials_common",
    "KHR_materials_subsurface",
    "KHR_materials_translucency",
    "KHR_materials_volume_scatter",
    "KHR_technique_webgl",
    "KHR_techniques_webgl",
    "KHR_texture_basisu",
    "MSFT_packing_normalRoughnessMetallic",
    "MSFT_packing_occlusionRoughnessMetallic",
    "MSFT_texture_dds",
    "NV_materials_mdl",
};

static bool is_followed(const char *name) {
    static const char prefix[] = "extensions/";
    for (const factor_info *factor = material_factors; factor < material_factors + FACTOR_END; factor++) {
        const char *pointer = factor->gltf_pointer;
        if (starts_with(pointer, prefix) && starts_with(pointer + strlen(prefix), name) &&
            pointer[strlen(prefix) + strlen(name)] == '/') {
            return true;
        }
    }
    return HAS_NAME(followed, sizeof followed / sizeof *followed, name);
}

bool gltf_uses_extension(const gltf_reader *reader, const char *name) {
    return HAS_NAME(reader->data->extensions_used, reader->data->extensions_used_count, name);
}

static void leave_out(gltf_reader *reader, const char *name) {
    if (!is_followed(name)) {
        import_leave_out(reader->import, "%s", name);
    }
}

bool gltf_check_extensions(gltf_reader *reader) {
    const cgltf_data *data = reader->data;
    for (size_t i = 0; i < data->extensions_required_count; i++) {
        const char *name = data->extensions_required[i];
        if (!is_followed(name) && !HAS_NAME(harmless, sizeof harmless / sizeof *harmless, name)) {
            return import_fail(reader->import, "it requires the extension %s, which Kiln does not know", name);
        }
        leave_out(reader, name);
    }
    for (size_t i = 0; i < data->extensions_used_count; i++) {
        leave_out(reader, data->extensions_used[i]);
    }
    return true;
}
