// Which shadow maps a frame draws, and how they share the atlas.
#include "engine.h"
#include "render/shadows.h"
#include "support/engine/test_project.h"
#include "support/unit.h"

static kiln_engine *engine;
static kiln_view view;
static kiln_lamp lamp;
static kiln_renderable cube;

// A point light at the origin, which the camera sees.
static void start(void) {
    engine = open_test_project();
    lamp = (kiln_lamp){ .color = { 1, 1, 1 }, .intensity = 1, .range = 10, .shadows = true };
    view = (kiln_view){ .camera.position = { 0, 0, 20 }, .lamps = &lamp, .lamp_count = 1 };
    cube = (kiln_renderable){ .mesh = kiln_load_mesh(engine, "cube.mesh"),
                              .material = kiln_load_material(engine, "flat.material") };
}

static void draw_cube(float x) {
    float transform[16];
    kiln_make_transform(&(kiln_placement){ .position = { x, 0, 0 } }, transform);
    ck_assert(kiln_draw(engine, &cube, transform));
}

static uint32_t end_frame(void) {
    ck_assert_msg(kiln_end_frame(engine), "%s", kiln_error(engine));
    return kiln_get_stats(engine).shadow_maps_drawn;
}

// Draws two cubes on the X axis, and gives the number of maps that took.
static uint32_t maps_for(float first, float second) {
    ck_assert(kiln_begin_frame(engine, &view));
    draw_cube(first);
    draw_cube(second);
    return end_frame();
}

START_TEST(only_the_faces_whose_casters_have_moved_are_drawn_again) {
    start();
    ck_assert_uint_eq(maps_for(3, -3), 6);
    ck_assert_uint_eq(maps_for(-3, 3), 0);
    ck_assert_uint_eq(maps_for(4, -3), 1);
    ck_assert_uint_eq(maps_for(5, -5), 2);
    ck_assert_uint_eq(maps_for(11, -5), 1);
    ck_assert_uint_eq(maps_for(12, -5), 0); // it is out of reach
    lamp.position[1] = 0.001F;
    ck_assert_uint_eq(maps_for(12, -5), 6);
    kiln_close(engine);
}

START_TEST(maps_outlast_a_flicker_a_change_of_time_and_looking_away) {
    start();
    lamp.range = 0;
    maps_for(3, -3);
    lamp.intensity = 0.6F;
    view.time = 1;
    ck_assert_uint_eq(maps_for(3, -3), 0);
    view.camera = (kiln_camera){ .position = { 0, 0, 900 }, .target = { 0, 0, 901 } };
    ck_assert_uint_eq(maps_for(3, -3), 0);
    ck_assert_uint_eq(engine->render.shadowed.count, 0);
    view.camera = (kiln_camera){ .position = { 0, 5, 20 } };
    ck_assert_uint_eq(maps_for(3, -3), 0);
    kiln_close(engine);
}

START_TEST(the_suns_maps_are_kept_while_the_camera_and_the_casters_are_still) {
    start();
    view.lamp_count = 0;
    view.light.shadows = true;
    ck_assert_uint_eq(maps_for(3, -3), 4);
    ck_assert_uint_eq(maps_for(3, -3), 0);
    ck_assert_uint_gt(maps_for(4, -3), 0);
    view.light.direction[0] = 1;
    ck_assert_uint_eq(maps_for(4, -3), 4);
    kiln_close(engine);
}

START_TEST(the_suns_maps_are_mostly_kept_while_the_camera_walks) {
    start();
    view.lamp_count = 0;
    view.light.shadows = true;
    maps_for(3, -3);
    uint32_t drawn = 0;
    for (int step = 0; step < 100; step++) {
        view.camera.position[0] = view.camera.target[0] = 0.05F * (float)step;
        drawn += maps_for(3, -3);
    }
    ck_assert(drawn > 0 && drawn < 4 * 100 / 5);
    kiln_close(engine);
}

// A field of 400 cubes under a spot light, of which the two at opposite corners are `height` above the rest. This gives
// how many instances the frame drew, and the view sees none.
static uint32_t casters_drawn_for_field(float height) {
    lamp = (kiln_lamp){
        .type = KILN_LAMP_SPOT, .position[1] = 40, .color[0] = 1, .intensity = 1, .range = 99, .shadows = true
    };
    cube.visibility.shadows = KILN_SHADOWS_ONLY;
    ck_assert(kiln_begin_frame(engine, &view));
    for (int row = 0; row < 20; row++) {
        for (int column = 0; column < 20; column++) {
            float transform[16], y = row == column && row % 19 == 0 ? height : 0;
            kiln_make_transform(&(kiln_placement){ .position = { 3 * (float)column - 28, y, 3 * (float)row - 28 } },
                                transform);
            ck_assert(kiln_draw(engine, &cube, transform));
        }
    }
    size_t before = recording.instances_drawn;
    end_frame();
    return (uint32_t)(recording.instances_drawn - before);
}

