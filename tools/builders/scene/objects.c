#include "builders/scene/objects.h"

#include "base/suggest.h"
#include "builders/hidden_nodes.h"
#include "builders/material/object_values.h"
#include "builders/scene/clips.h"
#include "builders/scene/placement.h"
#include "builders/scene/properties.h"
#include "builders/scene/records.h"
#include "builders/scene/visibility.h"
#include "document/fields.h"

#include <string.h>

enum {
    KEY_MESH,
    KEY_MATERIAL,
    KEY_NAME,
    KEY_POSITION,
    KEY_ROTATION,
    KEY_SCALE,
    KEY_MODEL,
    KEY_STATIC,
    KEY_HIDDEN,
    KEY_CHILDREN,
    KEY_TAGS,
    KEY_PROPERTIES,
    KEY_UNIFORMS,
    KEY_SHADOWS,
    KEY_VIEWS,
    KEY_CLIP, // a model alone has the keys from here on
    KEY_TIME,
    KEY_SPEED,
    KEY_LOOP,
    KEY_LIGHTS,
    KEY_LIGHT_SHADOWS,
    KEY_HIDE,
    KEY_COUNT,
};
static const char *const object_keys[KEY_COUNT] = { "mesh",         "material",   "name",     "position", "rotation",
                                                    "scale",        "model",      "static",   "hidden",   "children",
                                                    "tags",         "properties", "uniforms", "shadows",  "views",
                                                    "clip",         "time",       "speed",    "loop",     "lights",
                                                    "lightShadows", "hide" };

// A scene has many objects and few assets, so each reference is looked up, and reported, once.
typedef struct {
    geometry_metadata metadata; // only the name, until it has been imported
    bool imported, good;
    text_list nodes; // the names, once an object hides some
} reference;

typedef struct {
    arena *memory;
    string_table *strings;
    imported_level *level;
    field_set keys;
    name_map meshes, materials, models; // by the text as written
    suggestion player_search;
    node player_name;
    object_value_cache value_cache;
    buffer tags, hidden_nodes, properties, values, prototype; // of the object being read
    scene_objects result;
} object_reader;

// NULL if the value is absent or no string.
static reference *find_reference(object_reader *reader, node value, asset_kind kind) {
    const char *text = NULL;
    if (!get_string(value, &text) || !text) {
        return NULL;
    }
    name_map *known = kind == KIND_MESH ? &reader->meshes : kind == KIND_MODEL ? &reader->models : &reader->materials;
    void **slot = name_map_insert(reader->memory, known, text);
    if (!*slot) {
        reference *found = ARENA_NEW(reader->memory, reference, 1);
        found->metadata.name = "";
        found->imported = kind == KIND_MODEL;
        found->good = found->imported     ? import_model_metadata(value, &found->metadata)
                      : kind == KIND_MESH ? get_mesh_name(value, &found->metadata.name)
                                          : get_asset(value, kind, &found->metadata.name);
        *slot = found;
    }
    return *slot;
}

static const char *name_of(const reference *found) {
    return found ? found->metadata.name : "";
}

static void check_geometry(node entry, const node *fields) {
    if (node_exists(fields[KEY_MODEL])) {
        if (node_exists(fields[KEY_MESH])) {
            node_key_error(fields[KEY_MESH], "an object has a 'mesh' or a 'model', not both");
        }
        return;
    }
    bool has_a_use = node_exists(fields[KEY_NAME]) || node_exists(fields[KEY_CHILDREN]) ||
                     node_exists(fields[KEY_TAGS]) || node_exists(fields[KEY_PROPERTIES]);
    if (node_exists(fields[KEY_MESH])) {
        require_field(entry, fields[KEY_MATERIAL], "material", "\"materials/red.material\"");
    } else if (node_exists(fields[KEY_MATERIAL]) || !has_a_use) {
        require_field(entry, fields[KEY_MESH], "mesh", "\"meshes/sphere.mesh\"");
    }
    for (int key = KEY_CLIP; key < KEY_COUNT; key++) {
        if (node_exists(fields[key])) {
            node_key_error(fields[key], "only an object with a 'model' can have this");
            return;
        }
    }
}

// Sets the flag when the key differs from its default.
static void read_flag(node value, bool usual, unsigned flag, scene_object *object) {
    bool given = usual;
    get_boolean(value, &given);
    object->flags |= given != usual ? flag : 0;
}

