// The glow is brightest in line with the bulb, and each pleat has a lighter and a darker side.
out vec3 v_place;
in vec3 v_place;

void kiln_vertex_hook(inout vec3 world, inout vec3 normal) {
    v_place = a_position.xyz;
}

void kiln_surface_hook(inout kiln_surface surface) {
    float facing = abs(dot(surface.normal, normalize(kiln_camera_position - surface.position)));
    float height = v_place.y + 0.03;
    surface.emission *= (0.3 + 1.3 * exp(-60.0 * height * height)) * (0.25 + facing * facing);
}
