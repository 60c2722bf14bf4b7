// The features together: calls in a random order, many of which fail, under the sanitizers and the recording back
// end's checks.
#include "support/engine/test_project.h"
#include "support/unit.h"

#include <stdio.h>

enum {
    HELD = 4, // handles of each kind
    FRAMES = 400,
    FRAMES_TO_A_RELOAD = 100,
    MAX_CALLS = 120, // in a frame
    MAX_SIDE = 4,    // of a texture
};

static kiln_engine *engine;
static kiln_mesh meshes[HELD];
static kiln_material materials[HELD];
static kiln_texture textures[HELD];
static kiln_model model;
static kiln_scene scene;
static float numbers[4 * MAX_SIDE * MAX_SIDE];

static int below(int limit) {
    static uint32_t state = 1;
    state = state * 1664525 + 1013904223;
    return (int)(state >> 16) % limit;
}

static float coordinate(void) {
    return (float)(below(5) - 2);
}

// Each version has its samplers in other slots.
static void write_sources(int version) {
    char shader[512];
    snprintf(shader, sizeof shader,
             "#version 330 core\n#include \"kiln.glsl\"\n"
             "uniform sampler2D g_Image; uniform vec3 g_Tint; out vec4 color;\n"
             "void main() { color = vec4(g_Tint * %s, 1.0) * texture(g_Image, vec2(0.0)); }",
             version % 2 ? "kiln_sunlight(g_Tint, g_Tint)" : "texture(kiln_screen, g_Tint.xy).r");
    write_source("glass.frag", shader);
    write_source("glass.effect",
                 "return { fragment = 'glass.frag', blend = 'alpha', textures = { g_Image = { default = 'white' } } }");
    write_source("glass.material", "return { effect = 'glass.effect', uniforms = { g_Tint = { 1, 1, 1 } } }");
    write_source("a.scene", "return { objects = { { model = 'leg.gltf', clip = 'Bend' },"
                            "{ mesh = 'cube.mesh', material = 'glass.material', static = true } } }");
}

static kiln_geometry any_geometry(void) {
    return (kiln_geometry){ .vertex_count = (size_t)below(12), .positions = numbers, .uvs = below(2) ? numbers : NULL };
}

static void replace_mesh(kiln_mesh *mesh) {
    kiln_geometry geometry = any_geometry();
    kiln_unload_mesh(engine, *mesh);
    *mesh = below(2) ? kiln_load_mesh(engine, "cube.mesh") : kiln_create_mesh(engine, &geometry);
}

static void replace_material(kiln_material *material) {
    kiln_unload_material(engine, *material);
    *material = below(3) ? kiln_load_material(engine, below(2) ? "flat.material" : "glass.material")
                         : kiln_clone_material(engine, materials[below(HELD)]);
}

static void replace_texture(kiln_texture *texture) {
    int side = 1 + below(MAX_SIDE);
    kiln_unload_texture(engine, *texture);
    *texture = below(2) ? kiln_create_target(engine, side, side)
                        : kiln_create_texture(engine, &(kiln_texture_data){ .width = side, .height = side });
}

static void change_something(void) {
    int which = below(HELD);
    kiln_material material = materials[which];
    kiln_geometry geometry = any_geometry();
    switch (below(8)) {
    case 0:
        replace_mesh(&meshes[which]);
        break;
    case 1:
        replace_material(&materials[which]);
        break;
    case 2:
        replace_texture(&textures[which]);
        break;
    case 3:
        kiln_update_mesh(engine, meshes[which], &geometry);
        break;
    case 4:
        kiln_update_texture(engine, textures[which], NULL, numbers);
        break;
    case 5:
        kiln_set_texture(engine, material, kiln_find_parameter(engine, material, "g_Image"), textures[below(HELD)]);
        break;
    case 6:
        kiln_set_parameter(engine, material, kiln_find_parameter(engine, material, "g_Tint"), numbers + which, 3);
        break;
    default:
        kiln_free_geometry(kiln_read_mesh(engine, meshes[which]));
    }
}

static kiln_view any_view(void) {
    kiln_view view = { .camera.position = { 0, 0, 5 }, .light.shadow_size = 64, .post = materials };
    view.light.shadows = below(2);
    view.transparency = below(3) ? KILN_TRANSPARENCY_SORTED : KILN_TRANSPARENCY_PER_PIXEL;
    view.post_count = below(3) ? 0 : 2;
    view.bloom = below(4) ? 0 : 1;
    view.target = below(3) ? view.target : textures[below(HELD)];
    view.viewport = below(3) ? view.viewport : (kiln_viewport){ -2, 3, 5, 9 };
    return view;
}

static void draw_something(void) {
    float transform[16];
    kiln_placement placement = { .position[0] = coordinate(), .scale = { 1, 1, 1 } };
    placement.scale[1] = coordinate();
    kiln_make_transform(&placement, transform);
    int which = below(HELD);
    kiln_view view = any_view();
    switch (below(10)) {
    case 0:
        kiln_draw_model(engine, &(kiln_figure){ .model = model, .pose.play.clip = which ? "Bend" : NULL }, transform);
        break;
    case 1:
        kiln_draw_text(engine, "A", 0, 0, NULL);
        break;
    case 2:
        kiln_draw_sprite(engine, &(kiln_sprite){ .texture = textures[which] });
        break;
    case 3:
        kiln_draw_line(engine, numbers, placement.position, NULL);
        break;
    case 4:
        kiln_draw_lamp(engine, &(kiln_lamp){ .type = KILN_LAMP_SPOT, .color[0] = 1, .intensity = 1, .shadows = which });
        break;
    case 5:
        which ? kiln_draw_scene(engine, scene) : kiln_add_view(engine, &view);
        break;
    case 6:
        change_something();
        break;
    default:
        kiln_draw(engine, &(kiln_renderable){ meshes[which], materials[below(HELD)], .wireframe = which == 0 },
                  transform);
    }
}

START_TEST(any_order_of_calls_draws_its_frames_and_leaves_nothing_behind) {
    engine = open_test_project();
    for (size_t index = 0; index < sizeof numbers / sizeof *numbers; index++) {
        numbers[index] = coordinate();
    }
    int frames_drawn = 0;
    for (int frame = 0; frame < FRAMES; frame++) {
        if (frame % FRAMES_TO_A_RELOAD == 0) {
            write_sources(frame / FRAMES_TO_A_RELOAD);
            rebuild_project(engine);
            model = kiln_load_model(engine, "leg.gltf");
            scene = kiln_load_scene(engine, "a.scene");
            ck_assert_msg(model.id && scene.id, "%s", kiln_error(engine));
        }
        for (int count = below(8); count > 0; count--) {
            change_something();
        }
        kiln_view view = any_view();
        if (kiln_begin_frame(engine, &view)) {
            for (int count = below(MAX_CALLS); count > 0; count--) {
                draw_something();
            }
            ck_assert_msg(kiln_end_frame(engine), "%s", kiln_error(engine));
            frames_drawn++;
        }
    }
    ck_assert_int_gt(frames_drawn, FRAMES / 2);
    kiln_close(engine);
    ck_assert_int_eq(recording.live_resources, 0);
}
END_TEST

UNIT_TESTS("the features together", any_order_of_calls_draws_its_frames_and_leaves_nothing_behind)
