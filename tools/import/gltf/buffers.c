// URIs, buffers and their views. A buffer is read when a view first needs it.
#include "import/gltf/gltf.h"

#include <meshoptimizer.h>
#include <string.h>

enum {
    MESHOPT_MAX_STRIDE = 256,
    MESHOPT_MAX_GROWTH = 256, // the best case of either codec is below this
};

bool gltf_open_uri(gltf_reader *reader, const char *escaped, byte_span *bytes, const char **path) {
    char *uri = gltf_string(reader, escaped);
    size_t size = cgltf_decode_uri(uri);
    if (strncmp(uri, "data:", 5) != 0) {
        *path = uri;
        return true;
    }
    static const char base64[] = ";base64,";
    const char *comma = strchr(uri, ',');
    if (!comma) {
        return import_fail(reader->import, "a data URI has no comma");
    }
    const char *data = comma + 1;
    if ((size_t)(data - uri) < strlen(base64) || !starts_with(data - strlen(base64), base64)) {
        *bytes = (byte_span){ (const uint8_t *)data, size - (size_t)(data - uri) };
        return true;
    }
    void *decoded = NULL;
    size = strcspn(data, "=") * 3 / 4;
    cgltf_options options = { .memory = reader->data->memory };
    if (cgltf_load_buffer_base64(&options, size, data, &decoded) != cgltf_result_success) {
        return import_fail(reader->import, "a data URI is not base64");
    }
    *bytes = (byte_span){ decoded, size };
    return true;
}

// From then on, the buffer's size is that of the bytes that are really there.
static bool load_buffer(gltf_reader *reader, cgltf_buffer *source) {
    const cgltf_data *data = reader->data;
    byte_span bytes = { data->bin, data->bin_size };
    const char *path = NULL;
    if (source->uri && !gltf_open_uri(reader, source->uri, &bytes, &path)) {
        return false;
    }
    if (!source->uri && (source != data->buffers || !data->bin)) {
        return import_fail(reader->import, "buffer %zu has no data", cgltf_buffer_index(data, source));
    }
    if (path) {
        source_file file;
        const char *why = NULL;
        const char *spelt = gltf_string(reader, source->uri);
        if (!import_side_file(reader->import, path, &file, &why)) {
            return import_fail(reader->import, "its side file '%s' cannot be read: %s", spelt, why);
        }
        bytes = (byte_span){ (const uint8_t *)file.text, file.size };
    }
    source->data = (void *)bytes.data;
    source->size = bytes.size;
    return true;
}

static bool buffer_bytes(gltf_reader *reader, cgltf_buffer *source, size_t offset, size_t size, byte_span *bytes) {
    if (!source->data && !load_buffer(reader, source)) {
        return false;
    }
    if (offset + size > source->size) {
        return import_fail(reader->import, "buffer %zu has %zu bytes and a view needs %zu, so it is cut short",
                           cgltf_buffer_index(reader->data, source), source->size, offset + size);
    }
    *bytes = (byte_span){ (const uint8_t *)source->data + offset, size };
    return true;
}

// meshoptimizer only asserts these.
static bool can_decompress(const cgltf_meshopt_compression *packed) {
    size_t stride = packed->stride;
    if (packed->mode == cgltf_meshopt_compression_mode_attributes) {
        return stride > 0 && stride % 4 == 0 && stride <= MESHOPT_MAX_STRIDE &&
               (packed->filter != cgltf_meshopt_compression_filter_octahedral || stride <= 8) &&
               (packed->filter != cgltf_meshopt_compression_filter_quaternion || stride == 8);
    }
    return (stride == 2 || stride == 4) && packed->filter == cgltf_meshopt_compression_filter_none &&
           (packed->mode == cgltf_meshopt_compression_mode_indices ||
            (packed->mode == cgltf_meshopt_compression_mode_triangles && packed->count % 3 == 0));
}

static bool decompress(gltf_reader *reader, cgltf_buffer_view *view) {
    static int (*const decoders[])(void *, size_t, size_t, const unsigned char *, size_t) = {
        [cgltf_meshopt_compression_mode_attributes] = meshopt_decodeVertexBuffer,
        [cgltf_meshopt_compression_mode_triangles] = meshopt_decodeIndexBuffer,
        [cgltf_meshopt_compression_mode_indices] = meshopt_decodeIndexSequence,
    };
    static void (*const filters[])(void *, size_t, size_t) = {
        [cgltf_meshopt_compression_filter_octahedral] = meshopt_decodeFilterOct,
        [cgltf_meshopt_compression_filter_quaternion] = meshopt_decodeFilterQuat,
        [cgltf_meshopt_compression_filter_exponential] = meshopt_decodeFilterExp,
    };
    const cgltf_meshopt_compression *packed = &view->meshopt_compression;
    byte_span bytes = { 0 };
    if (!buffer_bytes(reader, packed->buffer, packed->offset, packed->size, &bytes)) {
        return false;
    }
    size_t size = packed->count * packed->stride;
    void *out =
        can_decompress(packed) && size <= bytes.size * MESHOPT_MAX_GROWTH ? arena_allocate(reader->memory, size) : NULL;
    if (!out || decoders[packed->mode](out, packed->count, packed->stride, bytes.data, bytes.size) != 0) {
        return import_fail(reader->import, "the compressed data of buffer view %zu is damaged",
                           cgltf_buffer_view_index(reader->data, view));
    }
    if (filters[packed->filter]) {
        filters[packed->filter](out, packed->count, packed->stride);
    }
    view->data = out;
    view->size = size;
    return true;
}

bool gltf_view_bytes(gltf_reader *reader, cgltf_buffer_view *view, byte_span *bytes) {
    if (!view->has_meshopt_compression) {
        return buffer_bytes(reader, view->buffer, view->offset, view->size, bytes);
    }
    bool good = view->data || decompress(reader, view);
    *bytes = (byte_span){ view->data, view->size };
    return good;
}
