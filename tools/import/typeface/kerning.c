// Kerning, from the pair adjustments of the feature `kern` in GPOS, or else from the older table of that name.
// stb_truetype reads only some of the forms that fonts use: no extension lookups, and no value but a lone advance.
#include "import/typeface/tables.h"
#include "os/guard.h"

enum {
    LOOKUP_OF_PAIRS = 2,
    LOOKUP_EXTENSION = 9,
    VALUE_PLACEMENTS = 0x3, // the bits of a value's format for the fields that come before its advance
    VALUE_ADVANCE = 0x4,
    RANGE_SIZE = 6,
    MAX_SUBTABLES = 1 << 16,
};

#define NOT_FOUND SIZE_MAX

typedef struct {
    byte_span table;
    size_t lookup;  // of the subtables in one, only the first that has a pair counts
    size_t covered; // the left glyph's index in its coverage
} pair_subtable;

typedef LIST_OF(pair_subtable) subtable_list;

// Among `count` records from `start` that each begin with a rising u16, the offset of the last that is at most `key`.
static size_t find_record(byte_span table, size_t start, size_t count, size_t record_size, size_t key) {
    size_t low = 0;
    while (low < count) {
        size_t middle = (low + count) / 2;
        if (table_u16(table, start + middle * record_size) <= key) {
            low = middle + 1;
        } else {
            count = middle;
        }
    }
    return low > 0 ? start + (low - 1) * record_size : NOT_FOUND;
}

// The second format of both coverages and classes: ranges of glyphs, each with a value.
static size_t find_range(byte_span table, size_t glyph) {
    size_t range = find_record(table, 4, table_u16(table, 2), RANGE_SIZE, glyph);
    return range != NOT_FOUND && glyph <= table_u16(table, range + 2) ? range : NOT_FOUND;
}

static size_t coverage_index(byte_span coverage, size_t glyph) {
    if (table_u16(coverage, 0) == 1) {
        size_t at = find_record(coverage, 4, table_u16(coverage, 2), 2, glyph);
        return at != NOT_FOUND && table_u16(coverage, at) == glyph ? (at - 4) / 2 : NOT_FOUND;
    }
    size_t range = find_range(coverage, glyph);
    return range == NOT_FOUND ? NOT_FOUND : table_u16(coverage, range + 4) + glyph - table_u16(coverage, range);
}

static size_t class_of(byte_span classes, size_t glyph) {
    if (table_u16(classes, 0) == 1) {
        size_t index = glyph - table_u16(classes, 2);
        return index < table_u16(classes, 4) ? table_u16(classes, 6 + 2 * index) : 0;
    }
    size_t range = find_range(classes, glyph);
    return range == NOT_FOUND ? 0 : table_u16(classes, range + 4);
}

static byte_span child(byte_span table, size_t offset_at) {
    return subtable_at(table, table_u16(table, offset_at));
}

// The count before a list, or as many items as the table has room for.
static size_t list_length(byte_span table, size_t count_at) {
    size_t count = table_u16(table, count_at);
    return count < table.size / 2 ? count : table.size / 2;
}

static size_t value_size(size_t format) {
    return 2 * (size_t)__builtin_popcount((unsigned)format);
}

// False if the subtable says nothing of this pair.
static bool find_pair(const pair_subtable *subtable, size_t left, size_t right, int *kerning) {
    byte_span table = subtable->table;
    size_t format = table_u16(table, 4);
    size_t values_size = value_size(format) + value_size(table_u16(table, 6));
    size_t value_at = 0;
    if (table_u16(table, 0) == 1) {
        table = subtable->covered < table_u16(table, 8) ? child(table, 10 + 2 * subtable->covered) : (byte_span){ 0 };
        size_t record = find_record(table, 2, table_u16(table, 0), 2 + values_size, right);
        if (record == NOT_FOUND || table_u16(table, record) != right) {
            return false;
        }
        value_at = record + 2;
    } else {
        size_t row = class_of(child(table, 8), left);
        size_t column = class_of(child(table, 10), right);
        if (row >= table_u16(table, 12) || column >= table_u16(table, 14)) {
            return false;
        }
        value_at = 16 + (row * table_u16(table, 14) + column) * values_size;
    }
    *kerning = format & VALUE_ADVANCE ? table_i16(table, value_at + value_size(format & VALUE_PLACEMENTS)) : 0;
    return true;
}

static void add_lookup(subtable_list *list, byte_span lookup, size_t number, arena *memory) {
    for (size_t i = 0; i < list_length(lookup, 4) && list->count < MAX_SUBTABLES; i++) {
        byte_span table = child(lookup, 6 + 2 * i);
        size_t type = table_u16(lookup, 0);
        if (type == LOOKUP_EXTENSION) {
            type = table_u16(table, 2);
            table = subtable_at(table, table_u32(table, 4));
        }
        if (type == LOOKUP_OF_PAIRS) {
            *ARENA_PUSH(memory, list) = (pair_subtable){ .table = table, .lookup = number };
        }
    }
}

