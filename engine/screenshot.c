// The public API: the last frame as a PNG.
#include "engine.h"
#include "platform/browser.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

// A private copy, so that a game can have its own and needs no other library.
#ifndef __clang_analyzer__
#define STB_IMAGE_WRITE_STATIC
#define STB_IMAGE_WRITE_IMPLEMENTATION
#endif
#define STBI_WRITE_NO_STDIO
#pragma GCC diagnostic ignored "-Wunused-function"
#include <stb/stb_image_write.h>

static void drop_alpha(uint8_t *pixels, size_t count) {
    for (size_t index = 0; index < count; index++) {
        memmove(pixels + 3 * index, pixels + 4 * index, 3);
    }
}

static void write_bytes(void *file, void *bytes, int size) {
    fwrite(bytes, 1, (size_t)size, file);
}

static bool write_png(const char *path, int width, int height, const uint8_t *rgb) {
    FILE *file = file_open(path, "wb");
    if (!file) {
        return false;
    }
    bool written = stbi_write_png_to_func(write_bytes, file, width, height, 3, rgb, 0) && !ferror(file);
    return fclose(file) == 0 && written;
}

bool kiln_save_screenshot(kiln_engine *engine, const char *path) {
    if (!ENGINE_GIVEN(engine, path)) {
        return false;
    }
    if (!engine->has_frame) {
        return failure_set(&engine->error, KILN_ERROR_USAGE, "a screenshot needs a finished frame");
    }
    const gpu_image *color = renderer_color_target(&engine->render);
    if (!color) {
        return false;
    }
    int width = engine->render.width, height = engine->render.height;
    size_t count = (size_t)width * (size_t)height;
    uint8_t *pixels = malloc(4 * count);
    if (!pixels) {
        return failure_out_of_memory(&engine->error);
    }
    gpu_error error;
    bool saved = gpu_read_image(engine->device, color, pixels, &error) || engine_fail_on_device(engine, &error);
    if (saved) {
        drop_alpha(pixels, count);
        saved = write_png(path, width, height, pixels) ||
                failure_set(&engine->error, KILN_ERROR_FILE, "cannot write %s: %s", path, strerror(errno));
    }
    free(pixels);
    if (saved) {
        browser_offer_download(path);
    }
    return saved;
}
