// Levels of detail. Each has about half the triangles of the one before, and uses the same vertices.
#include "builders/mesh/steps.h"

#include <float.h>
#include <meshoptimizer.h>
#include <string.h>

// A level must drop this share of the triangles to be worth its indices.
#define MIN_SAVING 0.2
// What a change of 1 in a normal or a colour counts as, in shares of the mesh's size.
#define SHADING_WEIGHT 0.05F
// A texture that slides over the surface shows less than a surface that moves as far.
#define SLIDE_WEIGHT 0.25
// The least error, in the same shares, of a level that runs over UV seams and borders.
#define SMEARED_ERROR 0.125F

enum {
    FEWEST_TRIANGLES = 8,
    TEST_POSE_COUNT = 2,
    LONGEST_SEARCH = 64, // among the vertices in one place
    // The attributes that the simplifier preserves besides the shape: normal, UV, colour, and how each test pose moves
    // the vertex.
    NORMAL_OFFSET = 0,
    UV_OFFSET = 3,
    COLOR_OFFSET = 5,
    MOTION_OFFSET = 9,
    ATTRIBUTE_FLOATS = MOTION_OFFSET + 3 * TEST_POSE_COUNT,
};

typedef struct {
    const geometry *mesh;
    arena *scratch;
    unsigned flags;
    float size;
    uint32_t *attempts[2]; // each with room for all the mesh's indices
    float *attributes;
    geometry poses[TEST_POSE_COUNT];
    size_t pose_count; // 0 unless the mesh has a skin or morph targets
    float weights[ATTRIBUTE_FLOATS];
    // Once creases are ignored: for each vertex, the first that differs only in its normal, and the next after it.
    uint32_t *first_alike, *next_alike;
} simplifier;

static void gather_attributes(const simplifier *self, size_t i, float *attributes) {
    const geometry *mesh = self->mesh;
    const float *vertex = geometry_vertex(mesh, i);
    memcpy(attributes + NORMAL_OFFSET, vertex + VERTEX_NORMAL, 3 * sizeof(float));
    memcpy(attributes + UV_OFFSET, vertex + VERTEX_UV, mesh->has_uv ? 2 * sizeof(float) : 0);
    memcpy(attributes + COLOR_OFFSET, vertex + geometry_color_offset(mesh), mesh->has_color ? 4 * sizeof(float) : 0);
    for (size_t k = 0; k < 3 * self->pose_count; k++) {
        attributes[MOTION_OFFSET + k] = geometry_vertex(&self->poses[k / 3], i)[k % 3] - vertex[k % 3];
    }
}

// The distance on the surface that a change of 1 in the UVs spans, on average.
static double uv_scale(const geometry *mesh) {
    double area = 0;
    double uv_area = 0;
    for (size_t i = 0; mesh->has_uv && i < mesh->index_count; i += 3) {
        vector3 points[3];
        vector3 uvs[3];
        for (size_t k = 0; k < 3; k++) {
            const float *vertex = geometry_vertex(mesh, mesh->indices[i + k]);
            points[k] = vector_load(vertex);
            uvs[k] = (vector3){ vertex[VERTEX_UV], vertex[VERTEX_UV + 1], 0 };
        }
        area += vector_length(triangle_normal(points[0], points[1], points[2]));
        uv_area += vector_length(triangle_normal(uvs[0], uvs[1], uvs[2]));
    }
    return uv_area > 0 ? sqrt(area / uv_area) : 0;
}

static void weigh_attributes(simplifier *self) {
    const geometry *mesh = self->mesh;
    self->attributes = ARENA_NEW(self->scratch, float, mesh->vertex_count *ATTRIBUTE_FLOATS);
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        gather_attributes(self, i, self->attributes + i * ATTRIBUTE_FLOATS);
    }
    float uv_weight = (float)(SLIDE_WEIGHT * fmin(uv_scale(mesh) / self->size, 1));
    for (size_t i = 0; i < ATTRIBUTE_FLOATS; i++) {
        self->weights[i] = i < UV_OFFSET       ? SHADING_WEIGHT
                           : i < COLOR_OFFSET  ? uv_weight
                           : i < MOTION_OFFSET ? SHADING_WEIGHT * (float)mesh->has_color
                                               : (float)(self->pose_count > 0) / self->size;
    }
}

