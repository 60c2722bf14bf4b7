// The bake builder: from the input that a scene emitted to the payload of format/bake.h.
#include "builders/builders.h"

#include "bake/bake.h"
#include "base/sections.h"
#include "builders/bake/input.h"
#include "format/bake.h"
#include "import/bounds.h"
#include "os/guard.h"

#include <string.h>

enum {
    // For the guard. The lightmap and the probes have fixed limits, and the rest grows with the triangles.
    BAKE_MEBIBYTES = 8192,
    BYTES_PER_TRIANGLE = 1000,
};

static void copy_attribute(float *to, const uint8_t *vertex, mesh_attribute attribute) {
    memcpy(to, vertex + attribute.offset, attribute.float_count * sizeof(float));
}

static bake_mesh mesh_for_baker(arena *memory, const input_mesh *mesh) {
    mesh_view layout = input_mesh_layout(mesh);
    bake_vertex *vertices = ARENA_NEW(memory, bake_vertex, mesh->vertex_count);
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        const uint8_t *vertex = mesh->vertices + i * layout.stride;
        vertices[i] = (bake_vertex){ .color = { 1, 1, 1, 1 } };
        copy_attribute(vertices[i].position, vertex, layout.attributes[ATTRIBUTE_POSITION]);
        copy_attribute(vertices[i].normal, vertex, layout.attributes[ATTRIBUTE_NORMAL]);
        copy_attribute(vertices[i].uv, vertex, layout.attributes[ATTRIBUTE_UV]);
        copy_attribute(vertices[i].color, vertex, layout.attributes[ATTRIBUTE_COLOR]);
    }
    return (bake_mesh){ mesh->vertex_count, mesh->triangle_count, vertices, mesh->indices };
}

static void prepare_scene(arena *memory, bake_input *input) {
    bake_scene *scene = &input->scene;
    bake_mesh *meshes = ARENA_NEW(memory, bake_mesh, scene->mesh_count);
    for (uint32_t i = 0; i < scene->mesh_count; i++) {
        meshes[i] = mesh_for_baker(memory, &input->meshes[i]);
    }
    scene->meshes = meshes;
    os_guard_allow((uint64_t)BAKE_MEBIBYTES << 20);
    for (uint32_t i = 0; i < scene->instance_count; i++) {
        os_guard_allow((uint64_t)meshes[scene->instances[i].mesh].triangle_count * BYTES_PER_TRIANGLE);
    }
}

// The lightmap's attribute has the highest location, so it follows the others.
static buffer unwrapped_payload(arena *memory, const input_mesh *mesh, const bake_mesh *plain,
                                const unwrapped_mesh *unwrapped) {
    size_t stride = input_mesh_layout(mesh).stride;
    mesh_bounds bounds = empty_bounds;
    for (uint32_t i = 0; i < plain->vertex_count; i++) {
        bounds_add(&bounds, plain->vertices[i].position);
    }
    buffer out = { .memory = memory };
    put_u32(&out, (uint32_t)unwrapped->vertices.count);
    put_u32(&out, mesh->triangle_count);
    put_u32(&out, mesh->locations | 1U << ATTRIBUTE_SKIN);
    put_floats(&out, bounds.minimum, 3);
    put_floats(&out, bounds.maximum, 3);
    open_section section = section_begin(&out, MESH_SECTION_VERTICES);
    for (size_t i = 0; i < unwrapped->vertices.count; i++) {
        const chart_vertex *vertex = &unwrapped->vertices.items[i];
        put_bytes(&out, mesh->vertices + vertex->source * stride, stride);
        put_floats(&out, (const float[]){ vertex->uv[0], vertex->uv[1], (float)(BAKE_CHART_TEXELS * vertex->chart), 0 },
                   4);
    }
    section_end(&out, section);
    section = section_begin(&out, MESH_SECTION_INDICES);
    size_t index_size = unwrapped->vertices.count <= MESH_MAX_SHORT_VERTICES ? sizeof(uint16_t) : sizeof(uint32_t);
    for (size_t i = 0; i < (size_t)mesh->triangle_count * 3; i++) {
        put_bytes(&out, &unwrapped->indices[i], index_size);
    }
    section_end(&out, section);
    return out;
}

