// Screen-space ambient occlusion. It is worked out from the depths before any surface is shaded, so that kiln_shade can
// dim the indirect light alone. tools/shader/glsl/occlusion.glsl reads it.
#include "render/passes.h"
#include "render/screen.h"

static bool if_opaque(const object_batch *batch, gpu_pipeline *pipeline) {
    return batch->queue == QUEUE_OPAQUE && !pipeline->alpha_to_coverage && pipeline->primitive == GPU_TRIANGLES;
}

static bool if_not_lightmapped(const object_batch *batch, gpu_pipeline *pipeline) {
    return if_opaque(batch, pipeline) && !(batch->flags & BATCH_LIGHTMAPPED);
}

static gpu_image *draw_depths(renderer *self, const planned_view *view, pass_style style) {
    gpu_pass pass = { .depth = pass_take_image(self, view->width, view->height, GPU_DEPTH32F, 1),
                      .clear_depth = true,
                      .constants = &view->constants };
    return pass.depth && pass_draw_listed(self, pass, 0, self->list.draws.count, style) ? pass.depth : NULL;
}

// Gives the filter's source back to the pool. NULL on failure, or if that source is.
static gpu_image *filter_at_half_size(renderer *self, const planned_view *view, screen_filter filter) {
    int width = (view->width + 1) / 2, height = (view->height + 1) / 2;
    gpu_image *image = filter.source ? pass_take_image(self, width, height, GPU_RGBA16F, 1) : NULL;
    if (!image || !screen_draw_filter(self, view, &filter, whole_area(image, width, height))) {
        return NULL;
    }
    pool_give_back(&self->pool, filter.source);
    return image;
}

bool ambient_occlusion_draw(renderer *self, planned_view *view) {
    view->constants.occlusion_radius = view->settings.ambient_occlusion_radius;
    gpu_image *depths = draw_depths(self, view, (pass_style){ FRAGMENT_NONE, if_opaque });
    gpu_image *moving =
        depths && self->bake ? draw_depths(self, view, (pass_style){ FRAGMENT_NONE, if_not_lightmapped }) : depths;
    screen_filter horizons = { .effect = "occlusion.effect",
                               .source = depths,
                               .second = { moving, self->exact }, // WebGL reads zeros from a depth that is filtered
                               .settings = { view->constants.depth_reversed } };
    gpu_image *image = moving ? filter_at_half_size(self, view, horizons) : NULL;
    for (int axis = 0; axis < 2; axis++) {
        screen_filter blur = { .effect = "occlusion_blur.effect", .source = image };
        blur.settings[axis] = 1;
        image = filter_at_half_size(self, view, blur);
    }
    self->images[IMAGE_AMBIENT_OCCLUSION].image = image;
    return image;
}
