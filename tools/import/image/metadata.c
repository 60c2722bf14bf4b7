// Finds what a file says about its texels beside their values: which way up they are, and their colour space.
#include "import/image/formats.h"

#include <stb/stb_image.h>
#include <stdlib.h>

enum {
    UPRIGHT = 1,
    LAST_ORIENTATION = 8,
    ORIENTATION_TAG = 0x112,
    TAG_SIZE = 12,
    TAG_VALUE_OFFSET = 8,
    JPEG_EXIF_MARKER = 0xE1,
    JPEG_PROFILE_MARKER = 0xE2,
    JPEG_SCAN_MARKER = 0xDA,
    JPEG_PROFILE_OFFSET = 14, // "ICC_PROFILE" and its zero, the part's number, and the number of parts
    PNG_SIGNATURE_SIZE = 8,
    PNG_CHUNK_OVERHEAD = 12, // the length, the type and the checksum
    WEBP_HEADER_SIZE = 12,
    BMP_INFO_OFFSET = 14, // the next three count from here
    BMP_COLOR_SPACE = 56,
    BMP_PROFILE = 112,
    BMP_V5_INFO_SIZE = 124,
    LARGEST_PROFILE = 16 << 20, // the most that a JPEG can hold
};

#define PNG_UNIT 1e-5 // of gAMA and cHRM
#define EXIF_PREFIX "Exif\0"

// 0 for a number that is not all there.
static size_t number_at(byte_span bytes, size_t offset, size_t size, bool big_endian) {
    size_t value = 0;
    for (size_t i = 0; i < size && offset + size <= bytes.size; i++) {
        value = value << 8 | bytes.data[offset + (big_endian ? i : size - 1 - i)];
    }
    return value;
}

static byte_span part_of(byte_span bytes, size_t start, size_t end) {
    return start < end && end <= bytes.size ? (byte_span){ bytes.data + start, end - start } : (byte_span){ 0 };
}

static bool has_prefix(byte_span bytes, const char *prefix, size_t size) {
    return bytes.size >= size && memcmp(bytes.data, prefix, size) == 0;
}

static unsigned read_orientation(byte_span exif) {
    if (has_prefix(exif, EXIF_PREFIX, sizeof EXIF_PREFIX)) {
        exif = part_of(exif, sizeof EXIF_PREFIX, exif.size);
    }
    bool big_endian = number_at(exif, 0, 1, true) == 'M';
    size_t directory = number_at(exif, 4, 4, big_endian);
    size_t tag_count = number_at(exif, directory, 2, big_endian);
    for (size_t i = 0; i < tag_count; i++) {
        size_t tag = directory + 2 + i * TAG_SIZE;
        if (number_at(exif, tag, 2, big_endian) == ORIENTATION_TAG) {
            size_t orientation = number_at(exif, tag + TAG_VALUE_OFFSET, 2, big_endian);
            return orientation >= UPRIGHT && orientation <= LAST_ORIENTATION ? (unsigned)orientation : UPRIGHT;
        }
    }
    return UPRIGHT;
}

// A large profile is cut into numbered parts.
void jpeg_read_metadata(const source_file *file, arena *memory, image_metadata *metadata) {
    byte_span bytes = { file_bytes(file), file->size };
    byte_span parts[UINT8_MAX + 1] = { 0 };
    size_t at = 2;
    while (at + 1 < bytes.size && bytes.data[at] == 0xFF && bytes.data[at + 1] != JPEG_SCAN_MARKER) {
        unsigned marker = bytes.data[at + 1];
        size_t end = marker == 0xFF ? at + 1 : at + 2 + number_at(bytes, at + 2, 2, true);
        byte_span segment = part_of(bytes, at + 4, end);
        if (marker == JPEG_EXIF_MARKER && !metadata->orientation &&
            has_prefix(segment, EXIF_PREFIX, sizeof EXIF_PREFIX)) {
            metadata->orientation = read_orientation(segment);
        } else if (marker == JPEG_PROFILE_MARKER && has_prefix(segment, "ICC_PROFILE", sizeof "ICC_PROFILE")) {
            parts[number_at(segment, sizeof "ICC_PROFILE", 1, true)] =
                part_of(segment, JPEG_PROFILE_OFFSET, segment.size);
        }
        at = end;
    }
    buffer profile = { .memory = memory };
    for (size_t i = 0; i <= UINT8_MAX; i++) {
        put_bytes(&profile, parts[i].data, parts[i].size);
    }
    metadata->color.profile = buffer_span(&profile);
}

