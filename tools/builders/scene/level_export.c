// Writes what level.c reads.
#include "builders/scene/level.h"

#include <math.h>
#include <string.h>

// Exporters that sample every node leave this much noise in those that stand still.
static const float STILL = 1e-5F;

static void bound_parts(const model_data *data, level_node *nodes, arena *memory) {
    mesh_view *meshes = ARENA_NEW(memory, mesh_view, data->count.meshes);
    for (uint32_t i = 0; i < data->count.parts; i++) {
        const model_part *part = &data->parts[i];
        mesh_view *mesh = &meshes[part->mesh];
        if (mesh->stride == 0) {
            blob_reader reader = reader_on(data->meshes[part->mesh]);
            mesh_parse(&reader, mesh);
        }
        level_node *owner = &nodes[part->node];
        bounds_add(&owner->bounds, mesh->minimum);
        bounds_add(&owner->bounds, mesh->maximum);
        uint32_t first = owner->parts.count == 0 ? i : owner->parts.first;
        owner->parts = (scene_parts){ .node = part->node, .first = first, .count = i + 1 - first };
        owner->is_deformed |= part->skin != MODEL_NONE || data->nodes[part->node].weight_count > 0;
    }
}

static void share_parts(const model_data *data, level_node *nodes, arena *memory) {
    name_map first_users = { 0 };
    for (uint32_t i = 0; i < data->count.nodes; i++) {
        scene_parts *parts = &nodes[i].parts;
        buffer key = { .memory = memory };
        for (uint32_t k = parts->first; !nodes[i].is_deformed && k < parts->first + parts->count; k++) {
            if (data->parts[k].node == i) {
                put_format(&key, "%x:%x ", data->parts[k].mesh, data->parts[k].material);
            }
        }
        if (key.size > 0) {
            *parts = nodes[name_map_number(memory, &first_users, buffer_text(&key), i)].parts;
        }
    }
}

static bool moves_its_node(const imported_model *model, const model_channel *channel) {
    const model_node *target = &model->nodes.items[channel->node].node;
    const float *rest = channel->path == CHANNEL_TRANSLATION ? target->rest.translation
                        : channel->path == CHANNEL_ROTATION  ? target->rest.rotation
                        : channel->path == CHANNEL_SCALE     ? target->rest.scale
                                                             : NULL;
    if (!rest || channel->interpolation == INTERPOLATION_CUBIC) {
        return true;
    }
    size_t width = channel->path == CHANNEL_ROTATION ? 4 : 3;
    for (size_t i = 0; i < channel->key_count * width; i++) {
        if (fabsf(channel->values[i] - rest[i % width]) > STILL * fmaxf(1, fabsf(rest[i % width]))) {
            return true;
        }
    }
    return false;
}

// Blender's FBX exporter bakes every action onto every animated object, as "OBJECT|ACTION", and does not record which
// is the object's own. Only the action's default name tells, as in "Gate|GateAction".
static bool is_own_action(const char *name) {
    size_t length = strcspn(name, "|");
    const char *action = name + length + 1;
    return name[length] && strncmp(action, name, length) == 0 && starts_with(action + length, "Action");
}

// The numbers of all the clips, with the objects' own actions first.
static const uint32_t *order_clips(const imported_model *model, arena *memory) {
    uint32_t *order = ARENA_NEW(memory, uint32_t, model->clips.count);
    size_t count = 0;
    for (int is_own = 1; is_own >= 0; is_own--) {
        for (uint32_t number = 0; number < model->clips.count; number++) {
            if (is_own_action(model->clips.items[number].name) == is_own) {
                order[count++] = number;
            }
        }
    }
    return order;
}

// Clips that share no node all play at once, as Blender plays each object's action. Of those that share one, such as a
// character's, the first plays. Gives the numbers of the clips that do.
static buffer choose_clips(const imported_model *model, level_node *nodes, arena *memory) {
    buffer playing = { .memory = memory };
    bool *moves = ARENA_NEW(memory, bool, model->channels.count);
    const uint32_t *order = order_clips(model, memory);
    for (size_t rank = 0; rank < model->clips.count; rank++) {
        uint32_t number = order[rank];
        const model_clip *clip = &model->clips.items[number];
        uint32_t end = clip->first_channel + clip->channel_count;
        uint32_t fresh = (uint32_t)(playing.size / sizeof(uint32_t));
        uint32_t animation = MODEL_NONE;
        for (uint32_t i = clip->first_channel; i < end; i++) {
            const model_channel *channel = &model->channels.items[i];
            moves[i] = channel->node < model->nodes.count && moves_its_node(model, channel);
            uint32_t own = moves[i] && nodes[channel->node].is_animated ? nodes[channel->node].animation : fresh;
            animation = moves[i] && own < animation ? own : animation;
        }
        for (uint32_t i = clip->first_channel; i < end; i++) {
            if (moves[i] && !nodes[model->channels.items[i].node].is_animated) {
                nodes[model->channels.items[i].node].is_animated = true;
                nodes[model->channels.items[i].node].animation = animation;
            }
        }
        if (animation == fresh) {
            put_u32(&playing, number);
        }
    }
    return playing;
}

// So an armature leads to the animation of its joints.
static void pass_animations_up(uint32_t count, level_node *nodes) {
    for (uint32_t i = count; i-- > 0;) {
        level_node *parent = nodes[i].parent == MODEL_NONE ? NULL : &nodes[nodes[i].parent];
        if (parent && !parent->is_animated && nodes[i].animation != MODEL_NONE) {
            parent->animation = nodes[i].animation;
        }
    }
}

