// All that the engine asks of a graphics API. One implementation is chosen at link time.
//
// It knows no asset. Each object is made from one descriptor, in which zero is the default. A back end keeps no pointer
// into what it is given, trusts it, and never prints. A call that fails returns NULL or false and puts a sentence in
// `error`. Each gpu_destroy_ function takes NULL too.
//
// The first row of an image is the one that v = 0 samples. A pass puts the top of what it draws there, on both APIs, so
// that they rasterise alike. A render target is therefore flipped in Y on its way to a material; see render/screen.h.
#pragma once

#include "format/blob.h"
#include "format/shader_interface.h"

struct SDL_Window;

typedef struct gpu_device gpu_device;
typedef struct gpu_buffer gpu_buffer;
typedef struct gpu_image gpu_image;
typedef struct gpu_sampler gpu_sampler;
typedef struct gpu_program gpu_program;

typedef struct {
    char text[512];
} gpu_error;

enum {
    GPU_STAGE_SAMPLERS = 16,
    GPU_MAX_BINDINGS = 2 * GPU_STAGE_SAMPLERS,
    GPU_MAX_LEVELS = 15,
    GPU_MAX_IMAGE_SIZE = 16384,
    GPU_MAX_SAMPLES = 32,
    GPU_CUBE_FACES = 6,
};

// ---- The device ----

typedef struct {
    struct SDL_Window *window;
    bool offscreen; // the window stays hidden, and nothing is presented
    bool vsync;
    bool debug;           // Direct3D's debug layer, where it is installed
    bool caches_programs; // on disk, unless KILN_PROGRAM_CACHE says otherwise. Direct3D leaves that to the driver
} gpu_device_descriptor;

// Whose shader code this back end takes.
extern const target_platform gpu_platform;

// Called once SDL's video has started. Gives the SDL_WindowFlags that the window needs.
uint32_t gpu_prepare_window(void);

gpu_device *gpu_create_device(const gpu_device_descriptor *descriptor, gpu_error *error);
// Everything that it made has been destroyed already.
void gpu_destroy_device(gpu_device *device);

// What differs from one device to another.
typedef struct {
    int max_image_size;  // texels along a side, up to GPU_MAX_IMAGE_SIZE
    int max_volume_size; // the same, for a 3D image
    int max_layers;      // of an array image
    uint32_t formats;    // a bit for each gpu_format that it has
    bool reversed_depth; // whether a pass may ask for it
    bool hides_samples;  // a target with several samples can be resolved, but no shader can read it
    // A flat varying comes from each primitive's last vertex. Shaders expect the first, so indices must be rotated.
    bool flat_from_last_vertex;
    // Mesa's llvmpipe takes a centroid from the samples that pass the depth test, and a GPU from all that are covered.
    bool centroid_follows_depth;
} gpu_capabilities;

// They last as long as the device.
const gpu_capabilities *gpu_get_capabilities(const gpu_device *device);

// ---- Buffers ----

typedef struct {
    // With no data, the buffer can change, and starts with this size, which may be 0.
    byte_span bytes;
    bool indices; // and not vertices or instances
} gpu_buffer_descriptor;

gpu_buffer *gpu_create_buffer(gpu_device *device, const gpu_buffer_descriptor *descriptor, gpu_error *error);
void gpu_destroy_buffer(gpu_device *device, gpu_buffer *buffer);

// Room for all the new contents of a buffer that can change, which grows to fit. Passes that were submitted keep the
// old ones. `size` is not 0. Write in order and never read, as a GPU's memory needs; then call gpu_unmap_buffer.
void *gpu_map_buffer(gpu_device *device, gpu_buffer *buffer, size_t size, gpu_error *error);
void gpu_unmap_buffer(gpu_device *device, gpu_buffer *buffer);

// A number that no other contents of this buffer have had, nor those of any other buffer or image.
uint64_t gpu_buffer_revision(const gpu_buffer *buffer);

// Waits for the GPU and copies out the start of a buffer.
bool gpu_read_buffer(gpu_device *device, const gpu_buffer *buffer, void *bytes, size_t size, gpu_error *error);

// ---- Images ----

typedef enum {
    GPU_RGBA8,
    GPU_R8,
    GPU_RGBA16, // cannot be a target
    GPU_RGBA16F,
    GPU_R32F,    // read without filtering only
    GPU_RGBA32F, // read with texelFetch only
    GPU_BC1,
    GPU_BC3,
    GPU_BC4,
    GPU_BC5,
    GPU_BC6H,
    GPU_BC7,
    GPU_DEPTH32F,         // can be sampled if it has one sample
    GPU_DEPTH32F_STENCIL, // likewise
    GPU_DEPTH24_STENCIL,  // cannot be sampled
    GPU_FORMAT_END,
} gpu_format;

typedef enum {
    GPU_IMAGE_FIXED,    // has `levels`
    GPU_IMAGE_CHANGING, // written by gpu_write_image; `levels` are optional
    GPU_IMAGE_TARGET,   // 2D, and drawn into at level 0
} gpu_image_use;

