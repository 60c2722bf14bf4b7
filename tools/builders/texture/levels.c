#include "builders/texture/levels.h"

#include "builders/texture/bc7.h"
#include "builders/texture/bptc.h"
#include "format/endian.h"
#include "format/half.h"
#include "format/texture_decode.h"
#include "os/guard.h"

#include <stb/stb_dxt.h>
#include <string.h>

enum {
    HEADER_SIZE = 20,
    ROOM_AFTER_LEVELS = 256,                // so that the footer does not make a large payload grow
    COMPRESSION_COST = 64,                  // of a texel, in texels that are only copied
    NOTICEABLE_ERROR = 12 * BLOCK_CHANNELS, // a sum of squares
    GLARING_ERROR = 100 * BLOCK_CHANNELS,   // likewise
};

void texture_put_header(buffer *payload, const texture_view *shape) {
    uint32_t width = shape->levels[0].width;
    uint32_t height = shape->levels[0].height;
    size_t size = HEADER_SIZE + ROOM_AFTER_LEVELS;
    for (size_t level = 0; level < shape->level_count; level++) {
        size += texture_layers_at(shape, level) *
                texture_level_size(shape->format, texture_side_at(width, level), texture_side_at(height, level));
    }
    os_guard_allow(3 * size);
    buffer_reserve(payload, size);
    put_u32(payload, width);
    put_u32(payload, height);
    put_u8(payload, (uint8_t)shape->format);
    put_u8(payload, (uint8_t)shape->usage);
    put_u8(payload, (uint8_t)shape->wrap);
    put_u8(payload, (uint8_t)shape->filter);
    put_u8(payload, (uint8_t)shape->level_count);
    put_u8(payload, (uint8_t)shape->wrap_v);
    put_u8(payload, (uint8_t)shape->anisotropy);
    put_u8(payload, (uint8_t)shape->type);
    put_u8(payload, (uint8_t)shape->min_filter);
    put_u8(payload, (uint8_t)shape->mip_filter);
    put_u16(payload, (uint16_t)shape->layer_count);
}

// One row of texels, or of blocks, is one task.
typedef struct {
    image bitmap;
    texture_format format;
    uint8_t *out;
    size_t row_size;
    bool is_quick;
} encoding;

static inline const uint8_t *texel_of_block(const image *bitmap, size_t column, size_t row, size_t index) {
    size_t x = column * BLOCK_SIDE + index % BLOCK_SIDE;
    size_t y = row * BLOCK_SIDE + index / BLOCK_SIDE;
    return image_texel(bitmap, x < bitmap->width ? x : bitmap->width - 1, y < bitmap->height ? y : bitmap->height - 1);
}

void image_gather_block(const image *bitmap, size_t column, size_t row, uint8_t block[BLOCK_CHANNELS]) {
    if ((column + 1) * BLOCK_SIDE <= bitmap->width) {
        for (size_t i = 0; i < BLOCK_TEXELS; i += BLOCK_SIDE) {
            memcpy(block + i * TEXEL_CHANNELS, texel_of_block(bitmap, column, row, i),
                   (size_t)BLOCK_SIDE * TEXEL_CHANNELS);
        }
        return;
    }
    for (size_t i = 0; i < BLOCK_TEXELS; i++) {
        memcpy(block + i * TEXEL_CHANNELS, texel_of_block(bitmap, column, row, i), TEXEL_CHANNELS);
    }
}

static void encode_half_row(void *shared, size_t row, unsigned thread) {
    (void)thread;
    const encoding *work = shared;
    size_t count = (size_t)work->bitmap.width * TEXEL_CHANNELS;
    for (size_t i = row * count; i < (row + 1) * count; i++) {
        store_u16(work->out + i * sizeof(uint16_t), half_from_float(work->bitmap.floats[i]));
    }
}

// stb takes only the channels that the format has.
static void encode_stb_block(texture_format format, uint8_t *out, uint8_t block[BLOCK_CHANNELS]) {
    if (format == TEXTURE_BC4 || format == TEXTURE_BC5) {
        size_t count = format == TEXTURE_BC5 ? 2 : 1;
        for (size_t i = 0; i < BLOCK_TEXELS * count; i++) {
            block[i] = block[i / count * TEXEL_CHANNELS + i % count];
        }
        (format == TEXTURE_BC5 ? stb_compress_bc5_block : stb_compress_bc4_block)(out, block);
        return;
    }
    for (size_t i = 0; format == TEXTURE_BC1 && i < BLOCK_TEXELS; i++) {
        block[i * TEXEL_CHANNELS + TEXEL_ALPHA] = UINT8_MAX;
    }
    stb_compress_dxt_block(out, block, format == TEXTURE_BC3, STB_DXT_HIGHQUAL);
}

static void encode_stb_row(void *shared, size_t row, unsigned thread) {
    (void)thread;
    const encoding *work = shared;
    size_t block_size = texture_level_size(work->format, 1, 1);
    for (size_t column = 0; column < work->row_size / block_size; column++) {
        uint8_t block[BLOCK_CHANNELS];
        image_gather_block(&work->bitmap, column, row, block);
        encode_stb_block(work->format, work->out + row * work->row_size + column * block_size, block);
    }
}

