#include "format/blob.h"

#include "format/endian.h"
#include "format/hash.h"
#include "format/pack.h"

enum {
    FOOTER_VERSION = 8,
    FOOTER_KIND = 10,
    FOOTER_PLATFORM = 11,
    FOOTER_MAGIC = 12,
};

static const uint8_t magic[4] = { 'K', 'I', 'L', 'N' };

const char *kind_name(asset_kind kind) {
    static const char *const names[KIND_END] = {
        "asset", "material", "effect",      "mesh", "texture", "scene",
        "pack",  "model",    "environment", "font", "file",    "bake",
    };
    return names[kind];
}

const char *platform_name(target_platform platform) {
    static const char *const names[PLATFORM_END] = { "all", "gl", "d3d11", "web" };
    return names[platform];
}

static uint64_t checksum_of(const uint8_t *blob, size_t size) {
    size_t payload_size = size - BLOB_FOOTER_SIZE;
    const uint8_t *footer = blob + payload_size;
    uint64_t covered = payload_size;
    if (footer[FOOTER_KIND] == KIND_PACK && load_u16(footer + FOOTER_VERSION) > 1 && payload_size >= PACK_HEADER_SIZE) {
        uint64_t index_size = load_u64(blob + PACK_MAGIC_SIZE);
        covered = index_size < payload_size ? index_size : payload_size;
    }
    return hash64_joined(blob, (size_t)covered, footer + FOOTER_VERSION, BLOB_FOOTER_SIZE - FOOTER_VERSION);
}

bool blob_has_footer(byte_span blob) {
    return blob.size >= BLOB_FOOTER_SIZE && memcmp(blob.data + blob.size - sizeof magic, magic, sizeof magic) == 0;
}

asset_kind blob_claimed_kind(byte_span blob) {
    return blob_has_footer(blob) ? (asset_kind)blob.data[blob.size - BLOB_FOOTER_SIZE + FOOTER_KIND] : KIND_ANY;
}

static bool read_footer(blob_reader *reader, blob_footer *footer) {
    byte_span blob = reader->rest;
    if (!blob_has_footer(blob)) {
        return reader_fail(reader, "is truncated or is not a Kiln blob: it does not end in a KILN footer");
    }
    const uint8_t *bytes = blob.data + blob.size - BLOB_FOOTER_SIZE;
    footer->checksum = load_u64(bytes);
    if (footer->checksum != checksum_of(blob.data, blob.size)) {
        return reader_fail(reader, "is damaged: its checksum does not match its bytes");
    }
    footer->version = load_u16(bytes + FOOTER_VERSION);
    if (footer->version == 0 || footer->version > BLOB_FORMAT_VERSION) {
        return reader_fail(reader, "has format version %u, but this program reads versions 1 to %d", footer->version,
                           BLOB_FORMAT_VERSION);
    }
    if (bytes[FOOTER_KIND] == KIND_ANY || bytes[FOOTER_KIND] > (footer->version == 1 ? KIND_PACK : KIND_END - 1)) {
        return reader_fail(reader, "is of unknown kind %u", bytes[FOOTER_KIND]);
    }
    if (bytes[FOOTER_PLATFORM] == PLATFORM_ANY || bytes[FOOTER_PLATFORM] >= PLATFORM_END) {
        return reader_fail(reader, "is for unknown platform %u", bytes[FOOTER_PLATFORM]);
    }
    footer->kind = (asset_kind)bytes[FOOTER_KIND];
    footer->platform = (target_platform)bytes[FOOTER_PLATFORM];
    return true;
}

bool blob_open(blob_reader *reader, asset_kind kind, target_platform platform, blob_footer *footer) {
    *footer = (blob_footer){ 0 };
    if (!read_footer(reader, footer)) {
        return false;
    }
    if (platform != PLATFORM_ANY && footer->platform != platform) {
        return reader_fail(reader, "was built for %s, but this program needs %s data", platform_name(footer->platform),
                           platform_name(platform));
    }
    if (kind != KIND_ANY && footer->kind != kind) {
        return reader_fail(reader, "is of kind %s, not %s", kind_name(footer->kind), kind_name(kind));
    }
    reader->version = footer->version;
    reader->kind = footer->kind;
    reader->rest.size -= BLOB_FOOTER_SIZE;
    return true;
}

void blob_seal(uint8_t *blob, size_t size, asset_kind kind, target_platform platform) {
    uint8_t *footer = blob + size - BLOB_FOOTER_SIZE;
    store_u16(footer + FOOTER_VERSION, BLOB_FORMAT_VERSION);
    footer[FOOTER_KIND] = (uint8_t)kind;
    footer[FOOTER_PLATFORM] = (uint8_t)platform;
    memcpy(footer + FOOTER_MAGIC, magic, sizeof magic);
    blob_update_checksum(blob, size);
}

void blob_update_checksum(uint8_t *blob, size_t size) {
    store_u64(blob + size - BLOB_FOOTER_SIZE, checksum_of(blob, size));
}
