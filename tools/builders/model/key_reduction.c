// Drops the keys of an animation channel that interpolation can replace, and picks a quantisation step for the rest.
#include "builders/model/key_reduction.h"

#include "format/keys.h"
#include "import/affine.h"

#include <string.h>

enum {
    MAX_STEPS = 1 << 23, // a value that is more steps from zero than this gains nothing over a float
};

typedef struct {
    const model_channel *channel;
    size_t width;
    const float *values;  // the original ones
    const float *rounded; // as the engine will have them
    float *between;       // room for one value
    double tolerance;
} key_fit;

static double dot4(const float *left, const float *right) {
    return (double)left[0] * right[0] + (double)left[1] * right[1] + (double)left[2] * right[2] +
           (double)left[3] * right[3];
}

// The angle between two rotations in radians, the length between two translations, or else the largest difference.
static double distance(channel_path path, const float *left, const float *right, size_t width) {
    double sign = path == CHANNEL_ROTATION && dot4(left, right) < 0 ? -1 : 1;
    double squares = 0;
    double largest = 0;
    for (size_t i = 0; i < width; i++) {
        double difference = left[i] - sign * right[i];
        squares += difference * difference;
        largest = fabs(difference) > largest ? fabs(difference) : largest;
    }
    return path == CHANNEL_ROTATION ? 2 * sqrt(squares) : path == CHANNEL_TRANSLATION ? sqrt(squares) : largest;
}

double keys_distance_from(const model_channel *channel, size_t width, const float *value) {
    double furthest = channel->interpolation == INTERPOLATION_CUBIC ? INFINITY : 0;
    for (size_t key = 0; key < channel->key_count; key++) {
        furthest = fmax(furthest, distance(channel->path, channel->values + key * width, value, width));
    }
    return furthest;
}

// The quantisation step is a power of two, which keeps round numbers exact. It is 0 if the values must stay floats.
static float choose_step(const model_channel *channel, size_t width, size_t value_count, double tolerance) {
    // Rounding moves each component by up to half a step, and a cubic's tangents count for up to a quarter of a gap.
    double error_per_step = channel->path == CHANNEL_ROTATION      ? 2
                            : channel->path == CHANNEL_TRANSLATION ? sqrt(0.75)
                                                                   : 0.5;
    if (channel->interpolation == INTERPOLATION_CUBIC) {
        error_per_step *= 2 + (channel->times[channel->key_count - 1] - channel->times[0]) / 2;
    }
    double wanted = fmin(tolerance / error_per_step, channel->path == CHANNEL_TRANSLATION ? 1 << 20 : 1.0 / 64);
    if (!(wanted >= ldexp(1, 1 - KEYS_EXPONENT_BIAS)) || width == 0) {
        return 0;
    }
    float step = ldexpf(1, ilogb(wanted));
    for (size_t i = 0; i < value_count; i++) {
        if (fabsf(channel->values[i]) > step * MAX_STEPS) {
            return 0;
        }
    }
    return step;
}

static float *round_values(const model_channel *channel, size_t width, float step, arena *memory) {
    float *rounded = ARENA_NEW(memory, float, channel->key_count *width);
    for (size_t i = 0; i < channel->key_count * width; i++) {
        rounded[i] = step > 0 ? rintf(channel->values[i] / step) * step : channel->values[i];
    }
    for (size_t key = 0; channel->path == CHANNEL_ROTATION && key < channel->key_count; key++) {
        quaternion_normalize(rounded + key * 4);
    }
    return rounded;
}

