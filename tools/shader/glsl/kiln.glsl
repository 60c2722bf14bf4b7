// What `#include "kiln.glsl"` gives, beyond the camera, light and time of prelude.glsl.
#pragma once

#ifdef KILN_VERTEX
layout(location = 0) in vec4 a_position;
layout(location = 1) in vec3 a_normal;
layout(location = 2) in vec2 a_uv;
layout(location = 3) in vec4 a_color;
layout(location = 7) in vec4 a_tangent;
layout(location = 8) in vec2 a_uv2;

// The top three rows of the object-to-world matrix, which change with each instance.
layout(location = 4) in vec4 kiln_row0;
layout(location = 5) in vec4 kiln_row1;
layout(location = 6) in vec4 kiln_row2;

#ifdef KILN_DEFORMED
#include "kiln/deform.glsl"
#endif

mat4 kiln_model() {
    return transpose(mat4(kiln_row0, kiln_row1, kiln_row2, vec4(0.0, 0.0, 0.0, 1.0)));
}

vec3 kiln_to_world(const vec4 position) {
    return vec3(dot(kiln_row0, position), dot(kiln_row1, position), dot(kiln_row2, position));
}

// The cofactor matrix is the inverse transpose times the determinant, of which only the sign outlasts normalize.
vec3 kiln_normal_to_world(vec3 normal) {
#ifdef KILN_DEFORMED
    normal += kiln_deformed.normal;
#endif
    vec3 x = cross(kiln_row1.xyz, kiln_row2.xyz);
    vec3 y = cross(kiln_row2.xyz, kiln_row0.xyz);
    vec3 z = cross(kiln_row0.xyz, kiln_row1.xyz);
    vec3 turned = normalize(vec3(dot(x, normal), dot(y, normal), dot(z, normal)));
    return dot(x, kiln_row0.xyz) < 0.0 ? -turned : turned;
}

// A mirror turns the bitangent, which is made by a cross product, the other way.
vec4 kiln_tangent_to_world(vec4 tangent) {
#ifdef KILN_DEFORMED
    tangent.xyz += kiln_tangent_change();
#endif
    bool mirrors = dot(cross(kiln_row1.xyz, kiln_row2.xyz), kiln_row0.xyz) < 0.0;
    return vec4(kiln_to_world(vec4(tangent.xyz, 0.0)), mirrors ? -tangent.w : tangent.w);
}

vec4 kiln_to_clip(const vec3 world) {
    return kiln_view_projection * vec4(world, 1.0);
}
#endif

#ifdef KILN_FRAGMENT
#include "kiln/lighting.glsl"
#endif