static void read_model_keys(arena *memory, const node *fields, const reference *model, scene_object *object) {
    object->flags |= OBJECT_HAS_MODEL;
    object->model = model->metadata.name;
    if (node_exists(fields[KEY_CLIP]) && model->good) {
        object->clip = read_clip(memory, fields[KEY_CLIP], &model->metadata);
    }
    get_float(fields[KEY_TIME], &object->time);
    get_float(fields[KEY_SPEED], &object->speed);
    read_flag(fields[KEY_LOOP], true, OBJECT_PLAYS_ONCE, object);
    read_flag(fields[KEY_LIGHTS], true, OBJECT_LIGHTS_OFF, object);
    read_flag(fields[KEY_LIGHT_SHADOWS], false, OBJECT_LIGHTS_CAST, object);
    if (!node_exists(fields[KEY_CLIP]) && object->time != 0) {
        node_key_warning(fields[KEY_TIME], "this does nothing without a 'clip'; clip = 1 is the model's first");
    }
}

static const scene_object default_object = {
    .name = "", .mesh = "", .material = "", .model = "", .clip = "", .speed = 1, .scale = { 1, 1, 1 }
};

static void add_to_index(object_reader *reader, node place, const mesh_bounds *bounds, const object_state *state,
                         scene_object *object) {
    scene_object prototype = default_object;
    prototype.mesh = object->mesh;
    prototype.material = object->material;
    prototype.model = object->model;
    prototype.values = object->values;
    prototype.parts = object->parts;
    prototype.visibility = object->visibility;
    prototype.hidden_nodes = object->hidden_nodes;
    prototype.flags = object->flags & (OBJECT_HAS_MODEL | OBJECT_HAS_VALUES | OBJECT_HAS_PARTS | OBJECT_HAS_VISIBILITY |
                                       OBJECT_HAS_HIDDEN_NODES);
    reader->prototype.size = 0;
    write_object(&reader->prototype, reader->strings, &prototype);
    object->flags |= OBJECT_IS_INDEXED;
    if (!statics_add(&reader->result.statics, buffer_span(&reader->prototype), &state->transform, bounds)) {
        node_error(place, "a static object is too large, or too far away, for a float to hold");
    }
}

// False for a mesh or a model that has to be posed or lit anew in every frame.
static bool can_be_indexed(node mesh, reference *shown, const scene_object *object) {
    if (shown->good && !shown->imported) {
        shown->imported = true;
        shown->good = import_mesh_metadata(mesh, &shown->metadata);
    }
    return shown->good && shown->metadata.is_rigid && !*object->clip;
}

static bool is_player(const object_reader *reader, const char *name) {
    return reader->player_search.wrong && strcmp(name, reader->player_search.wrong) == 0;
}

// `place` is where the object's name comes from.
static void match_player(object_reader *reader, node place, const scene_object *object) {
    if (!reader->player_search.wrong || !node_exists(place)) {
        return;
    }
    if (!is_player(reader, object->name)) {
        suggestion_offer(&reader->player_search, object->name);
    } else if (node_exists(reader->player_name)) {
        node_error(place, "'%s' is the player's name, and another object has it too", object->name);
        node_key_note(reader->player_name, "the other is here");
    } else {
        reader->player_name = place;
        reader->result.player = reader->result.count;
        if (object->flags & OBJECT_IS_STATIC) {
            node_error(place, "the player moves, so it cannot be static");
        }
    }
}

// A node is static unless something moves it, and any other object is if its parent is.
static bool is_static_by_default(const object_reader *reader, const object_state *parent, const level_node *base) {
    if (!base) {
        return parent && parent->is_static;
    }
    bool is_static = true;
    level_flag(base, "static", &is_static);
    return is_static && !base->is_animated && (!parent || parent->is_static) && !is_player(reader, base->name);
}

static object_state attach_to_parent(const object_reader *reader, const node *fields, const object_state *parent,
                                     const level_node *base, scene_object *object) {
    object_state self = { .index = reader->result.count, .is_static = is_static_by_default(reader, parent, base) };
    if (base) {
        self.is_hidden = base->hidden;
        level_flag(base, "hidden", &self.is_hidden);
    }
    get_boolean(fields[KEY_HIDDEN], &self.is_hidden);
    object->flags |= self.is_hidden ? OBJECT_IS_HIDDEN : 0;
    self.is_hidden |= parent && parent->is_hidden;
    get_boolean(fields[KEY_STATIC], &self.is_static);
    if (self.is_static && parent && !parent->is_static) {
        node_key_error(fields[KEY_STATIC], "this would move with its parent, which is not static");
    }
    if (parent) {
        object->flags |= OBJECT_HAS_PARENT;
        object->parent = parent->index;
        self.visibility = parent->visibility;
    }
    read_visibility(fields[KEY_SHADOWS], fields[KEY_VIEWS], reader->level, base, &self.visibility);
    object->visibility = self.visibility;
    object->flags |= self.visibility.views || self.visibility.shadows ? OBJECT_HAS_VISIBILITY : 0;
    object->flags |= self.is_static ? OBJECT_IS_STATIC : 0;
    if (self.is_static || base) {
        self.transform = world_transform_of(object, parent ? &parent->transform : NULL);
    }
    return self;
}

