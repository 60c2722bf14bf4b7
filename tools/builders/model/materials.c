#include "builders/model/materials.h"

#include "base/suggest.h"
#include "builders/lua_text.h"
#include "builders/model/images.h"
#include "builders/texture/request.h"
#include "builders/texture/source.h"

#include <string.h>

typedef struct {
    build_context *context;
    image_finder images;
    name_map listed_textures;
    emitted_materials *result;
} material_writer;

static void put_uniform(buffer *out, const char *name, const float *values, size_t count) {
    put_format(out, "        %s = %s", name, count > 1 ? "{ " : "");
    for (size_t i = 0; i < count; i++) {
        put_format(out, "%s%.9g", i ? ", " : "", values[i] + 0.0);
    }
    put_text(out, count > 1 ? " },\n" : ",\n");
}

static bool changes_factor(const imported_material *material, material_factor which) {
    bool changes = material->animated[which];
    for (size_t i = 0; i < material_factors[which].size; i++) {
        changes |= material->factors[which][i] != material_factors[which].by_default;
    }
    return changes;
}

// Exporters write extensions that change nothing, and a material must not pay for those.
static bool uses_feature(const imported_material *material, material_feature feature) {
    if (feature == FEATURE_BASE || material->unlit) {
        return feature == FEATURE_BASE;
    }
    material_factor first = 0;
    while (material_factors[first].feature != feature) {
        first++;
    }
    if (material_factors[first].by_default == 0) {
        return changes_factor(material, first);
    }
    bool uses = false;
    for (material_factor which = first; which < FACTOR_END; which++) {
        uses |= material_factors[which].feature == feature && changes_factor(material, which);
    }
    for (material_map which = 0; which < MAP_END; which++) {
        uses |= material_maps[which].feature == feature && material->maps[which].image;
    }
    return uses;
}

static void put_factor(buffer *out, const imported_material *material, material_factor which) {
    const factor_info *factor = &material_factors[which];
    bool is_ignored = which == FACTOR_ALPHA && material->alpha_mode == ALPHA_MODE_OPAQUE;
    float values[FACTOR_MAX_SIZE];
    for (size_t i = 0; i < factor->size; i++) {
        float value = is_ignored ? factor->by_default : material->factors[which][i];
        values[i] = factor->is_fraction ? fminf(fmaxf(value, 0), 1) : value;
    }
    put_uniform(out, factor->uniform, values, factor->size);
}

static void put_uniforms(buffer *out, const imported_material *material) {
    put_text(out, "    uniforms = {\n");
    for (material_factor which = 0; which < FACTOR_END; which++) {
        if (uses_feature(material, material_factors[which].feature)) {
            put_factor(out, material, which);
        }
    }
    for (size_t i = 0; i < MAP_END; i++) {
        const imported_map *map = &material->maps[i];
        if (map->image && map->second_uv) {
            put_format(out, "        %sUvSet = 1,\n", material_maps[i].stem);
        }
        if (map->image && map->has_transform) {
            put_uniform(out, arena_format(out->memory, "%sTransform", material_maps[i].stem), map->transform, 6);
        }
    }
    put_text(out, "    },\n");
}

static void put_options(buffer *out, const imported_material *material) {
    static const char *const modes[ALPHA_MODE_END] = { "opaque", "mask", "blend" };
    bool second_uv = false;
    bool transform = false;
    for (size_t i = 0; i < MAP_END; i++) {
        second_uv |= material->maps[i].image && material->maps[i].second_uv;
        transform |= material->maps[i].image && material->maps[i].has_transform;
    }
    put_format(out, "    options = { ALPHA_MODE = \"%s\"%s%s%s%s },\n", modes[material->alpha_mode],
               material->double_sided ? ", DOUBLE_SIDED = true" : "", material->unlit ? ", UNLIT = true" : "",
               second_uv ? ", SECOND_UV = true" : "", transform ? ", UV_TRANSFORM = true" : "");
}

// The name of the image `name`, stored as this map needs it.
static const char *name_for_map(arena *memory, const char *name, const imported_material *material,
                                material_map which) {
    const imported_map *map = &material->maps[which];
    texture_usage usage = texture_usage_of_sampler(material_maps[which].usage);
    name = texture_name_with(memory, name, TEXTURE_OPTION_USAGE, (int)usage);
    if (usage == USAGE_COLOR) {
        bool is_blended = which == MAP_COLOR && material->alpha_mode != ALPHA_MODE_OPAQUE;
        name = texture_name_with(memory, name, TEXTURE_OPTION_ALPHA, is_blended ? ALPHA_BLENDED : ALPHA_IGNORED);
    }
    float alpha = material->factors[FACTOR_ALPHA][0];
    float cutoff = alpha > 0 ? material->factors[FACTOR_ALPHA_CUTOFF][0] / alpha : 0;
    if (which == MAP_COLOR && material->alpha_mode == ALPHA_MODE_MASK && cutoff > 0 && cutoff < 1) {
        name = texture_name_with(memory, name, TEXTURE_OPTION_CUTOFF, texture_cutoff_byte(cutoff));
    }
    name = texture_name_with(memory, name, TEXTURE_OPTION_WRAP, (int)map->wrap_u);
    name = texture_name_with(memory, name, TEXTURE_OPTION_WRAP_V, (int)map->wrap_v);
    name = texture_name_with(memory, name, TEXTURE_OPTION_FILTER, (int)map->filter);
    name = texture_name_with(memory, name, TEXTURE_OPTION_MIN_FILTER, (int)map->min_filter);
    name = texture_name_with(memory, name, TEXTURE_OPTION_MIP_FILTER, (int)map->mip_filter);
    name = texture_name_with(memory, name, TEXTURE_OPTION_VARIANCE, usage == USAGE_NORMAL);
    name = texture_name_with(memory, name, TEXTURE_OPTION_MIPMAPS, !map->no_mipmaps);
    return texture_name_in_model(memory, name, map->ignores_profile);
}

