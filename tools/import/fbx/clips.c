// Each animation stack is a clip. ufbx bakes its layers, curves, pivots and Euler angles into linear keys.
#include "import/fbx/fbx.h"

#include <stdlib.h>
#include <string.h>

#ifndef UFBX_MISSING

enum {
    MIN_SAMPLE_RATE = 120, // a second; the builder removes the keys that it does not need
    MAX_SAMPLES = 1 << 14, // between two keys, or of a curve that repeats
};

typedef LIST_OF(double) time_list;

typedef struct {
    fbx_reader *reader;
    arena *memory;
    const ufbx_anim *source;
    ufbx_baked_anim *baked;
    double begin, end, sample_rate;
    bool *extrapolates; // by `element_id`: a curve of it repeats or goes on outside its keys, which baking ignores
    model_clip clip;
} clip_reader;

static void add_time(const clip_reader *self, time_list *times, double time) {
    if (time > self->begin && time < self->end) {
        *ARENA_PUSH(self->memory, times) = time;
    }
}

static void add_regular_times(const clip_reader *self, time_list *times) {
    size_t count = (size_t)fmin(round((self->end - self->begin) * self->sample_rate), MAX_SAMPLES);
    for (size_t i = 1; i < count; i++) {
        add_time(self, times, self->begin + (self->end - self->begin) * (double)i / (double)count);
    }
}

static int compare_times(const void *left, const void *right) {
    return (*(const double *)left > *(const double *)right) - (*(const double *)left < *(const double *)right);
}

// Adds the clip's two ends, and puts the times in order without repeats.
static void finish_times(const clip_reader *self, time_list *times) {
    *ARENA_PUSH(self->memory, times) = self->begin;
    *ARENA_PUSH(self->memory, times) = self->end;
    qsort(times->items, times->count, sizeof *times->items, compare_times);
    size_t kept = 1;
    for (size_t i = 1; i < times->count; i++) {
        times->items[kept] = times->items[i];
        kept += times->items[i] != times->items[kept - 1];
    }
    times->count = kept;
}

static void add_channel(clip_reader *self, uint32_t node, channel_path path, time_list times, const float *values,
                        size_t width) {
    float *seconds = ARENA_NEW(self->memory, float, times.count);
    for (size_t i = 0; i < times.count; i++) {
        seconds[i] = (float)(times.items[i] - self->begin);
    }
    model_channel channel = { .node = node,
                              .path = path,
                              .interpolation = path == CHANNEL_VISIBILITY ? INTERPOLATION_STEP : INTERPOLATION_LINEAR,
                              .key_count = (uint32_t)times.count,
                              .times = seconds,
                              .values = values };
    import_add_channel(self->reader->import, &self->clip, &channel, times.count * width);
}

static ufbx_vec4 sample_node(const clip_reader *self, const ufbx_baked_node *baked, channel_path path, double time) {
    ufbx_transform local = { 0 };
    if (self->extrapolates[baked->element_id]) {
        local = ufbx_evaluate_transform(self->source, self->reader->scene->nodes.data[baked->typed_id], time);
    } else if (path == CHANNEL_ROTATION) {
        local.rotation = ufbx_evaluate_baked_quat(baked->rotation_keys, time);
    } else {
        local.translation = local.scale =
            ufbx_evaluate_baked_vec3(path == CHANNEL_SCALE ? baked->scale_keys : baked->translation_keys, time);
    }
    if (path == CHANNEL_ROTATION) {
        return (ufbx_vec4){ .v = { local.rotation.x, local.rotation.y, local.rotation.z, local.rotation.w } };
    }
    ufbx_vec3 vector = path == CHANNEL_SCALE ? local.scale : local.translation;
    return (ufbx_vec4){ .v = { vector.x, vector.y, vector.z } };
}

static void read_transform(clip_reader *self, const ufbx_baked_node *baked, channel_path path) {
    bool is_rotation = path == CHANNEL_ROTATION;
    ufbx_baked_vec3_list vectors = path == CHANNEL_SCALE ? baked->scale_keys : baked->translation_keys;
    size_t key_count = is_rotation ? baked->rotation_keys.count : vectors.count;
    uint32_t node = self->reader->node_numbers[baked->typed_id];
    // Where a node's scale is on a helper, each keeps to its own channels, so that both can be played on one joint.
    const ufbx_node *source = self->reader->scene->nodes.data[baked->typed_id];
    bool is_elsewhere = path == CHANNEL_SCALE ? source->scale_helper != NULL : source->is_scale_helper;
    if (key_count == 0 || node == MODEL_NONE || is_elsewhere) {
        return;
    }
    time_list times = { 0 };
    if (self->extrapolates[baked->element_id]) {
        add_regular_times(self, &times);
    }
    for (size_t i = 0; i < key_count; i++) {
        add_time(self, &times, is_rotation ? baked->rotation_keys.data[i].time : vectors.data[i].time);
    }
    finish_times(self, &times);
    size_t width = is_rotation ? 4 : 3;
    float *values = ARENA_NEW(self->memory, float, times.count *width);
    for (size_t i = 0; i < times.count; i++) {
        ufbx_vec4 value = sample_node(self, baked, path, times.items[i]);
        for (size_t k = 0; k < width; k++) {
            values[i * width + k] = (float)value.v[k];
        }
    }
    add_channel(self, node, path, times, values, width);
}

