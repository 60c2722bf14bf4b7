// Attaching images to framebuffers, to draw into them, copy them and read them.
#include "gpu/gl/gl.h"

static void attach(GLenum framebuffer, GLenum attachment, const gpu_image *image) {
    if (!image || image->target == GL_RENDERBUFFER) {
        glFramebufferRenderbuffer(framebuffer, attachment, GL_RENDERBUFFER, image ? image->name : 0);
    } else {
        glFramebufferTexture2D(framebuffer, attachment, image->target, image->name, 0);
    }
}

void gl_draw_into(gpu_device *device, gpu_image *color, const gpu_image *depth) {
    glBindFramebuffer(GL_FRAMEBUFFER, device->draw_framebuffer);
    attach(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, color);
    attach(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, depth);
    attach(GL_FRAMEBUFFER, GL_STENCIL_ATTACHMENT, depth && gpu_has_stencil(depth->format) ? depth : NULL);
    glDrawBuffers(1, &(GLenum){ color ? GL_COLOR_ATTACHMENT0 : GL_NONE });
    glReadBuffer(GL_NONE);
    if (color) {
        color->revision = ++device->last_revision;
    }
}

static void read_from(const gpu_device *device, const gpu_image *image) {
    glBindFramebuffer(GL_READ_FRAMEBUFFER, device->read_framebuffer);
    attach(GL_READ_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, image);
}

void gl_blit(const gpu_device *device, const gpu_image *from, gpu_rectangle to) {
    read_from(device, from);
    glBlitFramebuffer(0, 0, from->width, from->height, to.x, to.y, to.x + to.width, to.y + to.height,
                      GL_COLOR_BUFFER_BIT, GL_NEAREST);
}

void gpu_copy_image(gpu_device *device, const gpu_image *from, gpu_image *to, int x, int y) {
    gl_draw_into(device, to, NULL);
    gl_blit(device, from, (gpu_rectangle){ x, y, from->width, from->height });
}

void gpu_resolve(gpu_device *device, const gpu_image *from, gpu_image *to) {
    gpu_copy_image(device, from, to, 0, 0);
}

bool gpu_read_image(gpu_device *device, const gpu_image *image, uint8_t *rgba, gpu_error *error) {
    read_from(device, image);
    glReadPixels(0, 0, image->width, image->height, GL_RGBA, GL_UNSIGNED_BYTE, rgba);
    return gl_check("read the render target", error);
}
