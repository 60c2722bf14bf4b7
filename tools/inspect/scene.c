#include "inspect/inspection.h"

#include "format/object_values.h"
#include "format/scene.h"
#include "inspect/settings.h"

#include <string.h>

// How many static objects each prototype stands for.
static uint32_t *count_copies(arena *memory, const scene_view *scene) {
    uint32_t *counts = ARENA_NEW(memory, uint32_t, scene->prototypes.count);
    for (size_t i = 0; i < scene->statics.instance_count; i++) {
        static_instance instance;
        static_basis basis;
        memcpy(&instance, scene->statics.instances.data + i * sizeof instance, sizeof instance);
        memcpy(&basis, scene->statics.bases.data + instance.basis * sizeof basis, sizeof basis);
        counts[basis.prototype]++;
    }
    return counts;
}

static void put_property(json_writer *json, const scene_property *property) {
    if (property->type == PROPERTY_STRING) {
        json_string(json, property->name, property->text);
    } else if (property->type == PROPERTY_BOOLEAN) {
        json_boolean(json, property->name, scene_property_number(property, 0) != 0);
    } else if (property->type == PROPERTY_NUMBER) {
        json_double(json, property->name, scene_property_number(property, 0));
    } else {
        json_begin_array(json, property->name);
        for (size_t i = 0; i < property->numbers.size / sizeof(double); i++) {
            json_double(json, NULL, scene_property_number(property, i));
        }
        json_end_array(json);
    }
}

static void put_properties(json_writer *json, const char *key, const scene_view *scene, scene_list properties) {
    json_begin_object(json, key);
    blob_reader reader = reader_on(properties.bytes);
    for (uint32_t i = 0; i < properties.count; i++) {
        scene_property property;
        scene_read_property(scene, &reader, &property);
        put_property(json, &property);
    }
    json_end_object(json);
}

static void put_names(json_writer *json, const char *key, const scene_view *scene, scene_list names) {
    json_begin_array(json, key);
    blob_reader reader = reader_on(names.bytes);
    for (uint32_t i = 0; i < names.count; i++) {
        json_string(json, NULL, scene_read_name(scene, &reader, "name"));
    }
    json_end_array(json);
}

static void put_values(json_writer *json, byte_span values) {
    json_begin_object(json, "uniforms");
    blob_reader reader = reader_on(values);
    object_value value;
    while (object_value_read(&reader, &value)) {
        json_uniform(json, value.name, value.type, value.words);
    }
    json_end_object(json);
}

typedef void list_writer(json_writer *json, const char *key, const scene_view *scene, scene_list list);

// JSON is also the plainest way to say these in words.
static void explain_list(buffer *out, const char *label, list_writer *write, const scene_view *scene, scene_list list) {
    if (list.count > 0) {
        buffer text = { .memory = out->memory };
        write(&(json_writer){ .out = &text }, NULL, scene, list);
        put_line(out, "%s%s", label, buffer_text(&text));
    }
}

static void explain_view(buffer *out, const scene_view *scene) {
    for (const setting_row *row = view_schema.rows; row < view_schema.rows + view_schema.count; row++) {
        if (setting_starts_group(&view_schema, row)) {
            const char *text = settings_text(out, scene, &view_schema, row->group, &scene->settings);
            put_line(out, "  %-10s %s", *row->group ? row->group : "view", *text ? text : "the defaults");
        }
    }
    explain_list(out, "  post       ", put_names, scene, scene->post);
    blob_reader reader = reader_on(scene->lights.bytes);
    for (uint32_t i = 0; i < scene->lights.count; i++) {
        light_settings light;
        scene_read_light(scene, &reader, &light);
        put_line(out, "  light %-4u %s", i + 1, settings_text(out, scene, &light_schema, "", &light));
    }
}

static void put_cameras(json_writer *json, const char *key, const scene_view *scene, scene_list cameras) {
    json_begin_array(json, key);
    blob_reader reader = reader_on(cameras.bytes);
    for (uint32_t i = 0; i < cameras.count; i++) {
        scene_camera camera;
        scene_read_camera(scene, &reader, &camera);
        json_string(json, NULL, camera.name);
    }
    json_end_array(json);
}