// A `material` stands in for all those of a model or of a level's node.
static void read_values(object_reader *reader, const node *fields, const reference *material, const reference *model,
                        scene_object *object) {
    const reference *source = material ? material : model;
    if (!node_exists(fields[KEY_UNIFORMS]) || (source ? !source->good : node_exists(fields[KEY_MESH]))) {
        return;
    }
    const text_list *own = model                              ? &model->metadata.materials
                           : object->flags & OBJECT_HAS_PARTS ? &reader->level->model.materials
                                                              : &(text_list){ 0 };
    reader->values = (buffer){ reader->memory, reader->values.data, 0, reader->values.capacity };
    read_object_values(fields[KEY_UNIFORMS], material ? &material->metadata.name : own->items,
                       material ? 1 : own->count, &reader->value_cache, &reader->values);
    object->values = buffer_span(&reader->values);
    object->flags |= object->values.size > 0 ? OBJECT_HAS_VALUES : 0;
}

static void read_hide(object_reader *reader, node list, reference *model, scene_object *object) {
    if (!node_exists(list) || !model->good) {
        return;
    }
    model->nodes = model->nodes.items ? model->nodes : level_node_names(reader->memory, &model->metadata);
    if (read_hidden_nodes(list, model->nodes, model->metadata.name)) {
        object->hidden_nodes = read_names(list, reader->strings, &reader->hidden_nodes);
        object->flags |= object->hidden_nodes.count ? OBJECT_HAS_HIDDEN_NODES : 0;
    }
}

// Gives the object's own mesh or model, if it has one.
static reference *read_geometry(object_reader *reader, const node *fields, scene_object *object) {
    reference *mesh = find_reference(reader, fields[KEY_MESH], KIND_MESH);
    reference *model = find_reference(reader, fields[KEY_MODEL], KIND_MODEL);
    reference *material = find_reference(reader, fields[KEY_MATERIAL], KIND_MATERIAL);
    object->mesh = name_of(mesh);
    object->material = name_of(material);
    read_values(reader, fields, material, model, object);
    if (model) {
        read_model_keys(reader->memory, fields, model, object);
        read_hide(reader, fields[KEY_HIDE], model, object);
    }
    return model ? model : mesh;
}

static bool replaces_geometry(const node *fields) {
    return node_exists(fields[KEY_MESH]) || node_exists(fields[KEY_MODEL]);
}

static scene_object object_of_node(const level_node *base, const node *fields) {
    scene_object object = default_object;
    object.name = base->name;
    memcpy(object.position, base->rest.translation, sizeof object.position);
    memcpy(object.quaternion, base->rest.rotation, sizeof object.quaternion);
    memcpy(object.scale, base->rest.scale, sizeof object.scale);
    object.animation = base->animation;
    object.flags = OBJECT_HAS_QUATERNION | (base->animation != MODEL_NONE ? OBJECT_HAS_ANIMATION : 0);
    if (base->parts.count > 0 && !replaces_geometry(fields)) {
        object.parts = base->parts;
        object.flags |= OBJECT_HAS_PARTS | (base->is_deformed ? OBJECT_IS_DEFORMED : 0);
    }
    return object;
}

// Here the keys of a clip steer the animation that the node is part of.
static void read_override(const object_reader *reader, const node *fields, const level_node *base) {
    if (node_exists(fields[KEY_MATERIAL]) && base->parts.count == 0) {
        node_key_error(fields[KEY_MATERIAL], "'%s' has no mesh of its own", base->name);
    }
    bool is_animated = base->animation != MODEL_NONE;
    for (int key = is_animated ? KEY_LIGHTS : KEY_CLIP; key < KEY_COUNT; key++) {
        if (node_exists(fields[key])) {
            node_key_error(fields[key], key < KEY_LIGHTS ? "no clip moves '%s'" : "'%s' has no 'model'", base->name);
        }
    }
    if (is_animated) {
        scene_animation *animation = &reader->level->animations[base->animation];
        bool loops = !animation->once;
        if (node_exists(fields[KEY_CLIP])) {
            animation->clip = read_clip(reader->memory, fields[KEY_CLIP], &reader->level->model);
        }
        get_float(fields[KEY_TIME], &animation->time);
        get_float(fields[KEY_SPEED], &animation->speed);
        get_boolean(fields[KEY_LOOP], &loops);
        animation->once = !loops;
    }
}

