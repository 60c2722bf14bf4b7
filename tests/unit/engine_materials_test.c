// What a game does to materials, on blobs that the real builders made.
#include "engine.h"
#include "format/endian.h"
#include "os/files.h"
#include "support/engine/test_data.h"
#include "support/memory_host.h"
#include "support/unit.h"

#include <stdio.h>
#include <string.h>

static memory_project project;
static kiln_engine *engine;
static kiln_renderable cube;
static kiln_parameter gain, tint, steps, lit, ramp, image;

static void bake(const char *name, asset_kind kind, const char *source) {
    project_add(&project, name, source);
    build_context *context = project_build(&project, name);
    ck_assert_str_eq(diagnostics_text(context), "");
    buffer blob = { .memory = &project.memory };
    byte_span payload = built_payload(context, PLATFORM_GL);
    put_bytes(&blob, payload.data, payload.size);
    put_fill(&blob, 0, BLOB_FOOTER_SIZE);
    blob_seal(blob.data, blob.size, kind, PLATFORM_GL);
    const char *unfinished = arena_format(&project.memory, "%s~", blob_path(name));
    ck_assert(os_write_file(unfinished, buffer_span(&blob)));
    ck_assert_int_eq(rename(unfinished, blob_path(name)), 0);
}

// `first` comes before the other uniforms in the block.
static void bake_effect(const char *first, const char *gain_type) {
    project_add(
        &project, "a.frag",
        arena_format(&project.memory,
                     "%s uniform %s g_Gain = %s(1); uniform vec3 g_Tint = vec3(0.5); uniform bool g_Lit = false;\n"
                     "uniform ivec2 g_Steps = ivec2(0); uniform vec2 g_Ramp[2]; uniform sampler2D g_Image, g_Normals;\n"
                     "out vec4 color; void main() { color = texture(g_Image, vec2(g_Gain)); }",
                     first, gain_type, gain_type));
    bake("a.effect", KIND_EFFECT,
         "return { fragment = 'a.frag', perObject = { 'g_Tint', 'g_Lit' }, uniforms = { g_Ramp = { 1, 2, 3, 4 } },"
         "options = { WIND = false },"
         "textures = { g_Image = { default = 'black' }, g_Normals = { usage = 'normal' } } }");
}

static void bake_material(const char *uniforms) {
    bake("a.material", KIND_MATERIAL,
         arena_format(&project.memory, "return { effect = 'a.effect', uniforms = { %s } }", uniforms));
}

static void open_engine(void) {
    project_free(&project);
    project = (memory_project){ 0 };
    engine = open_test_engine();
    bake_effect("", "float");
    bake_material("g_Gain = 2");
    cube = (kiln_renderable){ .mesh = kiln_load_mesh(engine, "cube"),
                              .material = kiln_load_material(engine, "a.material") };
    kiln_parameter *const handles[] = { &gain, &tint, &steps, &lit, &ramp, &image };
    static const char *const names[] = { "g_Gain", "g_Tint", "g_Steps", "g_Lit", "g_Ramp", "g_Image" };
    for (size_t index = 0; index < sizeof names / sizeof *names; index++) {
        *handles[index] = kiln_find_parameter(engine, cube.material, names[index]);
        ck_assert_msg(handles[index]->id, "%s", kiln_error(engine));
    }
}

static void reload(void) {
    static double now;
    for (int look = 0; look < 10; look++) {
        now += 1000;
        watcher_update(&engine->watcher, &engine->library, now);
    }
}

static void begin_frame(void) {
    ck_assert(kiln_begin_frame(engine, &(kiln_view){ .camera.position = { 0, 0, 5 } }));
}

static const gpu_draw *draw_alone(kiln_material material) {
    begin_frame();
    ck_assert(kiln_draw(engine, &(kiln_renderable){ .mesh = cube.mesh, .material = material }, NULL));
    ck_assert(kiln_end_frame(engine));
    return recording.pass.draws;
}

static float block_float(const gpu_draw *draw, size_t index) {
    return ((const float *)draw->blocks[STAGE_FRAGMENT].data)[index];
}

static float first_float(kiln_material material, kiln_parameter parameter, size_t count) {
    float values[4];
    ck_assert_msg(kiln_get_parameter(engine, material, parameter, values, count), "%s", kiln_error(engine));
    return values[0];
}

static void set_gain(kiln_material material, float value) {
    ck_assert_msg(kiln_set_parameter(engine, material, gain, &value, 1), "%s", kiln_error(engine));
}

