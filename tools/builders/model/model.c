// The model builder: a model file by itself, or a .model that names one.
#include "builders/builders.h"
#include "builders/geometry_metadata.h"
#include "builders/model/clip_compression.h"
#include "builders/model/clip_files.h"
#include "builders/model/materials.h"
#include "builders/model/rest_pose.h"
#include "builders/model/writer.h"
#include "builders/scene/level.h"
#include "builders/wrapped_file.h"
#include "format/hash.h"
#include "format/mesh.h"

#include <float.h>
#include <inttypes.h>
#include <string.h>

enum {
    // A larger model file stores no merged mesh. The engine merges its parts if a program does load it as a mesh.
    MAX_MERGED_VERTICES = 1 << 16,
    MAX_MERGED_TRIANGLES = 2 * MAX_MERGED_VERTICES,
};

typedef struct {
    build_context *context;
    model_source source;
    emitted_materials materials;
    model_data data;
    mesh_bounds bounds;
} model_build;

static void bound_joints(const geometry *mesh, model_joint *joints) {
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        const float *vertex = geometry_vertex(mesh, i);
        const float *skin = vertex + geometry_skin_offset(mesh);
        for (size_t k = 0; k < VERTEX_JOINTS && skin[VERTEX_JOINTS + k] > 0; k++) {
            model_joint *joint = &joints[(size_t)skin[k]];
            for (size_t axis = 0; axis < 3; axis++) {
                joint->minimum[axis] = fminf(joint->minimum[axis], vertex[axis]);
                joint->maximum[axis] = fmaxf(joint->maximum[axis], vertex[axis]);
            }
        }
    }
}

static void measure_reach(const geometry *mesh, model_weight *weights) {
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        for (size_t target = 0; target < mesh->morph_count; target++) {
            double length = vector_length(vector_load(geometry_morph(mesh, i, target)));
            weights[target].reach = (float)fmin(fmax(weights[target].reach, length), FLT_MAX);
        }
    }
}

// What the engine needs to bound any pose without looking at a vertex.
static void measure_motion(const imported_model *model) {
    for (size_t i = 0; i < model->joints.count; i++) {
        memcpy(model->joints.items[i].minimum, empty_bounds.minimum, sizeof empty_bounds.minimum);
        memcpy(model->joints.items[i].maximum, empty_bounds.maximum, sizeof empty_bounds.maximum);
    }
    for (size_t i = 0; i < model->parts.count; i++) {
        const model_part *part = &model->parts.items[i];
        const geometry *mesh = &model->meshes.items[part->mesh];
        if (part->skin != MODEL_NONE) {
            bound_joints(mesh, &model->joints.items[model->skins.items[part->skin].first_joint]);
        }
        if (mesh->morph_count > 0) {
            measure_reach(mesh, &model->weights.items[model->nodes.items[part->node].node.first_weight]);
        }
    }
}

static void encode_for_material(encode_options *encoding, const imported_material *material) {
    if (material->maps[MAP_NORMAL].image) {
        encoding->tangents = true;
        encoding->by_second_uv = material->maps[MAP_NORMAL].second_uv;
    }
    encoding->lod &= material->primitive == PRIMITIVE_TRIANGLES;
}

static encode_options *choose_encodings(const model_build *job) {
    const imported_model *model = &job->source.model;
    encode_options *encodings = ARENA_NEW(job->context->memory, encode_options, model->meshes.count);
    for (size_t i = 0; i < model->meshes.count; i++) {
        encodings[i] = job->source.options.encode;
        encodings[i].keep_border = model->meshes.count > 1;
    }
    for (size_t i = 0; i < model->parts.count; i++) {
        const model_part *part = &model->parts.items[i];
        encode_for_material(&encodings[part->mesh], &model->materials.items[part->material]);
        for (uint32_t variant = 0; part->variant_row > 0 && variant < job->data.count.variants; variant++) {
            encode_for_material(&encodings[part->mesh],
                                &model->materials.items[model_part_material(&job->data, part, variant)]);
        }
    }
    return encodings;
}

static bool check_morph_size(const model_build *job, byte_span payload) {
    mesh_view mesh;
    blob_reader reader = reader_on(payload);
    return (mesh_parse(&reader, &mesh) && mesh.morphs.size + mesh.tangent_morphs.size <= MESH_MAX_MORPH_BYTES) ||
           report_error(job->context, place_of_file(&job->source.file),
                        "cannot import this model: the morph targets of one mesh take more than the limit of %d MB; "
                        "split the mesh",
                        MESH_MAX_MORPH_BYTES / 1000000);
}

