// What WebGL 2 asks of a stage, beyond what desktop GL does.
#pragma once

#include "shader/link.h"

// Reports the first thing that WebGL 2 refuses and no rewriting mends, at the user's line. It is checked where the web
// is one of the project's platforms.
bool web_check_limits(const linked_stage *stage);

// Changes the SPIR-V so that SPIRV-Cross writes nothing that WebGL 2 forbids. The result is only for SPIRV-Cross, which
// takes a variable's storage class from the variable and not from its type. Every id keeps its meaning.
byte_span web_rewrite(const linked_stage *stage);

// What GLSL ES 3.00 cannot declare as an input or an output becomes a private variable, which Kiln's main copies from
// or to plain ones. That covers structs, blocks, `noperspective`, and two attributes at one location.
bool web_is_private(const linked_stage *stage, uint32_t variable);
// The name that such a variable must have in the translated code.
const char *web_private_name(const linked_stage *stage, uint32_t variable);

// The plain variables.
void web_declare_interface(buffer *out, const linked_stage *stage);
// Statements for before the shader's own main, and for after it.
void web_read_inputs(buffer *out, const linked_stage *stage);
void web_write_outputs(buffer *out, const linked_stage *stage);