// NULL if the material has no such map, does without its feature, or its image cannot be used.
static const char *find_texture(material_writer *self, const imported_material *material, material_map which) {
    bool is_used = material->maps[which].image && uses_feature(material, material_maps[which].feature);
    const char *found = is_used ? model_find_image(&self->images, &material->maps[which]) : NULL;
    return found ? name_for_map(self->context->memory, found, material, which) : NULL;
}

// Asking for them all before waiting for any lets other threads build them.
static void start_embedded_textures(material_writer *self, const imported_material *material) {
    for (material_map which = 0; which < MAP_END; which++) {
        const char *name = find_texture(self, material, which);
        if (name && is_embedded_name(name)) {
            self->context->host->find_source(self->context, name, KIND_TEXTURE, &(const char *){ NULL },
                                             &(const char *){ NULL });
        }
    }
}

// A damaged image inside a model must not fail a project that only wants its mesh.
static bool is_sound(material_writer *self, const char *texture, const imported_image *source) {
    build_context *context = self->context;
    if (!is_embedded_name(texture) ||
        context->host->consult_asset(context, texture, KIND_TEXTURE, &(byte_span){ 0 }, &(const char *){ NULL })) {
        return true;
    }
    *ARENA_PUSH(context->memory, &self->images.source->model.warnings) =
        arena_format(context->memory, "its image '%s' is damaged, or cannot be stored as a texture", source->name);
    return false;
}

static void put_textures(material_writer *self, buffer *out, imported_material *material) {
    put_text(out, "    textures = {\n");
    for (material_map which = 0; which < MAP_END; which++) {
        const char *name = find_texture(self, material, which);
        if (!name || !is_sound(self, name, material->maps[which].image)) {
            material->maps[which].image = NULL;
            continue;
        }
        put_format(out, "        %s = ", material_maps[which].sampler);
        put_lua_string(out, name);
        put_text(out, ",\n");
        if (name_map_add(out->memory, &self->listed_textures, name, self)) {
            *ARENA_PUSH(out->memory, &self->result->textures) = name;
        }
    }
    put_text(out, "    },\n");
}

static void put_field(buffer *out, const char *key, const char *text) {
    if (text) {
        put_format(out, "    %s = ", key);
        put_lua_string(out, text);
        put_text(out, ",\n");
    }
}

static void put_head(buffer *out, const model_source *source, const imported_material *material) {
    put_text(out, "return {\n");
    put_field(out, "base", source->base);
    put_field(out, "effect", source->effect || source->base ? source->effect : BUILT_IN_FOLDER "standard.effect");
    put_field(out, "primitive",
              material->primitive == PRIMITIVE_TRIANGLES ? NULL : primitive_names[material->primitive]);
}

static bool emit_material(material_writer *self, imported_material *material, model_material *named) {
    build_context *context = self->context;
    buffer text = { .memory = context->memory };
    put_head(&text, self->images.source, material);
    put_textures(self, &text, material);
    put_options(&text, material);
    put_uniforms(&text, material);
    put_text(&text, "}\n");
    named->asset = emit_part(context, named->name, KIND_MATERIAL, buffer_span(&text));
    const char *path = NULL;
    const char *why = NULL;
    return context->host->find_asset(context, named->asset, KIND_MATERIAL, &path, &why) ||
           report_error(context, place_of_file(&context->source), "%s", why);
}

// A name replaces every material that has it.
static bool replace(const model_source *source, size_t field, model_material *materials) {
    node value = field_at(source->materials, field);
    const char *name = field_key(source->materials, field);
    bool found = false;
    for (size_t i = 0; i < source->model.materials.count; i++) {
        if (strcmp(materials[i].name, name) != 0) {
            continue;
        }
        found = true;
        if (!get_asset(value, KIND_MATERIAL, &materials[i].asset)) {
            return false;
        }
    }
    return found || node_key_error(value, "%s has no material '%s'%s", source->file.path, name,
                                   HINT_AMONG(node_context(value)->memory, name, materials,
                                              source->model.materials.count, "; 'kiln inspect' lists them"));
}

bool model_emit_materials(build_context *context, model_source *source, emitted_materials *result) {
    imported_material *imported = source->model.materials.items;
    size_t count = source->model.materials.count;
    *result = (emitted_materials){ .materials = ARENA_NEW(context->memory, model_material, count) };
    for (size_t i = 0; i < count; i++) {
        result->materials[i].name =
            *imported[i].name ? imported[i].name : arena_format(context->memory, "material%zu", i + 1);
    }
    bool good = true;
    for (size_t i = 0; i < field_count(source->materials); i++) {
        good &= replace(source, i, result->materials);
    }
    material_writer writer = { context, { context, source, { 0 } }, .result = result };
    for (size_t i = 0; good && i < count; i++) {
        if (!result->materials[i].asset) {
            start_embedded_textures(&writer, &imported[i]);
        }
    }
    for (size_t i = 0; good && i < count; i++) {
        good = result->materials[i].asset || emit_material(&writer, &imported[i], &result->materials[i]);
    }
    return good;
}
