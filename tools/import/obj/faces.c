// The faces of an OBJ file, and the statements that group them.
#include "import/obj/obj.h"
#include "import/obj/text.h"

#include <string.h>

enum {
    // Among the vertices at one position. Any equal ones that it misses are welded when the mesh is encoded.
    LONGEST_SEARCH = 8
};

typedef struct {
    importer *import;
    obj_faces *result;
    const char *at;
    obj_run next_run;
    bool starts_run;
    LIST_OF(uint32_t) latest_vertices; // at each position so far, plus 1
    struct {
        size_t count;
        // A face may name what comes later in the file, so the highest such index is checked at the end.
        size_t highest_index;
        const char *highest_at;
    } arrays[OBJ_ARRAY_END];
} scanner;

static bool fail_on_word(scanner *self, const char *word, const char *complaint) {
    self->result->mistake = obj_bad_word(self->import->memory, word, complaint);
    return false;
}

static bool fail_on_index(scanner *self, const char *at, obj_array array) {
    const char *message = arena_format(self->import->memory,
                                       "a face has an index out of range: the file has %zu of '%s'%s, numbered from 1",
                                       self->arrays[array].count, obj_keywords[array],
                                       self->at < self->import->file.text + self->import->file.size ? " so far" : "");
    self->result->mistake = (obj_mistake){ at, message };
    return false;
}

static inline bool read_index(scanner *self, obj_array array, uint32_t *result) {
    const char *start = self->at;
    const char *digits = start + (*start == '-' || *start == '+');
    const char *at = digits;
    uint64_t index = 0;
    for (; is_digit(*at) && index <= UINT32_MAX; at++) {
        index = index * 10 + (uint64_t)(*at - '0');
    }
    self->at = at;
    size_t count = self->arrays[array].count;
    if (at == digits) {
        return fail_on_word(self, start, "is not an index");
    }
    if (index == 0 || index > (*start == '-' ? count : UINT32_MAX)) {
        return fail_on_index(self, start, array);
    }
    if (index > count && index > self->arrays[array].highest_index) {
        self->arrays[array].highest_index = index;
        self->arrays[array].highest_at = start;
    }
    *result = (uint32_t)(*start == '-' ? count + 1 - index : index);
    return true;
}

static inline uint32_t find_vertex(scanner *self, obj_vertex wanted) {
    obj_faces *result = self->result;
    size_t position = wanted.elements[OBJ_POSITION] - 1;
    uint32_t *latest =
        position < self->latest_vertices.count ? &self->latest_vertices.items[position] : &wanted.earlier;
    uint32_t link = *latest;
    for (size_t step = 0; link > 0 && step < LONGEST_SEARCH; step++) {
        const obj_vertex *known = &result->vertices.items[link - 1];
        if (known->elements[OBJ_UV] == wanted.elements[OBJ_UV] &&
            known->elements[OBJ_NORMAL] == wanted.elements[OBJ_NORMAL]) {
            return link - 1;
        }
        link = known->earlier;
    }
    wanted.earlier = *latest;
    *ARENA_PUSH(self->import->memory, &result->vertices) = wanted;
    *latest = (uint32_t)result->vertices.count;
    return *latest - 1;
}

static inline bool read_corner(scanner *self) {
    const char *word = self->at;
    obj_vertex vertex = { 0 };
    if (!read_index(self, OBJ_POSITION, &vertex.elements[OBJ_POSITION])) {
        return false;
    }
    for (obj_array array = OBJ_UV; array < OBJ_ARRAY_END && *self->at == '/'; array++) {
        self->at++;
        bool is_given = is_digit(*self->at) || (*self->at != '/' && !obj_ends_word(self->at));
        if (is_given && !read_index(self, array, &vertex.elements[array])) {
            return false;
        }
    }
    uint32_t number = find_vertex(self, vertex);
    *ARENA_PUSH(self->import->memory, &self->result->corners) = number;
    return obj_ends_word(self->at) || fail_on_word(self, word, "is not a corner, such as 1, 1/2, 1//3 or 1/2/3");
}

static void start_run(scanner *self) {
    self->next_run.first_face = self->result->sizes.count;
    self->next_run.first_corner = self->result->corners.count;
    *ARENA_PUSH(self->import->memory, &self->result->runs) = self->next_run;
    self->starts_run = false;
}

static bool read_face(scanner *self) {
    if (self->starts_run) {
        start_run(self);
    }
    uint32_t count = 0;
    for (; obj_find_word(&self->at); count++) {
        if (!read_corner(self)) {
            return false;
        }
    }
    if (count < 3) {
        self->result->corners.count -= count;
        self->import->point_and_line_count += count > 0;
    } else {
        *ARENA_PUSH(self->import->memory, &self->result->sizes) = count;
    }
    return true;
}

static size_t count_words(scanner *self) {
    size_t count = 0;
    for (; obj_find_word(&self->at); count++) {
        obj_skip_word(&self->at);
    }
    return count;
}

static void read_name(scanner *self, const char **name) {
    *name = obj_take_name(&self->at, self->import->memory);
    self->starts_run = true;
}

// Those that are not known, such as smoothing groups, do not change the triangles.
static bool read_rare_statement(scanner *self) {
    importer *import = self->import;
    const char **at = &self->at;
    if (obj_take_keyword(at, "o")) {
        read_name(self, &self->next_run.object);
        self->next_run.group = "";
    } else if (obj_take_keyword(at, "g")) {
        read_name(self, &self->next_run.group);
    } else if (obj_take_keyword(at, "usemtl")) {
        read_name(self, &self->next_run.material);
    } else if (obj_take_keyword(at, "mtllib")) {
        *ARENA_PUSH(import->memory, &self->result->libraries) = obj_take_name(at, import->memory);
    } else if (obj_take_keyword(at, "p")) {
        import->point_and_line_count += count_words(self);
    } else if (obj_take_keyword(at, "l")) {
        size_t count = count_words(self);
        import->point_and_line_count += count > 1 ? count - 1 : count;
    } else if (obj_take_keyword(at, "curv") || obj_take_keyword(at, "surf")) {
        import_leave_out(import, "its curves and curved surfaces");
    } else if (obj_take_keyword(at, "fo")) {
        return read_face(self);
    } else if (strchr("vf", **at) && strspn(*at + 1 + strspn(*at + 1, "tn"), "0123456789+-.,") > 0) {
        return fail_on_word(self, *at, "needs a space after its keyword");
    }
    return true;
}

static bool read_statement(scanner *self) {
    if (!obj_find_word(&self->at)) {
        return true;
    }
    obj_array array = obj_take_element_keyword(&self->at);
    if (array == OBJ_POSITION) {
        *ARENA_PUSH(self->import->memory, &self->latest_vertices) = 0;
    }
    if (array != OBJ_ARRAY_END) {
        self->arrays[array].count++;
        return true;
    }
    return obj_take_keyword(&self->at, "f") ? read_face(self) : read_rare_statement(self);
}

void obj_read_faces(importer *self, obj_faces *faces) {
    scanner scan = { self, faces, self->file.text, .next_run = { "", "", "", 0, 0 }, .starts_run = true };
    while (scan.at < self->file.text + self->file.size && read_statement(&scan)) {
        scan.at = obj_next_line(scan.at);
    }
    start_run(&scan);
    for (obj_array array = 0; !faces->mistake.at && array < OBJ_ARRAY_END; array++) {
        if (scan.arrays[array].highest_index > scan.arrays[array].count) {
            fail_on_index(&scan, scan.arrays[array].highest_at, array);
        }
    }
}
