// Convex polygons in an image, measured in pixels. A line or a plane is the a, b and c of a * x + b * y + c.
#pragma once

#include <math.h>
#include <stdbool.h>

enum {
    MAX_POINTS = 16,
    NO_EDGE = -1,
};

static const double CRACK = 0.01; // pixels; a GPU moves vertices by about as much

typedef struct {
    double x, y;
    int edge; // which of the occluder's own edges starts here, if any does
} point;

typedef struct {
    int count;
    point points[MAX_POINTS];
} polygon;

static inline double value_at(const double values[3], point place) {
    return values[0] * place.x + values[1] * place.y + values[2];
}

typedef enum {
    INSIDE,
    OUTSIDE,
    ACROSS,
} side;

// A sliver on the other side does not count, which is what closes cracks.
static inline side polygon_side(const polygon *shape, const double line[3]) {
    double least = INFINITY, most = -INFINITY;
    for (int index = 0; index < shape->count; index++) {
        double distance = value_at(line, shape->points[index]);
        least = distance < least ? distance : least;
        most = distance > most ? distance : most;
    }
    return least >= -CRACK ? INSIDE : most <= CRACK ? OUTSIDE : ACROSS;
}

// The part where `sign` times the distance inside the line is positive. False if it has too many points.
static inline bool polygon_cut(const polygon *shape, const double line[3], double sign, polygon *part) {
    part->count = 0;
    for (int index = 0; index < shape->count; index++) {
        point from = shape->points[index], to = shape->points[index + 1 < shape->count ? index + 1 : 0];
        double here = sign * value_at(line, from), there = sign * value_at(line, to);
        if (part->count + 2 > MAX_POINTS) {
            return false;
        }
        if (here >= 0) {
            part->points[part->count++] = from;
        }
        if ((here >= 0) != (there >= 0)) {
            double share = here / (here - there);
            part->points[part->count++] = (point){ from.x + (to.x - from.x) * share, from.y + (to.y - from.y) * share,
                                                   here >= 0 ? NO_EDGE : from.edge };
        }
    }
    return true;
}

static inline double polygon_area(const polygon *shape) {
    double twice = 0;
    for (int index = 0; index < shape->count; index++) {
        point from = shape->points[index], to = shape->points[index + 1 < shape->count ? index + 1 : 0];
        twice += from.x * to.y - to.x * from.y;
    }
    return twice / 2;
}

// Newell's fit, moved behind every corner in case they are not quite in one plane.
static inline void polygon_fit_plane(const polygon *shape, const double nearness[MAX_POINTS], double area,
                                     double plane[3]) {
    plane[0] = plane[1] = plane[2] = 0;
    for (int index = 0; index < shape->count; index++) {
        int next = index + 1 < shape->count ? index + 1 : 0;
        double weight = (nearness[index] + nearness[next]) / (2 * area);
        plane[0] += weight * (shape->points[next].y - shape->points[index].y);
        plane[1] -= weight * (shape->points[next].x - shape->points[index].x);
    }
    double offset = INFINITY;
    for (int index = 0; index < shape->count; index++) {
        double own = nearness[index] - value_at(plane, shape->points[index]);
        offset = own < offset ? own : offset;
    }
    plane[2] = offset;
}

// `area` is negative for a face that runs clockwise, whose inside is then on the right.
static inline void polygon_find_edges(const polygon *shape, double area, double edges[MAX_POINTS][3]) {
    for (int index = 0; index < shape->count; index++) {
        point from = shape->points[index], to = shape->points[index + 1 < shape->count ? index + 1 : 0];
        double x = to.x - from.x, y = to.y - from.y, length = copysign(sqrt(x * x + y * y), area);
        edges[index][0] = length != 0 ? -y / length : 0;
        edges[index][1] = length != 0 ? x / length : 0;
        edges[index][2] = -edges[index][0] * from.x - edges[index][1] * from.y;
    }
}
