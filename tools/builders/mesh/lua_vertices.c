// Vertices in every layout that exporters write: a record for each, bare positions, parallel arrays and flat arrays.
#include "builders/mesh/lua_mesh.h"

#include <float.h>
#include <math.h>
#include <string.h>

enum {
    MAX_COMPONENTS = 4
};

// A vertex may spell out its components in place of an attribute: { x = 0, y = 1, u = 0.5, v = 1 }.
static const char *const vertex_keys[] = { "position", "normal", "uv", "color", "x", "y", "z", "w", "nx",
                                           "ny",       "nz",     "u",  "v",     "r", "g", "b", "a" };

enum {
    VERTEX_KEY_COUNT = sizeof vertex_keys / sizeof *vertex_keys
};

static const struct {
    size_t least, most, stored;
    size_t first_key, key_count; // of its components in vertex_keys
    float defaults[MAX_COMPONENTS];
} attributes[MESH_ATTRIBUTE_COUNT] = {
    [ATTRIBUTE_POSITION] = { 2, 4, 3, 4, 4, { 0, 0, 0, 1 } },
    [ATTRIBUTE_NORMAL] = { 3, 4, 3, 8, 3, { 0, 0, 0, 0 } },
    [ATTRIBUTE_UV] = { 2, 3, 2, 11, 2, { 0, 0, 0, 0 } },
    [ATTRIBUTE_COLOR] = { 3, 4, 4, 13, 4, { 1, 1, 1, 1 } },
};

typedef struct {
    lua_mesh *source;
    geometry *mesh;
    arena *memory;
    field_set record_keys;
    field_set component_keys[MESH_ATTRIBUTE_COUNT];
    node bright_color; // the first that suggests a range of 255
} vertex_reader;

// One attribute of one vertex, on its way into the mesh.
typedef struct {
    vertex_attribute attribute;
    node origin;
    float values[MAX_COMPONENTS];
    size_t count; // that the source gave as numbers
} tuple;

static tuple start_tuple(vertex_attribute attribute, node origin) {
    tuple result = { attribute, origin, .count = 0 };
    memcpy(result.values, attributes[attribute].defaults, sizeof result.values);
    return result;
}

static size_t offset_of(const geometry *mesh, vertex_attribute attribute) {
    static const size_t offsets[] = { VERTEX_POSITION, VERTEX_NORMAL, VERTEX_UV };
    return attribute == ATTRIBUTE_COLOR ? geometry_color_offset(mesh) : offsets[attribute];
}

static bool divide_by_w(tuple *position) {
    for (size_t i = 0; i < 3; i++) {
        position->values[i] /= position->values[3];
        if (!isfinite(position->values[i])) {
            return node_error(position->origin, "a w of %g puts this position at infinity; a point's w is usually 1",
                              position->values[3]);
        }
    }
    return true;
}

static void scale_color(vertex_reader *reader, tuple *color) {
    int64_t range = reader->source->color_range;
    for (size_t i = 0; i < color->count; i++) {
        color->values[i] /= range ? (float)range : 1;
        bool looks_like_byte = !range && color->values[i] > 1 && color->values[i] == floorf(color->values[i]);
        if (looks_like_byte && !node_exists(reader->bright_color)) {
            reader->bright_color = color->origin;
        }
    }
}

static bool store(vertex_reader *reader, size_t vertex, tuple *value) {
    geometry *mesh = reader->mesh;
    vertex_attribute attribute = value->attribute;
    if (attribute == ATTRIBUTE_POSITION && value->values[3] != 1 && !divide_by_w(value)) {
        return false;
    }
    if (attribute == ATTRIBUTE_COLOR) {
        scale_color(reader, value);
    }
    if ((attribute == ATTRIBUTE_UV && !mesh->has_uv) || (attribute == ATTRIBUTE_COLOR && !mesh->has_color)) {
        // An attribute may first turn up at any vertex, and the others then get its default.
        geometry wider = *mesh;
        wider.has_uv |= attribute == ATTRIBUTE_UV;
        wider.has_color |= attribute == ATTRIBUTE_COLOR;
        geometry_rebuild(mesh, wider, NULL, reader->memory);
    }
    float *out = geometry_vertex(mesh, vertex) + offset_of(mesh, attribute);
    for (size_t i = 0; i < attributes[attribute].stored; i++) {
        out[i] = value->values[i];
    }
    return true;
}

// Takes `count` of a list's items, from `first` on.
static bool take_items(tuple *result, node list, const double *numbers, size_t first, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (fabs(numbers[first + i]) <= FLT_MAX) {
            result->values[i] = (float)numbers[first + i];
        } else if (!get_float(item_at(list, first + i), &result->values[i])) {
            return false;
        }
    }
    result->count = count;
    return true;
}

