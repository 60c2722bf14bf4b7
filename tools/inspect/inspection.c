#include "inspect/inspection.h"

#include <ctype.h>
#include <string.h>

const char *const stage_words[STAGE_END] = { [STAGE_VERTEX] = "vertex", [STAGE_FRAGMENT] = "fragment" };

void name_values(inspection *how, const char *label, const char *const *names, size_t count) {
    if (how->named_count < MAX_NAMED_FIELDS) {
        how->named[how->named_count++] = (named_field){ label, names, count };
    }
}

void put_line(buffer *out, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *text = arena_format_list(out->memory, format, arguments);
    va_end(arguments);
    for (const uint8_t *at = (const uint8_t *)text; *at; at++) {
        put_u8(out, iscntrl(*at) ? '?' : *at);
    }
    put_u8(out, '\n');
}

const char *vector_text(const buffer *out, const float *values, size_t count) {
    buffer text = { .memory = out->memory };
    put_text(&text, "{ ");
    put_float_list(&text, values, count);
    put_text(&text, " }");
    return buffer_text(&text);
}

void json_bounds(json_writer *json, const float minimum[3], const float maximum[3]) {
    json_begin_object(json, "bounds");
    json_floats(json, "min", minimum, 3);
    json_floats(json, "max", maximum, 3);
    json_end_object(json);
}

const char *next_name(const char **names) {
    const char *name = *names;
    *names += strlen(name) + 1;
    return name;
}
