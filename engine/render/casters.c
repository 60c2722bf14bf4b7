// Where a view's shadow casters can be, so that a source of many objects is asked for few.
//
// A camera that looks down has most of its frustum under the ground. For the sun, only what is between it and something
// that is seen matters, so each cascade's slice of the frustum is cut down to the box around that.
#include "render/object_bounds.h"
#include "render/shadows.h"

#include <math.h>

enum {
    CORNERS = 8, // bits 0, 1 and 2 of a corner's number say which side it is on, along each axis
    FACES = 6,
    EDGES = 12,
};

// A box or a frustum. A point is inside a face where dot3(face, point) + face[3] >= 0.
typedef struct {
    float4 corners[CORNERS], faces[FACES];
} hexahedron;

typedef struct {
    float4 items[2 * 2 * EDGES];
    size_t count;
} point_set;

// ---- What is seen ----

static bool shows_shadows(const drawable_material *material) {
    return material_reads(material, IMAGE_SHADOW_MAP);
}

typedef struct {
    const view_frustum *frustum;
    box bounds;
} receiver_search;

static void add_receivers(void *user, const object_batch *batch, const float4 *first, const float4 *end) {
    receiver_search *search = user;
    for (const float4 *record = first; shows_shadows(batch->material) && record < end; record += batch->record_size) {
        object_bounds object = object_bounds_of(batch, record);
        if (!batch->material->effect->frustum_culling) {
            search->bounds = box_endless();
        } else if (frustum_touches(search->frustum, object.center, object.reach) &&
                   !is_occluded(search->frustum, batch, object.center, object.reach)) {
            box_add(&search->bounds, object.center, object.reach);
        }
    }
}

box casters_bound_receivers(const renderer *self, const planned_view *view, const view_frustum *frustum) {
    for (size_t index = 0; index < view->settings.post_count; index++) {
        if (shows_shadows(view_post_material(self, view, index))) {
            return box_endless();
        }
    }
    receiver_search search = { frustum, box_empty() };
    objects_visit(&self->objects, add_receivers, &search);
    for (size_t index = 0; index < self->sources.count; index++) {
        self->sources.items[index].bound(self->sources.items[index].data, frustum, &search.bounds);
    }
    return search.bounds;
}

// ---- The part of a slice that is in a box ----

static hexahedron slice_of(const planned_view *view, float start, float end) {
    const view_frustum *frustum = &view->viewpoint.frustum;
    const plane_group *sides = &frustum->sides;
    hexahedron slice = { .faces = { [4] = frustum->depth_axis - (float4){ 0, 0, 0, start },
                                    [5] = (float4){ 0, 0, 0, end } - frustum->depth_axis } };
    for (int side = 0; side < 4; side++) {
        slice.faces[side] =
            (float4){ sides->normal[0][side], sides->normal[1][side], sides->normal[2][side], sides->offset[side] };
    }
    camera_slice_corners(&view->settings.camera, &view->viewpoint, start, end, slice.corners);
    return slice;
}

static hexahedron shape_of(box bounds) {
    hexahedron shape = { 0 };
    for (int corner = 0; corner < CORNERS; corner++) {
        shape.corners[corner] = lanes_choose(((int4){ 1, 2, 4, 0 } & corner) != 0, bounds.maximum, bounds.minimum);
    }
    for (int axis = 0; axis < 3; axis++) {
        shape.faces[axis][axis] = 1;
        shape.faces[axis][3] = -bounds.minimum[axis];
        shape.faces[3 + axis][axis] = -1;
        shape.faces[3 + axis][3] = bounds.maximum[axis];
    }
    return shape;
}

static void add_part_inside(float4 from, float4 to, const hexahedron *shape, point_set *points) {
    float first = 0, last = 1;
    for (int face = 0; face < FACES; face++) {
        float here = dot3(shape->faces[face], from) + shape->faces[face][3];
        float there = dot3(shape->faces[face], to) + shape->faces[face][3];
        if (here < 0 && there < 0) {
            return;
        }
        first = here < 0 ? fmaxf(first, here / (here - there)) : first;
        last = there < 0 ? fminf(last, here / (here - there)) : last;
    }
    if (first <= last) {
        points->items[points->count++] = from + (to - from) * first;
        points->items[points->count++] = from + (to - from) * last;
    }
}

