// The keys that a scene's `environment` and an .environment file share.
#pragma once

#include "builders/texture/filter.h"
#include "document/document.h"

enum {
    SMALLEST_ENVIRONMENT = 32,
    LARGEST_ENVIRONMENT = 1024,
    LARGEST_SKY = 4096,
};

// An image's environment is "dusk.hdr#environment", with any size that was asked for after it.
#define ENVIRONMENT_QUALIFIER "environment"

typedef struct {
    float4 zenith, horizon, ground;
} sky_gradient;

bool environment_has_one_source(node table, node image_field, node gradient);
bool environment_get_gradient(node field, sky_gradient *gradient);
// Leaves `size` alone if the field is absent.
bool environment_get_size(node field, uint32_t largest, uint32_t *size);
bool environment_is_size(uint64_t size, uint32_t largest);

// Gives the name of the environment that these fields of `table` describe, or reports why there is none. `image_field`
// names an image or an .environment file; either it or `gradient` must exist. `size` is optional.
bool environment_request(node table, node image_field, node gradient, node size, const char **name);