START_TEST(a_caster_that_moves_redraws_only_its_neighbours) {
    start();
    write_source("plain.frag", "out vec4 color; void main() { color = vec4(1.0); }");
    write_source("plain.effect", "return { fragment = 'plain.frag' }");
    write_source("plain.material", "return { effect = 'plain.effect' }");
    rebuild_project(engine);
    cube.material = kiln_load_material(engine, "plain.material");
    ck_assert_uint_ge(casters_drawn_for_field(0), 400);
    ck_assert_uint_eq(casters_drawn_for_field(0), 0);
    uint32_t drawn = casters_drawn_for_field(0.1F);
    ck_assert(drawn >= 2 && drawn < 25);
    kiln_close(engine);
}

START_TEST(an_object_that_casts_no_shadow_moves_freely_and_an_unseen_one_casts) {
    start();
    cube.visibility.shadows = KILN_SHADOWS_OFF;
    maps_for(3, -3);
    ck_assert_uint_eq(maps_for(4, -4), 0);
    cube.visibility.shadows = KILN_SHADOWS_ONLY;
    ck_assert_uint_eq(maps_for(4, -4), 2);
    ck_assert_uint_eq(kiln_get_stats(engine).objects_drawn, 0);
    cube.visibility = (kiln_visibility){ .views = 2 };
    ck_assert_uint_eq(maps_for(4, -4), 0);
    kiln_close(engine);
}

static void set_parameter(const char *name, float value) {
    ck_assert(kiln_set_parameter(engine, cube.material, kiln_find_parameter(engine, cube.material, name), &value, 1));
}

static void write_vertex_shader(const char *shift) {
    char text[256];
    snprintf(text, sizeof text,
             "#include \"kiln.glsl\"\nuniform float g_Shift = 0.0;\n"
             "void main() { gl_Position = kiln_to_clip(kiln_to_world(a_position) + %s); }",
             shift);
    write_source("bent.vert", text);
    rebuild_project(engine);
}

START_TEST(a_map_follows_what_shapes_a_caster_and_not_what_colours_it) {
    start();
    write_source("bent.frag", "uniform float g_Shade = 1.0; out vec4 color; void main() { color = vec4(g_Shade); }");
    write_source("bent.effect", "return { vertex = 'bent.vert', fragment = 'bent.frag' }");
    write_source("bent.material", "return { effect = 'bent.effect' }");
    write_vertex_shader("g_Shift");
    cube.material = kiln_load_material(engine, "bent.material");
    maps_for(3, 50);
    set_parameter("g_Shift", 0.1F);
    ck_assert_uint_eq(maps_for(3, 50), 1);
    write_vertex_shader("g_Shift * kiln_time");
    ck_assert_uint_eq(maps_for(3, 50), 1);
    ck_assert_uint_eq(maps_for(3, 50), 0);
    view.time = 1;
    ck_assert_uint_eq(maps_for(3, 50), 1);
    set_parameter("g_Shade", 0.5F);
    ck_assert_uint_eq(maps_for(3, 50), 0);
    write_source("cube.mesh", "return { shape = 'sphere' }");
    rebuild_project(engine);
    ck_assert_uint_eq(maps_for(3, 50), 1);
    kiln_close(engine);
}

// Another figure, far away, comes first if asked for, and so moves this one's place in the table of poses.
static uint32_t maps_for_leg(float time, bool has_company) {
    kiln_figure leg = { .model = kiln_load_model(engine, "leg.gltf"),
                        .pose.play = { .clip = "Bend", .time = time },
                        .lights_off = true };
    float far_away[16];
    kiln_make_transform(&(kiln_placement){ .position = { 100, 0, 0 } }, far_away);
    ck_assert(kiln_begin_frame(engine, &view) && (!has_company || kiln_draw_model(engine, &leg, far_away)) &&
              kiln_draw_model(engine, &leg, NULL));
    return end_frame();
}

START_TEST(a_map_follows_a_pose) {
    start();
    lamp.position[2] = 6;
    maps_for_leg(0.25F, false);
    ck_assert_uint_eq(maps_for_leg(0.25F, true), 0);
    ck_assert_uint_eq(maps_for_leg(0.5F, true), 1);
    kiln_close(engine);
}

