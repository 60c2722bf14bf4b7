// Lambert and Phong materials, and the physically based ones of Maya, 3ds Max and Blender, which ufbx gives one set of
// names.
#include "import/compose.h"
#include "import/fbx/fbx.h"

#include <string.h>

#ifndef UFBX_MISSING

typedef struct {
    fbx_reader *reader;
    const ufbx_material *source;
    const ufbx_mesh *mesh;
    imported_material *material;
    LIST_OF(const ufbx_texture *) used;
} material_reader;

static const imported_image *read_image(fbx_reader *reader, const ufbx_texture *texture) {
    if (texture->has_file && reader->images[texture->file_index]) {
        return reader->images[texture->file_index];
    }
    imported_image *image = ARENA_NEW(reader->import->memory, imported_image, 1);
    image->name =
        fbx_string(reader, texture->relative_filename.length ? texture->relative_filename : texture->absolute_filename);
    // Of several textures that name one embedded file, only one may have its bytes.
    ufbx_blob content = texture->content.size > 0 || !texture->has_file
                            ? texture->content
                            : reader->scene->texture_files.data[texture->file_index].content;
    if (content.size > 0) {
        image->bytes = (byte_span){ (const uint8_t *)arena_copy(reader->import->memory, content.data, content.size),
                                    content.size };
    } else {
        image->path = image->name;
    }
    if (texture->has_file) {
        reader->images[texture->file_index] = image;
    }
    return image;
}

static bool uses_second_uv(const material_reader *self, const ufbx_texture *texture) {
    ufbx_uv_set_list sets = self->mesh->uv_sets;
    return sets.count > 1 && strcmp(texture->uv_set.data, sets.data[1].name.data) == 0 &&
           strcmp(texture->uv_set.data, sets.data[0].name.data) != 0;
}

// Exporters write the tiling and the offset that apply to the mesh's UVs. Blender inverts the tiling and the rotation.
static void read_transform(const material_reader *self, const ufbx_texture *texture, imported_map *map) {
    ufbx_transform transform = texture->uv_transform;
    if (fbx_is_from_blender(self->reader) && transform.scale.x != 0 && transform.scale.y != 0) {
        transform.scale = (ufbx_vec3){ .v = { 1 / transform.scale.x, 1 / transform.scale.y, 1 } };
        transform.rotation.w = -transform.rotation.w;
    }
    ufbx_matrix matrix = ufbx_transform_to_matrix(&transform);
    import_set_transform(map,
                         (const double[]){ matrix.m00, matrix.m10, matrix.m01, matrix.m11, matrix.m03, matrix.m13 });
}

// The map has no image where the material has no texture there.
static imported_map read_map(material_reader *self, const ufbx_material_map *source) {
    if (!source->texture || !source->texture_enabled || source->texture->file_textures.count == 0) {
        return (imported_map){ 0 };
    }
    *ARENA_PUSH(self->reader->import->memory, &self->used) = source->texture;
    if (source->texture->file_textures.count > 1) {
        import_leave_out(self->reader->import, "all but the first image of its layered textures");
    }
    const ufbx_texture *texture = source->texture->file_textures.data[0];
    if (!texture->has_file && texture->content.size == 0) {
        return (imported_map){ 0 };
    }
    imported_map map = { .image = read_image(self->reader, texture),
                         .second_uv = uses_second_uv(self, texture),
                         .wrap_u = texture->wrap_u == UFBX_WRAP_CLAMP ? WRAP_CLAMP : WRAP_REPEAT,
                         .wrap_v = texture->wrap_v == UFBX_WRAP_CLAMP ? WRAP_CLAMP : WRAP_REPEAT };
    read_transform(self, texture, &map);
    return map;
}

static imported_map read_either_map(material_reader *self, const ufbx_material_map *first,
                                    const ufbx_material_map *second) {
    imported_map map = read_map(self, first);
    return map.image ? map : read_map(self, second);
}

static double value_or(const ufbx_material_map *source, double otherwise) {
    return source->has_value ? source->value_real : otherwise;
}

static double grey_of(const ufbx_material_map *source) {
    ufbx_vec3 color = source->value_vec3;
    return source->value_components >= 3 ? (color.x + color.y + color.z) / 3 : source->value_real;
}

static void set_fraction(const material_reader *self, material_factor factor, double value) {
    self->material->factors[factor][0] = (float)fmin(fmax(value, 0), 1);
}

