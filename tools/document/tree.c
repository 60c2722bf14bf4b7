#include "document/tree.h"

#include <stdlib.h>
#include <string.h>

enum {
    FIRST_BLOCK_CELLS = 64,
    LARGEST_BLOCK_CELLS = 1 << 21,
    LONG_LIST_CELLS = 1 << 15,
    BUCKET_SEARCH_LENGTH = 8, // a key list that is further back is made again, which costs only memory
};

int compare_spans(text_span first, text_span second) {
    int order = memcmp(first.text, second.text, first.size < second.size ? first.size : second.size);
    return order ? order : (first.size > second.size) - (first.size < second.size);
}

static void keep_block(tree_builder *tree, cell *cells, size_t count) {
    document *owner = tree->owner;
    os_enter(&owner->monitor);
    *ARENA_PUSH(owner->context->memory, &owner->blocks) = (struct tree_block){ cells, count };
    os_leave(&owner->monitor);
}

static void keep_key_list(document *owner, key_list *keys) {
    os_enter(&owner->monitor);
    keys->index = (uint32_t)owner->key_lists.count;
    *ARENA_PUSH(owner->context->memory, &owner->key_lists) = keys;
    os_leave(&owner->monitor);
}

void tree_add_block(tree_builder *tree, size_t min_cells) {
    size_t count = tree->block_cells > min_cells ? tree->block_cells : min_cells;
    if (tree->block_cells < LARGEST_BLOCK_CELLS) {
        tree->block_cells *= 2;
    }
    tree->next = arena_allocate(tree->memory, count * sizeof(cell));
    tree->end = tree->next + count;
    keep_block(tree, tree->next, count);
}

void tree_join(tree_builder *tree, document *owner, arena *memory) {
    memset(tree, 0, offsetof(tree_builder, levels));
    tree->owner = owner;
    tree->memory = memory;
    tree->block_cells = FIRST_BLOCK_CELLS;
    tree_add_block(tree, 0);
}

void tree_start(tree_builder *tree, document *owner) {
    owner->key_lists.count = 0;
    *ARENA_PUSH(owner->context->memory, &owner->key_lists) = NULL;
    tree_join(tree, owner, owner->context->memory);
}

void tree_grow_items(tree_builder *tree, open_table *table) {
    table->cells.items =
        arena_make_room(tree->memory, table->cells.items, table->cells.count, &table->cells.capacity, sizeof(cell));
}

open_table *tree_open(tree_builder *tree, size_t depth) {
    while (tree->deepest <= depth) {
        tree->levels[tree->deepest++] = (open_table){ 0 };
    }
    open_table *table = &tree->levels[depth];
    table->cells.count = 0;
    table->fields.count = 0;
    tree_add_item(tree, table, (cell){ 0 });
    return table;
}

static size_t bucket_of(const open_table *table) {
    size_t hash = 0;
    for (size_t i = 0; i < table->fields.count; i++) {
        text_span key = table->fields.items[i].key;
        hash = hash * 31 + (key.size ? key.size * 7 + (uint8_t)key.text[key.size - 1] : 0);
    }
    return hash % KEY_LIST_BUCKETS;
}

static bool has_keys(const open_table *table, const key_list *keys) {
    if (keys->count != table->fields.count) {
        return false;
    }
    for (size_t i = 0; i < keys->count; i++) {
        text_span key = table->fields.items[i].key;
        text_span known = keys->written[i].text;
        if (key.size != known.size ||
            (key.text != keys->written[i].first_seen && memcmp(key.text, known.text, key.size) != 0)) {
            return false;
        }
    }
    return true;
}

static int compare_written_keys(const void *first, const void *second) {
    return compare_spans((*(written_key *const *)first)->text, (*(written_key *const *)second)->text);
}

// NULL if a key is given twice.
static key_list *make_key_list(tree_builder *tree, const open_table *table) {
    size_t count = table->fields.count;
    key_list *keys = ARENA_NEW(tree->memory, key_list, 1);
    keys->count = count;
    keys->sorted = ARENA_NEW(tree->memory, const char *, count);
    keys->written = ARENA_NEW(tree->memory, written_key, count);
    written_key **order = ARENA_NEW(tree->memory, written_key *, count);
    for (size_t i = 0; i < count; i++) {
        text_span key = table->fields.items[i].key;
        keys->written[i].text = (text_span){ arena_copy(tree->memory, key.text, key.size), key.size };
        keys->written[i].first_seen = key.text;
        order[i] = &keys->written[i];
    }
    qsort(order, count, sizeof(written_key *), compare_written_keys);
    for (size_t i = 0; i < count; i++) {
        if (i > 0 && compare_spans(order[i - 1]->text, order[i]->text) == 0) {
            return NULL;
        }
        order[i]->rank = i;
        keys->sorted[i] = order[i]->text.text;
    }
    keep_key_list(tree->owner, keys);
    return keys;
}

static const key_list *intern_keys(tree_builder *tree, const open_table *table) {
    const key_list **bucket = &tree->buckets[bucket_of(table)];
    const key_list *known = *bucket;
    for (int tries = 0; known && tries < BUCKET_SEARCH_LENGTH; tries++, known = known->next_in_bucket) {
        if (has_keys(table, known)) {
            return known;
        }
    }
    key_list *keys = make_key_list(tree, table);
    if (keys) {
        keys->next_in_bucket = *bucket;
        *bucket = keys;
    }
    return keys;
}

// Gives the header and the items their final home, with room for the fields after them.
static cell *store_items(tree_builder *tree, open_table *table) {
    size_t count = table->cells.count + table->fields.count;
    if (count >= LONG_LIST_CELLS) {
        cell *cells =
            arena_resize(tree->memory, table->cells.items, table->cells.capacity * sizeof(cell), count * sizeof(cell));
        keep_block(tree, cells, count);
        table->cells.items = NULL;
        table->cells.capacity = 0;
        return cells;
    }
    cell *cells = tree_reserve(tree, count);
    tree->next += count;
    for (size_t i = 1; i < table->cells.count; i++) {
        cells[i] = table->cells.items[i];
    }
    return cells;
}

bool tree_close(tree_builder *tree, open_table *table, cell *result) {
    const key_list *keys = NULL;
    if (table->fields.count > 0) {
        keys = table->last_keys && has_keys(table, table->last_keys) ? table->last_keys : intern_keys(tree, table);
        table->last_keys = keys;
        if (!keys) {
            return false;
        }
    }
    cell *cells = store_items(tree, table);
    cells[0].header.item_count = (uint32_t)(table->cells.count - 1);
    cells[0].header.key_list = keys ? keys->index : 0;
    for (size_t i = 0; keys && i < keys->count; i++) {
        cells[table->cells.count + keys->written[i].rank] = table->fields.items[i].value;
    }
    *result = tagged_cell(TAG_TABLE, (uintptr_t)cells);
    return true;
}
