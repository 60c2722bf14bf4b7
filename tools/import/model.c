// Chooses the reader for a model file, and checks what every reader gives.
#include "import/importer.h"

#include <assimp/version.h>
#include <meshoptimizer.h>
#include <string.h>

// cgltf comes in meshoptimizer's archive.
const char *model_library_versions(arena *memory) {
    return arena_format(memory, "assimp %u.%u.%u, meshoptimizer %d, ufbx %u", aiGetVersionMajor(), aiGetVersionMinor(),
                        aiGetVersionPatch(), MESHOPTIMIZER_VERSION, fbx_library_version());
}

static bool read_format(importer *self) {
    const char *dot = strrchr(self->file.path, '.');
    const char *extension = in_lower_case(self->memory, dot ? dot : "");
    bool is_stl = strcmp(extension, ".stl") == 0;
    // A binary STL may begin with any bytes at all.
    if (!is_stl || strncmp(self->file.text, "\xEF\xBB\xBFsolid", 8) == 0) {
        import_as_utf8(&self->file, self->memory);
    }
    if (self->file.size == 0) {
        return import_fail(self, "the file is empty");
    }
    if (strcmp(extension, ".obj") == 0) {
        return obj_import(self);
    }
    if (strcmp(extension, ".fbx") == 0) {
        return fbx_import(self);
    }
    bool is_glb = !is_stl && strncmp(self->file.text, "glTF", 4) == 0;
    if (is_glb || strcmp(extension, ".gltf") == 0 || strcmp(extension, ".glb") == 0) {
        return gltf_import(self);
    }
    return assimp_import(self, extension);
}

// assimp marks a normal that the file lacks with NaN, and exporters write it for a triangle with no area.
static void clear_unless_finite(float *values, size_t count) {
    if (!floats_are_finite(values, count)) {
        memset(values, 0, count * sizeof *values);
    }
}

static bool repair_mesh(const geometry *mesh) {
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        float *vertex = geometry_vertex(mesh, i);
        clear_unless_finite(vertex + VERTEX_NORMAL, 3);
        clear_unless_finite(vertex + geometry_tangent_offset(mesh), mesh->has_tangent ? 4 : 0);
        clear_unless_finite(vertex + geometry_uv2_offset(mesh), mesh->has_uv2 ? 2 : 0);
        for (size_t target = 0; target < mesh->morph_count; target++) {
            clear_unless_finite(geometry_morph(mesh, i, target) + MORPH_NORMAL, 3);
            clear_unless_finite(geometry_morph(mesh, i, target) + MORPH_TANGENT, 3);
        }
    }
    return geometry_is_finite(mesh);
}

static bool material_is_finite(const imported_material *material) {
    bool finite = true;
    for (size_t i = 0; i < FACTOR_END; i++) {
        finite &= floats_are_finite(material->factors[i], FACTOR_MAX_SIZE);
    }
    for (size_t i = 0; i < MAP_END; i++) {
        finite &= floats_are_finite(material->maps[i].transform, 6);
    }
    return finite;
}

static bool check_model(importer *self) {
    imported_model *model = self->model;
    bool has_other_content = model->clips.count > 0 || model->lights.count > 0 || model->cameras.count > 0;
    if (model->parts.count == 0 && !has_other_content) {
        return import_fail(self, "it has no triangles%s", self->point_and_line_count ? ", only points or lines" : "");
    }
    import_convert_colors(self);
    for (size_t i = 0; i < model->meshes.count; i++) {
        if (!geometry_is_finite(&model->meshes.items[i]) && !repair_mesh(&model->meshes.items[i])) {
            return import_fail(self, "a vertex has a value that is infinite or not a number");
        }
    }
    for (size_t i = 0; i < model->joints.count; i++) {
        if (!floats_are_finite(model->joints.items[i].inverse_bind, 12)) {
            return import_fail(self, "a joint's matrix is infinite or not a number");
        }
    }
    for (size_t i = 0; i < model->weights.count; i++) {
        if (!isfinite(model->weights.items[i].rest)) {
            return import_fail(self, "a morph target's weight is infinite");
        }
    }
    for (size_t i = 0; i < model->materials.count; i++) {
        if (!material_is_finite(&model->materials.items[i])) {
            const char *name = model->materials.items[i].name;
            import_leave_out(self, "the material '%s', which has a value that is infinite", name);
            imported_material plain = *import_add_material(self, name);
            model->materials.items[i] = plain;
            model->materials.count--;
        }
    }
    return true;
}

bool model_import(build_context *context, const source_file *file, const import_options *options,
                  imported_model *model) {
    *model = (imported_model){ 0 };
    importer self = { context, context->memory, *file, options, model, .place = place_of_file(file) };
    if (!read_format(&self) || self.cause || !check_model(&self)) {
        return report_error(context, self.place, "cannot import this model: %s", self.cause);
    }
    if (self.point_and_line_count > 0) {
        report_warning(context, self.place, "%zu points and lines are left out, since a mesh is made of triangles",
                       self.point_and_line_count);
    }
    return true;
}
