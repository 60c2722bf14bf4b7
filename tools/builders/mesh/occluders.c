// Finds a mesh's occluders: its largest flat faces, as convex polygons that are joined from its own triangles. They are
// never larger than the mesh, so whatever they hide, the mesh hides.
#include "builders/mesh/steps.h"

#include "format/hash.h"

#include <math.h>
#include <stdlib.h>

enum {
    PLANE_BUCKETS = 1024,
    MAX_TRIANGLES = 8192,
};

// Shares of the largest face of the mesh's box.
static const double SMALLEST_TRIANGLE = 1e-4;
static const double SMALLEST_OCCLUDER = 0.01;
// Of the box's longest side: how far a corner may be from a plane or a line, and still count as on it.
static const double FLATNESS = 1e-5;

typedef struct {
    uint32_t corners[MESH_OCCLUDER_CORNERS];
    size_t count; // 0 once it has been joined to another
    vector3 normal;
    double area;
    size_t bucket, order; // the second settles ties
    bool has_changed;     // in this round
} polygon;

typedef struct {
    const geometry *mesh;
    double size, face; // the longest side of the mesh's box, and its largest face
    LIST_OF(polygon) polygons;
} occluder_search;

static vector3 between(const occluder_search *search, uint32_t from, uint32_t to) {
    return vector_subtract(geometry_position(search->mesh, to), geometry_position(search->mesh, from));
}

// ---- The triangles that may be part of one ----

static void add_triangle(occluder_search *search, const uint32_t corners[3], arena *memory) {
    vector3 across = geometry_face_normal(search->mesh, corners);
    double least = 2 * SMALLEST_TRIANGLE * search->face;
    if (!(vector_dot(across, across) > least * least)) {
        return;
    }
    double length = vector_length(across);
    vector3 normal = { across.x / length, across.y / length, across.z / length };
    double offset = vector_dot(normal, geometry_position(search->mesh, corners[0])) / search->size;
    double plane[4] = { round(256 * normal.x) + 0.0, round(256 * normal.y) + 0.0, round(256 * normal.z) + 0.0,
                        round(256 * offset) + 0.0 };
    polygon triangle = { { corners[0], corners[1], corners[2] },
                         3,
                         normal,
                         length / 2,
                         .bucket = hash64(plane, sizeof plane) % PLANE_BUCKETS,
                         .order = search->polygons.count };
    *ARENA_PUSH(memory, &search->polygons) = triangle;
}

// Most of a curved mesh is ruled out here, since none of its planes has enough area.
static void keep_large_planes(occluder_search *search) {
    double areas[PLANE_BUCKETS] = { 0 };
    polygon *items = search->polygons.items;
    for (size_t i = 0; i < search->polygons.count; i++) {
        areas[items[i].bucket] += items[i].area;
    }
    size_t kept = 0;
    for (size_t i = 0; i < search->polygons.count; i++) {
        items[kept] = items[i];
        kept += areas[items[i].bucket] >= SMALLEST_OCCLUDER * search->face;
    }
    search->polygons.count = kept;
}

// ---- Joining them ----

typedef struct {
    double length;
    uint64_t key; // the same in both directions
    uint32_t owner, corner;
} polygon_edge;

// The longest come first, so that the two halves of a rectangle meet before either meets a neighbour.
static int compare_edges(const void *first_edge, const void *second_edge) {
    const polygon_edge *first = first_edge, *second = second_edge;
    if (first->length != second->length) {
        return first->length > second->length ? -1 : 1;
    }
    if (first->key != second->key) {
        return first->key < second->key ? -1 : 1;
    }
    return first->owner != second->owner ? (int)first->owner - (int)second->owner
                                         : (int)first->corner - (int)second->corner;
}

static size_t list_edges(const occluder_search *search, polygon_edge *edges) {
    size_t count = 0;
    for (uint32_t owner = 0; owner < search->polygons.count; owner++) {
        polygon *face = &search->polygons.items[owner];
        face->has_changed = false;
        for (uint32_t corner = 0; corner < face->count; corner++) {
            uint32_t from = face->corners[corner], to = face->corners[(corner + 1) % face->count];
            vector3 along = between(search, from, to);
            uint64_t key = hash64(geometry_vertex(search->mesh, from), sizeof(float[3])) +
                           hash64(geometry_vertex(search->mesh, to), sizeof(float[3]));
            edges[count++] = (polygon_edge){ vector_dot(along, along), key, owner, corner };
        }
    }
    qsort(edges, count, sizeof *edges, compare_edges);
    return count;
}

static bool lies_in_plane(const occluder_search *search, const polygon *face, const polygon *plane) {
    bool is_flat = vector_dot(face->normal, plane->normal) > 0;
    for (size_t i = 0; i < face->count; i++) {
        is_flat &= fabs(vector_dot(plane->normal, between(search, plane->corners[0], face->corners[i]))) <=
                   FLATNESS * search->size;
    }
    return is_flat;
}

