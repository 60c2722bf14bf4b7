#include "base/starter.h"

#include "base/embed.h"

#include <stdlib.h>

// For each file: its path and its size in decimal, each ended by NUL, then its bytes.
EMBED_FILE(starter_archive, "build/generated/starter.bin");

bool starter_next(starter_file *file) {
    const uint8_t *start = file->path ? file->bytes.data + file->bytes.size : (const uint8_t *)starter_archive;
    blob_reader reader = reader_on((byte_span){ start, (uintptr_t)starter_archive_end - (uintptr_t)start });
    file->path = read_string(&reader, "path");
    file->bytes = read_bytes(&reader, "contents", strtoull(read_string(&reader, "size"), NULL, 10));
    return !reader.failed;
}
