#include "pipeline/compression.h"

#include "format/endian.h"
#include "format/hash.h"
#include "format/mesh_packing.h"
#include "format/model.h"
#include "format/pack.h"
#include "os/threads.h"

#include <meshoptimizer.h>
#include <string.h>
#include <zstd.h>

enum {
    ZSTD_LEVEL = 9,     // build_rules/parts/pack_codecs.mk compiles the strategy of this level
    MIN_SAVING = 16,    // a blob that loses less than one part in this many is not worth expanding
    MIN_ENCODED = 1024, // bytes; shorter lists of vertices or triangles do better as part of the bytes around them
};

typedef struct {
    pack_codec codec;
    size_t element_size;
    byte_span bytes;
    buffer stored;
} piece;

typedef LIST_OF(piece) piece_list;

typedef struct {
    piece_list pieces;
    arena *results; // one for each thread
} compression_job;

static byte_span encode_vertices(arena *memory, const piece *part) {
    size_t count = part->bytes.size / part->element_size;
    size_t stride = pack_padded_stride(part->element_size);
    uint8_t *padded = arena_zeroed(memory, count, stride);
    for (size_t i = 0; i < count; i++) {
        memcpy(padded + i * stride, part->bytes.data + i * part->element_size, part->element_size);
    }
    size_t room = meshopt_encodeVertexBufferBound(count, stride);
    uint8_t *stream = arena_allocate(memory, room);
    return (byte_span){ stream, meshopt_encodeVertexBuffer(stream, room, padded, count, stride) };
}

// Which corner of the decoded triangle is the first of the original.
static uint8_t first_corner(const uint32_t *original, const uint32_t *decoded) {
    uint8_t first = 0;
    while (first < 2 && (decoded[first] != original[0] || decoded[(first + 1) % 3] != original[1] ||
                         decoded[(first + 2) % 3] != original[2])) {
        first++;
    }
    return first;
}

static byte_span encode_triangles(arena *memory, const piece *part) {
    size_t index_size = part->element_size / 3;
    size_t count = part->bytes.size / index_size;
    uint32_t *indices = ARENA_NEW(memory, uint32_t, 2 * count);
    uint32_t *decoded = indices + count;
    for (size_t i = 0; i < count; i++) {
        const uint8_t *at = part->bytes.data + i * index_size;
        indices[i] = index_size == sizeof(uint16_t) ? load_u16(at) : load_u32(at);
    }
    size_t room = meshopt_encodeIndexBufferBound(count, UINT32_MAX);
    uint8_t *stream = arena_allocate(memory, room + count / 3);
    size_t size = meshopt_encodeIndexBuffer(stream, room, indices, count);
    meshopt_decodeIndexBuffer(decoded, count, sizeof *decoded, stream, size);
    for (size_t i = 0; i < count; i += 3) {
        stream[size++] = first_corner(indices + i, decoded + i);
    }
    return (byte_span){ stream, size };
}

static buffer store_piece(arena *memory, arena *scratch, const piece *part, pack_codec codec, byte_span content) {
    size_t room = ZSTD_compressBound(content.size);
    uint8_t *frame = arena_allocate(scratch, room);
    size_t size = ZSTD_compress(frame, room, content.data, content.size, ZSTD_LEVEL);
    if (ZSTD_isError(size)) {
        arena_run_out();
    }
    buffer out = { .memory = memory };
    put_u8(&out, (uint8_t)codec);
    put_u8(&out, (uint8_t)part->element_size);
    put_u32(&out, (uint32_t)(part->bytes.size / part->element_size));
    put_u32(&out, (uint32_t)size);
    put_bytes(&out, frame, size);
    return out;
}

static void compress_piece(void *shared, size_t index, unsigned thread) {
    compression_job *job = shared;
    piece *part = &job->pieces.items[index];
    arena scratch = { 0 };
    byte_span stream = part->codec == PACK_CODEC_VERTICES    ? encode_vertices(&scratch, part)
                       : part->codec == PACK_CODEC_TRIANGLES ? encode_triangles(&scratch, part)
                                                             : part->bytes;
    bool is_smaller = stream.size < part->bytes.size;
    part->stored = store_piece(&job->results[thread], &scratch, part, is_smaller ? part->codec : PACK_CODEC_BYTES,
                               is_smaller ? stream : part->bytes);
    arena_free(&scratch);
}

