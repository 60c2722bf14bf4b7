#include "render/occlusion.h"

#include "render/polygon.h"

#include <math.h>

enum {
    MAX_NODES = 8192,
    DEEPEST = 160,
};

static const float BORDER = 2; // pixels round a box, for lines, points and rounding
// An occluder's least area as the camera sees it: as a share of the image, and in square units. The second leaves out
// furniture, whose many edges would fill the tree and hide little that the walls behind it do not.
static const double SMALLEST_SHARE = 3e-4;
static const double SMALLEST_AREA = 0.5;
static const double DEPTH_SLACK = 1.002;
static const double DEPTH_STEPS = 32 * 0x1p-24;

bool occlusion_start(occlusion_tree *tree, const kiln_camera *camera, const float view[16], const float projection[16],
                     int width, int height) {
    tree->half_size[0] = width / 2.0;
    tree->half_size[1] = height / 2.0;
    double scales[3] = { projection[0] * tree->half_size[0], projection[5] * tree->half_size[1], -1 };
    for (int row = 0; row < 3; row++) {
        for (int column = 0; column < 4; column++) {
            tree->rows[row][column] = scales[row] * view[4 * column + row];
        }
    }
    tree->is_perspective = camera->height == 0;
    tree->near_plane = camera->near_plane;
    tree->eye = load3(camera->position);
    tree->pixel_size = (float)(1 / scales[1]);
    tree->near_reach = camera->near_plane * (1 + hypotf(1 / projection[0], 1 / projection[5]));
    tree->margin = DEPTH_STEPS * (tree->is_perspective ? 1 / tree->near_plane : camera->far_plane - tree->near_plane);
    tree->nodes.count = 0;
    tree->has_grid = false;
    return ARRAY_RESERVE(tree->nodes, MAX_NODES) && ARRAY_PUSH(tree->nodes, (occlusion_node){ .values[2] = -INFINITY });
}

// Goes down from a node for as long as the polygon stays in one piece, counting the levels.
static uint32_t descend(const occlusion_tree *tree, uint32_t number, const polygon *shape, int *depth) {
    for (; tree->nodes.items[number].inside; ++*depth) {
        const occlusion_node *node = &tree->nodes.items[number];
        side where = polygon_side(shape, node->values);
        if (where == ACROSS) {
            break;
        }
        number = where == INSIDE ? node->inside : node->outside;
    }
    return number;
}

// ---- Adding an occluder ----

typedef struct {
    double edges[MAX_POINTS][3], plane[3];
} projected_occluder;

// Splits a leaf along those of the occluder's edges that cross it, unless what covers it already is nearer.
static void cover_leaf(occlusion_tree *tree, uint32_t number, const polygon *shape,
                       const projected_occluder *occluder) {
    occlusion_node *nodes = tree->nodes.items;
    occlusion_node before = nodes[number];
    double gain = 0;
    for (int index = 0; index < shape->count; index++) {
        gain += value_at(occluder->plane, shape->points[index]) - value_at(before.values, shape->points[index]) -
                tree->margin;
    }
    if (!(gain > 0) || tree->nodes.count + 2 * (size_t)shape->count > MAX_NODES) {
        return;
    }
    for (int index = 0; index < shape->count; index++) {
        if (shape->points[index].edge != NO_EDGE) {
            memcpy(nodes[number].values, occluder->edges[shape->points[index].edge], sizeof nodes->values);
            nodes[number].outside = (uint32_t)tree->nodes.count++;
            nodes[nodes[number].outside] = before;
            number = nodes[number].inside = (uint32_t)tree->nodes.count++;
        }
    }
    nodes[number] = (occlusion_node){ .values = { occluder->plane[0], occluder->plane[1], occluder->plane[2] } };
}

static void insert(occlusion_tree *tree, uint32_t number, const polygon *shape, const projected_occluder *occluder,
                   int depth) {
    number = descend(tree, number, shape, &depth);
    occlusion_node node = tree->nodes.items[number];
    polygon part;
    if (depth > DEEPEST) {
        return;
    }
    if (!node.inside) {
        cover_leaf(tree, number, shape, occluder);
        return;
    }
    if (polygon_cut(shape, node.values, 1, &part)) {
        insert(tree, node.inside, &part, occluder, depth + 1);
    }
    if (polygon_cut(shape, node.values, -1, &part)) {
        insert(tree, node.outside, &part, occluder, depth + 1);
    }
}

