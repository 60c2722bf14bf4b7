#include "import/assimp/assimp.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    assimp_reader *reader;
    const struct aiMaterial *source;
    bool used[AI_TEXTURE_TYPE_MAX + 1];
} material_reader;

// glTF 1 names an embedded image by its number, as "*0", and COLLADA by the name that its file had.
static const struct aiTexture *find_embedded(const struct aiScene *scene, const char *path) {
    if (path[0] == '*') {
        unsigned long number = strtoul(path + 1, NULL, 10);
        return number < scene->mNumTextures ? scene->mTextures[number] : NULL;
    }
    for (unsigned i = 0; i < scene->mNumTextures; i++) {
        if (strcmp(scene->mTextures[i]->mFilename.data, path) == 0) {
            return scene->mTextures[i];
        }
    }
    return NULL;
}

static const imported_image *read_image(const assimp_reader *reader, const char *path) {
    arena *memory = reader->import->memory;
    imported_image *image = ARENA_NEW(memory, imported_image, 1);
    const struct aiTexture *embedded = find_embedded(reader->scene, path);
    image->name = arena_string(memory, embedded && embedded->mFilename.length ? embedded->mFilename.data : path);
    if (embedded) {
        image->bytes =
            (byte_span){ (const uint8_t *)arena_copy(memory, embedded->pcData, embedded->mWidth), embedded->mWidth };
    } else {
        image->path = image->name;
    }
    return image;
}

static texture_wrap wrap_of(enum aiTextureMapMode mode) {
    return mode == aiTextureMapMode_Wrap ? WRAP_REPEAT : mode == aiTextureMapMode_Mirror ? WRAP_MIRROR : WRAP_CLAMP;
}

// It scales, turns about the image's middle, and then moves.
static void read_transform(const material_reader *self, enum aiTextureType type, imported_map *map) {
    float values[5]; // as in an aiUVTransform
    unsigned count = 5;
    if (aiGetMaterialFloatArray(self->source, AI_MATKEY_UVTRANSFORM(type, 0), values, &count) != aiReturn_SUCCESS ||
        count != 5) {
        return;
    }
    double cosine = cos((double)values[4]), sine = sin((double)values[4]);
    import_set_transform(map,
                         (const double[]){ cosine * values[2], sine * values[2], -sine * values[3], cosine * values[3],
                                           values[0] + (1 - cosine + sine) / 2, values[1] + (1 - sine - cosine) / 2 });
}

static bool read_map(material_reader *self, enum aiTextureType type, imported_map *map) {
    struct aiString path;
    unsigned uv_set = 0;
    enum aiTextureMapMode modes[3] = { aiTextureMapMode_Wrap, aiTextureMapMode_Wrap, aiTextureMapMode_Wrap };
    if (aiGetMaterialTexture(self->source, type, 0, &path, NULL, &uv_set, NULL, NULL, modes, NULL) !=
            aiReturn_SUCCESS ||
        path.length == 0) {
        return false;
    }
    self->used[type] = true;
    *map = (imported_map){ read_image(self->reader, path.data), .second_uv = uv_set == 1, .wrap_u = wrap_of(modes[0]),
                           .wrap_v = wrap_of(modes[1]) };
    read_transform(self, type, map);
    return true;
}

// In these formats a map stands in place of its colour.
static void read_color(material_reader *self, const char *key, bool has_map, float color[3]) {
    struct aiColor4D read;
    if (has_map) {
        color[0] = color[1] = color[2] = 1;
    } else if (aiGetMaterialColor(self->source, key, 0, 0, &read) == aiReturn_SUCCESS) {
        memcpy(color, &read, 3 * sizeof(float));
    }
}

static void read_alpha_mode(material_reader *self, imported_material *material) {
    // Exporters disagree on which way round transparency runs, and none means a material that cannot be seen.
    float opacity = 1;
    aiGetMaterialFloatArray(self->source, AI_MATKEY_OPACITY, &opacity, NULL);
    material->factors[FACTOR_ALPHA][0] = opacity > 0 ? fminf(opacity, 1) : 1;
    const imported_image *color = material->maps[MAP_COLOR].image;
    imported_map alpha;
    bool has_alpha =
        color && read_map(self, aiTextureType_OPACITY, &alpha) && strcmp(alpha.image->name, color->name) == 0;
    self->used[aiTextureType_OPACITY] = has_alpha;
    material->alpha_mode = has_alpha || material->factors[FACTOR_ALPHA][0] < 1 ? ALPHA_MODE_BLEND : ALPHA_MODE_OPAQUE;
}

static void note_other_maps(const material_reader *self) {
    for (unsigned type = aiTextureType_DIFFUSE; type <= AI_TEXTURE_TYPE_MAX; type++) {
        if (aiGetMaterialTextureCount(self->source, type) > (unsigned)self->used[type]) {
            import_leave_out(self->reader->import, "a map of the kind '%s'", aiTextureTypeToString(type));
        }
    }
}

static void read_source(material_reader *self, imported_material *material) {
    imported_map *maps = material->maps;
    bool textured = read_map(self, aiTextureType_DIFFUSE, &maps[MAP_COLOR]);
    // These have no materials, and assimp makes up a grey one.
    if (strcmp(self->reader->extension, ".ply") == 0 || strcmp(self->reader->extension, ".stl") == 0) {
        return;
    }
    bool glows = read_map(self, aiTextureType_EMISSIVE, &maps[MAP_EMISSIVE]);
    read_map(self, aiTextureType_NORMALS, &maps[MAP_NORMAL]);
    // COLLADA has one element, <bump>, for heights and for normals.
    maps[MAP_NORMAL].may_be_heights = true;
    read_color(self, "$clr.diffuse", textured, material->factors[FACTOR_COLOR]);
    read_color(self, "$clr.emissive", glows, material->factors[FACTOR_EMISSIVE]);

    float exponent = 0;
    aiGetMaterialFloatArray(self->source, AI_MATKEY_SHININESS, &exponent, NULL);
    material->factors[FACTOR_ROUGHNESS][0] = roughness_of_exponent(exponent);
    int two_sided = 0;
    aiGetMaterialIntegerArray(self->source, AI_MATKEY_TWOSIDED, &two_sided, NULL);
    material->double_sided = two_sided != 0;
    read_alpha_mode(self, material);
    note_other_maps(self);
}

uint32_t assimp_read_material(assimp_reader *reader, unsigned index) {
    const struct aiScene *scene = reader->scene;
    index = index < scene->mNumMaterials ? index : scene->mNumMaterials;
    if (reader->material_numbers[index] == 0) {
        const struct aiMaterial *source = index < scene->mNumMaterials ? scene->mMaterials[index] : NULL;
        struct aiString name;
        bool named = source && aiGetMaterialString(source, AI_MATKEY_NAME, &name) == aiReturn_SUCCESS &&
                     strcmp(name.data, AI_DEFAULT_MATERIAL_NAME) != 0;
        imported_material *material =
            import_add_material(reader->import, named ? arena_string(reader->import->memory, name.data) : "default");
        if (source) {
            read_source(&(material_reader){ reader, source, { false } }, material);
        }
        reader->material_numbers[index] = (uint32_t)reader->import->model->materials.count;
    }
    return reader->material_numbers[index] - 1;
}
