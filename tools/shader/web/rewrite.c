#include "shader/web/web.h"

#include "shader/spirv_writer.h"

typedef struct {
    const linked_stage *stage;
    const spirv_module *module;
    buffer declarations, code; // before the first function, and from it on
    buffer selectors;          // functions that are added
    uint32_t next_id;
    uint32_t *selector_of;    // for each type, its function, or 0
    bool *is_continue_target; // for each label
    uint32_t bool_type;
    bool is_in_loop_step, step_needs_statements;
} rewriter;

static bool is_aggregate(const spirv_module *module, uint32_t type) {
    return kind_of(module, type) == SpvOpTypeArray || kind_of(module, type) == SpvOpTypeStruct;
}

// The engine finds the frame block by its name, and SPIRV-Cross needs those of gl_PerVertex and its members.
static bool is_interface_type(const rewriter *out, uint32_t id) {
    const spirv_entry *members = out->module->ids[id].members;
    return (members && members->is_built_in) ||
           (out->stage->frame_block && id == pointee_of(out->module, out->stage->frame_block));
}

// WebGL reserves more words than OpenGL, and lets no function share a built-in one's name, so the user's names all go.
// The varyings that stay get their interpolation back when they are named.
static bool is_dropped(const rewriter *out, instruction at) {
    SpvOp op = op_of(at);
    if (op == SpvOpName || op == SpvOpMemberName) {
        return !is_interface_type(out, at[1]);
    }
    if (op != SpvOpDecorate && op != SpvOpMemberDecorate) {
        return false;
    }
    uint32_t decoration = at[op == SpvOpDecorate ? 2 : 3];
    return decoration == SpvDecorationFlat || decoration == SpvDecorationNoPerspective ||
           decoration == SpvDecorationCentroid ||
           (decoration == SpvDecorationBlock && !is_interface_type(out, at[1])) ||
           (decoration == SpvDecorationLocation && op == SpvOpDecorate && web_is_private(out->stage, at[1]));
}

static void declare(rewriter *out, instruction at) {
    if (is_dropped(out, at)) {
        return;
    }
    size_t start = out->declarations.size;
    put_bytes(&out->declarations, at, length_of(at) * sizeof *at);
    if (op_of(at) == SpvOpVariable && web_is_private(out->stage, at[2])) {
        ((uint32_t *)(out->declarations.data + start))[3] = SpvStorageClassPrivate;
    } else if (op_of(at) == SpvOpTypeBool) {
        out->bool_type = at[1];
    }
}

static uint32_t bool_type(rewriter *out) {
    if (!out->bool_type) {
        out->bool_type = out->next_id++;
        PUT(&out->declarations, SpvOpTypeBool, out->bool_type);
    }
    return out->bool_type;
}

// Leaves the code inside the `if`, and gives the label that is to follow it.
static uint32_t open_if(rewriter *out, buffer *code, uint32_t condition) {
    uint32_t inside = out->next_id++;
    uint32_t after = out->next_id++;
    PUT(code, SpvOpSelectionMerge, after, SpvSelectionControlMaskNone);
    PUT(code, SpvOpBranchConditional, condition, inside, after);
    PUT(code, SpvOpLabel, inside);
    return after;
}

// WebGL has no `?:` for arrays and structs, so a function with an `if` stands in for it.
static uint32_t selector_for(rewriter *out, uint32_t type) {
    if (out->selector_of[type]) {
        return out->selector_of[type];
    }
    uint32_t function = out->selector_of[type] = out->next_id++;
    uint32_t signature = out->next_id++;
    uint32_t condition = out->next_id++;
    uint32_t if_true = out->next_id++;
    uint32_t if_false = out->next_id++;
    buffer *code = &out->selectors;
    PUT(&out->declarations, SpvOpTypeFunction, signature, type, out->bool_type, type, type);
    PUT(code, SpvOpFunction, type, function, SpvFunctionControlMaskNone, signature);
    PUT(code, SpvOpFunctionParameter, out->bool_type, condition);
    PUT(code, SpvOpFunctionParameter, type, if_true);
    PUT(code, SpvOpFunctionParameter, type, if_false);
    uint32_t start = out->next_id++;
    PUT(code, SpvOpLabel, start);
    uint32_t after = open_if(out, code, condition);
    PUT(code, SpvOpReturnValue, if_true);
    PUT(code, SpvOpLabel, after);
    PUT(code, SpvOpReturnValue, if_false);
    put_instruction(code, SpvOpFunctionEnd, &function, 0);
    return function;
}

// SPIRV-Cross joins the statements of a loop's step with commas, which WebGL forbids beside a void call, an array or a
// struct. A step that has a branch is written as statements instead, so it gets an empty `if`.
static void add_empty_branch(rewriter *out) {
    uint32_t type = bool_type(out);
    uint32_t always = out->next_id++;
    PUT(&out->declarations, SpvOpConstantTrue, type, always);
    uint32_t after = open_if(out, &out->code, always);
    PUT(&out->code, SpvOpBranch, after);
    PUT(&out->code, SpvOpLabel, after);
}

static void follow_loop_step(rewriter *out, instruction at) {
    SpvOp op = op_of(at);
    if (op == SpvOpLoopMerge) {
        out->is_continue_target[at[2]] = true;
    } else if (op == SpvOpLabel) {
        out->is_in_loop_step = out->is_continue_target[at[1]];
        out->step_needs_statements = false;
    } else if (op == SpvOpFunctionCall ||
               (op == SpvOpStore && is_aggregate(out->module, out->module->ids[at[2]].type))) {
        out->step_needs_statements = out->is_in_loop_step;
    } else if (op == SpvOpBranch && out->step_needs_statements) {
        add_empty_branch(out);
    }
}

static void translate(rewriter *out, instruction at) {
    follow_loop_step(out, at);
    if (op_of(at) == SpvOpSelect && is_aggregate(out->module, at[1])) {
        PUT(&out->code, SpvOpFunctionCall, at[1], at[2], selector_for(out, at[1]), at[3], at[4], at[5]);
    } else {
        put_bytes(&out->code, at, length_of(at) * sizeof *at);
    }
}

byte_span web_rewrite(const linked_stage *stage) {
    arena *memory = stage->source.context->memory;
    const spirv_module *module = &stage->module;
    rewriter out = {
        .stage = stage,
        .module = module,
        .declarations.memory = memory,
        .code.memory = memory,
        .selectors.memory = memory,
        .next_id = module->id_count,
        .selector_of = ARENA_NEW(memory, uint32_t, module->id_count),
        .is_continue_target = ARENA_NEW(memory, bool, module->id_count),
    };
    put_bytes(&out.declarations, module->words, SPIRV_HEADER_WORDS * sizeof *module->words);
    FOR_EACH_INSTRUCTION(at, module) {
        if (out.code.size || op_of(at) == SpvOpFunction) {
            translate(&out, at);
        } else {
            declare(&out, at);
        }
    }
    put_bytes(&out.declarations, out.code.data, out.code.size);
    put_bytes(&out.declarations, out.selectors.data, out.selectors.size);
    ((uint32_t *)out.declarations.data)[SPIRV_BOUND_WORD] = out.next_id;
    return buffer_span(&out.declarations);
}
