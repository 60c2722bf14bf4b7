// A pass's draws as OpenGL calls.
#include "gpu/gl/gl.h"

#include <string.h>

void gl_start_drawing(gpu_device *device) {
    GLuint vertex_array = 0;
    glGenVertexArrays(1, &vertex_array);
    glBindVertexArray(vertex_array);
    for (GLuint location = 0; location < ATTRIBUTE_COUNT; location++) {
        glVertexAttribDivisor(location, INSTANCE_ATTRIBUTES >> location & 1);
    }
    device->enabled_arrays = (1U << ATTRIBUTE_COUNT) - 1; // so that the first draw gives each absent one its value
    device->block_alignment = (size_t)gl_limit(GL_UNIFORM_BUFFER_OFFSET_ALIGNMENT);
    glGenBuffers(1, &device->blocks);
    glGenBuffers(1, &device->constants);
    glBindBufferBase(GL_UNIFORM_BUFFER, BLOCK_SLOT_FRAME, device->constants);
    glEnable(GL_DEPTH_TEST); // turning it off would stop the writing too
}

static void set_enabled(GLenum feature, bool enabled) {
    if (enabled) {
        glEnable(feature);
    } else {
        glDisable(feature);
    }
}

static void set_blending(const gpu_pipeline *pipeline) {
    // For the source and the target: of colour, then of alpha.
    static const GLenum factors[GPU_BLEND_END][4] = {
        [GPU_BLEND_NONE] = { GL_ONE, GL_ZERO, GL_ONE, GL_ZERO },
        [GPU_BLEND_ALPHA] = { GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ONE_MINUS_SRC_ALPHA },
        [GPU_BLEND_PREMULTIPLIED] = { GL_ONE, GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ONE_MINUS_SRC_ALPHA },
        [GPU_BLEND_ADDITIVE] = { GL_SRC_ALPHA, GL_ONE, GL_ZERO, GL_ONE },
        [GPU_BLEND_MULTIPLY] = { GL_DST_COLOR, GL_ZERO, GL_ZERO, GL_ONE },
        [GPU_BLEND_ABSORB] = { GL_ZERO, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE },
    };
    const GLenum *factor = factors[pipeline->blend];
    set_enabled(GL_BLEND, pipeline->blend != GPU_BLEND_NONE);
    glBlendFuncSeparate(factor[0], factor[1], factor[2], factor[3]);
    set_enabled(GL_SAMPLE_ALPHA_TO_COVERAGE, pipeline->alpha_to_coverage);
    GLboolean writes = !pipeline->no_color_write;
    glColorMask(writes, writes, writes, writes);
}

static void set_raster(const gpu_device *device, const gpu_pipeline *pipeline) {
    set_enabled(GL_CULL_FACE, pipeline->cull != GPU_CULL_NONE);
    glCullFace(pipeline->cull == GPU_CULL_FRONT ? GL_FRONT : GL_BACK);
    glFrontFace(pipeline->mirrored ? GL_CCW : GL_CW); // the vertex shader has flipped Y
    if (device->has_depth_clamp) {
        set_enabled(GL_DEPTH_CLAMP, pipeline->depth_clamp);
    }
    set_enabled(GL_POLYGON_OFFSET_FILL, pipeline->depth_bias != 0 || pipeline->slope_bias != 0);
    glPolygonOffset(pipeline->slope_bias, (float)pipeline->depth_bias);
}

static void set_depth_stencil(const gpu_pipeline *pipeline) {
    static const GLenum comparisons[GPU_COMPARISON_END] = {
        [GPU_ALWAYS] = GL_ALWAYS,      [GPU_LESS_EQUAL] = GL_LEQUAL,    [GPU_LESS] = GL_LESS,
        [GPU_EQUAL] = GL_EQUAL,        [GPU_GREATER_EQUAL] = GL_GEQUAL, [GPU_GREATER] = GL_GREATER,
        [GPU_NOT_EQUAL] = GL_NOTEQUAL, [GPU_NEVER] = GL_NEVER,
    };
    static const GLenum operations[GPU_STENCIL_OP_END] = {
        [GPU_STENCIL_KEEP] = GL_KEEP,
        [GPU_STENCIL_ZERO] = GL_ZERO,
        [GPU_STENCIL_REPLACE] = GL_REPLACE,
        [GPU_STENCIL_INCREMENT] = GL_INCR,
        [GPU_STENCIL_DECREMENT] = GL_DECR,
        [GPU_STENCIL_INVERT] = GL_INVERT,
        [GPU_STENCIL_INCREMENT_WRAP] = GL_INCR_WRAP,
        [GPU_STENCIL_DECREMENT_WRAP] = GL_DECR_WRAP,
    };
    const gpu_stencil *stencil = &pipeline->stencil;
    glDepthFunc(comparisons[pipeline->depth_compare]);
    glDepthMask(pipeline->depth_write);
    set_enabled(GL_STENCIL_TEST, gpu_stencil_is_used(stencil));
    if (gpu_stencil_is_used(stencil)) {
        glStencilFunc(comparisons[stencil->compare], stencil->reference, (uint8_t)~stencil->ignored_bits);
        glStencilOp(operations[stencil->fail], operations[stencil->depth_fail], operations[stencil->pass]);
        glStencilMask((uint8_t)~stencil->kept_bits);
    }
}

