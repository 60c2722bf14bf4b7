// A hash table from strings to pointers, in an arena.
#pragma once

#include "base/arena.h"

#include <stdbool.h>
#include <stdint.h>

// Zero is an empty map.
typedef struct {
    struct name_slot *slots;
    size_t count, capacity;
} name_map;

// NULL when the name is not there.
void *name_map_get(const name_map *map, const char *name);

// Where the name's value is kept, NULL at first; valid until the next insertion. The name must outlive the map.
void **name_map_insert(arena *memory, name_map *map, const char *name);
// Leaves a name that is there as it is. True if the name is new. `value` is not NULL.
bool name_map_add(arena *memory, name_map *map, const char *name, const void *value);
// For a map whose values are uint32_t: gives the name's number, which for a new name is `next`.
uint32_t name_map_number(arena *memory, name_map *map, const char *name, size_t next);

// Makes room for `count` more names in one step.
void name_map_reserve(arena *memory, name_map *map, size_t count);
