// Images as OpenGL objects.
#include "format/endian.h"
#include "gpu/gl/gl.h"

#include <stdlib.h>
#include <string.h>

static const struct {
    GLenum stored[2];        // as data, then as sRGB
    GLenum channels, number; // of uncompressed texels in memory
} formats[GPU_FORMAT_END] = {
    [GPU_RGBA8] = { { GL_RGBA8, GL_SRGB8_ALPHA8 }, GL_RGBA, GL_UNSIGNED_BYTE },
    [GPU_R8] = { { GL_R8 }, GL_RED, GL_UNSIGNED_BYTE },
    [GPU_RGBA16] = { { GL_RGBA16 }, GL_RGBA, IS_WEBGL ? GL_FLOAT : GL_UNSIGNED_SHORT },
    [GPU_RGBA16F] = { { GL_RGBA16F }, GL_RGBA, GL_HALF_FLOAT },
    [GPU_R32F] = { { GL_R32F }, GL_RED, GL_FLOAT },
    [GPU_RGBA32F] = { { GL_RGBA32F }, GL_RGBA, GL_FLOAT },
    [GPU_BC1] = { .stored = { GL_COMPRESSED_RGBA_S3TC_DXT1_EXT, GL_COMPRESSED_SRGB_ALPHA_S3TC_DXT1_EXT } },
    [GPU_BC3] = { .stored = { GL_COMPRESSED_RGBA_S3TC_DXT5_EXT, GL_COMPRESSED_SRGB_ALPHA_S3TC_DXT5_EXT } },
    [GPU_BC4] = { .stored = { GL_COMPRESSED_RED_RGTC1 } },
    [GPU_BC5] = { .stored = { GL_COMPRESSED_RG_RGTC2 } },
    [GPU_BC6H] = { .stored = { GL_COMPRESSED_RGB_BPTC_UNSIGNED_FLOAT } },
    [GPU_BC7] = { .stored = { GL_COMPRESSED_RGBA_BPTC_UNORM, GL_COMPRESSED_SRGB_ALPHA_BPTC_UNORM } },
    [GPU_DEPTH32F] = { { GL_DEPTH_COMPONENT32F }, GL_DEPTH_COMPONENT, GL_FLOAT },
    [GPU_DEPTH32F_STENCIL] = { { GL_DEPTH32F_STENCIL8 }, GL_DEPTH_STENCIL, GL_FLOAT_32_UNSIGNED_INT_24_8_REV },
    [GPU_DEPTH24_STENCIL] = { .stored = { GL_DEPTH24_STENCIL8 } },
};

// WebGL has no normalised format of 16 bits, so it gets floats.
static bool is_widened(gpu_format format) {
    return IS_WEBGL && format == GPU_RGBA16;
}

static GLenum stored_format(const gpu_device *device, const gpu_image_descriptor *image) {
    if (is_widened(image->format)) {
        return device->filters_floats ? GL_RGBA32F : GL_RGBA16F;
    }
    return formats[image->format].stored[image->srgb];
}

static bool make_room_to_widen(gpu_device *device, const gpu_image_descriptor *image, gpu_error *error) {
    size_t size = gpu_face_size(image, 0) * (size_t)gpu_face_count(image, 0);
    return !is_widened(image->format) || ARRAY_RESERVE(device->staging, size / sizeof(uint16_t) * sizeof(float)) ||
           gpu_fail_on_image(error, image, "out of memory");
}

// Emscripten rounds the address of floats and half floats down to a whole one, and a blob's may lie anywhere. Out of
// memory it gives NULL, for which WebGL leaves a new image black and refuses a write.
static const void *align_texels(gpu_device *device, gpu_format format, const uint8_t *texels, size_t size) {
    if (!IS_WEBGL || formats[format].number == GL_UNSIGNED_BYTE || (uintptr_t)texels % sizeof(float) == 0) {
        return texels;
    }
    return ARRAY_RESERVE(device->staging, size) ? memcpy(device->staging.items, texels, size) : NULL;
}

// What to give OpenGL for `size` bytes of texels.
static const void *prepare_texels(gpu_device *device, gpu_format format, const uint8_t *texels, size_t size) {
    if (!texels || !is_widened(format)) {
        return align_texels(device, format, texels, size);
    }
    float *floats = (void *)device->staging.items;
    for (size_t index = 0; index < size / sizeof(uint16_t); index++) {
        floats[index] = (float)load_u16(texels + index * sizeof(uint16_t)) / UINT16_MAX;
    }
    return floats;
}

static void upload_faces(gpu_device *device, GLenum stored, const gpu_image_descriptor *image, int level) {
    GLsizei width = gpu_level_side(image->width, level);
    GLsizei height = gpu_level_side(image->height, level);
    size_t size = gpu_face_size(image, level);
    for (GLenum face = 0; face < (GLenum)gpu_face_count(image, level); face++) {
        GLenum target = image->cube ? GL_TEXTURE_CUBE_MAP_POSITIVE_X + face : GL_TEXTURE_2D;
        const uint8_t *texels = image->levels[level] ? (const uint8_t *)image->levels[level] + face * size : NULL;
        if (formats[image->format].channels) {
            glTexImage2D(target, level, (GLint)stored, width, height, 0, formats[image->format].channels,
                         formats[image->format].number, prepare_texels(device, image->format, texels, size));
        } else {
            glCompressedTexImage2D(target, level, stored, width, height, 0, (GLsizei)size, texels);
        }
    }
}

