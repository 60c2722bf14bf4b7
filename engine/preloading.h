// The assets that kiln_preload has been asked for, which are loaded one after another.
#pragma once

#include "preparation.h"

typedef struct preload_request preload_request;

typedef struct {
    ARRAY_OF(preload_request *) requests; // sorted by name
    preload_request *first, *last;        // of a list of the unfinished ones, as they came
    double last_work_end, last_gap;       // seconds; the gap is the game's own time between two polls
    bool without_thread, single_steps;    // for tests: as in a browser, and one step to each poll
} preloader;

// Does one frame's share of the work.
void preloader_update(kiln_engine *engine);
// Whether blobs are being read, so that the pack must stay mapped as it is.
bool preloader_is_reading(const preloader *self);
bool preloader_has_prepared(const preloader *self, const asset *item);
// Ends the request for this name, and releases what it holds. False if there is none.
bool preloader_forget(kiln_engine *engine, const char *name);
void preloader_close(kiln_engine *engine);
