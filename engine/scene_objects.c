// The public API: one object of a scene, and how it is drawn.
#include "animation/skeleton.h"
#include "engine.h"
#include "scenes.h"

bool kiln_has_tag(const kiln_object *object, const char *tag) {
    const char *const *other = object && tag ? object->tags : NULL;
    while (other && *other && strcmp(*other, tag) != 0) {
        other++;
    }
    return other && *other;
}

const kiln_property *kiln_get_property(const kiln_object *object, const char *name) {
    const kiln_property *property = object && name ? object->properties : NULL;
    while (property && property->name && strcmp(property->name, name) != 0) {
        property++;
    }
    return property && property->name ? property : NULL;
}

// A game may set any parent. Ignoring any but an earlier object rules out a cycle.
static const kiln_object *parent_of(const kiln_object *object) {
    return (uintptr_t)object->parent < (uintptr_t)object ? object->parent : NULL;
}

void kiln_get_object_transform(const kiln_object *object, float transform[16]) {
    if (!transform) {
        return;
    }
    kiln_make_transform(object ? &object->placement : NULL, transform);
    for (const kiln_object *above = object ? parent_of(object) : NULL; above; above = parent_of(above)) {
        affine inner = affine_from_columns(transform);
        kiln_make_transform(&above->placement, transform);
        affine outer = affine_from_columns(transform);
        affine both = affine_multiply(&outer, &inner);
        affine_to_columns(&both, transform);
    }
}

// An object may draw the meshes of an unnamed child node, whose own transform then applies too.
static affine transform_of_parts(const model_data *model, const scene_parts *run, const affine *object) {
    if (!run->is_offset || run->node >= model->count.nodes) {
        return *object;
    }
    affine offset;
    skeleton_local_matrices(&(model_data){ .count.nodes = 1 }, &model->nodes[run->node].rest, &offset);
    return affine_multiply(object, &offset);
}

static void include_mesh(box *bounds, const affine *transform, const loaded_mesh *mesh) {
    box_include(bounds, transform, load3(mesh->center), load3(mesh->half_size));
}

static void include_object(kiln_engine *engine, const kiln_object *object, const affine *transform, box *bounds) {
    const scene_parts *run = object->parts ? &object->parts->run : NULL;
    uint32_t handle = object->figure ? object->figure->model.id : run ? object->parts->level->model : 0;
    const loaded_model *model = handle ? engine_data_of(engine, KIND_MODEL, handle) : NULL;
    const loaded_mesh *mesh =
        object->renderable.mesh.id ? engine_data_of(engine, KIND_MESH, object->renderable.mesh.id) : NULL;
    if (model && object->figure) {
        float4 low = load3(model->data.minimum), high = load3(model->data.maximum);
        box_include(bounds, transform, high / 2 + low / 2, high / 2 - low / 2);
    } else if (mesh) {
        include_mesh(bounds, transform, mesh);
    } else if (model && run) {
        affine placed = transform_of_parts(&model->data, run, transform);
        for (size_t index = run->first; index < (size_t)run->first + run->count && index < model->data.count.parts;
             index++) {
            if (model->data.parts[index].node == run->node) {
                include_mesh(bounds, &placed, model->meshes[model->data.parts[index].mesh]);
            }
        }
    }
}

bool kiln_get_object_bounds(kiln_engine *engine, const kiln_object *object, kiln_bounds *bounds) {
    if (!ENGINE_GIVEN(engine, object) || !ENGINE_GIVEN(engine, bounds)) {
        return false;
    }
    float columns[16];
    kiln_get_object_transform(object, columns);
    affine transform = affine_from_columns(columns);
    box around = box_empty();
    include_object(engine, object, &transform, &around);
    if (around.minimum[0] > around.maximum[0]) {
        return false;
    }
    memcpy(bounds->minimum, &around.minimum, sizeof bounds->minimum);
    memcpy(bounds->maximum, &around.maximum, sizeof bounds->maximum);
    return true;
}

bool scene_object_is_hidden(const kiln_object *object) {
    while (object && !object->hidden) {
        object = parent_of(object);
    }
    return object;
}

