// KHR_animation_pointer: channels that name what they move by a JSON pointer. A material's value becomes the weights of
// a node of its own, which has no mesh; format/model.h explains why.
#include "base/lookup.h"
#include "import/gltf/gltf.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#define STRENGTH_POINTER "extensions/KHR_materials_emissive_strength/emissiveStrength"
#define TRANSFORM_POINTER "/extensions/KHR_texture_transform/"

// A property of a material that a pointer can name, as one input of a uniform.
typedef struct {
    const char *pointer; // relative to the material
    uint32_t width;
    float rest[4];
} uniform_input;

typedef struct {
    gltf_reader *reader;
    size_t index;       // of the material in the file
    uint32_t material;  // in the model
    const char *wanted; // the pointer of the animated property, relative to the material
} material_target;

static const char *key_of(const material_target *target, const char *pointer) {
    return arena_format(target->reader->memory, "%zu/%s", target->index, pointer);
}

// Adds an animated uniform, with a node for each input, if one of the inputs is the animated property. Otherwise it
// gives NULL.
static model_uniform *add_uniform(const material_target *target, const char *name, uniform_formula formula,
                                  const uniform_input *inputs, size_t count) {
    bool is_wanted = false;
    for (size_t i = 0; i < count; i++) {
        is_wanted |= strcmp(inputs[i].pointer, target->wanted) == 0;
    }
    if (!is_wanted) {
        return NULL;
    }
    gltf_reader *reader = target->reader;
    imported_model *model = reader->import->model;
    model_uniform *uniform = ARENA_PUSH(reader->memory, &model->uniforms);
    *uniform = (model_uniform){ target->material, name, formula, .first_weight = (uint32_t)model->weights.count };
    for (const uniform_input *input = inputs; input < inputs + count; input++) {
        uint32_t node = import_add_node(reader->import, "", MODEL_NONE, &untransformed);
        model->nodes.items[node].node.first_weight = (uint32_t)model->weights.count;
        model->nodes.items[node].node.weight_count = input->width;
        for (size_t i = 0; i < input->width; i++) {
            *ARENA_PUSH(reader->memory, &model->weights) = (model_weight){ "", input->rest[i], .reach = 1 };
        }
        uniform->weight_count += input->width;
        name_map_number(reader->memory, &reader->animated_values, key_of(target, input->pointer), node);
    }
    return uniform;
}

static void add_emission(const material_target *target) {
    const cgltf_material *source = &target->reader->data->materials[target->index];
    const float *color = source->emissive_factor;
    const uniform_input inputs[] = {
        { material_factors[FACTOR_EMISSIVE].gltf_pointer, 3, { color[0], color[1], color[2] } },
        { STRENGTH_POINTER, 1, { source->has_emissive_strength ? source->emissive_strength.emissive_strength : 1 } },
    };
    add_uniform(target, material_factors[FACTOR_EMISSIVE].uniform, FORMULA_SCALED_COLOR, inputs, 2);
}

// glTF's base colour is two uniforms, and an opaque material ignores the second.
static void add_base_color(const material_target *target, const imported_material *material) {
    const float *color = material->factors[FACTOR_COLOR];
    uniform_input input = { material_factors[FACTOR_COLOR].gltf_pointer,
                            4,
                            { color[0], color[1], color[2], material->factors[FACTOR_ALPHA][0] } };
    model_uniform *uniform = add_uniform(target, material_factors[FACTOR_COLOR].uniform, FORMULA_COPY, &input, 1);
    if (!uniform) {
        return;
    }
    uniform->weight_count = 3;
    model_uniform alpha = { target->material, material_factors[FACTOR_ALPHA].uniform, FORMULA_COPY,
                            uniform->first_weight + 3, 1 };
    if (material->alpha_mode != ALPHA_MODE_OPAQUE) {
        *ARENA_PUSH(target->reader->memory, &target->reader->import->model->uniforms) = alpha;
    }
}

static void add_factor(const material_target *target, imported_material *material, material_factor which) {
    const factor_info *factor = &material_factors[which];
    uniform_input input = { factor->gltf_pointer, .width = (uint32_t)factor->size };
    memcpy(input.rest, material->factors[which], factor->size * sizeof(float));
    material->animated[which] |= factor->gltf_pointer && add_uniform(target, factor->uniform, FORMULA_COPY, &input, 1);
}

