// Loading in the background, and the programs that loading prepares.
#include "engine.h"
#include "pipeline/pipeline.h"
#include "support/engine/test_project.h"
#include "support/unit.h"

#include <unistd.h>

static kiln_engine *engine;

static void start(void) {
    engine = open_test_engine();
    write_effect("wall", (test_effect){ .state = OPAQUE_STATE, .code = "old", .textured = true });
    write_texture("bricks", 1);
    write_material("stone", (test_material){ .effect = "wall", .value = 1, .texture = "bricks" });
    write_scene("level", (test_scene){ .material = "stone" });
}

static void finish(void) {
    kiln_close(engine);
    ck_assert_int_eq(recording.live_resources, 0);
}

// Gives the progress, which is 1 or negative.
static float wait_for(const char *name) {
    for (float last = 0;; usleep(100)) {
        float progress = kiln_preload_progress(engine, name);
        if (progress < 0 || progress == 1) {
            return progress;
        }
        ck_assert_float_ge(progress, last);
        last = progress;
        kiln_poll(engine);
    }
}

static const gpu_draw *draw_scene(kiln_scene scene) {
    ck_assert_msg(kiln_begin_frame(engine, &kiln_get_scene(engine, scene)->view) && kiln_draw_scene(engine, scene) &&
                      kiln_end_frame(engine),
                  "%s", kiln_error(engine));
    return recording.pass.draws;
}

static void reload(void) {
    static double now;
    for (int look = 0; look < 10; look++) {
        watcher_update(&engine->watcher, &engine->library, ++now);
    }
}

START_TEST(a_preloaded_scene_loads_and_draws_with_no_more_reading_or_compiling_with_or_without_a_thread) {
    for (int threads = 0; threads < 2; threads++) {
        start();
        engine->preloads.without_thread = !threads;
        int made = recording.resources_made;
        ck_assert(kiln_preload(engine, "level") && kiln_preload(engine, "level"));
        ck_assert_float_eq(kiln_preload_progress(engine, "level"), 0);
        ck_assert_int_eq(recording.resources_made, made);
        ck_assert_float_eq(wait_for("level"), 1);
        made = recording.resources_made;
        int started = recording.programs_started;
        ck_assert_int_eq(unlink(blob_path("level")) + unlink(blob_path("bricks")), 0);
        kiln_scene scene = kiln_load_scene(engine, "level");
        ck_assert_int_eq(recording.resources_made, made);
        ck_assert_uint_eq(draw_scene(scene)->bindings[0].image->red, 1);
        ck_assert_int_eq(recording.programs_started, started);
        ck_assert_float_eq(kiln_preload_progress(engine, "level"), 1);
        ck_assert(kiln_unload_scene(engine, scene));
        ck_assert_uint_eq(engine->library.records.in_use, 0);
        finish();
    }
}

START_TEST(a_small_asset_does_not_leave_the_rest_of_a_polls_time_unused) {
    start();
    prefetch loading;
    prefetch_start(&loading, &engine->library, KIND_SCENE, "level", true);
    step_result result = STEP_TAKEN;
    while (result == STEP_TAKEN) {
        result = prefetch_step(&loading);
    }
    ck_assert_int_eq(result, STEP_FINISHED);
    ck_assert(library_has(&engine->library, "level"));
    prefetch_stop(&loading);
    finish();
}

START_TEST(preloads_finish_in_the_order_given_when_one_between_them_is_cancelled) {
    start();
    engine->preloads.single_steps = true;
    ck_assert(kiln_preload(engine, "wall") && kiln_preload(engine, "level") && kiln_preload(engine, "bricks"));
    ck_assert(kiln_cancel_preload(engine, "level"));
    ck_assert_float_eq(wait_for("wall"), 1);
    ck_assert_float_eq(kiln_preload_progress(engine, "bricks"), 0);
    ck_assert_float_eq(wait_for("bricks"), 1);
    ck_assert_float_lt(kiln_preload_progress(engine, "level"), 0);
    finish();
}

START_TEST(a_preload_waits_for_the_driver_without_blocking) {
    start();
    recording.is_compiling = true;
    ck_assert(kiln_preload(engine, "stone"));
    while (!recording.programs_started) {
        kiln_poll(engine);
    }
    for (int frame = 0; frame < 50; frame++) {
        kiln_poll(engine);
    }
    ck_assert_float_lt(kiln_preload_progress(engine, "stone"), 1);
    recording.is_compiling = false;
    ck_assert_float_eq(wait_for("stone"), 1);
    finish();
}

