#include "engine.h"
#include "support/engine/test_data.h"
#include "support/unit.h"

#include <math.h>

// At the origin, looking along -Z: at depth d the picture spans -d to d each way.
static const kiln_view VIEW = { .camera = { .fov = 90, .near_plane = 1, .far_plane = 1000 } };

static bool add_at(kiln_engine *engine, loaded_mesh *mesh, const drawable_material *material, float x, float z) {
    float transform[16];
    kiln_make_transform(&(kiln_placement){ .position = { x, 0, z } }, transform);
    return engine_add_object(engine, &(render_object){ .mesh = mesh, .material = material, .transform = transform });
}

static loaded_mesh *cube_of(kiln_engine *engine) {
    return engine_data_of(engine, KIND_MESH, kiln_load_mesh(engine, "cube").id);
}

// Copies, which a test may change.
static void copy_paint(kiln_engine *engine, drawable_effect *effect, drawable_material *material) {
    const loaded_material *paint = engine_data_of(engine, KIND_MATERIAL, kiln_load_material(engine, "paint").id);
    *effect = *paint->drawable.effect;
    *material = paint->drawable;
    material->effect = effect;
}

START_TEST(each_view_culls_the_frames_objects_for_itself) {
    kiln_engine *engine = open_test_engine();
    drawable_effect effect;
    drawable_material paint;
    copy_paint(engine, &effect, &paint);
    kiln_view backwards = VIEW;
    backwards.camera.target[2] = 1;
    ck_assert(kiln_begin_frame(engine, &VIEW) && add_at(engine, cube_of(engine), &paint, 1, -10) &&
              add_at(engine, cube_of(engine), &paint, 2, 10) && kiln_add_view(engine, &backwards) &&
              kiln_end_frame(engine));
    ck_assert_uint_eq(kiln_get_stats(engine).objects_drawn, 2);
    ck_assert_uint_eq(kiln_get_stats(engine).objects_culled, 2);
    ck_assert_uint_eq(recording.pass.draws[0].instance_count, 1);
    ck_assert_float_eq(recorded_instance(recording.pass.draws, 0)[3], 2);
    kiln_close(engine);
}
END_TEST

START_TEST(cut_outs_are_drawn_from_the_nearest_to_the_farthest_in_one_call) {
    static const float given[] = { -30, -10, -50, -20, -40 };
    kiln_engine *engine = open_test_engine();
    drawable_effect effect;
    drawable_material leaves;
    copy_paint(engine, &effect, &leaves);
    effect.discards = true;
    ck_assert(kiln_begin_frame(engine, &VIEW));
    for (size_t index = 0; index < 5; index++) {
        ck_assert(add_at(engine, cube_of(engine), &leaves, 0, given[index]));
    }
    ck_assert(kiln_end_frame(engine));
    ck_assert_uint_eq(recording.pass.draws[0].instance_count, 5);
    for (size_t index = 0; index < 5; index++) {
        ck_assert_float_eq(recorded_instance(recording.pass.draws, index)[11], -10 * (float)(index + 1));
    }
    kiln_close(engine);
}

START_TEST(a_row_of_objects_is_culled_exactly_where_it_leaves_the_view) {
    kiln_engine *engine = open_test_engine();
    drawable_effect effect;
    drawable_material paint;
    copy_paint(engine, &effect, &paint);
    loaded_mesh *cube = cube_of(engine);
    bool added = kiln_begin_frame(engine, &VIEW);
    for (int index = -3000; index <= 3000; index++) {
        added &= add_at(engine, cube, &paint, (float)index, -900.5F);
    }
    ck_assert(added && kiln_end_frame(engine));
    // The cubes' far faces are at depth 901, and each reaches half a unit towards the middle.
    ck_assert_uint_eq(kiln_get_stats(engine).objects_drawn, 2 * 901 + 1);
    ck_assert_float_eq(recorded_instance(recording.pass.draws, 0)[3], -901);
    kiln_close(engine);
}
END_TEST

