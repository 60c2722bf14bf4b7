#include "shader/link.h"

#include "base/lookup.h"
#include "base/suggest.h"
#include "format/endian.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const char *const engine_image_names[ENGINE_IMAGE_END] = ENGINE_IMAGE_NAMES;
static const sampler_type engine_image_types[ENGINE_IMAGE_END] = {
    [IMAGE_SHADOW_MAP] = SAMPLER_2D_SHADOW,
    [IMAGE_ENVIRONMENT] = SAMPLER_CUBE,
    [IMAGE_SAMPLES] = SAMPLER_2D_MULTISAMPLE,
};

// A loose uniform as one stage, or one variant of it, declares it.
typedef struct {
    const char *name;
    linked_stage *stage;
    uint32_t variable;
    size_t stage_number; // in the effect's list
    engine_image image;
} declaration;

typedef LIST_OF(declaration) declaration_list;

typedef struct {
    linked_effect *effect;
    build_context *context;
    size_t vector_count;
    bool all_in_instance;
} uniform_linker;

static int compare_declarations(const void *left_item, const void *right_item) {
    const declaration *left = left_item;
    const declaration *right = right_item;
    int order = (left->image != IMAGE_OF_MATERIAL) - (right->image != IMAGE_OF_MATERIAL);
    order = order ? order : strcmp(left->name, right->name);
    order = order ? order : (int)left->stage->source.stage - (int)right->stage->source.stage;
    return order ? order : (int)left->stage_number - (int)right->stage_number;
}

static source_place place_of(const declaration *uniform) {
    return source_declaration(&uniform->stage->source, uniform->name);
}

static uint32_t type_of(const declaration *uniform) {
    return pointee_of(&uniform->stage->module, uniform->variable);
}

static const char *type_text(const declaration *uniform) {
    return describe_type(uniform->stage->source.context->memory, &uniform->stage->module, type_of(uniform));
}

static bool is_used(const declaration *uniform) {
    return uniform->stage->module.ids[uniform->variable].is_used;
}

static bool holds_numbers(const declaration *uniform) {
    return scalar_type_of(&uniform->stage->module, type_of(uniform)) != SCALAR_END;
}

static void bind(const declaration *uniform, binding_list *list, size_t slot) {
    if (is_used(uniform)) {
        *ARENA_PUSH(uniform->stage->source.context->memory, list) = (binding){ uniform->variable, (uint32_t)slot };
    }
}

static void collect_block(linked_stage *stage, uint32_t variable) {
    const spirv_module *module = &stage->module;
    uint32_t type = pointee_of(module, variable);
    const char *name = module->ids[kind_of(module, type) == SpvOpTypeArray ? part_type(module, type, 0) : type].name;
    if (strcmp(name, GLSL_FRAME_BLOCK) == 0) {
        stage->frame_block = variable;
    } else {
        report_error(stage->source.context, source_declaration(&stage->source, name),
                     "a material cannot fill the uniform block '%s'; declare its members as loose uniforms", name);
    }
}

static engine_image find_engine_image(const declaration *sampler) {
    build_context *context = sampler->stage->source.context;
    suggestion search = { .wrong = sampler->name };
    for (int image = IMAGE_OF_MATERIAL + 1; image < ENGINE_IMAGE_END; image++) {
        if (strcmp(sampler->name, engine_image_names[image]) == 0) {
            return (engine_image)image;
        }
        suggestion_offer(&search, engine_image_names[image]);
    }
    if (search.best && starts_with(sampler->name, "kiln_")) {
        report_warning(context, place_of(sampler), "the engine has no image '%s'%s", sampler->name,
                       suggestion_hint(&search, context->memory));
    }
    return IMAGE_OF_MATERIAL;
}

// The engine's samplers take a slot only if they are used.
static void collect(linked_stage *stage, size_t stage_number, declaration_list *uniforms) {
    const spirv_module *module = &stage->module;
    for (size_t i = 0; i < module->globals.count; i++) {
        uint32_t variable = module->globals.items[i];
        declaration found = { module->ids[variable].name, stage, variable, stage_number, IMAGE_OF_MATERIAL };
        if (storage_of(module, variable) == SpvStorageClassUniform) {
            collect_block(stage, variable);
        } else if (storage_of(module, variable) == SpvStorageClassUniformConstant) {
            found.image = holds_numbers(&found) ? IMAGE_OF_MATERIAL : find_engine_image(&found);
            if (found.image == IMAGE_OF_MATERIAL || is_used(&found)) {
                *ARENA_PUSH(stage->source.context->memory, uniforms) = found;
            }
        }
    }
}

