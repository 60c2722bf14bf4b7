// A pass's draws as Direct3D calls.
#include "gpu/d3d11/direct3d.h"

#include <assert.h>
#include <string.h>

enum {
    REGISTER_SIZE = 16
};

_Static_assert(sizeof(frame_block) % REGISTER_SIZE == 0, "a constant buffer is made of whole registers");

bool d3d_start_drawing(gpu_device *device, gpu_error *error) {
    byte_span absent = { (const uint8_t *)gpu_absent_attributes, sizeof gpu_absent_attributes };
    device->absent_attributes.use = D3D11_BIND_VERTEX_BUFFER;
    device->constants.use = D3D11_BIND_CONSTANT_BUFFER;
    if (!d3d_allocate_buffer(device, &device->absent_attributes, absent, error) ||
        !d3d_allocate_buffer(device, &device->constants, (byte_span){ .size = sizeof(frame_block) }, error)) {
        return false;
    }
    ID3D11DeviceContext_VSSetConstantBuffers(device->context, BLOCK_SLOT_FRAME, 1, &device->constants.api);
    ID3D11DeviceContext_PSSetConstantBuffers(device->context, BLOCK_SLOT_FRAME, 1, &device->constants.api);
    return true;
}

void d3d_stop_drawing(gpu_device *device) {
    d3d_empty_cache(&device->blend_states);
    d3d_empty_cache(&device->depth_states);
    d3d_empty_cache(&device->raster_states);
    for (int stage = STAGE_VERTEX; stage < STAGE_END; stage++) {
        for (size_t index = 0; index < BLOCK_SIZE_CLASSES; index++) {
            d3d_release(device->blocks[stage][index].api);
        }
    }
    d3d_release(device->constants.api);
    d3d_release(device->absent_attributes.api);
}

static bool upload(gpu_device *device, gpu_buffer *buffer, const void *bytes, size_t size, gpu_error *error) {
    void *mapped = gpu_map_buffer(device, buffer, size, error);
    if (mapped) {
        memcpy(mapped, bytes, size);
        gpu_unmap_buffer(device, buffer);
    }
    return mapped;
}

// Feature level 10 cannot bind part of a constant buffer, so one of about the right size is written anew for each
// block.
static bool set_block(gpu_device *device, UINT stage, byte_span block, gpu_error *error) {
    size_t size_class = 0;
    while ((size_t)REGISTER_SIZE << size_class < block.size) {
        size_class++;
    }
    gpu_buffer *buffer = &device->blocks[stage][size_class];
    buffer->use = D3D11_BIND_CONSTANT_BUFFER;
    byte_span room = { .size = (size_t)REGISTER_SIZE << size_class };
    if ((!buffer->api && !d3d_allocate_buffer(device, buffer, room, error)) ||
        !upload(device, buffer, block.data, block.size, error)) {
        return false;
    }
    if (stage == STAGE_VERTEX) {
        ID3D11DeviceContext_VSSetConstantBuffers(device->context, stage, 1, &buffer->api);
    } else {
        ID3D11DeviceContext_PSSetConstantBuffers(device->context, stage, 1, &buffer->api);
    }
    return true;
}

static void set_streams(gpu_device *device, const gpu_draw *draw) {
    ID3D11Buffer *buffers[ATTRIBUTE_COUNT];
    UINT strides[ATTRIBUTE_COUNT], offsets[ATTRIBUTE_COUNT];
    for (UINT location = 0; location < ATTRIBUTE_COUNT; location++) {
        bool per_instance = INSTANCE_ATTRIBUTES >> location & 1;
        const gpu_stream *stream = per_instance ? draw->instances : draw->vertices;
        if (stream && stream->attributes[location].format != GPU_ABSENT) {
            buffers[location] = stream->buffer->api;
            strides[location] = stream->stride;
            offsets[location] = stream->attributes[location].offset + (per_instance ? draw->instance_offset : 0);
        } else {
            buffers[location] = device->absent_attributes.api;
            strides[location] = sizeof *gpu_absent_attributes;
            offsets[location] = location * (UINT)sizeof *gpu_absent_attributes;
        }
    }
    ID3D11DeviceContext_IASetVertexBuffers(device->context, 0, ATTRIBUTE_COUNT, buffers, strides, offsets);
}

