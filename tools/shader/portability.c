#include "shader/portability.h"

enum {
    MAX_VARIABLE_REGISTERS = 1024,
    MAX_ARRAY_REGISTERS = 3840,   // of shader model 4's 4,096; the rest are for what is not in an array
    MAX_NESTING = 60,             // shader model 4 allows 64
    MAX_BRANCHES_IN_A_ROW = 1500, // SPIRV-Cross recurses for each, with 5 kB of the stack, and twice for a loop
    MAX_OPERATIONS = 200000,      // with every call inlined
    INVERSE_OPERATIONS = 200,     // about what a mat4 takes
};

// With all that it calls.
typedef struct {
    bool is_measured;
    size_t operations;
    uint32_t nesting;
} function_size;

// An if, a switch or a loop. glslang puts the block that follows one after all the blocks inside it.
typedef struct {
    uint32_t merge;
    uint32_t continue_target; // of a loop
    bool is_switch;
    uint32_t nesting;         // in its function
    uint32_t branches_passed; // on the way from the function's start to the present place in it
} construct;

typedef struct {
    const linked_stage *stage;
    const spirv_module *module;
    function_size *sizes; // by id
    uint32_t line;        // the last of the user's
    uint32_t array_registers;
    bool writes_position, failed;
} checker;

typedef struct {
    function_size size;
    construct open[MAX_NESTING + 2]; // the first stands for the function itself
    size_t innermost;
    uint32_t calls; // above this one
    bool returns_early;
} function_walk;

static const struct {
    SpvBuiltIn built_in;
    const char *name;
    const char *refusal; // NULL for one that is allowed
} built_ins[] = {
    { SpvBuiltInPosition, "gl_Position", NULL },
    { SpvBuiltInVertexId, "gl_VertexID", NULL },
    { SpvBuiltInFragCoord, "gl_FragCoord", NULL },
    { SpvBuiltInFrontFacing, "gl_FrontFacing", NULL },
    { SpvBuiltInFragDepth, "gl_FragDepth", NULL },
    { SpvBuiltInPointSize, "gl_PointSize", "Direct3D 11 draws every point as one pixel" },
    { SpvBuiltInPointCoord, "gl_PointCoord", "Direct3D 11 draws every point as one pixel" },
    { SpvBuiltInInstanceId, "gl_InstanceID", "the engine batches objects as it sees fit" },
    { SpvBuiltInClipDistance, "gl_ClipDistance", "discard in the fragment shader instead" },
    { SpvBuiltInPrimitiveId, "gl_PrimitiveID", "the mesh builder reorders triangles" },
};

typedef struct {
    uint32_t first, last;
} number_range;

// What both writers translate.
static const number_range portable_operations[] = {
    { SpvOpUndef, SpvOpUndef },
    { SpvOpLine, SpvOpLine },
    { SpvOpFunctionParameter, SpvOpVariable },
    { SpvOpLoad, SpvOpStore },
    { SpvOpAccessChain, SpvOpAccessChain },
    { SpvOpVectorExtractDynamic, SpvOpVectorExtractDynamic },
    { SpvOpVectorShuffle, SpvOpTranspose },
    { SpvOpImageSampleImplicitLod, SpvOpImageFetch },
    { SpvOpImage, SpvOpImage },
    { SpvOpImageQuerySizeLod, SpvOpImageQuerySizeLod },
    { SpvOpConvertFToU, SpvOpConvertUToF },
    { SpvOpBitcast, SpvOpUMod },
    { SpvOpFMod, SpvOpDot },
    { SpvOpAny, SpvOpIsInf },
    { SpvOpLogicalEqual, SpvOpFOrdEqual },
    { SpvOpFUnordNotEqual, SpvOpFOrdLessThan },
    { SpvOpFOrdGreaterThan, SpvOpFOrdGreaterThan },
    { SpvOpFOrdLessThanEqual, SpvOpFOrdLessThanEqual },
    { SpvOpFOrdGreaterThanEqual, SpvOpFOrdGreaterThanEqual },
    { SpvOpShiftRightLogical, SpvOpNot },
    { SpvOpDPdx, SpvOpFwidth },
    { SpvOpPhi, SpvOpUnreachable },
    { SpvOpNoLine, SpvOpNoLine },
};

static const number_range portable_functions[] = {
    { GLSLstd450RoundEven, GLSLstd450FMix },
    { GLSLstd450Step, GLSLstd450SmoothStep },
    { GLSLstd450Length, GLSLstd450Refract },
};

static const function_size *measure_function(checker *state, uint32_t function, uint32_t calls);

static void refuse(checker *state, source_place place, const char *format, ...) __attribute__((format(printf, 3, 4)));