// An image is 2D unless one of `cube`, `layers` and `depth` is set. A fixed image that is too large for the device
// loses its largest levels, if that makes it fit.
typedef struct {
    int width, height;
    gpu_format format;
    bool srgb; // RGBA8, BC1, BC3 and BC7 only
    bool cube;
    int layers; // of an array, for sampler2DArray
    int depth;  // of a 3D image, for sampler3D. It halves with each level, and the format cannot be compressed
    gpu_image_use use;
    int samples;     // of a target, as gpu_sample_count gave them: 1
    int level_count; // 1
    // Each holds its layers, its slices or its faces (+X -X +Y -Y +Z -Z) in turn, with no gaps.
    const void *levels[GPU_MAX_LEVELS];
} gpu_image_descriptor;

typedef struct {
    int x, y, width, height; // y counts from the first row
} gpu_rectangle;

gpu_image *gpu_create_image(gpu_device *device, const gpu_image_descriptor *descriptor, gpu_error *error);
void gpu_destroy_image(gpu_device *device, gpu_image *image);

// Replaces part of one level of a 2D image that can change. The rows of `texels` have no gaps. Part of a compressed
// image is whole blocks, or else the whole level.
void gpu_write_image(gpu_device *device, gpu_image *image, int level, gpu_rectangle part, const void *texels);

// As gpu_buffer_revision. Drawing colour into an image changes it too.
uint64_t gpu_image_revision(const gpu_image *image);

// The greatest power of two, up to `wanted`, that a target of this colour format and any depth format can both have.
int gpu_sample_count(gpu_device *device, gpu_format format, int wanted);

// Averages the samples of one target into another of the same size and format, which has one.
void gpu_resolve(gpu_device *device, const gpu_image *from, gpu_image *to);

// Copies a colour target into another of the same format, with its first texel at (x, y). Both have one sample. What
// falls outside is left out.
void gpu_copy_image(gpu_device *device, const gpu_image *from, gpu_image *to, int x, int y);

// Fills each further level of an RGBA8 or RGBA16F target with the averages of the level before.
void gpu_generate_mipmaps(gpu_device *device, gpu_image *image);

// Waits for an RGBA8 target of one sample and copies it out, first row first.
bool gpu_read_image(gpu_device *device, const gpu_image *image, uint8_t *rgba, gpu_error *error);

// ---- Samplers ----

typedef enum {
    GPU_WRAP_REPEAT,
    GPU_WRAP_CLAMP,
    GPU_WRAP_MIRROR,
    GPU_WRAP_END,
} gpu_wrap;

typedef struct {
    gpu_wrap wrap_u, wrap_v;                    // a 3D image's third axis wraps as v does
    bool nearest_mag, nearest_min, nearest_mip; // when magnified, when minified, and between levels
    bool nearest;                               // stands for all three
    bool compares;                              // for sampler2DShadow: gives 1 where the reference is at most the depth
    int anisotropy; // up to 16, or as much of that as the device has: 1. Any nearest filter turns it off
} gpu_sampler_descriptor;

// Equal descriptors give the same sampler, which lasts as long as the device.
const gpu_sampler *gpu_get_sampler(gpu_device *device, const gpu_sampler_descriptor *descriptor, gpu_error *error);

// ---- Programs ----

typedef struct {
    byte_span code[STAGE_END]; // by shader_stage; with no fragment code it writes only depth
    // By shader_stage: a bit for each slot that it samples, GPU_STAGE_SAMPLERS at most. Direct3D's sampler register is
    // the slot's rank among them. With no bit in either mask, both stages have the first GPU_STAGE_SAMPLERS slots.
    uint32_t slots[STAGE_END];
} gpu_program_descriptor;

// This only copies the code. The driver gets it when it is started, or else when a pass first uses it.
gpu_program *gpu_create_program(gpu_device *device, const gpu_program_descriptor *descriptor, gpu_error *error);
void gpu_destroy_program(gpu_device *device, gpu_program *program);

// Has the driver compile it, on other threads if the driver can. False if that left the driver nothing to do.
bool gpu_start_program(gpu_device *device, gpu_program *program);
bool gpu_program_is_started(const gpu_program *program);
// Of a started program: false while the driver's threads are known to be at work on it.
bool gpu_program_is_ready(const gpu_device *device, const gpu_program *program);
// Starts it if need be, and waits for the result.
bool gpu_finish_program(gpu_device *device, gpu_program *program, gpu_error *error);

// ---- Pipelines ----

// On linear values. Alpha becomes source + target * (1 - source) for the first two, and stays as it is for the rest.
typedef enum {
    GPU_BLEND_NONE,
    GPU_BLEND_ALPHA,         // source * alpha + target * (1 - alpha)
    GPU_BLEND_PREMULTIPLIED, // source + target * (1 - alpha)
    GPU_BLEND_ADDITIVE,      // source * alpha + target
    GPU_BLEND_MULTIPLY,      // source * target
    GPU_BLEND_ABSORB,        // target * (1 - alpha)
    GPU_BLEND_END,
} gpu_blend;

