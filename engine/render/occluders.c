// Chooses a view's occluders: the static objects that are nearest, and that are sure to be drawn solid where they
// stand.
#include "render/object_bounds.h"
#include "render/shadows.h"

#include <limits.h>

// An object that spans less of the image than this hides too little to be worth its edges.
static const float MIN_COVERAGE = 0.002F;

// A pixel at an edge is shaded a little beyond its surface, and a vertex shader may move one.
static const float LIT_MARGIN = 0.5F;

typedef struct {
    renderer *render;
    const planned_view *view;
    occlusion_tree *tree;
} occluder_choice;

static bool is_solid(const object_batch *batch) {
    const drawable_effect *effect = batch->material->effect;
    const gpu_pipeline *pipeline = &effect->pipeline;
    return batch->queue == QUEUE_OPAQUE && effect->layer == 0 && effect->keeps_shape && !effect->discards &&
           !pipeline->alpha_to_coverage && pipeline->depth_bias == 0 && pipeline->slope_bias == 0 &&
           batch->material->primitive == GPU_TRIANGLES && !(batch->flags & (BATCH_WIREFRAME | BATCH_DEFORMED));
}

static gpu_cull cull_of(const object_batch *batch) {
    gpu_cull cull = batch->material->effect->pipeline.cull;
    if (cull == GPU_CULL_NONE || !(batch->flags & BATCH_MIRRORED)) {
        return cull;
    }
    return cull == GPU_CULL_BACK ? GPU_CULL_FRONT : GPU_CULL_BACK;
}

// A mesh's occluders are those of its full detail.
static void add_run(void *user, const object_batch *batch, const float4 *first, const float4 *end) {
    const occluder_choice *choice = user;
    const planned_view *view = choice->view;
    const loaded_mesh *mesh = batch->mesh;
    if (!mesh->occluder_count || !is_solid(batch) || !batch_is_seen(batch, view_groups(view))) {
        return;
    }
    for (const float4 *record = first; record < end; record += batch->record_size) {
        object_bounds bounds = object_bounds_of(batch, record);
        bool is_wanted = object_coverage(&bounds, &view->viewpoint, &view->pixels) > MIN_COVERAGE &&
                         object_level(mesh, &bounds, &view->pixels) == 0 &&
                         frustum_sees(&view->viewpoint.frustum, bounds.center, bounds.reach);
        for (uint32_t index = 0; is_wanted && index < mesh->occluder_count; index++) {
            occlusion_add(choice->tree, &mesh->occluders[index], record, cull_of(batch));
        }
    }
}

static void take_objects(void *user) {
    const occluder_choice *choice = user;
    objects_visit(&choice->render->objects, add_run, user);
    objects_clear(&choice->render->objects);
}

// The sources add their objects as they do for drawing, but to a list that stands in for the frame's.
static bool fill_tree(renderer *self, const planned_view *view, occlusion_tree *tree) {
    occluder_choice choice = { self, view, tree };
    object_list frames = self->objects;
    self->objects = self->occluding_objects;
    objects_clear(&self->objects);
    bool filled = true;
    for (size_t index = 0; filled && index < self->sources.count; index++) {
        object_source source = self->sources.items[index];
        filled = source.add_nearest(source.data, &view->viewpoint.frustum, view->pixels.eye, take_objects, &choice);
    }
    self->occluding_objects = self->objects;
    self->objects = frames;
    occlusion_finish(tree);
    return filled;
}

// An overlay that writes depth without the usual test replaces a wall's with its own, for all that is drawn later.
static void review(const object_list *objects, occlusion_tree *tree) {
    const object_batch *batches = objects->batches.items;
    tree->exposed_rank = UINT_MAX;
    for (size_t index = 0; index < objects->batches.count; index++) {
        const gpu_pipeline *pipeline = &batches[index].material->effect->pipeline;
        if (pipeline->depth_write && !needs_to_be_nearest(pipeline) &&
            batch_rank(&batches[index]) < tree->exposed_rank) {
            tree->exposed_rank = batch_rank(&batches[index]);
        }
    }
    tree->hides_lights = true;
    for (size_t index = 0; index < objects->batches.count; index++) {
        tree->hides_lights &=
            !material_reads(batches[index].material, IMAGE_LAMPS) || batch_can_be_occluded(&batches[index], tree);
    }
}

void occluders_review(renderer *self) {
    for (size_t index = 0; index < self->views.count; index++) {
        if (self->views.items[index].viewpoint.frustum.occlusion) {
            review(&self->objects, &self->occlusion_trees.items[index]);
        }
    }
}

static box bound_lit(const renderer *self, const planned_view *view) {
    box lit =
        view_light_count(self, view) ? casters_bound_receivers(self, view, &view->viewpoint.frustum) : box_empty();
    return (box){ lit.minimum - LIT_MARGIN, lit.maximum + LIT_MARGIN };
}

// A clip plane may cut an occluder open.
static bool wants_occlusion(const planned_view *view) {
    return view->settings.occlusion_culling && !clip_plane_is_set(view->settings.clip_plane);
}

bool occluders_find(renderer *self) {
    while (self->occlusion_trees.count < self->views.count) {
        if (!ARRAY_PUSH(self->occlusion_trees, (occlusion_tree){ .is_perspective = false })) {
            return failure_out_of_memory(self->error);
        }
    }
    for (size_t index = 0; index < self->views.count; index++) {
        planned_view *view = &self->views.items[index];
        occlusion_tree *tree = &self->occlusion_trees.items[index];
        if (!wants_occlusion(view)) {
            continue;
        }
        if (!occlusion_start(tree, &view->settings.camera, view->viewpoint.view, view->viewpoint.projection,
                             view->width, view->height)) {
            return failure_out_of_memory(self->error);
        }
        view->viewpoint.frustum.occlusion = tree;
        if (!fill_tree(self, view, tree)) {
            return false;
        }
        review(&self->objects, tree);
        tree->lit = bound_lit(self, view);
    }
    return true;
}
