// What kiln-view shows: one mesh in one material, a model, or a scene.
#pragma once

#include "apps/common/app.h"
#include "apps/view/orbit.h"

enum {
    NAME_SIZE = 4096,
    DESCRIPTION_SIZE = 3 * NAME_SIZE,
};

typedef struct {
    application *app;
    kiln_renderable subject;
    kiln_material second_material; // the mesh is drawn again in this, if there is one
    kiln_scene backdrop;           // drawn around a mesh or a model
    kiln_material post;            // drawn over a scene
    // At most one of these is loaded, and is then shown in place of the mesh.
    kiln_model model;
    kiln_scene scene;
    char mesh_name[NAME_SIZE], material_name[NAME_SIZE], model_name[NAME_SIZE], scene_name[NAME_SIZE];
    size_t clip; // of the model, from 1; 0 is its rest pose
    float clip_time;
    bool paused, caption_hidden;
    kiln_bake_display bake_display;
    orbit camera;
    bool flying, is_steered; // the second once the user has taken the camera over
    kiln_camera flown;       // in place of the orbit
    float speed;             // of flight; 0 until it is first needed
    float time;
} viewer;

// Each keeps what was shown if the new asset does not load, and leaves the reason in the engine.
bool viewer_show_mesh(viewer *view, const char *name);
bool viewer_show_material(viewer *view, const char *name);
bool viewer_show_model(viewer *view, const char *name);
bool viewer_show_scene(viewer *view, const char *name);
// These three take NULL for none.
bool viewer_show_backdrop(viewer *view, const char *name);
bool viewer_show_post(viewer *view, const char *name);
bool viewer_show_second_material(viewer *view, const char *name);

// Plays a clip of the model. NULL is its first clip, if it has any, and "" is its rest pose.
bool viewer_play(viewer *view, const char *clip_name);

// By kiln_bake_display, and ended by NULL.
extern const char *const bake_display_names[];

// NULL at rest.
const kiln_clip *viewer_clip(const viewer *view);

void viewer_describe(const viewer *view, char text[DESCRIPTION_SIZE]);
bool viewer_draw_caption(const viewer *view, const kiln_input *input);

// Only a window has the caption.
bool viewer_draw(viewer *view, const kiln_input *input);

// Takes each picture that the file lists. Prints why if one fails, and goes on with the rest.
bool take_shots(viewer *view, const char *list_path);
