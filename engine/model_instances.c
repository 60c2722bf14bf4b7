// The public API: drawing a posed model. tools/shader/glsl/deform.glsl reads what this puts in the table of poses.
#include "animation/skeleton.h"
#include "assets/animated_uniforms.h"
#include "engine.h"

#include <float.h>
#include <math.h>

typedef struct {
    kiln_engine *engine;
    const kiln_figure *instance;
    posed_instance posed;
    affine transform;
    value_strictness strictness;
    const asset *material; // of every part, or NULL
    float morph_reach;     // the most of any node
    lightmap_run lightmap; // what is left of it
} instance_drawing;

static bool is_mirror(const affine *matrix) {
    return dot3(cross3(matrix->rows[0], matrix->rows[1]), matrix->rows[2]) < 0;
}

// The renderer tells which side of a face is its front from the object's transform alone. So a mirror in the nodes
// above a skin is taken out of the joints, to be put into that transform.
static void unmirror(posed_skin *posed, affine *joints, uint32_t joint_count) {
    for (uint32_t index = 0; index < joint_count; index++) {
        joints[index].rows[0] = -joints[index].rows[0];
    }
    float lowest = -posed->bounds.maximum[0];
    posed->bounds.maximum[0] = -posed->bounds.minimum[0];
    posed->bounds.minimum[0] = lowest;
}

// Parts with the same skin share its joints. NULL when out of memory.
static const posed_skin *pose_skin(const instance_drawing *drawing, const model_part *part) {
    posed_skin *posed = &drawing->engine->posing.skins.items[part->skin];
    if (posed->is_ready) {
        return posed;
    }
    const model_data *data = &drawing->posed.model->data;
    const model_skin *skin = &data->skins[part->skin];
    affine *joints = (affine *)renderer_pose_room(&drawing->engine->render, (size_t)skin->joint_count * TRANSFORM_ROWS,
                                                  &posed->first_texel);
    if (!joints) {
        return NULL;
    }
    posed->bounds = skeleton_skin(data, skin, drawing->posed.matrices, drawing->morph_reach, joints);
    posed->stretch = drawing->posed.model->has_levels ? skeleton_skin_stretch(data, skin, joints, posed->bounds) : 1;
    posed->is_mirrored = is_mirror(&drawing->posed.matrices[data->joints[skin->first_joint].node]) &&
                         is_mirror(&drawing->posed.matrices[part->node]);
    if (posed->is_mirrored) {
        unmirror(posed, joints, skin->joint_count);
    }
    posed->is_ready = true;
    return posed;
}

// Only the targets with a weight cost anything in the shader.
static bool add_morphs(const instance_drawing *drawing, const model_node *node, const loaded_mesh *mesh,
                       object_pose *pose) {
    const float *weights = drawing->posed.weights + node->first_weight;
    float count = (float)mesh->morph_count * (mesh->has_paged_morphs ? -1.0F : 1.0F);
    for (uint32_t target = 0; target < node->weight_count && target < mesh->morph_count; target++) {
        if (weights[target] == 0) {
            continue;
        }
        uint32_t number = 0;
        float4 *texel = renderer_pose_room(&drawing->engine->render, 1, &number);
        if (!texel) {
            return false;
        }
        *texel = (float4){ weights[target], (float)target, count, (float)mesh->tangent_morph_row };
        pose->words[2] = number - pose->words[3]++;
    }
    return true;
}

