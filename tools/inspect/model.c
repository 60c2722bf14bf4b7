#include "inspect/inspection.h"

#include "format/mesh.h"
#include "format/model.h"

#include <inttypes.h>

enum {
    DEEPEST_INDENT = 32
};

static const char *const light_names[MODEL_LIGHT_END] = { "point", "spot", "directional" };
static const char *const path_names[CHANNEL_PATH_END] = { "translation", "rotation", "scale", "weights", "visibility" };
static const char *const interpolation_names[INTERPOLATION_END] = { "step", "linear", "cubic" };

// What the game may call it.
static const char *called(const buffer *out, const char *name, uint32_t index) {
    return *name ? name : arena_format(out->memory, "#%u", index + 1);
}

static void explain_nodes(buffer *out, const model_data *model) {
    uint32_t *parts = ARENA_NEW(out->memory, uint32_t, model->count.nodes);
    int *depths = ARENA_NEW(out->memory, int, model->count.nodes);
    for (uint32_t i = 0; i < model->count.parts; i++) {
        parts[model->parts[i].node]++;
    }
    for (uint32_t i = 0; i < model->count.nodes; i++) {
        const model_node *item = &model->nodes[i];
        int depth = item->parent == MODEL_NONE ? 0 : depths[item->parent] + 1;
        depths[i] = depth < DEEPEST_INDENT ? depth : DEEPEST_INDENT;
        const char *load = arena_format(out->memory, ", with %u part%s", parts[i], parts[i] == 1 ? "" : "s");
        put_line(out, "  node       %*s%s%s%s", depths[i], "", called(out, item->name, i), parts[i] ? load : "",
                 item->hidden ? ", hidden" : "");
    }
}

static uint32_t count_part_meshes(const model_data *model) {
    return model->count.meshes - (model->has_merged_mesh && model->merged_mesh > 0);
}

static void put_words(buffer *out, const model_data *model) {
    const model_counts *count = &model->count;
    put_line(out, "  as a model %" PRIu64 " triangles, from %s to %s; parts: %u, of meshes: %u", model->triangle_count,
             vector_text(out, model->minimum, 3), vector_text(out, model->maximum, 3), count->parts,
             count_part_meshes(model));
    explain_nodes(out, model);
    for (uint32_t i = 0; i < count->materials; i++) {
        put_line(out, "  material   %s: %s", called(out, model->materials[i].name, i), model->materials[i].asset);
    }
    for (uint32_t i = 0; i < count->variants; i++) {
        put_line(out, "  variant    %s", called(out, model->variants[i], i));
    }
    for (uint32_t i = 0; i < count->textures; i++) {
        put_line(out, "  texture    %s", model->textures[i]);
    }
    for (uint32_t i = 0; i < count->skins; i++) {
        put_line(out, "  skin       joints: %u", model->skins[i].joint_count);
    }
    for (uint32_t i = 0; i < model_morph_count(model); i++) {
        put_line(out, "  morph      %s, %g at rest", called(out, model->weights[i].name, i),
                 (double)model->weights[i].rest);
    }
    for (uint32_t i = 0; i < count->uniforms; i++) {
        put_line(out, "  animated   %s of %s", model->uniforms[i].name,
                 model->materials[model->uniforms[i].material].name);
    }
    for (uint32_t i = 0; i < count->clips; i++) {
        const model_clip *clip = &model->clips[i];
        const char *keys = clip->file ? arena_format(out->memory, "from %s", model->clip_files[clip->file - 1].asset)
                                      : arena_format(out->memory, "channels: %u", clip->channel_count);
        put_line(out, "  clip       %s, %g s; %s", called(out, clip->name, i), (double)clip->duration, keys);
    }
    for (uint32_t i = 0; i < count->lights; i++) {
        const model_light *light = &model->lights[i];
        put_line(out, "  light      %s on %s, %s times %g", light_names[light->type],
                 called(out, model->nodes[light->node].name, light->node), vector_text(out, light->color, 3),
                 (double)light->intensity);
    }
    for (uint32_t i = 0; i < count->notes; i++) {
        put_line(out, "  note       %s", model->notes[i]);
    }
}

static void put_hierarchy(json_writer *json, const model_data *model) {
    json_begin_array(json, "nodes");
    for (uint32_t i = 0; i < model->count.nodes; i++) {
        const model_node *item = &model->nodes[i];
        json_begin_object(json, NULL);
        json_string(json, "name", item->name);
        if (item->parent != MODEL_NONE) {
            json_count(json, "parent", item->parent);
        }
        if (item->hidden) {
            json_boolean(json, "hidden", true);
        }
        json_floats(json, "translation", item->rest.translation, 3);
        json_floats(json, "rotation", item->rest.rotation, 4);
        json_floats(json, "scale", item->rest.scale, 3);
        json_end_object(json);
    }
    json_end_array(json);
    json_begin_array(json, "parts");
    for (uint32_t i = 0; i < model->count.parts; i++) {
        const model_part *part = &model->parts[i];
        json_begin_object(json, NULL);
        json_count(json, "node", part->node);
        json_count(json, "mesh", part->mesh);
        json_count(json, "material", part->material);
        if (part->skin != MODEL_NONE) {
            json_count(json, "joint_count", model->skins[part->skin].joint_count);
        }
        json_end_object(json);
    }
    json_end_array(json);
}

