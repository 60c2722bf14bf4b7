#include "format/model.h"

#include "format/keys.h"
#include "format/section.h"

#include <string.h>

enum {
    ALIGNMENT = 8,
    SMALLEST_RECORD = 32, // bits in the blob
};

typedef struct {
    model_counts count;
    uint32_t key_floats, string_bytes;
} model_header;

typedef struct {
    blob_reader *reader;
    model_data *model;
    model_header header;
    char *strings;
    float *keys;
} model_parser;

// Refuses what the rest of the blob could not hold, so that no count asks for memory out of proportion.
static uint32_t read_count(blob_reader *reader, const char *label, unsigned item_bits) {
    uint32_t count = read_u32(reader, label);
    if ((uint64_t)count * item_bits / 8 > reader->rest.size) {
        reader_fail(reader, "has %u for its %s, which is more than it holds", count, label);
        return 0;
    }
    return count;
}

static model_header read_header(blob_reader *reader) {
    model_header header;
    header.count.nodes = read_count(reader, "node count", SMALLEST_RECORD);
    header.count.parts = read_count(reader, "part count", SMALLEST_RECORD);
    header.count.meshes = read_count(reader, "mesh count", SMALLEST_RECORD);
    header.count.materials = read_count(reader, "material count", SMALLEST_RECORD);
    header.count.skins = read_count(reader, "skin count", SMALLEST_RECORD);
    header.count.joints = read_count(reader, "joint count", SMALLEST_RECORD);
    header.count.weights = read_count(reader, "weight count", SMALLEST_RECORD);
    header.count.clips = read_count(reader, "clip count", SMALLEST_RECORD);
    header.count.channels = read_count(reader, "channel count", 16);
    header.count.lights = read_count(reader, "light count", SMALLEST_RECORD);
    header.count.textures = read_count(reader, "texture count", SMALLEST_RECORD);
    header.count.notes = read_count(reader, "note count", SMALLEST_RECORD);
    header.count.variants = reader->version >= 3 ? read_count(reader, "variant count", SMALLEST_RECORD) : 0;
    header.count.variant_materials =
        reader->version >= 3 ? read_count(reader, "count of variants' materials", SMALLEST_RECORD) : 0;
    header.count.uniforms = reader->version >= 3 ? read_count(reader, "animated uniform count", SMALLEST_RECORD) : 0;
    header.count.clip_files = reader->version >= 3 ? read_count(reader, "clip file count", SMALLEST_RECORD) : 0;
    header.count.node_links = reader->version >= 3 ? read_count(reader, "node link count", SMALLEST_RECORD) : 0;
    header.count.weight_links = reader->version >= 3 ? read_count(reader, "weight link count", SMALLEST_RECORD) : 0;
    header.key_floats = read_count(reader, "count of floats in keys", reader->version >= 3 ? 1 : 32);
    header.string_bytes = read_count(reader, "size of strings", 8);
    return header;
}

typedef struct {
    uint8_t *memory; // NULL when only measuring
    size_t used;
} memory_plan;

