// A back end that draws nothing, checks each pass against gpu.h's rules, and lets a test see what it was given.
#pragma once

#include "gpu/gpu.h"

struct gpu_program {
    char code[32]; // of the fragment stage
    bool is_started, is_finished;
};

struct gpu_buffer {
    uint8_t *bytes;
    size_t size;
    uint64_t revision;
};

struct gpu_image {
    int width, height, samples;
    uint8_t red; // of the first texel
    gpu_format format;
    int level_count;
    uint64_t revision;
};

typedef struct {
    gpu_pass pass;          // the last; good until the next frame begins
    int pass_count;         // ever
    size_t instances_drawn; // ever
    int live_resources, resources_made;
    int changes, repeated_changes, missed_changes; // of state, in the last pass
    int mipmaps_generated;
    int programs_started, programs_started_by_draws, programs_finished, image_writes;
    bool is_compiling;             // while a test keeps this set, no started program is ready
    gpu_capabilities capabilities; // a test may set them before it opens the engine
    bool refuse;                   // makes every call fail that can
} backend_recording;

extern backend_recording recording;

// The record of one of a draw's instances, which begins with the top three rows of its transform.
const float *recorded_instance(const gpu_draw *draw, size_t instance);
