#include "builders/environment/source.h"

#include "builders/wrapped_file.h"
#include "document/fields.h"
#include "format/half.h"

bool environment_has_one_source(node table, node image_field, node gradient) {
    if (node_exists(gradient)) {
        return !node_exists(image_field) || node_key_error(gradient, "give either 'image' or 'gradient', and not both");
    }
    return require_field(table, image_field, "image", "\"skies/dusk.hdr\"");
}

static bool get_radiance(node field, float4 *radiance) {
    float color[4] = { (*radiance)[0], (*radiance)[1], (*radiance)[2] };
    bool good = get_color(field, color, NULL);
    *radiance = (float4){ color[0], color[1], color[2], 1 };
    for (size_t i = 0; good && node_exists(field) && i < 3; i++) {
        good = (color[i] >= 0 && color[i] <= HALF_LARGEST) ||
               node_error(field, "light must be from 0 to %.0f", (double)HALF_LARGEST);
    }
    return good;
}

bool environment_get_gradient(node field, sky_gradient *gradient) {
    static const char *const names[] = { "zenith", "horizon", "ground" };
    field_set keys = { .names = names, .count = 3 };
    node fields[3];
    *gradient = (sky_gradient){ 0 };
    if (!read_fields(field, &keys, fields) || !require_field(field, fields[0], "zenith", "\"#4080ff\"")) {
        return false;
    }
    bool good = get_radiance(fields[0], &gradient->zenith);
    gradient->horizon = gradient->zenith;
    good &= get_radiance(fields[1], &gradient->horizon);
    gradient->ground = gradient->horizon;
    return get_radiance(fields[2], &gradient->ground) && good;
}

bool environment_is_size(uint64_t size, uint32_t largest) {
    return size >= SMALLEST_ENVIRONMENT && size <= largest && (size & (size - 1)) == 0;
}

bool environment_get_size(node field, uint32_t largest, uint32_t *size) {
    int64_t value = *size;
    if (!get_integer(field, SMALLEST_ENVIRONMENT, largest, &value)) {
        return false;
    }
    *size = (uint32_t)value;
    return !node_exists(field) || environment_is_size(*size, largest) ||
           node_error(field, "expected a power of two, but found %s", node_describe(field));
}

static void put_color(buffer *lua, const char *key, float4 color) {
    put_format(lua, "%s = { %.9g, %.9g, %.9g }, ", key, (double)color[0], (double)color[1], (double)color[2]);
}

// Scenes with the same gradient share one asset, since its name comes from its text.
static bool name_gradient(node field, uint32_t size, const char **name) {
    sky_gradient gradient;
    if (!environment_get_gradient(field, &gradient)) {
        return false;
    }
    build_context *context = node_context(field);
    buffer lua = { .memory = context->memory };
    put_text(&lua, "return { gradient = { ");
    put_color(&lua, "zenith", gradient.zenith);
    put_color(&lua, "horizon", gradient.horizon);
    put_color(&lua, "ground", gradient.ground);
    put_text(&lua, size ? arena_format(context->memory, "}, size = %u }\n", size) : "} }\n");
    *name = emit_embedded(context, ".environment", KIND_ENVIRONMENT, buffer_span(&lua));
    return true;
}

static bool name_file(node field, uint32_t size, const char **name) {
    build_context *context = node_context(field);
    if (!get_asset_name(field, name)) {
        return false;
    }
    source_class source;
    bool is_described = rules_classify(context->rules, *name, &source) && source.kind == KIND_ENVIRONMENT;
    const char *path = NULL;
    const char *why = NULL;
    if (!context->host->find_source(context, *name, is_described ? KIND_ENVIRONMENT : KIND_TEXTURE, &path, &why)) {
        return node_error(field, "%s", why);
    }
    if (!is_described && !has_format(context, path, SOURCE_IMAGE)) {
        return node_error(field, "'%s' is neither an image nor an .environment file", *name);
    }
    if (size) {
        *name = arena_format(context->memory, "%s#" ENVIRONMENT_QUALIFIER "%u", *name, size);
    } else if (!is_described) {
        *name = arena_format(context->memory, "%s#" ENVIRONMENT_QUALIFIER, *name);
    }
    return true;
}

bool environment_request(node table, node image_field, node gradient, node size, const char **name) {
    uint32_t side = 0;
    return environment_has_one_source(table, image_field, gradient) &&
           environment_get_size(size, LARGEST_ENVIRONMENT, &side) &&
           (node_exists(gradient) ? name_gradient(gradient, side, name) : name_file(image_field, side, name)) &&
           refer_to_asset(table, *name, KIND_ENVIRONMENT);
}
