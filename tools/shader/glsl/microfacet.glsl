// The terms that the BRDF is made of. Every distribution here is pi times the literature's, since a light's colour is
// what a white matte surface shows of it.
#pragma once

vec3 kiln_half_vector(const vec3 V, const vec3 L) {
    vec3 sum = V + L;
    return sum * inversesqrt(max(dot(sum, sum), 1e-12));
}

// The cross product stands for 1 - NoH^2, which would round away near the peak.
float kiln_D_GGX(const vec3 N, const vec3 H, const float alpha) {
    float NoH = max(dot(N, H), 0.0);
    vec3 NxH = cross(N, H);
    float alpha2 = alpha * alpha;
    float d = dot(NxH, NxH) + alpha2 * NoH * NoH;
    return alpha2 / max(d * d, 1e-14);
}

// The height-correlated Smith visibility of Heitz (2014).
float kiln_V_SmithGGX(const float NoL, const float NoV, const float alpha) {
    vec2 cosines = vec2(NoL, NoV);
    return 0.5 / dot(cosines.yx, sqrt(mix(cosines * cosines, vec2(1.0), alpha * alpha)));
}

vec3 kiln_F_Schlick(const vec3 F0, const float F90, const float VoH) {
    return mix(F0, vec3(F90), pow(1.0 - clamp(VoH, 0.0, 0.9999), 5.0));
}

// The split-sum term: the specular lobe's single-scattering albedo is F0 * x + y. The bias y is Karis's fit
// ("Physically Based Shading on Mobile"). The sum x + y is a least-squares fit to the integral of the lobe.
vec2 kiln_DFG(const float NoV, const float roughness) {
    vec3 fit = roughness * vec3(-1.0, -0.0275, 0.022) + vec3(1.0, 0.0425, -0.04);
    float bias = 1.04 * (min(fit.x * fit.x, exp2(-9.28 * NoV)) * fit.x + fit.y) + fit.z;
    float grazing = 1.0 - NoV;
    vec3 terms = vec3(-1.531, 1.053, 0.45) * (grazing * grazing * grazing) + vec3(4.178, -8.987, 4.305);
    terms = terms * (grazing * grazing) + vec3(-0.88, 3.522, -1.965);
    float lost = roughness * roughness * (terms.x + roughness * (terms.y + roughness * terms.z));
    return vec2(1.0 - max(lost, 0.0) - bias, bias);
}

// The specular lobe's directional albedo for four values of F0. Multiple scattering is after Fdez-Aguera (2019), so that
// a white surface gives back all that it gets.
vec4 kiln_specular_albedo(const vec4 F0, const vec2 DFG, const float conservation) {
    float Ems = (1.0 - DFG.x - DFG.y) * conservation;
    return max(F0 * DFG.x + DFG.y, 0.0) / (1.0 - min(mix(F0, vec4(1.0), 1.0 / 21.0), 1.0) * Ems);
}

// The anisotropic terms take their vectors in the frame of the tangent, the bitangent and the normal, and an alpha for
// each of the first two.
float kiln_D_GGX_anisotropic(const vec3 H, const vec2 alpha) {
    vec3 stretched = vec3(H.xy / alpha, H.z);
    float d = dot(stretched, stretched);
    return 1.0 / max(alpha.x * alpha.y * d * d, 1e-14);
}

float kiln_V_SmithGGX_anisotropic(const vec3 L, const vec3 V, const vec2 alpha) {
    return 0.5 / max(L.z * length(vec3(V.xy * alpha, V.z)) + V.z * length(vec3(L.xy * alpha, L.z)), 1e-7);
}

// Sheen is after Estevez and Kulla, "Production Friendly Microfacet Sheen BRDF" (2017).
float kiln_D_Charlie(const float NoH, const float alpha) {
    return (1.0 + 0.5 / alpha) * pow(max(1.0 - NoH * NoH, 1e-7), 0.5 / alpha);
}

