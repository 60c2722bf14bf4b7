#include "builders/bake/sources.h"

#include "builders/texture/cube.h"
#include "builders/texture/source.h"
#include "format/effect.h"
#include "format/endian.h"
#include "format/environment.h"
#include "format/half.h"
#include "format/object_values.h"

#include <math.h>
#include <string.h>

#define UNKNOWN_ALBEDO 0.5F

enum {
    SKY_WIDTH = 256,
    SKY_HEIGHT = 128,
    SKY_SAMPLES = 256, // along a face of the cube, at least, so that every cell of the map gets some
};

bool sources_open(bake_sources *self, const char *name, asset_kind kind, blob_reader *reader) {
    build_context *context = self->context;
    byte_span *payload = name_map_get(&self->payloads, name);
    if (!payload) {
        const char *why = NULL;
        payload = ARENA_NEW(context->memory, byte_span, 1);
        *name_map_insert(context->memory, &self->payloads, name) = payload;
        if (!context->host->read_payload(context, name, kind, payload, &why)) {
            node_error(self->place, "%s", why);
        }
    }
    reader_start(reader, *payload, NULL);
    return payload->size > 0;
}

static target_platform payload_platform(const build_context *context) {
    target_platform first = PLATFORM_GL;
    while (!context->wanted[first]) {
        first++;
    }
    return first;
}

typedef struct {
    material_view material;
    effect_view effect;
    target_platform platform;
    byte_span object_values;
} drawn_material;

static bool holds_floats(uniform_type type) {
    return type.scalar == SCALAR_FLOAT && type.elements == 0;
}

// Sets as many of `count` numbers as the uniform has, from the object or else the material. Gives how many that was.
static size_t read_uniform(const drawn_material *drawn, const char *name, float *numbers, size_t count) {
    size_t found = 0;
    const char *next = drawn->material.uniform_names;
    for (size_t i = 0; i < drawn->material.uniform_count; i++, next += strlen(next) + 1) {
        material_parameter parameter = material_parameter_at(&drawn->material, drawn->platform, i);
        bool matches = strcmp(next, name) == 0 && holds_floats(parameter.type);
        for (size_t row = 0;
             matches && row < parameter.type.rows && found < count && found < uniform_word_count(parameter.type);
             row++) {
            memcpy(&numbers[found++], &parameter.words[row], sizeof(float));
        }
    }
    blob_reader reader = reader_on(drawn->object_values);
    for (object_value value; found && object_value_read(&reader, &value);) {
        if (strcmp(value.name, name) == 0 && holds_floats(value.type) && uniform_word_count(value.type) >= found) {
            memcpy(numbers, value.words, found * sizeof(float));
        }
    }
    return found;
}

static const char *texture_of(const material_view *material, const char *sampler) {
    const char *next = material->texture_names;
    for (size_t i = 0; i < material->texture_count; i++) {
        const char *texture = next + strlen(next) + 1;
        if (strcmp(next, sampler) == 0) {
            return texture;
        }
        next = texture + strlen(texture) + 1;
    }
    return NULL;
}

// Bounced light is blurred, so a small copy serves. A map of floats is taken as white.
static bake_map read_map(bake_sources *self, const drawn_material *drawn, const char *sampler, const char *transform) {
    arena *memory = self->context->memory;
    const char *name = texture_of(&drawn->material, sampler);
    bake_map map = { .transform = { 1, 0, 0, 1, 0, 0 } };
    if (!name) {
        return map;
    }
    name = texture_name_with(memory, name, TEXTURE_OPTION_COMPRESSION, TEXTURE_RGBA8);
    name = texture_name_with(memory, name, TEXTURE_OPTION_MAX_SIZE, TEXTURE_SMALL_SIZE);
    blob_reader reader;
    texture_view texture;
    if (sources_open(self, name, KIND_TEXTURE, &reader) && texture_parse(&reader, &texture) &&
        texture.type == TEXTURE_2D && texture.format == TEXTURE_RGBA8) {
        map.width = texture.levels[0].width;
        map.height = texture.levels[0].height;
        map.wrap[0] = texture.wrap;
        map.wrap[1] = texture.wrap_v;
        map.texels = texture.levels[0].texels.data;
        read_uniform(drawn, transform, map.transform, sizeof map.transform / sizeof *map.transform);
    }
    return map;
}