// There are no keys if the clip leaves the property alone.
static ufbx_baked_vec3_list find_keys(const clip_reader *self, uint32_t element_id, const char *property) {
    const ufbx_baked_element *element = ufbx_find_baked_element_by_element_id(self->baked, element_id);
    for (size_t i = 0; element && i < element->props.count; i++) {
        if (strcmp(element->props.data[i].name.data, property) == 0) {
            return element->props.data[i].keys;
        }
    }
    return (ufbx_baked_vec3_list){ 0 };
}

// The targets' weights also have a corner wherever the channel passes an in-between shape.
static void add_morph_times(const clip_reader *self, fbx_morph morph, ufbx_baked_vec3_list keys, time_list *times) {
    double percent = 100 * morph.channel->keyframes.data[morph.keyframe].target_weight;
    for (size_t i = 0; i < keys.count; i++) {
        add_time(self, times, keys.data[i].time);
        if (i > 0 && morph.channel->keyframes.count > 1) {
            const ufbx_baked_vec3 *before = &keys.data[i - 1];
            double fraction = (percent - before->value.x) / (keys.data[i].value.x - before->value.x);
            if (fraction > 0 && fraction < 1) {
                add_time(self, times, before->time + fraction * (keys.data[i].time - before->time));
            }
        }
    }
}

static double sample_morph(const clip_reader *self, fbx_morph morph, ufbx_baked_vec3_list keys, double time) {
    double weight = morph.channel->weight;
    if (self->extrapolates[morph.channel->element_id]) {
        weight = ufbx_evaluate_blend_weight(self->source, morph.channel, time);
    } else if (keys.count > 0) {
        weight = ufbx_evaluate_baked_vec3(keys, time).x / 100;
    }
    return fbx_morph_weight(morph, weight);
}

static void read_morphs(clip_reader *self, const ufbx_mesh *mesh, uint32_t node) {
    fbx_morph_list morphs = fbx_list_morphs(self->reader, mesh);
    ufbx_baked_vec3_list *keys = ARENA_NEW(self->memory, ufbx_baked_vec3_list, morphs.count);
    time_list times = { 0 };
    bool is_animated = false;
    bool extrapolates = false;
    for (size_t k = 0; k < morphs.count; k++) {
        keys[k] = find_keys(self, morphs.items[k].channel->element_id, "DeformPercent");
        add_morph_times(self, morphs.items[k], keys[k], &times);
        is_animated |= keys[k].count > 0;
        extrapolates |= self->extrapolates[morphs.items[k].channel->element_id];
    }
    if (!is_animated) {
        return;
    }
    if (extrapolates) {
        add_regular_times(self, &times);
    }
    finish_times(self, &times);
    float *values = ARENA_NEW(self->memory, float, times.count *morphs.count);
    for (size_t i = 0; i < times.count; i++) {
        for (size_t k = 0; k < morphs.count; k++) {
            values[i * morphs.count + k] = (float)sample_morph(self, morphs.items[k], keys[k], times.items[i]);
        }
    }
    add_channel(self, node, CHANNEL_WEIGHTS, times, values, morphs.count);
}

static void read_visibility(clip_reader *self, const ufbx_node *source, uint32_t node) {
    ufbx_baked_vec3_list keys = find_keys(self, source->element_id, "Visibility");
    time_list times = { 0 };
    for (size_t i = 1; i < keys.count; i++) {
        if ((keys.data[i].value.x != 0) != (keys.data[i - 1].value.x != 0)) {
            add_time(self, &times, keys.data[i].time);
        }
    }
    if (keys.count == 0) {
        return;
    }
    finish_times(self, &times);
    float *values = ARENA_NEW(self->memory, float, times.count);
    bool changes = false;
    for (size_t i = 0; i < times.count; i++) {
        values[i] = ufbx_evaluate_baked_vec3(keys, times.items[i]).x != 0;
        changes |= (values[i] != 0) != source->visible;
    }
    if (changes) {
        add_channel(self, node, CHANNEL_VISIBILITY, times, values, 1);
    }
}

