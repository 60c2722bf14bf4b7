// The public API: views, their lights and their targets.
#include "engine.h"

static const kiln_view default_view;

static bool find_target(kiln_engine *engine, planned_view *view) {
    uint32_t handle = view->settings.target.id;
    view->target = handle ? engine_data_of(engine, KIND_TEXTURE, handle) : NULL;
    if (view->target && !view->target->is_target) {
        return failure_set(&engine->error, KILN_ERROR_USAGE, "a view's target must come from kiln_create_target");
    }
    return view->target || !handle;
}

static bool find_assets(kiln_engine *engine, planned_view *view) {
    const kiln_view *settings = &view->settings;
    uint32_t environment = settings->environment.asset.id;
    if (environment && !(view->environment = engine_data_of(engine, KIND_ENVIRONMENT, environment))) {
        return false;
    }
    uint32_t table = settings->color_grading.id;
    if (table && !(view->color_grading = engine_data_of(engine, KIND_TEXTURE, table))) {
        return false;
    }
    if (table && view->color_grading->type != TEXTURE_3D) {
        return failure_set(&engine->error, KILN_ERROR_USAGE,
                           "a view's color_grading must be a 3D texture, such as a .cube file");
    }
    view->first_post = engine->render.post_materials.count;
    for (size_t index = 0; index < settings->post_count; index++) {
        const asset *material = library_resolve(&engine->library, KIND_MATERIAL, settings->post[index].id);
        if (!material) {
            return engine_fail_on_handle(engine, KIND_MATERIAL, settings->post[index].id);
        }
        for (int pass = 0; material && pass < MATERIAL_MAX_PASSES; pass++, material = material_next_pass(material)) {
            if (!ARRAY_PUSH(engine->render.post_materials, material)) {
                return failure_out_of_memory(&engine->error);
            }
        }
    }
    view->settings.post_count = engine->render.post_materials.count - view->first_post;
    return find_target(engine, view);
}

bool kiln_add_view(kiln_engine *engine, const kiln_view *view) {
    if (!engine_is_drawing(engine, __func__)) {
        return false;
    }
    planned_view planned = { .settings = view ? *view : default_view };
    if (view && ((view->lamp_count && !view->lamps) || (view->post_count && !view->post))) {
        return failure_set(&engine->error, KILN_ERROR_USAGE,
                           "a view's lamp_count or post_count is above 0, but its array is NULL");
    }
    return find_assets(engine, &planned) && renderer_add_view(&engine->render, &planned);
}

bool kiln_draw_lamp(kiln_engine *engine, const kiln_lamp *lamp) {
    return ENGINE_GIVEN(engine, lamp) && engine_is_drawing(engine, __func__) &&
           renderer_add_light(&engine->render, lamp);
}

static asset *create_target(kiln_engine *engine, int width, int height) {
    if (width < 1 || height < 1 || width > GPU_MAX_IMAGE_SIZE || height > GPU_MAX_IMAGE_SIZE) {
        failure_set(&engine->error, KILN_ERROR_USAGE, "a target's width and height are from 1 to %d",
                    GPU_MAX_IMAGE_SIZE);
        return NULL;
    }
    gpu_image_descriptor image = { .width = width, .height = height, .srgb = true, .use = GPU_IMAGE_TARGET };
    gpu_sampler_descriptor sampler = { .wrap_u = GPU_WRAP_CLAMP, .wrap_v = GPU_WRAP_CLAMP };
    loaded_texture *texture = texture_create(&engine->library, &image, &sampler);
    asset *item = texture ? library_adopt(&engine->library, KIND_TEXTURE, "a target", texture) : NULL;
    if (!item) {
        return NULL;
    }
    gpu_error error;
    if (!gpu_submit(engine->device,
                    &(gpu_pass){ .color = texture->image, .clear_color = true, .clear_value = { 0, 0, 0, 1 } },
                    &error)) {
        engine_fail_on_device(engine, &error);
        library_release(&engine->library, item);
        return NULL;
    }
    return item;
}

kiln_texture kiln_create_target(kiln_engine *engine, int width, int height) {
    return (kiln_texture){ engine_give_handle(engine,
                                              engine_exists(engine) ? create_target(engine, width, height) : NULL) };
}

static bool measure(kiln_engine *engine, const kiln_view *view, planned_view *planned) {
    *planned = (planned_view){ .settings = view ? *view : default_view };
    return find_target(engine, planned) &&
           view_measure(planned, engine->window.input.width, engine->window.input.height, &engine->error);
}

bool kiln_get_matrices(kiln_engine *engine, const kiln_view *view, kiln_matrices *matrices) {
    planned_view planned;
    if (!ENGINE_GIVEN(engine, matrices) || !measure(engine, view, &planned)) {
        return false;
    }
    memcpy(matrices->view, planned.viewpoint.view, sizeof matrices->view);
    memcpy(matrices->projection, planned.viewpoint.projection, sizeof matrices->projection);
    memcpy(matrices->view_projection, planned.viewpoint.view_projection, sizeof matrices->view_projection);
    return true;
}

bool kiln_get_ray(kiln_engine *engine, const kiln_view *view, const float pixel[2], kiln_ray *ray) {
    planned_view planned;
    if (!ENGINE_GIVEN(engine, pixel) || !ENGINE_GIVEN(engine, ray) || !measure(engine, view, &planned)) {
        return false;
    }
    const kiln_camera *camera = &planned.settings.camera;
    const float *axes = planned.viewpoint.view, *projection = planned.viewpoint.projection;
    float right = (2 * (pixel[0] - (float)planned.area.x) / (float)planned.width - 1) / projection[0];
    float up = (1 - 2 * (pixel[1] - (float)planned.area.y) / (float)planned.height) / projection[5];
    for (int axis = 0; axis < 3; axis++) {
        float aside = right * axes[4 * axis] + up * axes[4 * axis + 1];
        ray->direction[axis] = (camera->height > 0 ? 0 : aside) - axes[4 * axis + 2];
        ray->origin[axis] =
            camera->position[axis] + (camera->height > 0 ? aside : 0) + camera->near_plane * ray->direction[axis];
    }
    normalise_vector(ray->direction);
    return true;
}

bool kiln_project_point(kiln_engine *engine, const kiln_view *view, const float point[3], float pixel[3]) {
    planned_view planned;
    if (!ENGINE_GIVEN(engine, point) || !ENGINE_GIVEN(engine, pixel) || !measure(engine, view, &planned)) {
        return false;
    }
    float4 clip = transform_point(planned.viewpoint.view_projection, load3(point));
    pixel[2] = frustum_depth_of(&planned.viewpoint.frustum, load3(point));
    pixel[0] = (float)planned.area.x + (float)planned.width * (0.5F + 0.5F * clip[0] / clip[3]);
    pixel[1] = (float)planned.area.y + (float)planned.height * (0.5F - 0.5F * clip[1] / clip[3]);
    return true;
}
