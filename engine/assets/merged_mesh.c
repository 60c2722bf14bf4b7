#include "assets/merged_mesh.h"

#include "animation/skeleton.h"
#include "assets/part_meshes.h"
#include "format/endian.h"

#include <math.h>
#include <stdlib.h>

enum {
    MAX_VERTICES = 64 * 1000 * 1000, // as for a mesh that the tools build
    MAX_TRIANGLES = MAX_VERTICES / 2,
};

typedef struct {
    model_data model;
    mesh_view *meshes; // the model's
    affine *nodes, *joints;
    bool *hidden; // by node
    mesh_view *merged;
    uint8_t *next_vertex, *next_index;
    uint32_t vertices_written;
    box bounds;
} mesh_merger;

// One vertex's attributes, by location.
typedef struct {
    float4 attributes[MESH_ATTRIBUTE_END];
} vertex_values;

static float4 normalize(float4 direction) {
    float length = length3(direction);
    return length > 0 ? direction / length : direction;
}

static vertex_values read_vertex(const mesh_view *mesh, uint32_t index) {
    vertex_values vertex = { .attributes[ATTRIBUTE_COLOR] = { 1, 1, 1, 1 } };
    for (size_t location = 0; location < MESH_ATTRIBUTE_END; location++) {
        mesh_attribute attribute = mesh->attributes[location];
        memcpy(&vertex.attributes[location], mesh->vertices.data + (size_t)index * mesh->stride + attribute.offset,
               attribute.float_count * sizeof(float));
    }
    return vertex;
}

static void apply_morphs(const model_data *model, const model_node *node, const mesh_view *mesh, uint32_t index,
                         vertex_values *vertex) {
    for (uint32_t target = 0; target < node->weight_count && target < mesh->morph_count; target++) {
        float weight = model->weights[node->first_weight + target].rest;
        float4 changes[2];
        memcpy(changes, mesh->morphs.data + mesh_morph_entry(mesh, index, target) * sizeof changes, sizeof changes);
        vertex->attributes[ATTRIBUTE_POSITION] += weight * changes[0];
        vertex->attributes[ATTRIBUTE_NORMAL] += weight * changes[1];
    }
}

// Each word of a skin has a joint in its low half and a weight in its high half.
static affine blend_joints(const mesh_merger *merger, const model_skin *skin, const vertex_values *vertex) {
    uint32_t words[4];
    memcpy(words, &vertex->attributes[ATTRIBUTE_SKIN], sizeof words);
    float total = (float)((words[0] >> 16) + (words[1] >> 16) + (words[2] >> 16) + (words[3] >> 16));
    affine blend = { 0 };
    for (size_t index = 0; total > 0 && index < 4; index++) {
        const affine *joint = &merger->joints[skin->first_joint + (words[index] & UINT16_MAX) % skin->joint_count];
        for (size_t row = 0; row < 3; row++) {
            blend.rows[row] += (float)(words[index] >> 16) / total * joint->rows[row];
        }
    }
    return blend;
}

// True if the transform mirrors.
static bool transform_vertex(const affine *transform, vertex_values *vertex) {
    float4 x = affine_column(transform, 0), y = affine_column(transform, 1), z = affine_column(transform, 2);
    float side = dot3(cross3(x, y), z) < 0 ? -1.0F : 1.0F;
    float4 *values = vertex->attributes;
    float4 position = values[ATTRIBUTE_POSITION], normal = values[ATTRIBUTE_NORMAL],
           tangent = values[ATTRIBUTE_TANGENT];
    values[ATTRIBUTE_POSITION] = x * position[0] + y * position[1] + z * position[2] + affine_column(transform, 3);
    // A normal takes the matrix of cofactors, which is the inverse transpose times the determinant.
    values[ATTRIBUTE_NORMAL] =
        side * normalize(cross3(y, z) * normal[0] + cross3(z, x) * normal[1] + cross3(x, y) * normal[2]);
    values[ATTRIBUTE_TANGENT] = normalize(x * tangent[0] + y * tangent[1] + z * tangent[2]);
    values[ATTRIBUTE_TANGENT][3] = side * tangent[3];
    return side < 0;
}

// True if most of the vertices are mirrored.
static bool append_vertices(mesh_merger *merger, const model_part *part, const mesh_view *mesh) {
    const model_data *model = &merger->model;
    uint32_t mirrored = 0;
    for (uint32_t index = 0; index < mesh->vertex_count; index++) {
        vertex_values vertex = read_vertex(mesh, index);
        apply_morphs(model, &model->nodes[part->node], mesh, index, &vertex);
        affine transform = part->skin == MODEL_NONE ? merger->nodes[part->node]
                                                    : blend_joints(merger, &model->skins[part->skin], &vertex);
        mirrored += transform_vertex(&transform, &vertex);
        box_add(&merger->bounds, vertex.attributes[ATTRIBUTE_POSITION], (float4){ 0 });
        for (size_t location = 0; location < MESH_ATTRIBUTE_END; location++) {
            mesh_attribute attribute = merger->merged->attributes[location];
            memcpy(merger->next_vertex + attribute.offset, &vertex.attributes[location],
                   attribute.float_count * sizeof(float));
        }
        merger->next_vertex += merger->merged->stride;
    }
    return mirrored > mesh->vertex_count / 2;
}

