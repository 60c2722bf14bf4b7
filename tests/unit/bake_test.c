// The light baker, on scenes whose light is known.
#include "bake/bake.h"
#include "bake/bvh.h"
#include "bake/lightmap.h"
#include "format/half.h"
#include "support/unit.h"

#include <string.h>

enum {
    MAX_QUADS = 16,
    MATTE = 0,
    SECOND = 1,
};

// A unit square in XY that faces +Z.
static const bake_vertex quad_vertices[] = {
    { { 0, 0, 0 }, { 0, 0, 1 }, { 0, 0 }, { 1, 1, 1, 1 } },
    { { 1, 0, 0 }, { 0, 0, 1 }, { 1, 0 }, { 1, 1, 1, 1 } },
    { { 1, 1, 0 }, { 0, 0, 1 }, { 1, 1 }, { 1, 1, 1, 1 } },
    { { 0, 1, 0 }, { 0, 0, 1 }, { 0, 1 }, { 1, 1, 1, 1 } },
};
static const bake_mesh quad = { 4, 2, quad_vertices, (const uint32_t[]){ 0, 1, 2, 0, 2, 3 } };

typedef struct {
    arena memory;
    bake_scene scene;
    bake_instance instances[MAX_QUADS];
    bake_material materials[2];
    float sky[1][3];
    bake_result result;
} stage;

// Metal reflects exactly its colour, with no highlight on top.
static void start(stage *self, float albedo) {
    *self = (stage){ .scene = { .texels_per_unit = 2, .mesh_count = 1, .material_count = 2, .meshes = &quad } };
    self->materials[MATTE] = (bake_material){ .color = { albedo, albedo, albedo, 1 }, .metallic = 1, .is_lit = true };
    self->materials[SECOND] = self->materials[MATTE];
    self->scene.materials = self->materials;
    self->scene.instances = self->instances;
    self->scene.sky = (bake_sky){ 1, 1, (const float(*)[3])self->sky };
    self->scene.sun_direction[1] = 1;
}

#define V(x, y, z) ((float4){ x, y, z, 0 })

static void add_quad(stage *self, uint32_t material, float4 corner, float4 across, float4 up) {
    bake_instance *instance = &self->instances[self->scene.instance_count++];
    float4 normal = unit3(cross3(across, up));
    instance->material = material;
    for (int row = 0; row < 3; row++) {
        memcpy(instance->rows[row], (float[]){ across[row], up[row], normal[row], corner[row] },
               sizeof instance->rows[row]);
    }
}

// From -half to half in X and Z.
static void add_floor(stage *self, float half) {
    add_quad(self, MATTE, V(-half, 0, half), V(2 * half, 0, 0), V(0, 0, -2 * half));
}

// Four walls and a ceiling that face inwards, around the origin. `x` and `z` lead from the middle to two walls.
static void add_room(stage *self, float4 x, float4 z, float height) {
    float4 up = V(0, height, 0);
    add_quad(self, MATTE, -x - z, 2 * x, up);
    add_quad(self, MATTE, x - z, 2 * z, up);
    add_quad(self, MATTE, x + z, -2 * x, up);
    add_quad(self, MATTE, z - x, -2 * z, up);
    add_quad(self, MATTE, up - x - z, 2 * x, 2 * z);
}

static bool go_on(void *data, double done) {
    (void)data;
    return done <= 1;
}

static void run(stage *self, unsigned threads) {
    bake *work = bake_prepare(&self->scene, &self->memory, threads);
    ck_assert(bake_trace(work, UINT64_MAX, go_on, NULL));
    bake_finish(work, &self->result);
}

static float4 texel(const stage *self, size_t x, size_t y) {
    const uint16_t *halves = self->result.texels + (y * self->result.layout.width + x) * 4;
    return (float4){ half_to_float(halves[0]), half_to_float(halves[1]), half_to_float(halves[2]),
                     half_to_float(halves[3]) };
}

