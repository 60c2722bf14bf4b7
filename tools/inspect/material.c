#include "inspect/inspection.h"

#include "format/material.h"

// A uniform's records, put back together.
typedef struct {
    const char *name;
    uniform_type type;
    uint8_t stage;
    buffer words;
} stored_uniform;

typedef struct {
    const material_view *material;
    target_platform platform;
    arena *memory;
    size_t record;
    const char *names;
} uniform_walk;

static bool next_uniform(uniform_walk *walk, stored_uniform *uniform) {
    size_t end = walk->material->uniform_count;
    if (walk->record == end) {
        return false;
    }
    material_parameter first = material_parameter_at(walk->material, walk->platform, walk->record);
    *uniform = (stored_uniform){ .type = first.type, .stage = first.stage, .words.memory = walk->memory };
    for (size_t vector = 0; vector < uniform_vector_count(first.type); vector++) {
        material_parameter part = material_parameter_at(walk->material, walk->platform, walk->record++);
        put_bytes(&uniform->words, part.words, (size_t)first.type.rows * UNIFORM_WORD_SIZE);
        uniform->name = next_name(&walk->names);
    }
    return true;
}

static void put_words(buffer *out, const material_view *material, target_platform platform) {
    put_line(out, "  effect     %s", material->effect);
    put_line(out, "  primitive  %s", primitive_names[material->primitive]);
    if (material->next_pass) {
        put_line(out, "  nextPass   %s", material->next_pass);
    }
    uniform_walk walk = { material, platform, out->memory, 0, material->uniform_names };
    stored_uniform uniform;
    while (next_uniform(&walk, &uniform)) {
        put_line(out, "  uniform    %s = %s, for the %s shader", uniform.name,
                 uniform_text(out, uniform.type, uniform.words.data), stage_words[uniform.stage]);
    }
    const char *names = material->texture_names;
    for (size_t i = 0; i < material->texture_count; i++) {
        const char *sampler = next_name(&names);
        put_line(out, "  texture    %s = %s", sampler, next_name(&names));
    }
}

static void put_json(json_writer *json, const material_view *material, target_platform platform) {
    json_string(json, "effect", material->effect);
    json_string(json, "primitive", primitive_names[material->primitive]);
    if (material->next_pass) {
        json_string(json, "nextPass", material->next_pass);
    }
    json_begin_array(json, "uniforms");
    uniform_walk walk = { material, platform, json->out->memory, 0, material->uniform_names };
    stored_uniform uniform;
    while (next_uniform(&walk, &uniform)) {
        json_begin_object(json, NULL);
        json_string(json, "name", uniform.name);
        json_uniform(json, "values", uniform.type, uniform.words.data);
        json_string(json, "shader", stage_words[uniform.stage]);
        json_end_object(json);
    }
    json_end_array(json);
    json_begin_array(json, "textures");
    const char *names = material->texture_names;
    for (size_t i = 0; i < material->texture_count; i++) {
        json_begin_object(json, NULL);
        json_string(json, "sampler", next_name(&names));
        json_string(json, "texture", next_name(&names));
        json_end_object(json);
    }
    json_end_array(json);
}

bool inspect_material(blob_reader *reader, inspection *how) {
    name_values(how, "shaderType", stage_words, STAGE_END);
    name_values(how, "scalar type", scalar_names, SCALAR_END);
    name_values(how, "primitive", primitive_names, PRIMITIVE_END);
    material_view material;
    bool is_bare = reader->version == 0;
    if (is_bare ? !material_parse_uniforms(reader, how->platform, &material) || !reader_finish(reader)
                : !material_parse(reader, how->platform, &material)) {
        return false;
    }
    if (how->words) {
        put_words(how->words, &material, how->platform);
    }
    if (how->json) {
        put_json(how->json, &material, how->platform);
    }
    return true;
}
