// Missing normals. Triangles that share a vertex are smooth there. So are those that only meet in the same place, as
// along a UV seam or in a file without indices, unless they meet at a crease.
#include "builders/mesh/steps.h"

#include <meshoptimizer.h>
#include <string.h>

enum {
    // More vertices in one place than this are compared with their mean, since comparing pairs would take too long.
    MAX_PAIRED_VERTICES = 64
};

typedef struct {
    geometry *mesh;
    float *sums;    // three to a vertex: the normals of its triangles, weighted by the angle that each has there
    uint32_t *next; // the next vertex without a normal in the same place
} smoothing;

static vector3 sum_of(const smoothing *work, size_t vertex) {
    return vector_load(work->sums + vertex * 3);
}

// Weighting by angle makes the result independent of how a face was cut into triangles.
static void add_triangle(smoothing *work, const uint32_t *corners) {
    vector3 points[3];
    for (size_t i = 0; i < 3; i++) {
        points[i] = geometry_position(work->mesh, corners[i]);
    }
    vector3 face = triangle_normal(points[0], points[1], points[2]);
    double length = vector_length(face);
    for (size_t i = 0; length > 0 && i < 3; i++) {
        double along = vector_dot(vector_subtract(points[(i + 1) % 3], points[i]),
                                  vector_subtract(points[(i + 2) % 3], points[i]));
        vector3 weighted = vector_scale(face, atan2(length, along) / length);
        vector_store(work->sums + (size_t)corners[i] * 3, vector_add(sum_of(work, corners[i]), weighted));
    }
}

static bool is_smooth_with(vector3 left, vector3 right) {
    return vector_dot(left, right) >= CREASE_COSINE * sqrt(vector_dot(left, left) * vector_dot(right, right));
}

// Adds up the vertices from `first` on that are smooth with `own`. All are smooth with a zero vector.
static vector3 sum_smooth_with(const smoothing *work, uint32_t first, vector3 own) {
    vector3 total = { 0 };
    for (uint32_t other = first; other != NO_VERTEX; other = work->next[other]) {
        if (is_smooth_with(own, sum_of(work, other))) {
            total = vector_add(total, sum_of(work, other));
        }
    }
    return total;
}

static void smooth_place(smoothing *work, uint32_t first) {
    size_t count = 0;
    for (uint32_t vertex = first; vertex != NO_VERTEX; vertex = work->next[vertex]) {
        count++;
    }
    vector3 mean = sum_smooth_with(work, first, (vector3){ 0 });
    for (uint32_t vertex = first; vertex != NO_VERTEX; vertex = work->next[vertex]) {
        vector3 normal = sum_of(work, vertex);
        if (count <= MAX_PAIRED_VERTICES) {
            normal = sum_smooth_with(work, first, normal);
        } else if (vector_length(mean) > 0 && is_smooth_with(normal, mean)) {
            normal = mean;
        }
        // A vertex of degenerate or opposed triangles alone has no direction, but shaders still normalise it.
        normal = vector_length(normal) > 0 ? vector_unit(normal) : (vector3){ 0, 1, 0 };
        vector_store(geometry_vertex(work->mesh, vertex) + VERTEX_NORMAL, normal);
    }
}

static void generate_normals(geometry *mesh, arena *memory) {
    // Vertices in the same place get the same number, and unused ones NO_VERTEX.
    uint32_t *place_of = arena_allocate(memory, mesh->vertex_count * sizeof *place_of);
    struct meshopt_Stream positions = { mesh->vertices, 3 * sizeof(float), geometry_stride(mesh) * sizeof(float) };
    size_t place_count =
        meshopt_generateVertexRemapMulti(place_of, mesh->indices, mesh->index_count, mesh->vertex_count, &positions, 1);
    smoothing work = {
        .mesh = mesh,
        .sums = ARENA_NEW(memory, float, mesh->vertex_count * 3),
        .next = arena_allocate(memory, mesh->vertex_count * sizeof(uint32_t)),
    };
    for (size_t i = 0; i < mesh->index_count; i += 3) {
        add_triangle(&work, mesh->indices + i);
    }
    uint32_t *first = arena_allocate(memory, place_count * sizeof *first);
    memset(first, 0xFF, place_count * sizeof *first);
    for (uint32_t vertex = 0; vertex < mesh->vertex_count; vertex++) {
        uint32_t place = place_of[vertex];
        if (place != NO_VERTEX && geometry_lacks_normal(geometry_vertex(mesh, vertex))) {
            work.next[vertex] = first[place];
            first[place] = vertex;
        }
    }
    for (size_t place = 0; place < place_count; place++) {
        smooth_place(&work, first[place]);
    }
    arena_release(memory, first, place_count * sizeof *first);
    arena_release(memory, place_of, mesh->vertex_count * sizeof *place_of);
    arena_release(memory, work.next, mesh->vertex_count * sizeof(uint32_t));
    arena_release(memory, work.sums, mesh->vertex_count * 3 * sizeof(float));
}

void mesh_complete_normals(geometry *mesh, arena *memory) {
    bool any_missing = false;
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        float *vertex = geometry_vertex(mesh, i);
        any_missing |= geometry_lacks_normal(vertex);
        vector_store(vertex + VERTEX_NORMAL, vector_unit(vector_load(vertex + VERTEX_NORMAL)));
        if (mesh->has_tangent) {
            float *tangent = vertex + geometry_tangent_offset(mesh);
            vector_store(tangent, vector_unit(vector_load(tangent)));
            tangent[3] = tangent[3] < 0 ? -1 : 1;
        }
    }
    if (any_missing) {
        generate_normals(mesh, memory);
    }
}