START_TEST(a_failed_preload_has_the_error_of_a_load_and_gives_it_only_when_asked) {
    start();
    ck_assert_int_eq(truncate(blob_path("bricks"), 20), 0);
    ck_assert(kiln_preload(engine, "level"));
    do {
        kiln_poll(engine);
    } while (preloader_is_reading(&engine->preloads));
    ck_assert_int_eq(kiln_error_code(engine), KILN_OK);
    ck_assert_float_lt(wait_for("level"), 0);
    failure preloaded = engine->error;
    ck_assert_uint_eq(engine->library.records.in_use, 0);
    ck_assert(!kiln_load_scene(engine, "level").id);
    ck_assert_int_eq(preloaded.code, KILN_ERROR_DAMAGED);
    ck_assert_str_eq(preloaded.text, kiln_error(engine));
    write_texture("bricks", 2);
    ck_assert(kiln_preload(engine, "level"));
    ck_assert_float_eq(wait_for("level"), 1);
    finish();
}

START_TEST(a_wrong_name_is_refused_at_once) {
    start();
    ck_assert(!kiln_preload(engine, "levle"));
    ck_assert_float_lt(kiln_preload_progress(engine, "levle"), 0);
    ck_assert_ptr_nonnull(strstr(kiln_error(engine), "no such asset; did you mean 'level'?"));
    ck_assert_float_lt(kiln_preload_progress(engine, "level"), 0);
    ck_assert_str_eq(kiln_error(engine), "level is not being preloaded");
    ck_assert(!kiln_cancel_preload(engine, "level") && !kiln_preload(engine, NULL) && !kiln_preload(NULL, "level"));
    ck_assert_float_lt(kiln_preload_progress(NULL, "level"), 0);
    finish();
}

START_TEST(a_shader_that_the_driver_refuses_fails_a_load_and_a_preload_by_name) {
    start();
    write_effect("wall", (test_effect){ .state = OPAQUE_STATE, .code = "bad", .textured = true });
    ck_assert(!kiln_load_scene(engine, "level").id);
    ck_assert_ptr_nonnull(strstr(kiln_error(engine), "wall.bin: the driver refused"));
    engine->error = (failure){ 0 };
    engine->preloads.single_steps = true;
    ck_assert(kiln_preload(engine, "level"));
    ck_assert_float_lt(wait_for("level"), 0);
    ck_assert_ptr_nonnull(strstr(kiln_error(engine), "wall.bin: the driver refused"));
    ck_assert_uint_eq(engine->library.records.in_use, 0);
    finish();
}

typedef enum {
    CLOSE,
    CANCEL,
    LOAD,
    UNLOAD_SHARED,
    RELOAD,
    INTERRUPTION_END,
} interruption;

static void interrupt(interruption how, kiln_material shared) {
    if (how == CANCEL) {
        ck_assert(kiln_cancel_preload(engine, "level") && kiln_unload_material(engine, shared));
        ck_assert_uint_eq(engine->library.records.in_use, 0);
    } else if (how == UNLOAD_SHARED) {
        ck_assert(kiln_unload_material(engine, shared));
    } else if (how == RELOAD) {
        write_effect("wall",
                     (test_effect){ .state = OPAQUE_STATE, .uniform = "g_New", .code = "new", .textured = true });
        write_material("stone", (test_material){ .effect = "wall", .uniform = "g_New", .texture = "bricks" });
        write_material("other", (test_material){ .effect = "wall", .uniform = "g_New", .texture = "bricks" });
        write_texture("bricks", 7);
        reload();
    }
    if (how == CLOSE || how == CANCEL) {
        return;
    }
    ck_assert_msg(how == LOAD || wait_for("level") == 1, "%s", kiln_error(engine));
    kiln_scene scene = kiln_load_scene(engine, "level");
    reload();
    const gpu_draw *draw = draw_scene(scene);
    ck_assert_str_eq(draw->pipeline.program->code, how == RELOAD ? "new" : "old");
    ck_assert_uint_eq(draw->bindings[0].image->red, how == RELOAD ? 7 : 1);
    ck_assert_uint_eq(engine->preloads.requests.count, 0);
}

