// Damage to the stored blobs and packs of tests/fixtures/.
#include "base/sections.h"
#include "format/endian.h"
#include "format/pack.h"
#include "inspect/inspect.h"
#include "os/files.h"
#include "support/reseal.h"
#include "support/unit.h"

static const char *const samples[] = {
    "gl/materials/image.material.bin",
    "d3d11/materials/glass.material.bin",
    "gl/effects/textured.effect.bin",
    "d3d11/effects/lit.effect.bin",
    "gl/meshes/triangle.mesh.bin",
    "d3d11/meshes/plane.mesh.bin",
    "gl/textures/corners.png.bin",
    "d3d11/textures/blocks.texture.bin",
    "gl/scenes/main.scene.bin",
    "gl.pack",
    "d3d11.pack",
};

static const char *const version_2_samples[] = {
    "image.material", "swap.effect", "sphere.mesh", "leg.gltf", "sky.texture", "main.scene", "leg.model", "shapes.font",
};

enum {
    SAMPLE_COUNT = sizeof samples / sizeof *samples,
    BLOB_SAMPLE_COUNT = SAMPLE_COUNT - 2,
    VERSION_1_HEADER_SIZE = 16, // of a pack
};

typedef struct {
    uint8_t *data;
    size_t size;
} sample;

static sample load_sample(arena *memory, const char *name) {
    byte_span bytes;
    ck_assert_msg(os_read_file(memory, arena_format(memory, "tests/fixtures/v1/data/%s", name), &bytes), "%s", name);
    return (sample){ memcpy(arena_allocate(memory, bytes.size), bytes.data, bytes.size), bytes.size };
}

// The reason for refusing it, or "". What is accepted is also walked from end to end.
static const char *refusal(blob_reader *reader, byte_span bytes) {
    any_blob blob;
    reader_start(reader, bytes, NULL);
    if (any_blob_parse(reader, PLATFORM_ANY, &blob)) {
        arena memory = { 0 };
        explain_as_json(&(buffer){ .memory = &memory }, &blob);
        arena_free(&memory);
    }
    return reader->error;
}

static const char *refusal_when_resealed(blob_reader *reader, sample blob) {
    arena memory = { 0 };
    const char *reason = refusal(reader, resealed(&memory, (byte_span){ blob.data, blob.size }));
    arena_free(&memory);
    return reason;
}

// With a good checksum, only the parser stands between a short payload and a read past its end.
START_TEST(every_truncation_of_a_version_2_payload_is_refused_or_drops_whole_sections) {
    blob_reader reader;
    for (size_t i = 0; i < sizeof version_2_samples / sizeof *version_2_samples; i++) {
        arena memory = { 0 };
        sample blob = load_sample(&memory, arena_format(&memory, "../../v2/data/gl/%s.bin", version_2_samples[i]));
        size_t accepted = 0;
        for (size_t size = blob.size - 1; size >= BLOB_FOOTER_SIZE; size--) {
            memmove(blob.data + size - BLOB_FOOTER_SIZE, blob.data + size - BLOB_FOOTER_SIZE + 1, BLOB_FOOTER_SIZE);
            accepted += !*refusal_when_resealed(&reader, (sample){ blob.data, size });
        }
        ck_assert_msg(accepted <= 12, "%zu prefixes of %s were accepted", accepted, version_2_samples[i]);
        arena_free(&memory);
    }
}
END_TEST

START_TEST(each_kind_may_gain_a_section) {
    blob_reader reader;
    for (size_t i = 0; i < sizeof version_2_samples / sizeof *version_2_samples; i++) {
        arena memory = { 0 };
        sample blob = load_sample(&memory, arena_format(&memory, "../../v2/data/gl/%s.bin", version_2_samples[i]));
        buffer longer = { .memory = &memory };
        put_bytes(&longer, blob.data, blob.size - BLOB_FOOTER_SIZE);
        section_end(&longer, section_begin(&longer, "next"));
        put_bytes(&longer, blob.data + blob.size - BLOB_FOOTER_SIZE, BLOB_FOOTER_SIZE);
        ck_assert_str_eq(refusal_when_resealed(&reader, (sample){ longer.data, longer.size }), "");
        arena_free(&memory);
    }
}
END_TEST

START_TEST(every_truncation_is_refused_with_a_reason) {
    arena memory = { 0 };
    blob_reader reader;
    for (size_t i = 0; i < SAMPLE_COUNT; i++) {
        sample blob = load_sample(&memory, samples[i]);
        ck_assert_str_eq(refusal(&reader, (byte_span){ blob.data, blob.size }), "");
        for (size_t size = 0; size < blob.size; size++) {
            // Cut just after a blob inside it, a pack ends in that blob's footer, whose checksum then fails.
            const char *reason = refusal(&reader, (byte_span){ blob.data, size });
            if (!strstr(reason, "truncated") && !strstr(reason, "damaged")) {
                ck_abort_msg("%s cut to %zu bytes: '%s'", samples[i], size, reason);
            }
        }
    }
    arena_free(&memory);
}
END_TEST

START_TEST(every_changed_byte_is_refused_with_a_reason) {
    arena memory = { 0 };
    blob_reader reader;
    for (size_t i = 0; i < SAMPLE_COUNT; i++) {
        sample blob = load_sample(&memory, samples[i]);
        for (size_t at = 0; at < blob.size; at++) {
            uint8_t bit = (uint8_t)(1 << at % 8);
            blob.data[at] ^= bit;
            const char *reason = refusal(&reader, (byte_span){ blob.data, blob.size });
            if (!strstr(reason, at < blob.size - 4 ? "checksum" : "KILN footer")) {
                ck_abort_msg("%s changed at %zu: '%s'", samples[i], at, reason);
            }
            blob.data[at] ^= bit;
        }
    }
    arena_free(&memory);
}
END_TEST

