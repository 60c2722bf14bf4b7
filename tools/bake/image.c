#include "bake/image.h"

#include "bake/parallel.h"
#include "format/half.h"

enum {
    LARGE_REFLECTION = 256,
    SMALL_REFLECTION = 128,
    MAX_LARGE_REFLECTIONS = 6,
};

// A normal map may turn a surface towards light that grazes it, but not so far as to more than double its light.
#define STEEPEST_GRADIENT 1.5F
// A corner is sunless if a solid hides the sun from this many texels away or fewer, and it has under this share of the
// sun's light. Both keep the mark away from small patches of sunlight, which may fall between texels.
#define SUNLESS_REACH 6.0F
#define SUNLESS_SHARE 0.005F
#define MIN_HALF 0x1p-14F // that every GPU keeps

typedef struct {
    const lightmap *map;
    const reflection_set *reflections;
    bake_layout layout;
    uint16_t *texels;
} image_writer;

static void put_texel(const image_writer *self, size_t index, float4 value) {
    for (int channel = 0; channel < 4; channel++) {
        self->texels[index * 4 + (size_t)channel] = half_from_float(value[channel]);
    }
}

static void put_in_table(const image_writer *self, size_t index, float4 value) {
    put_texel(self, (size_t)self->layout.table_row * self->layout.width + index, value);
}

static float4 with_last(float4 vector, float last) {
    vector[3] = last;
    return vector;
}

static float biased(uint32_t number) {
    return (float)number - BAKE_NUMBER_BIAS;
}

static bool is_sunless_corner(const lightmap *map, const lightmap_texel *texel) {
    const bake_world *world = map->atlas->world;
    ray to_sun = { map->texels[texel->donor].lookout, load3(world->scene->sun_direction), 0,
                   SUNLESS_REACH / map->atlas->density };
    return mean3(texel->light) < SUNLESS_SHARE * mean3(load3(world->scene->sun_color)) &&
           bvh_blocks(&world->solid, &to_sun);
}

static void write_lightmap_texel(void *shared, size_t index) {
    const image_writer *self = shared;
    const lightmap *map = self->map;
    size_t at = index / map->atlas->width * self->layout.width + index % map->atlas->width;
    size_t gradient_at = at + (size_t)self->layout.lightmap_height * self->layout.width;
    if (map->texel_at[index] == ATLAS_NONE) {
        put_texel(self, gradient_at, with_last(splat(0), biased(0)));
        return;
    }
    const lightmap_texel *texel = &map->texels[map->texel_at[index]];
    receiver donor = map->texels[texel->donor].point.at;
    float4 gradient = texel->gradient - texel->point.at.normal * dot3(texel->gradient, texel->point.at.normal);
    gradient /= greater(greater(mean3(texel->light), length3(gradient) / STEEPEST_GRADIENT), FLT_MIN);
    float4 light = texel->light;
    light[0] = is_sunless_corner(map, texel) ? -greater(light[0], MIN_HALF) : light[0];
    put_texel(self, at, with_last(light, texel->cut));
    uint32_t reflections = reflections_of_surface(self->reflections, map->atlas->world, donor);
    put_texel(self, gradient_at, with_last(gradient, biased(reflections)));
}

static void write_charts(const image_writer *self) {
    const lightmap_atlas *atlas = self->map->atlas;
    put_in_table(self, 0, load3(atlas->world->scene->sun_direction));
    for (size_t i = 0; i < atlas->tile_count; i++) {
        const chart_tile *tile = atlas_tile_of_side(atlas, &atlas->tiles[i - i % 2], i % 2);
        put_in_table(self, 1 + i,
                     (float4){ biased(tile->corner[0]), tile->corner[1], greater(tile->size[0] - 1.0F, 0),
                               greater(tile->size[1] - 1.0F, 0) });
    }
}

static void write_probes(const image_writer *self) {
    const probe_grid *grid = self->reflections->grid;
    size_t at = self->layout.first_probe;
    for (uint32_t i = 0; i < grid->count; i++) {
        const light_probe *probe = &grid->probes[i];
        for (int channel = 0; channel < 3; channel++) {
            put_in_table(self, at++, with_last(probe->light.gradients[channel], probe->light.mean[channel]));
        }
        for (int plane = 0; plane < BAKE_PROBE_PLANES; plane++) {
            put_in_table(self, at++, probe->planes[plane]);
        }
        put_in_table(self, at++, splat(biased(reflections_of_probe(self->reflections, i))));
    }
}

