#include "support/engine/recording_backend.h"

#include "gpu/common.h"

#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

backend_recording recording;
const target_platform gpu_platform = PLATFORM_GL;

struct gpu_sampler {
    char unused;
};

struct gpu_device {
    gpu_sampler samplers[GPU_SAMPLER_COUNT];
};

static uint64_t last_revision;

static bool agree(gpu_error *error) {
    return !recording.refuse || gpu_fail(error, "the device refused");
}

static void *make(size_t size, gpu_error *error) {
    if (!agree(error)) {
        return NULL;
    }
    recording.live_resources++;
    recording.resources_made++;
    return calloc(1, size);
}

static void unmake(const gpu_device *device, void *resource) {
    (void)device;
    recording.live_resources -= resource != NULL;
    free(resource);
}

uint32_t gpu_prepare_window(void) {
    return 0;
}

gpu_device *gpu_create_device(const gpu_device_descriptor *descriptor, gpu_error *error) {
    (void)descriptor;
    if (!recording.capabilities.formats) {
        recording.capabilities = (gpu_capabilities){ GPU_MAX_IMAGE_SIZE, 2048, 2048, .formats = UINT32_MAX };
    }
    return make(sizeof(gpu_device), error);
}

void gpu_destroy_device(gpu_device *device) {
    unmake(device, device);
}

const gpu_capabilities *gpu_get_capabilities(const gpu_device *device) {
    (void)device;
    return &recording.capabilities;
}

uint64_t gpu_buffer_revision(const gpu_buffer *buffer) {
    return buffer->revision;
}

uint64_t gpu_image_revision(const gpu_image *image) {
    return image->revision;
}

gpu_buffer *gpu_create_buffer(gpu_device *device, const gpu_buffer_descriptor *descriptor, gpu_error *error) {
    gpu_buffer *buffer = make(sizeof *buffer, error);
    if (buffer && descriptor->bytes.data && descriptor->bytes.size) {
        memcpy(gpu_map_buffer(device, buffer, descriptor->bytes.size, error), descriptor->bytes.data,
               descriptor->bytes.size);
    }
    return buffer;
}

void gpu_destroy_buffer(gpu_device *device, gpu_buffer *buffer) {
    free(buffer ? buffer->bytes : NULL);
    unmake(device, buffer);
}

void *gpu_map_buffer(gpu_device *device, gpu_buffer *buffer, size_t size, gpu_error *error) {
    (void)device;
    assert(size > 0);
    if (size > buffer->size) {
        free(buffer->bytes);
        *buffer = (gpu_buffer){ .bytes = malloc(size), .size = size };
    }
    buffer->revision = ++last_revision;
    return agree(error) ? buffer->bytes : NULL;
}

void gpu_unmap_buffer(gpu_device *device, gpu_buffer *buffer) {
    (void)device, (void)buffer;
}

bool gpu_read_buffer(gpu_device *device, const gpu_buffer *buffer, void *bytes, size_t size, gpu_error *error) {
    (void)device;
    assert(size <= buffer->size);
    memcpy(bytes, buffer->bytes, size);
    return agree(error);
}

gpu_image *gpu_create_image(gpu_device *device, const gpu_image_descriptor *descriptor, gpu_error *error) {
    (void)device;
    gpu_image_descriptor image = *descriptor;
    assert(image.cube + (image.layers > 0) + (image.depth > 0) + (image.use == GPU_IMAGE_TARGET) <= 1);
    gpu_image *made = gpu_complete_image(&image, &recording.capabilities, error) ? make(sizeof *made, error) : NULL;
    if (made) {
        uint8_t red = image.levels[0] ? *(const uint8_t *)image.levels[0] : 0;
        *made = (gpu_image){ image.width,  image.height,      image.samples,  red,
                             image.format, image.level_count, ++last_revision };
    }
    return made;
}

void gpu_destroy_image(gpu_device *device, gpu_image *image) {
    unmake(device, image);
}

