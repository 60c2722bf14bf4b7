// OpenGL lets any buffer be filled through any binding, so these use one that no draw depends on.
#include "gpu/gl/gl.h"

#include <stdlib.h>

gpu_buffer *gpu_create_buffer(gpu_device *device, const gpu_buffer_descriptor *descriptor, gpu_error *error) {
    gpu_buffer *buffer = gpu_allocate(sizeof *buffer, error);
    if (!buffer) {
        return NULL;
    }
    byte_span bytes = descriptor->bytes;
    buffer->capacity = bytes.size;
    buffer->revision = ++device->last_revision;
    glGenBuffers(1, &buffer->name);
    // In WebGL, a buffer can hold indices only if that is what it was first bound as.
    if (descriptor->indices) {
        glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, buffer->name);
    }
    glBindBuffer(GL_COPY_WRITE_BUFFER, buffer->name);
    glBufferData(GL_COPY_WRITE_BUFFER, (GLsizeiptr)bytes.size, bytes.data,
                 bytes.data ? GL_STATIC_DRAW : GL_STREAM_DRAW);
    if (gl_check("make a buffer", error)) {
        return buffer;
    }
    gpu_destroy_buffer(device, buffer);
    return NULL;
}

void gpu_destroy_buffer(gpu_device *device, gpu_buffer *buffer) {
    (void)device;
    if (buffer) {
        glDeleteBuffers(1, &buffer->name);
        free(buffer);
    }
}

void *gpu_map_buffer(gpu_device *device, gpu_buffer *buffer, size_t size, gpu_error *error) {
    buffer->revision = ++device->last_revision;
    glBindBuffer(GL_COPY_WRITE_BUFFER, buffer->name);
    return gl_map(device, buffer, size, error);
}

void gpu_unmap_buffer(gpu_device *device, gpu_buffer *buffer) {
    glBindBuffer(GL_COPY_WRITE_BUFFER, buffer->name);
    gl_unmap(device);
}

uint64_t gpu_buffer_revision(const gpu_buffer *buffer) {
    return buffer->revision;
}

bool gpu_read_buffer(gpu_device *device, const gpu_buffer *buffer, void *bytes, size_t size, gpu_error *error) {
    (void)device;
    glBindBuffer(GL_COPY_READ_BUFFER, buffer->name);
    glGetBufferSubData(GL_COPY_READ_BUFFER, 0, (GLsizeiptr)size, bytes);
    return gl_check("read a buffer back", error);
}
