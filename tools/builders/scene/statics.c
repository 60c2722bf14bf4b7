#include "builders/scene/statics.h"

#include "base/sections.h"
#include "builders/scene/placement.h"
#include "format/hash.h"

#include <math.h>
#include <string.h>

// Of a box's distance from the origin and its size: covers the rounding here and in the engine's test.
static const float BOX_SLACK = 1e-6F;

static_objects statics_start(arena *memory) {
    return (static_objects){ .prototypes.bytes.memory = memory, .bases.bytes.memory = memory };
}

static byte_span record_at(const record_set *set, size_t number) {
    size_t start = number ? set->ends.items[number - 1] : 0;
    return (byte_span){ set->bytes.data + start, set->ends.items[number] - start };
}

static uint32_t *find_slot(const record_set *set, byte_span record) {
    for (uint64_t index = hash64(record.data, record.size);; index++) {
        uint32_t *slot = &set->slots[index & (set->slot_count - 1)];
        byte_span other = *slot ? record_at(set, *slot - 1) : record;
        if (other.size == record.size && memcmp(other.data, record.data, record.size) == 0) {
            return slot;
        }
    }
}

static uint32_t record_set_add(record_set *set, byte_span record) {
    arena *memory = set->bytes.memory;
    if (2 * set->ends.count >= set->slot_count) {
        arena_release(memory, set->slots, set->slot_count * sizeof *set->slots);
        set->slot_count = set->slot_count ? 4 * set->slot_count : 64;
        set->slots = ARENA_NEW(memory, uint32_t, set->slot_count);
        for (size_t number = 0; number < set->ends.count; number++) {
            *find_slot(set, record_at(set, number)) = (uint32_t)number + 1;
        }
    }
    uint32_t *slot = find_slot(set, record);
    if (!*slot) {
        put_bytes(&set->bytes, record.data, record.size);
        *ARENA_PUSH(memory, &set->ends) = set->bytes.size;
        *slot = (uint32_t)set->ends.count;
    }
    return *slot - 1;
}

bool statics_add(static_objects *statics, byte_span prototype, const affine *transform, const mesh_bounds *bounds) {
    static_basis basis = { .prototype = record_set_add(&statics->prototypes, prototype) };
    static_instance instance;
    static_box extent;
    for (int row = 0; row < 3; row++) {
        double center = 0;
        double half_size = 0;
        double largest = fabs(transform->rows[row][3]);
        for (int column = 0; column < 3; column++) {
            double factor = transform->rows[row][column];
            center += factor * ((double)bounds->maximum[column] + bounds->minimum[column]) / 2;
            half_size += fabs(factor) * ((double)bounds->maximum[column] - bounds->minimum[column]) / 2;
            largest += fabs(factor);
        }
        if (!(largest + fabs(center) + half_size < FARTHEST)) {
            return false;
        }
        for (int column = 0; column < 3; column++) {
            basis.columns[column][row] = (float)transform->rows[row][column] + 0.0F; // never -0
        }
        instance.position[row] = (float)transform->rows[row][3] + 0.0F;
        extent.center[row] = (float)center;
        extent.half_size[row] = (float)half_size;
    }
    arena *memory = statics->bases.bytes.memory;
    instance.basis = record_set_add(&statics->bases, (byte_span){ (const uint8_t *)&basis, sizeof basis });
    if (instance.basis == statics->extents.count) {
        *ARENA_PUSH(memory, &statics->extents) = extent;
    }
    *ARENA_PUSH(memory, &statics->instances) = instance;
    return true;
}

// A mesh need not lie near its origin, so objects are sorted by their middles and not by their positions.
typedef struct {
    float middle[3];
    uint32_t instance;
} sorted_object;

typedef struct {
    const static_objects *statics;
    sorted_object *objects;
    static_box *boxes;
    size_t box_count;
    uint32_t random;
} tree_builder;

static int longest_axis(const sorted_object *objects, size_t count) {
    mesh_bounds bounds = empty_bounds;
    for (size_t i = 0; i < count; i++) {
        bounds_add(&bounds, objects[i].middle);
    }
    int longest = 0;
    for (int axis = 1; axis < 3; axis++) {
        longest = bounds.maximum[axis] - bounds.minimum[axis] > bounds.maximum[longest] - bounds.minimum[longest]
                      ? axis
                      : longest;
    }
    return longest;
}

