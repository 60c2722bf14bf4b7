#include "builders/model/images.h"

#include "builders/texture/recipe.h"
#include "builders/texture/texel.h"
#include "builders/wrapped_file.h"
#include "import/compose.h"

#include <string.h>

enum {
    // How far the channels of a grey JPEG may differ.
    GREY_TOLERANCE = 8,
    // No format says how high a bump map's white is. It is taken as a share of the width, and at least a few texels.
    WIDTH_PER_BUMP_HEIGHT = 128,
    MIN_BUMP_HEIGHT = 4,
};

typedef struct {
    const char *name; // NULL if it cannot be used
    bool tested_for_grey;
    uint32_t grey_width; // 0 for an image with colour
} found_image;

// An image that is an asset is only named, so that saving it does not rebuild the model.
static bool open_side_file(build_context *context, const char *path, source_file *file, const char **why) {
    if (has_format(context, path, SOURCE_IMAGE)) {
        *file = (source_file){ 0 };
        return context->host->find_source(context, path, KIND_TEXTURE, &file->path, why);
    }
    return context->host->read_file(context, path, file, why);
}

// Exporters write the path that an image had on the artist's machine, and people then keep it near the model.
static bool find_side_file(const image_finder *finder, const char *reference, source_file *file, const char **why) {
    build_context *context = finder->context;
    const char *model = finder->source->file.path;
    const char *name = model_file_name(reference);
    const char *const places[] = { reference, name, arena_format(context->memory, "textures/%s", name),
                                   arena_format(context->memory, "../textures/%s", name) };
    bool is_gltf = has_extension(model, ".gltf") || has_extension(model, ".glb");
    for (size_t i = 0; i < (is_gltf ? 1 : sizeof places / sizeof *places); i++) {
        const char *ignored = NULL;
        const char *path = resolve_side_file(context, model, places[i], i == 0 ? why : &ignored);
        if (path && open_side_file(context, path, file, i == 0 ? why : &ignored)) {
            return true;
        }
    }
    return false;
}

static const char *name_image(const image_finder *finder, const imported_image *source, const char **why) {
    build_context *context = finder->context;
    source_file file = { source->name, (const char *)source->bytes.data, source->bytes.size };
    *why = source->problem;
    if (*why || (source->path && !find_side_file(finder, source->path, &file, why))) {
        return NULL;
    }
    if (source->path && !file.text) {
        return file.path;
    }
    // Only TGA is known by its name.
    bool is_jpeg = file.size > 1 && memcmp(file.text, "\xFF\xD8", 2) == 0;
    bool is_png = file.size > 3 && memcmp(file.text, "\x89PNG", 4) == 0;
    const char *extension = is_jpeg ? ".jpg" : !is_png && has_extension(file.path, ".tga") ? ".tga" : ".png";
    file = (source_file){ extension, arena_copy(context->memory, file.text, file.size), file.size };
    *why = image_problem(&file, context->memory);
    return *why ? NULL
                : emit_embedded(context, extension, KIND_TEXTURE, (byte_span){ (const uint8_t *)file.text, file.size });
}

// The texture's own build reports an image that cannot be decoded.
static uint32_t width_if_grey(build_context *context, const char *name) {
    source_file file;
    const char *why = NULL;
    if (!context->host->read_file(context, name, &file, &why)) {
        return 0;
    }
    arena memory = { 0 };
    build_context quiet;
    context_start(&quiet, &memory, NULL, NULL);
    image bitmap = { 0 };
    bool grey = image_decode(&quiet, &file, (image_decoding){ .ignores_orientation = true, .is_data = true }, &bitmap);
    texel_prepare_tables();
    for (size_t i = 0; grey && i < image_texel_count(&bitmap); i++) {
        float4 texel = texel_load(&bitmap, i, USAGE_DATA) * UINT8_MAX;
        grey = fabsf(texel[0] - texel[2]) <= GREY_TOLERANCE && fabsf(texel[1] - texel[2]) <= GREY_TOLERANCE;
    }
    arena_free(&memory);
    return grey ? bitmap.width : 0;
}

static found_image *find_image(image_finder *finder, const imported_image *source);

// An input that cannot be used has its own warning, and the others do without it.
static const char *name_composition(image_finder *finder, const image_composition *composition) {
    texture_recipe recipe = { .count = composition->count };
    for (size_t i = 0; i < recipe.count; i++) {
        recipe.textures[i] = composition->images[i] ? find_image(finder, composition->images[i])->name : NULL;
        recipe.readings[i] = composition->readings[i];
        // A lost transparency or glossiness map must not read as wholly transparent or as a mirror.
        if (composition->images[i] && !recipe.textures[i] && recipe.readings[i].scale < 0) {
            recipe.readings[i].scale = 0;
        }
    }
    return texture_recipe_first_input(&recipe) < recipe.count ? texture_recipe_emit(finder->context, &recipe) : NULL;
}

static found_image *find_image(image_finder *finder, const imported_image *source) {
    arena *memory = finder->context->memory;
    const char *key = source->path ? source->path : arena_format(memory, "\n%p", (const void *)source);
    found_image *found = name_map_get(&finder->known, key);
    if (found) {
        return found;
    }
    found = ARENA_NEW(memory, found_image, 1);
    *name_map_insert(memory, &finder->known, key) = found;
    const char *why = NULL;
    found->name =
        source->composition ? name_composition(finder, source->composition) : name_image(finder, source, &why);
    if (!found->name && !source->composition) {
        *ARENA_PUSH(memory, &finder->source->model.warnings) = arena_format(
            memory, "its %s '%s' cannot be read: %s", source->path ? "side file" : "image", source->name, why);
    }
    return found;
}

static const char *normals_from_heights(build_context *context, const found_image *heights, const imported_map *map) {
    float height = fmaxf((float)heights->grey_width / WIDTH_PER_BUMP_HEIGHT, MIN_BUMP_HEIGHT);
    texture_recipe recipe = {
        .conversion = CONVERT_HEIGHT_TO_NORMAL,
        .count = 1,
        .textures = { heights->name },
        .readings = { { .channel = CHANNEL_GREY, .scale = height, .wrap_u = map->wrap_u, .wrap_v = map->wrap_v } },
    };
    return texture_recipe_emit(context, &recipe);
}

const char *model_find_image(image_finder *finder, const imported_map *map) {
    found_image *found = find_image(finder, map->image);
    if (!found->name || !map->may_be_heights) {
        return found->name;
    }
    if (!found->tested_for_grey) {
        found->tested_for_grey = true;
        found->grey_width = width_if_grey(finder->context, found->name);
    }
    return found->grey_width ? normals_from_heights(finder->context, found, map) : found->name;
}
