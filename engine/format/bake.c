#include "format/bake.h"

#include "format/endian.h"
#include "format/section.h"

enum {
    TEXEL_SIZE = 4 * sizeof(uint16_t),
    DRAW_SIZE = 4 * sizeof(uint32_t),
    MAX_GRID_SIDE = 1 << 20,
};

static uint64_t table_size(const bake_layout *layout) {
    return (uint64_t)layout->width * (layout->height - layout->table_row);
}

static void check_layout(blob_reader *reader, const bake_layout *layout) {
    uint64_t probe_count = 1;
    for (size_t axis = 0; axis < 3; axis++) {
        probe_count *= layout->grid_size[axis] <= MAX_GRID_SIDE ? layout->grid_size[axis] : 0;
    }
    if (layout->width == 0 || layout->width > BAKE_MAX_WIDTH || (layout->width & (layout->width - 1)) != 0 ||
        layout->height > BAKE_MAX_HEIGHT || layout->table_row >= layout->height ||
        layout->lightmap_height > layout->table_row / 2) {
        reader_fail(reader, "has an image whose parts do not fit its %u x %u texels", layout->width, layout->height);
    } else if (probe_count == 0 || !(layout->grid_spacing > 0) || layout->reflection_count > BAKE_MAX_REFLECTIONS ||
               layout->first_probe + probe_count * BAKE_PROBE_TEXELS > table_size(layout) ||
               layout->first_reflection + (uint64_t)layout->reflection_count * BAKE_REFLECTION_TEXELS >
                   table_size(layout)) {
        reader_fail(reader, "has probes that do not fit its table");
    }
}

static void read_layout(blob_reader *reader, bake_layout *layout) {
    layout->width = read_u32(reader, "width");
    layout->height = read_u32(reader, "height");
    layout->lightmap_height = read_u32(reader, "lightmap height");
    layout->reflection_size = read_u32(reader, "reflection probe size");
    layout->reflection_count = read_u32(reader, "reflection probe count");
    layout->table_row = read_u32(reader, "table row");
    layout->first_probe = read_u32(reader, "first light probe");
    layout->first_reflection = read_u32(reader, "first reflection probe");
    for (size_t axis = 0; axis < 3; axis++) {
        layout->grid_size[axis] = read_u32(reader, "grid size");
    }
    read_floats(reader, "grid origin", layout->grid_origin, 3);
    read_floats(reader, "grid spacing", &layout->grid_spacing, 1);
    check_layout(reader, layout);
}

static void parse_image(blob_reader *reader, void *view) {
    bake_view *bake = view;
    bake->texels = read_bytes(reader, "texels", (uint64_t)bake->layout.width * bake->layout.height * TEXEL_SIZE);
}

bool bake_read_mesh(blob_reader *reader, mesh_view *mesh) {
    uint64_t size = read_u64(reader, "size of a mesh");
    blob_reader inner = reader_on(read_bytes(reader, "mesh", size));
    read_bytes(reader, "padding", -size % SECTION_ALIGNMENT);
    if (!reader->failed && !mesh_parse(&inner, mesh)) {
        return reader_fail(reader, "has a mesh that %s", inner.error);
    }
    return !reader->failed &&
           ((mesh->attributes[ATTRIBUTE_SKIN].float_count && mesh->vertices.size && !mesh->morph_count) ||
            reader_fail(reader, "has a mesh with no lightmap coordinates"));
}

static void parse_meshes(blob_reader *reader, void *view) {
    bake_view *bake = view;
    bake->mesh_count = read_u32(reader, "mesh count");
    read_bytes(reader, "padding", sizeof(uint32_t));
    bake->meshes = reader->rest;
    for (uint32_t i = 0; i < bake->mesh_count && !reader->failed; i++) {
        bake_read_mesh(reader, &(mesh_view){ 0 });
    }
}

uint32_t bake_run_start(const bake_view *bake, uint32_t instance) {
    return instance ? load_u32(bake->run_ends.data + (size_t)(instance - 1) * sizeof(uint32_t)) : 0;
}

bake_draw bake_draw_at(const bake_view *bake, uint32_t index) {
    const uint8_t *at = bake->draws.data + (size_t)index * DRAW_SIZE;
    return (bake_draw){ load_u32(at), load_u32(at + sizeof(uint32_t)), load_u32(at + 2 * sizeof(uint32_t)),
                        load_u32(at + 3 * sizeof(uint32_t)) };
}

static void parse_draws(blob_reader *reader, void *view) {
    bake_view *bake = view;
    bake->instance_count = read_u32(reader, "instance count");
    bake->draw_count = read_u32(reader, "draw count");
    bake->run_ends = read_bytes(reader, "ends of runs", (uint64_t)bake->instance_count * sizeof(uint32_t));
    bake->draws = read_bytes(reader, "draws", (uint64_t)bake->draw_count * DRAW_SIZE);
    for (uint32_t i = 0; i < bake->instance_count && !reader->failed; i++) {
        if (bake_run_start(bake, i + 1) < bake_run_start(bake, i) || bake_run_start(bake, i + 1) > bake->draw_count) {
            reader_fail(reader, "has an instance whose draws are out of place");
        }
    }
    for (uint32_t i = 0; i < bake->draw_count && !reader->failed; i++) {
        bake_draw draw = bake_draw_at(bake, i);
        if (draw.mesh >= bake->mesh_count || draw.first_chart == 0 || draw.first_chart >= bake->layout.first_probe) {
            reader_fail(reader, "has a draw whose mesh or chart is missing");
        }
    }
}

bool bake_parse(blob_reader *reader, bake_view *bake) {
    static const section_type sections[] = {
        { BAKE_TAG_IMAGE, parse_image, true },
        { BAKE_TAG_MESHES, parse_meshes, true },
        { BAKE_TAG_DRAWS, parse_draws, true },
    };
    *bake = (bake_view){ 0 };
    read_layout(reader, &bake->layout);
    return !reader->failed && sections_parse(reader, sections, sizeof sections / sizeof *sections, bake);
}
