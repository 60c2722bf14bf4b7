#include "inspect/inspection.h"

#include "format/mesh.h"

static const char *const attribute_names[MESH_ATTRIBUTE_END] = {
    [ATTRIBUTE_POSITION] = "position", [ATTRIBUTE_NORMAL] = "normal",   [ATTRIBUTE_UV] = "uv",
    [ATTRIBUTE_COLOR] = "color",       [ATTRIBUTE_TANGENT] = "tangent", [ATTRIBUTE_UV2] = "uv2",
    [ATTRIBUTE_SKIN] = "skin",
};

static uint32_t count_edges(const mesh_view *mesh) {
    arena scratch = { 0 };
    uint32_t count = 0;
    if (!mesh_list_edges(mesh, 0, arena_allocate(&scratch, (size_t)mesh->triangle_count * 6 * mesh->index_size),
                         &count)) {
        arena_run_out();
    }
    arena_free(&scratch);
    return count;
}

static void put_words(buffer *out, const mesh_view *mesh) {
    put_line(out, "  vertices   %u, of %u bytes each", mesh->vertex_count, mesh->stride);
    if (mesh->packed.size > 0) {
        put_line(out, "  compact    %zu bytes in all, until they are loaded", mesh->packed.size);
    }
    for (size_t i = 0; i < MESH_ATTRIBUTE_END; i++) {
        if (mesh->attributes[i].float_count > 0) {
            put_line(out, "  %-10s %u %s at byte %u", attribute_names[i], mesh->attributes[i].float_count,
                     i == ATTRIBUTE_SKIN ? "joints and weights" : "floats", mesh->attributes[i].offset);
        }
    }
    if (mesh->extra_joints.size > 0) {
        put_line(out, "  skin       4 more joints and weights, in a table");
    }
    put_line(out, "  triangles  %u, with %d-bit indices", mesh->triangle_count, mesh->index_size * 8);
    for (size_t i = 1; i < mesh->level_count; i++) {
        put_line(out, "  level %-4zu %u triangles, with an error of %.3g", i, mesh->levels[i].triangle_count,
                 mesh->levels[i].error);
    }
    if (mesh->occluder_count > 0) {
        put_line(out, "  occluders  %u large flat faces", mesh->occluder_count);
    }
    put_line(out, "  edges      %u", count_edges(mesh));
    put_line(out, "  bounds     %s to %s", vector_text(out, mesh->minimum, 3), vector_text(out, mesh->maximum, 3));
}

static void put_json(json_writer *json, const mesh_view *mesh) {
    json_count(json, "vertex_count", mesh->vertex_count);
    json_count(json, "triangle_count", mesh->triangle_count);
    json_count(json, "edge_count", count_edges(mesh));
    json_count(json, "occluder_count", mesh->occluder_count);
    json_count(json, "index_bits", (size_t)mesh->index_size * 8);
    json_count(json, "stride", mesh->stride);
    json_boolean(json, "compact", mesh->packed.size > 0);
    if (mesh->extra_joints.size > 0) {
        json_boolean(json, "extra_joints", true);
    }
    json_begin_array(json, "attributes");
    for (size_t i = 0; i < MESH_ATTRIBUTE_END; i++) {
        if (mesh->attributes[i].float_count > 0) {
            json_string(json, NULL, attribute_names[i]);
        }
    }
    json_end_array(json);
    json_begin_array(json, "levels");
    for (size_t i = 0; i < mesh->level_count; i++) {
        json_begin_object(json, NULL);
        json_count(json, "triangles", mesh->levels[i].triangle_count);
        json_float(json, "error", mesh->levels[i].error);
        json_end_object(json);
    }
    json_end_array(json);
    json_bounds(json, mesh->minimum, mesh->maximum);
}

void explain_mesh(const mesh_view *mesh, inspection *how) {
    if (how->words) {
        put_words(how->words, mesh);
    }
    if (how->json) {
        put_json(how->json, mesh);
    }
}
