// What a game does to a material: values, textures and clones, and carrying them across a reload.
#include "assets/material.h"

#include <limits.h>
#include <string.h>

static uint8_t *changed_bits(loaded_material *material) {
    return material_values(material) + material_effect(material)->values_size;
}

static size_t size_of(const loaded_material *material) {
    return material_size(material_effect(material), material->parameter_count);
}

static loaded_material *add_version(asset_library *library, asset *item, uint32_t objects_drawn) {
    loaded_material *present = item->data;
    uint32_t frame = library->materials.frame;
    loaded_material *oldest = present->next_version;
    bool can_reuse = oldest && oldest->frame != frame;
    loaded_material *version = can_reuse ? oldest : records_allocate(&library->records, size_of(present));
    if (!version) {
        failure_out_of_memory(library->error);
        return NULL;
    }
    loaded_material *next = can_reuse ? oldest->next_version : oldest;
    present->frame = frame;
    present->next_version = version;
    memcpy(version, present, size_of(present));
    version->next_version = next ? next : present;
    version->objects_drawn = objects_drawn;
    version->drawable.version++;
    material_set_pointers(version);
    item->data = version;
    return version;
}

loaded_material *material_for_change(asset_library *library, asset *item, uint32_t objects_drawn) {
    loaded_material *present = item->data;
    bool is_unshared =
        objects_drawn == 0 || (present->frame == library->materials.frame && present->objects_drawn == objects_drawn);
    return is_unshared ? present : add_version(library, item, objects_drawn);
}

// A version that is no longer the current one lasts until the frame ends, and nothing reads it but objects.
loaded_material *material_copy_for_frame(asset_library *library, asset *item, uint32_t objects_drawn) {
    loaded_material *copy = material_for_change(library, item, objects_drawn);
    return copy && add_version(library, item, objects_drawn) ? copy : NULL;
}

void material_set_words(loaded_material *material, size_t index, const void *words) {
    const loaded_effect *effect = material_effect(material);
    uint32_t parameter = effect->metadata[index].parameter;
    changed_bits(material)[index / CHAR_BIT] |= (uint8_t)(1U << index % CHAR_BIT);
    for (; index < effect->inputs.uniform_count && effect->metadata[index].parameter == parameter; index++) {
        effect_write_uniform(effect, index, words, material_values(material));
    }
}

asset *material_swap_texture(loaded_material *material, size_t slot, asset *texture) {
    asset *before = material_textures(material)[slot].swapped;
    texture->references++;
    material_textures(material)[slot].swapped = texture;
    if (effect_reads(&material_effect(material)->inputs.samplers[slot])) {
        const loaded_texture *loaded = texture->data;
        material_bindings(material)[slot] = (gpu_binding){ loaded->image, loaded->sampler };
    }
    return before;
}

static void carry_values(loaded_material *from, loaded_material *to) {
    const loaded_effect *old_effect = material_effect(from);
    const loaded_effect *new_effect = material_effect(to);
    for (size_t index = 0; index < old_effect->inputs.uniform_count; index++) {
        if (!(changed_bits(from)[index / CHAR_BIT] >> index % CHAR_BIT & 1)) {
            continue;
        }
        size_t found = effect_uniform_index(new_effect, old_effect->metadata[index].parameter);
        if (found < new_effect->inputs.uniform_count &&
            uniform_types_equal(new_effect->inputs.uniforms[found].type, old_effect->inputs.uniforms[index].type)) {
            uint8_t words[EFFECT_MAX_BLOCK_SIZE];
            effect_read_uniform(old_effect, index, material_values(from), words);
            material_set_words(to, found, words);
        }
    }
}

// Copies what the game has set on `from` to `to`, which must be as its file has it.
static void carry_changes(loaded_material *from, loaded_material *to) {
    const loaded_effect *old_effect = material_effect(from);
    const loaded_effect *new_effect = material_effect(to);
    carry_values(from, to);
    for (size_t slot = 0; slot < old_effect->inputs.sampler_count; slot++) {
        asset *texture = material_textures(from)[slot].swapped;
        size_t found = effect_sampler_index(new_effect, old_effect->sampler_parameters[slot]);
        if (texture && found < new_effect->inputs.sampler_count &&
            new_effect->inputs.samplers[found].type == old_effect->inputs.samplers[slot].type) {
            material_swap_texture(to, found, texture);
        }
    }
}

void *material_replace(asset *item, void *fresh) {
    loaded_material *old = item->data;
    carry_changes(old, fresh);
    item->data = fresh;
    return old;
}

// A clone with none of the changes that the game has made to `origin`.
static loaded_material *copy_as_stored(asset_library *library, asset *origin) {
    const loaded_material *source = origin->data;
    loaded_material *copy = records_allocate(&library->records, size_of(source));
    if (!copy) {
        failure_out_of_memory(library->error);
        return NULL;
    }
    memcpy(copy, source, size_of(source));
    copy->drawable.serial = ++library->materials.serial;
    copy->origin = origin;
    copy->origin_serial = source->drawable.serial;
    copy->next_version = NULL;
    copy->objects_drawn = 0;
    origin->references++;
    copy->effect->references++;
    if (copy->drawable.next_pass) {
        copy->drawable.next_pass->references++;
    }
    material_set_pointers(copy);
    material_reset_values(copy);
    for (size_t slot = 0; slot < material_effect(copy)->inputs.sampler_count; slot++) {
        material_texture *texture = &material_textures(copy)[slot];
        texture->swapped = NULL;
        if (texture->stored) {
            texture->stored->references++;
        }
        material_bind(library, copy, slot); // cannot fail, since the origin has already made any default texture
    }
    return copy;
}

asset *material_clone(asset_library *library, asset *item) {
    loaded_material *source = item->data;
    loaded_material *copy = copy_as_stored(library, source->origin ? source->origin : item);
    if (!copy) {
        return NULL;
    }
    carry_changes(source, copy);
    return library_adopt(library, KIND_MATERIAL, item->name, copy);
}

// If the new version of the texture has another shape, it no longer fits the sampler, so the material keeps the old
// one.
static void renew_swapped_texture(asset_library *library, loaded_material *material, size_t slot) {
    const asset *old = material_textures(material)[slot].swapped;
    asset *newest = old && old->retired && !old->adopted ? library_acquire(library, KIND_TEXTURE, old->name) : NULL;
    if (newest && ((const loaded_texture *)newest->data)->type == ((const loaded_texture *)old->data)->type) {
        library_release(library, material_swap_texture(material, slot, newest));
    }
    library_release(library, newest);
}

void material_refresh(asset_library *library, asset *item) {
    loaded_material *material = item->data;
    asset *origin = material->origin;
    if (origin && ((const loaded_material *)origin->data)->drawable.serial != material->origin_serial) {
        loaded_material *fresh = copy_as_stored(library, origin);
        if (fresh) {
            material_unload(library, material_replace(item, fresh));
            material = fresh;
        }
    }
    for (size_t slot = 0; slot < material_effect(material)->inputs.sampler_count; slot++) {
        renew_swapped_texture(library, material, slot);
    }
}
