// Maps that a material needs in another form than its file has. The texture builder makes their texels.
#pragma once

#include "import/channels.h"
#include "import/importer.h"

typedef struct image_composition {
    size_t count;
    const imported_image *images[COMPOSITION_MAX_INPUTS]; // any may be NULL, or composed itself
    channel_reading readings[COMPOSITION_MAX_INPUTS];
} image_composition;

// A colour map whose alpha is the opacity map. Either map may have no image.
imported_map import_merge_opacity(importer *self, const imported_map *color, const imported_map *opacity);

// Packs two grey maps in glTF's layout. As in Blender, a map replaces its factor; one with no image leaves it be.
void import_merge_metal_rough(importer *self, imported_material *material, const imported_map *metallic,
                              const imported_map *roughness, bool is_glossiness);
