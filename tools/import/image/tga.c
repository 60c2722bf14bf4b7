// TGA, through stb_image, which checks no lengths and leaves out parts of the header.
#include "format/endian.h"
#include "import/image/formats.h"

#include <stdlib.h>

enum {
    TGA_HEADER_SIZE = 18,
    TGA_RUN_LENGTH_CODED = 8, // a bit of the image type
    TGA_TRUE_COLOR = 2,       // the other bits of it; grey is one more
    TGA_ALPHA_BITS = 0x0F,    // of the descriptor
    TGA_RIGHT_TO_LEFT = 0x10,
    TGA_FOOTER_SIZE = 26,
    TGA_ATTRIBUTES_OFFSET = 494, // in the extension area
};

// What the extension area says of the attribute bits.
enum {
    ATTRIBUTES_UNSTATED,
    ATTRIBUTES_IGNORED,
    ATTRIBUTES_UNDEFINED,
    ATTRIBUTES_ALPHA,
    ATTRIBUTES_PREMULTIPLIED,
};

// TGA has no signature, but its second byte is 0 or 1, which rules out every other format that stb would try.
static bool is_tga(const source_file *file) {
    return has_extension(file->path, ".tga") && file->size >= TGA_HEADER_SIZE && file_bytes(file)[1] <= 1;
}

static bool tga_is_complete(const source_file *file, size_t texel_count) {
    const uint8_t *bytes = file_bytes(file);
    size_t palette_size = bytes[1] ? load_u16(bytes + 5) * ((bytes[7] + 7U) / 8) : 0;
    size_t texel_size = (bytes[16] + 7U) / 8;
    size_t at = TGA_HEADER_SIZE + bytes[0] + palette_size;
    if (!(bytes[2] & TGA_RUN_LENGTH_CODED)) {
        return at + texel_count * texel_size <= file->size;
    }
    size_t covered = 0;
    while (covered < texel_count && at < file->size) {
        size_t length = (bytes[at] & 0x7FU) + 1;
        at += 1 + (bytes[at] & 0x80U ? 1 : length) * texel_size;
        covered += length;
    }
    return covered >= texel_count && at <= file->size;
}

static const char *read_tga_header(const source_file *file, uint32_t *width, uint32_t *height) {
    const uint8_t *bytes = file_bytes(file);
    const char *cause = read_header_with_stb(file, width, height);
    if (cause) {
        return cause;
    }
    if (bytes[1] && load_u16(bytes + 3) != 0) {
        return "its palette does not start at entry 0, which Kiln does not read; save it without a palette";
    }
    return tga_is_complete(file, (size_t)*width * *height) ? NULL : "the file is cut short";
}

static unsigned attributes_of(const source_file *file) {
    if (file->size < TGA_FOOTER_SIZE || !HAS_SIGNATURE(file, file->size - TGA_FOOTER_SIZE + 8, "TRUEVISION-XFILE")) {
        return ATTRIBUTES_UNSTATED;
    }
    size_t area = load_u32(file_bytes(file) + file->size - TGA_FOOTER_SIZE);
    bool is_there = area > 0 && area + TGA_ATTRIBUTES_OFFSET < file->size;
    return is_there ? file_bytes(file)[area + TGA_ATTRIBUTES_OFFSET] : ATTRIBUTES_UNSTATED;
}

// stb drops the top bit of a 16-bit colour. Read as grey and alpha, the same file has that bit at the top of alpha.
static const char *restore_alpha_bit(const source_file *file, const decoded_texels *result) {
    char *copy = malloc(file->size);
    decoded_texels pairs = { 0 };
    if (copy) {
        memcpy(copy, file->text, file->size);
        copy[2]++;
        decode_with_stb(&(source_file){ file->path, copy, file->size }, &pairs);
    }
    size_t size = (size_t)result->width * (size_t)result->height * TEXEL_CHANNELS;
    for (size_t at = TEXEL_ALPHA; pairs.texels && at < size; at += TEXEL_CHANNELS) {
        ((uint8_t *)result->texels)[at] = ((const uint8_t *)pairs.texels)[at] & 0x80U ? UINT8_MAX : 0;
    }
    const char *cause = pairs.texels ? NULL : IMAGE_DAMAGED;
    free(pairs.texels);
    free(copy);
    return cause;
}

static const char *apply_alpha(const source_file *file, const decoded_texels *result) {
    const uint8_t *header = file_bytes(file);
    unsigned attributes = attributes_of(file);
    // A palette's alpha is not counted in the descriptor.
    bool has_alpha =
        attributes == ATTRIBUTES_UNSTATED ? (header[17] & TGA_ALPHA_BITS) || header[1] : attributes >= ATTRIBUTES_ALPHA;
    if (has_alpha && header[16] == 16 && (header[2] & ~TGA_RUN_LENGTH_CODED) == TGA_TRUE_COLOR) {
        return restore_alpha_bit(file, result);
    }
    uint8_t *end = (uint8_t *)result->texels + (size_t)result->width * (size_t)result->height * TEXEL_CHANNELS;
    for (uint8_t *texel = result->texels; texel < end; texel += TEXEL_CHANNELS) {
        unsigned alpha = has_alpha ? texel[TEXEL_ALPHA] : UINT8_MAX;
        for (size_t channel = 0; attributes == ATTRIBUTES_PREMULTIPLIED && alpha > 0 && channel < TEXEL_ALPHA;
             channel++) {
            texel[channel] =
                (uint8_t)(texel[channel] < alpha ? (texel[channel] * 255U + alpha / 2) / alpha : UINT8_MAX);
        }
        texel[TEXEL_ALPHA] = (uint8_t)alpha;
    }
    return NULL;
}

static const char *decode_tga(const source_file *file, decoded_texels *result) {
    const char *cause = decode_with_stb(file, result);
    result->is_mirrored = file_bytes(file)[17] & TGA_RIGHT_TO_LEFT;
    return cause ? cause : apply_alpha(file, result);
}

const image_format tga_format = { is_tga, read_tga_header, decode_tga, NULL, TEXEL_U8 };
