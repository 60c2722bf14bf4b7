#include "gpu/gl/gl.h"

static void describe_sampler(const gpu_device *device, GLuint name, const gpu_sampler_descriptor *sampler) {
    static const GLint wraps[GPU_WRAP_END] = {
        [GPU_WRAP_REPEAT] = GL_REPEAT, [GPU_WRAP_CLAMP] = GL_CLAMP_TO_EDGE, [GPU_WRAP_MIRROR] = GL_MIRRORED_REPEAT
    };
    // By nearest_min, then by nearest_mip.
    static const GLint minifying[2][2] = { { GL_LINEAR_MIPMAP_LINEAR, GL_LINEAR_MIPMAP_NEAREST },
                                           { GL_NEAREST_MIPMAP_LINEAR, GL_NEAREST_MIPMAP_NEAREST } };
    glSamplerParameteri(name, GL_TEXTURE_WRAP_S, wraps[sampler->wrap_u]);
    glSamplerParameteri(name, GL_TEXTURE_WRAP_T, wraps[sampler->wrap_v]);
    glSamplerParameteri(name, GL_TEXTURE_WRAP_R, wraps[sampler->wrap_v]);
    glSamplerParameteri(name, GL_TEXTURE_MAG_FILTER, sampler->nearest_mag ? GL_NEAREST : GL_LINEAR);
    glSamplerParameteri(name, GL_TEXTURE_MIN_FILTER, minifying[sampler->nearest_min][sampler->nearest_mip]);
    if (sampler->compares) {
        glSamplerParameteri(name, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
        glSamplerParameteri(name, GL_TEXTURE_COMPARE_FUNC, GL_LEQUAL);
    }
    if (sampler->anisotropy > 1 && device->has_anisotropy) {
        glSamplerParameterf(name, GL_TEXTURE_MAX_ANISOTROPY_EXT, (float)sampler->anisotropy); // the driver clamps it
    }
}

const gpu_sampler *gpu_get_sampler(gpu_device *device, const gpu_sampler_descriptor *descriptor, gpu_error *error) {
    gpu_sampler_descriptor complete = gpu_complete_sampler(descriptor);
    gpu_sampler *sampler = &device->samplers[gpu_sampler_index(&complete)];
    if (sampler->name) {
        return sampler;
    }
    glGenSamplers(1, &sampler->name);
    describe_sampler(device, sampler->name, &complete);
    return gl_check("make a sampler", error) ? sampler : NULL;
}
