#include "builders/hidden_nodes.h"

#include "base/suggest.h"
#include "document/fields.h"

#include <stdlib.h>
#include <string.h>

static bool mark_nodes(const char *name, text_list nodes, bool *hidden) {
    char *end = NULL;
    unsigned long long number = name[0] == '#' ? strtoull(name + 1, &end, 10) : 0;
    if (number >= 1 && number <= nodes.count && !*end) {
        return hidden[number - 1] = true;
    }
    bool found = false;
    for (size_t i = 0; *name && i < nodes.count; i++) {
        if (strcmp(nodes.items[i], name) == 0) {
            found = hidden[i] = true;
        }
    }
    return found;
}

static bool report_unknown_node(node item, const char *name, text_list nodes, const char *model) {
    return node_error(
        item, "%s has no node named '%s'%s", model, name,
        HINT_AMONG(node_context(item)->memory, name, nodes.items, nodes.count, "; 'kiln inspect' lists them"));
}

const bool *read_hidden_nodes(node list, text_list nodes, const char *model) {
    bool *hidden = ARENA_NEW(node_context(list)->memory, bool, nodes.count + 1);
    size_t count = 0;
    bool good = get_list(list, &count);
    for (size_t i = 0; i < count; i++) {
        node item = item_at(list, i);
        const char *name = NULL;
        good &= get_string(item, &name) &&
                (mark_nodes(name, nodes, hidden) || report_unknown_node(item, name, nodes, model));
    }
    return good ? hidden : NULL;
}
