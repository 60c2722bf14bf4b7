// assimp never notices the end of a PLY file. It hangs in a header that is cut short, and in a body it crashes or
// repeats the last line. So the file is measured against its header first.
#include "import/assimp/assimp.h"

#include <stdlib.h>
#include <string.h>

#define SPACES " \t\r"

typedef struct {
    size_t count_size; // 0 unless it is a list
    size_t value_size;
} ply_property;

typedef struct {
    const char *at, *end; // the body's next byte
    bool binary, big_endian;
    uint64_t row_count; // of the element that is being described
    LIST_OF(ply_property) properties;
} ply_walk;

// Steps over the next word of a line if it starts with `word`.
static bool take_word(const char **line, const char *word) {
    const char *start = *line + strspn(*line, SPACES);
    if (!starts_with(start, word)) {
        return false;
    }
    *line = start + strcspn(start, SPACES "\n");
    return true;
}

static size_t take_type_size(const char **line) {
    static const struct {
        const char *name;
        size_t size;
    } types[] = { { "char", 1 },  { "uchar", 1 },  { "int8", 1 },   { "uint8", 1 },   { "short", 2 }, { "ushort", 2 },
                  { "int16", 2 }, { "uint16", 2 }, { "double", 8 }, { "float64", 8 }, { "", 4 } };
    size_t i = 0;
    while (!take_word(line, types[i].name)) {
        i++;
    }
    return types[i].size;
}

static bool skip_binary_property(ply_walk *walk, ply_property property) {
    if ((size_t)(walk->end - walk->at) < property.count_size) {
        return false;
    }
    uint64_t count = property.count_size ? 0 : 1;
    for (size_t i = 0; i < property.count_size; i++) {
        count = count << 8 | (uint8_t)walk->at[walk->big_endian ? i : property.count_size - 1 - i];
    }
    walk->at += property.count_size;
    if (count > (size_t)(walk->end - walk->at) / property.value_size) {
        return false;
    }
    walk->at += count * property.value_size;
    return true;
}

static bool skip_text_property(ply_walk *walk, ply_property property) {
    uint64_t count = property.count_size ? strtoull(walk->at, NULL, 10) + 1 : 1;
    for (uint64_t i = 0; i < count; i++) {
        walk->at += strspn(walk->at, SPACES "\n");
        if (!*walk->at) {
            return false;
        }
        walk->at += strcspn(walk->at, SPACES "\n");
    }
    return true;
}

static bool skip_element(ply_walk *walk) {
    for (uint64_t row = 0; row < walk->row_count && walk->properties.count > 0; row++) {
        for (size_t i = 0; i < walk->properties.count; i++) {
            if (!(walk->binary ? skip_binary_property : skip_text_property)(walk, walk->properties.items[i])) {
                return false;
            }
        }
    }
    walk->properties.count = 0;
    return true;
}

static bool names_red(const char *line) {
    const char *name = line + strspn(line, SPACES);
    size_t length = strcspn(name, SPACES "\n");
    return (length == 1 && *name == 'r') || take_word(&line, "red") || take_word(&line, "diffuse_red");
}

static bool is_whole(importer *self, const char *header_end) {
    const source_file *file = &self->file;
    ply_walk walk = { .at = header_end + 1, .end = file->text + file->size };
    for (const char *line = file->text; line < header_end; line = strchr(line, '\n') + 1) {
        if (take_word(&line, "format")) {
            walk.big_endian = take_word(&line, "binary_big");
            walk.binary = walk.big_endian || take_word(&line, "binary");
        } else if (take_word(&line, "element")) {
            if (!skip_element(&walk)) {
                return false;
            }
            take_word(&line, "");
            walk.row_count = strtoull(line, NULL, 10);
        } else if (take_word(&line, "property")) {
            ply_property property = { .count_size = take_word(&line, "list") ? take_type_size(&line) : 0 };
            property.value_size = take_type_size(&line);
            *ARENA_PUSH(self->memory, &walk.properties) = property;
            if (property.value_size <= sizeof(uint16_t) && names_red(line)) {
                self->colors = COLORS_NORMALIZED;
            }
        }
    }
    return skip_element(&walk);
}

bool assimp_repair_ply(importer *self) {
    source_file *file = &self->file;
    self->colors = COLORS_UNSTATED;
    const char *last_line = strstr(file->text, "\nend_header");
    const char *header_end = last_line ? strchr(last_line + 1, '\n') : NULL;
    if (!header_end || !is_whole(self, header_end)) {
        return import_fail(self,
                           "it ends before all that its header promises, so it is cut short or is not a PLY file");
    }
    // assimp ends the header at either byte of a CRLF, then drops an LF, even one that is a binary body's first byte.
    if (header_end[1] == '\n' && header_end[-1] != '\r') {
        size_t header_size = (size_t)(header_end - file->text);
        buffer copy = { .memory = self->memory };
        put_bytes(&copy, file->text, header_size);
        put_u8(&copy, '\r');
        put_bytes(&copy, header_end, file->size - header_size);
        *file = (source_file){ file->path, buffer_text(&copy), file->size + 1 };
    }
    return true;
}
