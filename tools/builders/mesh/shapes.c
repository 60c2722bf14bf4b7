// Every shape is a few patches, each a grid over a function of (u, v). Where a patch's row collapses to a point, as at
// a pole, the triangles without area are left out.
#include "builders/mesh/shapes.h"

#include "import/vector.h"

const char *const shape_names[SHAPE_END] = { "plane", "cube", "sphere", "torus", "pyramid", "cylinder" };

// Seen from outside, u runs to the right and v runs up.
typedef struct {
    const shape *parameters;
    uint32_t patch, column, row;
    uint32_t columns, rows;
} grid_point;

typedef struct {
    vector3 position, normal;
    double u, v;
} surface_point;

typedef struct {
    double sine, cosine;
} angle;

typedef struct {
    vector3 right, up, out;
} face_axes;

// The four sides come first, and the bottom next, since the pyramid has those too.
static const face_axes box_faces[] = {
    { { 1, 0, 0 }, { 0, 1, 0 }, { 0, 0, 1 } },   { { 0, 0, -1 }, { 0, 1, 0 }, { 1, 0, 0 } },
    { { -1, 0, 0 }, { 0, 1, 0 }, { 0, 0, -1 } }, { { 0, 0, 1 }, { 0, 1, 0 }, { -1, 0, 0 } },
    { { 1, 0, 0 }, { 0, 0, 1 }, { 0, -1, 0 } },  { { 1, 0, 0 }, { 0, 0, -1 }, { 0, 1, 0 } },
};

enum {
    BOX_BOTTOM = 4
};

enum {
    CYLINDER_SIDE,
    CYLINDER_BOTTOM,
    CYLINDER_TOP,
};

// `step` parts in `steps` of a full turn. Exact at each quarter, so that seams close and poles are one point.
static angle turn(uint32_t step, uint32_t steps) {
    static const angle quarters[] = { { 0, 1 }, { 1, 0 }, { 0, -1 }, { -1, 0 } };
    if (step * 4 % steps == 0) {
        return quarters[step * 4 / steps % 4];
    }
    double radians = 2 * M_PI * step / steps;
    return (angle){ sin(radians), cos(radians) };
}

// From -0.5 to 0.5, and the same counted from either end, so that neighbouring faces meet exactly.
static double centred(uint32_t step, uint32_t steps) {
    return (2.0 * step - steps) / (2.0 * steps);
}

static surface_point with_grid_uv(const grid_point *at, vector3 position, vector3 normal) {
    return (surface_point){ position, normal, (double)at->column / at->columns, (double)at->row / at->rows };
}

static vector3 on_face(const face_axes *face, double right, double up, double out) {
    vector3 across = vector_add(vector_scale(face->right, right), vector_scale(face->up, up));
    return vector_add(across, vector_scale(face->out, out));
}

// The seam is at the back, so that the middle of a texture faces +Z.
static vector3 around_y(const grid_point *at, double radius, double height) {
    angle heading = turn(at->column, at->columns);
    return (vector3){ -heading.sine * radius, height, -heading.cosine * radius };
}

static surface_point plane_point(const grid_point *at) {
    vector3 position = { centred(at->column, at->columns), centred(at->row, at->rows), 0 };
    return with_grid_uv(at, position, (vector3){ 0, 0, 1 });
}

static surface_point cube_point(const grid_point *at) {
    const face_axes *face = &box_faces[at->patch];
    vector3 position = on_face(face, centred(at->column, at->columns), centred(at->row, at->rows), 0.5);
    return with_grid_uv(at, position, face->out);
}

static surface_point pyramid_point(const grid_point *at) {
    if (at->patch == BOX_BOTTOM) {
        return cube_point(at);
    }
    const face_axes *face = &box_faces[at->patch];
    double height = centred(at->row, at->rows);
    double width = 0.5 - height;
    double right = centred(at->column, at->columns) * width;
    return (surface_point){ on_face(face, right, height, width / 2), on_face(face, 0, 1, 2), 0.5 + right,
                            0.5 + height };
}

static surface_point sphere_point(const grid_point *at) {
    angle from_south = turn(at->row, at->rows * 2);
    vector3 normal = around_y(at, from_south.sine, -from_south.cosine);
    surface_point point = with_grid_uv(at, vector_scale(normal, 0.5), normal);
    // Each triangle at a pole has a vertex of its own there, midway in u between its other two.
    if (at->row == 0) {
        point.u += 0.5 / at->columns;
    } else if (at->row == at->rows) {
        point.u -= 0.5 / at->columns;
    }
    return point;
}

static surface_point torus_point(const grid_point *at) {
    double tube_radius = at->parameters->thickness / 2;
    angle from_inside = turn(at->row, at->rows);
    vector3 normal = around_y(at, -from_inside.cosine, -from_inside.sine);
    vector3 centre = around_y(at, 0.5 - tube_radius, 0);
    return with_grid_uv(at, vector_add(centre, vector_scale(normal, tube_radius)), normal);
}

