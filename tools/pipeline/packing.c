#include "pipeline/packing.h"

#include "format/pack.h"
#include "os/open_file.h"
#include "pipeline/output.h"
#include "pipeline/pack_writer.h"
#include "pipeline/shipping.h"

#include <string.h>

enum {
    // A pack whose stamp is in doubt is read to see whether it is whole. A larger one is written again, which needs no
    // memory, and the build waits for its stamp to settle so that this is rare.
    LARGEST_READ = 32 << 20,
};

static uint64_t hash_contents(arena *memory, const pack_plan *plan, uint64_t tool) {
    buffer text = { .memory = memory };
    put_u64(&text, tool);
    put_u8(&text, plan->compress);
    for (size_t i = 0; i < plan->assets->count; i++) {
        put_string(&text, plan->assets->items[i]->name);
        put_u64(&text, record_blob(plan->assets->items[i]->record, plan->platform)->checksum);
    }
    return dependency_hash(text.data, text.size);
}

static bool holds_whole_blob(arena *memory, const pack_entry *entry) {
    if (pack_is_compressed(entry)) {
        return pack_expand(entry, arena_allocate(memory, entry->size));
    }
    blob_footer footer;
    blob_reader reader = reader_on(entry->blob);
    return blob_open(&reader, entry->kind, PLATFORM_ANY, &footer) && footer.checksum == entry->checksum;
}

static bool is_whole(byte_span bytes, uint64_t checksum) {
    blob_footer footer;
    pack_view pack;
    blob_reader reader = reader_on(bytes);
    bool whole = blob_open(&reader, KIND_PACK, PLATFORM_ANY, &footer) && footer.checksum == checksum &&
                 pack_parse(&reader, &pack) && pack_check_layout(&reader, &pack);
    arena scratch = { 0 };
    for (size_t i = 0; whole && i < pack.entry_count; i++) {
        pack_entry entry = pack_entry_at(&pack, i);
        whole = holds_whole_blob(&scratch, &entry);
        arena_reset(&scratch);
    }
    arena_free(&scratch);
    return whole;
}

// Whether the file is the pack that `known` describes, whose stamp is then brought up to date.
static bool is_unaltered(pipeline *run, arena *memory, const char *path, blob_record *known) {
    os_status status;
    byte_span bytes;
    if (!output_is_file(run, path, &status) || status.size != known->size) {
        return false;
    }
    if (status.stamp == known->stamp) {
        return true;
    }
    if (!os_load(memory, run->output.root, path, (os_load_options){ .limit = LARGEST_READ }, &bytes, &status) ||
        !is_whole(bytes, known->checksum)) {
        return false;
    }
    output_note_stamp(run, known, &status);
    return true;
}

// Damaged or not. Where the state has been lost, the file's start or its end must say so.
static bool was_made_before(pipeline *run, target_platform platform, const char *path) {
    os_status status;
    os_file file;
    if (!output_is_file(run, path, &status)) {
        run->state_changed = run->state_changed || run->packs[platform].contents;
        run->packs[platform] = (pack_record){ 0 };
        return false;
    }
    if (run->packs[platform].contents || status.size < BLOB_FOOTER_SIZE ||
        !os_file_open(run->output.root, path, &file)) {
        return run->packs[platform].contents != 0;
    }
    uint8_t start[PACK_MAGIC_SIZE];
    uint8_t end[BLOB_FOOTER_SIZE];
    bool is_pack = os_file_read(file, 0, start, sizeof start) &&
                   os_file_read(file, status.size - sizeof end, end, sizeof end) &&
                   (memcmp(start, PACK_MAGIC, sizeof start) == 0 ||
                    blob_claimed_kind((byte_span){ end, sizeof end }) == KIND_PACK);
    os_file_close(file);
    return is_pack;
}

static bool replace_pack(pipeline *run, arena *memory, const pack_plan *plan, const char *path, blob_record *written) {
    worker *self = &run->workers[0];
    const char *temporary = output_temporary(self);
    if (!pack_write(run, plan, temporary, written)) {
        return false;
    }
    // Where the state was lost, the pack that is there may be this very one, and a running game need not hear of it.
    if (!plan->earlier && is_unaltered(run, memory, path, written)) {
        return true;
    }
    if (!output_commit(self, temporary, path, written)) {
        return pipeline_fail(run, "cannot write '%s/%s': %s", run->options->output, path, os_error());
    }
    if (written->size > LARGEST_READ) {
        os_wait_for_file_time(written->settles_at);
    }
    return true;
}

static void update_pack(pipeline *run, arena *memory, pack_plan plan, const char *path) {
    pack_record *known = &run->packs[plan.platform];
    plan.compress = run->options->pack ? run->options->compress : known->compressed;
    uint64_t contents = hash_contents(memory, &plan, run->tool);
    bool unaltered = known->contents && is_unaltered(run, memory, path, &known->file);
    if (!unaltered || contents != known->contents) {
        plan.earlier = unaltered && plan.compress == known->compressed ? path : NULL;
        blob_record written;
        if (!replace_pack(run, memory, &plan, path, &written)) {
            return;
        }
        *known = (pack_record){ contents, written, plan.compress };
        run->state_changed = true;
    }
    run->pack_sizes[plan.platform] = known->file.size;
}

void packs_update(pipeline *run, const asset_list *finished) {
    asset_list shipped = { 0 };
    for (target_platform platform = PLATFORM_GL; platform < PLATFORM_END; platform++) {
        const char *path = arena_format(run->memory, "%s.pack", platform_name(platform));
        if (has_platform(run->platforms, platform) && (run->options->pack || was_made_before(run, platform, path))) {
            shipped = shipped.items ? shipped : shipping_choose(run, finished);
            arena memory = { 0 };
            update_pack(run, &memory, (pack_plan){ .assets = &shipped, .platform = platform }, path);
            arena_free(&memory);
        }
    }
}
