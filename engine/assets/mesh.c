#include "assets/mesh.h"

#include "assets/index_rotation.h"
#include "assets/kinds.h"
#include "assets/merged_mesh.h"
#include "format/endian.h"
#include "platform/memory.h"

#include <stdlib.h>
#include <string.h>

static const uint8_t formats_by_count[] = { [2] = GPU_FLOAT2, [3] = GPU_FLOAT3, [4] = GPU_FLOAT4 };
static const uint8_t counts_by_format[GPU_ATTRIBUTE_FORMAT_END] = {
    [GPU_FLOAT2] = 2, [GPU_FLOAT3] = 3, [GPU_FLOAT4] = 4, [GPU_UINT4] = 4
};

static gpu_buffer *create_buffer(asset_library *library, byte_span bytes, bool indices) {
    gpu_error error;
    gpu_buffer *buffer = gpu_create_buffer(library->device, &(gpu_buffer_descriptor){ bytes, indices }, &error);
    return buffer ? buffer : library_fail_on_device(library, &error);
}

static bool rotates_indices(const asset_library *library) {
    return gpu_get_capabilities(library->device)->flat_from_last_vertex;
}

static gpu_buffer *create_triangle_buffer(asset_library *library, const mesh_view *view) {
    if (!rotates_indices(library) || !view->indices.size) {
        return create_buffer(library, view->indices, true);
    }
    uint8_t *rotated = malloc(view->indices.size);
    if (!rotated) {
        failure_out_of_memory(library->error);
        return NULL;
    }
    rotate_indices(rotated, view->indices, view->index_size, ROTATE_TRIANGLES);
    gpu_buffer *buffer = create_buffer(library, (byte_span){ rotated, view->indices.size }, true);
    free(rotated);
    return buffer;
}

enum {
    MORPH_ROW_SIZE = MORPH_TABLE_WIDTH * sizeof(float[4])
};

static int count_rows(byte_span texels) {
    return (int)((texels.size + MORPH_ROW_SIZE - 1) / MORPH_ROW_SIZE);
}

static void write_rows(asset_library *library, gpu_image *image, int first_row, byte_span texels) {
    int whole_rows = (int)(texels.size / MORPH_ROW_SIZE);
    size_t rest = texels.size % MORPH_ROW_SIZE;
    if (whole_rows) {
        gpu_write_image(library->device, image, 0, (gpu_rectangle){ 0, first_row, MORPH_TABLE_WIDTH, whole_rows },
                        texels.data);
    }
    if (rest) {
        gpu_write_image(library->device, image, 0,
                        (gpu_rectangle){ 0, first_row + whole_rows, (int)(rest / sizeof(float[4])), 1 },
                        texels.data + texels.size - rest);
    }
}

static bool create_morphs(asset_library *library, const mesh_view *view, loaded_mesh *mesh) {
    int rows = count_rows(view->morphs);
    int joint_row = rows + count_rows(view->tangent_morphs);
    gpu_error error;
    gpu_image_descriptor table = { .width = MORPH_TABLE_WIDTH,
                                   .height = joint_row + count_rows(view->extra_joints),
                                   .format = GPU_RGBA32F,
                                   .use = GPU_IMAGE_CHANGING };
    mesh->morphs = gpu_create_image(library->device, &table, &error);
    if (!mesh->morphs) {
        return library_fail_on_device(library, &error);
    }
    write_rows(library, mesh->morphs, 0, view->morphs);
    write_rows(library, mesh->morphs, rows, view->tangent_morphs);
    write_rows(library, mesh->morphs, joint_row, view->extra_joints);
    mesh->extra_joint_row = view->extra_joints.size ? (uint32_t)joint_row + 1 : 0;
    mesh->tangent_morph_row = view->tangent_morphs.size ? (uint32_t)rows : 0;
    return true;
}

