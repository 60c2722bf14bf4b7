#include "render/draw_list.h"

#include "render/object_bounds.h"

#include <math.h>
#include <stdlib.h>

enum {
    LAYER_SHIFT = 56,
    QUEUE_SHIFT = 53,
    EFFECT_SHIFT = 33,
    VARIANT_SHIFT = 30,
    MATERIAL_SHIFT = 6,
    FLAGS_SHIFT = 4,
    EFFECT_MASK = (1 << 20) - 1,
    MATERIAL_MASK = (1 << 24) - 1,
};

// A group's payload.
enum {
    GROUP_BATCH, // its batch's index, above its level of detail
    GROUP_START, // its first span, or where the order matters its one record
    LEVEL_BITS = 4,
    IGNORED_DEPTH_BITS = 16, // of a cut-out's, which leaves steps of under 1%
    GATHER_AHEAD = 16,       // groups
    COVERAGE_SAMPLES = 16,   // objects of a group
};

_Static_assert(MESH_MAX_LEVELS <= 1 << LEVEL_BITS, "a level fits its bits");

static const int CULLED = -1;

static void describe_stream(gpu_stream *stream, const gpu_buffer *buffer, record_tail tail, unsigned value_vectors) {
    unsigned vectors = 0;
    *stream = (gpu_stream){ .buffer = buffer };
    for (; vectors < TRANSFORM_ROWS + value_vectors + (tail != TAIL_NONE); vectors++) {
        bool is_row = vectors < TRANSFORM_ROWS;
        unsigned location = is_row ? ATTRIBUTE_TRANSFORM_ROW + vectors : ATTRIBUTE_VALUES + vectors - TRANSFORM_ROWS;
        location = vectors < TRANSFORM_ROWS + value_vectors ? location : ATTRIBUTE_POSE;
        stream->attributes[location].format = is_row ? GPU_FLOAT4 : GPU_UINT4;
        stream->attributes[location].offset = (uint8_t)(vectors * sizeof(float4));
    }
    stream->stride = record_size_of(value_vectors, tail) * (uint32_t)sizeof(float4);
}

bool draw_list_open(draw_list *list, gpu_device *device, failure *error) {
    gpu_error cause;
    list->buffer = gpu_create_buffer(device, &(gpu_buffer_descriptor){ 0 }, &cause);
    for (unsigned values = 0; values <= MAX_VALUE_VECTORS; values++) {
        for (record_tail tail = TAIL_NONE; tail < TAIL_END; tail++) {
            describe_stream(&list->streams[tail][values], list->buffer, tail, values);
        }
    }
    return list->buffer || failure_set(error, KILN_ERROR_DEVICE, "%s", cause.text);
}

void draw_list_close(draw_list *list, gpu_device *device) {
    gpu_destroy_buffer(device, list->buffer);
    free(list->draws.items);
    free(list->groups.items);
    free(list->spare_groups.items);
    free(list->by_depth.items);
    free(list->spans.items);
    for (size_t level = 0; level < MESH_MAX_LEVELS; level++) {
        free(list->spans_by_level[level].items);
    }
}

// Of a box around one or more of the batch's objects.
static inline __attribute__((always_inline)) bool is_culled(const list_request *request, const object_batch *batch,
                                                            float4 center, float4 reach) {
    return !frustum_touches(request->frustum, center, reach) || is_occluded(request->frustum, batch, center, reach) ||
           (request->blocks && batch_is_bounded(batch) && !blocks_dirty_under(request->blocks, center, reach));
}

// Gives the object's level of detail or CULLED, and its middle.
static inline __attribute__((always_inline)) int cull_object(const list_request *request, const object_batch *batch,
                                                             bool culls, const float4 *record, float4 *center) {
    object_bounds bounds = object_bounds_of(batch, record);
    *center = bounds.center;
    if (culls && is_culled(request, batch, bounds.center, bounds.reach)) {
        return CULLED;
    }
    return culls && batch->mesh->level_count > 1 ? object_level(batch->mesh, &bounds, request->pixels) : 0;
}

// ---- Groups ----

static uint64_t key_start(const object_batch *batch) {
    return (uint64_t)(batch->material->effect->layer - INT8_MIN) << LAYER_SHIFT | (uint64_t)batch->queue << QUEUE_SHIFT;
}

