#include "import/geometry.h"

#include "base/srgb.h"

#include <float.h>
#include <string.h>

enum {
    WINDING_SAMPLES = 1000
};

static size_t morph_floats(const geometry *mesh) {
    return mesh->vertex_count * mesh->morph_count * MORPH_FLOATS;
}

static void allocate_vertices(geometry *mesh, arena *memory) {
    mesh->vertices = arena_allocate(memory, mesh->vertex_count * geometry_stride(mesh) * sizeof(float));
    mesh->morphs = ARENA_NEW(memory, float, morph_floats(mesh));
}

void geometry_release_vertices(const geometry *mesh, arena *memory) {
    arena_release(memory, mesh->vertices, mesh->vertex_count * geometry_stride(mesh) * sizeof(float));
    arena_release(memory, mesh->morphs, morph_floats(mesh) * sizeof(float));
}

void geometry_allocate(geometry *mesh, arena *memory) {
    allocate_vertices(mesh, memory);
    mesh->indices = arena_allocate(memory, mesh->index_count * sizeof(uint32_t));
}

void geometry_clear_vertex(const geometry *mesh, size_t vertex) {
    float *values = geometry_vertex(mesh, vertex);
    memset(values, 0, geometry_stride(mesh) * sizeof(float));
    for (size_t i = 0; mesh->has_color && i < 4; i++) {
        values[geometry_color_offset(mesh) + i] = 1;
    }
}

void geometry_copy_vertex(const geometry *to, size_t to_vertex, const geometry *from, size_t from_vertex) {
    float *out = geometry_vertex(to, to_vertex);
    const float *in = geometry_vertex(from, from_vertex);
    geometry_clear_vertex(to, to_vertex);
    memcpy(out, in, VERTEX_UV * sizeof(float));
    if (to->has_uv && from->has_uv) {
        memcpy(out + VERTEX_UV, in + VERTEX_UV, 2 * sizeof(float));
    }
    if (to->has_color && from->has_color) {
        memcpy(out + geometry_color_offset(to), in + geometry_color_offset(from), 4 * sizeof(float));
    }
    if (to->has_tangent && from->has_tangent) {
        memcpy(out + geometry_tangent_offset(to), in + geometry_tangent_offset(from), 4 * sizeof(float));
    }
    if (to->has_uv2 && from->has_uv2) {
        memcpy(out + geometry_uv2_offset(to), in + geometry_uv2_offset(from), 2 * sizeof(float));
    }
    if (to->has_skin && from->has_skin) {
        memcpy(out + geometry_skin_offset(to), in + geometry_skin_offset(from), 2 * VERTEX_JOINTS * sizeof(float));
    }
}

void geometry_rebuild(geometry *mesh, geometry shape, const uint32_t *sources, arena *memory) {
    allocate_vertices(&shape, memory);
    for (size_t i = 0; i < shape.vertex_count; i++) {
        size_t source = sources ? sources[i] : i;
        geometry_copy_vertex(&shape, i, mesh, source);
        if (shape.morph_count > 0) {
            memcpy(geometry_morph(&shape, i, 0), geometry_morph(mesh, source, 0),
                   shape.morph_count * MORPH_FLOATS * sizeof(float));
        }
    }
    geometry_release_vertices(mesh, memory);
    *mesh = shape;
}

// Of the triangle that starts at the vertex `first`.
static vector3 flat_normal(const geometry *mesh, size_t first, size_t target) {
    return vector_unit(triangle_normal(geometry_morphed_position(mesh, first, target),
                                       geometry_morphed_position(mesh, first + 1, target),
                                       geometry_morphed_position(mesh, first + 2, target)));
}

