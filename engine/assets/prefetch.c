// An asset that refers to nothing is uploaded as soon as it is parsed. The others wait until every blob has been
// parsed, and then go in the order of live reload, so that each finds what it needs in the library.
#include "assets/prefetch.h"

#include "assets/kinds.h"

#include <stdlib.h>

// How far the worker may run ahead of the uploads.
enum {
    MAX_BYTES_OUT = 64 << 20,
    MAX_JOBS_OUT = 256,
    SOON_PARSED = 256 << 10, // bytes
};

struct prefetch_job {
    worker_job link;
    const asset_library *library; // of which the worker reads only the kinds and the store
    asset_reference target;
    size_t number;
    uint64_t size; // bytes
    bool is_parsed;
    parsed_asset *parsed; // or NULL
    reference_set references;
};

// ---- On the worker ----

static void parse(worker_job *link) {
    prefetch_job *job = (prefetch_job *)link;
    asset_kind kind = job->target.kind;
    failure ignored;
    job->parsed = malloc(sizeof *job->parsed);
    job->is_parsed = job->parsed && loader_parse(job->library->kinds[kind].loader, &job->library->store,
                                                 job->target.name, kind, job->parsed, &ignored);
    if (job->is_parsed) {
        references_find(job->parsed, kind, &job->references);
    }
}

static void discard(worker_job *link) {
    prefetch_job *job = (prefetch_job *)link;
    if (job->parsed) {
        loader_finish(job->parsed);
    }
    free(job->parsed);
    job->parsed = NULL;
    reference_set_free(&job->references);
}

// ---- On the engine's thread ----

static void hold(prefetch *self, asset *item) {
    if (item && !ARRAY_PUSH(self->held, item)) {
        library_release(self->library, item);
    }
    self->completed++;
}

static void give_to_worker(prefetch *self, prefetch_job *job, void (*run)(worker_job *)) {
    job->link.run = run;
    self->jobs_out++;
    self->bytes_out += job->size;
    worker_give(&self->reader, &job->link);
}

// One that is loaded already is held too, since the game may unload it meanwhile.
static void request(prefetch *self, asset_reference target) {
    asset *loaded = library_share(self->library, target.kind, target.name);
    prefetch_job *job = loaded ? NULL : calloc(1, sizeof *job);
    if (!job || !ARRAY_PUSH(self->jobs, job)) {
        free(job);
        hold(self, loaded);
        return;
    }
    job->library = self->library;
    job->target = target;
    job->number = self->jobs.count;
    job->size = store_version(&self->library->store, target.name).size;
    give_to_worker(self, job, parse);
}

static bool is_leaf(const prefetch_job *job) {
    return job->references.list.count == 0;
}

static void receive(prefetch *self, prefetch_job *job) {
    self->jobs_out--;
    self->bytes_out -= job->size;
    if (job->link.run == discard) {
        return;
    }
    for (size_t index = 0; index < job->references.list.count; index++) {
        asset_reference reference = job->references.list.items[index];
        reference_set_add(&self->wanted, reference.kind, reference.name);
    }
    if (job->is_parsed && (is_leaf(job) || !ARRAY_PUSH(self->blocked, job))) {
        self->in_hand = job;
    }
    self->completed += !job->is_parsed;
}

static void upload_in_hand(prefetch *self) {
    prefetch_job *job = self->in_hand;
    asset *item = library_share(self->library, job->target.kind, job->target.name);
    if (!item && loader_upload_part(self->library, job->parsed)) {
        return;
    }
    hold(self, item ? item : library_add_parsed(self->library, job->target.kind, job->target.name, job->parsed));
    self->in_hand = NULL;
    // Freeing a large blob takes milliseconds. The names in `wanted` point into the blobs that refer to others.
    if (is_leaf(job) && !job->parsed->data) {
        give_to_worker(self, job, discard);
    }
}

// The last is uploaded first. Within a kind, what was found later is what the earlier ones refer to.
static int compare_blocked(const void *first, const void *second) {
    const prefetch_job *left = *(prefetch_job *const *)first, *right = *(prefetch_job *const *)second;
    const engine_kind *kinds = left->library->kinds;
    int order = (int)kinds[right->target.kind].step - (int)kinds[left->target.kind].step;
    return order ? order : (left->number > right->number) - (left->number < right->number);
}

static step_result take_blocked(prefetch *self) {
    if (self->blocked.count == 0) {
        return STEP_FINISHED;
    }
    if (!self->blocked_are_sorted) {
        qsort(self->blocked.items, self->blocked.count, sizeof(prefetch_job *), compare_blocked);
        self->blocked_are_sorted = true;
    }
    self->in_hand = self->blocked.items[--self->blocked.count];
    return STEP_TAKEN;
}

void prefetch_start(prefetch *self, asset_library *library, asset_kind kind, const char *name, bool with_thread) {
    *self = (prefetch){ .library = library };
    reference_set_add(&self->wanted, kind, name);
    if (with_thread) {
        worker_start(&self->reader);
    }
}

step_result prefetch_step(prefetch *self) {
    bool has_room = self->bytes_out < MAX_BYTES_OUT && self->jobs_out < MAX_JOBS_OUT;
    if (has_room && self->requested < self->wanted.list.count) {
        request(self, self->wanted.list.items[self->requested++]);
    } else if (self->in_hand) {
        upload_in_hand(self);
    } else if (self->jobs_out == 0) {
        return take_blocked(self);
    } else {
        worker_job *job = worker_take(&self->reader);
        if (job) {
            receive(self, (prefetch_job *)job);
        } else if (self->bytes_out <= SOON_PARSED) {
            worker_yield(); // since a frame's wait for each of many small assets would add up to seconds
        } else {
            return STEP_WAITING;
        }
    }
    return STEP_TAKEN;
}

float prefetch_progress(const prefetch *self) {
    return (float)self->completed / (float)(self->wanted.list.count + 1);
}

void prefetch_stop(prefetch *self) {
    worker_stop(&self->reader);
    for (size_t index = 0; index < self->jobs.count; index++) {
        discard(&self->jobs.items[index]->link);
        free(self->jobs.items[index]);
    }
    for (size_t index = 0; index < self->held.count; index++) {
        library_release(self->library, self->held.items[index]);
    }
    reference_set_free(&self->wanted);
    free(self->jobs.items);
    free(self->blocked.items);
    free(self->held.items);
    *self = (prefetch){ 0 };
}
