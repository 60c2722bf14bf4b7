// Shares the error that a vertex may have among the channels that move it. An error in a joint moves a vertex by at
// most that error times the length of the bones between them, and the errors along a chain of joints add up.
#include "builders/model/clip_compression.h"

#include "builders/model/key_reduction.h"
#include "builders/model/skeleton_match.h"

#include <string.h>

static const double MAX_ERROR = 0.001; // metres
static const double ERROR_PER_RADIUS = 0.001;
// A game may attach something to any node, and the picture shows a camera's or a light's error from far away. These are
// how far each is taken to reach, in multiples of the error.
static const double ATTACHMENT_REACH = 250;
static const double BEAM_REACH = 50000;
static const double MAX_WEIGHT_ERROR = 0.001;
// A channel that hardly changes needs little of its chain's error.
static const double STILL_SHARE = 1.0 / 16;

enum {
    MAX_EXACT_FLOATS = 256, // a clip so small is not worth any error
};

// Lengths are in the node's own space, unless they say otherwise.
typedef struct {
    double vertex_reach; // of the furthest vertex that it moves directly
    double morph_reach;  // the sum over its morph targets
    double min_reach;    // in metres
    uint32_t child_count;
} node_geometry;

// The most that any pose of one clip has.
typedef struct {
    double offset, scale; // relative to its parent
    double world_scale;
    double reach;               // of all that it moves
    double share, above, below; // of the error: its own, its ancestors', and that of its longest chain of descendants
} node_motion;

typedef struct {
    imported_model *model;
    arena *memory;
    bool shared;
    double error;
    node_geometry *geometry;
    node_motion *motion;
} compressor;

static const model_node *node_at(const compressor *self, size_t index) {
    return &self->model->nodes.items[index].node;
}

static size_t width_of(const compressor *self, const model_channel *channel) {
    return channel_width_on(node_at(self, channel->node), channel->path);
}

static size_t value_count(const model_channel *channel) {
    return channel->key_count * (size_t)(channel->interpolation == INTERPOLATION_CUBIC ? 3 : 1);
}

static double largest_of(const float values[3]) {
    return fmaxf(fmaxf(fabsf(values[0]), fabsf(values[1])), fabsf(values[2]));
}

static void reach_to(const compressor *self, uint32_t node, vector3 position) {
    self->geometry[node].vertex_reach = fmax(self->geometry[node].vertex_reach, vector_length(position));
}

static void measure_skin(const compressor *self, const geometry *mesh, const model_skin *skin) {
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        vector3 position = geometry_position(mesh, i);
        const float *joints = geometry_vertex(mesh, i) + geometry_skin_offset(mesh);
        for (size_t k = 0; k < VERTEX_JOINTS && joints[VERTEX_JOINTS + k] > 0; k++) {
            const model_joint *joint = &self->model->joints.items[skin->first_joint + (size_t)joints[k]];
            const float *rows = joint->inverse_bind;
            reach_to(self, joint->node,
                     (vector3){ vector_dot(vector_load(rows), position) + rows[3],
                                vector_dot(vector_load(rows + 4), position) + rows[7],
                                vector_dot(vector_load(rows + 8), position) + rows[11] });
        }
    }
}

static void measure_geometry(const compressor *self) {
    const imported_model *model = self->model;
    vector3 *furthest = ARENA_NEW(self->memory, vector3, model->meshes.count);
    for (size_t i = 0; i < model->meshes.count; i++) {
        for (size_t k = 0; k < model->meshes.items[i].vertex_count; k++) {
            vector3 position = geometry_position(&model->meshes.items[i], k);
            furthest[i] =
                vector_dot(position, position) > vector_dot(furthest[i], furthest[i]) ? position : furthest[i];
        }
    }
    for (size_t i = 0; i < model->parts.count; i++) {
        const model_part *part = &model->parts.items[i];
        if (part->skin == MODEL_NONE) {
            reach_to(self, part->node, furthest[part->mesh]);
        } else {
            measure_skin(self, &model->meshes.items[part->mesh], &model->skins.items[part->skin]);
        }
    }
    for (size_t i = 0; i < model->nodes.count; i++) {
        const model_node *node = node_at(self, i);
        if (node->parent != MODEL_NONE) {
            self->geometry[node->parent].child_count++;
        }
        for (size_t k = 0; k < node->weight_count; k++) {
            self->geometry[i].morph_reach += model->weights.items[node->first_weight + k].reach;
        }
    }
}