float kiln_V_Charlie(const float NoL, const float NoV, const float alpha) {
    float smoothness = (1.0 - alpha) * (1.0 - alpha);
    vec3 abc = mix(vec3(21.5473, 3.82987, 0.19823), vec3(25.3245, 3.32435, 0.16801), smoothness);
    vec2 de = mix(vec2(-1.9776, -4.32054), vec2(-1.27393, -4.85967), smoothness);
    // The paper's curve for the logarithm of Lambda is mirrored about its value at a cosine of 0.5.
    vec3 cosines = vec3(NoL, NoV, 0.5);
    vec3 x = max(min(cosines, 1.0 - cosines), 1e-6);
    vec3 curve = abc.x / (1.0 + abc.y * pow(x, vec3(abc.z))) + de.x * x + de.y;
    vec2 Lambda = exp(mix(curve.xy, 2.0 * curve.z - curve.xy, step(0.5, cosines.xy)));
    return 1.0 / max((1.0 + Lambda.x + Lambda.y) * 4.0 * NoL * NoV, 1.0);
}

// The sheen lobe's directional albedo: a least-squares fit to its integral, with a root-mean-square error of 0.011.
float kiln_sheen_albedo(const float NoV, const float roughness) {
    float q = 1.0 / (roughness + 0.2);
    vec3 terms = vec3(-0.004, -0.994, -0.357) + q * (vec3(-0.635, -0.386, 0.639) + q * vec3(0.251, -1.149, -0.408));
    return exp2(min(terms.x + NoV * (terms.y + NoV * terms.z), 0.0));
}

// A thin film is after Belcour and Barla, "A Practical Extension to Microfacet Theory for the Modeling of Varying
// Iridescence" (2017). This is the eye's response, in linear sRGB, to interference over a path difference in nanometres.
// The four lanes are the paper's Gaussian fits to the CIE's X, Y and Z, and to the second peak of X.
vec3 kiln_interference(const float path, const vec3 shift) {
    const vec4 amplitude = vec4(0.84659, 1.00023, 1.00112, 0.15387);
    const vec4 frequency = vec4(0.0105620, 0.0112802, 0.0138758, 0.0140737);
    const vec4 falloff = vec4(1.70855e-7, 3.67331e-7, 2.61035e-7, 1.78766e-7);
    vec4 peaks = amplitude * cos(frequency * path + shift.xyzx) * exp(-falloff * (path * path));
    return (peaks.x + peaks.w) * vec3(3.2404542, -0.9692660, 0.0556434) +
           peaks.y * vec3(-1.5371385, 1.8760108, -0.2040259) + peaks.z * vec3(-0.4985314, 0.0415560, 1.0572252);
}

vec3 kiln_F0_between(const vec3 ior, const float other_ior) {
    vec3 ratio = (ior - other_ior) / (ior + other_ior);
    return ratio * ratio;
}

// The Fresnel term of a film, `thickness` nanometres thick, between air and a base with this F0.
vec3 kiln_F_thin_film(const vec3 F0, const float NoV, const float film_ior, const float thickness) {
    float cos_inside = sqrt(max(1.0 - (1.0 - NoV * NoV) / (film_ior * film_ior), 0.0));
    vec3 root = sqrt(clamp(F0, 0.0, 0.9999));
    vec3 base_ior = (1.0 + root) / (1.0 - root);
    vec3 R12 = kiln_F_Schlick(kiln_F0_between(vec3(1.0), film_ior), 1.0, NoV);
    vec3 R23 = kiln_F_Schlick(kiln_F0_between(base_ior, film_ior), 1.0, cos_inside);
    vec3 T12 = 1.0 - R12;
    vec3 round_trip = clamp(R12 * R23, 1e-5, 0.9999);
    vec3 returned = T12 * T12 * R23 / (1.0 - round_trip);

    float path = 2.0 * film_ior * thickness * cos_inside;
    vec3 shift = 3.14159265 * (2.0 - step(film_ior, base_ior));
    vec3 first_order = 2.0 * (returned - T12) * sqrt(round_trip);
    vec3 waves = kiln_interference(path, shift) + sqrt(round_trip) * kiln_interference(2.0 * path, 2.0 * shift);
    return max(R12 + returned + first_order * waves, 0.0);
}

// Specular anti-aliasing is after Tokuyoshi and Kaplanyan, "Improved Geometric Specular Antialiasing" (2019). This is
// what the spread of a unit normal across one pixel adds to alpha squared.
float kiln_normal_variance(const vec3 normal) {
    vec3 across = dFdx(normal);
    vec3 up = dFdy(normal);
    return min(0.25 * (dot(across, across) + dot(up, up)), 0.18);
}

float kiln_widened_alpha(const float roughness, const float variance) {
    float alpha = roughness * roughness;
    return sqrt(min(alpha * alpha + variance, 1.0));
}
