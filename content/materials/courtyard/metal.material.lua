---@type kiln.Material
return {
    effect = "kiln/standard.effect",
    uniforms = { g_Metallic = 1, g_Roughness = 0.22 },
}
