// Which of a view's point and spot lights cast shadows, how large their maps are, and each map's viewpoint.
#include "format/hash.h"
#include "render/shadows.h"

#include <cglm/cglm.h>

enum {
    MIN_LIGHT_TEXELS = 1024, // across the lights' square
};

_Static_assert((MIN_LIGHT_TEXELS / SHADOW_CELL_SIZE) * (MIN_LIGHT_TEXELS / SHADOW_CELL_SIZE) >=
                   KILN_MAX_SHADOWED_LAMPS * GPU_CUBE_FACES,
               "the largest number of lights must fit at the smallest size");

// One map would spread its texels too thinly over a wider cone, so such a light gets a cube map. In degrees.
static const float WIDEST_SPOT = 70;
// A light counts as this much nearer for the size that it already has, so that a small move does not change it.
static const float HYSTERESIS = 0.7F;

static int power_of_two_within(int number, int least, int most) {
    int power = least;
    while (2 * power <= number && 2 * power <= most) {
        power *= 2;
    }
    return power;
}

int shadowed_lights_room(const renderer *self, const planned_view *view) {
    int most = gpu_get_capabilities(self->device)->max_image_size / 2;
    for (size_t index = 0; index < view_light_count(self, view); index++) {
        if (view_light(self, view, index)->shadows) {
            return power_of_two_within(2 * view->settings.light.shadow_size, MIN_LIGHT_TEXELS,
                                       most < MAX_LIGHT_TEXELS ? most : MAX_LIGHT_TEXELS);
        }
    }
    return 0;
}

// ---- Choosing the lights ----

typedef struct {
    size_t count;
    struct {
        const kiln_lamp *light;
        float distance;
    } items[KILN_MAX_SHADOWED_LAMPS + 1];
} nearest_lights;

// Keeps the list in order of distance, and drops the farthest once it is full.
static void insert_by_distance(nearest_lights *nearest, const kiln_lamp *light, float distance) {
    size_t place = nearest->count;
    for (; place > 0 && nearest->items[place - 1].distance > distance; place--) {
        nearest->items[place] = nearest->items[place - 1];
    }
    nearest->items[place].light = light;
    nearest->items[place].distance = distance;
    nearest->count += nearest->count < KILN_MAX_SHADOWED_LAMPS;
}

static bool takes_cube(const kiln_lamp *light) {
    return light->type == KILN_LAMP_POINT || light->outer_angle > WIDEST_SPOT;
}

static uint64_t key_of(const kiln_lamp *light) {
    float shape[7] = { light->position[0], light->position[1], light->position[2] };
    if (light->type == KILN_LAMP_SPOT) {
        memcpy(&shape[3], light->direction, sizeof light->direction);
        shape[6] = light->outer_angle;
    }
    return hash64(shape, sizeof shape);
}

// A light's default range follows its intensity. The maps keep the longest recent range, so that a flickering light
// does not redraw them.
static void plan_maps(shadowed_light *shadowed, const shadow_atlas *atlas, int largest) {
    kiln_lamp reaching = *shadowed->light;
    uint64_t key = key_of(&reaching);
    const light_maps *held = shadow_atlas_find(atlas, key);
    if (held && held->reach > reaching.range && held->reach < 2 * reaching.range) {
        reaching.range = held->reach;
    }
    bool is_cube = takes_cube(&reaching);
    shadowed->held_size = held ? held->size : 0;
    shadowed->sphere = light_sphere(&reaching);
    shadowed->maps = (light_maps){ .key = key,
                                   .reach = reaching.range,
                                   .map_count = is_cube ? GPU_CUBE_FACES : 1,
                                   .size = is_cube && largest > SHADOW_CELL_SIZE ? largest / 2 : largest };
}

// ---- Sizing their maps ----

static int area_of(const light_maps *maps) {
    return maps->map_count * maps->size * maps->size;
}

// The light whose texels look smallest from the camera, and so which loses least by halving its maps.
static light_maps *finest_maps(const renderer *self) {
    light_maps *finest = NULL;
    float most = -1;
    for (size_t index = 0; index < self->shadowed.count; index++) {
        shadowed_light *shadowed = &self->shadowed.items[index];
        int size = shadowed->maps.size;
        float fineness = (float)size * (shadowed->distance + 1) * (size <= shadowed->held_size ? HYSTERESIS : 1);
        if (size > SHADOW_CELL_SIZE && fineness >= most) {
            most = fineness;
            finest = &shadowed->maps;
        }
    }
    return finest;
}

static void shrink_to_fit(const renderer *self, int side) {
    int area = 0;
    for (size_t index = 0; index < self->shadowed.count; index++) {
        area += area_of(&self->shadowed.items[index].maps);
    }
    for (light_maps *maps; area > side * side && (maps = finest_maps(self));) {
        area -= area_of(maps) / 4 * 3;
        maps->size /= 2;
    }
}

bool shadowed_lights_choose(renderer *self, const planned_view *view) {
    int side = shadowed_lights_room(self, view);
    self->shadowed.count = 0;
    if (side && !ARRAY_RESERVE(self->shadowed, KILN_MAX_SHADOWED_LAMPS)) {
        return false;
    }
    nearest_lights nearest = { 0 };
    for (size_t index = 0; side && index < view_light_count(self, view); index++) {
        const kiln_lamp *light = view_light(self, view, index);
        if (light->shadows && light_is_seen(light, &view->viewpoint.frustum)) {
            insert_by_distance(&nearest, light, length3(load3(light->position) - view->pixels.eye));
        }
    }
    int largest = power_of_two_within(view->settings.light.shadow_size / 2, SHADOW_CELL_SIZE, side / 2);
    for (size_t index = 0; index < nearest.count; index++) {
        shadowed_light *shadowed = &self->shadowed.items[self->shadowed.count++];
        *shadowed = (shadowed_light){ .light = nearest.items[index].light, .distance = nearest.items[index].distance };
        plan_maps(shadowed, view_atlas(self, view), largest);
        shadowed->is_occluded = light_is_occluded(view, shadowed->light);
    }
    shrink_to_fit(self, side);
    return true;
}

// ---- Viewpoints ----

render_viewpoint shadowed_light_viewpoint(const shadowed_light *shadowed, int map) {
    const kiln_lamp *light = shadowed->light;
    int size = shadowed->maps.size;
    float slope = cube_face_slope(size), forward[3] = { 0 };
    kiln_camera camera = { .near_plane = fminf(shadowed->maps.reach / 100, 0.05F), .far_plane = shadowed->maps.reach };
    if (takes_cube(light)) {
        forward[map / 2] = map % 2 ? -1 : 1;
        camera.up[(map / 2 + 2) % 3] = 1;
    } else {
        memcpy(forward, light->direction, sizeof forward);
        slope = tanf(glm_rad(light->outer_angle)) / (1 - 2.0F * FILTER_MARGIN / (float)size);
    }
    camera.fov = 2 * glm_deg(atanf(slope));
    for (int axis = 0; axis < 3; axis++) {
        camera.position[axis] = light->position[axis];
        camera.target[axis] = light->position[axis] + forward[axis];
    }
    return camera_viewpoint(&camera, size, size);
}
