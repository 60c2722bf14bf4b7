// The texture builder: an image as it is, or a Lua file that names one and says how to store and sample it.
#include "builders/builders.h"
#include "builders/texture/auto_format.h"
#include "builders/texture/levels.h"
#include "builders/texture/mipmaps.h"
#include "document/fields.h"

enum {
    DEFAULT_ANISOTROPY = 8,
    LARGEST_PALETTE = 4,             // in texels along its shorter side
    MIN_ALPHA_TESTED_TEXELS = 16,    // a smaller level could only be solid or empty
    LARGEST_SMALL_IMAGE = 128 * 128, // in texels
    LARGEST_RAMP = 16,               // in texels along its shorter side
};

// Where the texels decide the format, the levels are made as RGBA8 first.
typedef enum {
    FORMAT_IS_FIXED,
    FORMAT_BY_ERROR,
    FORMAT_FOR_NORMALS,
} format_choice;

typedef struct {
    build_context *context;
    texture_source source;
    texture_view shape;
    layer_list layers;
    format_choice choice;
} texture_build;

static int option(const texture_build *build, texture_option which, int fallback) {
    return texture_options_get(&build->source.options, which, fallback);
}

static const image *first_image(const texture_build *build) {
    return &build->layers.items->bitmap;
}

static bool is_opaque(const texture_build *build) {
    bool opaque = true;
    for (size_t i = 0; i < build->layers.count; i++) {
        opaque = opaque && image_is_opaque(&build->layers.items[i].bitmap);
    }
    return opaque;
}

static bool is_generated_array(const texture_build *build) {
    return build->shape.type == TEXTURE_2D_ARRAY && is_embedded_name(build->context->source.path);
}

// A compression from kiln.lua covers many images, so it gives way to one that keeps what this image has.
static texture_format adapt_format(const texture_build *build, texture_format wanted) {
    static const texture_format uncompressed[] = {
        [TEXEL_U8] = TEXTURE_RGBA8, [TEXEL_U16] = TEXTURE_RGBA16, [TEXEL_F32] = TEXTURE_RGBA16F
    };
    texture_usage usage = build->shape.usage;
    if (wanted == TEXTURE_RGBA8 || build->shape.type == TEXTURE_3D) {
        return uncompressed[image_type(first_image(build))];
    }
    if (first_image(build)->floats) {
        return usage == USAGE_COLOR && is_opaque(build) ? TEXTURE_BC6H : TEXTURE_RGBA16F;
    }
    bool is_packed = build->source.recipe.count > 1 || is_generated_array(build);
    bool lacks_channels = (wanted == TEXTURE_BC5 && (usage == USAGE_COLOR || is_packed)) ||
                          (wanted == TEXTURE_BC4 && (usage != USAGE_DATA || is_packed));
    if (wanted == TEXTURE_BC1 || lacks_channels) {
        return is_opaque(build) ? TEXTURE_BC1 : TEXTURE_BC3;
    }
    return wanted == TEXTURE_BC6H ? TEXTURE_BC7 : wanted;
}

static bool check_format(const texture_build *build, texture_format format) {
    node compression = build->source.fields[TEXTURE_OPTION_COMPRESSION];
    node usage = build->source.fields[TEXTURE_OPTION_USAGE];
    bool has_floats = first_image(build)->floats;
    if (build->shape.type == TEXTURE_3D) {
        return node_error(compression, "a 3D texture cannot be compressed");
    }
    if (has_floats != (format == TEXTURE_BC6H)) {
        return node_error(compression, has_floats ? "this is an HDR image, which takes \"bc6h\" or \"none\""
                                                  : "\"bc6h\" is for HDR images; use \"bc7\" for this one");
    }
    if (format == TEXTURE_BC5 && build->shape.usage == USAGE_COLOR) {
        return node_error(node_exists(usage) ? usage : compression,
                          "\"bc5\" holds two channels of data; use \"bc1\" or \"bc3\" for colour");
    }
    if (format == TEXTURE_BC4 && build->shape.usage != USAGE_DATA) {
        return node_error(node_exists(usage) ? usage : compression, "\"bc4\" holds one channel of data; use %s",
                          build->shape.usage == USAGE_COLOR ? "\"bc1\" or \"bc7\" for colour" : "\"bc5\" for normals");
    }
    if ((format == TEXTURE_BC1 || format == TEXTURE_BC6H) && !is_opaque(build)) {
        node_warning(compression, "\"%s\" drops this image's transparency; \"%s\" keeps it",
                     texture_format_names[format], has_floats ? "none" : "bc3");
    }
    return true;
}

