#include "format/half.h"
#include "format/texture.h"
#include "import/image/formats.h"
#include "os/guard.h"

#include <float.h>
#include <limits.h>
#include <stdlib.h>

// Brighter than any sky, and far enough below the largest float for sums over a whole image.
#define IMAGE_LARGEST 1e15F

// Generous bounds on the cost of decoding a texel, since a small file can hold a large, plain image.
enum {
    COPIES_WHILE_DECODING = 5, // at most
    COPIES_RESERVED = 4,       // what the build of a texture usually holds at its peak
    SHORTS_PER_BYTE = UINT16_MAX / UINT8_MAX,
};

static const image_format *format_of(const source_file *file) {
    static const image_format *const formats[] = { &png_format,  &jpeg_format,     &bmp_format, &gif_format,
                                                   &webp_format, &radiance_format, &exr_format, &tga_format };
    for (size_t i = 0; i < sizeof formats / sizeof *formats; i++) {
        if (formats[i]->recognise(file)) {
            return formats[i];
        }
    }
    return NULL;
}

static const char *read_header(const source_file *file, arena *memory, image *shape) {
    const image_format *format = format_of(file);
    if (!format) {
        return file->size == 0 ? "the file is empty"
                               : "it is not a PNG, JPEG or TGA file, nor of another format that Kiln reads";
    }
    const char *cause =
        file->size > INT_MAX ? IMAGE_BAD_HEADER : format->read_header(file, &shape->width, &shape->height);
    if (shape->width > TEXTURE_MAX_SIZE || shape->height > TEXTURE_MAX_SIZE) {
        return arena_format(memory, "it is %u x %u texels, and the limit is %d on a side", shape->width, shape->height,
                            TEXTURE_MAX_SIZE);
    }
    return !cause && image_texel_count(shape) == 0 ? IMAGE_BAD_HEADER : cause;
}

const char *image_problem(const source_file *file, arena *memory) {
    return read_header(file, memory, &(image){ 0 });
}

image image_allocate(arena *memory, uint32_t width, uint32_t height, texel_type type) {
    void *texels = arena_allocate(memory, (size_t)width * height * texel_size(type));
    return (image){ width, height, type == TEXEL_U8 ? texels : NULL, type == TEXEL_U16 ? texels : NULL,
                    type == TEXEL_F32 ? texels : NULL };
}

void image_release(arena *memory, image *bitmap) {
    arena_release(memory, image_texel(bitmap, 0, 0), image_texel_count(bitmap) * image_texel_size(bitmap));
    *bitmap = (image){ 0 };
}

// Where the image's top left corner is in the file, and whether its rows are the file's columns.
typedef struct {
    bool from_right, from_bottom, transposed;
} layout;

static image apply_orientation(const decoded_texels *decoded, unsigned orientation, arena *memory) {
    static const layout layouts[] = {
        [1] = { false, false, false }, [2] = { true, false, false }, [3] = { true, true, false },
        [4] = { false, true, false },  [5] = { false, false, true }, [6] = { false, true, true },
        [7] = { true, true, true },    [8] = { true, false, true },
    };
    layout axes = layouts[orientation];
    axes.from_right ^= decoded->is_mirrored;
    uint32_t width = (uint32_t)decoded->width;
    uint32_t height = (uint32_t)decoded->height;
    image bitmap =
        image_allocate(memory, axes.transposed ? height : width, axes.transposed ? width : height, decoded->type);
    size_t stride = image_texel_size(&bitmap);
    size_t run = axes.from_right || axes.transposed ? 1 : width;
    for (size_t y = 0; y < bitmap.height; y++) {
        for (size_t x = 0; x < bitmap.width; x += run) {
            size_t column = axes.transposed ? y : x;
            size_t row = axes.transposed ? x : y;
            column = axes.from_right ? width - 1 - column : column;
            row = axes.from_bottom ? height - 1 - row : row;
            memcpy(image_texel(&bitmap, x, bitmap.height - 1 - y),
                   (const uint8_t *)decoded->texels + (row * width + column) * stride, run * stride);
        }
    }
    return bitmap;
}

// One NaN would spread to every mipmap. Infinity is what a half float makes of the sun, so it becomes the largest half.
static void make_finite(image *bitmap) {
    for (size_t i = 0; i < image_texel_count(bitmap) * TEXEL_CHANNELS; i++) {
        float value = bitmap->floats[i];
        if (!(value >= -IMAGE_LARGEST && value <= IMAGE_LARGEST)) {
            bitmap->floats[i] = value > FLT_MAX ? HALF_LARGEST : value > 0 ? IMAGE_LARGEST : 0;
        }
    }
}

// Many 16-bit files hold only values that 8 bits could.
static bool needs_16_bits(const image *bitmap) {
    for (size_t i = 0; i < image_texel_count(bitmap) * TEXEL_CHANNELS; i++) {
        if (bitmap->shorts[i] % SHORTS_PER_BYTE != 0) {
            return true;
        }
    }
    return false;
}

static void narrow_to_bytes(arena *memory, image *bitmap) {
    image narrow = image_allocate(memory, bitmap->width, bitmap->height, TEXEL_U8);
    for (size_t i = 0; i < image_texel_count(bitmap) * TEXEL_CHANNELS; i++) {
        narrow.bytes[i] = (uint8_t)((bitmap->shorts[i] + SHORTS_PER_BYTE / 2) / SHORTS_PER_BYTE);
    }
    image_release(memory, bitmap);
    *bitmap = narrow;
}

static const char *decode_texels(build_context *context, const source_file *file, decoded_texels *decoded,
                                 image_metadata *metadata) {
    arena *memory = context->memory;
    image shape = { 0 };
    const char *cause = read_header(file, memory, &shape);
    if (cause) {
        return cause;
    }
    const image_format *format = format_of(file);
    size_t count = image_texel_count(&shape);
    size_t size = count * texel_size(format == &png_format && !png_has_16_bits(file) ? TEXEL_U8 : format->widest);
    os_guard_allow(COPIES_WHILE_DECODING * size);
    if (context->host && context->host->reserve_memory) {
        context->host->reserve_memory(context, COPIES_RESERVED * size);
    }
    if (format->read_metadata) {
        format->read_metadata(file, memory, metadata);
    }
    return format->decode(file, decoded);
}

bool image_decode(build_context *context, const source_file *file, image_decoding decoding, image *bitmap) {
    decoded_texels decoded = { 0 };
    image_metadata metadata = { 0 };
    const char *cause = decode_texels(context, file, &decoded, &metadata);
    if (cause) {
        free(decoded.texels);
        return report_error(context, place_of_file(file), "cannot read this image: %s", cause);
    }
    *bitmap = apply_orientation(&decoded, decoding.ignores_orientation ? 0 : metadata.orientation, context->memory);
    free(decoded.texels);
    if (bitmap->floats) {
        make_finite(bitmap);
    }
    if (!decoding.is_data && !decoding.ignores_profile &&
        !convert_to_srgb(context, &metadata.color, decoded.is_grey, bitmap)) {
        report_warning(context, place_of_file(file),
                       "its colour profile is damaged or is not for RGB, so its colours are taken as sRGB");
    }
    if (bitmap->shorts && !(decoding.is_data && needs_16_bits(bitmap))) {
        narrow_to_bytes(context->memory, bitmap);
    }
    return true;
}