// Gives false once the preload had finished before the interruption.
static bool interrupt_after(int steps, interruption how, bool with_thread) {
    start();
    write_material("other", (test_material){ .effect = "wall", .texture = "bricks" });
    kiln_material shared = kiln_load_material(engine, "other");
    engine->preloads.without_thread = !with_thread;
    engine->preloads.single_steps = true;
    ck_assert(kiln_preload(engine, "level"));
    for (int step = 0; step < steps; step++) {
        kiln_poll(engine);
    }
    bool was_half_way = kiln_preload_progress(engine, "level") < 1;
    interrupt(how, shared);
    finish();
    return was_half_way;
}

START_TEST(a_preload_survives_a_close_a_cancel_a_load_an_unload_or_a_reload_after_any_step) {
    for (interruption how = CLOSE; how < INTERRUPTION_END; how++) {
        int steps = 0;
        while (interrupt_after(steps, how, false)) {
            interrupt_after(steps++, how, true);
        }
        ck_assert_int_gt(steps, 15);
    }
}

START_TEST(a_reloaded_effect_is_taken_up_only_once_the_driver_has_compiled_it) {
    start();
    kiln_scene scene = kiln_load_scene(engine, "level");
    recording.is_compiling = true;
    const char *codes[] = { "first", "second" };
    for (size_t save = 0; save < 2; save++) {
        int started = recording.programs_started;
        write_effect("wall", (test_effect){ .state = OPAQUE_STATE, .code = codes[save], .textured = true });
        reload();
        ck_assert_int_gt(recording.programs_started, started);
        ck_assert_str_eq(draw_scene(scene)->pipeline.program->code, "old");
    }
    recording.is_compiling = false;
    reload();
    ck_assert_str_eq(draw_scene(scene)->pipeline.program->code, "second");
    write_effect("wall", (test_effect){ .state = OPAQUE_STATE, .code = "bad", .textured = true });
    reload();
    ck_assert_str_eq(draw_scene(scene)->pipeline.program->code, "second");
    ck_assert_int_eq(recording.programs_started_by_draws, 0);
    recording.is_compiling = true;
    write_effect("wall", (test_effect){ .state = OPAQUE_STATE, .code = "unused", .textured = true });
    reload();
    ck_assert(kiln_unload_scene(engine, scene));
    finish();
}

START_TEST(a_reloaded_program_that_is_ready_is_finished_while_another_still_compiles) {
    start();
    write_effect("roof", (test_effect){ .state = OPAQUE_STATE, .code = "old", .textured = true });
    ck_assert(kiln_load_scene(engine, "level").id);
    asset *roof = library_acquire(&engine->library, KIND_EFFECT, "roof");
    int finished = recording.programs_finished;
    write_effect("roof", (test_effect){ .state = OPAQUE_STATE, .code = "quick", .textured = true });
    write_effect("wall", (test_effect){ .state = OPAQUE_STATE, .code = "slow", .textured = true });
    reload();
    ck_assert(!roof->retired);
    ck_assert_int_gt(recording.programs_finished, finished);
    library_release(&engine->library, roof);
    finish();
}

static void write_stage(void) {
    write_source("glass.effect", "return { fragment = 'flat.frag', alphaTransparency = true }");
    write_source("glass.material", "return { effect = 'glass.effect', uniforms = { g_Tint = { 1, 1, 1 } } }");
    write_source("stage.scene", "return { camera = { position = { 0, 0, 9 } }, light = { shadows = true }, bloom = 0.1,"
                                "  ambientOcclusion = true,"
                                "  transparency = 'perPixel', objects = { { model = 'leg.gltf' },"
                                "  { model = 'leg.gltf', material = 'glass.material' },"
                                "  { mesh = 'cube.mesh', material = 'flat.material', static = true } } }");
    rebuild_project(engine);
}

