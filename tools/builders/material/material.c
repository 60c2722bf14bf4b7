// Flattens a material and its bases, checks the result against the effect's interface, and writes it for each platform.
// It exports the name of its effect, then what its `bake` says if it has one, and last the number of its passes (u8).
#include "builders/builders.h"

#include "builders/effect/inputs.h"
#include "builders/effect/options.h"
#include "builders/effect/uniform_values.h"
#include "builders/layers.h"
#include "builders/material/standard_maps.h"
#include "builders/material/writer.h"
#include "builders/texture/request.h"
#include "document/fields.h"
#include "format/sampler_texture.h"
#include "shader/compiler_log.h"

#include <string.h>

typedef enum {
    LAYER_EFFECT,
    LAYER_BASE,
    LAYER_OPTIONS,
    LAYER_UNIFORMS,
    LAYER_TEXTURES,
    LAYER_PRIMITIVE,
    LAYER_NEXT_PASS,
    LAYER_BAKE,
    LAYER_KEY_COUNT,
} layer_key;

static const char *const key_names[LAYER_KEY_COUNT] = {
    "effect", "base", "options", "uniforms", "textures", "primitive", "nextPass", "bake",
};

typedef struct {
    build_context *context;
    source_layers layers;
    uniform_values values[MAX_BASES + 1]; // of each layer
    size_t effect_layer;                  // the one that chose the effect; those after it were written for another
    const char *effect;                   // as the source names it, or NULL if it cannot be had
    effect_exports exports;
    node texture_nodes[MATERIAL_MAX_TEXTURES]; // by sampler
    uint8_t later_passes;                      // in the chain that starts at its nextPass
    stored_material result;
} flat_material;

static node field_of(const flat_material *material, size_t layer, layer_key key) {
    return material->layers.items[layer].fields[key];
}

// The newest layer's, or none.
static node texture_of(const flat_material *material, const char *sampler) {
    for (size_t layer = 0; layer < material->layers.count; layer++) {
        node texture = field_named(field_of(material, layer, LAYER_TEXTURES), sampler);
        if (node_exists(texture)) {
            return type_of(texture) == NODE_BOOLEAN ? (node){ 0 } : texture;
        }
    }
    return (node){ 0 };
}

static bool has_value(const flat_material *material, const char *uniform) {
    for (size_t layer = 0; layer < material->layers.count; layer++) {
        if (uniform_values_have(&material->values[layer], uniform)) {
            return true;
        }
    }
    return false;
}

static bool pick_options(const flat_material *material, option_picks *picks) {
    const effect_exports *exports = &material->exports;
    *picks = options_by_default(&exports->inputs);
    for (size_t i = 0; i < exports->switches.count; i++) {
        const input_switch *link = &exports->switches.items[i];
        picks->values[link->option] |=
            node_exists(texture_of(material, link->input)) || has_value(material, link->input);
    }
    bool good = true;
    for (size_t layer = material->layers.count; layer-- > 0;) {
        good &= options_pick(field_of(material, layer, LAYER_OPTIONS), &exports->inputs,
                             layer > material->effect_layer ? NULL : material->effect, picks);
    }
    standard_maps_pick_packing(&exports->inputs, picks);
    return good;
}

static bool choose_variant(flat_material *material, node reference) {
    build_context *context = material->context;
    option_picks picks;
    if (!consult_effect(reference, material->effect, &material->exports) || !pick_options(material, &picks)) {
        return false;
    }
    const char *qualifier = options_qualifier(context->memory, &material->exports.inputs, &picks);
    material->result.variant =
        *qualifier ? arena_format(context->memory, "%s#%s", material->effect, qualifier) : material->effect;
    return (!*qualifier || consult_effect(reference, material->result.variant, &material->exports)) &&
           refer_to_asset(reference, material->result.variant, KIND_EFFECT);
}

static bool find_effect(flat_material *material) {
    size_t layer = layers_find(&material->layers, LAYER_EFFECT);
    material->effect_layer = layer;
    node effect = field_of(material, layer, LAYER_EFFECT);
    if (!node_exists(effect)) {
        return !material->layers.misread &&
               require_field(material->layers.items[0].root, effect, "effect", "\"kiln/standard.effect\"");
    }
    if (!get_asset_name(effect, &material->effect)) {
        return false;
    }
    if (strstr(material->effect, ".effect#")) {
        return node_error(effect, "name the effect alone, and pick its variant under 'options'");
    }
    return choose_variant(material, effect);
}

