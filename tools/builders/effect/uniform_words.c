#include "builders/effect/uniform_words.h"

#include "builders/effect/exports.h"
#include "document/fields.h"

#include <math.h>
#include <string.h>

enum {
    MAX_ROWS = 4
};

typedef struct {
    const char *name;
    uniform_type whole;
    buffer words;
} value_reader;

static bool is_list(node value) {
    return type_of(value) == NODE_TABLE && field_count(value) == 0;
}

static bool is_vector(uniform_type type) {
    return type.columns == 1 && type.elements == 0;
}

// An array's element, or a matrix's column.
static uniform_type part_of(uniform_type type) {
    if (type.elements == 0) {
        return uniform_vector_type(type);
    }
    type.elements = 0;
    return type;
}

static size_t part_count(uniform_type type) {
    return type.elements ? type.elements : type.columns;
}

static bool is_flat(node list) {
    return item_count(list) > 0 && type_of(item_at(list, 0)) != NODE_TABLE && type_of(item_at(list, 0)) != NODE_STRING;
}

static int64_t min_integer(scalar_type scalar) {
    return scalar == SCALAR_INT ? INT32_MIN : 0;
}

static int64_t max_integer(scalar_type scalar) {
    return scalar == SCALAR_INT ? INT32_MAX : UINT32_MAX;
}

static bool read_scalar(value_reader *reader, node value) {
    scalar_type scalar = reader->whole.scalar;
    if (scalar == SCALAR_FLOAT) {
        float number = 0;
        bool good = get_float(value, &number);
        put_floats(&reader->words, &number, 1);
        return good;
    }
    bool truth = false;
    int64_t integer = 0;
    bool good = scalar == SCALAR_BOOL ? get_boolean(value, &truth)
                                      : get_integer(value, min_integer(scalar), max_integer(scalar), &integer);
    put_u32(&reader->words, scalar == SCALAR_BOOL ? truth : (uint32_t)integer);
    return good;
}

static bool read_scalars(value_reader *reader, node list) {
    for (size_t i = 0; i < item_count(list); i++) {
        if (!read_scalar(reader, item_at(list, i))) {
            return false;
        }
    }
    return true;
}

// "'g_Tint' is a vec3", or for a part of an array or a matrix "this part of 'g_Ramp' is a vec3".
static const char *state_type(const value_reader *reader, uniform_type type) {
    char name[UNIFORM_TYPE_NAME_SIZE];
    uniform_type_name(type, name);
    return arena_format(reader->words.memory, "%s'%s' is %s %s",
                        uniform_types_equal(type, reader->whole) ? "" : "this part of ", reader->name,
                        name[0] == 'i' ? "an" : "a", name);
}

static const char *count_scalars(const value_reader *reader, size_t count) {
    return arena_format(reader->words.memory, "%zu %s%s", count,
                        reader->whole.scalar == SCALAR_BOOL ? "boolean" : "number", count == 1 ? "" : "s");
}

static bool report_count(const value_reader *reader, node value, uniform_type type, const char *verb, size_t given) {
    return report_mismatch(value, false, "%s and takes %s, but %s %zu", state_type(reader, type),
                           count_scalars(reader, uniform_word_count(type)), verb, given);
}

static bool read_color(value_reader *reader, node value, uniform_type type) {
    float color[MAX_ROWS] = { 0, 0, 0, 1 };
    size_t count = 0;
    if (!get_color(value, color, &count)) {
        return false;
    }
    put_floats(&reader->words, color, type.rows);
    return count == type.rows || type.rows == MAX_ROWS || report_count(reader, value, type, "this colour has", count);
}

static bool read_vector(value_reader *reader, node value, uniform_type type) {
    if (type_of(value) == NODE_STRING && type.scalar == SCALAR_FLOAT) {
        return read_color(reader, value, type);
    }
    if (type_of(value) != NODE_TABLE) {
        return read_scalar(reader, value) && (type.rows == 1 || report_count(reader, value, type, "it is given", 1));
    }
    size_t count = item_count(value);
    if (!is_list(value) || count == 0 || count > MAX_ROWS) {
        return node_error(value, "expected a list of 1 to %s, but found %s; %s", count_scalars(reader, MAX_ROWS),
                          node_describe(value), state_type(reader, type));
    }
    return read_scalars(reader, value) &&
           (count == type.rows || report_count(reader, value, type, "it is given", count));
}

static bool read_value(value_reader *reader, node value, uniform_type type) {
    if (is_vector(type)) {
        return read_vector(reader, value, type);
    }
    if (is_list(value) && is_flat(value)) {
        return item_count(value) == uniform_word_count(type)
                   ? read_scalars(reader, value)
                   : report_count(reader, value, type, "it is given", item_count(value));
    }
    if (!is_list(value) || item_count(value) != part_count(type)) {
        return node_error(value, "%s and takes a list of %zu %s%s, but it is given %s", state_type(reader, type),
                          part_count(type), type.elements ? "element" : "column", part_count(type) == 1 ? "" : "s",
                          node_describe(value));
    }
    for (size_t i = 0; i < part_count(type); i++) {
        if (!read_value(reader, item_at(value, i), part_of(type))) {
            return false;
        }
    }
    return true;
}

const uint8_t *uniform_words_read(node value, const char *name, uniform_type type) {
    value_reader reader = { .name = name, .whole = type, .words.memory = node_context(value)->memory };
    return read_value(&reader, value, type) ? reader.words.data : NULL;
}

static bool scalar_fits(node value, scalar_type scalar) {
    if (scalar == SCALAR_BOOL || type_of(value) != NODE_NUMBER) {
        return scalar == SCALAR_BOOL && type_of(value) == NODE_BOOLEAN;
    }
    double number = node_number(value);
    return scalar == SCALAR_FLOAT ||
           (number == floor(number) && number >= (double)min_integer(scalar) && number <= (double)max_integer(scalar));
}

bool uniform_words_fit(node value, uniform_type type) {
    if (type_of(value) == NODE_STRING) {
        bool has_alpha = strlen(node_string(value)) == strlen("#rrggbbaa");
        return is_vector(type) && type.scalar == SCALAR_FLOAT && type.rows >= (has_alpha ? MAX_ROWS : 3);
    }
    if (type_of(value) != NODE_TABLE) {
        return is_vector(type) && type.rows == 1 && scalar_fits(value, type.scalar);
    }
    bool has_scalars = is_vector(type) || is_flat(value);
    bool fits = item_count(value) == (has_scalars ? uniform_word_count(type) : part_count(type));
    for (size_t i = 0; fits && i < item_count(value); i++) {
        node item = item_at(value, i);
        fits = has_scalars ? scalar_fits(item, type.scalar) : uniform_words_fit(item, part_of(type));
    }
    return fits;
}
