#include "builders/model/clip_files.h"

#include "base/suggest.h"
#include "builders/model/key_reduction.h"
#include "builders/model/skeleton_match.h"
#include "builders/model/writer.h"
#include "builders/wrapped_file.h"
#include "format/hash.h"

#include <inttypes.h>
#include <string.h>

// Of a key from its node's rest value, which is what rounding may leave.
static const double STILL_DISTANCE = 0.005;

enum {
    MAX_NAMES_LISTED = 8
};

typedef struct {
    build_context *context;
    const model_source *source;
    LIST_OF(model_clip) clips;
    LIST_OF(model_clip_file) files;
    LIST_OF(model_node_link) node_links;
    LIST_OF(uint32_t) weight_links;
    name_map clip_names; // to the name of the file that each is from
    name_map link_runs;  // a hash of a file's node links, to where they start
} clip_linker;

// What the build of a clip file exports. The model has no channels.
typedef struct {
    const char *name;
    bool has_parts;
    model_data model;
    const node_animation *animation;
} clip_file;

static node_keying keying_of(const model_data *model, const model_channel *channel) {
    const node_transform *rest = &model->nodes[channel->node].rest;
    const float *const values[] = { rest->translation, rest->rotation, rest->scale };
    if (channel->path > CHANNEL_SCALE || channel->key_count > 1) {
        return channel->path == CHANNEL_TRANSLATION ? NODE_TRAVELS : NODE_MOVED;
    }
    double size = channel->path == CHANNEL_ROTATION ? 1 : vector_length(vector_load(values[channel->path]));
    double distance = keys_distance_from(channel, channel_width(model, channel), values[channel->path]);
    return distance <= STILL_DISTANCE * size ? NODE_KEYED_AT_REST : NODE_MOVED;
}

void export_clip_file(build_context *context, const model_data *model, bool has_parts) {
    node_animation *animation = ARENA_NEW(context->memory, node_animation, model->count.nodes);
    for (uint32_t i = model->count.channels; i-- > 0;) {
        const model_channel *channel = &model->channels[i];
        node_animation *own = &animation[channel->node];
        node_keying keying = keying_of(model, channel);
        own->keying = keying > own->keying ? keying : own->keying;
        if (channel->path == CHANNEL_TRANSLATION) {
            size_t tangent = channel->interpolation == INTERPOLATION_CUBIC ? 3 : 0;
            memcpy(own->first_translation, channel->values + tangent, sizeof own->first_translation);
        }
    }
    model_data outline = *model;
    outline.count.channels = 0;
    outline.clips = ARENA_NEW(context->memory, model_clip, model->count.clips);
    for (uint32_t i = 0; i < model->count.clips; i++) {
        outline.clips[i] = (model_clip){ .name = model->clips[i].name, .duration = model->clips[i].duration };
    }
    put_u8(&context->exports, has_parts);
    put_u32(&context->exports, model->count.nodes);
    put_bytes(&context->exports, animation, model->count.nodes * sizeof *animation);
    write_model(&context->exports, &outline);
}

// A file with no mesh is stored as clips already, so it needs no second asset.
static bool open_file(node reference, clip_file *file, const char **asset) {
    build_context *context = node_context(reference);
    const char *why = NULL;
    byte_span exports;
    if (!get_asset_name(reference, &file->name)) {
        return false;
    }
    if (!has_format(context, file->name, SOURCE_MODEL)) {
        return node_error(reference, "'%s' is not a model file; expected one such as an FBX or a GLB", file->name);
    }
    *asset = arena_format(context->memory, "%s#" SHARED_CLIPS_QUALIFIER, file->name);
    if (!context->host->consult_asset(context, *asset, KIND_MODEL, &exports, &why)) {
        return node_error(reference, "%s", why);
    }
    blob_reader reader = reader_on(exports);
    file->has_parts = read_u8(&reader, "has parts");
    byte_span animation = read_bytes(&reader, "animation", read_u32(&reader, "node count") * sizeof *file->animation);
    file->animation = (const node_animation *)arena_copy(context->memory, animation.data, animation.size);
    if (!model_unpack(&reader, arena_allocate(context->memory, model_unpacked_size(&reader)), &file->model)) {
        return node_error(reference, "'%s' %s", file->name, reader.error);
    }
    if (file->model.count.clips == 0) {
        return node_error(reference, "'%s' has no clips", file->name);
    }
    *asset = file->has_parts ? *asset : file->name;
    return refer_to_asset(reference, *asset, KIND_MODEL);
}