static void refuse(checker *state, source_place place, const char *format, ...) {
    build_context *context = state->stage->source.context;
    if (!state->failed) {
        va_list arguments;
        va_start(arguments, format);
        report_error(context, place, "%s", arena_format_list(context->memory, format, arguments));
        va_end(arguments);
    }
    state->failed = true;
}

static source_place here(const checker *state, const char *word) {
    return source_place_of(&state->stage->source, state->line, word);
}

static bool is_in(const number_range *ranges, size_t size, uint32_t number) {
    for (size_t i = 0; i < size / sizeof *ranges; i++) {
        if (number >= ranges[i].first && number <= ranges[i].last) {
            return true;
        }
    }
    return false;
}

static void check_operation(checker *state, instruction at) {
    const spirv_module *module = state->module;
    if (op_of(at) == SpvOpExtInst ? !is_in(portable_functions, sizeof portable_functions, at[4])
                                  : !is_in(portable_operations, sizeof portable_operations, op_of(at))) {
        refuse(state, here(state, NULL), "this operation is not available on both OpenGL 3.3 and Direct3D 11");
    } else if (op_of(at) == SpvOpImageFetch && length_of(at) > 6 && at[5] == SpvImageOperandsSampleMask &&
               kind_of(module, at[6]) != SpvOpConstant) {
        refuse(state, here(state, "texelFetch"), "shader model 4 needs a sample's number to be a constant");
    }
}

static void check_built_in(checker *state, const spirv_entry *marked) {
    if (!marked->is_built_in) {
        return;
    }
    state->writes_position |= marked->built_in == SpvBuiltInPosition;
    for (size_t i = 0; i < sizeof built_ins / sizeof *built_ins; i++) {
        if (built_ins[i].built_in == marked->built_in) {
            if (built_ins[i].refusal) {
                refuse(state, here(state, built_ins[i].name), "%s is not available: %s", built_ins[i].name,
                       built_ins[i].refusal);
            }
            return;
        }
    }
    refuse(state, here(state, NULL), "this built-in variable is not available on both OpenGL 3.3 and Direct3D 11");
}

// gl_Position and its fellows are members of a block.
static void check_access_chain(checker *state, instruction at) {
    const spirv_module *module = state->module;
    const spirv_entry *members = module->ids[pointee_of(module, at[3])].members;
    check_built_in(state, members ? &members[constant_of(module, at[4])] : &module->ids[at[3]]);
}

static bool holds_array(const spirv_module *module, uint32_t type) {
    for (uint32_t i = 0; kind_of(module, type) == SpvOpTypeStruct && i < part_count(module, type); i++) {
        if (holds_array(module, part_type(module, type, i))) {
            return true;
        }
    }
    return kind_of(module, type) == SpvOpTypeArray;
}

// Gives the registers that it takes.
static uint32_t check_variable(checker *state, uint32_t variable) {
    const spirv_entry *declared = &state->module->ids[variable];
    uint32_t type = pointee_of(state->module, variable);
    uint32_t registers = declared->table ? 0 : register_count(state->module, type);
    const shader_source *source = &state->stage->source;
    if (registers > MAX_VARIABLE_REGISTERS) {
        refuse(state, source_declaration(source, declared->name),
               "an array or a struct may hold at most %d scalars, vectors or matrix columns", MAX_VARIABLE_REGISTERS);
    } else if (holds_array(state->module, type) && (state->array_registers += registers) > MAX_ARRAY_REGISTERS) {
        refuse(state, source_declaration(source, declared->name),
               "a shader's arrays may hold at most %d scalars, vectors or matrix columns in all, with each copy that "
               "a call makes",
               MAX_ARRAY_REGISTERS);
    }
    return registers;
}

static void reach_depth(checker *state, function_walk *walk, uint32_t deeper) {
    uint32_t nesting = walk->open[walk->innermost].nesting + deeper;
    walk->size.nesting = nesting > walk->size.nesting ? nesting : walk->size.nesting;
    if (nesting > MAX_NESTING || walk->calls > MAX_NESTING) {
        refuse(state, here(state, NULL),
               "branches, loops and calls may nest at most %d deep; each 'else if' is a level", MAX_NESTING);
    }
}

