#include "shader/link.h"

#include "base/suggest.h"

#include <ctype.h>
#include <string.h>

// An input that some fragment stage reads.
typedef struct {
    const linked_stage *reader;
    uint32_t input, first_register;
} varying;

typedef LIST_OF(varying) varying_list;

static bool is_users(const spirv_module *module, uint32_t variable, SpvStorageClass storage) {
    const spirv_entry *type = &module->ids[pointee_of(module, variable)];
    bool is_built_in = module->ids[variable].is_built_in || (type->members && type->members[0].is_built_in);
    return storage_of(module, variable) == storage && !is_built_in;
}

// An interface block goes by the block's name, whatever each stage calls its instance.
static const char *joining_name(const spirv_module *module, uint32_t variable) {
    uint32_t type = pointee_of(module, variable);
    if (kind_of(module, type) == SpvOpTypeArray) {
        type = part_type(module, type, 0);
    }
    return module->ids[module->ids[type].is_block ? type : variable].name;
}

static source_place place_of(const linked_stage *stage, uint32_t variable) {
    return source_declaration(&stage->source, joining_name(&stage->module, variable));
}

static const char *type_text(const linked_stage *stage, uint32_t variable) {
    return describe_type(stage->source.context->memory, &stage->module, pointee_of(&stage->module, variable));
}

// What a name from elsewhere most likely stands for.
typedef struct {
    const char *part;
    uint32_t location;
    const char *standard_output;
} name_meaning;

static const name_meaning *meaning_of(arena *memory, const char *name) {
    static const name_meaning meanings[] = {
        { "normal", ATTRIBUTE_NORMAL, "v_normal" }, { "texcoord", ATTRIBUTE_UV, "v_uv" },
        { "color", ATTRIBUTE_COLOR, "v_color" },    { "uv", ATTRIBUTE_COUNT, "v_uv" },
        { "pos", ATTRIBUTE_COUNT, "v_world" },
    };
    char *lower = arena_string(memory, name);
    for (char *at = lower; *at; at++) {
        *at = (char)tolower((unsigned char)*at);
    }
    for (size_t i = 0; i < sizeof meanings / sizeof *meanings; i++) {
        if (strstr(lower, meanings[i].part)) {
            return &meanings[i];
        }
    }
    return NULL;
}

// Shaders from elsewhere number their attributes as their own programs did.
static void check_attribute_name(const linked_stage *vertex, uint32_t variable) {
    const spirv_entry *attribute = &vertex->module.ids[variable];
    const name_meaning *meaning = meaning_of(vertex->source.context->memory, attribute->name);
    bool is_second_uv = meaning && meaning->location == ATTRIBUTE_UV && attribute->location == ATTRIBUTE_UV2;
    if (meaning && meaning->location != ATTRIBUTE_COUNT && attribute->location != meaning->location && !is_second_uv) {
        report_warning(vertex->source.context, place_of(vertex, variable),
                       "'%s' is at location %u, but a mesh has its position at 0, normal at 1, UV at 2 and colour at 3",
                       attribute->name, attribute->location);
    }
}

static void add_attribute(linked_stage *vertex, uint32_t variable) {
    build_context *context = vertex->source.context;
    const spirv_entry *attribute = &vertex->module.ids[variable];
    uint32_t type = pointee_of(&vertex->module, variable);
    if (!attribute->has_location || attribute->location >= ATTRIBUTE_VALUES) {
        report_error(context, place_of(vertex, variable),
                     "no mesh has the attribute '%s'; #include \"kiln.glsl\" gives a_position, a_normal, a_uv and "
                     "a_color, which are at layout(location = 0) to 3",
                     attribute->name);
        return;
    }
    bool is_integer = INTEGER_ATTRIBUTES >> attribute->location & 1;
    if (!vector_size(&vertex->module, type) ||
        scalar_type_of(&vertex->module, type) != (is_integer ? SCALAR_UINT : SCALAR_FLOAT)) {
        report_error(context, place_of(vertex, variable), "the attribute '%s' has type %s, but must be %s",
                     attribute->name, type_text(vertex, variable),
                     is_integer ? "a uint or a uvec" : "a float or a vec");
        return;
    }
    check_attribute_name(vertex, variable);
    *ARENA_PUSH(context->memory, &vertex->attributes) = (binding){ variable, attribute->location };
}