static uint32_t stored_side(const texture_build *build, uint32_t side, uint32_t unit) {
    const image *bitmap = first_image(build);
    uint32_t longest = bitmap->width > bitmap->height ? bitmap->width : bitmap->height;
    uint32_t largest = (uint32_t)option(build, TEXTURE_OPTION_MAX_SIZE, TEXTURE_MAX_SIZE);
    if (build->shape.type == TEXTURE_3D && largest > TEXTURE_MAX_3D_SIZE) {
        largest = TEXTURE_MAX_3D_SIZE;
    }
    if (longest > largest) {
        side = (side * largest + longest / 2) / longest;
    }
    // Stretching to whole blocks, where padding would not, keeps UVs and tiling as they were.
    side = (side + unit - 1) / unit * unit;
    side -= side > largest ? unit : 0;
    return side > unit ? side : unit;
}

static bool is_scaled_down(const texture_build *build) {
    uint32_t largest = (uint32_t)option(build, TEXTURE_OPTION_MAX_SIZE, TEXTURE_MAX_SIZE);
    return first_image(build)->width > largest || first_image(build)->height > largest;
}

// A model's images are sampled as the model says, and are never sprites or tables.
static bool is_model_image(const texture_build *build) {
    return build->source.ignores_orientation || is_generated_array(build);
}

// A sprite or a table is read texel for texel, so it often has no mipmaps. A material that shows transparency asks for
// a copy of its own, so a transparent image that nothing has asked for is taken as a sprite too.
static bool is_sprite(const texture_build *build) {
    bool is_unclaimed = build->shape.usage == USAGE_COLOR && !build->source.requested.given &&
                        !texture_options_have(&build->source.options, TEXTURE_OPTION_CUTOFF);
    return build->shape.type == TEXTURE_2D && !is_model_image(build) &&
           (!option(build, TEXTURE_OPTION_MIPMAPS, true) || (is_unclaimed && !is_opaque(build)));
}

static bool suits_compression(const texture_build *build) {
    const image *bitmap = first_image(build);
    uint32_t width = stored_side(build, bitmap->width, 1);
    uint32_t height = stored_side(build, bitmap->height, 1);
    bool is_small = width * height <= LARGEST_SMALL_IMAGE || width <= LARGEST_RAMP || height <= LARGEST_RAMP;
    // Stretching to whole blocks would blur an image that is not resampled anyway.
    bool fits_blocks = (width | height) % BLOCK_SIDE == 0 || is_scaled_down(build);
    return bitmap->bytes && build->shape.type != TEXTURE_3D && !is_small && fits_blocks &&
           option(build, TEXTURE_OPTION_FILTER, FILTER_LINEAR) == FILTER_LINEAR && !is_sprite(build);
}

static bool has_normals(const texture_build *build) {
    bool found = false;
    for (size_t i = 0; i < build->layers.count; i++) {
        found |= build->layers.items[i].usage == USAGE_NORMAL;
    }
    return found;
}

static bool choose_format(texture_build *build) {
    int wanted = option(build, TEXTURE_OPTION_COMPRESSION, COMPRESSION_AUTO);
    if (wanted == COMPRESSION_AUTO) {
        build->shape.format = adapt_format(build, TEXTURE_RGBA8);
        build->choice = suits_compression(build) && !build->context->only_checks ? FORMAT_BY_ERROR : FORMAT_IS_FIXED;
        return true;
    }
    if (wanted != TEXTURE_RGBA8 && texture_options_have(&build->source.own, TEXTURE_OPTION_COMPRESSION)) {
        build->shape.format = (texture_format)wanted;
        return check_format(build, build->shape.format);
    }
    build->shape.format = adapt_format(build, (texture_format)wanted);
    // Both keep a block's x and y on one line, which ruins normals.
    if ((build->shape.format == TEXTURE_BC1 || build->shape.format == TEXTURE_BC3) && has_normals(build)) {
        build->shape.format = TEXTURE_RGBA8;
        build->choice = FORMAT_FOR_NORMALS;
    }
    return true;
}