static uint32_t tile_width_of(const bake_layout *layout) {
    return layout->reflection_size + layout->reflection_size / BAKE_BLURRED_LEVELS;
}

static void write_reflection(const image_writer *self, const bake_lights *lights, uint32_t index, float4 *tile,
                             unsigned threads) {
    const bake_layout *layout = &self->layout;
    const probe_grid *grid = self->reflections->grid;
    const reflection_probe *probe = &self->reflections->probes[index];
    float4 place = (probe->position - grid->origin) / grid->spacing;
    float4 whole = { floorf(place[0]), floorf(place[1]), floorf(place[2]), 0 };
    const float4 record[BAKE_REFLECTION_TEXELS] = { whole, place - whole,
                                                    (probe->box.low - probe->position) / grid->spacing,
                                                    (probe->box.high - probe->position) / grid->spacing };
    for (uint32_t i = 0; i < BAKE_REFLECTION_TEXELS; i++) {
        put_in_table(self, layout->first_reflection + index * BAKE_REFLECTION_TEXELS + i, with_last(record[i], 0));
    }
    reflection_capture(probe, lights, self->map, grid, layout->reflection_size, tile, threads);
    size_t width = tile_width_of(layout), in_a_row = layout->width / width;
    size_t left = index % in_a_row * width,
           top = 2 * layout->lightmap_height + index / in_a_row * layout->reflection_size;
    for (size_t i = 0; i < width * layout->reflection_size; i++) {
        put_texel(self, (top + i / width) * layout->width + left + i % width, tile[i]);
    }
}

static bake_layout lay_out(const lightmap_atlas *atlas, const reflection_set *reflections) {
    const probe_grid *grid = reflections->grid;
    bool are_large = reflections->count <= MAX_LARGE_REFLECTIONS && !atlas->world->scene->is_draft;
    bake_layout layout = {
        .width = atlas->width,
        .lightmap_height = atlas->height,
        .reflection_size = are_large ? LARGE_REFLECTION : SMALL_REFLECTION,
        .reflection_count = reflections->count,
        .first_probe = 1 + (uint32_t)atlas->tile_count,
        .grid_size = { grid->size[0], grid->size[1], grid->size[2] },
        .grid_origin = { grid->origin[0], grid->origin[1], grid->origin[2] },
        .grid_spacing = grid->spacing,
    };
    layout.first_reflection = layout.first_probe + grid->count * BAKE_PROBE_TEXELS;
    uint32_t table_size = layout.first_reflection + reflections->count * BAKE_REFLECTION_TEXELS;
    for (;; layout.width *= 2) {
        uint32_t in_a_row = layout.width / tile_width_of(&layout);
        layout.table_row = 2 * atlas->height + (reflections->count + in_a_row - 1) / in_a_row * layout.reflection_size;
        layout.height = layout.table_row + (table_size + layout.width - 1) / layout.width;
        if (layout.height <= BAKE_MAX_WIDTH || layout.width == BAKE_MAX_WIDTH) {
            return layout;
        }
    }
}

void bake_write_image(const bake_lights *lights, const lightmap *map, const reflection_set *reflections, arena *memory,
                      unsigned threads, bake_result *result) {
    const lightmap_atlas *atlas = map->atlas;
    image_writer self = { map, reflections, lay_out(atlas, reflections), NULL };
    self.texels = ARENA_NEW(memory, uint16_t, (size_t)self.layout.width * self.layout.height * 4);
    parallel_for(threads, (size_t)atlas->width * atlas->height, write_lightmap_texel, &self);
    write_charts(&self);
    write_probes(&self);
    float4 *tile = ARENA_NEW(memory, float4, (size_t)tile_width_of(&self.layout) * self.layout.reflection_size);
    for (uint32_t i = 0; i < reflections->count; i++) {
        write_reflection(&self, lights, i, tile, threads);
    }
    uint32_t instance_count = atlas->world->scene->instance_count;
    uint32_t *first_charts = ARENA_NEW(memory, uint32_t, instance_count);
    for (uint32_t i = 0; i < instance_count; i++) {
        first_charts[i] = atlas->first_tiles[i] == ATLAS_NONE ? 0 : 1 + atlas->first_tiles[i];
    }
    result->layout = self.layout;
    result->texels = self.texels;
    result->first_charts = first_charts;
}
