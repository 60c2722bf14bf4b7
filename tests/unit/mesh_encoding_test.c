// Tangents, compact vertices and levels of detail, and the sections that hold them.
#include "support/built_mesh.h"
#include "support/unit.h"

#include <string.h>

START_TEST(tangents_follow_u_and_split_where_the_uvs_are_mirrored) {
    memory_project project = { 0 };
    mesh_view mesh = expect_lua_mesh(&project, "return { tangents = true, positions = { 0,0,0, 0,1,0, 1,0,0, -1,0,0 },"
                                               " uvs = { 0,0, 0,1, 1,0, 1,0 }, indices = { 0,2,1, 0,1,3 } }");
    ck_assert_uint_eq(mesh.vertex_count, 6);
    for (size_t corner = 0; corner < 6; corner++) {
        double side = 0;
        for (size_t i = 0; i < 3; i++) {
            side += mesh_corner(&mesh, corner / 3 * 3 + i, ATTRIBUTE_POSITION).x;
        }
        expect_vector(mesh_corner(&mesh, corner, ATTRIBUTE_TANGENT), side, 0, 0);
        ck_assert_double_eq(mesh_corner_w(&mesh, corner, ATTRIBUTE_TANGENT), side);
    }
    project_add(&project, "a.mesh", "return { tangents = true, positions = { 0,0,0, 0,1,0, 1,0,0 } }");
    expect_build_error(&project, "a.mesh", "tangents follow the UVs, and this mesh has none");
    project_free(&project);
}
END_TEST

START_TEST(an_exporters_own_tangents_are_an_unused_key) {
    memory_project project = { 0 };
    project_add(&project, "a.mesh", "return { tangents = { 1, 0, 0 }, lod = 2, positions = { 0,0,0, 0,1,0, 1,0,0 } }");
    build_context *context = project_build(&project, "a.mesh");
    ck_assert_uint_eq(context->error_count, 0);
    ck_assert_ptr_nonnull(strstr(diagnostics_text(context), "Kiln does not use the keys 'lod', 'tangents'"));
    project_free(&project);
}
END_TEST

static double furthest_apart(const mesh_view *first, const mesh_view *second, vertex_attribute attribute) {
    double furthest = 0;
    for (size_t corner = 0; corner < (size_t)first->triangle_count * 3; corner++) {
        vector3 apart = vector_subtract(mesh_corner(first, corner, attribute), mesh_corner(second, corner, attribute));
        furthest = fmax(furthest, vector_length(apart));
    }
    return furthest;
}

START_TEST(compact_vertices_come_back_within_half_a_step) {
    memory_project project = { 0 };
    mesh_view exact = expect_lua_mesh(&project, "return { shape = 'torus', size = 3, tangents = true }");
    mesh_view compact =
        expect_lua_mesh(&project, "return { shape = 'torus', size = 3, tangents = true, compact = true }");
    ck_assert_uint_eq(compact.packed.size, 5 * 8 + exact.vertex_count * (6 + 2 + 4 + 3));
    ck_assert_double_le(furthest_apart(&exact, &compact, ATTRIBUTE_POSITION), sqrt(3) / 32768);
    ck_assert_double_le(furthest_apart(&exact, &compact, ATTRIBUTE_UV), sqrt(2) / 65536);
    ck_assert_double_le(furthest_apart(&exact, &compact, ATTRIBUTE_NORMAL), M_PI / 180);
    ck_assert_double_le(furthest_apart(&exact, &compact, ATTRIBUTE_TANGENT), M_PI / 180);
    ck_assert_float_eq(mesh_corner_w(&compact, 0, ATTRIBUTE_TANGENT), mesh_corner_w(&exact, 0, ATTRIBUTE_TANGENT));
    ck_assert_uint_eq(mesh_edge_count(&compact), mesh_edge_count(&exact));

    // Round numbers are on the grid.
    exact = expect_lua_mesh(&project, "return { shape = 'cube', segments = 4 }");
    compact = expect_lua_mesh(&project, "return { shape = 'cube', segments = 4, compact = true }");
    for (vertex_attribute attribute = ATTRIBUTE_POSITION; attribute <= ATTRIBUTE_UV; attribute++) {
        ck_assert_double_eq(furthest_apart(&exact, &compact, attribute), 0);
    }
    project_free(&project);
}
END_TEST

