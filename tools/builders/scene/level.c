#include "builders/scene/level.h"

#include "base/suggest.h"
#include "builders/scene/clips.h"
#include "document/fields.h"

#include <string.h>
#include <strings.h>

enum {
    // Each search for a misspelt name looks at every node, so a scene that adds many markers is not searched for all.
    MAX_SEARCHES = 64
};

static void *read_array(blob_reader *reader, arena *memory, size_t item_size, uint32_t *count) {
    *count = read_u32(reader, "count");
    byte_span bytes = read_bytes(reader, "items", *count * item_size);
    return memcpy(arena_allocate(memory, bytes.size + 1), bytes.data, bytes.size);
}

static void read_node(blob_reader *reader, arena *memory, level_node *self) {
    self->name = read_string(reader, "name");
    self->parent = read_u32(reader, "parent");
    read_floats(reader, "translation", self->rest.translation, 3);
    read_floats(reader, "rotation", self->rest.rotation, 4);
    read_floats(reader, "scale", self->rest.scale, 3);
    self->hidden = read_u8(reader, "hidden");
    self->is_deformed = read_u8(reader, "deformed");
    self->is_animated = read_u8(reader, "animated");
    self->animation = read_u32(reader, "animation");
    self->properties = ARENA_NEW(memory, imported_property, read_u32(reader, "property count"));
    self->parts.count = read_u32(reader, "part count");
    if (self->parts.count > 0) {
        self->parts.node = read_u32(reader, "node");
        self->parts.first = read_u32(reader, "first part");
        self->parts.is_offset = read_u8(reader, "offset");
        read_floats(reader, "minimum", self->bounds.minimum, 3);
        read_floats(reader, "maximum", self->bounds.maximum, 3);
    }
}

static void read_property(blob_reader *reader, arena *memory, imported_level *self) {
    level_node *owner = &self->nodes[read_u32(reader, "node")];
    imported_property *property = &owner->properties[owner->property_count++];
    uint32_t count;
    property->name = read_string(reader, "name");
    property->type = read_u8(reader, "type");
    property->text = read_string(reader, "text");
    property->numbers = read_array(reader, memory, sizeof(double), &count);
    property->count = count;
}

static void index_names(imported_level *self, arena *memory) {
    name_map_reserve(memory, &self->by_name, self->node_count);
    for (uint32_t i = self->node_count; i-- > 0;) {
        if (*self->nodes[i].name) {
            void **first = name_map_insert(memory, &self->by_name, self->nodes[i].name);
            self->nodes[i].namesake = *first;
            *first = &self->nodes[i];
        }
    }
}

static void read_level(imported_level *result, arena *memory) {
    blob_reader reader = reader_on(result->model.level);
    result->node_count = read_u32(&reader, "node count");
    result->nodes = ARENA_NEW(memory, level_node, result->node_count);
    for (uint32_t i = 0; i < result->node_count; i++) {
        read_node(&reader, memory, &result->nodes[i]);
    }
    for (uint32_t left = read_u32(&reader, "property count"); left > 0; left--) {
        read_property(&reader, memory, result);
    }
    result->lights = read_array(&reader, memory, sizeof(model_light), &result->light_count);
    result->cameras = read_array(&reader, memory, sizeof(imported_camera), &result->camera_count);
    result->animation_count = (uint32_t)(reader.rest.size / sizeof(uint32_t));
    result->animations = ARENA_NEW(memory, scene_animation, result->animation_count);
    for (uint32_t i = 0; i < result->animation_count; i++) {
        const char *clip = clip_reference(memory, &result->model, read_u32(&reader, "clip"));
        result->animations[i] = (scene_animation){ .clip = clip, .speed = 1 };
    }
}

bool level_import(node source, imported_level *result) {
    *result = (imported_level){ .source = source };
    if (!node_exists(source) || !import_model_metadata(source, &result->model)) {
        return !node_exists(source);
    }
    read_level(result, node_context(source)->memory);
    index_names(result, node_context(source)->memory);
    return true;
}

text_list level_node_names(arena *memory, const geometry_metadata *model) {
    imported_level whole = { .model = *model };
    read_level(&whole, memory);
    text_list names = { ARENA_NEW(memory, const char *, whole.node_count), whole.node_count };
    for (size_t i = 0; i < names.count; i++) {
        names.items[i] = whole.nodes[i].name;
    }
    return names;
}