void geometry_make_flat(geometry *mesh, bool clockwise, arena *memory) {
    geometry shape = *mesh;
    shape.vertex_count = mesh->index_count;
    geometry_rebuild(mesh, shape, mesh->indices, memory);
    double side = clockwise ? -1 : 1;
    for (size_t first = 0; first < mesh->index_count; first += 3) {
        vector3 normal = flat_normal(mesh, first, mesh->morph_count);
        for (size_t vertex = first; vertex < first + 3; vertex++) {
            mesh->indices[vertex] = (uint32_t)vertex;
            vector_store(geometry_vertex(mesh, vertex) + VERTEX_NORMAL, vector_scale(normal, side));
        }
        for (size_t target = 0; target < mesh->morph_count; target++) {
            vector3 change = vector_subtract(flat_normal(mesh, first, target), normal);
            for (size_t vertex = first; vertex < first + 3; vertex++) {
                vector_store(geometry_morph(mesh, vertex, target) + MORPH_NORMAL, vector_scale(change, side));
            }
        }
    }
}

// Triangles that are each within half the angle of their mean are within the whole of each other.
static size_t find_creases(const geometry *mesh, bool *creased, arena *memory) {
    float *means = ARENA_NEW(memory, float, mesh->vertex_count * 3);
    for (size_t first = 0; first < mesh->index_count; first += 3) {
        vector3 face = vector_unit(geometry_face_normal(mesh, mesh->indices + first));
        for (size_t corner = first; corner < first + 3; corner++) {
            float *mean = means + (size_t)mesh->indices[corner] * 3;
            vector_store(mean, vector_add(vector_load(mean), face));
        }
    }
    size_t count = 0;
    for (size_t first = 0; first < mesh->index_count; first += 3) {
        vector3 face = geometry_face_normal(mesh, mesh->indices + first);
        double least = vector_dot(face, face) * (1 + CREASE_COSINE) / 2;
        for (size_t corner = first; least > 0 && corner < first + 3; corner++) {
            uint32_t vertex = mesh->indices[corner];
            vector3 mean = vector_load(means + (size_t)vertex * 3);
            double along = vector_dot(face, mean);
            if (along * fabs(along) <= least * vector_dot(mean, mean) &&
                geometry_lacks_normal(geometry_vertex(mesh, vertex))) {
                creased[vertex] = true;
                count++;
            }
        }
    }
    return count;
}

void geometry_split_creases(geometry *mesh, arena *memory) {
    arena scratch = { 0 };
    bool *creased = ARENA_NEW(&scratch, bool, mesh->vertex_count);
    if (find_creases(mesh, creased, &scratch) > 0) {
        uint32_t *sources = arena_allocate(&scratch, (mesh->vertex_count + mesh->index_count) * sizeof *sources);
        geometry shape = *mesh;
        for (uint32_t i = 0; i < mesh->vertex_count; i++) {
            sources[i] = i;
        }
        for (size_t corner = 0; corner < mesh->index_count; corner++) {
            if (creased[mesh->indices[corner]]) {
                sources[shape.vertex_count] = mesh->indices[corner];
                mesh->indices[corner] = (uint32_t)shape.vertex_count++;
            }
        }
        geometry_rebuild(mesh, shape, sources, memory);
    }
    arena_free(&scratch);
}

bool geometry_add_joint(const geometry *mesh, size_t vertex, uint32_t joint, float weight) {
    float *joints = geometry_vertex(mesh, vertex) + geometry_skin_offset(mesh);
    float *weights = joints + VERTEX_JOINTS;
    bool full = weights[VERTEX_JOINTS - 1] > 0;
    size_t place = VERTEX_JOINTS;
    for (; place > 0 && weights[place - 1] < weight; place--) {
        if (place < VERTEX_JOINTS) {
            joints[place] = joints[place - 1];
            weights[place] = weights[place - 1];
        }
    }
    if (place < VERTEX_JOINTS) {
        joints[place] = (float)joint;
        weights[place] = weight;
    }
    return full && weight > 0;
}

bool geometry_finish_skin(const geometry *mesh, uint32_t lone_joint) {
    bool any_lone = false;
    for (size_t vertex = 0; vertex < mesh->vertex_count; vertex++) {
        float *weights = geometry_vertex(mesh, vertex) + geometry_skin_offset(mesh) + VERTEX_JOINTS;
        if (weights[0] == 0) {
            geometry_add_joint(mesh, vertex, lone_joint, 1);
            any_lone = true;
        }
        double total = 0;
        for (size_t i = 0; i < VERTEX_JOINTS; i++) {
            total += weights[i];
        }
        for (size_t i = 0; i < VERTEX_JOINTS; i++) {
            weights[i] = (float)(weights[i] / total);
        }
    }
    return any_lone;
}

