#include "import/assimp/assimp.h"

#include "import/assimp/library.h"

#include <string.h>

typedef struct {
    importer *import;
    const char *name; // has no folder, so that references arrive as the file spells them
    const char *refusal;
} file_source;

static const void *read_file(void *data, const char *reference, size_t *size) {
    file_source *source = data;
    source_file file = source->import->file;
    const char *why = NULL;
    if (strcmp(reference, source->name) != 0 && !import_side_file(source->import, reference, &file, &why)) {
        if (!source->refusal) {
            source->refusal =
                arena_format(source->import->memory, "; its side file '%s' cannot be read: %s", reference, why);
        }
        return NULL;
    }
    *size = file.size;
    return file.text;
}

static bool read_scene(importer *self, const struct aiScene *scene, const char *extension) {
    assimp_reader reader = { self, scene, extension,
                             .material_numbers = ARENA_NEW(self->memory, uint32_t, scene->mNumMaterials + 1) };
    // assimp itself applies COLLADA's units and axes.
    if (!assimp_read_nodes(&reader, import_add_root(self, 1, &affine_identity)) || self->cause) {
        return false;
    }
    assimp_read_clips(&reader);
    if (scene->mNumCameras > 0) {
        import_leave_out(self, "its cameras");
    }
    if (scene->mNumLights > 0) {
        import_leave_out(self, "its lights");
    }
    return true;
}

static bool explain(importer *self, const char *error, const char *refusal) {
    if (!error) {
        return import_fail(self, "Kiln does not read the format that its extension names");
    }
    if (strstr(error, "bad_alloc")) {
        return import_fail(self, "the importer ran past its memory limit; the file may be damaged");
    }
    return import_fail(self, "%s%s", *error ? error : NOT_ITS_FORMAT, refusal ? refusal : "");
}

bool assimp_import(importer *self, const char *extension) {
    if (!assimp_repair(self, extension)) {
        return false;
    }
    const char *name = model_file_name(self->file.path);
    const char *dot = strrchr(name, '.');
    file_source source = { self, arena_format(self->memory, "%.*s%s", (int)(dot - name), name, extension), NULL };
    assimp_request request = { source.name, read_file, &source, .keep_axes = self->options->has_up };
    // Clips and skins find their nodes by name, and only ids are sure to differ.
    request.use_names =
        strcmp(extension, ".dae") == 0 && !strstr(self->file.text, "<channel") && !strstr(self->file.text, "<skin");
    assimp_result result = assimp_open(&request);
    bool good = result.scene ? read_scene(self, result.scene, extension) : explain(self, result.error, source.refusal);
    assimp_close(&result);
    return good;
}
