// The GLSL that is built into `kiln`, from tools/shader/glsl/.
//
// A shader gets only the top-level declarations that it names, and those that they name in turn, so it pays for no
// others. They are added after its own text has been preprocessed, so its macros cannot reach into them.
//
// Its parameters are const where they can be, since glslang copies every other argument into a variable of its own.
#pragma once

#include "shader/declarations.h"
#include "shader/options.h"

const source_file *library_default_vertex_shader(void);

// Makes the text that is compiled: what `users` needs of the library, then its own preprocessed lines. A peeled
// variant ends with a main that also calls kiln_peel, and the vertex stage of a lit effect with one that sets
// kiln_chart.
bool library_complete(const shader_source *users, shader_variant variant, bool is_lit, const macro_list *macros,
                      shader_source *whole);

// For hints: all that a stage with no options can get from the library.
const declaration_index *library_declarations(build_context *context, shader_stage stage);
