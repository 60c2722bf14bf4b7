// The public API: frames.
#include "assets/object_values.h"
#include "engine.h"

bool kiln_begin_frame(kiln_engine *engine, const kiln_view *view) {
    if (!engine_exists(engine)) {
        return false;
    }
    if (engine->drawing) {
        return failure_set(&engine->error, KILN_ERROR_USAGE, "the last frame has had no kiln_end_frame");
    }
    engine->frame_start = clock_seconds();
    engine->has_frame = false;
    overlay_clear(&engine->overlay);
    renderer_begin(&engine->render, engine->window.input.width, engine->window.input.height);
    engine->drawing = true;
    engine->drawing = kiln_add_view(engine, view);
    return engine->drawing;
}

// Inlined into both its callers, so that a draw with no values pays nothing for them.
static inline __attribute__((always_inline)) bool draw(kiln_engine *engine, const kiln_renderable *renderable,
                                                       const float transform[16], const kiln_value *values,
                                                       size_t value_count) {
    if (!engine->drawing) {
        return engine_is_drawing(engine, "kiln_draw");
    }
    const asset *mesh = library_resolve(&engine->library, KIND_MESH, renderable->mesh.id);
    if (!mesh) {
        return engine_fail_on_handle(engine, KIND_MESH, renderable->mesh.id);
    }
    const asset *material = library_resolve(&engine->library, KIND_MATERIAL, renderable->material.id);
    if (!material) {
        return engine_fail_on_handle(engine, KIND_MATERIAL, renderable->material.id);
    }
    instance_values packed;
    if (value_count > 0 &&
        !object_values_pack(&engine->library, material, values, value_count, VALUES_MUST_FIT, &packed)) {
        return false;
    }
    return engine_add_object(engine, &(render_object){ .mesh = mesh->data,
                                                       .material = &((const loaded_material *)material->data)->drawable,
                                                       .transform = transform ? transform : identity_columns,
                                                       .values = value_count > 0 ? &packed : NULL,
                                                       .wireframe = renderable->wireframe,
                                                       .visibility = renderable->visibility });
}

bool kiln_draw(kiln_engine *engine, const kiln_renderable *renderable, const float transform[16]) {
    return ENGINE_GIVEN(engine, renderable) && draw(engine, renderable, transform, NULL, 0);
}

bool kiln_draw_with(kiln_engine *engine, const kiln_renderable *renderable, const float transform[16],
                    const kiln_value *values, size_t value_count) {
    return ENGINE_GIVEN(engine, renderable) && (value_count == 0 || ENGINE_GIVEN(engine, values)) &&
           draw(engine, renderable, transform, values, value_count);
}

static double milliseconds_so_far(const kiln_engine *engine) {
    return (clock_seconds() - engine->frame_start) * 1000;
}

bool kiln_end_frame(kiln_engine *engine) {
    if (!engine_is_drawing(engine, "kiln_end_frame")) {
        return false;
    }
    engine->drawing = false;
    bool drawn = renderer_draw(&engine->render) && overlay_draw(&engine->overlay, &engine->render);
    material_shared_end_frame(&engine->library);
    if (!drawn) {
        return false;
    }
    engine->stats = engine->render.stats;
    engine->stats.submit_ms = milliseconds_so_far(engine);
    const gpu_image *color = engine->window.offscreen ? NULL : renderer_color_target(&engine->render);
    if (!color && !engine->window.offscreen) {
        return false;
    }
    gpu_error error;
    if (!gpu_present(engine->device, color, &error)) {
        return engine_fail_on_device(engine, &error);
    }
    engine->stats.frame_ms = milliseconds_so_far(engine);
    engine->has_frame = engine->preparations.has_drawn = true;
    if (engine->vsync) {
        window_pace(&engine->window);
    }
    return true;
}

kiln_stats kiln_get_stats(const kiln_engine *engine) {
    return engine_exists((kiln_engine *)engine) ? engine->stats : (kiln_stats){ 0 };
}
