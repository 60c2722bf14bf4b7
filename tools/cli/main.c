#include "cli/cli.h"

#include "base/suggest.h"
#include "context/kinds.h"
#include "os/guard.h"
#include "os/process.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const struct {
    const char *name;
    int (*run)(int argc, char **argv);
    const char *summary;
} commands[] = {
    { "build", command_build, "build what has changed in a content folder" },
    { "watch", command_watch, "build, then build again on every save" },
    { "check", command_check, "report every mistake, and write nothing" },
    { "preview", command_preview, "draw a material, mesh, model, scene or folder into a PNG" },
    { "view", command_view, "open one of those in a window, and follow its saves" },
    { "inspect", command_inspect, "explain a blob or a pack" },
    { "init", command_init, "start a project" },
};

enum {
    COMMAND_COUNT = sizeof commands / sizeof *commands
};

static void print_help(FILE *stream) {
    fputs("usage: kiln COMMAND [options]\n\n"
          "Turns Lua, GLSL, models and images into blobs for OpenGL and Direct3D 11.\n\ncommands:\n",
          stream);
    for (size_t i = 0; i < COMMAND_COUNT; i++) {
        fprintf(stream, "  %-13s%s\n", commands[i].name, commands[i].summary);
    }
    const char *purpose = ", for make or ninja";
    for (asset_kind kind = KIND_MATERIAL; kind < KIND_END; kind++) {
        if (traits_of_kind[kind].lua_word) {
            fprintf(stream, "  %-13sbuild one %s%s\n", kind_name(kind), kind_name(kind), purpose);
            purpose = "";
        }
    }
    fputs("\n'kiln COMMAND --help' lists a command's options, and 'kiln --version' gives the version.\n", stream);
}

static int run_command(int argc, char **argv) {
    suggestion search = { .wrong = argv[0] };
    for (size_t i = 0; i < COMMAND_COUNT; i++) {
        if (strcmp(argv[0], commands[i].name) == 0) {
            return commands[i].run(argc, argv);
        }
        suggestion_offer(&search, commands[i].name);
    }
    for (asset_kind kind = KIND_MATERIAL; kind < KIND_END; kind++) {
        if (!traits_of_kind[kind].lua_word) {
            continue;
        }
        if (strcmp(argv[0], kind_name(kind)) == 0) {
            return command_asset(argc, argv);
        }
        suggestion_offer(&search, kind_name(kind));
    }
    static arena memory;
    usage_error(NULL, "unknown %s '%s'%s", argv[0][0] == '-' ? "option" : "command", argv[0],
                suggestion_hint(&search, &memory));
}

// 0 leaves it to the guard.
static double time_limit(void) {
    const long max_seconds = 1000000;
    const char *text = getenv("KILN_TIME_LIMIT");
    if (!text || !*text) {
        return 0;
    }
    char *end;
    double seconds = strtod(text, &end);
    if (*end || !(seconds > 0 && seconds <= (double)max_seconds)) {
        usage_error(NULL, "KILN_TIME_LIMIT takes a number of seconds above 0 and up to %ld, not '%s'", max_seconds,
                    text);
    }
    return seconds;
}

int main(int argc, char **argv) {
    os_start(argc, argv);
    if (argc < 2) {
        print_help(stderr);
        return STATUS_USAGE;
    }
    os_guard_process(argv, time_limit());
    int status = STATUS_DONE;
    if (strcmp(argv[1], "help") == 0 && argc > 2) {
        status = run_command(2, (char *[]){ argv[2], "--help", NULL });
    } else if (strcmp(argv[1], "--help") == 0 || strcmp(argv[1], "-h") == 0 || strcmp(argv[1], "help") == 0) {
        print_help(stdout);
    } else if (strcmp(argv[1], "--version") == 0) {
        puts("kiln " KILN_VERSION);
    } else {
        status = run_command(argc - 1, argv + 1);
    }
    if (fflush(stdout) != 0 || ferror(stdout)) {
        return print_failure(NULL, "cannot write to standard output: %s", os_error());
    }
    return status;
}