static void note_other_properties(const clip_reader *self) {
    for (size_t i = 0; i < self->baked->elements.count; i++) {
        const ufbx_baked_element *element = &self->baked->elements.data[i];
        ufbx_element_type type = self->reader->scene->elements.data[element->element_id]->type;
        for (size_t k = 0; k < element->props.count; k++) {
            const ufbx_baked_prop *property = &element->props.data[k];
            bool is_read = type == UFBX_ELEMENT_BLEND_CHANNEL || type == UFBX_ELEMENT_ANIM_LAYER ||
                           strcmp(property->name.data, "Visibility") == 0;
            if (!property->constant_value && !is_read) {
                import_leave_out(self->reader->import, "the animation of '%s'", property->name.data);
            }
        }
    }
}

// Finds the range of the keys, and the curves that go on outside theirs.
static void scan_curves(clip_reader *self) {
    self->begin = INFINITY;
    self->end = -INFINITY;
    for (size_t i = 0; i < self->source->layers.count; i++) {
        ufbx_anim_prop_list properties = self->source->layers.data[i]->anim_props;
        for (size_t k = 0; k < properties.count * 3; k++) {
            const ufbx_anim_prop *property = &properties.data[k / 3];
            const ufbx_anim_curve *curve = property->anim_value->curves[k % 3];
            if (curve && curve->keyframes.count > 0) {
                self->begin = fmin(self->begin, curve->keyframes.data[0].time);
                self->end = fmax(self->end, curve->keyframes.data[curve->keyframes.count - 1].time);
                self->extrapolates[property->element->element_id] |=
                    curve->pre_extrapolation.mode != UFBX_EXTRAPOLATION_CONSTANT ||
                    curve->post_extrapolation.mode != UFBX_EXTRAPOLATION_CONSTANT;
            }
        }
    }
}

// A clip is the range that the artist exported, or all its keys if the file states none. It starts at 0.
static void read_baked(clip_reader *self) {
    arena scratch = { 0 };
    self->extrapolates = ARENA_NEW(&scratch, bool, self->reader->scene->elements.count);
    scan_curves(self);
    if (self->source->time_begin < self->source->time_end || self->begin > self->end) {
        self->begin = self->source->time_begin;
        self->end = fmax(self->begin, self->source->time_end);
    }
    for (size_t i = 0; i < self->baked->nodes.count; i++) {
        for (channel_path path = CHANNEL_TRANSLATION; path <= CHANNEL_SCALE; path++) {
            read_transform(self, &self->baked->nodes.data[i], path);
        }
    }
    ufbx_node_list nodes = self->reader->scene->nodes;
    for (size_t i = 0; i < nodes.count; i++) {
        uint32_t number = self->reader->node_numbers[i];
        if (number == MODEL_NONE) {
            continue;
        }
        read_visibility(self, nodes.data[i], number);
        if (self->reader->import->model->nodes.items[number].node.weight_count > 0) {
            read_morphs(self, nodes.data[i]->mesh, number);
        }
    }
    note_other_properties(self);
    arena_free(&scratch);
}

// A whole number of samples to a frame puts one on each frame that the artist saw.
static double choose_sample_rate(double frames_per_second) {
    return frames_per_second >= 1 ? frames_per_second * ceil(MIN_SAMPLE_RATE / frames_per_second) : MIN_SAMPLE_RATE;
}

void fbx_read_clips(fbx_reader *reader) {
    importer *import = reader->import;
    const ufbx_bake_opts options = { .resample_rate = choose_sample_rate(reader->scene->settings.frames_per_second),
                                     .max_keyframe_segments = MAX_SAMPLES };
    for (size_t i = 0; i < reader->scene->anim_stacks.count; i++) {
        const ufbx_anim_stack *stack = reader->scene->anim_stacks.data[i];
        clip_reader self = {
            .reader = reader,
            .memory = import->memory,
            .source = stack->anim,
            .baked = ufbx_bake_anim(reader->scene, stack->anim, &options, NULL),
            .sample_rate = options.resample_rate,
            .clip = { .name = fbx_string(reader, stack->name),
                      .first_channel = (uint32_t)import->model->channels.count },
        };
        if (self.baked) {
            read_baked(&self);
        } else {
            import_fail(import, "its curves are damaged");
        }
        ufbx_free_baked_anim(self.baked);
        // Exporters write an empty "Take 001" into files that have no animation.
        if (self.clip.channel_count > 0 || import->cause) {
            import_add_clip(import, self.clip);
        }
    }
}

#endif