// In the terms of the tree's rows.
typedef struct {
    double x, y, depth;
} view_point;

static view_point to_view(const occlusion_tree *tree, const double world[3]) {
    double sums[3];
    for (int row = 0; row < 3; row++) {
        const double *terms = tree->rows[row];
        sums[row] = terms[0] * world[0] + terms[1] * world[1] + terms[2] * world[2] + terms[3];
    }
    return (view_point){ sums[0], sums[1], sums[2] };
}

static view_point corner_in_view(const occlusion_tree *tree, const float corner[3], const float4 transform[3]) {
    double world[3];
    for (int row = 0; row < 3; row++) {
        world[row] = (double)transform[row][0] * corner[0] + (double)transform[row][1] * corner[1] +
                     (double)transform[row][2] * corner[2] + transform[row][3];
    }
    return to_view(tree, world);
}

// This varies evenly across the image of a plane.
static double nearness_of(const occlusion_tree *tree, double depth) {
    return tree->is_perspective ? 1 / depth : -depth;
}

static void add_projected(const occlusion_tree *tree, view_point place, polygon *shape, double nearness[MAX_POINTS]) {
    double scale = tree->is_perspective ? 1 / place.depth : 1;
    nearness[shape->count] = nearness_of(tree, place.depth);
    shape->points[shape->count] = (point){ place.x * scale, place.y * scale, shape->count };
    shape->count++;
}

// A little behind the near plane.
static double first_depth(const occlusion_tree *tree) {
    return tree->near_plane + fabs(tree->near_plane) * (DEPTH_SLACK - 1);
}

// What is in front of the near plane is not drawn, and so is left out.
static void project(const occlusion_tree *tree, const view_point *corners, size_t count, polygon *shape,
                    double nearness[MAX_POINTS]) {
    double nearest = first_depth(tree);
    shape->count = 0;
    for (size_t index = 0; index < count; index++) {
        view_point from = corners[index ? index - 1 : count - 1], to = corners[index];
        if ((from.depth >= nearest) != (to.depth >= nearest)) {
            double share = (nearest - from.depth) / (to.depth - from.depth);
            add_projected(tree,
                          (view_point){ from.x + (to.x - from.x) * share, from.y + (to.y - from.y) * share, nearest },
                          shape, nearness);
        }
        if (to.depth >= nearest) {
            add_projected(tree, to, shape, nearness);
        }
    }
}

static bool cut_to_image(const occlusion_tree *tree, polygon *shape) {
    bool is_within = true;
    for (int index = 0; index < shape->count; index++) {
        is_within &=
            fabs(shape->points[index].x) <= tree->half_size[0] && fabs(shape->points[index].y) <= tree->half_size[1];
    }
    polygon part;
    for (int axis = 0; !is_within && axis < 2; axis++) {
        double low[3] = { axis == 0, axis == 1, tree->half_size[axis] }, high[3] = { low[0], low[1], -low[2] };
        if (!polygon_cut(shape, low, 1, &part) || !polygon_cut(&part, high, -1, shape)) {
            return false;
        }
    }
    return true;
}

// In pixels.
static double min_area(const occlusion_tree *tree, const view_point *corners, size_t count) {
    double farthest = 0;
    for (size_t index = 0; index < count; index++) {
        farthest = corners[index].depth > farthest ? corners[index].depth : farthest;
    }
    double pixel = tree->pixel_size * (tree->is_perspective ? farthest : 1);
    return fmax(SMALLEST_SHARE * 4 * tree->half_size[0] * tree->half_size[1], SMALLEST_AREA / (pixel * pixel));
}

