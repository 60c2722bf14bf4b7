// The file is its header, CONTENT's real path, a pack_record for each platform, a count and that many build_records,
// and a hash of all that.
#include "pipeline/state.h"

#include "format/endian.h"
#include "format/hash.h"
#include "pipeline/emitted.h"
#include "pipeline/output.h"
#include "pipeline/removal.h"

#include <string.h>

#define STATE_PATH OUTPUT_PRIVATE_FOLDER "/state"
#define STATE_HEADER "Kiln build state 5"

enum {
    USUAL_RECORD_SIZE = 256
};

typedef struct {
    build_record *items;
    size_t count;
    const char *content;
} record_array;

static bool read_state(pipeline *run, record_array *records) {
    byte_span bytes;
    blob_reader reader;
    if (!output_load(run, run->memory, STATE_PATH, &bytes) || !open_checked(&reader, bytes) ||
        strcmp(read_string(&reader, "header"), STATE_HEADER) != 0) {
        return false;
    }
    const char *content = read_string(&reader, "content");
    for (target_platform platform = PLATFORM_GL; platform < PLATFORM_END; platform++) {
        run->packs[platform].contents = read_u64(&reader, "pack contents");
        run->packs[platform].compressed = read_u8(&reader, "pack is compressed");
        run->packs[platform].file = read_blob_record(&reader);
    }
    size_t count = read_count(&reader, "records");
    build_record *items = arena_allocate(run->memory, count * sizeof *items);
    for (size_t i = 0; i < count; i++) {
        if (!read_record(run->memory, &reader, &items[i])) {
            return false;
        }
    }
    *records = (record_array){ items, count, content };
    return reader_finish(&reader);
}

static void retain_record(pipeline *run, build_record *record) {
    *ARENA_PUSH(run->memory, &run->retained) = record;
    *name_map_insert(run->memory, &run->content.retained_records, record->name) = record;
}

// What no blob names goes before the build, in case a new blob needs its place.
static void remove_unnamed(pipeline *run, record_array records, record_list gone) {
    name_map named = { 0 };
    for (size_t i = 0; i < records.count; i++) {
        for (target_platform platform = PLATFORM_GL; platform < PLATFORM_END; platform++) {
            record_add_references(run->memory, &records.items[i], platform, &named);
        }
    }
    for (size_t i = 0; i < gone.count; i++) {
        if (name_map_get(&named, gone.items[i]->name)) {
            retain_record(run, gone.items[i]);
        } else if (!removal_remove_blobs(run, gone.items[i], 0)) {
            *ARENA_PUSH(run->memory, &run->retained) = gone.items[i];
        }
    }
}

static void assign_records(pipeline *run, record_array records) {
    record_list gone = { 0 };
    for (size_t i = 0; i < records.count; i++) {
        build_record *record = &records.items[i];
        content_asset *owner = catalog_find(&run->content, record->name);
        if (owner) {
            owner->record = record;
        } else if (record->on_demand || run->content.problems.count > 0) {
            retain_record(run, record);
        } else {
            *ARENA_PUSH(run->memory, &gone) = record;
        }
    }
    if (gone.count > 0) {
        remove_unnamed(run, records, gone);
    }
}

// Under the folder above or one inside, every asset has another name, and all of the blobs would go.
static bool check_same_content(pipeline *run, const char *last) {
    const char *now = run->content.real_root;
    if (strcmp(last, now) == 0) {
        return true;
    }
    run->state_changed = true;
    return !(path_below(last, now) || path_below(now, last)) || !os_is_folder(last) ||
           pipeline_fail(run,
                         "'%s' was built from '%s', and would lose those blobs; name that folder as CONTENT, "
                         "or give another -o, or delete '%s' first",
                         run->options->output, last, run->options->output);
}

// A blob that is still staged would be lost in a kill, so the record describes the one that OUT has.
static void put_asset_record(buffer *out, const content_asset *asset, int64_t now) {
    build_record record = *asset->record;
    for (target_platform platform = PLATFORM_GL; platform < PLATFORM_END; platform++) {
        if (asset->staged[platform]) {
            record_set_stale(&record, platform, &asset->staged[platform]->before);
            record.held_back = true;
        }
    }
    put_record(out, &record, now);
}

