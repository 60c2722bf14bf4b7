// A frame's objects, kept so that each view and each shadow can cull them for itself.
//
// Objects that one call could draw share a batch. Each is written once, as the record that the GPU will read: the top
// three rows of its transform, its effect's values, and then its pose and box or its first chart, if it has either. The
// record goes into its batch's newest page, unless its order matters; those lie as they came.
#pragma once

#include "assets/drawable.h"
#include "base/array.h"
#include "render/frustum.h"

enum {
    POSE_JOINT_COUNT_BITS = 17 // the low bits of a pose's second word; the rest is the mesh's extra_joint_row
};

// How a skin or morph targets deform an object, and the box in its own space that then holds it.
typedef struct {
    uint32_t words[4]; // kiln_pose
    float center[4], half_size[3];
    float stretch; // how much the pose enlarges the mesh, and so the errors of its levels of detail
} object_pose;

typedef struct {
    loaded_mesh *mesh;
    const drawable_material *material;
    const float *transform;  // column-major, whose last row is taken as 0 0 0 1
    const void *values;      // NULL takes the material's
    const object_pose *pose; // or NULL
    uint32_t first_chart;    // in the frame's bake, for one of that bake's meshes; otherwise 0
    bool wireframe;
    bool shows_back;   // whatever its effect culls
    bool is_next_pass; // it repeats an object with another material, so it is drawn later and casts no shadow
    kiln_visibility visibility;
} render_object;

typedef enum {
    BATCH_WIREFRAME = 1,
    BATCH_MIRRORED = 2,
    BATCH_DEFORMED = 4,
    BATCH_NEXT_PASS = 8,
    BATCH_NO_SHADOW = 16,
    BATCH_LIGHTMAPPED = 32,
    BATCH_SHOWS_BACK = 64,
    BATCH_HIDDEN_SHIFT = 16, // from here up, a bit for each group of views that does not see it
} batch_flags;

// Each layer draws its queues in this order.
typedef enum {
    QUEUE_OPAQUE,
    QUEUE_OPAQUE_IN_ORDER, // these do not both test and write depth
    QUEUE_MASKED,          // opaque next passes, and opaque objects that test the stencil which the others wrote
    QUEUE_REFRACTIVE,      // opaque objects that read the colour or the depth of the queues above
    QUEUE_BLENDED,
} draw_queue;

// Within a queue.
typedef enum {
    ORDER_ANY,   // the nearest surface wins anyway
    ORDER_CALLS, // the order that they came in
    ORDER_DEPTH, // the farthest first
} draw_order;

// What some object of the frame needs of a view.
typedef enum {
    NEEDS_STENCIL = 1,
    NEEDS_SCENE_COPY = 2,    // it reads kiln_screen or kiln_depth
    NEEDS_TRANSMITTANCE = 4, // it casts a shadow that lets some light through
    NEEDS_USUAL_DEPTH = 8,   // its effect is too old to reverse it
} object_needs;

enum {
    TRANSFORM_ROWS = 3,
    POSE_VECTORS = sizeof(object_pose) / sizeof(float4),
};

// What follows the values in a record. The GPU reads its first vector as ATTRIBUTE_POSE.
typedef enum {
    TAIL_NONE,
    TAIL_POSE,
    TAIL_CHART,
    TAIL_END,
} record_tail;

static inline record_tail tail_of(unsigned flags) {
    return flags & BATCH_DEFORMED ? TAIL_POSE : flags & BATCH_LIGHTMAPPED ? TAIL_CHART : TAIL_NONE;
}

static inline unsigned record_size_of(unsigned value_vectors, record_tail tail) {
    return TRANSFORM_ROWS + value_vectors + (tail == TAIL_POSE ? POSE_VECTORS : tail == TAIL_CHART);
}

// The least and the greatest of each number among some transforms, by which a whole page can be culled or kept.
typedef struct {
    float4 low[TRANSFORM_ROWS], high[TRANSFORM_ROWS];
} transform_range;

typedef struct {
    const loaded_mesh *mesh;
    const drawable_material *material;
    // Batches with one mesh, flags and key can share a draw. The key is the effect if all of the material's values
    // are per-instance, and otherwise it is the material.
    const void *key;
    uint32_t flags;                     // batch_flags
    uint8_t queue, order;               // draw_queue, draw_order
    uint8_t value_vectors, record_size; // in vectors, as are the places below
    uint32_t next, end;                 // what is left of the last page, in `records`
    uint32_t first_page, last_page;
    transform_range range; // of the last page
} object_batch;