static float4 table(const stage *self, size_t index) {
    return texel(self, index, self->result.layout.table_row);
}

// The texel nearest to the middle of an instance's only chart.
static float4 middle_of(const stage *self, size_t instance, bool is_back) {
    float4 tile = table(self, self->result.first_charts[instance] + is_back);
    return texel(self, (size_t)(tile[0] + BAKE_NUMBER_BIAS + tile[2] / 2), (size_t)(tile[1] + tile[3] / 2));
}

static float4 probe_texel(const stage *self, float4 point, size_t field) {
    const bake_layout *layout = &self->result.layout;
    float4 cell = (point - load3(layout->grid_origin)) / layout->grid_spacing + 0.5F;
    size_t probe = ((size_t)cell[2] * layout->grid_size[1] + (size_t)cell[1]) * layout->grid_size[0] + (size_t)cell[0];
    return table(self, layout->first_probe + probe * BAKE_PROBE_TEXELS + field);
}

START_TEST(the_hierarchy_finds_the_nearest_of_many_triangles) {
    enum {
        COUNT = 300
    };
    arena memory = { 0 };
    random_stream random = random_seeded(1);
    bvh_triangle *triangles = ARENA_NEW(&memory, bvh_triangle, COUNT);
    bvh *alone = ARENA_NEW(&memory, bvh, COUNT);
    for (uint32_t i = 0; i < COUNT; i++) {
        for (int number = 0; number < 9; number++) {
            triangles[i].corners[number / 3][number % 3] =
                number < 3 ? random_fraction(&random) * 8
                           : triangles[i].corners[0][number % 3] + random_fraction(&random) * 2;
        }
        triangles[i].id = i;
        alone[i] = bvh_build(&memory, &triangles[i], 1);
    }
    bvh tree = bvh_build(&memory, triangles, COUNT);
    size_t hits = 0;
    for (uint32_t i = 0; i < 200; i++) {
        float square[2];
        even_point(i, (const uint32_t[]){ 0, 0 }, square);
        ray path = { V(5, 5, 5), sphere_direction(square), 0, 100 };
        ray_hit found = { .id = COUNT }, expected = { .id = COUNT };
        bool blocks = bvh_blocks(&tree, &path);
        ck_assert(bvh_nearest(&tree, &path, &found) == blocks);
        for (size_t j = 0; j < COUNT; j++) {
            path.end = bvh_nearest(&alone[j], &path, &expected) ? expected.distance : path.end;
        }
        ck_assert_uint_eq(found.id, expected.id);
        hits += blocks;
    }
    ck_assert_uint_gt(hits, 50);
    arena_free(&memory);
}

START_TEST(a_spiral_ramp_is_cut_so_that_no_chart_covers_itself) {
    enum {
        STEPS = 48 // three turns
    };
    bake_vertex vertices[(STEPS + 1) * 2] = { 0 };
    uint32_t indices[STEPS * 6];
    for (uint32_t i = 0; i < (STEPS + 1) * 2; i++) {
        uint32_t step = i / 2;
        float angle = (float)step * PI_F / 8, radius = 1 + (float)(i % 2);
        memcpy(vertices[i].position, (float[]){ radius * cosf(angle), angle / 4, -radius * sinf(angle) },
               sizeof(float[3]));
    }
    for (uint32_t i = 0; i < STEPS * 6; i++) {
        indices[i] = i / 6 * 2 + (const uint32_t[]){ 0, 1, 3, 0, 3, 2 }[i % 6];
    }
    arena memory = { 0 };
    unwrapped_mesh result;
    charts_unwrap(&(bake_mesh){ (STEPS + 1) * 2, STEPS * 2, vertices, indices }, &memory, &result);
    ck_assert_uint_lt(result.charts.count, 12);
    for (size_t i = 0; i < result.charts.count; i++) {
        ck_assert_uint_le(result.charts.items[i].triangle_count, 2 * 16 + 1);
    }
    arena_free(&memory);
}