static bool take_list(tuple *result) {
    size_t count = 0;
    const double *numbers = item_numbers(result->origin, &count);
    size_t least = attributes[result->attribute].least;
    size_t most = attributes[result->attribute].most;
    if (count < least || count > most) {
        return node_error(result->origin, "a %s has %zu to %zu numbers, but this has %zu",
                          vertex_keys[result->attribute], least, most, count);
    }
    return take_items(result, result->origin, numbers, 0, count);
}

static bool take_named(tuple *result, const node *components) {
    const char *const *names = vertex_keys + attributes[result->attribute].first_key;
    for (size_t i = 0; i < attributes[result->attribute].key_count; i++) {
        bool required = i < attributes[result->attribute].least;
        if ((required && !require_field(result->origin, components[i], names[i], "0")) ||
            !get_float(components[i], &result->values[i])) {
            return false;
        }
        result->count = node_exists(components[i]) ? i + 1 : result->count;
    }
    return true;
}

static bool read_value(vertex_reader *reader, size_t vertex, vertex_attribute attribute, node value) {
    tuple result = start_tuple(attribute, value);
    node components[MAX_COMPONENTS];
    bool good = false;
    if (type_of(value) == NODE_TABLE && field_count(value) == 0) {
        good = take_list(&result);
    } else if (type_of(value) == NODE_TABLE) {
        good = read_fields(value, &reader->component_keys[attribute], components) && take_named(&result, components);
    } else if (attribute == ATTRIBUTE_COLOR) {
        good = get_color(value, result.values, NULL);
    } else {
        good = get_vector(value, attributes[attribute].least, attributes[attribute].most, result.values, NULL);
    }
    return good && store(reader, vertex, &result);
}

static node first_component(const node *fields, vertex_attribute attribute) {
    for (size_t i = 0; i < attributes[attribute].key_count; i++) {
        if (node_exists(fields[attributes[attribute].first_key + i])) {
            return fields[attributes[attribute].first_key + i];
        }
    }
    return (node){ 0 };
}

static bool read_record_attribute(vertex_reader *reader, size_t vertex, vertex_attribute attribute, node record,
                                  const node *fields) {
    node component = first_component(fields, attribute);
    bool in_items = attribute == ATTRIBUTE_POSITION && item_count(record) > 0;
    int ways = node_exists(fields[attribute]) + node_exists(component) + in_items;
    if (ways + node_exists(reader->source->arrays[attribute]) > 1) {
        return node_error(record, "this vertex's %s is given twice", vertex_keys[attribute]);
    }
    if (node_exists(fields[attribute])) {
        return read_value(reader, vertex, attribute, fields[attribute]);
    }
    if (ways == 0) {
        return attribute != ATTRIBUTE_POSITION || require_field(record, fields[attribute], "position", "{ 0, 1, 0 }");
    }
    tuple result = start_tuple(attribute, record);
    bool good = in_items ? take_list(&result) : take_named(&result, fields + attributes[attribute].first_key);
    return good && store(reader, vertex, &result);
}

static bool read_record(vertex_reader *reader, size_t vertex, node record) {
    node fields[VERTEX_KEY_COUNT];
    bool good = read_fields(record, &reader->record_keys, fields);
    for (vertex_attribute attribute = 0; good && attribute < MESH_ATTRIBUTE_COUNT; attribute++) {
        good = read_record_attribute(reader, vertex, attribute, record, fields);
    }
    return good;
}

static bool is_flat(node list) {
    return item_count(list) > 0 && type_of(item_at(list, 0)) == NODE_NUMBER;
}

static bool read_flat_array(vertex_reader *reader, vertex_attribute attribute, node list) {
    size_t count = 0;
    const double *numbers = item_numbers(list, &count);
    size_t vertex_count = reader->mesh->vertex_count;
    size_t width = count / vertex_count;
    if (count % vertex_count != 0 || width < attributes[attribute].least || width > attributes[attribute].most) {
        return node_error(list, "expected %zu to %zu numbers for each of the %zu vertices, but there are %zu in all",
                          attributes[attribute].least, attributes[attribute].most, vertex_count, count);
    }
    for (size_t i = 0; i < vertex_count; i++) {
        tuple result = start_tuple(attribute, item_at(list, i * width));
        if (!take_items(&result, list, numbers, i * width, width) || !store(reader, i, &result)) {
            return false;
        }
    }
    return true;
}

static bool read_array(vertex_reader *reader, vertex_attribute attribute, node list) {
    if (is_flat(list)) {
        return read_flat_array(reader, attribute, list);
    }
    if (item_count(list) != reader->mesh->vertex_count) {
        return node_error(list, "expected one item for each of the %zu vertices, but there are %zu",
                          reader->mesh->vertex_count, item_count(list));
    }
    bool good = true;
    for (size_t i = 0; good && i < reader->mesh->vertex_count; i++) {
        good = read_value(reader, i, attribute, item_at(list, i));
    }
    return good;
}

