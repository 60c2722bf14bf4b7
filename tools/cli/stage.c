#include "cli/stage.h"

#include "cli/cli.h"
#include "os/process.h"
#include "preview/placeholders.h"

#include <string.h>

bool stage_open(preview_stage *stage) {
    stage->root = stage->root ? stage->root : pipeline_find_root(stage->memory, stage->source);
    stage->folder = os_temporary_folder(stage->memory);
    if (!stage->folder) {
        print_failure(NULL, "cannot make a temporary folder: %s", os_error());
    }
    return stage->folder;
}

void stage_close(const preview_stage *stage) {
    if (stage->folder) {
        os_remove_tree(stage->folder);
    }
}

const char *stage_path(const preview_stage *stage, const char *name) {
    return arena_format(stage->memory, "%s/%s", stage->folder, name);
}

// How a material is shown is read from its GLSL.
static target_platform glsl_platform(const preview_stage *stage) {
    return stage->is_for_web ? PLATFORM_WEB : PLATFORM_GL;
}

static const char *glsl_data(const preview_stage *stage) {
    return arena_format(stage->memory, "%s/data/%s", stage->folder, platform_name(glsl_platform(stage)));
}

static bool run_pipeline(const preview_stage *stage, arena *memory, content_observer *observer,
                         pipeline_result *result) {
    const char *sources[] = { stage->source, stage->level_scene };
    pipeline_options options = {
        .content = stage->root,
        .output = arena_format(memory, "%s/data", stage->folder),
        .sources = sources,
        .source_count = stage->level_scene ? 2 : 1,
        .pack = stage->is_for_web,
        .compress = stage->is_for_web,
        .cache = stage->cache,
        .observer = observer,
        .drafts = observer != NULL, // a window that follows saves must not wait for a full bake
    };
    options.platforms[glsl_platform(stage)] = true;
    options.platforms[os_drawing_platform] = !stage->is_for_web;
    if (stage->has_placeholders) {
        options.generated = placeholder_sources(memory, &options.generated_count);
    }
    return pipeline_run(memory, &options, result);
}

bool stage_build(const preview_stage *stage, arena *memory, content_observer *observer, pipeline_result *result) {
    bool good = run_pipeline(stage, memory, observer, result);
    print_diagnostics(&result->diagnostics, STYLE_TEXT);
    return good;
}

bool stage_add_placeholders(const preview_stage *stage) {
    preview_stage placeholders = *stage;
    placeholders.root = stage_path(stage, "content");
    placeholders.source = placeholders.root;
    placeholders.has_placeholders = true;
    if (!os_make_folders(placeholders.root)) {
        print_failure(stage->folder, "cannot write here: %s", os_error());
        return false;
    }
    pipeline_result result;
    return stage_build(&placeholders, stage->memory, NULL, &result);
}

int stage_fail_for_no_subject(const preview_stage *stage) {
    return print_failure(stage->source, "there is no material, mesh, model or scene to preview here; an effect or a "
                                        "texture is seen through a material that uses it");
}

static bool has_message(const diagnostic_list *list, const char *message) {
    size_t index = 0;
    while (index < list->count && strcmp(list->items[index].message, message) != 0) {
        index++;
    }
    return index < list->count;
}

bool stage_add_level(preview_stage *stage, const pipeline_result *build, preview_subject *subject, bool needs_camera) {
    stage->level_scene = stage_path(stage, LEVEL_SCENE);
    if (!write_level_scene(stage->memory, stage->level_scene, subject->model, subject->has_lights)) {
        print_failure(stage->folder, "cannot write here: %s", os_error());
        return false;
    }
    pipeline_result result;
    bool good = run_pipeline(stage, stage->memory, NULL, &result);
    if (good && needs_camera && !level_has_camera(stage->memory, glsl_data(stage), LEVEL_SCENE)) {
        stage->level_scene = NULL;
        return true;
    }
    for (size_t i = 0; i < result.diagnostics.count; i++) {
        if (!has_message(&build->diagnostics, result.diagnostics.items[i].message)) {
            print_diagnostics(&(diagnostic_list){ .items = &result.diagnostics.items[i], .count = 1 }, STYLE_TEXT);
        }
    }
    *subject = (preview_subject){ .scene = LEVEL_SCENE };
    return good;
}

preview_subject stage_subject(const preview_stage *stage, const pipeline_result *build, const asset_result *asset) {
    preview_subject subject = subject_of(stage->memory, glsl_data(stage), asset->name, asset->kind);
    for (size_t i = 0; i < subject.note_count; i++) {
        diagnostic note = { .severity = SEVERITY_NOTE, .place.path = asset->name, .message = subject.notes[i] };
        if (!has_message(&build->diagnostics, note.message)) {
            print_diagnostics(&(diagnostic_list){ .items = &note, .count = 1 }, STYLE_TEXT);
        }
    }
    return subject;
}

// The viewer that lies beside this program, so that the two are of one version.
static const char *viewer_path(arena *memory) {
    const char *self = os_executable_path(memory);
    const char *beside =
        self ? arena_format(memory, "%.*s/kiln-view%s", (int)(strrchr(self, '/') - self), self, os_program_suffix)
             : NULL;
    return beside && os_exists(beside) ? beside : "kiln-view";
}

const char *const *stage_viewer_command(const preview_stage *stage, const char *const *arguments) {
    size_t count = 0;
    while (arguments[count]) {
        count++;
    }
    const char **command = ARENA_NEW(stage->memory, const char *, count + 4);
    command[0] = viewer_path(stage->memory);
    // On Windows it may draw with either API.
    command[1] = "--out";
    command[2] = stage_path(stage, "data");
    memcpy(command + 3, arguments, count * sizeof *arguments);
    return command;
}

int stage_run_viewer(const char *const *command) {
    int status;
    return os_run(command, &status)
               ? status
               : print_failure(NULL, "cannot run %s, which draws previews: %s", command[0], os_error());
}