static stored_parameter *find_parameter(flat_material *material, const effect_uniform *declared) {
    for (size_t i = 0; i < material->result.parameter_count; i++) {
        if (material->result.parameters[i].declared == declared) {
            return &material->result.parameters[i];
        }
    }
    return NULL;
}

// An override keeps the place that the base gave the uniform.
static void set_parameter(flat_material *material, const effect_uniform *declared, const uint8_t *words) {
    stored_parameter *slot = find_parameter(material, declared);
    *(slot ? slot : &material->result.parameters[material->result.parameter_count++]) =
        (stored_parameter){ declared, words };
}

static void apply_uniforms(flat_material *material, uniform_values values, bool for_other_effect) {
    const effect_interface *inputs = &material->exports.inputs;
    for (size_t i = 0; material->effect && i < values.count; i++) {
        const uniform_value *value = &values.items[i];
        if (for_other_effect && !uniform_value_suits(value, inputs)) {
            continue;
        }
        const uint8_t *words = NULL;
        material->layers.misread |= !check_uniform_value(value, &material->exports, material->effect, &words);
        for (size_t j = 0; words && j < inputs->uniform_count; j++) {
            if (uniform_value_sets(value, &inputs->uniforms[j])) {
                set_parameter(material, &inputs->uniforms[j], words);
            }
        }
    }
}

// `false` takes a base's texture away.
static void apply_textures(flat_material *material, node table, bool for_other_effect) {
    const effect_exports *exports = &material->exports;
    size_t count = 0;
    material->layers.misread |= !get_map(table, &count);
    for (size_t i = 0; material->effect && i < count; i++) {
        node texture = field_at(table, i);
        const char *name = field_key(table, i);
        const effect_sampler *sampler = effect_find_sampler(&exports->inputs, name);
        if (sampler && !(sampler->flags & INPUT_FROM_ENGINE)) {
            bool is_removed = type_of(texture) == NODE_BOOLEAN && !node_boolean(texture);
            material->texture_nodes[sampler - exports->inputs.samplers] = is_removed ? (node){ 0 } : texture;
        } else if (!for_other_effect && !knows_sampler(exports, name)) {
            material->layers.misread |= !report_unknown_sampler(texture, name, exports, material->effect);
        }
    }
}

static float float_parameter(flat_material *material, const char *name, float fallback) {
    const effect_uniform *declared = effect_find_uniform(&material->exports.inputs, name);
    if (!declared || !uniform_types_equal(declared->type, (uniform_type){ .rows = 1, .columns = 1 })) {
        return fallback;
    }
    const stored_parameter *given = find_parameter(material, declared);
    if (given || declared->flags & INPUT_HAS_DEFAULT) {
        memcpy(&fallback, given ? given->words : declared->default_value, sizeof fallback);
    }
    return fallback;
}

// The standard effect declares g_AlphaCutoff only where ALPHA_MODE is "mask". Gives 0 if no texel's alpha decides.
static float color_map_cutoff(flat_material *material) {
    float cutoff = float_parameter(material, "g_AlphaCutoff", 0) / float_parameter(material, "g_Alpha", 1);
    return material->exports.hides_transparent_texels && cutoff > 0 && cutoff < 1 ? cutoff : 0;
}

static void bind_textures(flat_material *material) {
    for (size_t slot = 0; slot < material->exports.inputs.sampler_count; slot++) {
        const effect_sampler *sampler = &material->exports.inputs.samplers[slot];
        sampler_request request = {
            .sampler = sampler->name,
            .has_usage = sampler->usage != SAMPLER_USAGE_ANY,
            .usage = texture_usage_of_sampler(sampler->usage),
            .normal_variance = standard_maps_wants_variance(&material->exports.inputs, sampler),
            .type = sampler_texture_type(sampler->type),
            .alpha_cutoff = strcmp(sampler->name, "g_ColorMap") == 0 ? color_map_cutoff(material) : 0,
            .blended = material->exports.hides_transparent_texels,
        };
        if (node_exists(material->texture_nodes[slot])) {
            texture_bind(material->texture_nodes[slot], &request, &material->result.textures[slot]);
        }
    }
}

