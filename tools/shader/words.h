// The little of GLSL's spelling that Kiln needs to know for itself.
#pragma once

#include <stdbool.h>
#include <stddef.h>

// The length of the name or number at `text`; 0 if there is none.
size_t word_length(const char *text);
// Whether `text` begins with `word`, and not with a longer name.
bool word_is(const char *text, const char *word);
// The first `word` that is not part of a longer name, or NULL. It may be an operator too.
const char *word_find(const char *text, const char *word);
// Whether the name stands outside all brackets, after a type or a comma, and is not itself a type.
bool text_declares(const char *text, const char *name);
// The text after a line's '#', or "" if it is no directive.
const char *directive_of(const char *line);
// Whether the line is an #if, #ifdef, #ifndef or #elif.
bool directive_is_condition(const char *line);
// Past the word at `text`, or past one character if there is none.
const char *skip_word(const char *text);
const char *skip_blanks(const char *text);
