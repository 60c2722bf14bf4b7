// Compressed blobs in packs.
#include "format/endian.h"
#include "format/hash.h"
#include "format/pack.h"
#include "pipeline/compression.h"
#include "support/memory_host.h"
#include "support/unit.h"

#include <string.h>
#include <zlib.h>

static bool expands_to(arena *memory, byte_span stored, byte_span blob, unsigned version) {
    pack_entry entry = { .blob = stored, .size = blob.size, .version = version };
    uint8_t *expanded = arena_allocate(memory, blob.size);
    return pack_expand(&entry, expanded) && memcmp(expanded, blob.data, blob.size) == 0;
}

static byte_span build_sphere(memory_project *project, const char *keys) {
    project_add(project, "a.mesh", arena_format(&project->memory, "return { shape = 'sphere', %s }", keys));
    build_context *built = project_build(project, "a.mesh");
    ck_assert_uint_eq(built->error_count, 0);
    buffer *payload = &built->payloads[PLATFORM_ANY];
    buffer_extend(payload, BLOB_FOOTER_SIZE);
    blob_seal(payload->data, payload->size, KIND_MESH, PLATFORM_GL);
    return buffer_span(payload);
}

START_TEST(a_mesh_shrinks_more_than_deflate_would_make_it_and_comes_back_exactly) {
    static const char *const forms[] = {
        "segments = 64, rings = 32, lod = true",
        "segments = 64, rings = 32, compact = true, tangents = true", // an odd stride
        "segments = 400, rings = 170, compact = true",                // long indices
    };
    for (size_t i = 0; i < sizeof forms / sizeof *forms; i++) {
        memory_project project = { 0 };
        byte_span blob = build_sphere(&project, forms[i]);
        byte_span stored = compress_blob(&project.memory, blob, 2);
        uLongf deflated_size = compressBound(blob.size);
        ck_assert_int_eq(compress(arena_allocate(&project.memory, deflated_size), &deflated_size, blob.data, blob.size),
                         Z_OK);
        ck_assert_uint_lt(stored.size, deflated_size);
        ck_assert(expands_to(&project.memory, stored, blob, BLOB_FORMAT_VERSION));
        project_free(&project);
    }
}
END_TEST

START_TEST(a_changed_byte_under_a_good_hash_is_refused_or_stays_inside_the_blob) {
    memory_project project = { 0 };
    byte_span blob = build_sphere(&project, "segments = 16, rings = 8");
    byte_span stored = compress_blob(&project.memory, blob, 1);
    size_t hashed_size = stored.size - sizeof(uint64_t);
    size_t refusals = 0;
    for (size_t at = 0; at < hashed_size; at++) {
        uint8_t *copy = (uint8_t *)arena_copy(&project.memory, stored.data, stored.size);
        copy[at] ^= (uint8_t)(1U << at % 8);
        store_u64(copy + hashed_size, hash64(copy, hashed_size));
        refusals += !expands_to(&project.memory, (byte_span){ copy, stored.size }, blob, BLOB_FORMAT_VERSION);
    }
    ck_assert_uint_gt(refusals, hashed_size / 2);
    project_free(&project);
}
END_TEST

START_TEST(a_blob_of_zeros_stays_within_the_expansion_that_readers_allow) {
    arena memory = { 0 };
    size_t size = 3 * (size_t)PACK_PIECE_SIZE + 1;
    byte_span blob = { arena_zeroed(&memory, size, 1), size };
    byte_span stored = compress_blob(&memory, blob, 2);
    ck_assert_uint_eq(stored.size, size / PACK_MAX_EXPANSION + sizeof(uint64_t));
    ck_assert(expands_to(&memory, stored, blob, BLOB_FORMAT_VERSION));
    arena_free(&memory);
}
END_TEST

START_TEST(a_blob_that_version_2_deflated_still_expands) {
    static const char text[] = "a blob, a blob, a blob, a blob";
    arena memory = { 0 };
    uint8_t stream[64];
    uLongf size = sizeof stream;
    ck_assert_int_eq(compress(stream, &size, (const uint8_t *)text, sizeof text), Z_OK);
    buffer stored = { .memory = &memory };
    put_u32(&stored, (uint32_t)size);
    put_bytes(&stored, stream, size);
    put_u64(&stored, hash64(stored.data, stored.size));
    ck_assert(expands_to(&memory, buffer_span(&stored), (byte_span){ (const uint8_t *)text, sizeof text }, 2));
    arena_free(&memory);
}
END_TEST

UNIT_TESTS("compression", a_mesh_shrinks_more_than_deflate_would_make_it_and_comes_back_exactly,
           a_changed_byte_under_a_good_hash_is_refused_or_stays_inside_the_blob,
           a_blob_of_zeros_stays_within_the_expansion_that_readers_allow, a_blob_that_version_2_deflated_still_expands)
