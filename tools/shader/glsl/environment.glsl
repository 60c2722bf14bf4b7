// Image-based lighting: the environment as SH coefficients for diffuse light, and as a prefiltered cube for specular.
#pragma once

uniform samplerCube kiln_environment;

vec3 kiln_to_sky(const vec3 direction) {
    vec2 rotation = kiln_sky_cube.xy;
    return vec3(rotation.x * direction.x - rotation.y * direction.z, direction.y,
                rotation.y * direction.x + rotation.x * direction.z);
}

// What a white matte surface with this unit normal shows of the environment.
vec3 kiln_sky_diffuse(const vec3 normal) {
    vec3 n = kiln_to_sky(normal);
    vec4 low = mat4(kiln_sky_sh[0], kiln_sky_sh[1], kiln_sky_sh[2], kiln_sky_sh[3]) * vec4(1.0, n.yzx);
    vec4 high = mat4(kiln_sky_sh[4], kiln_sky_sh[5], kiln_sky_sh[6], kiln_sky_sh[7]) *
                vec4(n.x * n.y, n.y * n.z, 3.0 * n.z * n.z - 1.0, n.x * n.z);
    return max(low.rgb + high.rgb + kiln_sky_sh[8].rgb * (n.x * n.x - n.y * n.y), 0.0);
}

// What a mirror of this roughness shows of the environment in a direction.
vec3 kiln_sky_specular(const vec3 direction, const float roughness) {
    if (kiln_sky_cube.z == 0.0) {
        return kiln_ambient_color;
    }
    return textureLod(kiln_environment, kiln_to_sky(direction), roughness * kiln_sky_cube.w).rgb * kiln_sky_cube.z;
}