static surface_point cylinder_point(const grid_point *at) {
    if (at->patch == CYLINDER_SIDE) {
        return with_grid_uv(at, around_y(at, 0.5, centred(at->row, at->rows)), around_y(at, 1, 0));
    }
    double up = at->patch == CYLINDER_TOP ? 1 : -1;
    bool on_rim = (at->row == 0) == (at->patch == CYLINDER_TOP);
    vector3 position = around_y(at, on_rim ? 0.5 : 0, up / 2);
    return (surface_point){ position, { 0, up, 0 }, 0.5 + position.x, 0.5 - up * position.z };
}

static const struct {
    surface_point (*point)(const grid_point *at);
    uint32_t patch_count;
    uint32_t segments, rings;
    uint32_t fewest_segments, fewest_rings;
} shapes[SHAPE_END] = {
    [SHAPE_PLANE] = { plane_point, 1, 1, 0, 1, 1 },     [SHAPE_CUBE] = { cube_point, 6, 1, 0, 1, 0 },
    [SHAPE_SPHERE] = { sphere_point, 1, 48, 24, 3, 2 }, [SHAPE_TORUS] = { torus_point, 1, 48, 24, 3, 3 },
    [SHAPE_PYRAMID] = { pyramid_point, 5, 1, 0, 1, 0 }, [SHAPE_CYLINDER] = { cylinder_point, 3, 48, 1, 3, 1 },
};

shape shape_default(shape_kind kind) {
    return (shape){ kind, shapes[kind].segments, shapes[kind].rings, .thickness = 0.3 };
}

shape shape_coarsest(shape_kind kind) {
    shape coarsest = shape_default(kind);
    coarsest.segments = shapes[kind].fewest_segments;
    coarsest.rings = shapes[kind].fewest_rings;
    return coarsest;
}

static grid_point patch_start(const shape *parameters, uint32_t patch) {
    bool is_cap = parameters->kind == SHAPE_CYLINDER && patch != CYLINDER_SIDE;
    uint32_t rings = parameters->rings ? parameters->rings : parameters->segments;
    return (grid_point){ parameters, patch, .columns = parameters->segments, .rows = is_cap ? 1 : rings };
}

static void add_triangle(geometry *mesh, uint32_t first, uint32_t second, uint32_t third) {
    vector3 face = geometry_face_normal(mesh, (const uint32_t[]){ first, second, third });
    if (vector_dot(face, face) > 0) {
        geometry_add_triangle(mesh, first, second, third);
    }
}

static void add_patch(geometry *mesh, grid_point at) {
    uint32_t first = (uint32_t)mesh->vertex_count;
    for (at.row = 0; at.row <= at.rows; at.row++) {
        for (at.column = 0; at.column <= at.columns; at.column++) {
            surface_point point = shapes[at.parameters->kind].point(&at);
            float *vertex = geometry_vertex(mesh, mesh->vertex_count++);
            vector_store(vertex + VERTEX_POSITION, point.position);
            vector_store(vertex + VERTEX_NORMAL, point.normal);
            vertex[VERTEX_UV] = (float)point.u;
            vertex[VERTEX_UV + 1] = (float)point.v;
        }
    }
    for (uint32_t row = 0; row < at.rows; row++) {
        for (uint32_t column = 0; column < at.columns; column++) {
            uint32_t below = first + row * (at.columns + 1) + column;
            uint32_t above = below + at.columns + 1;
            add_triangle(mesh, below, below + 1, above + 1);
            add_triangle(mesh, below, above + 1, above);
        }
    }
}

static geometry measure(const shape *parameters) {
    geometry mesh = { .has_uv = true };
    for (uint32_t patch = 0; patch < shapes[parameters->kind].patch_count; patch++) {
        grid_point grid = patch_start(parameters, patch);
        mesh.vertex_count += (size_t)(grid.columns + 1) * (grid.rows + 1);
        mesh.index_count += (size_t)grid.columns * grid.rows * 6;
    }
    return mesh;
}

size_t shape_triangle_bound(const shape *parameters) {
    return measure(parameters).index_count / 3;
}

geometry shape_generate(const shape *parameters, arena *memory) {
    geometry mesh = measure(parameters);
    geometry_allocate(&mesh, memory);
    size_t room = mesh.index_count * sizeof *mesh.indices;
    mesh.vertex_count = 0;
    mesh.index_count = 0;
    for (uint32_t patch = 0; patch < shapes[parameters->kind].patch_count; patch++) {
        add_patch(&mesh, patch_start(parameters, patch));
    }
    mesh.indices = arena_resize(memory, mesh.indices, room, mesh.index_count * sizeof *mesh.indices);
    return mesh;
}
