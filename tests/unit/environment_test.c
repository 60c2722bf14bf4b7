#include "builders/environment/source.h"
#include "document/fields.h"
#include "format/environment.h"
#include "support/images.h"
#include "support/unit.h"

#include <math.h>
#include <string.h>

enum {
    PLUS_X,
    MINUS_X,
    PLUS_Y,
    MINUS_Y,
    PLUS_Z,
    MINUS_Z,
};

static environment_view expect_environment(memory_project *project, const char *name) {
    build_context *context = project_build_named(project, name, KIND_ENVIRONMENT);
    ck_assert_str_eq(diagnostics_text(context), "");
    blob_reader reader = reader_on(built_payload(context, PLATFORM_GL));
    environment_view environment;
    ck_assert_msg(environment_parse(&reader, &environment), "%s %s", name, reader.error);
    return environment;
}

static float diffuse_at(const environment_view *environment, float x, float y, float z) {
    float terms[ENVIRONMENT_TERMS] = { 1, y, z, x, x * y, y * z, 3 * z * z - 1, x * z, x * x - y * y };
    float sum = 0;
    for (size_t i = 0; i < ENVIRONMENT_TERMS; i++) {
        sum += terms[i] * environment->diffuse[i][0];
    }
    return sum;
}

static float middle_of(const texture_level *level, size_t face) {
    return half_texel(level, face, level->width / 2, level->width / 2)[0];
}

// Writes a.hdr, and gives it as the builder reads it.
static image add_panorama(memory_project *project, int width, float (*radiance)(float4 towards)) {
    int height = width / 2;
    float *texels = ARENA_NEW(&project->memory, float, (size_t)width *(size_t)height);
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++) {
            float longitude = (((float)x + 0.5F) / (float)width - 0.5F) * 2 * (float)M_PI;
            float latitude = (0.5F - ((float)y + 0.5F) / (float)height) * (float)M_PI;
            texels[y * width + x] = radiance(
                (float4){ sinf(longitude) * cosf(latitude), sinf(latitude), -cosf(longitude) * cosf(latitude) });
        }
    }
    add_image(project, "a.hdr", (picture){ width, height, 1, texels });
    build_context *context = project_context(project, "a.hdr");
    image panorama;
    ck_assert(image_decode(context, &context->source, (image_decoding){ 0 }, &panorama));
    return panorama;
}

START_TEST(a_uniform_environment_gives_its_own_value_at_every_roughness) {
    memory_project project = { 0 };
    project_add(&project, "a.environment", "return { gradient = { zenith = { 0.25, 2, 0 } }, size = 32 }");
    environment_view environment = expect_environment(&project, "a.environment");
    for (size_t i = 0; i < ENVIRONMENT_TERMS; i++) {
        ck_assert_float_eq_tol(environment.diffuse[i][1], i == 0 ? 2.0F : 0.0F, 1e-4F);
    }
    ck_assert(environment.specular.level_count == 3 && !environment.has_own_sky);
    for (size_t index = 0; index < environment.specular.level_count; index++) {
        const texture_level *level = &environment.specular.levels[index];
        for (size_t i = 0; i < (size_t)level->width * level->width * TEXTURE_CUBE_FACES; i++) {
            float4 texel = half_texel(level, 0, i % level->width, i / level->width);
            ck_assert(texel[0] == 0.25F && texel[1] == 2 && texel[2] == 0);
        }
    }
    project_free(&project);
}
END_TEST

START_TEST(a_gradient_runs_from_the_ground_to_the_zenith) {
    memory_project project = { 0 };
    project_add(&project, "a.environment",
                "return { gradient = { zenith = { 3, 0, 0 }, horizon = '#ff0000', ground = '#000' }, size = 32, "
                "skySize = 128 }");
    environment_view environment = expect_environment(&project, "a.environment");
    const texture_level *sky = &environment.sky.levels[0];
    ck_assert(environment.has_own_sky && sky->width == 128);
    ck_assert_float_eq_tol(middle_of(sky, PLUS_Y), 3, 0.01F);
    ck_assert_float_eq_tol(middle_of(sky, PLUS_X), 1, 0.07F);
    ck_assert_float_eq_tol(middle_of(sky, MINUS_Y), 0, 0.01F);
    // The top of a side face is 45 degrees up, where (1 - sin 45)^2 of the horizon is left.
    ck_assert_float_eq_tol(half_texel(sky, MINUS_Z, 64, 0)[0], 3 - 2 * 0.0858F, 0.02F);
    project_free(&project);
}
END_TEST

