#include "document/rules.h"

#include "base/embed.h"
#include "document/fields.h"
#include "format/hash.h"

EMBED_FILE(built_in_rules, "build_rules/assets.lua");

bool rules_classify(const asset_rules *rules, const char *path, source_class *result) {
    return extensions_classify(&rules->extensions, path, result);
}

texture_options rules_texture_options(build_context *context, const char *name) {
    if (context->host && context->host->depend_on_texture_rules) {
        context->host->depend_on_texture_rules(context, name);
    }
    return texture_rules_apply(&context->rules->textures, name);
}

uint64_t rules_texture_hash(const asset_rules *rules, const char *name) {
    texture_options options = texture_rules_apply(&rules->textures, name);
    return hash64(&options, sizeof options);
}

static void read_ship(ship_list *ship, node list) {
    bool is_single = type_of(list) == NODE_STRING;
    size_t count = is_single;
    if (!is_single && get_list(list, &count) && count == 0 && node_exists(list)) {
        node_error(list, "this would ship nothing; name what the game loads, as in { \"scenes/*.scene\" }");
    }
    for (size_t i = 0; i < count; i++) {
        node item = is_single ? list : item_at(list, i);
        arena *memory = node_context(item)->memory;
        const char *text = NULL;
        const char *why = NULL;
        const char *pattern = get_string(item, &text) ? path_resolve(memory, NULL, text, &why) : NULL;
        if (pattern) {
            *ARENA_PUSH(memory, ship) = (ship_pattern){ pattern, node_key_place(item) };
        } else if (why) {
            node_error(item, "%s", why);
        }
    }
}

static void read_platforms(bool platforms[PLATFORM_END], node list) {
    if (!node_exists(list)) {
        return;
    }
    const char *names[PLATFORM_END];
    for (target_platform platform = PLATFORM_GL; platform < PLATFORM_END; platform++) {
        names[platform] = platform_name(platform);
        platforms[platform] = false;
    }
    bool is_single = type_of(list) == NODE_STRING;
    size_t count = is_single;
    if (!is_single && get_list(list, &count) && count == 0) {
        node_error(list, "this would build nothing; name at least one platform, as in { \"gl\", \"web\" }");
    }
    for (size_t i = 0; i < count; i++) {
        int chosen = 0;
        if (get_enum(is_single ? list : item_at(list, i), names + PLATFORM_GL, PLATFORM_END - PLATFORM_GL, &chosen)) {
            platforms[PLATFORM_GL + chosen] = true;
        }
    }
}

static void read_rules(asset_rules *rules, build_context *context, const source_file *file, bool is_built_in) {
    enum {
        KINDS,
        ALIASES,
        TEXTURES,
        SHIP,
        PLATFORMS,
        KEY_COUNT,
    };
    static const char *const names[KEY_COUNT] = { "kinds", "aliases", "textures", "ship", "platforms" };
    field_set keys = { .names = names, .count = KEY_COUNT };
    node root;
    node fields[KEY_COUNT];
    if (document_load(context, file, &root)) {
        read_fields(root, &keys, fields);
        extensions_read(&rules->extensions, fields[KINDS]);
        aliases_read(&rules->aliases, fields[ALIASES], is_built_in);
        texture_rules_read(&rules->textures, fields[TEXTURES]);
        read_ship(&rules->ship, fields[SHIP]);
        read_platforms(rules->platforms, fields[PLATFORMS]);
    }
}

static uint64_t hash_rules(const asset_rules *rules, arena *memory) {
    buffer all = { .memory = memory };
    extensions_describe(&rules->extensions, &all);
    aliases_describe(&rules->aliases, &all);
    return hash64(all.data, all.size);
}

const asset_rules *rules_load(build_context *context, const source_file *project) {
    asset_rules *rules = ARENA_NEW(context->memory, asset_rules, 1);
    size_t earlier_errors = context->error_count;
    source_file built_in = { "assets.lua", built_in_rules, (size_t)(built_in_rules_end - built_in_rules) };
    read_rules(rules, context, &built_in, true);
    if (project) {
        read_rules(rules, context, project, false);
    }
    rules->hash = hash_rules(rules, context->memory);
    return context->error_count == earlier_errors ? rules : NULL;
}
