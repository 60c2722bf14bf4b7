// glTF's material model: what describes a surface, and how its lobes are layered under a light and under the
// environment. A feature's code and members exist only in an effect that has its option on.
#pragma once
#include "kiln/baked.glsl"
#include "kiln/microfacet.glsl"

struct kiln_surface {
    vec3 position; // in the world, as every direction here is
    vec3 normal;
    vec3 color;
    float metallic;
    float roughness;
    vec3 emission;
    float occlusion;    // how much of the environment's light gets to it
    float conservation; // of energy. At 0, light bounces once, and a highlight takes nothing from the diffuse colour
    float alpha;        // this and `uv` are for hooks, and kiln_shade reads neither
    vec2 uv;
    float curvature; // from kiln_normal_variance. It widens highlights that would be smaller than a pixel
#if IOR || SPECULAR || IRIDESCENCE || TRANSMISSION
    float ior;
#endif
#if SPECULAR
    float specular;
    vec3 specular_color;
#endif
#if CLEARCOAT
    float clearcoat;
    float clearcoat_roughness;
    vec3 clearcoat_normal;
#endif
#if SHEEN
    vec3 sheen_color;
    float sheen_roughness;
#endif
#if IRIDESCENCE
    float iridescence;
    float iridescence_ior;
    float iridescence_thickness; // in nanometres
#endif
#if ANISOTROPY
    float anisotropy;
    vec3 anisotropy_direction; // along which highlights are stretched
#endif
#if TRANSMISSION
    float transmission;
#endif
#if DIFFUSE_TRANSMISSION
    float diffuse_transmission;
    vec3 diffuse_transmission_color;
#endif
#if VOLUME
    float thickness; // in the world's units, as `attenuation_distance` is
    vec3 attenuation_color;
    float attenuation_distance;
#endif
#if DISPERSION
    float dispersion;
#endif
};

#ifdef KILN_LIGHT_HOOK
// The effect's surface file defines this.
vec3 kiln_light_hook(kiln_surface surface, vec3 to_light, vec3 light);
#endif

// A white dielectric, on which no feature shows yet.
kiln_surface kiln_new_surface(const vec3 position, const vec3 normal) {
    return kiln_surface(position, normal, vec3(1.0), 0.0, 0.5, vec3(0.0), 1.0, 1.0, 1.0, vec2(0.0), 0.0
#if IOR || SPECULAR || IRIDESCENCE || TRANSMISSION
        , 1.5
#endif
#if SPECULAR
        , 1.0, vec3(1.0)
#endif
#if CLEARCOAT
        , 0.0, 0.0, normal
#endif
#if SHEEN
        , vec3(0.0), 0.5
#endif
#if IRIDESCENCE
        , 0.0, 1.3, 400.0
#endif
#if ANISOTROPY
        , 0.0, vec3(1.0, 0.0, 0.0)
#endif
#if TRANSMISSION
        , 0.0
#endif
#if DIFFUSE_TRANSMISSION
        , 0.0, vec3(1.0)
#endif
#if VOLUME
        , 0.0, vec3(1.0), 1.0
#endif
#if DISPERSION
        , 0.0
#endif
    );
}

// The terms that stay the same from one light to the next.
struct kiln_brdf {
    vec3 N;
    vec3 V;
    float NoV;
    float roughness; // for the environment
    float alpha;     // for lights: the roughness squared, and widened
    vec3 F0;
    vec3 diffuse;  // the albedo of the diffuse lobe
    vec3 specular; // the directional albedo of the specular lobe
#if SPECULAR
    float F90;
#endif
#if IRIDESCENCE
    vec4 film; // its Fresnel term, and how much of the surface it covers
#endif
#if ANISOTROPY
    mat3 frame; // the tangent, the bitangent and the normal
    float anisotropy;
#endif
#if TRANSMISSION
    vec3 transmitted; // how much of the light behind the surface comes through it
    float transmitted_alpha;
#endif
#if DIFFUSE_TRANSMISSION
    vec3 back_diffuse; // the albedo of the diffuse lobe for light from behind
#endif
#if SHEEN
    vec3 sheen_color;
    float sheen_roughness;
    float sheen_albedo;
#endif
#if CLEARCOAT
    vec3 coat_N;
    float coat_NoV;
    float coat_roughness;
    float coat_alpha;
    float coat_F; // what the coat reflects, and so keeps from every layer under it
#endif
#ifdef KILN_LIGHT_HOOK
    kiln_surface surface;
#endif
#ifdef KILN_BAKED
    kiln_baked_light baked;
    vec3 cell;
#endif
};

float kiln_max3(const vec3 color) {
    return max(color.r, max(color.g, color.b));
}

