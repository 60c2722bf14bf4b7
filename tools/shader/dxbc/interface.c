// The outside of a shader: its blocks, textures, inputs and outputs. The inputs are copied to variables before the
// entry point's code, and the outputs from variables after it.
//
// Direct3D joins the stages by register. Register 0 is the position, and each of link.h's comes one after its number.
#include "shader/dxbc/translate.h"

static operand add_entry(signature *list, signature_entry entry) {
    list->entries[list->count++] = entry;
    return entry.place;
}

static component_type component_type_of(const spirv_module *module, uint32_t type) {
    scalar_type scalar = scalar_type_of(module, type);
    if (scalar == SCALAR_FLOAT) {
        return COMPONENT_FLOAT;
    }
    return scalar == SCALAR_INT ? COMPONENT_INT : COMPONENT_UINT;
}

static pixel_interpolation interpolation_of(uint32_t flags) {
    if (flags & INTERPOLATE_FLAT) {
        return PIXEL_CONSTANT;
    }
    if (flags & INTERPOLATE_LINEAR) {
        return flags & INTERPOLATE_CENTROID ? PIXEL_NOPERSPECTIVE_CENTROID : PIXEL_NOPERSPECTIVE;
    }
    return flags & INTERPOLATE_CENTROID ? PIXEL_LINEAR_CENTROID : PIXEL_LINEAR;
}

// An output of the vertex stage, or an input of the fragment stage.
static operand add_varying(dxbc_code *code, uint32_t number, uint32_t size, component_type type, uint32_t flags) {
    bool is_output = code->stage == STAGE_VERTEX;
    operand place = make_operand(is_output ? BANK_OUTPUT : BANK_INPUT, number + 1, size);
    return add_entry(
        is_output ? &code->outputs : &code->inputs,
        (signature_entry){ "TEXCOORD", number, place, .type = type, .interpolation = interpolation_of(flags) });
}

static operand add_attribute(dxbc_code *code, uint32_t location, uint32_t size, component_type type) {
    operand place = make_operand(BANK_INPUT, code->inputs.count, size);
    return add_entry(&code->inputs, (signature_entry){ "TEXCOORD", location, place, .type = type });
}

// Copies one way or the other, and gives how many registers it has passed.
static uint32_t pass_varying(translator *state, const operand *variable, uint32_t type, uint32_t number,
                             uint32_t flags) {
    const spirv_module *module = state->module;
    if (vector_size(module, type)) {
        operand varying = add_varying(state->code, number, variable->size, component_type_of(module, type), flags);
        bool is_output = varying.bank == BANK_OUTPUT;
        add_move(state->code, is_output ? varying : *variable, is_output ? *variable : varying);
        return 1;
    }
    const spirv_entry *members = module->ids[type].members;
    uint32_t passed = 0;
    for (uint32_t i = 0; i < part_count(module, type); i++) {
        passed += pass_varying(state, variable + passed, part_type(module, type, i), number + passed,
                               flags | (members ? members[i].interpolation : 0));
    }
    return passed;
}

static const operand *registers_of(translator *state, uint32_t variable) {
    return lay_out(state, state->ids[variable].start, pointee_of(state->module, variable));
}

static void pass_varyings(translator *state) {
    const binding_list *varyings = &state->stage->varyings;
    for (const binding *varying = varyings->items; varying < varyings->items + varyings->count; varying++) {
        pass_varying(state, registers_of(state, varying->variable), pointee_of(state->module, varying->variable),
                     varying->slot, state->module->ids[varying->variable].interpolation);
    }
}

// Of size 0 if the shader does not use it. gl_Position is the first member of a block.
static operand find_built_in(translator *state, SpvBuiltIn built_in) {
    const spirv_module *module = state->module;
    for (size_t i = 0; i < module->globals.count; i++) {
        uint32_t variable = module->globals.items[i];
        const spirv_entry *members = module->ids[pointee_of(module, variable)].members;
        const spirv_entry *marked = members ? members : &module->ids[variable];
        if (module->ids[variable].is_used && marked->is_built_in && marked->built_in == built_in) {
            return *registers_of(state, variable);
        }
    }
    return (operand){ 0 };
}

// Adds the square of the distance between a varying's two values, in units of its limit.
static operand add_extrapolation(dxbc_code *code, operand sum, operand value, operand centroid) {
    operand gap = COMPUTE(code, OP_ADD, value, with_modifier(centroid, MODIFIER_NEGATE));
    return COMPUTE(code, OP_MAD, compute_dot(code, gap, gap), literal_float(extrapolation_weight(value.size)), sum);
}

