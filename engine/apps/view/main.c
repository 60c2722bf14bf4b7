// kiln-view: shows any built mesh in any built material, a model, or a scene.
#include "apps/view/remote.h"
#include "apps/view/source.h"
#include "apps/view/viewer.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char HELP[] =
    "usage: kiln-view [DATA] [OPTIONS]\n"
    "       kiln-view MODEL_FILE [OPTIONS]\n"
    "Shows a mesh in a material or a model, framed to fit, or a scene. A model file is handed to `kiln view`.\n"
    "\n"
    "  --mesh NAME       the mesh to start with (default meshes/sphere.mesh, or else the first)\n"
    "  --material NAME   the material to start with (default materials/white.material, or else the first)\n"
    "  --also NAME       draw the mesh a second time, in this material\n"
    "  --model NAME      show a model instead, playing its first clip\n"
    "  --clip NAME       the model's clip to start with, or '#2' for its second\n"
    "  --scene NAME      show a scene instead\n"
    "  --backdrop NAME   a scene to draw around the mesh or the model\n"
    "  --post NAME       a material to draw over the scene, in place of its own post effects\n"
    "  --show WHAT       of a baked scene: its baked 'light' alone, its lightmap's 'texels', or its 'probes'\n"
    "  --out DIR         in place of DATA: the OUT of `kiln build`, of which it takes its own platform's folder\n"
    "  --fly             start with the flying camera\n"
    "  --wireframe       draw edges\n"
    "  --shots FILE      save many pictures and exit; a line of FILE is PNG, mesh and material, or PNG and\n"
    "                    scene, with tabs between; an empty material shows a model in its own\n";

static const char KEYS[] =
    "Keys:\n"
    "  Left Right  step through the meshes, the scenes, or the model's clips\n"
    "  Up Down     step through the materials\n"
    "  W           wireframe on and off\n"
    "  B           step through the baked light alone, its texels and its probes\n"
    "  Space       stop and start time\n"
    "  H           hide and show the text in the window\n"
    "  Mouse       drag to orbit, wheel to zoom\n"
    "  F           fly, or orbit again. In flight, W A S D move, Q E sink and rise, Shift hurries,\n"
    "              dragging looks around, and the wheel sets the speed\n"
    "  Esc         quit\n";

typedef struct {
    const char *mesh, *material, *second_material, *model, *clip, *scene, *shots, *backdrop, *post, *show, *out;
} choices;

typedef bool show_function(viewer *view, const char *name);

static void update_title(const viewer *view) {
    char description[DESCRIPTION_SIZE];
    char title[DESCRIPTION_SIZE + sizeof " - Kiln"];
    viewer_describe(view, description);
    snprintf(title, sizeof title, "%s - Kiln", description);
    kiln_set_title(view->app->engine, title);
}

// Lists the assets afresh, so that new ones are found. One that does not load is reported and passed over.
static void step(viewer *view, kiln_asset_kind kind, const char *current, show_function *show, int steps) {
    const char *const *names = kiln_list_assets(view->app->engine, kind);
    if (!names) {
        app_fail(view->app);
        return;
    }
    int count = 0;
    int place = 0;
    for (; names[count]; count++) {
        place += strcmp(names[count], current) < 0;
    }
    for (int tries = 0; tries < count; tries++) {
        place = ((place + steps) % count + count) % count;
        if (show(view, names[place])) {
            return;
        }
        app_fail(view->app);
        steps = steps > 0 ? 1 : -1;
    }
}

// The rest pose comes between the last clip and the first.
static void step_clip(viewer *view, int steps) {
    long long count = (long long)kiln_get_model(view->app->engine, view->model)->clip_count + 1;
    view->clip = (size_t)((((long long)view->clip + steps) % count + count) % count);
    view->clip_time = 0;
}

static bool view_frame(void *user, const kiln_input *input) {
    viewer *view = user;
    int across = input->presses[KILN_KEY_RIGHT] - input->presses[KILN_KEY_LEFT];
    int down = input->presses[KILN_KEY_DOWN] - input->presses[KILN_KEY_UP];
    if (across && view->scene.id) {
        step(view, KILN_SCENES, view->scene_name, viewer_show_scene, across);
    } else if (across && view->model.id) {
        step_clip(view, across);
    } else if (across) {
        step(view, KILN_MESHES, view->mesh_name, viewer_show_mesh, across);
    }
    if (down && !view->scene.id && !view->model.id) {
        step(view, KILN_MATERIALS, view->material_name, viewer_show_material, down);
    }
    view->flying ^= input->presses['F'] % 2;
    view->subject.wireframe ^= !view->flying && input->presses['W'] % 2;
    view->caption_hidden ^= input->presses['H'] % 2;
    view->paused ^= input->presses[KILN_KEY_SPACE] % 2;
    view->bake_display = (kiln_bake_display)(((int)view->bake_display + input->presses['B']) % (KILN_BAKE_PROBES + 1));
    if (remote_update(view) || across || down || input->presses['W'] || input->presses['B']) {
        update_title(view);
    }
    return viewer_draw(view, input);
}