START_TEST(a_cut_payload_under_a_good_footer_is_refused) {
    arena memory = { 0 };
    blob_reader reader;
    for (size_t i = 0; i < BLOB_SAMPLE_COUNT; i++) {
        sample blob = load_sample(&memory, samples[i]);
        while (blob.size > BLOB_FOOTER_SIZE) {
            uint8_t *footer = blob.data + blob.size - BLOB_FOOTER_SIZE;
            memmove(footer - 1, footer, BLOB_FOOTER_SIZE);
            blob.size--;
            if (!strstr(refusal_when_resealed(&reader, blob), "ends inside its")) {
                ck_abort_msg("%s cut to %zu bytes: '%s'", samples[i], blob.size, reader.error);
            }
        }
    }
    arena_free(&memory);
}
END_TEST

// The sanitizers judge this one: a changed colour is rightly accepted.
START_TEST(changed_bytes_under_a_good_checksum_stay_in_bounds) {
    enum {
        STRUCTURE_SIZE = 1200 // past this, there is only shader code or blobs that are samples themselves
    };
    static const uint8_t values[] = { 0x00, 0x7F, 0xFF };
    arena memory = { 0 };
    blob_reader reader;
    for (size_t i = 0; i < SAMPLE_COUNT; i++) {
        sample blob = load_sample(&memory, samples[i]);
        size_t refused = 0;
        for (size_t at = 0; at < blob.size && at < STRUCTURE_SIZE; at++) {
            uint8_t original = blob.data[at];
            for (size_t value = 0; value < sizeof values; value++) {
                blob.data[at] = values[value];
                refused += *refusal_when_resealed(&reader, blob) != '\0';
            }
            blob.data[at] = original;
        }
        ck_assert_uint_gt(refused, 0);
    }
    arena_free(&memory);
}
END_TEST

START_TEST(each_check_gives_its_own_reason) {
    static const struct {
        const char *sample;
        int offset; // from the end when negative
        uint8_t value;
        const char *reason;
    } cases[] = {
        { "gl/materials/glass.material.bin", 22 + 20, 3, "has 3 for its shaderType, which must be from 1 to 2" },
        { "d3d11/materials/glass.material.bin", 22 + 25, 5, "has 5 for its valueCount, which must be from 1 to 4" },
        { "gl/materials/glass.material.bin", 22 + 11, 0x7F, "has NaN or infinity in its values" },
        { "gl/materials/glass.material.bin", -18, 3, "has 3 for its primitive" },
        { "gl/materials/glass.material.bin", -6, 9, "is of unknown kind 9" },
        { "gl/materials/glass.material.bin", -5, 4, "is for unknown platform 4" },
        { "gl/effects/flat.effect.bin", -17, 'x', "has fragment code that is not whole GLSL" },
        { "gl/meshes/triangle.mesh.bin", 12, 4, "has 4-byte indices for 3 vertices" },
        { "gl/meshes/triangle.mesh.bin", 13, 8, "does not suit a stride of 8" },
        { "gl/meshes/triangle.mesh.bin", -18, 3, "has index 3, but only 3 vertices" },
        { "gl/textures/corners.png.bin", 2, 1, "a side must be from 1 to 16384" },
        { "gl/textures/corners.png.bin", 12, 5, "has 5 levels, too many for 8x8" },
        { "gl/textures/corners.png.bin", 12, 3, "has 4 bytes after its last field" },
        { "gl/textures/blocks.texture.bin", 0, 7, "is compressed, but 7x8 is not whole blocks" },
        { "gl/scenes/main.scene.bin", 88, 7, "has player 7, but only 7 objects" },
        { "gl.pack", 4, 3, "has 3 hash slots" },
        { "gl.pack", VERSION_1_HEADER_SIZE + 5, 1, "has the blob of entry 0 out of place" },
        { "gl.pack", VERSION_1_HEADER_SIZE + 19, 1, "has a name for entry 0 that lies outside its names" },
        { "gl.pack", -5, PLATFORM_D3D11, "which was built for gl, but this program needs d3d11 data" },
    };
    arena memory = { 0 };
    blob_reader reader;
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        sample blob = load_sample(&memory, cases[i].sample);
        blob.data[cases[i].offset + (cases[i].offset < 0 ? (int)blob.size : 0)] = cases[i].value;
        const char *reason = refusal_when_resealed(&reader, blob);
        ck_assert_msg(strstr(reason, cases[i].reason), "expected '%s', got '%s'", cases[i].reason, reason);
    }
    arena_free(&memory);
}
END_TEST

// The checksum is what `xxhsum -H3` gives for the payload and the footer's last eight bytes.
START_TEST(the_footer_is_laid_out_as_documented) {
    uint8_t blob[3 + BLOB_FOOTER_SIZE] = { 'a', 'b', 'c' };
    blob_seal(blob, sizeof blob, KIND_MESH, PLATFORM_D3D11);
    ck_assert_mem_eq(blob + 11, "\x03\x00\x03\x02KILN", 8);
    blob[11] = 1;
    blob_update_checksum(blob, sizeof blob);
    ck_assert_uint_eq(load_u64(blob + 3), 0x3cfb8c6e11e3512cULL);
}
END_TEST

UNIT_TESTS("blob", each_kind_may_gain_a_section,
           every_truncation_of_a_version_2_payload_is_refused_or_drops_whole_sections,
           every_truncation_is_refused_with_a_reason, every_changed_byte_is_refused_with_a_reason,
           a_cut_payload_under_a_good_footer_is_refused, changed_bytes_under_a_good_checksum_stay_in_bounds,
           each_check_gives_its_own_reason, the_footer_is_laid_out_as_documented)