START_TEST(a_glowing_room_converges_to_emission_over_absorption) {
    stage self;
    start(&self, 0.75F);
    self.materials[MATTE].emission[0] = 0.5F;
    add_floor(&self, 3);
    add_room(&self, V(3, 0, 0), V(0, 0, 3), 4);
    run(&self, 2);
    ck_assert_float_eq_tol(middle_of(&self, 1, false)[0], 2, 0.05F);
    ck_assert_float_eq_tol(probe_texel(&self, V(0, 2, 0), 0)[3], 2, 0.1F);
    ck_assert_uint_eq(self.result.layout.reflection_count, 1);
    ck_assert_float_eq_tol(texel(&self, 100, 2 * self.result.layout.lightmap_height + 100)[0], 2, 0.1F);
    arena_free(&self.memory);
}

// The form factor from the middle of a floor to a small square of area a at height h is a / (pi h h).
START_TEST(a_small_bright_panel_gives_its_form_factor) {
    stage self;
    start(&self, 0);
    self.materials[SECOND].emission[1] = 1000;
    add_floor(&self, 1);
    add_quad(&self, SECOND, V(-0.05F, 4, -0.05F), V(0.1F, 0, 0), V(0, 0, 0.1F));
    run(&self, 2);
    ck_assert_float_eq_tol(middle_of(&self, 0, false)[1], 1000 * 0.01F / (PI_F * 16), 0.006F);
    arena_free(&self.memory);
}

START_TEST(a_sun_in_the_sky_map_gives_its_irradiance) {
    static float sky[32 * 64][3];
    sky[23 * 64 + 5][2] = 512; // a 2,048th of the sphere, at a height of 15 / 32
    stage self;
    start(&self, 0);
    self.scene.sky = (bake_sky){ 64, 32, (const float(*)[3])sky };
    add_floor(&self, 1);
    run(&self, 2);
    ck_assert_float_eq_tol(middle_of(&self, 0, false)[2], 15.0F / 32, 0.01F);
    arena_free(&self.memory);
}

START_TEST(glass_tints_the_light_and_a_cut_out_lets_it_through_its_holes) {
    static const uint8_t stripes[8] = { [7] = 255 };
    for (int is_glass = 0; is_glass < 2; is_glass++) {
        stage self;
        start(&self, 0);
        self.sky[0][0] = self.sky[0][1] = 1;
        self.materials[SECOND] = (bake_material){ .color = { 1, 0.5F, 0, 1 }, .transmission = 1 };
        if (!is_glass) { // every other stripe is a hole, and the rest are black
            self.materials[SECOND] =
                (bake_material){ .color[3] = 1, .metallic = 1, .cutoff = 0.5F, .opacity = BAKE_CUT_OUT };
            self.materials[SECOND].color_map = (bake_map){ 2, 1, { 0 }, { 4000, 0, 0, 1 }, stripes };
        }
        add_floor(&self, 1);
        add_quad(&self, SECOND, V(-40, 1, -40), V(80, 0, 0), V(0, 0, 80));
        run(&self, 2);
        ck_assert_float_eq_tol(middle_of(&self, 0, false)[0], is_glass ? 0.96F : 0.5F, 0.04F);
        ck_assert_float_eq_tol(middle_of(&self, 0, false)[1], is_glass ? 0.48F : 0.5F, 0.04F);
        arena_free(&self.memory);
    }
}

START_TEST(the_back_of_a_double_sided_wall_has_its_own_light) {
    stage self;
    start(&self, 0.5F);
    self.sky[0][0] = 1;
    self.materials[MATTE].double_sided = true;
    add_floor(&self, 3);
    add_room(&self, V(3, 0, 0), V(0, 0, 3), 3);
    run(&self, 2);
    ck_assert_float_eq(middle_of(&self, 5, false)[0], 0);
    ck_assert_float_eq_tol(middle_of(&self, 5, true)[0], 1, 0.01F);
    arena_free(&self.memory);
}

