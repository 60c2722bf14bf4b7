// Searches and sorts arrays. For a name that is sought among many, or often, there is name_map.h.
#pragma once

#include <stddef.h>
#include <stdint.h>

// The items are strings, or structs whose first member is one. Gives `count` if none is `name`.
size_t find_name_index(const void *items, size_t count, size_t item_size, const char *name);
#define INDEX_OF_NAME(items, count, name) find_name_index((const void *)(items), count, sizeof *(items), name)
#define HAS_NAME(items, count, name) (INDEX_OF_NAME(items, count, name) < (count))

typedef struct {
    float key;
    uint32_t index;
} ranked;

// For qsort.
int compare_named(const void *first, const void *second);  // items as above
int compare_ranked(const void *first, const void *second); // the greatest key first, and then the least index
int compare_floats(const void *first, const void *second);
