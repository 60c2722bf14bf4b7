// A pipeline as Direct3D's state objects, each made when it is first met.
#include "gpu/d3d11/direct3d.h"

#include <string.h>

// The key's entry, whose object is NULL if it is new. NULL when out of memory. A game has few states.
static known_object *find_entry(object_cache *cache, uint64_t first, uint64_t second) {
    for (size_t index = 0; index < cache->count; index++) {
        if (cache->items[index].key[0] == first && cache->items[index].key[1] == second) {
            return &cache->items[index];
        }
    }
    known_object entry = { .key = { first, second } };
    return ARRAY_PUSH(*cache, entry) ? &cache->items[cache->count - 1] : NULL;
}

static HRESULT set_blending(gpu_device *device, const gpu_pipeline *pipeline, bool multisampled) {
    // For the source and the target: of colour, then of alpha.
    static const D3D11_BLEND factors[GPU_BLEND_END][4] = {
        [GPU_BLEND_NONE] = { D3D11_BLEND_ONE, D3D11_BLEND_ZERO, D3D11_BLEND_ONE, D3D11_BLEND_ZERO },
        [GPU_BLEND_ALPHA] = { D3D11_BLEND_SRC_ALPHA, D3D11_BLEND_INV_SRC_ALPHA, D3D11_BLEND_ONE,
                              D3D11_BLEND_INV_SRC_ALPHA },
        [GPU_BLEND_PREMULTIPLIED] = { D3D11_BLEND_ONE, D3D11_BLEND_INV_SRC_ALPHA, D3D11_BLEND_ONE,
                                      D3D11_BLEND_INV_SRC_ALPHA },
        [GPU_BLEND_ADDITIVE] = { D3D11_BLEND_SRC_ALPHA, D3D11_BLEND_ONE, D3D11_BLEND_ZERO, D3D11_BLEND_ONE },
        [GPU_BLEND_MULTIPLY] = { D3D11_BLEND_DEST_COLOR, D3D11_BLEND_ZERO, D3D11_BLEND_ZERO, D3D11_BLEND_ONE },
        [GPU_BLEND_ABSORB] = { D3D11_BLEND_ZERO, D3D11_BLEND_INV_SRC_ALPHA, D3D11_BLEND_ZERO, D3D11_BLEND_ONE },
    };
    const D3D11_BLEND *factor = factors[pipeline->blend];
    // With one sample OpenGL ignores alpha to coverage, where Direct3D would dither.
    D3D11_BLEND_DESC description = { .AlphaToCoverageEnable = pipeline->alpha_to_coverage && multisampled };
    description.RenderTarget[0] = (D3D11_RENDER_TARGET_BLEND_DESC){
        .BlendEnable = pipeline->blend != GPU_BLEND_NONE,
        .SrcBlend = factor[0],
        .DestBlend = factor[1],
        .BlendOp = D3D11_BLEND_OP_ADD,
        .SrcBlendAlpha = factor[2],
        .DestBlendAlpha = factor[3],
        .BlendOpAlpha = D3D11_BLEND_OP_ADD,
        .RenderTargetWriteMask = pipeline->no_color_write ? 0 : D3D11_COLOR_WRITE_ENABLE_ALL,
    };
    uint64_t switches = (uint64_t)(description.AlphaToCoverageEnable << 1 | pipeline->no_color_write);
    known_object *known = find_entry(&device->blend_states, pipeline->blend, switches);
    if (!known) {
        return E_OUTOFMEMORY;
    }
    HRESULT result =
        known->api ? S_OK : ID3D11Device_CreateBlendState(device->api, &description, (ID3D11BlendState **)&known->api);
    ID3D11DeviceContext_OMSetBlendState(device->context, known->api, NULL, D3D11_DEFAULT_SAMPLE_MASK);
    return result;
}

