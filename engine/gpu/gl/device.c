// The device, on either kind of context.
#include "gpu/gl/gl.h"

#include <stdlib.h>

const gpu_capabilities *gpu_get_capabilities(const gpu_device *device) {
    return &device->capabilities;
}

static bool set_up(gpu_device *device, gpu_error *error) {
    int largest = gl_limit(GL_MAX_TEXTURE_SIZE);
    device->capabilities.max_image_size = largest < GPU_MAX_IMAGE_SIZE ? largest : GPU_MAX_IMAGE_SIZE;
    device->capabilities.max_volume_size = gl_limit(GL_MAX_3D_TEXTURE_SIZE);
    device->capabilities.max_layers = gl_limit(GL_MAX_ARRAY_TEXTURE_LAYERS);
    glGenFramebuffers(1, &device->draw_framebuffer);
    glGenFramebuffers(1, &device->read_framebuffer);
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
    gl_start_drawing(device);
    return gl_check("start OpenGL", error);
}

gpu_device *gpu_create_device(const gpu_device_descriptor *descriptor, gpu_error *error) {
    gpu_device *device = gpu_allocate(sizeof *device, error);
    if (!device) {
        return NULL;
    }
    device->settings = *descriptor;
    device->capabilities.formats = (1U << GPU_FORMAT_END) - 1;
    if (gl_open_context(device, error) && set_up(device, error)) {
        return device;
    }
    gpu_destroy_device(device);
    return NULL;
}

void gpu_destroy_device(gpu_device *device) {
    if (device) {
        gl_close_context(device);
        free(device->gathered_blocks.items);
        free(device);
    }
}
