// Each mode stores a block as one or two lines through the space of its channels, with an index along each line for
// each texel. The layouts are those of ARB_texture_compression_bptc.
#include "builders/texture/bc7.h"

#include "builders/texture/filter.h"
#include "format/endian.h"

#include <math.h>
#include <string.h>

enum {
    SIDE = 4,
    TEXELS = SIDE * SIDE,
    ALL_CHANNELS = (1 << TEXEL_CHANNELS) - 1,
    WEIGHT_STEPS = 64,
    GOOD_ENOUGH = 2 * TEXELS, // a sum of squares at which no other mode is tried
};

typedef struct {
    float4 rows[TEXEL_CHANNELS][SIDE]; // each channel's values, less its mean
    float4 mean;
    float4 covariance[TEXEL_CHANNELS];
    bool is_opaque;
} block_texels;

typedef struct {
    int channels; // a bit for each
    int end_bits, index_bits;
    int4 ends[2];
    int4 indices[SIDE];
    float error;
} line;

// Mode 6 has only the first line. In the others, the second line is for one channel alone.
typedef struct {
    int mode, lone_channel;
    line lines[2];
} encoded_block;

static inline float sum4(float4 values) {
    return (values[0] + values[2]) + (values[1] + values[3]);
}

static inline float4 to_floats(int4 values) {
    return __builtin_convertvector(values, float4);
}

// Rounds to the nearest integer from 0 to `most`.
static inline int4 round_within(float4 values, int most) {
    int4 rounded = __builtin_convertvector(values + 0.5F, int4);
    int4 is_over = rounded > most;
    return (rounded & (rounded > 0) & ~is_over) | (most & is_over);
}

static inline float4 channel_mask(int channels) {
    return -to_floats((channels & (int4){ 1, 2, 4, 8 }) != 0);
}

static void read_block(block_texels *block, const uint8_t *texels) {
    int4 words[SIDE];
    memcpy(words, texels, sizeof words);
    for (int channel = 0; channel < TEXEL_CHANNELS; channel++) {
        float4 *rows = block->rows[channel];
        for (int row = 0; row < SIDE; row++) {
            rows[row] = to_floats(words[row] >> 8 * channel & UINT8_MAX);
        }
        block->mean[channel] = sum4(rows[0] + rows[1] + rows[2] + rows[3]) / TEXELS;
        for (int row = 0; row < SIDE; row++) {
            rows[row] -= block->mean[channel];
        }
        for (int other = 0; other <= channel; other++) {
            const float4 *others = block->rows[other];
            block->covariance[channel][other] = block->covariance[other][channel] =
                sum4(rows[0] * others[0] + rows[1] * others[1] + rows[2] * others[2] + rows[3] * others[3]);
        }
    }
    block->is_opaque = block->mean[TEXEL_ALPHA] == UINT8_MAX;
}

static inline float4 times_covariance(const block_texels *block, float4 vector) {
    const float4 *columns = block->covariance;
    return columns[0] * vector[0] + columns[1] * vector[1] + columns[2] * vector[2] + columns[3] * vector[3];
}

// The direction in which these channels vary most, by power iteration. It is zero if they do not vary.
static float4 principal_axis(const block_texels *block, int channels) {
    float4 mask = channel_mask(channels);
    float4 axis = { 0 };
    float widest = 0;
    for (int channel = 0; channel < TEXEL_CHANNELS; channel++) {
        float variance = block->covariance[channel][channel] * mask[channel];
        if (variance > widest) {
            widest = variance;
            axis = block->covariance[channel] * mask;
        }
    }
    if (widest == 0) {
        return axis;
    }
    mask /= widest;
    axis = times_covariance(block, times_covariance(block, axis * mask) * mask) * mask;
    return axis / sqrtf(sum4(axis * axis));
}

// The channel without which the other three lie nearest to a line.
static int most_independent_channel(const block_texels *block) {
    int best = TEXEL_ALPHA;
    float max_explained = 0;
    for (int channel = 0; channel < TEXEL_CHANNELS; channel++) {
        float variance = block->covariance[channel][channel];
        if (variance > 0) {
            float4 axis = principal_axis(block, ALL_CHANNELS & ~(1 << channel));
            float explained = variance + sum4(axis * times_covariance(block, axis));
            best = explained > max_explained ? channel : best;
            max_explained = explained > max_explained ? explained : max_explained;
        }
    }
    return best;
}

static inline float4 project_row(const block_texels *block, int row, float4 axis) {
    return block->rows[0][row] * axis[0] + block->rows[1][row] * axis[1] + block->rows[2][row] * axis[2] +
           block->rows[3][row] * axis[3];
}

