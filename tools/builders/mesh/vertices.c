// Writes vertices, as floats or compact.
#include "builders/mesh/steps.h"

#include "base/sections.h"

#include <float.h>

typedef struct {
    float origin, step;
} grid;

static const float *vertex_at(const vertex_source *source, size_t vertex) {
    return geometry_vertex(source->mesh, source->order[vertex]);
}

// A vertex holds its heaviest joints, with weights that add up to 1 by themselves. The first takes up the rounding.
static void put_skin(buffer *out, const float *joints) {
    const float *shares = joints + VERTEX_JOINTS;
    float total = 1 - (shares[4] + shares[5] + shares[6] + shares[7]);
    uint32_t weights[MESH_VERTEX_JOINTS] = { UINT16_MAX };
    for (size_t i = 1; i < MESH_VERTEX_JOINTS; i++) {
        weights[i] = (uint32_t)lrintf(shares[i] / total * UINT16_MAX);
        weights[0] -= weights[i];
    }
    for (size_t i = 0; i < MESH_VERTEX_JOINTS; i++) {
        put_u32(out, (uint32_t)joints[i] | weights[i] << 16);
    }
}

void mesh_put_extra_joints(buffer *out, const vertex_source *source) {
    size_t offset = geometry_skin_offset(source->mesh) + MESH_VERTEX_JOINTS;
    bool has_any = false;
    for (size_t i = 0; source->mesh->has_skin && i < source->layout.vertex_count; i++) {
        has_any |= vertex_at(source, i)[offset + VERTEX_JOINTS] > 0;
    }
    if (!has_any) {
        return;
    }
    open_section section = section_begin(out, MESH_SECTION_EXTRA_JOINTS);
    for (size_t i = 0; i < source->layout.vertex_count; i++) {
        put_floats(out, vertex_at(source, i) + offset, MESH_VERTEX_JOINTS);
        put_floats(out, vertex_at(source, i) + offset + VERTEX_JOINTS, MESH_VERTEX_JOINTS);
    }
    section_end(out, section);
}

void mesh_put_vertices(buffer *out, const vertex_source *source) {
    size_t skin_offset = geometry_skin_offset(source->mesh);
    for (size_t i = 0; i < source->layout.vertex_count; i++) {
        put_bytes(out, vertex_at(source, i), skin_offset * sizeof(float));
        if (source->mesh->has_skin) {
            put_skin(out, vertex_at(source, i) + skin_offset);
        }
    }
}

// The step is a power of two and the origin a multiple of it. So round numbers stay exact, and two meshes of about the
// same size still meet where they did.
static grid fit_grid(const vertex_source *source, size_t offset) {
    double lowest = FLT_MAX, highest = -FLT_MAX;
    for (size_t i = 0; i < source->layout.vertex_count; i++) {
        double value = vertex_at(source, i)[offset];
        lowest = value < lowest ? value : lowest;
        highest = value > highest ? value : highest;
    }
    int exponent = 0;
    (void)frexp(fmax((highest - lowest) / (PACKED_GRID_STEPS - 1), FLT_MIN), &exponent);
    double step = ldexp(1, exponent);
    return (grid){ (float)fmax(floor(lowest / step) * step, -FLT_MAX), (float)step };
}

static uint16_t place_on_grid(grid along, float value) {
    double steps = ((double)value - along.origin) / along.step;
    // Unpacking must not overflow.
    return (uint16_t)lrint(steps * along.step < FLT_MAX / 2 ? steps : floor(FLT_MAX / 2 / (double)along.step));
}

static float snap(grid along, float value) {
    return along.origin + along.step * (float)place_on_grid(along, value) + 0.0F;
}

static void put_direction(buffer *out, const float *direction) {
    double length = fabsf(direction[0]) + fabsf(direction[1]) + fabsf(direction[2]);
    double x = length > 0 ? direction[0] / length : 0, y = length > 0 ? direction[1] / length : 0;
    bool folded = direction[2] < 0;
    put_u8(out, (uint8_t)lrint((folded ? copysign(1 - fabs(y), x) : x) * PACKED_DIRECTION_STEPS));
    put_u8(out, (uint8_t)lrint((folded ? copysign(1 - fabs(x), y) : y) * PACKED_DIRECTION_STEPS));
}

static void put_packed_vertex(buffer *out, const mesh_attribute *attributes, const grid *grids, const float *vertex) {
    for (size_t i = 0; i < MESH_ATTRIBUTE_END; i++) {
        size_t count = attributes[i].float_count;
        if (mesh_packing_of(i) == PACKING_GRID) {
            for (size_t k = 0; k < count; k++) {
                put_u16(out, place_on_grid(*grids++, vertex[k]));
            }
        } else if (count > 0 && mesh_packing_of(i) == PACKING_DIRECTION) {
            put_direction(out, vertex);
            put_fill(out, count == 4 && vertex[3] < 0 ? UINT8_MAX : 1, count - 3);
        } else if (count > 0) {
            put_skin(out, vertex);
        }
        vertex += count;
    }
}

void mesh_put_packed(buffer *out, const vertex_source *source, mesh_bounds *bounds) {
    const mesh_attribute *attributes = source->layout.attributes;
    grid grids[PACKED_MAX_GRIDS] = { 0 };
    grid *next = grids;
    for (size_t i = 0; i < MESH_ATTRIBUTE_END; i++) {
        for (size_t k = 0; mesh_packing_of(i) == PACKING_GRID && k < attributes[i].float_count; k++, next++) {
            *next = fit_grid(source, attributes[i].offset / sizeof(float) + k);
            put_floats(out, (const float[]){ next->origin, next->step }, 2);
        }
    }
    for (size_t i = 0; i < source->layout.vertex_count; i++) {
        put_packed_vertex(out, attributes, grids, vertex_at(source, i));
    }
    for (size_t axis = 0; axis < 3; axis++) {
        bounds->minimum[axis] = snap(grids[axis], bounds->minimum[axis]);
        bounds->maximum[axis] = snap(grids[axis], bounds->maximum[axis]);
    }
}