static HRESULT set_depth_stencil(gpu_device *device, const gpu_pipeline *pipeline) {
    static const D3D11_COMPARISON_FUNC comparisons[GPU_COMPARISON_END] = {
        [GPU_ALWAYS] = D3D11_COMPARISON_ALWAYS,
        [GPU_LESS_EQUAL] = D3D11_COMPARISON_LESS_EQUAL,
        [GPU_LESS] = D3D11_COMPARISON_LESS,
        [GPU_EQUAL] = D3D11_COMPARISON_EQUAL,
        [GPU_GREATER_EQUAL] = D3D11_COMPARISON_GREATER_EQUAL,
        [GPU_GREATER] = D3D11_COMPARISON_GREATER,
        [GPU_NOT_EQUAL] = D3D11_COMPARISON_NOT_EQUAL,
        [GPU_NEVER] = D3D11_COMPARISON_NEVER,
    };
    static const D3D11_STENCIL_OP operations[GPU_STENCIL_OP_END] = {
        [GPU_STENCIL_KEEP] = D3D11_STENCIL_OP_KEEP,           [GPU_STENCIL_ZERO] = D3D11_STENCIL_OP_ZERO,
        [GPU_STENCIL_REPLACE] = D3D11_STENCIL_OP_REPLACE,     [GPU_STENCIL_INCREMENT] = D3D11_STENCIL_OP_INCR_SAT,
        [GPU_STENCIL_DECREMENT] = D3D11_STENCIL_OP_DECR_SAT,  [GPU_STENCIL_INVERT] = D3D11_STENCIL_OP_INVERT,
        [GPU_STENCIL_INCREMENT_WRAP] = D3D11_STENCIL_OP_INCR, [GPU_STENCIL_DECREMENT_WRAP] = D3D11_STENCIL_OP_DECR,
    };
    gpu_stencil stencil = pipeline->stencil;
    D3D11_DEPTH_STENCILOP_DESC face = { operations[stencil.fail], operations[stencil.depth_fail],
                                        operations[stencil.pass], comparisons[stencil.compare] };
    D3D11_DEPTH_STENCIL_DESC description = {
        .DepthEnable = TRUE, // turning it off would stop the writing too
        .DepthWriteMask = pipeline->depth_write ? D3D11_DEPTH_WRITE_MASK_ALL : D3D11_DEPTH_WRITE_MASK_ZERO,
        .DepthFunc = comparisons[pipeline->depth_compare],
        .StencilEnable = gpu_stencil_is_used(&stencil),
        .StencilReadMask = (UINT8)~stencil.ignored_bits,
        .StencilWriteMask = (UINT8)~stencil.kept_bits,
        .FrontFace = face,
        .BackFace = face,
    };
    stencil.reference = 0; // it is no part of the state object
    uint64_t stencil_key = 0;
    memcpy(&stencil_key, &stencil, sizeof stencil);
    known_object *known = find_entry(&device->depth_states,
                                     (uint64_t)(pipeline->depth_compare << 1 | pipeline->depth_write), stencil_key);
    if (!known) {
        return E_OUTOFMEMORY;
    }
    HRESULT result = known->api ? S_OK
                                : ID3D11Device_CreateDepthStencilState(device->api, &description,
                                                                       (ID3D11DepthStencilState **)&known->api);
    ID3D11DeviceContext_OMSetDepthStencilState(device->context, known->api, pipeline->stencil.reference);
    return result;
}

static HRESULT set_raster(gpu_device *device, const gpu_pipeline *pipeline, bool multisampled) {
    static const D3D11_CULL_MODE culls[] = {
        [GPU_CULL_NONE] = D3D11_CULL_NONE, [GPU_CULL_BACK] = D3D11_CULL_BACK, [GPU_CULL_FRONT] = D3D11_CULL_FRONT
    };
    D3D11_RASTERIZER_DESC description = {
        .FillMode = D3D11_FILL_SOLID,
        .CullMode = culls[pipeline->cull],
        .FrontCounterClockwise = !pipeline->mirrored,
        .DepthBias = pipeline->depth_bias,
        .SlopeScaledDepthBias = pipeline->slope_bias,
        .DepthClipEnable = !pipeline->depth_clamp,
        .ScissorEnable = TRUE,
        .MultisampleEnable = multisampled,
    };
    uint32_t slope_bits = 0;
    memcpy(&slope_bits, &pipeline->slope_bias, sizeof slope_bits);
    uint64_t switches =
        (uint64_t)(pipeline->cull << 3 | pipeline->mirrored << 2 | pipeline->depth_clamp << 1 | multisampled);
    known_object *known =
        find_entry(&device->raster_states, switches, (uint64_t)slope_bits << 32 | (uint32_t)pipeline->depth_bias);
    if (!known) {
        return E_OUTOFMEMORY;
    }
    HRESULT result = known->api ? S_OK
                                : ID3D11Device_CreateRasterizerState(device->api, &description,
                                                                     (ID3D11RasterizerState **)&known->api);
    ID3D11DeviceContext_RSSetState(device->context, known->api);
    return result;
}

