// From a path in the tree back to the text. A computed source always gives the same result, so when a place is first
// asked for, it is run again with each table constructor wrapped in a call that notes where it stands. A build with no
// reports pays nothing.
#pragma once

#include "document/marks.h"
#include "document/paths.h"

// For a computed value, the nearest known place: a constructor's entry, an assignment, or the table that holds it.
source_place path_place(document *owner, const value_path *path, bool at_key);

// The second run, with the source's result on top of its stack. Its `lua` is NULL if it failed.
sandbox *trace_of(document *owner);
