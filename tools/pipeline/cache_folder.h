// The shared cache: a folder of files named by the hash of what went into them. Files appear by rename and are checked
// when read, so any number of machines may use one folder at once, with no lock.
#pragma once

#include "pipeline/host.h"

typedef struct {
    uint64_t high, low;
} cache_key;

// The file of a key, whatever it holds. Reading it counts as a use, and cache_finish reports a failure to write it.
bool cache_read(const hosted_build *build, arena *memory, cache_key key, byte_span *bytes);
void cache_write(const hosted_build *build, cache_key key, const byte_span *parts, size_t part_count);

// Reports a failure to store, and removes the entries that were used least lately until the rest are within the limit.
void cache_finish(pipeline *run);
