#include "builders/bake/request.h"

#include "base/sections.h"
#include "builders/bake/instances.h"
#include "document/fields.h"
#include "format/bake_layout.h"

#include <math.h>
#include <string.h>

#define FAINTEST_LIGHT (1.0F / 1024)
#define RADIANS_PER_DEGREE 0.017453292519943295F

static bake_reflection_site read_site(node entry) {
    static const char *const names[] = { "position", "size" };
    field_set keys = { .group = "reflectionProbe", .names = names, .count = 2 };
    node fields[2];
    bake_reflection_site site = { 0 };
    size_t count = 0;
    if (read_fields(entry, &keys, fields) && require_field(entry, fields[0], "position", "{ 0, 1.5, 0 }")) {
        get_vector(fields[0], 3, 3, site.position, &count);
        if (node_exists(fields[1]) && get_vector(fields[1], 3, 3, site.size, &count) &&
            !(site.size[0] > 0 && site.size[1] > 0 && site.size[2] > 0)) {
            node_error(fields[1], "expected three lengths above 0");
        }
    }
    return site;
}

static void read_options(arena *memory, bake_request *request) {
    enum {
        KEY_DENSITY,
        KEY_QUALITY,
        KEY_PROBES,
        KEY_BACK_FACES,
        KEY_COUNT,
    };
    static const char *const names[KEY_COUNT] = { "texelsPerUnit", "quality", "reflectionProbes", "backFaces" };
    static const char *const qualities[] = { "full", "draft" };
    field_set keys = { .group = "bake", .names = names, .count = KEY_COUNT };
    node fields[KEY_COUNT];
    read_fields(request->source, &keys, fields);
    if (node_exists(fields[KEY_DENSITY]) && get_float(fields[KEY_DENSITY], &request->texels_per_unit) &&
        request->texels_per_unit <= 0) {
        node_error(fields[KEY_DENSITY], "expected a number above 0");
    }
    int quality = 0;
    get_enum(fields[KEY_QUALITY], qualities, 2, &quality);
    request->is_draft = quality;
    get_boolean(fields[KEY_BACK_FACES], &request->back_faces);
    size_t count = 0;
    if (get_list(fields[KEY_PROBES], &count) && count > BAKE_MAX_REFLECTIONS) {
        node_error(fields[KEY_PROBES], "%zu probes are over the limit of %d", count, BAKE_MAX_REFLECTIONS);
    }
    for (size_t i = 0; i < count; i++) {
        *ARENA_PUSH(memory, &request->reflection_sites) = read_site(item_at(fields[KEY_PROBES], i));
    }
}

bake_request bake_request_read(arena *memory, node source) {
    bake_request request = { .back_faces = true };
    if (type_of(source) == NODE_BOOLEAN) {
        request.source = node_boolean(source) ? source : (node){ 0 };
    } else if (node_exists(source)) {
        request.source = source;
        read_options(memory, &request);
    }
    return request;
}

// As the engine has it: a light with no range reaches as far as it gives FAINTEST_LIGHT.
static float light_range(const kiln_lamp *source) {
    float brightest = fmaxf(fmaxf(source->color[0], source->color[1]), source->color[2]) * source->intensity;
    return brightest <= 0 ? 0 : source->range > 0 ? source->range : sqrtf(brightest / FAINTEST_LIGHT);
}

void bake_request_add_light(arena *memory, bake_request *request, const kiln_lamp *source) {
    bake_light light = { .range = light_range(source), .cos_inner = -1, .cos_outer = -2 };
    for (int axis = 0; axis < 3; axis++) {
        light.position[axis] = source->position[axis];
        light.direction[axis] = source->direction[axis];
        light.color[axis] = source->color[axis] * source->intensity;
    }
    if (source->type == KILN_LAMP_SPOT) {
        light.cos_inner = cosf(source->inner_angle * RADIANS_PER_DEGREE);
        light.cos_outer = cosf(source->outer_angle * RADIANS_PER_DEGREE);
    }
    if (light.range > 0) {
        *ARENA_PUSH(memory, &request->lights) = light;
    }
}

static bake_scene describe_light(const bake_request *request, const kiln_light *sun, bool bakes_sun) {
    bake_scene scene = { .texels_per_unit = request->texels_per_unit,
                         .is_draft = request->is_draft,
                         .sun_direction = { 0, 1, 0 },
                         .light_count = (uint32_t)request->lights.count,
                         .reflection_site_count = (uint32_t)request->reflection_sites.count,
                         .lights = request->lights.items,
                         .reflection_sites = request->reflection_sites.items };
    if (bakes_sun && sun->color[0] + sun->color[1] + sun->color[2] > 0) {
        memcpy(scene.sun_direction, sun->direction, sizeof scene.sun_direction);
        memcpy(scene.sun_color, sun->color, sizeof scene.sun_color);
    }
    return scene;
}

void bake_request_emit(const bake_request *request, bool bakes_sun, buffer *payload) {
    build_context *context = node_context(request->source);
    blob_reader reader;
    scene_view scene;
    reader_start(&reader,
                 (byte_span){ (uint8_t *)arena_copy(context->memory, payload->data, payload->size), payload->size },
                 NULL);
    if (!scene_parse(&reader, &scene)) {
        node_error(request->source, "the scene %s", reader.error);
        return;
    }
    bake_sources sources = { .context = context, .place = request->source, .back_faces = request->back_faces };
    bake_input input = { .scene = describe_light(request, &scene.settings.view.light, bakes_sun) };
    input.scene.sky = sources_sky(&sources, &scene);
    gather_instances(&sources, &scene, &input);
    if (context->error_count > 0) {
        return;
    }
    if (input.scene.instance_count == 0) {
        node_key_warning(
            request->source,
            "there is nothing to bake, since no object is static; add static = true to those that never move");
        return;
    }
    buffer bytes = { .memory = context->memory };
    bake_input_write(&bytes, &input);
    const char *name = emit_embedded(context, ".bake", KIND_BAKE, buffer_span(&bytes));
    refer_to_asset(request->source, name, KIND_BAKE);
    put_section(payload, SCENE_TAG_BAKE, (byte_span){ (const uint8_t *)name, strlen(name) + 1 });
}
