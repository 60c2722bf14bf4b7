// One view, pass by pass: shadows, sky, ambient occlusion, opaque and transparent surfaces, post effects, bloom and
// tone mapping.
#include "render/passes.h"
#include "render/screen.h"
#include "render/shadows.h"

enum {
    FLOAT_SAMPLES = 4 // what resolve.frag reads
};

// The light from which an image stops getting brighter in proportion.
static const float TONE_MAP_KNEE = 0.76F;
static const float CLIPPING_KNEE = 0.98F;

bool view_needs_hdr(const kiln_view *settings) {
    return settings->post_count || settings->bloom > 0 || settings->exposure != 1 ||
           settings->tone_mapping != KILN_TONE_NONE || settings->color_grading.id;
}

static bool shade_surfaces(renderer *self, planned_view *view, gpu_pass pass) {
    if (self->bake) {
        baked_light_bind(self, view);
    }
    bool shows_probes = self->bake && view->settings.bake_display == KILN_BAKE_PROBES;
    return (!view->settings.ambient_occlusion || ambient_occlusion_draw(self, view)) &&
           surfaces_draw(self, view, pass) && (!shows_probes || baked_light_draw_probes(self, pass));
}

static gpu_image *draw_scene(renderer *self, planned_view *view, gpu_format format, int samples) {
    if (!shadows_draw(self, view) || !lights_bind(self, view)) {
        return NULL;
    }
    view->format = format;
    view->samples = samples;
    gpu_format depth_format = depth_choose_mapping(self, view);
    const float *background = view->settings.background;
    gpu_pass pass = { .color = pass_take_image(self, view->width, view->height, format, samples),
                      .depth = pass_take_image(self, view->width, view->height, depth_format, samples),
                      .clear_color = true,
                      .clear_depth = true,
                      .clear_value = { background[0], background[1], background[2], 1 },
                      .constants = &view->constants };
    list_request request = { .measured_from = &view->viewpoint,
                             .frustum = &view->viewpoint.frustum,
                             .pixels = &view->pixels,
                             .groups = view_groups(view) };
    if (!pass.color || !pass.depth || (view->environment && !sky_draw(self, view, &pass)) ||
        !draw_list_build(&self->list, self->device, &self->objects, &request, self->error)) {
        return NULL;
    }
    self->stats.objects_drawn += self->list.object_count;
    self->stats.objects_culled += self->objects.count - self->list.object_count;
    return shade_surfaces(self, view, pass) ? pass.color : NULL;
}

static bool fills_window(const renderer *self, const planned_view *view) {
    return !view->target && view->area.x == 0 && view->area.y == 0 && view->width == self->width &&
           view->height == self->height;
}

// Draws the last pass into the view's part of the window or of its target.
static bool blit_to_output(renderer *self, const planned_view *view, screen_filter filter) {
    screen_area area = { view->target ? view->target->image : renderer_color_target(self), view->area };
    if (view->target) {
        area.part.y = view->target->height - view->area.y - view->height;
        filter.flip_y = true;
    }
    return area.image && screen_draw_filter(self, view, &filter, area);
}

static bool draw_ldr(renderer *self, planned_view *view) {
    gpu_image *color = draw_scene(self, view, GPU_RGBA8, self->samples);
    if (color && fills_window(self, view)) {
        self->color_target = color;
        self->color_target_is_resolved = self->samples == 1;
        return true;
    }
    color = color && self->samples > 1 ? pass_resolve(self, color, view->width, view->height) : color;
    if (color && !view->target) {
        gpu_image *window = renderer_color_target(self);
        if (window) {
            gpu_copy_image(self->device, color, window, view->area.x, view->area.y);
        }
        return window;
    }
    return color && blit_to_output(self, view, (screen_filter){ .effect = "copy.effect", .source = color });
}

int view_hdr_samples(renderer *self) {
    if (!self->float_samples) {
        bool multisampled =
            self->samples > 1 && gpu_sample_count(self->device, GPU_RGBA16F, FLOAT_SAMPLES) == FLOAT_SAMPLES;
        self->float_samples = multisampled ? FLOAT_SAMPLES : 1;
    }
    return self->float_samples;
}

static gpu_image *resolve_hdr(renderer *self, const planned_view *view, const gpu_image *color) {
    gpu_image *resolved = pass_take_image(self, view->width, view->height, GPU_RGBA16F, 1);
    if (!resolved) {
        return NULL;
    }
    if (gpu_get_capabilities(self->device)->hides_samples) {
        gpu_resolve(self->device, color, resolved);
        return resolved;
    }
    float knee = view->settings.tone_mapping == KILN_TONE_NONE ? CLIPPING_KNEE : TONE_MAP_KNEE;
    screen_filter filter = { .effect = "resolve.effect", .settings = { view->settings.exposure, knee } };
    self->images[IMAGE_SAMPLES].image = color;
    return screen_draw_filter(self, view, &filter, whole_area(resolved, view->width, view->height)) ? resolved : NULL;
}

static bool draw_hdr(renderer *self, planned_view *view) {
    const kiln_view *settings = &view->settings;
    gpu_image *color = draw_scene(self, view, GPU_RGBA16F, view_hdr_samples(self));
    color = color && self->float_samples > 1 ? resolve_hdr(self, view, color) : color;
    screen_filter tone = { .effect = "tone.effect",
                           .source = color,
                           .settings = { settings->exposure, (float)settings->tone_mapping } };
    if (view->color_grading) {
        tone.effect = "grade.effect";
        tone.second = (gpu_binding){ view->color_grading->image, self->smooth };
    }
    return color && (!settings->post_count || post_draw(self, view, color)) &&
           (settings->bloom == 0 || bloom_draw(self, view, color)) && blit_to_output(self, view, tone);
}

bool view_draw(renderer *self, planned_view *view) {
    const gpu_image *poses = self->images[IMAGE_POSES].image;
    memcpy(self->images, self->blanks, sizeof self->images);
    self->images[IMAGE_POSES].image = poses;
    bool drawn = view_needs_hdr(&view->settings) ? draw_hdr(self, view) : draw_ldr(self, view);
    pool_give_back_all_but(&self->pool, self->color_target, poses);
    return drawn;
}
