// Blown glass has a dark outline, where the line of sight runs along inside its wall.
void kiln_surface_hook(inout kiln_surface surface) {
    float facing = abs(dot(surface.normal, normalize(kiln_camera_position - surface.position)));
    surface.color *= mix(0.03, 0.9, smoothstep(0.3, 0.8, facing));
}
