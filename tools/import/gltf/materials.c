#include "import/gltf/gltf.h"

#include <string.h>

#define TRANSFORM_POINTER "extensions/KHR_texture_transform"
#define SPECULAR_GLOSSINESS_POINTER "extensions/KHR_materials_pbrSpecularGlossiness"

// OpenGL's numbers, which glTF's samplers use.
enum {
    SAMPLER_NEAREST = 9728,
    SAMPLER_LINEAR = 9729,
    SAMPLER_NEAREST_MIPMAP_NEAREST = 9984,
    SAMPLER_LINEAR_MIPMAP_NEAREST = 9985,
    SAMPLER_NEAREST_MIPMAP_LINEAR = 9986,
    SAMPLER_CLAMP = 33071,
    SAMPLER_MIRROR = 33648,
};

static const gltf_json no_view = { .token = -1 };

static const imported_image *read_image(gltf_reader *reader, const cgltf_image *source) {
    size_t number = cgltf_image_index(reader->data, source);
    imported_image *image = &reader->images[number];
    if (image->name) {
        return image;
    }
    importer *import = reader->import;
    const char *earlier = import->cause;
    bool good = source->buffer_view ? gltf_view_bytes(reader, source->buffer_view, &image->bytes)
                : source->uri       ? gltf_open_uri(reader, source->uri, &image->bytes, &image->path)
                                    : import_fail(import, "it has no data");
    image->problem = good ? NULL : import->cause;
    import->cause = earlier;
    image->name = image->path    ? image->path
                  : source->name ? gltf_string(reader, source->name)
                                 : arena_format(reader->memory, "image %zu", number);
    return image;
}

static texture_wrap wrap_of(int mode) {
    return mode == SAMPLER_CLAMP ? WRAP_CLAMP : mode == SAMPLER_MIRROR ? WRAP_MIRROR : WRAP_REPEAT;
}

static float number_at(gltf_json from, const char *pointer, float otherwise) {
    gltf_json_floats(gltf_json_at(from, pointer), &otherwise, 1);
    return otherwise;
}

// The extension's matrix, between two flips of v.
static void read_transform(gltf_json source, imported_map *map) {
    double rotation = number_at(source, "rotation", 0);
    double cosine = cos(rotation), sine = sin(rotation);
    double across = number_at(source, "scale/0", 1), down = number_at(source, "scale/1", 1);
    const double columns[6] = { cosine * across,
                                sine * across,
                                -sine * down,
                                cosine * down,
                                sine * down + number_at(source, "offset/0", 0),
                                1 - cosine * down - number_at(source, "offset/1", 0) };
    import_set_transform(map, columns);
}

static void read_filters(const cgltf_sampler *sampler, imported_map *map) {
    int min = (int)sampler->min_filter;
    bool nearest_texel =
        min == SAMPLER_NEAREST || min == SAMPLER_NEAREST_MIPMAP_NEAREST || min == SAMPLER_NEAREST_MIPMAP_LINEAR;
    bool nearest_level = min == SAMPLER_NEAREST_MIPMAP_NEAREST || min == SAMPLER_LINEAR_MIPMAP_NEAREST;
    map->filter = (int)sampler->mag_filter == SAMPLER_NEAREST ? FILTER_NEAREST : FILTER_LINEAR;
    map->min_filter = nearest_texel ? FILTER_NEAREST : FILTER_LINEAR;
    map->mip_filter = nearest_level || min == SAMPLER_NEAREST ? FILTER_NEAREST : FILTER_LINEAR;
    map->no_mipmaps = min == SAMPLER_NEAREST || min == SAMPLER_LINEAR;
}