START_TEST(an_object_takes_the_coarsest_level_whose_error_is_within_a_pixel) {
    kiln_engine *engine = open_test_engine();
    drawable_effect effect;
    drawable_material paint;
    copy_paint(engine, &effect, &paint);
    loaded_mesh mesh = *cube_of(engine);
    // In the corners of this picture a length at distance d spans 1.5 * height / d pixels.
    float pixel_at_100 = 100 / (1.5F * (float)engine->window.input.height);
    mesh.level_count = 3;
    for (uint32_t level = 0; level < 3; level++) {
        mesh.levels[level] =
            (mesh_detail){ .triangles = { .count = 30 >> level }, .error = (float)level * pixel_at_100 };
    }
    static const float distances[] = { 201, 100, 101, 5, 200, 900, 150 }; // of the middle; the box reaches 0.5 nearer
    ck_assert(kiln_begin_frame(engine, &VIEW));
    for (size_t index = 0; index < sizeof distances / sizeof *distances; index++) {
        ck_assert(add_at(engine, &mesh, &paint, 0, -distances[index]));
    }
    ck_assert(kiln_end_frame(engine));
    ck_assert_uint_eq(recording.pass.draw_count, 3);
    for (uint32_t level = 0; level < 3; level++) {
        ck_assert_uint_eq(recording.pass.draws[level].elements.count, 30 >> level);
        ck_assert_uint_eq(recording.pass.draws[level].instance_count, level == 1 ? 3 : 2);
    }
    // A camera that trembles where the level changes keeps the one that it had, until it really moves.
    static const float backs[] = { 0.2F, -0.2F, 0.2F, 0.6F };
    for (size_t index = 0; index < sizeof backs / sizeof *backs; index++) {
        kiln_view view = VIEW;
        view.camera.position[2] = view.camera.target[2] = backs[index];
        ck_assert(kiln_begin_frame(engine, &view) && add_at(engine, &mesh, &paint, 0, -100.4F) &&
                  kiln_end_frame(engine));
        ck_assert_uint_eq(recording.pass.draws[0].elements.count, index < 3 ? 30 : 15);
    }
    kiln_close(engine);
}
END_TEST

START_TEST(blended_materials_whose_values_ride_with_the_instances_share_a_draw_in_sorted_order) {
    static const float values[2][4] = { { 7 }, { 8 } };
    kiln_engine *engine = open_test_engine();
    drawable_effect effect;
    drawable_material glass[2];
    for (int index = 0; index < 2; index++) {
        copy_paint(engine, &effect, &glass[index]);
        glass[index].blocks[STAGE_FRAGMENT].size = 0;
        glass[index].values = values[index];
    }
    effect.pipeline.blend = GPU_BLEND_ALPHA;
    effect.value_vectors = 1;
    ck_assert(kiln_begin_frame(engine, &VIEW));
    for (int index = 0; index < 9; index++) {
        ck_assert(add_at(engine, cube_of(engine), &glass[index % 2], 0, (float)(-10 - index)));
    }
    ck_assert(kiln_end_frame(engine));
    ck_assert_uint_eq(recording.pass.draw_count, 1);
    for (size_t index = 0; index < 9; index++) {
        ck_assert_float_eq(recorded_instance(recording.pass.draws, index)[11], (float)index - 18);
        ck_assert_float_eq(recorded_instance(recording.pass.draws, index)[12], values[index % 2][0]);
    }
    kiln_close(engine);
}
END_TEST