static void describe(loaded_mesh *mesh, const mesh_view *view) {
    mesh->vertex_count = view->vertex_count;
    mesh->morph_count = view->morph_count;
    mesh->has_paged_morphs = view->has_paged_morphs;
    mesh->level_count = view->level_count;
    mesh->vertices = (gpu_stream){ .buffer = mesh->vertex_buffer, .stride = view->stride };
    for (size_t location = 0; location < MESH_ATTRIBUTE_END; location++) {
        mesh_attribute attribute = view->attributes[location];
        bool is_skin = location == ATTRIBUTE_SKIN && attribute.float_count;
        mesh->vertices.attributes[location].format = is_skin ? GPU_UINT4 : formats_by_count[attribute.float_count];
        mesh->vertices.attributes[location].offset = attribute.offset;
    }
    for (size_t index = 0; index < view->level_count; index++) {
        mesh_level level = view->levels[index];
        mesh->levels[index] = (mesh_detail){ .triangles = { mesh->triangle_buffer, level.first_index,
                                                            3 * level.triangle_count, view->index_size },
                                             .error = level.error };
    }
    for (int axis = 0; axis < 3; axis++) {
        mesh->bounds.minimum[axis] = view->minimum[axis];
        mesh->bounds.maximum[axis] = view->maximum[axis];
        mesh->center[axis] = view->maximum[axis] / 2 + view->minimum[axis] / 2;
        mesh->half_size[axis] = view->maximum[axis] / 2 - view->minimum[axis] / 2;
    }
}

static void copy_occluders(loaded_mesh *mesh, const mesh_view *view) {
    const uint8_t *next = view->occluders.data;
    for (; mesh->occluder_count < view->occluder_count; mesh->occluder_count++) {
        mesh_occluder *occluder = &mesh->occluders[mesh->occluder_count];
        occluder->count = *next++;
        for (uint32_t corner = 0; corner < occluder->count; corner++, next += sizeof(uint32_t)) {
            memcpy(occluder->corners[corner], view->vertices.data + (size_t)load_u32(next) * view->stride,
                   sizeof(float[3]));
        }
    }
}

loaded_mesh *mesh_create(asset_library *library, const mesh_view *view) {
    loaded_mesh *mesh = calloc(1, sizeof *mesh + view->occluder_count * sizeof *mesh->occluders);
    if (!mesh) {
        failure_out_of_memory(library->error);
        return NULL;
    }
    if (!(mesh->vertex_buffer = create_buffer(library, view->vertices, false)) ||
        !(mesh->triangle_buffer = create_triangle_buffer(library, view)) ||
        ((view->morphs.size || view->extra_joints.size) && !create_morphs(library, view, mesh))) {
        mesh_destroy(library, mesh);
        return NULL;
    }
    describe(mesh, view);
    mesh->occluders = (mesh_occluder *)(mesh + 1);
    copy_occluders(mesh, view);
    return mesh;
}

// A mesh starts with buffers that cannot change, which a GPU may read faster.
static bool make_changing(asset_library *library, loaded_mesh *mesh) {
    gpu_destroy_buffer(library->device, mesh->vertex_buffer);
    gpu_destroy_buffer(library->device, mesh->triangle_buffer);
    mesh->vertex_buffer = create_buffer(library, (byte_span){ 0 }, false);
    mesh->triangle_buffer = create_buffer(library, (byte_span){ 0 }, true);
    mesh->changing = mesh->vertex_buffer && mesh->triangle_buffer;
    return mesh->changing;
}

// `index_size` is 0 for vertices.
static bool write_buffer(asset_library *library, gpu_buffer *buffer, byte_span bytes, size_t index_size) {
    if (!bytes.size) {
        return true;
    }
    gpu_error error;
    void *room = gpu_map_buffer(library->device, buffer, bytes.size, &error);
    if (!room) {
        return library_fail_on_device(library, &error);
    }
    if (index_size && rotates_indices(library)) {
        rotate_indices(room, bytes, index_size, ROTATE_TRIANGLES);
    } else {
        memcpy(room, bytes.data, bytes.size);
    }
    gpu_unmap_buffer(library->device, buffer);
    return true;
}

bool mesh_rewrite(asset_library *library, loaded_mesh *mesh, const mesh_view *view) {
    gpu_destroy_buffer(library->device, mesh->edge_buffer);
    mesh->edge_buffer = NULL;
    mesh->occluder_count = 0;
    bool written = (mesh->changing || make_changing(library, mesh)) &&
                   write_buffer(library, mesh->vertex_buffer, view->vertices, 0) &&
                   write_buffer(library, mesh->triangle_buffer, view->indices, view->index_size);
    describe(mesh, written ? view : &(mesh_view){ .level_count = 1 });
    return written;
}

void mesh_destroy(asset_library *library, loaded_mesh *mesh) {
    if (mesh) {
        gpu_destroy_buffer(library->device, mesh->vertex_buffer);
        gpu_destroy_buffer(library->device, mesh->triangle_buffer);
        gpu_destroy_buffer(library->device, mesh->edge_buffer);
        gpu_destroy_image(library->device, mesh->morphs);
        free(mesh);
    }
}