static void list_name(buffer *names, size_t *count, const char *name) {
    if (++*count <= MAX_NAMES_LISTED) {
        put_format(names, "%s'%s'", *count > 1 ? ", " : "", name);
    } else if (*count == MAX_NAMES_LISTED + 1) {
        put_text(names, " and more");
    }
}

// Gives false if the clips would move nothing.
static bool report_unmatched_nodes(const clip_linker *self, node reference, const clip_file *file,
                                   const skeleton_match *match) {
    const imported_model *model = &self->source->model;
    buffer names = { .memory = self->context->memory };
    size_t count = 0;
    bool moves_anything = false;
    suggestion search = { 0 };
    for (uint32_t i = 0; i < file->model.count.nodes; i++) {
        const char *name = file->model.nodes[i].name;
        moves_anything |= file->animation[i].keying != NODE_NOT_KEYED && match->nodes[i].node != MODEL_NONE;
        if (match->is_unmatched[i]) {
            list_name(&names, &count, *name ? name : arena_format(names.memory, "#%u", i + 1));
            search.wrong = search.wrong ? search.wrong : name;
        }
    }
    if (count == 0) {
        return true;
    }
    for (size_t i = 0; count == 1 && i < model->nodes.count; i++) {
        suggestion_offer(&search, model->nodes.items[i].node.name);
    }
    const char *text = arena_format(names.memory, "'%s' animates %zu joint%s that '%s' lacks: %s%s", file->name, count,
                                    count == 1 ? "" : "s", self->source->file.path, buffer_text(&names),
                                    suggestion_hint(&search, names.memory));
    if (!moves_anything) {
        return node_error(reference, "no joint matches by name; %s", text);
    }
    node_warning(reference, "%s", text);
    return true;
}

static void report_idle_joints(const clip_linker *self, node reference, const clip_file *file,
                               const skeleton_match *match) {
    const imported_model *model = &self->source->model;
    bool *is_done = ARENA_NEW(self->context->memory, bool, model->nodes.count);
    for (uint32_t i = 0; i < file->model.count.nodes; i++) {
        if (match->nodes[i].node != MODEL_NONE) {
            is_done[match->nodes[i].node] = true;
        }
    }
    buffer names = { .memory = self->context->memory };
    size_t count = 0;
    for (size_t i = 0; i < model->joints.count; i++) {
        const model_joint *joint = &model->joints.items[i];
        const char *name = model->nodes.items[joint->node].node.name;
        if (!is_done[joint->node] && *name && joint->minimum[0] <= joint->maximum[0]) {
            list_name(&names, &count, name);
            is_done[joint->node] = true;
        }
    }
    if (count > 0) {
        report_note(self->context, node_key_place(reference),
                    "'%s' lacks %zu of the model's joints, which stay at rest in its clips: %s", file->name, count,
                    buffer_text(&names));
    }
}

// The files of one delivery have one skeleton, and so share their links.
static uint32_t add_node_links(clip_linker *self, const model_node_link *links, uint32_t count) {
    arena *memory = self->context->memory;
    const char *key = arena_format(memory, "%u %" PRIx64, count, hash64(links, count * sizeof *links));
    void **slot = name_map_insert(memory, &self->link_runs, key);
    uint32_t *first = *slot;
    if (!first || memcmp(self->node_links.items + *first, links, count * sizeof *links) != 0) {
        first = *slot = ARENA_NEW(memory, uint32_t, 1);
        *first = (uint32_t)self->node_links.count;
        for (uint32_t i = 0; i < count; i++) {
            *ARENA_PUSH(memory, &self->node_links) = links[i];
        }
    }
    return *first;
}

