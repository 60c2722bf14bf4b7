// What one viewpoint sees of a frame's objects: culled, sorted, and joined into as few instanced draws as can be.
//
// The visible objects of a batch at one level of detail are a group, but one whose order matters is a group by itself.
// Groups are sorted by a 64-bit key, from its top bits down:
//
//   layer (8), draw_queue (3), and then for
//     ORDER_ANY     effect (20), variant (3), material (24), wireframe and mirrored (2), level of detail (4)
//     ORDER_CALLS   nothing, so that they stay as they came
//     ORDER_DEPTH   the depth of the middle of the bounds, farthest first (32)
//
// Neighbours that differ only in their per-instance values then share a draw. Within a group, cut-outs go from the
// nearest to the farthest.
#pragma once

#include "render/objects.h"
#include "render/shadow_blocks.h"
#include "render/sort.h"

typedef struct {
    const object_batch *batch;
    uint32_t instance_offset, instance_count; // the first in bytes of the list's buffer
    uint8_t level;
    bool has_prepass; // its depth is there already when it is shaded
    float coverage;   // roughly, the share of the image that its objects span together; 0 unless it was asked for
} listed_draw;

typedef struct {
    uint32_t start, size; // in the objects' `records`
} record_span;

typedef ARRAY_OF(record_span) span_list;

typedef struct {
    ARRAY_OF(listed_draw) draws;
    uint32_t object_count;
    gpu_buffer *buffer;
    gpu_stream streams[TAIL_END][MAX_VALUE_VECTORS + 1]; // of the buffer: by record_tail, and by value_vectors

    ARRAY_OF(sort_item) groups, spare_groups, by_depth;
    span_list spans, spans_by_level[MESH_MAX_LEVELS]; // in the first, an empty span ends each group's
    size_t size;                                      // of the visible records, in vectors
} draw_list;

typedef struct {
    const view_frustum *frustum;
    const pixel_measure *pixels;           // for the levels of detail
    bool casters_only;                     // takes what casts shadows, and sorts nothing by depth
    unsigned groups;                       // otherwise, it takes what a view with these groups sees
    const render_viewpoint *measured_from; // optional: asks for the coverage of what is costly to shade
    const block_grid *blocks;              // optional: leaves out what is sure to cover none of its dirty blocks
} list_request;

bool draw_list_open(draw_list *list, gpu_device *device, failure *error);
void draw_list_close(draw_list *list, gpu_device *device);

// Replaces the draws, and their instances on the GPU.
bool draw_list_build(draw_list *list, gpu_device *device, const object_list *objects, const list_request *request,
                     failure *error);