static bool draw_with_everything(kiln_engine *engine, const kiln_view *inset, const drawable_material materials[2]) {
    kiln_material post = kiln_load_material(engine, "paint");
    kiln_lamp spot = {
        .type = KILN_LAMP_SPOT, .position = { 0, 5, -10 }, .color = { 1, 1, 1 }, .intensity = 9, .shadows = true
    };
    kiln_view view = VIEW;
    view.light.shadows = true;
    view.lamps = &spot;
    view.lamp_count = view.post_count = 1;
    view.post = &post;
    view.bloom = 1;
    view.transparency = KILN_TRANSPARENCY_PER_PIXEL;
    return kiln_begin_frame(engine, &view) && kiln_add_view(engine, inset) && kiln_draw_lamp(engine, &spot) &&
           add_at(engine, cube_of(engine), &materials[0], 0, -10) &&
           add_at(engine, cube_of(engine), &materials[1], 1, -9) && kiln_end_frame(engine);
}

START_TEST(a_plain_frame_is_one_pass_and_a_steady_one_with_every_pass_makes_nothing) {
    kiln_engine *engine = open_test_engine();
    drawable_effect effects[2];
    drawable_material materials[2];
    for (int index = 0; index < 2; index++) {
        copy_paint(engine, &effects[index], &materials[index]);
        effects[index].casts_shadows = effects[index].can_peel = true;
    }
    effects[1].pipeline.blend = GPU_BLEND_ALPHA;
    int passes = recording.pass_count;
    ck_assert(kiln_begin_frame(engine, &VIEW) && add_at(engine, cube_of(engine), &materials[1], 0, -10) &&
              kiln_end_frame(engine));
    ck_assert_int_eq(recording.pass_count, passes + 1);

    kiln_view inset = { .target = kiln_create_target(engine, 32, 16) };
    ck_assert_msg(draw_with_everything(engine, &inset, materials), "%s", kiln_error(engine));
    ck_assert_int_gt(recording.pass_count, passes + 20);
    int made = recording.resources_made;
    size_t before = allocations_made();
    bool drawn = draw_with_everything(engine, &inset, materials);
    size_t after = allocations_made();
    ck_assert(drawn);
    ck_assert_uint_eq(after, before);
    ck_assert_int_eq(recording.resources_made, made);
    kiln_close(engine);
    ck_assert_int_eq(recording.live_resources, 0);
}
END_TEST

START_TEST(a_viewport_that_grows_in_each_frame_leaves_few_images_behind) {
    kiln_engine *engine = open_test_engine();
    int before = recording.live_resources;
    for (int frame = 0; frame < 100; frame++) {
        kiln_view view = { .viewport = { 0, 0, 2000 + frame, 2000 } };
        ck_assert(kiln_begin_frame(engine, &view) && kiln_end_frame(engine));
    }
    ck_assert_int_lt(recording.live_resources, before + 20);
    kiln_close(engine);
}
END_TEST

START_TEST(the_most_lamps_that_all_reach_everywhere_are_listed_and_one_more_is_refused) {
    kiln_engine *engine = open_test_engine();
    kiln_lamp lamp = { .color = { 1, 1, 1 }, .intensity = 1, .range = 2000 };
    for (int count = KILN_MAX_LAMPS; count <= KILN_MAX_LAMPS + 1; count++) {
        bool added = kiln_begin_frame(engine, &VIEW);
        for (int index = 0; index < count; index++) {
            added &= kiln_draw_lamp(engine, &lamp);
        }
        ck_assert(added);
        ck_assert(kiln_end_frame(engine) == (count == KILN_MAX_LAMPS));
    }
    ck_assert_str_eq(kiln_error(engine), "a view has 16385 lights, and the most is 16384");
    kiln_close(engine);
}
END_TEST

START_TEST(a_view_that_cannot_be_drawn_is_a_usage_error) {
    kiln_engine *engine = open_test_engine();
    write_texture("bricks", 1);
    const kiln_view views[] = {
        { .camera.height = -1 },
        { .light.shadow_size = 5 },
        { .exposure = -1 },
        { .bloom = NAN },
        { .tone_mapping = (kiln_tone_mapping)9 },
        { .viewport = { 5, 5, 0, 10 } },
        { .lamp_count = 1 },
        { .lamps = &(kiln_lamp){ .type = KILN_LAMP_SPOT, .inner_angle = 50 }, .lamp_count = 1 },
        { .lamps = &(kiln_lamp){ .position = { INFINITY } }, .lamp_count = 1 },
        { .target = kiln_load_texture(engine, "bricks") },
    };
    for (size_t index = 0; index < sizeof views / sizeof *views; index++) {
        ck_assert_msg(!kiln_begin_frame(engine, &views[index]), "view %zu", index);
        ck_assert_int_eq(kiln_error_code(engine), KILN_ERROR_USAGE);
    }
    ck_assert(kiln_begin_frame(engine, NULL) && kiln_end_frame(engine));
    kiln_close(engine);
}
END_TEST

