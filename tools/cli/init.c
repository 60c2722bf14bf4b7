#include "cli/cli.h"

#include "base/starter.h"
#include "os/files.h"

#include <stdio.h>
#include <string.h>

// Whether the user has this source without its ".lua". Writing it would then define the asset twice.
static bool has_twin(arena *memory, const char *path) {
    const char *extension = strrchr(path, '.');
    return extension && strcmp(extension, ".lua") == 0 &&
           os_exists(arena_copy(memory, path, (size_t)(extension - path)));
}

static int write_project(arena *memory, const char *folder) {
    size_t written = 0;
    for (starter_file file = { 0 }; starter_next(&file);) {
        const char *path = arena_format(memory, "%s/%s", folder, file.path);
        bool created = false;
        if (!has_twin(memory, path) && !(os_make_folders_for(path) && os_create_file(path, file.bytes, &created))) {
            return print_failure(path, "cannot write this file: %s", os_error());
        }
        if (!created) {
            printf("Kept your own %s\n", file.path);
        }
        written += created;
    }
    printf("Wrote %zu files in %s. From that folder:\n"
           "  make run      builds main.c and plays it, and shows each edit of content/ as you save\n"
           "  make dist     packs the game for Linux, Windows and browsers\n"
           "CMakeLists.txt builds it too, as on Windows. Or, with no compiler:\n"
           "  kiln build    bakes content/ into build/data/\n"
           "  kiln-game     plays it\n"
           "  kiln watch    rebuilds as you save, and the running game follows\n",
           written, folder);
    return STATUS_DONE;
}

int command_init(int argc, char **argv) {
    const char *folder = NULL;
    parse_arguments(
        &(cli_syntax){ .usage = "DIR",
                       .about = "Makes a project that builds and runs at once: a game in C, content "
                                "with the stock effects,\neditor settings and a CI workflow. It overwrites nothing.",
                       .operand_name = "DIR",
                       .operand = &folder },
        argc, argv);
    arena memory = { 0 };
    int status = write_project(&memory, folder);
    arena_free(&memory);
    return status;
}
