// The environment builder: a panorama or a gradient, to the sky and the light that it gives.
#include "base/sections.h"
#include "builders/builders.h"
#include "builders/environment/prefilter.h"
#include "builders/environment/source.h"
#include "builders/texture/levels.h"
#include "builders/wrapped_file.h"
#include "document/fields.h"
#include "os/guard.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    KEY_IMAGE,
    KEY_GRADIENT,
    KEY_SIZE,
    KEY_SKY_SIZE,
    KEY_COMPRESSION,
    KEY_COUNT,
};

enum {
    IMAGE_SIZE = 256, // the defaults, in texels along a face
    GRADIENT_SIZE = 64,
    LARGEST_DEFAULT_SKY = 1024,
    ROUGHEST_SIZE = 8,
};

typedef struct {
    source_file file; // with no path for a gradient
    sky_gradient gradient;
    uint32_t size, sky_size; // or 0
    int compresses_sky;
} environment_settings;

static bool read_settings(build_context *context, environment_settings *settings) {
    static const char *const names[KEY_COUNT] = { "image", "gradient", "size", "skySize", "compression" };
    static const char *const compressions[] = { "none", "bc6h" };
    field_set keys = { .names = names, .count = KEY_COUNT };
    node root;
    node fields[KEY_COUNT];
    if (!document_load(context, &context->source, &root) || !read_fields(root, &keys, fields) ||
        !environment_has_one_source(root, fields[KEY_IMAGE], fields[KEY_GRADIENT])) {
        return false;
    }
    bool good = node_exists(fields[KEY_IMAGE]) ? read_wrapped_image(fields[KEY_IMAGE], &settings->file)
                                               : environment_get_gradient(fields[KEY_GRADIENT], &settings->gradient);
    good &= environment_get_size(fields[KEY_SIZE], LARGEST_ENVIRONMENT, &settings->size);
    good &= environment_get_size(fields[KEY_SKY_SIZE], LARGEST_SKY, &settings->sky_size);
    return get_enum(fields[KEY_COMPRESSION], compressions, 2, &settings->compresses_sky) && good;
}

static bool read_qualifier(build_context *context, environment_settings *settings) {
    const char *qualifier = context->qualifier;
    if (!qualifier || strcmp(qualifier, ENVIRONMENT_QUALIFIER) == 0) {
        return true;
    }
    char *end = NULL;
    if (starts_with(qualifier, ENVIRONMENT_QUALIFIER)) {
        settings->size = (uint32_t)strtoull(qualifier + strlen(ENVIRONMENT_QUALIFIER), &end, 10);
    }
    return (end && !*end && environment_is_size(settings->size, LARGEST_ENVIRONMENT)) ||
           report_error(context, place_of_file(&context->source), "'#%s' is not a way to store an environment",
                        qualifier);
}

// The sky leaves the horizon's colour slowly, and the ground quickly.
static float4 gradient_at(const sky_gradient *gradient, float height) {
    float haze = (1 - fabsf(height)) * (1 - fabsf(height));
    haze = height > 0 ? haze : haze * haze * haze * haze;
    float4 end = height > 0 ? gradient->zenith : gradient->ground;
    return end + (gradient->horizon - end) * haze;
}

static cube_map paint_gradient(build_context *context, environment_settings *settings) {
    settings->size = settings->size ? settings->size : GRADIENT_SIZE;
    settings->sky_size = settings->sky_size ? settings->sky_size : settings->size;
    uint32_t size = settings->sky_size > settings->size ? settings->sky_size : settings->size;
    size_t texel_count = (size_t)TEXTURE_CUBE_FACES * size * size;
    os_guard_allow(2 * texel_count * sizeof(float4));
    cube_map cube = cube_allocate(context->memory, size);
    for (size_t row = 0; row < (size_t)TEXTURE_CUBE_FACES * size; row++) {
        for (uint32_t x = 0; x < size; x++) {
            float4 direction = cube_direction(row / size, size, (float)x + 0.5F, (float)(row % size) + 0.5F);
            *image_float_texel(&cube.faces[row / size], x, row % size) = gradient_at(&settings->gradient, direction[1]);
        }
    }
    return cube;
}

static void choose_sizes(environment_settings *settings, const image *panorama) {
    uint32_t natural = SMALLEST_ENVIRONMENT;
    while (natural * 4 < panorama->width && natural < LARGEST_DEFAULT_SKY) {
        natural *= 2;
    }
    if (!settings->size) {
        settings->size = natural < IMAGE_SIZE ? natural : IMAGE_SIZE;
        settings->size = settings->size > GRADIENT_SIZE ? settings->size : GRADIENT_SIZE;
    }
    if (!settings->sky_size) {
        settings->sky_size = natural > settings->size ? natural : settings->size;
    }
}

