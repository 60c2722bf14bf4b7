#include "format/pack.h"

#include "format/endian.h"
#include "format/hash.h"

enum {
    SLOT_SIZE = 4,
    VERSION_1_ENTRY_SIZE = 24,
};

// Where each field of an entry is.
enum {
    AT_OFFSET = 0,
    AT_STORED_SIZE = 8,
    AT_NAME_OFFSET = 16,
    AT_NAME_LENGTH = 20,
    AT_SIZE = 24,
    AT_CHECKSUM = 32,
    AT_KIND = 40,
};

static const uint8_t *entry_bytes(const pack_view *pack, size_t index) {
    return pack->entries.data + index * pack->entry_size;
}

static uint32_t slot_at(const pack_view *pack, uint32_t slot) {
    return load_u32(pack->slots.data + (size_t)slot * SLOT_SIZE);
}

static bool check_slots(blob_reader *reader, const pack_view *pack) {
    uint32_t filled = 0;
    uint32_t highest = 0;
    for (uint32_t slot = 0; slot < pack->slot_count; slot++) {
        uint32_t number = slot_at(pack, slot);
        filled += number != 0;
        highest = number > highest ? number : highest;
    }
    // There are more slots than entries, so this also leaves an empty one to end every search.
    if (filled != pack->entry_count || highest > pack->entry_count) {
        return reader_fail(reader, "has hash slots that do not match its %u entries", pack->entry_count);
    }
    return true;
}

static uint64_t aligned(uint64_t offset) {
    return (offset + PACK_ALIGNMENT - 1) / PACK_ALIGNMENT * PACK_ALIGNMENT;
}

// `*end` is where the blobs so far end.
static bool check_entry(blob_reader *reader, const pack_view *pack, uint32_t index, uint64_t payload_size,
                        uint64_t *end) {
    const uint8_t *entry = entry_bytes(pack, index);
    uint64_t name_end = (uint64_t)load_u32(entry + AT_NAME_OFFSET) + load_u32(entry + AT_NAME_LENGTH);
    if (name_end >= pack->names.size || pack->names.data[name_end] != '\0') {
        return reader_fail(reader, "has a name for entry %u that lies outside its names", index);
    }
    uint64_t offset = load_u64(entry + AT_OFFSET);
    uint64_t stored_size = load_u64(entry + AT_STORED_SIZE);
    bool is_shared =
        reader->version > 1 && offset < *end && stored_size <= *end - offset && offset % PACK_ALIGNMENT == 0;
    if (offset != aligned(*end) && !is_shared) {
        return reader_fail(reader, "has the blob of entry %u out of place", index);
    }
    if (offset > payload_size || stored_size > payload_size - offset) {
        return reader_fail(reader, "ends inside its blob");
    }
    if (reader->version > 1 &&
        (load_u64(entry + AT_SIZE) < stored_size || load_u64(entry + AT_SIZE) / PACK_MAX_EXPANSION > stored_size ||
         entry[AT_KIND] >= KIND_END)) {
        return reader_fail(reader, "has an impossible size or kind for entry %u", index);
    }
    *end = is_shared ? *end : offset + stored_size;
    return true;
}

static uint64_t read_index(blob_reader *reader, pack_view *pack) {
    *pack = (pack_view){ .start = reader->rest.data, .entry_size = VERSION_1_ENTRY_SIZE, .version = reader->version };
    uint64_t claimed_size = 0;
    if (reader->version > 1) {
        char magic[PACK_MAGIC_SIZE + 1];
        read_tag(reader, "magic", magic, PACK_MAGIC_SIZE);
        claimed_size = read_u64(reader, "size of the index");
        pack->entry_size = PACK_ENTRY_SIZE;
    }
    pack->entry_count = read_u32(reader, "entry count");
    pack->slot_count = read_u32(reader, "slot count");
    uint64_t names_size = read_u64(reader, "size of names");
    if (pack->slot_count <= pack->entry_count || (pack->slot_count & (pack->slot_count - 1)) != 0) {
        reader_fail(reader, "has %u hash slots for %u entries", pack->slot_count, pack->entry_count);
    }
    pack->entries = read_bytes(reader, "entries", (uint64_t)pack->entry_count * pack->entry_size);
    pack->slots = read_bytes(reader, "hash slots", (uint64_t)pack->slot_count * SLOT_SIZE);
    pack->names = read_bytes(reader, "names", names_size);
    uint64_t size = reader_since(reader, pack->start).size;
    if (reader->version > 1 && size != claimed_size) {
        reader_fail(reader, "has an index of another size than it says");
    }
    return size;
}

