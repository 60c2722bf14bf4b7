#include "render/overlay.h"

#include "render/objects_add.h"
#include "render/passes.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

_Static_assert(sizeof(overlay_quad) == (TRANSFORM_ROWS + 1) * sizeof(float4), "a quad is a transform and one value");

// Two triangles. The first two corners are also a line along X.
static const float corners[][2] = { { 0, 0 }, { 1, 0 }, { 0, 1 }, { 0, 1 }, { 1, 0 }, { 1, 1 } };

static bool prepare_corners(overlay *self, renderer *render) {
    if (self->corners) {
        return true;
    }
    gpu_error cause;
    gpu_buffer_descriptor buffer = { .bytes = { (const uint8_t *)corners, sizeof corners } };
    self->corners = gpu_create_buffer(render->device, &buffer, &cause);
    self->line = (loaded_mesh){
        .center = { 0.5F, 0, 0 },
        .half_size = { 0.5F, 0, 0 },
        .level_count = 1,
        .vertex_count = 2,
        .vertices = { self->corners, sizeof *corners, .attributes[ATTRIBUTE_POSITION] = { GPU_FLOAT2, 0 } },
        .levels = { { .edges.count = 2 } },
    };
    return self->corners || renderer_fail(render, &cause);
}

void overlay_clear(overlay *self) {
    self->quads.count = self->runs.count = 0;
}

void overlay_close(overlay *self, gpu_device *device) {
    gpu_destroy_buffer(device, self->corners);
    free(self->quads.items);
    free(self->runs.items);
}

// False for NaN, too.
static bool shows(const overlay_quad *quad, const renderer *render) {
    const float size[2] = { (float)render->width, (float)render->height };
    bool overlaps = true;
    for (int axis = 0; axis < 2; axis++) {
        float middle = quad->corner[axis] + (quad->across[axis] + quad->down[axis]) / 2;
        float reach = (fabsf(quad->across[axis]) + fabsf(quad->down[axis])) / 2;
        overlaps &= middle + reach > 0 && middle - reach < size[axis];
    }
    return overlaps && fabsf(quad->across[0] * quad->down[1] - quad->across[1] * quad->down[0]) > 0;
}

bool overlay_add(overlay *self, renderer *render, const overlay_quad *quad, const loaded_texture *texture) {
    if (!shows(quad, render)) {
        return true;
    }
    overlay_run *run = self->runs.count ? &self->runs.items[self->runs.count - 1] : NULL;
    bool joins = run && (!texture || !run->texture.image || run->texture.image == texture->image);
    if (!ARRAY_RESERVE(self->quads, self->quads.count + 1) || (!joins && !ARRAY_PUSH(self->runs, (overlay_run){ 0 }))) {
        return failure_out_of_memory(render->error);
    }
    run = &self->runs.items[self->runs.count - 1];
    run->texture = texture ? (gpu_binding){ texture->image, texture->sampler } : run->texture;
    run->count++;
    self->quads.items[self->quads.count++] = *quad;
    return true;
}

bool overlay_add_line(overlay *self, renderer *render, const float from[3], const float to[3], const float color[4]) {
    if (!self->line_material.effect) {
        const drawable_effect *effect =
            built_in_effect(&render->built_ins, render->device, "line.effect", render->error);
        if (!effect || !prepare_corners(self, render)) {
            return false;
        }
        self->line_material = (drawable_material){ .effect = effect, .primitive = GPU_LINES };
    }
    float transform[16] = { to[0] - from[0], to[1] - from[1], to[2] - from[2], [12] = from[0], from[1], from[2], 1 };
    float4 values[MAX_VALUE_VECTORS] = { { color[0], color[1], color[2], color[3] } };
    render_object line = {
        .mesh = &self->line, .material = &self->line_material, .transform = transform, .values = values
    };
    return objects_add(&render->objects, &line) || failure_out_of_memory(render->error);
}

bool overlay_draw(overlay *self, renderer *render) {
    if (self->quads.count == 0) {
        return true;
    }
    drawable_material material = { .effect = built_in_effect(&render->built_ins, render->device, "overlay.effect",
                                                             render->error) };
    gpu_image *color = material.effect ? renderer_color_target(render) : NULL;
    if (!color || !prepare_corners(self, render) ||
        !pass_upload_instances(render, self->quads.items, self->quads.count * sizeof(overlay_quad))) {
        return false;
    }
    if (!ARRAY_RESERVE(render->draws, self->runs.count) ||
        !ARRAY_RESERVE(render->bindings, self->runs.count * material.effect->sampler_count)) {
        return failure_out_of_memory(render->error);
    }
    const gpu_binding blank = { render->white, render->exact };
    uint32_t offset = 0;
    for (size_t index = 0; index < self->runs.count; index++) {
        const overlay_run *run = &self->runs.items[index];
        material.textures = run->texture.image ? &run->texture : &blank;
        gpu_draw *draw = &render->draws.items[index];
        *draw = pass_material_draw(render, &material, NULL);
        draw->vertices = &self->line.vertices;
        draw->elements.count = sizeof corners / sizeof *corners;
        draw->instances = &render->list.streams[TAIL_NONE][material.effect->value_vectors];
        draw->instance_offset = offset;
        draw->instance_count = run->count;
        offset += run->count * (uint32_t)sizeof(overlay_quad);
    }
    float width = (float)render->width;
    float height = (float)render->height;
    frame_block constants = { .viewport = { width, height, 1 / width, 1 / height } };
    return pass_submit(render, &(gpu_pass){ .color = color,
                                            .constants = &constants,
                                            .draws = render->draws.items,
                                            .draw_count = self->runs.count });
}
