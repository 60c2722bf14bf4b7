#include "builders/string_table.h"

string_table string_table_start(arena *memory) {
    string_table table = { .bytes.memory = memory };
    put_string(&table.bytes, "");
    return table;
}

uint32_t string_table_add(string_table *table, const char *text) {
    uint32_t offset = *text ? name_map_number(table->bytes.memory, &table->offsets, text, table->bytes.size) : 0;
    if (offset == table->bytes.size) {
        put_string(&table->bytes, text);
    }
    return offset;
}
