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

typedef struct {
    diagnostic *items;
    size_t count, capacity;
} diagnostic_list;

// The first of that severity, or NULL.
const diagnostic *diagnostics_find(const diagnostic_list *list, diagnostic_severity severity);

// A failure that many assets may share, so that only the first few need be shown.
typedef struct {
    const char *text; // as it stands in their messages
    size_t max_shown;
} common_cause;

typedef struct {
    common_cause *items;
    size_t count, capacity;
} cause_list;

typedef struct build_context build_context;

// Always false, so that a builder can return it.
bool report_error(build_context *context, source_place place, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
// For one cause that many assets meet, such as a uniform that their effect has just gained. The message must not name
// this asset. It is shown for the first of them, and then the others are counted. Always false.
bool report_shared(build_context *context, source_place place, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
void report_warning(build_context *context, source_place place, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
void report_note(build_context *context, source_place place, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
// A warning that matters only if the game loads this asset itself, such as a texture that a model file lacks. It is not
// shown for an asset that only serves other assets, whose builders report what matters to them.
void report_if_shipped(build_context *context, source_place place, const char *message);

// For a host, whose sentences the builder reports.
void note_common_cause(build_context *context, const char *text, size_t max_shown);
