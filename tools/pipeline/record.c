#include "pipeline/record.h"

#include "format/endian.h"
#include "format/hash.h"

uint64_t dependency_hash(const void *bytes, size_t size) {
    return hash64(bytes, size) | 1;
}

void put_blob_record(buffer *out, const blob_record *blob, int64_t now) {
    put_u64(out, blob->checksum);
    put_u64(out, blob->size);
    put_u64(out, blob->settles_at <= now ? blob->stamp : 0);
}

blob_record read_blob_record(blob_reader *reader) {
    blob_record blob = { 0 };
    blob.checksum = read_u64(reader, "checksum");
    blob.size = read_u64(reader, "size");
    blob.stamp = read_u64(reader, "stamp");
    return blob;
}

static void put_optional_string(buffer *out, const char *text) {
    put_u8(out, text != NULL);
    if (text) {
        put_string(out, text);
    }
}

static const char *read_optional_string(blob_reader *reader, const char *label) {
    return read_u8(reader, label) ? read_string(reader, label) : NULL;
}

published_state record_published(const build_record *record, target_platform platform) {
    if (has_platform(record->platforms, platform)) {
        return (published_state){ true, dependency_hash(record->exports.data, record->exports.size),
                                  record->dependencies };
    }
    return record->stale[platform] ? *record->stale[platform] : (published_state){ 0 };
}

void record_add_references(arena *memory, const build_record *record, target_platform platform, name_map *names) {
    dependency_list references = record_published(record, platform).references;
    for (size_t i = 0; i < references.count; i++) {
        if (references.items[i].refers) {
            *name_map_insert(memory, names, references.items[i].name) = names;
        }
    }
}

void record_set_stale(build_record *record, target_platform platform, const published_state *old) {
    record->platforms &= (platform_set) ~(1U << platform);
    record->stale[platform] = old;
}

static void put_dependencies(buffer *out, const dependency_list *dependencies) {
    put_u32(out, (uint32_t)dependencies->count);
    for (size_t i = 0; i < dependencies->count; i++) {
        const dependency *item = &dependencies->items[i];
        put_u8(out, (uint8_t)item->type);
        put_u8(out, (uint8_t)item->kind);
        put_u8(out, item->refers);
        put_string(out, item->name);
        put_u64(out, item->hash);
        put_u64(out, item->stamp);
        if (item->type == EMITS_SOURCE) {
            put_u32(out, (uint32_t)item->emitted.size);
            put_bytes(out, item->emitted.data, item->emitted.size);
        }
    }
}

static void put_stale(buffer *out, const published_state *stale) {
    put_u8(out, stale != NULL);
    if (stale) {
        put_u64(out, stale->exports);
        put_dependencies(out, &stale->references);
    }
}

static void put_warnings(buffer *out, const diagnostic_list *warnings) {
    put_u32(out, (uint32_t)warnings->count);
    for (size_t i = 0; i < warnings->count; i++) {
        const diagnostic *item = &warnings->items[i];
        put_u8(out, item->severity == SEVERITY_NOTE);
        put_optional_string(out, item->place.path);
        put_u32(out, item->place.line);
        put_u32(out, item->place.column);
        put_optional_string(out, item->place.line_text);
        put_string(out, item->message);
    }
}

void put_record(buffer *out, const build_record *record, int64_t now) {
    put_string(out, record->name);
    put_u8(out, record->on_demand);
    put_u8(out, record->held_back);
    put_u8(out, record->is_draft);
    put_u64(out, record->tool);
    put_u64(out, record->settings);
    put_u8(out, record->platforms);
    put_dependencies(out, &record->dependencies);
    for (target_platform platform = PLATFORM_GL; platform < PLATFORM_END; platform++) {
        put_stale(out, record->stale[platform]);
    }
    put_warnings(out, &record->warnings);
    put_warnings(out, &record->warnings_if_shipped);
    put_u32(out, (uint32_t)record->exports.size);
    put_bytes(out, record->exports.data, record->exports.size);
    for (size_t i = 0; i < sizeof record->blobs / sizeof *record->blobs; i++) {
        put_blob_record(out, &record->blobs[i], now);
    }
}

bool open_checked(blob_reader *reader, byte_span bytes) {
    if (bytes.size < sizeof(uint64_t)) {
        return false;
    }
    size_t size = bytes.size - sizeof(uint64_t);
    reader_start(reader, (byte_span){ bytes.data, size }, NULL);
    return hash64(bytes.data, size) == load_u64(bytes.data + size);
}

