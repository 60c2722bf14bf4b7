#include "document/document.h"
#include "format/scene.h"
#include "support/memory_host.h"
#include "support/unit.h"

static memory_project project;

static build_context *build(const char *text) {
    project_add(&project, "a.mesh.lua", "");
    project_add(&project, "a.material", "");
    project_add(&project, "main.scene", text);
    return project_build(&project, "main.scene");
}

static scene_view built_scene(const char *text) {
    build_context *context = build(text);
    ck_assert_str_eq(diagnostics_text(context), "");
    blob_reader reader = reader_on(built_payload(context, PLATFORM_GL));
    scene_view scene;
    ck_assert_msg(scene_parse(&reader, &scene), "%s", reader.error);
    return scene;
}

static scene_object object_at(const scene_view *scene, size_t index) {
    blob_reader reader = reader_on(scene->objects);
    scene_object object;
    for (size_t i = 0; i <= index; i++) {
        scene_read_object(scene, &reader, &object);
    }
    return object;
}

static void expect_vector(const float *actual, float x, float y, float z) {
    ck_assert_float_eq_tol(actual[0], x, 1e-6F);
    ck_assert_float_eq_tol(actual[1], y, 1e-6F);
    ck_assert_float_eq_tol(actual[2], z, 1e-6F);
}

START_TEST(an_empty_scene_has_a_camera_and_a_light) {
    scene_view scene = built_scene("return {}");
    expect_vector(scene.settings.view.camera.position, 0, 2, 10);
    expect_vector((float[]){ scene.settings.view.camera.fov, scene.settings.view.camera.near_plane,
                             scene.settings.view.camera.far_plane },
                  45, 0.1F, 1000);
    expect_vector(scene.settings.view.light.color, 1, 1, 1);
    ck_assert_uint_eq(scene.object_count, 0);
    ck_assert_uint_eq(scene.player, SCENE_NO_PLAYER);
}

START_TEST(every_setting_is_stored) {
    scene_view scene = built_scene(
        "return { camera = { position = { 1, 2, 3 }, target = { 4, 5, 6 }, fov = 60, near = 1, far = 9 },"
        "background = '#f00', light = { direction = { 0, 3, 4 }, colour = { 2, 1, 0 }, ambient = '#00f' } }");
    expect_vector(scene.settings.view.camera.position, 1, 2, 3);
    expect_vector(scene.settings.view.camera.target, 4, 5, 6);
    expect_vector((float[]){ scene.settings.view.camera.fov, scene.settings.view.camera.near_plane,
                             scene.settings.view.camera.far_plane },
                  60, 1, 9);
    expect_vector(scene.settings.view.background, 1, 0, 0);
    expect_vector(scene.settings.view.light.direction, 0, 0.6F, 0.8F);
    expect_vector(scene.settings.view.light.color, 2, 1, 0);
    expect_vector(scene.settings.view.light.ambient, 0, 0, 1);
}

START_TEST(objects_keep_their_order_and_the_player_is_an_index) {
    scene_view scene = built_scene("return { player = 'me', objects = {"
                                   "{ mesh = './a.mesh.lua', material = 'a.material', scale = 2 },"
                                   "{ name = 'me', mesh = 'a.mesh', material = 'a.material', position = { 1, 2, 3 },"
                                   "  rotation = { 0, 45, 0 }, scale = { -1, 1, 3 } } } }");
    ck_assert_uint_eq(scene.player, 1);
    ck_assert_str_eq(object_at(&scene, 0).name, "");
    ck_assert_str_eq(object_at(&scene, 0).mesh, "a.mesh");
    expect_vector(object_at(&scene, 0).scale, 2, 2, 2);
    expect_vector(object_at(&scene, 1).position, 1, 2, 3);
    expect_vector(object_at(&scene, 1).rotation, 0, 45, 0);
    expect_vector(object_at(&scene, 1).scale, -1, 1, 3);
}

START_TEST(the_keys_of_light_and_picture_are_stored) {
    scene_view scene = built_scene(
        "return { camera = { up = { 0, 0, -2 }, height = 8 }, background = { 1, 2, 3 }, fog = { start = 5 },"
        "light = { shadows = true, shadowDistance = 30, shadowSize = 512 }, exposure = 2, bloom = 0.25,"
        "toneMapping = 'filmic', transparency = 'perPixel', post = { 'a.material' } }");
    const kiln_view *view = &scene.settings.view;
    expect_vector(view->camera.up, 0, 0, -1);
    expect_vector((float[]){ view->camera.height, view->exposure, view->bloom }, 8, 2, 0.25F);
    expect_vector(view->fog.color, 1, 2, 3);
    expect_vector((float[]){ view->fog.density, view->fog.start, view->light.shadow_distance }, 0.02F, 5, 30);
    ck_assert(view->light.shadows && view->light.shadow_size == 512);
    ck_assert(view->tone_mapping == KILN_TONE_FILMIC && view->transparency == KILN_TRANSPARENCY_PER_PIXEL);
    blob_reader reader = reader_on(scene.post.bytes);
    ck_assert_uint_eq(scene.post.count, 1);
    ck_assert_str_eq(scene_read_name(&scene, &reader, ""), "a.material");
}

