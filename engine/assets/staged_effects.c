#include "assets/staged_effects.h"

#include "assets/effect.h"
#include "platform/window.h"

#include <stdlib.h>

static const double TIME_SLICE = 0.004; // seconds

enum {
    PROGRAM_COUNT = sizeof((drawable_effect){ 0 }.programs) / sizeof(gpu_program *)
};

static gpu_program *program_at(const asset *effect, size_t index) {
    const loaded_effect *loaded = effect->data;
    return loaded->drawable.programs[index / FRAGMENT_VARIANT_END][index % FRAGMENT_VARIANT_END];
}

// The new version's program, if the old version's has been needed.
static gpu_program *needed_program(const staged_effect *effect, size_t index) {
    bool is_needed = effect->fresh && gpu_program_is_started(program_at(effect->old, index));
    return is_needed ? program_at(effect->fresh, index) : NULL;
}

static staged_effect *find(const staged_effects *staged, const asset *old) {
    for (size_t index = 0; index < staged->count; index++) {
        if (staged->items[index].old == old) {
            return &staged->items[index];
        }
    }
    return NULL;
}

// A blob that cannot be read is left to the reload itself, which reports it.
static void stage(staged_effects *staged, asset_library *library, asset *old) {
    staged_effect *effect = find(staged, old);
    if (!effect && ARRAY_PUSH(*staged, ((staged_effect){ .old = old }))) {
        old->references++;
        effect = find(staged, old);
    }
    if (effect && !(effect->fresh && file_stamps_equal(&effect->fresh->version, &old->version))) {
        library_release(library, effect->fresh);
        library->defers_programs = true;
        effect->fresh = library_load_again(library, old);
        library->defers_programs = false;
    }
}

static bool start_programs(const staged_effects *staged, gpu_device *device, double deadline) {
    for (size_t index = 0; index < staged->count * PROGRAM_COUNT; index++) {
        gpu_program *program = needed_program(&staged->items[index / PROGRAM_COUNT], index % PROGRAM_COUNT);
        if (program && gpu_start_program(device, program) && clock_seconds() > deadline) {
            return false;
        }
    }
    return true;
}

// NVIDIA's driver leaves nearly half of a program's work for the call that finishes it. So each is finished as soon as
// it is ready, while the others compile, and in a frame of its own. A failure is left to the reload, which reports it.
static bool finish_programs(const staged_effects *staged, gpu_device *device, double deadline) {
    bool are_finished = true;
    for (size_t index = 0; index < staged->count * PROGRAM_COUNT; index++) {
        gpu_program *program = needed_program(&staged->items[index / PROGRAM_COUNT], index % PROGRAM_COUNT);
        gpu_error error;
        if (program && !gpu_program_is_ready(device, program)) {
            are_finished = false;
        } else if (program && !gpu_finish_program(device, program, &error)) {
            return true;
        } else if (program && clock_seconds() > deadline) {
            return false;
        }
    }
    return are_finished;
}

bool staged_effects_advance(staged_effects *staged, asset_library *library) {
    for (size_t index = 0; index < library->slots.count; index++) {
        asset *item = library->slots.items[index].occupant;
        if (item && item->kind == KIND_EFFECT && item->outdated && !item->retired) {
            stage(staged, library, item);
        }
    }
    double deadline = clock_seconds() + TIME_SLICE;
    return start_programs(staged, library->device, deadline) && finish_programs(staged, library->device, deadline);
}

asset *staged_effects_take(staged_effects *staged, asset_library *library, const asset *old) {
    staged_effect *effect = find(staged, old);
    if (!effect || !effect->fresh) {
        return NULL;
    }
    for (size_t index = 0; index < PROGRAM_COUNT; index++) {
        gpu_program *program = needed_program(effect, index);
        gpu_error error;
        if (program && !gpu_finish_program(library->device, program, &error)) {
            return NULL;
        }
    }
    asset *fresh = effect->fresh;
    effect->fresh = NULL;
    return fresh;
}

void staged_effects_clear(staged_effects *staged, asset_library *library) {
    for (size_t index = 0; index < staged->count; index++) {
        library_release(library, staged->items[index].fresh);
        library_release(library, staged->items[index].old);
    }
    free(staged->items);
    *staged = (staged_effects){ 0 };
}
