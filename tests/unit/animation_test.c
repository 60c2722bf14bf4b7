#include "animation/blend.h"
#include "animation/skeleton.h"
#include "builders/model/writer.h"
#include "support/unit.h"

#include <math.h>

static const float HALF_ROOT_TWO = 0.70710678F;
static const float TIMES[] = { 1, 3, 4 };

// An arm along X: a shoulder at (1, 0, 0), and an elbow 2 beyond it that has two morph targets.
static model_node nodes[] = {
    { "shoulder", MODEL_NONE, { { 1, 0, 0 }, { 0, 0, 0, 1 }, { 1, 1, 1 } }, 0, 0, false },
    { "elbow", 0, { { 2, 0, 0 }, { 0, 0, 0, 1 }, { 1, 1, 1 } }, 0, 2, false },
};
static model_joint joints[] = {
    { 0, { 1, 0, 0, -1, 0, 1, 0, 0, 0, 0, 1, 0 }, { 1, 1, 1 }, { -1, -1, -1 } },
    { 1, { 1, 0, 0, -3, 0, 1, 0, 0, 0, 0, 1, 0 }, { 3, 0, 0 }, { 5, 1, 0 } },
};
static model_weight weights[] = { { "smile", 0.25F, 2 }, { "", 0, 10 } };
static model_skin skin = { 0, 2 };
static model_channel channel;
static model_clip clip = { "wave", 4, 0, 1, 0, 0 };
static model_data arm = { .count = { .nodes = 2, .skins = 1, .joints = 2, .weights = 2, .clips = 1, .channels = 1 },
                          .nodes = nodes,
                          .skins = &skin,
                          .joints = joints,
                          .weights = weights,
                          .clips = &clip,
                          .channels = &channel };

static node_transform posed_nodes[2];
static float posed_weights[2];
static local_pose pose = { posed_nodes, posed_weights, NULL };

static const node_transform *elbow_at(float seconds) {
    pose_set_to_rest(&arm, &pose);
    clip_sample(&arm, &clip, seconds, &pose);
    return &posed_nodes[1];
}

static void expect_vector(const float *actual, float x, float y, float z) {
    ck_assert_float_eq_tol(actual[0], x, 1e-5F);
    ck_assert_float_eq_tol(actual[1], y, 1e-5F);
    ck_assert_float_eq_tol(actual[2], z, 1e-5F);
}

START_TEST(a_channel_holds_its_ends_and_goes_straight_or_in_steps_between_keys) {
    const float values[] = { 0, 0, 0, 4, 8, 0, 0, 0, 2 };
    channel = (model_channel){ 1, CHANNEL_TRANSLATION, INTERPOLATION_LINEAR, 3, TIMES, values, 0 };
    expect_vector(elbow_at(0)->translation, 0, 0, 0);
    expect_vector(elbow_at(1.5F)->translation, 1, 2, 0);
    expect_vector(elbow_at(3)->translation, 4, 8, 0);
    expect_vector(elbow_at(3.5F)->translation, 2, 4, 1);
    expect_vector(elbow_at(9)->translation, 0, 0, 2);
    expect_vector(elbow_at(NAN)->translation, 0, 0, 0);
    channel.path = CHANNEL_SCALE;
    channel.interpolation = INTERPOLATION_STEP;
    expect_vector(elbow_at(2.99F)->scale, 0, 0, 0);
    expect_vector(elbow_at(3)->scale, 4, 8, 0);
    expect_vector(elbow_at(3)->translation, 2, 0, 0);
}

START_TEST(a_cubic_channel_scales_its_tangents_by_the_gap) {
    const float values[] = { 9, 9, 9, 0, 1, 0, 1, 0, 0, /* next key */ 0, 0, 3, 4, 1, 0, 9, 9, 9 };
    channel = (model_channel){ 1, CHANNEL_TRANSLATION, INTERPOLATION_CUBIC, 2, TIMES, values, 0 };
    // A quarter of the way, the four Hermite weights are 27/32, 9/64, 5/32 and -3/64, and the gap is 2.
    expect_vector(elbow_at(1.5F)->translation, 9.0F / 64 * 2 + 5.0F / 32 * 4, 1, -3.0F / 64 * 2 * 3);
    expect_vector(elbow_at(0)->translation, 0, 1, 0);
    expect_vector(elbow_at(3)->translation, 4, 1, 0);
}

START_TEST(a_rotation_turns_steadily_the_shorter_way_for_any_angle) {
    for (int degrees = 0; degrees < 180; degrees++) {
        double half = degrees * M_PI / 360;
        float sign = degrees % 2 ? -1 : 1;
        const float values[] = { 0, 0, 0, 1, 0, 0, sign * (float)sin(half), sign * (float)cos(half) };
        channel = (model_channel){ 1, CHANNEL_ROTATION, INTERPOLATION_LINEAR, 2, TIMES, values, 0 };
        const float *rotation = elbow_at(1.5F)->rotation;
        ck_assert_float_eq_tol(rotation[2], (float)sin(half / 4), 1e-6F);
        ck_assert_float_eq_tol(rotation[3], (float)cos(half / 4), 1e-6F);
    }
}