static void expect_refusal(bool result, const char *message) {
    ck_assert_msg(!result && strstr(kiln_error(engine), message), "wanted '%s' in '%s'", message, kiln_error(engine));
}

static kiln_texture load_texture(const char *name, uint8_t red) {
    write_texture(name, red);
    kiln_texture texture = kiln_load_texture(engine, name);
    ck_assert_msg(texture.id, "%s", kiln_error(engine));
    return texture;
}

START_TEST(a_value_lands_where_std140_puts_it) {
    open_engine();
    ck_assert(kiln_set_parameter(engine, cube.material, ramp, (float[]){ 5, 6, 7, 8 }, 4));
    ck_assert(kiln_set_integers(engine, cube.material, steps, (int32_t[]){ -1, 9 }, 2));
    ck_assert(kiln_set_integers(engine, cube.material, lit, (int32_t[]){ -7 }, 1));
    const gpu_draw *draw = draw_alone(cube.material);
    ck_assert_float_eq(block_float(draw, 0), 2);
    ck_assert_float_eq(block_float(draw, 5), 6);
    ck_assert_float_eq(block_float(draw, 8), 7);
    ck_assert_mem_eq(draw->blocks[STAGE_FRAGMENT].data + 48, ((int32_t[]){ -1, 9 }), 8);
    int32_t truth = 0;
    ck_assert(kiln_get_integers(engine, cube.material, lit, &truth, 1));
    ck_assert_int_eq(truth, 1);
    kiln_close(engine);
}

START_TEST(a_wrong_name_type_or_count_is_an_error_that_changes_nothing) {
    open_engine();
    expect_refusal(kiln_find_parameter(engine, cube.material, "WIND").id, "'WIND' is an option");
    const float floats[4] = { 9, 9, 9, 9 };
    const int32_t integers[2] = { 9, 9 };
    kiln_material material = cube.material;
    expect_refusal(kiln_find_parameter(engine, material, "g_Gian").id, "no parameter 'g_Gian'; did you mean 'g_Gain'?");
    expect_refusal(kiln_find_parameter(engine, material, "x").id, "it has g_Gain, g_Lit");
    expect_refusal(kiln_find_parameter(engine, material, NULL).id, "NULL");
    expect_refusal(kiln_set_parameter(engine, material, gain, floats, 2), "which is 1 float, not 2 floats");
    expect_refusal(kiln_set_parameter(engine, material, ramp, floats, 2), "vec2[2], which is 4 floats");
    expect_refusal(kiln_set_parameter(engine, material, steps, floats, 2), "2 integers, not 2 floats");
    expect_refusal(kiln_set_integers(engine, material, gain, integers, 1), "1 float, not 1 integer");
    expect_refusal(kiln_set_parameter(engine, material, gain, NULL, 1), "NULL");
    expect_refusal(kiln_set_parameter(engine, material, image, floats, 1), "kiln_set_texture");
    expect_refusal(kiln_set_parameter(engine, material, (kiln_parameter){ 999 }, floats, 1), "stale parameter");
    expect_refusal(kiln_set_parameter(engine, kiln_load_material(engine, "paint"), gain, floats, 1), "no parameter");
    expect_refusal(kiln_set_texture(engine, material, gain, load_texture("bricks", 1)), "is a uniform");
    expect_refusal(kiln_set_texture(engine, material, image, (kiln_texture){ 999 }), "stale texture");
    kiln_texture painted = kiln_create_texture(engine, &(kiln_texture_data){ .width = 1, .height = 1 });
    expect_refusal(kiln_set_texture(engine, material, kiln_find_parameter(engine, material, "g_Normals"), painted),
                   "as sRGB colour");
    expect_refusal(kiln_clone_material(engine, (kiln_material){ 999 }).id, "stale material");
    ck_assert_float_eq(first_float(material, gain, 1), 2);
    kiln_close(engine);
}

START_TEST(a_clone_starts_as_its_source_and_then_changes_by_itself) {
    open_engine();
    set_gain(cube.material, 3);
    kiln_material clone = kiln_clone_material(engine, cube.material);
    kiln_material second = kiln_clone_material(engine, clone);
    set_gain(cube.material, 4);
    set_gain(second, 5);
    ck_assert_float_eq(block_float(draw_alone(cube.material), 0), 4);
    ck_assert_uint_eq(kiln_load_material(engine, "a.material").id, cube.material.id);
    ck_assert(kiln_unload_material(engine, cube.material) && kiln_unload_material(engine, cube.material));
    ck_assert_float_eq(block_float(draw_alone(clone), 0), 3);
    ck_assert(kiln_unload_material(engine, clone));
    ck_assert_float_eq(block_float(draw_alone(second), 0), 5);
    ck_assert(kiln_unload_material(engine, second) && kiln_unload_mesh(engine, cube.mesh));
    ck_assert_uint_eq(engine->library.records.in_use, 0);
    expect_refusal(kiln_set_parameter(engine, clone, gain, (float[]){ 1 }, 1), "stale material");
    kiln_close(engine);
    ck_assert_int_eq(recording.live_resources, 0);
}

