#include "builders/builders.h"

#define BUILDER(kind, name, ...) [kind] = build_##name,
asset_builder *const builder_of_kind[KIND_END] = { ASSET_KINDS(BUILDER) };
