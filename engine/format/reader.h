// The one bounds-checked way to take little-endian fields out of a blob.
//
// The first failure sticks: later reads give zeros and empty strings, so a parser reads a run of fields and checks
// once.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// Borrowed memory.
typedef struct {
    const uint8_t *data;
    size_t size;
} byte_span;

typedef enum {
    FIELD_UNSIGNED,
    FIELD_FLOATS,
    FIELD_STRING, // with its NUL, unless it is a tag
    FIELD_BYTES,
} field_type;

// Hears of each field as it is read, which is how `kiln inspect --bytes` labels a blob without a second parser.
typedef struct field_observer {
    void (*field)(struct field_observer *observer, const char *label, field_type type, byte_span bytes);
} field_observer;

enum {
    READER_ERROR_SIZE = 200
};

typedef struct {
    byte_span rest;
    const uint8_t *start;
    unsigned version;         // of the format: the newest, until blob_open has read the footer
    unsigned kind;            // the asset_kind in the footer, or KIND_ANY until blob_open has read it
    field_observer *observer; // optional
    bool failed;
    char error[READER_ERROR_SIZE]; // a clause that follows the file's name; set once failed
} blob_reader;

void reader_start(blob_reader *reader, byte_span bytes, field_observer *observer);

static inline blob_reader reader_on(byte_span bytes) {
    blob_reader reader;
    reader_start(&reader, bytes, NULL);
    return reader;
}

// Records a reason unless there is one already. Always false, so that a parser can return it.
bool reader_fail(blob_reader *reader, const char *format, ...) __attribute__((format(printf, 2, 3)));

// Fails if bytes are left over. True when every read succeeded.
bool reader_finish(blob_reader *reader);

uint8_t read_u8(blob_reader *reader, const char *label);
uint16_t read_u16(blob_reader *reader, const char *label);
uint32_t read_u32(blob_reader *reader, const char *label);
uint64_t read_u64(blob_reader *reader, const char *label);
// For counts and enumerations. Gives `lowest` on failure, so the result is always safe as an index.
uint8_t read_u8_between(blob_reader *reader, const char *label, unsigned lowest, unsigned highest);
// Refuses NaN and infinity.
void read_floats(blob_reader *reader, const char *label, float *values, size_t count);
const char *read_string(blob_reader *reader, const char *label);
// `length` printable ASCII characters, to which this adds a NUL.
void read_tag(blob_reader *reader, const char *label, char *tag, size_t length);
byte_span read_bytes(blob_reader *reader, const char *label, uint64_t size);

// What has been read since `rest.data` was `start`.
byte_span reader_since(const blob_reader *reader, const uint8_t *start);
