// Ear clipping, in the plane that the polygon most nearly lies in.
#include "import/polygon.h"

typedef struct polygon_corner {
    double x, y;
    uint32_t vertex;
    struct polygon_corner *before, *after;
    // Only a corner that is not convex can lie inside an ear, so those are a list of their own.
    struct polygon_corner *next_hollow;
    bool cut;
} corner;

// Positive for a turn to the left.
static double turn(const corner *first, const corner *second, const corner *third) {
    return (second->x - first->x) * (third->y - first->y) - (second->y - first->y) * (third->x - first->x);
}

static bool is_convex(const corner *at) {
    return turn(at->before, at, at->after) > 0;
}

static bool same_place(const corner *first, const corner *second) {
    return first->x == second->x && first->y == second->y;
}

static bool is_ear(const corner *tip, const corner *hollow) {
    if (!is_convex(tip)) {
        return false;
    }
    for (const corner *other = hollow; other; other = other->next_hollow) {
        // An outline reaches a hole along a slit, whose ends it visits twice.
        if (!other->cut && turn(tip->before, tip, other) >= 0 && turn(tip, tip->after, other) >= 0 &&
            turn(tip->after, tip->before, other) >= 0 && !same_place(other, tip->before) && !same_place(other, tip) &&
            !same_place(other, tip->after)) {
            return false;
        }
    }
    return true;
}

// Makes the outline counter-clockwise.
static void project(corner *corners, const geometry *mesh, const uint32_t *vertices, size_t count) {
    vector3 origin = geometry_position(mesh, vertices[0]);
    vector3 normal = { 0 };
    for (size_t i = 2; i < count; i++) {
        normal = vector_add(normal, triangle_normal(origin, geometry_position(mesh, vertices[i - 1]),
                                                    geometry_position(mesh, vertices[i])));
    }
    const double along[3] = { normal.x, normal.y, normal.z };
    size_t axis = fabs(along[1]) > fabs(along[0]) ? 1 : 0;
    axis = fabs(along[2]) > fabs(along[axis]) ? 2 : axis;
    for (size_t i = 0; i < count; i++) {
        const float *position = geometry_vertex(mesh, vertices[i]);
        corners[i] = (corner){
            .x = position[(axis + 1) % 3],
            .y = position[(axis + 2) % 3] * copysign(1, along[axis]),
            .vertex = vertices[i],
            .before = &corners[i > 0 ? i - 1 : count - 1],
            .after = &corners[i + 1 < count ? i + 1 : 0],
        };
    }
}

// Where there is no ear, a corner with no area is the next best. An outline that crosses itself may have neither.
static corner *find_tip(corner *start, size_t count, const corner *hollow) {
    corner *flat = NULL;
    corner *tip = start;
    for (size_t i = 0; i < count; i++, tip = tip->after) {
        if (same_place(tip, tip->after) || is_ear(tip, hollow)) {
            return tip;
        }
        flat = !flat && turn(tip->before, tip, tip->after) == 0 ? tip : flat;
    }
    return flat ? flat : start;
}

void polygon_cut(polygon_cutter *cutter, geometry *mesh, const uint32_t *vertices, size_t count) {
    if (count == 3) {
        geometry_add_triangle(mesh, vertices[0], vertices[1], vertices[2]);
        return;
    }
    if (count > cutter->capacity) {
        cutter->capacity = count * 2;
        cutter->corners = arena_allocate(cutter->memory, cutter->capacity * sizeof(corner));
    }
    corner *corners = cutter->corners;
    project(corners, mesh, vertices, count);
    corner *hollow = NULL;
    for (size_t i = 0; i < count; i++) {
        if (!is_convex(&corners[i])) {
            corners[i].next_hollow = hollow;
            hollow = &corners[i];
        }
    }
    corner *tip = &corners[1];
    for (; count >= 3; count--, tip = tip->after) {
        tip = count > 3 ? find_tip(tip, count, hollow) : tip;
        geometry_add_triangle(mesh, tip->before->vertex, tip->vertex, tip->after->vertex);
        tip->before->after = tip->after;
        tip->after->before = tip->before;
        tip->cut = true;
    }
}
