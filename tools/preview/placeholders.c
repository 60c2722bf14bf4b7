#include "preview/placeholders.h"

#include "base/buffer.h"
#include "builders/lua_text.h"
#include "os/files.h"

#include <string.h>

// Back faces, which most effects cull, are drawn apart in magenta. They are pushed away a little, so that a face with a
// twin that looks the other way shows its front from both sides.
static const struct {
    const char *path, *text;
} sources[] = {
    { PLACEHOLDER_MESH, "return { shape = 'sphere' }" },
    { PLACEHOLDER_MATERIAL, "return { effect = 'kiln-preview/clay.effect' }" },
    { PLACEHOLDER_BACK, "return { effect = 'kiln-preview/back.effect' }" },
    { "kiln-preview/clay.effect", "return { fragment = 'kiln-preview/clay.frag' }" },
    { "kiln-preview/back.effect",
      "return { fragment = 'kiln-preview/clay.frag', faceCulling = 'front', depthBias = 32, slopeBias = 0.25 }" },
    { "kiln-preview/clay.frag", "#version 330 core\n"
                                "in vec4 v_color;\n"
                                "in vec3 v_normal;\n"
                                "out vec4 color;\n"
                                "void main() {\n"
                                "    vec3 normal = normalize(gl_FrontFacing ? v_normal : -v_normal);\n"
                                "    float light = dot(normal, normalize(vec3(-0.3, 0.8, 0.55))) * 0.5 + 0.5;\n"
                                "    vec3 tint = mix(vec3(0.12), vec3(0.8), clamp(v_color.rgb, 0.0, 1.0));\n"
                                "    tint = gl_FrontFacing ? tint : vec3(0.8, 0.0, 0.5);\n"
                                "    color = vec4(tint * (0.08 + light * light), 1.0);\n"
                                "}\n" },
    { PLACEHOLDER_BACKDROP, "return { objects = { { children = { { mesh = '" PLACEHOLDER_MESH "', scale = 150,\n"
                            "    material = 'kiln-preview/checks.material' } } } } }" },
    { "kiln-preview/checks.material", "return { effect = 'kiln-preview/checks.effect' }" },
    { "kiln-preview/checks.effect", "return { fragment = 'kiln-preview/checks.frag', faceCulling = 'front' }" },
    { "kiln-preview/checks.frag", "#version 330 core\n"
                                  "out vec4 color;\n"
                                  "void main() {\n"
                                  "    vec2 cell = floor(gl_FragCoord.xy * kiln_viewport.w * 12.0);\n"
                                  "    vec3 hue = 0.55 + 0.35 * cos(cell.y * 0.5 + vec3(0.0, 2.1, 4.2));\n"
                                  "    color = vec4(mod(cell.x + cell.y, 2.0) < 1.0 ? hue : vec3(0.04), 1.0);\n"
                                  "}\n" },
    { PLACEHOLDER_SCENE,
      "local function thing(mesh, position, scale, color, rotation)\n"
      "    return { mesh = mesh, material = 'kiln-preview/sample.material', position = position, scale = scale,\n"
      "             rotation = rotation, uniforms = { g_Color = color } }\n"
      "end\n"
      "local objects = { thing('kiln-preview/plane.mesh', { 0, 0, 0 }, 200, '#b0b0b0', { -90, 0, 0 }) }\n"
      "for i, color in ipairs { '#e03020', '#30b040', '#3050e0', '#f0d030', '#f0f0f0' } do\n"
      "    objects[i + 1] = thing('" PLACEHOLDER_MESH "', { i * i * 0.3 - 1.8, 0.75, 2 - i * i * 0.9 }, 1.5, color)\n"
      "end\n"
      "return { camera = { position = { 0, 2, 6 }, target = { 0, 0.7, 0 }, far = 100 }, background = '#80b0e8',\n"
      "         light = { ambient = { 0.2, 0.2, 0.2 } }, objects = objects }" },
    { "kiln-preview/plane.mesh", "return { shape = 'plane' }" },
    { "kiln-preview/sample.material", "return { effect = 'kiln-preview/sample.effect' }" },
    { "kiln-preview/sample.effect", "return { fragment = 'kiln-preview/sample.frag', perObject = { 'g_Color' } }" },
    { "kiln-preview/sample.frag",
      "#version 330 core\n"
      "uniform vec3 g_Color = vec3(1.0);\n"
      "in vec3 v_normal, v_world;\n"
      "out vec4 color;\n"
      "void main() {\n"
      "    float tile = v_world.y < 0.001 ? mod(floor(v_world.x) + floor(v_world.z), 2.0) : 0.0;\n"
      "    float light = max(dot(normalize(v_normal), kiln_light_direction), 0.0);\n"
      "    color = vec4(g_Color * (1.0 - 0.6 * tile) * (kiln_ambient_color + light), 1.0);\n"
      "}\n" },
};

const source_file *placeholder_sources(arena *memory, size_t *count) {
    *count = sizeof sources / sizeof *sources;
    source_file *files = ARENA_NEW(memory, source_file, *count);
    for (size_t i = 0; i < *count; i++) {
        files[i] = (source_file){ sources[i].path, sources[i].text, strlen(sources[i].text) };
    }
    return files;
}

bool is_placeholder(const char *name) {
    return strncmp(name, "kiln-preview/", strlen("kiln-preview/")) == 0;
}

bool write_level_scene(arena *memory, const char *path, const char *model, bool has_lights) {
    buffer text = { .memory = memory };
    put_text(&text, "return { level = ");
    put_lua_string(&text, model);
    put_text(&text, has_lights ? " }" : ", light = { direction = { -0.3, 0.7, 0.65 }, shadows = true } }");
    return os_write_file(path, buffer_span(&text));
}