static uint64_t state_key(const object_batch *batch, uint32_t level) {
    const drawable_material *material = batch->material;
    uint64_t flags = (batch->flags & BATCH_WIREFRAME ? 2U : 0U) | (batch->flags & BATCH_MIRRORED ? 1U : 0U);
    return key_start(batch) | (uint64_t)(material->effect->serial & EFFECT_MASK) << EFFECT_SHIFT |
           (uint64_t)((batch->flags & BATCH_DEFORMED) != 0) << VARIANT_SHIFT |
           (uint64_t)(material->serial & MATERIAL_MASK) << MATERIAL_SHIFT | flags << FLAGS_SHIFT | level;
}

static uint64_t depth_key(float depth) {
    uint32_t bits = 0;
    memcpy(&bits, &depth, sizeof bits);
    // A float's bits rise with its magnitude, so reversing those of the positive ones puts the farthest first.
    return bits >> 31 ? bits : bits ^ INT32_MAX;
}

static inline sort_item group_of(uint64_t key, uint32_t batch, uint32_t level, uint32_t start) {
    return (sort_item){ key, { [GROUP_BATCH] = batch << LEVEL_BITS | level, [GROUP_START] = start } };
}

static bool move_spans(draw_list *list, const span_list *spans) {
    if (!ARRAY_RESERVE(list->spans, list->spans.count + spans->count + 1)) {
        return false;
    }
    for (size_t index = 0; index < spans->count; index++) {
        list->spans.items[list->spans.count++] = spans->items[index];
        list->size += spans->items[index].size;
    }
    list->spans.items[list->spans.count++] = (record_span){ 0 };
    return true;
}

static bool end_run(draw_list *list, int level, uint32_t start, uint32_t end) {
    return level == CULLED || ARRAY_PUSH(list->spans_by_level[level], ((record_span){ start, end - start }));
}

typedef enum {
    PAGE_OUTSIDE,
    PAGE_ACROSS,
    PAGE_INSIDE,
} page_place;

// Of a box that holds the mesh under any transform in the range. A negative reach asks whether all of the box is
// inside.
static page_place place_page(const list_request *request, const object_batch *batch, const transform_range *range) {
    const loaded_mesh *mesh = batch->mesh;
    float4 extent = magnitude_of(load3(mesh->center)) + load3(mesh->half_size);
    float4 center = { 0 }, reach = { 0 };
    for (int row = 0; row < TRANSFORM_ROWS; row++) {
        float4 low = range->low[row], high = range->high[row];
        center[row] = low[3] / 2 + high[3] / 2;
        reach[row] = high[3] - center[row] + dot3(greatest_of(magnitude_of(low), magnitude_of(high)), extent);
    }
    if (!isfinite(dot3(reach, reach))) {
        return PAGE_ACROSS;
    }
    if (is_culled(request, batch, center, reach)) {
        return PAGE_OUTSIDE;
    }
    bool has_holes = request->frustum->occlusion || request->blocks;
    return !has_holes && frustum_touches(request->frustum, center, -reach) ? PAGE_INSIDE : PAGE_ACROSS;
}

// Splits a page into runs of objects that have one level of detail.
static bool cull_page(draw_list *list, const object_list *objects, const list_request *request,
                      const object_batch *batch, const record_page *page) {
    bool is_last = page == &objects->pages.items[batch->last_page];
    uint32_t start = page->start, end = is_last ? batch->next : start + page->size;
    bool culls = batch->material->effect->frustum_culling;
    page_place whole = culls && !(batch->flags & BATCH_DEFORMED) && end - start > batch->record_size
                           ? place_page(request, batch, is_last ? &batch->range : &page->range)
                           : PAGE_ACROSS;
    if (whole == PAGE_OUTSIDE || (whole == PAGE_INSIDE && batch->mesh->level_count == 1)) {
        return end_run(list, whole == PAGE_INSIDE ? 0 : CULLED, start, end);
    }
    int run_level = CULLED;
    for (uint32_t place = start; place < end; place += batch->record_size) {
        float4 center;
        int level = cull_object(request, batch, culls, &objects->records.items[place], &center);
        if (level != run_level) {
            if (!end_run(list, run_level, start, place)) {
                return false;
            }
            run_level = level;
            start = place;
        }
    }
    return end_run(list, run_level, start, end);
}

