// Picks the lights that matter most at a point, in time that grows with the logarithm of their number (Conty Estevez
// and Kulla, 2018).
#pragma once

#include "bake/vector.h"
#include "base/arena.h"

enum {
    MAX_LIGHT_PICKS = 16
};

// A sphere around one light, or around all those below it in the tree.
typedef struct {
    float4 centre;
    float radius, power;
    float reach; // from the centre, beyond which it gives nothing
    uint32_t id, count;
} light_node;

typedef struct {
    uint32_t id;
    float weight; // one over the chance that it was picked
} light_pick;

// Reorders `lights`, which it does not keep. Gives the root, or NULL for no lights. Each node is followed by its first
// half's nodes, and then by its second half's.
light_node *light_tree_build(arena *memory, light_node *lights, size_t count);

// Picks up to `wanted` different lights, and gives their number. `normal` is zero for a point that is lit from all
// sides.
size_t light_tree_pick(const light_node *tree, float4 point, float4 normal, int wanted, float random,
                       light_pick picks[MAX_LIGHT_PICKS]);
