#include "cli/cli.h"

#include "cli/site.h"
#include "cli/stage.h"
#include "os/files.h"
#include "preview/contact_sheet.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    LONGEST_SIDE = 8192,
    STATUS_OF_MISSING_LIBRARY = 127, // with which Linux's loader ends a program
};

typedef struct {
    preview_stage stage;
    const char *output;
    bool is_folder;
    int width, height;
    LIST_OF(sheet_tile) tiles;
    buffer shots; // the file for kiln-view's --shots
} preview;

static void plan_shot(preview *job, const pipeline_result *build, const asset_result *asset) {
    arena *memory = job->stage.memory;
    sheet_tile *tile = ARENA_PUSH(memory, &job->tiles);
    *tile = (sheet_tile){ .label = asset->name };
    if (asset->outcome == OUTCOME_FAILED) {
        return;
    }
    tile->png = stage_path(&job->stage, arena_format(memory, "%zu.png", job->tiles.count));
    preview_subject subject = stage_subject(&job->stage, build, asset);
    if (subject.mesh) {
        put_format(&job->shots, "%s\t%s\t%s%s%s", tile->png, subject.mesh, subject.material,
                   subject.second_material ? "\t" : "", subject.second_material ? subject.second_material : "");
    } else {
        put_format(&job->shots, "%s\t%s%s", tile->png, subject.model ? subject.model : subject.scene,
                   subject.model ? "\t" : "");
    }
    if (subject.backdrop) {
        put_format(&job->shots, "\t--backdrop=%s", subject.backdrop);
    } else if (subject.post) {
        put_format(&job->shots, "\t--post=%s", subject.post);
    }
    put_text(&job->shots, "\n");
}

static int take_shots(const preview *job) {
    const char *list = stage_path(&job->stage, "shots");
    if (!os_write_file(list, buffer_span(&job->shots))) {
        return print_failure(job->stage.folder, "cannot write here: %s", os_error());
    }
    if (!stage_add_placeholders(&job->stage)) {
        return STATUS_FAILED;
    }
    const char *size = arena_format(job->stage.memory, "%dx%d", job->width, job->height);
    const char *const arguments[] = { "--size", size, "--shots", list, NULL };
    int status = stage_run_viewer(stage_viewer_command(&job->stage, arguments));
    const char *hint =
        "; it needs an OpenGL driver, which on Debian is the packages libgl1, libegl1 and libgl1-mesa-dri";
    return status == 0 ? STATUS_DONE
                       : print_failure(job->stage.source, "kiln-view could not draw this%s",
                                       status == STATUS_OF_MISSING_LIBRARY ? hint : "");
}

static int save_picture(const preview *job, const char *path, const sheet_tile *tiles, size_t count) {
    arena memory = { 0 };
    buffer sheet = { .memory = &memory };
    bool made = !job->is_folder || contact_sheet(&sheet, tiles, count, job->width, job->height);
    byte_span png = buffer_span(&sheet);
    int status = STATUS_DONE;
    if (!made || (!job->is_folder && !os_read_file(&memory, tiles->png, &png))) {
        status = print_failure(job->stage.source, "cannot read the pictures that kiln-view made of this");
    } else if (!os_make_folders_for(path) || !os_write_file(path, png)) {
        status = print_failure(path, "cannot write this file: %s", os_error());
    }
    arena_free(&memory);
    return status;
}

// After sheet.png come sheet-2.png, sheet-3.png and so on.
static int save_pictures(const preview *job) {
    size_t capacity = contact_sheet_capacity(job->width, job->height);
    int stem = (int)(strlen(job->output) - strlen(".png"));
    int status = STATUS_DONE;
    for (size_t first = 0; first < job->tiles.count && status == STATUS_DONE; first += capacity) {
        size_t count = job->tiles.count - first < capacity ? job->tiles.count - first : capacity;
        const char *path = first == 0 ? job->output
                                      : arena_format(job->stage.memory, "%.*s-%zu%s", stem, job->output,
                                                     first / capacity + 1, job->output + stem);
        status = save_picture(job, path, job->tiles.items + first, count);
        if (status == STATUS_DONE && count < job->tiles.count) {
            printf("%s: pictures %zu to %zu of %zu\n", path, first + 1, first + count, job->tiles.count);
        }
    }
    return status;
}

