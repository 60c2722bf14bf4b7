// What is particular to OpenGL 3.3: the context, its extensions, mapped buffers, and showing an image in the window.
#include "gpu/gl/gl.h"

#if !IS_WEBGL

#include <SDL.h>

const target_platform gpu_platform = PLATFORM_GL;

uint32_t gpu_prepare_window(void) {
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_GL_SetAttribute(SDL_GL_RED_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_GREEN_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_BLUE_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0);
    return SDL_WINDOW_OPENGL;
}

static bool load_functions(gpu_error *error) {
    glewExperimental = GL_TRUE;
    GLenum status = glewInit();
    // Under EGL, GLEW loads the functions and then fails to find a GLX display, which nothing here needs.
    if (status != GLEW_OK && status != GLEW_ERROR_NO_GLX_DISPLAY) {
        return gpu_fail(error, "cannot load OpenGL: %s", (const char *)glewGetErrorString(status));
    }
    glGetError();
    return true;
}

static void find_extensions(gpu_device *device) {
    gpu_capabilities *capabilities = &device->capabilities;
    // llvmpipe decodes a BC6H or BC7 block in C for each texel that it reads, which makes a frame up to ten times as
    // long.
    bool is_llvmpipe = SDL_strstr((const char *)glGetString(GL_RENDERER), "llvmpipe");
    bool has_bptc = GLEW_ARB_texture_compression_bptc && !is_llvmpipe;
    capabilities->formats &= ~((GLEW_EXT_texture_compression_s3tc ? 0 : 1U << GPU_BC1 | 1U << GPU_BC3) |
                               (has_bptc ? 0 : 1U << GPU_BC6H | 1U << GPU_BC7));
    // Without clip control, OpenGL's step from -1..1 to 0..1 would round the precision away. GLEW would say that it is
    // there wherever its function can be found.
    capabilities->reversed_depth = SDL_GL_ExtensionSupported("GL_ARB_clip_control");
    capabilities->centroid_follows_depth = is_llvmpipe;
    device->has_anisotropy = GLEW_EXT_texture_filter_anisotropic;
    device->has_depth_clamp = true;
    device->compiles_in_parallel = SDL_GL_ExtensionSupported("GL_KHR_parallel_shader_compile");
}

bool gl_open_context(gpu_device *device, gpu_error *error) {
    device->context = SDL_GL_CreateContext(device->settings.window);
    if (!device->context) {
        return gpu_fail(error, "cannot start OpenGL 3.3: %s", SDL_GetError());
    }
    if (!load_functions(error)) {
        return false;
    }
    find_extensions(device);
    if (device->compiles_in_parallel) {
        glMaxShaderCompilerThreadsKHR(UINT32_MAX); // as many as the driver sees fit
    }
    if (!device->settings.offscreen) {
        SDL_GL_SetSwapInterval(device->settings.vsync);
    }
    glEnable(GL_FRAMEBUFFER_SRGB);
    glEnable(GL_TEXTURE_CUBE_MAP_SEAMLESS);
    glProvokingVertex(GL_FIRST_VERTEX_CONVENTION); // where Direct3D takes a flat varying from
    gl_open_program_cache(device);
    return true;
}

// The context takes its objects with it.
void gl_close_context(gpu_device *device) {
    if (device->context) {
        SDL_GL_DeleteContext(device->context);
    }
    SDL_free(device->cache_folder);
}

// Invalidating lets the driver hand out other storage, and not wait for the passes that are reading the old.
void *gl_map(gpu_device *device, gpu_buffer *buffer, size_t size, gpu_error *error) {
    (void)device;
    if (size > buffer->capacity) {
        buffer->capacity = size + size / 2;
        glBufferData(GL_COPY_WRITE_BUFFER, (GLsizeiptr)buffer->capacity, NULL, GL_STREAM_DRAW);
    }
    void *mapped =
        glMapBufferRange(GL_COPY_WRITE_BUFFER, 0, (GLsizeiptr)size, GL_MAP_WRITE_BIT | GL_MAP_INVALIDATE_BUFFER_BIT);
    if (!mapped) {
        buffer->capacity = 0;
        if (gl_check("take the frame's data", error)) {
            gpu_fail(error, "cannot take the frame's data");
        }
    }
    return mapped;
}

void gl_unmap(gpu_device *device) {
    (void)device;
    glUnmapBuffer(GL_COPY_WRITE_BUFFER);
}

// A driver may give more samples than it is asked for, and then two back ends would differ.
bool gl_has_samples(GLenum stored, int samples) {
    if (samples > gl_limit(GL_MAX_COLOR_TEXTURE_SAMPLES)) {
        return false;
    }
    GLuint storage = 0;
    GLint given = 0;
    glGenRenderbuffers(1, &storage);
    glBindRenderbuffer(GL_RENDERBUFFER, storage);
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples, stored, 1, 1);
    glGetRenderbufferParameteriv(GL_RENDERBUFFER, GL_RENDERBUFFER_SAMPLES, &given);
    glDeleteRenderbuffers(1, &storage);
    return glGetError() == GL_NO_ERROR && given == samples;
}

void gl_set_depth_range(bool zero_to_one) {
    glClipControl(GL_LOWER_LEFT, zero_to_one ? GL_ZERO_TO_ONE : GL_NEGATIVE_ONE_TO_ONE);
}

static void wait_for_last_frame(gpu_device *device) {
    GLsync this_frame = glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
    glFlush();
    if (device->last_frame) {
        glClientWaitSync(device->last_frame, 0, UINT64_C(60000000000)); // nanoseconds
        glDeleteSync(device->last_frame);
    }
    device->last_frame = this_frame;
}

static void show(const gpu_device *device, const gpu_image *color) {
    // The image is encoded already, and its first row is the top one.
    glDisable(GL_FRAMEBUFFER_SRGB);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
    gl_blit(device, color, (gpu_rectangle){ 0, color->height, color->width, -color->height });
    glEnable(GL_FRAMEBUFFER_SRGB);
    SDL_GL_SwapWindow(device->settings.window);
}

bool gpu_present(gpu_device *device, const gpu_image *color, gpu_error *error) {
    if (device->settings.offscreen) {
        wait_for_last_frame(device);
    } else {
        show(device, color);
    }
    return gl_check("draw the frame", error);
}

#endif