static void *place(memory_plan *plan, size_t count, size_t item_size) {
    void *start = plan->memory ? plan->memory + plan->used : NULL;
    plan->used += (count * item_size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    return start;
}

static size_t lay_out(model_parser *job, void *memory) {
    memory_plan plan = { .memory = memory };
    model_data *model = job->model;
    model->count = job->header.count;
    model->nodes = place(&plan, model->count.nodes, sizeof *model->nodes);
    model->parts = place(&plan, model->count.parts, sizeof *model->parts);
    model->meshes = place(&plan, (size_t)model->count.meshes + 1, sizeof *model->meshes);
    model->materials = place(&plan, model->count.materials, sizeof *model->materials);
    model->variants = place(&plan, model->count.variants, sizeof *model->variants);
    model->variant_materials = place(&plan, model->count.variant_materials, sizeof *model->variant_materials);
    model->skins = place(&plan, model->count.skins, sizeof *model->skins);
    model->joints = place(&plan, model->count.joints, sizeof *model->joints);
    model->weights = place(&plan, model->count.weights, sizeof *model->weights);
    model->clips = place(&plan, model->count.clips, sizeof *model->clips);
    model->channels = place(&plan, model->count.channels, sizeof *model->channels);
    model->clip_files = place(&plan, model->count.clip_files, sizeof *model->clip_files);
    model->node_links = place(&plan, model->count.node_links, sizeof *model->node_links);
    model->weight_links = place(&plan, model->count.weight_links, sizeof *model->weight_links);
    model->uniforms = place(&plan, model->count.uniforms, sizeof *model->uniforms);
    model->lights = place(&plan, model->count.lights, sizeof *model->lights);
    model->textures = place(&plan, model->count.textures, sizeof *model->textures);
    model->notes = place(&plan, model->count.notes, sizeof *model->notes);
    job->keys = place(&plan, job->header.key_floats, sizeof(float));
    job->strings = place(&plan, (size_t)job->header.string_bytes + 1, 1);
    return plan.used;
}

// Version 2 kept a model file as its merged mesh, with the model in a section. Moves the reader to that section, and
// gives the mesh's payload. For any other blob it does nothing, and the result is empty.
static byte_span enter_version_2_mesh(blob_reader *reader) {
    byte_span payload = reader->rest;
    mesh_view mesh;
    if (reader->kind != KIND_MESH || !mesh_parse(reader, &mesh)) {
        return (byte_span){ 0 };
    }
    reader->rest = mesh.model;
    return payload;
}

// In version 2, an empty mesh stood for the merged one.
static void add_version_2_mesh(model_data *model, byte_span payload) {
    model->has_merged_mesh = true;
    model->merged_mesh = model->count.meshes;
    for (uint32_t index = 0; index < model->count.meshes; index++) {
        if (model->meshes[index].size == 0) {
            model->merged_mesh = index;
        }
    }
    model->count.meshes += model->merged_mesh == model->count.meshes;
    model->meshes[model->merged_mesh] = payload;
}

bool blob_holds_model(const blob_reader *reader) {
    blob_reader ahead = *reader;
    ahead.observer = NULL;
    return reader->kind == KIND_MODEL || (enter_version_2_mesh(&ahead).size > 0 && ahead.rest.size > 0);
}

size_t model_unpacked_size(const blob_reader *reader) {
    blob_reader ahead = *reader;
    ahead.observer = NULL;
    enter_version_2_mesh(&ahead);
    model_data model;
    return lay_out(&(model_parser){ .model = &model, .header = read_header(&ahead) }, NULL);
}

// Gives 0 on failure.
static uint32_t read_index(blob_reader *reader, const char *label, uint32_t count) {
    uint32_t index = read_u32(reader, label);
    if (index >= count) {
        reader_fail(reader, "has %u for a %s, which must be below %u", index, label, count);
        return 0;
    }
    return index;
}

static uint32_t read_index_or_none(blob_reader *reader, const char *label, uint32_t count) {
    uint32_t index = read_u32(reader, label);
    if (index >= count && index != MODEL_NONE) {
        reader_fail(reader, "has %u for a %s, which must be below %u", index, label, count);
    }
    return index;
}

// The start of `length` items among `count`. Gives 0 on failure.
static uint32_t read_start(blob_reader *reader, const char *label, uint64_t length, uint32_t count) {
    uint32_t start = read_u32(reader, label);
    if (length > count || start > count - length) {
        reader_fail(reader, "has %u for a %s, which leaves too few of the %u there are", start, label, count);
        return 0;
    }
    return start;
}

static const char *read_text(const model_parser *job, const char *label) {
    return job->strings + read_index(job->reader, label, job->header.string_bytes);
}

static void read_node(const model_parser *job, uint32_t index) {
    blob_reader *reader = job->reader;
    model_node *node = &job->model->nodes[index];
    node->name = read_text(job, "node's name");
    node->parent = read_index_or_none(reader, "node's parent", index);
    read_floats(reader, "translation", node->rest.translation, 3);
    read_floats(reader, "rotation", node->rest.rotation, 4);
    read_floats(reader, "scale", node->rest.scale, 3);
    node->weight_count = read_u32(reader, "node's weight count");
    node->first_weight = read_start(reader, "first weight", node->weight_count, job->model->count.weights);
    node->hidden = reader->version >= 3 && read_u8_between(reader, "hidden", 0, 1);
}

static void read_part(const model_parser *job, uint32_t index) {
    const model_counts *count = &job->model->count;
    model_part *part = &job->model->parts[index];
    part->node = read_index(job->reader, "part's node", count->nodes);
    part->mesh = read_index(job->reader, "part's mesh", count->meshes);
    part->material = read_index(job->reader, "part's material", count->materials);
    part->skin = read_index_or_none(job->reader, "part's skin", count->skins);
    uint32_t row_count = count->variants ? count->variant_materials / count->variants : 0;
    part->variant_row =
        job->reader->version >= 3 ? read_index(job->reader, "part's row of variants", row_count + 1) : 0;
}

static void read_material(const model_parser *job, uint32_t index) {
    job->model->materials[index].name = read_text(job, "material's name");
    job->model->materials[index].asset = read_text(job, "material's asset");
}

static void read_variant(const model_parser *job, uint32_t index) {
    job->model->variants[index] = read_text(job, "variant's name");
}

static void read_variant_material(const model_parser *job, uint32_t index) {
    job->model->variant_materials[index] = read_index(job->reader, "variant's material", job->model->count.materials);
}

static void read_uniform(const model_parser *job, uint32_t index) {
    static const unsigned fewest[FORMULA_END] = { 1, 4, 5 }, most[FORMULA_END] = { 4, 4, 5 };
    model_uniform *uniform = &job->model->uniforms[index];
    uniform->material = read_index(job->reader, "uniform's material", job->model->count.materials);
    uniform->name = read_text(job, "uniform's name");
    uniform->formula = read_u8_between(job->reader, "uniform's formula", 0, FORMULA_END - 1);
    uniform->weight_count =
        read_u8_between(job->reader, "uniform's weight count", fewest[uniform->formula], most[uniform->formula]);
    uniform->first_weight = read_start(job->reader, "first weight", uniform->weight_count, job->model->count.weights);
}

static void read_skin(const model_parser *job, uint32_t index) {
    model_skin *skin = &job->model->skins[index];
    skin->joint_count = read_u32(job->reader, "skin's joint count");
    skin->first_joint = read_start(job->reader, "first joint", skin->joint_count, job->model->count.joints);
    if (skin->joint_count == 0 || skin->joint_count > MODEL_MAX_SKIN_JOINTS) {
        reader_fail(job->reader, "has a skin of %u joints", skin->joint_count);
    }
}

static void read_joint(const model_parser *job, uint32_t index) {
    model_joint *joint = &job->model->joints[index];
    joint->node = read_index(job->reader, "joint's node", job->model->count.nodes);
    read_floats(job->reader, "inverse bind matrix", joint->inverse_bind, 12);
    read_floats(job->reader, "joint's minimum", joint->minimum, 3);
    read_floats(job->reader, "joint's maximum", joint->maximum, 3);
}

static void read_weight(const model_parser *job, uint32_t index) {
    model_weight *weight = &job->model->weights[index];
    weight->name = read_text(job, "morph target's name");
    read_floats(job->reader, "weight at rest", &weight->rest, 1);
    read_floats(job->reader, "reach", &weight->reach, 1);
}

static void read_clip(const model_parser *job, uint32_t index) {
    model_clip *clip = &job->model->clips[index];
    clip->name = read_text(job, "clip's name");
    read_floats(job->reader, "duration", &clip->duration, 1);
    clip->channel_count = read_u32(job->reader, "clip's channel count");
    clip->first_channel = read_start(job->reader, "first channel", clip->channel_count, job->model->count.channels);
    bool has_files = job->model->count.clip_files > 0;
    clip->file = has_files ? read_index(job->reader, "clip's file", job->model->count.clip_files + 1) : 0;
    clip->clip_in_file = has_files ? read_u32(job->reader, "clip's number in its file") : 0;
    if (clip->duration < 0) {
        reader_fail(job->reader, "has a clip that ends before it starts");
    }
}

static void read_clip_file(const model_parser *job, uint32_t index) {
    const model_counts *count = &job->model->count;
    model_clip_file *file = &job->model->clip_files[index];
    file->asset = read_text(job, "clip file's asset");
    file->node_count = read_u32(job->reader, "clip file's node count");
    file->first_node_link = read_start(job->reader, "first node link", file->node_count, count->node_links);
    file->weight_count = read_u32(job->reader, "clip file's weight count");
    file->first_weight_link = read_start(job->reader, "first weight link", file->weight_count, count->weight_links);
}

static void read_node_link(const model_parser *job, uint32_t index) {
    model_node_link *link = &job->model->node_links[index];
    link->node = read_index_or_none(job->reader, "link's node", job->model->count.nodes);
    read_floats(job->reader, "link's offset", link->offset, 3);
    read_floats(job->reader, "link's stretch", &link->stretch, 1);
    read_floats(job->reader, "link's rotation", link->rotation, 4);
    read_floats(job->reader, "link's scale", link->scale, 3);
}

static void read_weight_link(const model_parser *job, uint32_t index) {
    job->model->weight_links[index] = read_index_or_none(job->reader, "link's weight", job->model->count.weights);
}

static void read_version_2_channel(const model_parser *job, uint32_t index) {
    blob_reader *reader = job->reader;
    model_channel *channel = &job->model->channels[index];
    *channel = (model_channel){ .node = read_index(reader, "channel's node", job->model->count.nodes) };
    channel->path = read_u8_between(reader, "channel's path", 0, CHANNEL_PATH_END - 1);
    channel->interpolation = read_u8_between(reader, "interpolation", 0, INTERPOLATION_END - 1);
    channel->key_count = read_u32(reader, "key count");
    if (channel->key_count == 0) {
        reader_fail(reader, "has a channel with no keys");
    }
    channel->times = job->keys + read_start(reader, "first time", channel->key_count, job->header.key_floats);
    uint64_t value_count = reader->failed ? 0 : channel_value_count(job->model, channel);
    channel->values = job->keys + read_start(reader, "first value", value_count, job->header.key_floats);
}

static void read_light(const model_parser *job, uint32_t index) {
    blob_reader *reader = job->reader;
    model_light *light = &job->model->lights[index];
    light->node = read_index(reader, "light's node", job->model->count.nodes);
    light->type = read_u8_between(reader, "light's type", 0, MODEL_LIGHT_END - 1);
    read_floats(reader, "light's colour", light->color, 3);
    read_floats(reader, "intensity", &light->intensity, 1);
    read_floats(reader, "range", &light->range, 1);
    read_floats(reader, "inner angle", &light->inner_angle, 1);
    read_floats(reader, "outer angle", &light->outer_angle, 1);
}

static void read_texture(const model_parser *job, uint32_t index) {
    job->model->textures[index] = read_text(job, "texture's asset");
}

static void read_note(const model_parser *job, uint32_t index) {
    job->model->notes[index] = read_text(job, "note");
}

static void read_mesh(const model_parser *job, uint32_t index) {
    job->model->meshes[index] = read_bytes(job->reader, "mesh", read_u64(job->reader, "mesh's size"));
}

static void read_each(const model_parser *job, uint32_t count, void (*read)(const model_parser *job, uint32_t index)) {
    for (uint32_t index = 0; index < count && !job->reader->failed; index++) {
        read(job, index);
    }
}

static void read_clips(const model_parser *job) {
    const model_counts *count = &job->model->count;
    read_each(job, count->clips, read_clip);
    if (job->reader->version < 3) {
        read_each(job, count->channels, read_version_2_channel);
        return;
    }
    byte_span keys = read_bytes(job->reader, "keys", read_u64(job->reader, "size of keys"));
    keys_unpack(job->reader, keys, job->model, job->keys, job->header.key_floats);
    read_each(job, count->clip_files, read_clip_file);
    read_each(job, count->node_links, read_node_link);
    read_each(job, count->weight_links, read_weight_link);
}

bool model_unpack(blob_reader *reader, void *memory, model_data *model) {
    byte_span version_2_mesh = enter_version_2_mesh(reader);
    model_parser job = { .reader = reader, .model = model, .header = read_header(reader) };
    lay_out(&job, memory);
    model->triangle_count = read_u64(reader, "triangle count");
    read_floats(reader, "bounds minimum", model->minimum, 3);
    read_floats(reader, "bounds maximum", model->maximum, 3);
    byte_span strings = read_bytes(reader, "strings", job.header.string_bytes);
    if (strings.size > 0) {
        memcpy(job.strings, strings.data, strings.size);
    }
    job.strings[strings.size] = '\0';
    if (reader->version < 3) {
        read_floats(reader, "keys", job.keys, job.header.key_floats);
    }

    read_each(&job, model->count.nodes, read_node);
    read_each(&job, model->count.parts, read_part);
    read_each(&job, model->count.materials, read_material);
    read_each(&job, model->count.variants, read_variant);
    read_each(&job, model->count.variant_materials, read_variant_material);
    read_each(&job, model->count.uniforms, read_uniform);
    read_each(&job, model->count.skins, read_skin);
    read_each(&job, model->count.joints, read_joint);
    read_each(&job, model->count.weights, read_weight);
    read_clips(&job);
    read_each(&job, model->count.lights, read_light);
    read_each(&job, model->count.textures, read_texture);
    read_each(&job, model->count.notes, read_note);
    read_each(&job, model->count.meshes, read_mesh);
    model->merged_mesh =
        reader->version >= 3 ? read_index_or_none(reader, "merged mesh", model->count.meshes) : MODEL_NONE;
    model->has_merged_mesh = model->merged_mesh != MODEL_NONE;
    if (version_2_mesh.size > 0 && !reader->failed) {
        add_version_2_mesh(model, version_2_mesh);
    }
    return sections_parse(reader, NULL, 0, NULL);
}

bool model_parse_mesh(blob_reader *reader, byte_span payload, mesh_view *mesh) {
    blob_reader inner = reader_on(payload);
    inner.version = reader->version;
    return mesh_parse(&inner, mesh) || reader_fail(reader, "has a mesh that %s", inner.error);
}
