// Passes that run one fragment shader over a whole image.
//
// A pass leaves the top of what it draws in the first row, and materials expect a texture's bottom there. So an image
// is flipped in Y when it is copied for a material to read: to a target, kiln_screen or kiln_depth.
#pragma once

#include "render/renderer.h"

// With a built-in effect, whose sampler is `source` and whose one uniform, if it has one, is `settings`.
typedef struct {
    const char *effect;
    const gpu_image *source;
    gpu_binding second; // for a second sampler, whose name sorts after the first's
    bool smooth;        // filters the source
    bool flip_y;        // v_uv runs upwards, as it does for any material, and so a copy comes out flipped in Y
    float settings[4];
    gpu_blend blend;
} screen_filter;

// Where to draw.
typedef struct {
    gpu_image *image;
    gpu_rectangle part;
} screen_area;

static inline screen_area whole_area(gpu_image *image, int width, int height) {
    return (screen_area){ image, { 0, 0, width, height } };
}

bool screen_open(renderer *self);

// Each takes the view's constants, but that kiln_to_clip changes nothing and kiln_viewport is the area's.
bool screen_draw_filter(renderer *self, const planned_view *view, const screen_filter *filter, screen_area area);
bool screen_draw_material(renderer *self, const planned_view *view, const drawable_material *material,
                          screen_area area);