static void expect_levels_hold_their_error(const mesh_view *sphere) {
    ck_assert_uint_ge(sphere->level_count, 6);
    for (size_t i = 1; i < sphere->level_count; i++) {
        const mesh_level *level = &sphere->levels[i];
        double deepest = 0;
        for (size_t corner = level->first_index; corner < level->first_index + level->triangle_count * 3; corner += 3) {
            vector3 sum = { 0 };
            for (size_t k = 0; k < 3; k++) {
                sum = vector_add(sum, mesh_corner(sphere, corner + k, ATTRIBUTE_POSITION));
            }
            deepest = fmax(deepest, 0.5 - vector_length(sum) / 3);
        }
        // The finest level is itself this far inside the sphere.
        ck_assert_msg(level->error + 0.0022 >= deepest, "level %zu is %g deep, and claims %g", i, deepest,
                      level->error);
        ck_assert_msg(i > 4 || level->error < 2 * deepest, "level %zu is %g deep, and claims %g", i, deepest,
                      level->error);
    }
}

START_TEST(each_level_states_how_far_it_strays) {
    memory_project project = { 0 };
    mesh_view plain = expect_lua_mesh(&project, "return { shape = 'sphere' }");
    mesh_view sphere = expect_lua_mesh(&project, "return { shape = 'sphere', lod = true }");
    ck_assert_uint_eq(plain.level_count, 1);
    ck_assert(sphere.triangle_count == plain.triangle_count &&
              memcmp(sphere.indices.data, plain.indices.data, plain.indices.size) == 0);
    expect_levels_hold_their_error(&sphere);

    mesh_view plane = expect_lua_mesh(&project, "return { shape = 'plane', segments = 32, lod = true }");
    ck_assert_uint_le(plane.levels[plane.level_count - 1].triangle_count, 16);
    ck_assert_float_lt(plane.levels[plane.level_count - 1].error, 1e-3F);
    project_free(&project);
}
END_TEST

START_TEST(a_faceted_mesh_has_levels_too) {
    memory_project project = { 0 };
    mesh_view smooth = expect_lua_mesh(&project, "return { shape = 'sphere' }");
    buffer text = { .memory = &project.memory };
    put_text(&text, "return { lod = true, vertices = {");
    for (size_t corner = 0; corner < (size_t)smooth.triangle_count * 3; corner++) {
        vector3 at = mesh_corner(&smooth, corner, ATTRIBUTE_POSITION), normal = mesh_face_normal(&smooth, corner / 3);
        put_format(&text, "{ position = { %.9g, %.9g, %.9g }, normal = { %g, %g, %g } },", at.x, at.y, at.z, normal.x,
                   normal.y, normal.z);
    }
    put_text(&text, "} }");
    mesh_view faceted = expect_lua_mesh(&project, buffer_text(&text));
    expect_levels_hold_their_error(&faceted);
    project_free(&project);
}
END_TEST

START_TEST(no_prefix_of_a_payload_is_a_mesh) {
    memory_project project = { 0 };
    project_add(&project, "a.mesh", "return { shape = 'plane', segments = 4, lod = true, compact = true }");
    byte_span payload = built_payload(project_build(&project, "a.mesh"), PLATFORM_GL);
    for (size_t size = 0; size <= payload.size; size++) {
        blob_reader reader = reader_on((byte_span){ payload.data, size });
        mesh_view mesh;
        ck_assert_int_eq(mesh_parse(&reader, &mesh), size == payload.size);
    }
    project_free(&project);
}
END_TEST

UNIT_TESTS("mesh encoding", tangents_follow_u_and_split_where_the_uvs_are_mirrored,
           an_exporters_own_tangents_are_an_unused_key, compact_vertices_come_back_within_half_a_step,
           each_level_states_how_far_it_strays, a_faceted_mesh_has_levels_too, no_prefix_of_a_payload_is_a_mesh)
