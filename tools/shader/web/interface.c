#include "shader/web/web.h"

// A varying, or a part of one. Each scalar or vector in it passes between the stages in a register of its own.
typedef struct {
    const char *expression;
    uint32_t type, interpolation, slot;
} varying_part;

typedef void (*part_writer)(buffer *out, const linked_stage *stage, varying_part part);

static const binding *find_binding(const binding_list *list, uint32_t variable) {
    for (size_t i = 0; i < list->count; i++) {
        if (list->items[i].variable == variable) {
            return &list->items[i];
        }
    }
    return NULL;
}

static size_t count_attributes_at(const linked_stage *stage, uint32_t location) {
    size_t count = 0;
    for (size_t i = 0; i < stage->attributes.count; i++) {
        count += stage->attributes.items[i].slot == location;
    }
    return count;
}

// An output that no fragment stage reads is private too, so that neither its type nor its size matters.
bool web_is_private(const linked_stage *stage, uint32_t variable) {
    const spirv_module *module = &stage->module;
    const spirv_entry *declared = &module->ids[variable];
    uint32_t type = pointee_of(module, variable);
    if (find_binding(&stage->varyings, variable)) {
        return !vector_size(module, type) || (declared->interpolation & INTERPOLATE_LINEAR);
    }
    if (find_binding(&stage->attributes, variable)) {
        return count_attributes_at(stage, declared->location) > 1;
    }
    const spirv_entry *members = module->ids[type].members;
    return stage->source.stage == STAGE_VERTEX && storage_of(module, variable) == SpvStorageClassOutput &&
           !declared->is_built_in && !(members && members->is_built_in);
}

const char *web_private_name(const linked_stage *stage, uint32_t variable) {
    return arena_format(stage->source.context->memory, "kiln_private%u", variable);
}

// SPIRV-Cross calls a struct's unnamed members _m0, _m1 and so on.
static void put_parts(buffer *out, const linked_stage *stage, varying_part whole, part_writer put) {
    const spirv_module *module = &stage->module;
    if (vector_size(module, whole.type)) {
        put(out, stage, whole);
        return;
    }
    const spirv_entry *members = module->ids[whole.type].members;
    uint32_t slot = whole.slot;
    for (uint32_t i = 0; i < part_count(module, whole.type); i++) {
        varying_part part = {
            .expression = arena_format(out->memory, members ? "%s._m%u" : "%s[%u]", whole.expression, i),
            .type = part_type(module, whole.type, i),
            .interpolation = whole.interpolation | (members ? members[i].interpolation : 0),
            .slot = slot,
        };
        put_parts(out, stage, part, put);
        slot += register_count(module, part.type);
    }
}

static void put_for_private_varyings(buffer *out, const linked_stage *stage, part_writer put) {
    for (size_t i = 0; i < stage->varyings.count; i++) {
        uint32_t variable = stage->varyings.items[i].variable;
        if (web_is_private(stage, variable)) {
            varying_part whole = { web_private_name(stage, variable), pointee_of(&stage->module, variable),
                                   stage->module.ids[variable].interpolation, stage->varyings.items[i].slot };
            put_parts(out, stage, whole, put);
        }
    }
}

static void declare_part(buffer *out, const linked_stage *stage, varying_part part) {
    put_text(out, part.interpolation & INTERPOLATE_FLAT ? "flat " : "");
    put_text(out, part.interpolation & INTERPOLATE_CENTROID ? "centroid " : "");
    put_format(out, "%s %s kiln_varying%u;\n", stage->source.stage == STAGE_VERTEX ? "out" : "in",
               describe_type(out->memory, &stage->module, part.type), part.slot);
}

// Interpolation divides a value by w at each vertex and multiplies it by w at the pixel. Doing the opposite at both
// ends leaves it linear on the screen.
static void copy_part(buffer *out, const linked_stage *stage, varying_part part) {
    bool is_linear = part.interpolation & INTERPOLATE_LINEAR;
    if (stage->source.stage == STAGE_VERTEX) {
        put_format(out, "    kiln_varying%u = %s%s;\n", part.slot, part.expression,
                   is_linear ? " * gl_Position.w" : "");
    } else {
        put_format(out, "    %s = kiln_varying%u%s;\n", part.expression, part.slot,
                   is_linear ? " * gl_FragCoord.w" : "");
    }
}

void web_declare_interface(buffer *out, const linked_stage *stage) {
    for (uint32_t location = 0; location < ATTRIBUTE_VALUES; location++) {
        if (count_attributes_at(stage, location) > 1) {
            put_format(out, "layout(location = %u) in %s kiln_attribute%u;\n", location,
                       INTEGER_ATTRIBUTES >> location & 1 ? "uvec4" : "vec4", location);
        }
    }
    put_for_private_varyings(out, stage, declare_part);
}

void web_read_inputs(buffer *out, const linked_stage *stage) {
    for (size_t i = 0; i < stage->attributes.count; i++) {
        binding attribute = stage->attributes.items[i];
        if (web_is_private(stage, attribute.variable)) {
            put_format(out, "    %s = %s(kiln_attribute%u);\n", web_private_name(stage, attribute.variable),
                       describe_type(out->memory, &stage->module, pointee_of(&stage->module, attribute.variable)),
                       attribute.slot);
        }
    }
    if (stage->source.stage == STAGE_FRAGMENT) {
        put_for_private_varyings(out, stage, copy_part);
    }
}

void web_write_outputs(buffer *out, const linked_stage *stage) {
    if (stage->source.stage == STAGE_VERTEX) {
        put_for_private_varyings(out, stage, copy_part);
        put_text(out, "    gl_PointSize = 1.0;\n"); // GLSL ES has no default
    }
}
