#include "builders/mesh/options.h"

const mesh_options mesh_default_options = { .import = { .scale = { 1, 1, 1 }, .up = UP_Y } };

bool mesh_read_placement(node scale, size_t fewest, node up, mesh_options *options) {
    static const char *const axis_names[UP_END] = { "x", "y", "z" };
    import_options *import = &options->import;
    int axis = UP_Y;
    if (!get_scale(scale, fewest, import->scale) || !get_enum(up, axis_names, UP_END, &axis)) {
        return false;
    }
    options->scale_node = scale;
    import->has_scale = node_exists(scale);
    import->has_up = node_exists(up);
    import->up = (up_axis)axis;
    bool flattens = import->scale[0] == 0 || import->scale[1] == 0 || import->scale[2] == 0;
    return !flattens || node_error(scale, "0 would flatten the mesh");
}

bool mesh_read_conventions(const node *fields, mesh_options *options) {
    enum {
        SCALE,
        UP,
        CLOCKWISE,
        FLIP_V,
        COLOR_RANGE,
        COLOR_SPACE,
    };
    static const char *const spaces[] = { "linear", "srgb" };
    int64_t range = 0;
    int space = 0;
    bool good =
        mesh_read_placement(fields[SCALE], 3, fields[UP], options) &&
        get_boolean(fields[CLOCKWISE], &options->import.clockwise) && get_boolean(fields[FLIP_V], &options->flip_v) &&
        get_integer(fields[COLOR_RANGE], 1, UINT16_MAX, &range) && get_enum(fields[COLOR_SPACE], spaces, 2, &space);
    options->states_winding = node_exists(fields[CLOCKWISE]);
    options->import.color_range = (uint32_t)range;
    options->import.has_color_space = node_exists(fields[COLOR_SPACE]);
    options->import.colors_are_srgb = space == 1;
    return good;
}

bool mesh_read_encoding(const node *fields, mesh_options *options) {
    enum {
        LOD,
        COMPACT,
        TANGENTS,
    };
    options->tangents_node = fields[TANGENTS];
    return get_boolean(fields[LOD], &options->encode.lod) && get_boolean(fields[COMPACT], &options->encode.compact) &&
           get_boolean(fields[TANGENTS], &options->encode.tangents);
}

void mesh_apply_conventions(geometry *mesh, const mesh_options *options) {
    if (options->import.clockwise) {
        geometry_reverse_winding(mesh);
    }
    if (options->flip_v) {
        geometry_flip_v(mesh);
    }
}
