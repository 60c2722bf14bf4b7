#include "base/lookup.h"

#include <string.h>

size_t find_name_index(const void *items, size_t count, size_t item_size, const char *name) {
    size_t index = 0;
    while (index < count && compare_named((const char *)items + index * item_size, (const void *)&name) != 0) {
        index++;
    }
    return index;
}

int compare_named(const void *first, const void *second) {
    return strcmp(*(const char *const *)first, *(const char *const *)second);
}

int compare_ranked(const void *first, const void *second) {
    const ranked *left = first, *right = second;
    if (left->key != right->key) {
        return left->key > right->key ? -1 : 1;
    }
    return left->index < right->index ? -1 : 1;
}

int compare_floats(const void *first, const void *second) {
    float left = *(const float *)first, right = *(const float *)second;
    return (left > right) - (left < right);
}