START_TEST(a_looped_time_reaches_the_end_before_it_starts_again) {
    ck_assert_float_eq(clip_looped_time(&clip, 4), 4);
    ck_assert_float_eq(clip_looped_time(&clip, 9), 1);
    ck_assert_float_eq(clip_looped_time(&clip, -1), 3);
    ck_assert_float_eq(clip_looped_time(&(model_clip){ 0 }, 5), 5);
}

START_TEST(a_cross_fade_mixes_transforms_and_weights) {
    channel = (model_channel){ 1, CHANNEL_WEIGHTS, INTERPOLATION_LINEAR, 2, TIMES, (const float[]){ 0, 0, 1, -2 }, 0 };
    elbow_at(2);
    node_transform goals[] = { nodes[0].rest, { { 4, 0, 0 }, { 0, 0, 1, 0 }, { 3, 3, 3 } } };
    pose_blend(&arm, &pose, &(local_pose){ goals, (float[]){ 1.5F, 0 }, NULL }, 0.5F, NULL);
    expect_vector(posed_nodes[1].translation, 3, 0, 0);
    expect_vector(posed_nodes[1].rotation + 1, 0, HALF_ROOT_TWO, HALF_ROOT_TWO);
    expect_vector(posed_nodes[1].scale, 2, 2, 2);
    expect_vector((float[]){ posed_weights[0], posed_weights[1], 0 }, 1, -0.5F, 0);
    ck_assert_float_eq(skeleton_morph_reach(&arm, &nodes[1], posed_weights), 2 + 5);
}

START_TEST(joints_follow_their_parents_and_the_box_follows_the_joints) {
    pose_set_to_rest(&arm, &pose);
    posed_nodes[0] = (node_transform){ { 1, 0, 0 }, { 0, 0, HALF_ROOT_TWO, HALF_ROOT_TWO }, { 2, 1, 1 } };
    affine matrices[2];
    affine skinning[2];
    skeleton_local_matrices(&arm, posed_nodes, matrices);
    skeleton_apply_parents(&arm, matrices);
    float columns[16];
    affine_to_columns(&matrices[1], columns);
    expect_vector(columns, 0, 2, 0);
    expect_vector(columns + 12, 1, 4, 0);
    // The elbow's vertices lie 0 to 2 along it, doubled, and 0 to 1 above it. The shoulder has none.
    box bounds = skeleton_skin(&arm, &skin, matrices, 0.5F, skinning);
    expect_vector((float[]){ bounds.minimum[0], bounds.minimum[1], bounds.minimum[2] }, -0.5F, 3, -0.5F);
    expect_vector((float[]){ bounds.maximum[0], bounds.maximum[1], bounds.maximum[2] }, 1.5F, 9, 0.5F);
    affine_to_columns(&skinning[1], columns);
    expect_vector(columns + 12, 1, -2, 0);
}

static bool unpacks(arena *memory, byte_span payload, model_data *model) {
    blob_reader reader = reader_on(payload);
    return model_unpack(&reader, arena_allocate(memory, model_unpacked_size(&reader)), model);
}

START_TEST(a_model_comes_back_with_shared_times_and_exact_keys) {
    const float moving[] = { 0, 0, 0, 1, 1, 1, 2, 2, 2 };
    const float still[] = { 1, 2, 3 };
    model_channel channels[] = { { 0, CHANNEL_SCALE, INTERPOLATION_STEP, 3, TIMES, moving, 0 },
                                 { 1, CHANNEL_SCALE, INTERPOLATION_LINEAR, 3, (const float[]){ 1, 3, 4 }, moving, 0 },
                                 { 1, CHANNEL_TRANSLATION, INTERPOLATION_LINEAR, 1, TIMES, still, 0 } };
    model_data written = arm;
    written.clips = &(model_clip){ .name = "wave", .channel_count = 3 };
    written.channels = channels;
    written.count.channels = 3;
    arena memory = { 0 };
    buffer payload = { .memory = &memory };
    write_model(&payload, &written);
    model_data read;
    ck_assert(unpacks(&memory, buffer_span(&payload), &read));
    ck_assert_str_eq(read.nodes[1].name, "elbow");
    ck_assert_mem_eq(read.joints, joints, sizeof joints);
    ck_assert_ptr_eq(read.channels[0].times, read.channels[1].times);
    expect_vector(read.channels[1].values + 6, 2, 2, 2);
    ck_assert_uint_eq(read.channels[2].key_count, 1);
    expect_vector(read.channels[2].values, 1, 2, 3);
    for (size_t size = 0; size < payload.size; size++) {
        ck_assert(!unpacks(&memory, (byte_span){ payload.data, size }, &read));
    }
    arena_free(&memory);
}

UNIT_TESTS("animation", a_channel_holds_its_ends_and_goes_straight_or_in_steps_between_keys,
           a_cubic_channel_scales_its_tangents_by_the_gap, a_rotation_turns_steadily_the_shorter_way_for_any_angle,
           a_looped_time_reaches_the_end_before_it_starts_again, a_cross_fade_mixes_transforms_and_weights,
           joints_follow_their_parents_and_the_box_follows_the_joints,
           a_model_comes_back_with_shared_times_and_exact_keys)