static void add_edges_inside(const hexahedron *edges, const hexahedron *shape, point_set *points) {
    for (int corner = 0; corner < CORNERS; corner++) {
        for (int bit = 1; bit < CORNERS; bit *= 2) {
            if (!(corner & bit)) {
                add_part_inside(edges->corners[corner], edges->corners[corner | bit], shape, points);
            }
        }
    }
}

// Each corner of what two convex shapes share is on an edge of one of them.
static point_set corners_of_overlap(const hexahedron *slice, box bounds, float margin) {
    box around = box_empty();
    for (int corner = 0; corner < CORNERS; corner++) {
        box_add(&around, slice->corners[corner], (float4){ 0 });
    }
    bounds = (box){ greatest_of(bounds.minimum, around.minimum) - margin,
                    least_of(bounds.maximum, around.maximum) + margin };
    point_set points = { 0 };
    if (bounds.minimum[0] <= bounds.maximum[0] && bounds.minimum[1] <= bounds.maximum[1] &&
        bounds.minimum[2] <= bounds.maximum[2]) {
        hexahedron shape = shape_of(bounds);
        add_edges_inside(slice, &shape, &points);
        add_edges_inside(&shape, slice, &points);
    }
    return points;
}

// ---- From there to the sun ----

// Of the rectangles that are turned as each of the camera's axes is, takes the smallest.
static view_frustum frustum_towards_sun(const planned_view *view, const point_set *points, float margin) {
    const float *axes = view->viewpoint.view, *to_sun = view->constants.light_direction;
    view_frustum best = { 0 };
    float min_area = INFINITY;
    for (int axis = 0; axis < 3; axis++) {
        kiln_camera sun = { .target = { -to_sun[0], -to_sun[1], -to_sun[2] },
                            .up = { axes[axis], axes[4 + axis], axes[8 + axis] },
                            .height = 1,
                            .far_plane = 1 };
        render_viewpoint turned = camera_viewpoint(&sun, 1, 1);
        box bounds = box_in_view(turned.view, points->items, points->count, margin);
        float area = (bounds.maximum[0] - bounds.minimum[0]) * (bounds.maximum[1] - bounds.minimum[1]);
        if (axis == 0 || area < min_area) {
            min_area = area;
            best = frustum_of_column(turned.view, bounds);
        }
    }
    return best;
}

static bool list_sun_frusta(renderer *self, const planned_view *view) {
    view_frustum shadowed = view->viewpoint.frustum;
    shadowed.far_plane = fminf(shadowed.far_plane, view->settings.light.shadow_distance);
    box receivers = casters_bound_receivers(self, view, &shadowed);
    bool listed = true;
    for (size_t index = 0; listed && index < CASCADE_COUNT; index++) {
        const planned_cascade *cascade = &view->cascades[index];
        hexahedron slice = slice_of(view, cascade->start, cascade->end);
        point_set points = corners_of_overlap(&slice, receivers, cascade->margin);
        listed = !points.count || ARRAY_PUSH(self->frusta, frustum_towards_sun(view, &points, cascade->margin));
    }
    return listed;
}

static view_frustum frustum_around(float4 sphere) {
    // A frustum's sides must stay apart, however small the sphere is beside its distance from the origin.
    float4 reach = sphere[3] + 1e-6F * magnitude_of(sphere);
    view_frustum frustum = frustum_of_column(identity_columns, (box){ sphere - reach, sphere + reach });
    frustum.near_plane = -(sphere[2] + reach[2]);
    return frustum;
}

bool casters_list_frusta(renderer *self, const planned_view *view) {
    bool listed = shadowed_lights_choose(self, view) && (!view->cascade_size || list_sun_frusta(self, view));
    for (size_t index = 0; listed && index < self->shadowed.count; index++) {
        const shadowed_light *shadowed = &self->shadowed.items[index];
        listed = shadowed->is_occluded || ARRAY_PUSH(self->frusta, frustum_around(shadowed->sphere));
    }
    return listed || failure_out_of_memory(self->error);
}
