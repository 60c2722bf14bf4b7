#include "builders/model/skeleton_match.h"

#include <string.h>

static const double MIN_HEIGHT = 0.001;       // metres, of a pelvis
static const double SAME_POSE_COSINE = 0.999; // of half the angle between two rest rotations: about 5 degrees
static const double SAME_SIZE = 0.01;

// A node's rest pose in its file's world, with one scale for all axes.
typedef struct {
    float rotation[4];
    double scale;
    vector3 position;
} frame;

typedef struct {
    const imported_model *model;
    const model_data *file;
    const node_animation *animation;
    arena *memory;
    skeleton_match result;
    frame *model_frames, *file_frames; // each has the frame above the roots at [-1]
    bool *is_absolute; // by the file's node: its translation counts from its parent, and not from its rest pose
} matcher;

static const frame identity_frame = { { 0, 0, 0, 1 }, 1, { 0, 0, 0 } };

static vector3 rotate(const float rotation[4], vector3 vector) {
    vector3 twice = vector_scale(vector_cross(vector_load(rotation), vector), 2);
    return vector_add(vector_add(vector, vector_scale(twice, rotation[3])), vector_cross(vector_load(rotation), twice));
}

// Applies `second`, then `first`.
static frame combine(const frame *first, const frame *second) {
    const float *a = first->rotation;
    const float *b = second->rotation;
    frame result = { .scale = first->scale * second->scale,
                     .position = vector_add(first->position, vector_scale(rotate(a, second->position), first->scale)) };
    vector3 axis = vector_add(vector_scale(vector_load(b), a[3]), vector_scale(vector_load(a), b[3]));
    vector_store(result.rotation, vector_add(axis, vector_cross(vector_load(a), vector_load(b))));
    result.rotation[3] = (float)((double)a[3] * b[3] - vector_dot(vector_load(a), vector_load(b)));
    quaternion_normalize(result.rotation);
    return result;
}

static frame inverse_rotation(const frame *of) {
    return (frame){ { -of->rotation[0], -of->rotation[1], -of->rotation[2], of->rotation[3] }, 1, { 0, 0, 0 } };
}

static frame frame_of(const node_transform *transform) {
    const float *scale = transform->scale;
    frame result = { .scale = cbrt(fabs((double)scale[0] * scale[1] * scale[2])),
                     .position = vector_load(transform->translation) };
    memcpy(result.rotation, transform->rotation, sizeof result.rotation);
    return result;
}

static const frame *frame_at(const frame *frames, uint32_t node) {
    return node == MODEL_NONE ? frames - 1 : frames + node;
}

static const model_node *target_at(const matcher *self, uint32_t node) {
    return &self->model->nodes.items[node].node;
}

// The model is taken as its file states it, so that a .model's `scale` and `up` apply to the clips as well.
static void find_frames(matcher *self) {
    const imported_model *model = self->model;
    self->model_frames = ARENA_NEW(self->memory, frame, model->nodes.count + 1) + 1;
    self->file_frames = ARENA_NEW(self->memory, frame, (size_t)self->file->count.nodes + 1) + 1;
    self->model_frames[-1] = model->is_converted ? frame_of(&model->undo_conversion) : identity_frame;
    self->file_frames[-1] = identity_frame;
    for (uint32_t i = 0; i < model->nodes.count; i++) {
        frame local = frame_of(&target_at(self, i)->rest);
        self->model_frames[i] = combine(frame_at(self->model_frames, target_at(self, i)->parent), &local);
    }
    for (uint32_t i = 0; i < self->file->count.nodes; i++) {
        frame local = frame_of(&self->file->nodes[i].rest);
        self->file_frames[i] = combine(frame_at(self->file_frames, self->file->nodes[i].parent), &local);
    }
}

