// Oak in a herringbone. Each block has its own tone, grain, polish and tilt.
#include "salon/effects/noise.glsl"

const float WIDTH = 0.1;  // of a block, in metres
const float LENGTH = 6.0; // in widths

void kiln_surface_hook(inout kiln_surface surface) {
    vec2 place = mat2(1, 1, -1, 1) * surface.position.xz * (0.7071 / WIDTH);
    float pixel = length(fwidth(place)) * 0.6;

    // Each row of blocks starts one width later than the last, and the gaps hold the blocks that lie across.
    float along = mod(place.x - floor(place.y), 2.0 * LENGTH);
    bool lies_across = along >= LENGTH;
    place = lies_across ? place.yx : place;
    along = lies_across ? mod(place.x - floor(place.y) - 1.0, 2.0 * LENGTH) : along;
    vec2 block = vec2(floor(place.x - along + 0.5), floor(place.y)) + (lies_across ? 500.0 : 0.0);
    vec2 within = vec2(along, fract(place.y));

    float tone = random(block), polish = random(block + 97.0);
    vec2 figure = within + 40.0 * vec2(tone, polish);
    float grain = noise(figure * vec2(0.35, 4.0)) * visible(4.0, pixel) + noise(figure * vec2(0.8, 17.0)) * visible(17.0, pixel);
    vec2 to_edge = min(within, vec2(LENGTH, 1.0) - within);
    float blur = max(pixel, 0.025);
    float joint = max(1.0 - min(to_edge.x, to_edge.y) / blur, 0.0) * 0.025 / blur;

    surface.color = mix(vec3(0.21, 0.11, 0.043), vec3(0.39, 0.24, 0.105), tone) * (1.0 + 0.36 * grain) * (1.0 - 0.9 * joint);
    surface.roughness += 0.07 * (polish - 0.5) - 0.06 * grain + 0.5 * joint;
    surface.normal = normalize(surface.normal + 0.014 * vec3(tone - 0.5, 0.0, polish - 0.5));
}
