#include "pipeline/pack_writer.h"

#include "format/endian.h"
#include "format/pack.h"
#include "os/open_file.h"
#include "pipeline/compression.h"
#include "pipeline/output.h"

#include <inttypes.h>

enum {
    SMALLEST_COMPRESSED = 256,
};

typedef struct {
    uint64_t offset, size;
} extent;

typedef struct {
    pipeline *run;
    const pack_plan *plan;
    arena memory;
    os_file file;
    uint64_t end;
    extent **placed; // for each asset; those with equal blobs share one

    bool has_earlier;
    os_file earlier_file;
    pack_view earlier;
    extent pending; // of the earlier pack: neighbours are copied in one step, to end at `end`
} pack_writer;

static uint64_t aligned(uint64_t offset) {
    return (offset + PACK_ALIGNMENT - 1) / PACK_ALIGNMENT * PACK_ALIGNMENT;
}

static bool fail_to_write(const pack_writer *writer) {
    return pipeline_fail(writer->run, "cannot write '%s/%s.pack': %s", writer->run->options->output,
                         platform_name(writer->plan->platform), os_error());
}

static uint32_t slot_count_for(size_t entry_count) {
    uint32_t slot_count = 1;
    while (slot_count <= entry_count * 2) {
        slot_count *= 2;
    }
    return slot_count;
}

static uint64_t names_size_of(const asset_list *assets) {
    uint64_t size = 0;
    for (size_t i = 0; i < assets->count; i++) {
        size += strlen(assets->items[i]->name) + 1;
    }
    return size;
}

static uint64_t index_size_of(const asset_list *assets) {
    return PACK_HEADER_SIZE + assets->count * PACK_ENTRY_SIZE + slot_count_for(assets->count) * sizeof(uint32_t) +
           names_size_of(assets);
}

static void put_slots(buffer *out, const asset_list *assets, uint32_t slot_count) {
    uint32_t *slots = ARENA_NEW(out->memory, uint32_t, slot_count);
    for (uint32_t i = 0; i < assets->count; i++) {
        const char *name = assets->items[i]->name;
        uint32_t slot = pack_first_slot(name, strlen(name), slot_count);
        while (slots[slot]) {
            slot = (slot + 1) % slot_count;
        }
        slots[slot] = i + 1;
    }
    for (uint32_t i = 0; i < slot_count; i++) {
        put_u32(out, slots[i]);
    }
}

static void put_index(buffer *out, const pack_writer *writer) {
    const asset_list *assets = writer->plan->assets;
    put_text(out, PACK_MAGIC);
    put_u64(out, index_size_of(assets));
    put_u32(out, (uint32_t)assets->count);
    put_u32(out, slot_count_for(assets->count));
    put_u64(out, names_size_of(assets));
    uint32_t name_offset = 0;
    for (size_t i = 0; i < assets->count; i++) {
        const blob_record *blob = record_blob(assets->items[i]->record, writer->plan->platform);
        uint32_t name_length = (uint32_t)strlen(assets->items[i]->name);
        put_u64(out, writer->placed[i]->offset);
        put_u64(out, writer->placed[i]->size);
        put_u32(out, name_offset);
        put_u32(out, name_length);
        put_u64(out, blob->size);
        put_u64(out, blob->checksum);
        put_u64(out, assets->items[i]->kind);
        name_offset += name_length + 1;
    }
    put_slots(out, assets, slot_count_for(assets->count));
    for (size_t i = 0; i < assets->count; i++) {
        put_string(out, assets->items[i]->name);
    }
}

static bool read_earlier_index(pack_writer *writer, uint64_t file_size) {
    uint8_t header[PACK_HEADER_SIZE];
    if (!os_file_read(writer->earlier_file, 0, header, sizeof header) ||
        memcmp(header, PACK_MAGIC, PACK_MAGIC_SIZE) != 0 || load_u64(header + PACK_MAGIC_SIZE) > file_size) {
        return false;
    }
    size_t size = load_u64(header + PACK_MAGIC_SIZE);
    uint8_t *index = arena_allocate(&writer->memory, size);
    blob_reader reader = reader_on((byte_span){ index, size });
    return os_file_read(writer->earlier_file, 0, index, size) &&
           pack_parse_index(&reader, file_size - BLOB_FOOTER_SIZE, &writer->earlier);
}

static void open_earlier(pack_writer *writer) {
    os_folder root = writer->run->output.root;
    const char *path = writer->plan->earlier;
    os_status status;
    if (path && os_status_of(root, path, &status) && os_file_open(root, path, &writer->earlier_file)) {
        writer->has_earlier = read_earlier_index(writer, status.size);
        if (!writer->has_earlier) {
            os_file_close(writer->earlier_file);
        }
    }
}

static bool flush_pending(pack_writer *writer) {
    extent pending = writer->pending;
    writer->pending = (extent){ 0 };
    return os_file_copy(writer->file, writer->end - pending.size, writer->earlier_file, pending.offset, pending.size) ||
           fail_to_write(writer);
}

static bool find_earlier(const pack_writer *writer, const char *name, const blob_record *blob, extent *found) {
    size_t index = 0;
    if (!writer->has_earlier || !pack_look_up(&writer->earlier, name, &index)) {
        return false;
    }
    pack_entry entry = pack_entry_at(&writer->earlier, index);
    *found = (extent){ pack_offset_at(&writer->earlier, index), entry.blob.size };
    return entry.checksum == blob->checksum && entry.size == blob->size;
}

