// A model file, whatever its format, as one description in Kiln's conventions: metres, Y up, and UVs from the bottom.
#pragma once

#include "context/context.h"
#include "format/material.h"
#include "format/property.h"
#include "format/texture.h"
#include "import/geometry.h"
#include "import/standard_material.h"

enum {
    MODEL_MAX_NODES = MESH_MAX_VERTICES / 16
};

typedef struct {
    const char *name;                            // for messages
    const char *path;                            // as the model spells it, or NULL for an image that is embedded
    byte_span bytes;                             // an embedded image file
    const char *problem;                         // why there is neither
    const struct image_composition *composition; // in place of those, for an image made from others; see compose.h
} imported_image;

typedef struct {
    const imported_image *image; // NULL where the material has no such map
    bool second_uv;
    bool has_transform;
    float transform[6]; // of UVs, in three columns
    texture_wrap wrap_u, wrap_v;
    texture_filter filter, min_filter, mip_filter; // as in texture_view
    bool ignores_profile;                          // glTF lays down the colour space, whatever the image says
    bool no_mipmaps;
    bool may_be_heights; // a bump map, which exporters use for heights and for normals alike
} imported_map;

typedef enum {
    ALPHA_MODE_OPAQUE,
    ALPHA_MODE_MASK,
    ALPHA_MODE_BLEND,
    ALPHA_MODE_END,
} material_alpha_mode;

// Values for kiln/standard.effect. Colours are linear.
typedef struct {
    const char *name; // "" if it has none
    float factors[FACTOR_END][FACTOR_MAX_SIZE];
    bool animated[FACTOR_END]; // a clip changes it, so its feature is needed even while the factor is 0
    material_alpha_mode alpha_mode;
    bool double_sided, unlit;
    material_primitive primitive; // a line is a triangle with two equal corners, and a point has three
    imported_map maps[MAP_END];
} imported_material;

typedef struct {
    model_node node;
    affine local; // node.rest, before it was rounded
} imported_node;

// It looks along its node's -Z, with +Y up. Lengths are in metres, whatever the node's scale.
typedef struct {
    uint32_t node;
    float fov;    // vertical, in degrees
    float height; // above 0 for an orthographic camera, which has no `fov`
    float near_plane, far_plane;
} imported_camera;

// A value that an artist gave to a node, for the game to read.
typedef struct {
    uint32_t node;
    const char *name;
    property_type type;
    const char *text;      // of a string
    const double *numbers; // of any other type; a boolean is 0 or 1
    size_t count;
} imported_property;

// The lists mean what they do in format/model.h. The bounds of joints and the reach of weights are not filled in.
typedef struct {
    LIST_OF(imported_node) nodes;
    LIST_OF(model_part) parts;
    LIST_OF(geometry) meshes;
    LIST_OF(imported_material) materials;
    LIST_OF(const char *) variants;
    LIST_OF(uint32_t) variant_materials;
    LIST_OF(model_skin) skins;
    LIST_OF(model_joint) joints;
    LIST_OF(model_weight) weights;
    LIST_OF(model_clip) clips;
    LIST_OF(model_channel) channels;
    LIST_OF(model_uniform) uniforms;
    LIST_OF(model_light) lights;
    LIST_OF(imported_camera) cameras;
    LIST_OF(imported_property) properties;

    LIST_OF(const char *) left_out; // what the file has and the description lacks: "its other scenes"
    // Sentences about what does not harm the model as a mesh, such as a missing file of materials.
    LIST_OF(const char *) warnings;
    // Set where the options replaced the file's units or axes. The transform goes back to those that the file states.
    bool is_converted;
    node_transform undo_conversion;
    bool colors_too_bright; // as if they needed a `color_range`
} imported_model;

typedef struct {
    // Along the file's axes. It replaces an FBX file's units.
    bool has_scale;
    float scale[3];
    // It replaces the axes that the file states.
    bool has_up;
    up_axis up;
    bool clockwise;       // which side a flat normal is made on; the winding itself is left as it is
    uint32_t color_range; // or 0, for the file to tell
    bool has_color_space, colors_are_srgb;
} import_options;

// Reports why it cannot. The model has a part, a clip, a light or a camera. Every float is finite, and every index is
// in range.
bool model_import(build_context *context, const source_file *file, const import_options *options,
                  imported_model *model);

// What follows the folders in a path that a model gives, which may be Windows's.
const char *model_file_name(const char *reference);

// Changes whenever a library that shapes imported models does.
const char *model_library_versions(arena *memory);
