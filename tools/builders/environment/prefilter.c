#include "builders/environment/prefilter.h"

#include <math.h>

// In proportion, for the texel that lies in this direction.
static float solid_angle(float4 direction) {
    float along_axis = fmaxf(fabsf(direction[0]), fmaxf(fabsf(direction[1]), fabsf(direction[2])));
    return along_axis * along_axis * along_axis;
}

void environment_project_sh(const cube_map *radiance, float coefficients[ENVIRONMENT_TERMS][3]) {
    // Each harmonic's normalising constant squared, times the cosine lobe's share of its band, times 4 pi.
    static const double scales[ENVIRONMENT_TERMS] = { 1, 2, 2, 2, 15.0 / 4, 15.0 / 4, 5.0 / 16, 15.0 / 4, 15.0 / 16 };
    double sums[ENVIRONMENT_TERMS][3] = { 0 };
    double sphere = 0;
    uint32_t size = radiance->faces[0].width;
    for (size_t row = 0; row < (size_t)TEXTURE_CUBE_FACES * size; row++) {
        float4 row_sums[ENVIRONMENT_TERMS] = { 0 };
        for (uint32_t column = 0; column < size; column++) {
            float4 direction = cube_direction(row / size, size, (float)column + 0.5F, (float)(row % size) + 0.5F);
            float4 light =
                *image_float_texel(&radiance->faces[row / size], column, row % size) * solid_angle(direction);
            float x = direction[0];
            float y = direction[1];
            float z = direction[2];
            float harmonics[ENVIRONMENT_TERMS] = { 1, y, z, x, x * y, y * z, 3 * z * z - 1, x * z, x * x - y * y };
            for (size_t coefficient = 0; coefficient < ENVIRONMENT_TERMS; coefficient++) {
                row_sums[coefficient] += light * harmonics[coefficient];
            }
            sphere += solid_angle(direction);
        }
        for (size_t i = 0; i < (size_t)ENVIRONMENT_TERMS * 3; i++) {
            sums[i / 3][i % 3] += row_sums[i / 3][i % 3];
        }
    }
    for (size_t i = 0; i < (size_t)ENVIRONMENT_TERMS * 3; i++) {
        coefficients[i / 3][i % 3] = (float)(sums[i / 3][i % 3] / sphere * scales[i / 3]);
    }
}

// ---- Patches ----

enum {
    AREA = 3,      // the lane of a patch's light that holds its solid angle
    ROOT_SIDE = 2, // patches along a face, at the top of the tree
    TILE_SIDE = 4, // texels that share one choice of patches; a row of them is a float4
};

// A patch is taken whole when it is narrower than this share of its distance from the lobe's middle, or of the lobe.
#define OPENING 0.3F

typedef struct {
    float4 middle; // of its light and not of its shape, so that a patch with the sun in it stands where the sun does
    float4 light;  // radiance times solid angle
} patch;

struct patch_tree {
    patch *levels[TEXTURE_MAX_LEVELS]; // by depth; each is face by face, row by row
    size_t deepest;
};

static size_t patch_index(size_t side, size_t face, size_t x, size_t y) {
    return (face * side + y) * side + x;
}

static patch merge(const patch parts[4]) {
    patch whole = { 0 };
    float brightnesses[4];
    float total = 0;
    for (size_t i = 0; i < 4; i++) {
        // Never zero, so that a black patch has a middle too.
        brightnesses[i] = dot3(parts[i].light, (float4){ 1, 1, 1 }) + parts[i].light[AREA] * 1e-9F;
        total += brightnesses[i];
    }
    for (size_t i = 0; i < 4; i++) {
        whole.middle += parts[i].middle * (brightnesses[i] / total);
        whole.light += parts[i].light;
    }
    whole.middle /= sqrtf(dot3(whole.middle, whole.middle));
    return whole;
}

static patch patch_of_texel(const cube_map *radiance, size_t face, size_t x, size_t y) {
    patch texel = { .middle = cube_direction(face, radiance->faces[0].width, (float)x + 0.5F, (float)y + 0.5F),
                    .light = *image_float_texel(&radiance->faces[face], x, y) };
    texel.light[AREA] = 1;
    texel.light *= solid_angle(texel.middle);
    return texel;
}

// `finer` is the next level, or NULL for the radiance's own texels.
static patch *build_level(const cube_map *radiance, const patch *finer, size_t side, arena *memory) {
    patch *level = arena_allocate(memory, TEXTURE_CUBE_FACES * side * side * sizeof *level);
    for (size_t row = 0; row < TEXTURE_CUBE_FACES * side; row++) {
        for (size_t column = 0; column < side; column++) {
            patch parts[4];
            for (size_t i = 0; i < 4; i++) {
                size_t x = 2 * column + i % 2;
                size_t y = 2 * (row % side) + i / 2;
                parts[i] =
                    finer ? finer[patch_index(2 * side, row / side, x, y)] : patch_of_texel(radiance, row / side, x, y);
            }
            level[row * side + column] = merge(parts);
        }
    }
    return level;
}

