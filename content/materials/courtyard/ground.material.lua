---@type kiln.Material
return {
    effect = "kiln/standard.effect",
    uniforms = { g_MatColor = { 0.2, 0.19, 0.2 }, g_Roughness = 0.33, g_Tiling = { 128, 128 }, g_NormalScale = 0.6 },
    textures = { g_NormalMap = "textures/tiles_normal.texture" },
}
