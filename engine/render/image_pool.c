#include "render/image_pool.h"

enum {
    UNUSED_LAST_FRAME = 2, // the least idle_frames of such an image
    MAX_IDLE_FRAMES = 120,
    MAX_IDLE_SAMPLES = 1 << 25,
};

static bool shapes_equal(image_shape first, image_shape second) {
    return first.width == second.width && first.height == second.height && first.format == second.format &&
           first.samples == second.samples && first.level_count == second.level_count;
}

static uint64_t count_idle_samples(const image_pool *pool) {
    uint64_t count = 0;
    for (size_t index = 0; index < pool->count; index++) {
        image_shape shape = pool->items[index].shape;
        if (pool->items[index].idle_frames >= UNUSED_LAST_FRAME) {
            count += (uint64_t)shape.width * (uint64_t)shape.height * (uint64_t)shape.samples;
        }
    }
    return count;
}

static void destroy_idle(image_pool *pool, gpu_device *device, unsigned min_idle_frames) {
    size_t kept = 0;
    for (size_t index = 0; index < pool->count; index++) {
        if (pool->items[index].idle_frames >= min_idle_frames) {
            gpu_destroy_image(device, pool->items[index].image);
        } else {
            pool->items[kept++] = pool->items[index];
        }
    }
    pool->count = kept;
}

gpu_image *pool_take(image_pool *pool, gpu_device *device, image_shape shape, failure *error) {
    for (size_t index = 0; index < pool->count; index++) {
        pooled_image *item = &pool->items[index];
        if (!item->taken && shapes_equal(item->shape, shape)) {
            item->taken = true;
            item->idle_frames = 0;
            return item->image;
        }
    }
    // A viewport that slides open wants another size in each frame, and the old ones must not pile up.
    if (count_idle_samples(pool) > MAX_IDLE_SAMPLES) {
        destroy_idle(pool, device, UNUSED_LAST_FRAME);
    }
    if (!ARRAY_RESERVE(*pool, pool->count + 1)) {
        failure_out_of_memory(error);
        return NULL;
    }
    gpu_image_descriptor descriptor = { .width = shape.width,
                                        .height = shape.height,
                                        .format = shape.format,
                                        .srgb = shape.format == GPU_RGBA8,
                                        .use = shape.format == GPU_RGBA32F ? GPU_IMAGE_CHANGING : GPU_IMAGE_TARGET,
                                        .samples = shape.samples,
                                        .level_count = shape.level_count };
    gpu_error cause;
    gpu_image *image = gpu_create_image(device, &descriptor, &cause);
    if (!image) {
        failure_set(error, KILN_ERROR_DEVICE, "%s", cause.text);
        return NULL;
    }
    pool->items[pool->count++] = (pooled_image){ .image = image, .shape = shape, .taken = true };
    return image;
}

void pool_give_back(image_pool *pool, const gpu_image *image) {
    for (size_t index = 0; index < pool->count; index++) {
        pool->items[index].taken &= pool->items[index].image != image;
    }
}

void pool_give_back_all_but(image_pool *pool, const gpu_image *first, const gpu_image *second) {
    for (size_t index = 0; index < pool->count; index++) {
        pool->items[index].taken = pool->items[index].image == first || pool->items[index].image == second;
    }
}

void pool_reset(image_pool *pool, gpu_device *device, bool all) {
    for (size_t index = 0; index < pool->count; index++) {
        pool->items[index].taken = false;
        pool->items[index].idle_frames++;
    }
    destroy_idle(pool, device, all ? 0 : MAX_IDLE_FRAMES + 1);
}
