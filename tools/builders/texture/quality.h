// Measures whether a compressed image can be told from its source.
#pragma once

#include "builders/texture/filter.h"

// What is known of how a texture is read.
typedef enum {
    CONTENT_COLOR,
    CONTENT_DATA, // which a shader may use for anything
    CONTENT_MODEL_COLOR,
    CONTENT_MODEL_DATA, // such as roughness
    CONTENT_PALETTE,
    CONTENT_NORMALS,
    CONTENT_NORMALS_XY, // whose shader rebuilds z, and reads alpha as variance
} texture_content;

// `bitmap` is of bytes and whole blocks, and `blocks` is its encoding. Channels that the format lacks do not count.
bool texture_keeps_quality(build_context *context, const image *bitmap, texture_content content, texture_format format,
                           const uint8_t *blocks);
