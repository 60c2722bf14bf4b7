// Draws the static objects of a scene that a frame can see, by walking the tree of format/static_index.h.
#include "engine.h"
#include "scenes.h"

typedef struct {
    kiln_engine *engine;
    const loaded_scene *scene;
    const view_frustum *frusta;
    size_t frustum_count;
    uint32_t taken;          // instances
    const loaded_bake *bake; // or NULL
} static_query;

// What an effect asks of culling.
typedef enum {
    NEVER_CULLED = 1,
    NEVER_OCCLUDED = 2,
    MOVES_VERTICES = 4,
    ABOVE_LAYER_0 = 8,
} culling_limit;

static unsigned material_limits(const asset *material) {
    unsigned limits = 0;
    for (int pass = 0; material && pass < MATERIAL_MAX_PASSES; pass++, material = material_next_pass(material)) {
        const drawable_effect *effect = ((const loaded_material *)material->data)->drawable.effect;
        limits |= (effect->layer > 0 ? ABOVE_LAYER_0 : 0U) | (effect->frustum_culling ? 0U : NEVER_CULLED) |
                  (effect->keeps_shape ? 0U : MOVES_VERTICES) |
                  (effect->frustum_culling && !effect_can_be_occluded(effect) ? NEVER_OCCLUDED : 0U);
    }
    return limits;
}

// A model has the limits of all its materials. The renderer then decides for each part.
static unsigned asset_limits(const asset *item) {
    if (!item || item->kind != KIND_MODEL) {
        return item && item->kind == KIND_MATERIAL ? material_limits(item) : 0;
    }
    const loaded_model *model = item->data;
    unsigned limits = 0;
    for (uint32_t index = 0; index < model->data.count.materials; index++) {
        limits |= material_limits(model->materials[index]);
    }
    return limits;
}

static bool asset_is_culled(const asset *item) {
    return !(asset_limits(item) & NEVER_CULLED);
}

static const kiln_object *prototype_at(const loaded_statics *statics, uint32_t instance) {
    return &statics->prototypes[statics->bases[statics->instances[instance].basis].prototype];
}

static bool object_is_culled(const asset_library *library, const kiln_object *object) {
    const kiln_figure *figure = object->figure;
    if (figure && !figure->material.id) {
        return asset_is_culled(library_resolve(library, KIND_MODEL, figure->model.id));
    }
    if (object->parts && !object->renderable.material.id) {
        return asset_is_culled(library_resolve(library, KIND_MODEL, object->parts->level->model));
    }
    uint32_t material = figure ? figure->material.id : object->renderable.material.id;
    return asset_is_culled(library_resolve(library, KIND_MATERIAL, material));
}

// An effect can turn culling off in any reload, so this looks at the scene's assets in each frame, and at its instances
// only when the answer has changed.
static bool list_unculled(kiln_engine *engine, loaded_scene *scene) {
    uint64_t unculled_by = 0;
    scene->statics.culling_limits = 0;
    for (size_t index = 0; index < scene->parts.count; index++) {
        unsigned limits = asset_limits(scene->parts.items[index]);
        scene->statics.culling_limits |= limits;
        if (limits & NEVER_CULLED) {
            unculled_by = unculled_by * UINT64_C(0x9E3779B97F4A7C15) + scene->parts.items[index]->handle;
        }
    }
    loaded_statics *statics = &scene->statics;
    if (unculled_by == statics->unculled_by) {
        return true;
    }
    statics->unculled.count = 0;
    statics->unculled_by = 0;
    for (uint32_t instance = 0; instance < statics->instance_count; instance++) {
        if (!object_is_culled(&engine->library, prototype_at(statics, instance)) &&
            !ARRAY_PUSH(statics->unculled, instance)) {
            statics->unculled.count = 0;
            return failure_out_of_memory(&engine->error);
        }
    }
    statics->unculled_by = unculled_by;
    return true;
}

static bool draw_instance(static_query *query, uint32_t index) {
    const loaded_statics *statics = &query->scene->statics;
    const static_instance *instance = &statics->instances[index];
    const static_basis *basis = &statics->bases[instance->basis];
    float transform[16] = { [15] = 1 };
    for (size_t column = 0; column < 3; column++) {
        memcpy(&transform[4 * column], basis->columns[column], sizeof basis->columns[column]);
    }
    memcpy(&transform[12], instance->position, sizeof instance->position);
    query->taken++;
    return scene_draw_object(query->engine, &statics->prototypes[basis->prototype], transform,
                             query->scene->contents.wireframe,
                             query->bake ? bake_run_of(query->bake, index) : (lightmap_run){ 0 });
}

static bool draw_leaf(static_query *query, uint32_t first, uint32_t count) {
    const loaded_statics *statics = &query->scene->statics;
    for (uint32_t instance = first; instance < first + count; instance++) {
        bool is_drawn_anyway =
            statics->unculled.count && !object_is_culled(&query->engine->library, prototype_at(statics, instance));
        if (!is_drawn_anyway && !draw_instance(query, instance)) {
            return false;
        }
    }
    return true;
}

static bool is_leaf(const loaded_statics *statics, size_t number) {
    return 2 * number + 1 >= statics->box_count;
}

