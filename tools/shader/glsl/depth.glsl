// Reading the depth buffer.
#pragma once

// A clip plane slants depth across the picture, so this needs to know where it was read, from -1 to 1.
float kiln_distance_at(const float depth, const vec2 place) {
    vec2 slant = vec2(kiln_projection[0][2] / kiln_projection[0][0], kiln_projection[1][2] / kiln_projection[1][1]);
    float clip = 2.0 * depth - 1.0 - dot(slant, place);
    return kiln_projection[3][3] == 1.0 ? (kiln_projection[3][2] - clip) / kiln_projection[2][2]
                                        : 1.0 / max((clip + kiln_projection[2][2]) / kiln_projection[3][2], 1e-18);
}

// How far in front of the camera a value of kiln_depth is. With a clip plane, it must be a value from this pixel.
float kiln_depth_to_distance(const float depth) {
    return kiln_distance_at(depth, 2.0 * kiln_frag_coord.xy * kiln_viewport.zw - 1.0);
}

// The point of the opaque scene that this pixel shows, in the world. Where there is none, the point is on the far plane.
vec3 kiln_scene_position() {
    vec2 uv = kiln_frag_coord.xy * kiln_viewport.zw;
    float away = kiln_depth_to_distance(textureLod(kiln_depth, uv, 0.0).r);
    vec2 across = (2.0 * uv - 1.0) / vec2(kiln_projection[0][0], kiln_projection[1][1]);
    vec3 in_view = vec3(kiln_projection[3][3] == 1.0 ? across : across * away, -away);
    return (in_view - kiln_view[3].xyz) * mat3(kiln_view);
}
