#include "document/trace.h"

#include "os/guard.h"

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

source_place traced_place(document *owner, const value_path *path, bool at_key) {
    sandbox *box = trace_of(owner);
    return box->lua ? marked_place(box, path, at_key) : sandbox_place(box, (sandbox_line){ 0 });
}
