#include "render/shadow_atlas.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_CELLS = (MAX_LIGHT_TEXELS / SHADOW_CELL_SIZE) * (MAX_LIGHT_TEXELS / SHADOW_CELL_SIZE),
};

static size_t cells_in(int size) {
    return (size_t)(size / SHADOW_CELL_SIZE) * (size_t)(size / SHADOW_CELL_SIZE);
}

// ---- The images ----

static void destroy_images(shadow_atlas *atlas, gpu_device *device) {
    gpu_destroy_image(device, atlas->depth);
    gpu_destroy_image(device, atlas->transmittance);
    free(atlas->signatures);
    atlas->lights.count = 0;
    *atlas = (shadow_atlas){ .lights = atlas->lights };
}

void shadow_atlas_close(shadow_atlas *atlas, gpu_device *device) {
    destroy_images(atlas, device);
    free(atlas->lights.items);
    *atlas = (shadow_atlas){ 0 };
}

static bool create_image(const shadow_atlas *atlas, gpu_device *device, gpu_format format, gpu_image **image,
                         failure *error) {
    gpu_image_descriptor descriptor = { .width = shadow_atlas_width(atlas),
                                        .height = shadow_atlas_height(atlas),
                                        .format = format,
                                        .srgb = format == GPU_RGBA8,
                                        .use = GPU_IMAGE_TARGET };
    gpu_error cause;
    *image = gpu_create_image(device, &descriptor, &cause);
    return *image || failure_set(error, KILN_ERROR_DEVICE, "the shadow maps: %s", cause.text);
}

// The side, in texels, of the smallest square that holds all the lights' maps.
static int side_for(const atlas_request *request) {
    int area = 0, side = request->light_count ? SHADOW_CELL_SIZE : 0;
    for (size_t index = 0; index < request->light_count; index++) {
        const light_maps *maps = &request->lights[index].maps;
        area += maps->map_count * maps->size * maps->size;
    }
    while (side * side < area) {
        side *= 2;
    }
    return side;
}

// The lights' square does not shrink when lights leave the view, since they are likely to come back.
static bool is_enough(const shadow_atlas *atlas, const atlas_request *request) {
    return atlas->depth && atlas->cascade_size == request->cascade_size && atlas->light_side >= side_for(request) &&
           (atlas->transmittance || !request->has_transmittance);
}

static bool remake_images(shadow_atlas *atlas, gpu_device *device, const atlas_request *request, failure *error) {
    int side = side_for(request);
    side = atlas->cascade_size == request->cascade_size && atlas->light_side > side ? atlas->light_side : side;
    bool has_transmittance = atlas->transmittance || request->has_transmittance;
    destroy_images(atlas, device);
    atlas->cascade_size = request->cascade_size;
    atlas->light_side = side;
    atlas->signatures = calloc((size_t)CASCADE_COUNT * CASCADE_BLOCKS + cells_in(side), sizeof *atlas->signatures);
    return (atlas->signatures || failure_out_of_memory(error)) &&
           create_image(atlas, device, GPU_DEPTH32F, &atlas->depth, error) &&
           (!has_transmittance || create_image(atlas, device, GPU_RGBA8, &atlas->transmittance, error));
}

// ---- The lights' tiles ----

typedef struct {
    size_t count;
    uint8_t taken[MAX_CELLS];
} cell_grid;

static void mark_taken(cell_grid *grid, const light_maps *maps) {
    for (int map = 0; maps->is_placed && map < maps->map_count; map++) {
        memset(&grid->taken[maps->cells[map]], 1, cells_in(maps->size));
    }
}

// Large tiles fill the grid from its start and small ones from its end, so that a small one seldom splits a large gap.
static bool take_cells(cell_grid *grid, size_t count, uint16_t *first) {
    bool is_large = 64 * count >= grid->count;
    for (size_t passed = 0; passed < grid->count; passed += count) {
        size_t start = is_large ? passed : grid->count - count - passed;
        if (!memchr(&grid->taken[start], 1, count)) {
            memset(&grid->taken[start], 1, count);
            *first = (uint16_t)start;
            return true;
        }
    }
    return false;
}

