#include "builders/scene/lights.h"

#include "base/sections.h"
#include "base/suggest.h"
#include "builders/scene/placement.h"
#include "builders/scene/settings.h"

#include <float.h>
#include <math.h>
#include <string.h>

typedef struct {
    arena *memory;
    const imported_level *level;
    string_table *strings;
    settings_reader keys;
    scene_lights result;
    bool has_bake;
    size_t level_count; // the first of the result's lights are the level's
    name_map by_name;   // the first of those with each name
} light_reader;

static float limited(double value) {
    return (float)fmin(value, FLT_MAX);
}

static double brightness_of(const model_light *light) {
    return (double)fmaxf(fmaxf(light->color[0], light->color[1]), light->color[2]) * light->intensity;
}

static const model_light *brightest_sun(const imported_level *level) {
    const model_light *best = NULL;
    for (const model_light *light = level->lights; light && light < level->lights + level->light_count; light++) {
        if (light->type == MODEL_LIGHT_DIRECTIONAL && !level->nodes[light->node].state.is_hidden &&
            (!best || brightness_of(light) > brightness_of(best))) {
            best = light;
        }
    }
    return best;
}

static bool casts_shadows(const imported_level *level, const model_light *light) {
    bool casts = true;
    level_flag(level_owner(level, light->node), "shadows", &casts);
    return casts;
}

static void take_sun(light_reader *reader, const model_light *light, double scale) {
    const object_state *state = &reader->level->nodes[light->node].state;
    kiln_light *sun = &reader->result.sun;
    reader->result.sun_node = light->node;
    reader->result.followed_sun = state->is_static ? MODEL_NONE : light->node;
    world_axis(&state->transform, 2, 1, sun->direction);
    for (int channel = 0; channel < 3; channel++) {
        sun->color[channel] = limited(light->color[channel] * scale * light->intensity);
    }
    sun->shadows = casts_shadows(reader->level, light);
}

static void move_far_away(scene_light *light) {
    kiln_lamp *values = &light->settings.lamp;
    for (int axis = 0; axis < 3; axis++) {
        values->position[axis] = values->direction[axis] * -MODEL_SUN_DISTANCE;
    }
    values->intensity = limited((double)values->intensity * MODEL_SUN_DISTANCE * MODEL_SUN_DISTANCE);
    values->range = MODEL_SUN_RANGE;
    values->shadows = light->is_carried = false;
}

static void add_level_light(light_reader *reader, const model_light *source, double scale) {
    const object_state *state = &reader->level->nodes[source->node].state;
    scene_light *light = ARENA_PUSH(reader->memory, &reader->result.list);
    *light = (scene_light){ .node = source->node, .is_carried = !state->is_static || state->is_hidden };
    settings_start(&light_schema, &light->settings);
    light->settings.name = string_table_add(reader->strings, level_owner(reader->level, source->node)->name);
    light->is_baked = true;
    level_flag(level_owner(reader->level, source->node), "baked", &light->is_baked);
    kiln_lamp *values = &light->settings.lamp;
    values->intensity = limited(source->intensity * scale);
    values->range = source->range;
    values->shadows = casts_shadows(reader->level, source);
    memcpy(values->color, source->color, sizeof values->color);
    world_position(&state->transform, values->position);
    world_axis(&state->transform, 2, -1, values->direction);
    if (source->type == MODEL_LIGHT_SPOT) {
        values->type = KILN_LAMP_SPOT;
        values->inner_angle = source->inner_angle;
        values->outer_angle = source->outer_angle;
    } else if (source->type == MODEL_LIGHT_DIRECTIONAL) {
        move_far_away(light);
    }
}

static double read_scale(node value, const imported_level *level) {
    double scale = 1;
    if (node_exists(value) && !node_exists(level->source)) {
        node_key_error(value, "this scales the lights of a 'level'; for those of a model, put it in a .model");
    } else if (get_number(value, &scale) && scale < 0) {
        node_error(value, "expected a number from 0 up, but found %g", scale);
    }
    return scale;
}

static const char *name_of(const light_reader *reader, size_t index) {
    return level_owner(reader->level, reader->result.list.items[index].node)->name;
}

static void add_level_lights(light_reader *reader, double scale) {
    const model_light *sun = brightest_sun(reader->level);
    for (uint32_t i = 0; reader->level->lights && i < reader->level->light_count; i++) {
        const model_light *light = &reader->level->lights[i];
        if (light == sun) {
            take_sun(reader, light, scale);
        } else if (light->type != MODEL_LIGHT_DIRECTIONAL || !reader->level->nodes[light->node].state.is_hidden) {
            add_level_light(reader, light, scale);
        }
    }
    reader->level_count = reader->result.list.count;
    for (size_t i = 0; i < reader->level_count; i++) {
        name_map_number(reader->memory, &reader->by_name, name_of(reader, i), i);
    }
}

static bool check_point_light(const settings_reader *keys) {
    for (size_t i = 0; i < keys->keys.count; i++) {
        if (keys->rows[i] && keys->rows[i]->flags & SETTING_SPOT_ONLY && node_exists(keys->fields[i])) {
            return node_key_error(keys->fields[i],
                                  "a point light cannot have this; write type = \"spot\" for a spot light");
        }
    }
    return true;
}

