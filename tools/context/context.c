#include "context/context.h"

#include <string.h>

void context_start(build_context *context, arena *memory, const build_host *host, void *host_data) {
    *context = (build_context){ .host = host, .host_data = host_data, .memory = memory };
    context->exports.memory = memory;
    for (size_t platform = 0; platform < PLATFORM_END; platform++) {
        context->payloads[platform].memory = memory;
    }
}

// A reader may have joined a quoted name to a folder, or cut one from its folder, so the quotes need not pair up.
static const char *without_quotes(arena *memory, const char *reference) {
    char *plain = arena_string(memory, reference);
    size_t length = strlen(reference);
    bool has_single_quotes = length > 0 && reference[length - 1] == '\'';
    size_t size = 0;
    for (size_t i = 0; i < length; i++) {
        bool is_at_edge = i == 0 || i == length - 1 || reference[i - 1] == '/';
        if (reference[i] != '"' && !(reference[i] == '\'' && has_single_quotes && is_at_edge)) {
            plain[size++] = reference[i];
        }
    }
    plain[size] = '\0';
    return plain;
}

const char *resolve_side_file(build_context *context, const char *beside, const char *reference, const char **why) {
    const char *path = path_resolve(context->memory, beside, without_quotes(context->memory, reference), why);
    return path && context->host->match_path ? context->host->match_path(context, path) : path;
}

bool source_as_text(build_context *context, source_file *file) {
    static const char utf8_mark[] = "\xEF\xBB\xBF";
    const char *text = file->text;
    if (starts_with(text, utf8_mark)) {
        file->text += strlen(utf8_mark);
        file->size -= strlen(utf8_mark);
        return true;
    }
    bool marked = strncmp(text, "\xFF\xFE", 2) == 0 || strncmp(text, "\xFE\xFF", 2) == 0;
    if (marked || (file->size >= 2 && (text[0] == '\0' || text[1] == '\0'))) {
        return report_error(context, (source_place){ .path = file->path, .line = 1, .column = 1 },
                            "this file is saved as UTF-16 or UTF-32; save it as UTF-8");
    }
    return true;
}
