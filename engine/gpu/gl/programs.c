// Stored GLSL as OpenGL programs.
#include "gpu/gl/gl.h"

#include <stdio.h>
#include <stdlib.h>

static GLuint attach_stage(GLuint program, shader_stage stage, byte_span code) {
    GLuint shader = glCreateShader(stage == STAGE_VERTEX ? GL_VERTEX_SHADER : GL_FRAGMENT_SHADER);
    const char *empty = IS_WEBGL ? "#version 300 es\nvoid main() {}\n" : "#version 330 core\nvoid main() {}\n";
    const char *source = code.size ? (const char *)code.data : empty;
    glShaderSource(shader, 1, &source, NULL);
    glCompileShader(shader);
    glAttachShader(program, shader);
    return shader;
}

static bool has_compiled(GLuint shader, const char *stage, gpu_error *error) {
    GLint compiled = 0;
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    if (!compiled) {
        gpu_error log = { "" };
        glGetShaderInfoLog(shader, sizeof log.text, NULL, log.text);
        gpu_fail(error, "the graphics driver refused the %s shader: %s", stage, log.text);
    }
    return compiled;
}

static bool has_linked(const gpu_program *program, gpu_error *error) {
    GLint linked = 0;
    glGetProgramiv(program->name, GL_LINK_STATUS, &linked);
    if (!linked && has_compiled(program->shaders[STAGE_VERTEX], "vertex", error) &&
        has_compiled(program->shaders[STAGE_FRAGMENT], "fragment", error)) {
        gpu_error log = { "" };
        glGetProgramInfoLog(program->name, sizeof log.text, NULL, log.text);
        gpu_fail(error, "the graphics driver cannot link the shaders: %s", log.text);
    }
    return linked;
}

static void assign_block(GLuint program, const char *name, GLuint slot) {
    GLuint index = glGetUniformBlockIndex(program, name);
    if (index != GL_INVALID_INDEX) {
        glUniformBlockBinding(program, index, slot);
    }
}

static bool assign_slots(GLuint program, gpu_error *error) {
    assign_block(program, GLSL_FRAME_BLOCK, BLOCK_SLOT_FRAME);
    assign_block(program, GLSL_VERTEX_BLOCK, STAGE_VERTEX);
    assign_block(program, GLSL_FRAGMENT_BLOCK, STAGE_FRAGMENT);
    glUseProgram(program);
    for (int slot = 0; slot < GPU_MAX_BINDINGS; slot++) {
        char name[32];
        snprintf(name, sizeof name, GLSL_SAMPLER_FORMAT, slot);
        GLint location = glGetUniformLocation(program, name);
        if (location >= 0) {
            glUniform1i(location, slot);
        }
    }
    return gl_check("make the effect", error);
}

// Nothing is asked of the driver here, which leaves it free to compile in the background.
bool gpu_start_program(gpu_device *device, gpu_program *program) {
    if (program->name) {
        return false;
    }
    program->name = glCreateProgram();
    if (!IS_WEBGL && device->cache_folder) {
        program->is_from_cache = gl_load_cached_program(device, program);
        if (program->is_from_cache) {
            return true;
        }
        glProgramParameteri(program->name, GL_PROGRAM_BINARY_RETRIEVABLE_HINT, GL_TRUE);
    }
    for (shader_stage stage = STAGE_VERTEX; stage < STAGE_END; stage++) {
        program->shaders[stage] = attach_stage(program->name, stage, program->kept.code[stage]);
    }
    glLinkProgram(program->name);
    return true;
}

bool gpu_program_is_started(const gpu_program *program) {
    return program->name != 0;
}

bool gpu_program_is_ready(const gpu_device *device, const gpu_program *program) {
    GLint is_complete = GL_TRUE;
    if (device->compiles_in_parallel && !program->is_finished) {
        glGetProgramiv(program->name, GL_COMPLETION_STATUS_KHR, &is_complete);
    }
    return is_complete;
}

bool gpu_finish_program(gpu_device *device, gpu_program *program, gpu_error *error) {
    if (!program->is_finished) {
        gpu_start_program(device, program);
        program->is_finished = has_linked(program, error) && assign_slots(program->name, error);
        if (!IS_WEBGL && program->is_finished && device->cache_folder && !program->is_from_cache) {
            gl_save_cached_program(device, program);
        }
    }
    return program->is_finished;
}

gpu_program *gpu_create_program(gpu_device *device, const gpu_program_descriptor *descriptor, gpu_error *error) {
    gpu_program *program = gpu_allocate(sizeof *program, error);
    if (program && (program->code_memory = gpu_keep_code(descriptor, &program->kept, error))) {
        return program;
    }
    gpu_destroy_program(device, program);
    return NULL;
}

void gpu_destroy_program(gpu_device *device, gpu_program *program) {
    (void)device;
    if (program) {
        glDeleteProgram(program->name);
        // Not sooner, since Emscripten forgets a deleted shader, whose log a failure needs.
        for (shader_stage stage = STAGE_VERTEX; stage < STAGE_END; stage++) {
            glDeleteShader(program->shaders[stage]);
        }
        free(program->code_memory);
        free(program);
    }
}
