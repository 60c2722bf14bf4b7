#include "cli/cli.h"

#include "cli/stage.h"
#include "os/process.h"
#include "os/threads.h"
#include "os/watcher.h"

#include <stdatomic.h>

// In milliseconds.
enum {
    POLL_INTERVAL = 50,      // at whether the viewer has ended
    DEBOUNCE = 20,           // a model is often several files
    REBUILD_INTERVAL = 1000, // between builds while a folder cannot be watched
};

enum {
    MAX_ARGUMENTS = 32
};

typedef struct {
    content_observer observer; // first, so that a pointer to it is one to the whole
    preview_stage stage;
    os_watcher watcher;
    bool watching, must_poll;
    bool as_level, as_model;
    const char *arguments[MAX_ARGUMENTS];
    size_t argument_count;
    const char *const *command;
    int status;
    atomic_bool ended;
} viewing;

static void watch_folder(content_observer *observer, const char *path) {
    viewing *job = (viewing *)observer;
    job->must_poll |= !os_watcher_add(job->watcher, path) && os_exists(path);
}

static bool matters(void *data, const char *name) {
    (void)data;
    return !pipeline_ignores(name);
}

static void rebuild_on_saves(viewing *job) {
    for (int waited = 0; !job->ended; waited += POLL_INTERVAL) {
        if (os_watcher_wait(job->watcher, POLL_INTERVAL) == CHANGE_NONE &&
            !(job->must_poll && waited >= REBUILD_INTERVAL)) {
            waited %= REBUILD_INTERVAL;
            continue;
        }
        os_sleep(DEBOUNCE);
        os_watcher_wait(job->watcher, 0);
        arena memory = { 0 };
        pipeline_result result;
        stage_build(&job->stage, &memory, &job->observer, &result);
        arena_free(&memory);
        waited = 0;
    }
}

static void work(void *shared, unsigned number) {
    viewing *job = shared;
    if (number == 0) {
        job->status = stage_run_viewer(job->command);
        job->ended = true;
    } else {
        rebuild_on_saves(job);
    }
}

static void add_option(viewing *job, const char *name, const char *value) {
    if (value) {
        job->arguments[job->argument_count++] = name;
        job->arguments[job->argument_count++] = value;
    }
}

// A model file with lights and a camera is taken for a level, unless the user says which it is.
static bool choose_level(viewing *job, const pipeline_result *build, const asset_result *asset,
                         preview_subject *subject) {
    if (job->as_level && asset->kind != KIND_MODEL) {
        print_failure(job->stage.source, "--level needs a model file or a .model");
        return false;
    }
    if (!job->as_level && (job->as_model || !subject->model || !subject->has_lights)) {
        return true;
    }
    subject->model = asset->name;
    bool good = stage_add_level(&job->stage, build, subject, !job->as_level);
    if (subject->scene) {
        job->arguments[job->argument_count++] = "--fly";
    }
    return good;
}

static int show(viewing *job) {
    pipeline_result result;
    if (!stage_build(&job->stage, job->stage.memory, job->watching ? &job->observer : NULL, &result)) {
        return STATUS_FAILED;
    }
    const asset_result *asset = result.assets;
    const asset_result *end = asset + result.asset_count;
    while (asset < end && !(asset->selected && kind_has_a_preview(asset->kind))) {
        asset++;
    }
    if (asset == end) {
        return print_failure(job->stage.source, "this is no model, mesh, material or scene; an effect or a texture is "
                                                "seen through a material that uses it");
    }
    preview_subject subject = stage_subject(&job->stage, &result, asset);
    if (!choose_level(job, &result, asset, &subject)) {
        return STATUS_FAILED;
    }
    if ((subject.mesh || subject.backdrop || subject.post) && !stage_add_placeholders(&job->stage)) {
        return STATUS_FAILED;
    }
    add_option(job, "--scene", subject.scene);
    add_option(job, "--model", subject.model);
    add_option(job, "--mesh", subject.mesh);
    add_option(job, "--material", subject.material);
    add_option(job, "--also", subject.second_material);
    add_option(job, "--backdrop", subject.backdrop);
    add_option(job, "--post", subject.post);
    job->command = stage_viewer_command(&job->stage, job->arguments);
    os_run_workers(job->watching ? 2 : 1, work, job);
    return job->status;
}

int command_view(int argc, char **argv) {
    arena memory = { 0 };
    viewing job = { .observer = { .on_folder = watch_folder }, .stage.memory = &memory, .watcher.matters = matters };
    const char *clip = NULL;
    const char *shown = NULL;
    const char *size = NULL;
    const char *screenshot = NULL;
    const char *frames = NULL;
    bool wireframe = false;
    bool stats = false;
    const cli_option options[] = {
        { .name = "root",
          .value_name = "CONTENT",
          .help = "where names start (default: found from SOURCE)",
          .value = &job.stage.root },
        { .name = "clip", .value_name = "NAME", .help = "the model's clip to start with", .value = &clip },
        { .name = "level", .help = "fly through a model file, by its own lights and camera", .flag = &job.as_level },
        { .name = "model", .help = "orbit a model file, even one with lights and a camera", .flag = &job.as_model },
        { .name = "show", .value_name = "WHAT", .help = "of a baked scene: light, texels or probes", .value = &shown },
        { .name = "wireframe", .help = "draw edges", .flag = &wireframe },
        { .name = "size", .value_name = "WxH", .help = "of the window (1280x720)", .value = &size },
        { .name = "screenshot", .value_name = "PNG", .help = "save a frame, with no window", .value = &screenshot },
        { .name = "frames", .value_name = "N", .help = "exit after N frames", .value = &frames },
        { .name = "stats", .help = "print one line of JSON on exit", .flag = &stats },
    };
    parse_arguments(&(cli_syntax){ .usage = "SOURCE [options]",
                                   .about = "Opens a model, mesh, material or scene in kiln-view, straight from its "
                                            "source.\nSaving it, or a file that it uses, updates the window.",
                                   .options = options,
                                   .option_count = sizeof options / sizeof *options,
                                   .operand_name = "SOURCE",
                                   .operand = &job.stage.source },
                    argc, argv);
    if (os_is_folder(job.stage.source)) {
        usage_error(argv[0], "SOURCE must be a file; `kiln preview` makes a contact sheet of a folder");
    }
    job.as_model |= clip != NULL;
    if (job.as_level && job.as_model) {
        usage_error(argv[0], "--level does not go with --model or --clip");
    }
    add_option(&job, "--clip", clip);
    add_option(&job, "--show", shown);
    add_option(&job, "--size", size);
    add_option(&job, "--screenshot", screenshot);
    add_option(&job, "--frames", frames);
    if (wireframe) {
        job.arguments[job.argument_count++] = "--wireframe";
    }
    if (stats) {
        job.arguments[job.argument_count++] = "--stats";
    }
    job.watching = !screenshot && os_watcher_open(&job.watcher);
    if (!screenshot && !job.watching) {
        print_failure(job.stage.source, "cannot be watched, so saves will not be shown: %s", os_error());
    }
    int status = stage_open(&job.stage) ? show(&job) : STATUS_FAILED;
    stage_close(&job.stage);
    arena_free(&memory);
    return status;
}
