#include "tile.glsl"

struct webgl_Pair {
    float resource, _webgl_second;
};

float packHalf2x16(float x) {
    return 0.5 * x;
}

float min(float a, float b, float c) {
    return min(a, min(b, c));
}

void main() {
    webgl_Pair two__words = webgl_Pair(v_uv.x, v_uv.y);
    webgl_Pair coherent = webgl_Pair(0.2, 0.9);
    bool is_low = cell(2).y == 0;
    webgl_Pair chosen = is_low ? two__words : coherent;
    paint(vec3(packHalf2x16(chosen.resource), min(0.8, v_uv.x, v_uv.y), chosen._webgl_second));
}
