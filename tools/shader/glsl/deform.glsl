// Skins and morph targets, for the vertex stage that is compiled with KILN_DEFORMED. They are folded into the rows of
// the object's transform before main starts, so every function of kiln.glsl follows them.
//
// In kiln_poses, a joint is the top three rows of its matrix. A morph target in use is one texel: its weight, its
// number, how many the mesh has (negated if they are paged), and the row where their tangents start, or 0. In
// kiln_morphs, an entry is two texels: what a target adds to a vertex's position, and to its normal. From that row on,
// an entry is one texel, for the tangent. engine/format/mesh.h says how the entries are laid out.
#pragma once

// A joint in each low half, and its weight in each high half.
layout(location = 9) in uvec4 kiln_skin;
// The first texel of the joints, and their count; the same for the morph targets. A mesh with over four joints to a
// vertex has two more texels for each vertex in kiln_morphs, and the row where they start, plus 1, is above the count's
// 17 bits.
layout(location = 10) in uvec4 kiln_pose;

uniform sampler2D kiln_poses;
uniform sampler2D kiln_morphs;

// The widths are TABLE_WIDTH and MORPH_TABLE_WIDTH of engine/format/shader_interface.h.
#define KILN_POSE_TEXEL(index) texelFetch(kiln_poses, ivec2((index) & 1023, (index) >> 10), 0)
#define KILN_MORPH_TEXEL(index) texelFetch(kiln_morphs, ivec2((index) & 4095, (index) >> 12), 0)

// As mesh_morph_entry. A page has 32 vertices.
int kiln_morph_entry(const vec4 target) {
    if (target.z > 0.0) {
        return gl_VertexID * int(target.z) + int(target.y);
    }
    int slot = (gl_VertexID >> 5) * int(-target.z) + int(target.y);
    vec4 lane = vec4(equal(ivec4(slot & 3), ivec4(0, 1, 2, 3)));
    return (int(dot(KILN_MORPH_TEXEL(slot >> 2), lane)) << 5) + (gl_VertexID & 31);
}

struct kiln_deformation {
    vec4 row0, row1, row2;
    vec3 normal;
};

kiln_deformation kiln_deform() {
    ivec4 pose = ivec4(kiln_pose);
    pose.y &= 0x1FFFF;
    vec4 x = vec4(1.0, 0.0, 0.0, 0.0);
    vec4 y = vec4(0.0, 1.0, 0.0, 0.0);
    vec4 z = vec4(0.0, 0.0, 1.0, 0.0);
    if (pose.y > 0) {
        x = y = z = vec4(0.0);
        uvec4 influences = kiln_skin;
        for (int count = 0; count < 4; count++) {
            int first = pose.x + 3 * min(int(influences.x & 0xFFFFu), pose.y - 1);
            float weight = float(influences.x >> 16u) / 65535.0;
            x += weight * KILN_POSE_TEXEL(first);
            y += weight * KILN_POSE_TEXEL(first + 1);
            z += weight * KILN_POSE_TEXEL(first + 2);
            influences = influences.yzwx;
        }
        int extra_row = int(kiln_pose.y >> 17u);
        if (extra_row > 0) {
            int texel = ((extra_row - 1) << 12) + 2 * gl_VertexID;
            vec4 joints = KILN_MORPH_TEXEL(texel);
            vec4 weights = KILN_MORPH_TEXEL(texel + 1);
            float kept = 1.0 - dot(weights, vec4(1.0));
            x *= kept;
            y *= kept;
            z *= kept;
            for (int count = 0; count < 4; count++) {
                int first = pose.x + 3 * clamp(int(joints.x), 0, pose.y - 1);
                x += weights.x * KILN_POSE_TEXEL(first);
                y += weights.x * KILN_POSE_TEXEL(first + 1);
                z += weights.x * KILN_POSE_TEXEL(first + 2);
                joints = joints.yzwx;
                weights = weights.yzwx;
            }
        }
    }

    vec3 moved = vec3(0.0);
    vec3 normal = vec3(0.0);
    for (int index = pose.z; index < pose.z + pose.w; index++) {
        vec4 target = KILN_POSE_TEXEL(index);
        int first = 2 * kiln_morph_entry(target);
        moved += target.x * KILN_MORPH_TEXEL(first).xyz;
        normal += target.x * KILN_MORPH_TEXEL(first + 1).xyz;
    }
    x.w += dot(x.xyz, moved);
    y.w += dot(y.xyz, moved);
    z.w += dot(z.xyz, moved);

    mat4 joints = mat4(x, y, z, vec4(0.0, 0.0, 0.0, 1.0));
    return kiln_deformation(joints * kiln_row0, joints * kiln_row1, joints * kiln_row2, normal);
}

vec3 kiln_tangent_change() {
    ivec4 pose = ivec4(kiln_pose);
    vec3 change = vec3(0.0);
    for (int index = pose.z; index < pose.z + pose.w; index++) {
        vec4 target = KILN_POSE_TEXEL(index);
        if (target.w > 0.0) {
            int texel = (int(target.w) << 12) + kiln_morph_entry(target);
            change += target.x * KILN_MORPH_TEXEL(texel).xyz;
        }
    }
    return change;
}

kiln_deformation kiln_deformed = kiln_deform();
#define kiln_row0 kiln_deformed.row0
#define kiln_row1 kiln_deformed.row1
#define kiln_row2 kiln_deformed.row2
