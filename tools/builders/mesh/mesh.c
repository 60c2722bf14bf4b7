// The mesh builder: finds out which kind of source it has, and applies the options that the kinds share.
#include "builders/builders.h"
#include "builders/geometry_metadata.h"
#include "builders/mesh/lua_mesh.h"
#include "builders/mesh/options.h"
#include "builders/mesh/shapes.h"
#include "builders/model/rest_pose.h"

static bool place(geometry *mesh, const mesh_options *options) {
    if (!options->import.has_scale && options->import.up == UP_Y) {
        return true;
    }
    affine turn = affine_of_up_axis(options->import.up);
    affine scale = affine_of_scale(options->import.scale);
    affine transform = affine_multiply(&turn, &scale);
    geometry_transform(mesh, &transform);
    return geometry_is_finite(mesh) || node_error(options->scale_node, "this makes a position too large for a float");
}

static bool get_divisions(node value, const shape *parameters, uint32_t fewest, uint32_t *result) {
    if (node_exists(value) && fewest == 0) {
        return node_key_error(value, "a %s has no rings; 'segments' divides its edges", shape_names[parameters->kind]);
    }
    int64_t divisions = *result;
    bool good = get_integer(value, fewest, SHAPE_MAX_DIVISIONS, &divisions);
    *result = (uint32_t)divisions;
    return good;
}

static bool get_thickness(node value, shape *parameters) {
    if (node_exists(value) && parameters->kind != SHAPE_TORUS) {
        return node_key_error(value, "only a torus has a thickness");
    }
    return get_number(value, &parameters->thickness) &&
           ((parameters->thickness >= 0.001 && parameters->thickness < 0.5) ||
            node_error(value, "the tube's share of the torus's width is at least 0.001 and less than 0.5"));
}

static bool read_shape(node root, geometry *mesh, mesh_options *options) {
    enum {
        SHAPE,
        SIZE,
        SEGMENTS,
        RINGS,
        THICKNESS,
        UP,
        ENCODING,
        KEY_COUNT = ENCODING + ENCODING_KEY_COUNT
    };
    static const char *const names[KEY_COUNT] = {
        "shape", "size", "segments", "rings", "thickness", "up", ENCODING_KEYS
    };
    field_set keys = { .group = MESH_KEY_GROUP, .names = names, .count = KEY_COUNT };
    node fields[KEY_COUNT];
    int kind = 0;
    if (!read_fields(root, &keys, fields) || !get_enum(fields[SHAPE], shape_names, SHAPE_END, &kind)) {
        return false;
    }
    shape parameters = shape_default((shape_kind)kind);
    shape coarsest = shape_coarsest((shape_kind)kind);
    *options = mesh_default_options;
    bool good = get_divisions(fields[SEGMENTS], &parameters, coarsest.segments, &parameters.segments);
    good &= get_divisions(fields[RINGS], &parameters, coarsest.rings, &parameters.rings);
    good &= get_thickness(fields[THICKNESS], &parameters);
    good &= mesh_read_placement(fields[SIZE], kind == SHAPE_PLANE ? 2 : 3, fields[UP], options);
    good &= mesh_read_encoding(fields + ENCODING, options);
    if (!good) {
        return false;
    }
    const float *size = options->import.scale;
    if (size[0] < 0 || size[1] < 0 || size[2] < 0) {
        return node_error(fields[SIZE], "a size cannot be negative");
    }
    size_t triangle_bound = shape_triangle_bound(&parameters);
    if (triangle_bound > MESH_MAX_TRIANGLES) {
        return node_error(fields[SEGMENTS], "this makes more than the limit of %d triangles", MESH_MAX_TRIANGLES);
    }
    mesh_allow_triangles(triangle_bound);
    *mesh = shape_generate(&parameters, node_context(root)->memory);
    return place(mesh, options);
}

// Beside the vertices, `texture = "wall.png"` is an exporter's note and not an array of coordinates.
static void take_arrays(lua_mesh *source, node root, const node *fields) {
    for (size_t i = 0; i < field_count(root); i++) {
        node value = field_at(root, i);
        for (size_t attribute = 0; attribute < MESH_ATTRIBUTE_COUNT; attribute++) {
            if (value.cell == fields[attribute].cell && type_of(value) == NODE_TABLE) {
                source->arrays[attribute] = value;
            } else if (value.cell == fields[attribute].cell && type_of(value) != NODE_MISTAKE) {
                note_unused_key(&source->unused, value, field_key(root, i));
            }
        }
    }
}