static node field_or_root(const flat_material *material, layer_key key) {
    return node_exists(field_of(material, 0, key)) ? field_of(material, 0, key) : material->layers.items[0].root;
}

static void pack_maps(flat_material *material) {
    const effect_interface *inputs = &material->exports.inputs;
    node textures[MAP_END];
    for (material_map which = 0; which < MAP_END; which++) {
        textures[which] = texture_of(material, material_maps[which].sampler);
    }
    packed_maps *packed = ARENA_NEW(material->context->memory, packed_maps, 1);
    standard_maps_pack(field_or_root(material, LAYER_TEXTURES), textures, inputs, packed);
    for (material_map which = 0; which < MAP_END; which++) {
        if (packed->uniforms[which]) {
            set_parameter(material, packed->uniforms[which], (const uint8_t *)packed->values[which]);
        }
    }
    for (packed_array array = 0; array < PACKED_END; array++) {
        const effect_sampler *sampler = effect_find_sampler(inputs, packed_sampler_names[array]);
        if (sampler) {
            material->result.textures[sampler - inputs->samplers] = packed->arrays[array];
        }
    }
}

static const char *example_of(arena *memory, uniform_type type) {
    const char *scalar = type.scalar == SCALAR_BOOL ? "true" : "1";
    if (uniform_vector_count(type) > 1 || type.elements > 0) {
        return "{ ... }";
    }
    buffer list = { .memory = memory };
    for (size_t i = 0; i < type.rows; i++) {
        put_format(&list, "%s%s", i == 0 ? "" : ", ", scalar);
    }
    return type.rows == 1 ? scalar : arena_format(memory, "{ %s }", buffer_text(&list));
}

// The cause leaves the effect out, since several may share the shader that has gained the uniform.
static void report_missing_value(const flat_material *material, const effect_uniform *declared) {
    build_context *context = material->context;
    const char *cause = arena_format(context->memory, "the %s shader's uniform '%s' has no value",
                                     stage_name(declared->stage), declared->name);
    note_common_cause(context, cause, 1);
    const char *advice = shader_advice(declared->name);
    if (advice && strstr(advice, "kiln_")) {
        node_key_error(field_or_root(material, LAYER_UNIFORMS), "%s; %s", cause, advice);
        return;
    }
    node_key_error(field_or_root(material, LAYER_UNIFORMS),
                   "%s, and '%s' gives it no default; set one such as %s = %s, here or in the effect's uniforms", cause,
                   material->effect, declared->name, example_of(context->memory, declared->type));
}

static void report_missing_texture(const flat_material *material, const effect_sampler *sampler) {
    report_mismatch(
        field_or_root(material, LAYER_TEXTURES), true,
        "the sampler '%s' of '%s' has no texture; set one such as textures = { %s = \"wall.png\" }, or give "
        "it a default in the effect",
        sampler->name, material->effect, sampler->name);
}

// Being used decides only what is an error. It never changes the bytes, so editing a shader's body leaves them alone.
static void complete_from_effect(flat_material *material) {
    const effect_interface *inputs = &material->exports.inputs;
    const char *reported = "";
    for (size_t i = 0; i < inputs->uniform_count; i++) {
        const effect_uniform *declared = &inputs->uniforms[i];
        if (find_parameter(material, declared)) {
            continue;
        }
        if (declared->flags & INPUT_HAS_DEFAULT) {
            set_parameter(material, declared, declared->default_value);
        } else if ((declared->flags & INPUT_USED) && strcmp(reported, declared->name) != 0) {
            report_missing_value(material, declared);
            reported = declared->name;
        }
    }
    for (size_t i = 0; i < inputs->sampler_count; i++) {
        const effect_sampler *sampler = &inputs->samplers[i];
        if (!node_exists(material->texture_nodes[i]) && sampler->flags == INPUT_USED && !sampler->fallback) {
            report_missing_texture(material, sampler);
        }
    }
}

