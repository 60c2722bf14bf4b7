#include "base/suggestion.h"

#include <ctype.h>
#include <stdbool.h>
#include <string.h>
#include <strings.h>

enum {
    LONGEST_NAME = 255,
    MAX_EDITS = 3,
    SHORTEST_START = 4,
};

static size_t smaller(size_t first, size_t second) {
    return first < second ? first : second;
}

static bool same_letter(char first, char second) {
    return tolower((unsigned char)first) == tolower((unsigned char)second);
}

// Insertions, deletions, changes and swaps of neighbours, ignoring case. Anything above `limit` may be given as more.
static size_t edit_distance(const char *from, size_t from_length, const char *to, size_t to_length, size_t limit) {
    // Paths mostly share their folder and their extension.
    for (; from_length > 0 && to_length > 0 && *from == *to; from++, to++) {
        from_length--;
        to_length--;
    }
    while (from_length > 0 && to_length > 0 && from[from_length - 1] == to[to_length - 1]) {
        from_length--;
        to_length--;
    }
    size_t rows[3][LONGEST_NAME + 1];
    for (size_t j = 0; j <= to_length; j++) {
        rows[0][j] = j;
    }
    for (size_t i = 1; i <= from_length; i++) {
        size_t *row = rows[i % 3];
        const size_t *above = rows[(i - 1) % 3];
        size_t least = row[0] = i;
        for (size_t j = 1; j <= to_length; j++) {
            row[j] = smaller(smaller(above[j], row[j - 1]) + 1, above[j - 1] + !same_letter(from[i - 1], to[j - 1]));
            if (i > 1 && j > 1 && same_letter(from[i - 1], to[j - 2]) && same_letter(from[i - 2], to[j - 1])) {
                row[j] = smaller(row[j], rows[(i - 2) % 3][j - 2] + 1);
            }
            least = smaller(least, row[j]);
        }
        if (least > limit) {
            return least;
        }
    }
    return rows[from_length % 3][to_length];
}

// Whether `part` is `whole` less a prefix such as "g_" or a folder, or less an extension.
static bool is_part_of(const char *part, size_t part_length, const char *whole, size_t whole_length) {
    if (part_length < 3 || part_length >= whole_length) {
        return false;
    }
    const char *tail = whole + whole_length - part_length;
    return (strchr("_/", tail[-1]) && strcasecmp(tail, part) == 0) ||
           (whole[part_length] == '.' && strncasecmp(whole, part, part_length) == 0);
}

// Whether `part` is the start of `whole` and at least half of it, as a name is that was left unfinished.
static bool is_start_of(const char *part, size_t part_length, const char *whole, size_t whole_length) {
    return part_length >= SHORTEST_START && part_length < whole_length && 2 * part_length >= whole_length &&
           strncasecmp(whole, part, part_length) == 0;
}

void suggestion_offer(suggestion *search, const char *candidate) {
    size_t wrong_length = strlen(search->wrong);
    size_t length = strlen(candidate);
    if (wrong_length > LONGEST_NAME || length > LONGEST_NAME) {
        return;
    }
    size_t limit = smaller(MAX_EDITS, (wrong_length + 2) / 3);
    size_t distance = limit + 1;
    if (is_part_of(search->wrong, wrong_length, candidate, length) ||
        is_part_of(candidate, length, search->wrong, wrong_length) ||
        is_start_of(search->wrong, wrong_length, candidate, length)) {
        distance = 1;
    } else if (length <= wrong_length + limit && wrong_length <= length + limit) {
        distance =
            edit_distance(search->wrong, wrong_length, candidate, length, search->best ? search->distance : limit);
    }
    if (distance > limit) {
        return;
    }
    if (!search->best || distance < search->distance ||
        (distance == search->distance && strcmp(candidate, search->best) < 0)) {
        search->best = candidate;
        search->distance = distance;
    }
}