// `view` is what glTF calls a textureInfo.
static void read_map(gltf_reader *reader, gltf_json view, imported_map *map) {
    float index = number_at(view, "index", -1);
    if (!(index >= 0 && (double)index < (double)reader->data->textures_count)) {
        (void)(index == -1 ||
               import_fail(reader->import, "a material names the texture %g, which the file lacks", index));
        return;
    }
    const cgltf_texture *texture = &reader->data->textures[(size_t)index];
    const cgltf_image *image = texture->image ? texture->image : texture->webp_image;
    image = image ? image : texture->basisu_image;
    if (!image) {
        import_leave_out(reader->import, "a texture whose image is in an extension");
        return;
    }
    map->image = read_image(reader, image);
    map->ignores_profile = true;
    if (texture->sampler) {
        const cgltf_sampler *sampler = texture->sampler;
        map->wrap_u = wrap_of(sampler->wrap_s);
        map->wrap_v = wrap_of(sampler->wrap_t);
        read_filters(sampler, map);
    }
    gltf_json transform = gltf_json_at(view, TRANSFORM_POINTER);
    if (transform.token >= 0) {
        read_transform(transform, map);
    }
}

static int uv_set_of(gltf_json view) {
    float set = number_at(view, TRANSFORM_POINTER "/texCoord", number_at(view, "texCoord", 0));
    return (int)fminf(fmaxf(set, 0), UINT16_MAX);
}

// The first two sets keep their places. A later one takes the place of one that no map uses.
static void choose_uv_sets(gltf_reader *reader, const gltf_json *views, imported_map *maps, int uv_sets[2]) {
    bool taken[2] = { false, false };
    for (size_t i = 0; i < MAP_END; i++) {
        taken[0] |= maps[i].image && uv_set_of(views[i]) == 0;
        taken[1] |= maps[i].image && uv_set_of(views[i]) == 1;
    }
    for (size_t i = 0; i < MAP_END; i++) {
        int set = uv_set_of(views[i]);
        if (maps[i].image && set != uv_sets[0] && set != uv_sets[1]) {
            size_t place = taken[1] ? 0 : 1;
            if (taken[place]) {
                import_leave_out(reader->import, "a map on a material's third UV set");
                maps[i].image = NULL;
            } else {
                uv_sets[place] = set;
                taken[place] = true;
            }
        }
        maps[i].second_uv = maps[i].image && set == uv_sets[1];
    }
}

// Quantized UVs get their range back from the maps' transform. In the vertices, it holds for any material.
static void bake_shared_transform(imported_map *maps, bool second_uv, imported_map *baked) {
    const imported_map *first = NULL;
    for (size_t i = 0; i < MAP_END; i++) {
        if (!maps[i].image || maps[i].second_uv != second_uv) {
            continue;
        }
        first = first ? first : &maps[i];
        for (size_t k = 0; k < 6; k++) {
            if (maps[i].transform[k] != first->transform[k]) {
                return;
            }
        }
    }
    *baked = first ? *first : *baked;
    for (size_t i = 0; i < MAP_END; i++) {
        maps[i].has_transform &= maps[i].second_uv != second_uv;
    }
}

static void read_factors(const cgltf_material *source, gltf_json json, imported_material *material) {
    static const material_alpha_mode alpha_modes[] = {
        [cgltf_alpha_mode_opaque] = ALPHA_MODE_OPAQUE,
        [cgltf_alpha_mode_mask] = ALPHA_MODE_MASK,
        [cgltf_alpha_mode_blend] = ALPHA_MODE_BLEND,
    };
    // Here glTF's defaults are not the effect's. Its attenuation distance is infinite.
    material->factors[FACTOR_SHEEN_ROUGHNESS][0] = 0;
    material->factors[FACTOR_ATTENUATION_DISTANCE][0] = 1e30F;
    for (material_factor which = 0; which < FACTOR_END; which++) {
        const factor_info *factor = &material_factors[which];
        gltf_json_floats(gltf_json_at(json, factor->gltf_pointer), material->factors[which], factor->size);
    }
    for (size_t i = 0; source->has_emissive_strength && i < 3; i++) {
        material->factors[FACTOR_EMISSIVE][i] *= source->emissive_strength.emissive_strength;
    }
    material->alpha_mode = alpha_modes[source->alpha_mode];
    material->double_sided = source->double_sided;
    material->unlit = source->unlit;
}

static bool is_grey(const float color[3], float level) {
    return color[0] == level && color[1] == level && color[2] == level;
}

