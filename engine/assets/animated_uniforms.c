#include "assets/animated_uniforms.h"

#include <math.h>
#include <stdlib.h>

enum {
    MAX_FLOATS = 6
};

// The model's uniforms, as a linked list for each material.
typedef struct animated_uniforms {
    uint32_t *first; // by material, or MODEL_NONE
    struct {
        uint32_t parameter, next;
    } uniforms[];
} animated_uniforms;

bool animated_uniforms_prepare(asset_library *library, loaded_model *model) {
    const model_counts *count = &model->data.count;
    if (count->uniforms == 0) {
        return true;
    }
    size_t first_size = count->materials * sizeof(uint32_t);
    animated_uniforms *lists = malloc(sizeof *lists + count->uniforms * sizeof *lists->uniforms + first_size);
    model->animated = lists;
    if (!lists) {
        return failure_out_of_memory(library->error);
    }
    lists->first = memset(lists->uniforms + count->uniforms, 0xFF, first_size);
    for (uint32_t index = 0; index < count->uniforms; index++) {
        const model_uniform *uniform = &model->data.uniforms[index];
        lists->uniforms[index].parameter = parameter_intern(library, uniform->name);
        lists->uniforms[index].next = lists->first[uniform->material];
        lists->first[uniform->material] = index;
        if (!lists->uniforms[index].parameter) {
            return false;
        }
    }
    return true;
}

// Gives the number of floats.
static size_t evaluate(const model_uniform *uniform, const float *inputs, float result[MAX_FLOATS]) {
    if (uniform->formula == FORMULA_UV_TRANSFORM) {
        // glTF's v runs down and Kiln's runs up, so this is its matrix between two flips.
        float cosine = cosf(inputs[2]), sine = sinf(inputs[2]), across = inputs[3], down = inputs[4];
        const float columns[MAX_FLOATS] = { cosine * across, sine * across,           -sine * down,
                                            cosine * down,   sine * down + inputs[0], 1 - cosine * down - inputs[1] };
        memcpy(result, columns, sizeof columns);
        return MAX_FLOATS;
    }
    bool is_scaled = uniform->formula == FORMULA_SCALED_COLOR;
    size_t count = uniform->weight_count - is_scaled;
    for (size_t index = 0; index < count; index++) {
        result[index] = inputs[index] * (is_scaled ? inputs[count] : 1);
    }
    return count;
}

// A material that replaces the file's may lack the uniform, or have another type for it.
static void write_uniform(loaded_material *material, uint32_t parameter, const float *floats, size_t count) {
    const loaded_effect *effect = material_effect(material);
    size_t index = effect_uniform_index(effect, parameter);
    if (index < effect->inputs.uniform_count && effect->inputs.uniforms[index].type.scalar == SCALAR_FLOAT &&
        uniform_word_count(effect->inputs.uniforms[index].type) == count) {
        material_set_words(material, index, floats);
    }
}

const loaded_material *animated_uniforms_apply(asset_library *library, const loaded_model *model, uint32_t material,
                                               const float *weights, uint32_t objects_drawn) {
    const animated_uniforms *lists = model->animated;
    loaded_material *copy = NULL;
    for (uint32_t index = lists->first[material]; index != MODEL_NONE; index = lists->uniforms[index].next) {
        const model_uniform *uniform = &model->data.uniforms[index];
        const float *inputs = weights + uniform->first_weight;
        // A value that no clip is moving stays as the game has set it.
        if (memcmp(inputs, model->rest_weights + uniform->first_weight, uniform->weight_count * sizeof(float)) == 0) {
            continue;
        }
        copy = copy ? copy : material_copy_for_frame(library, model->materials[material], objects_drawn);
        if (!copy) {
            return NULL;
        }
        float floats[MAX_FLOATS];
        write_uniform(copy, lists->uniforms[index].parameter, floats, evaluate(uniform, inputs, floats));
    }
    return copy ? copy : model->materials[material]->data;
}
