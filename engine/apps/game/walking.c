#include "apps/game/walking.h"

#include <math.h>

static const float DEFAULT_SPEED = 1.4F;     // units a second
static const float STARTING_TIME = 0.15F;    // seconds from standing to walking, and back
static const float TURNING_SPEED = 600;      // degrees a second
static const float LONGEST_STEP = 1.0F / 30; // in seconds, so that a slow frame carries nobody through a table
static const float PANNING_SPEED = 90;       // degrees a second
static const float DEGREES = 57.29578F;      // in a radian

bool can_walk(const kiln_object *player) {
    const kiln_property *clip = kiln_get_property(player, "walkClip");
    return clip && clip->text && player->figure;
}

static float clamp(float value, float low, float high) {
    return fminf(fmaxf(value, low), high);
}

// In degrees about Y, from +Z, which is the way that a model faces.
static float bearing(const float from[3], const float to[3]) {
    return atan2f(to[0] - from[0], to[2] - from[2]) * DEGREES;
}

// Leaves by the nearest side, so that the player slides along what it meets.
static void push_out(float position[3], const kiln_bounds *solid, float radius) {
    float shortest = INFINITY;
    int way_out = 0;
    for (int axis = 0; axis < 3; axis += 2) {
        float back = solid->minimum[axis] - radius - position[axis],
              on = solid->maximum[axis] + radius - position[axis];
        if (back >= 0 || on <= 0) {
            return;
        }
        float push = -back < on ? back : on;
        if (fabsf(push) < fabsf(shortest)) {
            shortest = push;
            way_out = axis;
        }
    }
    position[way_out] += shortest;
}

static void keep_clear(kiln_engine *engine, const kiln_scene_contents *world) {
    float *position = world->player->placement.position;
    kiln_bounds rest = kiln_get_model(engine, world->player->figure->model)->bounds, solid;
    float scale = world->player->placement.scale[0];
    float radius = (rest.maximum[0] - rest.minimum[0]) / 2 * (scale == 0 ? 1 : fabsf(scale));
    for (const kiln_object *object = world->objects; object < world->objects + world->object_count; object++) {
        if (object != world->player && kiln_has_tag(object, "solid") &&
            kiln_get_object_bounds(engine, object, &solid)) {
            push_out(position, &solid, radius);
        }
    }
    const kiln_property *area = kiln_get_property(world->player, "walkArea");
    if (area && area->count == 4) {
        position[0] = clamp(position[0], (float)area->numbers[0], (float)area->numbers[2]);
        position[2] = clamp(position[2], (float)area->numbers[1], (float)area->numbers[3]);
    }
}

static void pan_towards(kiln_camera *camera, const float point[3], float seconds) {
    float looking = bearing(camera->position, camera->target);
    float off = remainderf(bearing(camera->position, point) - looking, 360);
    float beyond = off - clamp(off, -camera->fov / 2, camera->fov / 2);
    if (beyond != 0 && camera->height == 0) {
        float reach = hypotf(camera->target[0] - camera->position[0], camera->target[2] - camera->position[2]);
        looking += clamp(beyond, -PANNING_SPEED * seconds, PANNING_SPEED * seconds);
        camera->target[0] = camera->position[0] + reach * sinf(looking / DEGREES);
        camera->target[2] = camera->position[2] + reach * cosf(looking / DEGREES);
    }
}

static void step(walker *self, kiln_engine *engine, kiln_scene_contents *world, const float way[2], float seconds) {
    kiln_placement *place = &world->player->placement;
    kiln_camera *camera = &world->view.camera;
    bool is_pushed = way[0] != 0 || way[1] != 0;
    self->pace = clamp(self->pace + (is_pushed ? seconds : -seconds) / STARTING_TIME, 0, 1);
    if (is_pushed) {
        float wanted = bearing(camera->position, camera->target) - atan2f(way[0], way[1]) * DEGREES;
        float turn = remainderf(wanted - place->rotation[1], 360);
        place->rotation[1] += clamp(turn, -TURNING_SPEED * seconds, TURNING_SPEED * seconds);
    }
    if (self->pace > 0) {
        const kiln_property *speed = kiln_get_property(world->player, "walkSpeed");
        float distance = (speed ? (float)speed->number : DEFAULT_SPEED) * self->pace * seconds;
        place->position[0] += distance * sinf(place->rotation[1] / DEGREES);
        place->position[2] += distance * cosf(place->rotation[1] / DEGREES);
        self->walked += seconds;
        keep_clear(engine, world);
        pan_towards(camera, place->position, seconds);
    }
}

void walk(walker *self, kiln_engine *engine, kiln_scene_contents *world, const float way[2], float seconds) {
    int steps = (int)ceilf(seconds / LONGEST_STEP);
    for (int i = 0; i < steps; i++) {
        step(self, engine, world, way, seconds / (float)steps);
    }
    kiln_object *player = world->player;
    player->speed = 0;
    player->figure->pose.play.time += seconds;
    player->figure->pose.next = (kiln_playback){ kiln_get_property(player, "walkClip")->text, .time = self->walked };
    player->figure->pose.fade = self->pace;
}
