#include "builders/font/msdf.h"

#include <math.h>

#define EQUALLY_NEAR 1e-9 // in texels squared
#define VISIBLE_ERROR 0.1 // in texels

enum {
    CHECKS_PER_SIDE = 4, // of the square between four texels
    TILE_SIDE = 4,       // of the texels that share one list of nearby edges
};

// Signed, and positive inside.
typedef struct {
    double channels[TEXEL_CHANNELS];
} distances;

static inline double squared_distance_to(const glyph_edge *edge, outline_point point) {
    outline_point offset = point_from(edge->from, point);
    double aside = cross2(edge->direction, offset);
    double ahead = dot2(edge->direction, offset);
    double beyond = ahead < 0 ? ahead : ahead > edge->length ? ahead - edge->length : 0;
    return aside * aside + beyond * beyond;
}

// The colour channels measure to the line of their nearest edge, past its end too, which is what keeps a corner sharp.
static distances measure(const edge_list *edges, outline_point point) {
    double squares[TEXEL_CHANNELS] = { INFINITY, INFINITY, INFINITY, INFINITY };
    distances result = { { -INFINITY, -INFINITY, -INFINITY, -INFINITY } };
    double farthest = INFINITY;
    for (const glyph_edge *edge = edges->items; edge < edges->items + edges->count; edge++) {
        double square = squared_distance_to(edge, point);
        if (square > farthest + EQUALLY_NEAR) {
            continue;
        }
        double aside = cross2(edge->direction, point_from(edge->from, point));
        farthest = 0;
        for (unsigned channel = 0; channel < TEXEL_CHANNELS; channel++) {
            // Of two edges that meet at the nearest point, the one that is more square on has the right sign.
            bool is_nearer = square < squares[channel] - EQUALLY_NEAR ||
                             (square < squares[channel] + EQUALLY_NEAR && fabs(aside) > fabs(result.channels[channel]));
            if (is_nearer && (channel == TEXEL_ALPHA || edge->channels >> channel & 1)) {
                squares[channel] = square;
                result.channels[channel] = aside;
            }
            farthest = squares[channel] > farthest ? squares[channel] : farthest;
        }
    }
    result.channels[TEXEL_ALPHA] = copysign(sqrt(squares[TEXEL_ALPHA]), result.channels[TEXEL_ALPHA]);
    return result;
}

// Keeps the edges that can be a channel's nearest to some point within `radius` of the centre.
static void find_nearby(const edge_list *edges, outline_point center, double radius, edge_list *nearby) {
    double reach[TEXEL_ALPHA] = { INFINITY, INFINITY, INFINITY }; // squared
    for (const glyph_edge *edge = edges->items; edge < edges->items + edges->count; edge++) {
        double square = squared_distance_to(edge, center);
        for (unsigned channel = 0; channel < TEXEL_ALPHA; channel++) {
            reach[channel] = edge->channels >> channel & 1 && square < reach[channel] ? square : reach[channel];
        }
    }
    for (unsigned channel = 0; channel < TEXEL_ALPHA; channel++) {
        double length = sqrt(reach[channel]) + 2 * radius;
        reach[channel] = length * length + VISIBLE_ERROR;
    }
    nearby->count = 0;
    for (const glyph_edge *edge = edges->items; edge < edges->items + edges->count; edge++) {
        double square = squared_distance_to(edge, center);
        unsigned reached = (square < reach[0]) | (square < reach[1]) << 1U | (square < reach[2]) << 2U;
        nearby->items[nearby->count] = *edge;
        nearby->count += (reached & edge->channels) != 0;
    }
}

static void measure_field(distances *field, size_t width, size_t height, const edge_list *edges, arena *memory) {
    edge_list nearby = { .items = ARENA_NEW(memory, glyph_edge, edges->count) };
    for (size_t top = 0; top < height; top += TILE_SIDE) {
        for (size_t left = 0; left < width; left += TILE_SIDE) {
            outline_point center = { (double)left + TILE_SIDE / 2.0, (double)top + TILE_SIDE / 2.0 };
            find_nearby(edges, center, (TILE_SIDE - 1) * M_SQRT1_2, &nearby);
            for (size_t y = top; y < top + TILE_SIDE && y < height; y++) {
                for (size_t x = left; x < left + TILE_SIDE && x < width; x++) {
                    field[y * width + x] = measure(&nearby, (outline_point){ (double)x + 0.5, (double)y + 0.5 });
                }
            }
        }
    }
}