// Whether the keys between `first` and `last` can be dropped. The old and new curves are both straight between the
// original keys, so the error is largest at one of those keys.
static bool can_span(const key_fit *fit, size_t first, size_t last) {
    const model_channel *channel = fit->channel;
    const float *from = fit->rounded + first * fit->width;
    const float *to = fit->rounded + last * fit->width;
    double duration = channel->times[last] - channel->times[first];
    double cosine = channel->path == CHANNEL_ROTATION ? fmin(dot4(from, to), 1) : 1;
    // Near a half turn, rounding could choose the other way round.
    if (!(duration > 0) || cosine < 0.1) {
        return false;
    }
    double angle = acos(cosine);
    for (size_t key = first + 1; key < last; key++) {
        double t =
            channel->interpolation == INTERPOLATION_STEP ? 0 : (channel->times[key] - channel->times[first]) / duration;
        double near = angle > 1e-4 ? sin((1 - t) * angle) / sin(angle) : 1 - t;
        double far = angle > 1e-4 ? sin(t * angle) / sin(angle) : t;
        for (size_t i = 0; i < fit->width; i++) {
            fit->between[i] = (float)(from[i] * near + to[i] * far);
        }
        if (distance(channel->path, fit->between, fit->values + key * fit->width, fit->width) > fit->tolerance) {
            return false;
        }
    }
    return true;
}

// Finds a far key that can follow `first`, by galloping search, so that a long straight run takes n log n steps.
static size_t find_next_key(const key_fit *fit, size_t first) {
    size_t last = first + 1;
    bool is_growing = true;
    for (size_t stride = 1; stride > 0; stride = is_growing ? stride * 2 : stride / 2) {
        bool fits = last + stride < fit->channel->key_count && can_span(fit, first, last + stride);
        last += fits ? stride : 0;
        is_growing &= fits;
    }
    return last;
}

// A channel with times of its own costs a search whenever it is sampled, so this drops keys only if at least half of
// them can be dropped. It returns whether it did.
static bool remove_keys(model_channel *channel, size_t width, double tolerance, arena *memory) {
    arena scratch = { 0 };
    float step = choose_step(channel, width, channel->key_count * width, tolerance / 2);
    key_fit fit = { channel,
                    width,
                    channel->values,
                    round_values(channel, width, step, &scratch),
                    ARENA_NEW(&scratch, float, width),
                    tolerance };
    size_t most = channel->key_count / 2;
    size_t *kept = ARENA_NEW(&scratch, size_t, most + 1);
    size_t count = 1;
    for (; count <= most && kept[count - 1] + 1 < channel->key_count; count++) {
        kept[count] = find_next_key(&fit, kept[count - 1]);
    }
    if (count <= most) {
        float *times = ARENA_NEW(memory, float, count);
        float *values = ARENA_NEW(memory, float, count *width);
        for (size_t key = 0; key < count; key++) {
            times[key] = channel->times[kept[key]];
            memcpy(values + key * width, channel->values + kept[key] * width, width * sizeof *values);
        }
        *channel = (model_channel){ channel->node, channel->path, channel->interpolation, (uint32_t)count, times,
                                    values,        step };
    }
    arena_free(&scratch);
    return count <= most;
}

// A quaternion and its negative are one rotation. Giving neighbouring keys the same sign keeps their differences small.
static void align_rotations(model_channel *channel, arena *memory) {
    float *values = (float *)arena_copy(memory, channel->values, channel->key_count * sizeof(float[4]));
    for (float *value = values + 4; value < values + (size_t)channel->key_count * 4; value += 4) {
        float sign = dot4(value - 4, value) < 0 ? -1 : 1;
        for (size_t i = 0; i < 4; i++) {
            value[i] *= sign;
        }
    }
    channel->values = values;
}

void keys_reduce(model_channel *channel, size_t width, double tolerance, arena *memory) {
    bool is_cubic = channel->interpolation == INTERPOLATION_CUBIC;
    if (keys_distance_from(channel, width, channel->values) <= tolerance / 2) {
        channel->key_count = 1;
        tolerance /= 2;
    }
    if (channel->path == CHANNEL_ROTATION && !is_cubic) {
        align_rotations(channel, memory);
    }
    if (is_cubic || tolerance == 0 || channel->key_count < 4 || !remove_keys(channel, width, tolerance, memory)) {
        channel->step = choose_step(channel, width, channel->key_count * width * (is_cubic ? 3 : 1), tolerance);
    }
}
