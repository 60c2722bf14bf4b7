// The engine's loaders: every asset of a pack is loaded, drawn through the recording back end, and unloaded.
#include "support/reseal.h"

#include <kiln/kiln.h>

#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void draw_scene(kiln_engine *engine, const char *name) {
    kiln_scene scene = kiln_load_scene(engine, name);
    if (scene.id) {
        kiln_begin_frame(engine, &kiln_get_scene(engine, scene)->view);
        kiln_draw_scene(engine, scene);
        kiln_end_frame(engine);
        kiln_unload_scene(engine, scene);
    }
}

// A preload reads each blob's references for itself.
static void preload_scene(kiln_engine *engine, const char *name) {
    kiln_preload(engine, name);
    float progress = 0;
    while (progress >= 0 && progress < 1) {
        kiln_poll(engine);
        progress = kiln_preload_progress(engine, name);
    }
    draw_scene(engine, name);
}

static void draw_model(kiln_engine *engine, const char *name) {
    enum {
        MAX_CLIPS = 8
    };
    kiln_figure figure = { .model = kiln_load_model(engine, name), .pose.fade = 0.5F };
    if (!figure.model.id) {
        return;
    }
    const kiln_model_contents *contents = kiln_get_model(engine, figure.model);
    kiln_begin_frame(engine, &(kiln_view){ .camera.position = { 0, 0, 5 }, .light.shadows = true });
    kiln_draw_model(engine, &figure, NULL);
    for (size_t clip = 0; clip < contents->clip_count && clip < MAX_CLIPS; clip++) {
        figure.pose.next = figure.pose.play;
        figure.pose.play = (kiln_playback){ .clip = contents->clips[clip].name, .time = 0.4F };
        kiln_draw_model(engine, &figure, NULL);
    }
    kiln_end_frame(engine);
    kiln_unload_model(engine, figure.model);
}

static void load_mesh(kiln_engine *engine, const char *name) {
    kiln_unload_mesh(engine, kiln_load_mesh(engine, name));
}

// Left for kiln_close to free.
static void load_material(kiln_engine *engine, const char *name) {
    kiln_load_material(engine, name);
}

static void load_file(kiln_engine *engine, const char *name) {
    kiln_unload_file(engine, kiln_load_file(engine, name));
}

// Fonts cannot be listed, so this is the name of the one in tests/fixtures/.
static void draw_text(kiln_engine *engine) {
    kiln_text_style style = { .font = kiln_load_font(engine, "shapes.font") };
    if (style.font.id && kiln_begin_frame(engine, NULL)) {
        kiln_draw_text(engine, "ABC\nACZ", 0, 0, &style);
        kiln_end_frame(engine);
    }
}

static void for_each(kiln_engine *engine, kiln_asset_kind kind, void (*use)(kiln_engine *, const char *)) {
    for (const char *const *name = kiln_list_assets(engine, kind); name && *name; name++) {
        use(engine, *name);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    arena memory = { 0 };
    byte_span pack = resealed(&memory, (byte_span){ data, size });
    int file = memfd_create("pack", 0);
    if (file < 0 || write(file, pack.data, pack.size) != (ssize_t)pack.size) {
        abort();
    }
    setenv("SDL_VIDEODRIVER", "dummy", 1);
    const char *path = arena_format(&memory, "/proc/self/fd/%d", file);
    kiln_engine *engine = kiln_open(&(kiln_settings){ .data = path, .width = 8, .height = 8, .offscreen = true });
    if (engine) {
        for_each(engine, KILN_SCENES, size % 2 ? preload_scene : draw_scene);
        for_each(engine, KILN_MODELS, draw_model);
        for_each(engine, KILN_MESHES, draw_model);
        for_each(engine, KILN_MESHES, load_mesh);
        for_each(engine, KILN_MATERIALS, load_material);
        for_each(engine, KILN_FILES, load_file);
        draw_text(engine);
    } else if (kiln_error_code(NULL) != KILN_ERROR_DAMAGED && kiln_error_code(NULL) != KILN_ERROR_PLATFORM) {
        abort(); // only the pack may be at fault, or nothing would be tested
    }
    kiln_close(engine);
    close(file);
    arena_free(&memory);
    return 0;
}
