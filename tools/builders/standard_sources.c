#include "builders/standard_sources.h"

#include "import/standard_material.h"

#include <string.h>

static void put_options(buffer *out) {
    for (material_map which = 0; which < MAP_END; which++) {
        put_format(out, "%s = false, ", material_maps[which].option);
    }
    for (material_feature feature = FEATURE_BASE + 1; feature < FEATURE_END; feature++) {
        put_format(out, "%s = false, ", material_feature_names[feature]);
    }
}

static void put_samplers(buffer *out) {
    for (const map_info *map = material_maps; map < material_maps + MAP_END; map++) {
        put_format(out, "%s = { usage = \"%s\", default = \"%s\", option = \"%s\" }, ", map->sampler,
                   sampler_usage_names[map->usage], map->usage == SAMPLER_USAGE_NORMAL ? "flat" : "white", map->option);
    }
}

static void put_switches(buffer *out) {
    for (const factor_info *factor = material_factors; factor < material_factors + FACTOR_END; factor++) {
        if (factor->feature != FEATURE_BASE) {
            put_format(out, "%s = \"%s\", ", factor->uniform, material_feature_names[factor->feature]);
        }
    }
}

static const char *condition_of(material_feature feature) {
    return feature == FEATURE_BASE ? "1" : material_feature_names[feature];
}

static void put_factor_declarations(buffer *out) {
    for (const factor_info *factor = material_factors; factor < material_factors + FACTOR_END; factor++) {
        const char *type = factor->size == 1 ? "float" : "vec3";
        put_format(out, "#if %s && %s\nuniform %s %s = %s(%g);\n#endif\n", condition_of(factor->feature),
                   factor->only_if ? factor->only_if : "1", type, factor->uniform, type, (double)factor->by_default);
    }
}

static void put_map_sampler(buffer *out, const map_info *map) {
    put_format(out, "#if %s\n", map->feature == FEATURE_BASE ? "0" : "PACKED_MAPS");
    if (map->feature != FEATURE_BASE) {
        put_format(out, "uniform vec4 %sPacking;\n#define %s_TEXEL packed_texel(g_Packed%sMaps, %s_UV, %sPacking)\n",
                   map->stem, map->name, map->usage == SAMPLER_USAGE_COLOR ? "Color" : "Data", map->name, map->stem);
    }
    put_format(out, "#else\nuniform sampler2D %s;\n#define %s_TEXEL texture(%s, %s_UV)\n#endif\n", map->sampler,
               map->name, map->sampler, map->name);
}

static void put_map_declarations(buffer *out) {
    for (const map_info *map = material_maps; map < material_maps + MAP_END; map++) {
        const char *stem = map->stem;
        put_format(out, "#if %s && %s\n", condition_of(map->feature), map->option);
        put_format(out, "#if SECOND_UV\nuniform int %sUvSet = 0;\n#endif\n", stem);
        put_format(out, "#if UV_TRANSFORM\nuniform mat3x2 %sTransform = mat3x2(1.0);\n#endif\n", stem);
        put_format(out, "#define %s_UV MAP_UV(%sUvSet, %sTransform)\n", map->name, stem, stem);
        put_map_sampler(out, map);
        put_format(out, "#else\n#define %s_TEXEL vec4(1.0)\n#endif\n", map->name);
    }
}

static void put_any_map(buffer *out) {
    for (material_map which = 0; which < MAP_END; which++) {
        put_format(out, "%s%s", which ? " || " : "", material_maps[which].option);
    }
}

static const struct {
    const char *mark;
    void (*put)(buffer *out);
} parts[] = {
    { "{{options}}", put_options },       { "{{switches}}", put_switches },
    { "{{samplers}}", put_samplers },     { "{{factors}}", put_factor_declarations },
    { "{{maps}}", put_map_declarations }, { "{{any map}}", put_any_map },
};

void standard_sources_expand(buffer *out, const char *text) {
    for (const char *mark; (mark = strstr(text, "{{"));) {
        size_t part = 0;
        while (part < sizeof parts / sizeof *parts && !starts_with(mark, parts[part].mark)) {
            part++;
        }
        bool is_mark = part < sizeof parts / sizeof *parts;
        put_bytes(out, text, (size_t)(mark - text) + !is_mark);
        text = mark + (is_mark ? strlen(parts[part].mark) : 1);
        if (is_mark) {
            parts[part].put(out);
        }
    }
    put_text(out, text);
}
