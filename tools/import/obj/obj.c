// From an OBJ file's arrays to a model: a node for each object and group, with a part for each of its materials.
#include "import/obj/obj.h"
#include "import/polygon.h"
#include "os/threads.h"

#include <string.h>

enum {
    BYTES_WORTH_A_THREAD = 1 << 20
};

typedef struct {
    model_part part;
    LIST_OF(const obj_run *) runs;
} obj_part;

typedef struct {
    importer *import;
    obj_elements elements;
    obj_faces faces;
    uint32_t root;
    name_map nodes, materials; // to numbers
    name_map parts_by_key;
    LIST_OF(obj_part *) parts;
    // Of the part in hand: each of the file's vertices as one of its own, plus 1, and the reverse.
    uint32_t *own_numbers, *file_numbers;
    polygon_cutter cutter;
} obj_reader;

static uint32_t find_node(obj_reader *self, const char *name, uint32_t parent) {
    arena *memory = self->import->memory;
    size_t count = self->import->model->nodes.count;
    uint32_t number = name_map_number(memory, &self->nodes, arena_format(memory, "%u %s", parent, name), count);
    return number < count ? number : import_add_node(self->import, name, parent, &untransformed);
}

static uint32_t find_material(obj_reader *self, const char *name) {
    size_t count = self->import->model->materials.count;
    uint32_t number = name_map_number(self->import->memory, &self->materials, name, count);
    if (number == count) {
        import_add_material(self->import, *name ? name : "default");
    }
    return number;
}

static void add_run(obj_reader *self, const obj_run *run) {
    arena *memory = self->import->memory;
    uint32_t node = *run->object || !*run->group ? find_node(self, run->object, self->root) : self->root;
    node = *run->group ? find_node(self, run->group, node) : node;
    uint32_t material = find_material(self, run->material);
    void **slot = name_map_insert(memory, &self->parts_by_key, arena_format(memory, "%u %u", node, material));
    obj_part *part = *slot;
    if (!part) {
        *slot = part = ARENA_NEW(memory, obj_part, 1);
        part->part = (model_part){ node, (uint32_t)self->parts.count, material, .skin = MODEL_NONE };
        *ARENA_PUSH(memory, &self->parts) = part;
    }
    *ARENA_PUSH(memory, &part->runs) = run;
}

static obj_color color_of(const obj_elements *elements, const obj_vertex *vertex) {
    size_t position = vertex->elements[OBJ_POSITION] - 1;
    return position < elements->colors.count ? elements->colors.items[position] : OBJ_NO_COLOR;
}

static inline void copy_element(const obj_elements *elements, const obj_vertex *source, obj_array array, float *to) {
    if (source->elements[array]) {
        memcpy(to, &elements->arrays[array].items[source->elements[array] - 1], (array == OBJ_UV ? 2 : 3) * sizeof *to);
    }
}

static void fill_vertex(const obj_elements *elements, const obj_vertex *source, const geometry *mesh, float *vertex) {
    copy_element(elements, source, OBJ_POSITION, vertex + VERTEX_POSITION);
    copy_element(elements, source, OBJ_NORMAL, vertex + VERTEX_NORMAL);
    copy_element(elements, source, OBJ_UV, vertex + VERTEX_UV);
    if (mesh->has_color) {
        obj_color color = color_of(elements, source);
        memcpy(vertex + geometry_color_offset(mesh), &color, sizeof color);
    }
}

// Points the part's corners at vertices of its own, and gives its counts.
static geometry number_vertices(obj_reader *self, const obj_part *part) {
    geometry mesh = { 0 };
    uint32_t *corners = self->faces.corners.items;
    for (size_t i = 0; i < part->runs.count; i++) {
        const obj_run *run = part->runs.items[i];
        for (size_t corner = run->first_corner; corner < run[1].first_corner; corner++) {
            uint32_t *own = &self->own_numbers[corners[corner]];
            if (*own == 0) {
                self->file_numbers[mesh.vertex_count++] = corners[corner];
                *own = (uint32_t)mesh.vertex_count;
            }
            corners[corner] = *own - 1;
        }
        mesh.index_count += 3 * (run[1].first_corner - run->first_corner - 2 * (run[1].first_face - run->first_face));
    }
    return mesh;
}

static void cut_faces(obj_reader *self, const obj_part *part, geometry *mesh) {
    const obj_faces *faces = &self->faces;
    mesh->index_count = 0;
    for (size_t i = 0; i < part->runs.count; i++) {
        const obj_run *run = part->runs.items[i];
        const uint32_t *corners = faces->corners.items + run->first_corner;
        for (size_t face = run->first_face; face < run[1].first_face; corners += faces->sizes.items[face++]) {
            polygon_cut(&self->cutter, mesh, corners, faces->sizes.items[face]);
        }
    }
}

