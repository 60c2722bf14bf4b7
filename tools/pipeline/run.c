#include "pipeline/run.h"

bool pipeline_report(pipeline *run, diagnostic_severity severity, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *message = arena_format_list(run->memory, format, arguments);
    va_end(arguments);
    *ARENA_PUSH(run->memory, &run->diagnostics) = (diagnostic){ .severity = severity, .message = message };
    return false;
}
