// Maps that a material needs in another form than its file has. The texture builder makes their texels.
#pragma once

#include "import/channels.h"
#include "import/importer.h"

typedef struct image_composition {
    size_t count;
    const imported_image *images[COMPOSITION_MAX_INPUTS]; // any may be NULL, or composed itself
    channel_reading readings[COMPOSITION_MAX_INPUTS];
} image_composition;

// A colour map whose alpha is the opacity map, or 1 minus it if `is_transparency`. Either map may have no image.
imported_map import_merge_opacity(importer *self, const imported_map *color, const imported_map *opacity,
                                  bool is_transparency);

// glTF's layout, from two grey maps. A map with no image gives 1, which leaves that value to the material's factor.
imported_map import_merge_metal_rough(importer *self, const imported_map *metallic, const imported_map *roughness,
                                      bool is_glossiness);
