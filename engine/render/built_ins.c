#include "render/built_ins.h"

#include "assets/programs.h"
#include "format/pack.h"

#include <assert.h>
#include <string.h>

// From build_rules/parts/built_in.mk.
extern const unsigned char built_in_pack[];
extern const size_t built_in_pack_size;

static bool read_effect(const char *name, effect_view *view) {
    blob_reader reader;
    blob_footer footer;
    pack_view pack;
    byte_span blob;
    reader_start(&reader, (byte_span){ built_in_pack, built_in_pack_size }, NULL);
    if (!blob_open(&reader, KIND_PACK, gpu_platform, &footer) || !pack_parse(&reader, &pack) ||
        !pack_find(&pack, name, &blob)) {
        return false;
    }
    reader_start(&reader, blob, NULL);
    return blob_open(&reader, KIND_EFFECT, gpu_platform, &footer) && effect_parse(&reader, gpu_platform, view);
}

const drawable_effect *built_in_effect(built_in_set *set, gpu_device *device, const char *name, failure *error) {
    for (size_t index = 0; index < set->count; index++) {
        if (strcmp(set->items[index].name, name) == 0) {
            return &set->items[index].effect;
        }
    }
    assert(set->count < MAX_BUILT_INS);
    built_in *item = &set->items[set->count];
    effect_view view;
    gpu_error cause = { "it is damaged" };
    if (!read_effect(name, &view) || !programs_create(device, &view, &item->effect, &cause)) {
        failure_set(error, KILN_ERROR_DEVICE, "the engine's own %s: %s", name, cause.text);
        return NULL;
    }
    item->name = name;
    set->count++;
    return &item->effect;
}

void built_ins_close(built_in_set *set, gpu_device *device) {
    for (size_t index = 0; index < set->count; index++) {
        programs_destroy(device, &set->items[index].effect);
    }
}
