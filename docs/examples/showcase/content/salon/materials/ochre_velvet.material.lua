---@type kiln.Material
return {
    effect = "kiln/standard.effect",
    uniforms = { g_MatColor = "#b0761c", g_Roughness = 0.9, g_SheenColor = "#e8c070", g_SheenRoughness = 0.4 },
}
