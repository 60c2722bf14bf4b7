// The distance from a mesh to one of its levels of detail. A point is dropped as soon as any triangle is nearer than
// the furthest so far, as in Taha and Hanbury, "An Efficient Algorithm for Calculating the Exact Hausdorff Distance".
#include "builders/mesh/steps.h"

#include <meshoptimizer.h>

enum {
    LEAF_TRIANGLES = 4
};

// A complete binary tree of boxes over triangles in Morton order. The children of box N are 2N and 2N + 1.
typedef struct {
    const geometry *mesh;
    uint32_t *indices;
    size_t triangle_count, first_leaf;
    mesh_bounds *boxes;
    size_t nearest; // the nearest triangle to the last point, which is tried first
} box_tree;

// All distances in this file are squared.
static double distance_to_edge(vector3 point, vector3 from, vector3 to) {
    vector3 edge = vector_subtract(to, from);
    vector3 offset = vector_subtract(point, from);
    double along = vector_dot(offset, edge), length = vector_dot(edge, edge);
    offset = vector_subtract(offset, vector_scale(edge, along <= 0 ? 0 : along >= length ? 1 : along / length));
    return vector_dot(offset, offset);
}

static double distance_to_triangle(const box_tree *tree, size_t triangle, vector3 point) {
    vector3 corners[3];
    for (size_t i = 0; i < 3; i++) {
        corners[i] = geometry_position(tree->mesh, tree->indices[triangle * 3 + i]);
    }
    vector3 normal = triangle_normal(corners[0], corners[1], corners[2]);
    double nearest = INFINITY;
    for (size_t i = 0; i < 3; i++) {
        if (vector_dot(triangle_normal(corners[i], corners[(i + 1) % 3], point), normal) <= 0) {
            double distance = distance_to_edge(point, corners[i], corners[(i + 1) % 3]);
            nearest = distance < nearest ? distance : nearest;
        }
    }
    double height = vector_dot(vector_subtract(point, corners[0]), normal);
    return isinf(nearest) ? height * height / vector_dot(normal, normal) : nearest;
}

static double distance_to_box(const mesh_bounds *box, vector3 point) {
    const double along[3] = { point.x, point.y, point.z };
    double sum = 0;
    for (size_t axis = 0; axis < 3; axis++) {
        double below = box->minimum[axis] - along[axis], above = along[axis] - box->maximum[axis];
        double outside = below > 0 ? below : above > 0 ? above : 0;
        sum += outside * outside;
    }
    return sum;
}

static void fill_boxes(box_tree *tree) {
    for (size_t box = 1; box < 2 * tree->first_leaf; box++) {
        tree->boxes[box] = empty_bounds;
    }
    for (size_t corner = 0; corner < tree->triangle_count * 3; corner++) {
        bounds_add(&tree->boxes[tree->first_leaf + corner / 3 / LEAF_TRIANGLES],
                   geometry_vertex(tree->mesh, tree->indices[corner]));
    }
    for (size_t box = 2 * tree->first_leaf - 1; box > 1; box--) {
        if (tree->boxes[box].minimum[0] <= tree->boxes[box].maximum[0]) {
            bounds_add_box(&tree->boxes[box / 2], &tree->boxes[box]);
        }
    }
}

// Lowers `*best`, and stops once that is down to `enough`.
static void search(box_tree *tree, size_t box, vector3 point, double enough, double *best) {
    if (box >= tree->first_leaf) {
        size_t first = (box - tree->first_leaf) * LEAF_TRIANGLES;
        for (size_t i = first; i < first + LEAF_TRIANGLES && i < tree->triangle_count; i++) {
            double distance = distance_to_triangle(tree, i, point);
            tree->nearest = distance < *best ? i : tree->nearest;
            *best = distance < *best ? distance : *best;
        }
        return;
    }
    const double distances[2] = { distance_to_box(&tree->boxes[2 * box], point),
                                  distance_to_box(&tree->boxes[2 * box + 1], point) };
    for (size_t i = 0; i < 2; i++) {
        size_t child = distances[1] < distances[0] ? 1 - i : i;
        if (*best > enough && distances[child] < *best) {
            search(tree, 2 * box + child, point, enough, best);
        }
    }
}

static double include_point(box_tree *tree, vector3 point, double furthest) {
    double best = distance_to_triangle(tree, tree->nearest, point);
    if (best > furthest) {
        search(tree, 1, point, furthest, &best);
    }
    return best > furthest ? best : furthest;
}

static vector3 middle_of(const geometry *mesh, const uint32_t *corners) {
    vector3 sum = { 0 };
    for (size_t i = 0; i < 3; i++) {
        sum = vector_add(sum, geometry_position(mesh, corners[i]));
    }
    return vector_scale(sum, 1.0 / 3);
}

double mesh_distance_to_level(const geometry *mesh, const detail_level *level, double at_least) {
    arena scratch = { 0 };
    box_tree tree = { mesh, arena_allocate(&scratch, level->index_count * sizeof(uint32_t)), level->index_count / 3,
                      .first_leaf = 1 };
    meshopt_spatialSortTriangles(tree.indices, level->indices, level->index_count, mesh->vertices, mesh->vertex_count,
                                 geometry_stride(mesh) * sizeof(float));
    while (tree.first_leaf * LEAF_TRIANGLES < tree.triangle_count) {
        tree.first_leaf *= 2;
    }
    tree.boxes = arena_allocate(&scratch, 2 * tree.first_leaf * sizeof *tree.boxes);
    fill_boxes(&tree);

    bool *measured = ARENA_NEW(&scratch, bool, mesh->vertex_count);
    double furthest = at_least * at_least;
    for (size_t corner = 0; corner < mesh->index_count; corner++) {
        uint32_t vertex = mesh->indices[corner];
        if (!measured[vertex]) {
            measured[vertex] = true;
            furthest = include_point(&tree, geometry_position(mesh, vertex), furthest);
        }
        if (corner % 3 == 0) {
            furthest = include_point(&tree, middle_of(mesh, mesh->indices + corner), furthest);
        }
    }
    arena_free(&scratch);
    return fmax(sqrt(furthest), at_least);
}
