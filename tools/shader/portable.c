#include "shader/portable.h"

#include "shader/spirv_writer.h"

#include <math.h>
#include <string.h>

// Direct3D defines a lookup's bias only from -16 to 15.99, and Chromium clamps it to this.
static const float MIN_BIAS = -15, MAX_BIAS = 15;

typedef struct {
    spirv_module original;
    buffer words;
    uint32_t next_id;
    uint32_t *zero_of; // for each type, its zero, or 0 if none is needed
    bool *is_stored;   // for each variable, by the code so far
    buffer constants;  // definitions that are added before the first function
    uint32_t functions_import, bool_type;
    uint32_t missing_result; // the type that the present function should return, if it has no `return`; or 0
} rewriter;

#define ADD(out, op, ...) PUT(&(out)->words, op, __VA_ARGS__)

// Rows run downwards on both back ends, and GLSL's run upwards.
static void flip_derivative(rewriter *out, instruction at) {
    uint32_t downwards = out->next_id++;
    ADD(out, SpvOpDPdy, at[1], downwards, at[3]);
    ADD(out, SpvOpFNegate, at[1], at[2], downwards);
}

// GLSL leaves % undefined for negative numbers, and drivers differ. Here it is C's.
static void define_remainder(rewriter *out, instruction at) {
    uint32_t quotient = out->next_id++;
    uint32_t product = out->next_id++;
    ADD(out, SpvOpSDiv, at[1], quotient, at[3], at[4]);
    ADD(out, SpvOpIMul, at[1], product, quotient, at[4]);
    ADD(out, SpvOpISub, at[1], at[2], at[3], product);
}

// pow(-2.0, 2.0) is undefined, yet OpenGL drivers often give 4 where Direct3D gives NaN.
static void define_power(rewriter *out, instruction at) {
    uint32_t magnitude = out->next_id++;
    ADD(out, SpvOpExtInst, at[1], magnitude, at[3], GLSLstd450FAbs, at[5]);
    ADD(out, SpvOpExtInst, at[1], at[2], at[3], GLSLstd450Pow, magnitude, at[6]);
}

// SPIRV-Cross writes a switch that has only a default as a loop, which then catches a `continue` meant for another.
static bool is_switch_with_no_case(instruction at) {
    return op_of(at) == SpvOpSwitch && length_of(at) == 3;
}

static uint32_t zero_of(rewriter *out, uint32_t type) {
    if (!out->zero_of[type]) {
        out->zero_of[type] = out->next_id++;
        PUT(&out->constants, SpvOpConstantNull, type, out->zero_of[type]);
    }
    return out->zero_of[type];
}

static uint32_t add_float(rewriter *out, uint32_t type, float value) {
    uint32_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    PUT(&out->constants, SpvOpConstant, type, out->next_id, bits);
    return out->next_id++;
}

// The index of the word that holds a lookup's bias, or 0.
static uint32_t bias_word(instruction at) {
    SpvOp op = op_of(at);
    bool compares = op == SpvOpImageSampleDrefImplicitLod || op == SpvOpImageSampleProjDrefImplicitLod;
    bool can_have_bias = compares || op == SpvOpImageSampleImplicitLod || op == SpvOpImageSampleProjImplicitLod;
    uint32_t mask_word = 5 + compares;
    bool has_bias = can_have_bias && length_of(at) > mask_word && (at[mask_word] & SpvImageOperandsBiasMask);
    return has_bias ? mask_word + 1 : 0;
}

static uint32_t add_clamped_bias(rewriter *out, uint32_t bias) {
    uint32_t type = out->original.ids[bias].type;
    if (kind_of(&out->original, bias) == SpvOpConstant) {
        float value = 0;
        memcpy(&value, &out->original.ids[bias].definition[3], sizeof value);
        return add_float(out, type, fminf(fmaxf(value, MIN_BIAS), MAX_BIAS));
    }
    uint32_t least = add_float(out, type, MIN_BIAS);
    uint32_t most = add_float(out, type, MAX_BIAS);
    ADD(out, SpvOpExtInst, type, out->next_id, out->functions_import, GLSLstd450FClamp, bias, least, most);
    return out->next_id++;
}

static void clamp_bias(rewriter *out, instruction at) {
    uint32_t word = bias_word(at);
    uint32_t clamped = add_clamped_bias(out, at[word]);
    put_bytes(&out->words, at, word * sizeof *at);
    put_bytes(&out->words, &clamped, sizeof clamped);
    put_bytes(&out->words, at + word + 1, (length_of(at) - word - 1) * sizeof *at);
}

static uint32_t find_missing_result(const spirv_module *module, instruction function) {
    FOR_EACH_IN_FUNCTION(at, module, function[2]) {
        if (op_of(at) == SpvOpReturnValue) {
            return 0;
        }
    }
    return kind_of(module, function[1]) == SpvOpTypeVoid ? 0 : function[1];
}

// glslang drops the `return` of a function that always discards. OpenGL drivers insist on one, and Direct3D runs on
// after a discard and reads the result. So the discard goes inside `if (true)`, and a zero is returned after that.
static void return_after_discard(rewriter *out) {
    if (!out->bool_type) {
        out->bool_type = out->next_id++;
        PUT(&out->constants, SpvOpTypeBool, out->bool_type);
    }
    uint32_t always = out->next_id++;
    uint32_t inside = out->next_id++;
    uint32_t after = out->next_id++;
    uint32_t zero = zero_of(out, out->missing_result);
    PUT(&out->constants, SpvOpConstantTrue, out->bool_type, always);
    ADD(out, SpvOpSelectionMerge, after, SpvSelectionControlMaskNone);
    ADD(out, SpvOpBranchConditional, always, inside, after);
    ADD(out, SpvOpLabel, inside);
    put_instruction(&out->words, SpvOpKill, &zero, 0);
    ADD(out, SpvOpLabel, after);
    ADD(out, SpvOpReturnValue, zero);
}