static void use_centroids_if_far(dxbc_code *code, const operand *values, const operand *centroids, size_t count) {
    operand extrapolation = literal_float(0);
    for (size_t i = 0; i < count; i++) {
        extrapolation = add_extrapolation(code, extrapolation, values[i], centroids[i]);
    }
    operand is_far = COMPUTE(code, OP_LT, literal_float(1), extrapolation);
    for (size_t i = 0; i < count; i++) {
        add_move(code, values[i], COMPUTE(code, OP_MOVC, is_far, centroids[i], values[i]));
    }
}

static void pass_centroid_copies(translator *state) {
    const binding_list *varyings = &state->stage->varyings;
    operand values[MAX_VARYING_REGISTERS], copies[MAX_VARYING_REGISTERS];
    size_t count = 0;
    if (!stage_has_guards(state->stage)) {
        return;
    }
    dxbc_code *code = state->code;
    operand one =
        add_varying(code, centroid_one_register(state->stage->linkage), 1, COMPONENT_FLOAT, INTERPOLATE_CENTROID);
    for (const binding *varying = varyings->items; varying < varyings->items + varyings->count; varying++) {
        if (varying_is_guarded(state->stage, *varying)) {
            values[count] = *registers_of(state, varying->variable);
            copies[count] = add_varying(state->code, centroid_register(state->stage->linkage, varying->slot),
                                        values[count].size, COMPONENT_FLOAT, INTERPOLATE_CENTROID);
            count++;
        }
    }
    if (state->code->stage == STAGE_FRAGMENT) {
        for (size_t i = 0; i < count; i++) {
            copies[i] = COMPUTE(code, OP_DIV, copies[i], one);
        }
        use_centroids_if_far(code, values, copies, count);
        return;
    }
    operand w = components(find_built_in(state, SpvBuiltInPosition), 3, 1);
    operand above_zero = COMPUTE(code, OP_MAX, w, literal_float(1));
    operand root = COMPUTE(code, OP_SQRT, above_zero);
    add_move(code, one, COMPUTE(code, OP_DIV, COMPUTE(code, OP_MUL, root, root), above_zero));
    for (size_t i = 0; i < count; i++) {
        add_move(state->code, copies[i], values[i]);
    }
}

static void bind_frame_block(translator *state) {
    const spirv_module *module = state->module;
    uint32_t variable = state->stage->frame_block;
    uint32_t type = pointee_of(module, variable);
    uint32_t last = part_count(module, type) - 1;
    state->ids[variable].start = make_operand(BANK_BLOCK, 0, 4);
    state->ids[variable].start.array = BLOCK_SLOT_FRAME;
    state->code->block_registers[BLOCK_SLOT_FRAME] =
        module->ids[type].members[last].offset / UNIFORM_STRIDE + register_count(module, part_type(module, type, last));
}

static void bind_uniforms(translator *state) {
    const linked_stage *stage = state->stage;
    const effect_interface *inputs = stage->linkage->inputs;
    shader_stage slot = stage->source.stage;
    if (stage->frame_block) {
        bind_frame_block(state);
    }
    state->code->block_registers[slot] = (uint32_t)(stage->linkage->block_sizes[slot] / UNIFORM_STRIDE);
    for (size_t i = 0; i < stage->parameters.count; i++) {
        binding parameter = stage->parameters.items[i];
        uint32_t word = inputs->uniforms[parameter.slot].offset / UNIFORM_WORD_SIZE;
        operand start = components(make_operand(BANK_BLOCK, word / 4, 4), word % 4, 4 - word % 4);
        start.array = slot;
        state->ids[parameter.variable].start = start;
    }
    for (size_t i = 0; i < stage->samplers.count; i++) {
        binding sampler = stage->samplers.items[i];
        state->ids[sampler.variable].start = make_operand(BANK_TEXTURE, sampler.slot, 4);
        uint8_t type = inputs->samplers[sampler.slot].type;
        int earlier = __builtin_popcount(effect_stage_slots(inputs, slot) & ((UINT32_C(1) << sampler.slot) - 1));
        state->code->texture_types[sampler.slot] = type;
        state->code->sampler_of[sampler.slot] = (uint8_t)earlier;
        state->code->sampler_compares[earlier] = type == SAMPLER_2D_SHADOW;
    }
}

