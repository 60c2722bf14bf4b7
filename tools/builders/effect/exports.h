// What the builds of materials and scenes know of an effect. Editing a shader's body seldom changes any of it.
#pragma once

#include "document/document.h"
#include "format/effect.h"

// A switch that is on for a material that gives this sampler a texture, or this uniform a value.
typedef struct {
    const char *input;
    uint8_t option;
} input_switch;

// A uniform or sampler that the shaders declare only under other options. A value for one is no mistake.
typedef struct {
    const char *name;
    bool is_sampler;
} inactive_input;

typedef struct {
    effect_interface inputs;
    bool hides_transparent_texels; // it blends or cuts out, so their colour shows only where filtering mixes it in
    LIST_OF(input_switch) switches;
    LIST_OF(inactive_input) inactive;
} effect_exports;

// As an effect's blob begins.
void put_effect_interface(buffer *out, const effect_interface *inputs);
void put_effect_exports(buffer *out, const effect_exports *exports);

// Builds the effect or variant if need be, but does not make the blob refer to it. A failure is reported at
// `reference`.
bool consult_effect(node reference, const char *name, effect_exports *exports);

// As node_key_error or node_error, for what one edit of an effect can bring about in all its materials. It is shown for
// the first of them alone.
bool report_mismatch(node value, bool at_key, const char *format, ...) __attribute__((format(printf, 3, 4)));

// Whether the effect declares a uniform, or a sampler for materials, of that name under any options.
bool knows_uniform(const effect_exports *exports, const char *name);
bool knows_sampler(const effect_exports *exports, const char *name);

// "; did you mean 'x'?" among those, or else a list of them.
const char *suggest_input(arena *memory, const effect_exports *exports, const char *name, bool is_sampler);