// Blocks that wait to be searched together, with where each is stored and the error that it has there.
typedef struct {
    uint8_t texels[BPTC_BATCH][BLOCK_CHANNELS];
    uint8_t *places[BPTC_BATCH];
    float errors[BPTC_BATCH];
    size_t count;
} bc7_batch;

static int squared_error(const uint8_t *first, const uint8_t *second) {
    int error = 0;
    for (size_t i = 0; i < BLOCK_CHANNELS; i++) {
        error += (first[i] - second[i]) * (first[i] - second[i]);
    }
    return error;
}

static void improve_batch(bc7_batch *batch) {
    uint8_t encoded[BPTC_BATCH][BPTC_BLOCK_SIZE];
    bptc_encode_bc7(encoded[0], batch->texels[0]);
    for (size_t i = 0; i < batch->count; i++) {
        uint8_t decoded[BLOCK_CHANNELS];
        texture_decode_block(TEXTURE_BC7, encoded[i], decoded);
        if ((float)squared_error(batch->texels[i], decoded) < batch->errors[i]) {
            memcpy(batch->places[i], encoded[i], BPTC_BLOCK_SIZE);
        }
    }
    batch->count = 0;
}

// One or two lines of colours fit most blocks. Only those that they fit badly pay for a search of BC7's other modes.
static void encode_bc7_row(void *shared, size_t row, unsigned thread) {
    (void)thread;
    const encoding *work = shared;
    size_t column_count = work->row_size / BPTC_BLOCK_SIZE;
    bc7_batch hard = { 0 };
    for (size_t column = 0; column < column_count; column++) {
        image_gather_block(&work->bitmap, column, row, hard.texels[hard.count]);
        hard.places[hard.count] = work->out + row * work->row_size + column * BPTC_BLOCK_SIZE;
        hard.errors[hard.count] = bc7_encode_block(hard.places[hard.count], hard.texels[hard.count]);
        hard.count += hard.errors[hard.count] > (work->is_quick ? GLARING_ERROR : NOTICEABLE_ERROR);
        if (hard.count == BPTC_BATCH || (hard.count > 0 && column + 1 == column_count)) {
            improve_batch(&hard);
        }
    }
}

static void encode_bc6h_row(void *shared, size_t row, unsigned thread) {
    (void)thread;
    const encoding *work = shared;
    for (size_t at = 0; at < work->row_size; at += (size_t)BPTC_BATCH * BPTC_BLOCK_SIZE) {
        uint16_t halves[BPTC_BATCH * BLOCK_TEXELS][TEXEL_CHANNELS];
        for (size_t i = 0; i < (size_t)BPTC_BATCH * BLOCK_TEXELS; i++) {
            float texel[TEXEL_CHANNELS];
            size_t column = at / BPTC_BLOCK_SIZE + i / BLOCK_TEXELS;
            memcpy(texel, texel_of_block(&work->bitmap, column, row, i % BLOCK_TEXELS), sizeof texel);
            for (int channel = 0; channel < TEXEL_CHANNELS; channel++) {
                halves[i][channel] = texel[channel] > 0 ? half_from_float(texel[channel]) : 0;
            }
        }
        uint8_t encoded[BPTC_BATCH * BPTC_BLOCK_SIZE];
        bptc_encode_bc6h(encoded, halves[0]);
        size_t rest = work->row_size - at;
        memcpy(work->out + row * work->row_size + at, encoded, rest < sizeof encoded ? rest : sizeof encoded);
    }
}

static void put_layer(build_context *context, buffer *payload, const image *bitmap, texture_format format,
                      bool is_quick) {
    bool is_bptc = format == TEXTURE_BC7 || format == TEXTURE_BC6H;
    size_t size = texture_level_size(format, bitmap->width, bitmap->height);
    encoding work = { *bitmap, format, buffer_extend(payload, size), texture_level_size(format, bitmap->width, 1),
                      is_quick };
    if (format == TEXTURE_RGBA8) {
        memcpy(work.out, bitmap->bytes, size);
    } else if (format == TEXTURE_RGBA16) {
        for (size_t i = 0; i < size / sizeof(uint16_t); i++) {
            store_u16(work.out + i * sizeof(uint16_t), bitmap->shorts[i]);
        }
    } else if (format == TEXTURE_RGBA16F) {
        for_each_row(context, bitmap->height, bitmap->width, encode_half_row, &work);
    } else {
        for_each_row(context, size / work.row_size, (size_t)COMPRESSION_COST * bitmap->width,
                     format == TEXTURE_BC7 ? encode_bc7_row
                     : is_bptc             ? encode_bc6h_row
                                           : encode_stb_row,
                     &work);
    }
}

void texture_put_layer(build_context *context, buffer *payload, const image *bitmap, texture_format format) {
    put_layer(context, payload, bitmap, format, false);
}

void texture_put_layer_quickly(build_context *context, buffer *payload, const image *bitmap, texture_format format) {
    put_layer(context, payload, bitmap, format, true);
}
