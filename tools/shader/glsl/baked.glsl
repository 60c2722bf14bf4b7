// Baked light: the lightmap, the light probes and the reflection probes, all in the image that
// engine/format/bake_layout.h describes. Positions here are in cells of the probes' grid.
#pragma once
#include "kiln/environment.glsl"

uniform sampler2D kiln_baked;

struct kiln_baked_light {
    mat3x4 irradiance; // vec4(normal, 1.0) * this is what a white matte surface shows
    int reflections;   // a pair
    bool is_sunless;   // the baker has found that the sun cannot reach it
};

vec4 kiln_bake_texel(const int index) {
    int shift = int(kiln_bake_cells.w);
    return texelFetch(kiln_baked, ivec2(index & ((1 << shift) - 1), int(kiln_bake_rows.y) + (index >> shift)), 0);
}

// Moves a place in a cell to the texels on its own side of the wall that cuts the cell.
vec2 kiln_apply_cut(const float cut, const vec2 place) {
    if (cut < 0.0) {
        float turn = floor((-cut - 0.5) / 45.0);
        vec2 normal = vec2(cos(turn * (3.14159265 / 45.0)), sin(turn * (3.14159265 / 45.0)));
        return step(1e-9, normal * (dot(normal, place - 0.5) - (-cut - 23.0 - 45.0 * turn) / 31.0));
    }
    float up = floor((cut + 0.5) / 33.0);
    vec2 steps = vec2(cut - 33.0 * up, up);
    return mix(place, step(steps - 1.0, place * 31.0), min(steps, 1.0));
}

// Its first texel, with the bias still in x, and its size less one.
vec4 kiln_chart_tile(const vec3 chart, const bool is_back) {
    return kiln_bake_texel(int(chart.z + 0.5) + int(is_back));
}

// A lightmap's texel as its light, and 1 if it is marked as sunless.
vec4 kiln_unmarked(const vec4 texel) {
    return vec4(abs(texel.r), texel.gb, texel.r < 0.0);
}

vec4 kiln_lightmap_texel(const ivec2 texel) {
    return kiln_unmarked(texelFetch(kiln_baked, texel, 0));
}

// The colour is filtered here, since hardware would let a 256th of the light through a cut.
kiln_baked_light kiln_read_lightmap(const vec3 chart, const bool is_back) {
    vec4 tile = kiln_chart_tile(chart, is_back);
    vec2 place = clamp(chart.xy, 0.0, 1.0) * tile.zw;
    ivec2 texel = ivec2(tile.xy + floor(place)) + ivec2(2048, 0);
    vec4 first = texelFetch(kiln_baked, texel, 0);
    place = kiln_apply_cut(first.a, fract(place));
    vec4 light = mix(mix(kiln_unmarked(first), kiln_lightmap_texel(texel + ivec2(1, 0)), place.x),
                     mix(kiln_lightmap_texel(texel + ivec2(0, 1)), kiln_lightmap_texel(texel + ivec2(1, 1)), place.x), place.y);
    vec2 second = vec2(texel) + place + vec2(0.5, 0.5 + kiln_bake_rows.x);
    vec4 shape = vec4(textureLod(kiln_baked, second * kiln_bake_table.zw, 0.0).xyz, 1.0);
    return kiln_baked_light(outerProduct(shape, light.rgb), int(texelFetch(kiln_baked, ivec2(second), 0).a) + 2048,
                            light.a > 0.999);
}

// The first texel of the probe at a point of the grid.
int kiln_probe_at(const vec3 point) {
    return int(kiln_bake_table.x) + 8 * int(point.x + kiln_bake_cells.x * (point.y + kiln_bake_cells.y * point.z));
}

mat3x4 kiln_probe_irradiance(const int at) {
    return mat3x4(kiln_bake_texel(at), kiln_bake_texel(at + 1), kiln_bake_texel(at + 2));
}

// A probe's weight halves for each 0.004 of a cell that the point lies behind one of its planes. Weights are kept
// relative to the least hidden probe so far, so that a point which every probe misses still gets the nearest.
kiln_baked_light kiln_read_probes(const vec3 cell, const vec3 normal) {
    vec3 place = clamp(cell + normal * 0.02, vec3(0.0), kiln_bake_cells.xyz - 1.001);
    mat3x4 sum = mat3x4(0.0);
    float total = 0.0, heaviest = 0.0, min_depth = 1e4;
    int best = 0;
    for (int corner = 0; corner < 8; corner++) {
        vec3 point = floor(place) + vec3(ivec3(corner, corner >> 1, corner >> 2) & 1);
        int at = kiln_probe_at(point);
        vec4 offset = vec4(place - point, -1.0);
        float depth = max(max(max(dot(kiln_bake_texel(at + 3), offset), dot(kiln_bake_texel(at + 4), offset)),
                              max(dot(kiln_bake_texel(at + 5), offset), dot(kiln_bake_texel(at + 6), offset))), 0.0);
        float kept = exp2(min(depth - min_depth, 0.0) * 250.0);
        min_depth = min(min_depth, depth);
        vec3 near = 1.001 - abs(offset.xyz);
        float weight = near.x * near.y * near.z * exp2((min_depth - depth) * 250.0);
        sum = sum * kept + kiln_probe_irradiance(at) * weight;
        total = total * kept + weight;
        best = weight > heaviest * kept ? at : best;
        heaviest = max(heaviest * kept, weight);
    }
    return kiln_baked_light(sum / total, int(kiln_bake_texel(best + 7).x) + 2048, false);
}

vec3 kiln_baked_diffuse(const kiln_baked_light baked, const vec3 normal) {
    return max(vec4(normal, 1.0) * baked.irradiance, 0.0);
}