const patch_tree *patch_tree_build(build_context *context, const cube_map *radiance) {
    patch_tree *tree = ARENA_NEW(context->memory, patch_tree, 1);
    while (2U * ROOT_SIDE << tree->deepest < radiance->faces[0].width) {
        tree->deepest++;
    }
    const patch *finer = NULL;
    for (size_t depth = tree->deepest + 1; depth-- > 0;) {
        finer = tree->levels[depth] = build_level(radiance, finer, (size_t)ROOT_SIDE << depth, context->memory);
    }
    return tree;
}

// ---- Filtering ----

typedef struct {
    const patch_tree *tree;
    cube_map result;
    float alpha; // GGX's roughness
} filtering;

typedef struct {
    const patch_tree *tree;
    float4 middle;
    float radius, lobe_width;
    float steepness;                                 // (alpha^2 - 1) / 2
    float4 x[TILE_SIDE], y[TILE_SIDE], z[TILE_SIDE]; // each texel's direction
    float4 sums[TILE_SIDE][4];                       // for each row, each lane of the patches' light
} tile;

// With the normal and the view both along the texel, the weight is cos(a) D(a / 2) for light at the angle a from it.
static inline void add_patch(tile *texels, const patch *source) {
    for (size_t row = 0; row < TILE_SIDE; row++) {
        float4 cosine = texels->x[row] * source->middle[0] + texels->y[row] * source->middle[1] +
                        texels->z[row] * source->middle[2];
        float4 spread = (cosine + 1) * texels->steepness + 1;
        float4 weight = (float4)((int4)cosine & (cosine > 0)) / (spread * spread);
        texels->sums[row][0] += weight * source->light[0];
        texels->sums[row][1] += weight * source->light[1];
        texels->sums[row][2] += weight * source->light[2];
        texels->sums[row][AREA] += weight * source->light[AREA];
    }
}

static void add_subtree(tile *texels, size_t depth, size_t face, size_t x, size_t y) {
    size_t side = (size_t)ROOT_SIDE << depth;
    const patch *source = &texels->tree->levels[depth][patch_index(side, face, x, y)];
    float width = 2 / (float)side;
    // The middle may be in a corner, and then the opposite corner is this far from it.
    float reach = 1.5F * width + texels->radius;
    if (dot3(source->middle, texels->middle) < -reach) {
        return;
    }
    float4 apart = source->middle - texels->middle;
    float min_distance = width / OPENING + texels->radius;
    bool is_fine_enough = width <= OPENING * texels->lobe_width ||
                          (width <= OPENING && dot3(apart, apart) >= min_distance * min_distance);
    if (is_fine_enough || depth == texels->tree->deepest) {
        add_patch(texels, source);
        return;
    }
    for (size_t i = 0; i < 4; i++) {
        add_subtree(texels, depth + 1, face, 2 * x + i % 2, 2 * y + i / 2);
    }
}

static void filter_tile(const filtering *work, size_t face, uint32_t left, uint32_t top) {
    const image *bitmap = &work->result.faces[face];
    const float half = TILE_SIDE / 2.0F;
    tile texels = {
        .tree = work->tree,
        .middle = cube_direction(face, bitmap->width, (float)left + half, (float)top + half),
        .radius = TILE_SIDE * 1.1F / (float)bitmap->width,
        .lobe_width = fminf(2 * work->alpha, 0.5F),
        .steepness = (work->alpha * work->alpha - 1) / 2,
    };
    for (uint32_t row = 0; row < TILE_SIDE; row++) {
        for (uint32_t column = 0; column < TILE_SIDE; column++) {
            float4 direction =
                cube_direction(face, bitmap->width, (float)(left + column) + 0.5F, (float)(top + row) + 0.5F);
            texels.x[row][column] = direction[0];
            texels.y[row][column] = direction[1];
            texels.z[row][column] = direction[2];
        }
    }
    for (size_t row = 0; row < (size_t)TEXTURE_CUBE_FACES * ROOT_SIDE; row++) {
        for (size_t column = 0; column < ROOT_SIDE; column++) {
            add_subtree(&texels, 0, row / ROOT_SIDE, column, row % ROOT_SIDE);
        }
    }
    for (uint32_t row = 0; row < TILE_SIDE; row++) {
        const float4 *sums = texels.sums[row];
        for (uint32_t column = 0; column < TILE_SIDE; column++) {
            *image_float_texel(bitmap, left + column, top + row) =
                (float4){ sums[0][column], sums[1][column], sums[2][column], sums[AREA][column] } / sums[AREA][column];
        }
    }
}

static void filter_row_of_tiles(void *shared, size_t row, unsigned thread) {
    (void)thread;
    const filtering *work = shared;
    uint32_t size = work->result.faces[0].width;
    for (uint32_t left = 0; left < size; left += TILE_SIDE) {
        filter_tile(work, row * TILE_SIDE / size, left, (uint32_t)(row * TILE_SIDE % size));
    }
}

cube_map environment_prefilter_ggx(build_context *context, const patch_tree *tree, uint32_t size, float roughness) {
    enum {
        TEXEL_COST = 100 // in texels that are only copied
    };
    filtering work = { tree, cube_allocate(context->memory, size), roughness * roughness };
    for_each_row(context, (size_t)TEXTURE_CUBE_FACES * size / TILE_SIDE, (size_t)size * TILE_SIDE * TEXEL_COST,
                 filter_row_of_tiles, &work);
    return work.result;
}
