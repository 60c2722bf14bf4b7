#include "import/compose.h"

#include <string.h>

static const float identity[6] = { 1, 0, 0, 1, 0, 0 };

// Gives texel * scale + bias. A map that is NULL or has no image reads as 1.
typedef struct {
    const imported_map *map;
    image_channel channel;
    float scale, bias;
} map_channel;

static bool has_image(const imported_map *map) {
    return map && map->image;
}

static const float *transform_of(const imported_map *map) {
    return map->has_transform ? map->transform : identity;
}

static double determinant(const float *columns) {
    return (double)columns[0] * columns[3] - (double)columns[2] * columns[1];
}

static bool have_same_transform(const imported_map *first, const imported_map *second) {
    bool same = true;
    for (size_t i = 0; i < 6; i++) {
        same &= transform_of(first)[i] == transform_of(second)[i];
    }
    return same;
}

// One tile of the map that repeats least has room for several tiles of the others.
static const imported_map *least_repeated(const map_channel *inputs, size_t count) {
    const imported_map *chosen = NULL;
    double least = INFINITY;
    for (const map_channel *input = inputs; input < inputs + count; input++) {
        double tiles = has_image(input->map) ? fabs(determinant(transform_of(input->map))) : 0;
        if (has_image(input->map) && (!chosen || (tiles > 0 && tiles < least))) {
            chosen = input->map;
            least = tiles > 0 ? tiles : INFINITY;
        }
    }
    return chosen;
}

// The transform `to`, after the inverse of `from`.
static bool relative_transform(const float *from, const float *to, float result[6]) {
    double scale = 1 / determinant(from);
    for (size_t row = 0; row < 2; row++) {
        double along_u = ((double)to[row] * from[3] - (double)to[2 + row] * from[1]) * scale;
        double along_v = ((double)to[2 + row] * from[0] - (double)to[row] * from[2]) * scale;
        result[row] = (float)along_u;
        result[2 + row] = (float)along_v;
        result[4 + row] = (float)(to[4 + row] - along_u * from[4] - along_v * from[5]);
    }
    return floats_are_finite(result, 6);
}

// Leaves out the inputs that are on another UV set than the first.
static void keep_one_uv_set(importer *self, map_channel *inputs, size_t count) {
    const imported_map *first = NULL;
    for (map_channel *input = inputs; input < inputs + count; input++) {
        first = first || !has_image(input->map) ? first : input->map;
        if (has_image(input->map) && input->map->second_uv != first->second_uv) {
            import_leave_out(self, "the map '%s', whose UV set is not that of '%s'",
                             model_file_name(input->map->image->name), model_file_name(first->image->name));
            input->map = NULL;
        }
    }
}

// The inputs may differ in size and in UV transform. The result has the sampler and the transform of the input that
// repeats least, or no image if no input has one.
static imported_map compose(importer *self, map_channel *inputs, size_t count) {
    arena *memory = self->memory;
    keep_one_uv_set(self, inputs, count);
    const imported_map *base = least_repeated(inputs, count);
    if (!base) {
        return (imported_map){ 0 };
    }
    image_composition *composition = ARENA_NEW(memory, image_composition, 1);
    composition->count = count;
    for (size_t i = 0; i < count; i++) {
        const imported_map *map = inputs[i].map;
        channel_reading *reading = &composition->readings[i];
        *reading = (channel_reading){ .channel = inputs[i].channel, .scale = inputs[i].scale, .bias = inputs[i].bias };
        if (has_image(map)) {
            composition->images[i] = map->image;
            reading->wrap_u = map->wrap_u;
            reading->wrap_v = map->wrap_v;
            reading->has_transform = !have_same_transform(base, map) &&
                                     relative_transform(transform_of(base), transform_of(map), reading->transform);
        }
    }
    imported_image *image = ARENA_NEW(memory, imported_image, 1);
    *image = (imported_image){ .name = base->image->name, .composition = composition };
    imported_map result = *base;
    result.image = image;
    result.may_be_heights = false;
    return result;
}

static bool is_same_image(const imported_image *first, const imported_image *second) {
    return first == second || (first && second && first->path && second->path && !strcmp(first->path, second->path));
}

imported_map import_merge_opacity(importer *self, const imported_map *color, const imported_map *opacity) {
    // An exporter names the colour map twice to say that its own alpha counts.
    if (!opacity->image || is_same_image(color->image, opacity->image)) {
        return *color;
    }
    map_channel inputs[] = { { color, CHANNEL_RED, 1, 0 },
                             { color, CHANNEL_GREEN, 1, 0 },
                             { color, CHANNEL_BLUE, 1, 0 },
                             { opacity, CHANNEL_OPACITY, 1, 0 } };
    return compose(self, inputs, 4);
}

void import_merge_metal_rough(importer *self, imported_material *material, const imported_map *metallic,
                              const imported_map *roughness, bool is_glossiness) {
    if (roughness->image) {
        material->factors[FACTOR_ROUGHNESS][0] = 1;
    }
    if (metallic->image) {
        material->factors[FACTOR_METALLIC][0] = 1;
    }
    bool inverts = is_glossiness && roughness->image;
    map_channel inputs[] = { { NULL, CHANNEL_RED, 1, 0 },
                             { roughness, CHANNEL_GREY, inverts ? -1 : 1, inverts },
                             { metallic, CHANNEL_GREY, 1, 0 } };
    material->maps[MAP_METAL_ROUGH] = compose(self, inputs, 3);
}
