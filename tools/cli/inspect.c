#include "cli/cli.h"

#include "document/rules.h"
#include "inspect/inspect.h"
#include "os/files.h"

#include <stdio.h>
#include <string.h>

static bool is_source(arena *memory, const char *path, byte_span bytes) {
    build_context context;
    context_start(&context, memory, NULL, NULL);
    return (bytes.size > 0 && !memchr(bytes.data, '\0', bytes.size)) ||
           rules_classify(rules_load(&context, NULL), path, &(source_class){ 0 });
}

static int inspect(arena *memory, const char *path, target_platform platform,
                   void (*explain)(buffer *, const any_blob *)) {
    byte_span bytes;
    if (!os_read_file(memory, path, &bytes)) {
        return print_failure(path, "cannot read this file: %s", os_error());
    }
    any_blob blob;
    blob_reader reader = reader_on(bytes);
    if (!any_blob_parse(&reader, platform, &blob)) {
        if (blob_has_footer(bytes)) {
            return print_failure(path, "this file %s", reader.error);
        }
        if (is_source(memory, path, bytes)) {
            return print_failure(path, "this is a source, not a blob; `kiln build` makes its blob, as "
                                       "OUT/<platform>/NAME.bin, where OUT is build/data by default");
        }
        if (platform == PLATFORM_ANY) {
            return print_failure(path, "this file %s; to read a material that never had one, give --platform",
                                 reader.error);
        }
        return print_failure(path, "this file has no KILN footer, and as a bare %s material it %s",
                             platform_name(platform), reader.error);
    }
    buffer out = { .memory = memory };
    explain(&out, &blob);
    fwrite(out.data, 1, out.size, stdout);
    return STATUS_DONE;
}

int command_inspect(int argc, char **argv) {
    const char *path = NULL;
    const char *platform = NULL;
    bool json = false;
    bool bytes = false;
    const cli_option options[] = {
        { .name = "json", .help = "print one JSON object", .flag = &json },
        { .name = "bytes", .help = "print a hex dump with each field's offset, name and value", .flag = &bytes },
        { .name = "platform",
          .value_name = "gl|d3d11|web",
          .help = "the layout of a material that has no footer",
          .value = &platform },
    };
    parse_arguments(&(cli_syntax){ .usage = "FILE [options]",
                                   .about = "Checks a blob or a pack, and explains what is in it.",
                                   .options = options,
                                   .option_count = sizeof options / sizeof *options,
                                   .operand_name = "FILE",
                                   .operand = &path },
                    argc, argv);
    if (json && bytes) {
        usage_error(argv[0], "give --json or --bytes, not both");
    }
    size_t chosen = platform ? PLATFORM_GL + parse_choice(argv[0], "platform", platform, "gl|d3d11|web") : PLATFORM_ANY;
    void (*explain)(buffer *, const any_blob *) = bytes ? explain_bytes : explain_in_words;
    arena memory = { 0 };
    int status = inspect(&memory, path, (target_platform)chosen, json ? explain_as_json : explain);
    arena_free(&memory);
    return status;
}
