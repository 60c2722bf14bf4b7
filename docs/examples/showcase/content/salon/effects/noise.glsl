#pragma once

// From 0 to 1. It works on integers, so that every GPU gives the same.
float random(vec2 cell) {
    uvec2 bits = uvec2(ivec2(cell) + 32768);
    uint mixed = (bits.x * 0x9E3779B1u) ^ (bits.y * 0x85EBCA77u);
    mixed = (mixed ^ (mixed >> 15)) * 0x2C1B3C6Du;
    return float((mixed ^ (mixed >> 13)) & 0xFFFFu) / 65535.0;
}

// From -0.5 to 0.5.
float noise(vec2 place) {
    vec2 cell = floor(place), blend = smoothstep(0.0, 1.0, fract(place));
    return mix(mix(random(cell), random(cell + vec2(1, 0)), blend.x),
               mix(random(cell + vec2(0, 1)), random(cell + vec2(1, 1)), blend.x), blend.y) - 0.5;
}

// How much of a pattern that repeats `frequency` times a metre a pixel of this size can show.
float visible(float frequency, float pixel) {
    return 1.0 - smoothstep(0.3, 1.0, frequency * pixel);
}
