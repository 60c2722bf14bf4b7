// The materials of MTL files.
#include "import/compose.h"
#include "import/obj/obj.h"
#include "import/obj/text.h"

#include <string.h>

// What has been said of a material that matters only beside the rest of it.
typedef struct {
    bool defined, has_dissolve, has_roughness;
    float exponent, specular[3];
    imported_map opacity_map, roughness_map, metallic_map;
} material_state;

typedef struct {
    importer *import;
    const char *at;
    const char *folder; // of the library, from the model's; it ends in a separator
    imported_material *material;
    material_state *state;
    bool is_blenders; // Blender writes its roughness and metalness maps under the older keywords
} library_reader;

// One number stands for all. The numbers that it cannot read are left as they are.
static void take_numbers(library_reader *self, float *values, size_t count) {
    double number = 0;
    for (size_t i = 0; i < count && obj_take_number(&self->at, &number); i++) {
        for (size_t k = i; k < count; k++) {
            values[k] = (float)number;
        }
    }
}

static bool take_option(library_reader *self, const char *name) {
    return obj_find_word(&self->at) && obj_take_keyword(&self->at, name);
}

static void take_pair(library_reader *self, float *u, float *v) {
    float *const targets[] = { u, v, &(float){ 0 } };
    double number = 0;
    for (size_t i = 0; i < 3 && obj_take_number(&self->at, &number); i++) {
        *targets[i] = (float)number;
    }
}

static void skip_word(library_reader *self) {
    obj_find_word(&self->at);
    self->at += strcspn(self->at, " \t\r\n");
}

static imported_map take_map(library_reader *self) {
    arena *memory = self->import->memory;
    imported_map map = { .transform = { 1, 0, 0, 1, 0, 0 } };
    while (obj_find_word(&self->at) && *self->at == '-') {
        if (take_option(self, "-o")) {
            take_pair(self, &map.transform[4], &map.transform[5]);
        } else if (take_option(self, "-s")) {
            take_pair(self, &map.transform[0], &map.transform[3]);
        } else if (take_option(self, "-bm")) {
            take_numbers(self, self->material->factors[FACTOR_NORMAL_SCALE], 1);
        } else if (take_option(self, "-clamp")) {
            map.wrap_u = map.wrap_v = take_option(self, "on") ? WRAP_CLAMP : WRAP_REPEAT;
            take_option(self, "off");
        } else {
            skip_word(self);
            skip_word(self);
            take_numbers(self, (float[2]){ 0 }, 2);
        }
    }
    map.has_transform =
        map.transform[0] != 1 || map.transform[3] != 1 || map.transform[4] != 0 || map.transform[5] != 0;
    const char *name = obj_take_name(&self->at, memory);
    imported_image *image = ARENA_NEW(memory, imported_image, 1);
    *image = (imported_image){ name, .path = arena_format(memory, "%s%s", self->folder, name) };
    map.image = *name ? image : NULL;
    return map;
}

static void read_map_statement(library_reader *self) {
    imported_map *maps = self->material->maps;
    const char *keyword = self->at;
    if (take_option(self, "map_kd")) {
        maps[MAP_COLOR] = take_map(self);
    } else if (take_option(self, "map_ke")) {
        maps[MAP_EMISSIVE] = take_map(self);
    } else if (take_option(self, "norm") || take_option(self, "map_kn")) {
        maps[MAP_NORMAL] = take_map(self);
    } else if (take_option(self, "map_bump") || take_option(self, "bump")) {
        if (!maps[MAP_NORMAL].image) {
            maps[MAP_NORMAL] = take_map(self);
            maps[MAP_NORMAL].may_be_heights = true;
        }
    } else if (take_option(self, "map_d")) {
        self->state->opacity_map = take_map(self);
    } else if (take_option(self, "map_pr") || (self->is_blenders && take_option(self, "map_ns"))) {
        self->state->roughness_map = take_map(self);
    } else if (take_option(self, "map_pm") ||
               (self->is_blenders && (take_option(self, "map_refl") || take_option(self, "refl")))) {
        self->state->metallic_map = take_map(self);
    } else if (strncmp(keyword, "map_", 4) == 0 || take_option(self, "disp") || take_option(self, "refl")) {
        import_leave_out(self->import, "%.*s", (int)strcspn(keyword, " \t\r\n"), keyword);
    }
}

