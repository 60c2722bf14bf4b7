---@type kiln.Material
return {
    effect = "kiln/standard.effect",
    uniforms = { g_MatColor = { 0.62, 0.56, 0.5 }, g_Roughness = 0.85 },
}
