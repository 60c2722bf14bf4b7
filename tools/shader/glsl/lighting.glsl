// Lighting a surface under the sun, the lights, the environment or the bake, and the fog.
#pragma once
#include "kiln/depth.glsl"
#include "kiln/lights.glsl"
#include "kiln/occlusion.glsl"
#include "kiln/refraction.glsl"

// How much of the light that leaves a point gets through the fog to the camera.
float kiln_fog_transmittance(const vec3 world) {
    float inside = max(distance(kiln_camera_position, world) - kiln_fog_start, 0.0);
    return exp(-kiln_fog_density * inside);
}

#ifdef KILN_BLEND_PREMULTIPLIED
// The fog's own light. After the shader's main, it is added in proportion to the alpha that main wrote.
vec3 kiln_inscatter = vec3(0.0);
#endif

// What the camera gets of the light that leaves a point. What is behind a blended surface has the fog's colour in it
// already, so a surface that adds or multiplies only fades towards leaving it unchanged.
vec3 kiln_fog(const vec3 light, const vec3 world) {
#if defined(KILN_BLEND_ADDITIVE)
    return light * kiln_fog_transmittance(world);
#elif defined(KILN_BLEND_PREMULTIPLIED)
    float transmittance = kiln_fog_transmittance(world);
    kiln_inscatter = kiln_fog_color * (1.0 - transmittance);
    return light * transmittance;
#elif defined(KILN_BLEND_MULTIPLY)
    return mix(vec3(1.0), light, kiln_fog_transmittance(world));
#else
    return mix(kiln_fog_color, light, kiln_fog_transmittance(world));
#endif
}

vec3 kiln_shade(kiln_surface surface) {
    kiln_brdf brdf = kiln_brdf_of(surface);
    vec3 irradiance = kiln_irradiance(brdf, brdf.N);
    vec3 indirect = kiln_indirect_light(brdf, irradiance);
#if defined(KILN_BAKED) && !defined(KILN_TRANSLUCENT)
    surface.occlusion *= kiln_screen_occlusion(surface.position, kiln_is_lightmapped());
#endif
#if CLEARCOAT
    surface.emission *= 1.0 - brdf.coat_F;
#endif
    vec3 lit = kiln_punctual_lights(brdf, surface.position) + indirect * surface.occlusion + surface.emission;
    lit = kiln_fog(lit, surface.position);
#if TRANSMISSION
    // The scene behind has been through all the fog, so what lies in front of the surface must not count twice.
    vec3 in_front = kiln_fog_color * (1.0 - kiln_fog_transmittance(surface.position));
    vec3 behind = max(kiln_scene_behind(surface, brdf) - in_front, 0.0);
    lit += behind * kiln_transmittance(brdf) * surface.occlusion;
#endif
#ifdef KILN_BAKED
    if (kiln_bake_display != 0.0) {
        lit = kiln_bake_display == 1.0 ? irradiance : kiln_texel_pattern(brdf.N);
    }
#endif
    return lit;
}
