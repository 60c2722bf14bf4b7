#include "builders/scene/properties.h"

#include "document/fields.h"

#include <string.h>

scene_list read_names(node names, string_table *strings, buffer *scratch) {
    size_t count = 0;
    if (!node_exists(names) || !get_list(names, &count)) {
        return (scene_list){ 0 };
    }
    scratch->size = 0;
    for (size_t i = 0; i < count; i++) {
        const char *name = "";
        get_string(item_at(names, i), &name);
        put_u32(scratch, string_table_add(strings, name));
    }
    return (scene_list){ (uint32_t)count, buffer_span(scratch) };
}

static void put_double(buffer *out, double number) {
    uint64_t bits;
    number += 0.0; // never -0
    memcpy(&bits, &number, sizeof bits);
    put_u64(out, bits);
}

static void put_number(buffer *out, node value) {
    double number = 0;
    get_number(value, &number);
    put_double(out, number);
}

static void put_value(buffer *out, node value, string_table *strings) {
    if (type_of(value) == NODE_BOOLEAN) {
        put_u8(out, PROPERTY_BOOLEAN);
        put_double(out, node_boolean(value));
    } else if (type_of(value) == NODE_NUMBER) {
        put_u8(out, PROPERTY_NUMBER);
        put_number(out, value);
    } else if (type_of(value) == NODE_STRING) {
        put_u8(out, PROPERTY_STRING);
        put_u32(out, string_table_add(strings, node_string(value)));
    } else if (field_count(value) > 0) {
        node_error(value, "expected a number, a string, a boolean or a list of numbers, but found %s",
                   node_describe(value));
    } else {
        put_u8(out, PROPERTY_LIST);
        put_u32(out, (uint32_t)item_count(value));
        for (size_t i = 0; i < item_count(value); i++) {
            put_number(out, item_at(value, i));
        }
    }
}

static void put_imported(buffer *out, const imported_property *property, string_table *strings) {
    put_u32(out, string_table_add(strings, property->name));
    put_u8(out, (uint8_t)property->type);
    if (property->type == PROPERTY_STRING) {
        put_u32(out, string_table_add(strings, property->text));
    } else if (property->type == PROPERTY_LIST) {
        put_u32(out, (uint32_t)property->count);
    }
    for (size_t i = 0; i < property->count; i++) {
        put_double(out, property->numbers[i]);
    }
}

scene_list read_properties(node properties, const level_node *base, string_table *strings, buffer *scratch) {
    size_t count = 0;
    if (!get_map(properties, &count)) {
        return (scene_list){ 0 };
    }
    scratch->size = 0;
    for (size_t i = 0; i < count; i++) {
        put_u32(scratch, string_table_add(strings, field_key(properties, i)));
        put_value(scratch, field_at(properties, i), strings);
    }
    for (size_t i = 0; base && i < base->property_count; i++) {
        if (!node_exists(field_named(properties, base->properties[i].name))) {
            put_imported(scratch, &base->properties[i], strings);
            count++;
        }
    }
    return (scene_list){ (uint32_t)count, buffer_span(scratch) };
}
