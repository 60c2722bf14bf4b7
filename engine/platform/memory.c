#include "platform/memory.h"

#include <stdlib.h>

enum {
    WORTH_LARGE_PAGES = 2 * LARGE_PAGE_SIZE
};

void *allocate_to_fill(size_t size) {
    return size < WORTH_LARGE_PAGES ? malloc(size) : allocate_large_pages(size);
}

#if defined(_WIN32) || defined(__EMSCRIPTEN__)

// Windows gives large pages only to a user who has been granted the right to lock memory, and a browser has none.
void *allocate_large_pages(size_t size) {
    return malloc(size);
}

#else

#include <sys/mman.h>

void *allocate_large_pages(size_t size) {
    void *memory = NULL;
    if (posix_memalign(&memory, LARGE_PAGE_SIZE, size) != 0) {
        return NULL;
    }
    madvise(memory, size, MADV_HUGEPAGE);
    return memory;
}

#endif