bool pack_parse_index(blob_reader *reader, uint64_t payload_size, pack_view *pack) {
    uint64_t end = read_index(reader, pack);
    if (reader->failed || !check_slots(reader, pack)) {
        return false;
    }
    for (uint32_t i = 0; i < pack->entry_count; i++) {
        if (!check_entry(reader, pack, i, payload_size, &end)) {
            return false;
        }
    }
    return end == payload_size ||
           reader_fail(reader, "has %zu bytes after its last field", (size_t)(payload_size - end));
}

bool pack_parse(blob_reader *reader, pack_view *pack) {
    return pack_parse_index(reader, reader->rest.size, pack);
}

bool pack_check_layout(blob_reader *reader, const pack_view *pack) {
    for (uint32_t i = 0; i < pack->entry_count && !reader->failed; i++) {
        pack_entry entry = pack_entry_at(pack, i);
        if (entry.blob.data < reader->rest.data) {
            continue;
        }
        byte_span padding = read_bytes(reader, "padding", (size_t)(entry.blob.data - reader->rest.data));
        for (size_t at = 0; at < padding.size; at++) {
            if (padding.data[at] != 0) {
                reader_fail(reader, "is damaged: the padding before '%s' is not zeros", entry.name);
            }
        }
        read_bytes(reader, pack_is_compressed(&entry) ? "compressed blob" : "blob", entry.blob.size);
    }
    return reader_finish(reader);
}

uint64_t pack_offset_at(const pack_view *pack, size_t index) {
    return load_u64(entry_bytes(pack, index) + AT_OFFSET);
}

pack_entry pack_entry_at(const pack_view *pack, size_t index) {
    const uint8_t *bytes = entry_bytes(pack, index);
    pack_entry entry = {
        .name = (const char *)pack->names.data + load_u32(bytes + AT_NAME_OFFSET),
        .blob = { pack->start + pack_offset_at(pack, index), (size_t)load_u64(bytes + AT_STORED_SIZE) },
        .version = pack->version,
    };
    if (pack->entry_size == PACK_ENTRY_SIZE) {
        entry.size = load_u64(bytes + AT_SIZE);
        entry.checksum = load_u64(bytes + AT_CHECKSUM);
        entry.kind = (asset_kind)bytes[AT_KIND];
    } else {
        entry.size = entry.blob.size;
        entry.checksum =
            blob_has_footer(entry.blob) ? load_u64(entry.blob.data + entry.blob.size - BLOB_FOOTER_SIZE) : 0;
        entry.kind = blob_claimed_kind(entry.blob);
    }
    return entry;
}

uint32_t pack_first_slot(const char *name, size_t length, uint32_t slot_count) {
    return (uint32_t)hash64(name, length) & (slot_count - 1);
}

bool pack_look_up(const pack_view *pack, const char *name, size_t *index) {
    size_t length = strlen(name);
    uint32_t slot = pack_first_slot(name, length, pack->slot_count);
    for (uint32_t number; (number = slot_at(pack, slot)) != 0; slot = (slot + 1) & (pack->slot_count - 1)) {
        const uint8_t *entry = entry_bytes(pack, number - 1);
        if (load_u32(entry + AT_NAME_LENGTH) == length &&
            memcmp(pack->names.data + load_u32(entry + AT_NAME_OFFSET), name, length) == 0) {
            *index = number - 1;
            return true;
        }
    }
    return false;
}

bool pack_find(const pack_view *pack, const char *name, byte_span *blob) {
    size_t index = 0;
    bool found = pack_look_up(pack, name, &index);
    if (found) {
        *blob = pack_entry_at(pack, index).blob;
    }
    return found;
}
