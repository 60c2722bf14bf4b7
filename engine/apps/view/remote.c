#include "apps/view/remote.h"

#include <stdio.h>
#include <string.h>

// In the order in which choices are carried out.
typedef enum {
    PART_MATERIAL,
    PART_MESH,
    PART_MODEL,
    PART_SCENE,
    PART_BACKDROP,
    PART_POST,
    PART_CLIP,
    PART_WIREFRAME,
    PART_END,
} viewer_part;

static const char *const part_names[PART_END] = { "material", "mesh", "model", "scene",
                                                  "backdrop", "post", "clip",  "wireframe" };

// A page's calls bring no context, and there is one viewer.
static struct {
    viewer *view; // NULL before the first frame
    bool is_chosen[PART_END];
    char chosen[PART_END][NAME_SIZE];
    char error[DESCRIPTION_SIZE];
} remote;

static viewer_part find_part(const char *name) {
    viewer_part part = PART_MATERIAL;
    while (part < PART_END && strcmp(name, part_names[part]) != 0) {
        part++;
    }
    return part;
}

static const char *clip_choice(const viewer *view, size_t index) {
    const kiln_model_contents *contents = view->model.id ? kiln_get_model(view->app->engine, view->model) : NULL;
    return contents && index < contents->clip_count ? contents->clips[index].name : NULL;
}

const char *remote_choice(const char *part, int index) {
    static const kiln_asset_kind kinds[] = { KILN_MATERIALS, KILN_MESHES, KILN_MODELS, KILN_SCENES };
    static const char *const *names;
    viewer_part found = find_part(part);
    if (!remote.view || found > PART_SCENE) {
        return remote.view && found == PART_CLIP ? clip_choice(remote.view, (size_t)index) : NULL;
    }
    names = index == 0 ? kiln_list_assets(remote.view->app->engine, kinds[found]) : names;
    return names ? names[index] : NULL;
}

const char *remote_shown(const char *part) {
    const viewer *view = remote.view;
    if (!view) {
        return "";
    }
    bool shows_mesh = !view->scene.id && !view->model.id;
    const kiln_clip *clip = view->model.id ? viewer_clip(view) : NULL;
    const char *const shown[PART_END + 1] = {
        [PART_MATERIAL] = shows_mesh ? view->material_name : NULL,
        [PART_MESH] = shows_mesh ? view->mesh_name : NULL,
        [PART_MODEL] = view->model.id ? view->model_name : NULL,
        [PART_SCENE] = view->scene.id ? view->scene_name : NULL,
        [PART_CLIP] = clip ? clip->name : NULL,
        [PART_WIREFRAME] = view->subject.wireframe ? "on" : NULL,
        [PART_END] = remote.error,
    };
    const char *name = shown[find_part(part)];
    return name ? name : "";
}

void remote_choose(const char *part, const char *name) {
    viewer_part found = find_part(part);
    if (found < PART_END) {
        remote.is_chosen[found] = true;
        snprintf(remote.chosen[found], NAME_SIZE, "%s", name);
    }
}

static bool carry_out(viewer *view, viewer_part part, const char *name) {
    const char *optional = *name ? name : NULL;
    switch (part) {
    case PART_MATERIAL:
        return viewer_show_material(view, name);
    case PART_MESH:
        // The same mesh keeps its camera, so that two materials can be compared from one side.
        return !view->subject.material.id || strcmp(name, remote_shown("mesh")) == 0 || viewer_show_mesh(view, name);
    case PART_MODEL:
        return viewer_show_model(view, name) && viewer_play(view, NULL);
    case PART_SCENE:
        return viewer_show_scene(view, name);
    case PART_BACKDROP:
        return viewer_show_backdrop(view, optional);
    case PART_POST:
        return viewer_show_post(view, optional);
    case PART_CLIP:
        return !view->model.id || viewer_play(view, name);
    default:
        view->subject.wireframe = optional != NULL;
        return true;
    }
}

bool remote_update(viewer *view) {
    remote.view = view;
    if (!memchr(remote.is_chosen, true, sizeof remote.is_chosen)) {
        return false;
    }
    remote.error[0] = '\0';
    for (viewer_part part = PART_MATERIAL; part < PART_END; part++) {
        // What goes with a choice that failed is dropped with it.
        if (remote.is_chosen[part] && !remote.error[0] && !carry_out(view, part, remote.chosen[part])) {
            snprintf(remote.error, sizeof remote.error, "%s", kiln_error(view->app->engine));
        }
        remote.is_chosen[part] = false;
    }
    return true;
}
