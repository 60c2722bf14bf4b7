#include "tile.glsl"

struct Trail {
    float marks[2];
};
float total;

void add(float amount) {
    total += amount;
}

Trail longer(Trail trail) {
    return Trail(float[2](trail.marks[1], trail.marks[0] + 0.1));
}

void main() {
    float now[2] = float[2](0.0, 0.1), next[2] = float[2](v_uv.x, v_uv.y);
    Trail trail = Trail(next);
    for (int i = 0; i < 4; i++, add(0.1)) {
        if (i == cell(5).x) {
            break;
        }
    }
    float sum = 0.0;
    for (int i = 0; i < 3; now = next, i++, trail = longer(trail)) {
        if (i == cell(3).y) {
            continue;
        }
        if (sum > 9.0) {
            break;
        }
        sum += 0.4 * now[1];
    }
    paint(vec3(total, sum, 0.7 * trail.marks[1]));
}
