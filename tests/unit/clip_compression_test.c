#include "support/built_mesh.h"
#include "support/gltf_file.h"
#include "support/posed_model.h"
#include "support/unit.h"

#include <stdlib.h>
#include <string.h>

enum {
    JOINTS = 12,
    KEYS = 120, // at 30 a second
};

static memory_project project;

static void add_floats(gltf_file *file, const char *type, const float *values, size_t count) {
    gltf_add_array(file, type, GLTF_FLOAT, false, values, count * sizeof *values);
}

// The outputs are a wavy rotation, a steady translation, and a scale that never changes.
static void add_outputs(gltf_file *file, int joint, float bone, size_t values_to_a_key) {
    static float rotations[KEYS * 3][4], translations[KEYS * 3][3], scales[KEYS * 3][3];
    size_t count = KEYS * values_to_a_key;
    for (size_t i = 0; i < count; i++) {
        float t = (float)i / (float)values_to_a_key / 30;
        float sign = values_to_a_key == 1 && i % 7 == 0 ? -1 : 1;
        memcpy(rotations[i],
               (float[]){ sign * 0.3F * sinf(t * 3 + (float)joint), sign * 0.2F * cosf(t * (float)joint), 0, sign },
               sizeof *rotations);
        memcpy(translations[i], (float[]){ joint == 0 ? t * bone : 0, bone, 0 }, sizeof *translations);
        memcpy(scales[i], (float[]){ 1, 1, 1 }, sizeof *scales);
    }
    add_floats(file, "VEC4", *rotations, count * 4);
    add_floats(file, "VEC3", *translations, count * 3);
    add_floats(file, "VEC3", *scales, count * 3);
}

// A chain of joints with a triangle on the last, all scaled by `size`.
static void write_chain(float size, const char *interpolation) {
    gltf_file file = gltf_start_triangle(&project);
    float times[KEYS];
    for (size_t i = 0; i < KEYS; i++) {
        times[i] = (float)i / 30;
    }
    add_floats(&file, "SCALAR", times, KEYS);
    buffer nodes = { .memory = &project.memory }, samplers = nodes, channels = nodes;
    for (int joint = 0; joint < JOINTS; joint++) {
        add_outputs(&file, joint, 0.25F, strcmp(interpolation, "CUBICSPLINE") == 0 ? 3 : 1);
        put_format(&nodes, "{'translation':[0,0.25,0],'children':[%d]},", joint + 2);
        for (int path = 0; path < 3; path++) {
            const char *comma = joint + path > 0 ? "," : "";
            put_format(&samplers, "%s{'input':1,'output':%d,'interpolation':'%s'}", comma, 2 + joint * 3 + path,
                       interpolation);
            put_format(&channels, "%s{'sampler':%d,'target':{'node':%d,'path':'%s'}}", comma, joint * 3 + path,
                       joint + 1, (const char *[]){ "rotation", "translation", "scale" }[path]);
        }
    }
    gltf_save(&file, "a.gltf",
              "'scenes':[{'nodes':[0]}],'nodes':[{'scale':[%g,%g,%g],'children':[1]},%s{'mesh':0}],"
              "'animations':[{'samplers':[%s],'channels':[%s]}]," GLTF_MESH("", ""),
              size, size, size, buffer_text(&nodes), buffer_text(&samplers), buffer_text(&channels));
}

// The furthest that any vertex is from where the file's own keys put it, on keys and between them.
static double worst_error(const char *path) {
    model_data built = expect_model(&project, path);
    imported_model imported = expect_import(&project, path);
    model_data exact = built;
    exact.clips = imported.clips.items;
    exact.channels = imported.channels.items;
    double worst = 0;
    for (uint32_t clip = 0; clip < built.count.clips; clip++) {
        for (int step = 0; step <= 97; step++) {
            memory_project scratch = { 0 };
            float seconds = built.clips[clip].duration * (float)step / 97;
            geometry wanted = pose_vertices(&scratch, &imported, &exact, clip, seconds);
            geometry actual = pose_vertices(&scratch, &imported, &built, clip, seconds);
            for (size_t i = 0; i < wanted.vertex_count; i++) {
                vector3 error =
                    vector_subtract(vector_load(geometry_vertex(&wanted, i)), vector_load(geometry_vertex(&actual, i)));
                worst = fmax(worst, vector_length(error));
            }
            project_free(&scratch);
        }
    }
    return worst;
}

START_TEST(no_vertex_strays_by_a_millimetre_or_by_a_thousandth_of_a_small_model) {
    static const char *const interpolations[] = { "LINEAR", "STEP", "CUBICSPLINE" };
    for (size_t i = 0; i < 3; i++) {
        write_chain(1, interpolations[i]);
        double error = worst_error("a.gltf");
        ck_assert_msg(error > 0 && error < 0.001, "%s keys are off by %g", interpolations[i], error);
    }
    write_chain(20, "LINEAR");
    ck_assert_double_lt(worst_error("a.gltf"), 0.001);
    write_chain(0.01F, "LINEAR");
    ck_assert_double_lt(worst_error("a.gltf"), 0.001 * 0.01 * (0.25 * JOINTS + 2));
}
END_TEST

START_TEST(still_channels_go_straight_ones_keep_their_ends_and_the_rest_are_small) {
    write_chain(1, "LINEAR");
    model_data model = expect_model(&project, "a.gltf");
    ck_assert_uint_eq(model.count.channels, JOINTS + 1);
    ck_assert(model.channels[1].path == CHANNEL_TRANSLATION && model.channels[1].key_count == 2);
    ck_assert_ptr_eq(model.channels[JOINTS].times, model.channels[JOINTS - 1].times);
    size_t rotation_bytes = JOINTS * KEYS * sizeof(float[4]);
    ck_assert_uint_lt(built_payload(project_build(&project, "a.gltf"), PLATFORM_GL).size, rotation_bytes / 3);
}
END_TEST

START_TEST(damaged_keys_are_refused_or_harmless) {
    write_chain(1, "LINEAR");
    byte_span payload = built_payload(project_build(&project, "a.gltf"), PLATFORM_GL);
    size_t refused = 0;
    for (size_t at = 0; at < payload.size; at += 3) {
        arena memory = { 0 };
        uint8_t *bytes = (uint8_t *)arena_copy(&memory, payload.data, payload.size);
        bytes[at] ^= (uint8_t)(1U << at % 8);
        blob_reader reader = reader_on((byte_span){ bytes, payload.size });
        void *unpacked = malloc(model_unpacked_size(&reader));
        model_data model;
        bool good = model_unpack(&reader, unpacked, &model);
        for (uint32_t i = 0; good && i < model.count.channels; i++) {
            ck_assert(floats_are_finite(model.channels[i].values, channel_value_count(&model, &model.channels[i])));
        }
        refused += !good;
        free(unpacked);
        arena_free(&memory);
    }
    ck_assert_uint_gt(refused, 0);
}
END_TEST

UNIT_TESTS("clip_compression", no_vertex_strays_by_a_millimetre_or_by_a_thousandth_of_a_small_model,
           still_channels_go_straight_ones_keep_their_ends_and_the_rest_are_small, damaged_keys_are_refused_or_harmless)