static float slope(float4 towards) {
    return 8 + towards[0] + 2 * towards[1] + 4 * towards[2];
}

// A matte surface shows two thirds of light that is linear in direction. A Radiance file rounds down, by up to 1/16.
START_TEST(a_panorama_has_its_middle_towards_minus_z_and_plus_x_on_its_right) {
    static const float middles[TEXTURE_CUBE_FACES] = { 9, 7, 10, 6, 12, 4 };
    memory_project project = { 0 };
    add_panorama(&project, 128, slope);
    environment_view environment = expect_environment(&project, "a.hdr#environment");
    for (size_t face = 0; face < TEXTURE_CUBE_FACES; face++) {
        ck_assert_float_eq_tol(middle_of(&environment.sky.levels[0], face), middles[face], 0.15F);
    }
    // On the face +X, right is -Z and down is -Y.
    ck_assert_float_eq_tol(half_texel(&environment.sky.levels[0], PLUS_X, 63, 63)[0], 8 - 5 / sqrtf(3), 0.15F);
    ck_assert_float_eq_tol(diffuse_at(&environment, 0, 1, 0), 8 + 4 / 3.0F, 0.05F);
    ck_assert_float_eq_tol(diffuse_at(&environment, 0.6F, 0, -0.8F), 8 - 2.6F * 2 / 3, 0.05F);
    project_free(&project);
}
END_TEST

static float curved(float4 towards) {
    float along = dot3(towards, (float4){ 0.48F, 0.6F, -0.64F });
    return along * along;
}

// The square of a cosine is a third, and a harmonic of the second band, of which a matte surface shows a quarter.
START_TEST(diffuse_light_has_the_second_band) {
    memory_project project = { 0 };
    add_panorama(&project, 128, curved);
    environment_view environment = expect_environment(&project, "a.hdr#environment32");
    ck_assert_float_eq_tol(diffuse_at(&environment, 0.48F, 0.6F, -0.64F), 0.5F, 0.005F);
    ck_assert_float_eq_tol(diffuse_at(&environment, 0.8F, 0, 0.6F), 0.25F, 0.005F);
    project_free(&project);
}
END_TEST

static float low_and_high_suns(float4 towards) {
    bool is_low_sun = dot3(towards, (float4){ 0.48F, 0.6F, -0.64F }) > 0.9997F;
    bool is_high_sun = dot3(towards, (float4){ 0, 0.99875F, 0.05F }) > 0.9997F;
    return is_low_sun || is_high_sun ? 4096 : towards[1] > 0 ? 1 : 0.25F;
}

START_TEST(reflections_of_small_suns_agree_with_a_brute_force_sum) {
    memory_project project = { 0 };
    image panorama = add_panorama(&project, 256, low_and_high_suns);
    environment_view environment = expect_environment(&project, "a.hdr#environment");
    ck_assert_uint_eq(environment.specular.level_count, 4);
    for (size_t index = 1; index < 4; index++) {
        const texture_level *level = &environment.specular.levels[index];
        for (size_t i = 0; i < 36; i++) {
            size_t face = i % TEXTURE_CUBE_FACES;
            size_t x = i * 7 % level->width;
            size_t y = i * 13 / 3 % level->width;
            float4 direction = cube_direction(face, level->width, (float)x + 0.5F, (float)y + 0.5F);
            float wanted = reflection_by_brute_force(&panorama, direction, (double)index / 3)[0];
            ck_assert_float_eq_tol(half_texel(level, face, x, y)[0], wanted, 0.04F * wanted);
        }
    }
    project_free(&project);
}
END_TEST

START_TEST(an_ordinary_image_is_srgb_and_a_sky_can_be_compressed) {
    memory_project project = { 0 };
    add_image(&project, "a.png", (picture){ 2, 1, 1, (uint8_t[]){ 188, 188 } });
    project_add(&project, "a.environment", "return { image = 'a.png', size = 64, skySize = 32, compression = 'bc6h' }");
    environment_view environment = expect_environment(&project, "a.environment");
    ck_assert_float_eq_tol(environment.diffuse[0][0], 0.503F, 0.001F);
    ck_assert(environment.sky.format == TEXTURE_BC6H && environment.sky.levels[0].width == 32);
    project_free(&project);
}
END_TEST

