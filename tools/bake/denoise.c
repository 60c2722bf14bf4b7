// Light diffuses between neighbouring texels for as long as their difference can be explained by noise, as in Schied
// and others' variance-guided filter (2017). Neighbours are found in the world and must see each other, so the filter
// crosses the seams between charts and between objects, and never a wall.
#include "bake/lightmap.h"
#include "bake/parallel.h"

#include <string.h>

#define MIN_FACING 0.9F
// A difference of this many standard deviations is real.
#define REAL_DIFFERENCE 4.0F
// What is left of the noise's variance after each pass, as far as it shows between neighbours: for a texel that has
// all its neighbours, and for one with none.
#define VARIANCE_KEPT 0.3F
#define VARIANCE_KEPT_ALONE 0.8F
// Texels closer than this many texels are two sides of a seam.
#define SEAM_WIDTH 0.3F

typedef struct {
    uint32_t texels[MAX_NEIGHBOURS];
    uint8_t count, on_seam; // the nearest come first
} links;

typedef struct {
    float4 light, gradient;
} filtered;

typedef struct {
    lightmap *map;
    links *links;
    filtered *from, *to;
} denoiser;

static void link_texel(void *shared, size_t index) {
    const denoiser *self = shared;
    const lightmap_texel *texels = self->map->texels;
    neighbour found[MAX_NEIGHBOURS];
    size_t count =
        texels[index].is_buried ? 0 : lightmap_find_neighbours(self->map, (uint32_t)index, MIN_FACING, found);
    links *own = &self->links[index];
    for (size_t i = 0; i < count; i++) {
        if (world_connects(self->map->atlas->world, texels[index].lookout, texels[found[i].texel].lookout)) {
            own->texels[own->count++] = found[i].texel;
            own->on_seam = found[i].distance < SEAM_WIDTH ? own->count : own->on_seam;
        }
    }
    // A texel whose paths all missed a bright spot seems certain, but its neighbours show that it is not.
    float variance = texels[index].light[3];
    for (size_t i = 0; i < own->count; i++) {
        variance += texels[own->texels[i]].light[3];
    }
    self->from[index] = (filtered){ texels[index].light, texels[index].gradient };
    self->from[index].light[3] = greater(texels[index].light[3], variance / (float)(own->count + 1));
}

// Each pair exchanges the same amount both ways, so the filter keeps the total of the light. Along a moulding,
// where a texel has few neighbours, each of them counts for more.
static void diffuse(void *shared, size_t index) {
    const denoiser *self = shared;
    const links *own = &self->links[index];
    filtered centre = self->from[index], result = centre;
    for (size_t i = 0; i < own->count; i++) {
        const filtered *other = &self->from[own->texels[i]];
        float4 difference = other->light - centre.light;
        float noise = REAL_DIFFERENCE * REAL_DIFFERENCE * (centre.light[3] + other->light[3]);
        float weight = greater(1 - dot3(difference, difference) / greater(noise, FLT_MIN), 0);
        weight *= weight / (greater(own->count, self->links[own->texels[i]].count) + 1);
        result.light += difference * weight;
        result.gradient += (other->gradient - centre.gradient) * weight;
    }
    float missing = 1 - (float)own->count / MAX_NEIGHBOURS;
    result.light[3] = centre.light[3] * (VARIANCE_KEPT + (VARIANCE_KEPT_ALONE - VARIANCE_KEPT) * missing);
    self->to[index] = result;
}

static void stitch(void *shared, size_t index) {
    const denoiser *self = shared;
    lightmap_texel *texel = &self->map->texels[index];
    const links *donor = &self->links[texel->donor];
    filtered sum = self->from[texel->donor];
    for (size_t i = 0; i < donor->on_seam; i++) {
        sum.light += self->from[donor->texels[i]].light;
        sum.gradient += self->from[donor->texels[i]].gradient;
    }
    texel->light = sum.light / (float)(donor->on_seam + 1);
    texel->gradient = sum.gradient / (float)(donor->on_seam + 1);
}

// Leaves the result in `from`.
static void filter(denoiser *self, int passes, unsigned threads) {
    for (int pass = 0; pass < passes; pass++) {
        parallel_for(threads, self->map->texel_count, diffuse, self);
        *self = (denoiser){ self->map, self->links, self->to, self->from };
    }
}

// Diffusion also flattens real peaks, and the slopes at a chart's edge. What it took away is noise plus those, so that
// is filtered in turn and added back, which is Tukey's "twicing".
void lightmap_denoise(lightmap *map, int passes, unsigned threads) {
    arena scratch = { 0 };
    size_t count = map->texel_count;
    denoiser self = { map, ARENA_NEW(&scratch, links, count), ARENA_NEW(&scratch, filtered, count),
                      ARENA_NEW(&scratch, filtered, count) };
    parallel_for(threads, count, link_texel, &self);
    denoiser rest = { map, self.links, ARENA_NEW(&scratch, filtered, count), NULL };
    memcpy(rest.from, self.from, count * sizeof(filtered));
    filter(&self, passes, threads);
    for (size_t i = 0; i < count; i++) {
        rest.from[i].light -= self.from[i].light * (float4){ 1, 1, 1, 0 };
    }
    rest.to = self.to;
    filter(&rest, passes, threads);
    for (size_t i = 0; i < count; i++) {
        self.from[i].light = greatest_of(self.from[i].light + rest.from[i].light, self.from[i].light / 4);
    }
    parallel_for(threads, count, stitch, &self);
    arena_free(&scratch);
}