static double median_of(const distances *texel) {
    const double *values = texel->channels;
    double low = values[0] < values[1] ? values[0] : values[1];
    double high = values[0] < values[1] ? values[1] : values[0];
    return values[2] < low ? low : values[2] > high ? high : values[2];
}

static bool medians_sign_is_wrong(const distances *texel) {
    return (median_of(texel) > 0) != (texel->channels[TEXEL_ALPHA] > 0);
}

static void use_true_distance(distances *texel) {
    texel->channels[0] = texel->channels[1] = texel->channels[2] = texel->channels[TEXEL_ALPHA];
}

// If the true distance and two of the colours keep to one side at all four corners, so does every blend of them.
static bool keeps_to_one_side(distances *const corners[4]) {
    bool is_inside = corners[0]->channels[TEXEL_ALPHA] > 0;
    bool keeps[TEXEL_CHANNELS] = { true, true, true, true };
    for (size_t corner = 0; corner < 4; corner++) {
        for (size_t channel = 0; channel < TEXEL_CHANNELS; channel++) {
            keeps[channel] &= (corners[corner]->channels[channel] > 0) == is_inside;
        }
    }
    return keeps[TEXEL_ALPHA] && keeps[0] + keeps[1] + keeps[2] >= 2;
}

// Channels that measure to different edges on either side of a square can blend into a speck or a notch inside it.
static bool has_artifact(distances *const corners[4], const edge_list *edges, outline_point first_corner) {
    for (size_t check = 0; check < (size_t)CHECKS_PER_SIDE * CHECKS_PER_SIDE; check++) {
        size_t row = check / CHECKS_PER_SIDE;
        double across = (double)(check % CHECKS_PER_SIDE) / CHECKS_PER_SIDE;
        double up = (double)row / CHECKS_PER_SIDE;
        distances blend;
        for (size_t channel = 0; channel < TEXEL_CHANNELS; channel++) {
            double low = corners[0]->channels[channel] * (1 - across) + corners[1]->channels[channel] * across;
            double high = corners[2]->channels[channel] * (1 - across) + corners[3]->channels[channel] * across;
            blend.channels[channel] = low * (1 - up) + high * up;
        }
        if (medians_sign_is_wrong(&blend)) {
            double exact =
                measure(edges, (outline_point){ first_corner.x + across, first_corner.y + up }).channels[TEXEL_ALPHA];
            if (fabs(exact) > VISIBLE_ERROR && (exact > 0) != (median_of(&blend) > 0)) {
                return true;
            }
        }
    }
    return false;
}

static void correct_artifacts(distances *field, size_t width, size_t height, const edge_list *edges) {
    for (size_t y = 0; y + 1 < height; y++) {
        for (size_t x = 0; x + 1 < width; x++) {
            distances *first = &field[y * width + x];
            distances *const corners[4] = { first, first + 1, first + width, first + width + 1 };
            if (!keeps_to_one_side(corners) &&
                has_artifact(corners, edges, (outline_point){ (double)x + 0.5, (double)y + 0.5 })) {
                for (size_t i = 0; i < 4; i++) {
                    use_true_distance(corners[i]);
                }
            }
        }
    }
}

void msdf_draw(const image *atlas, const font_glyph *glyph, const edge_list *edges, double spread, arena *memory) {
    size_t width = glyph->width;
    distances *field = ARENA_NEW(memory, distances, width * glyph->height);
    measure_field(field, width, glyph->height, edges, memory);
    for (size_t i = 0; i < width * glyph->height; i++) {
        for (double *value = field[i].channels; value < field[i].channels + TEXEL_CHANNELS; value++) {
            *value = *value < -spread ? -spread : *value > spread ? spread : *value;
        }
        if (medians_sign_is_wrong(&field[i])) {
            use_true_distance(&field[i]);
        }
    }
    correct_artifacts(field, width, glyph->height, edges);
    for (size_t i = 0; i < width * glyph->height; i++) {
        uint8_t *texel = image_texel(atlas, glyph->x + i % width, glyph->y + i / width);
        for (size_t channel = 0; channel < TEXEL_CHANNELS; channel++) {
            texel[channel] = (uint8_t)((field[i].channels[channel] / spread + 1) / 2 * UINT8_MAX + 0.5);
        }
    }
}
