---@type kiln.Material
return {
    effect = "kiln/standard.effect",
    uniforms = { g_MatColor = "#08080a", g_Roughness = 0.08, g_Clearcoat = 1, g_ClearcoatRoughness = 0.02 },
}
