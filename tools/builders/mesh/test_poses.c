// Poses in which to measure a level of detail. The clips cannot serve, since a game may play clips from other files or
// move the joints itself. So each joint moves, in a random direction, by the radius of the region that it has weight
// in, which is about how far a sharp bend moves that region. Each morph target is applied in full, with its axes
// shuffled so that two opposite targets do not cancel.
#include "builders/mesh/steps.h"

#include "format/hash.h"
#include "import/model.h"

#include <float.h>

static uint64_t random_bits(size_t seed, size_t index) {
    const uint64_t key[] = { seed, index };
    return hash64(key, sizeof key);
}

static vector3 random_direction(uint64_t bits) {
    return vector_unit((vector3){ (double)(bits & 0xFF) - 127.5, (double)(bits >> 8 & 0xFF) - 127.5,
                                  (double)(bits >> 16 & 0xFF) - 127.5 });
}

static vector3 shuffle_axes(const float change[3], uint64_t bits) {
    size_t first = (size_t)(bits >> 3) % 3;
    return (vector3){ change[first] * (bits & 1 ? -1.0 : 1.0), change[(first + 1) % 3] * (bits & 2 ? -1.0 : 1.0),
                      change[(first + 2) % 3] * (bits & 4 ? -1.0 : 1.0) };
}

static const float *skin_of(const geometry *mesh, size_t vertex) {
    return geometry_vertex(mesh, vertex) + geometry_skin_offset(mesh);
}

static vector3 *move_joints(const geometry *mesh, size_t seed, arena *memory) {
    LIST_OF(mesh_bounds) regions = { 0 };
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        const float *skin = skin_of(mesh, i);
        for (size_t k = 0; k < VERTEX_JOINTS && skin[VERTEX_JOINTS + k] > 0; k++) {
            while (regions.count <= (size_t)skin[k]) {
                *ARENA_PUSH(memory, &regions) = empty_bounds;
            }
            bounds_add(&regions.items[(size_t)skin[k]], geometry_vertex(mesh, i));
        }
    }
    vector3 *moves = ARENA_NEW(memory, vector3, regions.count);
    for (size_t joint = 0; joint < regions.count; joint++) {
        vector3 diagonal =
            vector_subtract(vector_load(regions.items[joint].maximum), vector_load(regions.items[joint].minimum));
        moves[joint] = vector_scale(random_direction(random_bits(seed, joint)), vector_length(diagonal) / 2);
    }
    return moves;
}

geometry mesh_test_pose(const geometry *mesh, size_t seed, arena *memory) {
    geometry posed = { .indices = mesh->indices, .vertex_count = mesh->vertex_count, .index_count = mesh->index_count };
    posed.vertices = ARENA_NEW(memory, float, mesh->vertex_count *geometry_stride(&posed));
    const vector3 *moves = mesh->has_skin ? move_joints(mesh, seed, memory) : NULL;
    uint64_t *shuffles = ARENA_NEW(memory, uint64_t, mesh->morph_count);
    for (size_t target = 0; target < mesh->morph_count; target++) {
        shuffles[target] = random_bits(seed, target);
    }
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        vector3 position = geometry_position(mesh, i);
        const float *skin = skin_of(mesh, i);
        for (size_t k = 0; moves && k < VERTEX_JOINTS && skin[VERTEX_JOINTS + k] > 0; k++) {
            position = vector_add(position, vector_scale(moves[(size_t)skin[k]], skin[VERTEX_JOINTS + k]));
        }
        for (size_t target = 0; target < mesh->morph_count; target++) {
            position = vector_add(position, shuffle_axes(geometry_morph(mesh, i, target), shuffles[target]));
        }
        // A mesh near the limit of floats keeps its place.
        bool fits = vector_length(position) < FLT_MAX;
        vector_store(geometry_vertex(&posed, i), fits ? position : geometry_position(mesh, i));
    }
    return posed;
}