void occlusion_add(occlusion_tree *tree, const mesh_occluder *occluder, const float4 transform[3], gpu_cull cull) {
    polygon shape;
    double nearness[MAX_POINTS];
    view_point corners[MESH_OCCLUDER_CORNERS] = { 0 };
    for (uint32_t index = 0; index < occluder->count; index++) {
        corners[index] = corner_in_view(tree, occluder->corners[index], transform);
    }
    project(tree, corners, occluder->count, &shape, nearness);
    double area = polygon_area(&shape);
    if (!(fabs(area) > min_area(tree, corners, occluder->count)) ||
        cull == (area > 0 ? GPU_CULL_FRONT : GPU_CULL_BACK)) {
        return;
    }
    projected_occluder projected;
    polygon_fit_plane(&shape, nearness, area, projected.plane);
    polygon_find_edges(&shape, area, projected.edges);
    if (cut_to_image(tree, &shape) && shape.count >= 3) {
        insert(tree, 0, &shape, &projected, 0);
    }
}

// ---- The grid ----

// The first and last cell along each axis.
typedef struct {
    int first[2], last[2];
} cell_range;

static int cell_of(const occlusion_tree *tree, int axis, double place) {
    double cell = (place / tree->half_size[axis] + 1) * OCCLUSION_GRID / 2;
    return cell < 1 ? 0 : cell < OCCLUSION_GRID ? (int)cell : OCCLUSION_GRID - 1;
}

static void lower_cells(occlusion_tree *tree, const polygon *shape, const double plane[3]) {
    cell_range cells = { { OCCLUSION_GRID, OCCLUSION_GRID }, { -1, -1 } };
    float least = INFINITY;
    for (int index = 0; index < shape->count; index++) {
        point corner = shape->points[index];
        least = fminf(least, (float)value_at(plane, corner));
        for (int axis = 0; axis < 2; axis++) {
            int cell = cell_of(tree, axis, axis ? corner.y : corner.x);
            cells.first[axis] = cell < cells.first[axis] ? cell : cells.first[axis];
            cells.last[axis] = cell > cells.last[axis] ? cell : cells.last[axis];
        }
    }
    for (int row = cells.first[1]; row <= cells.last[1]; row++) {
        for (int column = cells.first[0]; column <= cells.last[0]; column++) {
            tree->grid[row][column] = least < tree->grid[row][column] ? least : tree->grid[row][column];
        }
    }
}

static void fill_grid(occlusion_tree *tree, uint32_t number, const polygon *shape) {
    static const double uncovered[3] = { 0, 0, -INFINITY };
    int depth = 0;
    const occlusion_node *node = &tree->nodes.items[descend(tree, number, shape, &depth)];
    polygon inner, outer;
    if (node->inside && polygon_cut(shape, node->values, 1, &inner) && polygon_cut(shape, node->values, -1, &outer)) {
        fill_grid(tree, node->inside, &inner);
        fill_grid(tree, node->outside, &outer);
    } else {
        lower_cells(tree, shape, node->inside ? uncovered : node->values);
    }
}

void occlusion_finish(occlusion_tree *tree) {
    double x = tree->half_size[0], y = tree->half_size[1];
    for (int cell = 0; cell < OCCLUSION_GRID * OCCLUSION_GRID; cell++) {
        tree->grid[cell / OCCLUSION_GRID][cell % OCCLUSION_GRID] = INFINITY;
    }
    fill_grid(tree, 0,
              &(polygon){ 4, { { -x, -y, NO_EDGE }, { x, -y, NO_EDGE }, { x, y, NO_EDGE }, { -x, y, NO_EDGE } } });
    tree->has_grid = true;
}

// ---- Testing a box ----

// What an occluder's nearness must be above, to hide something that is this near.
static double nearness_to_hide(const occlusion_tree *tree, double nearness) {
    return nearness + fabs(nearness) * (DEPTH_SLACK - 1) + tree->margin;
}