// The environment has no point of light to flicker, so a reflection of it is blurred much less than a highlight is.
float kiln_sky_roughness(const float roughness, const float curvature) {
    return sqrt(kiln_widened_alpha(clamp(roughness, 0.0, 1.0), curvature / 16.0));
}

// Sets the specular lobe. The metal's and the dielectric's are worked out apart, and a surface between the two is a
// blend of them. Gives the share of light that goes on beneath the lobe.
float kiln_add_specular(inout kiln_brdf brdf, const kiln_surface surface) {
    float roughness = clamp(surface.roughness, 0.04, 1.0);
    float metallic = clamp(surface.metallic, 0.0, 1.0);
    float conservation = clamp(surface.conservation, 0.0, 1.0);
    vec2 DFG = kiln_DFG(brdf.NoV, roughness);
    brdf.alpha = kiln_widened_alpha(roughness, surface.curvature);
    brdf.roughness = kiln_sky_roughness(surface.roughness, surface.curvature);
#if IOR || SPECULAR || IRIDESCENCE || TRANSMISSION
    vec3 F0 = kiln_F0_between(vec3(max(surface.ior, 0.0)), 1.0);
    float weight = 1.0;
#if SPECULAR
    F0 = clamp(F0 * surface.specular_color, 0.0, 1.0);
    weight = clamp(surface.specular, 0.0, 1.0);
    brdf.F90 = mix(weight, 1.0, metallic);
#endif
    vec3 metal = kiln_specular_albedo(surface.color.rgbb, DFG, conservation).rgb;
    vec3 dielectric = kiln_specular_albedo(F0.rgbb, DFG, conservation).rgb * weight;
    float reflected = kiln_max3(dielectric);
    brdf.F0 = mix(F0 * weight, surface.color, metallic);
    brdf.specular = mix(dielectric, metal, metallic);
#else
    vec4 albedos = kiln_specular_albedo(vec4(surface.color, 0.04), DFG, conservation);
    float reflected = albedos.a;
    brdf.F0 = mix(vec3(0.04), surface.color, metallic);
    brdf.specular = mix(albedos.aaa, albedos.rgb, metallic);
#endif
#if IRIDESCENCE
    float film_ior = max(surface.iridescence_ior, 1.0);
    float cover = surface.iridescence_thickness > 0.0 ? clamp(surface.iridescence, 0.0, 1.0) : 0.0;
    vec3 on_dielectric = kiln_F_thin_film(F0, brdf.NoV, film_ior, surface.iridescence_thickness);
    vec3 on_metal = kiln_F_thin_film(surface.color, brdf.NoV, film_ior, surface.iridescence_thickness);
    brdf.film = vec4(mix(on_dielectric, on_metal, metallic), cover);
    brdf.specular = mix(brdf.specular, brdf.film.rgb, cover);
    reflected = min(mix(reflected, kiln_max3(on_dielectric), cover), 1.0);
#endif
    return (1.0 - metallic) * (1.0 - reflected * conservation);
}

// Shares the light that enters the surface between diffuse reflection and the two kinds of transmission.
void kiln_add_body(inout kiln_brdf brdf, const kiln_surface surface, float entering) {
#if VOLUME
    // The Beer-Lambert law.
    float depth = max(surface.thickness, 0.0) / max(surface.attenuation_distance, 1e-12);
    vec3 attenuation = pow(max(surface.attenuation_color, 1e-12), vec3(depth));
#elif TRANSMISSION || DIFFUSE_TRANSMISSION
    vec3 attenuation = vec3(1.0);
#endif
#if TRANSMISSION
    float transmitted = entering * clamp(surface.transmission, 0.0, 1.0);
    brdf.transmitted = surface.color * attenuation * transmitted;
    brdf.transmitted_alpha = max(brdf.alpha * clamp(2.0 * surface.ior - 2.0, 0.0, 1.0), 0.0016);
    entering -= transmitted;
#endif
#if DIFFUSE_TRANSMISSION
    float scattered = entering * clamp(surface.diffuse_transmission, 0.0, 1.0);
    brdf.back_diffuse = surface.diffuse_transmission_color * attenuation * scattered;
    entering -= scattered;
#endif
    brdf.diffuse = surface.color * entering;
}

