---@type kiln.Material
return {
    effect = "kiln/standard.effect",
    uniforms = { g_MatColor = "#808080", g_Roughness = 0.1, g_Emissive = { 2.2, 1.7, 1.1 } },
}