static bool is_written_output(const spirv_module *module, instruction at) {
    if (op_of(at) != SpvOpVariable || at[3] != SpvStorageClassOutput) {
        return false;
    }
    const spirv_entry *members = module->ids[pointee_of(module, at[2])].members;
    return module->ids[at[2]].is_used && !module->ids[at[2]].is_built_in && !(members && members->is_built_in);
}

// A driver may assume that an output which one path sets has that value on every path.
static void declare_as_zero(rewriter *out, instruction variable) {
    uint32_t zero = out->next_id++;
    ADD(out, SpvOpConstantNull, pointee_of(&out->original, variable[2]), zero);
    ADD(out, SpvOpVariable, variable[1], variable[2], variable[3], zero);
}

// glslang passes each argument in a variable of its own, which it leaves unset for an `out` parameter.
static void clear_out_arguments(rewriter *out, instruction call) {
    for (uint32_t i = 4; i < length_of(call); i++) {
        if (kind_of(&out->original, call[i]) == SpvOpVariable &&
            storage_of(&out->original, call[i]) == SpvStorageClassFunction && !out->is_stored[call[i]]) {
            ADD(out, SpvOpStore, call[i], zero_of(out, pointee_of(&out->original, call[i])));
        }
    }
}

// Everything has full precision, the position alone is invariant, and the one output is the first source of a blend.
static bool is_ignored_qualifier(instruction at) {
    if (op_of(at) != SpvOpDecorate && op_of(at) != SpvOpMemberDecorate) {
        return false;
    }
    uint32_t decoration = at[op_of(at) == SpvOpDecorate ? 2 : 3];
    return decoration == SpvDecorationRelaxedPrecision || decoration == SpvDecorationInvariant ||
           decoration == SpvDecorationIndex;
}

static void prepare_for(rewriter *out, instruction at) {
    if (op_of(at) == SpvOpStore) {
        out->is_stored[at[1]] = true;
    } else if (op_of(at) == SpvOpFunctionCall) {
        clear_out_arguments(out, at);
    } else if (op_of(at) == SpvOpFunction) {
        out->missing_result = find_missing_result(&out->original, at);
    } else if (op_of(at) == SpvOpExtInstImport) {
        out->functions_import = at[1];
    } else if (op_of(at) == SpvOpTypeBool) {
        out->bool_type = at[1];
    }
}

static void rewrite(rewriter *out, instruction at) {
    prepare_for(out, at);
    if (op_of(at) == SpvOpDPdy) {
        flip_derivative(out, at);
    } else if (op_of(at) == SpvOpSMod) {
        define_remainder(out, at);
    } else if (is_function(at, GLSLstd450Pow)) {
        define_power(out, at);
    } else if (is_function(at, GLSLstd450Round)) {
        ADD(out, SpvOpExtInst, at[1], at[2], at[3], GLSLstd450RoundEven, at[5]);
    } else if (bias_word(at)) {
        clamp_bias(out, at);
    } else if (op_of(at) == SpvOpKill && out->missing_result) {
        return_after_discard(out);
    } else if (is_switch_with_no_case(at)) {
        ADD(out, SpvOpSwitch, at[1], at[2], 0, at[2]);
    } else if (op_of(at) == SpvOpReturnValue && kind_of(&out->original, at[1]) == SpvOpUndef) {
        ADD(out, SpvOpReturnValue, zero_of(out, out->original.ids[at[1]].type));
    } else if (is_written_output(&out->original, at)) {
        declare_as_zero(out, at);
    } else if (!is_ignored_qualifier(at)) {
        put_bytes(&out->words, at, length_of(at) * sizeof *at);
    }
}

void make_portable(arena *memory, const uint32_t *words, size_t word_count, spirv_module *result) {
    uint32_t id_count = words[SPIRV_BOUND_WORD];
    rewriter out = { .words.memory = memory,
                     .next_id = id_count,
                     .zero_of = ARENA_NEW(memory, uint32_t, id_count),
                     .is_stored = ARENA_NEW(memory, bool, id_count),
                     .constants.memory = memory };
    spirv_read(memory, words, word_count, &out.original);
    put_bytes(&out.words, words, SPIRV_HEADER_WORDS * sizeof(uint32_t));
    size_t functions_start = 0;
    FOR_EACH_INSTRUCTION(at, &out.original) {
        if (op_of(at) == SpvOpFunction && !functions_start) {
            functions_start = out.words.size;
        }
        rewrite(&out, at);
    }
    buffer whole = { .memory = memory };
    put_bytes(&whole, out.words.data, functions_start);
    put_bytes(&whole, out.constants.data, out.constants.size);
    put_bytes(&whole, out.words.data + functions_start, out.words.size - functions_start);
    uint32_t *rewritten = (uint32_t *)whole.data;
    rewritten[SPIRV_BOUND_WORD] = out.next_id;
    spirv_read(memory, rewritten, whole.size / sizeof *rewritten, result);
}
