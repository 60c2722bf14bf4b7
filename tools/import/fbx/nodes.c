// The tree of nodes, with their visibility, lights, cameras and custom properties.
#include "base/lookup.h"
#include "import/fbx/fbx.h"

#include <string.h>

#ifndef UFBX_MISSING

static bool is_helper(const ufbx_node *node) {
    return node->is_scale_helper || node->is_geometry_transform_helper;
}

// The node that the artist made, for which a helper holds a mesh or a scale.
static const ufbx_node *owner_of(const ufbx_node *node) {
    while (is_helper(node) && node->parent) {
        node = node->parent;
    }
    return node;
}

static void add_light(const fbx_reader *reader, const ufbx_light *source, uint32_t node) {
    if (!source->cast_light) {
        return;
    }
    model_light light = {
        .node = node,
        .type = source->type == UFBX_LIGHT_DIRECTIONAL ? MODEL_LIGHT_DIRECTIONAL
                : source->type == UFBX_LIGHT_SPOT      ? MODEL_LIGHT_SPOT
                                                       : MODEL_LIGHT_POINT,
        .intensity = (float)source->intensity,
        .inner_angle = (float)source->inner_angle / 2,
        .outer_angle = source->outer_angle > 0 ? (float)source->outer_angle / 2 : 22.5F,
    };
    vector_store(light.color, fbx_vector(source->color));
    if (fbx_is_from_blender(reader)) {
        // Blender leaves out a white light's colour, even where the file's template for lights holds a camera's grey.
        ufbx_props own = source->props;
        own.defaults = NULL;
        vector_store(light.color, fbx_vector(ufbx_find_vec3(&own, "Color", (ufbx_vec3){ .x = 1, .y = 1, .z = 1 })));
        // Blender writes a sun's irradiance, and any other light's watts, which spread over a sphere.
        light.intensity /= (float)(light.type == MODEL_LIGHT_DIRECTIONAL ? M_PI : 4 * M_PI * M_PI);
    }
    if (source->type == UFBX_LIGHT_AREA || source->type == UFBX_LIGHT_VOLUME) {
        import_leave_out(reader->import, "the shapes of its area and volume lights, which shine as points");
    }
    import_add_light(reader->import, light);
}

static void add_camera(const fbx_reader *reader, const ufbx_camera *source, uint32_t node) {
    bool is_orthographic = source->projection_mode == UFBX_PROJECTION_MODE_ORTHOGRAPHIC;
    // Blender writes an orthographic camera's size in metres, whatever the file's unit.
    float height = (float)source->orthographic_size.y * (fbx_is_from_blender(reader) ? 1 : reader->metres);
    import_add_camera(reader->import, (imported_camera){ .node = node,
                                                         .fov = (float)source->field_of_view_deg.y,
                                                         .height = is_orthographic ? height : 0,
                                                         .near_plane = (float)source->near_plane * reader->metres,
                                                         .far_plane = (float)source->far_plane * reader->metres });
}

// Maya and 3ds Max mark some of their own bookkeeping as the user's.
static bool is_custom(const ufbx_prop *property) {
    static const char *const bookkeeping[] = { "currentUVSet", "lockInfluenceWeights", "filmboxTypeID", "MaxHandle" };
    return !HAS_NAME(bookkeeping, sizeof bookkeeping / sizeof *bookkeeping, property->name.data) &&
           (property->flags & UFBX_PROP_FLAG_USER_DEFINED) && property->type != UFBX_PROP_COMPOUND;
}

static void add_property(const fbx_reader *reader, const ufbx_prop *source, uint32_t node) {
    double *numbers = ARENA_NEW(reader->import->memory, double, 4);
    memcpy(numbers, source->value_real_arr, sizeof source->value_real_arr);
    imported_property property = { node, fbx_string(reader, source->name), PROPERTY_NUMBER, NULL, numbers, 1 };
    if (source->type == UFBX_PROP_BOOLEAN) {
        property.type = PROPERTY_BOOLEAN;
        numbers[0] = source->value_int != 0;
    } else if (source->flags & (UFBX_PROP_FLAG_VALUE_VEC2 | UFBX_PROP_FLAG_VALUE_VEC3 | UFBX_PROP_FLAG_VALUE_VEC4)) {
        property.type = PROPERTY_LIST;
        property.count = source->flags & UFBX_PROP_FLAG_VALUE_VEC4   ? 4
                         : source->flags & UFBX_PROP_FLAG_VALUE_VEC3 ? 3
                                                                     : 2;
    } else if (!(source->flags & (UFBX_PROP_FLAG_VALUE_REAL | UFBX_PROP_FLAG_VALUE_INT))) {
        property =
            (imported_property){ node, property.name, PROPERTY_STRING, .text = fbx_string(reader, source->value_str) };
    }
    import_add_property(reader->import, property);
}