// It has at most MATERIAL_MAX_UNIFORMS vectors.
static uniform_type read_type(const spirv_module *module, uint32_t type) {
    uniform_type result = { .scalar = (uint8_t)scalar_type_of(module, type), .columns = 1 };
    if (kind_of(module, type) == SpvOpTypeArray) {
        result.elements = (uint8_t)part_count(module, type);
        type = part_type(module, type, 0);
    }
    if (kind_of(module, type) == SpvOpTypeMatrix) {
        result.columns = (uint8_t)part_count(module, type);
        type = part_type(module, type, 0);
    }
    result.rows = (uint8_t)vector_size(module, type);
    return result;
}

static void put_constant(buffer *words, const spirv_module *module, uint32_t constant) {
    instruction at = module->ids[constant].definition;
    if (op_of(at) == SpvOpConstantComposite) {
        for (uint32_t i = 3; i < length_of(at); i++) {
            put_constant(words, module, at[i]);
        }
    } else {
        put_u32(words, op_of(at) == SpvOpConstant ? at[3] : op_of(at) == SpvOpConstantTrue);
    }
}

// An initial value in one stage serves both, as it does in OpenGL.
static const uint8_t *read_initializer(const declaration *first, const declaration *end, uniform_type type) {
    for (const declaration *uniform = first; uniform < end; uniform++) {
        const spirv_module *module = &uniform->stage->module;
        instruction variable = module->ids[uniform->variable].definition;
        if (length_of(variable) <= 4) {
            continue;
        }
        buffer words = { .memory = uniform->stage->source.context->memory };
        put_constant(&words, module, variable[4]);
        for (size_t i = 0; type.scalar == SCALAR_FLOAT && i < words.size; i += UNIFORM_WORD_SIZE) {
            if (!isfinite(load_float(words.data + i))) {
                report_error(uniform->stage->source.context, place_of(uniform),
                             "the initial value of '%s' is not finite", uniform->name);
                break;
            }
        }
        return words.data;
    }
    return NULL;
}

// std140, which suits a Direct3D constant buffer too.
static uint16_t place_in_block(size_t *block_size, uniform_type type) {
    bool is_vector = type.columns == 1 && type.elements == 0;
    size_t size = is_vector ? (size_t)type.rows * UNIFORM_WORD_SIZE : uniform_vector_count(type) * UNIFORM_STRIDE;
    size_t alignment = is_vector && type.rows <= 2 ? size : UNIFORM_STRIDE;
    size_t offset = (*block_size + alignment - 1) / alignment * alignment;
    *block_size = offset + size;
    return (uint16_t)offset;
}

static uint32_t vectors_for(size_t words) {
    return (uint32_t)(words + 3) / 4;
}

static bool has_registers_for(const stage_linkage *linkage, size_t words) {
    return linkage->varying_registers + linkage->passes_w + vectors_for(words) <= MAX_VARYING_REGISTERS;
}

// The vertex stage reads all the vectors that the fragment stage does, to pass them on.
static bool bind_instance_value(uniform_linker *linker, const declaration *uniform, size_t slot) {
    stage_linkage *linkage = &linker->effect->linkage;
    size_t words = linker->effect->inputs->instance_words;
    shader_stage stage = uniform->stage->source.stage;
    if (!is_used(uniform)) {
        return true;
    }
    bind(uniform, &uniform->stage->instance_values, slot);
    linkage->instance_vectors[STAGE_VERTEX] = vectors_for(words);
    linkage->instance_vectors[stage] = vectors_for(words);
    return stage == STAGE_VERTEX || has_registers_for(linkage, words) ||
           report_error(linker->context, place_of(uniform),
                        "'%s' is in perObject, so it passes between the stages, where at most %d vectors can",
                        uniform->name, MAX_VARYING_REGISTERS);
}

