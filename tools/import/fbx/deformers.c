// Blend shapes and skins.
#include "import/fbx/fbx.h"

#include <string.h>

#ifndef UFBX_MISSING

fbx_morph_list fbx_list_morphs(const fbx_reader *reader, const ufbx_mesh *source) {
    fbx_morph_list morphs = { 0 };
    for (size_t i = 0; i < source->blend_deformers.count; i++) {
        ufbx_blend_channel_list channels = source->blend_deformers.data[i]->channels;
        for (size_t k = 0; k < channels.count; k++) {
            for (size_t keyframe = 0; keyframe < channels.data[k]->keyframes.count; keyframe++) {
                *ARENA_PUSH(reader->import->memory, &morphs) = (fbx_morph){ channels.data[k], keyframe };
            }
        }
    }
    return morphs;
}

// Each shape is whole at its own weight of the channel, and the base mesh is at 0. A weight blends the two that lie
// around it, or beyond the last goes on as the last two do.
double fbx_morph_weight(fbx_morph morph, double channel_weight) {
    ufbx_blend_keyframe_list keyframes = morph.channel->keyframes;
    double side = channel_weight < 0 && keyframes.data[0].target_weight < 0 ? -1 : 1;
    double weight = channel_weight * side;
    double low = 0;
    double high = 0;
    for (size_t i = 0; i < keyframes.count && (high == 0 || high <= weight); i++) {
        double next = keyframes.data[side > 0 ? i : keyframes.count - 1 - i].target_weight * side;
        if (next > high) {
            low = high;
            high = next;
        }
    }
    double own = keyframes.data[morph.keyframe].target_weight * side;
    double fraction = high > low ? (weight - low) / (high - low) : 0;
    return own == high ? fraction : own == low && low > 0 ? 1 - fraction : 0;
}

static void copy_shape(const ufbx_blend_shape *shape, const uint32_t *first_vertex, const uint32_t *next_vertex,
                       size_t point_count, const geometry *mesh, size_t target) {
    for (size_t i = 0; i < shape->num_offsets; i++) {
        uint32_t point = shape->offset_vertices.data[i];
        double weight = i < shape->offset_weights.count ? shape->offset_weights.data[i] : 1;
        uint32_t vertex = point < point_count ? first_vertex[point] : NO_VERTEX;
        for (; vertex != NO_VERTEX; vertex = next_vertex[vertex]) {
            float *morph = geometry_morph(mesh, vertex, target);
            vector_store(morph + MORPH_POSITION, vector_scale(fbx_vector(shape->position_offsets.data[i]), weight));
            if (i < shape->normal_offsets.count) {
                vector_store(morph + MORPH_NORMAL, vector_scale(fbx_vector(shape->normal_offsets.data[i]), weight));
            }
        }
    }
}

void fbx_copy_morphs(const fbx_reader *reader, const ufbx_mesh *source, const uint32_t *points, const geometry *mesh) {
    if (mesh->morph_count == 0) {
        return;
    }
    // These link the vertices of each control point into a list.
    arena scratch = { 0 };
    uint32_t *first_vertex = ARENA_NEW(&scratch, uint32_t, source->num_vertices);
    uint32_t *next_vertex = ARENA_NEW(&scratch, uint32_t, mesh->vertex_count);
    memset(first_vertex, 0xFF, source->num_vertices * sizeof *first_vertex);
    for (uint32_t vertex = 0; vertex < mesh->vertex_count; vertex++) {
        next_vertex[vertex] = first_vertex[points[vertex]];
        first_vertex[points[vertex]] = vertex;
    }
    fbx_morph_list morphs = fbx_list_morphs(reader, source);
    for (size_t target = 0; target < morphs.count; target++) {
        fbx_morph morph = morphs.items[target];
        copy_shape(morph.channel->keyframes.data[morph.keyframe].shape, first_vertex, next_vertex, source->num_vertices,
                   mesh, target);
    }
    arena_free(&scratch);
}

