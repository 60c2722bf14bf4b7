// The pile is dark where you look into it and pale where you look across it, and it has been brushed this way and that.
#include "salon/effects/noise.glsl"

void kiln_surface_hook(inout kiln_surface surface) {
    vec3 p = surface.position;
    vec2 place = vec2(p.x + 0.6 * p.y, p.z - 0.7 * p.y);
    float brushed = noise(place * 7.0) + 0.6 * noise(place * 19.0);
    float across = 1.0 - abs(dot(surface.normal, normalize(kiln_camera_position - p)));
    surface.color = mix(0.8 * surface.color, 0.6 * surface.sheen_color, across * across * across * (0.55 + 0.4 * brushed));
    surface.color *= 1.0 + 0.22 * brushed;
}