static void upload_layers(gpu_device *device, const gpu_image *made, const gpu_image_descriptor *image, int level) {
    GLsizei width = gpu_level_side(image->width, level);
    GLsizei height = gpu_level_side(image->height, level);
    GLsizei count = gpu_face_count(image, level);
    size_t size = gpu_face_size(image, level) * (size_t)count;
    if (formats[image->format].channels) {
        glTexImage3D(made->target, level, (GLint)made->stored, width, height, count, 0, formats[image->format].channels,
                     formats[image->format].number, prepare_texels(device, image->format, image->levels[level], size));
    } else {
        glCompressedTexImage3D(made->target, level, made->stored, width, height, count, 0, (GLsizei)size,
                               image->levels[level]);
    }
}

static GLenum target_of(const gpu_image_descriptor *image) {
    if ((gpu_is_depth(image->format) && !gpu_is_sampled_depth(image)) || (IS_WEBGL && image->samples > 1)) {
        return GL_RENDERBUFFER;
    }
    if (image->layers || image->depth) {
        return image->layers ? GL_TEXTURE_2D_ARRAY : GL_TEXTURE_3D;
    }
    if (image->cube) {
        return GL_TEXTURE_CUBE_MAP;
    }
    return image->samples > 1 ? GL_TEXTURE_2D_MULTISAMPLE : GL_TEXTURE_2D;
}

static void create_storage(gpu_device *device, gpu_image *made, const gpu_image_descriptor *image) {
    GLenum stored = made->stored;
    if (made->target == GL_RENDERBUFFER) {
        glGenRenderbuffers(1, &made->name);
        glBindRenderbuffer(GL_RENDERBUFFER, made->name);
        glRenderbufferStorageMultisample(GL_RENDERBUFFER, image->samples > 1 ? image->samples : 0, stored, image->width,
                                         image->height);
        return;
    }
    glGenTextures(1, &made->name);
    glBindTexture(made->target, made->name);
    if (!IS_WEBGL && image->samples > 1) {
        glTexImage2DMultisample(made->target, image->samples, stored, image->width, image->height, GL_TRUE);
        return;
    }
    glTexParameteri(made->target, GL_TEXTURE_MAX_LEVEL, image->level_count - 1);
    // WebGL has no other way to make a compressed image without its texels.
    if (IS_WEBGL && made->target == GL_TEXTURE_2D && !image->levels[0]) {
        glTexStorage2D(GL_TEXTURE_2D, image->level_count, stored, image->width, image->height);
        return;
    }
    for (int level = 0; level < image->level_count; level++) {
        if (image->layers || image->depth) {
            upload_layers(device, made, image, level);
        } else {
            upload_faces(device, stored, image, level);
        }
    }
}

gpu_image *gpu_create_image(gpu_device *device, const gpu_image_descriptor *descriptor, gpu_error *error) {
    gpu_image_descriptor image = *descriptor;
    bool is_possible =
        gpu_complete_image(&image, &device->capabilities, error) && make_room_to_widen(device, &image, error);
    gpu_image *made = is_possible ? gpu_allocate(sizeof *made, error) : NULL;
    if (!made) {
        return NULL;
    }
    *made = (gpu_image){ .target = target_of(&image),
                         .format = image.format,
                         .stored = stored_format(device, &image),
                         .width = image.width,
                         .height = image.height,
                         .samples = image.samples,
                         .revision = ++device->last_revision };
    create_storage(device, made, &image);
    GLenum code = gl_take_error();
    if (code == GL_NO_ERROR) {
        return made;
    }
    gpu_fail_on_image(error, &image,
                      code == GL_OUT_OF_MEMORY ? "the graphics driver is out of memory"
                                               : "the graphics driver refuses its size or format");
    gpu_destroy_image(device, made);
    return NULL;
}

uint64_t gpu_image_revision(const gpu_image *image) {
    return image->revision;
}

void gpu_destroy_image(gpu_device *device, gpu_image *image) {
    (void)device;
    if (image && image->target == GL_RENDERBUFFER) {
        glDeleteRenderbuffers(1, &image->name);
    } else if (image) {
        glDeleteTextures(1, &image->name);
    }
    free(image);
}

void gpu_write_image(gpu_device *device, gpu_image *image, int level, gpu_rectangle part, const void *texels) {
    image->revision = ++device->last_revision;
    glBindTexture(GL_TEXTURE_2D, image->name);
    gpu_image_descriptor shape = { .width = part.width, .height = part.height, .format = image->format };
    size_t size = gpu_face_size(&shape, 0);
    if (formats[image->format].channels) {
        glTexSubImage2D(GL_TEXTURE_2D, level, part.x, part.y, part.width, part.height, formats[image->format].channels,
                        formats[image->format].number, prepare_texels(device, image->format, texels, size));
    } else {
        glCompressedTexSubImage2D(GL_TEXTURE_2D, level, part.x, part.y, part.width, part.height, image->stored,
                                  (GLsizei)size, texels);
    }
}

void gpu_generate_mipmaps(gpu_device *device, gpu_image *image) {
    image->revision = ++device->last_revision;
    glBindTexture(GL_TEXTURE_2D, image->name);
    glGenerateMipmap(GL_TEXTURE_2D);
}

int gpu_sample_count(gpu_device *device, gpu_format format, int wanted) {
    (void)device;
    int samples = GPU_MAX_SAMPLES;
    while (samples > 1 && (samples > wanted || !gl_has_samples(formats[format].stored[0], samples) ||
                           !gl_has_samples(GL_DEPTH32F_STENCIL8, samples))) {
        samples /= 2;
    }
    return samples;
}