// Only the meshes that some lightmapped instance has. Gives the stored number of each of the input's, plus 1.
static uint32_t *put_meshes(buffer *out, const bake_input *input, const bake_result *result) {
    const bake_scene *scene = &input->scene;
    uint32_t *numbers = ARENA_NEW(out->memory, uint32_t, scene->mesh_count);
    buffer meshes = { .memory = out->memory };
    uint32_t count = 0;
    for (uint32_t i = 0; i < scene->instance_count; i++) {
        uint32_t mesh = scene->instances[i].mesh;
        if (result->first_charts[i] && !numbers[mesh]) {
            numbers[mesh] = ++count;
            buffer payload =
                unwrapped_payload(out->memory, &input->meshes[mesh], &scene->meshes[mesh], &result->meshes[mesh]);
            put_u64(&meshes, payload.size);
            put_bytes(&meshes, payload.data, payload.size);
            put_fill(&meshes, 0, -payload.size % sizeof(uint64_t));
        }
    }
    open_section section = section_begin(out, BAKE_TAG_MESHES);
    put_u32(out, count);
    put_u32(out, 0);
    put_bytes(out, meshes.data, meshes.size);
    section_end(out, section);
    return numbers;
}

static void put_draws(buffer *out, const bake_input *input, const bake_result *result, const uint32_t *mesh_numbers) {
    buffer ends = { .memory = out->memory };
    buffer draws = { .memory = out->memory };
    uint32_t count = 0;
    for (uint32_t instance = 0, i = 0; instance < input->index_count; instance++) {
        for (; i < input->scene.instance_count && input->origins[i].instance == instance; i++) {
            if (result->first_charts[i]) {
                put_u32(&draws, input->origins[i].part);
                put_u32(&draws, mesh_numbers[input->scene.instances[i].mesh] - 1);
                put_u32(&draws, result->first_charts[i]);
                put_u32(&draws, input->scene.materials[input->scene.instances[i].material].added_back);
                count++;
            }
        }
        put_u32(&ends, count);
    }
    open_section section = section_begin(out, BAKE_TAG_DRAWS);
    put_u32(out, input->index_count);
    put_u32(out, count);
    put_bytes(out, ends.data, ends.size);
    put_bytes(out, draws.data, draws.size);
    section_end(out, section);
}

static void put_payload(buffer *out, const bake_input *input, const bake_result *result) {
    const bake_layout *layout = &result->layout;
    _Static_assert(sizeof *layout == 15 * sizeof(uint32_t), "the layout is stored as it lies in memory");
    put_bytes(out, layout, sizeof *layout);
    size_t image_size = (size_t)layout->width * layout->height * 4 * sizeof *result->texels;
    put_section(out, BAKE_TAG_IMAGE, (byte_span){ (const uint8_t *)result->texels, image_size });
    put_draws(out, input, result, put_meshes(out, input, result));
}

static bool report_progress(void *data, double done) {
    build_context *context = data;
    return !context->host->report_progress || context->host->report_progress(context, done);
}

static bool is_this_shards(const build_context *context, size_t piece) {
    return piece % context->shard_count + 1 == context->shard;
}

// Gives a bit for each piece that this build must trace, having fetched any that a shard left in the cache.
static uint64_t fetch_pieces(build_context *context, bake *baker, bool uses_cache) {
    uint64_t wanted = 0;
    for (size_t piece = 0; piece < BAKE_PIECES; piece++) {
        size_t size;
        void *bytes = bake_piece_bytes(baker, piece, &size);
        bool is_needed = !context->shard_count || is_this_shards(context, piece);
        if (is_needed && !(uses_cache && context->host->fetch_piece(context, piece, bytes, size))) {
            wanted |= UINT64_C(1) << piece;
        }
    }
    return wanted;
}

static void store_pieces(build_context *context, bake *baker, uint64_t pieces) {
    for (size_t piece = 0; piece < BAKE_PIECES; piece++) {
        size_t size;
        const uint8_t *bytes = bake_piece_bytes(baker, piece, &size);
        if (pieces >> piece & 1) {
            context->host->store_piece(context, piece, (byte_span){ bytes, size });
        }
    }
}

void build_bake(build_context *context) {
    bake_input input;
    if (!bake_input_read(context->memory, (byte_span){ (const uint8_t *)context->source.text, context->source.size },
                         &input)) {
        report_error(context, place_of_file(&context->source), "the input of the bake is damaged");
        return;
    }
    bool is_early_draft = context->wants_draft && !input.scene.is_draft;
    input.scene.is_draft |= is_early_draft;
    context->is_provisional = is_early_draft || context->shard_count;
    prepare_scene(context->memory, &input);
    bake *baker = bake_prepare(&input.scene, context->memory, context->threads);
    uint64_t pieces = fetch_pieces(context, baker, context->host->fetch_piece && !is_early_draft);
    if (!bake_trace(baker, pieces, report_progress, context)) {
        return;
    }
    if (context->shard_count) {
        store_pieces(context, baker, pieces);
        return;
    }
    bake_result result;
    bake_finish(baker, &result);
    if (result.density < result.wanted_density && !is_early_draft) {
        report_note(context, place_of_file(&context->source),
                    "the level is too large for a lightmap of %.3g texels to a unit, so it has %.3g",
                    (double)result.wanted_density, (double)result.density);
    }
    put_payload(&context->payloads[PLATFORM_ANY], &input, &result);
}