size_t read_count(blob_reader *reader, const char *label) {
    size_t count = read_u32(reader, label);
    if (count > reader->rest.size) {
        reader_fail(reader, "has too many %s", label);
        return 0;
    }
    return count;
}

static dependency_list read_dependencies(arena *memory, blob_reader *reader) {
    size_t count = read_count(reader, "dependencies");
    dependency *items = arena_allocate(memory, count * sizeof *items);
    for (size_t i = 0; i < count; i++) {
        items[i].type = read_u8(reader, "type");
        items[i].kind = read_u8(reader, "kind");
        items[i].refers = read_u8(reader, "refers");
        items[i].name = read_string(reader, "name");
        items[i].hash = read_u64(reader, "hash");
        items[i].stamp = read_u64(reader, "stamp");
        items[i].emitted =
            items[i].type == EMITS_SOURCE ? read_bytes(reader, "source", read_u32(reader, "size")) : (byte_span){ 0 };
        if (items[i].type >= DEPENDS_END || items[i].kind >= KIND_END) {
            reader_fail(reader, "has an unknown sort of dependency");
        }
    }
    return (dependency_list){ items, count, count };
}

static diagnostic_list read_warnings(arena *memory, blob_reader *reader) {
    size_t count = read_count(reader, "warnings");
    diagnostic *items = count ? arena_allocate(memory, count * sizeof *items) : NULL;
    for (size_t i = 0; i < count; i++) {
        items[i].severity = read_u8(reader, "is a note") ? SEVERITY_NOTE : SEVERITY_WARNING;
        items[i].place.path = read_optional_string(reader, "path");
        items[i].place.line = read_u32(reader, "line");
        items[i].place.column = read_u32(reader, "column");
        items[i].place.line_text = read_optional_string(reader, "line text");
        items[i].message = read_string(reader, "message");
    }
    return (diagnostic_list){ items, count, count };
}

static const published_state *read_stale(arena *memory, blob_reader *reader) {
    published_state *stale = ARENA_NEW(memory, published_state, 1);
    stale->exists = true;
    stale->exports = read_u64(reader, "exports");
    stale->references = read_dependencies(memory, reader);
    return stale;
}

bool read_record(arena *memory, blob_reader *reader, build_record *record) {
    record->name = read_string(reader, "name");
    record->on_demand = read_u8(reader, "on demand");
    record->held_back = read_u8(reader, "held back");
    record->is_draft = read_u8(reader, "is a draft");
    record->tool = read_u64(reader, "tool");
    record->settings = read_u64(reader, "settings");
    record->platforms = read_u8(reader, "platforms");
    record->dependencies = read_dependencies(memory, reader);
    for (target_platform platform = PLATFORM_GL; platform < PLATFORM_END; platform++) {
        record->stale[platform] = read_u8(reader, "is stale") ? read_stale(memory, reader) : NULL;
    }
    record->warnings = read_warnings(memory, reader);
    record->warnings_if_shipped = read_warnings(memory, reader);
    record->exports = read_bytes(reader, "exports", read_u32(reader, "size of the exports"));
    for (size_t i = 0; i < sizeof record->blobs / sizeof *record->blobs; i++) {
        record->blobs[i] = read_blob_record(reader);
    }
    return !reader->failed && (record->platforms == 0 || record->dependencies.count > 0);
}

dependency_list copy_dependencies(arena *memory, const dependency_list *original) {
    dependency *items = arena_allocate(memory, original->count * sizeof *items);
    for (size_t i = 0; i < original->count; i++) {
        items[i] = original->items[i];
        items[i].name = arena_string(memory, items[i].name);
        byte_span emitted = items[i].stamp ? (byte_span){ 0 } : items[i].emitted;
        items[i].emitted.data = emitted.size ? (uint8_t *)arena_copy(memory, emitted.data, emitted.size) : NULL;
        items[i].emitted.size = emitted.size;
    }
    return (dependency_list){ items, original->count, original->count };
}

static const char *copy_optional_string(arena *memory, const char *text) {
    return text ? arena_string(memory, text) : NULL;
}

diagnostic_list copy_diagnostics(arena *memory, const diagnostic_list *original) {
    diagnostic *items = original->count ? arena_allocate(memory, original->count * sizeof *items) : NULL;
    for (size_t i = 0; i < original->count; i++) {
        items[i] = original->items[i];
        items[i].place.path = copy_optional_string(memory, items[i].place.path);
        items[i].place.line_text = copy_optional_string(memory, items[i].place.line_text);
        items[i].message = arena_string(memory, items[i].message);
    }
    return (diagnostic_list){ items, original->count, original->count };
}