START_TEST(a_rib_much_lower_than_a_texel_leaves_no_smudge_but_a_wall_does_shade) {
    for (int is_wall = 0; is_wall < 2; is_wall++) {
        stage self;
        start(&self, 0);
        self.sky[0][0] = 1;
        add_floor(&self, 2);
        add_quad(&self, SECOND, V(-20, 0, -0.01F), V(40, 0, 0), V(0, is_wall ? 20 : 0.05F, 0));
        self.materials[SECOND].is_lit = false;
        run(&self, 2);
        ck_assert_float_eq_tol(middle_of(&self, 0, false)[0], is_wall ? 0.5F : 1, 0.05F);
        arena_free(&self.memory);
    }
}

// A black canopy hides a random half of the sky, so that every texel's light is noisy, and should be a half.
START_TEST(the_noise_along_a_moulding_one_texel_wide_is_smoothed) {
    static const uint8_t stripes[8] = { [7] = 255 };
    stage self;
    start(&self, 0);
    self.sky[0][0] = 1;
    self.materials[SECOND] = (bake_material){ .color[3] = 1, .metallic = 1, .cutoff = 0.5F, .opacity = BAKE_CUT_OUT };
    self.materials[SECOND].color_map = (bake_map){ 2, 1, { 0 }, { 40000, 0, 0, 1 }, stripes };
    add_quad(&self, MATTE, V(-100, 0, 0), V(200, 0, 0), V(0, 0, -0.05F));
    add_quad(&self, SECOND, V(-400, 1, -400), V(800, 0, 0), V(0, 0, 800));
    run(&self, 2);
    float4 tile = table(&self, self.result.first_charts[0]);
    float steps = 0;
    for (size_t x = (size_t)(tile[0] + BAKE_NUMBER_BIAS), end = x + 400; x < end; x++) {
        steps += fabsf(texel(&self, x + 1, (size_t)tile[1])[0] - texel(&self, x, (size_t)tile[1])[0]) / 400;
    }
    ck_assert_float_eq_tol(middle_of(&self, 0, false)[0], 0.5F, 0.1F);
    ck_assert_float_lt(steps, 0.012F);
    arena_free(&self.memory);
}

// Light probes are 1 apart, and the board is under the lowest of those in the room.
START_TEST(the_floor_under_low_furniture_has_the_reflections_of_its_room) {
    stage self;
    start(&self, 0);
    self.scene.texels_per_unit = 8;
    add_floor(&self, 3);
    add_room(&self, V(3, 0, 0), V(0, 0, 3), 3);
    add_quad(&self, SECOND, V(-1, 0.3F, -1), V(2, 0, 0), V(0, 0, 2));
    add_quad(&self, SECOND, V(-1, 0.8F, 1), V(2, 0, 0), V(0, 0, -2));
    add_quad(&self, SECOND, V(1, 0.3F, -1), V(-2, 0, 0), V(0, 0.5F, 0));
    add_quad(&self, SECOND, V(1, 0.3F, 1), V(0, 0, -2), V(0, 0.5F, 0));
    add_quad(&self, SECOND, V(-1, 0.3F, 1), V(2, 0, 0), V(0, 0.5F, 0));
    add_quad(&self, SECOND, V(-1, 0.3F, -1), V(0, 0, 2), V(0, 0.5F, 0));
    run(&self, 2);
    float4 tile = table(&self, self.result.first_charts[0]);
    size_t x = (size_t)(tile[0] + BAKE_NUMBER_BIAS + tile[2] / 2), y = (size_t)(tile[1] + tile[3] / 2);
    ck_assert_float_gt(texel(&self, x, y + self.result.layout.lightmap_height)[3] + BAKE_NUMBER_BIAS, 0);
    arena_free(&self.memory);
}

