#include "shader/glsl_wrapper.h"

#include "shader/web/web.h"
#include "shader/words.h"

#include <string.h>

#define MAIN_LINE "void main()\n"

const char *glsl_uniform_name(const linked_stage *stage, size_t index) {
    return arena_format(stage->source.context->memory, "kiln_%s%zu", stage_name(stage->source.stage), index);
}

const char *glsl_varying_name(const linked_stage *stage, binding varying) {
    bool is_replaced = stage->source.stage == STAGE_FRAGMENT && varying_is_guarded(stage, varying);
    return arena_format(stage->source.context->memory, is_replaced ? "kiln_guarded%u" : "kiln_varying%u", varying.slot);
}

static uint32_t output_size(const linked_stage *stage) {
    return vector_size(&stage->module, pointee_of(&stage->module, stage->color));
}

// Whether the shader's output becomes an ordinary variable, from which Kiln's main makes the real one.
static bool replaces_output(const linked_stage *stage) {
    return stage->color && (stage->output != OUTPUT_COLOR || output_size(stage) == 3);
}

static void declare_uniform(buffer *out, const linked_stage *stage, size_t index) {
    const effect_uniform *uniform = &stage->linkage->inputs->uniforms[index];
    char type[UNIFORM_TYPE_NAME_SIZE];
    put_format(out, "%s %s; // %s\n", uniform_type_name(uniform->type, type), glsl_uniform_name(stage, index),
               uniform->name);
}

// Unused members stay, to keep the others' places.
static void declare_block(buffer *out, const linked_stage *stage) {
    const effect_interface *inputs = stage->linkage->inputs;
    put_format(out, "layout(std140) uniform %s\n{\n",
               stage->source.stage == STAGE_VERTEX ? GLSL_VERTEX_BLOCK : GLSL_FRAGMENT_BLOCK);
    for (size_t i = 0; i < inputs->uniform_count; i++) {
        if (inputs->uniforms[i].stage == stage->source.stage && !(inputs->uniforms[i].flags & INPUT_IN_INSTANCE)) {
            put_text(out, "    ");
            declare_uniform(out, stage, i);
        }
    }
    put_text(out, "};\n");
}

static void declare_centroid_copy(buffer *out, const linked_stage *stage, binding varying) {
    const char *type = describe_type(out->memory, &stage->module, pointee_of(&stage->module, varying.variable));
    bool is_vertex = stage->source.stage == STAGE_VERTEX;
    put_format(out, "centroid %s %s kiln_centroid%u;\n", is_vertex ? "out" : "in", type, varying.slot);
    if (!is_vertex) {
        put_format(out, "in %s kiln_varying%u;\n", type, varying.slot);
    }
}

static void copy_to_centroid(buffer *out, const linked_stage *stage, binding varying) {
    if (stage->source.stage == STAGE_VERTEX) {
        put_format(out, "    kiln_centroid%u = kiln_varying%u;\n", varying.slot, varying.slot);
    }
}

static void add_extrapolation(buffer *out, const linked_stage *stage, binding varying) {
    uint32_t size = vector_size(&stage->module, pointee_of(&stage->module, varying.variable));
    const char *gap =
        arena_format(out->memory, "kiln_varying%u - kiln_centroid%u * kiln_rescale", varying.slot, varying.slot);
    put_format(out, "    kiln_extrapolation += %.1f * dot(%s, %s);\n", (double)extrapolation_weight(size), gap, gap);
}

static void choose_value(buffer *out, const linked_stage *stage, binding varying) {
    put_format(out, "    %s = kiln_extrapolation > 1.0 ? kiln_centroid%u * kiln_rescale : kiln_varying%u;\n",
               glsl_varying_name(stage, varying), varying.slot, varying.slot);
}

static void put_for_guarded_varyings(buffer *out, const linked_stage *stage,
                                     void (*put)(buffer *out, const linked_stage *stage, binding varying)) {
    for (size_t i = 0; i < stage->varyings.count; i++) {
        if (varying_is_guarded(stage, stage->varyings.items[i])) {
            put(out, stage, stage->varyings.items[i]);
        }
    }
}

static void put_web_header(buffer *out, const linked_stage *stage) {
    // SPIRV-Cross states the precisions too, but only after the header.
    put_text(out, "precision highp float;\nprecision highp int;\n");
    // A browser's tanh can overflow to NaN, and a float's is already 1 at 10.
    put_text(out, "#define tanh(x) tanh(clamp(x, -10.0, 10.0))\n");
    // WebGL has no multisampled textures, so the engine never draws there with its shader that reads one.
    put_text(out, "#define sampler2DMS sampler2D\n");
    // Firefox drops what follows a discard under `if (true)`, and its driver then misses the function's return.
    put_text(out, "bool kiln_true = true;\n");
    web_declare_interface(out, stage);
}

const char *glsl_header(const linked_stage *stage, bool is_web) {
    buffer out = { .memory = stage->source.context->memory };
    if (is_web) {
        put_web_header(&out, stage);
    }
    const uint32_t *vectors = stage->linkage->instance_vectors;
    bool is_vertex = stage->source.stage == STAGE_VERTEX;
    // A depth pre-pass and the pass after it link this with different fragment shaders, and must get the same depths.
    put_text(&out, is_vertex ? "invariant gl_Position;\n" : "");
    if (stage->parameters.count) {
        declare_block(&out, stage);
    }
    for (uint32_t i = 0; is_vertex && i < vectors[STAGE_VERTEX]; i++) {
        put_format(&out, "layout(location = %u) in uvec4 kiln_instance%u;\n", ATTRIBUTE_VALUES + i, i);
    }
    for (uint32_t i = 0; i < vectors[STAGE_FRAGMENT]; i++) {
        put_format(&out, "flat %s uvec4 kiln_passed%u;\n", is_vertex ? "out" : "in", i);
    }
    for (size_t i = 0; i < stage->instance_values.count; i++) {
        declare_uniform(&out, stage, stage->instance_values.items[i].slot);
    }
    put_for_guarded_varyings(&out, stage, declare_centroid_copy);
    if (stage_has_guards(stage)) {
        put_format(&out, "centroid %s float kiln_centroid_one;\n", is_vertex ? "out" : "in");
    }
    return buffer_text(&out);
}