// An exporter may have a `lod` or `tangents` of its own, which is anything but a boolean.
static void drop_other_meanings(lua_mesh *source, node *encoding) {
    static const char *const names[ENCODING_KEY_COUNT] = { ENCODING_KEYS };
    for (size_t i = 0; i < ENCODING_KEY_COUNT; i++) {
        node_type type = type_of(encoding[i]);
        if (type != NODE_ABSENT && type != NODE_BOOLEAN && type != NODE_MISTAKE) {
            note_unused_key(&source->unused, encoding[i], names[i]);
            encoding[i] = (node){ 0 };
        }
    }
}

static bool read_vertices(node root, geometry *mesh, mesh_options *options) {
    enum {
        VERTICES = MESH_ATTRIBUTE_COUNT,
        INDICES,
        INDEX_BASE,
        CONVENTIONS,
        ENCODING = CONVENTIONS + CONVENTION_KEY_COUNT,
        KEY_COUNT = ENCODING + ENCODING_KEY_COUNT
    };
    static const char *const names[KEY_COUNT] = { "position",  "normal",        "uv",
                                                  "color",     "vertices",      "indices",
                                                  "indexBase", CONVENTION_KEYS, ENCODING_KEYS };
    lua_mesh source = { 0 };
    field_set keys = lua_mesh_keys(&source, MESH_KEY_GROUP, names, KEY_COUNT);
    keys.allow_items = false;
    node fields[KEY_COUNT];
    bool good = read_fields(root, &keys, fields);
    source.vertices = fields[VERTICES];
    source.indices = fields[INDICES];
    take_arrays(&source, root, fields);
    drop_other_meanings(&source, fields + ENCODING);
    *options = mesh_default_options;
    good = good && get_integer(fields[INDEX_BASE], 0, 1, &source.index_base) &&
           mesh_read_conventions(fields + CONVENTIONS, options) && mesh_read_encoding(fields + ENCODING, options);
    source.color_range = options->import.color_range;
    good = good && lua_mesh_read_vertices(&source, root, mesh) && lua_mesh_read_indices(&source, root, mesh);
    report_unused_keys(&source.unused);
    if (!good) {
        return false;
    }
    mesh_apply_conventions(mesh, options);
    if (options->import.colors_are_srgb) {
        geometry_decode_srgb(mesh);
    }
    if (!options->states_winding && geometry_is_inside_out(mesh)) {
        node_key_warning(node_exists(source.indices) ? source.indices : root,
                         "the triangles face away from their normals; if the file's front faces are clockwise, add "
                         "'clockwise = true'");
    }
    return place(mesh, options);
}

static bool read_wrapped_model(node root, geometry *mesh, mesh_options *options) {
    model_source source;
    if (!model_source_read(root, false, &source)) {
        return false;
    }
    *options = source.options;
    return model_merge(node_context(root), &source, mesh);
}

static bool read_lua(build_context *context, geometry *mesh, mesh_options *options) {
    node root;
    if (!document_load_exported(context, &context->source, &root)) {
        return false;
    }
    // An exporter may note the name of its Maya shape or model beside the vertices.
    bool has_vertices = has_field(root, MESH_KEY_GROUP, "vertices") || has_field(root, MESH_KEY_GROUP, "position");
    bool good = false;
    if (!has_vertices && has_field(root, MESH_KEY_GROUP, "shape")) {
        good = read_shape(root, mesh, options);
    } else if (!has_vertices && has_field(root, MESH_KEY_GROUP, "model")) {
        good = read_wrapped_model(root, mesh, options);
    } else {
        good = read_vertices(root, mesh, options);
    }
    if (good && options->encode.tangents && !mesh->has_uv) {
        good = node_error(options->tangents_node, "tangents follow the UVs, and this mesh has none");
    }
    document_release(root);
    return good;
}

void build_mesh(build_context *context) {
    geometry mesh = { 0 };
    mesh_options options;
    if (read_lua(context, &mesh, &options)) {
        mesh_bounds bounds = mesh_encode(&mesh, options.encode, &context->payloads[PLATFORM_ANY]);
        export_geometry_metadata(context, &bounds, NULL, (text_list){ 0 });
    }
}
