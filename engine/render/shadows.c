// Draws the blocks of the shadow maps that have changed. Opaque casters leave their depth in a view's atlas.
// Translucent ones then darken a second, colour atlas wherever they are nearer to the light than that.
#include "render/shadows.h"

#include <math.h>

enum {
    DEPTH_TAPS = 9,
    TRANSMITTANCE_TAPS = 4,
};

static const float SLOPE_BIAS = 1.5F;
static const float FLATNESS = 1e-5F; // the thickness over the width, which leaves room for rounding

// ---- How each kind of surface casts ----

static gpu_pipeline caster_pipeline(const gpu_pipeline *usual) {
    return (gpu_pipeline){ .program = usual->program,
                           .primitive = usual->primitive,
                           .mirrored = usual->mirrored,
                           .depth_compare = GPU_LESS_EQUAL,
                           .depth_clamp = true };
}

// A sheet casts from either side.
static bool as_opaque_caster(const object_batch *batch, gpu_pipeline *pipeline) {
    *pipeline = caster_pipeline(pipeline);
    pipeline->depth_write = true;
    pipeline->slope_bias = SLOPE_BIAS;
    return !effect_is_translucent(batch->material->effect);
}

static bool is_flat(const loaded_mesh *mesh) {
    const float *size = mesh->half_size;
    return fminf(size[0], fminf(size[1], size[2])) <= FLATNESS * fmaxf(size[0], fmaxf(size[1], size[2]));
}

// Only the faces that the light sees count, so a ball dims it once. A pane dims it from either side.
static gpu_pipeline translucent_pipeline(const object_batch *batch, const gpu_pipeline *usual, gpu_blend blend) {
    gpu_pipeline pipeline = caster_pipeline(usual);
    pipeline.blend = (uint8_t)blend;
    pipeline.cull = is_flat(batch->mesh) ? GPU_CULL_NONE : usual->cull;
    return pipeline;
}

static bool as_blended_caster(const object_batch *batch, gpu_pipeline *pipeline) {
    *pipeline = translucent_pipeline(batch, pipeline,
                                     pipeline->blend == GPU_BLEND_MULTIPLY ? GPU_BLEND_MULTIPLY : GPU_BLEND_ABSORB);
    return effect_is_translucent(batch->material->effect) && !material_reads(batch->material, IMAGE_SCREEN);
}

static bool as_refractive_caster(const object_batch *batch, gpu_pipeline *pipeline) {
    *pipeline = translucent_pipeline(batch, pipeline, GPU_BLEND_MULTIPLY);
    return material_reads(batch->material, IMAGE_SCREEN);
}

// ---- A map's dirty blocks ----

static bool is_all_dirty(const block_grid *grid) {
    uint32_t in_every_row = UINT32_MAX;
    for (int row = 0; row < grid->across; row++) {
        in_every_row &= grid->dirty[row];
    }
    return in_every_row == (1U << grid->across) - 1;
}

// False if there are none.
static bool bound_dirty(const block_grid *grid, block_range *range) {
    uint32_t columns = 0;
    for (int row = 0; row < grid->across; row++) {
        range->top = columns ? range->top : row;
        range->bottom = grid->dirty[row] ? row : range->bottom;
        columns |= grid->dirty[row];
    }
    if (columns) {
        range->left = __builtin_ctz(columns);
        range->right = 31 - __builtin_clz(columns);
    }
    return columns;
}

// Takes out the first run of dirty blocks in a row that has one, with all the rows below that have the whole run too.
static block_range take_dirty(block_grid *grid, int row) {
    int left = __builtin_ctz(grid->dirty[row]);
    block_range range = { left, row, left + __builtin_ctz(~(grid->dirty[row] >> left)) - 1, row };
    for (uint32_t run = block_columns(range); row < grid->across && (grid->dirty[row] & run) == run; row++) {
        grid->dirty[row] &= ~run;
        range.bottom = row;
    }
    return range;
}

static gpu_rectangle texels_of(const shadow_map *map, block_range range) {
    int size = map->tile.width, across = map->blocks.across;
    int left = range.left * size / across, top = range.top * size / across;
    return (gpu_rectangle){ map->tile.x + left, map->tile.y + top, (range.right + 1) * size / across - left,
                            (range.bottom + 1) * size / across - top };
}

// ---- One map ----

