// The scene: nodes, and the parts, skins and morph weights on them.
#include "import/gltf/gltf.h"

#include <string.h>

typedef struct {
    gltf_reader *reader;
    importer *import;
    uint32_t root;
    LIST_OF(const cgltf_node *) added; // parents first
    uint32_t *skin_numbers;            // in the model, plus 1
} node_reader;

static uint32_t *number_of(const node_reader *self, const cgltf_node *node) {
    return &self->reader->node_numbers[cgltf_node_index(self->reader->data, node)];
}

static bool is_hidden(gltf_reader *reader, const cgltf_node *node) {
    gltf_json extension = gltf_find_extension(reader, node->extensions, node->extensions_count, "KHR_node_visibility");
    return gltf_json_is_false(gltf_json_at(extension, "visible"));
}

static void add_node(node_reader *self, const cgltf_node *node) {
    const char *name = gltf_string(self->reader, node->name);
    uint32_t parent = node->parent ? *number_of(self, node->parent) : self->root;
    if (node->has_matrix) {
        affine local = affine_of_columns(node->matrix);
        *number_of(self, node) = import_add_matrix_node(self->import, name, parent, &local);
    } else {
        node_transform rest;
        memcpy(rest.translation, node->translation, sizeof rest.translation);
        memcpy(rest.rotation, node->rotation, sizeof rest.rotation);
        memcpy(rest.scale, node->scale, sizeof rest.scale);
        *number_of(self, node) = import_add_node(self->import, name, parent, &rest);
    }
    self->import->model->nodes.items[*number_of(self, node)].node.hidden = is_hidden(self->reader, node);
    *ARENA_PUSH(self->import->memory, &self->added) = node;
}

// Depth first, as an outline lists them, and with a stack of its own, since a chain of nodes may be very long.
static void add_tree(node_reader *self, const cgltf_node *root) {
    LIST_OF(const cgltf_node *) waiting = { 0 };
    if (*number_of(self, root) == MODEL_NONE) {
        *ARENA_PUSH(self->import->memory, &waiting) = root;
    }
    while (waiting.count > 0) {
        const cgltf_node *node = waiting.items[--waiting.count];
        add_node(self, node);
        for (size_t i = node->children_count; i > 0; i--) {
            *ARENA_PUSH(self->import->memory, &waiting) = node->children[i - 1];
        }
    }
}

// A joint that the scene does not list still moves its vertices.
static bool add_tree_around(node_reader *self, const cgltf_node *node) {
    for (size_t depth = 0; node->parent; depth++, node = node->parent) {
        if (depth == self->reader->data->nodes_count) {
            return import_fail(self->import, "a node is its own ancestor");
        }
    }
    add_tree(self, node);
    return true;
}

static bool add_skin(node_reader *self, const cgltf_skin *skin) {
    const float *matrices = NULL;
    gltf_array array;
    if (skin->inverse_bind_matrices) {
        if (!gltf_open_accessor(self->reader, skin->inverse_bind_matrices, 16, 16, &array)) {
            return false;
        }
        if (array.count < skin->joints_count) {
            return import_fail(self->import, "a skin has %zu matrices for %zu joints", array.count, skin->joints_count);
        }
        array.count = skin->joints_count;
        matrices = gltf_copy_floats(self->reader, &array);
    }
    import_add_skin(self->import);
    for (size_t i = 0; i < skin->joints_count; i++) {
        if (*number_of(self, skin->joints[i]) == MODEL_NONE && !add_tree_around(self, skin->joints[i])) {
            return false;
        }
        import_add_joint(self->import, *number_of(self, skin->joints[i]),
                         matrices ? affine_of_columns(matrices + i * 16) : affine_identity);
    }
    return true;
}

static bool find_skin(node_reader *self, const cgltf_skin *skin, const gltf_mesh *mesh, uint32_t *number) {
    if (skin->joints_count == 0 || skin->joints_count < mesh->joint_count) {
        return import_fail(self->import, "a vertex names a joint that its skin lacks");
    }
    if (skin->joints_count > MODEL_MAX_SKIN_JOINTS) {
        return import_fail(self->import, "a skin has more than the limit of %d joints", MODEL_MAX_SKIN_JOINTS);
    }
    uint32_t *known = &self->skin_numbers[cgltf_skin_index(self->reader->data, skin)];
    if (*known == 0 && add_skin(self, skin)) {
        *known = (uint32_t)self->import->model->skins.count;
    }
    *number = *known - 1;
    return *known > 0;
}

static void add_weights(node_reader *self, const cgltf_node *node, uint32_t number) {
    imported_model *model = self->import->model;
    const cgltf_mesh *mesh = node->mesh;
    size_t count = 0;
    for (size_t i = 0; i < mesh->primitives_count; i++) {
        count = mesh->primitives[i].targets_count > count ? mesh->primitives[i].targets_count : count;
    }
    model->nodes.items[number].node.first_weight = count ? (uint32_t)model->weights.count : 0;
    model->nodes.items[number].node.weight_count = (uint32_t)count;
    for (size_t i = 0; i < count; i++) {
        float rest = i < mesh->weights_count ? mesh->weights[i] : 0;
        *ARENA_PUSH(self->import->memory, &model->weights) = (model_weight){
            .name = gltf_string(self->reader, i < mesh->target_names_count ? mesh->target_names[i] : NULL),
            .rest = i < node->weights_count ? node->weights[i] : rest,
        };
    }
}