// Spreads the indices over the texels' extent along the principal axis, and fits the ends to them by least squares.
static void fit_ends(const block_texels *block, const line *fit, float4 ends[2]) {
    float4 axis = principal_axis(block, fit->channels);
    float4 places[SIDE];
    float least = 0;
    float most = 0;
    for (int row = 0; row < SIDE; row++) {
        places[row] = project_row(block, row, axis);
        for (int column = 0; column < SIDE; column++) {
            least = places[row][column] < least ? places[row][column] : least;
            most = places[row][column] > most ? places[row][column] : most;
        }
    }
    ends[0] = ends[1] = block->mean;
    if (least == most) {
        return;
    }
    int last = (1 << fit->index_bits) - 1;
    float4 sums = { 0 };
    float4 squares = { 0 };
    float4 products = { 0 };
    for (int row = 0; row < SIDE; row++) {
        float4 indices = to_floats(round_within((places[row] - least) * ((float)last / (most - least)), last));
        sums += indices;
        squares += indices * indices;
        products += indices * places[row];
    }
    float mean_index = sum4(sums) / TEXELS;
    float4 step = axis * (sum4(products) / (sum4(squares) - mean_index * sum4(sums)));
    ends[0] -= step * mean_index;
    ends[1] += step * ((float)last - mean_index);
}

// In mode 6 the four channels of an end share their lowest bit, which must be 1 for alpha to reach 255.
static int4 quantize_with_shared_bit(float4 end, bool is_opaque) {
    int4 even = round_within(end / 2, INT8_MAX) * 2;
    int4 odd = round_within((end - 1) / 2, INT8_MAX) * 2 + 1;
    float4 even_error = to_floats(even) - end;
    float4 odd_error = to_floats(odd) - end;
    return is_opaque || sum4(odd_error * odd_error) < sum4(even_error * even_error) ? odd : even;
}

static inline int4 widen(int4 end, int bits) {
    return end << (8 - bits) | end >> (2 * bits - 8);
}

static void choose_indices(const block_texels *block, line *fit) {
    float4 mask = channel_mask(fit->channels);
    float4 start = to_floats(widen(fit->ends[0], fit->end_bits));
    float4 span = (to_floats(widen(fit->ends[1], fit->end_bits)) - start) * mask;
    start -= block->mean;
    int last = (1 << fit->index_bits) - 1;
    float length_squared = sum4(span * span);
    float4 axis = span * (length_squared > 0 ? (float)last / length_squared : 0);
    float4 weights[SIDE];
    for (int row = 0; row < SIDE; row++) {
        fit->indices[row] = round_within(project_row(block, row, axis) - sum4(start * axis), last);
        float4 steps = to_floats(fit->indices[row]) * ((float)WEIGHT_STEPS / (float)last);
        weights[row] = to_floats(round_within(steps, WEIGHT_STEPS)) / (float)WEIGHT_STEPS;
    }
    float4 errors = { 0 };
    for (int channel = 0; channel < TEXEL_CHANNELS; channel++) {
        for (int row = 0; fit->channels >> channel & 1 && row < SIDE; row++) {
            float4 error = start[channel] + span[channel] * weights[row] - block->rows[channel][row];
            errors += error * error;
        }
    }
    fit->error = sum4(errors);
}

static line fit_line(const block_texels *block, int channels, int end_bits, int index_bits) {
    line fit = { .channels = channels, .end_bits = end_bits, .index_bits = index_bits };
    float4 ends[2];
    fit_ends(block, &fit, ends);
    int most = (1 << end_bits) - 1;
    for (int i = 0; i < 2; i++) {
        fit.ends[i] = channels == ALL_CHANNELS ? quantize_with_shared_bit(ends[i], block->is_opaque)
                                               : round_within(ends[i] * ((float)most / UINT8_MAX), most);
    }
    choose_indices(block, &fit);
    return fit;
}

static float error_of(const encoded_block *encoded) {
    return encoded->lines[0].error + encoded->lines[1].error;
}

static encoded_block best_mode(const block_texels *block) {
    static const struct {
        int mode, end_bits[2], index_bits[2];
    } splits[] = { { 5, { 7, 8 }, { 2, 2 } }, { 4, { 5, 6 }, { 2, 3 } }, { 4, { 5, 6 }, { 3, 2 } } };
    encoded_block best = { .mode = 6, .lines = { fit_line(block, ALL_CHANNELS, 8, 4) } };
    int lone = error_of(&best) > GOOD_ENOUGH ? most_independent_channel(block) : 0;
    for (size_t i = 0; i < sizeof splits / sizeof *splits && error_of(&best) > GOOD_ENOUGH; i++) {
        line three = fit_line(block, ALL_CHANNELS & ~(1 << lone), splits[i].end_bits[0], splits[i].index_bits[0]);
        if (three.error < error_of(&best)) {
            line one = fit_line(block, 1 << lone, splits[i].end_bits[1], splits[i].index_bits[1]);
            best = three.error + one.error < error_of(&best) ? (encoded_block){ splits[i].mode, lone, { three, one } }
                                                             : best;
        }
    }
    return best;
}

