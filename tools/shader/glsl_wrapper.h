// What Kiln adds around the GLSL that SPIRV-Cross writes: the block that loose uniforms move into, the instance's
// words, guarded varyings, and the output of a stage that writes more or less than the shader does.
#pragma once

#include "shader/link.h"

// The names that the variables must have in that GLSL.
const char *glsl_uniform_name(const linked_stage *stage, size_t index);
const char *glsl_varying_name(const linked_stage *stage, binding varying);
#define GLSL_OUTPUT "kiln_output"

// Declarations that go before the translated code.
const char *glsl_header(const linked_stage *stage, bool is_web);

// Drops the declarations that the header replaces, and adds a main that fills its variables. The result has its NUL.
byte_span glsl_finish(const linked_stage *stage, bool is_web, const char *translated);
