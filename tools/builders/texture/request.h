// How other assets ask for a texture. An image that is stored for one use is a derived asset, such as
// "bumps.png#normal".
#pragma once

#include "document/texture_options.h"
#include "format/effect.h"

// What an effect wants of the texture that is bound to one of its samplers.
typedef struct {
    const char *sampler;
    bool has_usage;
    texture_usage usage;
    texture_type type;
    bool normal_variance; // see image_resize_keeping_variance
    float alpha_cutoff;   // the effect discards where this texture's alpha is below it; or 0
    bool blended; // the effect blends by alpha or discards, so that the colour of clear texels never shows by itself
} sampler_request;

texture_usage texture_usage_of_sampler(sampler_usage usage);

// As texture_bind, but the asset does not refer to the texture. Also gives the options that the texture has.
bool texture_resolve(node reference, const sampler_request *request, const char **name, texture_options *options);

// Gives the asset to bind for the texture that `reference` names, or reports why that texture does not fit.
bool texture_bind(node reference, const sampler_request *request, const char **name);
