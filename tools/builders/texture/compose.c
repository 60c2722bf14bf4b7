#include "builders/texture/compose.h"

#include "builders/texture/texel.h"
#include "os/guard.h"

#include <math.h>

enum {
    LARGEST_TILED_SIZE = 4096, // an input that repeats makes the result no larger than this
    TEXEL_COST = 8,            // in texels that are only copied
};

typedef struct {
    const image *bitmap; // NULL for a constant
    channel_reading reading;
    texture_usage usage;
    bool is_aligned; // its texels are those of the result
} input_sampler;

typedef struct {
    texel_conversion conversion;
    input_sampler inputs[COMPOSITION_MAX_INPUTS];
    texture_usage usage;
    texture_filter filter;
    image result;
} composition;

texture_usage compose_input_usage(const texture_recipe *recipe, size_t input, texture_usage usage) {
    return recipe->conversion == CONVERT_NONE && usage == USAGE_COLOR && input != TEXEL_ALPHA ? USAGE_COLOR
                                                                                              : USAGE_DATA;
}

static size_t wrap_coordinate(int64_t at, int64_t size, texture_wrap wrap) {
    if (at >= 0 && at < size) {
        return (size_t)at;
    }
    if (wrap == WRAP_CLAMP) {
        return at < 0 ? 0 : (size_t)size - 1;
    }
    int64_t period = wrap == WRAP_MIRROR ? 2 * size : size;
    at = (at % period + period) % period;
    return (size_t)(at < size ? at : period - 1 - at);
}

static float fetch(const input_sampler *input, int64_t x, int64_t y) {
    const image *bitmap = input->bitmap;
    size_t index = wrap_coordinate(y, bitmap->height, input->reading.wrap_v) * bitmap->width +
                   wrap_coordinate(x, bitmap->width, input->reading.wrap_u);
    float4 texel = texel_load(bitmap, index, input->usage);
    return input->reading.channel == CHANNEL_GREY ? (texel[0] + texel[1] + texel[2]) / 3
                                                  : texel[input->reading.channel];
}

// A transform can take a coordinate past what an integer holds.
static double texel_coordinate(double uv, uint32_t size) {
    const double farthest = 1e15;
    return fmin(fmax(uv * size - 0.5, -farthest), farthest);
}

static float sample(const input_sampler *input, double u, double v, texture_filter filter) {
    const float *matrix = input->reading.transform;
    bool moves = input->reading.has_transform;
    double x = texel_coordinate(moves ? matrix[0] * u + matrix[2] * v + matrix[4] : u, input->bitmap->width);
    double y = texel_coordinate(moves ? matrix[1] * u + matrix[3] * v + matrix[5] : v, input->bitmap->height);
    if (filter == FILTER_NEAREST) {
        return fetch(input, (int64_t)floor(x + 0.5), (int64_t)floor(y + 0.5));
    }
    int64_t left = (int64_t)floor(x);
    int64_t bottom = (int64_t)floor(y);
    float across = (float)(x - (double)left);
    float up = (float)(y - (double)bottom);
    return (fetch(input, left, bottom) * (1 - across) + fetch(input, left + 1, bottom) * across) * (1 - up) +
           (fetch(input, left, bottom + 1) * (1 - across) + fetch(input, left + 1, bottom + 1) * across) * up;
}

static float input_at(const composition *work, size_t index, int64_t x, int64_t y) {
    const input_sampler *input = &work->inputs[index];
    float texel = 1;
    if (input->bitmap) {
        texel = input->is_aligned ? fetch(input, x, y)
                                  : sample(input, ((double)x + 0.5) / work->result.width,
                                           ((double)y + 0.5) / work->result.height, work->filter);
    }
    return texel * input->reading.scale + input->reading.bias;
}

static float4 channels_at(const composition *work, int64_t x, int64_t y) {
    return (float4){ input_at(work, 0, x, y), input_at(work, 1, x, y), input_at(work, 2, x, y),
                     input_at(work, 3, x, y) };
}

static float4 normal_at(const composition *work, int64_t x, int64_t y) {
    float4 normal = { (input_at(work, 0, x - 1, y) - input_at(work, 0, x + 1, y)) / 2,
                      (input_at(work, 0, x, y - 1) - input_at(work, 0, x, y + 1)) / 2, 1, 0 };
    normal = normal / length3(normal) * 0.5F + 0.5F;
    normal[TEXEL_ALPHA] = 1;
    return normal;
}