// The middle of the floor is just inside a wide block, and a rail lies between it and the block's face.
START_TEST(a_texel_inside_a_wall_is_not_black_where_a_rail_is_sunk_in_that_wall) {
    stage self;
    start(&self, 0);
    self.sky[0][0] = 1;
    self.materials[SECOND].is_lit = false;
    add_floor(&self, 2);
    add_quad(&self, SECOND, V(-20, 0, 0.3F), V(40, 0, 0), V(0, 20, 0));
    add_quad(&self, SECOND, V(-90, 1, 0.3F), V(180, 0, 0), V(0, 0, -90));
    add_quad(&self, SECOND, V(20, 0, 0.05F), V(-40, 0, 0), V(0, 9, 0));
    add_quad(&self, SECOND, V(-20, 0, 0.2F), V(40, 0, 0), V(0, 9, 0));
    run(&self, 2);
    float4 tile = table(&self, self.result.first_charts[0]);
    size_t x = (size_t)(tile[0] + BAKE_NUMBER_BIAS + tile[2] / 2), y = (size_t)(tile[1] + tile[3] / 2);
    ck_assert_float_gt(texel(&self, x, y)[0], 0.3F);
    arena_free(&self.memory);
}

static lightmap place_texels(stage *self) {
    bake_world *world = ARENA_NEW(&self->memory, bake_world, 1);
    lightmap_atlas *atlas = ARENA_NEW(&self->memory, lightmap_atlas, 1);
    world_build(world, &self->scene, &self->memory);
    atlas_build(atlas, world, &self->memory, 1);
    lightmap map;
    lightmap_place_texels(&map, atlas, &self->memory, 1);
    return map;
}

// It has 41 x 2 texels, which are half a unit apart along it.
static lightmap place_on_strip(stage *self) {
    start(self, 0);
    add_quad(self, MATTE, V(-10, 0, 0), V(20, 0, 0), V(0, 0.3F, 0));
    return place_texels(self);
}

START_TEST(the_texels_of_a_long_strip_keep_clear_of_its_edges) {
    stage self;
    lightmap map = place_on_strip(&self);
    ck_assert_uint_eq(map.texel_count, 82);
    for (uint32_t i = 0; i < map.texel_count; i++) {
        ck_assert_float_eq_tol(map.texels[i].point.at.position[1], 0.15F, 0.145F);
    }
    arena_free(&self.memory);
}

START_TEST(the_texels_of_a_narrow_chart_share_its_area) {
    stage self;
    ck_assert_float_eq_tol(place_on_strip(&self).texels[0].area_share, 20 * 0.3F / 82 / 0.25F, 1e-4F);
    arena_free(&self.memory);
}

// The strip lies in a trough that faces outwards, as it would inside an open-ended bar that crosses it.
START_TEST(a_narrow_chart_that_runs_into_an_open_solid_is_buried_there) {
    stage self;
    start(&self, 0);
    self.materials[SECOND].is_lit = false;
    add_quad(&self, MATTE, V(-5, 0, 0), V(10, 0, 0), V(0, 0, -0.1F));
    add_quad(&self, SECOND, V(-0.2F, -1, -1), V(0, 0, 2), V(0, 1.3F, 0));
    add_quad(&self, SECOND, V(0.2F, -1, 1), V(0, 0, -2), V(0, 1.3F, 0));
    lightmap map = place_texels(&self);
    ck_assert_uint_eq(map.texel_count, 21);
    for (uint32_t i = 0; i < map.texel_count; i++) {
        ck_assert(map.texels[i].is_buried == (i == 10) && (map.texels[i].donor != i) == (i == 10));
    }
    arena_free(&self.memory);
}

