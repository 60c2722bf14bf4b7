// Packs a standard material's maps into two texture arrays when they would not fit its samplers.
#include "builders/material/standard_maps.h"
#include "base/lookup.h"

#include "builders/lua_text.h"
#include "builders/texture/request.h"
#include "document/fields.h"

#include <string.h>

#define PACKING_OPTION "PACKED_MAPS"

enum {
    // The other half of a stage's samplers is left to lighting, refraction and transparency.
    MAX_OWN_SAMPLERS = 8
};

const char *const packed_sampler_names[PACKED_END] = { "g_PackedColorMaps", "g_PackedDataMaps" };

static bool is_on(const effect_interface *inputs, const option_picks *picks, const char *option) {
    size_t index = options_find(inputs, option);
    return index < inputs->option_count && picks->values[index];
}

static const map_info *map_of_sampler(const char *sampler) {
    for (const map_info *map = material_maps; map < material_maps + MAP_END; map++) {
        if (strcmp(sampler, map->sampler) == 0) {
            return map;
        }
    }
    return NULL;
}

void standard_maps_pick_packing(const effect_interface *inputs, option_picks *picks) {
    size_t packing = options_find(inputs, PACKING_OPTION);
    if (packing == inputs->option_count) {
        return;
    }
    size_t count = 0;
    for (const effect_sampler *own = inputs->samplers; own < inputs->samplers + inputs->sampler_count; own++) {
        count += !(own->flags & INPUT_FROM_ENGINE) && !map_of_sampler(own->name);
    }
    for (const map_info *map = material_maps; map < material_maps + MAP_END; map++) {
        count += is_on(inputs, picks, map->option) &&
                 (map->feature == FEATURE_BASE || is_on(inputs, picks, material_feature_names[map->feature]));
    }
    picks->values[packing] |= count > MAX_OWN_SAMPLERS;
}

typedef struct {
    const char *names[MAP_END];
    size_t count;
} layer_names;

// Maps that share a texture share a layer.
static size_t add_layer(layer_names *layers, const char *name) {
    size_t layer = INDEX_OF_NAME(layers->names, layers->count, name);
    layers->names[layer] = name;
    layers->count += layer == layers->count;
    return layer;
}

// The shader samples a packed map by hand, so `value` gets its layer, its wrap along u and v, and its filter.
static void pack_map(node texture, const map_info *map, layer_names *layers, float value[4]) {
    sampler_request request = { .sampler = map->sampler,
                                .has_usage = true,
                                .usage = texture_usage_of_sampler(map->usage),
                                .normal_variance = map->usage == SAMPLER_USAGE_NORMAL };
    const char *name = NULL;
    texture_options options = { 0 };
    if (texture_resolve(texture, &request, &name, &options)) {
        value[0] = (float)add_layer(layers, name);
        value[1] = (float)texture_options_get(&options, TEXTURE_OPTION_WRAP, WRAP_REPEAT);
        value[2] = (float)texture_options_get(&options, TEXTURE_OPTION_WRAP_V, WRAP_REPEAT);
        value[3] = (float)texture_options_get(&options, TEXTURE_OPTION_FILTER, FILTER_LINEAR);
    }
}

// Generates the array's .texture source, and gives its asset's name.
static const char *emit_array(node table, const layer_names *layers, texture_usage usage) {
    build_context *context = node_context(table);
    buffer lua = { .memory = context->memory };
    put_format(&lua, "return { usage = \"%s\", layers = {\n", texture_usage_names[usage]);
    for (size_t i = 0; i < layers->count; i++) {
        put_lua_string(&lua, layers->names[i]);
        put_text(&lua, ",\n");
    }
    put_text(&lua, "} }\n");
    const char *name = emit_embedded(context, ".texture", KIND_TEXTURE, buffer_span(&lua));
    refer_to_asset(table, name, KIND_TEXTURE);
    return name;
}

void standard_maps_pack(node table, const node textures[MAP_END], const effect_interface *inputs, packed_maps *result) {
    layer_names layers[PACKED_END] = { 0 };
    for (material_map which = 0; which < MAP_END; which++) {
        const map_info *map = &material_maps[which];
        result->uniforms[which] =
            effect_find_uniform(inputs, arena_format(node_context(table)->memory, "%sPacking", map->stem));
        if (result->uniforms[which] && !node_exists(textures[which])) {
            node_key_error(table, "'%s' needs a texture here, since this material's maps are packed together",
                           map->sampler);
        } else if (result->uniforms[which]) {
            packed_array array = map->usage == SAMPLER_USAGE_COLOR ? PACKED_COLOR : PACKED_DATA;
            pack_map(textures[which], map, &layers[array], result->values[which]);
        }
    }
    for (packed_array array = 0; array < PACKED_END; array++) {
        if (layers[array].count > 0) {
            result->arrays[array] = emit_array(table, &layers[array], array == PACKED_COLOR ? USAGE_COLOR : USAGE_DATA);
        }
    }
}

bool standard_maps_wants_variance(const effect_interface *inputs, const effect_sampler *sampler) {
    return sampler->usage == SAMPLER_USAGE_NORMAL && map_of_sampler(sampler->name) &&
           options_find(inputs, PACKING_OPTION) < inputs->option_count;
}