// The pose is copied, so that adding the view's time leaves the game's own values unchanged.
static bool draw_model_instance(kiln_engine *engine, const kiln_object *object, const float transform[16],
                                bool wireframe, lightmap_run lightmap) {
    kiln_figure figure = *object->figure;
    float played = object->speed * engine->render.views.items[0].settings.time;
    figure.pose.play.time += played;
    figure.pose.next.time += played;
    for (size_t index = 0; index < KILN_MAX_LAYERS; index++) {
        figure.pose.layers[index].time += played;
    }
    figure.wireframe |= wireframe || object->renderable.wireframe;
    if (object->values) {
        figure.values = object->values;
        figure.value_count = object->value_count;
    }
    return model_instance_draw(engine, &figure, transform, VALUES_MAY_MISMATCH, lightmap);
}

// Unlike kiln_draw_with, this lets a scene outlive the reload of an effect that no longer takes one of its values, and
// works while a frame is ending, which is when static objects are asked for.
static inline bool draw_mesh(kiln_engine *engine, const kiln_object *object, const float transform[16], bool wireframe,
                             lightmap_run lightmap) {
    const asset *mesh = engine_resolve(engine, KIND_MESH, object->renderable.mesh.id);
    const asset *material = mesh ? engine_resolve(engine, KIND_MATERIAL, object->renderable.material.id) : NULL;
    instance_values packed;
    if (!material || (object->values && !object_values_pack(&engine->library, material, object->values,
                                                            object->value_count, VALUES_MAY_MISMATCH, &packed))) {
        return false;
    }
    const lightmapped_part *baked = lightmap_run_find(&lightmap, 0);
    return engine_add_object(engine, &(render_object){ .mesh = baked ? baked->mesh : mesh->data,
                                                       .first_chart = baked ? baked->first_chart : 0,
                                                       .material = &((const loaded_material *)material->data)->drawable,
                                                       .transform = transform,
                                                       .values = object->values ? &packed : NULL,
                                                       .wireframe = wireframe || object->renderable.wireframe,
                                                       .visibility = object->renderable.visibility });
}

static bool draw_level_parts(kiln_engine *engine, const kiln_object *object, const float transform[16], bool wireframe,
                             lightmap_run lightmap) {
    const level_parts *parts = object->parts;
    const loaded_level *level = parts->level;
    const asset *item = engine_resolve(engine, KIND_MODEL, level->model);
    if (!item) {
        return false;
    }
    const loaded_model *model = item->data;
    posed_instance posed = { .model = model, .weights = model->rest_weights, .variant = MODEL_NONE };
    if (parts->is_deformed && model->data.count.nodes == level->node_count) {
        posed.matrices = level->matrices.items;
    }
    // Rigid parts need the weights too, for the values of their materials that a clip moves.
    if (level->weights.count == model->data.count.weights) {
        posed.weights = level->weights.items;
    }
    kiln_figure instance = { .material = object->renderable.material,
                             .wireframe = wireframe || object->renderable.wireframe,
                             .visibility = object->renderable.visibility,
                             .values = object->values,
                             .value_count = object->values ? object->value_count : 0 };
    float columns[16];
    if (parts->run.is_offset) {
        affine whole = affine_from_columns(transform);
        whole = transform_of_parts(&model->data, &parts->run, &whole);
        affine_to_columns(&whole, columns);
    }
    return model_instance_draw_node(engine, &instance, &posed, parts->run, parts->run.is_offset ? columns : transform,
                                    lightmap);
}

bool scene_draw_object(kiln_engine *engine, const kiln_object *object, const float transform[16], bool wireframe,
                       lightmap_run lightmap) {
    if (object->figure) {
        return draw_model_instance(engine, object, transform, wireframe, lightmap);
    }
    if (object->parts && !object->renderable.mesh.id) {
        return draw_level_parts(engine, object, transform, wireframe, lightmap);
    }
    bool has_mesh = object->renderable.mesh.id || object->renderable.material.id;
    return !has_mesh || draw_mesh(engine, object, transform, wireframe, lightmap);
}
