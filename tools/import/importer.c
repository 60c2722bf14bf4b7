#include "import/importer.h"

#include "base/lookup.h"

#include <stdlib.h>
#include <string.h>
#include <unistr.h>

enum {
    MAX_LEFT_OUT = 40
};

// The text may quote a damaged file.
static const char *printable(char *text) {
    for (char *at = text; *at; at++) {
        *at = (unsigned char)*at < ' ' || *at == 0x7F ? ' ' : *at;
    }
    return text;
}

bool import_fail(importer *self, const char *format, ...) {
    if (!self->cause) {
        va_list arguments;
        va_start(arguments, format);
        self->cause = printable(arena_format_list(self->memory, format, arguments));
        va_end(arguments);
    }
    return false;
}

void import_leave_out(importer *self, const char *format, ...) {
    imported_model *model = self->model;
    va_list arguments;
    va_start(arguments, format);
    const char *what = printable(arena_format_list(self->memory, format, arguments));
    va_end(arguments);
    what = model->left_out.count < MAX_LEFT_OUT ? what : "more";
    if (!HAS_NAME(model->left_out.items, model->left_out.count, what)) {
        *ARENA_PUSH(self->memory, &model->left_out) = what;
    }
}

bool import_side_file(importer *self, const char *reference, source_file *file, const char **why) {
    const char *path = resolve_side_file(self->context, self->file.path, reference, why);
    return path && self->context->host->read_file(self->context, path, file, why);
}

const char *model_file_name(const char *reference) {
    const char *name = reference + strlen(reference);
    while (name > reference && !strchr("/\\", name[-1])) {
        name--;
    }
    return name;
}

static void convert_utf16(source_file *file, bool big_endian, arena *memory) {
    const uint8_t *bytes = (const uint8_t *)file->text;
    uint16_t *units = ARENA_NEW(memory, uint16_t, file->size / 2);
    for (size_t i = 0; i < file->size / 2; i++) {
        units[i] = (uint16_t)(bytes[2 * i + !big_endian] << 8 | bytes[2 * i + big_endian]);
    }
    size_t size = 0;
    uint8_t *text = u16_to_u8(units, file->size / 2, NULL, &size);
    if (text) {
        *file = (source_file){ file->path, arena_copy(memory, text, size), size };
        free(text);
    }
}

void import_as_utf8(source_file *file, arena *memory) {
    if (starts_with(file->text, "\xFF\xFE") || starts_with(file->text, "\xFE\xFF")) {
        convert_utf16(file, starts_with(file->text, "\xFE"), memory);
    }
    if (starts_with(file->text, "\xEF\xBB\xBF")) {
        *file = (source_file){ file->path, file->text + 3, file->size - 3 };
    }
}

static uint32_t add_node(importer *self, const char *name, uint32_t parent, const node_transform *rest,
                         const affine *local) {
    imported_model *model = self->model;
    if (!affine_fits_floats(local)) {
        import_fail(self, "the transform of the node '%s' is infinite or not a number", name);
    }
    if (model->nodes.count == MODEL_MAX_NODES) {
        import_fail(self, "it has more than the limit of %d nodes", MODEL_MAX_NODES);
    }
    *ARENA_PUSH(self->memory, &model->nodes) = (imported_node){ { name, parent, .rest = *rest }, *local };
    return (uint32_t)model->nodes.count - 1;
}

uint32_t import_add_node(importer *self, const char *name, uint32_t parent, const node_transform *rest) {
    node_transform unit = *rest;
    quaternion_normalize(unit.rotation);
    affine local = affine_of_transform(&unit);
    return add_node(self, name, parent, &unit, &local);
}

uint32_t import_add_matrix_node(importer *self, const char *name, uint32_t parent, const affine *local) {
    node_transform outer;
    node_transform inner;
    if (!affine_decompose(local, &outer, &inner) || !affine_fits_floats(local)) {
        return add_node(self, name, parent, &outer, local);
    }
    return import_add_node(self, name, import_add_node(self, "", parent, &outer), &inner);
}

