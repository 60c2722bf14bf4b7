#include "builders/model/rest_pose.h"

enum {
    // Past this many triangles, the box around a model is made from its meshes' boxes and not from their vertices.
    MAX_TRIANGLES_BOUNDED_EXACTLY = 4 * 1000 * 1000
};

typedef struct {
    const imported_model *model;
    affine *worlds, *joints;   // relative to the model
    LIST_OF(model_part) parts; // those that are not hidden
} rest_pose;

static rest_pose find_rest_pose(const imported_model *model, arena *memory) {
    rest_pose pose = { model, ARENA_NEW(memory, affine, model->nodes.count),
                       .joints = ARENA_NEW(memory, affine, model->joints.count) };
    bool *hidden = ARENA_NEW(memory, bool, model->nodes.count);
    for (size_t i = 0; i < model->nodes.count; i++) {
        const imported_node *item = &model->nodes.items[i];
        uint32_t parent = item->node.parent;
        pose.worlds[i] = parent == MODEL_NONE ? item->local : affine_multiply(&pose.worlds[parent], &item->local);
        hidden[i] = item->node.hidden || (parent != MODEL_NONE && hidden[parent]);
    }
    for (size_t i = 0; i < model->joints.count; i++) {
        affine inverse_bind = affine_of_rows(model->joints.items[i].inverse_bind);
        pose.joints[i] = affine_multiply(&pose.worlds[model->joints.items[i].node], &inverse_bind);
    }
    for (size_t i = 0; i < model->parts.count; i++) {
        if (!hidden[model->parts.items[i].node]) {
            *ARENA_PUSH(memory, &pose.parts) = model->parts.items[i];
        }
    }
    return pose;
}

bool model_is_one_mesh(const imported_model *model, arena *memory) {
    const geometry *mesh = model->meshes.items;
    if (model->parts.count != 1 || model->meshes.count != 1 || mesh->has_skin || mesh->morph_count > 0) {
        return false;
    }
    rest_pose pose = find_rest_pose(model, memory);
    return pose.parts.count == 1 && affine_is_identity(&pose.worlds[model->parts.items->node]);
}

static void apply_morphs(const imported_model *model, const model_part *part, const geometry *posed) {
    const geometry *mesh = &model->meshes.items[part->mesh];
    for (size_t target = 0; target < mesh->morph_count; target++) {
        float weight = model->weights.items[model->nodes.items[part->node].node.first_weight + target].rest;
        for (size_t i = 0; weight != 0 && i < mesh->vertex_count; i++) {
            float *vertex = geometry_vertex(posed, i);
            const float *morph = geometry_morph(mesh, i, target);
            for (size_t axis = 0; axis < 3; axis++) {
                vertex[VERTEX_POSITION + axis] += weight * morph[MORPH_POSITION + axis];
                vertex[VERTEX_NORMAL + axis] += weight * morph[MORPH_NORMAL + axis];
                if (posed->has_tangent) {
                    vertex[geometry_tangent_offset(posed) + axis] += weight * morph[MORPH_TANGENT + axis];
                }
            }
        }
    }
}

// True if most vertices are mirrored.
static bool apply_skin(const geometry *mesh, const affine *joints, const geometry *posed) {
    size_t mirrored = 0;
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        const float *skin = geometry_vertex(mesh, i) + geometry_skin_offset(mesh);
        affine blend = { 0 };
        for (size_t joint = 0; joint < VERTEX_JOINTS; joint++) {
            for (size_t k = 0; k < 12; k++) {
                blend.rows[k / 4][k % 4] +=
                    skin[VERTEX_JOINTS + joint] * joints[(size_t)skin[joint]].rows[k / 4][k % 4];
            }
        }
        mirrored += geometry_transform_vertices(posed, i, 1, &blend);
    }
    return mirrored * 2 > mesh->vertex_count;
}

// A skinned part ignores its node's transform.
static const affine *transform_of(const rest_pose *pose, const model_part *part) {
    return part->skin == MODEL_NONE ? &pose->worlds[part->node] : &affine_identity;
}

static void append_part(const rest_pose *pose, const model_part *part, const affine *transform, geometry *merged) {
    const imported_model *model = pose->model;
    const geometry *mesh = &model->meshes.items[part->mesh];
    geometry posed = *merged;
    posed.vertices = geometry_vertex(merged, merged->vertex_count);
    posed.indices = merged->indices + merged->index_count;
    posed.vertex_count = mesh->vertex_count;
    posed.index_count = mesh->index_count;
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        geometry_copy_vertex(&posed, i, mesh, i);
    }
    for (size_t i = 0; i < mesh->index_count; i++) {
        posed.indices[i] = (uint32_t)merged->vertex_count + mesh->indices[i];
    }
    apply_morphs(model, part, &posed);
    if (part->skin != MODEL_NONE &&
        apply_skin(mesh, pose->joints + model->skins.items[part->skin].first_joint, &posed)) {
        geometry_reverse_winding(&posed);
    }
    if (!affine_is_identity(transform)) {
        geometry_transform(&posed, transform);
    }
    merged->vertex_count += mesh->vertex_count;
    merged->index_count += mesh->index_count;
}