static bool place_light(const shadow_atlas *atlas, cell_grid *grid, light_maps *maps) {
    for (int map = 0; map < maps->map_count; map++) {
        if (!take_cells(grid, cells_in(maps->size), &maps->cells[map])) {
            return false;
        }
        memset(shadow_atlas_signatures(atlas, maps, map), 0, cells_in(maps->size) * sizeof *atlas->signatures);
    }
    return true;
}

// Finds room for the lights that have none. Taking the largest first always succeeds in an empty grid.
static bool place_lights(const shadow_atlas *atlas, const atlas_request *request) {
    cell_grid grid = { .count = cells_in(atlas->light_side) };
    for (size_t index = 0; index < atlas->lights.count; index++) {
        mark_taken(&grid, &atlas->lights.items[index]);
    }
    for (size_t index = 0; index < request->light_count; index++) {
        mark_taken(&grid, &request->lights[index].maps);
    }
    for (int size = atlas->light_side; size >= SHADOW_CELL_SIZE; size /= 2) {
        for (size_t index = 0; index < request->light_count; index++) {
            light_maps *maps = &request->lights[index].maps;
            if (!maps->is_placed && maps->size == size && !place_light(atlas, &grid, maps)) {
                return false;
            }
        }
    }
    return true;
}

const light_maps *shadow_atlas_find(const shadow_atlas *atlas, uint64_t key) {
    for (size_t index = 0; index < atlas->lights.count; index++) {
        if (atlas->lights.items[index].key == key) {
            return &atlas->lights.items[index];
        }
    }
    return NULL;
}

// Takes the light's old tiles out of the atlas's list. The light keeps them if its size and reach are unchanged.
static void claim_tiles(shadow_atlas *atlas, light_maps *wanted) {
    const light_maps *held = shadow_atlas_find(atlas, wanted->key);
    if (held) {
        *wanted = held->size == wanted->size && held->reach == wanted->reach ? *held : *wanted;
        atlas->lights.items[held - atlas->lights.items] = atlas->lights.items[--atlas->lights.count];
    }
}

// If the new tiles do not fit, this evicts the lights that are out of view. If they still do not, it places every light
// again, which redraws all the maps.
static void assign_tiles(shadow_atlas *atlas, const atlas_request *request) {
    if (atlas->lights.count <= KILN_MAX_SHADOWED_LAMPS && place_lights(atlas, request)) {
        return;
    }
    atlas->lights.count = 0;
    if (place_lights(atlas, request)) {
        return;
    }
    for (size_t index = 0; index < request->light_count; index++) {
        request->lights[index].maps.is_placed = false;
    }
    bool placed = place_lights(atlas, request);
    assert(placed);
    (void)placed;
}

bool shadow_atlas_prepare(shadow_atlas *atlas, gpu_device *device, const atlas_request *request, failure *error) {
    if (!is_enough(atlas, request) && !remake_images(atlas, device, request, error)) {
        return false;
    }
    atlas->idle_frames = 0;
    for (size_t index = 0; index < request->light_count; index++) {
        claim_tiles(atlas, &request->lights[index].maps);
    }
    if (request->light_count) {
        assign_tiles(atlas, request);
    }
    return ARRAY_RESERVE(atlas->lights, 2 * (size_t)KILN_MAX_SHADOWED_LAMPS) || failure_out_of_memory(error);
}

void shadow_atlas_keep(shadow_atlas *atlas, const shadowed_light *lights, size_t count) {
    for (size_t index = 0; index < count; index++) {
        light_maps *kept = &atlas->lights.items[atlas->lights.count++];
        *kept = lights[index].maps;
        kept->is_placed = true;
    }
}

// The even bits of a cell's number are its x, and the odd bits are its y.
gpu_rectangle shadow_atlas_tile(const shadow_atlas *atlas, const light_maps *maps, int map) {
    gpu_rectangle tile = { 2 * atlas->cascade_size, 0, maps->size, maps->size };
    for (int cell = maps->cells[map], step = SHADOW_CELL_SIZE; cell; cell >>= 2, step *= 2) {
        tile.x += (cell & 1) * step;
        tile.y += (cell >> 1 & 1) * step;
    }
    return tile;
}
