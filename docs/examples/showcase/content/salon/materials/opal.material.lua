---@type kiln.Material
return {
    effect = "kiln/standard.effect",
    uniforms = { g_MatColor = "#808080", g_Roughness = 0.1, g_Emissive = { 2.4, 1.6, 0.8 } },
}