// A constructor turns the bits of an int or a bool into their value by itself.
static void put_unpacking(buffer *out, const linked_stage *stage, size_t index) {
    const effect_uniform *uniform = &stage->linkage->inputs->uniforms[index];
    const char *vector = stage->source.stage == STAGE_VERTEX ? "kiln_instance" : "kiln_passed";
    uniform_type element = uniform->type;
    element.elements = 0;
    char type[UNIFORM_TYPE_NAME_SIZE];
    uint32_t word = uniform->offset / UNIFORM_WORD_SIZE;
    for (size_t i = 0; i < uniform_word_count(uniform->type) / uniform_word_count(element); i++) {
        put_format(out, "    %s", glsl_uniform_name(stage, index));
        if (uniform->type.elements) {
            put_format(out, "[%zu]", i);
        }
        put_format(out, " = %s(", uniform_type_name(element, type));
        for (size_t part = 0; part < uniform_word_count(element); part++, word++) {
            put_format(out, "%s%s(%s%u.%c)", part ? ", " : "", element.scalar == SCALAR_FLOAT ? "uintBitsToFloat" : "",
                       vector, word / 4, "xyzw"[word % 4]);
        }
        put_text(out, ");\n");
    }
}

static void put_output(buffer *out, const linked_stage *stage) {
    bool has_alpha = stage->output != OUTPUT_NONE && output_size(stage) == 4;
    put_format(out, "    kiln_rgba = vec4(%s, %s);\n", stage->output == OUTPUT_COLOR ? GLSL_OUTPUT : "vec3(0.0)",
               has_alpha ? GLSL_OUTPUT ".a" : "1.0");
}

static void put_main(buffer *out, const linked_stage *stage, bool is_web) {
    // WebGL refuses to draw into a colour image with a shader that has no output.
    bool has_own_output = replaces_output(stage) && (stage->output != OUTPUT_NONE || is_web);
    put_text(out, has_own_output ? "layout(location = 0) out vec4 kiln_rgba;\n" : "");
    put_text(out, MAIN_LINE "{\n");
    if (is_web) {
        web_read_inputs(out, stage);
    }
    for (size_t i = 0; i < stage->instance_values.count; i++) {
        put_unpacking(out, stage, stage->instance_values.items[i].slot);
    }
    for (uint32_t i = 0; stage->source.stage == STAGE_VERTEX && i < stage->linkage->instance_vectors[STAGE_FRAGMENT];
         i++) {
        put_format(out, "    kiln_passed%u = kiln_instance%u;\n", i, i);
    }
    if (stage->source.stage == STAGE_FRAGMENT && stage_has_guards(stage)) {
        put_text(out, "    float kiln_extrapolation = 0.0, kiln_rescale = 1.0 / kiln_centroid_one;\n");
        put_for_guarded_varyings(out, stage, add_extrapolation);
        put_for_guarded_varyings(out, stage, choose_value);
    }
    put_text(out, "    kiln_main();\n");
    put_for_guarded_varyings(out, stage, copy_to_centroid);
    if (stage->source.stage == STAGE_VERTEX && stage_has_guards(stage)) {
        put_text(out, "    kiln_centroid_one = max(gl_Position.w, 1.0) / max(gl_Position.w, 1.0);\n");
    }
    if (has_own_output) {
        put_output(out, stage);
    }
    if (is_web) {
        web_write_outputs(out, stage);
    }
    put_text(out, "}\n");
}

static bool declares_parameter(const char *line) {
    return starts_with(line, "uniform ") && !starts_with(line, "uniform sampler") &&
           !starts_with(line, "uniform highp sampler");
}

static bool declares_output(const char *line) {
    return starts_with(line, "out vec") || starts_with(line, "layout(location = 0) out vec");
}

static bool declares_guarded_input(const char *line) {
    return starts_with(line, "in ") && starts_with(skip_word(line + strlen("in ")), " kiln_guarded");
}

byte_span glsl_finish(const linked_stage *stage, bool is_web, const char *translated) {
    buffer out = { .memory = stage->source.context->memory };
    bool is_wrapped = stage->linkage->instance_vectors[stage->source.stage] || replaces_output(stage) ||
                      stage->linkage->guarded_varyings || is_web;
    for (const char *line = translated; *line;) {
        size_t length = strcspn(line, "\n");
        length += line[length] == '\n';
        if (is_wrapped && starts_with(line, MAIN_LINE)) {
            put_text(&out, "void kiln_main()\n");
        } else if (replaces_output(stage) && declares_output(line)) {
            put_format(&out, "vec%u " GLSL_OUTPUT ";\n", output_size(stage));
        } else if (is_web && starts_with(line + strspn(line, " "), "if (true)\n")) {
            put_text(&out, "    if (kiln_true)\n");
        } else if (declares_guarded_input(line)) {
            put_bytes(&out, line + strlen("in "), length - strlen("in "));
        } else if (!declares_parameter(line)) {
            put_bytes(&out, line, length);
        }
        line += length;
    }
    if (is_wrapped) {
        put_main(&out, stage, is_web);
    }
    put_u8(&out, '\0');
    return buffer_span(&out);
}
