#include "builders/texture/source.h"

#include "builders/wrapped_file.h"
#include "document/fields.h"
#include "document/rules.h"
#include "import/lut.h"

#include <stdlib.h>
#include <string.h>

static const char *const key_names[TEXTURE_KEY_COUNT] = { TEXTURE_OPTION_KEYS, "image",   "faces",  "cube",
                                                          "channels",          "convert", "layers", "slices" };

// A qualifier is these words with commas between, and the later of two wins.
static const struct {
    const char *word;
    texture_option option;
    int value;
} qualifier_words[] = {
    { "color", TEXTURE_OPTION_USAGE, USAGE_COLOR },
    { "data", TEXTURE_OPTION_USAGE, USAGE_DATA },
    { "normal", TEXTURE_OPTION_USAGE, USAGE_NORMAL },
    { "blended", TEXTURE_OPTION_ALPHA, ALPHA_BLENDED },
    { "opaque", TEXTURE_OPTION_ALPHA, ALPHA_IGNORED },
    { "clampU", TEXTURE_OPTION_WRAP, WRAP_CLAMP },
    { "mirrorU", TEXTURE_OPTION_WRAP, WRAP_MIRROR },
    { "clampV", TEXTURE_OPTION_WRAP_V, WRAP_CLAMP },
    { "mirrorV", TEXTURE_OPTION_WRAP_V, WRAP_MIRROR },
    { "magNearest", TEXTURE_OPTION_FILTER, FILTER_NEAREST },
    { "minNearest", TEXTURE_OPTION_MIN_FILTER, FILTER_NEAREST },
    { "mipNearest", TEXTURE_OPTION_MIP_FILTER, FILTER_NEAREST },
    { "variance", TEXTURE_OPTION_VARIANCE, true },
    { "uncompressed", TEXTURE_OPTION_COMPRESSION, TEXTURE_RGBA8 },
    { "small", TEXTURE_OPTION_MAX_SIZE, TEXTURE_SMALL_SIZE },
    { "noMipmaps", TEXTURE_OPTION_MIPMAPS, false },
};
#define CUTOFF_WORD "cutoff" // followed by its value
#define MODEL_WORD "model"
#define GLTF_WORD "gltf"

bool is_embedded_name(const char *name) {
    return starts_with(name, EMBEDDED_FOLDER);
}

// A file's name may have a '#' of its own, but then its extension follows, and a qualifier has no dot.
const char *texture_name_qualifier(const char *name) {
    const char *mark = strrchr(name, '#');
    return mark && !strchr(mark, '.') ? mark + 1 : NULL;
}

const char *texture_name_unqualified(arena *memory, const char *name) {
    const char *qualifier = texture_name_qualifier(name);
    return qualifier ? arena_copy(memory, name, (size_t)(qualifier - 1 - name)) : name;
}

static const char *add_word(arena *memory, const char *name, const char *word) {
    return arena_format(memory, "%s%c%s", name, texture_name_qualifier(name) ? ',' : '#', word);
}

const char *texture_name_with(arena *memory, const char *name, texture_option option, int value) {
    if (option == TEXTURE_OPTION_CUTOFF) {
        return add_word(memory, name, arena_format(memory, CUTOFF_WORD "%d", value));
    }
    for (size_t i = 0; i < sizeof qualifier_words / sizeof *qualifier_words; i++) {
        if (qualifier_words[i].option == option && qualifier_words[i].value == value) {
            return add_word(memory, name, qualifier_words[i].word);
        }
    }
    return name;
}

const char *texture_name_in_model(arena *memory, const char *name, bool is_gltf) {
    return add_word(memory, name, is_gltf ? GLTF_WORD : MODEL_WORD);
}

static bool read_word(const char *word, texture_source *source) {
    for (size_t i = 0; i < sizeof qualifier_words / sizeof *qualifier_words; i++) {
        if (strcmp(word, qualifier_words[i].word) == 0) {
            texture_options_set(&source->requested, qualifier_words[i].option, qualifier_words[i].value);
            return true;
        }
    }
    if (starts_with(word, CUTOFF_WORD)) {
        char *end = NULL;
        long cutoff = strtol(word + strlen(CUTOFF_WORD), &end, 10);
        texture_options_set(&source->requested, TEXTURE_OPTION_CUTOFF, (int)cutoff);
        return *end == '\0' && cutoff > 0 && cutoff <= UINT8_MAX;
    }
    source->ignores_orientation = true;
    source->ignores_profile = strcmp(word, GLTF_WORD) == 0;
    return source->ignores_profile || strcmp(word, MODEL_WORD) == 0;
}

static bool read_qualifier(build_context *context, const source_file *file, const char *rest, texture_source *source) {
    while (rest && *rest) {
        size_t length = strcspn(rest, ",");
        const char *word = arena_copy(context->memory, rest, length);
        if (!read_word(word, source)) {
            return report_error(context, place_of_file(file), "'#%s' is not a way to store a texture", word);
        }
        rest += length + (rest[length] == ',');
    }
    texture_options_override(&source->options, &source->requested);
    return true;
}

// Finds the one key that gives the texels. It is TEXTURE_KEY_IMAGE if there is none.
static bool find_texel_key(const texture_source *source, size_t *found) {
    static const size_t keys[] = { TEXTURE_KEY_IMAGE, TEXTURE_KEY_FACES, TEXTURE_KEY_CHANNELS, TEXTURE_KEY_LAYERS,
                                   TEXTURE_KEY_SLICES };
    *found = TEXTURE_KEY_IMAGE;
    for (size_t i = 1; i < sizeof keys / sizeof *keys; i++) {
        node field = source->fields[keys[i]];
        if (node_exists(field) && node_exists(source->fields[*found])) {
            return node_key_error(field, "give either '%s' or '%s', and not both", key_names[*found],
                                  key_names[keys[i]]);
        }
        *found = node_exists(field) ? keys[i] : *found;
    }
    return require_field(source->root, source->fields[*found], "image", "\"textures/wall.png\"");
}

