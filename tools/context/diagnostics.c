#include "context/context.h"

#include "base/lookup.h"

enum {
    MAX_CAUSES = 16 // for one asset
};

const diagnostic *diagnostics_find(const diagnostic_list *list, diagnostic_severity severity) {
    for (size_t i = 0; i < list->count; i++) {
        if (list->items[i].severity == severity) {
            return &list->items[i];
        }
    }
    return NULL;
}

bool report_diagnostic(build_context *context, diagnostic_severity severity, source_place place, const char *format,
                       ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *message = arena_format_list(context->memory, format, arguments);
    va_end(arguments);
    *ARENA_PUSH(context->memory, &context->diagnostics) = (diagnostic){ severity, place, message };
    context->error_count += severity == SEVERITY_ERROR;
    return false;
}

void forget_diagnostics(build_context *context, size_t count) {
    while (context->diagnostics.count > count) {
        context->error_count -= context->diagnostics.items[--context->diagnostics.count].severity == SEVERITY_ERROR;
    }
}

void note_common_cause(build_context *context, const char *text, size_t max_shown) {
    if (context->causes.count < MAX_CAUSES && !HAS_NAME(context->causes.items, context->causes.count, text)) {
        *ARENA_PUSH(context->memory, &context->causes) = (common_cause){ text, max_shown };
    }
}

void report_if_shipped(build_context *context, source_place place, const char *message) {
    *ARENA_PUSH(context->memory, &context->warnings_if_shipped) = (diagnostic){ SEVERITY_WARNING, place, message };
}
