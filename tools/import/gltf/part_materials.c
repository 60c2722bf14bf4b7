// Which material a part has: by what it is made of, and in each variant of KHR_materials_variants.
#include "import/gltf/gltf.h"

enum {
    MAX_VARIANT_MATERIALS = 16 * 1000 * 1000
};

material_primitive gltf_primitive_of(const cgltf_primitive *source) {
    switch (source->type) {
    case cgltf_primitive_type_points:
        return PRIMITIVE_POINTS;
    case cgltf_primitive_type_lines:
    case cgltf_primitive_type_line_loop:
    case cgltf_primitive_type_line_strip:
        return PRIMITIVE_LINES;
    default:
        return PRIMITIVE_TRIANGLES;
    }
}

void gltf_read_variants(gltf_reader *reader) {
    for (size_t i = 0; i < reader->data->variants_count; i++) {
        *ARENA_PUSH(reader->memory, &reader->import->model->variants) =
            gltf_string(reader, reader->data->variants[i].name);
    }
}

// glTF recommends that lines and points without normals are not lit.
static uint32_t material_for(gltf_reader *reader, const cgltf_material *source, material_primitive primitive,
                             bool has_normals) {
    gltf_material *known = &reader->materials[gltf_read_material(reader, source) - reader->materials];
    if (primitive == PRIMITIVE_TRIANGLES) {
        return known->number - 1;
    }
    imported_model *model = reader->import->model;
    uint32_t *number = &known->copies[primitive][has_normals];
    if (*number == 0) {
        imported_material copy = model->materials.items[known->number - 1];
        copy.name = arena_format(reader->memory, "%s%s%s", copy.name, *copy.name ? "." : "",
                                 primitive == PRIMITIVE_LINES ? "lines" : "points");
        copy.primitive = primitive;
        copy.unlit |= !has_normals;
        *ARENA_PUSH(reader->memory, &model->materials) = copy;
        *number = (uint32_t)model->materials.count;
    }
    return *number - 1;
}

bool gltf_choose_materials(gltf_reader *reader, const cgltf_primitive *source, bool has_normals, model_part *part) {
    imported_model *model = reader->import->model;
    material_primitive primitive = gltf_primitive_of(source);
    part->material = material_for(reader, source->material, primitive, has_normals);
    size_t first = model->variant_materials.count;
    if (source->mappings_count > 0 && first + model->variants.count > MAX_VARIANT_MATERIALS) {
        return import_fail(reader->import, "its primitives times its variants pass the limit of %d",
                           MAX_VARIANT_MATERIALS);
    }
    for (size_t i = 0; source->mappings_count > 0 && i < model->variants.count; i++) {
        *ARENA_PUSH(reader->memory, &model->variant_materials) = part->material;
        part->variant_row = (uint32_t)(first / model->variants.count + 1);
    }
    for (size_t i = 0; i < source->mappings_count; i++) {
        const cgltf_material_mapping *mapping = &source->mappings[i];
        if (mapping->variant >= model->variants.count) {
            return import_fail(reader->import, "a primitive names the variant %zu, which the file lacks",
                               mapping->variant);
        }
        model->variant_materials.items[first + mapping->variant] =
            material_for(reader, mapping->material, primitive, has_normals);
    }
    return true;
}
