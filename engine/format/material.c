#include "format/material.h"

#include "format/endian.h"
#include "format/section.h"

enum {
    TAG_SIZE = 2, // what follows the handle: shaderType and valueCount
    FLOAT_EXPONENT = 0x7F800000,
};

#define LAYOUT(handle_size, size) \
    { handle_size, (size)-PARAMETER_HANDLE_OFFSET - (handle_size)-TAG_SIZE, size }

const material_layout material_layouts[PLATFORM_END] = {
    [PLATFORM_GL] = LAYOUT(PARAMETER_GL_HANDLE_SIZE, PARAMETER_GL_SIZE),
    [PLATFORM_D3D11] = LAYOUT(PARAMETER_D3D11_HANDLE_SIZE, PARAMETER_D3D11_SIZE),
    [PLATFORM_WEB] = LAYOUT(PARAMETER_GL_HANDLE_SIZE, PARAMETER_GL_SIZE),
};

const char *const primitive_names[PRIMITIVE_END] = { "triangles", "lines", "points" };

static const uint8_t *record_at(const material_view *material, target_platform platform, size_t index) {
    return material->parameters.data + index * material_layouts[platform].size;
}

static const uint8_t *tag_of(const uint8_t *record, target_platform platform) {
    return record + PARAMETER_HANDLE_OFFSET + material_layouts[platform].handle_size;
}

material_parameter material_parameter_at(const material_view *material, target_platform platform, size_t index) {
    const uint8_t *record = record_at(material, platform, index);
    const uint8_t *tag = tag_of(record, platform);
    material_parameter parameter = { .type = { .rows = tag[1], .columns = 1 }, .stage = tag[0] };
    memcpy(parameter.words, record, sizeof parameter.words);
    if (material->types) {
        memcpy(&parameter.type, material->types + index * sizeof parameter.type, sizeof parameter.type);
    }
    return parameter;
}

// Field by field, which names a fault and tells an observer. Words beyond the count may hold anything.
static void read_record(blob_reader *reader, target_platform platform, scalar_type scalar) {
    const material_layout *layout = &material_layouts[platform];
    size_t count = reader->rest.size >= layout->size ? tag_of(reader->rest.data, platform)[1] : 4;
    count = count < 4 ? count : 4;
    read_uniform_words(reader, "values",
                       (uniform_type){ .scalar = (uint8_t)scalar, .rows = (uint8_t)count, .columns = 1 });
    read_bytes(reader, "unused floats", (4 - count) * UNIFORM_WORD_SIZE);
    read_bytes(reader, "handle", layout->handle_size);
    read_u8_between(reader, "shaderType", STAGE_VERTEX, STAGE_FRAGMENT);
    read_u8_between(reader, "valueCount", 1, 4);
    read_bytes(reader, "padding", layout->padding_size);
}

static scalar_type scalar_at(const uint8_t *types, size_t index) {
    return types ? (scalar_type)types[index * sizeof(uniform_type)] : SCALAR_FLOAT;
}

// True for most good records, at a fraction of read_record's cost.
static bool is_plainly_good(const uint8_t *record, target_platform platform) {
    const uint8_t *tag = tag_of(record, platform);
    bool good = tag[0] >= STAGE_VERTEX && tag[0] <= STAGE_FRAGMENT && tag[1] >= 1 && tag[1] <= 4;
    for (size_t word = 0; word < 4; word++) {
        good &= (load_u32(record + word * UNIFORM_WORD_SIZE) & FLOAT_EXPONENT) != FLOAT_EXPONENT;
    }
    return good;
}

// What a record may hold depends on its type, which comes later in the blob.
static bool check_records(blob_reader *reader, target_platform platform, const material_view *material) {
    for (size_t i = 0; !reader->failed && i < material->uniform_count; i++) {
        const uint8_t *record = record_at(material, platform, i);
        if (!material->types && is_plainly_good(record, platform)) {
            continue;
        }
        blob_reader inner = reader_on((byte_span){ record, material_layouts[platform].size });
        read_record(&inner, platform, scalar_at(material->types, i));
        if (inner.failed) {
            reader_fail(reader, "%s", inner.error);
        } else if (material_parameter_at(material, platform, i).type.rows != tag_of(record, platform)[1]) {
            reader_fail(reader, "has a valueCount that is not that of its uniform's type");
        }
    }
    return !reader->failed;
}

// An observer hears of each field of each record, for which `types` must be known already.
static void read_uniforms(blob_reader *reader, target_platform platform, const uint8_t *types,
                          material_view *material) {
    *material = (material_view){ .effect = read_string(reader, "effect name"), .texture_names = "" };
    material->uniform_count = read_u8(reader, "uniform count");
    const uint8_t *start = reader->rest.data;
    size_t size = material->uniform_count * material_layouts[platform].size;
    if (reader->observer || size > reader->rest.size) {
        for (size_t i = 0; i < material->uniform_count; i++) {
            read_record(reader, platform, scalar_at(types, i));
        }
    } else {
        read_bytes(reader, "records", size);
    }
    material->parameters = reader_since(reader, start);
    material->uniform_names = (const char *)reader->rest.data;
    for (size_t i = 0; i < material->uniform_count; i++) {
        read_string(reader, "uniform name");
    }
}

bool material_parse_uniforms(blob_reader *reader, target_platform platform, material_view *material) {
    read_uniforms(reader, platform, NULL, material);
    return check_records(reader, platform, material);
}

// Each of a uniform's records has its type.
static void read_types(blob_reader *reader, void *view) {
    material_view *material = view;
    const uint8_t *start = reader->rest.data;
    uniform_type type = { 0 };
    size_t left = 0;
    for (size_t i = 0; i < material->uniform_count; i++, left--) {
        uniform_type next = read_uniform_type(reader);
        if (left == 0) {
            type = next;
            left = uniform_vector_count(type);
        }
        if (!uniform_types_equal(next, type) || i + left > material->uniform_count) {
            reader_fail(reader, "has too few records for one of its uniforms");
        }
    }
    material->types = reader->failed ? NULL : start;
}

static void read_next_pass(blob_reader *reader, void *view) {
    ((material_view *)view)->next_pass = read_string(reader, "next pass");
}

static bool read_material(blob_reader *reader, target_platform platform, const uint8_t *types,
                          material_view *material) {
    static const section_type sections[] = { { .tag = MATERIAL_TYPES_TAG, .parse = read_types },
                                             { .tag = MATERIAL_NEXT_PASS_TAG, .parse = read_next_pass } };
    read_uniforms(reader, platform, types, material);
    material->primitive = (material_primitive)read_u8_between(reader, "primitive", 0, PRIMITIVE_END - 1);
    material->texture_count = read_u8_between(reader, "texture count", 0, MATERIAL_MAX_TEXTURES);
    material->texture_names = (const char *)reader->rest.data;
    for (size_t i = 0; i < material->texture_count; i++) {
        read_string(reader, "sampler name");
        read_string(reader, "texture name");
    }
    bool whole = reader->version == 1 || reader->rest.size == 0
                     ? reader_finish(reader)
                     : sections_parse(reader, sections, sizeof sections / sizeof *sections, material);
    return whole && check_records(reader, platform, material);
}

bool material_parse(blob_reader *reader, target_platform platform, material_view *material) {
    const uint8_t *types = NULL;
    if (reader->observer) {
        blob_reader ahead = *reader;
        ahead.observer = NULL;
        read_material(&ahead, platform, NULL, material);
        types = material->types;
    }
    return read_material(reader, platform, types, material);
}