START_TEST(what_the_game_set_outlasts_a_reload_and_the_rest_follows_the_file) {
    open_engine();
    kiln_material clone = kiln_clone_material(engine, cube.material);
    set_gain(cube.material, 3);
    ck_assert(kiln_set_parameter(engine, clone, tint, (float[]){ 7, 7, 7 }, 3));
    ck_assert(kiln_set_texture(engine, clone, image, load_texture("bricks", 10)));

    bake_effect("uniform vec4 g_Added = vec4(0);", "float");
    bake_material("g_Gain = 6, g_Tint = { 8, 8, 8 }");
    write_texture("bricks", 20);
    reload();
    ck_assert_float_eq(block_float(draw_alone(cube.material), 4), 3);
    ck_assert_float_eq(first_float(cube.material, tint, 3), 8);
    ck_assert_float_eq(block_float(draw_alone(clone), 4), 6);
    ck_assert_float_eq(first_float(clone, tint, 3), 7);
    ck_assert_int_eq(draw_alone(clone)->bindings[0].image->red, 20);
    ck_assert_int_eq(draw_alone(cube.material)->bindings[0].image->red, 0);

    bake_effect("", "vec2");
    bake_material("g_Gain = { 9, 9 }");
    reload();
    ck_assert_float_eq(first_float(cube.material, gain, 2), 9);
    ck_assert_float_eq(first_float(clone, tint, 3), 7);
    kiln_close(engine);
    ck_assert_int_eq(recording.live_resources, 0);
}

START_TEST(objects_with_their_own_values_share_a_draw) {
    open_engine();
    begin_frame();
    const kiln_value values[] = { { .parameter = tint, .floats = (float[]){ 1, 2, 3 }, .count = 3 },
                                  { .parameter = lit, .integers = (int32_t[]){ 5 }, .count = 1 } };
    ck_assert(kiln_draw_with(engine, &cube, NULL, values, 2) && kiln_draw_with(engine, &cube, NULL, values + 1, 1) &&
              kiln_draw(engine, &cube, NULL));
    const float *one = values[0].floats;
    expect_refusal(kiln_draw_with(engine, &cube, NULL, &(kiln_value){ gain, one, 1, NULL }, 1), "list it in perObject");
    expect_refusal(kiln_draw_with(engine, &cube, NULL, &(kiln_value){ tint, one, 2, NULL }, 1), "3 floats, not 2");
    expect_refusal(kiln_draw_with(engine, &cube, NULL, &(kiln_value){ lit, one, 1, NULL }, 1),
                   "1 integer, not 1 float");
    expect_refusal(kiln_draw_with(engine, &cube, NULL, &(kiln_value){ tint, NULL, 3, NULL }, 1), "no floats");
    ck_assert(kiln_end_frame(engine));
    ck_assert_uint_eq(recording.pass.draw_count, 1);
    ck_assert_uint_eq(recording.pass.draws->instance_count, 3);
    const float tints[3][3] = { { 1, 2, 3 }, { 0.5F, 0.5F, 0.5F }, { 0.5F, 0.5F, 0.5F } };
    for (size_t index = 0; index < 3; index++) {
        const float *after_transform = recorded_instance(recording.pass.draws, index) + 12;
        ck_assert_uint_eq(load_u32((const uint8_t *)after_transform), index < 2);
        for (size_t channel = 0; channel < 3; channel++) {
            ck_assert_float_eq(after_transform[1 + channel], tints[index][channel]);
        }
    }
    kiln_close(engine);
}

// Check's own assertions allocate, so this has none.
static bool draw_changing(const kiln_texture textures[2], float first) {
    bool good = kiln_begin_frame(engine, &(kiln_view){ .camera.position = { 0, 0, 5 } });
    for (int index = 0; index < 3; index++) {
        good &= kiln_set_parameter(engine, cube.material, gain, (float[]){ first + (float)index }, 1) &&
                kiln_set_texture(engine, cube.material, image, textures[index % 2]) && kiln_draw(engine, &cube, NULL);
    }
    return kiln_end_frame(engine) && good;
}

