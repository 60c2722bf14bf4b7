// The sun and the clustered light list, each with its shadow. engine/render/lights.c describes the list's table.
#pragma once
#include "kiln/brdf.glsl"
#include "kiln/shadows.glsl"

uniform sampler2D kiln_lamps;

vec4 kiln_light_texel(const int index) {
    return texelFetch(kiln_lamps, ivec2(index & 1023, index >> 10), 0);
}

vec4 kiln_light_numbers(const int index) {
    return kiln_light_texel(int(kiln_cluster_counts.w) + (index >> 2));
}

int kiln_light_number(const vec4 four, const int index) {
    vec2 two = (index & 2) == 0 ? four.xy : four.zw;
    return int((index & 1) == 0 ? two.x : two.y);
}

int kiln_cluster_of(const vec3 world) {
    vec4 clip = kiln_view_projection * vec4(world, 1.0);
    float depth = -(kiln_view * vec4(world, 1.0)).z;
    vec3 place = vec3((clip.xy / clip.w * 0.5 + 0.5) * kiln_cluster_counts.xy,
                      kiln_cluster_slices.x * log2(max(depth - kiln_cluster_slices.z, 1e-6)) + kiln_cluster_slices.y);
    vec3 cell = floor(clamp(place, vec3(0.0), kiln_cluster_counts.xyz - 0.5));
    return int((cell.z * kiln_cluster_counts.y + cell.y) * kiln_cluster_counts.x + cell.x);
}

// Each of these finds a point in the atlas, after moving it by `offset`, which is in texels at distance 1.
vec3 kiln_spot_map_place(const int texel, const vec3 world, const vec3 offset) {
    vec4 moved = vec4(world + offset * kiln_light_texel(texel + 4).x, 1.0);
    vec4 place = mat4(kiln_light_texel(texel), kiln_light_texel(texel + 1), kiln_light_texel(texel + 2),
                      kiln_light_texel(texel + 3)) * moved;
    return place.xyz / place.w;
}

vec3 kiln_cube_map_place(const int texel, const vec3 from_light, const vec3 offset) {
    vec4 cube = kiln_light_texel(texel);
    vec3 moved = from_light + offset * cube.z;
    vec3 size = abs(moved);
    // The longest axis comes first, and w is the number of its positive face.
    vec4 local = size.x >= max(size.y, size.z) ? vec4(moved, 0.0) : size.y >= size.z ? vec4(moved.yzx, 2.0) : vec4(moved.zxy, 4.0);
    vec4 face = kiln_light_texel(texel + 1 + int(local.w) + int(local.x < 0.0));
    float nearness = 1.0 / max(abs(local.x), 1e-6);
    return vec3(face.xy + face.zw * local.yz * nearness, cube.x + cube.y * nearness);
}

// What the camera gets from the light whose first texel this is.
vec3 kiln_listed_light(const kiln_brdf brdf, const vec3 world, const int texel) {
    vec4 place = kiln_light_texel(texel);
    vec3 offset = place.xyz - world;
    float squared = max(dot(offset, offset), 1e-4);
    float spent = squared * place.w; // of its range, squared
    vec3 normal = kiln_lit_normal(brdf, offset);
    vec3 reflected = vec3(0.0);
    if (spent < 1.0 && dot(offset, normal) > 0.0) {
        vec4 color = kiln_light_texel(texel + 1);
        vec3 to_light = offset * inversesqrt(squared);
        vec3 light = color.rgb * ((1.0 - spent * spent) / squared);
        if (color.w != 0.0) {
            vec4 cone = kiln_light_texel(texel + 2);
            float within = clamp(cone.w - dot(cone.xyz, to_light), 0.0, 1.0);
            light *= within * within;
            if (color.w != 1.0 && within > 0.0) {
                vec3 bias = normal * (kiln_normal_offset(normal, to_light) * sqrt(squared));
                light *= kiln_shadow_at(color.w < 0.0 ? kiln_cube_map_place(texel + 3, -offset, bias)
                                                      : kiln_spot_map_place(texel + 3, world, bias));
            }
        }
        reflected = kiln_direct_light(brdf, to_light, light);
    }
    return reflected;
}

// The loop tests at its end, since llvmpipe runs the whole body once more after a test at the start has failed.
vec3 kiln_local_lights(const kiln_brdf brdf, const vec3 world) {
    vec3 sum = vec3(0.0);
    if (kiln_cluster_slices.w == 0.0) {
        return sum;
    }
    int cluster = kiln_cluster_of(world);
    int end = kiln_light_number(kiln_light_numbers(cluster + 1), cluster + 1);
    int first = kiln_light_number(kiln_light_numbers(cluster), cluster);
    if (first < end) {
        int entry = first;
        vec4 four = vec4(0.0);
        do {
            if (entry == first || (entry & 3) == 0) {
                four = kiln_light_numbers(entry);
            }
            sum += kiln_listed_light(brdf, world, kiln_light_number(four, entry));
        } while (++entry < end);
    }
    return sum;
}

// What the sun and every listed light give the camera, from a point with this BRDF.
vec3 kiln_punctual_lights(const kiln_brdf brdf, const vec3 world) {
    vec3 normal = kiln_lit_normal(brdf, kiln_light_direction);
    vec3 sun = vec3(0.0);
    bool faces_sun = dot(normal, kiln_light_direction) > 0.0;
#ifdef KILN_BAKED
    faces_sun = faces_sun && !kiln_bake_hides_sun(brdf.baked);
#endif
    if (faces_sun) {
        sun = kiln_direct_light(brdf, kiln_light_direction, kiln_light_color * kiln_sunlight(world, normal));
    }
    return sun + kiln_local_lights(brdf, world);
}
