---@type kiln.Material
return {
    effect = "kiln/standard.effect",
    uniforms = { g_MatColor = "#0a4650", g_Roughness = 0.9, g_SheenColor = "#48a0a8", g_SheenRoughness = 0.4 },
}
