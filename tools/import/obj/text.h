// The words of OBJ and MTL files. A line may go on after a backslash, but a comment never does.
#pragma once

#include "base/numeral.h"
#include "import/obj/obj.h"

static inline bool obj_is_blank(char letter) {
    return letter == ' ' || letter == '\t' || letter == '\f' || letter == '\v';
}

// The text ends in a NUL.
static inline bool obj_ends_line(char letter) {
    return letter == '\n' || letter == '\r' || letter == '\0';
}

// What follows a backslash that continues the line, or NULL if there is none at `at`.
const char *obj_after_continuation(const char *at);

static inline bool obj_ends_word(const char *at) {
    return obj_is_blank(*at) || obj_ends_line(*at) || *at == '#' || (*at == '\\' && obj_after_continuation(at));
}

// Steps to the next word. False at the end of the statement.
static inline bool obj_find_word(const char **at) {
    for (;;) {
        while (obj_is_blank(**at)) {
            ++*at;
        }
        const char *after = **at == '\\' ? obj_after_continuation(*at) : NULL;
        if (!after) {
            return !obj_ends_line(**at) && **at != '#';
        }
        *at = after;
    }
}

static inline void obj_skip_word(const char **at) {
    while (!obj_ends_word(*at)) {
        ++*at;
    }
}

// Steps over a word if it is one of obj_keywords. Gives OBJ_ARRAY_END for any other.
static inline obj_array obj_take_element_keyword(const char **at) {
    const char *word = *at;
    if (word[0] != 'v' && word[0] != 'V') {
        return OBJ_ARRAY_END;
    }
    obj_array array = word[1] == 't' || word[1] == 'T'   ? OBJ_UV
                      : word[1] == 'n' || word[1] == 'N' ? OBJ_NORMAL
                                                         : OBJ_POSITION;
    const char *end = word + (array == OBJ_POSITION ? 1 : 2);
    *at = obj_ends_word(end) ? end : word;
    return *at == end ? array : OBJ_ARRAY_END;
}

// Steps over a word if it is `keyword`, in any case.
bool obj_take_keyword(const char **at, const char *keyword);

// Steps over a word if it is a number. It may have a decimal comma, and may be infinite or NaN.
bool obj_take_number(const char **at, double *number);

// The rest of the line, less any comment. 3ds Max numbers its materials as in "Material #25", which is not one.
const char *obj_take_name(const char **at, arena *memory);

// The start of the next line.
const char *obj_next_line(const char *at);
