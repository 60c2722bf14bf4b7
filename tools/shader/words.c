#include "shader/words.h"

#include <string.h>

static bool is_word_character(char character) {
    return (character >= 'a' && character <= 'z') || (character >= 'A' && character <= 'Z') ||
           (character >= '0' && character <= '9') || character == '_';
}

size_t word_length(const char *text) {
    size_t length = 0;
    while (is_word_character(text[length])) {
        length++;
    }
    return length;
}

bool word_is(const char *text, const char *word) {
    size_t length = strlen(word);
    return strncmp(text, word, length) == 0 && !is_word_character(text[length]);
}

const char *word_find(const char *text, const char *word) {
    if (!is_word_character(*word)) {
        return *word ? strstr(text, word) : NULL;
    }
    for (const char *found = strstr(text, word); found; found = strstr(found + 1, word)) {
        if ((found == text || !is_word_character(found[-1])) && word_is(found, word)) {
            return found;
        }
    }
    return NULL;
}

bool text_declares(const char *text, const char *name) {
    int depth = 0;
    char before = ';';
    for (const char *at = text; *at; at = skip_word(at)) {
        if (depth == 0 && (is_word_character(before) || before == ',' || before == ']') && word_is(at, name) &&
            !word_length(skip_word(at) + strspn(skip_word(at), " \n"))) {
            return true;
        }
        depth += (*at == '(' || *at == '{') - (*at == ')' || *at == '}');
        before = *at == ' ' || *at == '\n' ? before : *at;
    }
    return false;
}

const char *directive_of(const char *line) {
    return *line == '#' ? skip_blanks(line + 1) : "";
}

bool directive_is_condition(const char *line) {
    const char *directive = directive_of(line);
    return strncmp(directive, "if", strlen("if")) == 0 || word_is(directive, "elif");
}

const char *skip_word(const char *text) {
    size_t length = word_length(text);
    return text + (length ? length : 1);
}

const char *skip_blanks(const char *text) {
    return text + strspn(text, " \t");
}
