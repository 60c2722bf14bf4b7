// Pack payload. The footer's checksum covers the index alone, so opening a pack does not touch its blobs. Each of those
// has a checksum of its own, which its entry repeats.
//
//   8 bytes    PACK_MAGIC
//   u64        size of the index: all that comes before the blobs
//   u32 x 2    entry count, slot count (a power of two, above the entry count)
//   u64        size of the names
//   entries    sorted by name: offset in the file and size there (u64 each), offset into the names and name length (u32
//              each), the blob's own size and checksum (u64 each), its kind (u8), 7 zeros
//   slots      u32 each: 0 for empty, else an entry's index plus 1. A name's search starts at its XXH3-64 modulo the
//              slot count and steps by one; entries are inserted in order
//   names      each ended by NUL
//   blobs      whole, footers included, in the entries' order, each after zeros up to a multiple of PACK_ALIGNMENT.
//              Equal blobs are stored once
//
// A blob that takes less room than its own size is compressed. It is then a run of pieces, any zeros that it takes to
// stay within PACK_MAX_EXPANSION, and the XXH3-64 of all those. A piece is its pack_codec (u8), the size of an element
// (u8), the count of elements and the size of its zstd frame (u32 each), and that frame.
//
// In version 2, a piece is a size (u32) and a zlib stream, for each PACK_PIECE_SIZE bytes of the blob.
// Version 1 begins at the entry count, its entries end after the name length, and its checksum covers every byte.
#pragma once

#include "format/blob.h"

#define PACK_MAGIC "KILNPACK"

enum {
    PACK_MAGIC_SIZE = 8,
    PACK_HEADER_SIZE = 32,
    PACK_ENTRY_SIZE = 48,
    PACK_ALIGNMENT = 16,
    PACK_PIECE_SIZE = 256 << 10,
    PACK_MAX_EXPANSION = 1032, // so that a small file cannot claim much memory; deflate never passes it
};

// What a piece's frame holds.
typedef enum {
    PACK_CODEC_BYTES,    // the elements themselves
    PACK_CODEC_VERTICES, // meshoptimizer's vertex stream, of the elements padded with zeros to pack_padded_stride
    // An element is a triangle. meshoptimizer's index stream, which may rotate triangles, then a byte for each one that
    // says which of its decoded corners comes first.
    PACK_CODEC_TRIANGLES,
} pack_codec;

static inline size_t pack_padded_stride(size_t stride) {
    return (stride + 3) / 4 * 4;
}

// Points into the pack.
typedef struct {
    const uint8_t *start;
    uint32_t entry_count, slot_count, entry_size, version;
    byte_span entries, slots, names;
} pack_view;

typedef struct {
    const char *name;
    byte_span blob; // as stored: see pack_is_compressed
    uint64_t size, checksum;
    asset_kind kind;
    unsigned version; // of the pack
} pack_entry;

// Checks the index. Each blob is checked when it is opened.
bool pack_parse(blob_reader *reader, pack_view *pack);
// For a caller that holds the index and not the blobs, of a pack whose payload has `payload_size` bytes. Such a caller
// goes by pack_offset_at, since the `blob` of an entry is out of its reach.
bool pack_parse_index(blob_reader *reader, uint64_t payload_size, pack_view *pack);
uint64_t pack_offset_at(const pack_view *pack, size_t index);

pack_entry pack_entry_at(const pack_view *pack, size_t index);
// Gives the entry's index.
bool pack_look_up(const pack_view *pack, const char *name, size_t *index);
// Gives the blob as it is stored.
bool pack_find(const pack_view *pack, const char *name, byte_span *blob);

// Checks all that pack_parse does not, but for the blobs' payloads and checksums: their places, and the zeros between.
bool pack_check_layout(blob_reader *reader, const pack_view *pack);

static inline bool pack_is_compressed(const pack_entry *entry) {
    return entry->blob.size < entry->size;
}

// Fills `entry->size` bytes with the blob. False if what is stored is damaged, or memory runs out.
bool pack_expand(const pack_entry *entry, uint8_t *blob);

// Where the search for a name starts.
uint32_t pack_first_slot(const char *name, size_t length, uint32_t slot_count);
