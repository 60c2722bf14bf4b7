// Images made from other images. Each result is in context->memory, and none depends on the number of threads.
#pragma once

#include "base/lanes.h"
#include "format/texture.h"
#include "import/image.h"

static inline float4 *image_float_texel(const image *bitmap, size_t x, size_t y) {
    return (float4 *)bitmap->floats + y * bitmap->width + x;
}

// Calls `task` for each row, on several threads if there is enough work for them.
void for_each_row(const build_context *context, size_t row_count, size_t row_cost,
                  void (*task)(void *shared, size_t row, unsigned thread), void *shared);

// Each new texel is the mean of the area that it covers, so nothing rings or is read from past an edge. Colour is
// averaged in linear light and weighted by alpha, data as it is, and normals are brought back to unit length.
image image_resize(build_context *context, const image *bitmap, uint32_t width, uint32_t height, texture_usage usage);
// The same, in place of `image`.
void image_replace_resized(build_context *context, image *bitmap, uint32_t width, uint32_t height, texture_usage usage);
// The same for a normal map, whose alpha is 1 - r. A shader adds r^4 to the fourth power of its roughness, which widens
// the highlight as much as the normals that were averaged away did.
void image_resize_keeping_variance(build_context *context, image *normals, uint32_t width, uint32_t height);

// In place, and doing nothing to an image that is of that type already. Bytes of colour are sRGB.
void image_convert(build_context *context, image *bitmap, texel_type type, texture_usage usage);

void image_flip_y(image *bitmap);

size_t count_alpha_below(byte_span texels, int alpha);
bool image_is_opaque(const image *bitmap);
void image_make_opaque(image *bitmap);

// These take an image of bytes.

// Gives each clear texel the colour of the nearest ones that show.
void image_dilate(build_context *context, image *bitmap);
// The share of a bilinearly sampled image whose alpha is at least `cutoff`.
double image_coverage(const image *bitmap, int cutoff);
// Changes alpha so that this share is `coverage`, after Castano, "Computing Alpha Mipmaps".
void image_preserve_coverage(build_context *context, image *bitmap, int cutoff, double coverage);