uint32_t import_add_root(importer *self, float metres, const affine *axes) {
    const import_options *options = self->options;
    affine scale = affine_of_scale(options->has_scale ? options->scale : (const float[]){ metres, metres, metres });
    affine turn = options->has_up ? affine_of_up_axis(options->up) : *axes;
    affine root = affine_multiply(&turn, &scale);
    if (options->has_scale || options->has_up) {
        affine undo = { 0 };
        for (size_t i = 0; i < 9; i++) {
            undo.rows[i / 3][i % 3] = turn.rows[i % 3][i / 3] * metres / scale.rows[i / 3][i / 3];
        }
        undo = affine_multiply(axes, &undo);
        self->model->is_converted = affine_fits_floats(&undo);
        affine_decompose(&undo, &self->model->undo_conversion, &(node_transform){ .scale = { 0 } });
    }
    return affine_is_identity(&root) ? MODEL_NONE : import_add_matrix_node(self, "", MODEL_NONE, &root);
}

uint32_t import_add_skin(importer *self) {
    *ARENA_PUSH(self->memory, &self->model->skins) = (model_skin){ .first_joint = (uint32_t)self->model->joints.count };
    return (uint32_t)self->model->skins.count - 1;
}

void import_add_joint(importer *self, uint32_t node, affine inverse_bind) {
    model_joint *joint = ARENA_PUSH(self->memory, &self->model->joints);
    *joint = (model_joint){ .node = node };
    affine_store_rows(&inverse_bind, joint->inverse_bind);
    self->model->skins.items[self->model->skins.count - 1].joint_count++;
}

bool import_allocate_mesh(importer *self, geometry *mesh) {
    self->vertex_count += mesh->vertex_count;
    self->triangle_count += mesh->index_count / 3;
    if (self->vertex_count > MESH_MAX_VERTICES || self->triangle_count > MESH_MAX_TRIANGLES) {
        return import_fail(self, "it has more than the limit of %d vertices or of %d triangles", MESH_MAX_VERTICES,
                           MESH_MAX_TRIANGLES);
    }
    if (mesh->vertex_count * mesh->morph_count > MESH_MAX_MORPHED_VERTICES) {
        return import_fail(
            self, "a mesh has %zu vertices and %zu morph targets, whose product passes the limit of %d; split the mesh",
            mesh->vertex_count, mesh->morph_count, MESH_MAX_MORPHED_VERTICES);
    }
    geometry_allocate(mesh, self->memory);
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        geometry_clear_vertex(mesh, i);
    }
    return true;
}

imported_material *import_add_material(importer *self, const char *name) {
    imported_material *material = ARENA_PUSH(self->memory, &self->model->materials);
    *material = (imported_material){ .name = name };
    for (material_factor which = 0; which < FACTOR_END; which++) {
        for (size_t i = 0; i < FACTOR_MAX_SIZE; i++) {
            material->factors[which][i] = material_factors[which].by_default;
        }
    }
    material->factors[FACTOR_ROUGHNESS][0] = 1;
    return material;
}

void import_set_transform(imported_map *map, const double columns[6]) {
    for (size_t i = 0; i < 6; i++) {
        map->transform[i] = (float)columns[i] + 0.0F;
        map->has_transform |= map->transform[i] != (float)(i == 0 || i == 3);
    }
}

bool import_add_channel(importer *self, model_clip *clip, const model_channel *channel, size_t value_count) {
    if (!floats_are_finite(channel->times, channel->key_count) || !floats_are_finite(channel->values, value_count)) {
        return import_fail(self, "a key is infinite or not a number");
    }
    for (size_t i = 1; i < channel->key_count; i++) {
        if (channel->times[i] < channel->times[i - 1]) {
            return import_fail(self, "its times run backwards");
        }
    }
    clip->duration = fmaxf(clip->duration, channel->times[channel->key_count - 1]);
    clip->channel_count++;
    *ARENA_PUSH(self->memory, &self->model->channels) = *channel;
    return true;
}

void import_add_clip(importer *self, model_clip clip) {
    if (self->cause) {
        import_leave_out(self, "the keys of clip %zu, '%s' (%s)", self->model->clips.count + 1, clip.name, self->cause);
        self->model->channels.count = clip.first_channel;
        clip = (model_clip){ clip.name, .first_channel = clip.first_channel };
        self->cause = NULL;
    }
    *ARENA_PUSH(self->memory, &self->model->clips) = clip;
}

// Walter et al., "Microfacet Models for Refraction through Rough Surfaces", section 5.2.
float roughness_of_exponent(float exponent) {
    return sqrtf(sqrtf(2 / (fmaxf(exponent, 0) + 2)));
}