static bake_opacity opacity_of(const effect_state *state, const scene_object *object) {
    if (object->visibility.shadows == SCENE_SHADOWS_OFF || state->blend == BLEND_ADDITIVE ||
        (state->blend == BLEND_OPAQUE && !(state->flags & STATE_CAST_SHADOWS))) {
        return BAKE_INVISIBLE;
    }
    if (state->blend != BLEND_OPAQUE) {
        return state->blend == BLEND_MULTIPLY ? BAKE_MULTIPLIED : BAKE_BLENDED;
    }
    return state->flags & STATE_DISCARDS ? BAKE_CUT_OUT : BAKE_OPAQUE;
}

static bool reads_the_bake(const effect_interface *inputs) {
    const effect_sampler *sampler = effect_find_sampler(inputs, "kiln_baked");
    return sampler && sampler->flags & INPUT_USED;
}

// A material's exports are its effect's name, then any `bake` as the builder of materials puts it, then one byte.
static void take_stated_values(bake_sources *self, const char *name, bake_material *material) {
    byte_span exports = { 0 };
    self->context->host->consult_asset(self->context, name, KIND_MATERIAL, &exports, &(const char *){ NULL });
    blob_reader reader = reader_on(exports);
    read_string(&reader, "effect");
    if (reader.rest.size > 1 && read_u8(&reader, "has a colour")) {
        read_floats(&reader, "colour", material->color, 3);
        material->color_map = material->opacity == BAKE_OPAQUE ? (bake_map){ 0 } : material->color_map;
    }
    if (reader.rest.size > 1 && read_u8(&reader, "has an emission")) {
        read_floats(&reader, "emission", material->emission, 3);
        material->emission_map = (bake_map){ 0 };
    }
}

// 1 where there is no map.
static float mean_blue(const bake_map *map) {
    size_t count = (size_t)map->width * map->height;
    uint64_t sum = 0;
    for (size_t i = 0; i < count; i++) {
        sum += map->texels[i * 4 + 2];
    }
    return count ? (float)sum / (float)(count * UINT8_MAX) : 1;
}

static void take_uniforms(bake_sources *self, const drawn_material *drawn, bake_material *material) {
    material->color_map = read_map(self, drawn, "g_ColorMap", "g_ColorTransform");
    if (read_uniform(drawn, "g_MatColor", material->color, 4) < 3 && material->color_map.width == 0) {
        material->color[0] = material->color[1] = material->color[2] = UNKNOWN_ALBEDO;
    }
    read_uniform(drawn, "g_Alpha", &material->color[3], 1);
    read_uniform(drawn, "g_AlphaCutoff", &material->cutoff, 1);
    read_uniform(drawn, "g_Transmission", &material->transmission, 1);
    read_uniform(drawn, "g_Emissive", material->emission, 3);
    if (material->emission[0] + material->emission[1] + material->emission[2] > 0) {
        material->emission_map = read_map(self, drawn, "g_EmissiveMap", "g_EmissiveTransform");
    }
    read_uniform(drawn, "g_Metallic", &material->metallic, 1);
    if (material->metallic > 0) {
        bake_map metal_rough = read_map(self, drawn, "g_MetalRoughMap", "g_MetalRoughTransform");
        material->metallic *= mean_blue(&metal_rough);
    }
}

bool sources_material(bake_sources *self, const char *name, const scene_object *object, bake_material *material) {
    drawn_material drawn = { .platform = payload_platform(self->context), .object_values = object->values };
    blob_reader reader;
    if (!sources_open(self, name, KIND_MATERIAL, &reader) ||
        !material_parse(&reader, drawn.platform, &drawn.material) || drawn.material.primitive != PRIMITIVE_TRIANGLES ||
        !sources_open(self, drawn.material.effect, KIND_EFFECT, &reader) ||
        !effect_parse(&reader, drawn.platform, &drawn.effect)) {
        return false;
    }
    *material = (bake_material){
        .color = { 1, 1, 1, 1 },
        .opacity = opacity_of(&drawn.effect.state, object),
        .double_sided = drawn.effect.state.cull == CULL_NONE,
        .is_lit = reads_the_bake(&drawn.effect.inputs) && object->visibility.shadows != SCENE_SHADOWS_ONLY,
    };
    take_uniforms(self, &drawn, material);
    take_stated_values(self, name, material);
    // A path tracer shows both sides of every face, and so an artist may never notice one that is turned away.
    const effect_state *state = &drawn.effect.state;
    material->added_back = self->back_faces && is_level_node(object) && material->is_lit && state->cull == CULL_BACK &&
                           state->blend == BLEND_OPAQUE && material->transmission == 0;
    material->double_sided |= material->added_back;
    return true;
}