// Gives what is the same in both stages' entries.
static bool start_parameter(uniform_linker *linker, const declaration *first, const declaration *end,
                            effect_uniform *common) {
    effect_interface *inputs = linker->effect->inputs;
    size_t stage_count = 1 + (first->stage->source.stage != end[-1].stage->source.stage);
    linker->vector_count += stage_count * register_count(&first->stage->module, type_of(first));
    if (linker->vector_count > MATERIAL_MAX_UNIFORMS) {
        return report_error(linker->context, place_of(first),
                            "an effect may have at most %d uniforms, counting each element and matrix column",
                            MATERIAL_MAX_UNIFORMS);
    }
    *common = (effect_uniform){ .name = first->name, .type = read_type(&first->stage->module, type_of(first)) };
    common->default_value = read_initializer(first, end, common->type);
    common->flags = common->default_value ? INPUT_HAS_DEFAULT : 0;
    const shader_request *request = linker->effect->request;
    common->flags |= HAS_NAME(request->per_object, request->per_object_count, first->name) ? INPUT_PER_OBJECT : 0;
    if (linker->all_in_instance || common->flags & INPUT_PER_OBJECT) {
        common->flags |= INPUT_IN_INSTANCE;
        common->offset = (uint16_t)(inputs->instance_words * UNIFORM_WORD_SIZE);
        inputs->instance_words += uniform_word_count(common->type);
    }
    return inputs->instance_words <= EFFECT_MAX_INSTANCE_WORDS ||
           report_error(linker->context, place_of(first),
                        "the uniforms in perObject may hold at most %d numbers, and '%s' brings them to %zu",
                        EFFECT_MAX_INSTANCE_WORDS, first->name, inputs->instance_words);
}

static bool add_parameter(uniform_linker *linker, const declaration *first, const declaration *end) {
    effect_interface *inputs = linker->effect->inputs;
    effect_uniform common = { 0 };
    if (!start_parameter(linker, first, end, &common)) {
        return false;
    }
    bool is_in_instance = common.flags & INPUT_IN_INSTANCE;
    for (const declaration *uniform = first; uniform < end; uniform++) {
        shader_stage stage = uniform->stage->source.stage;
        if (uniform == first || stage != uniform[-1].stage->source.stage) {
            effect_uniform *added = &inputs->uniforms[inputs->uniform_count++];
            *added = common;
            added->stage = (uint8_t)stage;
            if (!is_in_instance) {
                added->offset = place_in_block(&linker->effect->linkage.block_sizes[stage], common.type);
            }
            // Each stage's own initial value comes first.
            const uint8_t *own = uniform == first ? NULL : read_initializer(uniform, end, common.type);
            added->default_value = own ? own : common.default_value;
        }
        size_t slot = inputs->uniform_count - 1;
        inputs->uniforms[slot].flags |= is_used(uniform) ? INPUT_USED : 0;
        if (!is_in_instance) {
            bind(uniform, &uniform->stage->parameters, slot);
        } else if (!bind_instance_value(linker, uniform, slot)) {
            return false;
        }
    }
    return true;
}

// The engine's samplers come last, so it is often one of them that does not fit. The user has not declared those.
static bool report_too_many_samplers(const uniform_linker *linker, const declaration *sampler, const char *whose,
                                     int limit) {
    if (sampler->image == IMAGE_OF_MATERIAL) {
        return report_error(linker->context, place_of(sampler), "%s may have at most %d samplers", whose, limit);
    }
    return report_error(linker->context, source_declaration(&sampler->stage->source, "main"),
                        "%s may have at most %d samplers, with those that kiln.glsl needs, such as '%s'", whose, limit,
                        sampler->name);
}

static bool add_sampler(uniform_linker *linker, const declaration *first, const declaration *end, sampler_type type) {
    effect_interface *inputs = linker->effect->inputs;
    if (inputs->sampler_count == MAX_SAMPLER_SLOTS) {
        return report_too_many_samplers(linker, first, "an effect", MAX_SAMPLER_SLOTS);
    }
    effect_sampler *added = &inputs->samplers[inputs->sampler_count++];
    *added = (effect_sampler){ .name = first->name, .type = (uint8_t)type };
    added->flags = first->image == IMAGE_OF_MATERIAL ? 0 : INPUT_FROM_ENGINE;
    for (const declaration *uniform = first; uniform < end; uniform++) {
        shader_stage stage = uniform->stage->source.stage;
        added->flags |= is_used(uniform) ? INPUT_USED : 0;
        added->stages |= is_used(uniform) ? (uint8_t)stage : 0;
        bind(uniform, &uniform->stage->samplers, inputs->sampler_count - 1);
        if (__builtin_popcount(effect_stage_slots(inputs, stage)) > MAX_STAGE_SAMPLERS) {
            return report_too_many_samplers(linker, uniform, "each shader", MAX_STAGE_SAMPLERS);
        }
    }
    return true;
}