// By the rectangle round its image, and its least depth.
static bool grid_hides(const occlusion_tree *tree, float4 center, float4 reach) {
    view_point place = to_view(tree, (const double[3]){ center[0], center[1], center[2] });
    double middle[2] = { place.x, place.y }, extents[3];
    for (int row = 0; row < 3; row++) {
        const double *terms = tree->rows[row];
        extents[row] = fabs(terms[0]) * reach[0] + fabs(terms[1]) * reach[1] + fabs(terms[2]) * reach[2];
    }
    double depths[2] = { place.depth - extents[2], place.depth + extents[2] };
    if (!(depths[0] > tree->near_plane)) {
        return false;
    }
    cell_range cells;
    for (int axis = 0; axis < 2; axis++) {
        double low = middle[axis] - extents[axis], high = middle[axis] + extents[axis];
        cells.first[axis] = cell_of(tree, axis, tree->is_perspective ? low / depths[low > 0] : low);
        cells.last[axis] = cell_of(tree, axis, tree->is_perspective ? high / depths[high < 0] : high);
    }
    double needed = nearness_to_hide(tree, nearness_of(tree, depths[0]));
    bool hides = true;
    for (int row = cells.first[1]; hides && row <= cells.last[1]; row++) {
        for (int column = cells.first[0]; column <= cells.last[0]; column++) {
            hides &= tree->grid[row][column] > needed;
        }
    }
    return hides;
}

// `plane` is the polygon's own nearness.
static bool is_covered(const occlusion_tree *tree, uint32_t number, const polygon *shape, const double plane[3]) {
    int depth = 0;
    const occlusion_node *node = &tree->nodes.items[descend(tree, number, shape, &depth)];
    if (node->inside) {
        polygon part;
        return polygon_cut(shape, node->values, -1, &part) && is_covered(tree, node->outside, &part, plane) &&
               polygon_cut(shape, node->values, 1, &part) && is_covered(tree, node->inside, &part, plane);
    }
    bool covered = true;
    for (int index = 0; index < shape->count; index++) {
        point corner = shape->points[index];
        covered &= value_at(node->values, corner) > nearness_to_hide(tree, value_at(plane, corner));
    }
    return covered;
}

static bool face_is_covered(const occlusion_tree *tree, const view_point corners[4]) {
    polygon shape;
    double nearness[MAX_POINTS], plane[3];
    project(tree, corners, 4, &shape, nearness);
    double area = polygon_area(&shape);
    if (fabs(area) < CRACK) {
        return true;
    }
    polygon_fit_plane(&shape, nearness, area, plane);
    return cut_to_image(tree, &shape) && (shape.count == 0 || is_covered(tree, 0, &shape, plane));
}

// The face across an axis, on the side that `sign` gives.
static bool side_is_covered(const occlusion_tree *tree, float4 center, float4 reach, int axis, float sign) {
    view_point corners[4];
    for (int corner = 0; corner < 4; corner++) {
        double world[3] = { center[0], center[1], center[2] };
        int across = (axis + 1) % 3, up = (axis + 2) % 3;
        world[axis] += sign * reach[axis];
        world[across] += (corner + 1) & 2 ? reach[across] : -reach[across];
        world[up] += corner & 2 ? reach[up] : -reach[up];
        corners[corner] = to_view(tree, world);
    }
    return face_is_covered(tree, corners);
}

// The near plane would open such a box, and show more than its front faces.
static bool may_be_cut_open(const occlusion_tree *tree, float4 center, float4 reach) {
    if (tree->is_perspective) {
        float4 gap = greatest_of(magnitude_of(center - tree->eye) - reach, (float4){ 0 });
        return dot3(gap, gap) <= tree->near_reach * tree->near_reach;
    }
    float4 ahead = { (float)tree->rows[2][0], (float)tree->rows[2][1], (float)tree->rows[2][2] };
    return dot3(ahead, center - tree->eye) - dot3(magnitude_of(ahead), reach) <= first_depth(tree);
}

bool occlusion_hides(const occlusion_tree *tree, float4 center, float4 reach) {
    float4 offset = tree->eye - center, farthest = magnitude_of(offset) + reach;
    float distance = length3(farthest);
    reach += BORDER * tree->pixel_size * (tree->is_perspective ? distance : 1);
    if (!(distance < INFINITY) || may_be_cut_open(tree, center, reach)) {
        return false;
    }
    if (tree->has_grid && grid_hides(tree, center, reach)) {
        return true;
    }
    for (int axis = 0; axis < 3; axis++) {
        float towards = tree->is_perspective ? offset[axis] : (float)-tree->rows[2][axis];
        bool faces_eye = !tree->is_perspective || fabsf(towards) > reach[axis];
        if (faces_eye && !side_is_covered(tree, center, reach, axis, copysignf(1, towards))) {
            return false;
        }
    }
    return true;
}
