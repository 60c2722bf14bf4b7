---@type kiln.Material
return {
    effect = "kiln/standard.effect",
    uniforms = { g_MatColor = { 0.9, 0.62, 0.26 }, g_Metallic = 1, g_Roughness = 0.24 },
}
