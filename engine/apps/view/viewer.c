#include "apps/view/viewer.h"

#include "apps/view/fly.h"

#include <stdio.h>

// A flying camera comes closer to surfaces than an orbiting one, so its near plane is this many times nearer.
static const float FLYING_NEARER = 20;

static const kiln_light mesh_light = { .direction = { -0.3F, 0.7F, 0.65F },
                                       .color = { 0.85F, 0.83F, 0.8F },
                                       .ambient = { 0.2F, 0.21F, 0.24F } };
// A metal shows nothing but what surrounds it, so a model has more of that.
static const kiln_light model_light = { .direction = { -0.3F, 0.7F, 0.65F },
                                        .color = { 0.65F, 0.65F, 0.65F },
                                        .ambient = { 0.4F, 0.4F, 0.4F } };

static void leave_model_or_scene(viewer *view) {
    view->is_steered = false;
    view->speed = 0;
    if (view->model.id) {
        kiln_unload_model(view->app->engine, view->model);
        view->model.id = 0;
    }
    if (view->scene.id) {
        kiln_unload_scene(view->app->engine, view->scene);
        view->scene.id = 0;
    }
}

bool viewer_show_mesh(viewer *view, const char *name) {
    kiln_engine *engine = view->app->engine;
    kiln_mesh mesh = kiln_load_mesh(engine, name);
    kiln_bounds bounds;
    if (!mesh.id || !kiln_get_bounds(engine, mesh, &bounds)) {
        return false;
    }
    if (view->subject.mesh.id) {
        kiln_unload_mesh(engine, view->subject.mesh);
    }
    leave_model_or_scene(view);
    view->subject.mesh = mesh;
    view->camera = orbit_around(&bounds);
    snprintf(view->mesh_name, NAME_SIZE, "%s", name);
    return true;
}

static bool replace_material(kiln_engine *engine, kiln_material *held, const char *name) {
    kiln_material material = name ? kiln_load_material(engine, name) : (kiln_material){ 0 };
    if (name && !material.id) {
        return false;
    }
    if (held->id) {
        kiln_unload_material(engine, *held);
    }
    *held = material;
    return true;
}

bool viewer_show_material(viewer *view, const char *name) {
    if (!replace_material(view->app->engine, &view->subject.material, name)) {
        return false;
    }
    snprintf(view->material_name, NAME_SIZE, "%s", name);
    return true;
}

bool viewer_show_second_material(viewer *view, const char *name) {
    return replace_material(view->app->engine, &view->second_material, name);
}

bool viewer_show_post(viewer *view, const char *name) {
    return replace_material(view->app->engine, &view->post, name);
}

bool viewer_show_backdrop(viewer *view, const char *name) {
    kiln_engine *engine = view->app->engine;
    kiln_scene scene = name ? kiln_load_scene(engine, name) : (kiln_scene){ 0 };
    if (name && !scene.id) {
        return false;
    }
    if (view->backdrop.id) {
        kiln_unload_scene(engine, view->backdrop);
    }
    view->backdrop = scene;
    return true;
}

bool viewer_show_model(viewer *view, const char *name) {
    kiln_model model = kiln_load_model(view->app->engine, name);
    if (!model.id) {
        return false;
    }
    leave_model_or_scene(view);
    view->model = model;
    view->camera = orbit_around(&kiln_get_model(view->app->engine, model)->bounds);
    snprintf(view->model_name, NAME_SIZE, "%s", name);
    return true;
}

bool viewer_play(viewer *view, const char *clip_name) {
    kiln_engine *engine = view->app->engine;
    const kiln_model_contents *contents = kiln_get_model(engine, view->model);
    bool is_named = clip_name && *clip_name;
    const kiln_clip *clip = is_named ? kiln_find_clip(engine, view->model, clip_name) : NULL;
    view->clip = clip ? (size_t)(clip - contents->clips) + 1 : !clip_name && contents->clip_count > 0;
    view->clip_time = 0;
    return clip || !is_named;
}

