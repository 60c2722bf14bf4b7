#include "document/places.h"

#include "document/literal.h"
#include "os/guard.h"

#include <math.h>

static bool find_path(node table, const cell *wanted, value_path *path) {
    table_view view = view_table(table);
    size_t count = view.item_count + (view.keys ? view.keys->count : 0);
    for (size_t i = 0; i < count; i++) {
        const char *key = i < view.item_count ? NULL : view.keys->sorted[i - view.item_count];
        path->steps[path->count++] = (path_step){ key, i };
        if (&view.items[i] == wanted || find_path((node){ table.owner, &view.items[i] }, wanted, path)) {
            return true;
        }
        path->count--;
    }
    return false;
}

static value_path path_of(node value) {
    value_path path = { 0 };
    if (value.cell != &value.owner->root) {
        find_path((node){ value.owner, &value.owner->root }, value.cell, &path);
    }
    return path;
}

// Where the table stands that a name at `at` was given. Anything else stays where it is.
static const char *follow_name(document *owner, const char *at) {
    const literal_name *named = find_literal_name(owner, at);
    return named && *named->at == '{' ? named->at : at;
}

sandbox *trace_of(document *owner) {
    if (owner->trace) {
        return owner->trace;
    }
    build_context *context = owner->context;
    sandbox *box = ARENA_NEW(context->memory, sandbox, 1);
    *box = (sandbox){ .context = context, .heap = context->memory, .tracing = true };
    // The first run kept to its limits, and this one is slower by some times.
    os_guard_allow(SANDBOX_MEMORY);
    size_t reported = context->diagnostics.count;
    if (!sandbox_run(box, &owner->file, NULL, NULL)) {
        box->lua = NULL;
    }
    forget_diagnostics(context, reported);
    owner->trace = box;
    return box;
}

source_place path_place(document *owner, const value_path *path, bool at_key) {
    if (owner->computed) {
        sandbox *box = trace_of(owner);
        return box->lua ? marked_place(box, path, at_key) : sandbox_place(box, (sandbox_line){ 0 });
    }
    const char *at = follow_name(owner, owner->result);
    for (size_t i = 0; i < path->count; i++) {
        bool is_key = at_key && i + 1 == path->count;
        const char *inner = find_in_constructor(at, path->steps[i], is_key);
        if (!inner) {
            break;
        }
        at = is_key ? inner : follow_name(owner, inner);
    }
    return place_at(owner->context->memory, &owner->file, (size_t)(at - owner->file.text));
}

source_place node_key_place(node value) {
    value_path path = path_of(value);
    return path_place(value.owner, &path, true);
}

static const char *describe_table(arena *memory, node table) {
    size_t count = item_count(table);
    if (field_count(table) > 0) {
        return "a table with keys";
    }
    return count == 0 ? "an empty table" : arena_format(memory, "a list of %zu item%s", count, count == 1 ? "" : "s");
}

const char *node_describe(node value) {
    if (!node_exists(value)) {
        return "nothing";
    }
    arena *memory = node_context(value)->memory;
    switch (type_of(value)) {
    case NODE_BOOLEAN:
        return node_boolean(value) ? "true" : "false";
    case NODE_STRING:
        return arena_format(memory, "the string \"%s\"", excerpt(memory, node_string(value)));
    case NODE_TABLE:
        return describe_table(memory, value);
    case NODE_MISTAKE:
        return arena_format(memory, "a mistake (%s)", (const char *)cell_pointer(*value.cell));
    default:
        if (!isfinite(node_number(value))) {
            return isnan(node_number(value)) ? "NaN" : "infinity";
        }
        return arena_format(memory, "the number %.14g", node_number(value));
    }
}

// Finding a place takes a pass over the file, so a mistake in each of a million vertices must not be spelt out.
static bool admit_report(document *owner, diagnostic_severity severity) {
    if (severity == SEVERITY_NOTE) {
        return !owner->last_report_dropped;
    }
    size_t earlier = owner->reported[severity]++;
    if (earlier == DOCUMENT_MAX_REPORTS) {
        report_note(owner->context, place_of_file(&owner->file), "further %s in this file are not shown",
                    severity == SEVERITY_ERROR ? "errors" : "warnings");
    }
    owner->last_report_dropped = earlier >= DOCUMENT_MAX_REPORTS;
    return !owner->last_report_dropped;
}

__attribute__((format(printf, 4, 0))) static void report(node value, diagnostic_severity severity, bool at_key,
                                                         const char *format, va_list arguments) {
    if (!admit_report(value.owner, severity)) {
        return;
    }
    build_context *context = node_context(value);
    value_path path = path_of(value);
    source_place place = path_place(value.owner, &path, at_key);
    bool is_mistake = severity == SEVERITY_ERROR && !at_key && type_of(value) == NODE_MISTAKE;
    const char *message =
        is_mistake ? cell_pointer(*value.cell) : arena_format_list(context->memory, format, arguments);
    if (path.count > 0 && severity != SEVERITY_NOTE) {
        message = arena_format(context->memory, "%s: %s", path_text(context->memory, &path), message);
    }
    report_diagnostic(context, severity, place, "%s", message);
}

#define REPORT(severity, at_key)                        \
    va_list arguments;                                  \
    va_start(arguments, format);                        \
    report(value, severity, at_key, format, arguments); \
    va_end(arguments)

bool node_error(node value, const char *format, ...) {
    REPORT(SEVERITY_ERROR, false);
    return false;
}

bool node_key_error(node value, const char *format, ...) {
    REPORT(SEVERITY_ERROR, true);
    return false;
}

void node_warning(node value, const char *format, ...) {
    REPORT(SEVERITY_WARNING, false);
}

void node_key_warning(node value, const char *format, ...) {
    REPORT(SEVERITY_WARNING, true);
}

void node_key_note(node value, const char *format, ...) {
    REPORT(SEVERITY_NOTE, true);
}