// Replaces the spans with one for each object, the nearest first. Depths that agree in their top bits keep their order.
static bool sort_nearest_first(draw_list *list, const float4 *records, const object_batch *batch,
                               const view_frustum *frustum, span_list *spans) {
    list->by_depth.count = 0;
    for (const record_span *span = spans->items; span < spans->items + spans->count; span++) {
        for (uint32_t start = span->start; start < span->start + span->size; start += batch->record_size) {
            uint64_t key = depth_key(-frustum_depth_of(frustum, object_bounds_of(batch, &records[start]).center));
            if (!ARRAY_PUSH(list->by_depth, ((sort_item){ key >> IGNORED_DEPTH_BITS, { start } }))) {
                return false;
            }
        }
    }
    size_t count = list->by_depth.count;
    if (!ARRAY_RESERVE(list->by_depth, 2 * count) || !ARRAY_RESERVE(*spans, count)) {
        return false;
    }
    const sort_item *sorted = sort_by_key(list->by_depth.items, list->by_depth.items + count, 0, count);
    for (spans->count = 0; spans->count < count; spans->count++) {
        spans->items[spans->count] = (record_span){ sorted[spans->count].payload[0], batch->record_size };
    }
    return true;
}

static bool cull_batch(draw_list *list, const object_list *objects, const list_request *request, uint32_t index) {
    const object_batch *batch = &objects->batches.items[index];
    // Cut-outs pile up many layers deep, and only a depth that is there already spares a layer its fragment shader.
    bool sorts = batch->material->effect->discards || batch->material->effect->pipeline.alpha_to_coverage;
    bool good = true;
    for (uint32_t number = batch->first_page, last = 0; good && !last;
         number = objects->pages.items[number].next_page) {
        last = number == batch->last_page;
        good = cull_page(list, objects, request, batch, &objects->pages.items[number]);
    }
    for (uint32_t level = 0; level < batch->mesh->level_count; level++) {
        span_list *spans = &list->spans_by_level[level];
        if (good && spans->count) {
            sort_item group = group_of(state_key(batch, level), index, level, (uint32_t)list->spans.count);
            good = (!sorts || sort_nearest_first(list, objects->records.items, batch, request->frustum, spans)) &&
                   ARRAY_PUSH(list->groups, group) && move_spans(list, spans);
        }
        spans->count = 0;
    }
    return good;
}

static bool is_wanted(const list_request *request, const object_batch *batch) {
    return request->casters_only ? batch_casts(batch) : batch_is_seen(batch, request->groups);
}

static bool cull_ordered(draw_list *list, const object_list *objects, const list_request *request) {
    if (!ARRAY_RESERVE(list->groups, list->groups.count + objects->ordered.count)) {
        return false;
    }
    sort_item *groups = list->groups.items;
    size_t count = list->groups.count, size = 0;
    for (size_t index = 0; index < objects->ordered.count; index++) {
        object_place place = objects->ordered.items[index];
        const object_batch *batch = &objects->batches.items[place.batch];
        float4 center;
        int level = cull_object(request, batch, batch->material->effect->frustum_culling,
                                &objects->records.items[place.record], &center);
        if (level == CULLED || !is_wanted(request, batch)) {
            continue;
        }
        uint64_t key = request->casters_only ? state_key(batch, (uint32_t)level) : key_start(batch);
        if (batch->order == ORDER_DEPTH && !request->casters_only) {
            key |= depth_key(frustum_depth_of(request->frustum, center));
        }
        groups[count++] = group_of(key, place.batch, (uint32_t)level, place.record);
        size += batch->record_size;
    }
    list->groups.count = count;
    list->size += size;
    return true;
}

static bool cull_unordered(draw_list *list, const object_list *objects, const list_request *request) {
    for (uint32_t index = 0; index < objects->batches.count; index++) {
        const object_batch *batch = &objects->batches.items[index];
        if (batch->order == ORDER_ANY && is_wanted(request, batch) && !cull_batch(list, objects, request, index)) {
            return false;
        }
    }
    return true;
}

// ---- Draws ----

// Materials that have textures still share a draw if those are the same and all their values are per-instance.
static bool have_same_textures(const drawable_material *first, const drawable_material *second) {
    size_t textures_size = first->effect->sampler_count * sizeof *first->textures;
    return first->effect == second->effect && first->primitive == second->primitive &&
           !first->blocks[STAGE_VERTEX].size && !first->blocks[STAGE_FRAGMENT].size &&
           (!textures_size || memcmp(first->textures, second->textures, textures_size) == 0);
}