static void mark_lookups(byte_span features, size_t feature, bool *wanted, size_t lookup_count) {
    if (feature >= table_u16(features, 0) || table_u32(features, 2 + 6 * feature) != tag_number("kern")) {
        return;
    }
    byte_span table = child(features, 6 + 6 * feature);
    for (size_t i = 0; i < list_length(table, 2); i++) {
        size_t lookup = table_u16(table, 4 + 2 * i);
        wanted[lookup < lookup_count ? lookup : lookup_count] = true;
    }
}

// The lookups of one script's default language.
static subtable_list subtables_of_script(byte_span positioning, byte_span script, arena *memory) {
    byte_span language = child(script, 0);
    byte_span lookups = child(positioning, 8);
    size_t lookup_count = list_length(lookups, 0);
    bool *wanted = ARENA_NEW(memory, bool, lookup_count + 1);
    for (size_t i = 0; i < list_length(language, 4); i++) {
        mark_lookups(child(positioning, 6), table_u16(language, 6 + 2 * i), wanted, lookup_count);
    }
    subtable_list list = { 0 };
    for (size_t i = 0; i < lookup_count; i++) {
        if (wanted[i]) {
            add_lookup(&list, child(lookups, 2 + 2 * i), i, memory);
        }
    }
    return list;
}

typedef struct {
    subtable_list all, covering; // the second has those that cover the left glyph in hand
} script_kerning;

static bool select_covering(script_kerning *script, size_t left, arena *memory) {
    script->covering.count = 0;
    for (size_t i = 0; i < script->all.count; i++) {
        pair_subtable subtable = script->all.items[i];
        subtable.covered = coverage_index(child(subtable.table, 2), left);
        if (subtable.covered != NOT_FOUND) {
            *ARENA_PUSH(memory, &script->covering) = subtable;
        }
    }
    return script->covering.count > 0;
}

static int kerning_in_script(const script_kerning *script, size_t left, size_t right) {
    int sum = 0;
    size_t answered = NOT_FOUND;
    for (size_t i = 0; i < script->covering.count; i++) {
        const pair_subtable *subtable = &script->covering.items[i];
        int kerning = 0;
        if (subtable->lookup != answered && find_pair(subtable, left, right, &kerning)) {
            answered = subtable->lookup;
            sum += kerning;
        }
    }
    return sum;
}

// Text has no script here, so a pair takes the first of these that kerns it. To add them up would count it twice in a
// font that repeats its lookups for each.
static const char *const script_tags[] = { "latn", "cyrl", "grek", "kana", "hang", "DFLT" };
enum {
    SCRIPT_COUNT = sizeof script_tags / sizeof *script_tags
};

static bool read_scripts(byte_span positioning, script_kerning scripts[SCRIPT_COUNT], arena *memory) {
    byte_span list = child(positioning, 4);
    bool any = false;
    for (size_t which = 0; which < SCRIPT_COUNT; which++) {
        size_t i = 0;
        while (i < list_length(list, 0) && table_u32(list, 2 + 6 * i) != tag_number(script_tags[which])) {
            i++;
        }
        byte_span script = i < list_length(list, 0) ? child(list, 6 + 6 * i) : (byte_span){ 0 };
        scripts[which] = (script_kerning){ .all = subtables_of_script(positioning, script, memory) };
        any |= scripts[which].all.count > 0;
    }
    return any;
}

kerning_list typeface_kerning(const typeface *face, const uint32_t *glyphs, size_t count, arena *memory) {
    script_kerning scripts[SCRIPT_COUNT];
    bool uses_old_table =
        !read_scripts(face->tables->positioning, scripts, memory) && face->tables->old_kerning.size > 0;
    // stb_truetype reads the old table only where there is no GPOS, even one that kerns nothing.
    stbtt_fontinfo without_positioning = face->tables->library;
    without_positioning.gpos = 0;
    kerning_list pairs = { 0 };
    for (size_t left = 0; left < count; left++) {
        os_guard_progress();
        bool may_kern = uses_old_table;
        for (size_t which = 0; which < SCRIPT_COUNT; which++) {
            may_kern |= select_covering(&scripts[which], glyphs[left], memory);
        }
        for (size_t right = 0; may_kern && right < count; right++) {
            int kerning = uses_old_table
                              ? stbtt_GetGlyphKernAdvance(&without_positioning, (int)glyphs[left], (int)glyphs[right])
                              : 0;
            for (size_t which = 0; which < SCRIPT_COUNT && kerning == 0; which++) {
                kerning = kerning_in_script(&scripts[which], glyphs[left], glyphs[right]);
            }
            if (kerning != 0) {
                *ARENA_PUSH(memory, &pairs) = (kerning_pair){ left, right, (float)(kerning / face->tables->em) };
            }
        }
    }
    return pairs;
}
