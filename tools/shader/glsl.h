// SPIR-V to the GLSL 330 or GLSL ES 3.00 that the OpenGL back end loads, through SPIRV-Cross.
#pragma once

#include "shader/link.h"

// The code ends with its NUL.
bool glsl_write(const linked_stage *stage, target_platform platform, byte_span *code);
const char *glsl_library_version(arena *memory);
