// Which files are assets, and the other spellings of keys: build_rules/assets.lua, extended by CONTENT/kiln.lua.
#pragma once

#include "context/context.h"
#include "context/kinds.h"
#include "document/aliases.h"
#include "document/extensions.h"
#include "document/texture_options.h"

#define PROJECT_RULES_PATH "kiln.lua"

typedef struct {
    const char *text; // see base/pattern.h
    source_place place;
} ship_pattern;

typedef LIST_OF(ship_pattern) ship_list;

// Read-only once loaded, so threads share it.
typedef struct asset_rules {
    extension_list extensions;
    alias_groups aliases;
    texture_rules textures;
    ship_list ship;               // what the game loads by name; empty when kiln.lua does not say
    bool platforms[PLATFORM_END]; // the project's
    // Changes when the rules change what a builder would make, except through `textures` and `platforms`.
    uint64_t hash;
} asset_rules;

// `project` is CONTENT/kiln.lua, or NULL where there is none. The rules last as long as context->memory; of the
// context's inputs, only the host is used, and only by a kiln.lua that calls `require`. Gives NULL after reporting.
const asset_rules *rules_load(build_context *context, const source_file *project);

// False for a file that defines no asset. Extensions match in any case.
bool rules_classify(const asset_rules *rules, const char *path, source_class *result);

// The defaults that kiln.lua gives to the image or the .texture of this name.
texture_options rules_texture_options(build_context *context, const char *name);
// Changes when those do.
uint64_t rules_texture_hash(const asset_rules *rules, const char *name);

// Whether `key` is `name`, or one of its aliases in `group`. Both `rules` and `group` may be NULL.
bool rules_key_matches(const asset_rules *rules, const char *group, const char *name, const char *key);

// Equal but for case and underscores.
bool same_key(const char *first, const char *second);
