#include "bake/light_tree.h"

#include <stdlib.h>

// While the tree is built, the last lane of a light's centre is the key that it is sorted by.
static int compare_lights(const void *first, const void *second) {
    const light_node *left = first, *right = second;
    if (left->centre[3] != right->centre[3]) {
        return left->centre[3] < right->centre[3] ? -1 : 1;
    }
    return left->id < right->id ? -1 : 1;
}

static void build_nodes(light_node *node, light_node *lights, uint32_t count) {
    bounds3 bounds = EMPTY_BOUNDS;
    for (uint32_t i = 0; i < count; i++) {
        bounds = bounds_with(bounds, lights[i].centre);
    }
    *node = (light_node){ .centre = (bounds.low + bounds.high) * 0.5F, .id = lights->id, .count = count };
    int axis = largest_axis(bounds.high - bounds.low);
    for (uint32_t i = 0; i < count; i++) {
        float offset = length3(lights[i].centre - node->centre);
        node->radius = greater(node->radius, offset + lights[i].radius);
        node->reach = greater(node->reach, offset + lights[i].reach);
        node->power += lights[i].power;
        lights[i].centre[3] = lights[i].centre[axis];
    }
    if (count > 1) {
        qsort(lights, count, sizeof *lights, compare_lights);
        build_nodes(node + 1, lights, count / 2);
        build_nodes(node + count / 2 * 2, lights + count / 2, count - count / 2);
    }
}

light_node *light_tree_build(arena *memory, light_node *lights, size_t count) {
    light_node *tree = count ? ARENA_NEW(memory, light_node, 2 * count - 1) : NULL;
    if (count > 0) {
        build_nodes(tree, lights, (uint32_t)count);
    }
    return tree;
}

typedef struct {
    float4 point, normal;
    light_pick *picks;
    size_t count;
} selection;

static float importance(const selection *self, const light_node *node) {
    float4 offset = node->centre - self->point;
    float distance = length3(offset) + 1e-6F;
    float cosine = dot3(self->normal, self->normal) == 0 ? 1 : (dot3(self->normal, offset) + node->radius) / distance;
    float nearest = greater(distance, node->radius);
    return distance < node->reach ? node->power * clamped(cosine, 0, 1) / (nearest * nearest) : 0;
}

// Systematic sampling: the node stands for the stretch from `start` to `start + expected`, and is visited if that holds
// a whole number.
static void visit(selection *self, const light_node *node, double start, double expected) {
    if ((int)(start + expected) == (int)start || self->count == MAX_LIGHT_PICKS) {
        return;
    }
    if (node->count == 1) {
        self->picks[self->count++] = (light_pick){ node->id, expected < 1 ? (float)(1 / expected) : 1 };
        return;
    }
    const light_node *first = node + 1, *second = node + node->count / 2 * 2;
    double of_first = importance(self, first), of_both = of_first + importance(self, second);
    if (of_both > 0) {
        double share = expected * of_first / of_both;
        visit(self, first, start, share);
        visit(self, second, start + share, expected - share);
    }
}

size_t light_tree_pick(const light_node *tree, float4 point, float4 normal, int wanted, float random,
                       light_pick picks[MAX_LIGHT_PICKS]) {
    selection self = { point, normal, picks, 0 };
    if (tree && tree->count <= (uint32_t)wanted) {
        for (const light_node *node = tree; self.count < tree->count; node++) {
            if (node->count == 1) {
                picks[self.count++] = (light_pick){ node->id, 1 };
            }
        }
    } else if (tree) {
        visit(&self, tree, random, wanted);
    }
    return self.count;
}