// If any of the scene's materials can show through a wall, the renderer is left to test each object for itself.
static bool is_seen(const loaded_statics *statics, size_t number, const view_frustum *frustum) {
    float4 center = load3(statics->boxes[number].center), half_size = load3(statics->boxes[number].half_size);
    if (!frustum_touches(frustum, center, half_size)) {
        return false;
    }
    unsigned last_rank = draw_rank(statics->culling_limits & ABOVE_LAYER_0 ? INT8_MAX : 0, true);
    return !frustum->occlusion || statics->culling_limits & NEVER_OCCLUDED ||
           last_rank >= frustum->occlusion->exposed_rank ||
           !occlusion_hides(frustum->occlusion, center,
                            statics->culling_limits & MOVES_VERTICES ? reach_with_sway(half_size) : half_size);
}

static void bound_subtree(const loaded_statics *statics, size_t number, const view_frustum *frustum, box *bounds) {
    float4 center = load3(statics->boxes[number].center), half_size = load3(statics->boxes[number].half_size);
    if (!is_seen(statics, number, frustum)) {
        return;
    }
    if (is_leaf(statics, number) || (!frustum->occlusion && frustum_touches(frustum, center, -half_size))) {
        box_add(bounds, center, half_size);
        return;
    }
    bound_subtree(statics, 2 * number + 1, frustum, bounds);
    bound_subtree(statics, 2 * number + 2, frustum, bounds);
}

static void bound(void *data, const view_frustum *frustum, box *bounds) {
    const loaded_statics *statics = &((const loaded_scene *)data)->statics;
    if (statics->unculled.count) {
        *bounds = box_endless();
    } else {
        bound_subtree(statics, 0, frustum, bounds);
    }
}

// The frusta before `frustum` have missed a box around this one.
static bool visit(static_query *query, size_t number, uint32_t first, uint32_t count, size_t frustum) {
    const loaded_statics *statics = &query->scene->statics;
    while (frustum < query->frustum_count && !is_seen(statics, number, &query->frusta[frustum])) {
        frustum++;
    }
    if (frustum == query->frustum_count) {
        return true;
    }
    if (is_leaf(statics, number)) {
        return draw_leaf(query, first, count);
    }
    return visit(query, 2 * number + 1, first, count / 2, frustum) &&
           visit(query, 2 * number + 2, first + count / 2, count - count / 2, frustum);
}

// A frame has one bake, which may be another scene's. A scene and its bake are also reloaded one after the other, so
// for a moment they may not agree. In both cases the probes light the static objects.
static const loaded_bake *bake_of(const loaded_scene *scene) {
    const kiln_engine *engine = scene->statics.engine;
    const asset *item = library_resolve(&engine->library, KIND_BAKE, scene->bake);
    const loaded_bake *bake = item ? item->data : NULL;
    return bake && bake == engine->render.bake && bake->instance_count == scene->statics.instance_count ? bake : NULL;
}

static bool gather(void *data, const view_frustum *frusta, size_t frustum_count) {
    const loaded_scene *scene = data;
    static_query query = { scene->statics.engine, scene, frusta, frustum_count, 0, bake_of(scene) };
    const loaded_statics *statics = &query.scene->statics;
    bool good = visit(&query, 0, 0, statics->instance_count, 0);
    for (size_t index = 0; good && index < statics->unculled.count; index++) {
        good = draw_instance(&query, statics->unculled.items[index]);
    }
    query.engine->render.stats.objects_culled += statics->instance_count - query.taken;
    return good;
}

typedef struct {
    size_t number;
    uint32_t first, count;
    float distance; // squared
} waiting_box;

static waiting_box wait_for(const loaded_statics *statics, size_t number, uint32_t first, uint32_t count, float4 eye) {
    const static_box *bounds = &statics->boxes[number];
    float4 gap = greatest_of(magnitude_of(load3(bounds->center) - eye) - load3(bounds->half_size), (float4){ 0 });
    return (waiting_box){ number, first, count, dot3(gap, gap) };
}

static waiting_box take_nearest(waiting_box *boxes, size_t *count) {
    size_t nearest = 0;
    for (size_t index = 1; index < *count; index++) {
        nearest = boxes[index].distance < boxes[nearest].distance ? index : nearest;
    }
    waiting_box taken = boxes[nearest];
    boxes[nearest] = boxes[--*count];
    return taken;
}

static bool add_nearest(void *data, const view_frustum *frustum, float4 eye, void (*take)(void *user), void *user) {
    enum {
        MAX_OPENED = 256 // boxes; what lies beyond them is too far away to hide much
    };
    const loaded_scene *scene = data;
    const loaded_statics *statics = &scene->statics;
    static_query query = { .engine = statics->engine, .scene = scene }; // with no bake, whose meshes have no occluders
    waiting_box boxes[MAX_OPENED + 1];
    boxes[0] = wait_for(statics, 0, 0, statics->instance_count, eye);
    for (size_t count = 1, opened = 0; count > 0 && opened < MAX_OPENED;) {
        waiting_box next = take_nearest(boxes, &count);
        if (!frustum_sees(frustum, load3(statics->boxes[next.number].center),
                          load3(statics->boxes[next.number].half_size))) {
            continue;
        }
        opened++;
        uint32_t half = next.count / 2;
        if (!is_leaf(statics, next.number)) {
            boxes[count++] = wait_for(statics, 2 * next.number + 1, next.first, half, eye);
            boxes[count++] = wait_for(statics, 2 * next.number + 2, next.first + half, next.count - half, eye);
        } else if (draw_leaf(&query, next.first, next.count)) {
            take(user);
        } else {
            return false;
        }
    }
    return true;
}

bool scene_draw_statics(kiln_engine *engine, loaded_scene *scene) {
    scene->statics.engine = engine;
    return list_unculled(engine, scene) &&
           renderer_add_source(
               &engine->render,
               (object_source){ .gather = gather, .bound = bound, .add_nearest = add_nearest, .data = scene });
}