static const char *hint_for_output(const linked_effect *effect, const suggestion *search) {
    arena *memory = effect->stages[0]->source.context->memory;
    if (search->best) {
        return suggestion_hint(search, memory);
    }
    if (effect->request->vertex) {
        return arena_format(memory, "; declare it there with 'out', and write to it");
    }
    const name_meaning *meaning = meaning_of(memory, search->wrong);
    return meaning ? arena_format(memory, "; the standard vertex shader calls it '%s'", meaning->standard_output)
                   : "; the standard one gives v_color, v_uv, v_normal and v_world, and `vertex` names one of your own";
}

// By name, or else by a location that both stages state. Gives 0, after a report, when there is none to match.
static uint32_t find_output(const linked_effect *effect, const linked_stage *vertex, const varying *wanted) {
    const spirv_entry *input = &wanted->reader->module.ids[wanted->input];
    suggestion search = { .wrong = joining_name(&wanted->reader->module, wanted->input) };
    uint32_t at_location = 0;
    for (size_t i = 0; i < vertex->module.globals.count; i++) {
        uint32_t output = vertex->module.globals.items[i];
        if (!is_users(&vertex->module, output, SpvStorageClassOutput)) {
            continue;
        }
        if (strcmp(joining_name(&vertex->module, output), search.wrong) == 0) {
            return output;
        }
        const spirv_entry *offered = &vertex->module.ids[output];
        if (input->has_location && offered->has_location && input->location == offered->location) {
            at_location = output;
        }
        suggestion_offer(&search, joining_name(&vertex->module, output));
    }
    if (!at_location) {
        report_error(vertex->source.context, place_of(wanted->reader, wanted->input),
                     "the vertex shader has no output '%s'%s", search.wrong, hint_for_output(effect, &search));
    }
    return at_location;
}

static void join(const linked_effect *effect, linked_stage *vertex, const varying *wanted) {
    build_context *context = vertex->source.context;
    const linked_stage *fragment = wanted->reader;
    const char *name = joining_name(&fragment->module, wanted->input);
    uint32_t output = find_output(effect, vertex, wanted);
    if (!output) {
        return;
    }
    if (strcmp(type_text(fragment, wanted->input), type_text(vertex, output)) != 0) {
        report_error(context, place_of(fragment, wanted->input), "'%s' is a %s here, but the vertex shader gives a %s",
                     name, type_text(fragment, wanted->input), type_text(vertex, output));
        return;
    }
    if (!vertex->module.ids[output].is_used) {
        report_error(context, place_of(vertex, output), "'%s' is never written, but the fragment shader reads it",
                     joining_name(&vertex->module, output));
        return;
    }
    for (size_t i = 0; i < vertex->varyings.count; i++) {
        if (vertex->varyings.items[i].variable == output) {
            report_error(context, place_of(fragment, wanted->input),
                         "the location of '%s' leads to '%s', which another input has by name", name,
                         joining_name(&vertex->module, output));
        }
    }
    vertex->module.ids[output].interpolation = fragment->module.ids[wanted->input].interpolation;
    *ARENA_PUSH(context->memory, &vertex->varyings) = (binding){ output, wanted->first_register };
}

static bool always_discards(const spirv_module *module) {
    FOR_EACH_IN_FUNCTION(at, module, module->entry_point) {
        if (op_of(at) == SpvOpReturn) {
            return false;
        }
    }
    return module->discards;
}

static void add_color(linked_stage *fragment, uint32_t variable) {
    build_context *context = fragment->source.context;
    const spirv_entry *output = &fragment->module.ids[variable];
    if (fragment->color || output->location != 0) {
        report_error(context, place_of(fragment, variable),
                     "there is one render target, so a fragment shader has one output, at location 0");
    } else if (float_count_of(&fragment->module, pointee_of(&fragment->module, variable)) < 3) {
        report_error(context, place_of(fragment, variable), "the output '%s' has type %s, but must be a vec4 or a vec3",
                     output->name, type_text(fragment, variable));
    } else if (!output->is_used && always_discards(&fragment->module)) {
        fragment->output = OUTPUT_NONE; // glslang has dropped the code after the discard
    } else if (!output->is_used && fragment->output != OUTPUT_NONE) {
        report_error(context, place_of(fragment, variable), "the output '%s' is never written", output->name);
    }
    fragment->color = variable;
}