START_TEST(each_object_keeps_the_values_that_it_was_drawn_with_and_no_frame_allocates) {
    open_engine();
    const kiln_texture textures[2] = { load_texture("bricks", 10), load_texture("moss", 11) };
    ck_assert(draw_changing(textures, 0));
    for (int frame = 1; frame < 6; frame++) {
        size_t before = allocations_made();
        bool drawn = draw_changing(textures, 10.0F * (float)frame);
        size_t after = allocations_made();
        ck_assert(drawn);
        ck_assert_uint_eq(after, before);
        ck_assert_uint_eq(recording.pass.draw_count, 3);
        for (int index = 0; index < 3; index++) {
            ck_assert_float_eq(block_float(&recording.pass.draws[index], 0), (float)(10 * frame + index));
            ck_assert_int_eq(recording.pass.draws[index].bindings[0].image->red, 10 + index % 2);
        }
    }
    kiln_close(engine);
    ck_assert_int_eq(recording.live_resources, 0);
}

START_TEST(a_texture_that_is_swapped_out_lasts_until_its_frame_ends) {
    open_engine();
    kiln_texture bricks = load_texture("bricks", 10);
    kiln_texture moss = load_texture("moss", 11);
    ck_assert(kiln_set_texture(engine, cube.material, image, bricks) && kiln_unload_texture(engine, bricks));
    draw_alone(cube.material);
    int resources = recording.live_resources;
    begin_frame();
    ck_assert(kiln_draw(engine, &cube, NULL) && kiln_set_texture(engine, cube.material, image, moss));
    ck_assert_int_eq(recording.live_resources, resources);
    ck_assert(kiln_end_frame(engine));
    ck_assert_int_eq(recording.live_resources, resources - 1);
    kiln_close(engine);
}

// Gives how many of the changed blobs were loaded, set and drawn. The sanitizers judge what that did.
static size_t try_each_changed_byte(const char *name, size_t max_bytes) {
    blob_version version = store_version(&engine->library.store, name);
    uint8_t *blob = arena_allocate(&project.memory, (size_t)version.size);
    FILE *file = fopen(blob_path(name), "rb");
    ck_assert(file && fread(blob, 1, (size_t)version.size, file) == version.size && fclose(file) == 0);
    size_t loaded = 0;
    for (size_t change = 0; change < 3 * max_bytes && change / 3 < version.size - BLOB_FOOTER_SIZE; change++) {
        uint8_t flipped = (const uint8_t[]){ 1, 6, 0xFF }[change % 3];
        for (int times = 0; times < 2; times++) {
            blob[change / 3] ^= flipped;
            blob_update_checksum(blob, (size_t)version.size);
            os_write_file(blob_path(name), (byte_span){ blob, (size_t)version.size });
            cube.material = times == 0 ? kiln_load_material(engine, "a.material") : (kiln_material){ 0 };
            if (cube.material.id) {
                kiln_set_parameter(engine, cube.material, ramp, (float[4]){ 0 }, 4);
                kiln_begin_frame(engine, NULL);
                kiln_draw_with(engine, &cube, NULL, &(kiln_value){ tint, (float[3]){ 0 }, 3, NULL }, 1);
                loaded += kiln_end_frame(engine) && kiln_unload_material(engine, cube.material);
            }
        }
    }
    return loaded;
}

START_TEST(a_forged_material_or_effect_is_refused_or_harmless) {
    open_engine();
    size_t interface_size = project_build(&project, "a.effect")->exports.size;
    ck_assert(kiln_unload_material(engine, cube.material));
    ck_assert_uint_gt(try_each_changed_byte("a.material", SIZE_MAX / 3), 100);
    ck_assert_uint_gt(try_each_changed_byte("a.effect", interface_size + sizeof(effect_state)), 100);
    ck_assert_uint_eq(engine->library.records.in_use, 1);
    kiln_close(engine);
}

UNIT_TESTS("engine materials", a_forged_material_or_effect_is_refused_or_harmless, a_value_lands_where_std140_puts_it,
           a_wrong_name_type_or_count_is_an_error_that_changes_nothing,
           a_clone_starts_as_its_source_and_then_changes_by_itself,
           what_the_game_set_outlasts_a_reload_and_the_rest_follows_the_file,
           objects_with_their_own_values_share_a_draw,
           each_object_keeps_the_values_that_it_was_drawn_with_and_no_frame_allocates,
           a_texture_that_is_swapped_out_lasts_until_its_frame_ends)
