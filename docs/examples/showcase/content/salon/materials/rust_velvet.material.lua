---@type kiln.Material
return {
    effect = "kiln/standard.effect",
    options = { DOUBLE_SIDED = true },
    uniforms = { g_MatColor = "#8a3014", g_Roughness = 0.9, g_SheenColor = "#d88050", g_SheenRoughness = 0.4 },
}
