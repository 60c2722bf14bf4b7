// What a transmissive surface shows of the opaque scene behind it.
#pragma once
#include "kiln/brdf.glsl"

#if TRANSMISSION
// Roughness blurs by the rule of Khronos's sample renderer, in which the roughest glass averages the whole picture.
// Four taps of a finer level hide the squares of a box-filtered one.
vec3 kiln_blurred_screen(const vec2 uv, const float roughness) {
    float pixels = 1.0 + kiln_viewport.y / 1024.0 * (exp2(10.0 * roughness) - 1.0);
    float level = max(log2(pixels) - 0.5, 0.0);
    vec4 reach = 0.3 * (pixels - 1.0) * vec4(1.0, 0.4, -0.4, 1.0) * kiln_viewport.zwzw;
    return 0.25 * (textureLod(kiln_screen, uv + reach.xy, level).rgb + textureLod(kiln_screen, uv - reach.xy, level).rgb +
                   textureLod(kiln_screen, uv + reach.zw, level).rgb + textureLod(kiln_screen, uv - reach.zw, level).rgb);
}

// The scene at the point where the view ray leaves the volume, for one index of refraction.
vec3 kiln_refracted(const kiln_surface surface, const kiln_brdf brdf, const float ior) {
    vec3 leaving = surface.position;
#if VOLUME
    leaving += refract(-brdf.V, brdf.N, 1.0 / max(ior, 1.0)) * surface.thickness;
#endif
    vec4 clip = kiln_view_projection * vec4(leaving, 1.0);
    float roughness = clamp(surface.roughness, 0.0, 1.0) * clamp(2.0 * ior - 2.0, 0.0, 1.0);
    return kiln_blurred_screen(clip.xy / max(clip.w, 1e-6) * 0.5 + 0.5, roughness);
}

vec3 kiln_scene_behind(const kiln_surface surface, const kiln_brdf brdf) {
    vec3 behind = kiln_refracted(surface, brdf, surface.ior);
#if DISPERSION && VOLUME
    // glTF's dispersion is 20 over the Abbe number, which gives the spread from red to blue.
    float half_spread = (surface.ior - 1.0) * surface.dispersion / 40.0;
    behind.r = kiln_refracted(surface, brdf, surface.ior - half_spread).r;
    behind.b = kiln_refracted(surface, brdf, surface.ior + half_spread).b;
#endif
    return behind;
}

// How much light passes through the surface and its layers without being scattered.
vec3 kiln_transmittance(const kiln_brdf brdf) {
    return kiln_under_layers(brdf, brdf.transmitted, vec3(0.0), vec3(0.0));
}
#endif
