// A builder is a function of its context: it prints nothing, writes no file and keeps no global state.
#pragma once

#include "context/context.h"
#include "context/kinds.h"

// build_material, build_effect and so on.
#define DECLARE_BUILDER(kind, name, ...) void build_##name(build_context *context);
ASSET_KINDS(DECLARE_BUILDER)

// NULL for a kind that has none.
typedef void asset_builder(build_context *context);
extern asset_builder *const builder_of_kind[KIND_END];

bool is_effect_key(const char *key);
