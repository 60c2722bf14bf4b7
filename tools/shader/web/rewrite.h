// Changes a stage's SPIR-V so that SPIRV-Cross writes nothing that WebGL 2 forbids.
#pragma once

#include "shader/link.h"

// The result is only for SPIRV-Cross, which takes a variable's storage class from the variable and not from its type.
// Every id keeps its meaning.
byte_span web_rewrite(const linked_stage *stage);
