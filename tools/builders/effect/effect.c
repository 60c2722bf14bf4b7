// An effect: a pair of shaders, the state that they draw with, and defaults for their inputs, each over those of its
// bases. One build makes one variant: that of the default options, or that which the qualifier names.
#include "builders/builders.h"

#include "builders/effect/inputs.h"
#include "builders/effect/state.h"
#include "builders/layers.h"
#include "document/rules.h"

#include <string.h>

enum {
    KEY_BASE,
    KEY_VERTEX,
    KEY_FRAGMENT,
    KEY_SURFACE,
    KEY_UNIFORMS,
    KEY_TEXTURES,
    KEY_PER_OBJECT,
    KEY_OPTIONS,
    KEY_SWITCHES,
    KEY_OVERRIDES,
    KEY_FIRST_STATE,
    KEY_COUNT = KEY_FIRST_STATE + STATE_KEY_COUNT,
};

static const char *const key_names[KEY_COUNT] = {
    "base",      "vertex",  "fragment", "surface",   "uniforms",      "textures",
    "perObject", "options", "switches", "overrides", STATE_KEY_NAMES,
};

typedef struct {
    build_context *context;
    const char *name; // without a qualifier
    source_layers layers;
    uniform_values defaults[MAX_BASES + 1]; // by layer
    option_picks picks;
    effect_state state;
    effect_exports exports;
    shader_program program;
} effect_build;

bool is_effect_key(const char *key) {
    for (size_t i = 0; i < KEY_COUNT; i++) {
        if (same_key(key, key_names[i])) {
            return true;
        }
    }
    return false;
}

// From the nearest layer that has the key.
static node inherited(const effect_build *build, size_t key) {
    return build->layers.items[layers_find(&build->layers, key)].fields[key];
}

// A default value turns a base's switch on, as a material's value does.
static void turn_switches_on(effect_build *build, size_t layer) {
    effect_interface *inputs = &build->exports.inputs;
    node switches = build->layers.items[layer].fields[KEY_SWITCHES];
    for (size_t i = 0; i < field_count(switches); i++) {
        node name = field_at(switches, i);
        size_t option = options_find(inputs, type_of(name) == NODE_STRING ? node_string(name) : "");
        for (size_t derived = 0; derived < layer && option < inputs->option_count; derived++) {
            inputs->options[option].by_default |=
                uniform_values_have(&build->defaults[derived], field_key(switches, i));
        }
    }
}

static bool pick_options(effect_build *build) {
    const build_context *context = build->context;
    effect_interface *inputs = &build->exports.inputs;
    bool good = true;
    for (size_t layer = 0; layer < build->layers.count; layer++) {
        read_uniform_values(build->layers.items[layer].fields[KEY_UNIFORMS], &build->defaults[layer]);
    }
    for (size_t layer = build->layers.count; good && layer-- > 0;) {
        good = options_declare(build->layers.items[layer].fields[KEY_OPTIONS], inputs);
        turn_switches_on(build, layer);
    }
    return good &&
           (options_from_qualifier(context->memory, inputs, context->qualifier ? context->qualifier : "",
                                   &build->picks) ||
            node_error(build->layers.items[0].root, "'%s' is not one of this effect's variants", context->name));
}

static void read_state(effect_build *build) {
    state_draft draft = state_start();
    for (size_t layer = build->layers.count; layer-- > 0;) {
        const node *fields = build->layers.items[layer].fields;
        state_read(&draft, fields + KEY_FIRST_STATE, fields[KEY_OVERRIDES], &build->exports.inputs, &build->picks);
    }
    build->state = state_finish(&draft);
}

// An unknown key is most likely the missing one misspelt, and has had its report.
static bool require_fragment(const effect_build *build) {
    node root = build->layers.items[0].root;
    node fragment = inherited(build, KEY_FRAGMENT);
    if (node_exists(fragment) || build->layers.misread) {
        return node_exists(fragment);
    }
    return node_exists(inherited(build, KEY_SURFACE))
               ? require_field(root, fragment, "base", "\"kiln/standard.effect\"")
               : require_field(root, fragment, "fragment", "\"shaders/basic.frag\"");
}

// Leaves `result` alone if no layer has the key.
static bool read_shader(const effect_build *build, size_t key, const source_file **result) {
    build_context *context = build->context;
    node value = inherited(build, key);
    const char *reference = NULL;
    const char *why = NULL;
    if (!get_string(value, &reference) || !reference) {
        return !node_exists(value);
    }
    source_file *file = ARENA_NEW(context->memory, source_file, 1);
    *result = file;
    const char *path = path_resolve(context->memory, NULL, reference, &why);
    return (path && context->host->read_file(context, path, file, &why)) || node_error(value, "%s", why);
}