// Fills the variables of the uniforms that are among the instance's words.
static void unpack_instance(translator *state) {
    const linked_stage *stage = state->stage;
    for (size_t i = 0; i < stage->instance_values.count; i++) {
        binding value = stage->instance_values.items[i];
        const effect_uniform *uniform = &stage->linkage->inputs->uniforms[value.slot];
        declare_variable(state, value.variable);
        const operand *targets = registers_of(state, value.variable);
        uint32_t word = uniform->offset / UNIFORM_WORD_SIZE;
        for (size_t vector = 0; vector < uniform_vector_count(uniform->type); vector++) {
            operand words[4];
            for (uint32_t row = 0; row < uniform->type.rows; row++, word++) {
                words[row] = components(state->instance[word / 4], word % 4, 1);
            }
            operand bits = gather(state, words, uniform->type.rows);
            add_move(state->code, targets[vector],
                     uniform->type.scalar == SCALAR_BOOL ? COMPUTE(state->code, OP_INE, bits, literal_bits(0)) : bits);
        }
    }
}

// Several variables may share a location, which the signature must list only once.
static void read_attributes(translator *state) {
    const binding_list *attributes = &state->stage->attributes;
    uint32_t sizes[ATTRIBUTE_VALUES] = { 0 };
    operand inputs[ATTRIBUTE_VALUES] = { 0 };
    for (size_t i = 0; i < attributes->count; i++) {
        binding attribute = attributes->items[i];
        uint32_t size = registers_of(state, attribute.variable)->size;
        sizes[attribute.slot] = size > sizes[attribute.slot] ? size : sizes[attribute.slot];
    }
    for (size_t i = 0; i < attributes->count; i++) {
        binding attribute = attributes->items[i];
        operand variable = *registers_of(state, attribute.variable);
        component_type type = component_type_of(state->module, pointee_of(state->module, attribute.variable));
        if (!inputs[attribute.slot].size) {
            inputs[attribute.slot] = add_attribute(state->code, attribute.slot, sizes[attribute.slot], type);
        }
        add_move(state->code, variable, components(inputs[attribute.slot], 0, variable.size));
    }
}

static void read_vertex_inputs(translator *state) {
    const linked_stage *stage = state->stage;
    dxbc_code *code = state->code;
    read_attributes(state);
    for (uint32_t i = 0; i < stage->linkage->instance_vectors[STAGE_VERTEX]; i++) {
        state->instance[i] = add_attribute(code, ATTRIBUTE_VALUES + i, 4, COMPONENT_UINT);
    }
    operand vertex_id = find_built_in(state, SpvBuiltInVertexId);
    if (vertex_id.size) {
        signature_entry entry = { "SV_VertexID", 0, make_operand(BANK_INPUT, code->inputs.count, 1),
                                  SYSTEM_VALUE_VERTEX_ID, .type = COMPONENT_UINT };
        add_move(code, vertex_id, add_entry(&code->inputs, entry));
    }
}

static void read_fragment_inputs(translator *state) {
    const stage_linkage *linkage = state->stage->linkage;
    dxbc_code *code = state->code;
    operand position = add_entry(&code->inputs, (signature_entry){ "SV_Position", 0, make_operand(BANK_INPUT, 0, 4),
                                                                   SYSTEM_VALUE_POSITION, COMPONENT_FLOAT,
                                                                   .interpolation = PIXEL_NOPERSPECTIVE });
    pass_varyings(state);
    uint32_t number = linkage->varying_registers;
    for (uint32_t i = 0; i < linkage->instance_vectors[STAGE_FRAGMENT]; i++) {
        state->instance[i] = add_varying(code, number++, 4, COMPONENT_UINT, INTERPOLATE_FLAT);
    }
    operand w = linkage->passes_w ? add_varying(code, number, 1, COMPONENT_FLOAT, 0) : literal_float(1);
    pass_centroid_copies(state);
    operand coordinates = find_built_in(state, SpvBuiltInFragCoord);
    if (coordinates.size) {
        add_move(code, components(coordinates, 0, 3), components(position, 0, 3));
        add_move(code, components(coordinates, 3, 1), COMPUTE(code, OP_DIV, literal_float(1), w));
    }
    operand front_facing = find_built_in(state, SpvBuiltInFrontFacing);
    if (front_facing.size) {
        signature_entry entry = { "SV_IsFrontFace",
                                  0,
                                  make_operand(BANK_INPUT, centroid_register(linkage, MAX_VARYING_REGISTERS) + 1, 1),
                                  SYSTEM_VALUE_FRONT_FACE,
                                  COMPONENT_UINT,
                                  .interpolation = PIXEL_CONSTANT };
        add_move(code, front_facing, COMPUTE(code, OP_INE, add_entry(&code->inputs, entry), literal_bits(0)));
    }
}

