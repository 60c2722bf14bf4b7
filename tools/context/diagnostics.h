// What a builder has to say.
#pragma once

#include "context/source.h"

#include <stdbool.h>

typedef enum {
    SEVERITY_ERROR,
    SEVERITY_WARNING,
    SEVERITY_NOTE, // belongs to the diagnostic before it, if there is one; it fails no build
} diagnostic_severity;

typedef struct {
    diagnostic_severity severity;
    source_place place;
    const char *message;
} diagnostic;

typedef LIST_OF(diagnostic) diagnostic_list;

// The first of that severity, or NULL.
const diagnostic *diagnostics_find(const diagnostic_list *list, diagnostic_severity severity);

// A failure that many assets may share, so that only the first few need be shown.
typedef struct {
    const char *text; // as it stands in their messages
    size_t max_shown;
} common_cause;

typedef LIST_OF(common_cause) cause_list;

typedef struct build_context build_context;

// Always false, so that a builder can return it.
bool report_diagnostic(build_context *context, diagnostic_severity severity, source_place place, const char *format,
                       ...) __attribute__((format(printf, 4, 5)));
#define report_error(context, ...) report_diagnostic(context, SEVERITY_ERROR, __VA_ARGS__)
#define report_warning(context, ...) report_diagnostic(context, SEVERITY_WARNING, __VA_ARGS__)
#define report_note(context, ...) report_diagnostic(context, SEVERITY_NOTE, __VA_ARGS__)
// Takes back all but the first `count`.
void forget_diagnostics(build_context *context, size_t count);
// A warning that matters only if the game loads this asset itself, such as a texture that a model file lacks. It is not
// shown for an asset that only serves other assets, whose builders report what matters to them.
void report_if_shipped(build_context *context, source_place place, const char *message);

// Marks errors that contain `text` as ones that many assets may share. The text must not name this asset.
void note_common_cause(build_context *context, const char *text, size_t max_shown);
