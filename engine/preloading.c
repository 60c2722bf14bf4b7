// The public API: loading in the background.
#include "engine.h"

#include <math.h>
#include <stdlib.h>

// Each poll works for this share of the time that the game's last frames took, and always takes one step.
static const double FRAME_SHARE = 0.4;
static const double SHORTEST_SLICE = 0.0002, LONGEST_SLICE = 0.1; // seconds
static const float LOADING_SHARE = 0.7F;                          // of the progress; the rest is for the programs

typedef enum {
    PRELOAD_QUEUED,
    PRELOAD_LOADING,
    PRELOAD_PREPARING,
    PRELOAD_READY,
    PRELOAD_FAILED,
} preload_state;

struct preload_request {
    preload_request *earlier, *later; // while it is unfinished
    preload_state state;
    asset_kind kind;
    float progress;
    prefetch loading;
    asset *item; // held, once it is loaded
    preparation plan;
    failure error;
    char name[];
};

// Where the name is among the requests, or belongs.
static size_t place_of(const preloader *self, const char *name) {
    size_t low = 0;
    for (size_t high = self->requests.count; low < high;) {
        size_t middle = (low + high) / 2;
        bool is_before = strcmp(self->requests.items[middle]->name, name) < 0;
        low = is_before ? middle + 1 : low;
        high = is_before ? high : middle;
    }
    return low;
}

static preload_request *find(const preloader *self, const char *name) {
    size_t place = place_of(self, name);
    preload_request *request = place < self->requests.count ? self->requests.items[place] : NULL;
    return request && strcmp(request->name, name) == 0 ? request : NULL;
}

static void leave_queue(preloader *self, preload_request *request, preload_state last_state) {
    if (request->state < PRELOAD_READY) {
        *(request->earlier ? &request->earlier->later : &self->first) = request->later;
        *(request->later ? &request->later->earlier : &self->last) = request->earlier;
    }
    request->state = last_state;
}

static void release(kiln_engine *engine, preload_request *request) {
    prefetch_stop(&request->loading);
    preparation_free(engine, &request->plan);
    library_release(&engine->library, request->item);
    request->item = NULL;
}

static void fail(kiln_engine *engine, preload_request *request) {
    request->error = engine->error;
    leave_queue(&engine->preloads, request, PRELOAD_FAILED);
    release(engine, request);
}

static void start_loading(kiln_engine *engine, preload_request *request) {
    if (!store_ensure_mapped(&engine->library.store, &engine->error)) {
        fail(engine, request);
        return;
    }
    prefetch_start(&request->loading, &engine->library, request->kind, request->name, !engine->preloads.without_thread);
    request->state = PRELOAD_LOADING;
}

static void start_preparing(kiln_engine *engine, preload_request *request) {
    request->item = library_acquire(&engine->library, request->kind, request->name);
    if (!request->item) {
        fail(engine, request);
        return;
    }
    prefetch_stop(&request->loading);
    preparation_plan(engine, &request->plan, request->item, PREPARE_ALL_DRAWS);
    request->state = PRELOAD_PREPARING;
}

static void finish(kiln_engine *engine, preload_request *request) {
    if (request->plan.failed) {
        fail(engine, request);
        return;
    }
    preparation_free(engine, &request->plan);
    leave_queue(&engine->preloads, request, PRELOAD_READY);
    request->progress = 1;
}

// False if it is waiting for the worker or the driver.
static bool step(kiln_engine *engine, preload_request *request) {
    if (request->state == PRELOAD_QUEUED) {
        start_loading(engine, request);
        return true;
    }
    bool is_loading = request->state == PRELOAD_LOADING;
    step_result result =
        is_loading ? prefetch_step(&request->loading) : preparation_step(engine, &request->plan, false);
    float progress = is_loading ? LOADING_SHARE * prefetch_progress(&request->loading)
                                : LOADING_SHARE + (1 - LOADING_SHARE) * preparation_progress(&request->plan);
    request->progress = fmaxf(request->progress, fminf(progress, nextafterf(1, 0)));
    if (result == STEP_FINISHED) {
        (is_loading ? start_preparing : finish)(engine, request);
    }
    return result != STEP_WAITING;
}

