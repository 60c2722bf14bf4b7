#include "builders/texture/request.h"

#include "builders/texture/source.h"
#include "builders/wrapped_file.h"
#include "document/fields.h"

// A mistake in a .texture file is reported by that file's own build, and not again by each material that binds it.
static bool read_without_diagnostics(build_context *context, const char *name, const char *path,
                                     texture_source *source) {
    source_file file = { .path = path };
    const char *why = NULL;
    size_t reported = context->diagnostics.count;
    bool good = (has_format(context, path, SOURCE_IMAGE) || context->host->read_file(context, path, &file, &why)) &&
                texture_source_read(context, &file, texture_name_qualifier(name), source);
    forget_diagnostics(context, reported);
    return good;
}

static bool check_shape(node reference, const sampler_request *request, const texture_source *source,
                        const char *name) {
    static const struct {
        const char *glsl, *advice;
    } samplers[TEXTURE_TYPE_END] = {
        [TEXTURE_2D] = { "sampler2D", "" },
        [TEXTURE_CUBE] = { "samplerCube",
                           "; a .texture makes a cube with 'faces', or with 'cube = true' from a panorama" },
        [TEXTURE_2D_ARRAY] = { "sampler2DArray", "; a .texture makes an array with 'layers'" },
        [TEXTURE_3D] = { "sampler3D", "; a .texture makes a 3D texture with 'slices', and a .cube file is one" },
    };
    texture_type type = request->type;
    return type == source->type ||
           node_error(reference, "'%s' is a %s, but '%s' is %s%s", request->sampler, samplers[type].glsl, name,
                      texture_type_phrases[source->type], samplers[type].advice);
}

// Data and normals are both read as they are, so either may stand for the other.
static bool check_usage(node reference, const sampler_request *request, const texture_source *source,
                        const char *name) {
    int format = texture_options_get(&source->own, TEXTURE_OPTION_COMPRESSION, TEXTURE_RGBA8);
    int usage = texture_options_get(&source->own, TEXTURE_OPTION_USAGE, (int)request->usage);
    bool is_usage_wrong = (usage == USAGE_COLOR) != (request->usage == USAGE_COLOR);
    bool lacks_channels = (format == TEXTURE_BC5 && request->usage == USAGE_COLOR) ||
                          (format == TEXTURE_BC4 && request->usage != USAGE_DATA);
    if (!is_usage_wrong && !lacks_channels) {
        return true;
    }
    node_error(reference, "the effect wants usage \"%s\" for '%s', but '%s' has %s \"%s\"",
               texture_usage_names[request->usage], request->sampler, name, is_usage_wrong ? "usage" : "compression",
               is_usage_wrong ? texture_usage_names[usage] : texture_format_names[format]);
    node_key_note(source->fields[is_usage_wrong ? TEXTURE_OPTION_USAGE : TEXTURE_OPTION_COMPRESSION], "it is set here");
    return false;
}

// A texture that fits as it is keeps its own name, and so is stored once.
static const char *name_for_sampler(arena *memory, const sampler_request *request, const texture_source *source,
                                    const char *name, const char *path) {
    texture_usage usage = texture_source_usage(source);
    if (request->has_usage && usage != request->usage && !texture_options_have(&source->own, TEXTURE_OPTION_USAGE)) {
        usage = request->usage;
        name = texture_name_with(memory, name, TEXTURE_OPTION_USAGE, (int)usage);
    }
    if (request->normal_variance && !texture_options_have(&source->requested, TEXTURE_OPTION_VARIANCE)) {
        // The shader reads alpha as variance, so a painted alpha must go even where the variance is turned off.
        bool is_off = usage != USAGE_NORMAL || !texture_options_get(&source->options, TEXTURE_OPTION_VARIANCE, true);
        return is_off ? texture_name_with(memory, name, TEXTURE_OPTION_ALPHA, ALPHA_IGNORED)
                      : texture_name_with(memory, name, TEXTURE_OPTION_VARIANCE, true);
    }
    bool has_no_alpha = has_extension(path, ".jpg") || has_extension(path, ".jpeg") || has_extension(path, ".hdr");
    if (usage != USAGE_COLOR || has_no_alpha || texture_options_have(&source->options, TEXTURE_OPTION_CUTOFF)) {
        return name;
    }
    if (request->alpha_cutoff > 0) {
        return texture_name_with(memory, name, TEXTURE_OPTION_CUTOFF, texture_cutoff_byte(request->alpha_cutoff));
    }
    if (request->blended && !texture_options_have(&source->options, TEXTURE_OPTION_ALPHA)) {
        return texture_name_with(memory, name, TEXTURE_OPTION_ALPHA, ALPHA_BLENDED);
    }
    return name;
}

texture_usage texture_usage_of_sampler(sampler_usage usage) {
    return usage == SAMPLER_USAGE_DATA ? USAGE_DATA : usage == SAMPLER_USAGE_NORMAL ? USAGE_NORMAL : USAGE_COLOR;
}

bool texture_resolve(node reference, const sampler_request *request, const char **name, texture_options *options) {
    build_context *context = node_context(reference);
    const char *path = NULL;
    const char *why = NULL;
    if (!get_asset_name(reference, name)) {
        return false;
    }
    if (!context->host->find_source(context, *name, KIND_TEXTURE, &path, &why)) {
        return node_error(reference, "%s", why);
    }
    texture_source source;
    if (read_without_diagnostics(context, *name, path, &source)) {
        if (!check_shape(reference, request, &source, *name) ||
            (request->has_usage && !check_usage(reference, request, &source, *name))) {
            return false;
        }
        *name = name_for_sampler(context->memory, request, &source, *name, path);
        *options = source.options;
    }
    return true;
}

bool texture_bind(node reference, const sampler_request *request, const char **name) {
    return texture_resolve(reference, request, name, &(texture_options){ 0 }) &&
           refer_to_asset(reference, *name, KIND_TEXTURE);
}
