// Finished builds in the shared cache.
#pragma once

#include "pipeline/cache_folder.h"

// Call it once the source is read. On a hit, fills the build in as its builder would have. On a miss, gives the key
// to store the result under.
bool cache_fetch(hosted_build *build, asset_kind kind, cache_key *key);
void cache_store(const hosted_build *build, cache_key key);
