// What transparency needs of an image: colour under its clear texels, and cut-outs that do not thin with distance.
#include "builders/texture/filter.h"
#include "os/guard.h"

#include <math.h>
#include <string.h>

size_t count_alpha_below(byte_span texels, int alpha) {
    size_t count = 0;
    for (size_t at = TEXEL_ALPHA; at < texels.size; at += TEXEL_CHANNELS) {
        count += texels.data[at] < alpha;
    }
    return count;
}

bool image_is_opaque(const image *bitmap) {
    for (size_t at = TEXEL_ALPHA; at < image_texel_count(bitmap) * TEXEL_CHANNELS; at += TEXEL_CHANNELS) {
        if (bitmap->floats   ? bitmap->floats[at] < 1
            : bitmap->shorts ? bitmap->shorts[at] < UINT16_MAX
                             : bitmap->bytes[at] < UINT8_MAX) {
            return false;
        }
    }
    return true;
}

void image_make_opaque(image *bitmap) {
    for (size_t at = TEXEL_ALPHA; at < image_texel_count(bitmap) * TEXEL_CHANNELS; at += TEXEL_CHANNELS) {
        if (bitmap->floats) {
            bitmap->floats[at] = 1;
        } else if (bitmap->shorts) {
            bitmap->shorts[at] = UINT16_MAX;
        } else {
            bitmap->bytes[at] = UINT8_MAX;
        }
    }
}

// ---- Dilation ----

// Sets the colour of `texel` to the mean of those that show within one texel of (x, y). False if none does.
static bool take_nearby_color(const image *bitmap, size_t x, size_t y, uint8_t *texel) {
    uint32_t sums[TEXEL_CHANNELS] = { 0 };
    for (size_t row = y - (y > 0); row <= y + 1 && row < bitmap->height; row++) {
        for (size_t column = x - (x > 0); column <= x + 1 && column < bitmap->width; column++) {
            const uint8_t *near = image_texel(bitmap, column, row);
            for (int channel = 0; near[TEXEL_ALPHA] > 0 && channel < TEXEL_CHANNELS; channel++) {
                sums[channel] += (uint32_t)near[TEXEL_ALPHA] * (channel == TEXEL_ALPHA ? 1U : near[channel]);
            }
        }
    }
    for (int channel = 0; sums[TEXEL_ALPHA] > 0 && channel < TEXEL_ALPHA; channel++) {
        texel[channel] = (uint8_t)((sums[channel] + sums[TEXEL_ALPHA] / 2) / sums[TEXEL_ALPHA]);
    }
    return sums[TEXEL_ALPHA] > 0;
}

typedef struct {
    image fine, coarse; // the second is half as large
} dilation;

// A coarse texel shows if any near it does, however faint.
static void gather_row(void *shared, size_t y, unsigned thread) {
    (void)thread;
    const dilation *images = shared;
    for (size_t x = 0; x < images->coarse.width; x++) {
        uint8_t *texel = image_texel(&images->coarse, x, y);
        memset(texel, 0, TEXEL_CHANNELS);
        texel[TEXEL_ALPHA] = take_nearby_color(&images->fine, 2 * x, 2 * y, texel);
    }
}

// Writes only the colour of clear texels, which no other row reads.
static void spread_row(void *shared, size_t y, unsigned thread) {
    (void)thread;
    const dilation *images = shared;
    for (size_t x = 0; x < images->fine.width; x++) {
        uint8_t *texel = image_texel(&images->fine, x, y);
        if (texel[TEXEL_ALPHA] == 0 && !take_nearby_color(&images->fine, x, y, texel)) {
            memcpy(texel, image_texel(&images->coarse, x / 2, y / 2), TEXEL_ALPHA);
        }
    }
}

// Trilinear and anisotropic filters reach further than one texel, so every clear one is filled, from a pyramid.
void image_dilate(build_context *context, image *bitmap) {
    size_t clear_count = count_alpha_below((byte_span){ bitmap->bytes, image_texel_count(bitmap) * TEXEL_CHANNELS }, 1);
    if (clear_count == 0 || clear_count == image_texel_count(bitmap)) {
        return;
    }
    dilation images = { *bitmap,
                        image_allocate(context->memory, (bitmap->width + 1) / 2, (bitmap->height + 1) / 2, TEXEL_U8) };
    for_each_row(context, images.coarse.height, bitmap->width, gather_row, &images);
    image_dilate(context, &images.coarse);
    for_each_row(context, bitmap->height, bitmap->width, spread_row, &images);
    image_release(context->memory, &images.coarse);
}

// ---- Coverage ----

enum {
    SAMPLES_PER_TEXEL = 21,
    LATTICE_STEP = 13,
    SEARCH_STEPS = 16,
};

// Errors of coverage, as shares of it.
#define CLOSE_ENOUGH 0.01
#define NOTICEABLE 0.05

static inline int alpha_at(const image *bitmap, size_t x, size_t y) {
    return image_texel(bitmap, x < bitmap->width ? x : 0, y < bitmap->height ? y : 0)[TEXEL_ALPHA];
}

