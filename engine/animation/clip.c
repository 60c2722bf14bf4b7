#include "animation/clip.h"

#include "animation/interpolation.h"

#include <math.h>

// Where a time falls among a channel's keys.
typedef struct {
    uint32_t key;
    float fraction; // of the way to the next key; 0 if there is none
    float gap;      // seconds to the next key
} key_interval;

void pose_set_to_rest(const model_data *model, local_pose *pose) {
    for (uint32_t index = 0; index < model->count.nodes; index++) {
        pose->nodes[index] = model->nodes[index].rest;
    }
    for (uint32_t index = 0; index < model->count.weights; index++) {
        pose->weights[index] = model->weights[index].rest;
    }
    for (uint32_t index = 0; pose->hidden && index < model->count.nodes; index++) {
        pose->hidden[index] = model->nodes[index].hidden;
    }
}

float clip_looped_time(const model_clip *clip, float seconds) {
    if (clip->duration == 0 || (seconds >= 0 && seconds <= clip->duration)) {
        return seconds;
    }
    double loops = floor((double)seconds / clip->duration);
    return (float)(seconds - loops * clip->duration);
}

static key_interval find_key(const float *times, uint32_t count, float seconds) {
    uint32_t key = 0;
    for (uint32_t left = count; left > 1; left -= left / 2) {
        key += times[key + left / 2] <= seconds ? left / 2 : 0;
    }
    if (key + 1 == count || !(seconds > times[key])) {
        return (key_interval){ .key = key };
    }
    float gap = times[key + 1] - times[key];
    return (key_interval){ key, (seconds - times[key]) / gap, gap };
}

static void normalize_rotation(float rotation[4]) {
    float length = hypotf(hypotf(rotation[0], rotation[1]), hypotf(rotation[2], rotation[3]));
    for (int index = 0; index < 4 && length > 0; index++) {
        rotation[index] /= length;
    }
}

// One component of a cubic Hermite spline.
static float sample_cubic_component(const model_channel *channel, size_t width, const key_interval *interval,
                                    size_t index) {
    const float *value = channel->values + ((size_t)interval->key * 3 + 1) * width + index;
    float t = interval->fraction;
    if (t == 0) {
        return *value;
    }
    float slopes = (1 - t) * value[width] - t * value[2 * width];
    return *value + (t * t * (3 - 2 * t) * (value[3 * width] - *value) + t * (1 - t) * interval->gap * slopes);
}

static void sample_cubic(const model_channel *channel, size_t width, const key_interval *interval, float *result) {
    for (size_t index = 0; index < width; index++) {
        result[index] = sample_cubic_component(channel, width, interval, index);
    }
    if (channel->path == CHANNEL_ROTATION) {
        normalize_rotation(result);
    }
}

static float sample_component(const model_channel *channel, size_t width, const key_interval *interval, size_t index) {
    if (channel->interpolation == INTERPOLATION_CUBIC) {
        return sample_cubic_component(channel, width, interval, index);
    }
    const float *value = channel->values + interval->key * width + index;
    bool holds = channel->interpolation == INTERPOLATION_STEP || interval->fraction == 0;
    return holds ? *value : *value + (value[width] - *value) * interval->fraction;
}

// Inlined for each width, which halves the time that a clip takes.
static inline __attribute__((always_inline)) void sample_channel(const model_channel *channel, size_t width,
                                                                 const key_interval *interval, float *result) {
    const float *value = channel->values + interval->key * width;
    if (channel->interpolation == INTERPOLATION_CUBIC) {
        sample_cubic(channel, width, interval, result);
    } else if (channel->interpolation == INTERPOLATION_STEP || interval->fraction == 0) {
        memcpy(result, value, width * sizeof(float));
    } else if (width == 4 && channel->path == CHANNEL_ROTATION) {
        slerp(value, value + width, interval->fraction, result);
    } else if (width == 3) {
        lerp3(value, value + width, interval->fraction, result);
    } else {
        lerp(value, value + width, width, interval->fraction, result);
    }
}

