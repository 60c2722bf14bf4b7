#include "base/name_map.h"

#include "format/hash.h"

#include <string.h>

enum {
    FIRST_CAPACITY = 8
};

typedef struct name_slot {
    const char *name;
    void *value;
    uint64_t hash;
} name_slot;

static name_slot *slot_for(const name_map *map, const char *name, uint64_t hash) {
    for (size_t i = hash;; i++) {
        name_slot *slot = &map->slots[i & (map->capacity - 1)];
        if (!slot->name || (slot->hash == hash && strcmp(slot->name, name) == 0)) {
            return slot;
        }
    }
}

void *name_map_get(const name_map *map, const char *name) {
    return map->count ? slot_for(map, name, hash64(name, strlen(name)))->value : NULL;
}

void name_map_reserve(arena *memory, name_map *map, size_t count) {
    size_t needed = (map->count + count) * 4 / 3 + 1;
    if (needed <= map->capacity) {
        return;
    }
    name_map larger = { .count = map->count, .capacity = FIRST_CAPACITY };
    while (larger.capacity < needed) {
        larger.capacity *= 2;
    }
    larger.slots = ARENA_NEW(memory, name_slot, larger.capacity);
    for (size_t i = 0; i < map->capacity; i++) {
        if (map->slots[i].name) {
            *slot_for(&larger, map->slots[i].name, map->slots[i].hash) = map->slots[i];
        }
    }
    *map = larger;
}

void **name_map_insert(arena *memory, name_map *map, const char *name) {
    name_map_reserve(memory, map, 1);
    uint64_t hash = hash64(name, strlen(name));
    name_slot *slot = slot_for(map, name, hash);
    if (!slot->name) {
        *slot = (name_slot){ .name = name, .hash = hash };
        map->count++;
    }
    return &slot->value;
}

bool name_map_add(arena *memory, name_map *map, const char *name, const void *value) {
    void **slot = name_map_insert(memory, map, name);
    bool is_new = !*slot;
    *slot = is_new ? (void *)value : *slot;
    return is_new;
}

uint32_t name_map_number(arena *memory, name_map *map, const char *name, size_t next) {
    void **slot = name_map_insert(memory, map, name);
    *slot = *slot ? *slot : arena_copy(memory, &(uint32_t){ (uint32_t)next }, sizeof(uint32_t));
    return *(const uint32_t *)*slot;
}
