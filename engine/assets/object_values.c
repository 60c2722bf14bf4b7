#include "assets/object_values.h"

#include "assets/parameter_errors.h"
#include "format/object_values.h"

bool object_value_fail(asset_library *library, const asset *material, const kiln_value *value) {
    const loaded_material *loaded = material->data;
    const loaded_effect *effect = material_effect(loaded);
    size_t index = effect_uniform_index(effect, value->parameter.id);
    if (index == effect->inputs.uniform_count) {
        return parameter_fail_on_id(library, material, value->parameter.id);
    }
    const effect_uniform *uniform = &effect->inputs.uniforms[index];
    if (!(uniform->flags & INPUT_PER_OBJECT)) {
        return failure_set(library->error, KILN_ERROR_USAGE, "%s: objects cannot set '%s'; list it in perObject in %s",
                           material->name, uniform->name, loaded->effect->name);
    }
    if (!value->floats && !value->integers) {
        return failure_set(library->error, KILN_ERROR_USAGE, "%s: the value for '%s' has no floats and no integers",
                           material->name, uniform->name);
    }
    bool as_floats = uniform->type.scalar == SCALAR_FLOAT ? value->floats != NULL : value->integers == NULL;
    return parameter_fail_on_type(library->error, material, uniform, as_floats, value->count);
}

static size_t count_values(byte_span stored, size_t *word_count) {
    blob_reader reader = reader_on(stored);
    object_value value;
    size_t count = 0;
    for (*word_count = 0; object_value_read(&reader, &value); count++) {
        *word_count += uniform_word_count(value.type);
    }
    return count;
}

size_t object_values_room(byte_span stored) {
    size_t word_count = 0;
    size_t count = count_values(stored, &word_count);
    return count * sizeof(kiln_value) + (word_count + word_count % 2) * UNIFORM_WORD_SIZE;
}

bool object_values_load(asset_library *library, byte_span stored, void *room, size_t *count) {
    size_t word_count = 0;
    *count = count_values(stored, &word_count);
    kiln_value *loaded = room;
    uint8_t *words = (uint8_t *)(loaded + *count);
    blob_reader reader = reader_on(stored);
    object_value value;
    for (; object_value_read(&reader, &value); loaded++) {
        bool is_float = value.type.scalar == SCALAR_FLOAT;
        *loaded = (kiln_value){ .parameter.id = parameter_intern(library, value.name),
                                .floats = is_float ? (const void *)words : NULL,
                                .integers = is_float ? NULL : (const void *)words,
                                .count = uniform_word_count(value.type) };
        if (!loaded->parameter.id) {
            return false;
        }
        memcpy(words, value.words, loaded->count * UNIFORM_WORD_SIZE);
        words += loaded->count * UNIFORM_WORD_SIZE;
    }
    return true;
}
