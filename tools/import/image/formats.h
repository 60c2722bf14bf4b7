// What decode.c needs to know of each file format.
#pragma once

#include "import/image.h"

#include <string.h>

// As a library gives them: the top row first, in memory from malloc.
typedef struct {
    int width, height;
    void *texels;
    texel_type type;
    bool is_grey;     // the file has one channel of colour
    bool is_mirrored; // its rows run from right to left
} decoded_texels;

// Zero is sRGB, or for floats its linear form.
typedef struct {
    byte_span profile;           // an ICC profile, which overrides the rest
    double gamma;                // linear light to this power gives a stored value
    double chromaticities[4][2]; // x and y of white, red, green and blue
} color_space;

typedef struct {
    unsigned orientation; // as EXIF numbers them, from 1 for upright to 8; or 0
    color_space color;
} image_metadata;

typedef void metadata_reader(const source_file *file, arena *memory, image_metadata *metadata);

typedef struct {
    bool (*recognise)(const source_file *file);
    // Both give a clause that says what is wrong, or NULL. Decoding follows a good header.
    const char *(*read_header)(const source_file *file, uint32_t *width, uint32_t *height);
    const char *(*decode)(const source_file *file, decoded_texels *result);
    metadata_reader *read_metadata; // optional
    texel_type widest;
} image_format;

extern const image_format png_format, jpeg_format, tga_format, bmp_format, gif_format, webp_format, radiance_format,
    exr_format;

#define IMAGE_BAD_HEADER "its header is damaged, or of a variant that Kiln does not read"
#define IMAGE_DAMAGED "it is damaged or cut short"

const char *read_header_with_stb(const source_file *file, uint32_t *width, uint32_t *height);
const char *decode_with_stb(const source_file *file, decoded_texels *result);

metadata_reader png_read_metadata, jpeg_read_metadata, webp_read_metadata, bmp_read_metadata;

// In place. False, with the image unchanged, if the colour space is damaged or does not suit the image.
bool convert_to_srgb(const build_context *context, const color_space *space, bool is_grey, image *bitmap);

static inline const uint8_t *file_bytes(const source_file *file) {
    return (const uint8_t *)file->text;
}

#define HAS_SIGNATURE(file, offset, signature)           \
    ((file)->size >= (offset) + sizeof(signature) - 1 && \
     memcmp((file)->text + (offset), signature, sizeof(signature) - 1) == 0)

bool png_has_16_bits(const source_file *file);
