# shellcheck shell=bash
# What games/overlay.c loads.

write_overlay_content() {
    write content/map.frag 'uniform sampler2D g_Map; in vec2 v_uv; out vec4 color;
        void main() { color = texture(g_Map, v_uv); }'
    write content/map.effect 'return { fragment = "map.frag" }'
    write content/map.material 'return { effect = "map.effect", textures = { g_Map = "sheet.png" } }'
    write content/square.mesh 'return { position = { -1, -1, 0, 1, -1, 0, 1, 1, 0, -1, 1, 0 },
        uv = { 0, 0, 1, 0, 1, 1, 0, 1 }, indices = { 0, 1, 2, 0, 2, 3 } }'
    write_image content/sheet.png 2 2 3 255 0 0 0 255 0 0 0 255 255 255 255
    write_image content/edge.png 2 1 4 255 255 255 255 0 0 0 0
    write_image content/stripes.png 16 16 1 0 255
    write_typeface >content/a.ttf
}