START_TEST(a_scene_loaded_either_way_leaves_no_skinned_shadow_or_built_in_program_to_its_frames) {
    engine = open_test_project();
    write_stage();
    for (int preloads = 0; preloads < 2; preloads++) {
        ck_assert(!preloads || (kiln_preload(engine, "stage.scene") && wait_for("stage.scene") == 1));
        kiln_scene scene = kiln_load_scene(engine, "stage.scene");
        draw_scene(scene);
        ck_assert_uint_gt(kiln_get_stats(engine).shadow_maps_drawn + (uint32_t)preloads, 0);
        ck_assert_int_eq(recording.programs_started_by_draws, 0);
        ck_assert(kiln_unload_scene(engine, scene));
    }
    finish();
}

START_TEST(a_material_is_prepared_for_skins_only_once_there_is_one_whichever_is_loaded_first) {
    engine = open_test_project();
    write_stage();
    kiln_material before = kiln_load_material(engine, "flat.material");
    const loaded_material *flat = engine_data_of(engine, KIND_MATERIAL, before.id);
    ck_assert(!flat->drawable.effect->programs[true][FRAGMENT_PLAIN]->is_started);
    kiln_model leg = kiln_load_model(engine, "leg.gltf");
    kiln_material after = kiln_load_material(engine, "glass.material");
    ck_assert(kiln_begin_frame(engine, &(kiln_view){ .camera.position[2] = 9, .light.shadows = true }));
    ck_assert(kiln_draw_model(engine, &(kiln_figure){ .model = leg, .material = before }, NULL));
    ck_assert(kiln_draw_model(engine, &(kiln_figure){ .model = leg, .material = after }, NULL));
    ck_assert(kiln_end_frame(engine));
    ck_assert_uint_gt(kiln_get_stats(engine).objects_drawn, 1);
    ck_assert_int_eq(recording.programs_started_by_draws, 0);
    finish();
}

static void build_pack(const char *pack_folder) {
    static arena memory;
    pipeline_options options = { .content = source_path(""),
                                 .output = pack_folder,
                                 .platforms[PLATFORM_GL] = true,
                                 .pack = true,
                                 .compress = true,
                                 .jobs = 1 };
    pipeline_result result;
    ck_assert(pipeline_run(&memory, &options, &result));
}

START_TEST(a_pack_that_is_replaced_during_a_preload_is_taken_up_after_it) {
    kiln_close(open_test_project());
    write_source("kiln.lua", "return { ship = { 'a.scene' } }");
    write_source("a.scene", "return { objects = { { mesh = 'cube.mesh', material = 'flat.material' } } }");
    build_pack(source_path("../packs"));
    engine =
        kiln_open(&(kiln_settings){ .data = source_path("../packs/gl.pack"), .offscreen = true, .live_reload = true });
    ck_assert(kiln_preload(engine, "a.scene"));
    engine->preloads.single_steps = true;
    kiln_poll(engine);
    kiln_poll(engine);
    write_source("a.scene",
                 "return { objects = { { mesh = 'cube.mesh', material = 'flat.material', name = 'new' } } }");
    build_pack(source_path("../packs"));
    ck_assert_float_eq(wait_for("a.scene"), 1);
    kiln_scene scene = kiln_load_scene(engine, "a.scene");
    engine->watcher.next_poll = 0;
    kiln_poll(engine);
    ck_assert_ptr_nonnull(kiln_find_object(engine, scene, "new"));
    finish();
}

UNIT_TESTS("engine preload",
           a_preloaded_scene_loads_and_draws_with_no_more_reading_or_compiling_with_or_without_a_thread,
           a_small_asset_does_not_leave_the_rest_of_a_polls_time_unused,
           preloads_finish_in_the_order_given_when_one_between_them_is_cancelled,
           a_preload_waits_for_the_driver_without_blocking,
           a_failed_preload_has_the_error_of_a_load_and_gives_it_only_when_asked, a_wrong_name_is_refused_at_once,
           a_shader_that_the_driver_refuses_fails_a_load_and_a_preload_by_name,
           a_preload_survives_a_close_a_cancel_a_load_an_unload_or_a_reload_after_any_step,
           a_reloaded_effect_is_taken_up_only_once_the_driver_has_compiled_it,
           a_reloaded_program_that_is_ready_is_finished_while_another_still_compiles,
           a_scene_loaded_either_way_leaves_no_skinned_shadow_or_built_in_program_to_its_frames,
           a_material_is_prepared_for_skins_only_once_there_is_one_whichever_is_loaded_first,
           a_pack_that_is_replaced_during_a_preload_is_taken_up_after_it)