static void put_animations(json_writer *json, const char *key, const scene_view *scene, scene_list animations) {
    json_begin_array(json, key);
    blob_reader reader = reader_on(animations.bytes);
    for (uint32_t i = 0; i < animations.count; i++) {
        scene_animation animation;
        scene_read_animation(scene, &reader, &animation);
        json_begin_object(json, NULL);
        json_string(json, "clip", animation.clip);
        json_float(json, "time", animation.time);
        json_float(json, "speed", animation.speed);
        json_boolean(json, "loop", !animation.once);
        json_end_object(json);
    }
    json_end_array(json);
}

static void put_visibility(json_writer *json, scene_visibility visibility) {
    if (visibility.shadows == SCENE_SHADOWS_ONLY) {
        json_string(json, "shadows", "only");
    } else {
        json_boolean(json, "shadows", visibility.shadows == SCENE_SHADOWS_ON);
    }
    json_begin_array(json, "views");
    for (unsigned group = 0; group < SCENE_VIEW_GROUPS; group++) {
        if (!visibility.views || visibility.views >> group & 1) {
            json_count(json, NULL, group + 1);
        }
    }
    json_end_array(json);
}

// A key that the first format lacks is left out where it has its default.
static void put_optional_keys(json_writer *json, const scene_view *scene, const scene_object *object) {
    if (*object->clip) {
        json_string(json, "clip", object->clip);
        json_float(json, "time", object->time);
        json_float(json, "speed", object->speed);
        json_boolean(json, "loop", !(object->flags & OBJECT_PLAYS_ONCE));
    }
    if (object->flags & OBJECT_HAS_VISIBILITY) {
        put_visibility(json, object->visibility);
    }
    if (object->hidden_nodes.count > 0) {
        put_names(json, "hide", scene, object->hidden_nodes);
    }
    if (object->flags & OBJECT_HAS_ANIMATION) {
        json_count(json, "animation", object->animation);
    }
    if (object->flags & OBJECT_LIGHTS_OFF) {
        json_boolean(json, "lights", false);
    }
    if (object->flags & OBJECT_LIGHTS_CAST) {
        json_boolean(json, "light_shadows", true);
    }
    if (object->values.size > 0) {
        put_values(json, object->values);
    }
    if (object->tags.count > 0) {
        put_names(json, "tags", scene, object->tags);
    }
    if (object->properties.count > 0) {
        put_properties(json, "properties", scene, object->properties);
    }
}

static const char *geometry(const buffer *out, const scene_object *object) {
    const char *shape = *object->model ? object->model : object->mesh;
    if (object->flags & OBJECT_HAS_PARTS) {
        shape = arena_format(out->memory, "the meshes of the level's node %u", object->parts.node + 1);
    }
    if (!*shape) {
        return "nothing to draw";
    }
    return *object->material ? arena_format(out->memory, "%s with %s", shape, object->material) : shape;
}

static void explain_object(buffer *out, const scene_view *scene, const scene_object *object, uint32_t index) {
    put_line(out, "  %-10s %s%s%s%s%s", index == scene->player ? "player" : "object", object->name,
             *object->name ? ": " : "", geometry(out, object), object->flags & OBJECT_IS_STATIC ? ", static" : "",
             object->flags & OBJECT_IS_HIDDEN ? ", hidden" : "");
    bool has_quaternion = object->flags & OBJECT_HAS_QUATERNION;
    put_line(out, "             position %s, rotation %s, scale %s", vector_text(out, object->position, 3),
             has_quaternion ? vector_text(out, object->quaternion, 4) : vector_text(out, object->rotation, 3),
             vector_text(out, object->scale, 3));
    if (object->parent != SCENE_NO_PARENT) {
        put_line(out, "             a child of the object %u above", index - object->parent);
    }
    buffer keys = { .memory = out->memory };
    put_optional_keys(&(json_writer){ .out = &keys }, scene, object);
    if (keys.size > 0) {
        put_line(out, "             %s", buffer_text(&keys));
    }
}

