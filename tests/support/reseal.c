#include "support/reseal.h"

#include "format/endian.h"
#include "format/hash.h"
#include "format/pack.h"

#include <string.h>

enum {
    KIND_FROM_END = 6,
    VERSION_FROM_END = 8,
    CHECKSUM_IN_ENTRY = 32,
};

static void seal_again(uint8_t *blob, size_t size) {
    static const uint8_t magic[] = { 'K', 'I', 'L', 'N' };
    if (size >= BLOB_FOOTER_SIZE) {
        memcpy(blob + size - sizeof magic, magic, sizeof magic);
        blob_update_checksum(blob, size);
    }
}

static void reseal_entry(uint8_t *copy, const pack_view *pack, size_t index) {
    pack_entry entry = pack_entry_at(pack, index);
    uint8_t *inner = copy + (entry.blob.data - copy);
    size_t size = entry.blob.size;
    // A shared blob may be claimed to lie in the index, which must stay as it was checked.
    if (inner < pack->names.data + pack->names.size || size < BLOB_FOOTER_SIZE) {
        return;
    }
    if (pack_is_compressed(&entry)) {
        store_u64(inner + size - sizeof(uint64_t), hash64(inner, size - sizeof(uint64_t)));
        return;
    }
    seal_again(inner, size);
    if (pack->entry_size == PACK_ENTRY_SIZE) {
        uint8_t *stored = copy + (pack->entries.data - copy) + index * PACK_ENTRY_SIZE;
        memcpy(stored + CHECKSUM_IN_ENTRY, inner + size - BLOB_FOOTER_SIZE, sizeof(uint64_t));
    }
}

byte_span resealed(arena *memory, byte_span blob) {
    if (blob.size < BLOB_FOOTER_SIZE) {
        return blob;
    }
    uint8_t *copy = memcpy(arena_allocate(memory, blob.size), blob.data, blob.size);
    blob_reader reader = reader_on((byte_span){ copy, blob.size - BLOB_FOOTER_SIZE });
    pack_view pack;
    reader.version = copy[blob.size - VERSION_FROM_END];
    if (copy[blob.size - KIND_FROM_END] == KIND_PACK && pack_parse(&reader, &pack)) {
        for (size_t i = 0; i < pack.entry_count; i++) {
            reseal_entry(copy, &pack, i);
        }
    }
    seal_again(copy, blob.size);
    return (byte_span){ copy, blob.size };
}
