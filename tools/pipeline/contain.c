#include "pipeline/contain.h"

#include "os/guard.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>

enum {
    MEMORY_PER_SOURCE_BYTE = 100,
    MAX_FILES_NAMED = 8,
};

// A generated file is not noted, since the next process may not have it until the build has run.
void contain_note_file(const content_entry *entry, size_t size, uint64_t hash) {
    os_guard_allow((uint64_t)size * MEMORY_PER_SOURCE_BYTE);
    if (!entry->is_generated) {
        os_guard_note_input(entry->path, hash);
    }
}

typedef struct {
    hosted_build *build;
    const content_entry *source;
    asset_builder *builder;
} contained_call;

static void run_contained(void *data) {
    const contained_call *call = data;
    build_context *context = &call->build->context;
    contain_note_file(call->source, context->source.size, call->build->dependencies.items[0].hash);
    errno = 0;
    call->builder(context);
    // Some libraries report a failed allocation just as they do a damaged file.
    if (context->error_count && errno == ENOMEM) {
        arena_run_out();
    }
}

// Under `kiln watch`, a file may have been mended while the last process still hung on it.
static bool has_same_inputs(content_tree *content, const os_fault *fault) {
    uint64_t sum = 0;
    for (const char *path = fault->inputs; path < fault->inputs + fault->inputs_size; path += strlen(path) + 1) {
        dependency now = { 0 };
        content_refresh(content, content_find(content, path), &now);
        sum += now.hash;
    }
    return sum == fault->inputs_hash;
}

static void report_fault(build_context *context, const os_fault *fault) {
    source_place place = place_of_file(&context->source);
    static const char *const crashes[] = { [FAULT_ACCESS] = "invalid memory access",
                                           [FAULT_ABORT] = "a library gave up",
                                           [FAULT_CRASH] = "illegal operation" };
    if (fault->type <= FAULT_CRASH) {
        report_error(context, place, "building this crashed (%s); a file may be damaged, or a library has a bug",
                     crashes[fault->type]);
    } else if (fault->type == FAULT_TIME) {
        report_error(context, place,
                     "building this was stopped at its limit of %.1f s of processor time; if it is only slow, "
                     "set KILN_TIME_LIMIT to more seconds",
                     (double)fault->limit / 1e9);
    } else if (fault->limit) {
        report_error(context, place, "building this was stopped at its limit of %" PRIu64 " MiB of memory",
                     fault->limit >> 20);
    } else {
        report_error(context, place, "building this ran out of memory");
    }
    size_t named = 0;
    for (const char *path = fault->inputs; path < fault->inputs + fault->inputs_size; path += strlen(path) + 1) {
        if (strcmp(path, place.path) != 0 && named++ < MAX_FILES_NAMED) {
            report_note(context, (source_place){ .path = path }, "the cause may be in this file, which it read");
        }
    }
}

void contain_build(hosted_build *build, const char *name, const content_entry *source, asset_builder *builder) {
    const os_fault *fault = os_guard_find_fault(name);
    if (fault && has_same_inputs(&build->self->run->content, fault)) {
        report_fault(&build->context, fault);
    } else {
        os_guard_run(name, run_contained, &(contained_call){ build, source, builder });
    }
}