static void set_least_reaches(const compressor *self) {
    const imported_model *model = self->model;
    for (size_t i = 0; i < model->nodes.count; i++) {
        self->geometry[i].min_reach = self->error * ATTACHMENT_REACH;
    }
    for (size_t i = 0; i < model->lights.count; i++) {
        self->geometry[model->lights.items[i].node].min_reach = self->error * BEAM_REACH;
    }
    for (size_t i = 0; i < model->cameras.count; i++) {
        self->geometry[model->cameras.items[i].node].min_reach = self->error * BEAM_REACH;
    }
}

static double parent_scale(const compressor *self, size_t node) {
    uint32_t parent = node_at(self, node)->parent;
    return parent == MODEL_NONE ? 1 : self->motion[parent].world_scale;
}

// Gives the model's radius.
static double measure_motion(const compressor *self, const model_channel *channels, size_t count) {
    size_t node_count = self->model->nodes.count;
    for (size_t i = 0; i < node_count; i++) {
        const node_transform *rest = &node_at(self, i)->rest;
        self->motion[i] =
            (node_motion){ .offset = vector_length(vector_load(rest->translation)), .scale = largest_of(rest->scale) };
    }
    for (const model_channel *channel = channels; channel < channels + count; channel++) {
        node_motion *motion = &self->motion[channel->node];
        for (size_t key = 0; key < value_count(channel); key++) {
            if (channel->path == CHANNEL_TRANSLATION) {
                motion->offset = fmax(motion->offset, vector_length(vector_load(channel->values + key * 3)));
            } else if (channel->path == CHANNEL_SCALE) {
                motion->scale = fmax(motion->scale, largest_of(channel->values + key * 3));
            }
        }
    }
    for (size_t i = 0; i < node_count; i++) {
        self->motion[i].world_scale = parent_scale(self, i) * self->motion[i].scale;
    }
    double radius = 0;
    for (size_t i = node_count; i-- > 0;) {
        node_motion *motion = &self->motion[i];
        const node_geometry *own = &self->geometry[i];
        motion->reach =
            fmax(motion->reach, fmax(own->vertex_reach + own->morph_reach, own->min_reach / motion->world_scale));
        radius = fmax(radius, motion->reach * motion->world_scale);
        uint32_t parent = node_at(self, i)->parent;
        if (parent != MODEL_NONE) {
            self->motion[parent].reach =
                fmax(self->motion[parent].reach, motion->offset + motion->scale * motion->reach);
        }
    }
    return radius;
}

// How far a vertex can move, in metres, for each unit of distance between two of the channel's values.
static double leverage(const compressor *self, const model_channel *channel) {
    const node_motion *motion = &self->motion[channel->node];
    switch (channel->path) {
    case CHANNEL_TRANSLATION:
        return parent_scale(self, channel->node);
    case CHANNEL_ROTATION:
        return motion->world_scale * motion->reach;
    case CHANNEL_SCALE:
        return parent_scale(self, channel->node) * motion->reach;
    case CHANNEL_WEIGHTS:
        return motion->world_scale * self->geometry[channel->node].morph_reach;
    default:
        return INFINITY;
    }
}

static double share_of(const compressor *self, const model_channel *channel) {
    double movement = keys_distance_from(channel, width_of(self, channel), channel->values) * leverage(self, channel);
    return movement < self->error / 1000 && channel->path != CHANNEL_WEIGHTS ? STILL_SHARE : 1;
}

