// What is particular to WebGL 2: the context, its extensions, and stand-ins for mapped buffers and for an sRGB blit.
#include "gpu/gl/gl.h"

#if IS_WEBGL

#include <emscripten.h>
#include <emscripten/html5.h>
#include <stdlib.h>

const target_platform gpu_platform = PLATFORM_WEB;

// The canvas is not an sRGB target, so a blit to it would decode the image and leave it dark.
static const char PRESENT_VERTEX[] = "#version 300 es\n"
                                     "out vec2 uv;\n"
                                     "void main() {\n"
                                     "    uv = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0;\n"
                                     "    gl_Position = vec4(2.0 * uv.x - 1.0, 1.0 - 2.0 * uv.y, 0.0, 1.0);\n"
                                     "}\n";
static const char PRESENT_FRAGMENT[] =
    "#version 300 es\n"
    "precision highp float;\n"
    "uniform highp sampler2D kiln_texture0;\n"
    "in vec2 uv;\n"
    "out vec4 color;\n"
    "void main() {\n"
    "    vec3 light = textureLod(kiln_texture0, uv, 0.0).rgb;\n"
    "    vec3 curve = 1.055 * pow(light, vec3(1.0 / 2.4)) - 0.055;\n"
    "    color = vec4(mix(curve, 12.92 * light, lessThanEqual(light, vec3(0.0031308))), 1.0);\n"
    "}\n";

// Not every Emscripten has these extensions' functions.
// clang-format off
EM_JS(void, webgl_control_clipping, (int origin, int depth), {
    GLctx.clipControl = GLctx.clipControl || GLctx.getExtension("EXT_clip_control");
    GLctx.clipControl.clipControlEXT(origin, depth);
})

EM_JS(bool, webgl_take_flat_from_first_vertex, (void), {
    const extension = GLctx.getExtension("WEBGL_provoking_vertex");
    if (extension) {
        extension.provokingVertexWEBGL(extension.FIRST_VERTEX_CONVENTION_WEBGL);
    }
    return Boolean(extension);
})
// clang-format on

// SDL has no part in the context.
uint32_t gpu_prepare_window(void) {
    return 0;
}

static bool enable(const char *extension) {
    return emscripten_webgl_enable_extension(emscripten_webgl_get_current_context(), extension);
}

static void find_extensions(gpu_device *device) {
    bool has_s3tc = enable("WEBGL_compressed_texture_s3tc") && enable("WEBGL_compressed_texture_s3tc_srgb");
    device->capabilities.formats &= ~((has_s3tc ? 0 : 1U << GPU_BC1 | 1U << GPU_BC3) |
                                      (enable("EXT_texture_compression_rgtc") ? 0 : 1U << GPU_BC4 | 1U << GPU_BC5) |
                                      (enable("EXT_texture_compression_bptc") ? 0 : 1U << GPU_BC6H | 1U << GPU_BC7));
    device->capabilities.reversed_depth = enable("EXT_clip_control");
    device->capabilities.hides_samples = true;
    device->capabilities.flat_from_last_vertex = !webgl_take_flat_from_first_vertex();
    device->has_anisotropy = enable("EXT_texture_filter_anisotropic");
    device->filters_floats = enable("OES_texture_float_linear");
    device->has_depth_clamp = enable("EXT_depth_clamp");
    device->compiles_in_parallel = enable("KHR_parallel_shader_compile");
}

static bool start_presenter(gpu_device *device, gpu_error *error) {
    gpu_program_descriptor code = {
        .code = { [STAGE_VERTEX] = { (const uint8_t *)PRESENT_VERTEX, sizeof PRESENT_VERTEX },
                  [STAGE_FRAGMENT] = { (const uint8_t *)PRESENT_FRAGMENT, sizeof PRESENT_FRAGMENT } }
    };
    device->presenter = gpu_create_program(device, &code, error);
    return device->presenter && gpu_start_program(device, device->presenter);
}

// The page has made the canvas's context already, while it waited for the downloads, and has chosen its attributes.
bool gl_open_context(gpu_device *device, gpu_error *error) {
    EmscriptenWebGLContextAttributes attributes = { .majorVersion = 2 };
    if (emscripten_webgl_make_context_current(emscripten_webgl_create_context("#canvas", &attributes)) != 0 ||
        !emscripten_webgl_get_current_context()) {
        return gpu_fail(error, "cannot start WebGL 2");
    }
    if (!enable("EXT_color_buffer_float")) {
        return gpu_fail(error, "this browser's WebGL 2 cannot draw into floating-point images");
    }
    find_extensions(device);
    return device->settings.offscreen || start_presenter(device, error);
}

// The context lasts as long as the canvas, so what holds memory is deleted for the next device's sake.
void gl_close_context(gpu_device *device) {
    gpu_destroy_program(device, device->presenter);
    free(device->staging.items);
    if (device->draw_framebuffer) {
        glDeleteFramebuffers(2, (GLuint[]){ device->draw_framebuffer, device->read_framebuffer });
        glDeleteBuffers(2, (GLuint[]){ device->constants, device->blocks });
    }
}

void *gl_map(gpu_device *device, gpu_buffer *buffer, size_t size, gpu_error *error) {
    (void)buffer;
    if (!ARRAY_RESERVE(device->staging, size)) {
        gpu_fail(error, "out of memory");
        return NULL;
    }
    device->staging.count = size;
    return device->staging.items;
}

void gl_unmap(gpu_device *device) {
    glBufferData(GL_COPY_WRITE_BUFFER, (GLsizeiptr)device->staging.count, device->staging.items, GL_STREAM_DRAW);
}

bool gl_has_samples(GLenum stored, int samples) {
    GLint counts[GPU_MAX_SAMPLES] = { 0 };
    glGetInternalformativ(GL_RENDERBUFFER, stored, GL_SAMPLES, GPU_MAX_SAMPLES, counts);
    bool found = false;
    for (size_t index = 0; index < GPU_MAX_SAMPLES; index++) {
        found |= counts[index] == samples;
    }
    return found;
}

void gl_set_depth_range(bool zero_to_one) {
    webgl_control_clipping(GL_LOWER_LEFT, zero_to_one ? GL_ZERO_TO_ONE : GL_NEGATIVE_ONE_TO_ONE);
}

// The browser shows the canvas when the program next waits; see platform/browser.h.
bool gpu_present(gpu_device *device, const gpu_image *color, gpu_error *error) {
    if (device->settings.offscreen) {
        return true;
    }
    gpu_binding source = { color, gpu_get_sampler(device, &(gpu_sampler_descriptor){ .nearest = true }, error) };
    gpu_draw draw = { .pipeline.program = device->presenter,
                      .elements.count = 3,
                      .instance_count = 1,
                      .bindings = &source,
                      .binding_count = 1 };
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    glViewport(0, 0, color->width, color->height);
    return gl_draw(device, &(gpu_pass){ .draws = &draw, .draw_count = 1 }, error);
}

#endif