// The extension replaces the metallic-roughness values, which are only a fallback. Any such material is exactly a
// dielectric whose index of refraction is 0, as KHR_materials_specular explains: its F0 is then its specular colour.
// A plain metal or dielectric is recognised, and needs neither of those features.
static void convert_specular_glossiness(const cgltf_pbr_specular_glossiness *source, gltf_json json, gltf_json *views,
                                        imported_material *material) {
    gltf_json specular_view = gltf_json_at(json, SPECULAR_GLOSSINESS_POINTER "/specularGlossinessTexture");
    bool is_metal = is_grey(source->diffuse_factor, 0) && !source->diffuse_texture.texture &&
                    !source->specular_glossiness_texture.texture;
    bool is_dielectric = is_grey(source->specular_factor, 0.04F) && !source->specular_glossiness_texture.texture;
    float(*factors)[FACTOR_MAX_SIZE] = material->factors;
    memcpy(factors[FACTOR_COLOR], is_metal ? source->specular_factor : source->diffuse_factor, sizeof *factors);
    factors[FACTOR_ALPHA][0] = source->diffuse_factor[3];
    factors[FACTOR_METALLIC][0] = is_metal;
    factors[FACTOR_ROUGHNESS][0] = 1 - source->glossiness_factor;
    if (!is_metal && !is_dielectric) {
        factors[FACTOR_IOR][0] = 0;
        memcpy(factors[FACTOR_SPECULAR_COLOR], source->specular_factor, sizeof *factors);
    }
    views[MAP_COLOR] = gltf_json_at(json, SPECULAR_GLOSSINESS_POINTER "/diffuseTexture");
    views[MAP_METAL_ROUGH] = no_view;
    views[MAP_SPECULAR_COLOR] = views[MAP_GLOSSINESS] = specular_view;
}

static gltf_json json_of(gltf_reader *reader, const cgltf_material *source) {
    if (!reader->material_json) {
        gltf_json all = gltf_json_at(gltf_json_parse(reader, reader->data->json, reader->data->json_size), "materials");
        reader->material_json = gltf_json_items(reader, all, reader->data->materials_count);
    }
    return reader->material_json[cgltf_material_index(reader->data, source)];
}

static void read_source(gltf_reader *reader, const cgltf_material *source, imported_material *material,
                        gltf_material *known) {
    gltf_json json = json_of(reader, source);
    gltf_json views[MAP_END];
    for (size_t i = 0; i < MAP_END; i++) {
        const char *pointer = material_maps[i].gltf_pointer;
        views[i] = pointer ? gltf_json_at(json, pointer) : no_view;
    }
    read_factors(source, json, material);
    if (source->has_pbr_specular_glossiness && !material->unlit) {
        convert_specular_glossiness(&source->pbr_specular_glossiness, json, views, material);
    }
    for (size_t i = 0; i < MAP_END; i++) {
        if (i == MAP_COLOR || !material->unlit) {
            read_map(reader, views[i], &material->maps[i]);
        }
    }
    choose_uv_sets(reader, views, material->maps, known->uv_sets);
    // With variants or animated transforms, one mesh serves several transforms.
    if (gltf_uses_extension(reader, "KHR_mesh_quantization") && reader->data->variants_count == 0 &&
        !gltf_uses_extension(reader, "KHR_animation_pointer")) {
        bake_shared_transform(material->maps, false, &known->baked[0]);
        bake_shared_transform(material->maps, true, &known->baked[1]);
    }
}

const gltf_material *gltf_read_material(gltf_reader *reader, const cgltf_material *material) {
    const cgltf_data *data = reader->data;
    gltf_material *known = &reader->materials[material ? cgltf_material_index(data, material) : data->materials_count];
    if (known->number > 0) {
        return known;
    }
    imported_material *added =
        import_add_material(reader->import, material ? gltf_string(reader, material->name) : "default");
    *known = (gltf_material){ (uint32_t)reader->import->model->materials.count, .uv_sets = { 0, 1 } };
    added->factors[FACTOR_METALLIC][0] = 1;
    if (material) {
        read_source(reader, material, added, known);
    }
    return known;
}
