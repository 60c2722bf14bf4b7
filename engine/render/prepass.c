// Decides which draws get a depth pre-pass, so that a pixel is lit about once however many surfaces cover it.
//
// A pre-pass costs a draw's vertices again, and a cheap fragment for each sample. So it is only for lit surfaces, in a
// view where they pile up, and not for triangles so small that the vertices are the cost.
#include "render/passes.h"

static const float MIN_OVERDRAW = 2;
static const float MIN_PIXELS_TO_A_TRIANGLE = 4;
// A cut-out, such as a tree, is usually many layers deep within its own bounds.
static const float CUT_OUT_LAYERS = 3;

// Both passes must give each sample the same depth and the same coverage.
static bool can_have_prepass(const object_batch *batch) {
    const drawable_effect *effect = batch->material->effect;
    return effect->can_reverse_depth && !effect->pipeline.alpha_to_coverage &&
           effect->pipeline.depth_compare == GPU_LESS_EQUAL && batch->material->primitive == GPU_TRIANGLES &&
           !(batch->flags & BATCH_WIREFRAME) &&
           effect->programs[false][FRAGMENT_PREPASS] != effect->programs[false][FRAGMENT_PLAIN];
}

static float layers_of(const listed_draw *draw) {
    return draw->coverage * (draw->batch->material->effect->discards ? CUT_OUT_LAYERS : 1);
}

static bool gains_by_prepass(const listed_draw *draw, const planned_view *view) {
    float triangles = (float)draw->batch->mesh->levels[draw->level].triangles.count / 3 * (float)draw->instance_count;
    return layers_of(draw) * (float)view->width * (float)view->height > MIN_PIXELS_TO_A_TRIANGLE * triangles;
}

// What a stencil writer marks depends on the depths that are there before it. On some software drivers, so does the
// point at which a pixel is shaded. Occlusion culling changes the choice made here, and must not change the picture.
static bool allows_prepass(const renderer *self) {
    return !(self->objects.needs & NEEDS_STENCIL) &&
           !(self->sources.count && gpu_get_capabilities(self->device)->centroid_follows_depth);
}

bool prepass_choose(renderer *self, const planned_view *view) {
    listed_draw *draws = self->list.draws.items;
    float overdraw = 0;
    for (size_t index = 0; index < self->list.draws.count; index++) {
        overdraw += draws[index].coverage > 0 ? layers_of(&draws[index]) : 0;
    }
    if (!(overdraw > MIN_OVERDRAW) || !allows_prepass(self)) {
        return false;
    }
    bool any = false;
    for (size_t index = 0; index < self->list.draws.count; index++) {
        draws[index].has_prepass = gains_by_prepass(&draws[index], view) && can_have_prepass(draws[index].batch);
        any |= draws[index].has_prepass;
    }
    return any;
}
