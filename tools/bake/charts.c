#include "bake/charts.h"

#include <meshoptimizer.h>
#include <stdlib.h>
#include <string.h>

#define NONE UINT32_MAX
// A chart takes triangles within 50 degrees of its axis, and so a bevel of 45 joins the face beside it.
#define MIN_FACING 0.64F
// A chart within 10 degrees of one of the mesh's axes takes that one, so that its texels line up with a level's walls.
#define NEARLY_AN_AXIS 0.985F

typedef struct {
    uint64_t key;
    uint32_t value;
} keyed;

typedef struct {
    const bake_mesh *mesh;
    arena *memory, scratch;
    unwrapped_mesh *result;
    float4 *normals;      // of the triangles; the last lane is twice the area
    uint32_t *neighbours; // the triangle across each corner's following edge
    bool *is_taken;
    uint32_t *copies; // each vertex's latest one in the result
    uint32_t taken_count;
} unwrapper;

static int compare_keyed(const void *first, const void *second) {
    const keyed *left = first, *right = second;
    if (left->key != right->key) {
        return left->key < right->key ? -1 : 1;
    }
    return left->value < right->value ? -1 : 1;
}

static float4 corner_position(const unwrapper *self, uint32_t triangle, uint32_t corner) {
    return load3(self->mesh->vertices[self->mesh->indices[triangle * 3 + corner]].position);
}

// Vertices are split at hard edges and at UV seams, so triangles are joined by their corners' positions.
static void find_neighbours(unwrapper *self) {
    const bake_mesh *mesh = self->mesh;
    size_t count = (size_t)mesh->triangle_count * 3;
    uint32_t *welded = ARENA_NEW(&self->scratch, uint32_t, count);
    meshopt_generateShadowIndexBuffer(welded, mesh->indices, count, mesh->vertices, mesh->vertex_count,
                                      sizeof mesh->vertices->position, sizeof(bake_vertex));
    keyed *edges = ARENA_NEW(&self->scratch, keyed, count);
    for (uint32_t i = 0; i < count; i++) {
        uint64_t from = welded[i], to = welded[i - i % 3 + (i + 1) % 3];
        edges[i] = (keyed){ from < to ? from << 32 | to : to << 32 | from, i };
    }
    qsort(edges, count, sizeof *edges, compare_keyed);
    self->neighbours = memset(ARENA_NEW(&self->scratch, uint32_t, count), 0xFF, count * sizeof(uint32_t));
    for (size_t i = 0; i + 1 < count; i++) {
        uint32_t first = edges[i].value, second = edges[i + 1].value;
        if (edges[i].key == edges[i + 1].key && welded[first] != welded[second]) {
            self->neighbours[first] = second / 3;
            self->neighbours[second] = first / 3;
            i++;
        }
    }
}

// Two directions along the chart, and then the one that it faces.
static void choose_axes(float4 normal, float4 axes[3]) {
    int largest = largest_axis(magnitude_of(normal));
    if (fabsf(normal[largest]) > NEARLY_AN_AXIS || length3(normal) == 0) {
        float sign = normal[largest] < 0 ? -1 : 1;
        normal = splat(0);
        normal[largest] = sign;
    }
    normal[3] = 0;
    float4 level = cross3((float4){ 0, 1, 0, 0 }, normal);
    axes[0] = length3(level) > 0 ? unit3(level) : (float4){ 1, 0, 0, 0 };
    axes[1] = cross3(normal, axes[0]);
    axes[2] = normal;
}

static float4 project(const float4 axes[3], float4 position) {
    return (float4){ dot3(axes[0], position), dot3(axes[1], position), dot3(axes[2], position), 0 };
}