kiln_brdf kiln_brdf_of(kiln_surface surface) {
#ifdef KILN_ADDED_BACKS
    // The effect culls its back faces and so does not turn their normals, but a baked level draws them.
    surface.normal *= gl_FrontFacing ? 1.0 : -1.0;
#if CLEARCOAT
    surface.clearcoat_normal *= gl_FrontFacing ? 1.0 : -1.0;
#endif
#endif
    kiln_brdf brdf;
    bool orthographic = kiln_projection[3][3] == 1.0;
    vec3 backwards = vec3(kiln_view[0][2], kiln_view[1][2], kiln_view[2][2]);
    brdf.N = normalize(surface.normal);
    brdf.V = orthographic ? backwards : normalize(kiln_camera_position - surface.position);
    brdf.NoV = clamp(dot(brdf.N, brdf.V), 0.001, 1.0);
    float entering = kiln_add_specular(brdf, surface);
    kiln_add_body(brdf, surface, entering);
#if ANISOTROPY
    // A mesh with no UVs gives no direction, and its surface stays isotropic.
    vec3 bitangent = cross(brdf.N, surface.anisotropy_direction);
    bool has_direction = dot(bitangent, bitangent) > 1e-12;
    bitangent = normalize(has_direction ? bitangent : cross(brdf.N, vec3(0.267, 0.535, 0.802)));
    brdf.frame = mat3(cross(bitangent, brdf.N), bitangent, brdf.N);
    brdf.anisotropy = has_direction ? clamp(surface.anisotropy, 0.0, 1.0) : 0.0;
#endif
#if SHEEN
    brdf.sheen_color = clamp(surface.sheen_color, 0.0, 1.0);
    brdf.sheen_roughness = clamp(surface.sheen_roughness, 0.07, 1.0);
    brdf.sheen_albedo = kiln_sheen_albedo(brdf.NoV, brdf.sheen_roughness);
#endif
#if CLEARCOAT
    brdf.coat_N = normalize(surface.clearcoat_normal);
    brdf.coat_NoV = clamp(dot(brdf.coat_N, brdf.V), 0.001, 1.0);
    brdf.coat_roughness = kiln_sky_roughness(surface.clearcoat_roughness, surface.curvature);
    brdf.coat_alpha = kiln_widened_alpha(clamp(surface.clearcoat_roughness, 0.04, 1.0), surface.curvature);
    brdf.coat_F = clamp(surface.clearcoat, 0.0, 1.0) * kiln_F_Schlick(vec3(0.04), 1.0, brdf.coat_NoV).r;
#endif
#ifdef KILN_LIGHT_HOOK
    brdf.surface = surface;
#endif
#ifdef KILN_BAKED
    brdf.baked = kiln_read_bake(surface.position, brdf.N);
    brdf.cell = kiln_bake_cell(surface.position);
#endif
    return brdf;
}

// Puts the sheen and then the clearcoat over the light that leaves the base. `sheen` and `coat` are the light that
// each would reflect if it were white.
vec3 kiln_under_layers(const kiln_brdf brdf, vec3 base, const vec3 sheen, const vec3 coat) {
#if SHEEN
    base = base * (1.0 - kiln_max3(brdf.sheen_color) * brdf.sheen_albedo) + brdf.sheen_color * sheen;
#endif
#if CLEARCOAT
    base = mix(base, coat, brdf.coat_F);
#endif
    return base;
}

// ---- One light ----

// The normal of the side that a light falls on. A light that is behind this normal gives nothing.
vec3 kiln_lit_normal(const kiln_brdf brdf, const vec3 to_light) {
#if TRANSMISSION || DIFFUSE_TRANSMISSION || defined(KILN_LIGHT_HOOK)
    return dot(brdf.N, to_light) < 0.0 ? -brdf.N : brdf.N;
#elif CLEARCOAT
    return dot(brdf.N, to_light) < 0.0 ? brdf.coat_N : brdf.N;
#else
    return brdf.N;
#endif
}

// D times V times NoL, for the normal N and the light in the direction L.
float kiln_GGX_lobe(const vec3 N, const vec3 V, const float NoV, const vec3 L, const float alpha) {
    float NoL = max(dot(N, L), 0.0);
    return kiln_D_GGX(N, kiln_half_vector(V, L), alpha) * kiln_V_SmithGGX(NoL, NoV, alpha) * NoL;
}

