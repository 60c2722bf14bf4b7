// Compiles a pair of GLSL shaders. Any number of threads may do so at once.
#pragma once

#include "context/context.h"
#include "format/effect.h"

typedef struct {
    const char *name;
    int value;
} shader_macro;

typedef struct {
    const source_file *vertex; // NULL means the standard vertex shader
    const source_file *fragment;
    const source_file *surface; // the hooks for both stages, or NULL
    const shader_macro *macros; // the options, for both stages
    size_t macro_count;
    const char *const *per_object; // a name that is no uniform's is passed over
    size_t per_object_count;
    effect_state state; // decides which variants are needed
    bool must_suit_web; // even if the context does not want code for it
} shader_request;

typedef struct {
    effect_interface inputs; // without what only the effect's source knows: options, usages and default textures
    size_t block_sizes[STAGE_END];
    // For the platforms that the context wants. A variant is empty where it would be the same, or is not needed.
    byte_span code[PLATFORM_END][SHADER_VARIANT_END];
    bool discards, writes_depth;
    bool keeps_shape;                           // its vertex shader is a built-in one, with no hook
    bool is_animated, follows_camera;           // as STATE_ANIMATED and STATE_FOLLOWS_CAMERA
    const char *text[STAGE_END], *surface_text; // with its includes and without comments, before preprocessing
} shader_program;

// Mistakes are reported to the context, and give false. Only the web's limits depend on which platforms it wants.
bool shader_compile(build_context *context, const shader_request *request, shader_program *program);

// Changes whenever one of the compiler libraries does.
const char *shader_library_versions(arena *memory);
