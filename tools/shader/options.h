// The macros that a shader is compiled with.
#pragma once

#include "shader/shader.h"
#include "shader/source.h"

typedef LIST_OF(shader_macro) macro_list;

// Such as KILN_DEFORMED. For a plain variant it is that of the stage.
const char *variant_macro(shader_variant variant);

// The effect's options, and the macros for the stage, the variant and the blend mode.
macro_list macros_for(arena *memory, const shader_request *request, shader_variant variant);

void macros_add_flag(arena *memory, macro_list *macros, const char *name, bool is_defined);

// Gives lines of #define. Unless `only_in` is NULL, they are for just the macros that this text names.
const char *macros_define(arena *memory, const macro_list *macros, const char *only_in);

// Finds tests of an option that the preprocessor would take in silence, though they cannot mean what they say.
bool check_option_tests(shader_source *source, const shader_request *request);
