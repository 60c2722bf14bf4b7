// What the files of the OpenGL back end share. It runs on OpenGL 3.3 (desktop.c) and on WebGL 2 (webgl.c).
#pragma once

#include "base/array.h"
#include "gpu/common.h"

#ifdef __EMSCRIPTEN__
#define GL_GLEXT_PROTOTYPES
#include <GL/gl.h>
#define IS_WEBGL true
#else
#include <GL/glew.h>
#define IS_WEBGL false
#endif

struct gpu_buffer {
    GLuint name;
    size_t capacity; // bytes
    uint64_t revision;
};

struct gpu_image {
    GLuint name;
    GLenum target; // a kind of texture, or GL_RENDERBUFFER for what cannot be sampled
    gpu_format format;
    GLenum stored; // the internal format
    int width, height, samples;
    uint64_t revision;
};

struct gpu_sampler {
    GLuint name; // 0 until it is asked for
};

struct gpu_program {
    GLuint name;               // 0 until it is started
    GLuint shaders[STAGE_END]; // which it owns
    bool is_finished, is_from_cache;
    gpu_program_descriptor kept;
    void *code_memory;
};

struct gpu_device {
    gpu_device_descriptor settings;
    gpu_capabilities capabilities;
    uint64_t last_revision;
    void *context;
    bool compiles_in_parallel, has_anisotropy, has_depth_clamp;
    char *cache_folder; // for SDL_free; NULL if programs are not kept on disk
    uint64_t driver_hash;
    GLuint draw_framebuffer, read_framebuffer;
    GLuint constants;
    GLuint blocks; // of a pass's draws, one after another
    ARRAY_OF(uint8_t) gathered_blocks;
    size_t block_alignment;
    unsigned enabled_arrays; // a bit for each attribute
    GLsync last_frame;       // offscreen only
    // WebGL only.
    bool filters_floats;       // of 32 bits
    ARRAY_OF(uint8_t) staging; // stands for the mapped buffer, or holds texels that have been widened or aligned
    gpu_program *presenter;
    gpu_sampler samplers[GPU_SAMPLER_COUNT];
};

// ---- What desktop.c and webgl.c each provide, along with gpu_prepare_window and gpu_present ----

// Makes the context, and fills in what depends on its extensions. Close it even if this fails.
bool gl_open_context(gpu_device *device, gpu_error *error);
void gl_close_context(gpu_device *device);

// As gpu_map_buffer and gpu_unmap_buffer, for the buffer at GL_COPY_WRITE_BUFFER.
void *gl_map(gpu_device *device, gpu_buffer *buffer, size_t size, gpu_error *error);
void gl_unmap(gpu_device *device);

// Whether a target can have exactly this many samples.
bool gl_has_samples(GLenum stored, int samples);

// Only for a device with reversed_depth.
void gl_set_depth_range(bool zero_to_one);

// ---- What they share ----

int gl_limit(GLenum name);

// As glGetError.
GLenum gl_take_error(void);

// True if OpenGL has recorded no error. `action` follows "cannot".
bool gl_check(const char *action, gpu_error *error);

// Binds the draw framebuffer with these attachments. Either may be NULL.
void gl_draw_into(gpu_device *device, gpu_image *color, const gpu_image *depth);

// Copies all of `from` into the bound GL_DRAW_FRAMEBUFFER. A negative height flips Y.
void gl_blit(const gpu_device *device, const gpu_image *from, gpu_rectangle to);

// The other two are only for a device that this has given a cache_folder.
void gl_open_program_cache(gpu_device *device);
bool gl_load_cached_program(const gpu_device *device, const gpu_program *program);
void gl_save_cached_program(const gpu_device *device, const gpu_program *program);

void gl_start_drawing(gpu_device *device);
// Issues the pass's draws into whatever is bound. Their blocks have been uploaded.
bool gl_draw(gpu_device *device, const gpu_pass *pass, gpu_error *error);

// OpenGL takes an offset into a buffer in a pointer's place.
static inline const void *gl_offset(size_t bytes) {
    return (const void *)bytes; // NOLINT(performance-no-int-to-ptr)
}