// Seen from the light, unlit, and in front of a white scene, a refractive surface shows just what it lets through.
static bool draw_refractive_casters(renderer *self, const kiln_lamp *light, gpu_pass pass) {
    frame_block unlit = *pass.constants;
    memset(unlit.light_color, 0, sizeof unlit.light_color);
    memset(unlit.ambient_color, 0, sizeof unlit.ambient_color);
    memset(unlit.sky_sh, 0, sizeof unlit.sky_sh);
    unlit.sky_cube[2] = unlit.fog_density = 0;
    if (light) {
        memcpy(unlit.camera_position, light->position, sizeof unlit.camera_position);
    }
    pass.constants = &unlit;
    self->images[IMAGE_SCREEN].image = self->white;
    bool drawn =
        pass_draw_listed(self, pass, 0, self->list.draws.count, (pass_style){ FRAGMENT_SHADOW, as_refractive_caster });
    self->images[IMAGE_SCREEN] = self->blanks[IMAGE_SCREEN];
    return drawn;
}

bool shadows_draw_casters(renderer *self, const kiln_lamp *light, gpu_pass pass, bool transmits) {
    gpu_pass opaque = pass;
    opaque.color = NULL;
    size_t count = self->list.draws.count;
    return pass_draw_listed(self, opaque, 0, count, (pass_style){ FRAGMENT_NONE, as_opaque_caster }) &&
           (!transmits || (pass_draw_listed(self, pass, 0, count, (pass_style){ FRAGMENT_SHADOW, as_blended_caster }) &&
                           draw_refractive_casters(self, light, pass)));
}

// Direct3D can clear only a whole image, so the blocks are covered with a white triangle on the far plane.
static bool clear_dirty(renderer *self, const shadow_map *map, gpu_pass pass) {
    const drawable_effect *effect = built_in_effect(&self->built_ins, self->device, "clear.effect", self->error);
    if (!effect) {
        return false;
    }
    gpu_draw draw = { .pipeline = { .program = effect->programs[false][pass.color ? FRAGMENT_PLAIN : FRAGMENT_NONE],
                                    .depth_write = true,
                                    .depth_clamp = true },
                      .vertices = &self->screen_vertices,
                      .elements.count = 3,
                      .instance_count = 1 };
    pass.draws = &draw;
    pass.draw_count = 1;
    block_grid left = map->blocks;
    bool cleared = true;
    for (int row = 0; row < left.across; row++) {
        while (cleared && left.dirty[row]) {
            pass.scissor = texels_of(map, take_dirty(&left, row));
            cleared = pass_submit(self, &pass);
        }
    }
    return cleared;
}

// `range` holds all its dirty blocks. In a clean one, an opaque caster only repeats the depths that are there, but a
// translucent one would darken it twice.
static bool draw_map(renderer *self, const planned_view *view, shadow_map *map, block_range range, bool is_clear) {
    bool transmits = self->objects.needs & NEEDS_TRANSMITTANCE;
    for (int row = range.top; transmits && row <= range.bottom; row++) {
        map->blocks.dirty[row] = block_columns(range);
    }
    // The camera's position stays, so that a shader which faces it or thins out with distance casts what is seen.
    frame_block constants = view->constants;
    camera_set_constants(&map->viewpoint, map->tile.width, map->tile.height, &constants);
    constants.shadow_atlas[3] = 0;
    const shadow_atlas *atlas = view_atlas(self, view);
    gpu_pass both = { .color = atlas->transmittance,
                      .depth = atlas->depth,
                      .viewport = map->tile,
                      .scissor = texels_of(map, range),
                      .constants = &constants };
    list_request request = { .frustum = &map->viewpoint.frustum,
                             .pixels = map->pixels,
                             .casters_only = true,
                             .blocks = is_all_dirty(&map->blocks) ? NULL : &map->blocks };
    if ((!is_clear && !clear_dirty(self, map, both)) ||
        !draw_list_build(&self->list, self->device, &self->objects, &request, self->error)) {
        return false;
    }
    return shadows_draw_casters(self, map->light, both, transmits);
}

// ---- A view's maps ----

// Their tiles are kept as they are, like those of lights that are out of view.
static void set_aside_occluded_lights(renderer *self, shadow_atlas *atlas) {
    size_t count = 0;
    for (size_t index = 0; index < self->shadowed.count; index++) {
        const shadowed_light *shadowed = &self->shadowed.items[index];
        if (shadowed->is_occluded) {
            shadow_atlas_keep(atlas, shadowed, 1);
        } else {
            self->shadowed.items[count++] = *shadowed;
        }
    }
    self->shadowed.count = count;
}

