#include "base/suggest.h"

const char *suggestion_hint(const suggestion *search, arena *memory) {
    return search->best ? arena_format(memory, "; did you mean '%s'?", search->best) : "";
}

const char *hint_among_names(arena *memory, const char *wrong, const void *items, size_t count, size_t item_size,
                             const char *otherwise) {
    suggestion search = { .wrong = wrong };
    for (size_t i = 0; i < count; i++) {
        suggestion_offer(&search, *(const char *const *)((const char *)items + i * item_size));
    }
    return search.best ? suggestion_hint(&search, memory) : otherwise;
}