// Rigs are often referenced under a namespace, as in "mixamorig1:Hips", or named by their path, as in "Armature|Hips".
// Exporters that allow no colon write Mixamo's as "mixamorig_Hips" or "mixamorigHips".
static const char *without_namespace(const char *name) {
    for (const char *at = name; *at; at++) {
        name = *at == ':' || *at == '|' ? at + 1 : name;
    }
    const char *after = strncmp(name, "mixamorig", 9) == 0 ? name + 9 : NULL;
    return after ? after + strspn(after, "0123456789_") : name;
}

// An FBX file keeps a joint's scale on a child with no name, where the joint's children do not inherit that scale.
static uint32_t match_unnamed(const matcher *self, const model_node *node, const uint32_t *unnamed_children) {
    uint32_t parent = node->parent == MODEL_NONE ? MODEL_NONE : self->result.nodes[node->parent].node;
    return parent != MODEL_NONE && unnamed_children[parent] ? unnamed_children[parent] : parent;
}

// A node that only places the skeleton, such as Blender's armature, differs between formats and is left alone.
static void match_names(const matcher *self) {
    const imported_model *model = self->model;
    bool *is_joint = ARENA_NEW(self->memory, bool, model->nodes.count);
    uint32_t *unnamed_children = ARENA_NEW(self->memory, uint32_t, model->nodes.count);
    for (size_t i = 0; i < model->joints.count; i++) {
        is_joint[model->joints.items[i].node] = true;
    }
    name_map by_name = { 0 };
    name_map by_short_name = { 0 };
    // Where a mesh has the name of a joint, the joint is meant.
    for (size_t i = 0; i < model->joints.count + model->nodes.count; i++) {
        uint32_t number = i < model->joints.count ? model->joints.items[i].node : (uint32_t)(i - model->joints.count);
        const model_node *node = target_at(self, number);
        name_map_add(self->memory, &by_name, node->name, &model->nodes.items[number]);
        name_map_add(self->memory, &by_short_name, without_namespace(node->name), &model->nodes.items[number]);
        if (!*node->name && node->parent != MODEL_NONE && !unnamed_children[node->parent]) {
            unnamed_children[node->parent] = number;
        }
    }
    for (uint32_t i = 0; i < self->file->count.nodes; i++) {
        const model_node *node = &self->file->nodes[i];
        const imported_node *found = name_map_get(&by_name, node->name);
        found = found ? found : name_map_get(&by_short_name, without_namespace(node->name));
        uint32_t target =
            !*node->name
                ? (self->animation[i].keying >= NODE_MOVED ? match_unnamed(self, node, unnamed_children) : MODEL_NONE)
            : found ? (uint32_t)(found - model->nodes.items)
                    : MODEL_NONE;
        bool is_below_a_link = node->parent != MODEL_NONE && self->result.nodes[node->parent].node != MODEL_NONE;
        bool only_places = target != MODEL_NONE && model->joints.count > 0 && !is_joint[target] &&
                           self->animation[i].keying < NODE_MOVED && !is_below_a_link;
        self->result.nodes[i] =
            (model_node_link){ only_places ? MODEL_NONE : target, { 0 }, 1, { 0, 0, 0, 1 }, { 1, 1, 1 } };
        self->result.is_unmatched[i] = target == MODEL_NONE && self->animation[i].keying != NODE_NOT_KEYED;
    }
}

// For each of the file's nodes, the nearest ancestor that is linked.
static uint32_t *find_anchors(const matcher *self) {
    uint32_t *anchors = ARENA_NEW(self->memory, uint32_t, self->file->count.nodes);
    for (uint32_t i = 0; i < self->file->count.nodes; i++) {
        uint32_t parent = self->file->nodes[i].parent;
        anchors[i] = parent == MODEL_NONE || self->result.nodes[parent].node != MODEL_NONE ? parent : anchors[parent];
    }
    return anchors;
}

static bool is_linked(const matcher *self, uint32_t node) {
    return self->result.nodes[node].node != MODEL_NONE;
}

static vector3 position_in_model(const matcher *self, uint32_t node) {
    return self->model_frames[self->result.nodes[node].node].position;
}