// Gives the counts and the layout. The pointers to vertices and indices stay NULL.
static mesh_view view_of(const loaded_mesh *mesh) {
    mesh_view view = { .vertex_count = mesh->vertex_count,
                       .triangle_count = mesh->levels[0].triangles.count / 3,
                       .index_size = mesh->levels[0].triangles.index_size,
                       .stride = (uint8_t)mesh->vertices.stride,
                       .level_count = mesh->level_count };
    for (size_t location = 0; location < MESH_ATTRIBUTE_END; location++) {
        view.attributes[location] = (mesh_attribute){ counts_by_format[mesh->vertices.attributes[location].format],
                                                      mesh->vertices.attributes[location].offset };
    }
    for (size_t index = 0; index < mesh->level_count; index++) {
        gpu_elements triangles = mesh->levels[index].triangles;
        view.levels[index] = (mesh_level){ triangles.first, triangles.count / 3, mesh->levels[index].error };
        view.indices.size = ((size_t)triangles.first + triangles.count) * view.index_size;
    }
    memcpy(view.minimum, mesh->bounds.minimum, sizeof view.minimum);
    memcpy(view.maximum, mesh->bounds.maximum, sizeof view.maximum);
    view.vertices.size = mesh_unpacked_size(&view);
    return view;
}

void *mesh_read_back(asset_library *library, const loaded_mesh *mesh, mesh_view *view) {
    *view = view_of(mesh);
    uint8_t *memory = malloc(view->vertices.size + view->indices.size + 1);
    if (!memory) {
        failure_out_of_memory(library->error);
        return NULL;
    }
    uint8_t *indices = memory + view->vertices.size;
    view->vertices.data = memory;
    view->indices.data = indices;
    gpu_error error;
    if ((view->vertices.size &&
         !gpu_read_buffer(library->device, mesh->vertex_buffer, memory, view->vertices.size, &error)) ||
        (view->indices.size &&
         !gpu_read_buffer(library->device, mesh->triangle_buffer, indices, view->indices.size, &error))) {
        free(memory);
        return library_fail_on_device(library, &error);
    }
    if (rotates_indices(library)) {
        rotate_indices(indices, view->indices, view->index_size, RESTORE_TRIANGLES);
    }
    return memory;
}

static bool upload_edges(asset_library *library, loaded_mesh *mesh, const mesh_view *view, uint8_t *edges) {
    uint32_t counts[MESH_MAX_LEVELS], total = 0;
    for (unsigned level = 0; level < view->level_count; level++) {
        if (!mesh_list_edges(view, level, edges + (size_t)total * view->index_size, &counts[level])) {
            return failure_out_of_memory(library->error);
        }
        total += 2 * counts[level];
    }
    byte_span listed = { edges, (size_t)total * view->index_size };
    if (rotates_indices(library)) {
        rotate_indices(edges, listed, view->index_size, ROTATE_LINES);
    }
    mesh->edge_buffer = create_buffer(library, listed, true);
    for (uint32_t level = 0, first = 0; mesh->edge_buffer && level < view->level_count; first += 2 * counts[level++]) {
        mesh->levels[level].edges = (gpu_elements){ mesh->edge_buffer, first, 2 * counts[level], view->index_size };
    }
    return mesh->edge_buffer;
}

bool mesh_prepare_edges(asset_library *library, loaded_mesh *mesh) {
    mesh_view view;
    void *memory = mesh_read_back(library, mesh, &view);
    uint8_t *edges = memory ? malloc(2 * view.indices.size + 1) : NULL;
    bool prepared =
        memory && (edges ? upload_edges(library, mesh, &view, edges) : failure_out_of_memory(library->error));
    free(edges);
    free(memory);
    return prepared;
}

static bool parse_mesh(parsed_asset *parsed, failure *error) {
    blob_reader *reader = &parsed->blob.reader;
    mesh_view *view = &parsed->mesh;
    if (reader->kind == KIND_MODEL ? !merged_mesh_parse(reader, view, &parsed->scratch, error)
                                   : !mesh_parse(reader, view)) {
        return false;
    }
    if (!view->packed.size) {
        return true;
    }
    parsed->scratch = allocate_to_fill(mesh_unpacked_size(view));
    if (parsed->scratch) {
        mesh_unpack(view, parsed->scratch);
    }
    return parsed->scratch || failure_out_of_memory(error);
}

static void *upload_mesh(asset_library *library, parsed_asset *parsed) {
    return mesh_create(library, &parsed->mesh);
}

static void unload_mesh(asset_library *library, void *data) {
    mesh_destroy(library, data);
}

const asset_loader mesh_loader = { .parse = parse_mesh, .upload = upload_mesh, .unload = unload_mesh };
