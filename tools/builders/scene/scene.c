#include "builders/builders.h"

#include "base/sections.h"
#include "builders/bake/request.h"
#include "builders/scene/level_view.h"
#include "builders/scene/lights.h"
#include "builders/scene/objects.h"
#include "builders/scene/view.h"
#include "document/fields.h"

// The keys that are not in view_schema.
enum {
    KEY_OBJECTS,
    KEY_PLAYER,
    KEY_LIGHTS,
    KEY_POST,
    KEY_LEVEL,
    KEY_LIGHT_SCALE,
    KEY_BAKE,
};
static const char *const scene_keys[] = { "objects", "player", "lights", "post", "level", "lightScale", "bake", NULL };

// The body of the section, or nothing for an empty list.
static buffer read_post_effects(arena *memory, node post, string_table *strings) {
    buffer body = { .memory = memory };
    size_t count = 0;
    if (get_list(post, &count) && count > 0) {
        put_u32(&body, (uint32_t)count);
        for (size_t i = 0; i < count; i++) {
            const char *name = "";
            get_asset(item_at(post, i), KIND_MATERIAL, &name);
            put_u32(&body, string_table_add(strings, name));
        }
    }
    return body;
}

static void put_optional_section(buffer *out, const char *tag, const buffer *body) {
    if (body->size > 0) {
        put_section(out, tag, buffer_span(body));
    }
}

typedef struct {
    string_table strings;
    view_settings settings;
    imported_level level;
    uint32_t followed_camera;
    scene_lights lights;
    scene_objects objects;
    buffer post;
    bake_request bake;
    bool bakes_sun;
} scene_build;

static void put_animations(buffer *out, const imported_level *level, string_table *strings) {
    put_u32(out, level->animation_count);
    for (uint32_t i = 0; i < level->animation_count; i++) {
        const scene_animation *animation = &level->animations[i];
        put_u32(out, string_table_add(strings, animation->clip));
        put_floats(out, (const float[]){ animation->time, animation->speed }, 2);
        put_u8(out, animation->once);
    }
}

static buffer describe_level(arena *memory, scene_build *scene) {
    const imported_level *level = &scene->level;
    buffer body = { .memory = memory };
    if (level->node_count == 0) {
        return body;
    }
    put_u32(&body, string_table_add(&scene->strings, level->model.name));
    put_u32(&body, level->node_count);
    put_u32(&body, scene->followed_camera);
    put_u32(&body, scene->lights.followed_sun);
    put_animations(&body, level, &scene->strings);
    write_light_nodes(&body, &scene->lights, level);
    put_u32(&body, level->camera_count);
    for (uint32_t i = 0; i < level->camera_count; i++) {
        const imported_camera *camera = &level->cameras[i];
        put_u32(&body, string_table_add(&scene->strings, level_owner(level, camera->node)->name));
        put_u32(&body, camera->node);
        put_floats(&body, (const float[]){ camera->fov, camera->height, camera->near_plane, camera->far_plane }, 4);
    }
    return body;
}

static void write_scene(build_context *context, scene_build *scene) {
    buffer level_body = describe_level(context->memory, scene);
    buffer *out = &context->payloads[PLATFORM_ANY];
    settings_write(out, &view_schema, 0, SCENE_HEAD_SETTINGS, &scene->settings);
    put_u32(out, scene->objects.count);
    put_u32(out, scene->objects.player);
    put_section(out, SCENE_TAG_STRINGS, buffer_span(&scene->strings.bytes));
    open_section section = section_begin(out, SCENE_TAG_VIEW);
    settings_write(out, &view_schema, SCENE_HEAD_SETTINGS, view_schema.count, &scene->settings);
    section_end(out, section);
    write_lights(out, &scene->lights);
    put_optional_section(out, SCENE_TAG_POST, &scene->post);
    put_optional_section(out, SCENE_TAG_LEVEL, &level_body);
    put_section(out, SCENE_TAG_OBJECTS, buffer_span(&scene->objects.records));
    statics_write(&scene->objects.statics, out);
}

// The level's objects come first, since its camera and lights stand where the scene's overrides put them.
static void read_scene(build_context *context, node root, scene_build *scene) {
    settings_reader reader;
    settings_reader_start(&reader, &view_schema, "", "scene", scene_keys);
    bool keys_known = settings_reader_read(&reader, root, &scene->strings, &scene->settings);
    const node *fields = reader.fields;
    scene->bake = bake_request_read(context->memory, fields[KEY_BAKE]);
    bool has_bake = node_exists(scene->bake.source);
    // A shard builds a scene only to trace its share of the bake.
    context->is_provisional = context->shard_count && !has_bake;
    if (context->is_provisional) {
        return;
    }
    // Without the level, or with a wrong name, each override would be reported as an object that lacks a mesh.
    if (!level_import(fields[KEY_LEVEL], &scene->level) || !level_match_entries(&scene->level, fields[KEY_OBJECTS])) {
        return;
    }
    // A misspelt 'objects' would leave the player unfound too.
    node player = keys_known ? fields[KEY_PLAYER] : (node){ 0 };
    scene->objects = read_scene_objects(context, fields[KEY_OBJECTS], player, &scene->level, &scene->strings);
    scene->lights = read_scene_lights(context->memory, fields[KEY_LIGHTS], fields[KEY_LIGHT_SCALE], has_bake,
                                      &scene->level, &scene->strings);
    node sun = settings_reader_field(&reader, "light");
    scene->bakes_sun = has_bake && sun_is_baked(&scene->lights, &scene->level, sun);
    scene->settings.view.light.shadows = scene->bakes_sun;
    start_sun(&scene->lights, &scene->level, sun, &scene->settings.view.light);
    read_scene_view(&reader, root, &scene->level, &scene->strings, &scene->settings, &scene->followed_camera);
    scene->post = read_post_effects(context->memory, fields[KEY_POST], &scene->strings);
    if (context->error_count == 0) {
        level_check_exposure(&scene->level, &scene->lights, &scene->settings.view);
    }
}

static void emit_bake(build_context *context, scene_build *scene) {
    for (size_t i = 0; i < scene->lights.list.count; i++) {
        const scene_light *light = &scene->lights.list.items[i];
        if (light->is_baked && !light->is_carried) {
            bake_request_add_light(context->memory, &scene->bake, &light->settings.lamp);
        }
    }
    bake_request_emit(&scene->bake, scene->bakes_sun, &context->payloads[PLATFORM_ANY]);
}

void build_scene(build_context *context) {
    node root;
    if (!document_load(context, &context->source, &root)) {
        return;
    }
    scene_build scene = { .strings = string_table_start(context->memory) };
    settings_start(&view_schema, &scene.settings);
    read_scene(context, root, &scene);
    if (!node_exists(scene.bake.source)) {
        document_release(root);
    }
    if (context->error_count > 0 || context->is_provisional) {
        return;
    }
    write_scene(context, &scene);
    if (node_exists(scene.bake.source)) {
        emit_bake(context, &scene);
    }
}