// Takes an outline's corners but for those on a straight side. False if it is not convex, or has too many.
static bool take_outline(const occluder_search *search, const uint32_t *outline, size_t count, polygon *face) {
    face->count = 0;
    for (size_t i = 0; i < count; i++) {
        vector3 in = between(search, outline[(i + count - 1) % count], outline[i]);
        vector3 out = between(search, outline[i], outline[(i + 1) % count]);
        double turn = vector_dot(vector_cross(in, out), face->normal);
        double straight = FLATNESS * search->size * sqrt(fmax(vector_dot(in, in), vector_dot(out, out)));
        if (turn > straight && face->count < MESH_OCCLUDER_CORNERS) {
            face->corners[face->count++] = outline[i];
        } else if (fabs(turn) > straight || vector_dot(in, out) <= 0) {
            return false;
        }
    }
    return face->count >= 3;
}

static bool join(const occluder_search *search, polygon_edge first_edge, polygon_edge second_edge) {
    polygon *first = &search->polygons.items[first_edge.owner], *second = &search->polygons.items[second_edge.owner];
    if (first == second || first->has_changed || second->has_changed) {
        return false;
    }
    vector3 apart =
        between(search, first->corners[first_edge.corner], second->corners[(second_edge.corner + 1) % second->count]);
    uint32_t outline[2 * MESH_OCCLUDER_CORNERS];
    size_t count = 0;
    for (size_t i = 1; i < first->count; i++) {
        outline[count++] = first->corners[(first_edge.corner + i) % first->count];
    }
    for (size_t i = 1; i < second->count; i++) {
        outline[count++] = second->corners[(second_edge.corner + i) % second->count];
    }
    polygon whole = *first;
    if (vector_dot(apart, apart) > 0 || !lies_in_plane(search, second, first) ||
        !take_outline(search, outline, count, &whole)) {
        return false;
    }
    whole.area += second->area;
    *first = whole;
    *second = (polygon){ .order = second->order };
    first->has_changed = second->has_changed = true;
    return true;
}

static void join_all(occluder_search *search, arena *memory) {
    size_t size = 3 * search->polygons.count * sizeof(polygon_edge);
    polygon_edge *edges = arena_allocate(memory, size);
    for (bool has_joined = true; has_joined;) {
        has_joined = false;
        size_t count = list_edges(search, edges);
        for (size_t i = 1; i < count; i++) {
            has_joined |= edges[i - 1].key == edges[i].key && join(search, edges[i - 1], edges[i]);
        }
    }
    arena_release(memory, edges, size);
}

// ---- The largest ----

static int compare_areas(const void *first_polygon, const void *second_polygon) {
    const polygon *first = first_polygon, *second = second_polygon;
    if (first->area != second->area) {
        return first->area > second->area ? -1 : 1;
    }
    return (int)first->order - (int)second->order;
}

static void put_largest(buffer *out, const occluder_search *search, const uint32_t *new_index) {
    polygon *faces = search->polygons.items;
    qsort(faces, search->polygons.count, sizeof *faces, compare_areas);
    size_t count = 0;
    while (count < search->polygons.count && count < MESH_MAX_OCCLUDERS &&
           faces[count].area >= SMALLEST_OCCLUDER * search->face) {
        count++;
    }
    if (count > 0) {
        put_u8(out, (uint8_t)count);
    }
    for (const polygon *face = faces; face < faces + count; face++) {
        put_u8(out, (uint8_t)face->count);
        for (size_t i = 0; i < face->count; i++) {
            put_u32(out, new_index[face->corners[i]]);
        }
    }
}

buffer mesh_find_occluders(const geometry *mesh, const detail_level *level, const mesh_bounds *bounds,
                           const uint32_t *new_index, arena *memory) {
    occluder_search search = { .mesh = mesh };
    for (int axis = 0; axis < 3; axis++) {
        double side = (double)bounds->maximum[axis] - bounds->minimum[axis];
        search.size = fmax(search.size, side);
        search.face =
            fmax(search.face, side * ((double)bounds->maximum[(axis + 1) % 3] - bounds->minimum[(axis + 1) % 3]));
    }
    bool is_rigid = !mesh->has_skin && mesh->morph_count == 0;
    for (size_t i = 0; is_rigid && i < level->index_count && search.polygons.count < MAX_TRIANGLES; i += 3) {
        add_triangle(&search, &level->indices[i], memory);
    }
    keep_large_planes(&search);
    buffer body = { .memory = memory };
    if (search.polygons.count > 0) {
        join_all(&search, memory);
        put_largest(&body, &search, new_index);
    }
    return body;
}