typedef struct {
    uint32_t start, size; // in `records`
    uint32_t next_page;
    transform_range range; // once there is a next page
} record_page;

typedef struct {
    uint32_t batch, record;
} object_place;

typedef struct {
    uint32_t count;
    unsigned needs; // object_needs
    ARRAY_OF(float4) records;
    ARRAY_OF(record_page) pages;
    ARRAY_OF(object_batch) batches;
    ARRAY_OF(uint32_t) batch_table; // a hash table of indices plus 1, at most half full
    unsigned table_shift;           // that leaves as many of a hash's bits as the table has
    ARRAY_OF(object_place) ordered; // the objects whose order matters, as they came
} object_list;

static inline bool effect_reads_image(const drawable_effect *effect, engine_image which) {
    return effect->engine_images_used >> which & 1;
}

// Its shadow lets some light through, and it is not in the shade of other such effects, nor so of itself.
static inline bool effect_is_translucent(const drawable_effect *effect) {
    return effect->pipeline.blend != GPU_BLEND_NONE || effect->pipeline.alpha_to_coverage ||
           effect_reads_image(effect, IMAGE_SCREEN);
}

// Nothing casts that only adds light, that writes no colour, or that is drawn whatever is in front of it.
static inline bool batch_casts(const object_batch *batch) {
    const drawable_effect *effect = batch->material->effect;
    return effect->casts_shadows && !(batch->flags & BATCH_NO_SHADOW) && effect->pipeline.blend != GPU_BLEND_ADDITIVE &&
           !effect->pipeline.no_color_write && effect->pipeline.depth_compare != GPU_ALWAYS;
}

// Whether each vertex is sure to lie within its object's box.
static inline bool batch_is_bounded(const object_batch *batch) {
    return batch->material->effect->frustum_culling && batch->material->effect->keeps_shape;
}

static inline bool needs_to_be_nearest(const gpu_pipeline *pipeline) {
    return pipeline->depth_compare == GPU_LESS_EQUAL || pipeline->depth_compare == GPU_LESS ||
           pipeline->depth_compare == GPU_EQUAL;
}

// Whether it is sure to leave no trace where something else is in front of it. A decal's small bias makes no
// difference.
static inline bool effect_can_be_occluded(const drawable_effect *effect) {
    const gpu_pipeline *pipeline = &effect->pipeline;
    return effect->frustum_culling && needs_to_be_nearest(pipeline) && !gpu_stencil_is_used(&pipeline->stencil) &&
           !effect->writes_frag_depth && pipeline->depth_bias >= -16 && pipeline->slope_bias >= -2;
}

// Rises with the order of drawing. Every queue after a layer's first counts as late.
static inline unsigned draw_rank(int layer, bool is_late) {
    return 2U * (unsigned)(layer - INT8_MIN) + is_late;
}

static inline unsigned batch_rank(const object_batch *batch) {
    return draw_rank(batch->material->effect->layer, batch->queue != QUEUE_OPAQUE);
}

static inline bool batch_can_be_occluded(const object_batch *batch, const occlusion_tree *tree) {
    return effect_can_be_occluded(batch->material->effect) && batch_rank(batch) < tree->exposed_rank;
}

// Of a box around one or more of the batch's objects.
static inline bool is_occluded(const view_frustum *frustum, const object_batch *batch, float4 center, float4 reach) {
    return frustum->occlusion && batch_can_be_occluded(batch, frustum->occlusion) &&
           occlusion_hides(frustum->occlusion, center,
                           batch->material->effect->keeps_shape ? reach : reach_with_sway(reach));
}

static inline bool batch_is_costly_to_shade(const object_batch *batch) {
    return batch->queue == QUEUE_OPAQUE && effect_reads_image(batch->material->effect, IMAGE_LAMPS);
}

// `groups` is a view's.
static inline bool batch_is_seen(const object_batch *batch, unsigned groups) {
    return groups & ~(batch->flags >> BATCH_HIDDEN_SHIFT);
}

void objects_clear(object_list *list);

// Calls `visit` with runs of a batch's records, from `first` up to `end`, until it has had every object.
typedef void run_visitor(void *user, const object_batch *batch, const float4 *first, const float4 *end);
void objects_visit(const object_list *list, run_visitor *visit, void *user);

void objects_free(object_list *list);
