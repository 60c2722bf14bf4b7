#include "format/pack.h"

#include "format/endian.h"
#include "format/hash.h"

#include <meshoptimizer.h>
#include <stdlib.h>
#include <zstd.h>

// Version 2 needs stb's inflate, which is a header, so that a game links no further library. It holds no image decoder.
#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_STATIC
#define STBI_SUPPORT_ZLIB
#define STBI_ONLY_ZLIB
#define STBI_NO_STDIO
#define STBI_NO_LINEAR
#define STBI_NO_FAILURE_STRINGS
#define STBI_NO_THREAD_LOCALS
#pragma GCC diagnostic ignored "-Wunused-function"
#include <stb/stb_image.h>

static bool inflate_pieces(blob_reader *reader, uint8_t *blob, uint64_t blob_size) {
    for (uint64_t done = 0; done < blob_size; done += PACK_PIECE_SIZE) {
        int size = blob_size - done < PACK_PIECE_SIZE ? (int)(blob_size - done) : PACK_PIECE_SIZE;
        byte_span stream = read_bytes(reader, "piece", read_u32(reader, "size of a piece"));
        if (reader->failed || stream.size > 2 * (size_t)PACK_PIECE_SIZE ||
            stbi_zlib_decode_buffer((char *)blob + done, size, (const char *)stream.data, (int)stream.size) != size) {
            return false;
        }
    }
    return reader_finish(reader);
}

typedef struct {
    pack_codec codec;
    size_t element_size, count;
    byte_span frame;
} pack_piece;

static bool decode_vertices(const pack_piece *piece, byte_span stream, uint8_t *out) {
    size_t size = piece->element_size;
    size_t padded_size = pack_padded_stride(size);
    uint8_t *padded = padded_size == size ? out : malloc(piece->count * padded_size);
    bool decoded =
        padded && meshopt_decodeVertexBuffer(padded, piece->count, padded_size, stream.data, stream.size) == 0;
    if (padded != out) {
        for (size_t i = 0; decoded && i < piece->count; i++) {
            memcpy(out + i * size, padded + i * padded_size, size);
        }
        free(padded);
    }
    return decoded;
}

// `decoded` may overlap `out` from above. It is inlined for each size of index, so that the copies are plain moves.
static inline void rotate_triangles(uint8_t *out, const uint8_t *decoded, byte_span first_corners, size_t index_size) {
    static const uint8_t corners[] = { 0, 1, 2, 0, 1, 2 };
    for (size_t i = 0; i < first_corners.size; i++, out += 3 * index_size, decoded += 3 * index_size) {
        const uint8_t *order = &corners[first_corners.data[i] & 3];
        uint32_t first = 0, second = 0, third = 0;
        memcpy(&first, decoded + order[0] * index_size, index_size);
        memcpy(&second, decoded + order[1] * index_size, index_size);
        memcpy(&third, decoded + order[2] * index_size, index_size);
        memcpy(out, &first, index_size);
        memcpy(out + index_size, &second, index_size);
        memcpy(out + 2 * index_size, &third, index_size);
    }
}

// The decoder needs aligned memory, so this may write into the footer's room after `out`, which is filled later.
static bool decode_triangles(const pack_piece *piece, byte_span stream, uint8_t *out) {
    bool is_short = piece->element_size == 3 * sizeof(uint16_t);
    if (stream.size < piece->count || (!is_short && piece->element_size != 3 * sizeof(uint32_t))) {
        return false;
    }
    stream.size -= piece->count;
    byte_span first_corners = { stream.data + stream.size, piece->count };
    uint8_t *aligned = out + -(uintptr_t)out % sizeof(uint32_t);
    if (meshopt_decodeIndexBuffer(aligned, piece->count * 3, piece->element_size / 3, stream.data, stream.size) != 0) {
        return false;
    }
    if (is_short) {
        rotate_triangles(out, aligned, first_corners, sizeof(uint16_t));
    } else {
        rotate_triangles(out, aligned, first_corners, sizeof(uint32_t));
    }
    return true;
}

static bool decode_piece(ZSTD_DCtx *zstd, const pack_piece *piece, uint8_t *out) {
    size_t size = piece->count * piece->element_size;
    if (piece->codec == PACK_CODEC_BYTES) {
        return ZSTD_decompressDCtx(zstd, out, size, piece->frame.data, piece->frame.size) == size;
    }
    // The builder stores the bytes themselves where a stream would be larger than they are.
    uint64_t stream_size = ZSTD_getFrameContentSize(piece->frame.data, piece->frame.size);
    uint8_t *stream = stream_size > 0 && stream_size <= size ? malloc((size_t)stream_size) : NULL;
    byte_span bytes = { stream, (size_t)stream_size };
    bool decoded = stream &&
                   ZSTD_decompressDCtx(zstd, stream, bytes.size, piece->frame.data, piece->frame.size) == bytes.size &&
                   (piece->codec == PACK_CODEC_VERTICES ? decode_vertices(piece, bytes, out)
                                                        : decode_triangles(piece, bytes, out));
    free(stream);
    return decoded;
}

static bool decode_pieces(blob_reader *reader, uint8_t *blob, uint64_t blob_size) {
    ZSTD_DCtx *zstd = ZSTD_createDCtx();
    bool good = zstd != NULL;
    for (uint64_t done = 0; good && done < blob_size;) {
        pack_piece piece = { .codec = read_u8_between(reader, "codec", 0, PACK_CODEC_TRIANGLES) };
        piece.element_size = read_u8(reader, "size of an element");
        piece.count = read_u32(reader, "count of elements");
        piece.frame = read_bytes(reader, "frame", read_u32(reader, "size of a frame"));
        uint64_t size = (uint64_t)piece.count * piece.element_size;
        uint64_t room = size + (piece.codec == PACK_CODEC_TRIANGLES ? BLOB_FOOTER_SIZE : 0);
        good = !reader->failed && size > 0 && room <= blob_size - done && decode_piece(zstd, &piece, blob + done);
        done += size;
    }
    ZSTD_freeDCtx(zstd);
    return good;
}

bool pack_expand(const pack_entry *entry, uint8_t *blob) {
    if (entry->blob.size < sizeof(uint64_t)) {
        return false;
    }
    byte_span pieces = { entry->blob.data, entry->blob.size - sizeof(uint64_t) };
    if (hash64(pieces.data, pieces.size) != load_u64(pieces.data + pieces.size)) {
        return false;
    }
    blob_reader reader = reader_on(pieces);
    return entry->version >= 3 ? decode_pieces(&reader, blob, entry->size) : inflate_pieces(&reader, blob, entry->size);
}