static bool overlap(gpu_rectangle first, gpu_rectangle second) {
    return first.x < second.x + second.width && second.x < first.x + first.width &&
           first.y < second.y + second.height && second.y < first.y + first.height;
}

static bool tiles_are_apart_and_inside(void) {
    const gpu_image *atlas = engine->render.atlases[0].depth;
    const shadow_map *maps = engine->render.shadow_maps.items;
    bool good = true;
    for (size_t index = 0; index < engine->render.shadow_maps.count; index++) {
        gpu_rectangle tile = maps[index].tile;
        good &= tile.x + tile.width <= atlas->width && tile.y + tile.height <= atlas->height;
        for (size_t other = 0; other < index; other++) {
            good &= !overlap(tile, maps[other].tile);
        }
    }
    return good;
}

// A row of point lights that runs away from the camera, every 4 units.
static void light_a_corridor(size_t count) {
    static kiln_lamp lamps[200];
    for (size_t index = 0; index < count; index++) {
        lamps[index] = lamp;
        lamps[index].position[2] = 16 - 4 * (float)index;
    }
    view.lamps = lamps;
    view.lamp_count = count;
}

START_TEST(many_lights_and_the_largest_sun_fit_8192_texels_and_the_nearer_are_sharper) {
    recording.capabilities = (gpu_capabilities){ 8192, 2048, 512, .formats = UINT32_MAX };
    start();
    light_a_corridor(32);
    view.light = (kiln_light){ .shadows = true, .shadow_size = 4096 };
    ck_assert_uint_eq(maps_for(3, -3), 4 + 6 * 32);
    const shadowed_light *lights = engine->render.shadowed.items;
    ck_assert_int_gt(lights[0].maps.size, lights[31].maps.size);
    ck_assert(tiles_are_apart_and_inside());
    ck_assert_uint_eq(maps_for(3, -3), 0);
    kiln_close(engine);
}

START_TEST(tiles_never_overlap_as_the_camera_passes_more_lights_than_can_cast) {
    start();
    light_a_corridor(200);
    view.light.shadow_size = 1024;
    uint32_t drawn = 0;
    for (int step = 0; step < 60; step++) {
        view.camera = (kiln_camera){ .position = { 0, 0, 20 - 2 * (float)step }, .target = { 0, 0, -1000 } };
        drawn += maps_for(3, -3);
        ck_assert_uint_eq(engine->render.shadowed.count, KILN_MAX_SHADOWED_LAMPS);
        ck_assert(tiles_are_apart_and_inside());
    }
    ck_assert_uint_lt(drawn, 60 * 6 * KILN_MAX_SHADOWED_LAMPS / 10); // nine in ten are kept
    kiln_close(engine);
}

START_TEST(depth_is_reversed_unless_the_view_is_orthographic_or_an_effect_is_too_old) {
    recording.capabilities = (gpu_capabilities){ 8192, 2048, 512, UINT32_MAX, .reversed_depth = true };
    start();
    maps_for(3, -3);
    ck_assert(recording.pass.reversed_depth && recording.pass.draws[0].pipeline.depth_compare == GPU_GREATER_EQUAL);
    view.camera.height = 20;
    maps_for(3, -3);
    ck_assert(!recording.pass.reversed_depth);
    view.camera.height = 0;
    const loaded_material *material = engine_data_of(engine, KIND_MATERIAL, cube.material.id);
    ((loaded_effect *)material->effect->data)->drawable.can_reverse_depth = false;
    maps_for(3, -3);
    ck_assert(!recording.pass.reversed_depth && recording.pass.draws[0].pipeline.depth_compare == GPU_LESS_EQUAL);
    kiln_close(engine);
}

UNIT_TESTS("engine shadows", only_the_faces_whose_casters_have_moved_are_drawn_again,
           maps_outlast_a_flicker_a_change_of_time_and_looking_away,
           the_suns_maps_are_kept_while_the_camera_and_the_casters_are_still,
           the_suns_maps_are_mostly_kept_while_the_camera_walks, a_caster_that_moves_redraws_only_its_neighbours,
           an_object_that_casts_no_shadow_moves_freely_and_an_unseen_one_casts,
           a_map_follows_what_shapes_a_caster_and_not_what_colours_it, a_map_follows_a_pose,
           many_lights_and_the_largest_sun_fit_8192_texels_and_the_nearer_are_sharper,
           tiles_never_overlap_as_the_camera_passes_more_lights_than_can_cast,
           depth_is_reversed_unless_the_view_is_orthographic_or_an_effect_is_too_old)