// The chunk has a name, its zero, a method and a zlib stream. If that is damaged, the chunk stands for the profile, so
// that the damage is reported.
static byte_span inflate_profile(byte_span chunk, arena *memory) {
    size_t name_size = chunk.size ? strnlen((const char *)chunk.data, chunk.size) : 0;
    byte_span stream = part_of(chunk, name_size + 2, chunk.size);
    char *scratch = stream.size ? malloc(LARGEST_PROFILE) : NULL;
    int size =
        scratch ? stbi_zlib_decode_buffer(scratch, LARGEST_PROFILE, (const char *)stream.data, (int)stream.size) : 0;
    byte_span profile =
        size > 0 ? (byte_span){ (uint8_t *)arena_copy(memory, scratch, (size_t)size), (size_t)size } : chunk;
    free(scratch);
    return profile;
}

// As in browsers, a chunk that follows the texels does not count.
void png_read_metadata(const source_file *file, arena *memory, image_metadata *metadata) {
    byte_span bytes = { file_bytes(file), file->size };
    color_space *color = &metadata->color;
    bool is_srgb = false;
    for (size_t at = PNG_SIGNATURE_SIZE; at < bytes.size && !HAS_SIGNATURE(file, at + 4, "IDAT");) {
        size_t size = number_at(bytes, at, 4, true);
        byte_span chunk = part_of(bytes, at + 8, at + 8 + size);
        if (HAS_SIGNATURE(file, at + 4, "eXIf")) {
            metadata->orientation = read_orientation(chunk);
        } else if (HAS_SIGNATURE(file, at + 4, "iCCP") && !color->profile.size) {
            color->profile = inflate_profile(chunk, memory);
        } else if (HAS_SIGNATURE(file, at + 4, "gAMA")) {
            color->gamma = (double)number_at(chunk, 0, 4, true) * PNG_UNIT;
        }
        for (size_t i = 0; HAS_SIGNATURE(file, at + 4, "cHRM") && i < 8; i++) {
            color->chromaticities[i / 2][i % 2] = (double)number_at(chunk, 4 * i, 4, true) * PNG_UNIT;
        }
        is_srgb |= HAS_SIGNATURE(file, at + 4, "sRGB");
        at += size + PNG_CHUNK_OVERHEAD;
    }
    if (is_srgb) {
        *color = (color_space){ .profile = color->profile };
    }
}

void webp_read_metadata(const source_file *file, arena *memory, image_metadata *metadata) {
    (void)memory;
    byte_span bytes = { file_bytes(file), file->size };
    for (size_t at = WEBP_HEADER_SIZE; at < bytes.size;) {
        size_t size = number_at(bytes, at + 4, 4, false);
        byte_span chunk = part_of(bytes, at + 8, at + 8 + size);
        if (HAS_SIGNATURE(file, at, "EXIF")) {
            metadata->orientation = read_orientation(chunk);
        } else if (HAS_SIGNATURE(file, at, "ICCP")) {
            metadata->color.profile = chunk;
        }
        at += 8 + size + size % 2;
    }
}

void bmp_read_metadata(const source_file *file, arena *memory, image_metadata *metadata) {
    (void)memory;
    byte_span info = part_of((byte_span){ file_bytes(file), file->size }, BMP_INFO_OFFSET, file->size);
    if (number_at(info, 0, 4, false) == BMP_V5_INFO_SIZE &&
        HAS_SIGNATURE(file, BMP_INFO_OFFSET + BMP_COLOR_SPACE, "DEBM")) {
        size_t start = number_at(info, BMP_PROFILE, 4, false);
        metadata->color.profile = part_of(info, start, start + number_at(info, BMP_PROFILE + 4, 4, false));
    }
}
