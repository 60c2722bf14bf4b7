#include "preview/subject.h"

#include "context/path.h"
#include "format/effect.h"
#include "format/model.h"
#include "format/scene.h"
#include "os/files.h"
#include "preview/placeholders.h"

#include <string.h>

bool kind_has_a_preview(asset_kind kind) {
    return kind == KIND_MATERIAL || kind == KIND_MESH || kind == KIND_MODEL || kind == KIND_SCENE;
}

static bool open_blob(arena *memory, const char *data, const char *name, asset_kind kind, blob_reader *reader) {
    byte_span blob;
    if (!os_read_file(memory, arena_format(memory, "%s/%s.bin", data, name), &blob)) {
        return false;
    }
    reader_start(reader, blob, NULL);
    return blob_open(reader, kind, PLATFORM_ANY, &(blob_footer){ 0 });
}

static bool read_model(arena *memory, const char *data, const char *name, model_data *model) {
    blob_reader reader;
    return open_blob(memory, data, name, KIND_MODEL, &reader) &&
           model_unpack(&reader, arena_allocate(memory, model_unpacked_size(&reader)), model);
}

bool level_has_camera(arena *memory, const char *data, const char *scene_name) {
    blob_reader reader;
    scene_view scene;
    return open_blob(memory, data, scene_name, KIND_SCENE, &reader) && scene_parse(&reader, &scene) &&
           scene.level.cameras.count > 0;
}

typedef enum {
    SHOWN_PLAIN,
    SHOWN_BLENDED,
    SHOWN_REFRACTING,
    SHOWN_AS_POST,
} material_showing;

// Nothing marks an effect as a post effect. But one for a mesh that reads the screen also needs a normal or a position,
// unless it only fades by depth, as a particle does.
static material_showing showing_of(arena *memory, const char *data, const char *name) {
    blob_reader reader;
    material_view material;
    effect_view *effect = ARENA_NEW(memory, effect_view, 1);
    if (!open_blob(memory, data, name, KIND_MATERIAL, &reader) || !material_parse(&reader, PLATFORM_GL, &material) ||
        !open_blob(memory, data, material.effect, KIND_EFFECT, &reader) ||
        !effect_parse(&reader, PLATFORM_GL, effect)) {
        return SHOWN_PLAIN;
    }
    bool reads_screen = effect_find_sampler(&effect->inputs, "kiln_screen");
    bool reads_depth = effect_find_sampler(&effect->inputs, "kiln_depth");
    bool blends = effect->state.blend != BLEND_OPAQUE;
    byte_span code = effect->code[SHADER_FRAGMENT];
    bool reads_surface = strstr(arena_copy(memory, code.data, code.size), "in vec3 ");
    if (!reads_surface && (reads_screen || (reads_depth && !blends))) {
        return SHOWN_AS_POST;
    }
    return reads_screen                                      ? SHOWN_REFRACTING
           : blends && effect->state.blend != BLEND_ADDITIVE ? SHOWN_BLENDED
                                                             : SHOWN_PLAIN;
}

static preview_subject subject_of_material(const char *data, const char *name) {
    arena scratch = { 0 };
    material_showing showing = showing_of(&scratch, data, name);
    arena_free(&scratch);
    if (showing == SHOWN_AS_POST) {
        return (preview_subject){ .scene = PLACEHOLDER_SCENE, .post = name };
    }
    return (preview_subject){ .mesh = PLACEHOLDER_MESH,
                              .material = name,
                              .backdrop = showing == SHOWN_PLAIN ? NULL : PLACEHOLDER_BACKDROP };
}

// In a model, blending is as likely to be hair or leaves as glass.
static bool has_glass(const char *data, const model_data *model) {
    bool found = false;
    for (uint32_t i = 0; !found && i < model->count.materials; i++) {
        arena scratch = { 0 };
        found = showing_of(&scratch, data, model->materials[i].asset) >= SHOWN_REFRACTING;
        arena_free(&scratch);
    }
    return found;
}

// A file with no materials is given one called "default". In glTF, artists often call their own that.
static bool is_more_than_a_mesh(const char *name, const model_data *model) {
    return model->count.materials != 1 || strcmp(model->materials[0].name, "default") != 0 || model->count.textures ||
           model->count.clips || has_extension(name, ".model") || has_extension(name, ".gltf") ||
           has_extension(name, ".glb");
}

preview_subject subject_of(arena *memory, const char *data, const char *name, asset_kind kind) {
    if (kind == KIND_SCENE) {
        return (preview_subject){ .scene = name };
    }
    if (kind == KIND_MATERIAL) {
        return subject_of_material(data, name);
    }
    preview_subject subject = { .mesh = name, .material = PLACEHOLDER_MATERIAL, .second_material = PLACEHOLDER_BACK };
    arena scratch = { 0 };
    model_data model;
    bool has_model = kind == KIND_MODEL && read_model(&scratch, data, name, &model);
    if (kind == KIND_MODEL && (!has_model || is_more_than_a_mesh(name, &model))) {
        subject = (preview_subject){ .model = name,
                                     .backdrop = has_model && has_glass(data, &model) ? PLACEHOLDER_BACKDROP : NULL };
    }
    subject.has_lights = has_model && model.count.lights > 0;
    subject.note_count = has_model ? model.count.notes : 0;
    subject.notes = ARENA_NEW(memory, const char *, subject.note_count);
    for (size_t i = 0; i < subject.note_count; i++) {
        subject.notes[i] = arena_string(memory, model.notes[i]);
    }
    arena_free(&scratch);
    return subject;
}
