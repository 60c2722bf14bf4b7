// Which programs an asset will be drawn with, and on which vertex layouts. When memory runs out, a plan is merely
// shorter.
#include "engine.h"

#include "format/hash.h"

typedef struct {
    kiln_engine *engine;
    preparation *plan;
} planner;

static bool has_key(const name_index *keys, uint32_t key) {
    size_t step = 0;
    return name_index_next(keys, key, &step) != NO_SLOT;
}

static uint64_t mix(uint64_t hash, uint64_t value) {
    return (hash ^ hash >> 29 ^ value) * UINT64_C(0x9E3779B97F4A7C15);
}

// Materials with one key look alike to a driver. A collision only leaves one to be compiled when it is drawn.
static uint32_t key_of(const preparation *plan, loaded_material *material, const vertex_layout *layout) {
    uint64_t hash = mix(hash64(layout, sizeof *layout), hash64(&plan->view, offsetof(view_traits, may_have_prepass)));
    hash = mix(mix(hash, plan->view.environment), material->effect->handle);
    hash = mix(hash, (unsigned)material->drawable.primitive << 8 | plan->depth);
    for (size_t slot = 0; plan->depth != PREPARE_PROGRAMS && slot < material->drawable.effect->sampler_count; slot++) {
        const asset *stored = material_textures(material)[slot].stored;
        const loaded_texture *texture = stored ? stored->data : NULL;
        hash = mix(hash, texture ? (uintptr_t)texture->sampler << 8 | 2U * texture->format | texture->srgb : 0);
    }
    return (uint32_t)(hash >> 32);
}

static void add_pass(planner self, asset *material, vertex_layout layout, unsigned variants) {
    loaded_material *loaded = material->data;
    uint32_t key = key_of(self.plan, loaded, &layout);
    if (has_key(&self.engine->preparations.prepared, key) || has_key(&self.plan->keys, key) ||
        !name_index_reserve(&self.plan->keys)) {
        return;
    }
    name_index_add(&self.plan->keys, (name_entry){ .hash = key });
    variants &= warm_up_variants(loaded->drawable.effect, &self.plan->view);
    for (fragment_variant variant = FRAGMENT_PLAIN; variant < FRAGMENT_VARIANT_END; variant++) {
        preparation_item item = { .material = material, .layout = layout, .variant = variant };
        material->references += (variants >> variant & 1) && ARRAY_PUSH(self.plan->items, item);
    }
}

static void add_passes(planner self, asset *material, vertex_layout layout, unsigned variants) {
    for (int pass = 0; material && pass < MATERIAL_MAX_PASSES; pass++) {
        add_pass(self, material, layout, variants);
        material = (asset *)material_next_pass(material);
    }
}

static void add_material(planner self, asset *material, vertex_layout layout) {
    add_passes(self, material, layout, ~0U);
}

static vertex_layout layout_of_part(const loaded_model *model, const model_part *part) {
    const loaded_mesh *mesh = model->meshes[part->mesh];
    return vertex_layout_of(mesh, part->skin != MODEL_NONE || mesh->morph_count > 0);
}

// With `material` in place of the parts' own, unless that is NULL.
static void add_parts(planner self, const loaded_model *model, scene_parts run, asset *material) {
    const model_data *data = &model->data;
    for (uint32_t index = run.first; index < data->count.parts && index - run.first < run.count; index++) {
        const model_part *part = &data->parts[index];
        vertex_layout layout = layout_of_part(model, part);
        add_material(self, material ? material : model->materials[part->material], layout);
        for (uint32_t variant = 0; !material && part->variant_row && variant < data->count.variants; variant++) {
            add_material(self, model->materials[model_part_material(data, part, variant)], layout);
        }
    }
}

static const scene_parts all_parts = { .count = UINT32_MAX };

// A model's own materials are not the object's concern.
static void add_object(planner self, const kiln_object *object) {
    const asset_library *library = &self.engine->library;
    const kiln_figure *figure = object->figure;
    asset *material =
        library_resolve(library, KIND_MATERIAL, figure ? figure->material.id : object->renderable.material.id);
    uint32_t model_handle = figure ? figure->model.id : object->parts ? object->parts->level->model : 0;
    const asset *model = library_resolve(library, KIND_MODEL, model_handle);
    const asset *mesh = library_resolve(library, KIND_MESH, object->renderable.mesh.id);
    if (material && model) {
        add_parts(self, model->data, figure ? all_parts : object->parts->run, material);
    } else if (material && mesh) {
        add_material(self, material, vertex_layout_of(mesh->data, false));
    }
}

