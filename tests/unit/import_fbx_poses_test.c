// The FBX files of assimp's test models, against ufbx's own evaluation of them, which uses no baked keys or helper
// nodes.
#include "support/built_mesh.h"
#include "support/posed_model.h"
#include "support/unit.h"

#include <glob.h>
#include <stdio.h>
#include <stdlib.h>
#include <ufbx.h>

enum {
    MAX_VERTICES_CHECKED = 100,
    STEPS = 4, // through each clip
};

typedef LIST_OF(vector3) point_list;

static void add_file(memory_project *project, const char *path, ufbx_scene **scene) {
    FILE *file = fopen(path, "rb");
    ck_assert(file && fseek(file, 0, SEEK_END) == 0);
    size_t size = (size_t)ftell(file);
    char *bytes = arena_allocate(&project->memory, size);
    ck_assert(fseek(file, 0, SEEK_SET) == 0 && fread(bytes, 1, size, file) == size && fclose(file) == 0);
    project_add_bytes(project, "a.fbx", bytes, size);
    const ufbx_load_opts options = { .target_axes = ufbx_axes_right_handed_y_up, .target_unit_meters = 1 };
    *scene = ufbx_load_memory(bytes, size, &options, NULL);
}

static point_list evaluate(const ufbx_scene *scene, const ufbx_anim *clip, double seconds, arena *memory) {
    ufbx_scene *posed =
        ufbx_evaluate_scene(scene, clip, seconds, &(ufbx_evaluate_opts){ .evaluate_skinning = true }, NULL);
    point_list points = { 0 };
    for (size_t i = 0; i < posed->nodes.count; i++) {
        const ufbx_node *node = posed->nodes.data[i];
        for (size_t k = 0; node->mesh && k < node->mesh->skinned_position.values.count; k++) {
            ufbx_vec3 point = node->mesh->skinned_position.values.data[k];
            point = node->mesh->skinned_is_local ? ufbx_transform_position(&node->geometry_to_world, point) : point;
            *ARENA_PUSH(memory, &points) = (vector3){ point.x, point.y, point.z };
        }
    }
    ufbx_free_scene(posed);
    return points;
}

// The furthest that a vertex is from any of the points, as a share of the model's size.
static double distance_between(const geometry *mesh, point_list points) {
    double worst = 0;
    double size = 0;
    for (size_t i = 0; i < mesh->vertex_count; i += mesh->vertex_count / MAX_VERTICES_CHECKED + 1) {
        double nearest = INFINITY;
        for (size_t k = 0; k < points.count; k++) {
            double distance = vector_length(vector_subtract(points.items[k], vector_load(geometry_vertex(mesh, i))));
            nearest = fmin(nearest, distance);
            size = fmax(size, distance);
        }
        worst = fmax(worst, nearest);
    }
    return worst / size;
}

static void check_pose(memory_project *project, const char *path, const ufbx_scene *scene, const ufbx_anim *source,
                       uint32_t clip, double seconds) {
    geometry mesh = posed_vertices(project, "a.fbx", clip, (float)seconds);
    double error = distance_between(&mesh, evaluate(scene, source, source->time_begin + seconds, &project->memory));
    ck_assert_msg(error < 0.001, "%s is off by %g of its size at %g s of clip %u", path, error, seconds, clip);
}

// Gives how many clips it has.
static uint32_t check_file(const char *path) {
    memory_project project = { 0 };
    ufbx_scene *scene;
    add_file(&project, path, &scene);
    ck_assert_msg(scene, "ufbx refuses %s", path);
    uint32_t clip = 0;
    if (scene->meshes.count > 0) {
        check_pose(&project, path, scene, &(ufbx_anim){ 0 }, MODEL_NONE, 0);
        model_data model = expect_model(&project, "a.fbx");
        for (; clip < model.count.clips; clip++) {
            const ufbx_anim *source = ufbx_find_anim_stack(scene, model.clips[clip].name)->anim;
            // Between frames, ufbx interpolates Euler angles.
            double rate = scene->settings.frames_per_second;
            for (int step = 0; step < STEPS; step++) {
                check_pose(&project, path, scene, source, clip,
                           floor(model.clips[clip].duration * rate * step / STEPS) / rate);
            }
        }
    }
    ufbx_free_scene(scene);
    project_free(&project);
    return clip;
}

// The pattern leaves out transparentTest.fbx, which is damaged. FBX_FILES names other files to try.
START_TEST(real_files_are_posed_as_ufbx_evaluates_them) {
    const char *pattern = getenv("FBX_FILES");
    glob_t found;
    ck_assert_int_eq(glob(pattern ? pattern : "/usr/share/assimp/models/FBX/[a-s]*.fbx", 0, NULL, &found), 0);
    uint32_t clips = 0;
    for (size_t i = 0; i < found.gl_pathc; i++) {
        clips += check_file(found.gl_pathv[i]);
    }
    ck_assert_uint_gt(clips, 0);
    globfree(&found);
}
END_TEST

UNIT_TESTS("import_fbx_poses", real_files_are_posed_as_ufbx_evaluates_them)