static void put_words(buffer *out, const scene_view *scene) {
    explain_view(out, scene);
    if (*scene->level.model) {
        put_line(out, "  level      %s, whose nodes are the first %u objects", scene->level.model,
                 scene->level.node_count);
        explain_list(out, "             cameras ", put_cameras, scene, scene->level.cameras);
        explain_list(out, "             playing ", put_animations, scene, scene->level.animations);
    }
    scene_object object;
    blob_reader reader = reader_on(scene->objects);
    for (uint32_t i = 0; i < scene->object_count; i++) {
        scene_read_object(scene, &reader, &object);
        explain_object(out, scene, &object, i);
    }
    const uint32_t *copies = count_copies(out->memory, scene);
    reader = reader_on(scene->prototypes.bytes);
    for (uint32_t i = 0; i < scene->prototypes.count; i++) {
        scene_read_object(scene, &reader, &object);
        put_line(out, "  static     %u of %s", copies[i], geometry(out, &object));
    }
}

static void put_geometry(json_writer *json, const scene_object *object) {
    json_string(json, "mesh", object->mesh);
    json_string(json, "material", object->material);
    if (*object->model) {
        json_string(json, "model", object->model);
    }
    if (object->flags & OBJECT_HAS_PARTS) {
        json_count(json, "level_node", object->parts.node);
    }
}

static void put_object(json_writer *json, const scene_view *scene, const scene_object *object) {
    json_string(json, "name", object->name);
    put_geometry(json, object);
    json_floats(json, "position", object->position, 3);
    json_floats(json, "rotation", object->rotation, 3);
    json_floats(json, "scale", object->scale, 3);
    if (object->flags & OBJECT_HAS_QUATERNION) {
        json_floats(json, "quaternion", object->quaternion, 4);
    }
    if (object->parent != SCENE_NO_PARENT) {
        json_count(json, "parent", object->parent);
    }
    if (object->flags & OBJECT_IS_STATIC) {
        json_boolean(json, "static", true);
    }
    if (object->flags & OBJECT_IS_HIDDEN) {
        json_boolean(json, "hidden", true);
    }
    put_optional_keys(json, scene, object);
}

static void put_objects(json_writer *json, const scene_view *scene) {
    scene_object object;
    json_begin_array(json, "objects");
    blob_reader reader = reader_on(scene->objects);
    for (uint32_t i = 0; i < scene->object_count; i++) {
        scene_read_object(scene, &reader, &object);
        json_begin_object(json, NULL);
        put_object(json, scene, &object);
        json_boolean(json, "player", i == scene->player);
        json_end_object(json);
    }
    json_end_array(json);

    const uint32_t *copies = count_copies(json->out->memory, scene);
    json_begin_array(json, "static");
    reader = reader_on(scene->prototypes.bytes);
    for (uint32_t i = 0; i < scene->prototypes.count; i++) {
        scene_read_object(scene, &reader, &object);
        json_begin_object(json, NULL);
        put_geometry(json, &object);
        json_count(json, "count", copies[i]);
        json_end_object(json);
    }
    json_end_array(json);
}

static void put_json(json_writer *json, const scene_view *scene) {
    settings_json(json, scene, &view_schema, &scene->settings);
    put_names(json, "post", scene, scene->post);
    json_begin_array(json, "lights");
    blob_reader reader = reader_on(scene->lights.bytes);
    for (uint32_t i = 0; i < scene->lights.count; i++) {
        light_settings light;
        scene_read_light(scene, &reader, &light);
        json_begin_object(json, NULL);
        settings_json(json, scene, &light_schema, &light);
        json_end_object(json);
    }
    json_end_array(json);
    if (*scene->level.model) {
        json_string(json, "level", scene->level.model);
        put_cameras(json, "cameras", scene, scene->level.cameras);
        put_animations(json, "animations", scene, scene->level.animations);
    }
    put_objects(json, scene);
}

bool inspect_scene(blob_reader *reader, inspection *how) {
    settings_name_values(how, &view_schema);
    settings_name_values(how, &light_schema);
    scene_view scene;
    if (!scene_parse(reader, &scene)) {
        return false;
    }
    if (how->words) {
        put_words(how->words, &scene);
    }
    if (how->words && scene.bake) {
        put_line(how->words, "  bake       %s", scene.bake);
    }
    if (how->json && scene.bake) {
        json_string(how->json, "bake", scene.bake);
    }
    if (how->json) {
        put_json(how->json, &scene);
    }
    return true;
}
