#include "render/warm_up.h"

#include "render/passes.h"
#include "render/shadows.h"

#include <stdlib.h>

enum {
    ZEROS_SIZE = 1024 // bytes: enough for three of any vertex, and for any instance
};

view_traits view_traits_of(const kiln_view *view, bool lights_cast, bool has_bake) {
    return (view_traits){ .hdr = view_needs_hdr(view),
                          .shadows = view->light.shadows || lights_cast,
                          .peels = view->transparency == KILN_TRANSPARENCY_PER_PIXEL,
                          .copies_depth = view->post_count > 0 || view->ambient_occlusion,
                          .is_baked = has_bake || view->ambient_occlusion,
                          .orthographic = view->camera.height > 0,
                          .environment = view->environment.asset.id };
}

vertex_layout vertex_layout_of(const loaded_mesh *mesh, bool deformed) {
    vertex_layout layout = { .stride = mesh->vertices.stride, .deformed = deformed };
    memcpy(layout.attributes, mesh->vertices.attributes, sizeof layout.attributes);
    return layout;
}

unsigned warm_up_variants(const drawable_effect *effect, const view_traits *view) {
    bool casts = view->shadows && effect->casts_shadows, is_translucent = effect_is_translucent(effect);
    bool is_baked =
        view->is_baked && effect->programs[false][FRAGMENT_BAKED] != effect->programs[false][FRAGMENT_PLAIN];
    bool peels = view->peels && effect->pipeline.blend != GPU_BLEND_NONE, writes_depth = effect->pipeline.depth_write;
    const bool is_used[FRAGMENT_VARIANT_END] = {
        [FRAGMENT_PLAIN] = !is_baked,
        [FRAGMENT_PEELED] = peels,
        [FRAGMENT_NONE] = (casts && !is_translucent) || (view->copies_depth && writes_depth),
        [FRAGMENT_SHADOW] = casts && is_translucent,
        [FRAGMENT_PREPASS] = writes_depth && !is_translucent && effect_reads_image(effect, IMAGE_LAMPS),
        [FRAGMENT_BAKED] = is_baked,
        [FRAGMENT_BAKED_PEELED] = is_baked && peels,
    };
    unsigned variants = 0;
    for (fragment_variant variant = FRAGMENT_PLAIN; variant < FRAGMENT_VARIANT_END; variant++) {
        variants |= (unsigned)is_used[variant] << variant;
    }
    return variants;
}

size_t warm_up_list_built_ins(renderer *self, const kiln_view *view, bool shadows,
                              gpu_program *programs[MAX_VIEW_PROGRAMS]) {
    bool hdr = view_needs_hdr(view), multisampled = self->samples > 1;
    const struct {
        bool is_used;
        const char *name;
        fragment_variant variant;
    } choices[MAX_VIEW_PROGRAMS] = {
        { view->environment.asset.id && !view->environment.hidden, "sky.effect", FRAGMENT_PLAIN },
        { hdr && multisampled && !gpu_get_capabilities(self->device)->hides_samples, "resolve.effect", FRAGMENT_PLAIN },
        { hdr && !view->color_grading.id, "tone.effect", FRAGMENT_PLAIN },
        { view->color_grading.id != 0, "grade.effect", FRAGMENT_PLAIN },
        { view->bloom > 0, "bloom_down.effect", FRAGMENT_PLAIN },
        { view->bloom > 0, "bloom_up.effect", FRAGMENT_PLAIN },
        { view->post_count > 0, "copy.effect", FRAGMENT_PLAIN },
        { view->transparency == KILN_TRANSPARENCY_PER_PIXEL && multisampled, "between.effect", FRAGMENT_PLAIN },
        { view->ambient_occlusion, "occlusion.effect", FRAGMENT_PLAIN },
        { view->ambient_occlusion, "occlusion_blur.effect", FRAGMENT_PLAIN },
        { shadows, "clear.effect", FRAGMENT_PLAIN },
        { shadows, "clear.effect", FRAGMENT_NONE },
    };
    size_t count = 0;
    for (size_t index = 0; index < MAX_VIEW_PROGRAMS; index++) {
        const drawable_effect *effect =
            choices[index].is_used ? built_in_effect(&self->built_ins, self->device, choices[index].name, self->error)
                                   : NULL;
        if (effect) {
            programs[count++] = effect->programs[false][choices[index].variant];
        }
    }
    return count;
}