typedef struct {
    bool has_keys;
    uint32_t child_count, mesh_child_count;
} node_counts;

static node_counts *count_children(const imported_model *model, const level_node *nodes, arena *memory) {
    node_counts *counts = ARENA_NEW(memory, node_counts, model->nodes.count);
    for (size_t i = 0; i < model->channels.count; i++) {
        if (model->channels.items[i].node < model->nodes.count) {
            counts[model->channels.items[i].node].has_keys = true;
        }
    }
    for (size_t i = 0; i < model->nodes.count; i++) {
        if (nodes[i].parent != MODEL_NONE) {
            counts[nodes[i].parent].child_count++;
            counts[nodes[i].parent].mesh_child_count += !*nodes[i].name && nodes[i].parts.count > 0;
        }
    }
    return counts;
}

// Such a node only adds a transform, which the file does not count as an object.
static bool is_helper(const level_node *self, const node_counts *counts) {
    return !*self->name && !self->hidden && self->property_count == 0 && !counts->has_keys;
}

// A mesh with a pivot of its own, as 3ds Max writes it, is imported on a helper below its node. That node takes it
// back, so that overrides and the game find the mesh under its name.
static void take_back_meshes(const imported_model *model, const node_counts *counts, level_node *nodes) {
    for (size_t i = 0; i < model->nodes.count; i++) {
        level_node *parent = nodes[i].parent == MODEL_NONE ? NULL : &nodes[nodes[i].parent];
        if (parent && *parent->name && parent->parts.count == 0 && counts[nodes[i].parent].mesh_child_count == 1 &&
            nodes[i].parts.count > 0 && counts[i].child_count == 0 && is_helper(&nodes[i], &counts[i])) {
            bounds_add_moved_box(&parent->bounds, &model->nodes.items[i].local, &nodes[i].bounds);
            parent->parts = nodes[i].parts;
            parent->parts.is_offset = true;
            parent->is_deformed = nodes[i].is_deformed;
            nodes[i].parts.count = 0;
        }
    }
}

// A file in other units or axes is imported below a helper that converts them. Its children are lifted out of it, so
// that a game and a scene place them in metres with Y up. Those that a clip has keys for must stay.
static void lift_out_of_root(const imported_model *model, const node_counts *counts, level_node *nodes) {
    for (size_t i = 1; i < model->nodes.count && is_helper(nodes, counts); i++) {
        if (nodes[i].parent != 0 || counts[i].has_keys) {
            continue;
        }
        affine world = affine_multiply(&model->nodes.items[0].local, &model->nodes.items[i].local);
        node_transform lifted;
        if (affine_fits_floats(&world) && !affine_decompose(&world, &lifted, &(node_transform){ 0 })) {
            nodes[i].parent = MODEL_NONE;
            nodes[i].rest = lifted;
        }
    }
}

static void put_node(buffer *out, const level_node *self) {
    put_string(out, self->name);
    put_u32(out, self->parent);
    put_floats(out, self->rest.translation, 3);
    put_floats(out, self->rest.rotation, 4);
    put_floats(out, self->rest.scale, 3);
    put_u8(out, self->hidden);
    put_u8(out, self->is_deformed);
    put_u8(out, self->is_animated);
    put_u32(out, self->animation);
    put_u32(out, (uint32_t)self->property_count);
    put_u32(out, self->parts.count);
    if (self->parts.count > 0) {
        put_u32(out, self->parts.node);
        put_u32(out, self->parts.first);
        put_u8(out, self->parts.is_offset);
        put_floats(out, self->bounds.minimum, 3);
        put_floats(out, self->bounds.maximum, 3);
    }
}

static void put_attachments(buffer *out, const imported_model *model) {
    put_u32(out, (uint32_t)model->properties.count);
    for (size_t i = 0; i < model->properties.count; i++) {
        const imported_property *property = &model->properties.items[i];
        put_u32(out, property->node);
        put_string(out, property->name);
        put_u8(out, (uint8_t)property->type);
        put_string(out, property->text ? property->text : "");
        put_u32(out, (uint32_t)property->count);
        put_bytes(out, property->numbers, property->count * sizeof(double));
    }
    put_u32(out, (uint32_t)model->lights.count);
    put_bytes(out, model->lights.items, model->lights.count * sizeof(model_light));
    put_u32(out, (uint32_t)model->cameras.count);
    put_bytes(out, model->cameras.items, model->cameras.count * sizeof(imported_camera));
}

void level_export(build_context *context, const imported_model *model, const model_data *data) {
    level_node *nodes = ARENA_NEW(context->memory, level_node, data->count.nodes);
    for (uint32_t i = 0; i < data->count.nodes; i++) {
        const model_node *source = &data->nodes[i];
        nodes[i] = (level_node){ source->name ? source->name : "", source->parent,        source->rest, source->hidden,
                                 .animation = MODEL_NONE,          .bounds = empty_bounds };
    }
    for (size_t i = 0; i < model->properties.count; i++) {
        nodes[model->properties.items[i].node].property_count++;
    }
    bound_parts(data, nodes, context->memory);
    const node_counts *counts = count_children(model, nodes, context->memory);
    take_back_meshes(model, counts, nodes);
    lift_out_of_root(model, counts, nodes);
    share_parts(data, nodes, context->memory);
    buffer playing = choose_clips(model, nodes, context->memory);
    pass_animations_up(data->count.nodes, nodes);

    buffer *out = &context->exports;
    put_u32(out, data->count.nodes);
    for (uint32_t i = 0; i < data->count.nodes; i++) {
        put_node(out, &nodes[i]);
    }
    put_attachments(out, model);
    put_bytes(out, playing.data, playing.size);
}
