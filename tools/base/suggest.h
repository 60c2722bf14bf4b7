// Words a suggestion for a message.
#pragma once

#include "base/arena.h"
#include "base/suggestion.h"

// "; did you mean 'best'?", or "" when nothing was close.
const char *suggestion_hint(const suggestion *search, arena *memory);

// The same for the closest of `items`, which are as in base/lookup.h, or else `otherwise`.
const char *hint_among_names(arena *memory, const char *wrong, const void *items, size_t count, size_t item_size,
                             const char *otherwise);
#define HINT_AMONG(memory, wrong, items, count, otherwise) \
    hint_among_names(memory, wrong, (const void *)(items), count, sizeof *(items), otherwise)
