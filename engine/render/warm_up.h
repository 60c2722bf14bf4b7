// Warm-up draws. Many drivers compile a program's final code only when they see it drawn with a vertex layout, a target
// and textures. These draws show it that combination ahead of time, in a target of one pixel.
#pragma once

#include "render/renderer.h"

// What a view's settings change about the way that its surfaces are drawn.
typedef struct {
    bool hdr, shadows, peels, orthographic, copies_depth;
    bool is_baked;         // it has baked light or ambient occlusion, which share their variants
    bool may_have_prepass; // for the caller to set: that is decided frame by frame
    uint32_t environment;  // a handle, or 0
    uint32_t bake;         // likewise, for the caller to set
} view_traits;

typedef struct {
    uint32_t stride; // 0 if there is no mesh to go by
    uint32_t deformed;
    uint8_t attributes[ATTRIBUTE_COUNT][2]; // as in a gpu_stream
} vertex_layout;

view_traits view_traits_of(const kiln_view *view, bool lights_cast, bool has_bake);
vertex_layout vertex_layout_of(const loaded_mesh *mesh, bool deformed);

// Whether it is the one that a view shades a surface with.
static inline bool variant_is_main(fragment_variant variant) {
    return variant == FRAGMENT_PLAIN || variant == FRAGMENT_BAKED;
}

// A bit for each fragment_variant that such a view draws the effect with.
unsigned warm_up_variants(const drawable_effect *effect, const view_traits *view);

enum {
    MAX_VIEW_PROGRAMS = 12
};

// Lists the engine's own programs that the view uses, and gives their count.
size_t warm_up_list_built_ins(renderer *self, const kiln_view *view, bool shadows,
                              gpu_program *programs[MAX_VIEW_PROGRAMS]);

// The images behind a view's handles. Either may be NULL.
typedef struct {
    const gpu_image *environment, *bake;
} view_images;

// It changes nothing that a frame shows, and may be called during one.
bool warm_up_draw(renderer *self, const view_traits *view, view_images images, const drawable_material *material,
                  const vertex_layout *layout, fragment_variant variant);