static bool list_maps(renderer *self, const planned_view *view, shadow_atlas *atlas) {
    set_aside_occluded_lights(self, atlas);
    if (!ARRAY_RESERVE(self->shadow_maps, CASCADE_COUNT + self->shadowed.count * GPU_CUBE_FACES)) {
        return failure_out_of_memory(self->error);
    }
    shadow_map *next = self->shadow_maps.items;
    for (int index = 0, size = view->cascade_size; size && index < CASCADE_COUNT; index++) {
        *next++ = (shadow_map){ .viewpoint = view->cascades[index].viewpoint,
                                .tile = { index % 2 * size, index / 2 * size, size, size },
                                .pixels = &view->cascades[index].pixels,
                                .held = &atlas->signatures[(size_t)index * CASCADE_BLOCKS] };
    }
    for (size_t index = 0; index < self->shadowed.count; index++) {
        shadowed_light *shadowed = &self->shadowed.items[index];
        for (int map = 0; map < shadowed->maps.map_count; map++) {
            *next++ = (shadow_map){ .viewpoint = shadowed_light_viewpoint(shadowed, map),
                                    .tile = shadow_atlas_tile(atlas, &shadowed->maps, map),
                                    .pixels = &view->pixels,
                                    .light = shadowed->light,
                                    .held = shadow_atlas_signatures(atlas, &shadowed->maps, map) };
        }
    }
    self->shadow_maps.count = (size_t)(next - self->shadow_maps.items);
    return true;
}

// One clear of the whole atlas is cheaper than one for each tile, where it has nothing worth keeping.
static bool draw_dirty_maps(renderer *self, const planned_view *view, const shadow_atlas *atlas) {
    bool clears_all = !atlas->lights.count;
    for (size_t index = 0; index < self->shadow_maps.count; index++) {
        clears_all &= is_all_dirty(&self->shadow_maps.items[index].blocks);
    }
    gpu_pass clearing = { .color = atlas->transmittance,
                          .depth = atlas->depth,
                          .clear_color = atlas->transmittance,
                          .clear_depth = true,
                          .clear_value = { 1, 1, 1, 1 } };
    bool drawn = !clears_all || pass_submit(self, &clearing);
    for (size_t index = 0; drawn && index < self->shadow_maps.count; index++) {
        shadow_map *map = &self->shadow_maps.items[index];
        block_range range = { 0 };
        if (bound_dirty(&map->blocks, &range)) {
            drawn = draw_map(self, view, map, range, clears_all);
            self->stats.shadow_maps_drawn++;
        }
    }
    return drawn;
}

static void bind_atlas(renderer *self, planned_view *view, const shadow_atlas *atlas) {
    bool transmits = self->objects.needs & NEEDS_TRANSMITTANCE;
    view->constants.shadow_atlas[0] = 1 / (float)shadow_atlas_width(atlas);
    view->constants.shadow_atlas[1] = 1 / (float)shadow_atlas_height(atlas);
    view->constants.depth_taps = DEPTH_TAPS;
    view->constants.tint_taps = transmits ? TRANSMITTANCE_TAPS : 0;
    self->images[IMAGE_SHADOW_MAP].image = atlas->depth;
    self->images[IMAGE_SHADOW_TINT].image = transmits ? atlas->transmittance : self->white;
}

bool shadows_draw(renderer *self, planned_view *view) {
    self->shadow_maps.count = 0;
    if (!shadowed_lights_choose(self, view)) {
        return failure_out_of_memory(self->error);
    }
    if (!view->cascade_size && !self->shadowed.count) {
        return true;
    }
    shadow_atlas *atlas = view_atlas(self, view);
    atlas_request request = { .cascade_size = view->cascade_size,
                              .has_transmittance = self->objects.needs & NEEDS_TRANSMITTANCE,
                              .lights = self->shadowed.items,
                              .light_count = self->shadowed.count };
    bool drawn = shadow_atlas_prepare(atlas, self->device, &request, self->error) && list_maps(self, view, atlas) &&
                 (shadow_maps_find_changes(self, view) || failure_out_of_memory(self->error)) &&
                 draw_dirty_maps(self, view, atlas);
    if (!drawn) {
        shadow_atlas_close(atlas, self->device); // what it holds is no longer known
        return false;
    }
    shadow_atlas_keep(atlas, self->shadowed.items, self->shadowed.count);
    bind_atlas(self, view, atlas);
    return true;
}