static void report_unknown_name(const light_reader *reader, node name) {
    uint32_t sun = reader->result.sun_node;
    if (sun != MODEL_NONE && strcmp(level_owner(reader->level, sun)->name, node_string(name)) == 0) {
        node_error(name, "'%s' is the level's sun, which the scene's 'light' changes", node_string(name));
        return;
    }
    suggestion search = { .wrong = node_string(name) };
    for (size_t i = 0; i < reader->level_count; i++) {
        suggestion_offer(&search, name_of(reader, i));
    }
    node_error(name, "'%s' has no light named '%s', and a new light needs a 'position'%s", reader->level->model.name,
               search.wrong, suggestion_hint(&search, reader->memory));
}

static void read_entry(light_reader *reader, node entry) {
    node name = reader->level->node_count ? find_field(entry, "light", "name") : (node){ 0 };
    const uint32_t *match = type_of(name) == NODE_STRING ? name_map_get(&reader->by_name, node_string(name)) : NULL;
    if (!match && type_of(name) == NODE_STRING && !has_field(entry, "light", "position")) {
        report_unknown_name(reader, name);
    }
    scene_light *light = match ? &reader->result.list.items[*match] : ARENA_PUSH(reader->memory, &reader->result.list);
    if (!match) {
        *light = (scene_light){ .node = MODEL_NONE, .is_baked = true };
        settings_start(&light_schema, &light->settings);
    }
    get_boolean(find_field(entry, "light", "baked"), &light->is_baked);
    light->settings.lamp.shadows |= !match && reader->has_bake && light->is_baked;
    if (settings_reader_read(&reader->keys, entry, reader->strings, &light->settings) &&
        (light->settings.lamp.type == KILN_LAMP_SPOT || check_point_light(&reader->keys))) {
        settings_check(&light_schema, &light->settings, entry, "light");
    }
}

scene_lights read_scene_lights(arena *memory, node entries, node scale, bool has_bake, const imported_level *level,
                               string_table *strings) {
    light_reader reader = { memory, level, strings, .result = { .sun_node = MODEL_NONE, .followed_sun = MODEL_NONE },
                            .has_bake = has_bake };
    settings_reader_start(&reader.keys, &light_schema, "", "light", (const char *const[]){ "baked", NULL });
    add_level_lights(&reader, read_scale(scale, level));
    size_t count = 0;
    get_list(entries, &count);
    for (size_t i = 0; i < count; i++) {
        read_entry(&reader, item_at(entries, i));
    }
    if (reader.result.list.count > KILN_MAX_LAMPS) {
        node_error(count ? entries : level->source, "%zu lights are over the limit of %d", reader.result.list.count,
                   KILN_MAX_LAMPS);
    }
    return reader.result;
}

void start_sun(scene_lights *lights, const imported_level *level, node source, kiln_light *sun) {
    bool has_direction = has_field(source, "light", "direction");
    if (lights->sun_node != MODEL_NONE) {
        memcpy(sun->direction, lights->sun.direction, sizeof sun->direction);
        memcpy(sun->color, lights->sun.color, sizeof sun->color);
        sun->shadows = lights->sun.shadows;
        lights->followed_sun = has_direction ? MODEL_NONE : lights->followed_sun;
    } else if (node_exists(level->source) && !has_direction) {
        memset(sun->color, 0, sizeof sun->color);
    }
}

bool sun_is_baked(const scene_lights *lights, const imported_level *level, node source) {
    bool is_baked = true;
    if (lights->sun_node != MODEL_NONE) {
        level_flag(level_owner(level, lights->sun_node), "baked", &is_baked);
    }
    get_boolean(find_field(source, "light", "baked"), &is_baked);
    return is_baked && (lights->followed_sun == MODEL_NONE || has_field(source, "light", "direction"));
}

void write_lights(buffer *out, const scene_lights *lights) {
    if (lights->list.count == 0) {
        return;
    }
    open_section section = section_begin(out, SCENE_TAG_LIGHTS);
    put_u32(out, (uint32_t)lights->list.count);
    put_u8(out, (uint8_t)light_schema.count);
    for (int carried = 0; carried < 2; carried++) {
        for (size_t i = 0; i < lights->list.count; i++) {
            if (lights->list.items[i].is_carried == carried) {
                settings_write(out, &light_schema, 0, light_schema.count, &lights->list.items[i].settings);
            }
        }
    }
    section_end(out, section);
}

void write_light_nodes(buffer *out, const scene_lights *lights, const imported_level *level) {
    uint32_t carried_count = 0;
    for (int carried = 0; carried < 2; carried++) {
        for (size_t i = 0; i < lights->list.count; i++) {
            const scene_light *light = &lights->list.items[i];
            if (light->is_carried == carried) {
                put_u32(out, light->node);
                put_u32(out, light->node == MODEL_NONE ? MODEL_NONE : level_owner(level, light->node)->state.index);
                carried_count += light->is_carried;
            }
        }
    }
    put_u32(out, carried_count);
}
