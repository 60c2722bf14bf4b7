#include "builders/scene/settings.h"

#include "base/lookup.h"
#include "builders/texture/request.h"
#include "import/vector.h"

#include <assert.h>
#include <float.h>
#include <math.h>
#include <string.h>

static void add_key(settings_reader *reader, const char *name, const setting_row *row) {
    assert(reader->keys.count < FIELD_SET_MAX_NAMES);
    reader->names[reader->keys.count] = name;
    reader->rows[reader->keys.count++] = row;
}

void settings_reader_start(settings_reader *reader, const settings_schema *schema, const char *group,
                           const char *aliases, const char *const *more_keys) {
    *reader = (settings_reader){ .keys = { .group = aliases, .names = reader->names } };
    while (*more_keys) {
        add_key(reader, *more_keys++, NULL);
    }
    for (const setting_row *row = schema->rows; row < schema->rows + schema->count; row++) {
        if (strcmp(row->group, group) == 0 && !(row->flags & SETTING_HAS_NO_KEY)) {
            add_key(reader, row->key, row);
        } else if (!*group && *row->group && setting_starts_group(schema, row)) {
            add_key(reader, row->group, NULL);
        }
    }
}

// A plane is scaled with its normal.
static bool read_unit_vector(node value, size_t count, float *numbers) {
    if (!get_vector(value, count, count, numbers, NULL)) {
        return false;
    }
    double length = vector_length(vector_load(numbers));
    if (length == 0) {
        return node_error(value, "expected a direction, but %s three numbers are 0", count == 3 ? "all" : "the first");
    }
    for (size_t i = 0; i < count; i++) {
        numbers[i] = (float)fmin(fmax(numbers[i] / length, -FLT_MAX), FLT_MAX);
    }
    return true;
}

// A blob has no infinity, so the largest float stands for math.huge.
static bool read_number(node value, const setting_row *row, float *number) {
    if (row->range && isinf(row->range->most) && type_of(value) == NODE_NUMBER && node_number(value) > FLT_MAX) {
        *number = FLT_MAX;
        return true;
    }
    return get_float(value, number);
}

static bool read_whole_number(node value, const setting_row *row, float *number) {
    bool flag = false;
    int choice = 0;
    int64_t integer = 0;
    bool good = row->choices ? get_enum(value, row->choices, setting_choice_count(row), &choice)
                : row->range ? get_integer(value, (int64_t)row->range->least, (int64_t)row->range->most, &integer)
                             : get_boolean(value, &flag);
    *number = (float)(flag + choice + integer);
    return good;
}

static bool read_numbers(node value, const setting_row *row, float numbers[4]) {
    switch (row->type) {
    case SETTING_NUMBER:
        return read_number(value, row, numbers);
    case SETTING_POINT:
        return get_vector(value, 3, 3, numbers, NULL);
    case SETTING_DIRECTION:
        return read_unit_vector(value, 3, numbers);
    case SETTING_PLANE:
        return read_unit_vector(value, 4, numbers);
    case SETTING_COLOR:
        return get_color(value, numbers, NULL);
    default:
        return read_whole_number(value, row, numbers);
    }
}

// The only textures that a view takes are look-up tables.
static bool read_asset(node value, const setting_row *row, const char **name) {
    sampler_request table = { .sampler = row->key, .type = TEXTURE_3D };
    return row->kind == KIND_TEXTURE ? texture_bind(value, &table, name) : get_asset(value, row->kind, name);
}

static bool read_setting(node value, const setting_row *row, string_table *strings, void *values) {
    if (row->type == SETTING_NAME || row->type == SETTING_ASSET) {
        const char *name = "";
        bool good = row->type == SETTING_NAME ? get_string(value, &name) : read_asset(value, row, &name);
        *setting_word(row, values) = string_table_add(strings, name);
        return good;
    }
    float numbers[4] = { 0 };
    size_t count = setting_get(row, values, numbers);
    setting_problem problem;
    if (!read_numbers(value, row, numbers)) {
        return false;
    }
    if (!setting_in_range(row, numbers, count, &problem)) {
        return node_error(value, "%s", problem.text);
    }
    setting_set(row, values, numbers);
    return true;
}

bool settings_reader_read(settings_reader *reader, node source, string_table *strings, void *values) {
    bool good = read_fields(source, &reader->keys, reader->fields);
    for (size_t i = 0; i < reader->keys.count; i++) {
        if (reader->rows[i] && node_exists(reader->fields[i])) {
            good &= read_setting(reader->fields[i], reader->rows[i], strings, values);
        }
    }
    return good;
}

node settings_reader_field(const settings_reader *reader, const char *key) {
    size_t i = INDEX_OF_NAME(reader->names, reader->keys.count, key);
    assert(i < reader->keys.count);
    return reader->fields[i];
}

bool settings_check(const settings_schema *schema, const void *values, node source, const char *aliases) {
    setting_problem problem;
    if (schema->check_together(values, &problem)) {
        return true;
    }
    const char *group = problem.row->group;
    node holder = *group ? find_field(source, aliases, group) : source;
    node value = find_field(holder, *group ? group : aliases, problem.row->key);
    return node_error(node_exists(value) ? value : node_exists(holder) ? holder : source, "%s", problem.text);
}

void settings_write(buffer *out, const settings_schema *schema, size_t first, size_t end, const void *values) {
    for (const setting_row *row = schema->rows + first; row < schema->rows + end; row++) {
        float numbers[4] = { 0 };
        size_t count = setting_get(row, values, numbers);
        if (count == 0) {
            put_u32(out, *setting_word(row, values));
        } else if (row->type == SETTING_INTEGER) {
            put_u32(out, (uint32_t)numbers[0]);
        } else if (count > 1 || row->type == SETTING_NUMBER) {
            put_floats(out, numbers, count);
        } else {
            put_u8(out, (uint8_t)numbers[0]);
        }
    }
}