// Most of a clip's channels have the same times, so one search serves them all.
typedef struct {
    float seconds;
    const model_channel *searched;
    key_interval found;
} key_search;

static inline const key_interval *find_interval(key_search *search, const model_channel *channel) {
    static const key_interval only_key;
    if (channel->key_count == 1) {
        return &only_key;
    }
    const model_channel *last = search->searched;
    if (!last || last->times != channel->times || last->key_count != channel->key_count) {
        search->searched = channel;
        search->found = find_key(channel->times, channel->key_count, search->seconds);
    }
    return &search->found;
}

void clip_sample(const model_data *model, const model_clip *clip, float seconds, local_pose *pose) {
    key_search search = { .seconds = seconds };
    for (uint32_t index = 0; index < clip->channel_count; index++) {
        const model_channel *channel = &model->channels[clip->first_channel + index];
        const key_interval *interval = find_interval(&search, channel);
        node_transform *node = &pose->nodes[channel->node];
        if (channel->path == CHANNEL_ROTATION) {
            sample_channel(channel, 4, interval, node->rotation);
        } else if (channel->path < CHANNEL_WEIGHTS) {
            sample_channel(channel, 3, interval, channel->path == CHANNEL_SCALE ? node->scale : node->translation);
        } else if (channel->path == CHANNEL_WEIGHTS) {
            const model_node *owner = &model->nodes[channel->node];
            sample_channel(channel, owner->weight_count, interval, pose->weights + owner->first_weight);
        } else if (pose->hidden) {
            pose->hidden[channel->node] = sample_component(channel, 1, interval, 0) == 0;
        }
    }
}

static void sample_linked_node(const model_channel *channel, const key_interval *interval, const model_node_link *link,
                               local_pose *pose) {
    node_transform *node = &pose->nodes[link->node];
    float value[4];
    if (channel->path == CHANNEL_ROTATION) {
        sample_channel(channel, 4, interval, value);
        quaternion_multiply(link->rotation, value, node->rotation);
    } else if (channel->path == CHANNEL_TRANSLATION) {
        sample_channel(channel, 3, interval, value);
        float4 moved = quaternion_rotate(link->rotation, load3(value)) * link->stretch;
        for (int axis = 0; axis < 3; axis++) {
            node->translation[axis] = link->offset[axis] + moved[axis];
        }
    } else if (channel->path == CHANNEL_SCALE) {
        sample_channel(channel, 3, interval, value);
        for (int axis = 0; axis < 3; axis++) {
            node->scale[axis] = value[axis] * link->scale[axis];
        }
    } else if (pose->hidden) {
        pose->hidden[link->node] = sample_component(channel, 1, interval, 0) == 0;
    }
}

void clip_sample_linked(const model_data *model, const model_clip *clip, const model_data *holder, float seconds,
                        local_pose *pose) {
    const model_clip_file *file = &model->clip_files[clip->file - 1];
    // The two are reloaded one after the other, and either may have failed to build.
    if (holder->count.nodes != file->node_count || holder->count.weights != file->weight_count ||
        clip->clip_in_file >= holder->count.clips) {
        return;
    }
    const model_clip *source = &holder->clips[clip->clip_in_file];
    key_search search = { .seconds = seconds };
    for (uint32_t index = 0; index < source->channel_count; index++) {
        const model_channel *channel = &holder->channels[source->first_channel + index];
        const model_node_link *link = &model->node_links[file->first_node_link + channel->node];
        const model_node *owner = &holder->nodes[channel->node];
        for (uint32_t at = 0; channel->path == CHANNEL_WEIGHTS && at < owner->weight_count; at++) {
            uint32_t weight = model->weight_links[file->first_weight_link + owner->first_weight + at];
            if (weight != MODEL_NONE) {
                pose->weights[weight] =
                    sample_component(channel, owner->weight_count, find_interval(&search, channel), at);
            }
        }
        if (channel->path != CHANNEL_WEIGHTS && link->node != MODEL_NONE) {
            sample_linked_node(channel, find_interval(&search, channel), link, pose);
        }
    }
}
