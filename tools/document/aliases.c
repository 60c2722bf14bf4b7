#include "document/aliases.h"

#include "base/suggest.h"
#include "document/fields.h"
#include "document/rules.h"

static void read_group(alias_group *group, node keys, arena *memory) {
    size_t key_count = 0;
    get_map(keys, &key_count);
    for (size_t i = 0; i < key_count; i++) {
        node spellings = field_at(keys, i);
        bool is_single = type_of(spellings) == NODE_STRING;
        size_t count = is_single;
        if (!is_single) {
            get_list(spellings, &count);
        }
        for (size_t j = 0; j < count; j++) {
            alias_rule rule = { .name = field_key(keys, i) };
            if (get_string(is_single ? spellings : item_at(spellings, j), &rule.alias)) {
                *ARENA_PUSH(memory, group) = rule;
            }
        }
    }
}

static void report_unknown_group(const alias_groups *groups, node keys, const char *name) {
    node_key_error(keys, "unknown group of keys '%s'%s", name,
                   HINT_AMONG(node_context(keys)->memory, name, groups->items, groups->count, ""));
}

void aliases_read(alias_groups *groups, node aliases, bool may_add_groups) {
    size_t count = 0;
    get_map(aliases, &count);
    for (size_t i = 0; i < count; i++) {
        arena *memory = node_context(aliases)->memory;
        const char *name = field_key(aliases, i);
        alias_group *group = aliases_find_group(groups, name);
        if (!group && may_add_groups) {
            group = ARENA_PUSH(memory, groups);
            *group = (alias_group){ .name = name };
        }
        if (group) {
            read_group(group, field_at(aliases, i), memory);
        } else {
            report_unknown_group(groups, field_at(aliases, i), name);
        }
    }
}

void aliases_describe(const alias_groups *groups, buffer *out) {
    for (size_t i = 0; i < groups->count; i++) {
        const alias_group *group = &groups->items[i];
        put_string(out, group->name);
        put_u64(out, group->count);
        for (size_t j = 0; j < group->count; j++) {
            put_string(out, group->items[j].name);
            put_string(out, group->items[j].alias);
        }
    }
}
