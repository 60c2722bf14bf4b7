#include "document/rules.h"
#include "support/memory_host.h"
#include "support/unit.h"

#include <string.h>

static memory_project project;

static const asset_rules *rules_with(const char *text) {
    project_add(&project, PROJECT_RULES_PATH, text);
    return project_context(&project, PROJECT_RULES_PATH)->rules;
}

static void expect_class(const asset_rules *rules, const char *path, const char *name, asset_kind kind,
                         source_format format) {
    source_class found;
    ck_assert_msg(rules_classify(rules, path, &found), "%s", path);
    ck_assert_str_eq(arena_copy(&project.memory, path, found.name_length), name);
    ck_assert_int_eq(found.kind, kind);
    ck_assert_int_eq(found.format, format);
}

START_TEST(the_extension_gives_the_kind_in_any_case) {
    const asset_rules *rules = rules_with("return {}");
    expect_class(rules, "a/red.material.lua", "a/red.material", KIND_MATERIAL, SOURCE_LUA);
    expect_class(rules, "a/red.material", "a/red.material", KIND_MATERIAL, SOURCE_LUA);
    expect_class(rules, "Main.SCENE.LUA", "Main.SCENE", KIND_SCENE, SOURCE_LUA);
    expect_class(rules, "ship.v2.GLB", "ship.v2.GLB", KIND_MODEL, SOURCE_MODEL);
    expect_class(rules, "wall.jpeg", "wall.jpeg", KIND_TEXTURE, SOURCE_IMAGE);
}

START_TEST(other_files_are_not_assets) {
    static const char *const paths[] = { "kiln.lua", "a.frag", "a.png.lua", "a.material~", "material", "a.mesh/b", "" };
    const asset_rules *rules = rules_with("return {}");
    for (size_t i = 0; i < sizeof paths / sizeof *paths; i++) {
        ck_assert_msg(!rules_classify(rules, paths[i], &(source_class){ 0 }), "%s", paths[i]);
    }
}

START_TEST(a_project_adds_and_replaces_extensions) {
    const asset_rules *rules =
        rules_with("return { kinds = { ['.msh'] = 'mesh', ['.mesh'] = 'model', ['.old.png'] = 'scene' } }");
    expect_class(rules, "a.msh", "a.msh", KIND_MESH, SOURCE_LUA);
    expect_class(rules, "a.mesh", "a.mesh", KIND_MODEL, SOURCE_MODEL);
    expect_class(rules, "a.old.png", "a.old.png", KIND_SCENE, SOURCE_LUA);
    expect_class(rules, "a.png", "a.png", KIND_TEXTURE, SOURCE_IMAGE);
}

START_TEST(keys_match_through_case_underscores_and_aliases) {
    const asset_rules *rules = rules_with("return { aliases = { material = { effect = { 'pathEffect' } } } }");
    ck_assert(rules_key_matches(rules, "material", "effect", "PATH_EFFECT"));
    ck_assert(rules_key_matches(rules, "uniform", "shader", "shader_type"));
    ck_assert(rules_key_matches(NULL, NULL, "depthTesting", "Depth_testing_"));
    ck_assert(!rules_key_matches(rules, "scene", "effect", "pathEffect"));
    ck_assert(!rules_key_matches(rules, "material", "base", "pathEffect"));
}

START_TEST(the_hash_follows_meaning_and_not_spelling) {
    uint64_t hash = rules_with("return { kinds = { ['.msh'] = 'mesh' } }")->hash;
    ck_assert_uint_eq(hash, rules_with("local kinds = { ['.msh'] = 'Mesh' } return { kinds = kinds }")->hash);
    ck_assert_uint_ne(hash, rules_with("return { kinds = { ['.msh'] = 'scene' } }")->hash);
    ck_assert_uint_ne(rules_with("return {}")->hash,
                      rules_with("return { aliases = { scene = { objects = 'things' } } }")->hash);
}

UNIT_TESTS("rules", the_extension_gives_the_kind_in_any_case, other_files_are_not_assets,
           a_project_adds_and_replaces_extensions, keys_match_through_case_underscores_and_aliases,
           the_hash_follows_meaning_and_not_spelling)