// The shorter of two frames counts, so that one slow frame does not lead to another.
static double time_slice(preloader *self, double now) {
    double gap = now - self->last_work_end;
    double slice = FRAME_SHARE * fmin(gap, self->last_gap);
    self->last_gap = gap;
    return fmin(fmax(slice, SHORTEST_SLICE), LONGEST_SLICE);
}

void preloader_update(kiln_engine *engine) {
    preloader *self = &engine->preloads;
    if (!self->first) {
        self->last_gap = 0;
        return;
    }
    // A failure reaches kiln_error only when the game asks for the progress.
    failure users_error = engine->error;
    double now = clock_seconds(), deadline = self->single_steps ? now : now + time_slice(self, now);
    engine->library.defers_programs = true;
    while (self->first && step(engine, self->first) && clock_seconds() < deadline) {
    }
    engine->library.defers_programs = false;
    engine->error = users_error;
    self->last_work_end = clock_seconds();
}

bool preloader_is_reading(const preloader *self) {
    return self->first && self->first->state == PRELOAD_LOADING;
}

bool preloader_has_prepared(const preloader *self, const asset *item) {
    const preload_request *request = find(self, item->name);
    return request && request->state == PRELOAD_READY && request->item == item;
}

bool preloader_forget(kiln_engine *engine, const char *name) {
    preloader *self = &engine->preloads;
    preload_request *request = find(self, name);
    if (!request) {
        return false;
    }
    size_t place = place_of(self, name);
    preload_request **items = self->requests.items;
    memmove(&items[place], &items[place + 1], (--self->requests.count - place) * sizeof(preload_request *));
    leave_queue(self, request, PRELOAD_FAILED);
    release(engine, request);
    free(request);
    return true;
}

void preloader_close(kiln_engine *engine) {
    while (engine->preloads.requests.count > 0) {
        preloader_forget(engine, engine->preloads.requests.items[0]->name);
    }
    free(engine->preloads.requests.items);
}

// There is room for it.
static void add(preloader *self, preload_request *request) {
    size_t place = place_of(self, request->name);
    preload_request **items = self->requests.items;
    memmove(&items[place + 1], &items[place], (self->requests.count++ - place) * sizeof(preload_request *));
    items[place] = request;
    request->earlier = self->last;
    *(self->last ? &self->last->later : &self->first) = request;
    self->last = request;
}

bool kiln_preload(kiln_engine *engine, const char *name) {
    if (!ENGINE_GIVEN(engine, name)) {
        return false;
    }
    preloader *self = &engine->preloads;
    const preload_request *known = find(self, name);
    if (known && known->state != PRELOAD_FAILED) {
        return true;
    }
    size_t size = strlen(name) + 1;
    preload_request *request = calloc(1, sizeof *request + size);
    if (!request || !ARRAY_RESERVE(self->requests, self->requests.count + 1)) {
        free(request);
        return failure_out_of_memory(&engine->error);
    }
    memcpy(request->name, name, size);
    preloader_forget(engine, name);
    add(self, request);
    request->kind = library_stored_kind(&engine->library, name);
    if (request->kind == KIND_ANY) {
        fail(engine, request);
    }
    return request->state != PRELOAD_FAILED;
}

static bool fail_as_unknown(kiln_engine *engine, const char *name) {
    return failure_set(&engine->error, KILN_ERROR_USAGE, "%s is not being preloaded", name);
}

float kiln_preload_progress(kiln_engine *engine, const char *name) {
    if (!ENGINE_GIVEN(engine, name)) {
        return -1;
    }
    const preload_request *request = find(&engine->preloads, name);
    if (!request) {
        return library_has(&engine->library, name) || fail_as_unknown(engine, name) ? 1.0F : -1.0F;
    }
    if (request->state == PRELOAD_FAILED) {
        engine->error = request->error;
        return -1;
    }
    return request->progress;
}

bool kiln_cancel_preload(kiln_engine *engine, const char *name) {
    if (!ENGINE_GIVEN(engine, name)) {
        return false;
    }
    if (engine->drawing) {
        return failure_set(&engine->error, KILN_ERROR_USAGE, "cannot cancel a preload during a frame");
    }
    return preloader_forget(engine, name) || fail_as_unknown(engine, name);
}