// Maya calls a channel "blendShape1.smile", and its shape "smile". An in-between shape goes by its own name.
static ufbx_string name_of(fbx_morph morph) {
    const ufbx_blend_shape *shape = morph.channel->keyframes.data[morph.keyframe].shape;
    ufbx_string channel = morph.channel->name;
    bool ends_with_shape = channel.length >= shape->name.length &&
                           strcmp(channel.data + channel.length - shape->name.length, shape->name.data) == 0;
    bool prefers_shape = shape != morph.channel->target_shape || ends_with_shape || channel.length == 0;
    return prefers_shape && shape->name.length > 0 ? shape->name : channel;
}

void fbx_add_weights(fbx_reader *reader, const ufbx_mesh *source, uint32_t node) {
    imported_model *model = reader->import->model;
    fbx_morph_list morphs = fbx_list_morphs(reader, source);
    model->nodes.items[node].node.first_weight = (uint32_t)model->weights.count;
    model->nodes.items[node].node.weight_count = (uint32_t)morphs.count;
    for (size_t i = 0; i < morphs.count; i++) {
        fbx_morph morph = morphs.items[i];
        model_weight weight = { .name = fbx_string(reader, name_of(morph)),
                                .rest = (float)fbx_morph_weight(morph, morph.channel->weight) };
        *ARENA_PUSH(reader->import->memory, &model->weights) = weight;
    }
}

static bool uses_dual_quaternions(const ufbx_skin_deformer *skin) {
    bool uses = false;
    for (size_t i = 0; i < skin->vertices.count; i++) {
        uses |= skin->vertices.data[i].dq_weight > 0;
    }
    return uses;
}

const ufbx_skin_deformer *fbx_choose_skin(fbx_reader *reader, const ufbx_mesh *source) {
    importer *import = reader->import;
    const ufbx_skin_deformer *skin = source->skin_deformers.count ? source->skin_deformers.data[0] : NULL;
    if (!skin || skin->clusters.count == 0) {
        return NULL;
    }
    if (skin->clusters.count >= MODEL_MAX_SKIN_JOINTS) {
        import_fail(import, "a skin has more than the limit of %d joints", MODEL_MAX_SKIN_JOINTS - 1);
        return NULL;
    }
    if (source->skin_deformers.count > 1) {
        import_leave_out(import, "each mesh's skins after the first");
    }
    if (uses_dual_quaternions(skin)) {
        const char *name = source->instances.count ? source->instances.data[0]->name.data : "";
        report_warning(import->context, import->place,
                       "the skin of '%s' uses dual quaternions, and is drawn with linear blending", name);
    }
    return skin;
}

bool fbx_copy_skin(fbx_reader *reader, const ufbx_skin_deformer *skin, const uint32_t *points, const geometry *mesh) {
    bool overflows = false;
    for (size_t vertex = 0; vertex < mesh->vertex_count; vertex++) {
        ufbx_skin_vertex range =
            points[vertex] < skin->vertices.count ? skin->vertices.data[points[vertex]] : (ufbx_skin_vertex){ 0 };
        for (size_t i = range.weight_begin; i < range.weight_begin + range.num_weights; i++) {
            ufbx_skin_weight weight = skin->weights.data[i];
            overflows |= geometry_add_joint(mesh, vertex, weight.cluster_index, (float)weight.weight);
        }
    }
    if (overflows) {
        import_leave_out(reader->import, MORE_JOINTS);
    }
    return geometry_finish_skin(mesh, (uint32_t)skin->clusters.count);
}

static affine affine_of(const ufbx_matrix *matrix) {
    return (affine){ { { matrix->m00, matrix->m01, matrix->m02, matrix->m03 },
                       { matrix->m10, matrix->m11, matrix->m12, matrix->m13 },
                       { matrix->m20, matrix->m21, matrix->m22, matrix->m23 } } };
}

uint32_t fbx_add_skin(fbx_reader *reader, const ufbx_skin_deformer *skin, uint32_t node, bool has_lone_vertices) {
    uint32_t number = import_add_skin(reader->import);
    for (size_t i = 0; i < skin->clusters.count; i++) {
        const ufbx_skin_cluster *cluster = skin->clusters.data[i];
        uint32_t bone = reader->node_numbers[cluster->bone_node->typed_id];
        import_add_joint(reader->import, bone == MODEL_NONE ? node : bone, affine_of(&cluster->geometry_to_bone));
    }
    if (has_lone_vertices) {
        import_add_joint(reader->import, node, affine_identity);
    }
    return number;
}

#endif
