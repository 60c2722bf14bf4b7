// Every shader gets this, after the frame block of engine/format/frame_block.h.

// Shaders always see depth in its usual mapping, with the far plane at 1. The depth buffer may hold it reversed, and this
// converts either way.
float kiln_convert_depth(const float depth) {
    return kiln_depth_reversed == 0.0 ? depth : 1.0 - depth;
}

#ifdef KILN_VERTEX
// The z that leaves a vertex shader. Far away, z and w agree in most of their digits, so a reversed z that was made from
// their difference would gain nothing. It is made from w alone, unless the shader has put z somewhere of its own.
float kiln_output_z(const vec4 clip) {
    vec2 lines = kiln_depth_lines.xz * clip.w + kiln_depth_lines.yw;
    bool is_projected = abs(clip.z - lines.x) <= dot(vec4(abs(clip.xyw), 1.0), kiln_depth_tolerance);
    float reversed = (is_projected ? lines.y : 0.5 * (clip.w - clip.z)) - kiln_depth_offset * clip.w;
    return kiln_depth_reversed == 0.0 ? clip.z : reversed;
}

// The vertex shader of a lit effect ends by setting this: the vertex's u and v across its chart, and the chart's texel
// in the bake's table, which is 0 for an object that has no lightmap.
out vec3 kiln_chart;

#ifdef KILN_DEFORMED
vec3 kiln_lightmap_chart() {
    return vec3(0.0);
}
#else
layout(location = 9) in uvec4 kiln_vertex_chart; // the bits of floats, as in engine/format/bake.h
layout(location = 10) in uvec4 kiln_first_chart;

vec3 kiln_lightmap_chart() {
    return kiln_first_chart.x == 0u ? vec3(0.0) : uintBitsToFloat(kiln_vertex_chart.xyz) + vec3(0.0, 0.0, kiln_first_chart.x);
}
#endif
#endif

// Both back ends count rows from the top, and GLSL counts them from the bottom.
#ifdef KILN_FRAGMENT
vec4 kiln_frag_coord = vec4(gl_FragCoord.x, kiln_viewport.y - gl_FragCoord.y, kiln_convert_depth(gl_FragCoord.z), gl_FragCoord.w);

float kiln_fragment_depth() {
    return kiln_convert_depth(gl_FragCoord.z);
}

// The opaque scene, or for a post effect the picture so far, and its depths from 0 at the near plane to 1 at the far one.
uniform sampler2D kiln_screen;
uniform sampler2D kiln_depth;
#endif

#ifdef KILN_PEELED
uniform sampler2D kiln_peel_near;
uniform sampler2D kiln_peel_far;

float kiln_peel_depth(sampler2D layer) {
    return kiln_convert_depth(texelFetch(layer, min(ivec2(gl_FragCoord.xy), textureSize(layer, 0) - 1), 0).r);
}

// Whether a depth lies behind one bound and no farther than the next. The margin is a few steps of a float near 1.
bool kiln_peel_keeps(const float depth) {
    float nearer = clamp(depth, 0.0, 1.0) - 4e-7;
    return nearer > kiln_peel_depth(kiln_peel_near) && nearer <= kiln_peel_depth(kiln_peel_far);
}

// A fragment that is not kept is discarded at once, unless a neighbour is kept and needs its derivatives.
bool kiln_peel() {
    float kept = float(kiln_peel_keeps(kiln_fragment_depth()));
    if (kept + fwidth(kept) == 0.0) {
        discard;
    }
    return kept != 0.0;
}
#endif