static void set_pipeline(const gpu_device *device, const gpu_pipeline *pipeline, unsigned changes) {
    if (changes & CHANGE_PROGRAM) {
        glUseProgram(pipeline->program->name);
    }
    if (changes & CHANGE_BLEND) {
        set_blending(pipeline);
    }
    if (changes & CHANGE_DEPTH) {
        set_depth_stencil(pipeline);
    }
    if (changes & CHANGE_RASTER) {
        set_raster(device, pipeline);
    }
}

// A draw that reads an attribute from an array leaves its constant value undefined.
static void use_default(gpu_device *device, GLuint location) {
    device->enabled_arrays &= ~(1U << location);
    glDisableVertexAttribArray(location);
    if (INTEGER_ATTRIBUTES >> location & 1) {
        glVertexAttribI4ui(location, 0, 0, 0, 0);
    } else {
        glVertexAttrib4fv(location, gpu_absent_attributes[location]);
    }
}

static void point_at(GLuint location, const gpu_stream *stream, size_t start) {
    static const GLint sizes[GPU_ATTRIBUTE_FORMAT_END] = {
        [GPU_FLOAT2] = 2, [GPU_FLOAT3] = 3, [GPU_FLOAT4] = 4, [GPU_UNORM8X4] = 4, [GPU_UINT4] = 4
    };
    gpu_attribute_format format = stream->attributes[location].format;
    const void *offset = gl_offset(start + stream->attributes[location].offset);
    if (format == GPU_UINT4) {
        glVertexAttribIPointer(location, sizes[format], GL_UNSIGNED_INT, (GLsizei)stream->stride, offset);
    } else {
        bool bytes = format == GPU_UNORM8X4;
        glVertexAttribPointer(location, sizes[format], bytes ? GL_UNSIGNED_BYTE : GL_FLOAT, bytes,
                              (GLsizei)stream->stride, offset);
    }
}

// `locations` has a bit for each attribute that this stream stands for.
static void bind_stream(gpu_device *device, const gpu_stream *stream, unsigned locations, size_t start) {
    if (stream) {
        glBindBuffer(GL_ARRAY_BUFFER, stream->buffer->name);
    }
    for (GLuint location = 0; location < ATTRIBUTE_COUNT; location++) {
        bool enabled = device->enabled_arrays >> location & 1;
        if (!(locations >> location & 1)) {
            continue;
        }
        if (stream && stream->attributes[location].format != GPU_ABSENT) {
            point_at(location, stream, start);
            glEnableVertexAttribArray(location);
            device->enabled_arrays |= 1U << location;
        } else if (enabled) {
            use_default(device, location);
        }
    }
}

static size_t room_for(const gpu_device *device, byte_span block) {
    return (block.size + device->block_alignment - 1) / device->block_alignment * device->block_alignment;
}

// Copies each block that the pass changes to, in order, or with NULL only measures them.
static size_t gather_blocks(const gpu_device *device, const gpu_pass *pass, uint8_t *destination) {
    const void *held[STAGE_END] = { 0 };
    size_t size = 0;
    for (size_t index = 0; index < pass->draw_count; index++) {
        for (int stage = STAGE_VERTEX; stage < STAGE_END; stage++) {
            byte_span block = pass->draws[index].blocks[stage];
            if (block.size && block.data != held[stage]) {
                held[stage] = block.data;
                if (destination) {
                    memcpy(destination + size, block.data, block.size);
                }
                size += room_for(device, block);
            }
        }
    }
    return size;
}

static bool upload_blocks(gpu_device *device, const gpu_pass *pass, gpu_error *error) {
    glBindBuffer(GL_UNIFORM_BUFFER, device->constants);
    glBufferData(GL_UNIFORM_BUFFER, sizeof *pass->constants, pass->constants, GL_STREAM_DRAW);
    size_t size = gather_blocks(device, pass, NULL);
    if (!ARRAY_RESERVE(device->gathered_blocks, size)) {
        gpu_fail(error, "out of memory");
        return false;
    }
    // Not by mapping: NVIDIA would first wait until the instances, mapped just before, had reached the GPU.
    if (size) {
        gather_blocks(device, pass, device->gathered_blocks.items);
        glBindBuffer(GL_UNIFORM_BUFFER, device->blocks);
        glBufferData(GL_UNIFORM_BUFFER, (GLsizeiptr)size, device->gathered_blocks.items, GL_STREAM_DRAW);
    }
    return true;
}