static void compose_row(void *shared, size_t y, unsigned thread) {
    (void)thread;
    const composition *work = shared;
    for (uint32_t x = 0; x < work->result.width; x++) {
        float4 texel =
            work->conversion == CONVERT_NONE ? channels_at(work, x, (int64_t)y) : normal_at(work, x, (int64_t)y);
        texel_store(&work->result, y * work->result.width + x, texel, work->usage);
    }
}

// How many of the input's texels lie along one axis of the result.
static uint32_t texels_along(const image *bitmap, const channel_reading *reading, size_t axis) {
    uint32_t own = axis == 0 ? bitmap->width : bitmap->height;
    if (!reading->has_transform) {
        return own;
    }
    double count = hypot((double)reading->transform[2 * axis] * bitmap->width,
                         (double)reading->transform[2 * axis + 1] * bitmap->height);
    return (uint32_t)fmin(round(count), fmax(own, LARGEST_TILED_SIZE));
}

static image allocate(arena *memory, uint32_t width, uint32_t height, texel_type type) {
    size_t count = (size_t)width * height;
    os_guard_allow(2 * count * texel_size(type));
    return image_allocate(memory, width, height, type);
}

static image allocate_result(arena *memory, const texture_recipe *recipe, const image *inputs, texture_usage usage) {
    uint32_t size[2] = { 1, 1 };
    texel_type type = TEXEL_U8;
    for (size_t i = 0; i < recipe->count; i++) {
        for (size_t axis = 0; recipe->textures[i] && axis < 2; axis++) {
            uint32_t count = texels_along(&inputs[i], &recipe->readings[i], axis);
            size[axis] = count > size[axis] ? count : size[axis];
        }
        bool is_copied = recipe->textures[i] && recipe->conversion == CONVERT_NONE;
        type = is_copied && image_type(&inputs[i]) > type ? image_type(&inputs[i]) : type;
    }
    return allocate(memory, size[0], size[1], type == TEXEL_U16 && usage == USAGE_COLOR ? TEXEL_U8 : type);
}

image compose_image(build_context *context, const texture_recipe *recipe, const image *inputs, texture_usage usage,
                    texture_filter filter) {
    texel_prepare_tables();
    composition work = { .conversion = recipe->conversion, .usage = usage, .filter = filter };
    work.result = allocate_result(context->memory, recipe, inputs, usage);
    for (size_t i = 0; i < COMPOSITION_MAX_INPUTS; i++) {
        input_sampler *input = &work.inputs[i];
        input->reading = i < recipe->count ? recipe->readings[i] : (channel_reading){ .scale = 1 };
        if (i >= recipe->count || !recipe->textures[i]) {
            continue;
        }
        input->bitmap = &inputs[i];
        input->usage = compose_input_usage(recipe, i, usage);
        input->is_aligned = !input->reading.has_transform && inputs[i].width == work.result.width &&
                            inputs[i].height == work.result.height;
        if (input->reading.channel == CHANNEL_OPACITY) {
            input->reading.channel = image_is_opaque(&inputs[i]) ? CHANNEL_GREY : CHANNEL_ALPHA;
        }
    }
    for_each_row(context, work.result.height, (size_t)TEXEL_COST * work.result.width, compose_row, &work);
    return work.result;
}

void image_enlarge(build_context *context, image *bitmap, uint32_t width, uint32_t height, texture_usage usage,
                   const texture_options *options) {
    if (width == bitmap->width && height == bitmap->height) {
        return;
    }
    texel_prepare_tables();
    composition work = { .usage = usage,
                         .filter = (texture_filter)texture_options_get(options, TEXTURE_OPTION_FILTER, FILTER_LINEAR),
                         .result = allocate(context->memory, width, height, image_type(bitmap)) };
    channel_reading reading = { .scale = 1,
                                .wrap_u = (texture_wrap)texture_options_get(options, TEXTURE_OPTION_WRAP, WRAP_REPEAT),
                                .wrap_v =
                                    (texture_wrap)texture_options_get(options, TEXTURE_OPTION_WRAP_V, WRAP_REPEAT) };
    for (reading.channel = 0; reading.channel <= CHANNEL_ALPHA; reading.channel++) {
        work.inputs[reading.channel] = (input_sampler){ bitmap, reading, usage, false };
    }
    for_each_row(context, height, (size_t)TEXEL_COST * width, compose_row, &work);
    image_release(context->memory, bitmap);
    *bitmap = work.result;
}