static void sum_shares(const compressor *self) {
    size_t node_count = self->model->nodes.count;
    for (size_t i = 0; i < node_count; i++) {
        uint32_t parent = node_at(self, i)->parent;
        self->motion[i].above = parent == MODEL_NONE ? 0 : self->motion[parent].above + self->motion[parent].share;
    }
    for (size_t i = node_count; i-- > 0;) {
        uint32_t parent = node_at(self, i)->parent;
        if (parent != MODEL_NONE) {
            self->motion[parent].below =
                fmax(self->motion[parent].below, self->motion[i].share + self->motion[i].below);
        }
    }
}

// A node with no channel stays at rest. Another model's rest pose may have other rotations, and its pelvis may be
// elsewhere.
static bool is_redundant(const compressor *self, const model_channel *channel, double tolerance) {
    const node_transform *rest = &node_at(self, channel->node)->rest;
    bool may_be_pelvis =
        channel->path == CHANNEL_TRANSLATION && self->geometry[channel->node].child_count >= LIMBS_OF_A_PELVIS;
    if (channel->path > CHANNEL_SCALE || (self->shared && (channel->path == CHANNEL_ROTATION || may_be_pelvis))) {
        return false;
    }
    const float *value = channel->path == CHANNEL_ROTATION ? rest->rotation
                         : channel->path == CHANNEL_SCALE  ? rest->scale
                                                           : rest->translation;
    return keys_distance_from(channel, width_of(self, channel), value) <= tolerance;
}

// Gives how many channels are left.
static size_t compress_clip(const compressor *self, model_channel *channels, size_t count) {
    size_t float_count = 0;
    for (size_t i = 0; i < count; i++) {
        float_count += value_count(&channels[i]) * width_of(self, &channels[i]);
    }
    if (float_count <= MAX_EXACT_FLOATS) {
        for (size_t i = 0; i < count; i++) {
            keys_reduce(&channels[i], width_of(self, &channels[i]), 0, self->memory);
        }
        return count;
    }
    measure_motion(self, channels, count);
    double *shares = ARENA_NEW(self->memory, double, count);
    for (size_t i = 0; i < count; i++) {
        shares[i] = share_of(self, &channels[i]);
        self->motion[channels[i].node].share += shares[i];
    }
    sum_shares(self);
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        model_channel channel = channels[i];
        const node_motion *motion = &self->motion[channel.node];
        double tolerance =
            self->error * shares[i] / (motion->above + motion->share + motion->below) / leverage(self, &channel);
        tolerance = channel.path == CHANNEL_WEIGHTS ? fmin(tolerance, MAX_WEIGHT_ERROR)
                    : isfinite(tolerance)           ? tolerance
                                                    : 0;
        if (!is_redundant(self, &channel, tolerance)) {
            keys_reduce(&channel, width_of(self, &channel), tolerance, self->memory);
            channels[kept++] = channel;
        }
    }
    return kept;
}

void model_compress_clips(imported_model *model, bool shared, arena *memory) {
    if (model->channels.count == 0) {
        return;
    }
    compressor self = { model,
                        memory,
                        shared,
                        MAX_ERROR,
                        ARENA_NEW(memory, node_geometry, model->nodes.count),
                        ARENA_NEW(memory, node_motion, model->nodes.count) };
    measure_geometry(&self);
    double radius = measure_motion(&self, model->channels.items, 0);
    self.error = radius > 0 ? fmin(MAX_ERROR, radius * ERROR_PER_RADIUS) : MAX_ERROR;
    set_least_reaches(&self);
    size_t total = 0;
    for (size_t i = 0; i < model->clips.count; i++) {
        model_clip *clip = &model->clips.items[i];
        model_channel *channels = model->channels.items + total;
        memmove(channels, model->channels.items + clip->first_channel, clip->channel_count * sizeof *channels);
        clip->first_channel = (uint32_t)total;
        clip->channel_count = (uint32_t)compress_clip(&self, channels, clip->channel_count);
        total += clip->channel_count;
    }
    model->channels.count = total;
}
