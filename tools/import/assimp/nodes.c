// assimp's tree of nodes, and the meshes and skins on them.
#include "import/assimp/assimp.h"
#include "import/polygon.h"

#include <string.h>

typedef struct {
    const struct aiNode *node;
    uint32_t number; // of its parent, until it is added
} placed_node;

typedef struct {
    bool read;
    uint32_t number; // in the model, or MODEL_NONE if it has no triangles
    bool has_lone_vertices;
} known_mesh;

typedef struct {
    assimp_reader *reader;
    importer *import;
    known_mesh *meshes;
    polygon_cutter cutter;
} node_reader;

static affine affine_of(const struct aiMatrix4x4 *matrix) {
    return (affine){ { { matrix->a1, matrix->a2, matrix->a3, matrix->a4 },
                       { matrix->b1, matrix->b2, matrix->b3, matrix->b4 },
                       { matrix->c1, matrix->c2, matrix->c3, matrix->c4 } } };
}

static vector3 vector_of(const struct aiVector3D *vector) {
    return (vector3){ vector->x, vector->y, vector->z };
}

uint32_t assimp_find_node(const assimp_reader *reader, const char *name) {
    const uint32_t *number = name_map_get(&reader->nodes, name);
    return number ? *number : MODEL_NONE;
}

static void copy_vertex(const struct aiMesh *source, size_t i, const geometry *mesh) {
    float *vertex = geometry_vertex(mesh, i);
    memcpy(vertex + VERTEX_POSITION, &source->mVertices[i], 3 * sizeof(float));
    if (source->mNormals) {
        memcpy(vertex + VERTEX_NORMAL, &source->mNormals[i], 3 * sizeof(float));
    }
    if (source->mTextureCoords[0]) {
        memcpy(vertex + VERTEX_UV, &source->mTextureCoords[0][i], 2 * sizeof(float));
    }
    if (source->mColors[0]) {
        memcpy(vertex + geometry_color_offset(mesh), &source->mColors[0][i], 4 * sizeof(float));
    }
    if (source->mTextureCoords[1]) {
        memcpy(vertex + geometry_uv2_offset(mesh), &source->mTextureCoords[1][i], 2 * sizeof(float));
    }
    if (source->mNormals && source->mTangents && source->mBitangents) {
        float *tangent = vertex + geometry_tangent_offset(mesh);
        vector3 across = vector_cross(vector_of(&source->mNormals[i]), vector_of(&source->mTangents[i]));
        memcpy(tangent, &source->mTangents[i], 3 * sizeof(float));
        tangent[3] = vector_dot(across, vector_of(&source->mBitangents[i])) < 0 ? -1 : 1;
    }
}

static void copy_morph(const struct aiMesh *source, size_t target, const geometry *mesh) {
    const struct aiAnimMesh *shape = source->mAnimMeshes[target];
    double base = source->mMethod == aiMorphingMethod_MORPH_RELATIVE ? 0 : 1;
    for (size_t i = 0; shape->mNumVertices == mesh->vertex_count && i < mesh->vertex_count; i++) {
        const float *vertex = geometry_vertex(mesh, i);
        float *morph = geometry_morph(mesh, i, target);
        if (shape->mVertices) {
            vector_store(morph,
                         vector_subtract(vector_of(&shape->mVertices[i]), vector_scale(vector_load(vertex), base)));
        }
        if (shape->mNormals && source->mNormals) {
            vector3 normal = vector_scale(vector_load(vertex + VERTEX_NORMAL), base);
            vector_store(morph + MORPH_NORMAL, vector_subtract(vector_of(&shape->mNormals[i]), normal));
        }
    }
}

// A vertex that no bone holds follows its node, which is one more joint.
static bool copy_weights(node_reader *self, const struct aiMesh *source, const geometry *mesh) {
    bool overflows = false;
    for (unsigned joint = 0; joint < source->mNumBones; joint++) {
        const struct aiBone *bone = source->mBones[joint];
        for (unsigned i = 0; i < bone->mNumWeights; i++) {
            const struct aiVertexWeight *weight = &bone->mWeights[i];
            if (weight->mVertexId < mesh->vertex_count && weight->mWeight > 0) {
                overflows |= geometry_add_joint(mesh, weight->mVertexId, joint, weight->mWeight);
            }
        }
    }
    if (overflows) {
        import_leave_out(self->import, MORE_JOINTS);
    }
    return geometry_finish_skin(mesh, source->mNumBones);
}

static bool has_usable_skin(node_reader *self, const struct aiMesh *source) {
    bool usable = source->mNumBones < MODEL_MAX_SKIN_JOINTS;
    for (unsigned i = 0; usable && i < source->mNumBones; i++) {
        usable = assimp_find_node(self->reader, source->mBones[i]->mName.data) != MODEL_NONE;
    }
    if (!usable) {
        import_leave_out(self->import, "a skin whose joints are missing, or too many");
    }
    return usable && source->mNumBones > 0;
}

static bool count_indices(node_reader *self, const struct aiMesh *source, geometry *mesh) {
    for (unsigned i = 0; i < source->mNumFaces; i++) {
        const struct aiFace *face = &source->mFaces[i];
        for (unsigned corner = 0; face->mNumIndices >= 3 && corner < face->mNumIndices; corner++) {
            if (!source->mVertices || face->mIndices[corner] >= source->mNumVertices) {
                return import_fail(self->import, "a face has an index that is out of range");
            }
        }
        mesh->index_count += face->mNumIndices >= 3 ? 3 * ((size_t)face->mNumIndices - 2) : 0;
        self->import->point_and_line_count += face->mNumIndices < 3;
    }
    return true;
}