void gpu_write_image(gpu_device *device, gpu_image *image, int level, gpu_rectangle part, const void *texels) {
    (void)device;
    assert(part.x + part.width <= gpu_level_side(image->width, level));
    assert(part.y + part.height <= gpu_level_side(image->height, level));
    recording.image_writes++;
    image->red = level || part.x || part.y ? image->red : *(const uint8_t *)texels;
    image->revision = ++last_revision;
}

void gpu_copy_image(gpu_device *device, const gpu_image *from, gpu_image *to, int x, int y) {
    (void)device, (void)x, (void)y;
    assert(from != to && from->format == to->format && from->samples == 1 && to->samples == 1);
    to->revision = ++last_revision;
}

void gpu_generate_mipmaps(gpu_device *device, gpu_image *image) {
    (void)device;
    assert(image->samples == 1 && (image->format == GPU_RGBA8 || image->format == GPU_RGBA16F));
    recording.mipmaps_generated++;
}

int gpu_sample_count(gpu_device *device, gpu_format format, int wanted) {
    (void)device, (void)format;
    return wanted < 4 ? 1 : 4;
}

void gpu_resolve(gpu_device *device, const gpu_image *from, gpu_image *to) {
    (void)device;
    assert(from->width == to->width && from->height == to->height && from->samples > 1 && to->samples == 1);
}

bool gpu_read_image(gpu_device *device, const gpu_image *image, uint8_t *rgba, gpu_error *error) {
    (void)device;
    assert(image->samples == 1);
    memset(rgba, 0, 4 * (size_t)image->width * (size_t)image->height);
    return agree(error);
}

const gpu_sampler *gpu_get_sampler(gpu_device *device, const gpu_sampler_descriptor *descriptor, gpu_error *error) {
    gpu_sampler_descriptor complete = gpu_complete_sampler(descriptor);
    return agree(error) ? &device->samplers[gpu_sampler_index(&complete)] : NULL;
}

gpu_program *gpu_create_program(gpu_device *device, const gpu_program_descriptor *descriptor, gpu_error *error) {
    (void)device;
    gpu_program *program = make(sizeof *program, error);
    if (program && descriptor->code[STAGE_FRAGMENT].size) {
        snprintf(program->code, sizeof program->code, "%s", (const char *)descriptor->code[STAGE_FRAGMENT].data);
    }
    return program;
}

void gpu_destroy_program(gpu_device *device, gpu_program *program) {
    unmake(device, program);
}

// There is nothing to compile, so no caller need watch the time.
bool gpu_start_program(gpu_device *device, gpu_program *program) {
    (void)device;
    recording.programs_started += !program->is_started;
    program->is_started = true;
    return false;
}

bool gpu_program_is_started(const gpu_program *program) {
    return program->is_started;
}

// The code "slow" is never ready.
bool gpu_program_is_ready(const gpu_device *device, const gpu_program *program) {
    (void)device;
    assert(program->is_started);
    return program->is_finished || !(recording.is_compiling || strcmp(program->code, "slow") == 0);
}

// It refuses the code "bad".
bool gpu_finish_program(gpu_device *device, gpu_program *program, gpu_error *error) {
    gpu_start_program(device, program);
    recording.programs_finished += !program->is_finished;
    program->is_finished = strcmp(program->code, "bad") != 0 || gpu_fail(error, "the driver refused the shader");
    return program->is_finished;
}

// One piece of a graphics API's state, which takes a value only when the draw is marked as changing it.
static void apply(uint64_t *held, uint64_t wanted, bool marked) {
    recording.changes += marked;
    recording.repeated_changes += marked && *held == wanted;
    *held = marked ? wanted : *held;
    recording.missed_changes += *held != wanted;
}

static void apply_if_any(uint64_t *held, const void *resource, bool marked) {
    if (resource || marked) {
        apply(held, (uintptr_t)resource, marked);
    }
}

typedef struct {
    uint64_t program, vertices, indices, primitive, blend, depth, raster, blocks[STAGE_END], images[GPU_MAX_BINDINGS];
} api_state;

