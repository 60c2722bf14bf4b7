#include "builders/texture/texel.h"
#include "os/threads.h"

#include <math.h>

enum {
    WORK_WORTH_THREADS = 1 << 16 // in texels
};

void for_each_row(const build_context *context, size_t row_count, size_t row_cost,
                  void (*task)(void *shared, size_t row, unsigned thread), void *shared) {
    os_run_tasks(row_count * row_cost < WORK_WORTH_THREADS ? 1 : context->threads, row_count, task, shared);
}

typedef struct {
    image from, to;
    texture_usage usage;
    bool keeps_variance;
} image_pair;

static float4 renormalize(float4 stored) {
    float4 normal = stored * 2 - 1;
    float length = length3(normal);
    // Normals that cancel leave only the error of their bytes, which points nowhere in particular.
    const float shortest = 0.02F;
    normal = length < shortest ? (float4){ 0, 0, 1, 0 } : normal / length;
    normal = normal * 0.5F + 0.5F;
    normal[TEXEL_ALPHA] = stored[TEXEL_ALPHA];
    return normal;
}

// The squares of a normal's x and y, and the variance that its alpha already stands for.
static inline float4 second_moments(float4 stored) {
    float4 values = { stored[0] * 2 - 1, stored[1] * 2 - 1, (1 - stored[TEXEL_ALPHA]) * (1 - stored[TEXEL_ALPHA]), 0 };
    return values * values;
}

// The variance of the normals' x and y together adds to the square of GGX's alpha, which is the fourth power of
// roughness. See Olano and Baker, "LEAN Mapping".
static float alpha_of_variance(float4 mean, float4 moments) {
    float4 of_mean = second_moments(mean);
    float variance = moments[0] - of_mean[0] + moments[1] - of_mean[1] + moments[2];
    const float rounding_error = 1e-6F;
    return variance < rounding_error ? 1 : 1 - sqrtf(sqrtf(saturate(variance)));
}

// Along an axis of `from` old texels and `to` new ones, an old texel is `to` units long and a new one `from`.
static inline float overlap(uint32_t old, uint32_t new, uint32_t from, uint32_t to) {
    uint32_t start = old * to > new *from ? old *to : new *from;
    uint32_t end = (old + 1) * to < (new + 1) * from ? (old + 1) * to : (new + 1) * from;
    return (float)(end - start);
}

static inline float4 mean_under(const image_pair *pair, uint32_t x, uint32_t y, uint32_t first_column,
                                uint32_t first_row) {
    const image *from = &pair->from;
    const image *to = &pair->to;
    float4 sum = { 0 };
    float4 seen = { 0 };
    float4 squares = { 0 };
    for (uint32_t row = first_row; row * to->height < (y + 1) * from->height; row++) {
        float height = overlap(row, y, from->height, to->height);
        for (uint32_t column = first_column; column * to->width < (x + 1) * from->width; column++) {
            float4 texel = texel_load(from, (size_t)row * from->width + column, pair->usage);
            float area = height * overlap(column, x, from->width, to->width);
            float4 part = texel * area;
            sum += part;
            seen += part * texel[TEXEL_ALPHA];
            squares += pair->keeps_variance ? second_moments(texel) * area : (float4){ 0 };
        }
    }
    float4 mean = sum / ((float)from->width * (float)from->height);
    if (pair->usage == USAGE_COLOR && sum[TEXEL_ALPHA] > 0) {
        seen /= sum[TEXEL_ALPHA];
        return (float4){ seen[0], seen[1], seen[2], mean[TEXEL_ALPHA] };
    }
    if (pair->keeps_variance) {
        mean[TEXEL_ALPHA] = alpha_of_variance(mean, squares / ((float)from->width * (float)from->height));
    }
    return pair->usage == USAGE_NORMAL ? renormalize(mean) : mean;
}

static void resize_row(void *shared, size_t y, unsigned thread) {
    (void)thread;
    const image_pair pair = *(const image_pair *)shared;
    uint32_t first_row = (uint32_t)y * pair.from.height / pair.to.height;
    for (uint32_t x = 0; x < pair.to.width; x++) {
        float4 mean = mean_under(&pair, x, (uint32_t)y, x * pair.from.width / pair.to.width, first_row);
        texel_store(&pair.to, y * pair.to.width + x, mean, pair.usage);
    }
}

static image resize(build_context *context, image_pair pair, uint32_t width, uint32_t height) {
    texel_prepare_tables();
    pair.to = image_allocate(context->memory, width, height, image_type(&pair.from));
    for_each_row(context, height, image_texel_count(&pair.from) / height, resize_row, &pair);
    return pair.to;
}

static image replace_resized(build_context *context, image_pair pair, uint32_t width, uint32_t height) {
    if (width == pair.from.width && height == pair.from.height) {
        return pair.from;
    }
    image resized = resize(context, pair, width, height);
    image_release(context->memory, &pair.from);
    return resized;
}

image image_resize(build_context *context, const image *bitmap, uint32_t width, uint32_t height, texture_usage usage) {
    return resize(context, (image_pair){ *bitmap, .usage = usage }, width, height);
}

void image_replace_resized(build_context *context, image *bitmap, uint32_t width, uint32_t height,
                           texture_usage usage) {
    *bitmap = replace_resized(context, (image_pair){ *bitmap, .usage = usage }, width, height);
}

void image_resize_keeping_variance(build_context *context, image *normals, uint32_t width, uint32_t height) {
    image_pair pair = { *normals, .usage = USAGE_NORMAL, .keeps_variance = true };
    *normals = replace_resized(context, pair, width, height);
}

static void convert_row(void *shared, size_t y, unsigned thread) {
    (void)thread;
    const image_pair pair = *(const image_pair *)shared;
    for (size_t index = y * pair.to.width; index < (y + 1) * pair.to.width; index++) {
        texel_store(&pair.to, index, texel_load(&pair.from, index, pair.usage), pair.usage);
    }
}

void image_convert(build_context *context, image *bitmap, texel_type type, texture_usage usage) {
    if (image_type(bitmap) == type) {
        return;
    }
    texel_prepare_tables();
    image_pair pair = { *bitmap, image_allocate(context->memory, bitmap->width, bitmap->height, type), .usage = usage };
    for_each_row(context, bitmap->height, bitmap->width, convert_row, &pair);
    image_release(context->memory, bitmap);
    *bitmap = pair.to;
}

void image_flip_y(image *bitmap) {
    size_t row_size = bitmap->width * image_texel_size(bitmap);
    for (size_t y = 0; y < bitmap->height / 2; y++) {
        uint8_t *low = image_texel(bitmap, 0, y);
        uint8_t *high = image_texel(bitmap, 0, bitmap->height - 1 - y);
        for (size_t i = 0; i < row_size; i++) {
            uint8_t byte = low[i];
            low[i] = high[i];
            high[i] = byte;
        }
    }
}
