// The positions, UVs and normals of an OBJ file.
#include "base/numeral.h"
#include "import/obj/obj.h"
#include "import/obj/text.h"

#include <float.h>

enum {
    MAX_NUMBERS = 7 // a position and an RGBA colour
};

typedef struct {
    obj_array array;
    size_t count;
    double values[MAX_NUMBERS];
    const char *words[MAX_NUMBERS]; // where each stands in the file
} statement;

static void note_bad_number(obj_elements *elements, obj_array array, const char *word, const char *complaint) {
    *ARENA_PUSH(&elements->memory, &elements->bad_numbers) =
        (obj_bad_number){ word, complaint, array, elements->arrays[array].count + 1 };
}

static bool read_numbers(obj_elements *elements, const char **at, statement *line) {
    for (; obj_find_word(at); line->count++) {
        const char *word = *at;
        if (line->count == MAX_NUMBERS) {
            elements->mistake = obj_bad_word(&elements->memory, word, "is one word too many");
            return false;
        }
        double *value = &line->values[line->count];
        line->words[line->count] = word;
        const char *end = scan_numeral(word, value);
        if (end && *end != '#' && obj_ends_word(end)) {
            *at = end;
        } else if (!obj_take_number(at, value)) {
            *value = 0;
            note_bad_number(elements, line->array, word, "is not a number");
            obj_skip_word(at);
        }
    }
    return true;
}

// A normal that is not finite becomes zero, and is generated later.
static float finite_value(obj_elements *elements, const statement *line, size_t index) {
    if (fabs(line->values[index]) <= FLT_MAX) {
        return (float)line->values[index];
    }
    if (line->array != OBJ_NORMAL) {
        note_bad_number(elements, line->array, line->words[index], "is infinite or not a number");
    }
    return 0;
}

static void add_color(obj_elements *elements, const statement *line) {
    while (elements->colors.count < elements->arrays[OBJ_POSITION].count) {
        *ARENA_PUSH(&elements->memory, &elements->colors) = OBJ_NO_COLOR;
    }
    obj_color color = OBJ_NO_COLOR;
    for (size_t i = 3; i < line->count; i++) {
        color.rgba[i - 3] = finite_value(elements, line, i);
    }
    *ARENA_PUSH(&elements->memory, &elements->colors) = color;
}

static bool read_element(obj_elements *elements, const char **at, const char *keyword, obj_array array) {
    static const char *const needs[OBJ_ARRAY_END] = { "3 numbers, and then may have a w or a colour", "1 to 3 numbers",
                                                      "3 numbers" };
    statement line;
    line.array = array;
    line.count = 0;
    if (!read_numbers(elements, at, &line)) {
        return false;
    }
    if (line.count < (array == OBJ_UV ? 1U : 3U) || (array == OBJ_POSITION && line.count == 5)) {
        elements->mistake = (obj_mistake){ keyword, arena_format(&elements->memory, "a '%s' needs %s, but this has %zu",
                                                                 obj_keywords[array], needs[array], line.count) };
        return false;
    }
    obj_vector vector = { 0 };
    for (size_t i = 0; i < 3 && i < line.count; i++) {
        if (array == OBJ_POSITION && line.count == 4) {
            line.values[i] /= line.values[3];
        }
        vector.xyz[i] = finite_value(elements, &line, i);
    }
    if (array == OBJ_POSITION && line.count > 4) {
        add_color(elements, &line);
    }
    *ARENA_PUSH(&elements->memory, &elements->arrays[array]) = vector;
    return true;
}

void obj_read_elements(const source_file *file, obj_elements *elements) {
    for (const char *at = file->text; at < file->text + file->size; at = obj_next_line(at)) {
        obj_find_word(&at);
        const char *keyword = at;
        obj_array array = obj_take_element_keyword(&at);
        if (array != OBJ_ARRAY_END && !read_element(elements, &at, keyword, array)) {
            return;
        }
    }
}