static level_node *node_named_by(const imported_level *self, node entry) {
    node name = self->node_count ? find_field(entry, "object", "name") : (node){ 0 };
    return type_of(name) == NODE_STRING ? name_map_get(&self->by_name, node_string(name)) : NULL;
}

// "Spawn3" beside "Spawn1" and "Spawn2" is no mistake.
static bool differ_only_in_digits(const char *first, const char *second) {
    for (;; first++, second++) {
        first += strspn(first, "0123456789");
        second += strspn(second, "0123456789");
        if (*first != *second || !*first) {
            return *first == *second;
        }
    }
}

static const char *closest_name(const imported_level *self, const char *name, size_t *searches) {
    suggestion search = { .wrong = name };
    for (uint32_t i = 0; *searches < MAX_SEARCHES && i < self->node_count; i++) {
        if (*self->nodes[i].name) {
            suggestion_offer(&search, self->nodes[i].name);
        }
    }
    ++*searches;
    return search.best;
}

// An entry whose name the level lacks is a new object, if it can stand by itself.
static void check_new_name(const imported_level *self, node entry, size_t *searches) {
    node name = find_field(entry, "object", "name");
    bool has_geometry = has_field(entry, "object", "mesh") || has_field(entry, "object", "model");
    bool has_body = has_geometry || has_field(entry, "object", "children");
    if (type_of(name) != NODE_STRING || (has_body && has_field(entry, "object", "position"))) {
        return;
    }
    bool is_marker = field_count(entry) == 1 || has_field(entry, "object", "position") ||
                     has_field(entry, "object", "tags") || has_field(entry, "object", "properties");
    bool is_new = has_geometry || (!has_field(entry, "object", "material") && (has_body || is_marker));
    const char *closest = closest_name(self, node_string(name), searches);
    const char *hint = suggestion_hint(&(suggestion){ .best = closest }, node_context(entry)->memory);
    if (!is_new) {
        node_error(name, "'%s' has no object named '%s'%s", self->model.name, node_string(name), hint);
    } else if (closest && !differ_only_in_digits(closest, node_string(name))) {
        node_warning(name, "this adds an object, since '%s' has none named '%s'%s", self->model.name, node_string(name),
                     hint);
    }
}

bool level_match_entries(imported_level *self, node objects) {
    size_t errors = self->node_count ? node_context(self->source)->error_count : 0;
    size_t searches = 0;
    for (size_t i = 0; self->node_count > 0 && i < item_count(objects); i++) {
        node entry = item_at(objects, i);
        level_node *match = node_named_by(self, entry);
        if (!match) {
            check_new_name(self, entry, &searches);
        } else if (node_exists(match->entry)) {
            node_error(entry, "'%s' is overridden twice", match->name);
            node_key_note(match->entry, "the other is here");
        } else {
            for (; match; match = match->namesake) {
                match->entry = entry;
            }
        }
    }
    return self->node_count == 0 || node_context(self->source)->error_count == errors;
}

bool level_is_overridden_by(const imported_level *self, node entry) {
    return node_named_by(self, entry);
}

const level_node *level_owner(const imported_level *self, uint32_t number) {
    const level_node *own = &self->nodes[number];
    const level_node *parent = own->parent == MODEL_NONE ? NULL : &self->nodes[own->parent];
    size_t length = parent ? strlen(parent->name) : 0;
    // Blender's older exporters give that child a name.
    bool only_turns = parent && (!*own->name || (strncmp(own->name, parent->name, length) == 0 &&
                                                 strcmp(own->name + length, "_Orientation") == 0));
    return only_turns ? parent : own;
}

const imported_property *level_property(const level_node *self, const char *name) {
    for (size_t i = 0; i < self->property_count; i++) {
        if (strcmp(self->properties[i].name, name) == 0) {
            return &self->properties[i];
        }
    }
    return NULL;
}

void level_flag(const level_node *self, const char *name, bool *result) {
    const imported_property *property = level_property(self, name);
    if (property && property->count > 0) {
        *result = property->numbers[0] != 0;
    } else if (property) {
        *result = strcasecmp(property->text, "false") != 0 && strcmp(property->text, "0") != 0;
    }
}
