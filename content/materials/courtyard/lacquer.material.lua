---@type kiln.Material
return {
    effect = "kiln/standard.effect",
    uniforms = { g_Roughness = 0.15 },
}