static void append_triangles(mesh_merger *merger, const mesh_view *mesh, bool reversed) {
    for (size_t corner = 0; corner < (size_t)mesh->triangle_count * 3; corner++) {
        size_t source = reversed && corner % 3 ? corner + 3 - 2 * (corner % 3) : corner;
        const uint8_t *stored = mesh->indices.data + source * mesh->index_size;
        uint32_t index = merger->vertices_written + (mesh->index_size == 2 ? load_u16(stored) : load_u32(stored));
        memcpy(merger->next_index, &index, merger->merged->index_size);
        merger->next_index += merger->merged->index_size;
    }
    merger->vertices_written += mesh->vertex_count;
}

// The merged mesh has each attribute that any part has, but tangents only if all have them, and no skin.
static bool lay_out(const mesh_merger *merger, failure *error) {
    uint64_t vertex_count = 0, triangle_count = 0;
    unsigned locations = 0, excluded = 1U << ATTRIBUTE_SKIN;
    for (uint32_t index = 0; index < merger->model.count.parts; index++) {
        const model_part *part = &merger->model.parts[index];
        const mesh_view *mesh = &merger->meshes[part->mesh];
        if (merger->hidden[part->node]) {
            continue;
        }
        vertex_count += mesh->vertex_count;
        triangle_count += mesh->triangle_count;
        for (size_t location = 0; location < MESH_ATTRIBUTE_END; location++) {
            locations |= mesh->attributes[location].float_count ? 1U << location : 0;
        }
        excluded |= mesh->attributes[ATTRIBUTE_TANGENT].float_count ? 0 : 1U << ATTRIBUTE_TANGENT;
    }
    if (vertex_count == 0 || vertex_count > MAX_VERTICES || triangle_count > MAX_TRIANGLES) {
        return failure_set(error, KILN_ERROR_USAGE, "cannot be one mesh, since %s; use it as a model",
                           vertex_count ? "its instances add up to too many vertices or triangles"
                                        : "none of it is visible");
    }
    mesh_view *merged = merger->merged;
    *merged = (mesh_view){ .vertex_count = (uint32_t)vertex_count,
                           .triangle_count = (uint32_t)triangle_count,
                           .index_size = vertex_count <= MESH_MAX_SHORT_VERTICES ? 2 : 4,
                           .level_count = 1,
                           .levels[0].triangle_count = (uint32_t)triangle_count };
    mesh_lay_out(merged, locations & ~excluded);
    merged->vertices.size = mesh_unpacked_size(merged);
    merged->indices.size = (size_t)triangle_count * 3 * merged->index_size;
    return true;
}

static void append_parts(mesh_merger *merger, uint8_t *memory) {
    mesh_view *merged = merger->merged;
    merged->vertices.data = merger->next_vertex = memory;
    merged->indices.data = merger->next_index = memory + merged->vertices.size;
    for (uint32_t index = 0; index < merger->model.count.parts; index++) {
        const model_part *part = &merger->model.parts[index];
        const mesh_view *mesh = &merger->meshes[part->mesh];
        if (!merger->hidden[part->node]) {
            append_triangles(merger, mesh, append_vertices(merger, part, mesh));
        }
    }
    memcpy(merged->minimum, &merger->bounds.minimum, sizeof merged->minimum);
    memcpy(merged->maximum, &merger->bounds.maximum, sizeof merged->maximum);
}

static bool merge(mesh_merger *merger, blob_reader *reader, void **memory, failure *error) {
    const model_data *model = &merger->model;
    merger->meshes = part_meshes_parse(reader, model, error);
    merger->nodes = calloc((size_t)model->count.nodes + model->count.joints + 1, sizeof *merger->nodes);
    merger->hidden = calloc((size_t)model->count.nodes + 1, sizeof *merger->hidden);
    if (!merger->meshes || !merger->nodes || !merger->hidden) {
        return failure_out_of_memory(error);
    }
    skeleton_rest_matrices(model, merger->nodes);
    merger->joints = merger->nodes + model->count.nodes;
    for (uint32_t index = 0; index < model->count.skins; index++) {
        const model_skin *skin = &model->skins[index];
        skeleton_skin(model, skin, merger->nodes, 0, merger->joints + skin->first_joint);
    }
    skeleton_rest_hidden(model, merger->hidden);
    skeleton_inherit_hidden(model, merger->hidden);
    if (!lay_out(merger, error)) {
        return false;
    }
    *memory = malloc(merger->merged->vertices.size + merger->merged->indices.size);
    if (*memory) {
        append_parts(merger, *memory);
    }
    return *memory || failure_out_of_memory(error);
}

bool merged_mesh_parse(blob_reader *reader, mesh_view *mesh, void **memory, failure *error) {
    mesh_merger merger = { .merged = mesh, .bounds = box_empty() };
    const model_data *model = &merger.model;
    void *model_memory = malloc(model_unpacked_size(reader));
    bool good = model_memory ? model_unpack(reader, model_memory, &merger.model) : failure_out_of_memory(error);
    if (good) {
        good = model->has_merged_mesh ? model_parse_mesh(reader, model->meshes[model->merged_mesh], mesh)
                                      : merge(&merger, reader, memory, error);
    }
    free(merger.meshes);
    free(merger.nodes);
    free(merger.hidden);
    free(model_memory);
    return good;
}