static void choose_levels(texture_build *build) {
    uint32_t unit = build->choice == FORMAT_IS_FIXED ? texture_block_side(build->shape.format) : BLOCK_SIDE;
    uint32_t width = stored_side(build, first_image(build)->width, unit);
    uint32_t height = stored_side(build, first_image(build)->height, unit);
    uint32_t depth = build->shape.type == TEXTURE_3D ? build->shape.layer_count : 1;
    uint32_t min_texels = layers_are_alpha_tested(&build->layers) ? MIN_ALPHA_TESTED_TEXELS : 1;
    size_t count = 1;
    while (option(build, TEXTURE_OPTION_MIPMAPS, true) && (width | height | depth) >> count &&
           texture_side_at(width, count) * texture_side_at(height, count) >= min_texels) {
        count++;
    }
    build->shape.levels[0] = (texture_level){ .width = width, .height = height };
    build->shape.level_count = count;
}

static void choose_sampling(texture_build *build) {
    texture_view *shape = &build->shape;
    bool is_cube = shape->type == TEXTURE_CUBE;
    shape->wrap = is_cube ? WRAP_CLAMP : (texture_wrap)option(build, TEXTURE_OPTION_WRAP, WRAP_REPEAT);
    shape->wrap_v = is_cube ? WRAP_CLAMP : (texture_wrap)option(build, TEXTURE_OPTION_WRAP_V, WRAP_REPEAT);
    shape->filter = (texture_filter)option(build, TEXTURE_OPTION_FILTER, FILTER_LINEAR);
    shape->min_filter = (texture_filter)option(build, TEXTURE_OPTION_MIN_FILTER, FILTER_LINEAR);
    shape->mip_filter = (texture_filter)option(build, TEXTURE_OPTION_MIP_FILTER, FILTER_LINEAR);
    // Direct3D's anisotropic filter is linear throughout.
    bool is_trilinear = shape->level_count > 1 && shape->filter == FILTER_LINEAR &&
                        shape->min_filter == FILTER_LINEAR && shape->mip_filter == FILTER_LINEAR;
    // A ramp or a palette is magnified, where anisotropy gains nothing and older software renderers blur with it.
    bool is_palette = shape->levels[0].width <= LARGEST_PALETTE || shape->levels[0].height <= LARGEST_PALETTE;
    bool lies_on_surfaces = !is_palette && (shape->type == TEXTURE_2D || shape->type == TEXTURE_2D_ARRAY);
    // A cut-out's levels keep its coverage for one tap. The mean of several falls below the cutoff more often.
    bool is_anisotropic = is_trilinear && lies_on_surfaces && !layers_are_alpha_tested(&build->layers);
    shape->anisotropy = (unsigned)option(build, TEXTURE_OPTION_ANISOTROPY, is_anisotropic ? DEFAULT_ANISOTROPY : 1);
}

static texture_content content_of(const texture_build *build) {
    // Only the standard effect asks for either of these. Any other shader may read blue.
    const texture_options *requested = &build->source.requested;
    bool is_standard = texture_options_have(requested, TEXTURE_OPTION_VARIANCE) ||
                       texture_options_get(requested, TEXTURE_OPTION_ALPHA, ALPHA_KEPT) == ALPHA_IGNORED;
    if (has_normals(build)) {
        return is_standard && build->shape.usage == USAGE_NORMAL ? CONTENT_NORMALS_XY : CONTENT_NORMALS;
    }
    if (build->shape.usage == USAGE_COLOR) {
        return is_model_image(build) ? CONTENT_MODEL_COLOR : CONTENT_COLOR;
    }
    return is_model_image(build) ? CONTENT_MODEL_DATA : CONTENT_DATA;
}

void build_texture(build_context *context) {
    texture_build build = { .context = context };
    if (!texture_source_read(context, &context->source, context->qualifier, &build.source) ||
        !texture_load_layers(context, &context->source, &build.source, &build.layers)) {
        return;
    }
    build.shape = (texture_view){ .type = build.source.type,
                                  .usage = texture_source_usage(&build.source),
                                  .layer_count = (unsigned)build.layers.count };
    layers_prepare_alpha(context, &build.layers);
    if (!choose_format(&build)) {
        return;
    }
    if (first_image(&build)->shorts && build.shape.format != TEXTURE_RGBA16) {
        layers_convert(context, &build.layers, TEXEL_U8);
    }
    choose_levels(&build);
    choose_sampling(&build);
    buffer *payload = &context->payloads[PLATFORM_ANY];
    texture_put_header(payload, &build.shape);
    layers_put_levels(context, &build.layers, &build.shape, payload);
    if (build.choice == FORMAT_BY_ERROR) {
        texture_compress_by_error(context, content_of(&build), payload);
    } else if (build.choice == FORMAT_FOR_NORMALS) {
        texture_compress_normals(context, content_of(&build), payload);
    }
}
