#include "builders/texture/cube.h"

#include "os/guard.h"

#include <math.h>
#include <string.h>

cube_map cube_allocate(arena *memory, uint32_t size) {
    cube_map cube;
    for (size_t face = 0; face < TEXTURE_CUBE_FACES; face++) {
        cube.faces[face] = image_allocate(memory, size, size, TEXEL_F32);
    }
    return cube;
}

static inline float4 point_on_face(size_t face, uint32_t size, float x, float y) {
    // Each face's middle, its right and its down.
    static const float4 axes[TEXTURE_CUBE_FACES][3] = {
        { { 1, 0, 0 }, { 0, 0, -1 }, { 0, -1, 0 } }, { { -1, 0, 0 }, { 0, 0, 1 }, { 0, -1, 0 } },
        { { 0, 1, 0 }, { 1, 0, 0 }, { 0, 0, 1 } },   { { 0, -1, 0 }, { 1, 0, 0 }, { 0, 0, -1 } },
        { { 0, 0, 1 }, { 1, 0, 0 }, { 0, -1, 0 } },  { { 0, 0, -1 }, { -1, 0, 0 }, { 0, -1, 0 } },
    };
    float scale = 2 / (float)size;
    return axes[face][0] + axes[face][1] * (x * scale - 1) + axes[face][2] * (y * scale - 1);
}

float4 cube_direction(size_t face, uint32_t size, float x, float y) {
    float4 point = point_on_face(face, size, x, y);
    return point / length3(point);
}

// atan2 in half turns, to 1e-5 radians, by Abramowitz and Stegun's polynomial 4.4.47. The C library's is most of the
// time of a projection, and differs between hosts.
static inline float atan2_half_turns(float y, float x) {
    bool is_steep = fabsf(y) > fabsf(x);
    float slope = is_steep ? fabsf(x / y) : x == 0 ? 0 : fabsf(y / x);
    float square = slope * slope;
    float series =
        0.9998660F + square * (-0.3302995F + square * (0.1801410F + square * (-0.0851330F + square * 0.0208351F)));
    float angle = slope * series * (float)(1 / M_PI);
    angle = is_steep ? 0.5F - angle : angle;
    return copysignf(x < 0 ? 1 - angle : angle, y);
}

static inline float4 sample_panorama(const image *panorama, float4 towards) {
    float longitude = atan2_half_turns(towards[0], -towards[2]);
    float latitude = atan2_half_turns(towards[1], sqrtf(towards[0] * towards[0] + towards[2] * towards[2]));
    // Each is one more than the coordinate between texels' centres, so that it is never negative.
    float x = (longitude + 1) / 2 * (float)panorama->width + 0.5F;
    float y = (latitude + 0.5F) * (float)panorama->height + 0.5F;
    uint32_t right = (uint32_t)x;
    uint32_t above = (uint32_t)y;
    float across = x - (float)right;
    float up = y - (float)above;
    uint32_t left = right > 0 ? right - 1 : panorama->width - 1;
    right = right < panorama->width ? right : 0;
    const float4 *low = image_float_texel(panorama, 0, above > 0 ? above - 1 : 0);
    const float4 *high = image_float_texel(panorama, 0, above < panorama->height ? above : panorama->height - 1);
    return (low[left] * (1 - across) + low[right] * across) * (1 - up) +
           (high[left] * (1 - across) + high[right] * across) * up;
}

typedef struct {
    image panorama;
    float4 *spare_rows; // one for each thread
    cube_map cube;
    uint32_t samples; // along each side of a texel
} projection;

// Texels grow narrow towards the poles, where a small light would fall between samples. This blurs each row until its
// detail is as wide as it is high.
static void widen_row(void *shared, size_t y, unsigned thread) {
    const projection *work = shared;
    uint32_t width = work->panorama.width;
    double stretch = 1 / sin(((double)y + 0.5) / work->panorama.height * M_PI);
    uint32_t reach = (uint32_t)fmin(stretch / 2, (width - 1) / 2.0);
    if (reach == 0) {
        return;
    }
    float4 *row = image_float_texel(&work->panorama, 0, y);
    const float4 *old = memcpy(work->spare_rows + (size_t)thread * width, row, width * sizeof *row);
    for (int channel = 0; channel < TEXEL_CHANNELS; channel++) {
        double sum = 0;
        for (uint32_t x = width - reach; x <= width + reach; x++) {
            sum += old[x % width][channel];
        }
        for (uint32_t x = 0; x < width; x++) {
            row[x][channel] = (float)(sum / (2 * reach + 1));
            sum += (double)old[(x + reach + 1) % width][channel] - old[(x + width - reach) % width][channel];
        }
    }
}

static void project_row(void *shared, size_t row, unsigned thread) {
    (void)thread;
    const projection *work = shared;
    uint32_t size = work->cube.faces[0].width;
    uint32_t samples = work->samples;
    size_t face = row / size;
    uint32_t y = (uint32_t)(row % size);
    for (uint32_t x = 0; x < size; x++) {
        float4 sum = { 0 };
        for (uint32_t down = y * samples; down < (y + 1) * samples; down++) {
            for (uint32_t across = x * samples; across < (x + 1) * samples; across++) {
                float4 towards = point_on_face(face, size * samples, (float)across + 0.5F, (float)down + 0.5F);
                sum += sample_panorama(&work->panorama, towards);
            }
        }
        *image_float_texel(&work->cube.faces[face], x, y) = sum / (float)(samples * samples);
    }
}

cube_map cube_from_panorama(build_context *context, image *panorama, uint32_t size, texture_usage usage) {
    enum {
        MAX_SAMPLES = 4
    };
    // With a sample for every 2 / width of a face, they are closer than the image's texels, and miss none.
    uint32_t widest = 2 * MAX_SAMPLES * size;
    image_replace_resized(context, panorama, panorama->width < widest ? panorama->width : widest,
                          panorama->height < widest / 2 ? panorama->height : widest / 2, usage);
    projection work = { .samples = (panorama->width + 2 * size - 1) / (2 * size) };
    size_t row_cost = (size_t)size * work.samples * work.samples;
    size_t texel_count = (size_t)TEXTURE_CUBE_FACES * size * size;
    os_guard_allow(2 * sizeof(float4) * (texel_count + image_texel_count(panorama)));

    image_convert(context, panorama, TEXEL_F32, usage);
    work.panorama = *panorama;
    work.spare_rows = ARENA_NEW(context->memory, float4, (size_t)panorama->width * (context->threads + 1));
    for_each_row(context, panorama->height, panorama->width, widen_row, &work);
    work.cube = cube_allocate(context->memory, size);
    for_each_row(context, (size_t)TEXTURE_CUBE_FACES * size, row_cost, project_row, &work);
    image_release(context->memory, panorama);
    return work.cube;
}
