// Indexed triangles: what every mesh source becomes, and what a blob is made from.
#pragma once

#include "base/arena.h"
#include "import/affine.h"

enum {
#ifdef KILN_FUZZING // a few bytes can ask for the limit
    MESH_MAX_VERTICES = 64 * 1000,
#else
    MESH_MAX_VERTICES = 64 * 1000 * 1000,
#endif
    MESH_MAX_TRIANGLES = MESH_MAX_VERTICES / 2,
    MESH_MAX_MORPHED_VERTICES = MESH_MAX_VERTICES, // vertices times targets
};

#define NO_VERTEX UINT32_MAX

// Of 40 degrees. Generated normals are sharp where triangles meet at more.
#define CREASE_COSINE 0.766

// Where each attribute starts in a vertex, in floats. The others follow in the order of the functions below.
enum {
    VERTEX_POSITION = 0,
    VERTEX_NORMAL = 3,
    VERTEX_UV = 6,
    VERTEX_JOINTS = 8, // a skin is the numbers of this many joints, and then their weights, which add up to 1
};

// A morph target is what it adds to a vertex's position, normal and tangent.
enum {
    MORPH_POSITION = 0,
    MORPH_NORMAL = 3,
    MORPH_TANGENT = 6,
    MORPH_FLOATS = 9,
};

// A normal or a tangent may have any length until the mesh is encoded, and a zero normal is generated then.
typedef struct {
    float *vertices;
    uint32_t *indices;
    size_t vertex_count, index_count;
    bool has_uv, has_color, has_tangent, has_uv2, has_skin;
    size_t morph_count;
    float *morphs; // for each vertex, for each target
} geometry;

static inline size_t geometry_color_offset(const geometry *mesh) {
    return VERTEX_UV + (mesh->has_uv ? 2U : 0U);
}

static inline size_t geometry_tangent_offset(const geometry *mesh) {
    return geometry_color_offset(mesh) + (mesh->has_color ? 4U : 0U);
}

static inline size_t geometry_uv2_offset(const geometry *mesh) {
    return geometry_tangent_offset(mesh) + (mesh->has_tangent ? 4U : 0U);
}

static inline size_t geometry_skin_offset(const geometry *mesh) {
    return geometry_uv2_offset(mesh) + (mesh->has_uv2 ? 2U : 0U);
}

// In floats.
static inline size_t geometry_stride(const geometry *mesh) {
    return geometry_skin_offset(mesh) + (mesh->has_skin ? 2U * VERTEX_JOINTS : 0U);
}

static inline float *geometry_vertex(const geometry *mesh, size_t vertex) {
    return mesh->vertices + vertex * geometry_stride(mesh);
}

static inline float *geometry_morph(const geometry *mesh, size_t vertex, size_t target) {
    return mesh->morphs + (vertex * mesh->morph_count + target) * MORPH_FLOATS;
}

static inline vector3 geometry_position(const geometry *mesh, size_t vertex) {
    return vector_load(geometry_vertex(mesh, vertex));
}

// With one morph target applied, or none if `target` is past the last.
static inline vector3 geometry_morphed_position(const geometry *mesh, size_t vertex, size_t target) {
    vector3 position = geometry_position(mesh, vertex);
    return target < mesh->morph_count ? vector_add(position, vector_load(geometry_morph(mesh, vertex, target)))
                                      : position;
}

static inline bool geometry_lacks_normal(const float *vertex) {
    return vertex[VERTEX_NORMAL] == 0 && vertex[VERTEX_NORMAL + 1] == 0 && vertex[VERTEX_NORMAL + 2] == 0;
}

// As triangle_normal, of three of the mesh's vertices.
static inline vector3 geometry_face_normal(const geometry *mesh, const uint32_t *corners) {
    return triangle_normal(geometry_position(mesh, corners[0]), geometry_position(mesh, corners[1]),
                           geometry_position(mesh, corners[2]));
}

// There must be room for it.
static inline void geometry_add_triangle(geometry *mesh, uint32_t first, uint32_t second, uint32_t third) {
    mesh->indices[mesh->index_count++] = first;
    mesh->indices[mesh->index_count++] = second;
    mesh->indices[mesh->index_count++] = third;
}

// Makes room for the counts and attributes that `mesh` states. Only the morphs are cleared.
void geometry_allocate(geometry *mesh, arena *memory);
void geometry_release_vertices(const geometry *mesh, arena *memory);

// Makes the colour white, and all else zero.
void geometry_clear_vertex(const geometry *mesh, size_t vertex);
// Copies the attributes that both meshes have, and clears the others. It leaves the morphs alone.
void geometry_copy_vertex(const geometry *to, size_t to_vertex, const geometry *from, size_t from_vertex);

// Gives `mesh` the attributes and the vertex count of `shape`. Vertex i is a copy of `sources[i]`, or of the old
// vertex i where `sources` is NULL. The indices stay as they are.
void geometry_rebuild(geometry *mesh, geometry shape, const uint32_t *sources, arena *memory);

// Gives each triangle vertices of its own, with its normal, in each morph target too.
void geometry_make_flat(geometry *mesh, bool clockwise, arena *memory);

// Gives each triangle its own copy of a vertex that has no normal, unless all that share it are sure to be smooth.
void geometry_split_creases(geometry *mesh, arena *memory);

// Keeps a vertex's heaviest joints. True if it had no room for them all.
bool geometry_add_joint(const geometry *mesh, size_t vertex, uint32_t joint, float weight);
// Makes each vertex's weights add up to 1. One that has none follows `lone_joint`; true if there is such a vertex.
bool geometry_finish_skin(const geometry *mesh, uint32_t lone_joint);

// Moves a run of vertices, but not their morphs. True if the transform mirrors.
bool geometry_transform_vertices(const geometry *mesh, size_t first, size_t count, const affine *transform);
// A transform that mirrors also reverses the winding, so that front faces stay in front.
void geometry_transform(geometry *mesh, const affine *transform);
void geometry_reverse_winding(geometry *mesh);
void geometry_flip_v(geometry *mesh);
void geometry_decode_srgb(const geometry *mesh);

bool floats_are_finite(const float *values, size_t count);
bool geometry_is_finite(const geometry *mesh);

// True when nearly all triangles face away from the normals that they were given. Looks at a sample.
bool geometry_is_inside_out(const geometry *mesh);
