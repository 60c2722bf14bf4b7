// Tangents by MikkTSpace, which is what the programs that bake normal maps assume.
#include "builders/mesh/steps.h"

#include <mikktspace.h>
#include <string.h>

typedef struct {
    uint32_t source; // the vertex that it is a copy of
    uint32_t other;  // an earlier copy of the same one, plus 1
    float tangent[4];
} split_vertex;

typedef struct {
    const geometry *mesh;
    size_t uv_offset;
    float (*tangents)[4]; // of each corner
} tangent_work;

static const float *vertex_of(const SMikkTSpaceContext *context, int face, int corner) {
    const geometry *mesh = ((const tangent_work *)context->m_pUserData)->mesh;
    return geometry_vertex(mesh, mesh->indices[face * 3 + corner]);
}

static int count_faces(const SMikkTSpaceContext *context) {
    return (int)(((const tangent_work *)context->m_pUserData)->mesh->index_count / 3);
}

static int count_corners(const SMikkTSpaceContext *context, int face) {
    (void)context;
    (void)face;
    return 3;
}

static void get_position(const SMikkTSpaceContext *context, float *out, int face, int corner) {
    memcpy(out, vertex_of(context, face, corner) + VERTEX_POSITION, 3 * sizeof *out);
}

static void get_normal(const SMikkTSpaceContext *context, float *out, int face, int corner) {
    memcpy(out, vertex_of(context, face, corner) + VERTEX_NORMAL, 3 * sizeof *out);
}

static void get_uv(const SMikkTSpaceContext *context, float *out, int face, int corner) {
    const tangent_work *work = context->m_pUserData;
    memcpy(out, vertex_of(context, face, corner) + work->uv_offset, 2 * sizeof *out);
}

static void set_tangent(const SMikkTSpaceContext *context, const float *tangent, float sign, int face, int corner) {
    float *out = ((const tangent_work *)context->m_pUserData)->tangents[face * 3 + corner];
    vector3 normal = vector_load(vertex_of(context, face, corner) + VERTEX_NORMAL);
    // Where UVs have no area it gives any direction, or none, and shaders cross that with the normal.
    bool usable = floats_are_finite(tangent, 3) && vector_length(vector_cross(normal, vector_load(tangent))) > 0.5;
    vector_store(out, usable ? vector_load(tangent) : vector_perpendicular(normal));
    out[3] = sign;
}

static bool same_tangent(const float first[4], const float second[4]) {
    return first[0] == second[0] && first[1] == second[1] && first[2] == second[2] && first[3] == second[3];
}

// Points the mesh's indices at the split vertices, and gives their number.
static size_t split_vertices(geometry *mesh, float (*tangents)[4], split_vertex *splits, arena *memory) {
    enum {
        LONGEST_SEARCH = 16 // a pole may have a tangent for each of very many triangles
    };
    uint32_t *latest = ARENA_NEW(memory, uint32_t, mesh->vertex_count);
    uint32_t count = 0;
    for (size_t corner = 0; corner < mesh->index_count; corner++) {
        uint32_t source = mesh->indices[corner];
        uint32_t link = latest[source];
        for (size_t step = 0; link > 0 && !same_tangent(splits[link - 1].tangent, tangents[corner]); step++) {
            link = step < LONGEST_SEARCH ? splits[link - 1].other : 0;
        }
        if (link == 0) {
            splits[count] = (split_vertex){ source, latest[source], { 0 } };
            memcpy(splits[count].tangent, tangents[corner], sizeof *tangents);
            link = latest[source] = ++count;
        }
        mesh->indices[corner] = link - 1;
    }
    return count;
}

// For each vertex, the unit direction in which u rises over its triangles.
static void find_u_directions(const geometry *mesh, size_t uv_offset, size_t target, vector3 *directions) {
    memset(directions, 0, mesh->vertex_count * sizeof *directions);
    for (const uint32_t *corners = mesh->indices; corners < mesh->indices + mesh->index_count; corners += 3) {
        const float *origin_uv = geometry_vertex(mesh, corners[0]) + uv_offset;
        vector3 origin = geometry_morphed_position(mesh, corners[0], target);
        vector3 edges[2];
        double u[2], v[2];
        for (size_t i = 0; i < 2; i++) {
            const float *uv = geometry_vertex(mesh, corners[i + 1]) + uv_offset;
            edges[i] = vector_subtract(geometry_morphed_position(mesh, corners[i + 1], target), origin);
            u[i] = (double)uv[0] - origin_uv[0];
            v[i] = (double)uv[1] - origin_uv[1];
        }
        vector3 along = vector_subtract(vector_scale(edges[0], v[1]), vector_scale(edges[1], v[0]));
        along = vector_scale(along, u[0] * v[1] < u[1] * v[0] ? -1 : 1);
        for (size_t i = 0; i < 3; i++) {
            directions[corners[i]] = vector_add(directions[corners[i]], along);
        }
    }
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        directions[i] = vector_unit(directions[i]);
    }
}

// A target turns each tangent as it turns the surface there. MikkTSpace for each target would be far slower.
static void morph_tangents(const geometry *mesh, size_t uv_offset, arena *scratch) {
    vector3 *at_rest = arena_allocate(scratch, mesh->vertex_count * sizeof *at_rest);
    vector3 *morphed = arena_allocate(scratch, mesh->vertex_count * sizeof *morphed);
    find_u_directions(mesh, uv_offset, mesh->morph_count, at_rest);
    for (size_t target = 0; target < mesh->morph_count; target++) {
        find_u_directions(mesh, uv_offset, target, morphed);
        for (size_t i = 0; i < mesh->vertex_count; i++) {
            vector_store(geometry_morph(mesh, i, target) + MORPH_TANGENT, vector_subtract(morphed[i], at_rest[i]));
        }
    }
}

static size_t uv_offset_of(const geometry *mesh, bool second_uv) {
    return second_uv ? geometry_uv2_offset(mesh) : VERTEX_UV;
}

void mesh_generate_tangents(geometry *mesh, bool by_second_uv, arena *memory) {
    arena scratch = { 0 };
    tangent_work work = { mesh, uv_offset_of(mesh, by_second_uv),
                          arena_allocate(&scratch, mesh->index_count * sizeof *work.tangents) };
    SMikkTSpaceInterface calls = { count_faces, count_corners, get_position, get_normal, get_uv, set_tangent, NULL };
    if (!genTangSpaceDefault(&(SMikkTSpaceContext){ &calls, &work })) {
        arena_run_out();
    }
    split_vertex *splits = arena_allocate(&scratch, mesh->index_count * sizeof *splits);
    geometry shape = *mesh;
    shape.has_tangent = true;
    shape.vertex_count = split_vertices(mesh, work.tangents, splits, &scratch);
    uint32_t *sources = arena_allocate(&scratch, shape.vertex_count * sizeof *sources);
    for (size_t i = 0; i < shape.vertex_count; i++) {
        sources[i] = splits[i].source;
    }
    geometry_rebuild(mesh, shape, sources, memory);
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        memcpy(geometry_vertex(mesh, i) + geometry_tangent_offset(mesh), splits[i].tangent, sizeof splits->tangent);
    }
    if (mesh->morph_count > 0) {
        morph_tangents(mesh, uv_offset_of(mesh, by_second_uv), &scratch);
    }
    arena_free(&scratch);
}