// Mode 5 stores any one colour exactly. Its ends have 7 bits, and a value that they lack is a third of the way from
// the end on one side of it to the end on the other.
static encoded_block solid_color(const uint8_t *texel) {
    int4 color = { texel[0], texel[1], texel[2], texel[3] };
    int4 near = color >> 1;
    int4 far = near + color - widen(near, 7);
    line rgb = { .end_bits = 7, .index_bits = 2, .ends = { near, far } };
    for (int row = 0; row < SIDE; row++) {
        rgb.indices[row] += 1;
    }
    return (encoded_block){ 5, TEXEL_ALPHA, { rgb, { .end_bits = 8, .index_bits = 2, .ends = { color, color } } } };
}

typedef struct {
    uint64_t words[2];
    int count;
} bit_writer;

static inline void put_bits(bit_writer *out, int value, int count) {
    int shift = out->count % 64;
    out->words[out->count / 64] |= (uint64_t)value << shift;
    if (shift + count > 64) {
        out->words[1] |= (uint64_t)value >> (64 - shift);
    }
    out->count += count;
}

// The first index is stored without its highest bit, so the line is reversed if that bit is set.
static void orient(line *fit) {
    int last = (1 << fit->index_bits) - 1;
    if (fit->indices[0][0] > last / 2) {
        int4 first = fit->ends[0];
        fit->ends[0] = fit->ends[1];
        fit->ends[1] = first;
        for (int row = 0; row < SIDE; row++) {
            fit->indices[row] = last - fit->indices[row];
        }
    }
}

static void put_indices(bit_writer *out, const line *fit) {
    for (int i = 0; i < TEXELS; i++) {
        put_bits(out, fit->indices[i / SIDE][i % SIDE], fit->index_bits - (i == 0));
    }
}

static void put_one_line(bit_writer *out, const line *fit) {
    for (int i = 0; i < 2 * TEXEL_CHANNELS; i++) {
        put_bits(out, fit->ends[i % 2][i / 2] >> 1, fit->end_bits - 1);
    }
    put_bits(out, fit->ends[0][0] & 1, 1);
    put_bits(out, fit->ends[1][0] & 1, 1);
    put_indices(out, fit);
}

// The lone channel changes places with alpha, and the shorter indices come first.
static void put_two_lines(bit_writer *out, const encoded_block *encoded) {
    const line *lines = encoded->lines;
    bool is_swapped = lines[0].index_bits > lines[1].index_bits;
    put_bits(out, (encoded->lone_channel + 1) % TEXEL_CHANNELS, 2);
    put_bits(out, is_swapped, encoded->mode == 4);
    for (int place = 0; place < TEXEL_CHANNELS; place++) {
        const line *fit = &lines[place == TEXEL_ALPHA];
        int channel = place == TEXEL_ALPHA             ? encoded->lone_channel
                      : place == encoded->lone_channel ? TEXEL_ALPHA
                                                       : place;
        put_bits(out, fit->ends[0][channel], fit->end_bits);
        put_bits(out, fit->ends[1][channel], fit->end_bits);
    }
    put_indices(out, &lines[is_swapped]);
    put_indices(out, &lines[!is_swapped]);
}

float bc7_encode_block(uint8_t *block, const uint8_t *texels) {
    encoded_block encoded;
    if (memcmp(texels, texels + TEXEL_CHANNELS, (size_t)(TEXELS - 1) * TEXEL_CHANNELS) == 0) {
        encoded = solid_color(texels);
    } else {
        block_texels source;
        read_block(&source, texels);
        encoded = best_mode(&source);
    }
    orient(&encoded.lines[0]);
    orient(&encoded.lines[1]);
    bit_writer out = { 0 };
    put_bits(&out, 1 << encoded.mode, encoded.mode + 1);
    if (encoded.mode == 6) {
        put_one_line(&out, &encoded.lines[0]);
    } else {
        put_two_lines(&out, &encoded);
    }
    store_u64(block, out.words[0]);
    store_u64(block + sizeof(uint64_t), out.words[1]);
    return error_of(&encoded);
}