static void open_construct(checker *state, function_walk *walk, instruction at) {
    construct opened = {
        .merge = at[1],
        .continue_target = op_of(at) == SpvOpLoopMerge ? at[2] : 0,
        .is_switch = op_of(next_instruction(at)) == SpvOpSwitch,
    };
    // On Direct3D a switch is a loop with ifs in it.
    opened.nesting = walk->open[walk->innermost].nesting + 1 + opened.is_switch;
    opened.branches_passed = walk->open[walk->innermost].branches_passed += opened.continue_target ? 2 : 1;
    if (opened.branches_passed > MAX_BRANCHES_IN_A_ROW) {
        refuse(state, here(state, NULL),
               "a function may have at most %d branches in a row, with two for each loop; move some to another",
               MAX_BRANCHES_IN_A_ROW);
    }
    walk->open[++walk->innermost] = opened;
    reach_depth(state, walk, 0);
}

static void check_branch(checker *state, const function_walk *walk, uint32_t target) {
    uint32_t switches = 0;
    size_t loop = walk->innermost;
    for (; loop > 0 && !walk->open[loop].continue_target; loop--) {
        switches += walk->open[loop].is_switch;
    }
    if (switches > 1 && target == walk->open[loop].continue_target) {
        refuse(state, here(state, "continue"),
               "Mesa's OpenGL drivers get 'continue' wrong in a switch inside a switch; use 'if' for one of them");
    }
}

static void follow_control(checker *state, function_walk *walk, instruction at) {
    SpvOp op = op_of(at);
    if (op == SpvOpSelectionMerge || op == SpvOpLoopMerge) {
        open_construct(state, walk, at);
    } else if (op == SpvOpLabel && at[1] == walk->open[walk->innermost].merge) {
        walk->innermost--;
    } else if (op == SpvOpBranch) {
        check_branch(state, walk, at[1]);
    } else if (op == SpvOpReturn || op == SpvOpReturnValue || op == SpvOpKill) {
        walk->returns_early |= walk->innermost > 0;
    } else if (op == SpvOpFunctionCall) {
        const function_size *callee = measure_function(state, at[3], walk->calls + 1);
        walk->size.operations += 1 + callee->operations;
        reach_depth(state, walk, callee->nesting);
    }
}

// Gives its share of the shader's operations: one for each scalar or vector that it makes.
static size_t check_instruction(checker *state, instruction at) {
    const spirv_module *module = state->module;
    check_operation(state, at);
    switch (op_of(at)) {
    case SpvOpLine:
        state->line = at[2] > state->stage->source.library_lines ? at[2] : state->line;
        return 0;
    case SpvOpVariable:
        return check_variable(state, at[2]);
    case SpvOpAccessChain:
        check_access_chain(state, at);
        return 0;
    case SpvOpLoad:
        check_built_in(state, &module->ids[at[3]]);
        return register_count(module, at[1]) - 1;
    case SpvOpStore:
        check_built_in(state, &module->ids[at[1]]);
        return module->ids[at[1]].table ? 0 : register_count(module, module->ids[at[2]].type) - 1;
    default:
        return is_function(at, GLSLstd450MatrixInverse) ? INVERSE_OPERATIONS : 1;
    }
}

static const function_size *measure_function(checker *state, uint32_t function, uint32_t calls) {
    if (state->sizes[function].is_measured) {
        return &state->sizes[function];
    }
    uint32_t callers_line = state->line;
    function_walk walk = { .size.is_measured = true, .calls = calls };
    reach_depth(state, &walk, 0);
    FOR_EACH_IN_FUNCTION(at, state->module, function) {
        if (state->failed) {
            break;
        }
        walk.size.operations += check_instruction(state, at);
        follow_control(state, &walk, at);
        if (walk.size.operations > MAX_OPERATIONS) {
            refuse(state, here(state, NULL), "the shader has more than %d operations, once every call is inlined",
                   MAX_OPERATIONS);
        }
    }
    walk.size.nesting += walk.returns_early; // on Direct3D its code goes in a loop, which a return breaks out of
    state->line = callers_line;
    state->sizes[function] = walk.size;
    return &state->sizes[function];
}

bool check_portability(const linked_stage *stage) {
    const spirv_module *module = &stage->module;
    checker state = {
        .stage = stage,
        .module = module,
        .sizes = ARENA_NEW(stage->source.context->memory, function_size, module->id_count),
    };
    for (size_t i = 0; i < module->globals.count; i++) {
        uint32_t variable = module->globals.items[i];
        SpvStorageClass storage = storage_of(module, variable);
        if (module->ids[variable].is_used && (storage == SpvStorageClassPrivate || storage == SpvStorageClassOutput)) {
            check_variable(&state, variable);
        }
    }
    measure_function(&state, module->entry_point, 0);
    if (stage->source.stage == STAGE_VERTEX && !state.writes_position) {
        refuse(&state, source_declaration(&stage->source, "main"), "the vertex shader never writes gl_Position");
    }
    return !state.failed;
}