static void read_statement(library_reader *self) {
    imported_material *material = self->material;
    material_state *state = self->state;
    if (take_option(self, "kd")) {
        take_numbers(self, material->factors[FACTOR_COLOR], 3);
    } else if (take_option(self, "ke")) {
        take_numbers(self, material->factors[FACTOR_EMISSIVE], 3);
    } else if (take_option(self, "ks")) {
        take_numbers(self, state->specular, 3);
    } else if (take_option(self, "ns")) {
        take_numbers(self, &state->exponent, 1);
    } else if (take_option(self, "pm")) {
        take_numbers(self, material->factors[FACTOR_METALLIC], 1);
    } else if (take_option(self, "pr")) {
        take_numbers(self, material->factors[FACTOR_ROUGHNESS], 1);
        state->has_roughness = true;
    } else if (take_option(self, "d")) {
        take_numbers(self, material->factors[FACTOR_ALPHA], 1);
        state->has_dissolve = true;
    } else if (!state->has_dissolve && take_option(self, "tr")) {
        float transparency = 0;
        take_numbers(self, &transparency, 1);
        // Some exporters write the opacity here, and none means a material that cannot be seen.
        material->factors[FACTOR_ALPHA][0] = transparency < 1 ? 1 - transparency : 1;
    } else {
        read_map_statement(self);
    }
}

static bool is_black(const float color[3]) {
    return color[0] == 0 && color[1] == 0 && color[2] == 0;
}

static void finish_material(importer *self, imported_material *material, const material_state *state) {
    // A map multiplies its colour, but Maya writes black beside one.
    for (size_t i = 0; i < 2; i++) {
        float *color = i == 0 ? material->factors[FACTOR_COLOR] : material->factors[FACTOR_EMISSIVE];
        if (material->maps[i == 0 ? MAP_COLOR : MAP_EMISSIVE].image && is_black(color)) {
            color[0] = color[1] = color[2] = 1;
        }
    }
    if (!state->has_roughness && !is_black(state->specular)) {
        material->factors[FACTOR_ROUGHNESS][0] = roughness_of_exponent(state->exponent);
    }
    import_merge_metal_rough(self, material, &state->metallic_map, &state->roughness_map, false);
    material->maps[MAP_COLOR] = import_merge_opacity(self, &material->maps[MAP_COLOR], &state->opacity_map);
    bool has_alpha = state->opacity_map.image;
    material->alpha_mode = has_alpha || material->factors[FACTOR_ALPHA][0] < 1 ? ALPHA_MODE_BLEND : ALPHA_MODE_OPAQUE;
}

static bool read_library(importer *self, const char *reference, const name_map *numbers, material_state *states,
                         const char **why) {
    source_file file;
    if (!import_side_file(self, reference, &file, why)) {
        return false;
    }
    import_as_utf8(&file, self->memory);
    size_t folder_length = (size_t)(model_file_name(reference) - reference);
    library_reader reader = { self, file.text, .folder = arena_copy(self->memory, reference, folder_length) };
    reader.is_blenders = starts_with(file.text, "# Blender");
    for (; reader.at < file.text + file.size; reader.at = obj_next_line(reader.at)) {
        if (take_option(&reader, "newmtl")) {
            const uint32_t *number = name_map_get(numbers, obj_take_name(&reader.at, self->memory));
            bool wanted = number && !states[*number].defined;
            reader.material = wanted ? &self->model->materials.items[*number] : NULL;
            if (wanted) {
                reader.state = &states[*number];
                reader.state->defined = true;
            }
        } else if (reader.material) {
            read_statement(&reader);
        }
    }
    return true;
}

// The format has spaces between the names of several libraries, and people have spaces in the name of one.
static bool read_libraries(importer *self, const char *line, const name_map *numbers, material_state *states) {
    const char *why = NULL;
    if (read_library(self, line, numbers, states, &why)) {
        return true;
    }
    bool good = strpbrk(line, " \t") != NULL;
    for (const char *at = line; good && obj_find_word(&at); at += strcspn(at, " \t")) {
        const char *word = arena_copy(self->memory, at, strcspn(at, " \t"));
        good = read_library(self, word, numbers, states, &(const char *){ NULL });
    }
    if (!good) {
        *ARENA_PUSH(self->memory, &self->model->warnings) =
            arena_format(self->memory, "its side file '%s' cannot be read: %s", line, why);
    }
    return good;
}

void obj_read_materials(importer *self, const obj_faces *faces, const name_map *material_numbers) {
    imported_model *model = self->model;
    material_state *states = ARENA_NEW(self->memory, material_state, model->materials.count);
    name_map seen = { 0 };
    bool all_read = true;
    for (size_t i = 0; i < faces->libraries.count; i++) {
        if (name_map_add(self->memory, &seen, faces->libraries.items[i], states)) {
            all_read &= read_libraries(self, faces->libraries.items[i], material_numbers, states);
        }
    }
    const uint32_t *unnamed = name_map_get(material_numbers, "");
    for (size_t i = 0; i < model->materials.count; i++) {
        finish_material(self, &model->materials.items[i], &states[i]);
        if (all_read && seen.count > 0 && !states[i].defined && !(unnamed && *unnamed == i)) {
            *ARENA_PUSH(self->memory, &model->warnings) = arena_format(
                self->memory, "its material '%s' is in none of its libraries", model->materials.items[i].name);
        }
    }
}
