#include "builders/bake/instances.h"

#include "builders/wrapped_file.h"
#include "format/endian.h"
#include "format/model.h"
#include "import/affine.h"

#include <string.h>

// One mesh that a prototype draws.
typedef struct {
    uint32_t part, mesh, material;
    affine transform; // into the object's space
} prototype_part;

typedef LIST_OF(prototype_part) part_list;

typedef struct {
    model_data data;
    affine *transforms; // of each node, in the rest pose
} open_model;

typedef struct {
    bake_sources *sources;
    arena *memory;
    const scene_view *scene;
    name_map models, mesh_numbers, material_numbers;
    LIST_OF(input_mesh) meshes;
    LIST_OF(bake_material) materials;
} gatherer;

// NULL after reporting.
static const open_model *find_model(gatherer *self, const char *name) {
    open_model *model = name_map_get(&self->models, name);
    blob_reader reader;
    if (model || !sources_open(self->sources, name, KIND_MODEL, &reader)) {
        return model;
    }
    model = ARENA_NEW(self->memory, open_model, 1);
    if (!model_unpack(&reader, arena_allocate(self->memory, model_unpacked_size(&reader)), &model->data)) {
        node_error(self->sources->place, "'%s' %s", name, reader.error);
        return NULL;
    }
    model->transforms = ARENA_NEW(self->memory, affine, model->data.count.nodes);
    for (uint32_t i = 0; i < model->data.count.nodes; i++) {
        const model_node *item = &model->data.nodes[i];
        affine local = affine_of_transform(&item->rest);
        model->transforms[i] =
            item->parent == MODEL_NONE ? local : affine_multiply(&model->transforms[item->parent], &local);
    }
    return *name_map_insert(self->memory, &self->models, name) = model;
}

static input_mesh copy_mesh(arena *memory, mesh_view *mesh) {
    if (mesh->packed.size > 0) {
        mesh_unpack(mesh, arena_allocate(memory, mesh_unpacked_size(mesh)));
    }
    input_mesh copy = { mesh->vertex_count, mesh->triangle_count, .vertices = mesh->vertices.data };
    for (unsigned location = 0; location < MESH_ATTRIBUTE_END; location++) {
        copy.locations |= (uint32_t)(mesh->attributes[location].float_count > 0) << location;
    }
    uint32_t *indices = ARENA_NEW(memory, uint32_t, (size_t)mesh->triangle_count * 3);
    for (size_t i = 0; i < (size_t)mesh->triangle_count * 3; i++) {
        const uint8_t *at = mesh->indices.data + i * mesh->index_size;
        indices[i] = mesh->index_size == sizeof(uint16_t) ? load_u16(at) : load_u32(at);
    }
    copy.indices = indices;
    return copy;
}

// The number that is kept under `key`, which is MODEL_NONE at first, and whether it is new.
static uint32_t *number_of(gatherer *self, name_map *numbers, const char *key, bool *is_new) {
    void **slot = name_map_insert(self->memory, numbers, key);
    *is_new = !*slot;
    *slot = *slot ? *slot : arena_copy(self->memory, &(uint32_t){ MODEL_NONE }, sizeof(uint32_t));
    return *slot;
}

// MODEL_NONE for one that is deformed. `payload` stays where it is, so its address names it.
static uint32_t add_mesh(gatherer *self, byte_span payload) {
    bool is_new;
    uint32_t *number =
        number_of(self, &self->mesh_numbers, arena_format(self->memory, "%p", (const void *)payload.data), &is_new);
    mesh_view mesh;
    blob_reader reader = reader_on(payload);
    if (is_new && mesh_parse(&reader, &mesh) && !mesh.morph_count && !mesh.attributes[ATTRIBUTE_SKIN].float_count) {
        *number = (uint32_t)self->meshes.count;
        *ARENA_PUSH(self->memory, &self->meshes) = copy_mesh(self->memory, &mesh);
    }
    return *number;
}

// Objects that give a material the same values and the same shadows share one of the baker's, if both or neither are
// the level's.
static uint32_t add_material(gatherer *self, const char *name, const scene_object *object) {
    buffer key = { .memory = self->memory };
    put_format(&key, "%s\n%d%d", name, (int)object->visibility.shadows, is_level_node(object));
    for (size_t i = 0; i < object->values.size; i++) {
        put_format(&key, "%02x", object->values.data[i]);
    }
    bool is_new;
    uint32_t *number = number_of(self, &self->material_numbers, buffer_text(&key), &is_new);
    bake_material material;
    if (is_new && sources_material(self->sources, name, object, &material)) {
        *number = (uint32_t)self->materials.count;
        *ARENA_PUSH(self->memory, &self->materials) = material;
    }
    return *number;
}

static void add_part(gatherer *self, part_list *parts, prototype_part part) {
    if (part.mesh != MODEL_NONE && part.material != MODEL_NONE) {
        *ARENA_PUSH(self->memory, parts) = part;
    }
}

static void add_model_part(gatherer *self, part_list *parts, const model_data *model, uint32_t index,
                           const scene_object *object, const affine *transform) {
    const model_part *part = &model->parts[index];
    const char *material = *object->material ? object->material : model->materials[part->material].asset;
    add_part(self, parts,
             (prototype_part){ index, add_mesh(self, model->meshes[part->mesh]), add_material(self, material, object),
                               *transform });
}

static bool *find_hidden_nodes(gatherer *self, const model_data *model, const scene_object *object) {
    name_map names = { 0 };
    blob_reader reader = reader_on(object->hidden_nodes.bytes);
    for (uint32_t i = 0; i < object->hidden_nodes.count; i++) {
        *name_map_insert(self->memory, &names, scene_read_name(self->scene, &reader, "node")) = self;
    }
    bool *hidden = ARENA_NEW(self->memory, bool, model->count.nodes + 1);
    for (uint32_t i = 0; i < model->count.nodes; i++) {
        const model_node *item = &model->nodes[i];
        hidden[i] =
            item->hidden || name_map_get(&names, item->name) || (item->parent != MODEL_NONE && hidden[item->parent]);
    }
    return hidden;
}