// Level 0 is the sharp map, and levels 1 to 4 are the blurred ones beside it.
vec4 kiln_reflection_level(const int probe, const vec3 direction, const float level) {
    vec3 point = direction / dot(abs(direction), vec3(1.0));
    vec2 folded = point.xz + (step(0.0, point.xz) * 2.0 - 1.0) * max(-point.y, 0.0);
    float size = kiln_bake_rows.z;
    float row = floor((float(probe) + 0.5) / kiln_bake_rows.w);
    vec2 corner = vec2((float(probe) - row * kiln_bake_rows.w) * 1.25, row) * size + vec2(0.5, 0.5 + 2.0 * kiln_bake_rows.x);
    vec3 square = level == 0.0 ? vec3(0.0, 0.0, size) : vec3(4.0, level - 1.0, 1.0) * size / 4.0;
    return textureLod(kiln_baked, (corner + square.xy + (folded * 0.5 + 0.5) * (square.z - 1.0)) * kiln_bake_table.zw, 0.0);
}

// What a reflection probe shows in a direction, between the two levels that are nearest to a roughness.
vec4 kiln_reflection(const int probe, const vec3 direction, const float roughness) {
    float level = min(floor(roughness * 4.0), 3.0);
    return mix(kiln_reflection_level(probe, direction, level), kiln_reflection_level(probe, direction, level + 1.0),
               roughness * 4.0 - level);
}

// The sum of the red, green and blue that a white matte surface would show at a reflection probe.
float kiln_reflection_brightness(const int probe, const vec3 normal) {
    vec4 diffuse = kiln_reflection_level(probe, normal, 4.0);
    if (diffuse.a > 0.0) {
        diffuse.rgb += diffuse.a * kiln_sky_diffuse(normal);
    }
    return dot(diffuse.rgb, vec3(1.0));
}

// Each probe is projected onto its box (Lagarde, 2012), and dimmed where the surface gets less light than the probe does
// (Lazarov, 2013). What no probe covers, and a rough surface, reflects its own baked light. The loop tests at its end
// for the reason that lights.glsl gives.
vec3 kiln_baked_specular(const kiln_baked_light baked, const vec3 cell, const vec3 normal, const vec3 R,
                         const float roughness) {
    vec4 sum = vec4(0.0); // alpha is the share of the sky
    vec3 matte = kiln_baked_diffuse(baked, R);
    float left = 1.0, sharpness = 1.0 - smoothstep(0.5, 0.9, roughness);
    float own = dot(kiln_baked_diffuse(baked, normal), vec3(1.0));
    int pair = baked.reflections;
    if (pair != 0 && sharpness > 0.0) {
        do {
            int probe = (pair & 63) - 1, at = int(kiln_bake_table.y) + 4 * probe;
            vec3 from = cell - kiln_bake_texel(at).xyz - kiln_bake_texel(at + 1).xyz;
            vec3 low = kiln_bake_texel(at + 2).xyz - from, high = kiln_bake_texel(at + 3).xyz - from;
            vec3 outside = max(low, -high);
            float weight = left * clamp(1.0 - 2.0 * max(outside.x, max(outside.y, outside.z)), 0.0, 1.0);
            if (weight > 0.0) {
                vec3 exits = max(mix(-low, high, step(0.0, R)), 0.0) / max(abs(R), 1e-5);
                vec4 seen = kiln_reflection(probe, from + R * min(exits.x, min(exits.y, exits.z)), roughness);
                float theirs = kiln_reflection_brightness(probe, normal);
                float dimming = mix(1.0, min(own / max(theirs, 1e-6), 1.0), smoothstep(0.0, 0.3, roughness));
                sum += seen * (dimming * weight);
            }
            left -= weight;
            pair >>= 6;
        } while (pair != 0 && left > 0.0);
    }
    if (sum.a > 0.0) {
        sum.rgb += sum.a * kiln_sky_specular(R, roughness);
    }
    return sum.rgb * sharpness + matte * mix(1.0, left, sharpness);
}

vec3 kiln_bake_cell(const vec3 world) {
    return (world - kiln_bake_grid.xyz) * kiln_bake_grid.w;
}

bool kiln_has_bake() {
    return kiln_bake_cells.x != 0.0;
}

#ifdef KILN_BAKED
in vec3 kiln_chart; // from kiln_lightmap_chart

bool kiln_is_lightmapped() {
    return kiln_chart.z > 0.5;
}

kiln_baked_light kiln_read_bake(const vec3 world, const vec3 normal) {
    if (kiln_is_lightmapped()) {
        return kiln_read_lightmap(kiln_chart, !gl_FrontFacing);
    }
    if (kiln_has_bake()) {
        return kiln_read_probes(kiln_bake_cell(world), normal);
    }
    return kiln_baked_light(mat3x4(0.0), 0, false);
}

// A shadow map leaks a line of light where a thin wall meets another surface. The bake's mark holds for as long as the
// sun casts shadows from where it was.
bool kiln_bake_hides_sun(const kiln_baked_light baked) {
    return baked.is_sunless && kiln_shadow_atlas.w != 0.0 && dot(kiln_bake_texel(0).xyz, kiln_light_direction) > 0.998;
}

// A square for each texel of the lightmap, and plain blue where the probes give the light.
vec3 kiln_texel_pattern(const vec3 normal) {
    vec2 texel = floor(kiln_chart.xy * kiln_chart_tile(kiln_chart, !gl_FrontFacing).zw + 0.5);
    vec3 color = kiln_is_lightmapped() ? vec3(mix(0.2, 0.8, mod(texel.x + texel.y, 2.0))) : vec3(0.1, 0.25, 0.8);
    return color * (0.75 + dot(normal, vec3(0.1, 0.2, 0.05)));
}
#endif