static int make_preview(preview *job) {
    pipeline_result result;
    bool good = stage_build(&job->stage, job->stage.memory, NULL, &result);
    for (size_t i = 0; i < result.asset_count; i++) {
        if (result.assets[i].selected && kind_has_a_preview(result.assets[i].kind)) {
            plan_shot(job, &result, &result.assets[i]);
        }
    }
    // A sheet still shows the assets that did build.
    if (!good && (!job->is_folder || job->shots.size == 0)) {
        return STATUS_FAILED;
    }
    if (job->tiles.count == 0) {
        return stage_fail_for_no_subject(&job->stage);
    }
    bool drawn = take_shots(job) == STATUS_DONE && save_pictures(job) == STATUS_DONE;
    return drawn && good ? STATUS_DONE : STATUS_FAILED;
}

static void parse_size(const char *command, const char *text, preview *job) {
    char *end;
    long width = strtol(text, &end, 10);
    long height = *end == 'x' ? strtol(end + 1, &end, 10) : 0;
    if (*end || width < 1 || height < 1 || width > LONGEST_SIDE || height > LONGEST_SIDE) {
        usage_error(command, "--size takes WxH, each from 1 to %d, not '%s'", LONGEST_SIDE, text);
    }
    job->width = (int)width;
    job->height = (int)height;
}

static void check_outputs(const char *command, const char *picture, const char *size, const char *site) {
    if (site && (picture || size)) {
        usage_error(command, "--web does not go with -o or --size");
    }
    if (!site && !picture) {
        usage_error(command, "-o PNG is missing, or else --web DIR");
    }
    if (picture && !has_extension(picture, ".png")) {
        usage_error(command, "-o takes a name that ends in .png, not '%s'", picture);
    }
}

int command_preview(int argc, char **argv) {
    arena memory = { 0 };
    preview job = { .stage.memory = &memory, .shots.memory = &memory };
    const char *size = NULL;
    const char *site = NULL;
    job.stage.cache = getenv("KILN_CACHE");
    const cli_option options[] = {
        { .name = "output", .letter = 'o', .value_name = "PNG", .help = "the picture to write", .value = &job.output },
        { .name = "web", .value_name = "DIR", .help = "write a site for browsers instead", .value = &site },
        { .name = "cache",
          .value_name = "DIR",
          .help = "share slow results through this folder ($KILN_CACHE)",
          .value = &job.stage.cache },
        { .name = "root",
          .value_name = "CONTENT",
          .help = "where names start (default: found from SOURCE)",
          .value = &job.stage.root },
        { .name = "size",
          .value_name = "WxH",
          .help = "of the picture (640x480), or of each on a sheet (320x240)",
          .value = &size },
    };
    parse_arguments(
        &(cli_syntax){ .usage = "SOURCE (-o PNG | --web DIR) [options]",
                       .about = "Draws a material, mesh, model or scene straight from its source, with no display.\n"
                                "Given a folder, it makes labelled contact sheets of all those in it.\n"
                                "With --web, it writes a static site in which each of them can be turned.",
                       .options = options,
                       .option_count = sizeof options / sizeof *options,
                       .operand_name = "SOURCE",
                       .operand = &job.stage.source },
        argc, argv);
    check_outputs(argv[0], job.output, size, site);
    job.stage.cache = job.stage.cache && *job.stage.cache ? job.stage.cache : NULL;
    job.is_folder = os_is_folder(job.stage.source);
    const char *default_size = job.is_folder ? "320x240" : "640x480";
    parse_size(argv[0], size ? size : default_size, &job);
    int status = STATUS_FAILED;
    if (stage_open(&job.stage)) {
        status = site ? site_write(&job.stage, site) : make_preview(&job);
    }
    stage_close(&job.stage);
    arena_free(&memory);
    return status;
}
