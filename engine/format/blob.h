// What every blob shares: a payload, then a 16-byte footer of XXH3-64 of all else (the payload, then the footer's last
// eight bytes), format version (u16), kind (u8), platform (u8) and "KILN". Of a pack's payload, only the index is
// hashed.
#pragma once

#include "format/reader.h"

enum {
    BLOB_FOOTER_SIZE = 16,
    BLOB_FORMAT_VERSION = 3, // what is written; every earlier one is read too
};

// Stored in blobs, so never renumbered.
typedef enum {
    KIND_ANY = 0, // for blob_open only
    KIND_MATERIAL = 1,
    KIND_EFFECT = 2,
    KIND_MESH = 3,
    KIND_TEXTURE = 4,
    KIND_SCENE = 5,
    KIND_PACK = 6,
    KIND_MODEL = 7,
    KIND_ENVIRONMENT = 8,
    KIND_FONT = 9,
    KIND_FILE = 10,
    KIND_BAKE = 11,
    KIND_END,
} asset_kind;

// Stored in blobs, so never renumbered.
typedef enum {
    PLATFORM_ANY = 0, // for blob_open only
    PLATFORM_GL = 1,
    PLATFORM_D3D11 = 2,
    PLATFORM_WEB = 3,
    PLATFORM_END,
} target_platform;

typedef struct {
    uint64_t checksum;
    uint16_t version;
    asset_kind kind;
    target_platform platform;
} blob_footer;

// "material", "gl" and so on.
const char *kind_name(asset_kind kind);
const char *platform_name(target_platform platform);

// Looks only at the size and the last four bytes.
bool blob_has_footer(byte_span blob);

// What the footer says, unchecked. KIND_ANY if there is none.
asset_kind blob_claimed_kind(byte_span blob);

// Checks the footer of the whole blob that `reader` was started on, and leaves the reader on the payload, knowing its
// version. `footer` has the blob's kind and platform also when they are not the ones asked for; both are ANY if the
// footer is bad.
bool blob_open(blob_reader *reader, asset_kind kind, target_platform platform, blob_footer *footer);

// Fills the last BLOB_FOOTER_SIZE of `size` bytes with the footer for the payload before them.
void blob_seal(uint8_t *blob, size_t size, asset_kind kind, target_platform platform);

// Makes the checksum match the rest of the footer and the payload, whatever they hold.
void blob_update_checksum(uint8_t *blob, size_t size);