typedef enum {
    GPU_ALWAYS,
    GPU_LESS_EQUAL,
    GPU_LESS,
    GPU_EQUAL,
    GPU_GREATER_EQUAL,
    GPU_GREATER,
    GPU_NOT_EQUAL,
    GPU_NEVER,
    GPU_COMPARISON_END,
} gpu_comparison;

typedef enum {
    GPU_CULL_NONE,
    GPU_CULL_BACK,
    GPU_CULL_FRONT,
} gpu_cull;

typedef enum {
    GPU_TRIANGLES,
    GPU_LINES,
    GPU_POINTS,
    GPU_PRIMITIVE_END,
} gpu_primitive;

typedef enum {
    GPU_STENCIL_KEEP,
    GPU_STENCIL_ZERO,
    GPU_STENCIL_REPLACE,
    GPU_STENCIL_INCREMENT,
    GPU_STENCIL_DECREMENT,
    GPU_STENCIL_INVERT,
    GPU_STENCIL_INCREMENT_WRAP,
    GPU_STENCIL_DECREMENT_WRAP,
    GPU_STENCIL_OP_END,
} gpu_stencil_op;

// For both faces. A fragment passes where `reference` compares as given with the stored value.
typedef struct {
    uint8_t compare;                // gpu_comparison
    uint8_t fail, depth_fail, pass; // gpu_stencil_op
    uint8_t reference;
    uint8_t ignored_bits, kept_bits; // the complements of the usual read and write masks
} gpu_stencil;

static inline bool gpu_stencil_is_used(const gpu_stencil *stencil) {
    return stencil->compare || stencil->fail || stencil->depth_fail || stencil->pass;
}

// A plain value: a back end keeps the API's objects for each state that it has met.
typedef struct {
    gpu_program *program;
    uint8_t primitive; // gpu_primitive
    uint8_t blend;     // gpu_blend
    bool alpha_to_coverage;
    bool no_color_write;
    gpu_stencil stencil;   // does nothing in a pass whose depth has no stencil
    uint8_t depth_compare; // gpu_comparison
    bool depth_write;
    uint8_t cull;     // gpu_cull
    bool mirrored;    // front faces are clockwise
    bool depth_clamp; // what is beyond the near or far plane is drawn on it
    // Added to each depth: in the depth buffer's smallest steps, and times the slope.
    int32_t depth_bias;
    float slope_bias;
} gpu_pipeline;

// ---- Passes ----

typedef enum {
    GPU_ABSENT, // the shader reads the attribute's default; see shader_interface.h
    GPU_FLOAT2,
    GPU_FLOAT3,
    GPU_FLOAT4,
    GPU_UNORM8X4,
    GPU_UINT4,
    GPU_ATTRIBUTE_FORMAT_END,
} gpu_attribute_format;

// Interleaved vertices or instances. It does not change during a pass, in which its address stands for it.
typedef struct {
    const gpu_buffer *buffer;
    uint32_t stride;
    struct {
        uint8_t format, offset;    // a gpu_attribute_format, and bytes
    } attributes[ATTRIBUTE_COUNT]; // by location: INSTANCE_ATTRIBUTES for instances, and the others for vertices
} gpu_stream;

typedef struct {
    const gpu_buffer *buffer; // NULL takes the vertices in order
    uint32_t first, count;    // indices, or vertices if there is no buffer
    uint8_t index_size;       // 2 or 4
} gpu_elements;

typedef struct {
    const gpu_image *image; // NULL where the program reads nothing
    const gpu_sampler *sampler;
} gpu_binding;

// One instanced draw call.
typedef struct {
    gpu_pipeline pipeline;
    const gpu_stream *vertices, *instances;
    gpu_elements elements;
    uint32_t instance_offset, instance_count; // the first is in bytes
    // By shader_stage: its parameters, a multiple of 16 bytes or none. In a pass, one address means one content.
    byte_span blocks[STAGE_END];
    const gpu_binding *bindings; // by slot, for both stages
    uint32_t binding_count;
} gpu_draw;

// No draw may sample an attachment.
typedef struct {
    gpu_image *color, *depth;      // targets of one size and sample count; one may be NULL
    bool clear_color, clear_depth; // each clears its whole image: the depth to the far plane, and its stencil to 0
    // The far plane is at 0, and the vertex stage gives z from 0 to w. Comparisons and biases are taken as they are.
    bool reversed_depth;
    float clear_value[4];   // linear
    gpu_rectangle viewport; // all of it
    gpu_rectangle scissor;  // the draws change nothing outside it: the viewport
    const frame_block *constants;
    const gpu_draw *draws;
    size_t draw_count;
} gpu_pass;

bool gpu_submit(gpu_device *device, const gpu_pass *pass, gpu_error *error);

// Ends a frame by showing `color`, an sRGB RGBA8 target of one sample. Offscreen that may be NULL, and the call waits
// for the frame before this one instead, so that work cannot queue without limit.
bool gpu_present(gpu_device *device, const gpu_image *color, gpu_error *error);
