#include "shader/web/web.h"

#include <string.h>

enum {
    MAX_STRUCT_NESTING = 4,
    MAX_PARAMETERS = 255, // Chromium's
};

static bool refuse(const linked_stage *stage, uint32_t id, const char *what, int limit) {
    // glslang follows a function's name with its parameters' types.
    build_context *context = stage->source.context;
    const char *mangled = stage->module.ids[id].name;
    const char *name = arena_copy(context->memory, mangled, strcspn(mangled, "("));
    return report_error(context, source_declaration(&stage->source, name),
                        "'%s' has more than %d %s, which WebGL 2 forbids", name, limit, what);
}

// A type is defined after its parts, so `depths` has theirs.
static uint32_t struct_depth(const spirv_module *module, const uint32_t *depths, uint32_t type) {
    if (kind_of(module, type) == SpvOpTypeArray) {
        return depths[part_type(module, type, 0)];
    }
    uint32_t deepest = 0;
    for (uint32_t i = 0; i < part_count(module, type); i++) {
        uint32_t depth = depths[part_type(module, type, i)];
        deepest = depth > deepest ? depth : deepest;
    }
    return deepest + 1;
}

bool web_check_limits(const linked_stage *stage) {
    const spirv_module *module = &stage->module;
    uint32_t *depths = ARENA_NEW(stage->source.context->memory, uint32_t, module->id_count);
    FOR_EACH_INSTRUCTION(at, module) {
        if (op_of(at) == SpvOpTypeArray || op_of(at) == SpvOpTypeStruct) {
            depths[at[1]] = struct_depth(module, depths, at[1]);
            if (depths[at[1]] > MAX_STRUCT_NESTING) {
                return refuse(stage, at[1], "levels of structs", MAX_STRUCT_NESTING);
            }
        } else if (op_of(at) == SpvOpFunction && length_of(module->ids[at[4]].definition) - 3 > MAX_PARAMETERS) {
            return refuse(stage, at[2], "parameters", MAX_PARAMETERS);
        }
    }
    return true;
}