void read_inputs(translator *state) {
    const spirv_module *module = state->module;
    bind_uniforms(state);
    for (size_t i = 0; i < module->globals.count; i++) {
        uint32_t variable = module->globals.items[i];
        SpvStorageClass storage = storage_of(module, variable);
        if (module->ids[variable].is_used && storage != SpvStorageClassUniform &&
            storage != SpvStorageClassUniformConstant) {
            declare_variable(state, variable);
        }
    }
    if (state->code->stage == STAGE_VERTEX) {
        read_vertex_inputs(state);
    } else {
        read_fragment_inputs(state);
    }
    unpack_instance(state);
}

// OpenGL's z runs from -w, and Direct3D's from 0. A reversed z runs from 0 already.
static operand clip_z(translator *state, operand clip) {
    uint32_t place = offsetof(frame_block, depth_reversed);
    operand constants = make_operand(BANK_BLOCK, place / UNIFORM_STRIDE, 4);
    constants.array = BLOCK_SLOT_FRAME;
    operand is_reversed = components(constants, place % UNIFORM_STRIDE / UNIFORM_WORD_SIZE, 1);
    operand z = components(clip, 2, 1);
    operand sum = COMPUTE(state->code, OP_ADD, z, components(clip, 3, 1));
    return COMPUTE(state->code, OP_MOVC, is_reversed, z, COMPUTE(state->code, OP_MUL, sum, literal_float(0.5F)));
}

static void write_vertex_outputs(translator *state) {
    const stage_linkage *linkage = state->stage->linkage;
    dxbc_code *code = state->code;
    operand clip = find_built_in(state, SpvBuiltInPosition);
    operand w = components(clip, 3, 1);
    operand z = clip_z(state, clip);
    signature_entry position = { "SV_Position", 0, make_operand(BANK_OUTPUT, 0, 4), SYSTEM_VALUE_POSITION,
                                 .type = COMPONENT_FLOAT };
    add_move(code, add_entry(&code->outputs, position),
             gather(state, (const operand[]){ components(clip, 0, 2), z, w }, 3));
    pass_varyings(state);
    uint32_t number = linkage->varying_registers;
    for (uint32_t i = 0; i < linkage->instance_vectors[STAGE_FRAGMENT]; i++) {
        add_move(code, add_varying(code, number++, 4, COMPONENT_UINT, INTERPOLATE_FLAT), state->instance[i]);
    }
    if (linkage->passes_w) {
        add_move(code, add_varying(code, number, 1, COMPONENT_FLOAT, 0), w);
    }
    pass_centroid_copies(state);
}

static void write_color(translator *state) {
    operand color = *registers_of(state, state->stage->color);
    const operand parts[] = {
        state->stage->output == OUTPUT_COLOR ? components(color, 0, 3) : widened(literal_float(0), 3),
        color.size == 4 ? components(color, 3, 1) : literal_float(1),
    };
    signature_entry target = { "SV_Target", 0, make_operand(BANK_OUTPUT, 0, 4), .type = COMPONENT_FLOAT };
    add_move(state->code, add_entry(&state->code->outputs, target), gather(state, parts, 2));
}

static void write_fragment_outputs(translator *state) {
    dxbc_code *code = state->code;
    if (state->stage->output != OUTPUT_NONE) {
        write_color(state);
    }
    operand depth = find_built_in(state, SpvBuiltInFragDepth);
    if (depth.size) {
        signature_entry entry = { "SV_Depth", 0, make_operand(BANK_DEPTH, UINT32_MAX, 1), .type = COMPONENT_FLOAT };
        add_move(code, add_entry(&code->outputs, entry), depth);
    }
}

void write_outputs(translator *state) {
    if (state->code->stage == STAGE_VERTEX) {
        write_vertex_outputs(state);
    } else {
        write_fragment_outputs(state);
    }
}
