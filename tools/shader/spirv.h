// An index over the SPIR-V that glslang has just made, which is trusted to be well formed.
#pragma once

#include "base/arena.h"
#include "format/uniform.h"

#include <spirv_cross/GLSL.std.450.h>
#include <spirv_cross/spirv.h>
#include <stdbool.h>
#include <stdint.h>

enum {
    SPIRV_HEADER_WORDS = 5,
    SPIRV_BOUND_WORD = 3, // of the header: one more than the highest id
};

// The first of an instruction's words, which holds its length and its operation.
typedef const uint32_t *instruction;

typedef enum {
    INTERPOLATE_FLAT = 1,
    INTERPOLATE_LINEAR = 2,
    INTERPOLATE_CENTROID = 4,
} interpolation_flags;

// What is known of an id, or of a struct's member.
typedef struct spirv_entry {
    instruction definition;
    uint32_t type;    // of a value
    const char *name; // never NULL
    struct spirv_entry *members;
    uint32_t location, offset, built_in, interpolation;
    bool has_location, is_built_in, is_block;
    bool is_used;   // a variable that some function's code names
    uint32_t table; // the constant that a variable always holds, if find_tables has found one
} spirv_entry;

typedef struct {
    const uint32_t *words, *end;
    spirv_entry *ids;
    uint32_t id_count, entry_point;
    LIST_OF(uint32_t) globals; // variables
    bool discards, writes_depth;
} spirv_module;

// The module borrows the words.
void spirv_read(arena *memory, const uint32_t *words, size_t word_count, spirv_module *module);

static inline SpvOp op_of(instruction at) {
    return (SpvOp)(*at & SpvOpCodeMask);
}

static inline uint32_t length_of(instruction at) {
    return *at >> SpvWordCountShift;
}

static inline instruction next_instruction(instruction at) {
    return at + length_of(at);
}

static inline bool is_function(instruction at, enum GLSLstd450 function) {
    return op_of(at) == SpvOpExtInst && at[4] == function;
}

#define FOR_EACH_INSTRUCTION(at, module) \
    for (instruction at = (module)->words + SPIRV_HEADER_WORDS; (at) < (module)->end; (at) += length_of(at))

// From a function's parameters to its last instruction.
#define FOR_EACH_IN_FUNCTION(at, module, function)                                                             \
    for (instruction at = next_instruction((module)->ids[function].definition); op_of(at) != SpvOpFunctionEnd; \
         (at) = next_instruction(at))

// The operation that defines an id, such as SpvOpTypeVector.
SpvOp kind_of(const spirv_module *module, uint32_t id);
// The bits of a scalar constant.
uint32_t constant_of(const spirv_module *module, uint32_t id);
SpvStorageClass storage_of(const spirv_module *module, uint32_t pointer);
// The type that a variable or another pointer points to.
uint32_t pointee_of(const spirv_module *module, uint32_t pointer);

// A type's parts are its components, columns, elements or members. A scalar has none.
uint32_t part_count(const spirv_module *module, uint32_t type);
uint32_t part_type(const spirv_module *module, uint32_t type, uint32_t index);
// 1 for a scalar, the components of a vector, and 0 for any other type.
uint32_t vector_size(const spirv_module *module, uint32_t type);
// As vector_size, but 0 unless it is made of floats.
uint32_t float_count_of(const spirv_module *module, uint32_t type);
// How many scalars and vectors a type is made of. It saturates.
uint32_t register_count(const spirv_module *module, uint32_t type);
// Of a scalar, a vector, a matrix or an array of them; SCALAR_END for any other type.
scalar_type scalar_type_of(const spirv_module *module, uint32_t type);
// As GLSL spells it, with a struct's members.
const char *describe_type(arena *memory, const spirv_module *module, uint32_t type);