static void add_encoded(arena *memory, piece_list *pieces, pack_codec codec, size_t element_size, byte_span bytes) {
    if (bytes.size >= MIN_ENCODED) {
        *ARENA_PUSH(memory, pieces) = (piece){ .codec = codec, .element_size = element_size, .bytes = bytes };
    }
}

static void add_mesh(arena *memory, piece_list *pieces, const mesh_view *mesh) {
    add_encoded(memory, pieces, PACK_CODEC_VERTICES, mesh->stride, mesh->vertices);
    if (mesh->packed.size > 0) {
        packed_layout layout = mesh_packed_layout(mesh->attributes);
        size_t grids_size = layout.grid_count * PACKED_GRID_SIZE;
        add_encoded(memory, pieces, PACK_CODEC_VERTICES, layout.stride,
                    (byte_span){ mesh->packed.data + grids_size, mesh->packed.size - grids_size });
    }
    add_encoded(memory, pieces, PACK_CODEC_TRIANGLES, 3 * (size_t)mesh->index_size, mesh->indices);
}

// The vertices and the triangles of a mesh or a model, in the order in which they lie in the blob.
static piece_list find_geometry(arena *memory, byte_span blob) {
    piece_list pieces = { 0 };
    asset_kind kind = blob_claimed_kind(blob);
    blob_footer footer;
    mesh_view mesh;
    model_data model;
    blob_reader reader = reader_on(blob);
    if ((kind != KIND_MESH && kind != KIND_MODEL) || !blob_open(&reader, kind, PLATFORM_ANY, &footer)) {
        return pieces;
    }
    if (kind == KIND_MESH && mesh_parse(&reader, &mesh)) {
        add_mesh(memory, &pieces, &mesh);
    }
    if (kind == KIND_MODEL && model_unpack(&reader, arena_allocate(memory, model_unpacked_size(&reader)), &model)) {
        for (uint32_t i = 0; i < model.count.meshes && model_parse_mesh(&reader, model.meshes[i], &mesh); i++) {
            add_mesh(memory, &pieces, &mesh);
        }
    }
    return pieces;
}

static void add_plain(arena *memory, piece_list *pieces, const uint8_t *start, const uint8_t *end) {
    for (size_t size; start < end; start += size) {
        size = end - start < PACK_PIECE_SIZE ? (size_t)(end - start) : PACK_PIECE_SIZE;
        *ARENA_PUSH(memory, pieces) = (piece){ .element_size = 1, .bytes = { start, size } };
    }
}

static piece_list split_blob(arena *memory, byte_span blob) {
    piece_list geometry = find_geometry(memory, blob);
    piece_list pieces = { 0 };
    const uint8_t *next = blob.data;
    for (size_t i = 0; i < geometry.count; i++) {
        byte_span bytes = geometry.items[i].bytes;
        if (bytes.data >= next) {
            add_plain(memory, &pieces, next, bytes.data);
            *ARENA_PUSH(memory, &pieces) = geometry.items[i];
            next = bytes.data + bytes.size;
        }
    }
    add_plain(memory, &pieces, next, blob.data + blob.size);
    return pieces;
}

byte_span compress_blob(arena *memory, byte_span blob, unsigned threads) {
    piece_list pieces = split_blob(memory, blob);
    compression_job job = { pieces, ARENA_NEW(memory, arena, threads) };
    os_run_tasks(threads, pieces.count, compress_piece, &job);
    buffer out = { .memory = memory };
    for (size_t i = 0; i < pieces.count; i++) {
        put_bytes(&out, pieces.items[i].stored.data, pieces.items[i].stored.size);
    }
    for (unsigned i = 0; i < threads; i++) {
        arena_free(&job.results[i]);
    }
    size_t min_size = blob.size / PACK_MAX_EXPANSION;
    put_fill(&out, 0, out.size < min_size ? min_size - out.size : 0);
    put_u64(&out, hash64(out.data, out.size));
    return out.size < blob.size - blob.size / MIN_SAVING ? buffer_span(&out) : blob;
}
