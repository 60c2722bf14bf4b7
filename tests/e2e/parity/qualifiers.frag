struct Cell {
    vec2 corners[2];
};
invariant in vec2 v_uv;
in Cell v_cells[2];
in Screen {
    noperspective vec2 place;
} screen;
layout(location = 0, index = 1) out vec4 color;

void main() {
    color = vec4(v_uv.x, v_cells[1].corners[1].y + v_cells[0].corners[1].x, screen.place.y, 1.0);
}
