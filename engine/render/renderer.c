#include "render/passes.h"
#include "render/screen.h"
#include "render/shadows.h"

#include <math.h>
#include <stdlib.h>

enum {
    ATLAS_IDLE_FRAMES = 120 // after which one that no view has used is freed
};

static gpu_image *create_texel(renderer *self, gpu_format format, bool cube, const void *texels, gpu_error *cause) {
    gpu_image_descriptor image = { .width = 1, .height = 1, .format = format, .cube = cube, .levels = { texels } };
    return gpu_create_image(self->device, &image, cause);
}

static bool create_blank_images(renderer *self, gpu_error *cause) {
    static const uint8_t zeros[GPU_CUBE_FACES][4], white[4] = { 255, 255, 255, 255 };
    static const float nearest[2][4] = { { -1 }, { 2 } };
    gpu_image_descriptor depth = { .width = 1, .height = 1, .format = GPU_DEPTH32F, .use = GPU_IMAGE_TARGET };
    return (self->black = create_texel(self, GPU_RGBA8, false, zeros, cause)) &&
           (self->empty_table = create_texel(self, GPU_RGBA32F, false, zeros, cause)) &&
           (self->white = create_texel(self, GPU_RGBA8, false, white, cause)) &&
           (self->black_cube = create_texel(self, GPU_RGBA8, true, zeros, cause)) &&
           (self->nearest_depths[false] = create_texel(self, GPU_RGBA32F, false, nearest[false], cause)) &&
           (self->nearest_depths[true] = create_texel(self, GPU_RGBA32F, false, nearest[true], cause)) &&
           (self->farthest_depth = gpu_create_image(self->device, &depth, cause)) &&
           gpu_submit(self->device, &(gpu_pass){ .depth = self->farthest_depth, .clear_depth = true }, cause);
}

static const gpu_sampler *clamping_sampler(renderer *self, gpu_sampler_descriptor sampler, gpu_error *cause) {
    sampler.wrap_u = sampler.wrap_v = GPU_WRAP_CLAMP;
    return gpu_get_sampler(self->device, &sampler, cause);
}

static bool create_blanks(renderer *self, gpu_error *cause) {
    if (!create_blank_images(self, cause) ||
        !(self->smooth = clamping_sampler(self, (gpu_sampler_descriptor){ 0 }, cause)) ||
        !(self->exact = clamping_sampler(self, (gpu_sampler_descriptor){ .nearest = true }, cause)) ||
        !(self->comparing = clamping_sampler(self, (gpu_sampler_descriptor){ .compares = true }, cause))) {
        return false;
    }
    for (size_t which = 0; which < ENGINE_IMAGE_END; which++) {
        self->blanks[which] = (gpu_binding){ self->black, self->exact };
    }
    self->blanks[IMAGE_SHADOW_MAP] = (gpu_binding){ self->farthest_depth, self->comparing };
    self->blanks[IMAGE_SHADOW_TINT] = (gpu_binding){ self->white, self->smooth };
    self->blanks[IMAGE_ENVIRONMENT] = (gpu_binding){ self->black_cube, self->smooth };
    self->blanks[IMAGE_LAMPS].image = self->blanks[IMAGE_POSES].image = self->empty_table;
    self->blanks[IMAGE_SCREEN].sampler = self->smooth;
    self->blanks[IMAGE_DEPTH].image = self->blanks[IMAGE_PEEL_FAR].image = self->farthest_depth;
    self->blanks[IMAGE_PEEL_NEAR].image = self->nearest_depths[false];
    return true;
}

bool renderer_open(renderer *self, gpu_device *device, int samples, failure *error) {
    *self = (renderer){ .device = device, .error = error, .samples = gpu_sample_count(device, GPU_RGBA8, samples) };
    gpu_error cause;
    return draw_list_open(&self->list, device, error) && screen_open(self) &&
           (create_blanks(self, &cause) || renderer_fail(self, &cause)) &&
           (ARRAY_RESERVE(self->bindings, GPU_MAX_BINDINGS) || failure_out_of_memory(error));
}

void renderer_close(renderer *self) {
    gpu_image *images[] = { self->black,
                            self->white,
                            self->black_cube,
                            self->nearest_depths[false],
                            self->nearest_depths[true],
                            self->farthest_depth,
                            self->empty_table };
    for (size_t index = 0; index < sizeof images / sizeof *images; index++) {
        gpu_destroy_image(self->device, images[index]);
    }
    for (size_t index = 0; index < SHADOW_ATLAS_COUNT; index++) {
        shadow_atlas_close(&self->atlases[index], self->device);
    }
    pool_reset(&self->pool, self->device, true);
    draw_list_close(&self->list, self->device);
    built_ins_close(&self->built_ins, self->device);
    gpu_destroy_buffer(self->device, self->screen_buffer);
    gpu_destroy_buffer(self->device, self->screen_indices);
    objects_free(&self->objects);
    objects_free(&self->occluding_objects);
    for (size_t index = 0; index < self->occlusion_trees.count; index++) {
        free(self->occlusion_trees.items[index].nodes.items);
    }
    free(self->occlusion_trees.items);
    free(self->pool.items);
    free(self->sources.items);
    free(self->frusta.items);
    free(self->lights.items);
    free(self->view_lights.items);
    free(self->suns.items);
    free(self->light_table.texels.items);
    free(self->light_table.placed.items);
    free(self->light_table.runs.items);
    free(self->light_table.ends.items);
    free(self->shadowed.items);
    free(self->shadow_maps.items);
    free(self->block_sums.items);
    free(self->post_materials.items);
    free(self->poses.items);
    free(self->views.items);
    free(self->held_eyes.items);
    free(self->draws.items);
    free(self->bindings.items);
}