// The simplifier cannot move a corner where three creases meet, which is every corner of a faceted mesh.
static void ignore_creases(simplifier *self) {
    const geometry *mesh = self->mesh;
    size_t stride = geometry_stride(mesh) * sizeof(float);
    size_t count = mesh->vertex_count;
    const struct meshopt_Stream streams[] = {
        { mesh->vertices, 3 * sizeof(float), stride },
        { self->attributes + UV_OFFSET, (ATTRIBUTE_FLOATS - UV_OFFSET) * sizeof(float),
          ATTRIBUTE_FLOATS * sizeof(float) },
    };
    uint32_t *group_of = arena_allocate(self->scratch, count * sizeof *group_of);
    size_t group_count =
        meshopt_generateVertexRemapMulti(group_of, mesh->indices, mesh->index_count, count, streams, 2);
    uint32_t *first = arena_allocate(self->scratch, group_count * sizeof *first);
    memset(first, 0xFF, group_count * sizeof *first);
    self->next_alike = arena_allocate(self->scratch, count * sizeof(uint32_t));
    for (uint32_t i = 0; i < count; i++) {
        if (group_of[i] != NO_VERTEX) {
            self->next_alike[i] = first[group_of[i]];
            first[group_of[i]] = i;
        }
    }
    for (size_t i = 0; i < count; i++) {
        group_of[i] = group_of[i] == NO_VERTEX ? NO_VERTEX : first[group_of[i]];
    }
    self->first_alike = group_of;
    memset(self->weights + NORMAL_OFFSET, 0, 3 * sizeof(float));
}

// Gives each corner the normal, of those in its place, that is nearest to its triangle's.
static void restore_creases(const simplifier *self, const detail_level *level) {
    const geometry *mesh = self->mesh;
    for (uint32_t *corners = level->indices; corners < level->indices + level->index_count; corners += 3) {
        vector3 face = geometry_face_normal(mesh, corners);
        for (size_t k = 0; k < 3; k++) {
            double best = -INFINITY;
            uint32_t other = corners[k];
            for (size_t step = 0; other != NO_VERTEX && step < LONGEST_SEARCH;
                 step++, other = self->next_alike[other]) {
                double agreement = vector_dot(face, vector_load(geometry_vertex(mesh, other) + VERTEX_NORMAL));
                corners[k] = agreement > best ? other : corners[k];
                best = fmax(agreement, best);
            }
        }
    }
}

static bool saves_enough(const detail_level *finer, const detail_level *coarser) {
    return coarser->index_count > 0 && (double)coarser->index_count <= (double)finer->index_count * (1 - MIN_SAVING);
}

// False if it saves too little.
static bool halve(const simplifier *self, const detail_level *finer, detail_level *coarser) {
    const geometry *mesh = self->mesh;
    for (size_t i = 0; i < finer->index_count; i++) {
        coarser->indices[i] = self->first_alike ? self->first_alike[finer->indices[i]] : finer->indices[i];
    }
    // Only the sparse mode leaves out the vertices that no triangle has, which would otherwise look like seams.
    coarser->index_count = meshopt_simplifyWithAttributes(
        coarser->indices, coarser->indices, finer->index_count, mesh->vertices, mesh->vertex_count,
        geometry_stride(mesh) * sizeof(float), self->attributes, ATTRIBUTE_FLOATS * sizeof(float), self->weights,
        ATTRIBUTE_FLOATS, NULL, finer->index_count / 6 * 3, FLT_MAX,
        self->flags | meshopt_SimplifySparse | meshopt_SimplifyErrorAbsolute, &coarser->error);
    if (self->first_alike) {
        restore_creases(self, coarser);
    }
    return saves_enough(finer, coarser);
}

