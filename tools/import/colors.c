// Vertex colours. OBJ and PLY do not say what theirs mean, but those that are bytes come from a screen or a camera.
#include "import/importer.h"

typedef struct {
    bool any_fraction, any_whole_above_one;
    float brightest, highest_alpha;
} color_range;

static void measure_colors(const geometry *mesh, color_range *seen) {
    for (size_t i = 0; mesh->has_color && i < mesh->vertex_count; i++) {
        const float *color = geometry_vertex(mesh, i) + geometry_color_offset(mesh);
        for (size_t channel = 0; channel < 3; channel++) {
            seen->any_fraction |= color[channel] > floorf(color[channel]);
            seen->any_whole_above_one |= color[channel] > 1 && color[channel] == floorf(color[channel]);
            seen->brightest = fmaxf(seen->brightest, color[channel]);
        }
        seen->highest_alpha = fmaxf(seen->highest_alpha, color[3]);
    }
}

static void divide_colors(const importer *self, const geometry *mesh, float range, float alpha_range) {
    for (size_t i = 0; mesh->has_color && i < mesh->vertex_count; i++) {
        float *color = geometry_vertex(mesh, i) + geometry_color_offset(mesh);
        for (size_t channel = 0; channel < 4; channel++) {
            bool lacking = self->colors == COLORS_UNSTATED && isnan(color[channel]);
            color[channel] = lacking ? 1 : color[channel] / (channel < 3 ? range : alpha_range);
        }
    }
}

void import_convert_colors(importer *self) {
    imported_model *model = self->model;
    color_range seen = { 0 };
    for (size_t i = 0; i < model->meshes.count; i++) {
        measure_colors(&model->meshes.items[i], &seen);
    }
    bool are_bytes = self->colors == COLORS_UNSTATED && seen.any_whole_above_one && !seen.any_fraction &&
                     seen.brightest <= UINT8_MAX;
    uint32_t stated = self->colors == COLORS_NORMALIZED ? 1 : self->options->color_range;
    float range = stated ? (float)stated : are_bytes ? UINT8_MAX : 1;
    model->colors_too_bright = !stated && !are_bytes && seen.any_whole_above_one;

    bool srgb = self->colors == COLORS_NORMALIZED || (self->colors == COLORS_UNSTATED && range > 1);
    srgb = self->options->has_color_space ? self->options->colors_are_srgb : srgb;
    for (size_t i = 0; i < model->meshes.count; i++) {
        divide_colors(self, &model->meshes.items[i], range, seen.highest_alpha > 1 ? range : 1);
        if (srgb) {
            geometry_decode_srgb(&model->meshes.items[i]);
        }
    }
}
