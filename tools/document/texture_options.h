// How to store and sample an image: the keys that a .texture file and the `textures` of kiln.lua share.
#pragma once

#include "document/document.h"
#include "format/texture.h"

typedef enum {
    ALPHA_KEPT,
    ALPHA_BLENDED, // colour is bled into clear texels, so that filtering draws no fringe
    ALPHA_IGNORED, // every texel becomes opaque
    ALPHA_END,
} texture_alpha;

typedef enum {
    TEXTURE_OPTION_USAGE,
    TEXTURE_OPTION_WRAP,
    TEXTURE_OPTION_FILTER, // when magnified
    TEXTURE_OPTION_COMPRESSION,
    TEXTURE_OPTION_MIPMAPS,
    TEXTURE_OPTION_ALPHA,
    TEXTURE_OPTION_CUTOFF, // the least alpha, of 255, that is drawn
    TEXTURE_OPTION_MAX_SIZE,
    TEXTURE_OPTION_ANISOTROPY,
    TEXTURE_OPTION_VARIANCE, // of a normal map
    TEXTURE_OPTION_KEY_COUNT,
    TEXTURE_OPTION_WRAP_V = TEXTURE_OPTION_KEY_COUNT, // the second half of the key `wrap`
    TEXTURE_OPTION_MIN_FILTER,                        // these two are parts of the key `filter`
    TEXTURE_OPTION_MIP_FILTER,
    TEXTURE_OPTION_END,
} texture_option;

enum {
    COMPRESSION_AUTO = TEXTURE_FORMAT_END // the one value of TEXTURE_OPTION_COMPRESSION that is not a texture_format
};

// The keys, in the order of texture_option, to begin a list of names with.
#define TEXTURE_OPTION_KEYS                                                                               \
    "usage", "wrap", "filter", "compression", "mipmaps", "alpha", "alphaCutoff", "maxSize", "anisotropy", \
        "normalVariance"

// Zero gives no option.
typedef struct {
    int given; // a bit for each
    int values[TEXTURE_OPTION_END];
} texture_options;

// `fields` are those of TEXTURE_OPTION_KEYS.
bool texture_options_read(const node *fields, texture_options *options);
// The key `wrap` alone.
bool texture_wrap_read(node field, texture_options *options);

void texture_options_set(texture_options *options, texture_option option, int value);
int texture_options_get(const texture_options *options, texture_option option, int fallback);
bool texture_options_have(const texture_options *options, texture_option option);

// Takes every option that `stronger` gives.
void texture_options_override(texture_options *options, const texture_options *stronger);

// The `textures` of kiln.lua, with the shortest pattern first.
typedef struct {
    struct texture_rule *items;
    size_t count;
} texture_rules;

void texture_rules_read(texture_rules *rules, node patterns);
// Where patterns that match disagree, the longest decides.
texture_options texture_rules_apply(const texture_rules *rules, const char *name);

// The value of TEXTURE_OPTION_CUTOFF for a shader that discards below `cutoff`.
int texture_cutoff_byte(float cutoff);
