// From listed draws to what the GPU layer takes.
#include "render/passes.h"

bool renderer_fail(renderer *self, const gpu_error *cause) {
    return failure_set(self->error, KILN_ERROR_DEVICE, "%s", cause->text);
}

bool pass_submit(renderer *self, const gpu_pass *pass) {
    gpu_error cause;
    self->stats.draw_calls += (uint32_t)pass->draw_count;
    self->bindings.count = 0;
    bool does_nothing = !pass->draw_count && !pass->clear_color && !pass->clear_depth;
    return does_nothing || gpu_submit(self->device, pass, &cause) || renderer_fail(self, &cause);
}

static const gpu_binding *with_engine_images(renderer *self, const drawable_material *material,
                                             const loaded_mesh *mesh) {
    const drawable_effect *effect = material->effect;
    gpu_binding *bindings = &self->bindings.items[self->bindings.count];
    self->bindings.count += effect->sampler_count;
    for (size_t slot = 0; slot < effect->sampler_count; slot++) {
        engine_image which = effect->engine_images[slot];
        bindings[slot] = which == IMAGE_OF_MATERIAL ? material->textures[slot] : self->images[which];
        if (which == IMAGE_MORPHS && mesh && mesh->morphs) {
            bindings[slot].image = mesh->morphs;
        } else if (which == IMAGE_SHADOW_TINT && effect_is_translucent(effect)) {
            bindings[slot] = self->blanks[which];
        }
    }
    return bindings;
}

gpu_draw pass_material_draw(renderer *self, const drawable_material *material, const loaded_mesh *mesh) {
    const drawable_effect *effect = material->effect;
    gpu_draw draw = {
        .pipeline = effect->pipeline,
        .blocks = { [STAGE_VERTEX] = material->blocks[STAGE_VERTEX],
                    [STAGE_FRAGMENT] = material->blocks[STAGE_FRAGMENT] },
        .bindings = effect->engine_images_used ? with_engine_images(self, material, mesh) : material->textures,
        .binding_count = effect->sampler_count,
    };
    draw.pipeline.program = effect->programs[false][FRAGMENT_PLAIN];
    return draw;
}

// An effect that has no baked variant draws as it does elsewhere.
static fragment_variant variant_for(const gpu_pass *pass, const drawable_effect *effect, fragment_variant fragment) {
    bool wants_baked = pass->color && (pass->constants->bake_cells[0] != 0 || pass->constants->occlusion_radius != 0);
    fragment_variant baked = fragment == FRAGMENT_PLAIN    ? FRAGMENT_BAKED
                             : fragment == FRAGMENT_PEELED ? FRAGMENT_BAKED_PEELED
                                                           : fragment;
    return wants_baked && effect->programs[false][baked] != effect->programs[false][FRAGMENT_PLAIN] ? baked : fragment;
}

static gpu_draw draw_of(renderer *self, const gpu_pass *pass, const listed_draw *listed, fragment_variant fragment) {
    const object_batch *batch = listed->batch;
    const mesh_detail *level = &batch->mesh->levels[listed->level];
    bool deformed = batch->flags & BATCH_DEFORMED;
    gpu_draw draw = pass_material_draw(self, batch->material, batch->mesh);
    draw.pipeline.program =
        batch->material->effect->programs[deformed][variant_for(pass, batch->material->effect, fragment)];
    draw.pipeline.primitive = batch->flags & BATCH_WIREFRAME ? GPU_LINES : batch->material->primitive;
    draw.pipeline.mirrored = batch->flags & BATCH_MIRRORED;
    draw.pipeline.cull = batch->flags & BATCH_SHOWS_BACK ? GPU_CULL_NONE : draw.pipeline.cull;
    if (listed->has_prepass && fragment == FRAGMENT_PLAIN) {
        draw.pipeline.depth_compare = GPU_EQUAL;
        draw.pipeline.depth_write = false;
    }
    draw.vertices = &batch->mesh->vertices;
    draw.elements = draw.pipeline.primitive == GPU_LINES ? level->edges : level->triangles;
    if (draw.pipeline.primitive == GPU_POINTS) {
        draw.elements = (gpu_elements){ .count = batch->mesh->vertex_count };
    }
    draw.instances = &self->list.streams[tail_of(batch->flags)][batch->value_vectors];
    draw.instance_offset = listed->instance_offset;
    draw.instance_count = listed->instance_count;
    return draw;
}

