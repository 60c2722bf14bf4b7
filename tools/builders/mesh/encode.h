// From geometry to the payload that format/mesh.h describes.
#pragma once

#include "base/buffer.h"
#include "import/bounds.h"
#include "import/geometry.h"

typedef struct {
    bool lod;
    bool keep_border; // in every level of detail, since other parts meet it there
    bool compact;
    bool tangents;     // are made, if the mesh has UVs and none of its own
    bool by_second_uv; // and follow the second set
} encode_options;

// Completes, welds and reorders the mesh, which is used up. The payload starts empty, and may be given more sections.
mesh_bounds mesh_encode(geometry *mesh, encode_options options, buffer *payload);

// Asks for the time and memory to make and encode triangles that are not paid for by the size of a source.
void mesh_allow_triangles(size_t count);
