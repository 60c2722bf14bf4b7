// Shadow maps for the sun, spot lights and point lights. tools/shader/glsl/shadows.glsl reads them.
#pragma once

#include "render/passes.h"

enum {
    FILTER_MARGIN = 5, // texels that the filter and the normal offset can stray
    CUBE_MARGIN = 2,   // the filter's alone, since a cube's face is chosen after the offset
};

static inline shadow_atlas *view_atlas(renderer *self, const planned_view *view) {
    size_t index = (size_t)(view - self->views.items);
    return &self->atlases[index < SHADOW_ATLAS_COUNT ? index : SHADOW_ATLAS_COUNT - 1];
}

// The tangent of half the angle that one of a cube's faces sees.
static inline float cube_face_slope(int size) {
    return 1 / (1 - 2.0F * CUBE_MARGIN / (float)size);
}

// ---- cascades.c ----

// Once the frame has all its lights.
void cascades_plan(const renderer *self, planned_view *view);

// ---- shadowed_lights.c ----

// The most texels across the lights' square of the view's atlas, which is 0 if none of its lights casts.
int shadowed_lights_room(const renderer *self, const planned_view *view);

// Fills in the renderer's `shadowed`. False when out of memory.
bool shadowed_lights_choose(renderer *self, const planned_view *view);

// A cube's faces are +X -X +Y -Y +Z -Z. The axis after a face's own runs across it, and the one after that runs up it.
render_viewpoint shadowed_light_viewpoint(const shadowed_light *shadowed, int map);

// ---- casters.c ----

// Around all that may show shadows in a frustum, which includes all that point and spot lights can light.
box casters_bound_receivers(const renderer *self, const planned_view *view, const view_frustum *frustum);

// Adds to the renderer's frusta some that hold every caster of the view's shadows.
bool casters_list_frusta(renderer *self, const planned_view *view);

// ---- shadow_signatures.c ----

// Marks the blocks of the renderer's shadow maps that have changed, which must then be drawn. False when out of memory.
bool shadow_maps_find_changes(renderer *self, const planned_view *view);

// ---- shadows.c ----

// Brings the view's atlas up to date, and binds it.
bool shadows_draw(renderer *self, planned_view *view);

// Draws the list in hand into a map's depth and, if it `transmits`, its colour. `light` is NULL for the sun.
bool shadows_draw_casters(renderer *self, const kiln_lamp *light, gpu_pass pass, bool transmits);