// Takes the triangles that can be reached from `seed` within `reach` of its height along the axis. Gives their number.
static uint32_t grow(unwrapper *self, uint32_t seed, const float4 axes[3], float reach, bounds3 *bounds) {
    uint32_t *queue = self->result->triangles + self->taken_count;
    uint32_t count = 0;
    float height = dot3(axes[2], corner_position(self, seed, 0));
    queue[count++] = seed;
    self->is_taken[seed] = true;
    *bounds = EMPTY_BOUNDS;
    for (uint32_t i = 0; i < count; i++) {
        for (uint32_t corner = 0; corner < 3; corner++) {
            *bounds = bounds_with(*bounds, project(axes, corner_position(self, queue[i], corner)));
            uint32_t next = self->neighbours[queue[i] * 3 + corner];
            if (next != NONE && !self->is_taken[next] &&
                (dot3(self->normals[next], axes[2]) > MIN_FACING || self->normals[next][3] == 0) &&
                fabsf(dot3(axes[2], corner_position(self, next, 0)) - height) <= reach) {
                self->is_taken[next] = true;
                queue[count++] = next;
            }
        }
    }
    return count;
}

// A spiral ramp faces one way and yet covers itself. Heights are compared on a coarse grid to find that.
static bool covers_itself(const unwrapper *self, const float4 axes[3], uint32_t count, bounds3 bounds) {
    enum {
        GRID = 32,
        FEWEST_THAT_CAN = 6
    };
    float4 size = bounds.high - bounds.low;
    float tolerance = largest3(size) / 256;
    if (count < FEWEST_THAT_CAN || size[2] <= tolerance || size[0] <= 0 || size[1] <= 0) {
        return false;
    }
    float heights[GRID][GRID];
    bool is_covered[GRID][GRID] = { 0 };
    float4 scale = { GRID / size[0], GRID / size[1], 1, 0 };
    for (uint32_t i = 0; i < count; i++) {
        float4 corners[3];
        bounds3 cells = EMPTY_BOUNDS;
        for (uint32_t corner = 0; corner < 3; corner++) {
            float4 position = corner_position(self, self->result->triangles[self->taken_count + i], corner);
            corners[corner] = (project(axes, position) - bounds.low) * scale;
            cells = bounds_with(cells, corners[corner]);
        }
        for (int y = (int)cells.low[1]; y < GRID && (float)y < cells.high[1]; y++) {
            for (int x = (int)cells.low[0]; x < GRID && (float)x < cells.high[0]; x++) {
                float weights[2];
                if (nearest_in_triangle(corners, (float4){ (float)x + 0.5F, (float)y + 0.5F, 0, 0 }, weights) > 0) {
                    continue;
                }
                float height = point_of(corners, weights[0], weights[1])[2];
                if (is_covered[y][x] && fabsf(height - heights[y][x]) > tolerance) {
                    return true;
                }
                is_covered[y][x] = true;
                heights[y][x] = height;
            }
        }
    }
    return false;
}

static void copy_vertices(unwrapper *self, const float4 axes[3], uint32_t count, bounds3 bounds) {
    unwrapped_mesh *result = self->result;
    uint32_t chart = (uint32_t)result->charts.count;
    float4 size = greatest_of(bounds.high - bounds.low, splat(FLT_MIN));
    for (uint32_t i = 0; i < count * 3; i++) {
        uint32_t corner = result->triangles[self->taken_count + i / 3] * 3 + i % 3;
        uint32_t source = self->mesh->indices[corner];
        uint32_t *copy = &self->copies[source];
        if (*copy == NONE || result->vertices.items[*copy].chart != chart) {
            float4 uv = (project(axes, load3(self->mesh->vertices[source].position)) - bounds.low) / size;
            *copy = (uint32_t)result->vertices.count;
            *ARENA_PUSH(self->memory, &result->vertices) = (chart_vertex){ source, chart, { uv[0], uv[1] } };
        }
        result->indices[corner] = *copy;
    }
    *ARENA_PUSH(self->memory, &result->charts) =
        (mesh_chart){ { axes[0] * size[0], axes[1] * size[1] }, self->taken_count, count };
    self->taken_count += count;
}

