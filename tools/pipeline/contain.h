// Fails one asset for a crash, a hang or runaway memory in its build, by way of os/guard.h.
#pragma once

#include "builders/builders.h"
#include "pipeline/host.h"

// Calls the builder, or reports the fault that an earlier process had in it. `name` is the asset's, and `source` has
// been read.
void contain_build(hosted_build *build, const char *name, const content_entry *source, asset_builder *builder);

// Call it for each other file that a build reads.
void contain_note_file(const content_entry *entry, size_t size, uint64_t hash);