// Importing the next material makes the pipeline report a chain that leads back to itself. `false` ends a base's chain.
static void find_next_pass(flat_material *material) {
    build_context *context = material->context;
    node value = field_of(material, layers_find(&material->layers, LAYER_NEXT_PASS), LAYER_NEXT_PASS);
    if (!node_exists(value) || (type_of(value) == NODE_BOOLEAN && !node_boolean(value)) ||
        !get_asset_name(value, &material->result.next_pass)) {
        return;
    }
    byte_span exports;
    const char *why = NULL;
    if (!context->host->import_asset(context, material->result.next_pass, KIND_MATERIAL, &exports, &why)) {
        node_error(value, "%s", why);
        return;
    }
    material->later_passes = exports.data[exports.size - 1];
    if (material->later_passes >= MATERIAL_MAX_PASSES) {
        node_error(value, "this makes more passes than the limit of %d", MATERIAL_MAX_PASSES);
    }
}

static void flatten(flat_material *material) {
    bool is_readable = true;
    for (size_t layer = material->layers.count; layer-- > 0;) {
        is_readable &= read_uniform_values(field_of(material, layer, LAYER_UNIFORMS), &material->values[layer]);
    }
    if (!find_effect(material)) {
        material->effect = NULL;
    }
    material->layers.misread |= !is_readable;
    for (size_t layer = material->layers.count; layer-- > 0;) {
        apply_uniforms(material, material->values[layer], layer > material->effect_layer);
        apply_textures(material, field_of(material, layer, LAYER_TEXTURES), layer > material->effect_layer);
        get_enum(field_of(material, layer, LAYER_PRIMITIVE), primitive_names, PRIMITIVE_END,
                 &material->result.primitive);
    }
    if (material->effect) {
        bind_textures(material);
    }
    if (material->effect && effect_find_sampler(&material->exports.inputs, packed_sampler_names[PACKED_DATA])) {
        pack_maps(material);
    }
    if (material->effect && !material->layers.misread) {
        complete_from_effect(material);
    }
}

// For `color` and then `emission`: whether it is given (u8), and if so three floats.
static buffer read_bake(const flat_material *material) {
    static const char *const names[] = { "color", "emission" };
    field_set keys = { .group = "materialBake", .names = names, .count = 2 };
    node table = field_of(material, layers_find(&material->layers, LAYER_BAKE), LAYER_BAKE);
    node fields[2];
    buffer out = { .memory = material->context->memory };
    bool is_given = node_exists(table) && read_fields(table, &keys, fields);
    for (size_t i = 0; is_given && i < keys.count; i++) {
        float color[4] = { 0 };
        if (get_color(fields[i], color, &(size_t){ 0 }) && (color[0] < 0 || color[1] < 0 || color[2] < 0)) {
            node_error(fields[i], "expected a colour that is not negative");
        }
        put_u8(&out, node_exists(fields[i]));
        put_floats(&out, color, node_exists(fields[i]) ? 3 : 0);
    }
    return out;
}

static const char *explain_unknown_key(const char *key) {
    return is_effect_key(key) ? "; that is a key of the effect, which may offer it under 'options'" : NULL;
}

void build_material(build_context *context) {
    flat_material material = { .context = context };
    static const field_set keys = {
        .group = "material", .names = key_names, .count = LAYER_KEY_COUNT, .explain_unknown = explain_unknown_key
    };
    buffer bake = { 0 };
    if (layers_load(context, KIND_MATERIAL, &keys, LAYER_BASE, &material.layers)) {
        flatten(&material);
        find_next_pass(&material);
        bake = read_bake(&material);
    }
    if (context->error_count > 0 || !material.effect) {
        layers_note_inheritance(context, &material.layers);
        return;
    }
    material.result.inputs = &material.exports.inputs;
    put_string(&context->exports, material.result.variant);
    put_bytes(&context->exports, bake.data, bake.size);
    put_u8(&context->exports, (uint8_t)(1 + material.later_passes));
    for (target_platform platform = PLATFORM_GL; platform < PLATFORM_END; platform++) {
        if (context->wanted[platform]) {
            material_write(&context->payloads[platform], &material.result, platform, context->debug);
        }
    }
}
