// A scene's `bake`: its keys, and the emitting of the input that it is built from.
#pragma once

#include "bake/scene.h"
#include "base/buffer.h"
#include "document/document.h"

#include <kiln/view.h>

typedef struct {
    node source; // absent if the scene has no bake
    float texels_per_unit;
    bool is_draft, back_faces;
    LIST_OF(bake_reflection_site) reflection_sites;
    LIST_OF(bake_light) lights;
} bake_request;

bake_request bake_request_read(arena *memory, node source);
void bake_request_add_light(arena *memory, bake_request *request, const kiln_lamp *light);

// Emits the bake of the scene whose payload so far is in `scene`, and adds the section that names it.
void bake_request_emit(const bake_request *request, bool bakes_sun, buffer *scene);