// Hoare's selection: afterwards none of the first half lies further along the axis than any of the second.
static void split_in_half(tree_builder *tree, sorted_object *objects, size_t count, int axis) {
    ptrdiff_t middle = (ptrdiff_t)count / 2;
    ptrdiff_t first = 0;
    ptrdiff_t last = (ptrdiff_t)count - 1;
    while (first < last) {
        tree->random = tree->random * 1664525 + 1013904223;
        float pivot =
            objects[first + (ptrdiff_t)((uint64_t)tree->random * (uint64_t)(last - first) >> 32)].middle[axis];
        ptrdiff_t left = first;
        ptrdiff_t right = last;
        while (left <= right) {
            while (objects[left].middle[axis] < pivot) {
                left++;
            }
            while (objects[right].middle[axis] > pivot) {
                right--;
            }
            if (left <= right) {
                sorted_object swapped = objects[left];
                objects[left++] = objects[right];
                objects[right--] = swapped;
            }
        }
        first = right < middle ? left : first;
        last = left > middle ? right : last;
    }
}

static mesh_bounds bounds_of_leaf(const tree_builder *tree, const sorted_object *objects, size_t count) {
    mesh_bounds bounds = empty_bounds;
    for (size_t i = 0; i < count; i++) {
        const static_box *extent =
            &tree->statics->extents.items[tree->statics->instances.items[objects[i].instance].basis];
        const float *middle = objects[i].middle, *half = extent->half_size;
        bounds_add(&bounds, (const float[]){ middle[0] - half[0], middle[1] - half[1], middle[2] - half[2] });
        bounds_add(&bounds, (const float[]){ middle[0] + half[0], middle[1] + half[1], middle[2] + half[2] });
    }
    return bounds;
}

static mesh_bounds build_subtree(tree_builder *tree, size_t box, sorted_object *objects, size_t count) {
    mesh_bounds bounds;
    if (2 * box + 1 >= tree->box_count) {
        bounds = bounds_of_leaf(tree, objects, count);
    } else {
        split_in_half(tree, objects, count, longest_axis(objects, count));
        bounds = build_subtree(tree, 2 * box + 1, objects, count / 2);
        mesh_bounds second = build_subtree(tree, 2 * box + 2, objects + count / 2, count - count / 2);
        bounds_add_box(&bounds, &second);
    }
    for (int axis = 0; axis < 3; axis++) {
        float center = (bounds.maximum[axis] + bounds.minimum[axis]) / 2;
        float half_size = (bounds.maximum[axis] - bounds.minimum[axis]) / 2;
        tree->boxes[box].center[axis] = center;
        tree->boxes[box].half_size[axis] = half_size + (fabsf(center) + half_size) * BOX_SLACK;
    }
    return bounds;
}

static tree_builder build_tree(const static_objects *statics, arena *memory) {
    size_t count = statics->instances.count;
    tree_builder tree = { .statics = statics,
                          .objects = arena_allocate(memory, count * sizeof(sorted_object)),
                          .box_count = static_box_count((uint32_t)count) };
    tree.boxes = arena_allocate(memory, tree.box_count * sizeof(static_box));
    for (size_t i = 0; i < count; i++) {
        const static_instance *instance = &statics->instances.items[i];
        tree.objects[i].instance = (uint32_t)i;
        for (int axis = 0; axis < 3; axis++) {
            tree.objects[i].middle[axis] =
                instance->position[axis] + statics->extents.items[instance->basis].center[axis];
        }
    }
    build_subtree(&tree, 0, tree.objects, count);
    return tree;
}

void statics_write(static_objects *statics, buffer *out) {
    size_t count = statics->instances.count;
    if (count == 0) {
        return;
    }
    open_section section = section_begin(out, SCENE_TAG_PROTOTYPES);
    put_u32(out, (uint32_t)statics->prototypes.ends.count);
    put_bytes(out, statics->prototypes.bytes.data, statics->prototypes.bytes.size);
    section_end(out, section);

    tree_builder tree = build_tree(statics, out->memory);
    section = section_begin(out, SCENE_TAG_INDEX);
    put_u32(out, (uint32_t)count);
    put_u32(out, (uint32_t)statics->bases.ends.count);
    size_t boxes_size = tree.box_count * sizeof(static_box);
    buffer_reserve(out, boxes_size + statics->bases.bytes.size + count * sizeof(static_instance) + BLOB_FOOTER_SIZE);
    put_bytes(out, tree.boxes, boxes_size);
    put_bytes(out, statics->bases.bytes.data, statics->bases.bytes.size);
    uint8_t *instances = buffer_extend(out, count * sizeof(static_instance));
    for (size_t i = 0; i < count; i++) {
        memcpy(instances + i * sizeof(static_instance), &statics->instances.items[tree.objects[i].instance],
               sizeof(static_instance));
    }
    section_end(out, section);
}