static bool add_part(obj_reader *self, const obj_part *part) {
    const obj_vertex *sources = self->faces.vertices.items;
    geometry mesh = number_vertices(self, part);
    bool lacks_normals = false;
    for (size_t i = 0; i < mesh.vertex_count; i++) {
        const obj_vertex *source = &sources[self->file_numbers[i]];
        mesh.has_uv |= source->elements[OBJ_UV] != 0;
        mesh.has_color |= !isnan(color_of(&self->elements, source).rgba[0]);
        lacks_normals |= source->elements[OBJ_NORMAL] == 0;
        self->own_numbers[self->file_numbers[i]] = 0;
    }
    if (!import_allocate_mesh(self->import, &mesh)) {
        return false;
    }
    for (size_t i = 0; i < mesh.vertex_count; i++) {
        fill_vertex(&self->elements, &sources[self->file_numbers[i]], &mesh, geometry_vertex(&mesh, i));
    }
    cut_faces(self, part, &mesh);
    // Faces share a position whether or not they are meant to be smooth there.
    if (lacks_normals) {
        geometry_split_creases(&mesh, self->import->memory);
    }
    *ARENA_PUSH(self->import->memory, &self->import->model->meshes) = mesh;
    *ARENA_PUSH(self->import->memory, &self->import->model->parts) = part->part;
    return true;
}

static bool add_parts(obj_reader *self) {
    const obj_faces *faces = &self->faces;
    for (size_t i = 0; i + 1 < faces->runs.count; i++) {
        if (faces->runs.items[i + 1].first_face > faces->runs.items[i].first_face) {
            add_run(self, &faces->runs.items[i]);
        }
    }
    self->own_numbers = ARENA_NEW(&self->elements.memory, uint32_t, faces->vertices.count);
    self->file_numbers = arena_allocate(&self->elements.memory, faces->vertices.count * sizeof(uint32_t));
    bool good = true;
    for (size_t i = 0; good && i < self->parts.count; i++) {
        good = add_part(self, self->parts.items[i]);
    }
    return good;
}

static obj_mistake find_used_bad_number(obj_reader *self) {
    obj_elements *elements = &self->elements;
    size_t most =
        1 + elements->arrays[OBJ_POSITION].count + elements->arrays[OBJ_UV].count + elements->arrays[OBJ_NORMAL].count;
    bool(*used)[OBJ_ARRAY_END] = arena_zeroed(&elements->memory, most, sizeof *used);
    for (size_t i = 0; i < self->faces.vertices.count; i++) {
        for (obj_array array = 0; array < OBJ_ARRAY_END; array++) {
            used[self->faces.vertices.items[i].elements[array]][array] = true;
        }
    }
    for (size_t i = 0; i < elements->bad_numbers.count; i++) {
        const obj_bad_number *bad = &elements->bad_numbers.items[i];
        if (used[bad->element][bad->array]) {
            return obj_bad_word(&elements->memory, bad->word, bad->complaint);
        }
    }
    import_leave_out(self->import, "malformed numbers that no face uses");
    return (obj_mistake){ 0 };
}

static bool check(obj_reader *self) {
    importer *import = self->import;
    obj_mistake first = self->elements.mistake.at ? self->elements.mistake : self->faces.mistake;
    if (!first.at && self->elements.bad_numbers.count > 0) {
        first = find_used_bad_number(self);
    }
    if (first.at) {
        import->place = place_at(import->memory, &import->file, (size_t)(first.at - import->file.text));
        return import_fail(import, "%s", first.message);
    }
    return true;
}

static void run_pass(void *data, size_t pass, unsigned thread) {
    (void)thread;
    obj_reader *self = data;
    if (pass == 0) {
        obj_read_elements(&self->import->file, &self->elements);
    } else {
        obj_read_faces(self->import, &self->faces);
    }
}

#define RELEASE_LIST(memory, list) arena_release(memory, (list).items, (list).capacity * sizeof *(list).items)

bool obj_import(importer *self) {
    obj_reader reader = { self, .root = import_add_root(self, 1, &affine_identity), .cutter.memory = self->memory };
    self->colors = COLORS_UNSTATED;
    os_run_tasks(self->file.size < BYTES_WORTH_A_THREAD ? 1 : self->context->threads, 2, run_pass, &reader);
    bool good = check(&reader) && add_parts(&reader);
    arena_free(&reader.elements.memory);
    RELEASE_LIST(self->memory, reader.faces.vertices);
    RELEASE_LIST(self->memory, reader.faces.corners);
    RELEASE_LIST(self->memory, reader.faces.sizes);
    if (good) {
        obj_read_materials(self, &reader.faces, &reader.materials);
    }
    return good;
}