static void add_transform(const material_target *target, imported_map *map, const map_info *info) {
    static const char *const keys[] = { "offset", "rotation", "scale" };
    uniform_input inputs[] = { { .width = 2 }, { .width = 1 }, { .width = 2, .rest = { 1, 1 } } };
    gltf_reader *reader = target->reader;
    for (size_t i = 0; i < 3; i++) {
        inputs[i].pointer = arena_format(reader->memory, "%s" TRANSFORM_POINTER "%s", info->gltf_pointer, keys[i]);
        gltf_json_floats(gltf_json_at(reader->material_json[target->index], inputs[i].pointer), inputs[i].rest,
                         inputs[i].width);
    }
    const char *name = arena_format(reader->memory, "%sTransform", info->stem);
    if (add_uniform(target, name, FORMULA_UV_TRANSFORM, inputs, 3) && !map->has_transform) {
        import_set_transform(map, (const double[]){ 1, 0, 0, 1, 0, 0 });
        map->has_transform = true;
    }
}

static void add_wanted_uniform(const material_target *target) {
    imported_material *material = &target->reader->import->model->materials.items[target->material];
    add_emission(target);
    add_base_color(target, material);
    for (material_factor which = 0; which < FACTOR_END; which++) {
        if (which != FACTOR_EMISSIVE && which != FACTOR_COLOR) {
            add_factor(target, material, which);
        }
    }
    for (size_t i = 0; i < MAP_END; i++) {
        if (material->maps[i].image && material_maps[i].gltf_pointer) {
            add_transform(target, &material->maps[i], &material_maps[i]);
        }
    }
}

static bool follow_to_material(gltf_reader *reader, size_t index, const char *pointer, model_channel *channel) {
    material_target target = { reader, index, reader->materials[index].number - 1, pointer };
    const char *key = key_of(&target, pointer);
    if (!name_map_get(&reader->animated_values, key)) {
        add_wanted_uniform(&target);
    }
    const uint32_t *node = name_map_get(&reader->animated_values, key);
    channel->node = node ? *node : MODEL_NONE;
    channel->path = CHANNEL_WEIGHTS;
    return node != NULL;
}

static bool follow_to_node(const char *pointer, model_channel *channel) {
    static const char *const pointers[CHANNEL_PATH_END] = {
        [CHANNEL_TRANSLATION] = "translation",
        [CHANNEL_ROTATION] = "rotation",
        [CHANNEL_SCALE] = "scale",
        [CHANNEL_WEIGHTS] = "weights",
        [CHANNEL_VISIBILITY] = "extensions/KHR_node_visibility/visible",
    };
    channel->path = (channel_path)INDEX_OF_NAME(pointers, CHANNEL_PATH_END, pointer);
    return channel->path < CHANNEL_PATH_END;
}

// Gives what follows "/LIST/INDEX/", or NULL if the pointer does not begin so with an index below `count`.
static const char *step_into(const char *pointer, const char *list, size_t count, size_t *index) {
    if (!starts_with(pointer, list) || !isdigit((unsigned char)pointer[strlen(list)])) {
        return NULL;
    }
    char *end = NULL;
    *index = strtoul(pointer + strlen(list), &end, 10);
    return *index < count && *end == '/' ? end + 1 : NULL;
}

bool gltf_follow_pointer(gltf_reader *reader, const cgltf_animation_channel *source, model_channel *channel) {
    gltf_json extension =
        gltf_find_extension(reader, source->extensions, source->extensions_count, "KHR_animation_pointer");
    const char *pointer = gltf_json_string(reader, gltf_json_at(extension, "pointer"));
    size_t index = 0;
    const char *rest = step_into(pointer, "/nodes/", reader->data->nodes_count, &index);
    if (rest && follow_to_node(rest, channel)) {
        channel->node = reader->node_numbers[index];
        return true;
    }
    rest = step_into(pointer, "/materials/", reader->data->materials_count, &index);
    if (rest && reader->materials[index].number == 0) {
        return false; // no part has this material
    }
    bool found = rest && follow_to_material(reader, index, rest, channel);
    if (!found && *pointer) {
        import_leave_out(reader->import, "the animation of %s", pointer);
    }
    return found;
}
