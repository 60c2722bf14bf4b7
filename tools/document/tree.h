// How a document is stored and put together. Only tools/document/ and its tests include this.
#pragma once

#include "document/document.h"
#include "os/threads.h"

enum {
    DOCUMENT_MAX_DEPTH = 64,
    SHORT_LIST_MAX = 7,
    KEY_LIST_BUCKETS = 64,
};

// Every value is eight bytes: a number, or a NaN whose top 16 bits are a tag and whose other 48 are a pointer.
//
// A table points at a header cell, then its items, then its fields' values. The keys are stored once for all tables
// that have the same ones. A short list has no header: its length is in the low three bits of the pointer.
typedef union cell {
    double number;
    uint64_t bits;
    struct {
        uint32_t item_count, key_list;
    } header;
} cell;

typedef enum {
    TAG_BOOLEAN = 0xFFF9,
    TAG_STRING,
    TAG_SHORT_LIST,
    TAG_TABLE,
    TAG_MISTAKE, // points to the message
} cell_tag;

typedef struct {
    const char *text;
    size_t size;
} text_span;

typedef struct {
    text_span text;         // with a NUL after it
    const char *first_seen; // the same address again means the same key
    size_t rank;            // among the sorted keys
} written_key;

typedef struct key_list {
    size_t count;
    const char **sorted;
    written_key *written; // in the order that the keys were given
    uint32_t index;
    const struct key_list *next_in_bucket;
} key_list;

// One step down from a table: to a field, or to an item when `key` is NULL.
typedef struct {
    const char *key;
    size_t index;
} path_step;

typedef struct {
    path_step steps[DOCUMENT_MAX_DEPTH + 1];
    size_t count;
} value_path;

// A name that a literal source gave to a value.
typedef struct {
    text_span name;
    const char *at; // of the value
    cell value;
    bool holds_named_table;
    bool is_spent; // a table may be used once, so that the tree shares nothing
} literal_name;

typedef struct document {
    build_context *context;
    source_file file;
    cell root;
    os_monitor monitor; // over these two lists, and the context's memory that they grow on
    LIST_OF(const key_list *) key_lists;
    struct {
        struct tree_block {
            cell *cells;
            size_t count;
        } * items;
        size_t count, capacity;
    } blocks;

    LIST_OF(literal_name) names;
    const char *result; // where a literal's returned value stands

    bool keeps_mistakes, has_mistakes; // see document_load_exported
    bool computed;
    struct sandbox *trace; // a second run of a computed source, made when a place is first asked for
    size_t reported[SEVERITY_NOTE];
    bool last_report_dropped;
} document;

// A table that is still being given its contents.
typedef struct {
    LIST_OF(cell) cells; // the first is kept for the header, so that a long list need not be copied
    struct {
        struct open_field {
            text_span key; // borrowed until the table is closed
            cell value;
        } * items;
        size_t count, capacity;
    } fields;
    const key_list *last_keys; // of the table before this one at its depth
} open_table;

typedef struct {
    document *owner;
    arena *memory;
    cell *next, *end; // what is left of the newest block
    size_t block_cells;
    size_t deepest; // how many of `levels` have been set up
    const key_list *buckets[KEY_LIST_BUCKETS];
    open_table levels[DOCUMENT_MAX_DEPTH];
} tree_builder;

void tree_start(tree_builder *tree, document *owner);
// Starts one more builder of the same tree, for another thread. Its `memory` must then join the context's.
void tree_join(tree_builder *tree, document *owner, arena *memory);
// Needs depth < DOCUMENT_MAX_DEPTH, and the table that was last opened at that depth to be closed.
open_table *tree_open(tree_builder *tree, size_t depth);
// False if two fields have one key.
bool tree_close(tree_builder *tree, open_table *table, cell *result);
void tree_add_block(tree_builder *tree, size_t min_cells);
void tree_grow_items(tree_builder *tree, open_table *table);

static inline void tree_add_item(tree_builder *tree, open_table *table, cell value) {
    if (table->cells.count == table->cells.capacity) {
        tree_grow_items(tree, table);
    }
    table->cells.items[table->cells.count++] = value;
}

static inline void tree_add_field(tree_builder *tree, open_table *table, text_span key, cell value) {
    if (table->fields.count == table->fields.capacity) {
        table->fields.items = arena_make_room(tree->memory, table->fields.items, table->fields.count,
                                              &table->fields.capacity, sizeof *table->fields.items);
    }
    table->fields.items[table->fields.count++] = (struct open_field){ key, value };
}

// Room for `count` cells at tree->next. Move that on to keep them.
static inline cell *tree_reserve(tree_builder *tree, size_t count) {
    if ((size_t)(tree->end - tree->next) < count) {
        tree_add_block(tree, count);
    }
    return tree->next;
}

static inline cell tagged_cell(cell_tag tag, uintptr_t payload) {
    return (cell){ .bits = (uint64_t)tag << 48 | payload };
}

static inline const void *cell_pointer(cell value) {
    return (const void *)(uintptr_t)(value.bits & 0xFFFFFFFFFFF8); // NOLINT(performance-no-int-to-ptr)
}

typedef struct {
    const cell *items; // the fields' values follow them
    size_t item_count;
    const key_list *keys; // NULL when there are no fields
} table_view;

// Empty for what is not a table.
static inline table_view view_table(node value) {
    uint64_t tag = value.cell ? value.cell->bits >> 48 : 0;
    if (tag == TAG_SHORT_LIST) {
        return (table_view){ cell_pointer(*value.cell), value.cell->bits & SHORT_LIST_MAX, NULL };
    }
    if (tag != TAG_TABLE) {
        return (table_view){ 0 };
    }
    const cell *first = cell_pointer(*value.cell);
    return (table_view){ first + 1, first->header.item_count, value.owner->key_lists.items[first->header.key_list] };
}

// Byte order, with a prefix first.
int compare_spans(text_span first, text_span second);
