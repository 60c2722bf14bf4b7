// The `uniforms` table of a material, an effect or an object: reads either form, and checks it against what the
// shaders declare.
#pragma once

#include "builders/effect/exports.h"

typedef struct {
    const char *name;
    uint8_t stage; // a shader_stage, or 0 for every stage that declares the name
    bool in_map;   // the name is the value's key, and name_node is the value
    node name_node, value_node, stage_node;
} uniform_value;

typedef LIST_OF(uniform_value) uniform_values;

// Reads a list, in its order, or a map, sorted by name; an absent table is empty. Reports every mistake of form, a
// uniform set twice included, and keeps each entry that has a name and a value.
bool read_uniform_values(node table, uniform_values *values);

bool uniform_values_have(const uniform_values *values, const char *name);

// Whether the value is meant for this declaration, by name and stage.
bool uniform_value_sets(const uniform_value *value, const effect_uniform *declared);

// Whether it names a uniform of its type. A base's value that does not was written for other shaders, and is passed
// over.
bool uniform_value_suits(const uniform_value *value, const effect_interface *inputs);

// Gives the value's words, or NULL for an inactive uniform. Reports a name or stage that the effect does not declare,
// and a value that is not of the uniform's type. `effect` is its name, for messages.
bool check_uniform_value(const uniform_value *value, const effect_exports *exports, const char *effect,
                         const uint8_t **words);

// What follows "declares no uniform 'name'" in a message.
const char *hint_for_uniform(arena *memory, const char *name, const effect_exports *exports);
