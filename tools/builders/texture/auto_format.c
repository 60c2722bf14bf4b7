#include "builders/texture/auto_format.h"

#include "builders/texture/levels.h"
#include "format/endian.h"

#include <string.h>

enum {
    // A format is first tried on an image of this size, made of blocks from all over the real one.
    SAMPLE_WIDTH = 256,
    SAMPLE_HEIGHT = 64,
    MIN_SAMPLED_TEXELS = 4 * SAMPLE_WIDTH * SAMPLE_HEIGHT,
    MAX_PALETTE_COLORS = 256,
    MAX_PALETTE_GREYS = 32, // since no grey image has more than 256
    PALETTE_SLOT_BITS = 10,
    // Roughness adds in fourth powers, so 0.125 of it would raise a roughness of 0.25 by only 0.004.
    NEGLIGIBLE_ROUGHNESS = 32, // of 255
    TEXELS_PER_ROUGH_TEXEL = 100,
};

static const uint32_t golden_ratio = 0x9E3779B9; // its fraction, in 32 bits

typedef struct {
    build_context *context;
    texture_content content;
    texture_view plain;
    buffer result;
} compression;

static image layer_of(const texture_view *plain, size_t level, size_t layer) {
    const texture_level *stored = &plain->levels[level];
    return (image){ .width = stored->width,
                    .height = stored->height,
                    .bytes = (uint8_t *)stored->texels.data + layer * stored->layer_size };
}

// So few colours were each chosen exactly, as in a palette, pixel art or a map of identifiers.
static bool is_palette(const texture_view *plain) {
    byte_span texels = plain->levels[0].texels;
    uint64_t slots[1 << PALETTE_SLOT_BITS] = { 0 }; // a hash set of each colour plus one
    size_t count = 0;
    bool is_grey = true;
    for (const uint8_t *texel = texels.data; texel < texels.data + texels.size; texel += TEXEL_CHANNELS) {
        uint32_t color = load_u32(texel);
        size_t slot = color * golden_ratio >> (32 - PALETTE_SLOT_BITS);
        while (slots[slot] && slots[slot] != color + 1ULL) {
            slot = (slot + 1) % (sizeof slots / sizeof *slots);
        }
        if (!slots[slot]) {
            slots[slot] = color + 1ULL;
            is_grey &= texel[0] == texel[1] && texel[1] == texel[2];
            if (++count > MAX_PALETTE_COLORS) {
                return false;
            }
        }
    }
    return !is_grey || count <= MAX_PALETTE_GREYS;
}

// A normal map's alpha holds the roughness that each level has lost; see image_resize_keeping_variance.
static bool has_variance(const texture_view *plain) {
    for (const texture_level *level = plain->levels; level < plain->levels + plain->level_count; level++) {
        size_t rough_count = count_alpha_below(level->texels, UINT8_MAX - NEGLIGIBLE_ROUGHNESS);
        if (rough_count * TEXELS_PER_ROUGH_TEXEL > level->texels.size / TEXEL_CHANNELS) {
            return true;
        }
    }
    return false;
}

static bool is_opaque(const texture_view *plain) {
    return count_alpha_below(plain->levels[0].texels, UINT8_MAX) == 0 &&
           count_alpha_below(plain->levels[plain->level_count - 1].texels, UINT8_MAX) == 0;
}

// Steps of the golden ratio spread evenly, and fall in with no pattern of the image.
static image sample_blocks(build_context *context, const image *bitmap) {
    image sample = image_allocate(context->memory, SAMPLE_WIDTH, SAMPLE_HEIGHT, TEXEL_U8);
    uint32_t block_count = (uint32_t)(image_texel_count(&sample) / BLOCK_TEXELS);
    for (uint32_t i = 0; i < block_count; i++) {
        size_t x = ((uint64_t)(i * golden_ratio) * (bitmap->width / BLOCK_SIDE) >> 32) * BLOCK_SIDE;
        size_t y = (size_t)i * (bitmap->height / BLOCK_SIDE) / block_count * BLOCK_SIDE;
        size_t place = (size_t)i * BLOCK_SIDE;
        for (size_t row = 0; row < BLOCK_SIDE; row++) {
            memcpy(image_texel(&sample, place % SAMPLE_WIDTH, place / SAMPLE_WIDTH * BLOCK_SIDE + row),
                   image_texel(bitmap, x, y + row), (size_t)BLOCK_SIDE * TEXEL_CHANNELS);
        }
    }
    return sample;
}

