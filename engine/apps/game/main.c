// kiln-game: shows a scene, and lets the keys move its camera and its player.
#include "apps/common/app.h"
#include "apps/game/walking.h"

#include <math.h>
#include <stdlib.h>

static const float CAMERA_SPEED = 3;    // units a second
static const float PLAYER_SPEED = 2;    // units a second
static const float TURNING_SPEED = 100; // degrees a second

static const char HELP[] = "usage: kiln-game [DATA] [OPTIONS]\n"
                           "Shows a scene, and moves its camera and its player.\n"
                           "\n"
                           "  --scene NAME      the scene to show (default scenes/main.scene)\n";

static const char KEYS[] =
    "Keys:\n"
    "  Arrow keys  move the camera left, right, forward and back\n"
    "  W A S D     move the player up, left, down and right; a character walks along the ground\n"
    "  Q E         turn the player counter-clockwise and clockwise\n"
    "  Esc         quit\n";

typedef struct {
    kiln_engine *engine;
    kiln_scene scene;
    walker walker;
} game;

// Seconds for which one key was held rather than the other.
static float push(const kiln_input *input, int less, int more) {
    return (float)(input->held[more] - input->held[less]) * input->elapsed;
}

static void move_camera(kiln_camera *camera, const kiln_input *input) {
    float x = CAMERA_SPEED * push(input, KILN_KEY_LEFT, KILN_KEY_RIGHT);
    float z = CAMERA_SPEED * push(input, KILN_KEY_UP, KILN_KEY_DOWN);
    camera->position[0] += x;
    camera->position[2] += z;
    camera->target[0] += x;
    camera->target[2] += z;
}

static void move_player(game *state, kiln_scene_contents *world, const kiln_input *input) {
    kiln_placement *player = &world->player->placement;
    const float way[2] = { push(input, 'A', 'D'), push(input, 'S', 'W') };
    if (can_walk(world->player)) {
        walk(&state->walker, state->engine, world, way, input->elapsed);
    } else {
        player->position[0] += PLAYER_SPEED * way[0];
        player->position[1] += PLAYER_SPEED * way[1];
    }
    player->rotation[1] = fmodf(player->rotation[1] + TURNING_SPEED * push(input, 'E', 'Q'), 360);
}

static bool play_frame(void *user, const kiln_input *input) {
    game *state = user;
    kiln_scene_contents *world = kiln_get_scene(state->engine, state->scene);
    if (!kiln_update_scene(state->engine, state->scene, world->view.time + input->elapsed)) {
        return false;
    }
    move_camera(&world->view.camera, input);
    if (world->player) {
        move_player(state, world, input);
    }
    return kiln_begin_frame(state->engine, &world->view) && kiln_draw_scene(state->engine, state->scene) &&
           kiln_end_frame(state->engine);
}

static bool play(application *app, const char *scene_name) {
    game state = { .engine = app->engine, .scene = kiln_load_scene(app->engine, scene_name) };
    return state.scene.id ? app_run(app, play_frame, &state) : app_fail_to_load(app, KILN_SCENES);
}

int main(int count, char **arguments) {
    const char *scene_name = "scenes/main.scene";
    const app_option options[] = { { "--scene", .text = &scene_name }, { 0 } };
    const app_description description = { .name = "kiln-game", .help = HELP, .keys = KEYS, .options = options };
    application app = { .description = &description, .options = parse_options(&description, count, arguments) };
    bool done = app_open(&app) && play(&app, scene_name);
    kiln_close(app.engine);
    return done ? EXIT_SUCCESS : EXIT_FAILURE;
}