// Fills in the pose's box and its skin, and gives the part's transform.
static bool place_part(const instance_drawing *drawing, const model_part *part, object_pose *pose, affine *transform) {
    const loaded_model *model = drawing->posed.model;
    if (part->skin == MODEL_NONE) {
        const loaded_mesh *mesh = model->meshes[part->mesh];
        float reach = skeleton_morph_reach(&model->data, &model->data.nodes[part->node], drawing->posed.weights);
        for (int axis = 0; axis < 3; axis++) {
            pose->center[axis] = mesh->center[axis];
            pose->half_size[axis] = mesh->half_size[axis] + reach;
        }
        pose->stretch = 1 + reach / fmaxf(fmaxf(mesh->half_size[0], mesh->half_size[1]), mesh->half_size[2]);
        const affine *matrices = drawing->posed.matrices;
        *transform = matrices ? affine_multiply(&drawing->transform, &matrices[part->node]) : drawing->transform;
        return true;
    }
    const posed_skin *skin = pose_skin(drawing, part);
    if (!skin) {
        return false;
    }
    pose->stretch = skin->stretch;
    pose->words[0] = skin->first_texel;
    pose->words[1] = model->data.skins[part->skin].joint_count | model->meshes[part->mesh]->extra_joint_row
                                                                     << POSE_JOINT_COUNT_BITS;
    *transform = drawing->transform;
    for (int axis = 0; axis < 3; axis++) {
        pose->center[axis] = skin->bounds.maximum[axis] / 2 + skin->bounds.minimum[axis] / 2;
        pose->half_size[axis] = skin->bounds.maximum[axis] / 2 - skin->bounds.minimum[axis] / 2;
        transform->rows[axis][0] *= skin->is_mirrored ? -1.0F : 1.0F;
    }
    return true;
}

static bool draw_part(instance_drawing *drawing, const model_part *part) {
    const loaded_model *model = drawing->posed.model;
    loaded_mesh *mesh = model->meshes[part->mesh];
    object_pose pose = { 0 };
    affine transform;
    if (!place_part(drawing, part, &pose, &transform) ||
        !add_morphs(drawing, &model->data.nodes[part->node], mesh, &pose)) {
        return false;
    }
    float columns[16];
    affine_to_columns(&transform, columns);
    uint32_t own = model_part_material(&model->data, part, drawing->posed.variant);
    const asset *material = drawing->material ? drawing->material : model->materials[own];
    asset_library *library = &drawing->engine->library;
    const loaded_material *loaded = model->animated && !drawing->material
                                        ? animated_uniforms_apply(library, model, own, drawing->posed.weights,
                                                                  drawing->engine->render.objects.count)
                                        : material->data;
    if (!loaded) {
        return false;
    }
    const kiln_figure *instance = drawing->instance;
    instance_values packed;
    if (instance->value_count > 0) {
        copy_value_vectors(packed.words, loaded->drawable.values, loaded->drawable.effect->value_vectors);
        if (!object_values_overlay(library, material, instance->values, instance->value_count, drawing->strictness,
                                   &packed)) {
            return false;
        }
    }
    // A mesh with morph targets counts as deformed even at rest, so that all its instances share a draw.
    bool is_deformed = part->skin != MODEL_NONE || mesh->morph_count > 0;
    const lightmapped_part *baked =
        is_deformed ? NULL : lightmap_run_find(&drawing->lightmap, (uint32_t)(part - model->data.parts));
    return engine_add_object(drawing->engine, &(render_object){ .mesh = baked ? baked->mesh : mesh,
                                                                .first_chart = baked ? baked->first_chart : 0,
                                                                .shows_back = baked && baked->shows_back,
                                                                .material = &loaded->drawable,
                                                                .transform = columns,
                                                                .values = instance->value_count > 0 ? &packed : NULL,
                                                                .pose = is_deformed ? &pose : NULL,
                                                                .wireframe = instance->wireframe,
                                                                .visibility = instance->visibility });
}

static bool add_light(const instance_drawing *drawing, const model_light *light) {
    affine world = affine_multiply(&drawing->transform, &drawing->posed.matrices[light->node]);
    float4 position = affine_column(&world, 3);
    float4 back = affine_column(&world, 2);
    float length = length3(back);
    if (!(length > 0 && isfinite(length))) {
        return true; // a clip may scale a node to nothing, to hide it
    }
    if (light->type == MODEL_LIGHT_DIRECTIONAL) {
        kiln_light sun = { .shadows = drawing->instance->light_shadows };
        for (int axis = 0; axis < 3; axis++) {
            sun.direction[axis] = back[axis] / length;
            sun.color[axis] = fminf(light->color[axis] * light->intensity, FLT_MAX);
        }
        return renderer_add_sun(&drawing->engine->render, &sun);
    }
    kiln_lamp placed = { .type = light->type == MODEL_LIGHT_SPOT ? KILN_LAMP_SPOT : KILN_LAMP_POINT,
                         .intensity = light->intensity,
                         .range = light->range,
                         .inner_angle = light->inner_angle,
                         .outer_angle = light->outer_angle,
                         .shadows = drawing->instance->light_shadows };
    for (int axis = 0; axis < 3; axis++) {
        placed.position[axis] = position[axis];
        placed.direction[axis] = -back[axis] / length;
        placed.color[axis] = light->color[axis];
    }
    return renderer_add_light(&drawing->engine->render, &placed);
}

