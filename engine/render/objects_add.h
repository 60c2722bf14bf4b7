// Adding one object to a frame. A game does this for everything that moves, so it is inlined, and each caller keeps
// only the parts that its objects can need.
#pragma once

#include "render/objects.h"

enum {
    RECORD_PREFETCH_BYTES = 128,
};

static inline float4 lanes_rotate(float4 vector) {
    return __builtin_shufflevector(vector, vector, 1, 2, 0, 3);
}

static inline bool rows_are_mirrored(float4 top, float4 middle, float4 bottom) {
    return dot3(lanes_rotate(top * lanes_rotate(middle) - lanes_rotate(top) * middle), bottom) < 0;
}

// A float at a time: the caller has often just written them so, and a wider read would wait for the cache.
static inline float4 transform_row(const float transform[16], int row) {
    return (float4){ transform[row], transform[4 + row], transform[8 + row], transform[12 + row] };
}

// The batch's entry, or the empty one where it belongs.
static inline uint32_t *objects_find_entry(const object_list *list, const loaded_mesh *mesh,
                                           const drawable_material *material, unsigned flags) {
    size_t mask = list->batch_table.capacity - 1;
    // Fibonacci hashing spreads materials that were loaded one after another with no collision. The flags are left
    // out, so that the search need not wait for the arithmetic that finds a mirror.
    uint64_t key = material->serial + ((uint64_t)(uintptr_t)mesh << 16) + ((uint64_t)material->version << 20);
    for (size_t index = (size_t)(key * UINT64_C(0x9E3779B97F4A7C15) >> list->table_shift);; index++) {
        uint32_t *entry = &list->batch_table.items[index & mask];
        const object_batch *batch = *entry ? &list->batches.items[*entry - 1] : NULL;
        if (!batch || (batch->material == material && batch->mesh == mesh && batch->flags == flags)) {
            return entry;
        }
    }
}

// Gives the batch room for one record more, and makes it first if its number is 0. NULL when out of memory.
object_batch *objects_make_room(object_list *list, const loaded_mesh *mesh, const drawable_material *material,
                                unsigned flags, uint32_t number);

static inline void objects_write_row(object_batch *batch, float4 *record, int index, float4 row) {
    record[index] = row;
    batch->range.low[index] = least_of(batch->range.low[index], row);
    batch->range.high[index] = greatest_of(batch->range.high[index], row);
}

static inline unsigned visibility_flags(kiln_visibility visibility) {
    if (__builtin_expect(!(visibility.views | visibility.shadows), 1)) {
        return 0;
    }
    unsigned seen_by = visibility.views ? visibility.views : UINT16_MAX;
    return ~(visibility.shadows == KILN_SHADOWS_ONLY ? 0 : seen_by) << BATCH_HIDDEN_SHIFT |
           (visibility.shadows == KILN_SHADOWS_OFF ? BATCH_NO_SHADOW : 0U);
}

// False when out of memory.
static inline __attribute__((always_inline)) bool objects_add(object_list *list, const render_object *object) {
    const float *transform = object->transform;
    float4 top = transform_row(transform, 0), middle = transform_row(transform, 1),
           bottom = transform_row(transform, 2);
    unsigned flags =
        (object->wireframe ? BATCH_WIREFRAME : 0U) | (rows_are_mirrored(top, middle, bottom) ? BATCH_MIRRORED : 0U) |
        (object->pose ? BATCH_DEFORMED : 0U) | (object->is_next_pass ? BATCH_NEXT_PASS | BATCH_NO_SHADOW : 0U) |
        (object->shows_back ? BATCH_SHOWS_BACK : 0U) | (object->first_chart ? BATCH_LIGHTMAPPED : 0U) |
        visibility_flags(object->visibility);
    uint32_t number = list->batches.count ? *objects_find_entry(list, object->mesh, object->material, flags) : 0;
    object_batch *batch = number ? &list->batches.items[number - 1] : NULL;
    if (__builtin_expect(!batch || batch->next == batch->end, 0) &&
        !(batch = objects_make_room(list, object->mesh, object->material, flags, number))) {
        return false;
    }
    float4 *record = &list->records.items[batch->next];
    batch->next += batch->record_size;
    list->count++;
    objects_write_row(batch, record, 0, top);
    objects_write_row(batch, record, 1, middle);
    objects_write_row(batch, record, 2, bottom);
    copy_value_vectors(&record[TRANSFORM_ROWS], object->values ? object->values : object->material->values,
                       batch->value_vectors);
    if (object->pose) {
        memcpy(&record[TRANSFORM_ROWS + batch->value_vectors], object->pose, sizeof *object->pose);
    } else if (object->first_chart) {
        memcpy(&record[TRANSFORM_ROWS + batch->value_vectors], (uint32_t[4]){ object->first_chart }, sizeof *record);
    }
    // With many batches being filled in turn, the processor cannot foresee where each goes on.
    __builtin_prefetch((const void *)((uintptr_t)record + RECORD_PREFETCH_BYTES),
                       1); // NOLINT(performance-no-int-to-ptr)
    return true;
}