static bool put_measured(const compression *self, const image *bitmap, texture_format format, buffer *out) {
    size_t start = out->size;
    texture_put_layer_quickly(self->context, out, bitmap, format);
    return texture_keeps_quality(self->context, bitmap, self->content, format, out->data + start);
}

static bool samples_keep_quality(const compression *self, texture_format format) {
    bool keeps = true;
    for (size_t layer = 0; keeps && layer < self->plain.layer_count; layer++) {
        image bitmap = layer_of(&self->plain, 0, layer);
        if (image_texel_count(&bitmap) >= MIN_SAMPLED_TEXELS) {
            image sample = sample_blocks(self->context, &bitmap);
            keeps = put_measured(self, &sample, format, &(buffer){ .memory = self->context->memory });
            image_release(self->context->memory, &sample);
        }
    }
    return keeps;
}

static void start_result(compression *self, texture_format format) {
    texture_view shape = self->plain;
    shape.format = format;
    self->result.size = 0;
    texture_put_header(&self->result, &shape);
}

static void put_levels_from(compression *self, size_t first, texture_format format) {
    for (size_t level = first; level < self->plain.level_count; level++) {
        for (size_t layer = 0; layer < self->plain.layer_count; layer++) {
            image bitmap = layer_of(&self->plain, level, layer);
            texture_put_layer_quickly(self->context, &self->result, &bitmap, format);
        }
    }
}

// A sample turns a format down cheaply, but it can miss a small detail, so the whole first level has the last word.
static bool try_format(compression *self, texture_format format) {
    if (!samples_keep_quality(self, format)) {
        return false;
    }
    start_result(self, format);
    for (size_t layer = 0; layer < self->plain.layer_count; layer++) {
        image bitmap = layer_of(&self->plain, 0, layer);
        if (!put_measured(self, &bitmap, format, &self->result)) {
            return false;
        }
    }
    put_levels_from(self, 1, format);
    return true;
}

static texture_format format_for_normals(const compression *self) {
    return self->content == CONTENT_NORMALS_XY && !has_variance(&self->plain) ? TEXTURE_BC5 : TEXTURE_BC7;
}

static bool try_formats(compression *self) {
    texture_content content = self->content;
    if (content == CONTENT_NORMALS || content == CONTENT_NORMALS_XY) {
        return try_format(self, format_for_normals(self));
    }
    if (content != CONTENT_MODEL_DATA && is_palette(&self->plain)) {
        self->content = CONTENT_PALETTE;
        return content == CONTENT_MODEL_COLOR && try_format(self, TEXTURE_BC7);
    }
    if (!is_opaque(&self->plain)) {
        return try_format(self, TEXTURE_BC7) || try_format(self, TEXTURE_BC3);
    }
    return (content != CONTENT_DATA && try_format(self, TEXTURE_BC1)) || try_format(self, TEXTURE_BC7);
}

static compression start_compression(build_context *context, texture_content content, const buffer *payload) {
    compression self = { .context = context, .content = content, .result = { .memory = payload->memory } };
    blob_reader reader = reader_on(buffer_span(payload));
    texture_read(&reader, &self.plain);
    return self;
}

static void replace_payload(buffer *payload, const buffer *result) {
    arena_release(payload->memory, payload->data, payload->capacity);
    *payload = *result;
}

void texture_compress_by_error(build_context *context, texture_content content, buffer *payload) {
    compression self = start_compression(context, content, payload);
    if (try_formats(&self)) {
        replace_payload(payload, &self.result);
    }
}

void texture_compress_normals(build_context *context, texture_content content, buffer *payload) {
    compression self = start_compression(context, content, payload);
    texture_format format = format_for_normals(&self);
    start_result(&self, format);
    put_levels_from(&self, 0, format);
    replace_payload(payload, &self.result);
}
