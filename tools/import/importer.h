// What the readers of the model formats share.
#pragma once

#include "import/model.h"

typedef struct {
    build_context *context;
    arena *memory;
    source_file file; // as UTF-8, if it is text
    const import_options *options;
    imported_model *model;

    const char *cause; // of the first failure
    source_place place;
    size_t point_and_line_count;
    size_t vertex_count, triangle_count; // of the meshes so far
    enum {
        COLORS_LINEAR,     // as the format lays down
        COLORS_UNSTATED,   // of a format that says nothing of their range; a channel that a vertex lacks is NaN
        COLORS_NORMALIZED, // whole numbers in the file, which have been divided by their range
    } colors;
} importer;

bool gltf_import(importer *self);
bool obj_import(importer *self);
bool fbx_import(importer *self);
// 0 if Kiln was built without ufbx.
unsigned fbx_library_version(void);
// `extension` is in lower case, with its dot.
bool assimp_import(importer *self, const char *extension);

#define NOT_ITS_FORMAT "its contents are damaged, or not in the format that its extension names"
#define MORE_JOINTS "each vertex's joints after the eight heaviest"
#define MORE_UV_SETS "UV sets after the second"

// Always false.
bool import_fail(importer *self, const char *format, ...) __attribute__((format(printf, 2, 3)));

// Adds to the model's `left_out`, unless the same words are there.
void import_leave_out(importer *self, const char *format, ...) __attribute__((format(printf, 2, 3)));

// Reads a file that the model names. Gives false and a sentence in `*why`.
bool import_side_file(importer *self, const char *reference, source_file *file, const char **why);

// Steps past a byte order mark, and converts UTF-16.
void import_as_utf8(source_file *file, arena *memory);

static const node_transform untransformed = { .rotation = { 0, 0, 0, 1 }, .scale = { 1, 1, 1 } };

// Each gives the node's number. A matrix that shears takes two nodes, of which the second has the name.
uint32_t import_add_node(importer *self, const char *name, uint32_t parent, const node_transform *rest);
uint32_t import_add_matrix_node(importer *self, const char *name, uint32_t parent, const affine *local);

// Adds the node that brings the file's units and axes to Kiln's, as the options allow. MODEL_NONE if none is needed.
uint32_t import_add_root(importer *self, float metres, const affine *axes);
// Starts a skin that has no joints yet, and gives its number. Joints are added to the last skin.
uint32_t import_add_skin(importer *self);
void import_add_joint(importer *self, uint32_t node, affine inverse_bind);

// Each brings its values into the ranges that the engine accepts. The node must have been added.
void import_add_light(importer *self, model_light light);
void import_add_camera(importer *self, imported_camera camera);
void import_add_property(importer *self, imported_property property);

// Allocates the mesh and clears its vertices, unless it passes a limit.
bool import_allocate_mesh(importer *self, geometry *mesh);

// Adds a plain white material, and gives it. It moves when the next is added.
imported_material *import_add_material(importer *self, const char *name);
void import_set_transform(imported_map *map, const double columns[6]);

// Checks the channel, and adds it to the clip, whose channels are the model's last.
bool import_add_channel(importer *self, model_clip *clip, const model_channel *channel, size_t value_count);
// A failure while it was read only empties the clip, since a model that is used as a mesh does not need it.
void import_add_clip(importer *self, model_clip clip);

// Brings the colours of every mesh to linear numbers from 0 to 1.
void import_convert_colors(importer *self);

// The roughness whose highlight is as wide as that of a Blinn-Phong exponent.
float roughness_of_exponent(float exponent);
