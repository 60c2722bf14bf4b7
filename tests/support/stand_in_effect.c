#include "support/stand_in_effect.h"

#include "builders/builders.h"
#include "builders/effect/exports.h"
#include "document/rules.h"

#include <string.h>

static const float half = 0.5F;

#define FLOATS(count) \
    { .rows = (count), .columns = 1 }

static const effect_uniform stand_in_uniforms[] = {
    { "g_Both", NULL, FLOATS(2), STAGE_VERTEX, 0, 0 },
    { "g_Both", NULL, FLOATS(2), STAGE_FRAGMENT, 0, 16 },
    { "g_MatColor", NULL, FLOATS(3), STAGE_FRAGMENT, INPUT_USED, 0 },
    { "g_Alpha", (const uint8_t *)&half, FLOATS(1), STAGE_FRAGMENT, INPUT_USED | INPUT_HAS_DEFAULT, 12 },
    { "g_Tint", NULL, FLOATS(4), STAGE_FRAGMENT, 0, 32 },
};

static void put_interface(buffer *out, const char *effect) {
    effect_exports *exports = ARENA_NEW(out->memory, effect_exports, 1);
    effect_interface *inputs = &exports->inputs;
    for (size_t i = 0; i < sizeof stand_in_uniforms / sizeof *stand_in_uniforms; i++) {
        effect_uniform *uniform = &inputs->uniforms[inputs->uniform_count++];
        *uniform = stand_in_uniforms[i];
        uniform->name = strcmp(effect, "other.effect") == 0 && uniform->type.rows == 4 ? "g_Other" : uniform->name;
        uniform->flags &= strcmp(effect, "unused.effect") == 0 ? INPUT_HAS_DEFAULT : UINT8_MAX;
    }
    inputs->samplers[inputs->sampler_count++] =
        (effect_sampler){ .name = "g_Albedo", .flags = strcmp(effect, "textured.effect") == 0 ? INPUT_USED : 0 };
    put_effect_exports(out, exports);
}

static bool import_stand_in(build_context *context, const char *name, asset_kind kind, byte_span *exports,
                            const char **why) {
    const char *path = NULL;
    if (!context->host->find_asset(context, name, kind, &path, why)) {
        return false;
    }
    buffer interface = { .memory = context->memory };
    put_interface(&interface, name);
    *exports = buffer_span(&interface);
    *why = "the effect has errors";
    return strcmp(name, "broken.effect") != 0;
}

build_context *build_with_stand_in_effect(memory_project *project, const char *path) {
    build_context *context = project_context(project, path);
    build_host *host = ARENA_NEW(context->memory, build_host, 1);
    *host = *context->host;
    host->import_asset = import_stand_in;
    host->consult_asset = import_stand_in;
    context->host = host;
    source_class source;
    if (context->rules && rules_classify(context->rules, path, &source)) {
        builder_of_kind[source.kind](context);
    }
    return context;
}