// Makes the list one draw of the batch, whose vertices and instance are all zeros.
static bool list_one_draw(renderer *self, const object_batch *batch) {
    static const uint8_t zeros[ZEROS_SIZE];
    self->list.draws.count = 0;
    return pass_upload_instances(self, zeros, sizeof zeros) &&
           (ARRAY_PUSH(self->list.draws, ((listed_draw){ .batch = batch, .instance_count = 1 })) ||
            failure_out_of_memory(self->error));
}

static gpu_image *take_pixel(renderer *self, image_pool *pixels, gpu_format format, int samples) {
    return pool_take(pixels, self->device, (image_shape){ 1, 1, format, samples, 1 }, self->error);
}

static bool draw_as_caster(renderer *self, image_pool *pixels, bool transmits) {
    static const frame_block constants;
    gpu_pass pass = { .color = transmits ? take_pixel(self, pixels, GPU_RGBA8, 1) : NULL,
                      .depth = take_pixel(self, pixels, GPU_DEPTH32F, 1),
                      .constants = &constants };
    return pass.depth && (pass.color || !transmits) && shadows_draw_casters(self, NULL, pass, transmits);
}

static bool draw_as_surface(renderer *self, image_pool *pixels, const view_traits *traits, bool has_prepass) {
    planned_view view = { .settings.camera.height = traits->orthographic };
    if (!view_measure(&view, 1, 1, self->error)) {
        return false;
    }
    view.constants.occlusion_radius = traits->is_baked; // which makes the pass choose the baked variant
    if (traits->shadows && self->atlases[0].depth) {
        self->images[IMAGE_SHADOW_MAP].image = self->atlases[0].depth;
    }
    int samples = traits->hdr ? view_hdr_samples(self) : self->samples;
    gpu_pass pass = { .color = take_pixel(self, pixels, traits->hdr ? GPU_RGBA16F : GPU_RGBA8, samples),
                      .depth = take_pixel(self, pixels, depth_choose_mapping(self, &view), samples),
                      .constants = &view.constants };
    self->list.draws.items[0].has_prepass = has_prepass;
    return pass.color && pass.depth &&
           (!has_prepass || pass_draw_listed(self, pass, 0, 1, (pass_style){ .fragment = FRAGMENT_PREPASS })) &&
           pass_draw_listed(self, pass, 0, 1, (pass_style){ 0 });
}

bool warm_up_draw(renderer *self, const view_traits *view, view_images images, const drawable_material *material,
                  const vertex_layout *layout, fragment_variant variant) {
    bool is_surface = variant_is_main(variant) || (variant == FRAGMENT_PREPASS && view->may_have_prepass);
    bool is_caster = view->shadows && (variant == FRAGMENT_NONE || variant == FRAGMENT_SHADOW);
    if (!is_surface && !is_caster) {
        return true;
    }
    loaded_mesh mesh = { .vertex_count = 1,
                         .vertices = { .buffer = self->list.buffer, .stride = layout->stride },
                         .levels[0] = { .triangles.count = 3, .edges.count = 2 } };
    memcpy(mesh.vertices.attributes, layout->attributes, sizeof layout->attributes);
    object_batch batch = { .mesh = &mesh,
                           .material = material,
                           .flags = layout->deformed ? BATCH_DEFORMED : 0,
                           .value_vectors = material->effect->value_vectors };
    memcpy(self->images, self->blanks, sizeof self->images);
    if (images.environment && is_surface) {
        self->images[IMAGE_ENVIRONMENT].image = images.environment;
    }
    if (images.bake && is_surface) {
        self->images[IMAGE_BAKE] = (gpu_binding){ images.bake, self->smooth };
    }
    kiln_stats stats = self->stats;
    image_pool pixels = { 0 };
    bool drawn =
        list_one_draw(self, &batch) && (is_surface ? draw_as_surface(self, &pixels, view, variant == FRAGMENT_PREPASS)
                                                   : draw_as_caster(self, &pixels, variant == FRAGMENT_SHADOW));
    pool_reset(&pixels, self->device, true);
    free(pixels.items);
    self->list.draws.count = 0;
    self->stats = stats;
    return drawn;
}