static inline bool can_join(const listed_draw *draw, const object_batch *batch, uint32_t level) {
    const object_batch *leader = draw->batch;
    return draw->level == level && leader->mesh == batch->mesh && leader->flags == batch->flags &&
           (leader->key == batch->key || have_same_textures(leader->material, batch->material));
}

// Gives the number of its objects.
static inline uint32_t copy_group(const draw_list *list, const float4 *records, const object_batch *batch,
                                  uint32_t start, float4 *to) {
    if (batch->order != ORDER_ANY) {
        const float4 *from = &records[start];
        memcpy(to, from, TRANSFORM_ROWS * sizeof *to);
        for (size_t vector = TRANSFORM_ROWS; vector < batch->record_size; vector++) {
            to[vector] = from[vector];
        }
        return 1;
    }
    uint32_t size = 0;
    for (const record_span *span = &list->spans.items[start]; span->size; size += span++->size) {
        memcpy(to + size, &records[span->start], span->size * sizeof *records);
    }
    return size / batch->record_size;
}

// From a few of its objects, evenly spaced.
static float group_coverage(const record_span *span, const float4 *records, const object_batch *batch, uint32_t count,
                            const list_request *request) {
    uint32_t step = (count + COVERAGE_SAMPLES - 1) / COVERAGE_SAMPLES;
    float coverage = 0;
    for (uint32_t place = step / 2 * batch->record_size; span->size; place -= span++->size) {
        for (; place < span->size; place += step * batch->record_size) {
            object_bounds bounds = object_bounds_of(batch, &records[span->start + place]);
            coverage += object_coverage(&bounds, request->measured_from, request->pixels);
        }
    }
    return coverage * (float)step;
}

static void list_draws(draw_list *list, const object_list *objects, const list_request *request,
                       const sort_item *groups, float4 *instances) {
    const float4 *records = objects->records.items;
    listed_draw *draw = NULL;
    uint32_t written = 0;
    for (size_t place = 0; place < list->groups.count; place++) {
        // Objects that were sorted one by one lie all over the records.
        uint32_t ahead =
            place + GATHER_AHEAD < list->groups.count ? groups[place + GATHER_AHEAD].payload[GROUP_START] : 0;
        __builtin_prefetch(&records[ahead]);
        __builtin_prefetch(&records[ahead + TRANSFORM_ROWS]);
        const uint32_t *group = groups[place].payload;
        const object_batch *batch = &objects->batches.items[group[GROUP_BATCH] >> LEVEL_BITS];
        uint8_t level = group[GROUP_BATCH] & ((1 << LEVEL_BITS) - 1);
        if (!draw || !can_join(draw, batch, level)) {
            draw = &list->draws.items[list->draws.count++];
            *draw =
                (listed_draw){ .batch = batch, .instance_offset = written * (uint32_t)sizeof *records, .level = level };
        }
        uint32_t count = copy_group(list, records, batch, group[GROUP_START], instances + written);
        if (batch->order == ORDER_ANY && request->measured_from && batch_is_costly_to_shade(batch)) {
            draw->coverage += group_coverage(&list->spans.items[group[GROUP_START]], records, batch, count, request);
        }
        written += count * batch->record_size;
        draw->instance_count += count;
        list->object_count += count;
    }
}

bool draw_list_build(draw_list *list, gpu_device *device, const object_list *objects, const list_request *request,
                     failure *error) {
    list->draws.count = 0;
    list->object_count = 0;
    list->groups.count = list->spans.count = list->size = 0;
    bool good = cull_unordered(list, objects, request);
    size_t unordered = list->groups.count;
    if (!good || !cull_ordered(list, objects, request) || !ARRAY_RESERVE(list->draws, list->groups.count) ||
        !ARRAY_RESERVE(list->spare_groups, list->groups.count)) {
        return failure_out_of_memory(error);
    }
    if (!list->size) {
        return true;
    }
    const sort_item *sorted = sort_by_key(list->groups.items, list->spare_groups.items, unordered, list->groups.count);
    gpu_error cause;
    float4 *instances = gpu_map_buffer(device, list->buffer, list->size * sizeof *instances, &cause);
    if (!instances) {
        return failure_set(error, KILN_ERROR_DEVICE, "%s", cause.text);
    }
    list_draws(list, objects, request, sorted, instances);
    gpu_unmap_buffer(device, list->buffer);
    return true;
}
