#include "builders/texture/quality.h"

#include "builders/texture/levels.h"
#include "format/texture_decode.h"

#include <stdlib.h>

enum {
    // A block is banded if no channel spans more than the first, and some value is off by the second.
    SMOOTH_RANGE = 3,
    BANDING_ERROR = 2,
    // A block is damaged if some value is off by more than this.
    DAMAGING_ERROR = 32,
    MEASURING_COST = 16, // of a row of blocks for each texel of its width, in texels that are only copied
};

typedef struct {
    double squared_error; // the mean, in each channel
    double damaged;       // a share of the blocks
} quality_limits;

// The mean squared errors that these peak signal-to-noise ratios allow.
#define PSNR_35_DB 20.56
#define PSNR_38_DB 10.31
#define PSNR_40_DB 6.50
#define PSNR_42_DB 4.10
#define PSNR_50_DB 0.65
// Shares of the blocks.
#define RARE 0.0003
#define FEW 0.005
#define MAX_BANDED 0.3

// BC1 is held to more, since turning it down only doubles the size, and turning the others down quadruples it.
static quality_limits limits_of(texture_content content, texture_format format) {
    if (content == CONTENT_PALETTE) {
        return (quality_limits){ PSNR_50_DB, 0 };
    }
    if (content == CONTENT_DATA) {
        return (quality_limits){ PSNR_42_DB, RARE };
    }
    if (format == TEXTURE_BC1) {
        return (quality_limits){ content == CONTENT_MODEL_DATA ? PSNR_40_DB : PSNR_38_DB, RARE };
    }
    return (quality_limits){ PSNR_35_DB, FEW };
}

typedef struct {
    uint64_t squares[TEXEL_CHANNELS];
    uint64_t banded_count, damaged_count;
} error_sums;

typedef struct {
    const image *bitmap;
    texture_format format;
    const uint8_t *blocks;
    error_sums *rows;
} measurement;

// Gives the worst error. The squares stay apart until a row's end, so that the compiler can use vectors throughout.
static int add_errors(uint32_t *restrict squares, const uint8_t *source, const uint8_t *decoded) {
    uint8_t worst = 0;
    for (size_t i = 0; i < BLOCK_CHANNELS; i++) {
        uint8_t error = (uint8_t)abs(source[i] - decoded[i]);
        squares[i] += (uint16_t)(error * error);
        worst = error > worst ? error : worst;
    }
    return worst;
}

// An area of one colour has no gradient to break into bands.
static bool is_smooth_gradient(const uint8_t *source) {
    bool varies = false;
    for (size_t channel = 0; channel < TEXEL_CHANNELS; channel++) {
        int least = source[channel];
        int most = least;
        for (size_t i = channel; i < BLOCK_CHANNELS; i += TEXEL_CHANNELS) {
            least = source[i] < least ? source[i] : least;
            most = source[i] > most ? source[i] : most;
        }
        if (most - least > SMOOTH_RANGE) {
            return false;
        }
        varies |= most > least;
    }
    return varies;
}

static void measure_row(void *shared, size_t row, unsigned thread) {
    (void)thread;
    const measurement *work = shared;
    size_t block_size = texture_level_size(work->format, 1, 1);
    size_t column_count = work->bitmap->width / BLOCK_SIDE;
    error_sums sums = { 0 };
    uint32_t squares[BLOCK_CHANNELS] = { 0 };
    for (size_t column = 0; column < column_count; column++) {
        uint8_t source[BLOCK_CHANNELS];
        uint8_t decoded[BLOCK_CHANNELS];
        image_gather_block(work->bitmap, column, row, source);
        texture_decode_block(work->format, work->blocks + (row * column_count + column) * block_size, decoded);
        for (size_t i = 0; work->format == TEXTURE_BC5 && i < BLOCK_CHANNELS; i += TEXEL_CHANNELS) {
            source[i + 2] = source[i + TEXEL_ALPHA] = decoded[i + 2] = decoded[i + TEXEL_ALPHA] = 0;
        }
        int worst = add_errors(squares, source, decoded);
        sums.banded_count += worst >= BANDING_ERROR && is_smooth_gradient(source);
        sums.damaged_count += worst > DAMAGING_ERROR;
    }
    for (size_t i = 0; i < BLOCK_CHANNELS; i++) {
        sums.squares[i % TEXEL_CHANNELS] += squares[i];
    }
    work->rows[row] = sums;
}

static bool is_within(const quality_limits *limits, const error_sums *rows, size_t row_count, double texel_count) {
    error_sums total = { 0 };
    bool good = true;
    for (const error_sums *row = rows; row < rows + row_count; row++) {
        for (size_t channel = 0; channel < TEXEL_CHANNELS; channel++) {
            total.squares[channel] += row->squares[channel];
            good &= (double)total.squares[channel] <= limits->squared_error * texel_count;
        }
        total.banded_count += row->banded_count;
        total.damaged_count += row->damaged_count;
    }
    return good && (double)total.banded_count * BLOCK_TEXELS <= MAX_BANDED * texel_count &&
           (double)total.damaged_count * BLOCK_TEXELS <= limits->damaged * texel_count;
}

bool texture_keeps_quality(build_context *context, const image *bitmap, texture_content content, texture_format format,
                           const uint8_t *blocks) {
    size_t row_count = bitmap->height / BLOCK_SIDE;
    measurement work = { bitmap, format, blocks, ARENA_NEW(context->memory, error_sums, row_count) };
    for_each_row(context, row_count, (size_t)MEASURING_COST * bitmap->width, measure_row, &work);
    quality_limits limits = limits_of(content, format);
    return is_within(&limits, work.rows, row_count, (double)image_texel_count(bitmap));
}
