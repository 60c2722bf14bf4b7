// Walks a scene's player round a circle, and prints the mean of each frame's statistics as JSON.
//
// usage: walk DATA SCENE WIDTH HEIGHT FRAMES fixed|following [kept|fresh]
//
// The camera is fixed or follows the player. With a last argument, every fifth frame is saved as kept-N.png or
// fresh-N.png. A fresh frame has no shadow maps from the one before.
#include <kiln/kiln.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    SAVE_EVERY = 5
};

static const float RADIUS = 1.5F, SPEED = 3, FRAME_SECONDS = 1.0F / 60;

static kiln_engine *engine;

static void require(bool good) {
    if (!good) {
        fprintf(stderr, "walk: %s\n", kiln_error(engine));
        exit(1);
    }
}

static void draw(kiln_scene scene, const kiln_view *view) {
    require(kiln_begin_frame(engine, view) && kiln_draw_scene(engine, scene) && kiln_end_frame(engine));
}

static void advance(kiln_scene_contents *contents, bool follows) {
    contents->view.time += FRAME_SECONDS;
    float angle = contents->view.time * SPEED / RADIUS;
    float step[3] = { cosf(angle) * SPEED * FRAME_SECONDS, 0, -sinf(angle) * SPEED * FRAME_SECONDS };
    for (int axis = 0; axis < 3; axis++) {
        contents->player->placement.position[axis] += step[axis];
        contents->view.camera.position[axis] += follows ? step[axis] : 0;
        contents->view.camera.target[axis] += follows ? step[axis] : 0;
    }
}

static void save(kiln_scene scene, const kiln_view *view, const char *kind, int frame) {
    if (strcmp(kind, "fresh") == 0) {
        kiln_view other = *view;
        other.light.shadow_size = 64; // which makes the engine throw its maps away
        draw(scene, &other);
        draw(scene, view);
    }
    char name[64];
    snprintf(name, sizeof name, "%s-%d.png", kind, frame);
    require(kiln_save_screenshot(engine, name));
}

int main(int count, char **arguments) {
    if (count < 7) {
        return 2;
    }
    engine = kiln_open(&(kiln_settings){
        .data = arguments[1], .offscreen = true, .width = atoi(arguments[3]), .height = atoi(arguments[4]) });
    require(engine);
    kiln_scene scene = kiln_load_scene(engine, arguments[2]);
    kiln_scene_contents *contents = kiln_get_scene(engine, scene);
    require(contents && contents->player);
    draw(scene, &contents->view);
    int frames = atoi(arguments[5]);
    double milliseconds = 0, draw_calls = 0, maps = 0;
    for (int frame = 1; frame <= frames; frame++) {
        advance(contents, strcmp(arguments[6], "following") == 0);
        draw(scene, &contents->view);
        kiln_stats stats = kiln_get_stats(engine);
        milliseconds += stats.frame_ms;
        draw_calls += stats.draw_calls;
        maps += stats.shadow_maps_drawn;
        if (count > 7 && frame % SAVE_EVERY == 0) {
            save(scene, &contents->view, arguments[7], frame);
        }
    }
    printf("{\"frame_ms\": %.3f, \"draw_calls\": %.1f, \"shadow_maps_drawn\": %.1f}\n", milliseconds / frames,
           draw_calls / frames, maps / frames);
    kiln_close(engine);
    return 0;
}