static void put_animation(json_writer *json, const model_data *model) {
    json_begin_array(json, "morphs");
    for (uint32_t i = 0; i < model_morph_count(model); i++) {
        json_begin_object(json, NULL);
        json_string(json, "name", model->weights[i].name);
        json_float(json, "weight", model->weights[i].rest);
        json_end_object(json);
    }
    json_end_array(json);
    json_begin_array(json, "animated_uniforms");
    for (uint32_t i = 0; i < model->count.uniforms; i++) {
        json_begin_object(json, NULL);
        json_count(json, "material", model->uniforms[i].material);
        json_string(json, "name", model->uniforms[i].name);
        json_end_object(json);
    }
    json_end_array(json);
    json_begin_array(json, "clips");
    for (uint32_t i = 0; i < model->count.clips; i++) {
        json_begin_object(json, NULL);
        json_string(json, "name", model->clips[i].name);
        json_float(json, "duration", model->clips[i].duration);
        json_count(json, "channel_count", model->clips[i].channel_count);
        if (model->clips[i].file) {
            json_string(json, "asset", model->clip_files[model->clips[i].file - 1].asset);
        }
        json_end_object(json);
    }
    json_end_array(json);
}

static void put_lights(json_writer *json, const model_data *model) {
    json_begin_array(json, "lights");
    for (uint32_t i = 0; i < model->count.lights; i++) {
        const model_light *light = &model->lights[i];
        json_begin_object(json, NULL);
        json_string(json, "type", light_names[light->type]);
        json_count(json, "node", light->node);
        json_floats(json, "color", light->color, 3);
        json_float(json, "intensity", light->intensity);
        json_float(json, "range", light->range);
        if (light->type == MODEL_LIGHT_SPOT) {
            json_float(json, "inner_angle", light->inner_angle);
            json_float(json, "outer_angle", light->outer_angle);
        }
        json_end_object(json);
    }
    json_end_array(json);
}

static void put_texts(json_writer *json, const char *key, const char *const *texts, size_t count) {
    json_begin_array(json, key);
    for (size_t i = 0; i < count; i++) {
        json_string(json, NULL, texts[i]);
    }
    json_end_array(json);
}

static void put_json(json_writer *json, const model_data *model) {
    if (!model->has_merged_mesh) { // which has given its own triangles and bounds already
        json_count(json, "triangle_count", model->triangle_count);
        json_bounds(json, model->minimum, model->maximum);
    }
    put_hierarchy(json, model);
    json_begin_array(json, "materials");
    for (uint32_t i = 0; i < model->count.materials; i++) {
        json_begin_object(json, NULL);
        json_string(json, "name", model->materials[i].name);
        json_string(json, "asset", model->materials[i].asset);
        json_end_object(json);
    }
    json_end_array(json);
    put_texts(json, "variants", model->variants, model->count.variants);
    put_texts(json, "textures", model->textures, model->count.textures);
    put_animation(json, model);
    put_lights(json, model);
    put_texts(json, "notes", model->notes, model->count.notes);
}

static bool check_meshes(blob_reader *reader, const model_data *model, inspection *how) {
    for (uint32_t i = 0; i < model->count.meshes; i++) {
        bool is_merged = model->has_merged_mesh && i == model->merged_mesh;
        mesh_view mesh;
        if ((is_merged || !how->checked) && !model_parse_mesh(reader, model->meshes[i], &mesh)) {
            return false;
        }
        if (is_merged) {
            explain_mesh(&mesh, how);
        }
    }
    return true;
}

bool inspect_model(blob_reader *reader, inspection *how) {
    name_values(how, "light's type", light_names, MODEL_LIGHT_END);
    name_values(how, "channel's path", path_names, CHANNEL_PATH_END);
    name_values(how, "interpolation", interpolation_names, INTERPOLATION_END);
    arena memory = { 0 };
    model_data model;
    bool good = model_unpack(reader, arena_allocate(&memory, model_unpacked_size(reader)), &model) &&
                check_meshes(reader, &model, how);
    if (good && how->words) {
        put_words(how->words, &model);
    }
    if (good && how->json) {
        put_json(how->json, &model);
    }
    arena_free(&memory);
    return good;
}

bool inspect_mesh(blob_reader *reader, inspection *how) {
    blob_reader again = *reader;
    mesh_view mesh;
    if (!mesh_parse(reader, &mesh)) {
        return false;
    }
    if (mesh.model.size == 0) {
        explain_mesh(&mesh, how);
        return true;
    }
    again.kind = KIND_MESH;
    again.observer = NULL;
    return inspect_model(&again, how) || reader_fail(reader, "has a model that %s", again.error);
}
