// What GLSL ES 3.00 cannot declare as an input or an output becomes a private variable, which Kiln's main copies from
// or to plain ones. That covers structs, blocks, `noperspective`, and two attributes at one location.
#pragma once

#include "shader/link.h"

bool web_is_private(const linked_stage *stage, uint32_t variable);
// The name that such a variable must have in the translated code.
const char *web_private_name(const linked_stage *stage, uint32_t variable);

// The plain variables.
void web_declare_interface(buffer *out, const linked_stage *stage);
// Statements for before the shader's own main, and for after it.
void web_read_inputs(buffer *out, const linked_stage *stage);
void web_write_outputs(buffer *out, const linked_stage *stage);