// 3ds Max keeps the switch in a property of its own.
static bool is_switched_off(const ufbx_node *node) {
    return !node->visible || !ufbx_find_bool(&node->props, "Show", true);
}

static bool inherits_visibility(const fbx_reader *reader, const ufbx_node *node) {
    return is_helper(node) ||
           (!fbx_is_from_blender(reader) && ufbx_find_bool(&node->props, "Visibility Inheritance", true));
}

// A hidden node hides all below it. So one whose child stays in view is shown, and loses its own mesh and light.
static bool has_child_in_view(const fbx_reader *reader, const ufbx_node *node) {
    for (size_t i = 0; i < node->children.count; i++) {
        const ufbx_node *child = node->children.data[i];
        if (is_helper(child) ? has_child_in_view(reader, child)
                             : !inherits_visibility(reader, child) && !is_switched_off(child)) {
            return true;
        }
    }
    return false;
}

// The children of a LOD group are one object at several levels of detail, with the finest first.
static bool is_coarser_level(const ufbx_node *node) {
    const ufbx_node *group = node->parent;
    if (!group || group->attrib_type != UFBX_ELEMENT_LOD_GROUP || is_helper(node)) {
        return false;
    }
    size_t finest = 0;
    while (is_helper(group->children.data[finest])) {
        finest++;
    }
    return group->children.data[finest] != node;
}

static uint32_t add_node(fbx_reader *reader, const ufbx_node *source, uint32_t parent) {
    const ufbx_transform *local = &source->local_transform;
    node_transform rest = { .rotation = { (float)local->rotation.x, (float)local->rotation.y, (float)local->rotation.z,
                                          (float)local->rotation.w } };
    vector_store(rest.translation, fbx_vector(local->translation));
    vector_store(rest.scale, fbx_vector(local->scale));
    uint32_t number = import_add_node(reader->import, fbx_string(reader, source->name), parent, &rest);
    reader->import->model->nodes.items[number].node.hidden =
        is_switched_off(source) && !has_child_in_view(reader, source);
    for (size_t i = 0; i < source->props.props.count; i++) {
        if (is_custom(&source->props.props.data[i])) {
            add_property(reader, &source->props.props.data[i], number);
        }
    }
    return number;
}

static void add_attachments(fbx_reader *reader, const ufbx_node *node) {
    uint32_t number = reader->node_numbers[node->typed_id];
    const ufbx_node *owner = owner_of(node);
    if (node->camera) {
        add_camera(reader, node->camera, number);
    }
    if (is_switched_off(owner) && has_child_in_view(reader, owner)) {
        return;
    }
    fbx_read_parts(reader, node);
    if (node->light) {
        add_light(reader, node->light, number);
    }
}

// ufbx lists parents before their children.
void fbx_read_nodes(fbx_reader *reader, uint32_t root) {
    ufbx_node_list nodes = reader->scene->nodes;
    bool *is_coarse = ARENA_NEW(reader->import->memory, bool, nodes.count);
    for (size_t i = 0; i < nodes.count && !reader->import->cause; i++) {
        const ufbx_node *node = nodes.data[i];
        if (node->parent) {
            uint32_t parent = node->parent->is_root ? root : reader->node_numbers[node->parent->typed_id];
            reader->node_numbers[i] = add_node(reader, node, parent);
            is_coarse[i] = is_coarse[node->parent->typed_id] || is_coarser_level(node);
        }
    }
    for (size_t i = 0; i < nodes.count && !reader->import->cause; i++) {
        if (is_coarse[i]) {
            import_leave_out(reader->import, "the coarser levels of its LOD groups ('lod = true' makes new ones)");
        } else if (reader->node_numbers[i] != MODEL_NONE) {
            add_attachments(reader, nodes.data[i]);
        }
    }
}

#endif
