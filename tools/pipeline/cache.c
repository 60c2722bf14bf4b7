// Which files an asset reads is known only after it is built, so the first key covers the source alone. The entry there
// lists what its build read. If that has changed, the current hashes of the same dependencies give the next key to try,
// and so on: two branches that differ in an include each keep an entry.
//
// An entry is its key, a build_record, the size and hash of each payload, a hash of all that, then the payloads. The
// size of the first part comes before everything.
#include "pipeline/cache.h"

#include "format/hash.h"

#include <string.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

enum {
    MAX_STEPS = 16
};

typedef struct {
    build_record record;
    byte_span payloads[PLATFORM_END];
} cache_entry;

static cache_key key_of(const buffer *text) {
    XXH128_hash_t hash = XXH3_128bits(text->data, text->size);
    return (cache_key){ hash.high64, hash.low64 };
}

static void put_key(buffer *out, cache_key key) {
    put_u64(out, key.high);
    put_u64(out, key.low);
}

static cache_key first_key(const hosted_build *build, asset_kind kind) {
    const pipeline *run = build->self->run;
    buffer text = { .memory = build->context.memory };
    put_u64(&text, run->version);
    put_u64(&text, pipeline_settings(run, kind));
    put_u8(&text, (uint8_t)kind);
    put_string(&text, build->context.name);
    put_string(&text, build->context.source.path);
    put_u64(&text, build->dependencies.items[0].hash);
    return key_of(&text);
}

static bool parse_entry(arena *memory, byte_span bytes, cache_key key, cache_entry *entry) {
    blob_reader head;
    blob_reader file = reader_on(bytes);
    if (!open_checked(&head, read_bytes(&file, "head", read_u32(&file, "size of the head"))) ||
        read_u64(&head, "key") != key.high || read_u64(&head, "key") != key.low ||
        !read_record(memory, &head, &entry->record) || !entry->record.platforms) {
        return false;
    }
    for (size_t i = 0; i < PLATFORM_END; i++) {
        entry->payloads[i] = read_bytes(&file, "payload", read_u64(&head, "size"));
        if (file.failed || read_u64(&head, "hash") != hash64(entry->payloads[i].data, entry->payloads[i].size)) {
            return false;
        }
    }
    return reader_finish(&head) && reader_finish(&file);
}

static bool load_entry(const hosted_build *build, cache_key key, cache_entry *entry) {
    byte_span bytes;
    return cache_read(build, build->context.memory, key, &bytes) &&
           parse_entry(build->context.memory, bytes, key, entry);
}

// Brings the entry's dependencies up to date, and mixes their hashes into `key`. True when none has changed.
static bool refresh_dependencies(const hosted_build *build, dependency_list *dependencies, cache_key *key) {
    buffer text = { .memory = build->context.memory };
    bool same = true;
    put_key(&text, *key);
    put_u8(&text, build->self->run->platforms);
    dependencies->items[0] = build->dependencies.items[0];
    for (size_t i = 1; i < dependencies->count; i++) {
        dependency *dep = &dependencies->items[i];
        uint64_t before = dep->hash;
        dep->stamp = 0;
        // Once the entry is known to be stale, so is what it emitted.
        if (!same && (is_about_asset(dep) || dep->type == EMITS_SOURCE ||
                      (dep->type == DEPENDS_ON_FILE && strchr(dep->name, '#')))) {
            continue;
        }
        host_refresh(build->self, dep);
        same = same && dep->hash == before;
        put_u64(&text, dep->hash);
    }
    *key = key_of(&text);
    return same;
}

static void adopt_entry(hosted_build *build, const cache_entry *entry) {
    build_context *context = &build->context;
    build->dependencies = entry->record.dependencies;
    context->diagnostics = entry->record.warnings;
    context->warnings_if_shipped = entry->record.warnings_if_shipped;
    put_bytes(&context->exports, entry->record.exports.data, entry->record.exports.size);
    for (size_t i = 0; i < PLATFORM_END; i++) {
        buffer_reserve(&context->payloads[i], entry->payloads[i].size + BLOB_FOOTER_SIZE);
        put_bytes(&context->payloads[i], entry->payloads[i].data, entry->payloads[i].size);
    }
}

bool cache_fetch(hosted_build *build, asset_kind kind, cache_key *key) {
    platform_set wanted = build->self->run->platforms;
    cache_entry entry;
    *key = first_key(build, kind);
    for (int step = 0; step < MAX_STEPS && load_entry(build, *key, &entry); step++) {
        bool serves = entry.payloads[PLATFORM_ANY].size > 0 || (entry.record.platforms & wanted) == wanted;
        if (refresh_dependencies(build, &entry.record.dependencies, key) && serves) {
            adopt_entry(build, &entry);
            build->self->run->cache_used = true;
            return true;
        }
    }
    return false;
}

static buffer head_of(const hosted_build *build, cache_key key) {
    const build_context *context = &build->context;
    build_record record = {
        .name = context->name,
        .platforms = build->self->run->platforms,
        .exports = buffer_span(&context->exports),
        .warnings = context->diagnostics,
        .warnings_if_shipped = context->warnings_if_shipped,
    };
    // Without this machine's stamps, every writer of an entry writes the same bytes.
    for (size_t i = 0; i < build->dependencies.count; i++) {
        dependency *copy = ARENA_PUSH(context->memory, &record.dependencies);
        *copy = build->dependencies.items[i];
        copy->stamp = 0;
    }
    buffer head = { .memory = context->memory };
    put_key(&head, key);
    put_record(&head, &record, 0);
    for (size_t i = 0; i < PLATFORM_END; i++) {
        put_u64(&head, context->payloads[i].size);
        put_u64(&head, hash64(context->payloads[i].data, context->payloads[i].size));
    }
    put_u64(&head, hash64(head.data, head.size));
    return head;
}

void cache_store(const hosted_build *build, cache_key key) {
    buffer head = head_of(build, key);
    buffer size = { .memory = build->context.memory };
    put_u32(&size, (uint32_t)head.size);
    byte_span parts[2 + PLATFORM_END] = { buffer_span(&size), buffer_span(&head) };
    for (size_t i = 0; i < PLATFORM_END; i++) {
        parts[2 + i] = buffer_span(&build->context.payloads[i]);
    }
    cache_write(build, key, parts, sizeof parts / sizeof *parts);
}