// Each attribute has the input slot of its own number, so that strides and offsets are given when a stream is bound,
// and one layout serves all the streams that have the same formats.
static HRESULT set_layout(gpu_device *device, const gpu_draw *draw) {
    static const DXGI_FORMAT formats[GPU_ATTRIBUTE_FORMAT_END] = {
        [GPU_FLOAT2] = DXGI_FORMAT_R32G32_FLOAT,
        [GPU_FLOAT3] = DXGI_FORMAT_R32G32B32_FLOAT, // the shader sees w = 1
        [GPU_FLOAT4] = DXGI_FORMAT_R32G32B32A32_FLOAT, [GPU_UNORM8X4] = DXGI_FORMAT_R8G8B8A8_UNORM,
        [GPU_UINT4] = DXGI_FORMAT_R32G32B32A32_UINT,
    };
    D3D11_INPUT_ELEMENT_DESC elements[ATTRIBUTE_COUNT];
    uint64_t key = 0;
    for (UINT location = 0; location < ATTRIBUTE_COUNT; location++) {
        bool per_instance = INSTANCE_ATTRIBUTES >> location & 1;
        const gpu_stream *stream = per_instance ? draw->instances : draw->vertices;
        gpu_attribute_format format = stream ? stream->attributes[location].format : GPU_ABSENT;
        key = key * GPU_ATTRIBUTE_FORMAT_END + format;
        UINT step_rate = per_instance;
        // An absent attribute's one value serves every instance. A stride of 0 would do the same, but the first time
        // that Wine meets one, it reads the next attribute from the wrong buffer.
        if (format == GPU_ABSENT) {
            format = INTEGER_ATTRIBUTES >> location & 1 ? GPU_UINT4 : GPU_FLOAT4;
            step_rate = INT32_MAX;
        }
        elements[location] = (D3D11_INPUT_ELEMENT_DESC){
            .SemanticName = "TEXCOORD",
            .SemanticIndex = location,
            .Format = formats[format],
            .InputSlot = location,
            .InputSlotClass = step_rate ? D3D11_INPUT_PER_INSTANCE_DATA : D3D11_INPUT_PER_VERTEX_DATA,
            .InstanceDataStepRate = step_rate,
        };
    }
    byte_span code = draw->pipeline.program->kept.code[STAGE_VERTEX];
    known_object *known = find_entry(&draw->pipeline.program->layouts, key, 0);
    if (!known) {
        return E_OUTOFMEMORY;
    }
    HRESULT result = known->api ? S_OK
                                : ID3D11Device_CreateInputLayout(device->api, elements, ATTRIBUTE_COUNT, code.data,
                                                                 code.size, (ID3D11InputLayout **)&known->api);
    ID3D11DeviceContext_IASetInputLayout(device->context, known->api);
    return result;
}

static bool set_program(gpu_device *device, const gpu_draw *draw, unsigned changes, gpu_error *error) {
    gpu_program *program = draw->pipeline.program;
    if (changes & CHANGE_PROGRAM) {
        if (!gpu_finish_program(device, program, error)) {
            return false;
        }
        ID3D11DeviceContext_VSSetShader(device->context, program->vertex_shader, NULL, 0);
        ID3D11DeviceContext_PSSetShader(device->context, program->pixel_shader, NULL, 0);
    }
    return !(changes & (CHANGE_PROGRAM | CHANGE_VERTICES | CHANGE_INSTANCES)) ||
           d3d_succeeded(device, set_layout(device, draw), "match the vertex shader's inputs", error);
}

bool d3d_set_pipeline(gpu_device *device, const gpu_draw *draw, unsigned changes, bool multisampled, gpu_error *error) {
    static const D3D11_PRIMITIVE_TOPOLOGY topologies[GPU_PRIMITIVE_END] = {
        [GPU_TRIANGLES] = D3D11_PRIMITIVE_TOPOLOGY_TRIANGLELIST,
        [GPU_LINES] = D3D11_PRIMITIVE_TOPOLOGY_LINELIST,
        [GPU_POINTS] = D3D11_PRIMITIVE_TOPOLOGY_POINTLIST,
    };
    const gpu_pipeline *pipeline = &draw->pipeline;
    if (changes & CHANGE_PRIMITIVE) {
        ID3D11DeviceContext_IASetPrimitiveTopology(device->context, topologies[pipeline->primitive]);
    }
    HRESULT result = changes & CHANGE_BLEND ? set_blending(device, pipeline, multisampled) : S_OK;
    if (SUCCEEDED(result) && changes & CHANGE_DEPTH) {
        result = set_depth_stencil(device, pipeline);
    }
    if (SUCCEEDED(result) && changes & (CHANGE_RASTER | CHANGE_PRIMITIVE)) {
        // Direct3D's multisampled lines are 1.4 pixels wide, and OpenGL's are one.
        result = set_raster(device, pipeline, multisampled && pipeline->primitive != GPU_LINES);
    }
    return d3d_succeeded(device, result, "make a pipeline's state", error) && set_program(device, draw, changes, error);
}
