---@type kiln.Material
return {
    effect = "salon/effects/velvet.effect",
    uniforms = { g_MatColor = "#b07420", g_Roughness = 0.9, g_SheenColor = "#ffdc90", g_SheenRoughness = 0.35 },
}