// The first joint above the ground that has limbs, or MODEL_NONE.
static uint32_t find_pelvis(const matcher *self, const uint32_t *anchors) {
    uint32_t *limbs = ARENA_NEW(self->memory, uint32_t, self->file->count.nodes);
    uint32_t pelvis = MODEL_NONE;
    for (uint32_t i = 0; i < self->file->count.nodes; i++) {
        uint32_t anchor = anchors[i];
        if (anchor != MODEL_NONE && is_linked(self, i) && ++limbs[anchor] == LIMBS_OF_A_PELVIS && anchor < pelvis &&
            fmin(self->file_frames[anchor].position.y, position_in_model(self, anchor).y) > MIN_HEIGHT) {
            pelvis = anchor;
        }
    }
    return pelvis;
}

// Gives the length of the model's leg over that of the file's if the two rest in different poses, and 0 if they rest in
// the same. The leg is the limb that reaches lowest.
static double compare_posed_legs(const matcher *self, const uint32_t *anchors, uint32_t pelvis) {
    bool *is_limb = ARENA_NEW(self->memory, bool, self->file->count.nodes);
    uint32_t foot = pelvis;
    bool poses_differ = false;
    for (uint32_t i = pelvis + 1; i < self->file->count.nodes; i++) {
        is_limb[i] = anchors[i] != MODEL_NONE && is_linked(self, i) && (anchors[i] == pelvis || is_limb[anchors[i]]);
        if (is_limb[i]) {
            const float *own = self->file->nodes[i].rest.rotation;
            const float *other = target_at(self, self->result.nodes[i].node)->rest.rotation;
            poses_differ |=
                fabs(vector_dot(vector_load(own), vector_load(other)) + own[3] * other[3]) < SAME_POSE_COSINE;
            foot = position_in_model(self, i).y < position_in_model(self, foot).y ? i : foot;
        }
    }
    double in_model = 0;
    double in_file = 0;
    for (uint32_t i = foot; i != pelvis; i = anchors[i]) {
        in_model += vector_length(vector_subtract(position_in_model(self, i), position_in_model(self, anchors[i])));
        in_file +=
            vector_length(vector_subtract(self->file_frames[i].position, self->file_frames[anchors[i]].position));
    }
    return poses_differ && in_file > 0 ? in_model / in_file : 0;
}

// A taller character takes longer strides, so the travel of the pelvis and of what carries it is scaled. Blender saves
// whatever frame was showing as an FBX file's rest pose, and travel cannot be counted from such a pose.
static void fit_travel(const matcher *self, const uint32_t *anchors) {
    uint32_t pelvis = find_pelvis(self, anchors);
    if (pelvis == MODEL_NONE) {
        return;
    }
    double legs = compare_posed_legs(self, anchors, pelvis);
    double ratio = legs > 0 ? legs : position_in_model(self, pelvis).y / self->file_frames[pelvis].position.y;
    for (uint32_t i = 0; fabs(legs - 1) < SAME_SIZE && i < self->file->count.nodes; i++) {
        self->is_absolute[i] = self->animation[i].keying == NODE_TRAVELS;
    }
    for (uint32_t node = pelvis; node != MODEL_NONE; node = anchors[node]) {
        self->result.nodes[node].stretch = (float)ratio;
        self->is_absolute[node] = legs > 0;
    }
}

static float ratio_or_one(double over, double under) {
    float ratio = (float)(over / under);
    return isfinite(ratio) && ratio != 0 ? ratio : 1;
}