static void add_whole_model(gatherer *self, part_list *parts, const open_model *model, const scene_object *object) {
    const bool *hidden = find_hidden_nodes(self, &model->data, object);
    for (uint32_t i = 0; i < model->data.count.parts; i++) {
        uint32_t owner = model->data.parts[i].node;
        if (!hidden[owner]) {
            add_model_part(self, parts, &model->data, i, object, &model->transforms[owner]);
        }
    }
}

static void add_level_node(gatherer *self, part_list *parts, const model_data *level, const scene_object *object) {
    const scene_parts *run = &object->parts;
    affine transform = run->is_offset ? affine_of_transform(&level->nodes[run->node].rest) : affine_identity;
    for (uint32_t i = run->first; i < run->first + run->count; i++) {
        if (level->parts[i].node == run->node) {
            add_model_part(self, parts, level, i, object, &transform);
        }
    }
}

// A large model file has no merged mesh to unwrap. Its parts then only block and bounce light, and the probes light it.
static void add_model_as_mesh(gatherer *self, part_list *parts, const open_model *model, const scene_object *object) {
    if (model->data.has_merged_mesh) {
        add_part(self, parts,
                 (prototype_part){ 0, add_mesh(self, model->data.meshes[model->data.merged_mesh]),
                                   add_material(self, object->material, object), affine_identity });
        return;
    }
    scene_object unseen = *object;
    unseen.visibility.shadows = SCENE_SHADOWS_ONLY;
    if (object->visibility.shadows != SCENE_SHADOWS_OFF) {
        add_whole_model(self, parts, model, &unseen);
    }
}

static part_list parts_of(gatherer *self, const scene_object *object) {
    part_list parts = { 0 };
    blob_reader reader;
    if (*object->mesh && !has_format(self->sources->context, object->mesh, SOURCE_MODEL)) {
        if (sources_open(self->sources, object->mesh, KIND_MESH, &reader)) {
            add_part(self, &parts,
                     (prototype_part){ 0, add_mesh(self, reader.rest), add_material(self, object->material, object),
                                       affine_identity });
        }
        return parts;
    }
    const open_model *model = find_model(self, *object->mesh    ? object->mesh
                                               : *object->model ? object->model
                                                                : self->scene->level.model);
    if (model && *object->mesh) {
        add_model_as_mesh(self, &parts, model, object);
    } else if (model && *object->model) {
        add_whole_model(self, &parts, model, object);
    } else if (model) {
        add_level_node(self, &parts, &model->data, object);
    }
    return parts;
}

// Gives the instance's prototype.
static uint32_t read_instance(const static_index *index, uint32_t number, affine *transform) {
    static_instance instance;
    static_basis basis;
    memcpy(&instance, index->instances.data + number * sizeof instance, sizeof instance);
    memcpy(&basis, index->bases.data + instance.basis * sizeof basis, sizeof basis);
    for (size_t row = 0; row < 3; row++) {
        for (size_t column = 0; column < 3; column++) {
            transform->rows[row][column] = basis.columns[column][row];
        }
        transform->rows[row][3] = instance.position[row];
    }
    return basis.prototype;
}

static part_list *read_prototypes(gatherer *self) {
    part_list *prototypes = ARENA_NEW(self->memory, part_list, self->scene->prototypes.count + 1);
    blob_reader reader = reader_on(self->scene->prototypes.bytes);
    for (uint32_t i = 0; i < self->scene->prototypes.count; i++) {
        scene_object object;
        scene_read_object(self->scene, &reader, &object);
        prototypes[i] = parts_of(self, &object);
    }
    return prototypes;
}

void gather_instances(bake_sources *sources, const scene_view *scene, bake_input *input) {
    gatherer self = { .sources = sources, .memory = sources->context->memory, .scene = scene };
    const part_list *prototypes = read_prototypes(&self);
    LIST_OF(bake_instance) instances = { 0 };
    LIST_OF(input_origin) origins = { 0 };
    uint64_t triangle_count = 0;
    for (uint32_t i = 0; i < scene->statics.instance_count && triangle_count <= BAKE_MAX_TRIANGLES; i++) {
        affine transform;
        const part_list *parts = &prototypes[read_instance(&scene->statics, i, &transform)];
        for (size_t j = 0; j < parts->count; j++) {
            const prototype_part *part = &parts->items[j];
            bake_instance instance = { .mesh = part->mesh, .material = part->material };
            affine whole = affine_multiply(&transform, &part->transform);
            float rows[12];
            affine_store_rows(&whole, rows);
            memcpy(instance.rows, rows, sizeof rows);
            *ARENA_PUSH(self.memory, &instances) = instance;
            *ARENA_PUSH(self.memory, &origins) = (input_origin){ i, part->part };
            triangle_count += self.meshes.items[part->mesh].triangle_count;
        }
    }
    if (triangle_count > BAKE_MAX_TRIANGLES) {
        node_key_error(sources->place,
                       "the static objects have more than the limit of %d triangles, counting each instance",
                       BAKE_MAX_TRIANGLES);
    }
    input->index_count = scene->statics.instance_count;
    input->meshes = self.meshes.items;
    input->origins = origins.items;
    input->scene.mesh_count = (uint32_t)self.meshes.count;
    input->scene.material_count = (uint32_t)self.materials.count;
    input->scene.materials = self.materials.items;
    input->scene.instance_count = (uint32_t)instances.count;
    input->scene.instances = instances.items;
}