// All the declarations of one name. False means that a limit was reached.
static bool add_uniform(uniform_linker *linker, const declaration *first, const declaration *end) {
    const char *type = type_text(first);
    for (const declaration *other = first + 1; other < end; other++) {
        if (strcmp(type_text(other), type) != 0) {
            const char *stage = stage_name(first->stage->source.stage);
            report_error(linker->context, place_of(other), "'%s' is a %s here, but a %s in the %s shader", other->name,
                         type_text(other), type, stage);
            report_note(linker->context, place_of(first), "the %s shader declares it here", stage);
            return true;
        }
    }
    if (holds_numbers(first)) {
        return add_parameter(linker, first, end);
    }
    if (first->image != IMAGE_OF_MATERIAL) {
        const char *expected = sampler_type_names[engine_image_types[first->image]];
        if (strcmp(type, expected) != 0) {
            report_error(linker->context, place_of(first), "the engine gives '%s' as a %s", first->name, expected);
        }
        return add_sampler(linker, first, end, engine_image_types[first->image]);
    }
    static const sampler_type material_types[] = { SAMPLER_2D, SAMPLER_CUBE, SAMPLER_2D_ARRAY, SAMPLER_3D };
    for (size_t i = 0; i < sizeof material_types / sizeof *material_types; i++) {
        if (strcmp(type, sampler_type_names[material_types[i]]) == 0) {
            return add_sampler(linker, first, end, material_types[i]);
        }
    }
    report_error(linker->context, place_of(first),
                 "the uniform '%s' has type %s, but a material can set only scalars, vectors, matrices, arrays of "
                 "those, sampler2D, samplerCube, sampler2DArray and sampler3D",
                 first->name, type);
    return true;
}

static const declaration *end_of_name(const declaration_list *uniforms, const declaration *first) {
    const declaration *end = first + 1;
    while (end < uniforms->items + uniforms->count && strcmp(end->name, first->name) == 0) {
        end++;
    }
    return end;
}

static bool all_fit_in_instance(const linked_effect *effect, const declaration_list *uniforms) {
    size_t words = 0;
    for (const declaration *at = uniforms->items; at < uniforms->items + uniforms->count;
         at = end_of_name(uniforms, at)) {
        const spirv_module *module = &at->stage->module;
        if (holds_numbers(at)) {
            words += (size_t)register_count(module, type_of(at)) * read_type(module, type_of(at)).rows;
        }
    }
    return words <= EFFECT_MAX_INSTANCE_WORDS && has_registers_for(&effect->linkage, words);
}

bool link_uniforms(linked_effect *effect) {
    uniform_linker linker = { .effect = effect, .context = effect->stages[0]->source.context };
    size_t errors_before = linker.context->error_count;
    declaration_list uniforms = { 0 };
    for (size_t i = 0; i < effect->stage_count; i++) {
        collect(effect->stages[i], i, &uniforms);
    }
    if (uniforms.count) {
        // glslang lists them in order of use. By name, the interface outlasts edits to a shader's body.
        qsort(uniforms.items, uniforms.count, sizeof *uniforms.items, compare_declarations);
        linker.all_in_instance = effect->request->state.blend != BLEND_OPAQUE && all_fit_in_instance(effect, &uniforms);
        const declaration *at = uniforms.items;
        while (at < uniforms.items + uniforms.count && add_uniform(&linker, at, end_of_name(&uniforms, at))) {
            at = end_of_name(&uniforms, at);
        }
    }
    for (int stage = STAGE_VERTEX; stage < STAGE_END; stage++) {
        size_t *size = &effect->linkage.block_sizes[stage];
        *size = (*size + UNIFORM_STRIDE - 1) / UNIFORM_STRIDE * UNIFORM_STRIDE;
    }
    return linker.context->error_count == errors_before;
}
