#include "animation/skeleton.h"

#include <math.h>

static inline affine matrix_of(const node_transform *node) {
    float x = node->rotation[0];
    float y = node->rotation[1];
    float z = node->rotation[2];
    float w = node->rotation[3];
    // Keys that were stored in 8 or 16 bits are not quite of unit length.
    float squared = x * x + y * y + z * z + w * w;
    float two = squared > 0 ? 2 / squared : 0;
    float4 scale = { node->scale[0], node->scale[1], node->scale[2], 1 };
    const float *at = node->translation;
    return (affine){ {
        scale * (float4){ 1 - two * (y * y + z * z), two * (x * y - z * w), two * (x * z + y * w), at[0] },
        scale * (float4){ two * (x * y + z * w), 1 - two * (x * x + z * z), two * (y * z - x * w), at[1] },
        scale * (float4){ two * (x * z - y * w), two * (y * z + x * w), 1 - two * (x * x + y * y), at[2] },
    } };
}

void skeleton_local_matrices(const model_data *model, const node_transform *nodes, affine *matrices) {
    for (uint32_t index = 0; index < model->count.nodes; index++) {
        matrices[index] = matrix_of(&nodes[index]);
    }
}

void skeleton_apply_parents(const model_data *model, affine *matrices) {
    for (uint32_t index = 0; index < model->count.nodes; index++) {
        uint32_t parent = model->nodes[index].parent;
        if (parent != MODEL_NONE) {
            matrices[index] = affine_multiply(&matrices[parent], &matrices[index]);
        }
    }
}

void skeleton_rest_matrices(const model_data *model, affine *matrices) {
    for (uint32_t index = 0; index < model->count.nodes; index++) {
        matrices[index] = matrix_of(&model->nodes[index].rest);
    }
    skeleton_apply_parents(model, matrices);
}

void skeleton_rest_hidden(const model_data *model, bool *hidden) {
    for (uint32_t index = 0; index < model->count.nodes; index++) {
        hidden[index] = model->nodes[index].hidden;
    }
}

void skeleton_inherit_hidden(const model_data *model, bool *hidden) {
    for (uint32_t index = 0; index < model->count.nodes; index++) {
        uint32_t parent = model->nodes[index].parent;
        hidden[index] |= parent != MODEL_NONE && hidden[parent];
    }
}

// A skinned vertex is a weighted mean of where each of its joints would put it, so it stays in the box around those.
box skeleton_skin(const model_data *model, const model_skin *skin, const affine *nodes, float reach, affine *joints) {
    box bounds = box_empty();
    for (uint32_t index = 0; index < skin->joint_count; index++) {
        const model_joint *joint = &model->joints[skin->first_joint + index];
        affine inverse_bind;
        memcpy(&inverse_bind, joint->inverse_bind, sizeof inverse_bind);
        affine matrix = affine_multiply(&nodes[joint->node], &inverse_bind);
        joints[index] = matrix;
        if (joint->minimum[0] <= joint->maximum[0]) {
            float4 low = load3(joint->minimum) / 2;
            float4 high = load3(joint->maximum) / 2;
            box_include(&bounds, &matrix, high + low, high - low + reach);
        }
    }
    return bounds;
}

float skeleton_skin_stretch(const model_data *model, const model_skin *skin, const affine *joints, box bounds) {
    box unposed = box_empty();
    float squared = 0;
    for (uint32_t index = 0; index < skin->joint_count; index++) {
        const model_joint *joint = &model->joints[skin->first_joint + index];
        if (joint->minimum[0] > joint->maximum[0]) {
            continue;
        }
        box_add(&unposed, load3(joint->minimum), (float4){ 0 });
        box_add(&unposed, load3(joint->maximum), (float4){ 0 });
        for (int axis = 0; axis < 3; axis++) {
            float4 column = affine_column(&joints[index], axis);
            squared = fmaxf(squared, dot3(column, column));
        }
    }
    float4 before = unposed.maximum - unposed.minimum, after = bounds.maximum - bounds.minimum;
    return sqrtf(fmaxf(squared, dot3(after, after) / dot3(before, before)));
}

float skeleton_morph_reach(const model_data *model, const model_node *node, const float *weights) {
    float reach = 0;
    for (uint32_t index = node->first_weight; index < node->first_weight + node->weight_count; index++) {
        reach += fabsf(weights[index]) * model->weights[index].reach;
    }
    return reach;
}