static void add_parts(node_reader *self, const gltf_mesh *mesh, uint32_t node, uint32_t skin) {
    imported_model *model = self->import->model;
    if (model->parts.count + mesh->parts.count > MODEL_MAX_NODES) {
        import_fail(self->import, "it has more than the limit of %d parts", MODEL_MAX_NODES);
        return;
    }
    for (size_t i = 0; i < mesh->parts.count; i++) {
        model_part part = mesh->parts.items[i];
        part.node = node;
        part.skin = model->meshes.items[part.mesh].has_skin ? skin : MODEL_NONE;
        *ARENA_PUSH(self->import->memory, &model->parts) = part;
    }
}

static bool read_instance_attribute(node_reader *self, const cgltf_attribute *attribute, node_transform *instances,
                                    size_t count) {
    bool turns = strcmp(attribute->name, "ROTATION") == 0;
    float *out = turns                                         ? instances->rotation
                 : strcmp(attribute->name, "TRANSLATION") == 0 ? instances->translation
                 : strcmp(attribute->name, "SCALE") == 0       ? instances->scale
                                                               : NULL;
    size_t width = turns ? 4 : 3;
    gltf_array array;
    if (!out) {
        import_leave_out(self->import, "the attribute %s of instances", attribute->name);
        return true;
    }
    if (!gltf_open_accessor(self->reader, attribute->data, width, width, &array)) {
        return false;
    }
    if (array.count != count) {
        return import_fail(self->import, "the attributes of a node's instances differ in length");
    }
    gltf_read_floats(&array, out, width, sizeof *instances / sizeof(float));
    return true;
}

// Each instance becomes a child of the node, and shares its weights.
static bool add_instances(node_reader *self, const cgltf_node *node, const gltf_mesh *mesh, uint32_t skin) {
    imported_model *model = self->import->model;
    const cgltf_mesh_gpu_instancing *source = &node->mesh_gpu_instancing;
    size_t count = source->attributes[0].data->count;
    if (count > MODEL_MAX_NODES) {
        return import_fail(self->import, "it has more than the limit of %d nodes", MODEL_MAX_NODES);
    }
    node_transform *instances = arena_allocate(self->import->memory, (count + 1) * sizeof *instances);
    for (size_t i = 0; i < count; i++) {
        instances[i] = untransformed;
    }
    for (size_t i = 0; i < source->attributes_count; i++) {
        if (!read_instance_attribute(self, &source->attributes[i], instances, count)) {
            return false;
        }
    }
    uint32_t parent = *number_of(self, node);
    for (size_t i = 0; i < count && !self->import->cause; i++) {
        uint32_t child = import_add_node(self->import, "", parent, &instances[i]);
        model->nodes.items[child].node.first_weight = model->nodes.items[parent].node.first_weight;
        model->nodes.items[child].node.weight_count = model->nodes.items[parent].node.weight_count;
        add_parts(self, mesh, child, skin);
    }
    return true;
}

static bool add_mesh(node_reader *self, const cgltf_node *node, uint32_t number) {
    const gltf_mesh *mesh = gltf_read_mesh(self->reader, node->mesh);
    uint32_t skin = MODEL_NONE;
    if (!mesh || (node->skin && !find_skin(self, node->skin, mesh, &skin))) {
        return false;
    }
    add_weights(self, node, number);
    if (node->mesh_gpu_instancing.attributes_count > 0) {
        return add_instances(self, node, mesh, skin);
    }
    add_parts(self, mesh, number, skin);
    return true;
}

// With no scene, the file is a library, and all that it has is shown.
static void add_scene(node_reader *self) {
    const cgltf_data *data = self->reader->data;
    const cgltf_scene *scene = data->scene ? data->scene : data->scenes_count > 0 ? data->scenes : NULL;
    for (size_t i = 0; scene && i < scene->nodes_count; i++) {
        add_tree(self, scene->nodes[i]);
    }
    for (size_t i = 0; !scene && i < data->nodes_count; i++) {
        if (!data->nodes[i].parent) {
            add_tree(self, &data->nodes[i]);
        }
    }
    if (data->scenes_count > 1) {
        import_leave_out(self->import, "its other scenes");
    }
}

bool gltf_read_nodes(gltf_reader *reader) {
    const cgltf_data *data = reader->data;
    importer *import = reader->import;
    node_reader self = { reader, import, import_add_root(import, 1, &affine_identity),
                         .skin_numbers = ARENA_NEW(reader->memory, uint32_t, data->skins_count) };
    for (size_t i = 0; i < data->nodes_count; i++) {
        reader->node_numbers[i] = MODEL_NONE;
    }
    add_scene(&self);
    size_t shown = self.added.count;
    for (size_t i = 0; i < shown && !import->cause; i++) {
        const cgltf_node *node = self.added.items[i];
        if (node->mesh && !add_mesh(&self, node, *number_of(&self, node))) {
            return false;
        }
        gltf_read_attachments(reader, node, *number_of(&self, node));
    }
    for (size_t i = 0; data->nodes_count == 0 && data->scenes_count == 0 && i < data->meshes_count; i++) {
        uint32_t number = import_add_node(import, gltf_string(reader, data->meshes[i].name), self.root, &untransformed);
        if (!add_mesh(&self, &(cgltf_node){ .mesh = &data->meshes[i] }, number)) {
            return false;
        }
    }
    return true;
}
