#include "builders/texture/recipe.h"

#include "builders/lua_text.h"
#include "document/fields.h"
#include "document/texture_options.h"

static const char *const channel_names[CHANNEL_END] = { "r", "g", "b", "a", "grey", "opacity" };
static const char *const conversion_names[CONVERT_END] = { "none", "heightToNormal" };

enum {
    KEY_IMAGE,
    KEY_CHANNEL,
    KEY_SCALE,
    KEY_BIAS,
    KEY_TRANSFORM,
    KEY_WRAP,
    KEY_COUNT,
};

static bool read_table(node table, texture_recipe *recipe, size_t index) {
    static const char *const names[KEY_COUNT] = { "image", "channel", "scale", "bias", "transform", "wrap" };
    field_set keys = { .names = names, .count = KEY_COUNT };
    node fields[KEY_COUNT];
    if (!read_fields(table, &keys, fields) || !require_field(table, fields[KEY_IMAGE], "image", "\"rough.png\"")) {
        return false;
    }
    channel_reading *reading = &recipe->readings[index];
    int channel = CHANNEL_GREY;
    texture_options wraps = { 0 };
    bool good = get_asset_name(fields[KEY_IMAGE], &recipe->textures[index]);
    good &= get_enum(fields[KEY_CHANNEL], channel_names, CHANNEL_END, &channel);
    good &= get_float(fields[KEY_SCALE], &reading->scale);
    good &= get_float(fields[KEY_BIAS], &reading->bias);
    good &= get_vector(fields[KEY_TRANSFORM], 6, 6, reading->transform, NULL);
    good &= texture_wrap_read(fields[KEY_WRAP], &wraps);
    reading->channel = (image_channel)channel;
    reading->has_transform = node_exists(fields[KEY_TRANSFORM]);
    reading->wrap_u = (texture_wrap)wraps.values[TEXTURE_OPTION_WRAP];
    reading->wrap_v = (texture_wrap)wraps.values[TEXTURE_OPTION_WRAP_V];
    recipe->places[index] = fields[KEY_IMAGE];
    return good;
}

static bool read_input(node item, texture_recipe *recipe, size_t index) {
    recipe->readings[index] = (channel_reading){ .channel = CHANNEL_GREY, .scale = 1 };
    recipe->places[index] = item;
    switch (type_of(item)) {
    case NODE_NUMBER:
        return get_float(item, &recipe->readings[index].scale);
    case NODE_STRING:
        return get_asset_name(item, &recipe->textures[index]);
    case NODE_TABLE:
        return read_table(item, recipe, index);
    default:
        return node_error(item, "expected a number, an image's name or a table with 'image', but found %s",
                          node_describe(item));
    }
}

bool texture_recipe_read(node channels, node convert, texture_recipe *recipe) {
    static const struct {
        size_t most;
        const char *description;
    } inputs[CONVERT_END] = {
        [CONVERT_NONE] = { 4, "one to four channels, for red, green, blue and alpha" },
        [CONVERT_HEIGHT_TO_NORMAL] = { 1, "one channel, for the height" },
    };
    int conversion = CONVERT_NONE;
    *recipe = (texture_recipe){ 0 };
    size_t count = 0;
    if (!get_enum(convert, conversion_names, CONVERT_END, &conversion) || !get_list(channels, &count)) {
        return false;
    }
    if (count == 0 || count > inputs[conversion].most) {
        return node_error(channels, "expected %s, but found %s", inputs[conversion].description,
                          node_describe(channels));
    }
    recipe->conversion = (texel_conversion)conversion;
    recipe->count = count;
    bool good = true;
    for (size_t i = 0; i < count; i++) {
        good &= read_input(item_at(channels, i), recipe, i);
    }
    return good && (texture_recipe_first_input(recipe) < count ||
                    node_error(channels, "at least one channel must come from an image"));
}

size_t texture_recipe_first_input(const texture_recipe *recipe) {
    size_t index = 0;
    while (index < recipe->count && !recipe->textures[index]) {
        index++;
    }
    return index;
}

static void put_input(buffer *lua, const char *texture, const channel_reading *reading) {
    put_text(lua, "{ image = ");
    put_lua_string(lua, texture);
    put_format(lua, ", channel = \"%s\", scale = %.9g, bias = %.9g, wrap = { \"%s\", \"%s\" }",
               channel_names[reading->channel], (double)reading->scale, (double)reading->bias,
               texture_wrap_names[reading->wrap_u], texture_wrap_names[reading->wrap_v]);
    for (size_t i = 0; reading->has_transform && i < 6; i++) {
        put_format(lua, "%s%.9g%s", i == 0 ? ", transform = { " : ", ", (double)reading->transform[i],
                   i == 5 ? " }" : "");
    }
    put_text(lua, " }");
}

const char *texture_recipe_emit(build_context *context, const texture_recipe *recipe) {
    buffer lua = { .memory = context->memory };
    put_format(&lua, "return { convert = \"%s\", channels = {\n", conversion_names[recipe->conversion]);
    for (size_t i = 0; i < recipe->count; i++) {
        const channel_reading *reading = &recipe->readings[i];
        if (recipe->textures[i]) {
            put_input(&lua, recipe->textures[i], reading);
        } else {
            put_format(&lua, "%.9g", (double)reading->scale + reading->bias);
        }
        put_text(&lua, ",\n");
    }
    put_text(&lua, "} }\n");
    return emit_embedded(context, ".texture", KIND_TEXTURE, buffer_span(&lua));
}
