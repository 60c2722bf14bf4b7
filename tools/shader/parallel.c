#include "shader/parallel.h"

#include "os/threads.h"

typedef struct {
    arena memory;
    bool is_done; // with nothing to report
} attempt;

typedef struct {
    const build_context *context;
    shader_step *step;
    void *shared;
    size_t count;
    attempt *attempts;
} step_list;

// The later variants are the larger, and threads finish together if the longest steps start first.
static void try_step(void *data, size_t order, unsigned thread) {
    (void)thread;
    const step_list *list = data;
    size_t index = list->count - 1 - order;
    attempt *own = &list->attempts[index];
    build_context context;
    context_start(&context, &own->memory, NULL, NULL);
    context.source = list->context->source;
    own->is_done = list->step(&context, list->shared, index) && context.diagnostics.count == 0;
}

// A step that has something to report runs again, with the real context.
bool shader_run_steps(build_context *context, unsigned threads, size_t count, shader_step *step, void *shared) {
    step_list list = { context, step, shared, count, ARENA_NEW(context->memory, attempt, count) };
    if (threads > 1) {
        os_run_tasks(threads, count, try_step, &list);
    }
    bool good = true;
    for (size_t i = 0; i < count; i++) {
        arena_adopt(context->memory, &list.attempts[i].memory);
        good = good && (list.attempts[i].is_done || step(context, shared, i));
    }
    return good;
}
