// A shader model 4 program as a list of operations. The numbers of the enumerations are those of the bytecode.
#pragma once

#include "base/buffer.h"
#include "format/shader_interface.h"

enum {
    DXBC_MAX_TEMPORARIES = 4096, // r# and x#[] together
    DXBC_MAX_SIGNATURE = 20,
};

typedef enum {
    OP_ADD = 0x00,
    OP_AND = 0x01,
    OP_BREAK = 0x02,
    OP_BREAKC = 0x03,
    OP_CONTINUE = 0x07,
    OP_DERIV_RTX = 0x0b,
    OP_DERIV_RTY = 0x0c,
    OP_DISCARD = 0x0d,
    OP_DIV = 0x0e,
    OP_DP2 = 0x0f, // dp3 and dp4 follow
    OP_ELSE = 0x12,
    OP_ENDIF = 0x15,
    OP_ENDLOOP = 0x16,
    OP_EQ = 0x18,
    OP_EXP = 0x19,
    OP_FRC = 0x1a,
    OP_FTOI = 0x1b,
    OP_FTOU = 0x1c,
    OP_GE = 0x1d,
    OP_IADD = 0x1e,
    OP_IF = 0x1f,
    OP_IEQ = 0x20,
    OP_IGE = 0x21,
    OP_ILT = 0x22,
    OP_IMAD = 0x23,
    OP_IMAX = 0x24,
    OP_IMIN = 0x25,
    OP_IMUL = 0x26,
    OP_INE = 0x27,
    OP_INEG = 0x28,
    OP_ISHL = 0x29,
    OP_ISHR = 0x2a,
    OP_ITOF = 0x2b,
    OP_LD = 0x2d,
    OP_LD_MS = 0x2e,
    OP_LOG = 0x2f,
    OP_LOOP = 0x30,
    OP_LT = 0x31,
    OP_MAD = 0x32,
    OP_MIN = 0x33,
    OP_MAX = 0x34,
    OP_MOV = 0x36,
    OP_MOVC = 0x37,
    OP_MUL = 0x38,
    OP_NE = 0x39,
    OP_NOP = 0x3a, // is not encoded
    OP_NOT = 0x3b,
    OP_OR = 0x3c,
    OP_RESINFO = 0x3d,
    OP_RET = 0x3e,
    OP_ROUND_NE = 0x40,
    OP_ROUND_NI = 0x41,
    OP_ROUND_PI = 0x42,
    OP_ROUND_Z = 0x43,
    OP_RSQ = 0x44,
    OP_SAMPLE = 0x45,
    OP_SAMPLE_C_LZ = 0x47,
    OP_SAMPLE_L = 0x48,
    OP_SAMPLE_D = 0x49,
    OP_SAMPLE_B = 0x4a,
    OP_SQRT = 0x4b,
    OP_SINCOS = 0x4d,
    OP_UDIV = 0x4e,
    OP_ULT = 0x4f,
    OP_UGE = 0x50,
    OP_UMAX = 0x53,
    OP_UMIN = 0x54,
    OP_USHR = 0x55,
    OP_UTOF = 0x56,
    OP_XOR = 0x57,
} opcode;

// Bits of an operation's first token.
enum {
    CONTROL_IF_NONZERO = 1 << 18,
    CONTROL_RESULT_IS_UINT = 2 << 11,
};

typedef enum {
    BANK_TEMPORARY = 0,
    BANK_INPUT = 1,
    BANK_OUTPUT = 2,
    BANK_INDEXABLE = 3,
    BANK_LITERAL = 4,
    BANK_SAMPLER = 6,
    BANK_TEXTURE = 7,
    BANK_BLOCK = 8, // a constant buffer
    BANK_TABLE = 9, // the immediate constant buffer
    BANK_DEPTH = 12,
    BANK_NULL = 13,
} register_bank;

typedef enum {
    MODIFIER_NEGATE = 1,
    MODIFIER_ABSOLUTE = 2,
} float_modifier;

// A scalar or a vector. As an operation's target, its components follow one another.
typedef struct {
    uint8_t bank, size, modifiers;
    bool is_relative;
    uint32_t array; // which block, or which indexable array
    uint32_t index;
    uint32_t address;  // when relative: the temporary whose x is added to `index`
    uint32_t lanes[4]; // a literal's bits, or else the register's components, from 0 for x
} operand;