// What the camera gets from one light in the unit direction L. `light` is already attenuated and shadowed.
vec3 kiln_direct_light(const kiln_brdf brdf, const vec3 L, const vec3 light) {
#ifdef KILN_LIGHT_HOOK
    return kiln_light_hook(brdf.surface, L, light);
#else
    vec3 H = kiln_half_vector(brdf.V, L);
    float NoL = max(dot(brdf.N, L), 0.0);
#if ANISOTROPY
    vec2 alphas = vec2(mix(brdf.alpha, 1.0, brdf.anisotropy * brdf.anisotropy), brdf.alpha);
    float DV = kiln_D_GGX_anisotropic(H * brdf.frame, alphas) *
               kiln_V_SmithGGX_anisotropic(vec3((L * brdf.frame).xy, NoL), vec3((brdf.V * brdf.frame).xy, brdf.NoV), alphas);
#else
    float DV = kiln_D_GGX(brdf.N, H, brdf.alpha) * kiln_V_SmithGGX(NoL, brdf.NoV, brdf.alpha);
#endif
#if SPECULAR
    vec3 F = kiln_F_Schlick(brdf.F0, brdf.F90, dot(H, L));
#else
    vec3 F = kiln_F_Schlick(brdf.F0, 1.0, dot(H, L));
#endif
#if IRIDESCENCE
    F = mix(F, brdf.film.rgb, brdf.film.a);
#endif
    vec3 reflected = (brdf.diffuse + DV * F) * NoL;
#if DIFFUSE_TRANSMISSION
    reflected += brdf.back_diffuse * max(-dot(brdf.N, L), 0.0);
#endif
#if TRANSMISSION
    // A light behind the surface shows as its mirror image in front would.
    reflected += brdf.transmitted * kiln_GGX_lobe(brdf.N, brdf.V, brdf.NoV, reflect(L, brdf.N), brdf.transmitted_alpha);
#endif
#if SHEEN || CLEARCOAT
    vec2 layers = vec2(0.0);
#if SHEEN
    float sheen_alpha = brdf.sheen_roughness * brdf.sheen_roughness;
    layers.x = kiln_D_Charlie(dot(brdf.N, H), sheen_alpha) * kiln_V_Charlie(NoL, brdf.NoV, sheen_alpha) * NoL;
#endif
#if CLEARCOAT
    layers.y = kiln_GGX_lobe(brdf.coat_N, brdf.V, brdf.coat_NoV, L, brdf.coat_alpha);
#endif
    reflected = kiln_under_layers(brdf, reflected, layers.xxx, layers.yyy);
#endif
    return light * reflected;
#endif
}

// ---- Indirect light: the scene's bake if it has one, and otherwise the environment ----

// What a white matte surface with this normal would show at the point.
vec3 kiln_irradiance(const kiln_brdf brdf, const vec3 normal) {
#ifdef KILN_BAKED
    if (kiln_has_bake()) {
        return kiln_baked_diffuse(brdf.baked, normal);
    }
#endif
    return kiln_sky_diffuse(normal);
}

// The same for its back, which has texels of its own in a lightmap.
vec3 kiln_back_irradiance(const kiln_brdf brdf) {
#ifdef KILN_BAKED
    if (kiln_is_lightmapped()) {
        return kiln_baked_diffuse(kiln_read_lightmap(kiln_chart, gl_FrontFacing), -brdf.N);
    }
#endif
    return kiln_irradiance(brdf, -brdf.N);
}

// What a mirror of this roughness would show there in a direction.
vec3 kiln_radiance(const kiln_brdf brdf, const vec3 direction, const float roughness) {
#ifdef KILN_BAKED
    if (kiln_has_bake()) {
        return kiln_baked_specular(brdf.baked, brdf.cell, brdf.N, normalize(direction), roughness);
    }
#endif
    return kiln_sky_specular(direction, roughness);
}

// A rough lobe's dominant direction lies between the mirror direction and the normal.
vec3 kiln_dominant_direction(const vec3 N, const vec3 V, const float alpha) {
    return mix(reflect(-V, N), N, alpha * alpha);
}

// What the camera gets of indirect light. `irradiance` is what a white matte surface would show of it there.
vec3 kiln_indirect_light(const kiln_brdf brdf, const vec3 irradiance) {
#if ANISOTROPY
    // A stretched highlight comes from bending the normal towards the camera, about the bitangent.
    vec3 bent = brdf.V - brdf.frame[1] * dot(brdf.V, brdf.frame[1]);
    float straight = 1.0 - brdf.anisotropy * (1.0 - brdf.roughness);
    bent = normalize(mix(bent, brdf.N, max(straight * straight * straight * straight, 1e-4)));
    vec3 R = kiln_dominant_direction(bent, brdf.V, brdf.alpha * (1.0 - brdf.anisotropy));
#else
    vec3 R = kiln_dominant_direction(brdf.N, brdf.V, brdf.alpha);
#endif
    vec3 reflected = brdf.diffuse * irradiance + brdf.specular * kiln_radiance(brdf, R, brdf.roughness);
#if DIFFUSE_TRANSMISSION
    reflected += brdf.back_diffuse * kiln_back_irradiance(brdf);
#endif
#if SHEEN || CLEARCOAT
    vec3 sheen = vec3(0.0);
    vec3 coat = vec3(0.0);
#if SHEEN
    sheen = brdf.sheen_albedo * irradiance;
#endif
#if CLEARCOAT
    coat = kiln_radiance(brdf, kiln_dominant_direction(brdf.coat_N, brdf.V, brdf.coat_alpha), brdf.coat_roughness);
#endif
    reflected = kiln_under_layers(brdf, reflected, sheen, coat);
#endif
    return reflected;
}