// Of the samples in the square between four texels' centres, those that reach `cutoff`. A shader's own threshold lies
// half a step below that. The samples are a Fibonacci lattice, since a grid would misjudge every edge of a fence alike.
static size_t count_covered(const int corners[4], int cutoff) {
    int passing = (corners[0] >= cutoff) + (corners[1] >= cutoff) + (corners[2] >= cutoff) + (corners[3] >= cutoff);
    if (passing == 0 || passing == 4) {
        return passing ? SAMPLES_PER_TEXEL : 0;
    }
    const int side = 2 * SAMPLES_PER_TEXEL;
    size_t covered = 0;
    for (int up = 1, across = 1; up < side; up += 2) {
        int left = corners[0] * (side - up) + corners[2] * up;
        int right = corners[1] * (side - up) + corners[3] * up;
        covered += 2 * (left * (side - across) + right * across) >= (2 * cutoff - 1) * side * side;
        across += across + 2 * LATTICE_STEP < side ? 2 * LATTICE_STEP : 2 * LATTICE_STEP - side;
    }
    return covered;
}

double image_coverage(const image *bitmap, int cutoff) {
    size_t covered = 0;
    for (size_t y = 0; y < bitmap->height; y++) {
        for (size_t x = 0; x < bitmap->width; x++) {
            int corners[4] = { alpha_at(bitmap, x, y), alpha_at(bitmap, x + 1, y), alpha_at(bitmap, x, y + 1),
                               alpha_at(bitmap, x + 1, y + 1) };
            covered += count_covered(corners, cutoff);
        }
    }
    return (double)covered / (double)(SAMPLES_PER_TEXEL * image_texel_count(bitmap));
}

typedef struct {
    float *alphas;
    float least, most;
} alpha_plane;

// Fine detail averages to one flat alpha, of which any threshold takes all or nothing. Noise of less than a step gives
// its texels an order, which spreading the contrast turns into a stipple.
static alpha_plane rank_alphas(const image *bitmap, arena *memory) {
    alpha_plane plane = { arena_allocate(memory, image_texel_count(bitmap) * sizeof(float)), UINT8_MAX, 0 };
    uint32_t random = 1;
    for (size_t i = 0; i < image_texel_count(bitmap); i++) {
        random = random * 1664525U + 1013904223U;
        float alpha = bitmap->bytes[i * TEXEL_CHANNELS + TEXEL_ALPHA];
        plane.alphas[i] = alpha > 0 && alpha < UINT8_MAX ? alpha + (float)random * 0x1p-32F - 0.5F : alpha;
        plane.least = plane.alphas[i] < plane.least ? plane.alphas[i] : plane.least;
        plane.most = plane.alphas[i] > plane.most ? plane.alphas[i] : plane.most;
    }
    return plane;
}

static void store_alpha(image *bitmap, size_t index, float alpha) {
    float held = alpha < 0 ? 0 : alpha < UINT8_MAX ? alpha : UINT8_MAX;
    bitmap->bytes[index * TEXEL_CHANNELS + TEXEL_ALPHA] = (uint8_t)(held + 0.5F);
}

// Sets a image's alphas from the plane's. The higher the threshold, the less it covers.
typedef void alpha_mapping(image *bitmap, const alpha_plane *plane, float threshold, int cutoff);

// Moves `threshold` to `cutoff`, with the least contrast that takes the plane's extremes to clear and to opaque.
static void spread_alphas(image *bitmap, const alpha_plane *plane, float threshold, int cutoff) {
    float edge = (float)cutoff - 0.5F;
    float gain = fmaxf(edge / (threshold - plane->least), (UINT8_MAX - edge) / (plane->most - threshold));
    for (size_t i = 0; i < image_texel_count(bitmap); i++) {
        store_alpha(bitmap, i, edge + (plane->alphas[i] - threshold) * gain);
    }
}

// Moves `threshold` to `cutoff`, and keeps the contrast.
static void shift_alphas(image *bitmap, const alpha_plane *plane, float threshold, int cutoff) {
    for (size_t i = 0; i < image_texel_count(bitmap); i++) {
        store_alpha(bitmap, i, (float)cutoff - 0.5F + plane->alphas[i] - threshold);
    }
}

// Leaves the image as the last threshold tried maps it, and gives how far that is from `coverage`, as a share of it.
static double fit_coverage(image *bitmap, const alpha_plane *plane, alpha_mapping *map, int cutoff, double coverage) {
    float low = plane->least;
    float high = plane->most;
    double error = INFINITY;
    for (int step = 0; step < SEARCH_STEPS && error > CLOSE_ENOUGH; step++) {
        float threshold = (low + high) / 2;
        if (threshold <= low || threshold >= high) {
            break;
        }
        os_guard_progress();
        map(bitmap, plane, threshold, cutoff);
        double excess = image_coverage(bitmap, cutoff) - coverage;
        error = fabs(excess) / coverage;
        *(excess > 0 ? &low : &high) = threshold;
    }
    return error;
}

void image_preserve_coverage(build_context *context, image *bitmap, int cutoff, double coverage) {
    if (coverage == 0 || fabs(image_coverage(bitmap, cutoff) - coverage) <= coverage * CLOSE_ENOUGH) {
        return;
    }
    alpha_plane plane = rank_alphas(bitmap, context->memory);
    double error = fit_coverage(bitmap, &plane, spread_alphas, cutoff, coverage);
    // Filtering between a clear texel and an opaque one puts the edge where the cutoff says, whatever the contrast.
    if (error > NOTICEABLE && fit_coverage(bitmap, &plane, shift_alphas, cutoff, coverage) > error) {
        fit_coverage(bitmap, &plane, spread_alphas, cutoff, coverage);
    }
    arena_release(context->memory, plane.alphas, image_texel_count(bitmap) * sizeof(float));
}