static void follow(api_state *held, const gpu_draw *draw, gpu_changes changes) {
    const gpu_pipeline *state = &draw->pipeline;
    apply(&held->program, (uintptr_t)state->program, changes.state & CHANGE_PROGRAM);
    apply(&held->vertices, (uintptr_t)draw->vertices, changes.state & CHANGE_VERTICES);
    apply(&held->primitive, state->primitive, changes.state & CHANGE_PRIMITIVE);
    apply(&held->blend, 4U * state->blend + 2U * state->no_color_write + state->alpha_to_coverage,
          changes.state & CHANGE_BLEND);
    uint64_t stencil = 0;
    memcpy(&stencil, &state->stencil, sizeof state->stencil);
    apply(&held->depth, stencil << 8 | (2U * state->depth_compare + state->depth_write), changes.state & CHANGE_DEPTH);
    apply(&held->raster,
          16U * (uint32_t)state->depth_bias + 4U * state->cull + 2U * state->mirrored + state->depth_clamp,
          changes.state & CHANGE_RASTER);
    apply_if_any(&held->indices, draw->elements.buffer, changes.state & CHANGE_INDICES);
    for (int stage = STAGE_VERTEX; stage < STAGE_END; stage++) {
        apply_if_any(&held->blocks[stage], draw->blocks[stage].size ? draw->blocks[stage].data : NULL,
                     changes.state & (unsigned)CHANGE_BLOCK << stage);
    }
    for (size_t slot = 0; slot < draw->binding_count; slot++) {
        apply_if_any(&held->images[slot], draw->bindings[slot].image, changes.bindings >> slot & 1);
    }
}

static void check_draw(const gpu_pass *pass, const gpu_draw *draw) {
    const gpu_elements *elements = &draw->elements;
    assert(draw->pipeline.program && draw->instance_count && pass->constants);
    assert(!elements->buffer ||
           ((size_t)elements->first + elements->count) * elements->index_size <= elements->buffer->size);
    assert(!draw->instances || draw->instance_offset + (size_t)draw->instance_count * draw->instances->stride <=
                                   draw->instances->buffer->size);
    for (size_t slot = 0; slot < draw->binding_count; slot++) {
        const gpu_binding *binding = &draw->bindings[slot];
        assert(!binding->image || (binding->sampler && binding->image != pass->color && binding->image != pass->depth));
    }
}

bool gpu_submit(gpu_device *device, const gpu_pass *pass, gpu_error *error) {
    assert(pass->color || pass->depth);
    assert(!pass->color || !pass->depth ||
           (pass->color->width == pass->depth->width && pass->color->height == pass->depth->height &&
            pass->color->samples == pass->depth->samples));
    assert(!pass->reversed_depth || recording.capabilities.reversed_depth);
    if (pass->color) {
        pass->color->revision = ++last_revision;
    }
    recording.pass = *pass;
    recording.pass_count++;
    recording.changes = recording.repeated_changes = recording.missed_changes = 0;
    api_state held;
    memset(&held, 0xFF, sizeof held);
    gpu_tracker tracker = { 0 };
    for (size_t index = 0; index < pass->draw_count; index++) {
        check_draw(pass, &pass->draws[index]);
        recording.instances_drawn += pass->draws[index].instance_count;
        recording.programs_started_by_draws += !pass->draws[index].pipeline.program->is_started;
        gpu_start_program(device, pass->draws[index].pipeline.program);
        follow(&held, &pass->draws[index], gpu_track(&tracker, &pass->draws[index]));
    }
    return agree(error);
}

bool gpu_present(gpu_device *device, const gpu_image *picture, gpu_error *error) {
    (void)device, (void)picture;
    return agree(error);
}

const float *recorded_instance(const gpu_draw *draw, size_t instance) {
    assert(instance < draw->instance_count);
    return (const float *)(draw->instances->buffer->bytes + draw->instance_offset + instance * draw->instances->stride);
}