// The last resort merges whatever is near, so it is only for a mesh that covers a few pixels.
static bool halve_sloppily(const simplifier *self, const detail_level *finer, detail_level *coarser) {
    const geometry *mesh = self->mesh;
    // It would also pick vertices that no triangle has, which the blob leaves out.
    arena scratch = { 0 };
    uint32_t *renumbered = arena_allocate(&scratch, mesh->vertex_count * sizeof *renumbered);
    size_t count = meshopt_optimizeVertexFetchRemap(renumbered, mesh->indices, mesh->index_count, mesh->vertex_count);
    uint32_t *sources = arena_allocate(&scratch, count * sizeof *sources);
    float(*positions)[3] = arena_allocate(&scratch, count * sizeof *positions);
    for (uint32_t i = 0; i < mesh->vertex_count; i++) {
        if (renumbered[i] != NO_VERTEX) {
            sources[renumbered[i]] = i;
            memcpy(positions[renumbered[i]], geometry_vertex(mesh, i), sizeof *positions);
        }
    }
    meshopt_remapIndexBuffer(coarser->indices, mesh->indices, mesh->index_count, renumbered);
    coarser->index_count = meshopt_simplifySloppy(coarser->indices, coarser->indices, mesh->index_count, *positions,
                                                  count, sizeof *positions, finer->index_count / 6 * 3, FLT_MAX, NULL);
    meshopt_remapIndexBuffer(coarser->indices, coarser->indices, coarser->index_count, sources);
    arena_free(&scratch);
    coarser->error = self->size * SMEARED_ERROR;
    return saves_enough(finer, coarser);
}

// The error that the simplifier reports is an average, and is relative to the previous level. So this measures the
// largest distance from the full mesh.
static void measure(const simplifier *self, const detail_level *finer, detail_level *coarser) {
    double error = mesh_distance_to_level(self->mesh, coarser, fmaxf(coarser->error, finer->error));
    for (size_t i = 0; i < self->pose_count; i++) {
        error = mesh_distance_to_level(&self->poses[i], coarser, error);
    }
    coarser->error = (float)fmin(error, FLT_MAX);
}

static bool make_level(simplifier *self, const detail_level *finer, detail_level *coarser, arena *memory) {
    coarser->indices = self->attempts[0];
    bool good = halve(self, finer, coarser);
    if (!good && !self->first_alike) {
        ignore_creases(self);
        good = halve(self, finer, coarser);
    }
    if (good) {
        measure(self, finer, coarser);
    }
    detail_level rough = { .indices = self->attempts[1] };
    if ((!good || coarser->error > self->size * SMEARED_ERROR) && halve_sloppily(self, finer, &rough)) {
        measure(self, finer, &rough);
        *coarser = !good || rough.error < coarser->error ? rough : *coarser;
        good = true;
    }
    if (good) {
        size_t size = coarser->index_count * sizeof(uint32_t);
        coarser->indices = memcpy(arena_allocate(memory, size), coarser->indices, size);
    }
    return good;
}

size_t mesh_simplify(const geometry *mesh, bool keep_border, detail_level levels[MESH_MAX_LEVELS - 1], arena *memory) {
    arena scratch = { 0 };
    simplifier self = { mesh, &scratch, keep_border ? meshopt_SimplifyLockBorder : 0,
                        .size = meshopt_simplifyScale(mesh->vertices, mesh->vertex_count,
                                                      geometry_stride(mesh) * sizeof(float)) };
    if (!isnormal(self.size)) {
        return 0;
    }
    for (; (mesh->has_skin || mesh->morph_count > 0) && self.pose_count < TEST_POSE_COUNT; self.pose_count++) {
        self.poses[self.pose_count] = mesh_test_pose(mesh, self.pose_count, &scratch);
    }
    weigh_attributes(&self);
    for (size_t i = 0; i < 2; i++) {
        self.attempts[i] = arena_allocate(&scratch, mesh->index_count * sizeof(uint32_t));
    }
    const detail_level *finer = &(detail_level){ mesh->indices, mesh->index_count, 0 };
    size_t count = 0;
    while (count < MESH_MAX_LEVELS - 1 && finer->index_count >= 2 * 3 * FEWEST_TRIANGLES &&
           make_level(&self, finer, &levels[count], memory)) {
        finer = &levels[count++];
    }
    arena_free(&scratch);
    return count;
}