// For the parts from `first` up to `end`.
static bool prepare_skins(instance_drawing *drawing, uint32_t first, uint32_t end) {
    const model_data *data = &drawing->posed.model->data;
    pose_workspace *workspace = &drawing->engine->posing;
    if (!ARRAY_RESERVE(workspace->skins, data->count.skins)) {
        return failure_out_of_memory(&drawing->engine->error);
    }
    for (uint32_t index = first; index < end; index++) {
        const model_part *part = &data->parts[index];
        if (part->skin != MODEL_NONE) {
            workspace->skins.items[part->skin].is_ready = false;
        }
        if (data->count.weights) {
            drawing->morph_reach = fmaxf(drawing->morph_reach,
                                         skeleton_morph_reach(data, &data->nodes[part->node], drawing->posed.weights));
        }
    }
    return true;
}

bool model_instance_draw(kiln_engine *engine, const kiln_figure *instance, const float transform[16],
                         value_strictness strictness, lightmap_run lightmap) {
    instance_drawing drawing = { .engine = engine,
                                 .instance = instance,
                                 .strictness = strictness,
                                 .lightmap = lightmap,
                                 .transform = affine_from_columns(transform) };
    if (!model_instance_pose(engine, instance, &drawing.posed)) {
        return false;
    }
    if (instance->material.id) {
        drawing.material = engine_resolve(engine, KIND_MATERIAL, instance->material.id);
    }
    const model_data *data = &drawing.posed.model->data;
    bool good = (drawing.material || !instance->material.id) &&
                (!data->count.skins || prepare_skins(&drawing, 0, data->count.parts));
    for (uint32_t index = 0; good && index < data->count.parts; index++) {
        good = drawing.posed.hidden[data->parts[index].node] || draw_part(&drawing, &data->parts[index]);
    }
    for (uint32_t index = 0; good && !instance->lights_off && index < data->count.lights; index++) {
        good = drawing.posed.hidden[data->lights[index].node] || add_light(&drawing, &data->lights[index]);
    }
    return good;
}

bool model_instance_draw_node(kiln_engine *engine, const kiln_figure *instance, const posed_instance *posed,
                              scene_parts run, const float transform[16], lightmap_run lightmap) {
    instance_drawing drawing = { .engine = engine,
                                 .instance = instance,
                                 .posed = *posed,
                                 .strictness = VALUES_MAY_MISMATCH,
                                 .lightmap = lightmap,
                                 .transform = affine_from_columns(posed->matrices ? identity_columns : transform) };
    if (instance->material.id && !(drawing.material = engine_resolve(engine, KIND_MATERIAL, instance->material.id))) {
        return false;
    }
    const model_data *data = &posed->model->data;
    uint32_t end = (uint64_t)run.first + run.count < data->count.parts ? run.first + run.count : data->count.parts;
    bool good = !posed->matrices || prepare_skins(&drawing, run.first, end);
    for (uint32_t index = run.first; good && index < end; index++) {
        const model_part *part = &data->parts[index];
        bool fits = part->node == run.node && (posed->matrices || part->skin == MODEL_NONE);
        good = !fits || draw_part(&drawing, part);
    }
    return good;
}

bool kiln_draw_model(kiln_engine *engine, const kiln_figure *figure, const float transform[16]) {
    return ENGINE_GIVEN(engine, figure) && engine_is_drawing(engine, "kiln_draw_model") &&
           model_instance_draw(engine, figure, transform ? transform : identity_columns, VALUES_MAY_BE_UNUSED,
                               (lightmap_run){ 0 });
}