static uint32_t register_for(stage_linkage *linkage, varying_list *varyings, const linked_stage *fragment,
                             uint32_t input) {
    for (const varying *known = varyings->items; known < varyings->items + varyings->count; known++) {
        if (strcmp(joining_name(&known->reader->module, known->input), joining_name(&fragment->module, input)) == 0) {
            return known->first_register;
        }
    }
    uint32_t first = linkage->varying_registers;
    uint32_t room = MAX_VARYING_REGISTERS - linkage->passes_w;
    linkage->varying_registers += register_count(&fragment->module, pointee_of(&fragment->module, input));
    if (linkage->varying_registers <= room) {
        *ARENA_PUSH(fragment->source.context->memory, varyings) = (varying){ fragment, input, first };
    } else if (first <= room) {
        report_error(fragment->source.context, place_of(fragment, input),
                     "at most %d scalars, vectors or matrix columns can pass between the stages",
                     MAX_VARYING_REGISTERS);
    }
    return first;
}

static void add_input(linked_stage *fragment, uint32_t input, uint32_t first_register) {
    binding *added = ARENA_PUSH(fragment->source.context->memory, &fragment->varyings);
    for (; added > fragment->varyings.items && added[-1].slot > first_register; added--) {
        *added = added[-1];
    }
    *added = (binding){ input, first_register };
}

static void link_fragment(stage_linkage *linkage, linked_stage *fragment, varying_list *varyings) {
    const spirv_module *module = &fragment->module;
    for (size_t i = 0; i < module->globals.count; i++) {
        uint32_t variable = module->globals.items[i];
        if (is_users(module, variable, SpvStorageClassOutput)) {
            add_color(fragment, variable);
        } else if (is_users(module, variable, SpvStorageClassInput) && module->ids[variable].is_used) {
            add_input(fragment, variable, register_for(linkage, varyings, fragment, variable));
        }
    }
    if (!fragment->color) {
        report_error(fragment->source.context, source_declaration(&fragment->source, "main"),
                     "the fragment shader has no output; declare 'out vec4 color;' and write to it");
    }
}

static void link_vertex(const linked_effect *effect, linked_stage *vertex, const varying_list *varyings) {
    for (size_t i = 0; i < vertex->module.globals.count; i++) {
        uint32_t variable = vertex->module.globals.items[i];
        if (is_users(&vertex->module, variable, SpvStorageClassInput) && vertex->module.ids[variable].is_used) {
            add_attribute(vertex, variable);
        }
    }
    for (size_t i = 0; i < varyings->count; i++) {
        join(effect, vertex, &varyings->items[i]);
    }
}

bool link_varyings(linked_effect *effect) {
    build_context *context = effect->stages[0]->source.context;
    size_t errors_before = context->error_count;
    varying_list varyings = { 0 };
    for (size_t i = 0; i < effect->stage_count; i++) {
        effect->linkage.passes_w |= effect->stages[i]->source.names_frag_coord;
    }
    for (size_t i = 0; i < effect->stage_count; i++) {
        if (effect->stages[i]->source.stage == STAGE_FRAGMENT) {
            link_fragment(&effect->linkage, effect->stages[i], &varyings);
        }
    }
    for (size_t i = 0; i < effect->stage_count; i++) {
        if (effect->stages[i]->source.stage == STAGE_VERTEX) {
            link_vertex(effect, effect->stages[i], &varyings);
        }
    }
    return context->error_count == errors_before;
}

// A varying that has a qualifier of its own is left as its author declared it.
static uint32_t guardable_varyings(const linked_stage *stage) {
    uint32_t registers = 0;
    for (size_t i = 0; i < stage->varyings.count; i++) {
        binding output = stage->varyings.items[i];
        bool is_plain = stage->module.ids[output.variable].interpolation == 0;
        bool has_floats = float_count_of(&stage->module, pointee_of(&stage->module, output.variable)) > 0;
        registers |= is_plain && has_floats ? 1U << output.slot : 0;
    }
    return registers;
}

void link_guards(linked_effect *effect) {
    stage_linkage *linkage = &effect->linkage;
    uint32_t wanted = guardable_varyings(effect->stages[0]);
    for (uint32_t slot = 0; slot < linkage->varying_registers; slot++) {
        bool has_room = centroid_register(linkage, slot) + !linkage->guarded_varyings < MAX_VARYING_REGISTERS;
        linkage->guarded_varyings |= has_room ? wanted & 1U << slot : 0;
    }
}