static bool read_faces(node faces) {
    size_t count = 0;
    return get_list(faces, &count) &&
           (count == TEXTURE_CUBE_FACES ||
            node_error(faces, "expected six images, for +X, -X, +Y, -Y, +Z and -Z, but found %s",
                       node_describe(faces)));
}

static bool read_layers(node layers, size_t most) {
    size_t count = 0;
    return get_list(layers, &count) &&
           ((count >= 1 && count <= most) ||
            node_error(layers, "expected from 1 to %zu images, but found %s", most, node_describe(layers)));
}

static bool read_shape(texture_source *source) {
    const node *fields = source->fields;
    size_t key = 0;
    bool cube = false;
    if (!find_texel_key(source, &key) || !get_boolean(fields[TEXTURE_KEY_CUBE], &cube)) {
        return false;
    }
    if (cube && key != TEXTURE_KEY_IMAGE && key != TEXTURE_KEY_FACES) {
        return node_key_error(fields[TEXTURE_KEY_CUBE], "a cube is made from 'image' or 'faces', not from '%s'",
                              key_names[key]);
    }
    if (key == TEXTURE_KEY_CHANNELS) {
        return texture_recipe_read(fields[key], fields[TEXTURE_KEY_CONVERT], &source->recipe);
    }
    if (node_exists(fields[TEXTURE_KEY_CONVERT])) {
        return node_key_error(fields[TEXTURE_KEY_CONVERT], "'convert' takes its input from 'channels', not from '%s'",
                              key_names[key]);
    }
    if (key == TEXTURE_KEY_LAYERS || key == TEXTURE_KEY_SLICES) {
        source->type = key == TEXTURE_KEY_LAYERS ? TEXTURE_2D_ARRAY : TEXTURE_3D;
        return read_layers(fields[key], key == TEXTURE_KEY_LAYERS ? TEXTURE_MAX_LAYERS : TEXTURE_MAX_3D_SIZE);
    }
    source->type = cube || key == TEXTURE_KEY_FACES ? TEXTURE_CUBE : TEXTURE_2D;
    return key != TEXTURE_KEY_FACES || read_faces(fields[key]);
}

static bool read_file(build_context *context, const source_file *file, texture_source *source) {
    field_set keys = { .group = "texture", .names = key_names, .count = TEXTURE_KEY_COUNT };
    if (!document_load(context, file, &source->root) || !read_fields(source->root, &keys, source->fields)) {
        return false;
    }
    bool good = read_shape(source);
    return texture_options_read(source->fields, &source->own) && good;
}

static const char *first_input(const texture_source *source) {
    if (source->recipe.count > 0) {
        return source->recipe.textures[texture_recipe_first_input(&source->recipe)];
    }
    node layer = source->type == TEXTURE_2D_ARRAY ? item_at(source->fields[TEXTURE_KEY_LAYERS], 0) : (node){ 0 };
    return type_of(layer) == NODE_STRING ? node_string(layer) : NULL;
}

// A colour table is looked up by value, so it is never filtered down or repeated, whatever a broad pattern says.
static void describe_lut(const source_file *file, texture_source *source) {
    node named = source->fields[TEXTURE_KEY_IMAGE];
    if (source->type == TEXTURE_2D &&
        has_extension(type_of(named) == NODE_STRING ? node_string(named) : file->path, LUT_EXTENSION)) {
        source->type = TEXTURE_3D;
        source->options = (texture_options){ 0 };
        texture_options_set(&source->options, TEXTURE_OPTION_USAGE, USAGE_DATA);
        texture_options_set(&source->options, TEXTURE_OPTION_WRAP, WRAP_CLAMP);
        texture_options_set(&source->options, TEXTURE_OPTION_WRAP_V, WRAP_CLAMP);
        texture_options_set(&source->options, TEXTURE_OPTION_MIPMAPS, false);
    }
}

bool texture_source_read(build_context *context, const source_file *file, const char *qualifier,
                         texture_source *source) {
    source_class class;
    bool is_known = rules_classify(context->rules, file->path, &class);
    const char *name = is_known ? arena_copy(context->memory, file->path, class.name_length) : file->path;
    *source = (texture_source){ 0 };
    if (!has_format(context, file->path, SOURCE_IMAGE) && !read_file(context, file, source)) {
        return false;
    }
    // A generated source has no name that a pattern could be written for, so it follows its first image.
    if (is_embedded_name(name) && first_input(source)) {
        name = texture_name_unqualified(context->memory, first_input(source));
    }
    source->options = rules_texture_options(context, name);
    describe_lut(file, source);
    texture_options_override(&source->options, &source->own);
    return read_qualifier(context, file, qualifier, source);
}

texture_usage texture_source_usage(const texture_source *source) {
    int format = texture_options_get(&source->options, TEXTURE_OPTION_COMPRESSION, TEXTURE_RGBA8);
    bool holds_only_data = format == TEXTURE_BC4 || format == TEXTURE_BC5;
    texture_usage natural = source->recipe.conversion == CONVERT_HEIGHT_TO_NORMAL ? USAGE_NORMAL
                            : holds_only_data                                     ? USAGE_DATA
                                                                                  : USAGE_COLOR;
    return (texture_usage)texture_options_get(&source->options, TEXTURE_OPTION_USAGE, (int)natural);
}
