#include "bake/bake.h"

#include "bake/image.h"
#include "os/threads.h"

#include <stdatomic.h>

enum {
    PROBE_GROUP = 8
};

typedef struct {
    gather_quality texels, probes; // probes are not denoised, so they take more paths
    int denoiser_passes;
} bake_quality;

static const bake_quality final_quality = { { 64, 384, 0.12F }, { 256, 1536, 0.03F }, 8 };
static const bake_quality draft_quality = { { 12, 24, 0.3F }, { 64, 256, 0.1F }, 12 };

// A run of texels or probes that are traced together.
typedef struct {
    uint32_t first, count; // in `points`
    bool is_probes;
} point_group;

struct bake {
    arena *memory;
    unsigned threads;
    const bake_quality *quality;
    bake_world world;
    bake_lights lights;
    lightmap_atlas atlas;
    lightmap map;
    probe_grid grid;

    LIST_OF(uint32_t) points; // texels and probes, by their numbers
    LIST_OF(point_group) groups;
    gathered_light *results; // for each point
};

static void add_point(bake *self, uint32_t number, bool is_probe, bool starts_group) {
    if (starts_group || self->groups.items[self->groups.count - 1].count == (is_probe ? PROBE_GROUP : GATHER_GROUP)) {
        *ARENA_PUSH(self->memory, &self->groups) = (point_group){ (uint32_t)self->points.count, 0, is_probe };
    }
    self->groups.items[self->groups.count - 1].count++;
    *ARENA_PUSH(self->memory, &self->points) = number;
}

// Buried texels with no donor are nearly all black. In groups of their own, they take the fewest paths.
static void group_points(bake *self) {
    for (int buried = 0; buried < 2; buried++) {
        size_t before = self->points.count;
        for (uint32_t i = 0; i < self->map.texel_count; i++) {
            if (self->map.texels[i].donor == i && self->map.texels[i].is_buried == buried) {
                add_point(self, i, false, self->points.count == before);
            }
        }
    }
    size_t before = self->points.count;
    for (uint32_t i = 0; i < self->grid.count; i++) {
        if (!self->grid.probes[i].is_buried) {
            add_point(self, i, true, self->points.count == before);
        }
    }
    self->results = ARENA_NEW(self->memory, gathered_light, self->points.count);
}

bake *bake_prepare(const bake_scene *scene, arena *memory, unsigned threads) {
    bake *self = ARENA_NEW(memory, bake, 1);
    *self = (bake){ memory, threads, .quality = scene->is_draft ? &draft_quality : &final_quality };
    world_build(&self->world, scene, memory);
    lights_build(&self->lights, &self->world, memory);
    atlas_build(&self->atlas, &self->world, memory, threads);
    lightmap_place_texels(&self->map, &self->atlas, memory, threads);
    probes_place(&self->grid, &self->world, self->atlas.density * (scene->is_draft ? 1.5F : 1), memory, threads);
    group_points(self);
    return self;
}

static size_t first_group_of(const bake *self, size_t piece) {
    return self->groups.count * piece / BAKE_PIECES;
}

static size_t first_point_of(const bake *self, size_t piece) {
    size_t group = first_group_of(self, piece);
    return group < self->groups.count ? self->groups.items[group].first : self->points.count;
}

void *bake_piece_bytes(bake *self, size_t piece, size_t *size) {
    *size = (first_point_of(self, piece + 1) - first_point_of(self, piece)) * sizeof *self->results;
    return self->results + first_point_of(self, piece);
}

typedef struct {
    bake *owner;
    LIST_OF(size_t) groups;
    bool (*report)(void *data, double done);
    void *data;
    atomic_size_t done;
    atomic_bool stopped;
} tracing;

// Trim and turned legs have many texels for their area. Those take fewer paths, so that the time goes with the area.
static gather_quality quality_of(const bake *self, point_group group) {
    if (group.is_probes) {
        return self->quality->probes;
    }
    float share = 0;
    for (uint32_t i = 0; i < group.count; i++) {
        share += self->map.texels[self->points.items[group.first + i]].area_share / (float)group.count;
    }
    gather_quality quality = self->quality->texels;
    quality.max_paths = (uint32_t)greater((float)quality.max_paths * share, (float)quality.fewest_paths);
    return quality;
}

static void trace_group(void *shared, size_t index, unsigned thread) {
    (void)thread;
    tracing *work = shared;
    if (work->stopped) {
        return;
    }
    const bake *self = work->owner;
    point_group group = self->groups.items[work->groups.items[index]];
    gather_point points[GATHER_GROUP];
    for (uint32_t i = 0; i < group.count; i++) {
        uint32_t number = self->points.items[group.first + i];
        points[i] = group.is_probes ? (gather_point){ .at.position = self->grid.probes[number].position }
                                    : self->map.texels[number].point;
    }
    gather_light(&self->lights, points, group.count, group.first, quality_of(self, group), self->results + group.first);
    if (!work->report(work->data, (double)++work->done / (double)work->groups.count)) {
        work->stopped = true;
    }
}

// The pieces take turns, so that the share that is done says how long the rest will take.
bool bake_trace(bake *self, uint64_t pieces, bool (*report)(void *data, double done), void *data) {
    tracing work = { self, .report = report, .data = data };
    for (size_t turn = 0; turn <= self->groups.count / BAKE_PIECES; turn++) {
        for (size_t piece = 0; piece < BAKE_PIECES; piece++) {
            size_t group = first_group_of(self, piece) + turn;
            if ((pieces >> piece & 1) && group < first_group_of(self, piece + 1)) {
                *ARENA_PUSH(self->memory, &work.groups) = group;
            }
        }
    }
    os_run_tasks(self->threads, work.groups.count, trace_group, &work);
    return !work.stopped;
}

static void hand_out_results(bake *self) {
    for (const point_group *group = self->groups.items; group < self->groups.items + self->groups.count; group++) {
        for (uint32_t i = group->first; i < group->first + group->count; i++) {
            const gathered_light *light = &self->results[i];
            if (group->is_probes) {
                self->grid.probes[self->points.items[i]].light = *light;
            } else {
                lightmap_texel *texel = &self->map.texels[self->points.items[i]];
                texel->light = light->mean;
                texel->gradient = (light->gradients[0] + light->gradients[1] + light->gradients[2]) / 3;
            }
        }
    }
}

void bake_finish(bake *self, bake_result *result) {
    hand_out_results(self);
    lightmap_denoise(&self->map, self->quality->denoiser_passes, self->threads);
    lightmap_find_cuts(&self->map, self->threads);
    reflection_set reflections;
    reflections_place(&reflections, &self->world, &self->grid, self->memory, self->threads);
    *result = (bake_result){ .meshes = self->atlas.meshes,
                             .texel_count = self->map.texel_count,
                             .density = self->atlas.density,
                             .wanted_density = self->atlas.wanted_density };
    bake_write_image(&self->lights, &self->map, &reflections, self->memory, self->threads, result);
}