// The name, or else the diagnostics.
static const char *request(memory_project *project, const char *fields) {
    project_add(project, "a.scene", arena_format(&project->memory, "return { %s }", fields));
    build_context *context = project_context(project, "a.scene");
    node root;
    const char *name = NULL;
    ck_assert(document_load(context, &context->source, &root));
    return environment_request(root, find_field(root, NULL, "image"), find_field(root, NULL, "gradient"),
                               find_field(root, NULL, "size"), &name)
               ? name
               : diagnostics_text(context);
}

START_TEST(a_scene_names_an_image_a_file_or_a_gradient) {
    static const char *const cases[][2] = {
        { "image = 'a.hdr'", "a.hdr#environment" },
        { "image = 'a.hdr', size = 128", "a.hdr#environment128" },
        { "image = 'b.environment.lua'", "b.environment" },
        { "image = 'a.hrd'", "did you mean 'a.hdr'?" },
        { "image = 'c.texture'", "neither an image nor an .environment file" },
        { "image = 'a.hdr', size = 100", "expected a power of two" },
        { "image = 'a.hdr', gradient = {}", "not both" },
        { "gradient = { zenith = { -1, 0, 0 } }", "light must be from 0 to 65504" },
        { "gradient = { zenith = '#fff', horizn = '#000' }", "did you mean 'horizon'?" },
        { "", "image" },
    };
    memory_project project = { 0 };
    add_panorama(&project, 4, slope);
    project_add(&project, "b.environment.lua", "return { image = 'a.hdr' }");
    project_add(&project, "c.texture", "return { image = 'a.hdr' }");
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const char *answer = request(&project, cases[i][0]);
        ck_assert_msg(i < 3 ? strcmp(answer, cases[i][1]) == 0 : strstr(answer, cases[i][1]) != NULL, "%s", answer);
    }
    const char *name = request(&project, "gradient = { zenith = '#fff' }, size = 32");
    ck_assert_str_eq(request(&project, "gradient = { zenith = { 1, 1, 1 }, ground = '#ffffff' }, size = 32"), name);
    ck_assert_float_eq_tol(expect_environment(&project, name).diffuse[0][2], 1, 1e-5F);
    project_free(&project);
}
END_TEST

START_TEST(an_image_of_another_shape_gives_a_warning) {
    memory_project project = { 0 };
    add_image(&project, "a.png", (picture){ 4, 3, 1, (uint8_t[12]){ 0 } });
    ck_assert_ptr_nonnull(
        strstr(diagnostics_text(project_build_named(&project, "a.png#environment32", KIND_ENVIRONMENT)),
               "warning: this image is 4 x 3, and is taken as equirectangular"));
    project_free(&project);
}
END_TEST

START_TEST(a_payload_that_is_cut_short_is_refused) {
    memory_project project = { 0 };
    project_add(&project, "a.environment", "return { gradient = { zenith = '#fff' }, size = 32 }");
    byte_span payload = built_payload(project_build(&project, "a.environment"), PLATFORM_GL);
    for (size_t size = 0; size < payload.size; size += size < 200 ? 1 : 997) {
        blob_reader reader = reader_on((byte_span){ payload.data, size });
        ck_assert(!environment_parse(&reader, &(environment_view){ 0 }));
    }
    project_free(&project);
}
END_TEST

UNIT_TESTS("environments", a_uniform_environment_gives_its_own_value_at_every_roughness,
           a_gradient_runs_from_the_ground_to_the_zenith,
           a_panorama_has_its_middle_towards_minus_z_and_plus_x_on_its_right, diffuse_light_has_the_second_band,
           reflections_of_small_suns_agree_with_a_brute_force_sum,
           an_ordinary_image_is_srgb_and_a_sky_can_be_compressed, a_scene_names_an_image_a_file_or_a_gradient,
           an_image_of_another_shape_gives_a_warning, a_payload_that_is_cut_short_is_refused)