// In FBX a texture takes the place of its colour, and the factor multiplies either.
static void read_color(material_reader *self, const ufbx_material_map *color, double strength, material_factor factor,
                       material_map map) {
    self->material->maps[map] = read_map(self, color);
    float *values = self->material->factors[factor];
    vector3 tint = self->material->maps[map].image ? (vector3){ 1, 1, 1 }
                   : color->has_value              ? fbx_vector(color->value_vec3)
                                                   : vector_load(values);
    vector_store(values, vector_scale(tint, strength));
}

static bool is_classic(const ufbx_material *source) {
    return source->shader_type == UFBX_SHADER_UNKNOWN || source->shader_type == UFBX_SHADER_FBX_LAMBERT ||
           source->shader_type == UFBX_SHADER_FBX_PHONG;
}

static void read_metal_rough(material_reader *self) {
    const ufbx_material_pbr_maps *pbr = &self->source->pbr;
    if (is_classic(self->source)) {
        set_fraction(self, FACTOR_ROUGHNESS,
                     roughness_of_exponent((float)value_or(&self->source->fbx.specular_exponent, 0)));
    } else {
        set_fraction(self, FACTOR_ROUGHNESS, value_or(&pbr->roughness, 1));
    }
    set_fraction(self, FACTOR_METALLIC, value_or(&pbr->metalness, 0));
    // A Phong material's texture holds its shininess.
    bool is_glossiness = self->source->features.roughness_as_glossiness.enabled || is_classic(self->source);
    imported_map roughness = read_either_map(self, &pbr->glossiness, &pbr->roughness);
    imported_map metallic = read_map(self, &pbr->metalness);
    import_merge_metal_rough(self->reader->import, self->material, &metallic, &roughness, is_glossiness);
}

// Transparency is a colour times a factor. Maya varies the colour, and 3ds Max the factor. Some exporters also write
// the result as "Opacity", and others leave a factor of 1 in a material that is opaque.
static double classic_opacity(const ufbx_material *source) {
    const ufbx_material_map *color = &source->fbx.transparency_color;
    const ufbx_prop *factor = ufbx_find_prop(&source->props, "TransparencyFactor");
    const ufbx_prop *opacity = ufbx_find_prop(&source->props, "Opacity");
    double tint = color->has_value ? grey_of(color) : 0;
    if (factor && factor->value_real > 0 && factor->value_real < 1 && (tint > 0 || !opacity)) {
        return 1 - factor->value_real * (tint > 0 ? tint : 1);
    }
    return opacity ? opacity->value_real : 1 - tint * (factor ? factor->value_real : 0);
}

// Whatever its name, a texture of transparency is white where the surface is opaque.
static void read_opacity(material_reader *self) {
    const ufbx_material *source = self->source;
    imported_material *material = self->material;
    bool has_classic_maps = is_classic(source) || source->shader_type == UFBX_SHADER_BLENDER_PHONG;
    imported_map map = has_classic_maps
                           ? read_either_map(self, &source->fbx.transparency_color, &source->fbx.transparency_factor)
                           : read_map(self, &source->pbr.opacity);
    double opacity = is_classic(source)              ? classic_opacity(source)
                     : source->pbr.opacity.has_value ? grey_of(&source->pbr.opacity)
                                                     : 1;
    // Maya's transparent Stingray material has a number, or else uses the alpha of its colour map.
    if (source->shader_type == UFBX_SHADER_SHADERFX_GRAPH) {
        opacity = ufbx_find_real(&source->props, "Maya|opacity", 1);
        map = ufbx_find_real(&source->props, "Maya|use_opacity_map", 0) != 0 ? material->maps[MAP_COLOR] : map;
    }
    set_fraction(self, FACTOR_ALPHA, map.image ? 1 : opacity);
    material->maps[MAP_COLOR] = import_merge_opacity(self->reader->import, &material->maps[MAP_COLOR], &map);
    material->alpha_mode = map.image || opacity < 1 ? ALPHA_MODE_BLEND : ALPHA_MODE_OPAQUE;
}

static void read_normals(material_reader *self) {
    const ufbx_material *source = self->source;
    imported_map *map = &self->material->maps[MAP_NORMAL];
    *map = read_either_map(self, &source->pbr.normal_map, &source->fbx.normal_map);
    // The physically based materials have one slot for bump maps and normal maps.
    map->may_be_heights = !is_classic(source) && source->shader_type != UFBX_SHADER_BLENDER_PHONG;
    if (!map->image) {
        *map = read_map(self, &source->fbx.bump);
        map->may_be_heights = true;
    }
    // Blender writes 0 for a material that has no normal map, and some other exporters always do.
    if (map->image && value_or(&source->fbx.bump_factor, 0) > 0) {
        self->material->factors[FACTOR_NORMAL_SCALE][0] = (float)source->fbx.bump_factor.value_real;
    }
}

