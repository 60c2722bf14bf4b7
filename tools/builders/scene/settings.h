// Reads and writes the keys that format/settings.h describes.
#pragma once

#include "builders/string_table.h"
#include "document/fields.h"
#include "format/settings.h"

// The keys of one Lua table. It points into itself, so it stays where it was started.
typedef struct {
    field_set keys;
    const char *names[FIELD_SET_MAX_NAMES];
    const setting_row *rows[FIELD_SET_MAX_NAMES]; // NULL for a key that the caller reads
    node fields[FIELD_SET_MAX_NAMES];             // of the table that was read last
} settings_reader;

// Takes the rows of one group. The outermost table also has a key for each other group. `aliases` is the section of the
// rules with other spellings, and `more_keys`, which ends with NULL, are the first of `fields`.
void settings_reader_start(settings_reader *reader, const settings_schema *schema, const char *group,
                           const char *aliases, const char *const *more_keys);

// Sets what the table gives, and leaves the rest. Takes an absent node too. False if a key is unknown or a value wrong.
bool settings_reader_read(settings_reader *reader, node source, string_table *strings, void *values);

// The value that the last table gave for a key.
node settings_reader_field(const settings_reader *reader, const char *key);

// Checks the rules between settings. `source` is the outermost table, and `aliases` as above.
bool settings_check(const settings_schema *schema, const void *values, node source, const char *aliases);

// Writes the rows from `first` up to `end`.
void settings_write(buffer *out, const settings_schema *schema, size_t first, size_t end, const void *values);