// The clip's rotation is kept as it is, except for nodes between this one and its anchor that only one side has. Its
// translation and scale count from rest, so the model keeps the lengths of its own bones.
static void fit_link(const matcher *self, uint32_t node, uint32_t anchor) {
    model_node_link *link = &self->result.nodes[node];
    const model_node *source = &self->file->nodes[node];
    const model_node *target = target_at(self, link->node);
    const frame *source_parent = frame_at(self->file_frames, source->parent);
    const frame *target_parent = frame_at(self->model_frames, target->parent);
    if (anchor == MODEL_NONE || anchor != source->parent || self->result.nodes[anchor].node != target->parent) {
        frame change = *source_parent;
        if (anchor != MODEL_NONE) {
            frame from_anchor = inverse_rotation(&self->file_frames[anchor]);
            change = combine(&from_anchor, &change);
            change = combine(&self->model_frames[self->result.nodes[anchor].node], &change);
        }
        frame into_parent = inverse_rotation(target_parent);
        memcpy(link->rotation, combine(&into_parent, &change).rotation, sizeof link->rotation);
    }
    link->stretch *= ratio_or_one(source_parent->scale, target_parent->scale);
    vector3 from = vector_load(source->rest.translation);
    vector3 to = vector_load(target->rest.translation);
    // Some files have no rest pose, and give the bones' lengths only in their keys.
    if (vector_length(from) == 0 && vector_length(to) > 0) {
        from = vector_load(self->animation[node].first_translation);
    }
    if (!self->is_absolute[node]) {
        vector_store(link->offset, vector_subtract(to, vector_scale(rotate(link->rotation, from), link->stretch)));
    }
    for (size_t axis = 0; axis < 3; axis++) {
        link->scale[axis] = ratio_or_one(target->rest.scale[axis], source->rest.scale[axis]);
    }
}

// A morph target goes by its name on the node that matches its own. One with no name goes by its number.
static void match_weights(const matcher *self, uint32_t node, const name_map *nodes_with_weights) {
    const model_node *source = &self->file->nodes[node];
    const model_node *target = name_map_get(nodes_with_weights, without_namespace(source->name));
    for (uint32_t i = 0; i < source->weight_count; i++) {
        const char *name = self->file->weights[source->first_weight + i].name;
        uint32_t *link = &self->result.weights[source->first_weight + i];
        for (uint32_t k = 0; target && k < target->weight_count && *link == MODEL_NONE; k++) {
            bool matches =
                *name ? strcmp(name, self->model->weights.items[target->first_weight + k].name) == 0 : k == i;
            *link = matches ? target->first_weight + k : MODEL_NONE;
        }
    }
}

skeleton_match skeleton_match_nodes(const imported_model *model, const model_data *file,
                                    const node_animation *animation, arena *memory) {
    matcher self = { .model = model,
                     .file = file,
                     .animation = animation,
                     .memory = memory,
                     .result = { ARENA_NEW(memory, model_node_link, file->count.nodes),
                                 ARENA_NEW(memory, uint32_t, (size_t)file->count.weights + 1),
                                 ARENA_NEW(memory, bool, file->count.nodes) } };
    self.is_absolute = ARENA_NEW(memory, bool, file->count.nodes);
    find_frames(&self);
    match_names(&self);
    const uint32_t *anchors = find_anchors(&self);
    fit_travel(&self, anchors);
    name_map nodes_with_weights = { 0 };
    for (uint32_t i = 0; i < model->nodes.count; i++) {
        if (target_at(&self, i)->weight_count > 0) {
            name_map_add(memory, &nodes_with_weights, without_namespace(target_at(&self, i)->name),
                         target_at(&self, i));
        }
    }
    memset(self.result.weights, 0xFF, file->count.weights * sizeof(uint32_t));
    for (uint32_t i = 0; i < file->count.nodes; i++) {
        match_weights(&self, i, &nodes_with_weights);
        if (self.result.nodes[i].node != MODEL_NONE) {
            fit_link(&self, i, anchors[i]);
        }
    }
    // What stays at rest above a matched joint is only the skeleton's holder, whatever its name.
    for (uint32_t i = file->count.nodes; i-- > 0;) {
        uint32_t parent = file->nodes[i].parent;
        if (parent != MODEL_NONE && animation[parent].keying < NODE_MOVED && anchors[parent] == MODEL_NONE &&
            !self.result.is_unmatched[i]) {
            self.result.is_unmatched[parent] = false;
        }
    }
    return self.result;
}
