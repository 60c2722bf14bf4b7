#include "builders/effect/state.h"

#include "document/fields.h"
#include "document/rules.h"

#include <string.h>

enum {
    MAX_DEPTH_BIAS = 1 << 24 // the whole range of a depth buffer
};

static void read_flag(node value, effect_state_flags flag, effect_state *state) {
    bool is_set = state->flags & flag;
    get_boolean(value, &is_set);
    state->flags = (uint8_t)(is_set ? state->flags | flag : state->flags & ~flag);
}

static void read_choice(node value, const char *const *names, size_t count, uint8_t *result) {
    int choice = *result;
    get_enum(value, names, count, &choice);
    *result = (uint8_t)choice;
}

static void read_blend(node blend, node transparency, effect_state *state) {
    bool is_transparent = false;
    if (!node_exists(transparency) || !get_boolean(transparency, &is_transparent)) {
        read_choice(blend, blend_names, BLEND_END, &state->blend);
        return;
    }
    state->blend = is_transparent ? BLEND_ALPHA : BLEND_OPAQUE;
    read_choice(blend, blend_names, BLEND_END, &state->blend);
    if (is_transparent != (state->blend == BLEND_ALPHA)) {
        node_key_error(transparency, "this contradicts blend = \"%s\"; keep only 'blend'", blend_names[state->blend]);
    }
}

static bool names_a_face(node value) {
    return type_of(value) == NODE_STRING && !same_key(node_string(value), "true") &&
           !same_key(node_string(value), "false");
}

static void read_face_culling(node value, effect_state *state) {
    bool culls = true;
    if (names_a_face(value)) {
        read_choice(value, cull_names, CULL_END, &state->cull);
    } else if (node_exists(value) && get_boolean(value, &culls)) {
        state->cull = culls ? CULL_BACK : CULL_NONE;
    }
}

static void read_byte(node value, uint8_t *result) {
    int64_t number = *result;
    get_integer(value, 0, UINT8_MAX, &number);
    *result = (uint8_t)number;
}

// The table replaces the whole of a base's, and `false` takes that away.
static void read_stencil(node table, stencil_state *stencil) {
    enum {
        KEY_COMPARE,
        KEY_REFERENCE,
        KEY_PASS,
        KEY_FAIL,
        KEY_DEPTH_FAIL,
        KEY_READ_MASK,
        KEY_WRITE_MASK,
        KEY_COUNT
    };
    static const char *const names[KEY_COUNT] = {
        "compare", "reference", "pass", "fail", "depthFail", "readMask", "writeMask",
    };
    if (!node_exists(table)) {
        return;
    }
    *stencil = stencil_unused;
    if (type_of(table) == NODE_BOOLEAN && !node_boolean(table)) {
        return;
    }
    field_set keys = { .group = "stencil", .names = names, .count = KEY_COUNT };
    node fields[KEY_COUNT];
    read_fields(table, &keys, fields);
    read_choice(fields[KEY_COMPARE], comparison_names, COMPARE_END, &stencil->compare);
    read_choice(fields[KEY_PASS], stencil_operation_names, STENCIL_OPERATION_END, &stencil->pass);
    read_choice(fields[KEY_FAIL], stencil_operation_names, STENCIL_OPERATION_END, &stencil->fail);
    read_choice(fields[KEY_DEPTH_FAIL], stencil_operation_names, STENCIL_OPERATION_END, &stencil->depth_fail);
    read_byte(fields[KEY_REFERENCE], &stencil->reference);
    read_byte(fields[KEY_READ_MASK], &stencil->read_mask);
    read_byte(fields[KEY_WRITE_MASK], &stencil->write_mask);
}

