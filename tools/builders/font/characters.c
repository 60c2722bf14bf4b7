#include "builders/font/characters.h"

#include "document/fields.h"
#include "format/font.h"

#include <string.h>
#include <unistr.h>

enum {
    CHARACTER_END = 0x110000,
    MAX_RANGES = 6,
    MAX_NAMED = 8, // of the missing characters, in a warning
};

enum {
    SET_ASCII,
    SET_LATIN,
    SET_GREEK,
    SET_CYRILLIC,
    SET_ALL,
    SET_END,
};

typedef struct {
    uint32_t first, last;
} character_range;

static const char *const set_names[SET_END] = { "ascii", "latin", "greek", "cyrillic", "all" };
static const character_range set_ranges[SET_END][MAX_RANGES] = {
    [SET_ASCII] = { { ' ', '~' } },
    // With Latin-1, Latin Extended-A, Romanian's commas, dashes and quotation marks, the euro and the trade mark.
    [SET_LATIN] = { { ' ', '~' },
                    { 0xA0, 0x17F },
                    { 0x218, 0x21B },
                    { 0x2010, 0x2026 },
                    { 0x20AC, 0x20AC },
                    { 0x2122, 0x2122 } },
    [SET_GREEK] = { { ' ', '~' }, { 0x384, 0x3CE } },
    [SET_CYRILLIC] = { { ' ', '~' }, { 0x400, 0x45F }, { 0x490, 0x491 } },
    [SET_ALL] = { { ' ', CHARACTER_END - 1 } },
};

static void want_range(bool *wanted, character_range range) {
    memset(wanted + range.first, true, range.last - range.first + 1);
}

static void want_set(bool *wanted, int set) {
    for (size_t i = 0; i < MAX_RANGES; i++) {
        want_range(wanted, set_ranges[set][i]);
    }
}

static bool read_set(node item, bool *wanted) {
    int set = 0;
    if (type_of(item) == NODE_STRING) {
        bool known = get_enum(item, set_names, SET_END, &set);
        want_set(wanted, set);
        return known;
    }
    int64_t first = 0;
    int64_t last = 0;
    if (item_count(item) != 2 || field_count(item) > 0) {
        return node_error(item, "expected a set's name, or a range such as { 0x3040, 0x30FF }, but found %s",
                          node_describe(item));
    }
    if (!get_integer(item_at(item, 0), 0, CHARACTER_END - 1, &first) ||
        !get_integer(item_at(item, 1), first, CHARACTER_END - 1, &last)) {
        return false;
    }
    want_range(wanted, (character_range){ (uint32_t)first, (uint32_t)last });
    return true;
}

static bool read_sets(node sets, bool *wanted) {
    if (type_of(sets) == NODE_STRING) {
        return read_set(sets, wanted);
    }
    size_t count = 0;
    bool good = get_list(sets, &count);
    for (size_t i = 0; i < count; i++) {
        good &= read_set(item_at(sets, i), wanted);
    }
    return good;
}

// A set may have gaps in any face, but a character that was written out is needed.
static bool read_text(node field, const typeface *face, bool *wanted) {
    const char *text = "";
    if (!get_string(field, &text)) {
        return false;
    }
    if (u8_check((const uint8_t *)text, strlen(text))) {
        return node_error(field, "this text is not UTF-8");
    }
    size_t missing_count = 0;
    buffer missing = { .memory = *text ? node_context(field)->memory : NULL };
    ucs4_t character = 0;
    for (const uint8_t *next = NULL; (next = u8_next(&character, (const uint8_t *)text)); text = (const char *)next) {
        if (character > ' ' && !wanted[character] && !typeface_glyph(face, character) && missing_count++ < MAX_NAMED) {
            put_format(&missing, "%s'%.*s' (U+%04X)", missing.size ? ", " : "", (int)((const char *)next - text), text,
                       (unsigned)character);
        }
        wanted[character] = true;
    }
    if (missing_count > MAX_NAMED) {
        put_format(&missing, " and %zu more", missing_count - MAX_NAMED);
    }
    if (missing_count > 0) {
        node_warning(field, "the font has no %s", buffer_text(&missing));
    }
    return true;
}

bool characters_choose(build_context *context, const typeface *face, node text, node sets, character_list *list) {
    bool *wanted = ARENA_NEW(context->memory, bool, CHARACTER_END);
    if (!read_text(text, face, wanted) || !read_sets(sets, wanted)) {
        return false;
    }
    if (!node_exists(text) && !node_exists(sets)) {
        want_set(wanted, SET_LATIN);
    }
    wanted[' '] = true;
    *list = (character_list){ ARENA_NEW(context->memory, uint32_t, FONT_MAX_GLYPHS),
                              ARENA_NEW(context->memory, uint32_t, FONT_MAX_GLYPHS), 1 };
    for (uint32_t character = ' '; character < CHARACTER_END; character++) {
        uint32_t glyph = wanted[character] ? typeface_glyph(face, character) : 0;
        if (glyph && list->count == FONT_MAX_GLYPHS) {
            return report_error(context, place_of_file(&context->source), "a font holds at most %d characters",
                                FONT_MAX_GLYPHS - 1);
        }
        if (glyph) {
            list->characters[list->count] = character;
            list->glyphs[list->count++] = glyph;
        }
    }
    return true;
}