// The depth offset is one of a pass's constants, so the pass is cut wherever that changes.
static bool submit_reversed(renderer *self, gpu_pass pass) {
    frame_block constants = *pass.constants;
    size_t count = pass.draw_count;
    pass.constants = &constants;
    pass.reversed_depth = true;
    pass.draw_count = 0;
    for (size_t index = 0; index < count; index++, pass.draw_count++) {
        gpu_draw *draw = &self->draws.items[index];
        float offset = depth_reverse_pipeline(&draw->pipeline);
        if (offset != constants.depth_offset) {
            if (!pass_submit(self, &pass)) {
                return false;
            }
            pass.clear_color = pass.clear_depth = false;
            pass.draws = draw;
            pass.draw_count = 0;
            constants.depth_offset = offset;
        }
    }
    return pass_submit(self, &pass);
}

bool pass_draw_listed(renderer *self, gpu_pass pass, size_t first, size_t end, pass_style style) {
    bool is_prepass = style.fragment == FRAGMENT_PREPASS;
    size_t binding_count = 0;
    for (size_t index = first; index < end; index++) {
        binding_count += self->list.draws.items[index].batch->material->effect->sampler_count;
    }
    if (!ARRAY_RESERVE(self->draws, end - first) || !ARRAY_RESERVE(self->bindings, binding_count)) {
        return failure_out_of_memory(self->error);
    }
    pass.draws = self->draws.items;
    pass.draw_count = 0;
    for (size_t index = first; index < end; index++) {
        const listed_draw *listed = &self->list.draws.items[index];
        gpu_draw *draw = &self->draws.items[pass.draw_count];
        *draw = draw_of(self, &pass, listed, style.fragment);
        draw->pipeline.no_color_write |= is_prepass;
        pass.draw_count +=
            is_prepass ? listed->has_prepass : !style.adjust || style.adjust(listed->batch, &draw->pipeline);
    }
    return pass.constants->depth_reversed != 0 ? submit_reversed(self, pass) : pass_submit(self, &pass);
}

gpu_image *pass_resolve(renderer *self, const gpu_image *color, int width, int height) {
    gpu_image *resolved = pass_take_image(self, width, height, GPU_RGBA8, 1);
    if (resolved) {
        gpu_resolve(self->device, color, resolved);
        pool_give_back(&self->pool, color);
    }
    return resolved;
}

bool pass_upload_instances(renderer *self, const void *bytes, size_t size) {
    gpu_error cause;
    void *room = gpu_map_buffer(self->device, self->list.buffer, size, &cause);
    if (!room) {
        return renderer_fail(self, &cause);
    }
    memcpy(room, bytes, size);
    gpu_unmap_buffer(self->device, self->list.buffer);
    return true;
}

bool pass_bind_table(renderer *self, engine_image which, const float4 *texels, size_t count) {
    size_t rows = table_room(count) / TABLE_WIDTH;
    int height = 1;
    while ((size_t)height < rows && height < 2 * GPU_MAX_IMAGE_SIZE) {
        height *= 2;
    }
    gpu_image *image = pass_take_image(self, TABLE_WIDTH, height, GPU_RGBA32F, 1);
    if (image) {
        gpu_write_image(self->device, image, 0, (gpu_rectangle){ 0, 0, TABLE_WIDTH, (int)rows }, texels);
        self->images[which].image = image;
    }
    return image;
}

static gpu_image *cleared_color_target(renderer *self) {
    gpu_pass clearing = { .color = pass_take_image(self, self->width, self->height, GPU_RGBA8, 1),
                          .clear_color = true,
                          .clear_value = { 0, 0, 0, 1 } };
    return clearing.color && pass_submit(self, &clearing) ? clearing.color : NULL;
}

gpu_image *renderer_color_target(renderer *self) {
    if (!self->color_target) {
        self->color_target = cleared_color_target(self);
    } else if (!self->color_target_is_resolved) {
        self->color_target = pass_resolve(self, self->color_target, self->width, self->height);
    }
    self->color_target_is_resolved = true;
    return self->color_target;
}