// Meshes that come out the same are stored once, and so are instanced.
static bool encode_meshes(model_build *job) {
    arena *memory = job->context->memory;
    imported_model *model = &job->source.model;
    model_data *data = &job->data;
    const encode_options *encodings = choose_encodings(job);
    uint32_t *numbers = ARENA_NEW(memory, uint32_t, model->meshes.count);
    name_map by_hash = { 0 };
    for (size_t i = 0; i < model->meshes.count; i++) {
        buffer payload = { .memory = memory };
        mesh_encode(&model->meshes.items[i], encodings[i], &payload);
        if (payload.size > MESH_MAX_MORPH_BYTES && !check_morph_size(job, buffer_span(&payload))) {
            return false;
        }
        void **slot = name_map_insert(
            memory, &by_hash, arena_format(memory, "%zu %" PRIx64, payload.size, hash64(payload.data, payload.size)));
        const byte_span *same = *slot;
        if (!same || memcmp(same->data, payload.data, payload.size) != 0) {
            data->meshes[data->count.meshes] = buffer_span(&payload);
            same = *slot = &data->meshes[data->count.meshes++];
        }
        numbers[i] = (uint32_t)(same - data->meshes);
    }
    for (size_t i = 0; i < model->parts.count; i++) {
        model->parts.items[i].mesh = numbers[model->parts.items[i].mesh];
    }
    return true;
}

static void describe(model_build *job) {
    const imported_model *model = &job->source.model;
    arena *memory = job->context->memory;
    job->data = (model_data){
        .count = { .nodes = (uint32_t)model->nodes.count,
                   .parts = (uint32_t)model->parts.count,
                   .materials = (uint32_t)model->materials.count,
                   .variants = (uint32_t)model->variants.count,
                   .variant_materials = (uint32_t)model->variant_materials.count,
                   .uniforms = (uint32_t)model->uniforms.count,
                   .skins = (uint32_t)model->skins.count,
                   .joints = (uint32_t)model->joints.count,
                   .weights = (uint32_t)model->weights.count,
                   .clips = (uint32_t)model->clips.count,
                   .channels = (uint32_t)model->channels.count,
                   .lights = (uint32_t)model->lights.count,
                   .textures = (uint32_t)job->materials.textures.count },
        .nodes = ARENA_NEW(memory, model_node, model->nodes.count),
        .parts = model->parts.items,
        .meshes = ARENA_NEW(memory, byte_span, model->meshes.count + 1),
        .materials = job->materials.materials,
        .variants = model->variants.items,
        .variant_materials = model->variant_materials.items,
        .uniforms = model->uniforms.items,
        .skins = model->skins.items,
        .joints = model->joints.items,
        .weights = model->weights.items,
        .clips = model->clips.items,
        .channels = model->channels.items,
        .lights = model->lights.items,
        .textures = job->materials.textures.items,
    };
    for (size_t i = 0; i < model->nodes.count; i++) {
        job->data.nodes[i] = model->nodes.items[i].node;
    }
}

// NULL if nothing is.
static const char *describe_unsupported(const imported_model *model, arena *memory) {
    buffer text = { .memory = memory };
    for (size_t i = 0; i < model->left_out.count; i++) {
        put_format(&text, "%s%s",
                   i == 0                          ? "Kiln leaves out "
                   : i + 1 < model->left_out.count ? ", "
                                                   : " and ",
                   model->left_out.items[i]);
    }
    return text.size > 0 ? buffer_text(&text) : NULL;
}

static void add_merged_mesh(model_build *job, geometry *merged, encode_options options) {
    buffer payload = { .memory = job->context->memory };
    job->bounds = mesh_encode(merged, options, &payload);
    job->data.has_merged_mesh = true;
    job->data.merged_mesh = job->data.count.meshes++;
    job->data.meshes[job->data.merged_mesh] = buffer_span(&payload);
}

// Encoding uses the meshes up, so it comes after all that looks at their vertices.
static bool add_geometry(model_build *job, bool may_merge) {
    build_context *context = job->context;
    const imported_model *model = &job->source.model;
    model_size size = model_count_geometry(model, context->memory);
    job->data.triangle_count = size.triangle_count;
    if (may_merge && model_is_one_mesh(model, context->memory)) {
        add_merged_mesh(job, model->meshes.items, *choose_encodings(job));
        return true;
    }
    bool merges = may_merge && size.triangle_count > 0 && size.triangle_count <= MAX_MERGED_TRIANGLES &&
                  size.vertex_count <= MAX_MERGED_VERTICES;
    geometry merged;
    if (merges ? !model_merge(context, &job->source, &merged)
               : !model_find_bounds(context, &job->source, &job->bounds)) {
        return false;
    }
    if (!encode_meshes(job)) {
        return false;
    }
    if (merges) {
        add_merged_mesh(job, &merged, job->source.options.encode);
    }
    return true;
}