static void bind_resources(gpu_device *device, const gpu_draw *draw, gpu_changes changes, size_t *block_offset) {
    if (changes.state & CHANGE_VERTICES) {
        bind_stream(device, draw->vertices, ~(unsigned)INSTANCE_ATTRIBUTES, 0);
    }
    // OpenGL 3.3 has no base instance, so the attributes move for every draw.
    bind_stream(device, draw->instances, INSTANCE_ATTRIBUTES, draw->instance_offset);
    if (changes.state & CHANGE_INDICES) {
        glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, draw->elements.buffer->name);
    }
    for (GLuint stage = STAGE_VERTEX; stage < STAGE_END; stage++) {
        if (changes.state & (unsigned)CHANGE_BLOCK << stage) {
            glBindBufferRange(GL_UNIFORM_BUFFER, stage, device->blocks, (GLintptr)*block_offset,
                              (GLsizeiptr)draw->blocks[stage].size);
            *block_offset += room_for(device, draw->blocks[stage]);
        }
    }
    for (GLuint slot = 0; slot < draw->binding_count; slot++) {
        if (changes.bindings >> slot & 1) {
            glActiveTexture(GL_TEXTURE0 + slot);
            glBindTexture(draw->bindings[slot].image->target, draw->bindings[slot].image->name);
            // NVIDIA reads zeros from an image with several samples if its sampler asks for mipmaps.
            glBindSampler(slot, draw->bindings[slot].image->samples > 1 ? 0 : draw->bindings[slot].sampler->name);
        }
    }
}

static void issue(const gpu_draw *draw) {
    static const GLenum modes[GPU_PRIMITIVE_END] = {
        [GPU_TRIANGLES] = GL_TRIANGLES, [GPU_LINES] = GL_LINES, [GPU_POINTS] = GL_POINTS
    };
    const gpu_elements *elements = &draw->elements;
    GLenum mode = modes[draw->pipeline.primitive];
    GLsizei instances = (GLsizei)draw->instance_count;
    if (elements->buffer) {
        glDrawElementsInstanced(mode, (GLsizei)elements->count,
                                elements->index_size == 2 ? GL_UNSIGNED_SHORT : GL_UNSIGNED_INT,
                                gl_offset((size_t)elements->first * elements->index_size), instances);
    } else {
        glDrawArraysInstanced(mode, (GLint)elements->first, (GLsizei)elements->count, instances);
    }
}

static void clear(const gpu_pass *pass) {
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    glDepthMask(GL_TRUE);
    glStencilMask(UINT8_MAX);
    glClearColor(pass->clear_value[0], pass->clear_value[1], pass->clear_value[2], pass->clear_value[3]);
    glClearDepth(pass->reversed_depth ? 0 : 1);
    glClear((pass->clear_color ? GL_COLOR_BUFFER_BIT : 0U) |
            (pass->clear_depth ? GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT : 0U));
}

static void begin(gpu_device *device, const gpu_pass *pass) {
    gl_draw_into(device, pass->color, pass->depth);
    const gpu_image *target = pass->color ? pass->color : pass->depth;
    gpu_rectangle viewport = gpu_viewport_of(pass, target->width, target->height);
    glViewport(viewport.x, viewport.y, viewport.width, viewport.height);
    if (device->capabilities.reversed_depth) {
        gl_set_depth_range(pass->reversed_depth);
    }
    if (pass->clear_color || pass->clear_depth) {
        clear(pass);
    }
}

bool gl_draw(gpu_device *device, const gpu_pass *pass, gpu_error *error) {
    gpu_tracker held = { 0 };
    size_t block_offset = 0;
    for (size_t index = 0; index < pass->draw_count; index++) {
        const gpu_draw *draw = &pass->draws[index];
        gpu_changes changes = gpu_track(&held, draw);
        if (changes.state & CHANGE_PROGRAM && !gpu_finish_program(device, draw->pipeline.program, error)) {
            return false;
        }
        set_pipeline(device, &draw->pipeline, changes.state);
        bind_resources(device, draw, changes, &block_offset);
        issue(draw);
    }
    return true;
}

// Most errors come out in gpu_present: asking for them here would make a threaded driver wait.
bool gpu_submit(gpu_device *device, const gpu_pass *pass, gpu_error *error) {
    if (pass->draw_count && !upload_blocks(device, pass, error)) {
        return false;
    }
    begin(device, pass);
    if (!pass->scissor.width) {
        return gl_draw(device, pass, error);
    }
    glEnable(GL_SCISSOR_TEST);
    glScissor(pass->scissor.x, pass->scissor.y, pass->scissor.width, pass->scissor.height);
    bool issued = gl_draw(device, pass, error);
    glDisable(GL_SCISSOR_TEST); // it would apply to clears and blits too
    return issued;
}
