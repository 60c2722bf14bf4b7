---@type kiln.Material
return {
    effect = "salon/effects/velvet.effect",
    options = { DOUBLE_SIDED = true },
    uniforms = { g_MatColor = "#7c2c1a", g_Roughness = 0.9, g_SheenColor = "#f09068", g_SheenRoughness = 0.35 },
}