// Gives the counts and the attributes of the merged mesh.
static geometry merged_layout(const rest_pose *pose) {
    geometry merged = { .has_tangent = true };
    for (size_t i = 0; i < pose->parts.count; i++) {
        const geometry *mesh = &pose->model->meshes.items[pose->parts.items[i].mesh];
        merged.vertex_count += mesh->vertex_count;
        merged.index_count += mesh->index_count;
        merged.has_uv |= mesh->has_uv;
        merged.has_color |= mesh->has_color;
        merged.has_uv2 |= mesh->has_uv2;
        merged.has_tangent &= mesh->has_tangent;
    }
    return merged;
}

static void allocate_empty(geometry *mesh, arena *memory) {
    geometry_allocate(mesh, memory);
    mesh->vertex_count = 0;
    mesh->index_count = 0;
}

model_size model_count_geometry(const imported_model *model, arena *memory) {
    rest_pose pose = find_rest_pose(model, memory);
    geometry merged = merged_layout(&pose);
    return (model_size){ merged.vertex_count, merged.index_count / 3 };
}

static bool report_overflow(build_context *context, const model_source *source) {
    if (source->options.import.has_scale) {
        return node_error(source->options.scale_node, "this makes a position too large for a float");
    }
    return report_error(context, place_of_file(&source->file),
                        "cannot import this model: its transforms make a position too large for a float");
}

// Also gives the box around the part before its node's transform.
static bool add_vertices(mesh_bounds *bounds, const rest_pose *pose, const model_part *part, mesh_bounds *box) {
    arena scratch = { 0 };
    geometry mesh = pose->model->meshes.items[part->mesh];
    if (part->skin != MODEL_NONE || mesh.morph_count > 0) {
        mesh = (geometry){ .vertex_count = mesh.vertex_count, .index_count = mesh.index_count };
        allocate_empty(&mesh, &scratch);
        append_part(pose, part, &affine_identity, &mesh);
    }
    bool fits = true;
    *box = empty_bounds;
    for (size_t i = 0; i < mesh.index_count; i++) {
        const float *position = geometry_vertex(&mesh, mesh.indices[i]);
        bounds_add(box, position);
        fits &= bounds_add_moved(bounds, transform_of(pose, part), vector_load(position));
    }
    arena_free(&scratch);
    return fits;
}

bool model_find_bounds(build_context *context, const model_source *source, mesh_bounds *bounds) {
    rest_pose pose = find_rest_pose(&source->model, context->memory);
    bool is_exact = merged_layout(&pose).index_count / 3 <= MAX_TRIANGLES_BOUNDED_EXACTLY;
    mesh_bounds *boxes = ARENA_NEW(context->memory, mesh_bounds, source->model.meshes.count);
    bool *has_box = ARENA_NEW(context->memory, bool, source->model.meshes.count);
    *bounds = pose.parts.count > 0 ? empty_bounds : (mesh_bounds){ 0 };
    bool fits = true;
    for (size_t i = 0; i < pose.parts.count; i++) {
        const model_part *part = &pose.parts.items[i];
        fits &= has_box[part->mesh] && !is_exact
                    ? bounds_add_moved_box(bounds, transform_of(&pose, part), &boxes[part->mesh])
                    : add_vertices(bounds, &pose, part, &boxes[part->mesh]);
        has_box[part->mesh] = true;
    }
    return fits || report_overflow(context, source);
}

bool model_merge(build_context *context, const model_source *source, geometry *mesh) {
    if (model_is_one_mesh(&source->model, context->memory)) {
        *mesh = *source->model.meshes.items;
        return true;
    }
    source_place place = place_of_file(&source->file);
    rest_pose pose = find_rest_pose(&source->model, context->memory);
    *mesh = merged_layout(&pose);
    if (mesh->index_count == 0) {
        return report_error(context, place, "cannot make a mesh of this model: it has no part that is visible");
    }
    if (mesh->vertex_count > MESH_MAX_VERTICES || mesh->index_count / 3 > MESH_MAX_TRIANGLES) {
        return report_error(context, place,
                            "cannot make a mesh of this model: with each instance counted, it has more than the limit "
                            "of %d vertices or of %d triangles",
                            MESH_MAX_VERTICES, MESH_MAX_TRIANGLES);
    }
    mesh_allow_triangles(mesh->index_count / 3 + mesh->vertex_count);
    allocate_empty(mesh, context->memory);
    for (size_t i = 0; i < pose.parts.count; i++) {
        append_part(&pose, &pose.parts.items[i], transform_of(&pose, &pose.parts.items[i]), mesh);
    }
    return geometry_is_finite(mesh) || report_overflow(context, source);
}