bool viewer_show_scene(viewer *view, const char *name) {
    kiln_scene scene = kiln_load_scene(view->app->engine, name);
    if (!scene.id) {
        return false;
    }
    leave_model_or_scene(view);
    view->scene = scene;
    snprintf(view->scene_name, NAME_SIZE, "%s", name);
    return true;
}

// Gives whether the user moved the camera.
static bool steer(viewer *view, kiln_camera *camera, const kiln_input *input) {
    if (!view->flying) {
        return orbit_steer_camera(camera, input);
    }
    view->speed = view->speed > 0 ? view->speed : fly_speed_for(camera);
    return fly_steer(camera, &view->speed, input);
}

// A level's camera plays its clip until the user takes it over.
static bool draw_scene(viewer *view, const kiln_input *input) {
    kiln_engine *engine = view->app->engine;
    kiln_scene_contents *contents = kiln_get_scene(engine, view->scene);
    view->is_steered |= steer(view, &contents->view.camera, input);
    kiln_camera steered = contents->view.camera;
    if (!kiln_update_scene(engine, view->scene, view->time)) {
        return false;
    }
    contents->view.camera = view->is_steered ? steered : contents->view.camera;
    contents->wireframe = view->subject.wireframe;
    kiln_view seen = contents->view;
    seen.bake_display = view->bake_display;
    if (view->post.id) {
        seen.post = &view->post;
        seen.post_count = 1;
    }
    return kiln_begin_frame(engine, &seen) && kiln_draw_scene(engine, view->scene);
}

static kiln_camera studio_camera(viewer *view, const kiln_input *input) {
    if (view->flying && view->is_steered) {
        steer(view, &view->flown, input);
        return view->flown;
    }
    if (!view->flying) {
        orbit_steer(&view->camera, input);
    }
    kiln_camera orbiting = orbit_camera(&view->camera, input);
    view->flown = orbiting;
    view->flown.near_plane /= FLYING_NEARER;
    view->is_steered = view->flying;
    return orbiting;
}

// The backdrop's first object is fitted to the subject, so that its children see that as a sphere of radius 1.
static bool draw_backdrop(const viewer *view) {
    kiln_scene_contents *contents = kiln_get_scene(view->app->engine, view->backdrop);
    for (int axis = 0; contents->object_count > 0 && axis < 3; axis++) {
        contents->objects->placement.position[axis] = view->camera.center[axis];
        contents->objects->placement.scale[axis] = view->camera.radius;
    }
    return kiln_draw_scene(view->app->engine, view->backdrop);
}

static bool begin_in_studio(viewer *view, const kiln_input *input, const kiln_light *light) {
    kiln_view studio = { .camera = studio_camera(view, input),
                         .light = *light,
                         .background = { 0.02F, 0.022F, 0.028F },
                         .time = view->time };
    return kiln_begin_frame(view->app->engine, &studio) && (!view->backdrop.id || draw_backdrop(view));
}

static bool draw_model(viewer *view, const kiln_input *input) {
    const kiln_clip *clip = viewer_clip(view);
    kiln_figure figure = { .model = view->model,
                           .pose.play = { .clip = clip ? clip->name : NULL, .time = view->clip_time },
                           .wireframe = view->subject.wireframe };
    return begin_in_studio(view, input, &model_light) && kiln_draw_model(view->app->engine, &figure, NULL);
}

static bool draw_mesh(viewer *view, const kiln_input *input) {
    kiln_engine *engine = view->app->engine;
    kiln_renderable again = view->subject;
    again.material = view->second_material;
    return begin_in_studio(view, input, &mesh_light) && kiln_draw(engine, &view->subject, NULL) &&
           (!again.material.id || kiln_draw(engine, &again, NULL));
}

bool viewer_draw(viewer *view, const kiln_input *input) {
    float elapsed = view->paused ? 0 : input->elapsed;
    view->time += elapsed;
    view->clip_time += elapsed;
    bool drawn = view->scene.id   ? draw_scene(view, input)
                 : view->model.id ? draw_model(view, input)
                                  : draw_mesh(view, input);
    bool has_caption = !view->app->headless && !view->caption_hidden;
    return drawn && (!has_caption || viewer_draw_caption(view, input)) && kiln_end_frame(view->app->engine);
}