START_TEST(shadows_reach_past_what_a_distant_camera_looks_at) {
    scene_view scene = built_scene("return { camera = { position = { 0, 0, 200 } }, light = { shadows = true } }");
    ck_assert_float_eq(scene.settings.view.light.shadow_distance, 600);
}

START_TEST(lights_have_defaults) {
    scene_view scene = built_scene("return { lights = { {}, { type = 'spot', position = { 1, 2, 3 }, colour = '#0f0',"
                                   "intensity = 4, range = 9, direction = { 3, 0, 4 }, innerAngle = 10,"
                                   "outerAngle = 20, shadows = true } } }");
    ck_assert_uint_eq(scene.lights.count, 2);
    blob_reader reader = reader_on(scene.lights.bytes);
    light_settings light;
    scene_read_light(&scene, &reader, &light);
    ck_assert(light.lamp.type == KILN_LAMP_POINT && light.lamp.intensity == 1 && light.lamp.range == 0 &&
              !light.lamp.shadows);
    expect_vector(light.lamp.color, 1, 1, 1);
    scene_read_light(&scene, &reader, &light);
    ck_assert(light.lamp.type == KILN_LAMP_SPOT && light.lamp.intensity == 4 && light.lamp.shadows);
    expect_vector(light.lamp.position, 1, 2, 3);
    expect_vector(light.lamp.color, 0, 1, 0);
    expect_vector(light.lamp.direction, 0.6F, 0, 0.8F);
    expect_vector((float[]){ light.lamp.range, light.lamp.inner_angle, light.lamp.outer_angle }, 9, 10, 20);
}

START_TEST(children_follow_their_parent_and_one_can_be_the_player) {
    scene_view scene = built_scene("return { player = 'c', objects = {"
                                   "{ children = { { name = 'b', children = { { name = 'c' } } }, { name = 'd' } } },"
                                   "{ name = 'e', rotation = { 0, 0.71, 0, 0.71 } } } }");
    const uint32_t parents[] = { SCENE_NO_PARENT, 0, 1, 0, SCENE_NO_PARENT };
    ck_assert_uint_eq(scene.object_count, 5);
    for (size_t i = 0; i < 5; i++) {
        ck_assert_uint_eq(object_at(&scene, i).parent, parents[i]);
    }
    ck_assert_uint_eq(scene.player, 2);
    expect_vector(object_at(&scene, 4).quaternion + 1, 0.70710678F, 0, 0.70710678F);
}

#define MANY_OBJECTS(count, fields)                                                                                    \
    "local objects = {}\nfor i = 1, " #count " do\nobjects[i] = { material = 'a.material', " fields " }\nend\nreturn " \
    "{ objects = objects }"

START_TEST(a_hundred_thousand_objects_build) {
    scene_view scene = built_scene(MANY_OBJECTS(100000, "mesh = 'a.mesh', position = { i, 0, 0 }"));
    ck_assert_uint_eq(scene.object_count, 100000);
    expect_vector(object_at(&scene, 99999).position, 100000, 0, 0);
}

START_TEST(a_name_is_stored_once) {
    scene_view scene = built_scene(MANY_OBJECTS(100, "mesh = 'a.mesh', name = 'rock', tags = { 'rock' }"));
    ck_assert_uint_eq(scene.strings.size, sizeof "" + sizeof "rock" + sizeof "a.mesh" + sizeof "a.material");
}

START_TEST(a_missing_asset_is_reported_once) {
    ck_assert_uint_eq(build(MANY_OBJECTS(1000, "mesh = 'b.mesh'"))->diagnostics.count, 1);
}

START_TEST(a_mistake_in_every_object_is_spelt_out_only_for_the_first_few) {
    build_context *context = build(MANY_OBJECTS(1000, "mesh = 'missing' .. i"));
    ck_assert_uint_eq(context->error_count, DOCUMENT_MAX_REPORTS);
    ck_assert_str_eq(context->diagnostics.items[DOCUMENT_MAX_REPORTS].message,
                     "further errors in this file are not shown");
}

UNIT_TESTS("scene builder", an_empty_scene_has_a_camera_and_a_light, every_setting_is_stored,
           objects_keep_their_order_and_the_player_is_an_index, the_keys_of_light_and_picture_are_stored,
           shadows_reach_past_what_a_distant_camera_looks_at, lights_have_defaults,
           children_follow_their_parent_and_one_can_be_the_player, a_hundred_thousand_objects_build,
           a_name_is_stored_once, a_missing_asset_is_reported_once,
           a_mistake_in_every_object_is_spelt_out_only_for_the_first_few)