START_TEST(a_texel_deep_in_a_fold_takes_light_from_its_own_side_of_the_cloth) {
    enum {
        PLEATS = 12
    };
    bake_vertex vertices[(PLEATS + 1) * 2] = { 0 };
    uint32_t indices[PLEATS * 6];
    for (uint32_t i = 0; i < (PLEATS + 1) * 2; i++) {
        uint32_t crease = i / 2;
        memcpy(vertices[i].position, (float[]){ 0.04F * (float)crease, 3 * (float)(i % 2), 0.5F * (float)(crease % 2) },
               sizeof(float[3]));
    }
    for (uint32_t i = 0; i < PLEATS * 6; i++) {
        indices[i] = i / 6 * 2 + (const uint32_t[]){ 0, 2, 3, 0, 3, 1 }[i % 6];
    }
    stage self;
    start(&self, 0);
    self.scene.meshes = &(bake_mesh){ (PLEATS + 1) * 2, PLEATS * 2, vertices, indices };
    self.materials[MATTE].double_sided = true;
    add_quad(&self, MATTE, V(0, 0, 0), V(1, 0, 0), V(0, 1, 0));
    lightmap map = place_texels(&self);
    size_t borrowers = 0;
    for (uint32_t i = 0; i < map.texel_count; i++) {
        const chart_tile *tiles = map.atlas->tiles;
        ck_assert(tiles[map.texels[i].tile].is_back == tiles[map.texels[map.texels[i].donor].tile].is_back);
        borrowers += map.texels[i].donor != i;
    }
    ck_assert_uint_gt(borrowers, 20);
    arena_free(&self.memory);
}

static void start_lit_corner(stage *self) {
    start(self, 0.5F);
    self->sky[0][0] = self->scene.sun_color[1] = 1;
    add_floor(self, 4);
    add_quad(self, SECOND, V(-1, 0, 0), V(2, 0, 0), V(0, 2, 0));
}

START_TEST(the_bytes_are_the_same_however_the_work_is_divided) {
    stage whole, first, second;
    start_lit_corner(&whole);
    start_lit_corner(&first);
    start_lit_corner(&second);
    run(&whole, 1);
    const uint64_t odd = 0xAAAAAAAAAAAAAAAA;
    bake *one = bake_prepare(&first.scene, &first.memory, 3), *other = bake_prepare(&second.scene, &second.memory, 2);
    ck_assert(bake_trace(one, odd, go_on, NULL) && bake_trace(other, ~odd, go_on, NULL));
    for (size_t piece = 1, size = 0; piece < BAKE_PIECES; piece += 2) {
        const void *traced = bake_piece_bytes(one, piece, &size);
        memcpy(bake_piece_bytes(other, piece, &size), traced, size);
    }
    bake_finish(other, &second.result);
    const bake_layout *layout = &whole.result.layout;
    ck_assert(memcmp(whole.result.texels, second.result.texels, (size_t)layout->width * layout->height * 8) == 0);
    arena_free(&whole.memory);
    arena_free(&first.memory);
    arena_free(&second.memory);
}

UNIT_TESTS("bake", the_hierarchy_finds_the_nearest_of_many_triangles,
           a_spiral_ramp_is_cut_so_that_no_chart_covers_itself, a_glowing_room_converges_to_emission_over_absorption,
           a_small_bright_panel_gives_its_form_factor, a_sun_in_the_sky_map_gives_its_irradiance,
           glass_tints_the_light_and_a_cut_out_lets_it_through_its_holes,
           the_back_of_a_double_sided_wall_has_its_own_light,
           a_rib_much_lower_than_a_texel_leaves_no_smudge_but_a_wall_does_shade,
           the_noise_along_a_moulding_one_texel_wide_is_smoothed,
           the_floor_under_low_furniture_has_the_reflections_of_its_room,
           a_narrow_chart_that_runs_into_an_open_solid_is_buried_there,
           a_texel_inside_a_wall_is_not_black_where_a_rail_is_sunk_in_that_wall,
           the_texels_of_a_long_strip_keep_clear_of_its_edges, the_texels_of_a_narrow_chart_share_its_area,
           a_texel_deep_in_a_fold_takes_light_from_its_own_side_of_the_cloth,
           the_bytes_are_the_same_however_the_work_is_divided)
