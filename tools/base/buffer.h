// Bytes that grow in an arena. Numbers are written little-endian.
#pragma once

#include "base/arena.h"
#include "format/reader.h"

#include <string.h>

// Start one as `(buffer){ .memory = memory }`.
typedef struct {
    arena *memory;
    uint8_t *data;
    size_t size, capacity;
} buffer;

// Makes room for `size` more bytes in one step.
void buffer_reserve(buffer *out, size_t size);
// Adds `size` uncleared bytes, valid until the next write.
uint8_t *buffer_extend(buffer *out, size_t size);

void put_bytes(buffer *out, const void *bytes, size_t size);
void put_fill(buffer *out, uint8_t byte, size_t count);
void put_u8(buffer *out, uint8_t value);
void put_u16(buffer *out, uint16_t value);
void put_u32(buffer *out, uint32_t value);
void put_u64(buffer *out, uint64_t value);
// Stores -0 as 0, so that how a zero was spelt never shows in a blob.
void put_floats(buffer *out, const float *values, size_t count);
// With its NUL.
void put_string(buffer *out, const char *text);
// These add no NUL.
void put_text(buffer *out, const char *text);
void put_format(buffer *out, const char *format, ...) __attribute__((format(printf, 2, 3)));
// Separated by ", ", each in the fewest digits that give the same float.
void put_float_list(buffer *out, const float *values, size_t count);

// The contents with a NUL after them, valid until the next write.
const char *buffer_text(buffer *out);
byte_span buffer_span(const buffer *out);

static inline bool starts_with(const char *text, const char *prefix) {
    return strncmp(text, prefix, strlen(prefix)) == 0;
}
