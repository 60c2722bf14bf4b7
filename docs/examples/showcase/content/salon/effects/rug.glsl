// A field of diamonds inside a border, with the streaks that batches of dye leave.
#include "salon/effects/noise.glsl"

uniform vec2 g_HalfSize = vec2(1.3, 1.7);
out vec2 v_place;
in vec2 v_place;

const vec3 MADDER = vec3(0.25, 0.055, 0.03), INDIGO = vec3(0.025, 0.06, 0.08), WOOL = vec3(0.48, 0.39, 0.28);

void kiln_vertex_hook(inout vec3 world, inout vec3 normal) {
    v_place = a_position.xz;
}

// The share of a pixel that lies between two values.
float between(float value, float low, float high, float pixel) {
    return clamp((value - low) / pixel + 0.5, 0.0, 1.0) - clamp((value - high) / pixel + 0.5, 0.0, 1.0);
}

// The distance to the nearest point of a lattice, measured so that its contours are diamonds.
float diamond(vec2 place, vec2 spacing) {
    vec2 offset = abs(fract(place / spacing) - 0.5);
    return (offset.x + offset.y) * spacing.x;
}

void kiln_surface_hook(inout kiln_surface surface) {
    float pixel = length(fwidth(v_place)) + 0.004;
    vec2 to_edges = g_HalfSize - abs(v_place);
    float inset = min(to_edges.x, to_edges.y);

    float large = diamond(v_place, vec2(0.46, 0.66));
    vec3 field = mix(MADDER, INDIGO, between(large, -1.0, 0.1, pixel));
    field = mix(field, WOOL, between(large, 0.222, 0.238, pixel) + between(large, 0.1, 0.115, pixel) +
                             between(large, -1.0, 0.035, pixel) + between(large, 0.42, 1.0, pixel));
    float small = diamond(vec2(to_edges.x < to_edges.y ? v_place.y : v_place.x, inset - 0.1), vec2(0.2));
    vec3 border = mix(INDIGO, WOOL, between(small, 0.035, 0.06, pixel));

    vec3 color = mix(field, border, between(inset, 0.1, 0.3, pixel));
    color = mix(color, MADDER, between(inset, -1.0, 0.08, pixel));
    color = mix(color, WOOL, between(inset, 0.08, 0.105, pixel) + between(inset, 0.295, 0.32, pixel));
    float pile = noise(v_place * 130.0) * visible(80.0, pixel);
    surface.color = color * (1.0 + 0.3 * noise(v_place * vec2(1.5, 22.0)) + 0.6 * pile);
}