START_TEST(the_scene_is_copied_once_and_only_when_something_in_view_reads_it) {
    kiln_engine *engine = open_test_engine();
    drawable_effect effect, reading;
    drawable_material paint, glass;
    copy_paint(engine, &effect, &paint);
    copy_paint(engine, &reading, &glass);
    reading.engine_images_used = 1 << IMAGE_SCREEN;
    for (int frame = 0; frame < 2; frame++) {
        float z = frame ? -10 : 10;
        ck_assert(kiln_begin_frame(engine, &VIEW) && add_at(engine, cube_of(engine), &glass, 1, z) &&
                  add_at(engine, cube_of(engine), &glass, 2, z) && add_at(engine, cube_of(engine), &paint, 3, -20) &&
                  kiln_end_frame(engine));
        ck_assert_int_eq(recording.mipmaps_generated, frame);
    }
    ck_assert_uint_eq(recording.pass.draws[0].instance_count, 2);
    kiln_close(engine);
}
END_TEST

static uint32_t count_seen(kiln_engine *engine, uint16_t groups) {
    static const kiln_visibility kinds[] = {
        { 0 }, { 1, KILN_SHADOWS_OFF }, { 2 | 4, KILN_SHADOWS_ON }, { 4, KILN_SHADOWS_ON }, { 0, KILN_SHADOWS_ONLY }
    };
    kiln_view view = { .camera.position = { 0, 0, 5 }, .groups = groups };
    kiln_renderable cube = { .mesh = kiln_load_mesh(engine, "cube"), .material = kiln_load_material(engine, "paint") };
    ck_assert(kiln_begin_frame(engine, &view));
    for (size_t index = 0; index < sizeof kinds / sizeof *kinds; index++) {
        cube.visibility = kinds[index];
        ck_assert(kiln_draw(engine, &cube, NULL));
    }
    ck_assert(kiln_end_frame(engine));
    return kiln_get_stats(engine).objects_drawn;
}

START_TEST(a_view_sees_only_the_objects_that_share_a_group_with_it) {
    kiln_engine *engine = open_test_engine();
    ck_assert_uint_eq(count_seen(engine, 0), 2);
    ck_assert_uint_eq(count_seen(engine, 4), 3);
    ck_assert_uint_eq(count_seen(engine, 0x8000), 1);
    ck_assert_uint_eq(count_seen(engine, UINT16_MAX), 4);
    kiln_close(engine);
}
END_TEST

UNIT_TESTS("engine passes", the_scene_is_copied_once_and_only_when_something_in_view_reads_it,
           a_view_sees_only_the_objects_that_share_a_group_with_it, each_view_culls_the_frames_objects_for_itself,
           cut_outs_are_drawn_from_the_nearest_to_the_farthest_in_one_call,
           a_row_of_objects_is_culled_exactly_where_it_leaves_the_view,
           an_object_takes_the_coarsest_level_whose_error_is_within_a_pixel,
           blended_materials_whose_values_ride_with_the_instances_share_a_draw_in_sorted_order,
           a_plain_frame_is_one_pass_and_a_steady_one_with_every_pass_makes_nothing,
           a_viewport_that_grows_in_each_frame_leaves_few_images_behind,
           the_most_lamps_that_all_reach_everywhere_are_listed_and_one_more_is_refused,
           a_view_that_cannot_be_drawn_is_a_usage_error)
