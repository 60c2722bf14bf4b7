// Clustered lighting, after Olsson, Billeter and Assarsson (2012): a view is cut into a grid, and each cell lists the
// lights that reach it. The table gets numbers, four to a texel: where each cell's list starts among them, where the
// last one ends, and then the lists, of the lights' first texels.
#include "render/passes.h"

#include <cglm/cglm.h>

enum {
    COLUMNS = 48,
    ROWS = 32,
    SLICES = 16,
    MAX_ENTRIES = 1 << 20, // past this the grid is made coarser
    DEPTH_GROWTH = 17,     // how much thicker the last slice is than the first
};

// Slices thicken with depth, and span only the depths that have lights.
typedef struct {
    int size[3];
    bool perspective;
    float zoom[2];      // from view space to the image's -1 to 1
    float origin, lead; // a depth's slice is scale * log2((depth - origin) / lead)
    float scale;
    float depths[SLICES + 1]; // where each begins
} cluster_grid;

typedef struct {
    float low, high;
} interval;

static cluster_grid lay_out(const light_table *table, const render_viewpoint *viewpoint, int halvings) {
    interval lit = { INFINITY, -INFINITY };
    for (size_t index = 0; index < table->placed.count; index++) {
        const placed_light *light = &table->placed.items[index];
        lit = (interval){ glm_min(lit.low, light->center[2] - light->radius),
                          glm_max(lit.high, light->center[2] + light->radius) };
    }
    lit =
        (interval){ glm_max(lit.low, viewpoint->frustum.near_plane), glm_min(lit.high, viewpoint->frustum.far_plane) };
    cluster_grid grid = { .size = { COLUMNS >> halvings, ROWS >> halvings, SLICES >> halvings },
                          .perspective = viewpoint->projection[15] == 0,
                          .zoom = { viewpoint->projection[0], viewpoint->projection[5] },
                          .lead = glm_max((lit.high - lit.low) / (DEPTH_GROWTH - 1), 1e-3F) };
    grid.origin = lit.low - grid.lead;
    grid.scale = (float)grid.size[2] / log2f(DEPTH_GROWTH);
    grid.depths[0] = lit.low;
    for (int slice = 1; slice <= grid.size[2]; slice++) {
        grid.depths[slice] = grid.origin + grid.lead * exp2f((float)slice / grid.scale);
    }
    return grid;
}

// The first and last cell along x or y that a span of view space can fall in, at whichever depth spreads it most.
static void find_cells(const cluster_grid *grid, int axis, interval span, interval depths, int cells[2]) {
    if (grid->perspective) {
        span = (interval){ span.low / (span.low < 0 ? depths.low : depths.high),
                           span.high / (span.high > 0 ? depths.low : depths.high) };
    }
    float half = (float)grid->size[axis] / 2;
    cells[0] = (int)glm_clamp(half + half * grid->zoom[axis] * span.low, 0, 2 * half);
    cells[1] = (int)glm_clamp(1 + half + half * grid->zoom[axis] * span.high, 0, 2 * half) - 1;
}

// The heights in view space that a row can have at those depths.
static interval heights_of(const cluster_grid *grid, int row, interval depths) {
    float step = 2 / ((float)grid->size[1] * grid->zoom[1]);
    float low = (float)row * step - 1 / grid->zoom[1], high = low + step;
    if (!grid->perspective) {
        return (interval){ low, high };
    }
    return (interval){ low * (low < 0 ? depths.high : depths.low), high * (high > 0 ? depths.high : depths.low) };
}

// The radius that is left of a circle or sphere in a slab of it.
static float radius_within(float radius, float center, interval slab) {
    float gap = center - glm_clamp(center, slab.low, slab.high);
    return sqrtf(glm_max(radius * radius - gap * gap, 0));
}

// Adds to `entries` the cells that the light reaches in one slice.
static bool list_runs(light_table *table, const cluster_grid *grid, const placed_light *light, int slice,
                      size_t *entries) {
    const float *center = light->center;
    interval depths = { glm_max(grid->depths[slice], center[2] - light->radius),
                        glm_min(grid->depths[slice + 1], center[2] + light->radius) };
    if (depths.low > depths.high) {
        return true;
    }
    float radius = radius_within(light->radius, center[2], depths);
    int rows[2], columns[2];
    find_cells(grid, 1, (interval){ center[1] - radius, center[1] + radius }, depths, rows);
    for (int row = rows[0]; row <= rows[1]; row++) {
        float reach = radius_within(radius, center[1], heights_of(grid, row, depths));
        find_cells(grid, 0, (interval){ center[0] - reach, center[0] + reach }, depths, columns);
        cluster_run run = { (uint32_t)((slice * grid->size[1] + row) * grid->size[0] + columns[0]),
                            (uint32_t)(columns[1] - columns[0] + 1), light->texel };
        if (!ARRAY_PUSH(table->runs, run)) {
            return false;
        }
        *entries += run.count;
    }
    return true;
}

// Stops early once the entries are too many.
static bool list_all_runs(light_table *table, const cluster_grid *grid, size_t *entries) {
    bool listed = true;
    table->runs.count = *entries = 0;
    for (size_t index = 0; listed && *entries <= MAX_ENTRIES && index < table->placed.count; index++) {
        for (int slice = 0; listed && slice < grid->size[2]; slice++) {
            listed = list_runs(table, grid, &table->placed.items[index], slice, entries);
        }
    }
    return listed;
}

static void fill_lists(const light_table *table, size_t bound_count, float *numbers) {
    uint32_t *ends = memset(table->ends.items, 0, bound_count * sizeof *ends);
    for (size_t index = 0; index < table->runs.count; index++) {
        cluster_run run = table->runs.items[index];
        ends[run.first]++;
        ends[run.first + run.count]--;
    }
    // Summing those steps gives each list's length, and summing again its end.
    for (uint32_t index = 0, length = 0, end = (uint32_t)bound_count; index < bound_count; index++) {
        numbers[index] = (float)end;
        length += ends[index];
        end += length;
        ends[index] = end;
    }
    for (size_t index = 0; index < table->runs.count; index++) {
        cluster_run run = table->runs.items[index];
        for (uint32_t cluster = run.first; cluster < run.first + run.count; cluster++) {
            numbers[--ends[cluster]] = run.texel;
        }
    }
}

bool clusters_write(light_table *table, const render_viewpoint *viewpoint, frame_block *constants) {
    cluster_grid grid;
    size_t entries = 0;
    int halvings = 0;
    do {
        grid = lay_out(table, viewpoint, halvings++);
        if (!list_all_runs(table, &grid, &entries)) {
            return false;
        }
    } while (entries > MAX_ENTRIES);

    size_t bound_count = (size_t)(grid.size[0] * grid.size[1] * grid.size[2]) + 1;
    size_t first_texel = table->texels.count;
    table->texels.count += (bound_count + entries + 3) / 4;
    if (!ARRAY_RESERVE(table->texels, table_room(table->texels.count)) || !ARRAY_RESERVE(table->ends, bound_count)) {
        return false;
    }
    fill_lists(table, bound_count, (float *)&table->texels.items[first_texel]);
    float sizes[4] = { (float)grid.size[0], (float)grid.size[1], (float)grid.size[2], (float)first_texel };
    float slices[4] = { grid.scale, -grid.scale * log2f(grid.lead), grid.origin, 1 };
    memcpy(constants->cluster_counts, sizes, sizeof sizes);
    memcpy(constants->cluster_slices, slices, sizeof slices);
    return true;
}
