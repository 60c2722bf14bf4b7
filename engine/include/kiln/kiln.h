// Kiln's engine: loads what `kiln build` baked, and draws it with the linked library's OpenGL, Direct3D 11 or WebGL 2.
//
//     kiln_engine *engine = kiln_open(&(kiln_settings){ .data = "build/data/gl" });
//     if (!engine) {
//         puts(kiln_error(NULL));
//         return 1;
//     }
//     kiln_renderable ball = { .mesh = kiln_load_mesh(engine, "meshes/sphere.mesh"),
//                              .material = kiln_load_material(engine, "materials/red.material") };
//     while (!kiln_poll(engine)->quit) {
//         kiln_begin_frame(engine, &(kiln_view){ .camera.position = { 0, 0, 3 } });
//         kiln_draw(engine, &ball, NULL);
//         kiln_end_frame(engine);
//     }
//     kiln_close(engine);
//
// - Space is right-handed with Y up, angles are in degrees, colours are linear, and text is UTF-8.
// - In a structure that you fill, zero means the default, which a field's comment gives, unless that says otherwise.
//   The engine keeps no pointer to the structure or to its strings.
// - A call that fails returns false, NULL or a handle whose id is 0, and kiln_error says why. The engine never prints
//   or exits. NULL for a pointer that is not optional is such a failure.
// - One engine can be open at a time. Call it from the thread that opened it.
// - Later releases keep this API for source code, and may add fields at the end of any structure. So compile with the
//   header of the library that you ship.
#pragma once

#include "assets.h"
#include "core.h"
#include "drawing.h"
#include "geometry.h"
#include "input.h"
#include "materials.h"
#include "models.h"
#include "overlay.h"
#include "preload.h"
#include "scenes.h"
#include "textures.h"
#include "view.h"
