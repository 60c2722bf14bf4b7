// A shadow map as a grid of square blocks, so that a caster which moves redraws only the part that it covers.
#pragma once

#include "render/camera.h"

enum {
    MAX_BLOCKS_ACROSS = 16
};

// Columns and rows, from the top left. The last of each is included.
typedef struct {
    int left, top, right, bottom;
} block_range;

typedef struct {
    const render_viewpoint *viewpoint; // whose projection is symmetric
    int across;
    float margin;                      // two texels, in clip space, for lines and for rounding
    uint32_t dirty[MAX_BLOCKS_ACROSS]; // by row, a bit for each block that is to be drawn again
} block_grid;

static inline uint32_t block_columns(block_range range) {
    return (2U << range.right) - (1U << range.left);
}

// The blocks that a box along the world's axes can cover.
static inline block_range blocks_under(const block_grid *grid, float4 center, float4 reach) {
    static const float4 outwards = { -1, -1, 1, 1 };
    const float *projection = grid->viewpoint->projection;
    float4 columns[4];
    memcpy(columns, grid->viewpoint->view, sizeof columns);
    reach += 1e-6F * magnitude_of(center);
    float4 place = columns[0] * center[0] + columns[1] * center[1] + columns[2] * center[2] + columns[3];
    float4 spread =
        magnitude_of(columns[0]) * reach[0] + magnitude_of(columns[1]) * reach[1] + magnitude_of(columns[2]) * reach[2];
    // How far each of the four edges lies outwards from the middle of the map.
    float4 edges = (float4){ spread[0] - place[0], spread[1] + place[1], spread[0] + place[0], spread[1] - place[1] } *
                   (float4){ projection[0], projection[5], projection[0], projection[5] };
    if (projection[15] == 0) {
        float4 depths = lanes_choose(edges > 0, (float4){ 0 } - spread[2], (float4){ 0 } + spread[2]) - place[2];
        edges /= greatest_of((float4){ 0 } + 1e-9F, depths);
    }
    float4 blocks = ((edges + grid->margin) * outwards + 1) * ((float)grid->across / 2);
    // In this order, a number that is not one becomes 0.
    blocks = least_of((float4){ 0 } + (float)(grid->across - 1), greatest_of((float4){ 0 }, blocks));
    return (block_range){ (int)blocks[0], (int)blocks[1], (int)blocks[2], (int)blocks[3] };
}

static inline bool blocks_dirty_under(const block_grid *grid, float4 center, float4 reach) {
    block_range range = blocks_under(grid, center, reach);
    uint32_t dirty = 0;
    for (int row = range.top; row <= range.bottom; row++) {
        dirty |= grid->dirty[row];
    }
    return dirty & block_columns(range);
}