static float4 cube_texel(const texture_level *level, size_t face, uint32_t x, uint32_t y) {
    const uint8_t *at =
        level->texels.data + face * level->layer_size + y * level->row_size + (size_t)x * 4 * sizeof(uint16_t);
    return (float4){ half_to_float(load_u16(at)), half_to_float(load_u16(at + sizeof(uint16_t))),
                     half_to_float(load_u16(at + 2 * sizeof(uint16_t))), 1 };
}

// `direction` is the environment's own, and `turn` its rotation in radians.
static size_t sky_cell(float4 direction, float turn) {
    float angle = (atan2f(direction[2], direction[0]) - turn + (float)M_PI) / (2 * (float)M_PI);
    size_t column = (size_t)((angle - floorf(angle)) * SKY_WIDTH) % SKY_WIDTH;
    size_t row = (size_t)(fmaxf(direction[1] + 1, 0) / 2 * SKY_HEIGHT);
    return (row < SKY_HEIGHT ? row : SKY_HEIGHT - 1) * SKY_WIDTH + column;
}

// Every texel of the cube is added to some cell, by its solid angle, so a small sun is never missed.
static void project_sky(arena *memory, const texture_level *cube, const view_settings *settings, float (*texels)[3]) {
    float4 *sums = ARENA_NEW(memory, float4, (size_t)SKY_WIDTH * SKY_HEIGHT);
    uint32_t repeats = (SKY_SAMPLES + cube->width - 1) / cube->width;
    uint32_t side = cube->width * repeats;
    float turn = settings->view.environment.rotation * (float)M_PI / 180;
    for (size_t face = 0; face < TEXTURE_CUBE_FACES; face++) {
        for (uint32_t i = 0; i < side * side; i++) {
            uint32_t x = i % side;
            uint32_t y = i / side;
            float4 direction = cube_direction(face, side, (float)x + 0.5F, (float)y + 0.5F);
            float cosine = fabsf(direction[face / 2]);
            sums[sky_cell(direction, turn)] +=
                cube_texel(cube, face, x / repeats, y / repeats) * (cosine * cosine * cosine);
        }
    }
    for (size_t cell = 0; cell < (size_t)SKY_WIDTH * SKY_HEIGHT; cell++) {
        // The thin cells at the poles may get no sample, and take their neighbour's.
        sums[cell] = sums[cell][3] > 0 || cell == 0 ? sums[cell] : sums[cell - 1];
        for (int channel = 0; channel < 3 && sums[cell][3] > 0; channel++) {
            texels[cell][channel] = sums[cell][channel] / sums[cell][3] * settings->environment_intensity;
        }
    }
}

bake_sky sources_sky(bake_sources *self, const scene_view *scene) {
    arena *memory = self->context->memory;
    const char *name = scene_string(scene, scene->settings.view.environment.asset.id);
    blob_reader reader;
    environment_view environment;
    if (!*name || !sources_open(self, name, KIND_ENVIRONMENT, &reader) || !environment_parse(&reader, &environment)) {
        const float *ambient = scene->settings.view.light.ambient;
        return (bake_sky){ 1, 1, (const void *)arena_copy(memory, ambient, 3 * sizeof *ambient) };
    }
    float(*texels)[3] = arena_zeroed(memory, (size_t)SKY_WIDTH * SKY_HEIGHT, sizeof *texels);
    project_sky(memory, &environment.specular.levels[0], &scene->settings, texels);
    return (bake_sky){ SKY_WIDTH, SKY_HEIGHT, (const float(*)[3])texels };
}
