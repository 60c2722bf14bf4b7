// Gets a model into memory, and prints the milliseconds.
//
// usage: load_model mesh|model DATA NAME    through the engine's public API, which also hands it to the driver
//        load_model gltf FILE               parses a GLB with cgltf, and decodes its compressed views and its images
//        load_model gltf FILE DATA          the same, and hands the decoded views to the driver of an engine on DATA
#include "engine.h"

#include <cgltf.h>
#include <meshoptimizer.h>
#include <stb/stb_image.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

static void require(bool good, const char *reason) {
    if (!good) {
        fprintf(stderr, "load_model: %s\n", reason);
        exit(1);
    }
}

static double milliseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

// It leaves out the filters, which is in the GLB's favour.
static void decode_view(const cgltf_meshopt_compression *packed, kiln_engine *engine) {
    void *out = malloc(packed->count * packed->stride);
    const uint8_t *bytes = (const uint8_t *)packed->buffer->data + packed->offset;
    int (*decode)(void *, size_t, size_t, const unsigned char *, size_t) =
        packed->mode == cgltf_meshopt_compression_mode_attributes ? meshopt_decodeVertexBuffer
                                                                  : meshopt_decodeIndexBuffer;
    require(out && decode(out, packed->count, packed->stride, bytes, packed->size) == 0, "a view does not decode");
    gpu_buffer_descriptor buffer = { { out, packed->count * packed->stride }, decode != meshopt_decodeVertexBuffer };
    gpu_error error;
    require(!engine || gpu_create_buffer(engine->device, &buffer, &error), "the driver refused a view");
    free(out);
}

static double load_gltf(const char *path, kiln_engine *engine) {
    double start = milliseconds();
    cgltf_options options = { 0 };
    cgltf_data *data = NULL;
    require(cgltf_parse_file(&options, path, &data) == cgltf_result_success &&
                cgltf_load_buffers(&options, data, path) == cgltf_result_success,
            "the file does not parse");
    for (size_t i = 0; i < data->buffer_views_count; i++) {
        if (data->buffer_views[i].has_meshopt_compression) {
            decode_view(&data->buffer_views[i].meshopt_compression, engine);
        }
    }
    for (size_t i = 0; i < data->images_count; i++) {
        const cgltf_buffer_view *view = data->images[i].buffer_view;
        int width = 0, height = 0;
        uint8_t *texels =
            stbi_load_from_memory(cgltf_buffer_view_data(view), (int)view->size, &width, &height, NULL, 4);
        require(texels, "an image does not decode");
        stbi_image_free(texels);
    }
    double taken = milliseconds() - start;
    cgltf_free(data);
    return taken;
}

static kiln_engine *open_engine(const char *data) {
    kiln_engine *engine = kiln_open(&(kiln_settings){ .data = data, .width = 8, .height = 8, .offscreen = true });
    require(engine, kiln_error(engine));
    return engine;
}

// A game compiles an effect once for all its models, so "first.model", which has the same one, is not timed.
static double load_baked(bool whole, const char *data, const char *name) {
    kiln_engine *engine = open_engine(data);
    require(!whole || kiln_load_model(engine, "first.model").id, kiln_error(engine));
    double start = milliseconds();
    bool loaded = whole ? kiln_load_model(engine, name).id : kiln_load_mesh(engine, name).id;
    double taken = milliseconds() - start;
    require(loaded, kiln_error(engine));
    kiln_close(engine);
    return taken;
}

int main(int count, char **arguments) {
    require(count == 3 || count == 4, "usage: load_model mesh|model DATA NAME, or load_model gltf FILE [DATA]");
    printf("%.3f\n", strcmp(arguments[1], "gltf") == 0
                         ? load_gltf(arguments[2], count == 4 ? open_engine(arguments[3]) : NULL)
                         : load_baked(strcmp(arguments[1], "model") == 0, arguments[2], arguments[3]));
    return 0;
}
