#include "shader/memo.h"

#include "format/hash.h"
#include "os/threads.h"

#include <stdlib.h>
#include <string.h>

enum {
    ENTRY_COUNT = 64,
    MAX_ENTRY_SIZE = 1 << 19,
};

typedef struct {
    uint64_t hash, last_use;
    uint8_t *bytes; // the key, then the value
    size_t key_size, value_size;
} entry;

static os_monitor lock;
static entry entries[ENTRY_COUNT];
static uint64_t uses;

bool memo_find(arena *memory, byte_span key, byte_span *value) {
    uint64_t hash = hash64(key.data, key.size);
    bool is_known = false;
    os_enter(&lock);
    for (entry *at = entries; at < entries + ENTRY_COUNT && !is_known; at++) {
        is_known =
            at->hash == hash && at->bytes && at->key_size == key.size && memcmp(at->bytes, key.data, key.size) == 0;
        if (is_known) {
            at->last_use = ++uses;
            value->data = (const uint8_t *)arena_copy(memory, at->bytes + key.size, at->value_size);
            value->size = at->value_size;
        }
    }
    os_leave(&lock);
    return is_known;
}

void memo_store(byte_span key, byte_span value) {
    size_t size = key.size + value.size;
    entry added = { hash64(key.data, key.size), 0, size <= MAX_ENTRY_SIZE ? malloc(size) : NULL, key.size, value.size };
    if (!added.bytes) {
        return;
    }
    memcpy(added.bytes, key.data, key.size);
    memcpy(added.bytes + key.size, value.data, value.size);
    os_enter(&lock);
    entry *oldest = entries;
    for (entry *at = entries; at < entries + ENTRY_COUNT; at++) {
        oldest = at->last_use < oldest->last_use ? at : oldest;
    }
    free(oldest->bytes);
    added.last_use = ++uses;
    *oldest = added;
    os_leave(&lock);
}