static vector3 multiply(const vector3 rows[3], vector3 vector) {
    return (vector3){ vector_dot(rows[0], vector), vector_dot(rows[1], vector), vector_dot(rows[2], vector) };
}

bool geometry_transform_vertices(const geometry *mesh, size_t first, size_t count, const affine *transform) {
    vector3 rows[3];
    for (size_t i = 0; i < 3; i++) {
        rows[i] = (vector3){ transform->rows[i][0], transform->rows[i][1], transform->rows[i][2] };
    }
    // The cofactors are the inverse transpose times the determinant, and exist for a flattening transform too.
    vector3 cofactors[3] = { vector_cross(rows[1], rows[2]), vector_cross(rows[2], rows[0]),
                             vector_cross(rows[0], rows[1]) };
    bool mirrors = vector_dot(rows[0], cofactors[0]) < 0;
    for (size_t i = first; i < first + count; i++) {
        float *vertex = geometry_vertex(mesh, i);
        vector3 normal = vector_unit(multiply(cofactors, vector_load(vertex + VERTEX_NORMAL)));
        vector_store(vertex, affine_apply(transform, vector_load(vertex)));
        vector_store(vertex + VERTEX_NORMAL, vector_scale(normal, mirrors ? -1 : 1));
        if (mesh->has_tangent) {
            float *tangent = vertex + geometry_tangent_offset(mesh);
            vector_store(tangent, vector_unit(multiply(rows, vector_load(tangent))));
            tangent[3] *= mirrors ? -1 : 1;
        }
    }
    return mirrors;
}

void geometry_transform(geometry *mesh, const affine *transform) {
    if (geometry_transform_vertices(mesh, 0, mesh->vertex_count, transform)) {
        geometry_reverse_winding(mesh);
    }
}

void geometry_reverse_winding(geometry *mesh) {
    for (size_t i = 0; i < mesh->index_count; i += 3) {
        uint32_t second = mesh->indices[i + 1];
        mesh->indices[i + 1] = mesh->indices[i + 2];
        mesh->indices[i + 2] = second;
    }
}

void geometry_flip_v(geometry *mesh) {
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        float *vertex = geometry_vertex(mesh, i);
        if (mesh->has_uv) {
            vertex[VERTEX_UV + 1] = 1 - vertex[VERTEX_UV + 1];
        }
        if (mesh->has_uv2) {
            vertex[geometry_uv2_offset(mesh) + 1] = 1 - vertex[geometry_uv2_offset(mesh) + 1];
        }
    }
}

void geometry_decode_srgb(const geometry *mesh) {
    for (size_t i = 0; mesh->has_color && i < mesh->vertex_count; i++) {
        float *color = geometry_vertex(mesh, i) + geometry_color_offset(mesh);
        for (size_t channel = 0; channel < 3; channel++) {
            color[channel] = (float)linear_from_srgb(color[channel]);
        }
    }
}

bool floats_are_finite(const float *values, size_t count) {
    bool finite = true;
    for (size_t i = 0; i < count; i++) {
        finite &= fabsf(values[i]) <= FLT_MAX;
    }
    return finite;
}

bool geometry_is_finite(const geometry *mesh) {
    return floats_are_finite(mesh->vertices, mesh->vertex_count * geometry_stride(mesh)) &&
           floats_are_finite(mesh->morphs, morph_floats(mesh));
}

bool geometry_is_inside_out(const geometry *mesh) {
    size_t step = (mesh->index_count / 3 / WINDING_SAMPLES + 1) * 3;
    size_t agreeing = 0;
    size_t opposed = 0;
    for (size_t i = 0; i < mesh->index_count; i += step) {
        const float *first = geometry_vertex(mesh, mesh->indices[i]);
        vector3 face = geometry_face_normal(mesh, mesh->indices + i);
        double agreement = vector_dot(face, vector_load(first + VERTEX_NORMAL));
        agreeing += agreement > 0;
        opposed += agreement < 0;
    }
    return opposed > 9 * agreeing;
}
