#include "builders/geometry_metadata.h"

#include "builders/wrapped_file.h"
#include "document/fields.h"
#include "document/rules.h"

void export_geometry_metadata(build_context *context, const mesh_bounds *bounds, const model_data *model,
                              text_list warnings) {
    buffer *out = &context->exports;
    put_floats(out, bounds->minimum, 3);
    put_floats(out, bounds->maximum, 3);
    if (!model) {
        return;
    }
    put_u8(out, !model->count.skins && !model->count.weights && !model->count.lights);
    put_u32(out, model->count.clips);
    for (uint32_t i = 0; i < model->count.clips; i++) {
        put_string(out, model->clips[i].name ? model->clips[i].name : "");
    }
    put_u32(out, model->count.materials);
    for (uint32_t i = 0; i < model->count.materials; i++) {
        put_string(out, model->materials[i].asset);
    }
    put_u32(out, (uint32_t)warnings.count);
    for (size_t i = 0; i < warnings.count; i++) {
        put_string(out, warnings.items[i]);
    }
}

static text_list read_texts(blob_reader *reader, arena *memory) {
    uint32_t count = read_u32(reader, "count");
    text_list list = { ARENA_NEW(memory, const char *, count), count };
    for (uint32_t i = 0; i < count; i++) {
        list.items[i] = read_string(reader, "text");
    }
    return list;
}

// Leaves `reader` on what is known of it as a model.
static bool import_metadata(node reference, asset_kind kind, geometry_metadata *metadata, blob_reader *reader) {
    build_context *context = node_context(reference);
    byte_span exports;
    const char *why = NULL;
    if (!context->host->import_asset(context, metadata->name, kind, &exports, &why)) {
        node_error(reference, "%s", why);
        return false;
    }
    reader_start(reader, exports, NULL);
    read_floats(reader, "minimum", metadata->bounds.minimum, 3);
    read_floats(reader, "maximum", metadata->bounds.maximum, 3);
    return true;
}

// Wherever a mesh is named, a model file may be.
static asset_kind kind_of_mesh(node reference, const char *name) {
    return has_format(node_context(reference), name, SOURCE_MODEL) ? KIND_MODEL : KIND_MESH;
}

bool get_mesh_name(node reference, const char **name) {
    geometry_metadata metadata;
    return get_asset_name(reference, name) &&
           (kind_of_mesh(reference, *name) == KIND_MODEL ? import_mesh_metadata(reference, &metadata)
                                                         : get_asset(reference, KIND_MESH, name));
}

bool import_mesh_metadata(node reference, geometry_metadata *metadata) {
    *metadata = (geometry_metadata){ .name = "", .is_rigid = true };
    blob_reader reader;
    if (!get_asset_name(reference, &metadata->name) ||
        !import_metadata(reference, kind_of_mesh(reference, metadata->name), metadata, &reader)) {
        return false;
    }
    bool has_no_size = kind_of_mesh(reference, metadata->name) == KIND_MODEL;
    for (size_t axis = 0; axis < 3; axis++) {
        has_no_size &= metadata->bounds.minimum[axis] == 0 && metadata->bounds.maximum[axis] == 0;
    }
    return !has_no_size || node_error(reference, "'%s' has no triangles to draw", metadata->name);
}

bool import_model_metadata(node reference, geometry_metadata *metadata) {
    *metadata = (geometry_metadata){ .name = "" };
    if (!get_asset_name(reference, &metadata->name)) {
        return false;
    }
    build_context *context = node_context(reference);
    source_class class;
    bool is_mesh = rules_classify(context->rules, metadata->name, &class) && class.kind == KIND_MESH;
    blob_reader reader;
    if (!import_metadata(reference, is_mesh ? KIND_MESH : KIND_MODEL, metadata, &reader)) {
        return false;
    }
    if (reader.rest.size == 0) {
        return node_error(reference,
                          "'%s' is a mesh, which has no materials of its own; name it as 'mesh', and add a "
                          "'material'",
                          metadata->name);
    }
    metadata->is_rigid = read_u8(&reader, "rigid");
    metadata->clips = read_texts(&reader, context->memory);
    metadata->materials = read_texts(&reader, context->memory);
    text_list warnings = read_texts(&reader, context->memory);
    for (size_t i = 0; i < warnings.count; i++) {
        node_warning(reference, "%s", warnings.items[i]);
    }
    metadata->level = reader.rest;
    return true;
}
