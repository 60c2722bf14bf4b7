#include "kiln.glsl"

struct Cell {
    vec2 corners[2];
};
layout(location = 0) in vec3 own_position;
layout(location = 2) in float own_u;
invariant gl_Position;
invariant out vec2 v_uv;
out Cell v_cells[2];
out Screen {
    noperspective vec2 place;
} screen;
out int v_unread;
noperspective out float v_also_unread;

void main() {
    v_uv = vec2(own_u, a_uv.y);
    v_cells[1].corners[1] = own_position.xy + 0.5;
    screen.place = a_uv;
    v_unread = 1;
    v_also_unread = 1.0;
    gl_Position = kiln_to_clip(kiln_to_world(a_position)) * (1.0 + a_uv.y);
}