// Gives their count. An asset on demand may have taken over a retained record.
static size_t put_records(buffer *out, pipeline *run, int64_t now) {
    name_map retained = { 0 };
    for (size_t i = 0; i < run->retained.count; i++) {
        *name_map_insert(out->memory, &retained, run->retained.items[i]->name) = run;
    }
    size_t count = 0;
    for (size_t i = 0; i < run->content.assets.count; i++) {
        const content_asset *asset = run->content.assets.items[i];
        if (asset->needed || (!asset->on_demand && !name_map_get(&retained, asset->name))) {
            put_asset_record(out, asset, now);
            count++;
        }
    }
    for (size_t i = 0; i < run->retained.count; i++) {
        const content_asset *owner = catalog_find(&run->content, run->retained.items[i]->name);
        bool is_owned = owner && owner->record == run->retained.items[i];
        if (is_owned && !owner->needed) {
            put_asset_record(out, owner, now);
        } else if (!is_owned) {
            put_record(out, run->retained.items[i], now);
        }
        count += !is_owned || !owner->needed;
    }
    return count;
}

static bool save(pipeline *run) {
    if (!run->state_changed) {
        return true;
    }
    const asset_list *assets = &run->content.assets;
    int64_t now = os_file_time();
    arena scratch = { 0 };
    buffer out = { .memory = &scratch };
    buffer_reserve(&out, assets->count * USUAL_RECORD_SIZE);
    put_string(&out, STATE_HEADER);
    put_string(&out, run->content.real_root);
    for (target_platform platform = PLATFORM_GL; platform < PLATFORM_END; platform++) {
        put_u64(&out, run->packs[platform].contents);
        put_u8(&out, run->packs[platform].compressed);
        put_blob_record(&out, &run->packs[platform].file, now);
    }
    size_t count_at = out.size;
    put_u32(&out, 0);
    size_t count = put_records(&out, run, now);
    store_u32(out.data + count_at, (uint32_t)count);
    put_u64(&out, hash64(out.data, out.size));
    byte_span bytes = buffer_span(&out);
    bool saved = output_replace(&run->workers[0], STATE_PATH, &bytes, 1) ||
                 pipeline_fail(run, "cannot write '%s/" STATE_PATH "': %s", run->options->output, os_error());
    arena_free(&scratch);
    run->state_changed = !saved;
    return saved;
}

bool state_load(pipeline *run) {
    record_array records = { 0 };
    bool is_known = read_state(run, &records);
    if (is_known && !check_same_content(run, records.content)) {
        return false;
    }
    if (is_known) {
        assign_records(run, records);
    }
    if (output_has_unrecorded(run) || !is_known) {
        record_list found = removal_find_orphans(run, !is_known);
        for (size_t i = 0; i < found.count; i++) {
            retain_record(run, found.items[i]);
        }
        run->state_changed = true;
    }
    bool any_new = false;
    for (size_t i = 0; i < run->content.assets.count; i++) {
        content_asset *asset = run->content.assets.items[i];
        if (!asset->record) {
            asset->record = ARENA_NEW(run->memory, build_record, 1);
            *asset->record = (build_record){ .name = asset->name, .on_demand = asset->on_demand };
            run->state_changed = any_new = true;
        }
    }
    return !any_new || save(run);
}

bool state_checkpoint(pipeline *run) {
    bool had_changed = run->state_changed;
    bool saved = save(run);
    // Staged blobs and unneeded ones are still to be dealt with.
    run->state_changed = had_changed;
    return saved;
}

bool state_save(pipeline *run) {
    if (run->state_changed) {
        emitted_sweep(run);
    }
    if (!save(run)) {
        return false;
    }
    output_note_recorded(run);
    return true;
}

uint64_t state_stamp(const pipeline *run) {
    os_status status;
    return os_status_of(run->output.root, STATE_PATH, &status) ? status.stamp : 0;
}