static bool prepare(model_build *job, bool may_merge) {
    if (!model_emit_materials(job->context, &job->source, &job->materials)) {
        return false;
    }
    imported_model *model = &job->source.model;
    measure_motion(model);
    model_compress_clips(model, model->parts.count == 0, job->context->memory);
    describe(job);
    return (!node_exists(job->source.clips) || model_link_clip_files(job->source.clips, &job->source, &job->data)) &&
           add_geometry(job, may_merge);
}

// A blob is shipped, so its notes must not give away a path on the artist's machine. A warning that has one reads
// "its ... 'PATH' ...", perhaps with a cause that repeats the path.
static const char *without_folders(arena *memory, const char *warning) {
    const char *cause = strstr(warning, "' cannot be read: ");
    char *note = arena_copy(memory, warning, cause ? (size_t)(strchr(cause, ':') - warning) : strlen(warning));
    char *quote = strchr(note, '\'');
    if (quote) {
        const char *name = model_file_name(quote + 1);
        memmove(quote + 1, name, strlen(name) + 1);
    }
    return note;
}

// The `warnings` are for the scenes that draw it.
static void finish(model_build *job, text_list warnings) {
    const imported_model *model = &job->source.model;
    arena *memory = job->context->memory;
    LIST_OF(const char *) notes = { 0 };
    const char *left_out = describe_unsupported(model, memory);
    if (left_out) {
        *ARENA_PUSH(memory, &notes) = left_out;
    }
    for (size_t i = 0; i < model->warnings.count; i++) {
        *ARENA_PUSH(memory, &notes) = without_folders(memory, model->warnings.items[i]);
    }
    job->data.notes = notes.items;
    job->data.count.notes = (uint32_t)notes.count;
    memcpy(job->data.minimum, job->bounds.minimum, sizeof job->data.minimum);
    memcpy(job->data.maximum, job->bounds.maximum, sizeof job->data.maximum);
    write_model(&job->context->payloads[PLATFORM_ANY], &job->data);
    export_geometry_metadata(job->context, &job->bounds, &job->data, warnings);
    level_export(job->context, model, &job->data);
}

static void build_model_file(build_context *context) {
    model_build job = { context, .source = { .file = context->source, .options = mesh_default_options } };
    imported_model *model = &job.source.model;
    if (!model_import(context, &context->source, &job.source.options.import, model) || !prepare(&job, true)) {
        return;
    }
    const char *left_out = describe_unsupported(model, context->memory);
    if (left_out) {
        report_note(context, place_of_file(&context->source), "%s", left_out);
    }
    if (model->colors_too_bright) {
        report_warning(context, place_of_file(&context->source),
                       COLOR_RANGE_ADVICE
                       "if the file's run to 255, name it in a .mesh or .model file with 'colorRange = 255'");
    }
    text_list warnings = { ARENA_NEW(context->memory, const char *, model->warnings.count), model->warnings.count };
    for (size_t i = 0; i < warnings.count; i++) {
        warnings.items[i] = arena_format(context->memory, "%s: %s", context->source.path, model->warnings.items[i]);
        report_if_shipped(context, place_of_file(&context->source), model->warnings.items[i]);
    }
    finish(&job, warnings);
}

static void build_described_model(build_context *context) {
    model_build job = { .context = context };
    const imported_model *model = &job.source.model;
    node root;
    if (!document_load(context, &context->source, &root) || !model_source_read(root, true, &job.source) ||
        !prepare(&job, false)) {
        return;
    }
    for (size_t i = 0; i < model->warnings.count; i++) {
        node_warning(find_field(root, MESH_KEY_GROUP, "model"), "%s: %s", job.source.file.path,
                     model->warnings.items[i]);
    }
    finish(&job, (text_list){ 0 });
}

// The meshes only tell how exact the keys must be.
static void build_shared_clips(build_context *context) {
    model_build job = { .context = context };
    imported_model *model = &job.source.model;
    if (strcmp(context->qualifier, SHARED_CLIPS_QUALIFIER) != 0 ||
        !has_format(context, context->source.path, SOURCE_MODEL)) {
        report_error(context, place_of_file(&context->source), "there is no model named '%s'", context->name);
        return;
    }
    if (!model_import(context, &context->source, &mesh_default_options.import, model)) {
        return;
    }
    measure_motion(model);
    model_compress_clips(model, true, context->memory);
    describe(&job);
    const model_counts *all = &job.data.count;
    job.data.count =
        (model_counts){ .nodes = all->nodes, .weights = all->weights, .clips = all->clips, .channels = all->channels };
    write_model(&context->payloads[PLATFORM_ANY], &job.data);
    export_clip_file(context, &job.data, model->parts.count > 0);
}

void build_model(build_context *context) {
    if (context->qualifier) {
        build_shared_clips(context);
    } else if (has_format(context, context->source.path, SOURCE_MODEL)) {
        build_model_file(context);
    } else {
        build_described_model(context);
    }
}
