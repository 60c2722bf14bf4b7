#include "support/built_mesh.h"

#include "format/endian.h"

#include <check.h>
#include <string.h>

#define TOLERANCE 1e-5

static byte_span expect_payload(memory_project *project, const char *path) {
    build_context *context = project_build(project, path);
    ck_assert_msg(context->error_count == 0, "%s", diagnostics_text(context));
    return built_payload(context, PLATFORM_GL);
}

static mesh_view parse_mesh(memory_project *project, byte_span payload) {
    blob_reader reader = reader_on(payload);
    mesh_view mesh;
    ck_assert_msg(mesh_parse(&reader, &mesh), "the mesh %s", reader.error);
    if (mesh.packed.size > 0) {
        mesh_unpack(&mesh, arena_allocate(&project->memory, mesh_unpacked_size(&mesh)));
    }
    return mesh;
}

mesh_view expect_mesh(memory_project *project, const char *path) {
    if (has_extension(path, ".mesh") || has_extension(path, ".lua")) {
        return parse_mesh(project, expect_payload(project, path));
    }
    model_data model = expect_model(project, path);
    ck_assert_msg(model.has_merged_mesh, "%s stores no merged mesh", path);
    return model_mesh(project, &model, model.merged_mesh);
}

model_data expect_model(memory_project *project, const char *path) {
    blob_reader reader = reader_on(expect_payload(project, path));
    model_data model;
    void *memory = arena_allocate(&project->memory, model_unpacked_size(&reader));
    ck_assert_msg(model_unpack(&reader, memory, &model), "%s %s", path, reader.error);
    return model;
}

mesh_view model_mesh(memory_project *project, const model_data *model, uint32_t index) {
    ck_assert_uint_lt(index, model->count.meshes);
    return parse_mesh(project, model->meshes[index]);
}

mesh_view expect_lua_mesh(memory_project *project, const char *text) {
    project_add(project, "a.mesh", text);
    return expect_mesh(project, "a.mesh");
}

void expect_build_error(memory_project *project, const char *path, const char *text) {
    build_context *context = project_build(project, path);
    const char *reported = diagnostics_text(context);
    ck_assert_msg(context->error_count > 0 && strstr(reported, text), "expected '%s', got '%s'", text, reported);
}

uint32_t mesh_edge_count(const mesh_view *mesh) {
    arena memory = { 0 };
    uint32_t count = 0;
    ck_assert(mesh_list_edges(mesh, 0, ARENA_NEW(&memory, uint32_t, (size_t)mesh->triangle_count * 6), &count));
    arena_free(&memory);
    return count;
}

uint32_t mesh_index(const mesh_view *mesh, size_t corner) {
    uint32_t index = 0;
    memcpy(&index, mesh->indices.data + corner * mesh->index_size, mesh->index_size);
    return index;
}

vector3 mesh_corner(const mesh_view *mesh, size_t corner, vertex_attribute attribute) {
    float values[4] = { 0 };
    const uint8_t *vertex = mesh->vertices.data + (size_t)mesh_index(mesh, corner) * mesh->stride;
    memcpy(values, vertex + mesh->attributes[attribute].offset,
           mesh->attributes[attribute].float_count * sizeof(float));
    return vector_load(values);
}

float mesh_corner_w(const mesh_view *mesh, size_t corner, vertex_attribute attribute) {
    ck_assert_uint_eq(mesh->attributes[attribute].float_count, 4);
    const uint8_t *vertex = mesh->vertices.data + (size_t)mesh_index(mesh, corner) * mesh->stride;
    return load_float(vertex + mesh->attributes[attribute].offset + 3 * sizeof(float));
}

vector3 mesh_attribute_at(const mesh_view *mesh, vector3 position, vertex_attribute attribute) {
    size_t corner = 0;
    while (vector_length(vector_subtract(mesh_corner(mesh, corner, ATTRIBUTE_POSITION), position)) > TOLERANCE) {
        if (++corner == (size_t)mesh->triangle_count * 3) {
            ck_abort_msg("no vertex at (%g, %g, %g)", position.x, position.y, position.z);
        }
    }
    return mesh_corner(mesh, corner, attribute);
}

vector3 mesh_face_normal(const mesh_view *mesh, size_t triangle) {
    return triangle_normal(mesh_corner(mesh, triangle * 3, ATTRIBUTE_POSITION),
                           mesh_corner(mesh, triangle * 3 + 1, ATTRIBUTE_POSITION),
                           mesh_corner(mesh, triangle * 3 + 2, ATTRIBUTE_POSITION));
}

double mesh_area(const mesh_view *mesh) {
    double area = 0;
    for (size_t triangle = 0; triangle < mesh->triangle_count; triangle++) {
        area += vector_length(mesh_face_normal(mesh, triangle)) / 2;
    }
    return area;
}

void expect_bounds(const float *minimum, const float *maximum, vector3 lowest, vector3 highest) {
    expect_vector(vector_load(minimum), lowest.x, lowest.y, lowest.z);
    expect_vector(vector_load(maximum), highest.x, highest.y, highest.z);
}

static bool same_bytes(byte_span first, byte_span second) {
    return first.size == second.size && memcmp(first.data, second.data, first.size) == 0;
}

bool same_mesh(const mesh_view *first, const mesh_view *second) {
    return same_bytes(first->vertices, second->vertices) && same_bytes(first->indices, second->indices);
}

void expect_vector(vector3 actual, double x, double y, double z) {
    ck_assert_msg(vector_length(vector_subtract(actual, (vector3){ x, y, z })) < TOLERANCE,
                  "expected (%g, %g, %g), got (%g, %g, %g)", x, y, z, actual.x, actual.y, actual.z);
}
