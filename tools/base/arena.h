// Memory that is freed all at once, so that error paths have nothing to release. One thread at a time.
//
// Allocation never returns NULL: inputs are held to stated limits, and a tool that still runs out of memory says so
// and exits with 1.
#pragma once

#include <stdarg.h>
#include <stddef.h>
#include <stdlib.h>

// Zero is an empty arena.
typedef struct {
    struct arena_block *blocks;
    char *next, *end;
} arena;

// What the system has to do with memory. Both are optional; set them before there are threads.
typedef struct {
    void (*on_new_block)(void *start, size_t size);
    void (*on_run_out)(void); // need not return
} arena_system;
void arena_set_system(arena_system system);

// For a library whose own allocation has failed.
_Noreturn void arena_run_out(void);

// Aligned to 16 bytes, and not cleared.
void *arena_allocate(arena *memory, size_t size);
void *arena_zeroed(arena *memory, size_t count, size_t size);
#define ARENA_NEW(memory, type, count) ((type *)arena_zeroed(memory, count, sizeof(type)))

// Keeps the first `old_size` bytes. A large allocation is moved or grown without leaving its old space behind.
void *arena_resize(arena *memory, void *old, size_t old_size, size_t new_size);

// Gives a large allocation back early, to lower the peak. `size` is the size that it was last given.
void arena_release(arena *memory, void *allocation, size_t size);

#define LIST_OF(type)           \
    struct {                    \
        type *items;            \
        size_t count, capacity; \
    }

// For a LIST_OF, or any struct with its fields: adds one uncleared element and gives its address.
#define ARENA_PUSH(memory, list)                                                                                      \
    ((list)->items = arena_make_room(memory, (list)->items, (list)->count, &(list)->capacity, sizeof *(list)->items), \
     &(list)->items[(list)->count++])
void *arena_make_room(arena *memory, void *items, size_t count, size_t *capacity, size_t item_size);
// An empty list has no items to give to qsort.
#define LIST_SORT(list, compare) \
    ((list)->count > 1 ? qsort((list)->items, (list)->count, sizeof *(list)->items, compare) : (void)0)

// The copy has a NUL after it.
char *arena_copy(arena *memory, const void *bytes, size_t size);
char *arena_string(arena *memory, const char *text);
char *arena_format(arena *memory, const char *format, ...) __attribute__((format(printf, 2, 3)));
char *arena_format_list(arena *memory, const char *format, va_list arguments) __attribute__((format(printf, 2, 0)));

// Moves every allocation of `other`, which is left empty, to `memory`.
void arena_adopt(arena *memory, arena *other);

// Empties the arena but keeps a block, so that a worker's next small build allocates nothing.
void arena_reset(arena *memory);
void arena_free(arena *memory);