// A texture's register is its slot. A stage has fewer sampler registers than there are slots, so it packs its own.
static void set_textures(ID3D11DeviceContext *context, const gpu_draw *draw, gpu_changes changes) {
    for (UINT slot = 0; slot < draw->binding_count; slot++) {
        if (changes.bindings >> slot & 1) {
            ID3D11DeviceContext_VSSetShaderResources(context, slot, 1, &draw->bindings[slot].image->sampled);
            ID3D11DeviceContext_PSSetShaderResources(context, slot, 1, &draw->bindings[slot].image->sampled);
        }
    }
    const uint32_t *slots = draw->pipeline.program->kept.slots;
    for (int stage = STAGE_VERTEX; stage < STAGE_END; stage++) {
        uint32_t used = slots[STAGE_VERTEX] | slots[STAGE_FRAGMENT] ? slots[stage] : (1U << GPU_STAGE_SAMPLERS) - 1;
        ID3D11SamplerState *samplers[GPU_STAGE_SAMPLERS];
        UINT count = 0;
        for (UINT slot = 0; slot < draw->binding_count && count < GPU_STAGE_SAMPLERS; slot++) {
            if (used >> slot & 1) {
                samplers[count++] = draw->bindings[slot].image ? draw->bindings[slot].sampler->api : NULL;
            }
        }
        if (count && stage == STAGE_VERTEX) {
            ID3D11DeviceContext_VSSetSamplers(context, 0, count, samplers);
        } else if (count) {
            ID3D11DeviceContext_PSSetSamplers(context, 0, count, samplers);
        }
    }
}

static bool set_resources(gpu_device *device, const gpu_draw *draw, gpu_changes changes, gpu_error *error) {
    ID3D11DeviceContext *context = device->context;
    set_streams(device, draw);
    if (changes.state & CHANGE_INDICES) {
        DXGI_FORMAT format = draw->elements.index_size == 2 ? DXGI_FORMAT_R16_UINT : DXGI_FORMAT_R32_UINT;
        ID3D11DeviceContext_IASetIndexBuffer(context, draw->elements.buffer->api, format, 0);
    }
    if (changes.bindings || changes.state & CHANGE_PROGRAM) {
        set_textures(context, draw, changes);
    }
    for (UINT stage = STAGE_VERTEX; stage < STAGE_END; stage++) {
        if (changes.state & (unsigned)CHANGE_BLOCK << stage && !set_block(device, stage, draw->blocks[stage], error)) {
            return false;
        }
    }
    return true;
}

static void issue(ID3D11DeviceContext *context, const gpu_draw *draw) {
    const gpu_elements *elements = &draw->elements;
    if (elements->buffer) {
        ID3D11DeviceContext_DrawIndexedInstanced(context, elements->count, draw->instance_count, elements->first, 0, 0);
    } else {
        ID3D11DeviceContext_DrawInstanced(context, elements->count, draw->instance_count, elements->first, 0);
    }
}

static void begin(ID3D11DeviceContext *context, const gpu_pass *pass, const gpu_image *target) {
    // An image that an earlier pass sampled may be this one's target.
    static ID3D11ShaderResourceView *const nothing[GPU_MAX_BINDINGS];
    ID3D11DeviceContext_VSSetShaderResources(context, 0, GPU_MAX_BINDINGS, nothing);
    ID3D11DeviceContext_PSSetShaderResources(context, 0, GPU_MAX_BINDINGS, nothing);
    ID3D11RenderTargetView *color = pass->color ? pass->color->color_view : NULL;
    ID3D11DepthStencilView *depth = pass->depth ? pass->depth->depth_view : NULL;
    ID3D11DeviceContext_OMSetRenderTargets(context, color ? 1 : 0, &color, depth);
    gpu_rectangle part = gpu_viewport_of(pass, (int)target->width, (int)target->height);
    D3D11_VIEWPORT viewport = { (float)part.x, (float)part.y, (float)part.width, (float)part.height, 0, 1 };
    ID3D11DeviceContext_RSSetViewports(context, 1, &viewport);
    part = pass->scissor.width ? pass->scissor : part;
    D3D11_RECT scissor = { part.x, part.y, part.x + part.width, part.y + part.height };
    ID3D11DeviceContext_RSSetScissorRects(context, 1, &scissor);
    if (pass->clear_color) {
        ID3D11DeviceContext_ClearRenderTargetView(context, color, pass->clear_value);
    }
    if (pass->clear_depth) {
        ID3D11DeviceContext_ClearDepthStencilView(context, depth, D3D11_CLEAR_DEPTH | D3D11_CLEAR_STENCIL,
                                                  pass->reversed_depth ? 0 : 1, 0);
    }
}

bool gpu_submit(gpu_device *device, const gpu_pass *pass, gpu_error *error) {
    if (pass->constants && !upload(device, &device->constants, pass->constants, sizeof *pass->constants, error)) {
        return false;
    }
    gpu_image *target = pass->color ? pass->color : pass->depth;
    assert(target);
    target->revision = ++device->last_revision;
    begin(device->context, pass, target);
    gpu_tracker held = { 0 };
    for (size_t index = 0; index < pass->draw_count; index++) {
        const gpu_draw *draw = &pass->draws[index];
        gpu_changes changes = gpu_track(&held, draw);
        if (!d3d_set_pipeline(device, draw, changes.state, target->samples > 1, error) ||
            !set_resources(device, draw, changes, error)) {
            return false;
        }
        issue(device->context, draw);
    }
    return true;
}