static bool scene_lights_cast(const loaded_scene *scene) {
    bool cast = false;
    for (size_t index = 0; index < scene->light_count; index++) {
        cast |= scene->lights[index].shadows;
    }
    for (size_t index = 0; index < scene->contents.object_count; index++) {
        cast |= scene->contents.objects[index].figure && scene->contents.objects[index].figure->light_shadows;
    }
    return cast;
}

static void add_view(planner self, const kiln_view *view) {
    gpu_program *programs[MAX_VIEW_PROGRAMS];
    size_t count = warm_up_list_built_ins(&self.engine->render, view, self.plan->view.shadows, programs);
    while (count > 0 && ARRAY_PUSH(self.plan->items, (preparation_item){ .built_in = programs[count - 1] })) {
        count--;
    }
    for (size_t index = 0; view->post && index < view->post_count; index++) {
        asset *material = library_resolve(&self.engine->library, KIND_MATERIAL, view->post[index].id);
        add_passes(self, material, (vertex_layout){ 0 }, 1U << FRAGMENT_PLAIN | 1U << FRAGMENT_BAKED);
    }
}

static void add_scene(planner self, const loaded_scene *scene) {
    kiln_view view = scene->contents.view;
    view.exposure = view.exposure == 0 ? 1 : view.exposure;
    self.plan->view = view_traits_of(&view, scene_lights_cast(scene), scene->bake != 0);
    self.plan->view.bake = scene->bake;
    add_view(self, &view);
    for (size_t index = 0; index < scene->parts.count; index++) {
        if (scene->parts.items[index]->kind == KIND_MODEL) {
            add_parts(self, scene->parts.items[index]->data, all_parts, NULL);
        }
    }
    for (size_t index = 0; index < scene->contents.object_count; index++) {
        add_object(self, &scene->contents.objects[index]);
    }
    for (size_t index = 0; index < scene->statics.prototype_count; index++) {
        add_object(self, &scene->statics.prototypes[index]);
    }
}

// ---- Materials that the game pairs with meshes itself ----

static void add_loose_material(planner self, asset *material) {
    const vertex_layout *layouts = self.engine->preparations.layouts;
    add_material(self, material, layouts[false]);
    if (layouts[true].stride) {
        add_material(self, material, layouts[true]);
    }
}

// The first layout of each sort is news to the materials that the game holds.
static void note_layout(planner self, vertex_layout layout) {
    vertex_layout *latest = &self.engine->preparations.layouts[layout.deformed];
    bool is_first = !latest->stride;
    *latest = layout;
    const asset_library *library = &self.engine->library;
    for (size_t index = 0; is_first && index < library->slots.count; index++) {
        asset *item = library->slots.items[index].occupant;
        if (item && item->kind == KIND_MATERIAL && item->user_references) {
            add_material(self, item, layout);
        }
    }
}

static void note_layouts_in(planner self, const asset *item) {
    if (item->kind == KIND_MESH) {
        note_layout(self, vertex_layout_of(item->data, false));
    }
    const loaded_model *model = item->kind == KIND_MODEL ? item->data : NULL;
    for (uint32_t index = 0; model && index < model->data.count.parts; index++) {
        note_layout(self, layout_of_part(model, &model->data.parts[index]));
    }
}

// With no view to go by, the game may well want shadows.
static view_traits latest_view(const renderer *render) {
    return render->views.count
               ? view_traits_of(&render->views.items[0].settings, render->shadowed.count > 0, render->bake)
               : (view_traits){ .shadows = true };
}

void preparation_plan(kiln_engine *engine, preparation *plan, asset *item, preparation_depth depth) {
    *plan = (preparation){ .view = latest_view(&engine->render), .depth = depth };
    planner self = { engine, plan };
    if (item->kind == KIND_MATERIAL) {
        add_loose_material(self, item);
    } else if (item->kind == KIND_MODEL) {
        add_parts(self, item->data, all_parts, NULL);
    } else if (item->kind == KIND_SCENE) {
        const loaded_scene *scene = item->data;
        add_scene(self, scene);
        for (size_t index = 0; index < scene->parts.count; index++) {
            note_layouts_in(self, scene->parts.items[index]);
        }
    }
    note_layouts_in(self, item);
    plan->view.may_have_prepass = depth == PREPARE_ALL_DRAWS;
}
