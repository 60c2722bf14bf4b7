// What is done to a view's image while it is still in floats: post effects, and then bloom.
#include "assets/material.h"
#include "render/passes.h"
#include "render/screen.h"

enum {
    MAX_BLOOM_LEVELS = 8,
    SMALLEST_BLOOM_SIDE = 8,
};

const drawable_material *view_post_material(const renderer *self, const planned_view *view, size_t index) {
    return &((const loaded_material *)self->post_materials.items[view->first_post + index]->data)->drawable;
}

bool post_draw(renderer *self, const planned_view *view, gpu_image *color) {
    bool needs_depth = false;
    for (size_t index = 0; index < view->settings.post_count; index++) {
        needs_depth |= material_reads(view_post_material(self, view, index), IMAGE_DEPTH);
    }
    bool drawn = !needs_depth || scene_copy_depth(self, view, self->list.draws.count);
    for (size_t index = 0; drawn && index < view->settings.post_count; index++) {
        drawn = (!material_reads(view_post_material(self, view, index), IMAGE_SCREEN) ||
                 scene_copy_color(self, view, color)) &&
                screen_draw_material(self, view, view_post_material(self, view, index),
                                     whole_area(color, view->width, view->height));
    }
    return drawn;
}

// The light above 1 is halved in size again and again. Each size is then added to the one before, the last to the
// image.
bool bloom_draw(renderer *self, const planned_view *view, gpu_image *color) {
    screen_area levels[MAX_BLOOM_LEVELS + 1] = { whole_area(color, view->width, view->height) };
    int count = 0;
    bool drawn = true;
    for (; drawn && count < MAX_BLOOM_LEVELS && (!count || levels[count].part.height >= 2 * SMALLEST_BLOOM_SIDE);
         count++) {
        int width = (levels[count].part.width + 1) / 2, height = (levels[count].part.height + 1) / 2;
        screen_filter halve = { .effect = "bloom_down.effect",
                                .source = levels[count].image,
                                .smooth = true,
                                .settings = { count ? 0 : 1 / view->settings.exposure } };
        levels[count + 1] = whole_area(pass_take_image(self, width, height, GPU_RGBA16F, 1), width, height);
        drawn = levels[count + 1].image && screen_draw_filter(self, view, &halve, levels[count + 1]);
    }
    for (int level = count; drawn && level > 0; level--) {
        screen_filter add = { .effect = "bloom_up.effect",
                              .source = levels[level].image,
                              .smooth = true,
                              .settings = { level > 1 ? 1 : view->settings.bloom / (float)count },
                              .blend = GPU_BLEND_ADDITIVE };
        drawn = screen_draw_filter(self, view, &add, levels[level - 1]);
    }
    return drawn;
}
