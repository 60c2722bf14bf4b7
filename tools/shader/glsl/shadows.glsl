// Reading the shadow atlas, which engine/render/shadows.c lays out and draws.
#pragma once

uniform sampler2DShadow kiln_shadow_map; // the depth of the nearest opaque caster
uniform sampler2D kiln_shadow_tint;      // what the transparent casters before that let through

// How far off its surface a point is moved before it is looked up, in texels. The filter reaches two texels to each side,
// and over that distance a surface that is aslant to the light must not shade itself.
float kiln_normal_offset(const vec3 normal, const vec3 to_light) {
    float NoL = dot(normal, to_light);
    return 0.3 + 1.4 * sqrt(max(1.0 - NoL * NoL, 0.0));
}

float kiln_compare_depth(const float x, const float y, const float depth) {
    return textureLod(kiln_shadow_map, vec3(x, y, depth), 0.0);
}

// Percentage-closer filtering over a box three texels wide. Along each axis the box covers four texels, with the weights
// 1 - part, 1, 1 and part. One bilinear comparison reads each pair, from the point that gives the two their weights.
float kiln_filtered_shadow(const vec3 place) {
    vec2 part = fract(place.xy / kiln_shadow_atlas.xy - 0.5);
    vec2 low_weight = 2.0 - part, high_weight = 1.0 + part;
    vec2 low = place.xy + (1.0 / low_weight - high_weight) * kiln_shadow_atlas.xy;
    vec2 high = place.xy + (low_weight - 1.0 / high_weight) * kiln_shadow_atlas.xy;
    vec2 left = vec2(kiln_compare_depth(low.x, low.y, place.z), kiln_compare_depth(low.x, high.y, place.z));
    vec2 right = vec2(kiln_compare_depth(high.x, low.y, place.z), kiln_compare_depth(high.x, high.y, place.z));
    vec2 rows = mix(left, right, high_weight.x / 3.0);
    return mix(rows.x, rows.y, high_weight.y / 3.0);
}

// The count of the tint's taps comes from the frame, so that a driver which runs both sides of every branch does not pay
// for them all when nothing tints a shadow.
vec3 kiln_shadow_at(const vec3 place) {
    float lit = kiln_filtered_shadow(place);
    vec3 absorbed = vec3(0.0);
#ifndef KILN_TRANSLUCENT // which would otherwise shade itself
    vec2 shift = vec2(0.7);
    for (float tap = 0.0; tap < kiln_tint_taps && lit > 0.0; tap++) {
        absorbed += 1.0 - textureLod(kiln_shadow_tint, place.xy + shift * kiln_shadow_atlas.xy, 0.0).rgb;
        shift = vec2(-shift.y, shift.x);
    }
#endif
    return lit * (1.0 - absorbed / 4.0);
}

// How much of the sun's light reaches a point: from 0 in shadow to 1.
vec3 kiln_sunlight(const vec3 world, const vec3 normal) {
    if (kiln_shadow_atlas.w == 0.0) {
        return vec3(1.0);
    }
    vec3 place = mat3(kiln_sun_view) * world;
    vec4 out_by = max(max(abs(place.x - kiln_cascades[0]), abs(place.y - kiln_cascades[1])),
                      abs(place.z - kiln_cascades[2])) * kiln_cascades[3];
    // The first cascade that holds the point is the sharpest.
    vec4 holds = step(out_by, vec4(kiln_cascade_share));
    vec4 pick = holds;
    pick.y *= 1.0 - pick.x;
    pick.z *= 1.0 - pick.x - pick.y;
    pick.w *= 1.0 - pick.x - pick.y - pick.z;
    vec4 cascade = pick * kiln_cascades;

    float offset = kiln_normal_offset(normal, kiln_light_direction) * 2.0 / kiln_shadow_atlas.z;
    vec3 inside = (place - cascade.xyz) * cascade.w + mat3(kiln_sun_view) * normal * offset;
    vec2 tile = vec2(pick.y + pick.w, pick.z + pick.w);
    vec2 uv = (tile + 0.5 + inside.xy * vec2(0.5, -0.5)) * kiln_shadow_atlas.z * kiln_shadow_atlas.xy;
    vec3 lit = kiln_shadow_at(vec3(uv, 0.5 - 0.5 * inside.z));

    float depth = -(kiln_view * vec4(world, 1.0)).z;
    float strength = clamp(10.0 - 10.0 * depth / kiln_shadow_end, 0.0, 1.0) * dot(pick, vec4(1.0));
    return mix(vec3(1.0), lit, strength);
}