typedef struct {
    uint8_t opcode, source_count;
    bool wants_second_result; // of sincos, udiv and imul; the other one is thrown away
    uint32_t controls;
    uint32_t texel_offsets; // an extended token, or 0
    operand target;         // of size 0 if there is none
    operand *sources;
} operation;

// Temporaries that were made together, for one value or variable. They become an x#[] if any is reached by an address.
typedef struct {
    uint32_t first; // of the group that this one is in
    uint32_t count; // this and the next are set in a group's first
    bool is_indexed;
} temporary;

typedef enum {
    SYSTEM_VALUE_NONE = 0,
    SYSTEM_VALUE_POSITION = 1,
    SYSTEM_VALUE_VERTEX_ID = 6,
    SYSTEM_VALUE_FRONT_FACE = 9,
} system_value;

typedef enum {
    COMPONENT_UINT = 1,
    COMPONENT_INT = 2,
    COMPONENT_FLOAT = 3,
} component_type;

typedef enum {
    PIXEL_CONSTANT = 1,
    PIXEL_LINEAR = 2,
    PIXEL_LINEAR_CENTROID = 3,
    PIXEL_NOPERSPECTIVE = 4,
    PIXEL_NOPERSPECTIVE_CENTROID = 5,
} pixel_interpolation;

// An input or an output.
typedef struct {
    const char *semantic;
    uint32_t semantic_index;
    operand place;
    system_value system_value;
    component_type type;
    pixel_interpolation interpolation;
    uint32_t read; // of an input, a bit for each component that the finished code reads
} signature_entry;

typedef struct {
    signature_entry entries[DXBC_MAX_SIGNATURE];
    uint32_t count;
} signature;

typedef struct {
    arena *memory;
    shader_stage stage;
    LIST_OF(operation) operations;
    LIST_OF(temporary) temporaries;
    LIST_OF(uint32_t) array_sizes;
    uint32_t register_count; // the r# that allocate_registers has used
    buffer table;            // four words for each register
    uint32_t block_registers[STAGE_END];
    uint8_t texture_types[MAX_SAMPLER_SLOTS];  // the sampler_type of each t#
    uint8_t sampler_of[MAX_SAMPLER_SLOTS];     // and its s#
    bool sampler_compares[MAX_STAGE_SAMPLERS]; // for each s#
    signature inputs, outputs;
} dxbc_code;

// code.c
operand make_operand(register_bank bank, uint32_t index, uint32_t size);
operand literal_bits(uint32_t bits);
operand literal_float(float value);
// `count` components, starting at `first`.
operand components(operand whole, uint32_t first, uint32_t count);
// A scalar repeated, or a vector as it is.
operand widened(operand value, uint32_t size);
operand with_modifier(operand value, float_modifier modifier);
// Neither may be relative. All literals count as one register.
bool in_one_register(operand first, operand second);
// Gives the index of the first.
uint32_t new_temporaries(dxbc_code *code, uint32_t count);
operand new_temporary(dxbc_code *code, uint32_t size);
// The result is valid until the next one is added.
operation *add_operation(dxbc_code *code, opcode op, operand target, const operand *sources, size_t count);
// Component by component, into a new temporary as wide as the widest source. Scalars are repeated.
operand compute(dxbc_code *code, opcode op, const operand *sources, size_t count);
operand compute_dot(dxbc_code *code, operand left, operand right);
void add_move(dxbc_code *code, operand target, operand source);
void add_control(dxbc_code *code, opcode op);
// An if, a breakc or a discard, which acts when the condition is `when`.
void add_conditional(dxbc_code *code, opcode op, operand condition, bool when);

// At most one argument may add operations itself: compilers evaluate them in different orders.
#define COMPUTE(code, op, ...) \
    compute(code, op, (const operand[]){ __VA_ARGS__ }, sizeof((const operand[]){ __VA_ARGS__ }) / sizeof(operand))

// These finish the code, in this order.
void separate_arrays(dxbc_code *code);                      // registers.c
void simplify(dxbc_code *code);                             // simplify.c
void allocate_registers(dxbc_code *code);                   // registers.c
void encode_program(const dxbc_code *code, buffer *tokens); // encode.c
byte_span make_container(const dxbc_code *code);            // container.c

void drop_dead_code(dxbc_code *code); // dead_code.c

// For each operation, the index of the else, endif or endloop that ends the innermost construct that it is in, or the
// count of operations. An `if` or a `loop` is outside its own construct.
uint32_t *find_scope_ends(const dxbc_code *code); // simplify.c