// Gives whether the material has the layer at all.
static bool read_layer(material_reader *self, const ufbx_material_map *source, material_factor factor,
                       material_map map) {
    self->material->maps[map] = read_map(self, source);
    set_fraction(self, factor, self->material->maps[map].image ? 1 : value_or(source, 0));
    return self->material->factors[factor][0] > 0;
}

// The values of a layer that is not in use are left alone, so that the material does not pay for it.
static void read_layers(material_reader *self) {
    const ufbx_material_pbr_maps *pbr = &self->source->pbr;
    imported_material *material = self->material;
    if (read_layer(self, &pbr->coat_factor, FACTOR_CLEARCOAT, MAP_CLEARCOAT)) {
        read_layer(self, &pbr->coat_roughness, FACTOR_CLEARCOAT_ROUGHNESS, MAP_CLEARCOAT_ROUGHNESS);
        material->maps[MAP_CLEARCOAT_NORMAL] = read_map(self, &pbr->coat_normal);
        material->maps[MAP_CLEARCOAT_NORMAL].may_be_heights = true;
    }
    if (read_layer(self, &pbr->transmission_factor, FACTOR_TRANSMISSION, MAP_TRANSMISSION)) {
        material->factors[FACTOR_IOR][0] = (float)fmax(value_or(&pbr->specular_ior, 1.5), 1);
        // Kiln tints what it transmits by the base colour.
        float share = material->factors[FACTOR_TRANSMISSION][0];
        for (size_t i = 0; pbr->transmission_color.has_value && !material->maps[MAP_COLOR].image && i < 3; i++) {
            material->factors[FACTOR_COLOR][i] +=
                share * ((float)pbr->transmission_color.value_vec3.v[i] - material->factors[FACTOR_COLOR][i]);
        }
    }
    double sheen = value_or(&pbr->sheen_factor, 0);
    if (sheen > 0) {
        read_color(self, &pbr->sheen_color, sheen, FACTOR_SHEEN_COLOR, MAP_SHEEN_COLOR);
        set_fraction(self, FACTOR_SHEEN_ROUGHNESS, value_or(&pbr->sheen_roughness, 0.3));
    }
    // As for glTF's specular-glossiness, an index of refraction of 0 makes the specular colour the whole of F0.
    if (self->source->shader_type == UFBX_SHADER_3DS_MAX_PBR_SPEC_GLOSS) {
        read_color(self, &pbr->specular_color, 1, FACTOR_SPECULAR_COLOR, MAP_SPECULAR_COLOR);
        material->factors[FACTOR_IOR][0] = 0;
    }
}

static void note_other_maps(const material_reader *self) {
    for (size_t i = 0; i < self->source->textures.count; i++) {
        const ufbx_material_texture *slot = &self->source->textures.data[i];
        bool is_used = slot->texture->type == UFBX_TEXTURE_FILE && !slot->texture->has_file;
        for (size_t k = 0; k < self->used.count; k++) {
            is_used |= self->used.items[k] == slot->texture;
        }
        if (!is_used) {
            import_leave_out(self->reader->import, "a map of the kind '%s'", slot->material_prop.data);
        }
    }
}

static void read_source(material_reader *self) {
    const ufbx_material_pbr_maps *pbr = &self->source->pbr;
    read_color(self, &pbr->base_color, value_or(&pbr->base_factor, 1), FACTOR_COLOR, MAP_COLOR);
    read_color(self, &pbr->emission_color, value_or(&pbr->emission_factor, 1), FACTOR_EMISSIVE, MAP_EMISSIVE);
    read_metal_rough(self);
    read_opacity(self);
    read_normals(self);
    if (!is_classic(self->source)) {
        read_layers(self);
    }
    self->material->maps[MAP_OCCLUSION] = read_map(self, &pbr->ambient_occlusion);
    // Blender shows both sides of a face by default, and its FBX files have no way to say otherwise.
    self->material->double_sided = self->source->features.double_sided.enabled || fbx_is_from_blender(self->reader);
    self->material->unlit = self->source->features.unlit.enabled;
    note_other_maps(self);
}

uint32_t fbx_read_material(fbx_reader *reader, const ufbx_material *source, const ufbx_mesh *mesh) {
    uint32_t *number = source ? &reader->material_numbers[source->typed_id] : &reader->default_material;
    if (*number == MODEL_NONE) {
        *number = (uint32_t)reader->import->model->materials.count;
        imported_material *material =
            import_add_material(reader->import, source ? fbx_string(reader, source->name) : "default");
        if (source) {
            read_source(&(material_reader){ .reader = reader, .source = source, .mesh = mesh, .material = material });
        }
    }
    return *number;
}

#endif