static bool read_mesh(node_reader *self, const struct aiMesh *source, known_mesh *known) {
    imported_model *model = self->import->model;
    *known = (known_mesh){ .read = true, .number = MODEL_NONE };
    geometry mesh = {
        .vertex_count = source->mNumVertices,
        .has_uv = source->mTextureCoords[0] != NULL,
        .has_color = source->mColors[0] != NULL,
        .has_tangent = source->mNormals && source->mTangents && source->mBitangents,
        .has_uv2 = source->mTextureCoords[1] != NULL,
        .has_skin = has_usable_skin(self, source),
        .morph_count = source->mNumAnimMeshes,
    };
    if (!count_indices(self, source, &mesh) || mesh.index_count == 0 || !import_allocate_mesh(self->import, &mesh)) {
        return !self->import->cause;
    }
    for (size_t i = 0; i < mesh.vertex_count; i++) {
        copy_vertex(source, i, &mesh);
    }
    for (size_t target = 0; target < mesh.morph_count; target++) {
        copy_morph(source, target, &mesh);
    }
    known->has_lone_vertices = mesh.has_skin && copy_weights(self, source, &mesh);
    mesh.index_count = 0;
    for (unsigned i = 0; i < source->mNumFaces; i++) {
        if (source->mFaces[i].mNumIndices >= 3) {
            polygon_cut(&self->cutter, &mesh, source->mFaces[i].mIndices, source->mFaces[i].mNumIndices);
        }
    }
    if (source->mTextureCoords[2]) {
        import_leave_out(self->import, MORE_UV_SETS);
    }
    known->number = (uint32_t)model->meshes.count;
    *ARENA_PUSH(self->import->memory, &model->meshes) = mesh;
    return true;
}

static uint32_t add_skin(node_reader *self, const struct aiMesh *source, const known_mesh *known, uint32_t node) {
    uint32_t number = import_add_skin(self->import);
    for (unsigned i = 0; i < source->mNumBones; i++) {
        const struct aiBone *bone = source->mBones[i];
        import_add_joint(self->import, assimp_find_node(self->reader, bone->mName.data),
                         affine_of(&bone->mOffsetMatrix));
    }
    if (known->has_lone_vertices) {
        import_add_joint(self->import, node, affine_identity);
    }
    return number;
}

// The meshes of one node are one shape that was split by its materials, so they share their weights.
static void add_weights(node_reader *self, const struct aiMesh *source, model_node *node) {
    imported_model *model = self->import->model;
    node->first_weight = (uint32_t)model->weights.count - node->weight_count;
    for (; node->weight_count < source->mNumAnimMeshes; node->weight_count++) {
        const struct aiAnimMesh *shape = source->mAnimMeshes[node->weight_count];
        *ARENA_PUSH(self->import->memory, &model->weights) =
            (model_weight){ arena_string(self->import->memory, shape->mName.data), shape->mWeight, 0 };
    }
}

static bool add_parts(node_reader *self, placed_node placed) {
    const struct aiScene *scene = self->reader->scene;
    imported_model *model = self->import->model;
    for (unsigned i = 0; i < placed.node->mNumMeshes; i++) {
        unsigned index = placed.node->mMeshes[i];
        if (index >= scene->mNumMeshes) {
            return import_fail(self->import, "a node names a mesh that the file lacks");
        }
        const struct aiMesh *source = scene->mMeshes[index];
        known_mesh *known = &self->meshes[index];
        if (!known->read && !read_mesh(self, source, known)) {
            return false;
        }
        if (known->number != MODEL_NONE) {
            bool has_skin = model->meshes.items[known->number].has_skin;
            model_part part = { placed.number, known->number,
                                assimp_read_material(self->reader, source->mMaterialIndex),
                                has_skin ? add_skin(self, source, known, placed.number) : MODEL_NONE, 0 };
            *ARENA_PUSH(self->import->memory, &model->parts) = part;
            add_weights(self, source, &model->nodes.items[placed.number].node);
        }
    }
    return true;
}

static uint32_t add_node(node_reader *self, placed_node placed) {
    const char *name = arena_string(self->import->memory, placed.node->mName.data);
    affine local = affine_of(&placed.node->mTransformation);
    uint32_t number = import_add_matrix_node(self->import, name, placed.number, &local);
    name_map_number(self->import->memory, &self->reader->nodes, name, number);
    return number;
}

bool assimp_read_nodes(assimp_reader *reader, uint32_t root) {
    arena *memory = reader->import->memory;
    node_reader self = { reader, reader->import, ARENA_NEW(memory, known_mesh, reader->scene->mNumMeshes),
                         .cutter.memory = memory };
    LIST_OF(placed_node) nodes = { 0 };
    if (reader->scene->mRootNode) {
        *ARENA_PUSH(memory, &nodes) = (placed_node){ reader->scene->mRootNode, root };
    }
    for (size_t i = 0; i < nodes.count && !reader->import->cause; i++) {
        placed_node placed = { nodes.items[i].node, add_node(&self, nodes.items[i]) };
        nodes.items[i] = placed;
        for (unsigned child = 0; child < placed.node->mNumChildren; child++) {
            *ARENA_PUSH(memory, &nodes) = (placed_node){ placed.node->mChildren[child], placed.number };
        }
    }
    for (size_t i = 0; i < nodes.count && !reader->import->cause; i++) {
        add_parts(&self, nodes.items[i]);
    }
    return !reader->import->cause;
}