static bool project_image(build_context *context, environment_settings *settings, cube_map *cube) {
    image panorama;
    if (!image_decode(context, &settings->file, (image_decoding){ 0 }, &panorama)) {
        return false;
    }
    if (!is_panorama(&panorama) && image_texel_count(&panorama) > 1) {
        report_warning(context, place_of_file(&settings->file), NOT_A_PANORAMA, panorama.width, panorama.height);
    }
    image_make_opaque(&panorama);
    for (size_t i = 0; panorama.floats && i < image_texel_count(&panorama) * TEXEL_CHANNELS; i++) {
        panorama.floats[i] = panorama.floats[i] > 0 ? panorama.floats[i] : 0;
    }
    choose_sizes(settings, &panorama);
    uint32_t size = settings->sky_size > settings->size ? settings->sky_size : settings->size;
    *cube = cube_from_panorama(context, &panorama, size, USAGE_COLOR);
    return true;
}

static cube_map cube_resized(build_context *context, const cube_map *cube, uint32_t size) {
    cube_map resized = *cube;
    for (size_t face = 0; face < TEXTURE_CUBE_FACES && size != cube->faces[face].width; face++) {
        resized.faces[face] = image_resize(context, &cube->faces[face], size, size, USAGE_DATA);
    }
    return resized;
}

static void put_cube_header(buffer *payload, texture_format format, uint32_t size, size_t level_count) {
    texture_put_header(payload, &(texture_view){ .type = TEXTURE_CUBE,
                                                 .format = format,
                                                 .wrap = WRAP_CLAMP,
                                                 .wrap_v = WRAP_CLAMP,
                                                 .anisotropy = 1,
                                                 .layer_count = TEXTURE_CUBE_FACES,
                                                 .level_count = level_count,
                                                 .levels = { { .width = size, .height = size } } });
}

static void put_cube_level(build_context *context, buffer *payload, const cube_map *cube, texture_format format) {
    for (size_t face = 0; face < TEXTURE_CUBE_FACES; face++) {
        texture_put_layer(context, payload, &cube->faces[face], format);
    }
}

static void put_light(build_context *context, buffer *payload, const cube_map *radiance) {
    uint32_t size = radiance->faces[0].width;
    float coefficients[ENVIRONMENT_TERMS][3];
    environment_project_sh(radiance, coefficients);
    for (size_t coefficient = 0; coefficient < ENVIRONMENT_TERMS; coefficient++) {
        put_floats(payload, coefficients[coefficient], 3);
    }
    size_t roughest = 1;
    while (size >> roughest > ROUGHEST_SIZE) {
        roughest++;
    }
    put_cube_header(payload, TEXTURE_RGBA16F, size, roughest + 1);
    put_cube_level(context, payload, radiance, TEXTURE_RGBA16F);
    const patch_tree *tree = patch_tree_build(context, radiance);
    for (size_t level = 1; level <= roughest; level++) {
        cube_map filtered = environment_prefilter_ggx(context, tree, size >> level, (float)level / (float)roughest);
        put_cube_level(context, payload, &filtered, TEXTURE_RGBA16F);
    }
}

void build_environment(build_context *context) {
    bool is_image = has_format(context, context->source.path, SOURCE_IMAGE);
    environment_settings settings = { .file = is_image ? context->source : (source_file){ 0 } };
    if ((!is_image && !read_settings(context, &settings)) || !read_qualifier(context, &settings)) {
        return;
    }
    cube_map cube;
    if (!settings.file.path) {
        cube = paint_gradient(context, &settings);
    } else if (!project_image(context, &settings, &cube)) {
        return;
    }
    buffer *payload = &context->payloads[PLATFORM_ANY];
    cube_map radiance = cube_resized(context, &cube, settings.size);
    put_light(context, payload, &radiance);
    if (settings.sky_size != settings.size) {
        texture_format format = settings.compresses_sky ? TEXTURE_BC6H : TEXTURE_RGBA16F;
        cube_map sky = cube_resized(context, &cube, settings.sky_size);
        open_section section = section_begin(payload, ENVIRONMENT_SKY_TAG);
        put_cube_header(payload, format, settings.sky_size, 1);
        put_cube_level(context, payload, &sky, format);
        section_end(payload, section);
    }
}