void renderer_begin(renderer *self, int width, int height) {
    pool_reset(&self->pool, self->device, width != self->width || height != self->height);
    for (shadow_atlas *atlas = self->atlases; atlas < self->atlases + SHADOW_ATLAS_COUNT; atlas++) {
        if (atlas->depth && atlas->idle_frames++ > ATLAS_IDLE_FRAMES) {
            shadow_atlas_close(atlas, self->device);
        }
    }
    objects_clear(&self->objects);
    self->width = width;
    self->height = height;
    self->color_target = NULL;
    self->bake = NULL;
    self->stats = (kiln_stats){ 0 };
    self->sources.count = self->frusta.count = self->lights.count = self->poses.count = self->views.count = 0;
    self->view_lights.count = self->suns.count = self->post_materials.count = 0;
}

// Levels of detail ignore the camera's small moves, so that one that trembles does not switch them to and fro.
static bool hold_eye(renderer *self, planned_view *view) {
    if (self->views.count == self->held_eyes.count) {
        return ARRAY_PUSH(self->held_eyes, view->pixels.eye);
    }
    float4 *held = &self->held_eyes.items[self->views.count];
    float4 moved = view->pixels.eye - *held;
    *held = sqrtf(dot3(moved, moved)) < view->settings.camera.near_plane / 4 ? *held : view->pixels.eye;
    view->pixels.eye = *held;
    return true;
}

bool renderer_add_view(renderer *self, planned_view *view) {
    view->first_light = self->view_lights.count;
    for (size_t index = 0; index < view->settings.lamp_count; index++) {
        if (!ARRAY_PUSH(self->view_lights, view->settings.lamps[index])) {
            return failure_out_of_memory(self->error);
        }
        if (!light_complete(&self->view_lights.items[view->first_light + index], self->error)) {
            return false;
        }
    }
    return view_plan(self, view) &&
           ((hold_eye(self, view) && ARRAY_PUSH(self->views, *view)) || failure_out_of_memory(self->error));
}

bool renderer_add_light(renderer *self, const kiln_lamp *light) {
    kiln_lamp whole = *light;
    return light_complete(&whole, self->error) &&
           (ARRAY_PUSH(self->lights, whole) || failure_out_of_memory(self->error));
}

bool renderer_add_sun(renderer *self, const kiln_light *sun) {
    return ARRAY_PUSH(self->suns, *sun) || failure_out_of_memory(self->error);
}

bool renderer_add_source(renderer *self, object_source source) {
    return ARRAY_PUSH(self->sources, source) || failure_out_of_memory(self->error);
}

float4 *renderer_pose_room(renderer *self, size_t texel_count, uint32_t *first) {
    if (!ARRAY_RESERVE(self->poses, table_room(self->poses.count + texel_count))) {
        failure_out_of_memory(self->error);
        return NULL;
    }
    *first = (uint32_t)self->poses.count;
    self->poses.count += texel_count;
    return &self->poses.items[*first];
}

static void plan_cascades(renderer *self) {
    for (size_t index = 0; index < self->views.count; index++) {
        cascades_plan(self, &self->views.items[index]);
    }
}

static bool gather_from_sources(renderer *self) {
    size_t light_count = self->lights.count;
    bool gathered = occluders_find(self);
    for (size_t index = 0; gathered && index < self->views.count; index++) {
        const planned_view *view = &self->views.items[index];
        gathered = (ARRAY_PUSH(self->frusta, view->viewpoint.frustum) || failure_out_of_memory(self->error)) &&
                   casters_list_frusta(self, view);
    }
    for (size_t index = 0; gathered && index < self->sources.count; index++) {
        object_source source = self->sources.items[index];
        gathered = source.gather(source.data, self->frusta.items, self->frusta.count);
    }
    occluders_review(self);
    // A new light may take room in the atlas from the sun.
    if (self->lights.count != light_count) {
        plan_cascades(self);
    }
    return gathered;
}

static bool draw_views(renderer *self, bool with_targets) {
    for (size_t index = 0; index < self->views.count; index++) {
        planned_view *view = &self->views.items[index];
        if ((view->target != NULL) == with_targets && !view_draw(self, view)) {
            return false;
        }
    }
    return true;
}

bool renderer_draw(renderer *self) {
    if (!suns_place(self)) {
        return false;
    }
    self->images[IMAGE_POSES] = self->blanks[IMAGE_POSES];
    plan_cascades(self);
    return (!self->sources.count || gather_from_sources(self)) &&
           (!self->poses.count || pass_bind_table(self, IMAGE_POSES, self->poses.items, self->poses.count)) &&
           draw_views(self, true) && draw_views(self, false);
}
