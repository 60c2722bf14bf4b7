#include "context/context.h"

#include <inttypes.h>
#include <string.h>
#include <unistr.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

enum {
    LONGEST_LABEL = 64
};

// False if the name is taken, in any case.
static bool define(build_context *context, emitted_source source) {
    emitted_list *list = &context->emitted;
    bool is_new = name_map_add(context->memory, &list->taken, in_lower_case(context->memory, source.name), list);
    if (is_new) {
        *ARENA_PUSH(context->memory, list) = source;
    }
    return is_new;
}

static const char *fit_for_file_name(arena *memory, const char *label) {
    size_t length = strnlen(label, LONGEST_LABEL);
    while (length > 0 && (label[length] & 0xC0) == 0x80) { // not inside a character
        length--;
    }
    char *fit = arena_copy(memory, label, length);
    for (char *at = fit; *at; at++) {
        if ((unsigned char)*at < ' ' || strchr("/\\:*?\"<>|#", *at)) {
            *at = '_';
        }
    }
    // Old exporters write Latin-1, which is no name on Windows.
    for (uint8_t *bad; (bad = (uint8_t *)u8_check((const uint8_t *)fit, length)) != NULL;) {
        *bad = '_';
    }
    return *fit ? fit : "_";
}

const char *emit_part(build_context *context, const char *label, asset_kind kind, byte_span bytes) {
    const char *name = arena_format(context->memory, "%s#%s", context->name, fit_for_file_name(context->memory, label));
    while (!define(context, (emitted_source){ name, kind, bytes })) {
        name = arena_format(context->memory, "%s.%zu", name, context->emitted.count + 1);
    }
    return name;
}

const char *emit_embedded(build_context *context, const char *extension, asset_kind kind, byte_span bytes) {
    XXH128_hash_t hash = XXH3_128bits(bytes.data, bytes.size);
    const char *name = arena_format(context->memory, EMBEDDED_FOLDER "%016" PRIx64 "%016" PRIx64 "%s", hash.high64,
                                    hash.low64, extension);
    define(context, (emitted_source){ name, kind, bytes });
    return name;
}
