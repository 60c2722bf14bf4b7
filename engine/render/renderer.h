// A frame: its objects, lights and views are gathered, and then each view is drawn as a fixed list of passes.
#pragma once

#include "assets/bake.h"
#include "assets/environment.h"
#include "render/built_ins.h"
#include "render/draw_list.h"
#include "render/image_pool.h"
#include "render/shadow_atlas.h"

typedef struct renderer renderer;

// Objects that are too many to add each frame, of which only those that something sees are asked for.
typedef struct {
    // Adds, once each, those that touch any of the frusta.
    bool (*gather)(void *data, const view_frustum *frusta, size_t frustum_count);
    // Grows the box to hold those that touch the frustum.
    void (*bound)(void *data, const view_frustum *frustum, box *bounds);
    // Adds the nearest that the frustum sees, a few at a time, and calls `take` after each few. That may hide the rest.
    bool (*add_nearest)(void *data, const view_frustum *frustum, float4 eye, void (*take)(void *user), void *user);
    void *data;
} object_source;

// One of the sun's maps.
typedef struct {
    render_viewpoint viewpoint;
    pixel_measure pixels;
    float start, end; // the depths in the view that it is for
    float margin;     // how far from a point its casters can be, across the light
} planned_cascade;

// One map of the view in hand, whether a cascade, a spot light's, or a face of a cube.
typedef struct {
    render_viewpoint viewpoint;
    gpu_rectangle tile;
    const pixel_measure *pixels;
    const kiln_lamp *light; // NULL for the sun
    block_grid blocks;
    uint64_t signature;    // a hash of what bears on every block, or 0 if its casters are not being hashed
    uint64_t *sums, *held; // by block: of its casters' hashes, and the signature of what the tile holds there
} shadow_map;

typedef struct {
    // What the caller fills in. The pointers in `settings` are not followed once the view has been added.
    kiln_view settings;
    const loaded_environment *environment;
    const loaded_texture *target, *color_grading;
    size_t first_post; // in the renderer's post_materials

    size_t first_light; // in its view_lights
    gpu_rectangle area;
    int width, height;
    gpu_format format; // of the colour target that its surfaces are drawn into
    int samples;
    render_viewpoint viewpoint;
    pixel_measure pixels;
    frame_block constants;
    int cascade_size; // texels, or 0 if the sun casts no shadow
    planned_cascade cascades[CASCADE_COUNT];
} planned_view;

// A sphere around what a light lights, in a view's own space: right, up, and depth.
typedef struct {
    float center[3], radius;
    float texel;
} placed_light;

// Neighbouring clusters in one row that a light reaches.
typedef struct {
    uint32_t first, count;
    float texel;
} cluster_run;

typedef struct {
    ARRAY_OF(float4) texels;
    ARRAY_OF(placed_light) placed;
    ARRAY_OF(cluster_run) runs;
    ARRAY_OF(uint32_t) ends; // of each cluster's list
} light_table;

enum {
    SHADOW_ATLAS_COUNT = 4 // a frame's later views share the last
};

struct renderer {
    gpu_device *device;
    failure *error;
    int samples;       // of an ordinary image
    int float_samples; // 0 until a view is drawn in floats
    int width, height; // of the window's

    object_list objects;
    ARRAY_OF(object_source) sources;
    ARRAY_OF(view_frustum) frusta;
    ARRAY_OF(occlusion_tree) occlusion_trees; // by view; their memory outlasts the frame
    object_list occluding_objects;
    ARRAY_OF(kiln_lamp) lights, view_lights; // those that every view has, and those of each view in turn
    ARRAY_OF(kiln_light) suns;               // of models; their `ambient` and the sizes of their shadows are not used
    ARRAY_OF(const asset *) post_materials;  // whose data may be replaced until the frame ends
    const loaded_bake *bake;                 // of the first baked scene that the frame draws, or NULL
    ARRAY_OF(float4) poses;
    ARRAY_OF(planned_view) views;
    ARRAY_OF(float4) held_eyes; // where each view's levels of detail were last measured from; outlasts the frame
    kiln_stats stats;

    draw_list list;
    ARRAY_OF(gpu_draw) draws; // of the pass in hand
    ARRAY_OF(gpu_binding) bindings;
    light_table light_table;
    shadow_atlas atlases[SHADOW_ATLAS_COUNT];
    ARRAY_OF(shadowed_light) shadowed; // of the view in hand, nearest first
    ARRAY_OF(shadow_map) shadow_maps;  // its cascades, and then those lights' maps in turn
    ARRAY_OF(uint64_t) block_sums;     // those maps' `sums`
    built_in_set built_ins;
    gpu_buffer *screen_buffer;
    gpu_buffer *screen_indices; // NULL unless the device has flat_from_last_vertex
    gpu_stream screen_vertices;
    image_pool pool;
    // What the engine's samplers read, by engine_image: now, and when there is nothing for them.
    gpu_binding images[ENGINE_IMAGE_END], blanks[ENGINE_IMAGE_END];
    gpu_image *black, *white, *black_cube, *farthest_depth;
    gpu_image *empty_table;       // in a real table's format, so that a driver needs no other code once there is one
    gpu_image *nearest_depths[2]; // in front of the near plane, as usual and reversed
    const gpu_sampler *smooth, *exact, *comparing;

    gpu_image *color_target; // the window's, which may still be multisampled; NULL until the frame has one
    bool color_target_is_resolved;
};

bool renderer_open(renderer *self, gpu_device *device, int samples, failure *error);
// Takes one that failed to open, too.
void renderer_close(renderer *self);

// Forgets the last frame, and its image.
void renderer_begin(renderer *self, int width, int height);

bool renderer_add_view(renderer *self, planned_view *view);
bool renderer_add_light(renderer *self, const kiln_lamp *light);
// A model's directional light, whose direction has a length of 1.
bool renderer_add_sun(renderer *self, const kiln_light *sun);
bool renderer_add_source(renderer *self, object_source source);

// Room in kiln_poses, good until the next call. `first` is the number of its first texel.
float4 *renderer_pose_room(renderer *self, size_t texel_count, uint32_t *first);

// Draws the views that have targets, and then the window's, each in the order that they came.
bool renderer_draw(renderer *self);

// The window's image with one sample, to draw over, show or read. It is black where no view has drawn.
gpu_image *renderer_color_target(renderer *self);

// Fills in only the view's size, its camera's defaults and `viewpoint`.
bool view_measure(planned_view *view, int window_width, int window_height, failure *error);

// Records that the graphics API refused. Always false.
bool renderer_fail(renderer *self, const gpu_error *cause);