static bool compile_shaders(effect_build *build) {
    build_context *context = build->context;
    shader_request request = { .state = build->state, .must_suit_web = context->rules->platforms[PLATFORM_WEB] };
    options_define(context->memory, &build->exports.inputs, &build->picks, &request);
    bool good = true;
    for (size_t layer = 0; layer < build->layers.count; layer++) {
        good &= inputs_request_per_object(build->layers.items[layer].fields[KEY_PER_OBJECT], &request);
    }
    good &= read_shader(build, KEY_VERTEX, &request.vertex);
    good &= read_shader(build, KEY_FRAGMENT, &request.fragment);
    good &= read_shader(build, KEY_SURFACE, &request.surface);
    return good && shader_compile(context, &request, &build->program);
}

// Under premultiplied blending, colour beside a transparent texel would be added to the picture, discard or no.
static bool hides_transparent_texels(const effect_state *state, bool discards) {
    bool cuts_out = discards || (state->flags & STATE_ALPHA_TO_COVERAGE);
    return state->blend == BLEND_ALPHA || state->blend == BLEND_ADDITIVE ||
           (cuts_out && state->blend != BLEND_PREMULTIPLIED);
}

static void complete_inputs(effect_build *build) {
    effect_exports *exports = &build->exports;
    effect_interface *found = &build->program.inputs;
    found->option_count = exports->inputs.option_count;
    memcpy(found->options, exports->inputs.options, sizeof found->options);
    exports->inputs = *found;
    if (found->option_count > 0) {
        inputs_find_inactive(build->context->memory, build->program.text[STAGE_VERTEX], exports);
        inputs_find_inactive(build->context->memory, build->program.text[STAGE_FRAGMENT], exports);
        inputs_find_inactive(build->context->memory, build->program.surface_text, exports);
    }
    for (size_t layer = build->layers.count; layer-- > 0;) {
        const node *fields = build->layers.items[layer].fields;
        const char *name = layer == 0 ? build->name : NULL;
        inputs_check_per_object(fields[KEY_PER_OBJECT], exports, name);
        inputs_read_defaults(&build->defaults[layer], exports, name);
        inputs_read_samplers(fields[KEY_TEXTURES], exports, name);
        inputs_read_switches(fields[KEY_SWITCHES], exports, name);
    }

    effect_state *state = &build->state;
    state->flags |= build->program.discards || build->program.writes_depth ? STATE_DISCARDS : 0;
    state->writes_frag_depth = build->program.writes_depth;
    state->keeps_shape = build->program.keeps_shape;
    state->flags |= build->program.is_animated ? STATE_ANIMATED : 0;
    state->flags |= build->program.follows_camera ? STATE_FOLLOWS_CAMERA : 0;
    exports->hides_transparent_texels = hides_transparent_texels(state, build->program.discards);
}

static void write_effect(const effect_build *build, target_platform platform) {
    buffer *out = &build->context->payloads[platform];
    put_effect_interface(out, &build->exports.inputs);
    state_write(out, &build->state);
    for (shader_variant variant = SHADER_VERTEX; variant < SHADER_VARIANT_END; variant++) {
        shader_stage stage = variant_stage(variant);
        if (variant == plain_variant(stage)) {
            put_u16(out, (uint16_t)build->program.block_sizes[stage]);
        }
        byte_span code = build->program.code[platform][variant];
        put_u32(out, (uint32_t)code.size);
        put_bytes(out, code.data, code.size);
    }
}

// The same line of a shader may be right in every other variant, so each of its errors says which one this is.
static void name_the_options(const effect_build *build) {
    build_context *context = build->context;
    const char *options = options_describe(context->memory, &build->exports.inputs, &build->picks);
    for (size_t i = 0; i < context->diagnostics.count; i++) {
        diagnostic *report = &context->diagnostics.items[i];
        if (report->severity == SEVERITY_ERROR) {
            const char *cause = arena_format(context->memory, "%s, in a variant of '%s'", report->message, build->name);
            note_common_cause(context, cause, 1);
            report->message = arena_format(context->memory, "%s (with the options %s)", cause, options);
        }
    }
}

void build_effect(build_context *context) {
    static const field_set keys = { .group = "effect", .names = key_names, .count = KEY_COUNT };
    effect_build *build = ARENA_NEW(context->memory, effect_build, 1);
    build->context = context;
    build->name = context->qualifier ? arena_copy(context->memory, context->name,
                                                  (size_t)(strrchr(context->name, '#') - context->name))
                                     : context->name;
    if (!layers_load(context, KIND_EFFECT, &keys, KEY_BASE, &build->layers) || !pick_options(build)) {
        layers_note_inheritance(context, &build->layers);
        return;
    }
    read_state(build);
    if (require_fragment(build) && compile_shaders(build)) {
        complete_inputs(build);
    }
    if (context->error_count > 0) {
        if (context->qualifier) {
            name_the_options(build);
        }
        return;
    }
    put_effect_exports(&context->exports, &build->exports);
    for (target_platform platform = PLATFORM_GL; platform < PLATFORM_END; platform++) {
        if (context->wanted[platform]) {
            write_effect(build, platform);
        }
    }
}