static bool add_earlier(pack_writer *writer, extent found) {
    extent *pending = &writer->pending;
    if (pending->size && found.offset == aligned(pending->offset + pending->size)) {
        pending->size = found.offset + found.size - pending->offset;
        return true;
    }
    bool flushed = flush_pending(writer);
    *pending = found;
    return flushed;
}

static bool copy_blob(pack_writer *writer, arena *scratch, os_file source, extent *place) {
    if (!writer->plan->compress || place->size < SMALLEST_COMPRESSED) {
        return os_file_copy(writer->file, place->offset, source, 0, place->size);
    }
    uint8_t *blob = arena_allocate(scratch, place->size);
    if (!os_file_read(source, 0, blob, place->size)) {
        return false;
    }
    byte_span stored = compress_blob(scratch, (byte_span){ blob, place->size }, writer->run->options->jobs);
    place->size = stored.size;
    return os_file_write(writer->file, place->offset, stored);
}

static bool add_from_folder(pack_writer *writer, arena *scratch, const content_asset *asset, extent *place) {
    pipeline *run = writer->run;
    const char *path = output_blob_path(scratch, writer->plan->platform, asset->name);
    os_file source;
    if (!os_file_open(run->output.root, path, &source)) {
        return pipeline_fail(run, "cannot read '%s/%s': %s", run->options->output, path, os_error());
    }
    uint8_t checksum[sizeof(uint64_t)];
    bool is_same = os_file_read(source, place->size - BLOB_FOOTER_SIZE, checksum, sizeof checksum) &&
                   load_u64(checksum) == record_blob(asset->record, writer->plan->platform)->checksum;
    bool added = is_same ? copy_blob(writer, scratch, source, place) || fail_to_write(writer)
                         : pipeline_fail(run, "'%s/%s' was altered during the build", run->options->output, path);
    os_file_close(source);
    return added;
}

static bool add_blob(pack_writer *writer, arena *scratch, const content_asset *asset, extent *place) {
    const blob_record *blob = record_blob(asset->record, writer->plan->platform);
    extent found = { 0 };
    bool is_earlier = find_earlier(writer, asset->name, blob, &found);
    *place = (extent){ aligned(writer->end), is_earlier ? found.size : blob->size };
    bool added = is_earlier ? add_earlier(writer, found)
                            : flush_pending(writer) && add_from_folder(writer, scratch, asset, place);
    writer->end = place->offset + place->size;
    return added;
}

// Gives the size of the file, were nothing compressed.
static uint64_t share_places(pack_writer *writer) {
    const asset_list *assets = writer->plan->assets;
    name_map by_bytes = { 0 };
    uint64_t end = writer->end;
    writer->placed = ARENA_NEW(&writer->memory, extent *, assets->count + 1);
    for (size_t i = 0; i < assets->count; i++) {
        const blob_record *blob = record_blob(assets->items[i]->record, writer->plan->platform);
        const char *key = arena_format(&writer->memory, "%" PRIx64 " %" PRIx64, blob->checksum, blob->size);
        void **place = name_map_insert(&writer->memory, &by_bytes, key);
        if (!*place) {
            *place = ARENA_NEW(&writer->memory, extent, 1);
            end = aligned(end) + blob->size;
        }
        writer->placed[i] = *place;
    }
    return end + BLOB_FOOTER_SIZE;
}

static bool add_blobs(pack_writer *writer) {
    const asset_list *assets = writer->plan->assets;
    arena scratch = { 0 };
    bool added = true;
    for (size_t i = 0; added && i < assets->count; i++) {
        added = writer->placed[i]->size > 0 || add_blob(writer, &scratch, assets->items[i], writer->placed[i]);
        arena_reset(&scratch);
    }
    arena_free(&scratch);
    return added && flush_pending(writer);
}

// The checksum covers no blob, so the index can be sealed as if it were the whole payload.
static bool add_index(pack_writer *writer, blob_record *written) {
    buffer index = { .memory = &writer->memory };
    put_index(&index, writer);
    size_t size = index.size;
    const uint8_t *footer = buffer_extend(&index, BLOB_FOOTER_SIZE);
    blob_seal(index.data, index.size, KIND_PACK, writer->plan->platform);
    *written = (blob_record){ .checksum = load_u64(footer), .size = writer->end + BLOB_FOOTER_SIZE };
    return (os_file_write(writer->file, 0, (byte_span){ index.data, size }) &&
            os_file_write(writer->file, writer->end, (byte_span){ footer, BLOB_FOOTER_SIZE })) ||
           fail_to_write(writer);
}

bool pack_write(pipeline *run, const pack_plan *plan, const char *path, blob_record *written) {
    pack_writer writer = { .run = run, .plan = plan, .end = index_size_of(plan->assets) };
    if (!path || !os_file_create(run->output.root, path, &writer.file)) {
        return fail_to_write(&writer);
    }
    uint64_t plain_size = share_places(&writer);
    if (!plan->compress) {
        os_file_reserve(writer.file, plain_size);
    }
    open_earlier(&writer);
    bool whole = add_blobs(&writer) && add_index(&writer, written);
    if (!os_file_close(writer.file) && whole) {
        whole = fail_to_write(&writer);
    }
    if (writer.has_earlier) {
        os_file_close(writer.earlier_file);
    }
    arena_free(&writer.memory);
    return whole;
}