// Parallel arrays may stand inside `vertices` as well as beside it, and a flat `vertices` is one of positions.
static bool gather_arrays(lua_mesh *source) {
    node inner[MESH_ATTRIBUTE_COUNT];
    field_set keys = lua_mesh_keys(source, MESH_KEY_GROUP, vertex_keys, MESH_ATTRIBUTE_COUNT);
    if (!read_fields(source->vertices, &keys, inner)) {
        return false;
    }
    node *positions = &source->arrays[ATTRIBUTE_POSITION];
    for (size_t i = 0; i < MESH_ATTRIBUTE_COUNT; i++) {
        if (node_exists(inner[i]) && node_exists(source->arrays[i])) {
            return node_key_error(inner[i], "each vertex's %s is given twice", vertex_keys[i]);
        }
        source->arrays[i] = node_exists(inner[i]) ? inner[i] : source->arrays[i];
        size_t count = 0;
        if (!get_list(source->arrays[i], &count)) {
            return false;
        }
        // Some exporters write an empty array for an attribute that the model lacks.
        source->arrays[i] = count > 0 ? source->arrays[i] : (node){ 0 };
    }
    if (node_exists(*positions) && item_count(source->vertices) > 0) {
        return node_key_error(*positions, "there is a list of vertices too; keep the positions in one of the two");
    }
    *positions = is_flat(source->vertices) ? source->vertices : *positions;
    return true;
}

static bool count_vertices(const lua_mesh *source, node root, size_t *count) {
    node list = node_exists(source->arrays[ATTRIBUTE_POSITION]) ? source->arrays[ATTRIBUTE_POSITION] : source->vertices;
    if (!node_exists(list)) {
        return node_error(root, "a mesh needs 'vertices', a 'shape' such as \"sphere\", or a 'model' file");
    }
    if (is_flat(list) && item_count(list) % 3 != 0) {
        return node_error(list, "a flat list has three numbers for each position, but this has %zu", item_count(list));
    }
    *count = is_flat(list) ? item_count(list) / 3 : item_count(list);
    if (*count == 0) {
        return node_error(list, "there are no vertices");
    }
    return *count <= MESH_MAX_VERTICES ||
           node_error(list, "there are %zu vertices, and the limit is %d", *count, MESH_MAX_VERTICES);
}

static void start_reader(vertex_reader *reader) {
    reader->record_keys = lua_mesh_keys(reader->source, MESH_KEY_GROUP, vertex_keys, VERTEX_KEY_COUNT);
    for (size_t i = 0; i < MESH_ATTRIBUTE_COUNT; i++) {
        const char *const *names = vertex_keys + attributes[i].first_key;
        reader->component_keys[i] = lua_mesh_keys(reader->source, vertex_keys[i], names, attributes[i].key_count);
        reader->component_keys[i].allow_items = false;
    }
    // Knowing the layout from the start only saves widening it.
    geometry *mesh = reader->mesh;
    node first = item_count(reader->source->vertices) > 0 ? item_at(reader->source->vertices, 0) : (node){ 0 };
    mesh->has_uv = has_field(first, MESH_KEY_GROUP, "uv");
    mesh->has_color = has_field(first, MESH_KEY_GROUP, "color");
    mesh->vertices = arena_allocate(reader->memory, mesh->vertex_count * geometry_stride(mesh) * sizeof(float));
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        geometry_clear_vertex(mesh, i);
    }
}

bool lua_mesh_read_vertices(lua_mesh *source, node root, geometry *mesh) {
    if (!gather_arrays(source) || !count_vertices(source, root, &mesh->vertex_count)) {
        return false;
    }
    vertex_reader reader = { source, mesh, .memory = node_context(root)->memory };
    start_reader(&reader);
    bool good = true;
    for (size_t i = 0; good && !node_exists(source->arrays[ATTRIBUTE_POSITION]) && i < mesh->vertex_count; i++) {
        good = read_record(&reader, i, item_at(source->vertices, i));
    }
    for (vertex_attribute attribute = 0; good && attribute < MESH_ATTRIBUTE_COUNT; attribute++) {
        good = !node_exists(source->arrays[attribute]) || read_array(&reader, attribute, source->arrays[attribute]);
    }
    if (good && node_exists(reader.bright_color)) {
        node_warning(reader.bright_color, "colours run from 0 to 1, and this one is kept as it is; if the file's run "
                                          "to 255, add 'colorRange = 255'");
    }
    return good;
}