static void add_chart(unwrapper *self, uint32_t seed) {
    float4 axes[3];
    choose_axes(self->normals[seed], axes);
    bounds3 bounds;
    float reach = FLT_MAX;
    uint32_t count = grow(self, seed, axes, reach, &bounds);
    while (covers_itself(self, axes, count, bounds) && reach > largest3(bounds.high - bounds.low) / 1024) {
        for (uint32_t i = 0; i < count; i++) {
            self->is_taken[self->result->triangles[self->taken_count + i]] = false;
        }
        reach = lesser(reach, bounds.high[2] - bounds.low[2]) / 2;
        count = grow(self, seed, axes, reach, &bounds);
    }
    copy_vertices(self, axes, count, bounds);
}

// Charts grow from the triangles that face along an axis before any other, and from the larger of those first.
static uint64_t seed_order(float4 normal) {
    uint32_t area_bits;
    memcpy(&area_bits, &(float){ normal[3] }, sizeof area_bits);
    return (uint64_t)(largest3(magnitude_of(normal)) <= NEARLY_AN_AXIS) << 32 | ~area_bits;
}

void charts_unwrap(const bake_mesh *mesh, arena *memory, unwrapped_mesh *result) {
    uint32_t count = mesh->triangle_count;
    *result = (unwrapped_mesh){ .triangles = ARENA_NEW(memory, uint32_t, count),
                                .indices = ARENA_NEW(memory, uint32_t, (size_t)count * 3) };
    unwrapper self = { mesh, memory, .result = result };
    self.normals = ARENA_NEW(&self.scratch, float4, count);
    self.is_taken = ARENA_NEW(&self.scratch, bool, count);
    self.copies =
        memset(ARENA_NEW(&self.scratch, uint32_t, mesh->vertex_count), 0xFF, mesh->vertex_count * sizeof(uint32_t));
    keyed *seeds = ARENA_NEW(&self.scratch, keyed, count);
    for (uint32_t i = 0; i < count; i++) {
        float4 first = corner_position(&self, i, 0);
        float4 normal = cross3(corner_position(&self, i, 1) - first, corner_position(&self, i, 2) - first);
        self.normals[i] = unit3(normal);
        self.normals[i][3] = length3(normal);
        seeds[i] = (keyed){ seed_order(self.normals[i]), i };
    }
    qsort(seeds, count, sizeof *seeds, compare_keyed);
    find_neighbours(&self);
    for (uint32_t i = 0; i < count; i++) {
        if (!self.is_taken[seeds[i].value]) {
            add_chart(&self, seeds[i].value);
        }
    }
    arena_free(&self.scratch);
}

static float dot2(float4 first, float4 second) {
    return first[0] * second[0] + first[1] * second[1];
}

float nearest_in_triangle(const float4 corners[3], float4 point, float weights[2]) {
    float4 offset = point - corners[0], first = corners[1] - corners[0], second = corners[2] - corners[0];
    float area = cross3(first, second)[2];
    weights[0] = cross3(offset, second)[2] / area;
    weights[1] = cross3(first, offset)[2] / area;
    if (weights[0] >= 0 && weights[1] >= 0 && weights[0] + weights[1] <= 1) {
        return 0;
    }
    float least = INFINITY;
    weights[0] = weights[1] = 0;
    for (int from = 0; from < 3; from++) {
        float4 edge = corners[(from + 1) % 3] - corners[from];
        float along = clamped(dot2(point - corners[from], edge) / greater(dot2(edge, edge), FLT_MIN), 0, 1);
        float4 gap = point - corners[from] - edge * along;
        if (dot2(gap, gap) < least) {
            float all[3] = { 0 };
            all[from] = 1 - along;
            all[(from + 1) % 3] = along;
            least = dot2(gap, gap);
            weights[0] = all[1];
            weights[1] = all[2];
        }
    }
    return sqrtf(least);
}
