// The passes of a view, and what they share.
#pragma once

#include "render/renderer.h"

// How a pass changes the draws that it takes from the list.
typedef struct {
    fragment_variant fragment;
    // Optional. It may change the pipeline, or give false to leave the draw out.
    bool (*adjust)(const object_batch *batch, gpu_pipeline *pipeline);
} pass_style;

// Submits `pass` with the list's draws from `first` up to `end`. FRAGMENT_PREPASS takes those that have a pre-pass.
bool pass_draw_listed(renderer *self, gpu_pass pass, size_t first, size_t end, pass_style style);

bool pass_submit(renderer *self, const gpu_pass *pass);

// The draw of a material, but for its geometry. Its bindings are good until the next pass.
gpu_draw pass_material_draw(renderer *self, const drawable_material *material, const loaded_mesh *mesh);

// Replaces the list's instances on the GPU with these, for a draw that is not the list's.
bool pass_upload_instances(renderer *self, const void *bytes, size_t size);

// Binds `texels` as one of the engine's images. The array has room up to the end of its last row of TABLE_WIDTH.
bool pass_bind_table(renderer *self, engine_image which, const float4 *texels, size_t count);

static inline size_t table_room(size_t texel_count) {
    return (texel_count + TABLE_WIDTH - 1) / TABLE_WIDTH * TABLE_WIDTH;
}

static inline gpu_image *pass_take_image(renderer *self, int width, int height, gpu_format format, int samples) {
    return pool_take(&self->pool, self->device, (image_shape){ width, height, format, samples, 1 }, self->error);
}

// An ordinary image with one sample, in place of one with several.
gpu_image *pass_resolve(renderer *self, const gpu_image *color, int width, int height);

static inline bool material_reads(const drawable_material *material, engine_image which) {
    return effect_reads_image(material->effect, which);
}

// ---- view_plan.c, view_draw.c ----

static inline unsigned view_groups(const planned_view *view) {
    return view->settings.groups ? view->settings.groups : 1U;
}

bool view_plan(const renderer *self, planned_view *view);
bool view_draw(renderer *self, planned_view *view);

// Whether it is drawn in floats, and with how many samples such a view is.
bool view_needs_hdr(const kiln_view *settings);
int view_hdr_samples(renderer *self);

// ---- reversed_depth.c ----

// Reverses the view's depth if it can, in its constants. Gives the format of its depth buffer.
gpu_format depth_choose_mapping(const renderer *self, planned_view *view);

// A float's steps are not those of the 24 bits that a depth bias counts, so that is given back for the shader to add.
float depth_reverse_pipeline(gpu_pipeline *pipeline);

// ---- lights.c ----

static inline size_t view_light_count(const renderer *self, const planned_view *view) {
    return view->settings.lamp_count + self->lights.count;
}

static inline const kiln_lamp *view_light(const renderer *self, const planned_view *view, size_t index) {
    size_t own = view->settings.lamp_count;
    return index < own ? &self->view_lights.items[view->first_light + index] : &self->lights.items[index - own];
}

// Makes each of the models' directional lights the sun or a distant light of each view.
bool suns_place(renderer *self);

// Each fills in the defaults, and refuses a value that is out of range.
bool view_complete(kiln_view *view, failure *error);
bool light_complete(kiln_lamp *light, failure *error);
// A sphere around all that it lights, with the radius in the last lane.
float4 light_sphere(const kiln_lamp *light);
bool light_is_seen(const kiln_lamp *light, const view_frustum *frustum);
// Whether all that it reaches is behind the view's occluders.
bool light_is_occluded(const planned_view *view, const kiln_lamp *light);
bool lights_bind(renderer *self, planned_view *view);

// ---- clusters.c ----

// Adds the lists of the placed lights to the table's texels, and describes the grid. False when out of memory.
bool clusters_write(light_table *table, const render_viewpoint *viewpoint, frame_block *constants);

// ---- sky.c ----

void sky_set_constants(planned_view *view);
// Binds the view's environment, and draws its sky in place of the image's clearing.
bool sky_draw(renderer *self, const planned_view *view, gpu_pass *pass);

// ---- scene_copy.c: each binds an engine image, flipped in Y as materials expect ----

// kiln_screen, from a colour target with the view's size and format.
bool scene_copy_color(renderer *self, const planned_view *view, const gpu_image *color);
// The same with mipmaps, from the target that the view's surfaces are being drawn into.
bool scene_copy_with_mipmaps(renderer *self, const planned_view *view, const gpu_image *color);
// kiln_depth, from the list's draws before `end`.
bool scene_copy_depth(renderer *self, const planned_view *view, size_t end);

// ---- occluders.c ----

// Gives an occlusion tree to the frustum of each view that asks for one.
bool occluders_find(renderer *self);
// Takes note of any objects that have been added since, and can show what the occluders hide.
void occluders_review(renderer *self);

// ---- prepass.c ----

// Marks the draws of the list in hand that are to have one. False if there are none.
bool prepass_choose(renderer *self, const planned_view *view);

// ---- baked_light.c: both need the frame to have a bake ----

void baked_light_bind(renderer *self, planned_view *view);
// Adds a ball for each light probe to what `pass` has drawn.
bool baked_light_draw_probes(renderer *self, gpu_pass pass);

// ---- ambient_occlusion.c: it works from the list in hand, and binds the result ----

bool ambient_occlusion_draw(renderer *self, planned_view *view);

// ---- surfaces.c: it draws the list in hand ----

bool surfaces_draw(renderer *self, const planned_view *view, gpu_pass pass);

// ---- post.c ----

const drawable_material *view_post_material(const renderer *self, const planned_view *view, size_t index);

// Each changes an image of floats in place.
bool post_draw(renderer *self, const planned_view *view, gpu_image *color);
bool bloom_draw(renderer *self, const planned_view *view, gpu_image *color);
