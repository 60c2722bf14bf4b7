#include "builders/model/key_writer.h"

#include "base/lookup.h"
#include "format/keys.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    const model_data *model;
    buffer *out;
    uint64_t pending; // bits that do not yet fill a byte
    unsigned pending_count;
    size_t float_count;
    arena scratch; // for one clip
    float *timeline;
    size_t timeline_count;
} key_writer;

// Up to 33 bits.
static void put_bits(key_writer *self, uint64_t bits, unsigned count) {
    self->pending |= bits << self->pending_count;
    for (self->pending_count += count; self->pending_count >= 8; self->pending_count -= 8) {
        put_u8(self->out, (uint8_t)self->pending);
        self->pending >>= 8;
    }
}

static unsigned bit_width(uint64_t number) {
    return number ? 64 - (unsigned)__builtin_clzll(number) : 0;
}

// An Exp-Golomb code.
static void put_code(key_writer *self, uint32_t number, unsigned order) {
    uint64_t shifted = number + (UINT64_C(1) << order);
    unsigned length = bit_width(shifted | 1) - 1;
    put_bits(self, UINT64_C(1) << (length - order), length - order + 1);
    put_bits(self, shifted - (UINT64_C(1) << length), length);
}

static uint32_t to_zigzag(uint32_t number) {
    return number << 1 ^ -(number >> 31);
}

static uint32_t residual(const uint32_t *numbers, size_t index, bool is_linear) {
    uint32_t slope = is_linear && index > 1 ? numbers[index - 1] - numbers[index - 2] : 0;
    return to_zigzag(numbers[index] - numbers[index - 1] - slope);
}

typedef struct {
    bool is_linear;
    unsigned order;
    uint64_t bits;
} sequence_code;

// A residual's width tells its cost at each order, to within the rare carry.
static sequence_code choose_code(const uint32_t *numbers, size_t count, bool is_linear) {
    uint64_t widths[33] = { 0 };
    unsigned widest = 0;
    for (size_t i = 1; i < count; i++) {
        unsigned width = bit_width(residual(numbers, i, is_linear));
        widths[width]++;
        widest = width > widest ? width : widest;
    }
    sequence_code best = { .bits = UINT64_MAX };
    for (unsigned order = 0; order <= widest && order < 32; order++) {
        uint64_t bits = 0;
        for (unsigned width = 0; width <= widest; width++) {
            bits +=
                widths[width] * (width <= order ? order + 1 : 2 * width - order - 1 + (width == order + 1 ? 2U : 0U));
        }
        best = bits < best.bits ? (sequence_code){ is_linear, order, bits } : best;
    }
    return best;
}

static void put_sequence(key_writer *self, const uint32_t *numbers, size_t count) {
    uint32_t first = to_zigzag(numbers[0]);
    put_bits(self, bit_width(first), KEYS_WIDTH_BITS);
    put_bits(self, first, bit_width(first));
    self->float_count += count;
    if (count == 1) {
        return;
    }
    sequence_code level = choose_code(numbers, count, false);
    sequence_code linear = choose_code(numbers, count, true);
    sequence_code code = linear.bits < level.bits ? linear : level;
    put_bits(self, code.is_linear, 1);
    put_bits(self, code.order, KEYS_ORDER_BITS);
    for (size_t i = 1; i < count; i++) {
        put_code(self, residual(numbers, i, code.is_linear), code.order);
    }
}

// How a zero was spelt must not show in a blob.
static uint32_t bits_of(float value) {
    uint32_t bits;
    memcpy(&bits, &(float){ value + 0.0F }, sizeof bits);
    return bits;
}

static void put_timeline(key_writer *self, const model_channel *channels, size_t channel_count) {
    size_t count = 0;
    for (size_t i = 0; i < channel_count; i++) {
        count += channels[i].key_count;
    }
    float *times = ARENA_NEW(&self->scratch, float, count);
    count = 0;
    for (size_t i = 0; i < channel_count; i++) {
        memcpy(times + count, channels[i].times, channels[i].key_count * sizeof *times);
        count += channels[i].key_count > 1 ? channels[i].key_count : 0;
    }
    qsort(times, count, sizeof *times, compare_floats);
    uint32_t *numbers = ARENA_NEW(&self->scratch, uint32_t, count + 1);
    size_t kept = 0;
    for (size_t i = 0; i == 0 || i < count; i++) {
        if (i == 0 || times[i] != times[kept - 1]) {
            times[kept] = times[i];
            numbers[kept++] = bits_of(times[i]);
        }
    }
    self->timeline = times;
    self->timeline_count = kept;
    put_code(self, (uint32_t)kept - 1, 0);
    put_sequence(self, numbers, kept);
}

// Channels that have every time of their clip share the search for a key when the clip is sampled.
static void put_times(key_writer *self, const model_channel *channel) {
    bool has_every_time = channel->key_count == self->timeline_count &&
                          memcmp(channel->times, self->timeline, channel->key_count * sizeof(float)) == 0;
    put_bits(self, has_every_time, 1);
    if (!has_every_time) {
        put_code(self, channel->key_count - 1, 0);
    }
    if (has_every_time || channel->key_count == 1) {
        return;
    }
    uint32_t *indices = ARENA_NEW(&self->scratch, uint32_t, channel->key_count);
    for (size_t key = 0; key < channel->key_count; key++) {
        const float *time =
            bsearch(&channel->times[key], self->timeline, self->timeline_count, sizeof *time, compare_floats);
        indices[key] = (uint32_t)(time - self->timeline);
    }
    put_sequence(self, indices, channel->key_count);
}

static void put_values(key_writer *self, const model_channel *channel) {
    put_bits(self, channel->step > 0 ? (unsigned)(ilogbf(channel->step) + KEYS_EXPONENT_BIAS) : 0, KEYS_EXPONENT_BITS);
    size_t width = channel_width(self->model, channel);
    size_t count = width ? (size_t)channel_value_count(self->model, channel) / width : 0;
    uint32_t *numbers = ARENA_NEW(&self->scratch, uint32_t, count);
    for (size_t component = 0; component < width; component++) {
        for (size_t i = 0; i < count; i++) {
            float value = channel->values[i * width + component];
            numbers[i] = channel->step > 0 ? (uint32_t)lrintf(value / channel->step) : bits_of(value);
        }
        put_sequence(self, numbers, count);
    }
}

uint32_t write_keys(buffer *out, const model_data *model) {
    key_writer self = { .model = model, .out = out };
    for (uint32_t i = 0; i < model->count.clips; i++) {
        const model_clip *clip = &model->clips[i];
        if (clip->channel_count == 0) {
            continue;
        }
        const model_channel *channels = &model->channels[clip->first_channel];
        put_timeline(&self, channels, clip->channel_count);
        for (uint32_t k = 0; k < clip->channel_count; k++) {
            put_code(&self, to_zigzag(channels[k].node - (k > 0 ? channels[k - 1].node : 0)), 0);
            put_bits(&self, channels[k].path, KEYS_PATH_BITS);
            put_bits(&self, channels[k].interpolation, KEYS_INTERPOLATION_BITS);
            put_times(&self, &channels[k]);
            put_values(&self, &channels[k]);
        }
        arena_reset(&self.scratch);
    }
    put_bits(&self, 0, 7);
    arena_free(&self.scratch);
    return (uint32_t)self.float_count;
}
