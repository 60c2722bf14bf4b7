#include "render/screen.h"

#include "render/passes.h"

#include <stddef.h>

typedef struct {
    float position[2], uv[2];
} screen_vertex;

// One triangle that covers the image, with v running upwards, and then the same with v running downwards. Post effects
// draw the first, since only from a first vertex of 0 do the two APIs count gl_VertexID alike.
static const screen_vertex corners[] = {
    { { -1, -1 }, { 0, 0 } }, { { 3, -1 }, { 2, 0 } }, { { -1, 3 }, { 0, 2 } },
    { { -1, -1 }, { 0, 1 } }, { { 3, -1 }, { 2, 1 } }, { { -1, 3 }, { 0, -1 } },
};

// A post effect's flat varyings come from vertex 0 on every device.
static bool create_indices(renderer *self, gpu_error *cause) {
    static const uint16_t rotated[] = { 1, 2, 0, 4, 5, 3 };
    if (!gpu_get_capabilities(self->device)->flat_from_last_vertex) {
        return true;
    }
    gpu_buffer_descriptor buffer = { .bytes = { (const uint8_t *)rotated, sizeof rotated }, .indices = true };
    self->screen_indices = gpu_create_buffer(self->device, &buffer, cause);
    return self->screen_indices;
}

bool screen_open(renderer *self) {
    gpu_error cause;
    gpu_buffer_descriptor buffer = { .bytes = { (const uint8_t *)corners, sizeof corners } };
    self->screen_buffer = gpu_create_buffer(self->device, &buffer, &cause);
    self->screen_vertices = (gpu_stream){
        .buffer = self->screen_buffer,
        .stride = sizeof *corners,
        .attributes = { [ATTRIBUTE_POSITION] = { GPU_FLOAT2, offsetof(screen_vertex, position) },
                        [ATTRIBUTE_UV] = { GPU_FLOAT2, offsetof(screen_vertex, uv) } },
    };
    return (self->screen_buffer && create_indices(self, &cause)) || renderer_fail(self, &cause);
}

static bool cover(renderer *self, const planned_view *view, gpu_draw draw, bool flip_y, screen_area area) {
    frame_block constants = view->constants;
    camera_set_constants(&view->viewpoint, area.part.width, area.part.height, &constants);
    memcpy(constants.view_projection, identity_columns, sizeof identity_columns);
    constants.depth_reversed = 0;
    draw.pipeline = (gpu_pipeline){ .program = draw.pipeline.program, .blend = draw.pipeline.blend };
    draw.vertices = &self->screen_vertices;
    draw.elements =
        (gpu_elements){ self->screen_indices, .first = flip_y ? 0 : 3, .count = 3, .index_size = sizeof(uint16_t) };
    draw.instance_count = 1;
    return pass_submit(
        self,
        &(gpu_pass){
            .color = area.image, .viewport = area.part, .constants = &constants, .draws = &draw, .draw_count = 1 });
}

bool screen_draw_filter(renderer *self, const planned_view *view, const screen_filter *filter, screen_area area) {
    gpu_binding textures[] = { { filter->source, filter->smooth ? self->smooth : self->exact }, filter->second };
    drawable_material material = {
        .effect = built_in_effect(&self->built_ins, self->device, filter->effect, self->error),
        .blocks[STAGE_FRAGMENT] = { (const uint8_t *)filter->settings, sizeof filter->settings },
        .textures = textures
    };
    if (!material.effect) {
        return false;
    }
    gpu_draw draw = pass_material_draw(self, &material, NULL);
    draw.pipeline.blend = (uint8_t)filter->blend;
    return cover(self, view, draw, filter->flip_y, area);
}

bool screen_draw_material(renderer *self, const planned_view *view, const drawable_material *material,
                          screen_area area) {
    float4 instance[TRANSFORM_ROWS + MAX_VALUE_VECTORS] = { { 1, 0, 0, 0 }, { 0, 1, 0, 0 }, { 0, 0, 1, 0 } };
    copy_value_vectors(&instance[TRANSFORM_ROWS], material->values, material->effect->value_vectors);
    if (!pass_upload_instances(self, instance, sizeof instance)) {
        return false;
    }
    gpu_draw draw = pass_material_draw(self, material, NULL);
    draw.instances = &self->list.streams[TAIL_NONE][material->effect->value_vectors];
    return cover(self, view, draw, true, area);
}