// An object comes from an entry of the scene, or from a node of the level, or from both.
static object_state read_object(object_reader *reader, node entry, const object_state *parent, const level_node *base,
                                node *children) {
    node fields[KEY_COUNT];
    bool keys_known = read_fields(entry, &reader->keys, fields);
    if (base && !replaces_geometry(fields)) {
        read_override(reader, fields, base);
    } else if (keys_known) {
        check_geometry(entry, fields);
    }
    scene_object object = base ? object_of_node(base, fields) : default_object;
    get_string(fields[KEY_NAME], &object.name);
    reference *shown = read_geometry(reader, fields, &object);
    read_placement(fields[KEY_POSITION], fields[KEY_ROTATION], fields[KEY_SCALE], &object);
    object.tags = read_names(fields[KEY_TAGS], reader->strings, &reader->tags);
    object.properties = read_properties(fields[KEY_PROPERTIES], base, reader->strings, &reader->properties);
    object.flags |= (object.tags.count ? OBJECT_HAS_TAGS : 0) | (object.properties.count ? OBJECT_HAS_PROPERTIES : 0);

    object_state self = attach_to_parent(reader, fields, parent, base, &object);
    bool stays = self.is_static && !self.is_hidden;
    if (stays && shown && can_be_indexed(fields[KEY_MESH], shown, &object)) {
        add_to_index(reader, entry, &shown->metadata.bounds, &self, &object);
    } else if (stays && base && object.flags & OBJECT_HAS_PARTS && !base->is_deformed) {
        add_to_index(reader, reader->level->source, &base->bounds, &self, &object);
    }
    match_player(reader, base && !node_exists(entry) ? reader->level->source : fields[KEY_NAME], &object);
    *children = fields[KEY_CHILDREN];
    bool is_findable = base || node_exists(fields[KEY_NAME]) || object.tags.count || object.properties.count;
    if (!(object.flags & OBJECT_IS_INDEXED) || is_findable || node_exists(*children)) {
        write_object(&reader->result.records, reader->strings, &object);
        reader->result.count++;
    }
    return self;
}

static void read_list(object_reader *reader, node list, const object_state *parent) {
    size_t count = 0;
    if (!get_list(list, &count)) {
        reader->player_search.wrong = NULL; // it may be in there
        return;
    }
    for (size_t i = 0; i < count; i++) {
        if (parent || !level_is_overridden_by(reader->level, item_at(list, i))) {
            node children;
            object_state state = read_object(reader, item_at(list, i), parent, NULL, &children);
            read_list(reader, children, &state);
        }
    }
}

// The nodes come first, so that each is the object of its own number.
static void read_level(object_reader *reader) {
    level_node *nodes = reader->level->nodes;
    node *children = ARENA_NEW(reader->memory, node, reader->level->node_count);
    for (uint32_t i = 0; i < reader->level->node_count; i++) {
        const object_state *parent = nodes[i].parent == MODEL_NONE ? NULL : &nodes[nodes[i].parent].state;
        nodes[i].state = read_object(reader, nodes[i].entry, parent, &nodes[i], &children[i]);
    }
    for (uint32_t i = 0; i < reader->level->node_count; i++) {
        read_list(reader, children[i], &nodes[i].state);
    }
}

scene_objects read_scene_objects(build_context *context, node list, node player, imported_level *level,
                                 string_table *strings) {
    arena *memory = context->memory;
    object_reader reader = {
        .memory = memory,
        .strings = strings,
        .level = level,
        .keys = { .group = "object", .names = object_keys, .count = KEY_COUNT },
        .tags.memory = memory,
        .hidden_nodes.memory = memory,
        .properties.memory = memory,
        .prototype.memory = memory,
        .result = { .player = SCENE_NO_PLAYER, .records.memory = memory, .statics = statics_start(memory) },
    };
    get_string(player, &reader.player_search.wrong);
    read_level(&reader);
    read_list(&reader, list, NULL);
    if (reader.player_search.wrong && reader.result.player == SCENE_NO_PLAYER) {
        node_error(player, "no object is named '%s'%s", reader.player_search.wrong,
                   suggestion_hint(&reader.player_search, memory));
    }
    return reader.result;
}
