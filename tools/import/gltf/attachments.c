// A node's light, camera and extras.
#include "import/gltf/gltf.h"

#include <stdlib.h>
#include <string.h>

static const char BLENDER[] = "Khronos glTF Blender I/O v";
static const double LUMENS_PER_WATT = 683;

// What brings a light's intensity to the strength that its author saw. Blender shades in watts. From version 3.4 its
// exporter multiplies them into lumens by default; before that it wrote a light's whole power, and not that per
// steradian.
static double unit_of(const gltf_reader *reader, const cgltf_light *light) {
    const char *generator = reader->data->asset.generator ? gltf_string(reader, reader->data->asset.generator) : "";
    if (!starts_with(generator, BLENDER)) {
        return 1;
    }
    char *end;
    long major = strtol(generator + strlen(BLENDER), &end, 10);
    long minor = *end == '.' ? strtol(end + 1, NULL, 10) : 0;
    if (major > 3 || (major == 3 && minor >= 4)) {
        return 1 / LUMENS_PER_WATT;
    }
    return light->type == cgltf_light_type_directional ? 1 : 1 / (4 * M_PI);
}

static void read_light(gltf_reader *reader, const cgltf_light *source, uint32_t node) {
    if (source->type == cgltf_light_type_invalid) {
        import_leave_out(reader->import, "a light of an unknown type");
        return;
    }
    model_light light = {
        .node = node,
        .type = source->type == cgltf_light_type_point  ? MODEL_LIGHT_POINT
                : source->type == cgltf_light_type_spot ? MODEL_LIGHT_SPOT
                                                        : MODEL_LIGHT_DIRECTIONAL,
        .color = { source->color[0], source->color[1], source->color[2] },
        // A white matte surface shows 1/pi of the light that falls on it.
        .intensity = (float)(source->intensity * unit_of(reader, source) / M_PI),
        .range = source->range,
        .inner_angle = (float)(source->spot_inner_cone_angle * 180 / M_PI),
        // cgltf fills in the default cone only where the light has a "spot" object.
        .outer_angle = source->spot_outer_cone_angle != 0 ? (float)(source->spot_outer_cone_angle * 180 / M_PI) : 45,
    };
    import_add_light(reader->import, light);
}

static void read_camera(gltf_reader *reader, const cgltf_camera *source, uint32_t node) {
    imported_camera camera = { .node = node };
    if (source->type == cgltf_camera_type_orthographic) {
        camera.height = 2 * fabsf(source->data.orthographic.ymag);
        camera.near_plane = source->data.orthographic.znear;
        camera.far_plane = source->data.orthographic.zfar;
    } else {
        camera.fov = (float)(source->data.perspective.yfov * 180 / M_PI);
        camera.near_plane = source->data.perspective.znear;
        camera.far_plane = source->data.perspective.has_zfar ? source->data.perspective.zfar : INFINITY;
    }
    import_add_camera(reader->import, camera);
}

void gltf_read_attachments(gltf_reader *reader, const cgltf_node *source, uint32_t node) {
    if (source->light) {
        read_light(reader, source->light, node);
    }
    if (source->camera) {
        read_camera(reader, source->camera, node);
    }
    if (source->extras.data) {
        gltf_read_extras(reader, source->extras.data, node);
    }
}