// Shows the asset that was asked for, or else the usual one, or else the first there is.
static bool show_first(viewer *view, kiln_asset_kind kind, show_function *show, const char *asked, const char *usual) {
    bool shown = show(view, asked ? asked : usual);
    if (!shown && !asked && kiln_error_code(view->app->engine) == KILN_ERROR_MISSING) {
        const char *const *names = kiln_list_assets(view->app->engine, kind);
        shown = names && names[0] && show(view, names[0]);
    }
    return shown || app_fail_to_load(view->app, kind);
}

static bool show_chosen(viewer *view, const choices *chosen) {
    if (chosen->model) {
        return (viewer_show_model(view, chosen->model) && viewer_play(view, chosen->clip)) || app_fail(view->app);
    }
    if (chosen->scene) {
        return show_first(view, KILN_SCENES, viewer_show_scene, chosen->scene, NULL);
    }
    return show_first(view, KILN_MESHES, viewer_show_mesh, chosen->mesh, "meshes/sphere.mesh") &&
           show_first(view, KILN_MATERIALS, viewer_show_material, chosen->material, "materials/white.material") &&
           (viewer_show_second_material(view, chosen->second_material) || app_fail_to_load(view->app, KILN_MATERIALS));
}

static bool run(viewer *view, const choices *chosen) {
    if (chosen->shots) {
        return take_shots(view, chosen->shots);
    }
    if (!show_chosen(view, chosen)) {
        return false;
    }
    if (!viewer_show_backdrop(view, chosen->backdrop) || !viewer_show_post(view, chosen->post)) {
        return app_fail(view->app);
    }
    update_title(view);
    return app_run(view->app, view_frame, view);
}

static void check_choices(const application *app, const choices *chosen) {
    if (chosen->scene && (chosen->mesh || chosen->material)) {
        usage_error(app->description, "--scene does not go with --mesh or --material");
    }
    if (chosen->model && (chosen->scene || chosen->mesh || chosen->material)) {
        usage_error(app->description, "--model does not go with --scene, --mesh or --material");
    }
    if (chosen->second_material && (chosen->scene || chosen->model || chosen->shots)) {
        usage_error(app->description, "--also goes only with a mesh");
    }
    if ((chosen->post && !chosen->scene) || (chosen->backdrop && (chosen->scene || chosen->shots))) {
        usage_error(app->description, "--post needs --scene, and --backdrop needs a mesh or a model");
    }
    if (chosen->out && app->options.data) {
        usage_error(app->description, "--out does not go with DATA");
    }
    if (chosen->clip && !chosen->model) {
        usage_error(app->description, "--clip needs --model");
    }
    const common_options *options = &app->options;
    if (chosen->shots && (chosen->scene || chosen->model || chosen->mesh || chosen->material || options->screenshot ||
                          options->frames || options->stats)) {
        usage_error(app->description, "--shots goes only with --size, --show and --wireframe");
    }
}

static kiln_bake_display find_bake_display(const application *app, const char *name) {
    for (int display = 0; bake_display_names[display]; display++) {
        if (strcmp(name, bake_display_names[display]) == 0) {
            return (kiln_bake_display)display;
        }
    }
    usage_error(app->description, "--show takes light, texels or probes");
}

int main(int count, char **arguments) {
    viewer view = { 0 };
    choices chosen = { 0 };
    const app_option options[] = {
        { "--mesh", .text = &chosen.mesh },
        { "--material", .text = &chosen.material },
        { "--also", .text = &chosen.second_material },
        { "--model", .text = &chosen.model },
        { "--clip", .text = &chosen.clip },
        { "--scene", .text = &chosen.scene },
        { "--shots", .text = &chosen.shots },
        { "--backdrop", .text = &chosen.backdrop },
        { "--post", .text = &chosen.post },
        { "--show", .text = &chosen.show },
        { "--out", .text = &chosen.out },
        { "--fly", .flag = &view.flying },
        { "--wireframe", .flag = &view.subject.wireframe },
        { 0 },
    };
    const app_description description = { .name = "kiln-view", .help = HELP, .keys = KEYS, .options = options };
    application app = { .description = &description, .options = parse_options(&description, count, arguments) };
    if (app.options.data && is_model_file(app.options.data)) {
        return view_from_source(count, arguments);
    }
    check_choices(&app, &chosen);
    char data[NAME_SIZE];
    if (chosen.out) {
        snprintf(data, sizeof data, "%s/%s", chosen.out, kiln_platform());
        app.options.data = data;
    }
    view.bake_display = chosen.show ? find_bake_display(&app, chosen.show) : KILN_BAKE_SHADED;
    app.headless = chosen.shots != NULL;
    view.app = &app;
    bool done = app_open(&app) && run(&view, &chosen);
    kiln_close(app.engine);
    return done ? EXIT_SUCCESS : EXIT_FAILURE;
}
