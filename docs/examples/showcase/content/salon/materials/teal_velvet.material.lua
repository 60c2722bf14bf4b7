---@type kiln.Material
return {
    effect = "salon/effects/velvet.effect",
    uniforms = { g_MatColor = "#0c4a54", g_Roughness = 0.9, g_SheenColor = "#68d0d8", g_SheenRoughness = 0.35 },
}
