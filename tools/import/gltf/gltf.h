// What the files of the glTF reader share. cgltf parses the JSON. Its accessor functions and its validator are not
// used: they misread sparse accessors with a stride, and compressed indices, and they do not say what is wrong.
#pragma once

#include "import/importer.h"

#include <cgltf.h>

// The parts that a node with one of the file's meshes has, but for their node and skin.
typedef struct {
    bool read;
    LIST_OF(model_part) parts;
    uint32_t joint_count; // that a skin needs for it
} gltf_mesh;

typedef struct {
    uint32_t number;                   // in the model, plus 1; 0 until a part uses it
    int uv_sets[2];                    // the file's sets that become the first and the second
    imported_map baked[2];             // the transform, if any, that goes into each set's vertices
    uint32_t copies[PRIMITIVE_END][2]; // as `number`, for lines and points, by whether they have normals
} gltf_material;

// A value in the file's JSON, or none if `token` is negative.
typedef struct {
    const char *text;
    const void *tokens;
    int token;
} gltf_json;

typedef struct {
    importer *import;
    arena *memory;
    cgltf_data *data;
    // Each has an item for each of the file's.
    uint32_t *node_numbers; // in the model, or MODEL_NONE
    gltf_mesh *meshes;
    gltf_material *materials; // and one more, for parts that have none
    imported_image *images;
    name_map animated_values; // the node that carries each animated value of a material, by its pointer
    gltf_json *material_json; // NULL until a material is read
} gltf_reader;

// An accessor's elements, after any sparse ones are put in.
typedef struct {
    const uint8_t *bytes;
    size_t count, stride, width;
    cgltf_component_type type;
    double range; // what stands for 1, or 0 if the numbers are not normalised
} gltf_array;

// library.c
// Undoes JSON's escapes. "" for NULL.
char *gltf_string(const gltf_reader *reader, const char *escaped);
// The offset at which the text stops being JSON.
size_t gltf_find_syntax_error(const char *text, size_t size);
// A string in place of a number, or a negative index or size, which cgltf would take for a default. Or NULL.
const char *gltf_find_wrong_type(const char *text, size_t size);
// Tokenizes JSON that cgltf has accepted.
gltf_json gltf_json_parse(gltf_reader *reader, const char *text, size_t size);
// The value of one of an object's extensions that cgltf does not know, and so has kept as text.
gltf_json gltf_find_extension(gltf_reader *reader, const cgltf_extension *extensions, size_t count, const char *name);
// "" for a value that is not a string.
const char *gltf_json_string(gltf_reader *reader, gltf_json value);
bool gltf_json_is_false(gltf_json value);
// Follows keys and array indices that are separated by slashes.
gltf_json gltf_json_at(gltf_json from, const char *pointer);
// The first `count` items of an array, in the reader's memory. Those that it lacks are none.
gltf_json *gltf_json_items(gltf_reader *reader, gltf_json array, size_t count);
// Reads a number, or the first numbers of an array. What is missing or is not a number leaves `out` as it was.
void gltf_json_floats(gltf_json value, float *out, size_t count);
// Adds each value in `json`, which is a node's extras, as a property of that node.
void gltf_read_extras(gltf_reader *reader, const char *json, uint32_t node);

// attachments.c
void gltf_read_attachments(gltf_reader *reader, const cgltf_node *source, uint32_t node);

// buffers.c
// Gives the bytes of a "data:" URI, or else a path.
bool gltf_open_uri(gltf_reader *reader, const char *escaped, byte_span *bytes, const char **path);
bool gltf_view_bytes(gltf_reader *reader, cgltf_buffer_view *view, byte_span *bytes);

// accessors.c
// Its elements have from `least` to `most` numbers.
bool gltf_open_accessor(gltf_reader *reader, const cgltf_accessor *accessor, size_t least, size_t most,
                        gltf_array *array);
double gltf_range_of(const cgltf_accessor *accessor);
// The first `width` numbers of each element, `stride` floats apart.
void gltf_read_floats(const gltf_array *array, float *out, size_t width, size_t stride);
// All the numbers, in a row.
float *gltf_copy_floats(gltf_reader *reader, const gltf_array *array);
double gltf_number(const gltf_array *array, size_t element, size_t component);

// meshes.c
const gltf_mesh *gltf_read_mesh(gltf_reader *reader, const cgltf_mesh *mesh);

// materials.c
const gltf_material *gltf_read_material(gltf_reader *reader, const cgltf_material *material);

// part_materials.c
void gltf_read_variants(gltf_reader *reader);
// Sets the part's material, and those of its variants. Lines and points get copies that draw them.
bool gltf_choose_materials(gltf_reader *reader, const cgltf_primitive *source, bool has_normals, model_part *part);
material_primitive gltf_primitive_of(const cgltf_primitive *source);

// nodes.c
bool gltf_read_nodes(gltf_reader *reader);

// pointers.c
// Fills in the node and the path of a channel of KHR_animation_pointer. False if it has nothing to move.
bool gltf_follow_pointer(gltf_reader *reader, const cgltf_animation_channel *source, model_channel *channel);

// clips.c
void gltf_read_clips(gltf_reader *reader);

// extensions.c
bool gltf_check_extensions(gltf_reader *reader);
bool gltf_uses_extension(const gltf_reader *reader, const char *name);