// Mixamo gives every clip one name, and other exporters have a default that artists seldom change.
static const char *choose_name(const clip_linker *self, const clip_file *file, const char *name) {
    bool says_nothing = !*name || strcmp(name, "mixamo.com") == 0 || strcmp(name, "Take 001") == 0 ||
                        strcmp(name, "Unreal Take") == 0 || name_map_get(&self->clip_names, name);
    if (file->model.count.clips > 1 || !says_nothing) {
        return name;
    }
    const char *stem = model_file_name(file->name);
    return arena_copy(self->context->memory, stem, (size_t)(strrchr(stem, '.') - stem));
}

// If one of the model's own clips has the name, it loses it, and can still be played by its number.
static bool add_clip(clip_linker *self, node reference, const clip_file *file, model_clip clip) {
    void **slot = name_map_insert(self->context->memory, &self->clip_names, clip.name);
    if (*slot && *clip.name && *slot != file->name) {
        return node_error(reference, "'%s' and '%s' both have a clip named '%s'", (const char *)*slot, file->name,
                          clip.name);
    }
    *slot = (void *)file->name;
    for (size_t i = 0; *clip.name && i < self->source->model.clips.count; i++) {
        if (strcmp(self->clips.items[i].name, clip.name) == 0) {
            self->clips.items[i].name = "";
        }
    }
    *ARENA_PUSH(self->context->memory, &self->clips) = clip;
    return true;
}

// `name` is NULL to take all the file's clips under their own names.
static bool link_file(clip_linker *self, node reference, const char *name) {
    arena *memory = self->context->memory;
    clip_file file = { 0 };
    const char *asset = NULL;
    if (!open_file(reference, &file, &asset)) {
        return false;
    }
    const model_counts *count = &file.model.count;
    if (name && count->clips > 1) {
        return node_error(reference, "'%s' has %u clips, so one name cannot stand for them; list it without a name",
                          file.name, count->clips);
    }
    skeleton_match match = skeleton_match_nodes(&self->source->model, &file.model, file.animation, memory);
    if (!report_unmatched_nodes(self, reference, &file, &match)) {
        return false;
    }
    report_idle_joints(self, reference, &file, &match);
    model_clip_file linked = { asset, add_node_links(self, match.nodes, count->nodes), count->nodes,
                               (uint32_t)self->weight_links.count, count->weights };
    *ARENA_PUSH(memory, &self->files) = linked;
    for (uint32_t i = 0; i < count->weights; i++) {
        *ARENA_PUSH(memory, &self->weight_links) = match.weights[i];
    }
    bool good = true;
    for (uint32_t i = 0; good && i < count->clips; i++) {
        model_clip clip = { .name = name ? name : choose_name(self, &file, file.model.clips[i].name),
                            .duration = file.model.clips[i].duration,
                            .file = (uint32_t)self->files.count,
                            .clip_in_file = i };
        good = add_clip(self, reference, &file, clip);
    }
    return good;
}

bool model_link_clip_files(node list, const model_source *source, model_data *data) {
    if (type_of(list) != NODE_TABLE) {
        return node_error(list, "expected a table such as { \"moves.glb\", Dance = \"dance.fbx\" }, but this is %s",
                          node_describe(list));
    }
    clip_linker self = { .context = node_context(list), .source = source };
    for (uint32_t i = 0; i < data->count.clips; i++) {
        *ARENA_PUSH(self.context->memory, &self.clips) = data->clips[i];
    }
    bool good = true;
    for (size_t i = 0; i < item_count(list); i++) {
        good &= link_file(&self, item_at(list, i), NULL);
    }
    for (size_t i = 0; i < field_count(list); i++) {
        good &= link_file(&self, field_at(list, i), field_key(list, i));
    }
    data->clips = self.clips.items;
    data->count.clips = (uint32_t)self.clips.count;
    data->clip_files = self.files.items;
    data->count.clip_files = (uint32_t)self.files.count;
    data->node_links = self.node_links.items;
    data->count.node_links = (uint32_t)self.node_links.count;
    data->weight_links = self.weight_links.items;
    data->count.weight_links = (uint32_t)self.weight_links.count;
    return good;
}