static void read_keys(const node *fields, state_draft *draft) {
    effect_state *state = &draft->state;
    read_blend(fields[STATE_KEY_BLEND], fields[STATE_KEY_ALPHA_TRANSPARENCY], state);
    read_face_culling(fields[STATE_KEY_FACE_CULLING], state);
    read_choice(fields[STATE_KEY_DEPTH_COMPARE], comparison_names, COMPARE_END, &state->depth_compare);
    read_flag(fields[STATE_KEY_DEPTH_TESTING], STATE_DEPTH_TEST, state);
    read_flag(fields[STATE_KEY_DEPTH_WRITING], STATE_DEPTH_WRITE, state);
    read_flag(fields[STATE_KEY_FRUSTUM_CULLING], STATE_FRUSTUM_CULLING, state);
    read_flag(fields[STATE_KEY_CAST_SHADOWS], STATE_CAST_SHADOWS, state);
    read_flag(fields[STATE_KEY_ALPHA_TO_COVERAGE], STATE_ALPHA_TO_COVERAGE, state);
    get_boolean(fields[STATE_KEY_COLOR_WRITING], &state->writes_color);
    read_stencil(fields[STATE_KEY_STENCIL], &state->stencil);
    draft->states_shadows |= node_exists(fields[STATE_KEY_CAST_SHADOWS]);
    draft->states_depth_writing |= node_exists(fields[STATE_KEY_DEPTH_WRITING]);

    int64_t layer = (int64_t)state->layer;
    int64_t bias = state->depth_bias;
    get_integer(fields[STATE_KEY_LAYER], INT8_MIN, INT8_MAX, &layer);
    get_integer(fields[STATE_KEY_DEPTH_BIAS], -MAX_DEPTH_BIAS, MAX_DEPTH_BIAS, &bias);
    get_float(fields[STATE_KEY_SLOPE_BIAS], &state->slope_bias);
    state->layer = (int8_t)layer;
    state->depth_bias = (int32_t)bias;
    if (node_exists(fields[STATE_KEY_DEPTH_COMPARE]) && node_exists(fields[STATE_KEY_DEPTH_TESTING]) &&
        !(state->flags & STATE_DEPTH_TEST)) {
        node_key_error(fields[STATE_KEY_DEPTH_COMPARE], "nothing is compared under depthTesting = false");
    }
}

static void read_override(node entry, const effect_interface *inputs, const option_picks *picks, state_draft *draft) {
    static const char *const names[] = { "when", STATE_KEY_NAMES };
    field_set keys = { .group = "effect", .names = names, .count = 1 + STATE_KEY_COUNT };
    node fields[1 + STATE_KEY_COUNT];
    option_picks wanted = *picks;
    bool applies = read_fields(entry, &keys, fields) && require_field(entry, fields[0], "when", "{ WIND = true }") &&
                   options_pick(fields[0], inputs, node_context(entry)->source.path, &wanted) &&
                   memcmp(&wanted, picks, sizeof wanted) == 0;
    state_draft changed = *draft;
    read_keys(fields + 1, &changed);
    if (applies) {
        *draft = changed;
    }
}

state_draft state_start(void) {
    return (state_draft){ .state = { .cull = CULL_BACK,
                                     .flags = STATE_DEPTH_TEST | STATE_FRUSTUM_CULLING,
                                     .writes_color = true,
                                     .stencil = stencil_unused } };
}

void state_read(state_draft *draft, const node fields[STATE_KEY_COUNT], node overrides, const effect_interface *inputs,
                const option_picks *picks) {
    read_keys(fields, draft);
    size_t count = 0;
    get_list(overrides, &count);
    for (size_t i = 0; i < count; i++) {
        read_override(item_at(overrides, i), inputs, picks, draft);
    }
}

effect_state state_finish(const state_draft *draft) {
    effect_state state = draft->state;
    state.flags |= !draft->states_depth_writing && state.blend == BLEND_OPAQUE ? STATE_DEPTH_WRITE : 0;
    state.flags |= !draft->states_shadows && state.writes_color ? STATE_CAST_SHADOWS : 0;
    return state;
}

void state_write(buffer *out, const effect_state *state) {
    const uint8_t modes[] = { state->blend, state->cull, state->depth_compare, (uint8_t)state->layer, state->flags };
    put_bytes(out, modes, sizeof modes);
    put_u32(out, (uint32_t)state->depth_bias);
    put_floats(out, &state->slope_bias, 1);
    put_u8(out, (state->writes_color ? TRAIT_WRITES_COLOR : 0) |
                    (state->writes_frag_depth ? TRAIT_WRITES_FRAG_DEPTH : 0) |
                    (state->keeps_shape ? TRAIT_KEEPS_SHAPE : 0));
    put_bytes(out, &state->stencil, sizeof state->stencil);
}
