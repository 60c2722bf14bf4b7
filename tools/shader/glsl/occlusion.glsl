// Screen-space ambient occlusion, as engine/render/ambient_occlusion.c leaves it: at half the view's size, with what
// every object hides in red, what objects without a lightmap hide in green, and the distance from the camera in blue.
#pragma once

uniform sampler2D kiln_ambient_occlusion;

// How far a texel's occlusion can be trusted for a point at this distance, from 0 to 1.
float kiln_occlusion_weight(const vec4 texel, const float depth) {
    return max(1.0 - abs(texel.b - depth) / (0.02 * abs(depth) + 0.1 * kiln_occlusion_radius), 0.0);
}

// The share of indirect light that reaches a point. Of the four nearest texels, only those on its own surface count,
// so a silhouette has no halo. A lightmap already has the occlusion by static objects.
float kiln_screen_occlusion(const vec3 world, const bool is_lightmapped) {
    if (kiln_occlusion_radius == 0.0) {
        return 1.0;
    }
    float depth = -(kiln_view * vec4(world, 1.0)).z;
    vec2 place = gl_FragCoord.xy * 0.5 - 0.25;
    ivec2 last = textureSize(kiln_ambient_occlusion, 0) - 1;
    vec3 sum = vec3(0.0, 0.0, 1e-4);
    for (int corner = 0; corner < 4; corner++) {
        vec2 point = floor(place) + vec2(corner & 1, corner >> 1);
        vec4 texel = texelFetch(kiln_ambient_occlusion, min(ivec2(point), last), 0);
        vec2 near = 1.1 - abs(place - point);
        sum += vec3(texel.rg, 1.0) * (near.x * near.y * kiln_occlusion_weight(texel, depth));
    }
    return 1.0 - (is_lightmapped ? sum.y : sum.x) / sum.z;
}
