// What kiln-view says in its window: what it is showing, and its keys.
#include "apps/view/viewer.h"

#include <math.h>
#include <stdio.h>

static const float TEXT_SIZE = 16;
static const float MIN_LINES = 28; // of that size in the window, or the text shrinks

const char *const bake_display_names[] = { "shaded", "light", "texels", "probes", NULL };

const kiln_clip *viewer_clip(const viewer *view) {
    const kiln_model_contents *contents = kiln_get_model(view->app->engine, view->model);
    return view->clip > 0 && view->clip <= contents->clip_count ? &contents->clips[view->clip - 1] : NULL;
}

void viewer_describe(const viewer *view, char text[DESCRIPTION_SIZE]) {
    const char *manner = view->subject.wireframe ? ", wireframe" : "";
    if (view->scene.id) {
        snprintf(text, DESCRIPTION_SIZE, "%s%s%s%s", view->scene_name, manner, view->bake_display ? ", baked " : "",
                 view->bake_display ? bake_display_names[view->bake_display] : "");
    } else if (view->model.id) {
        const kiln_clip *clip = viewer_clip(view);
        snprintf(text, DESCRIPTION_SIZE, "%s%s%s%s", view->model_name, clip ? ", playing " : "", clip ? clip->name : "",
                 manner);
    } else {
        snprintf(text, DESCRIPTION_SIZE, "%s in %s%s", view->mesh_name, view->material_name, manner);
    }
}

bool viewer_draw_caption(const viewer *view, const kiln_input *input) {
    char description[DESCRIPTION_SIZE];
    char keys[256];
    viewer_describe(view, description);
    snprintf(keys, sizeof keys, "Left Right: %s    %s    Space: %s    H: hide this    Esc: quit",
             view->scene.id   ? "scene    B: baked light"
             : view->model.id ? "clip"
                              : "mesh    Up Down: material",
             view->flying ? "W A S D Q E: fly    Mouse: look, speed    F: orbit"
                          : "W: wireframe    Mouse: orbit, zoom    F: fly",
             view->paused ? "go on" : "pause");
    float size = fminf(TEXT_SIZE * input->display_scale, (float)input->height / MIN_LINES);
    float margin = size / 2;
    kiln_text_style heading = { .size = size * 1.25F,
                                .wrap_width = fmaxf((float)input->width - 2 * margin, 1),
                                .outline = size / 10 };
    kiln_text_style footer = heading;
    footer.size = size;
    footer.color = (const float[]){ 0.6F, 0.6F, 0.6F, 1 };
    footer.anchor[1] = 1;
    return kiln_draw_text(view->app->engine, description, margin, margin, &heading) &&
           kiln_draw_text(view->app->engine, keys, margin, (float)input->height - margin, &footer);
}
