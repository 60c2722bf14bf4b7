#include "assets/effect.h"

#include "assets/kinds.h"
#include "assets/programs.h"

#include <stdlib.h>
#include <string.h>

static void keep_interface(loaded_effect *effect, byte_span bytes, unsigned version) {
    blob_reader reader = reader_on((byte_span){ memcpy(effect->storage, bytes.data, bytes.size), bytes.size });
    reader.version = version;
    effect_parse_interface(&reader, &effect->inputs);
}

size_t effect_uniform_index(const loaded_effect *effect, uint32_t parameter) {
    size_t index = 0;
    while (index < effect->inputs.uniform_count && effect->metadata[index].parameter != parameter) {
        index++;
    }
    return index;
}

size_t effect_sampler_index(const loaded_effect *effect, uint32_t parameter) {
    size_t slot = 0;
    while (slot < effect->inputs.sampler_count && (!parameter || effect->sampler_parameters[slot] != parameter)) {
        slot++;
    }
    return slot;
}

void effect_write_uniform(const loaded_effect *effect, size_t index, const void *words, uint8_t *values) {
    const effect_uniform *uniform = &effect->inputs.uniforms[index];
    size_t size = (size_t)uniform->type.rows * UNIFORM_WORD_SIZE;
    for (size_t vector = 0; vector < uniform_vector_count(uniform->type); vector++) {
        memcpy(values + effect->metadata[index].place + vector * uniform_stride(uniform),
               (const uint8_t *)words + vector * size, size);
    }
}

void effect_read_uniform(const loaded_effect *effect, size_t index, const uint8_t *values, void *words) {
    const effect_uniform *uniform = &effect->inputs.uniforms[index];
    size_t size = (size_t)uniform->type.rows * UNIFORM_WORD_SIZE;
    for (size_t vector = 0; vector < uniform_vector_count(uniform->type); vector++) {
        memcpy((uint8_t *)words + vector * size,
               values + effect->metadata[index].place + vector * uniform_stride(uniform), size);
    }
}

static size_t place_of(const loaded_effect *effect, const effect_uniform *uniform) {
    size_t fragment_start = effect->block_sizes[STAGE_VERTEX];
    if (uniform->flags & INPUT_IN_INSTANCE) {
        return fragment_start + effect->block_sizes[STAGE_FRAGMENT] + uniform->offset;
    }
    return (uniform->stage == STAGE_FRAGMENT ? fragment_start : 0) + uniform->offset;
}

static bool describe_uniform(asset_library *library, loaded_effect *effect, size_t index) {
    const effect_uniform *uniform = &effect->inputs.uniforms[index];
    uint32_t parameter = parameter_intern(library, uniform->name);
    effect->metadata[index] =
        (uniform_metadata){ parameter, (uint32_t)strlen(uniform->name), (uint16_t)place_of(effect, uniform) };
    effect->required_count += effect_requires(uniform);
    if (uniform->default_value) {
        effect_write_uniform(effect, index, uniform->default_value, effect->defaults);
    }
    bool is_first = effect_uniform_index(effect, parameter) == index;
    if ((uniform->flags & INPUT_PER_OBJECT) && is_first && effect->slot_count < EFFECT_MAX_INSTANCE_WORDS) {
        effect->slots[effect->slot_count++] = (object_slot){
            .parameter = parameter,
            .scalar = uniform->type.scalar,
            .first_word = (uint8_t)(uniform->offset / UNIFORM_WORD_SIZE),
            .word_count = (uint8_t)uniform_word_count(uniform->type),
        };
    }
    return parameter != 0;
}

static bool describe_inputs(asset_library *library, loaded_effect *effect) {
    bool good = true;
    for (size_t index = 0; good && index < effect->inputs.uniform_count; index++) {
        good = describe_uniform(library, effect, index);
    }
    for (size_t slot = 0; good && slot < effect->inputs.sampler_count; slot++) {
        if (!(effect->inputs.samplers[slot].flags & INPUT_FROM_ENGINE)) {
            effect->sampler_parameters[slot] = parameter_intern(library, effect->inputs.samplers[slot].name);
            good = effect->sampler_parameters[slot] != 0;
        }
    }
    return good;
}

static void unload_effect(asset_library *library, void *data) {
    loaded_effect *effect = data;
    programs_destroy(library->device, &effect->drawable);
    free(effect);
}

static bool parse_effect(parsed_asset *parsed, failure *error) {
    (void)error;
    return effect_parse(&parsed->blob.reader, parsed->platform, &parsed->effect);
}

static void *upload_effect(asset_library *library, parsed_asset *parsed) {
    const effect_view *view = &parsed->effect;
    size_t instance_vectors = (view->inputs.instance_words * UNIFORM_WORD_SIZE + UNIFORM_STRIDE - 1) / UNIFORM_STRIDE;
    size_t values_size =
        view->block_sizes[STAGE_VERTEX] + view->block_sizes[STAGE_FRAGMENT] + instance_vectors * UNIFORM_STRIDE;
    loaded_effect *effect =
        calloc(1, sizeof *effect + view->interface_bytes.size + values_size + effect_bits_size(&view->inputs));
    if (!effect) {
        failure_out_of_memory(library->error);
        return NULL;
    }
    gpu_error error;
    if (!programs_create(library->device, view, &effect->drawable, &error) ||
        (!library->defers_programs &&
         !gpu_finish_program(library->device, effect->drawable.programs[false][FRAGMENT_PLAIN], &error))) {
        unload_effect(library, effect);
        return library_fail_on_device(library, &error);
    }
    effect->drawable.serial = (uint32_t)library->additions;
    for (int stage = STAGE_VERTEX; stage < STAGE_END; stage++) {
        effect->block_sizes[stage] = view->block_sizes[stage];
    }
    effect->values_size = values_size;
    effect->defaults = effect->storage + view->interface_bytes.size;
    keep_interface(effect, view->interface_bytes, parsed->blob.reader.version);
    if (!describe_inputs(library, effect)) {
        unload_effect(library, effect);
        return NULL;
    }
    return effect;
}

const asset_loader effect_loader = { .parse = parse_effect, .upload = upload_effect, .unload = unload_effect };
