---@type kiln.Material
return {
    effect = "salon/effects/rug.effect",
    uniforms = { g_Roughness = 1, g_SheenColor = "#504038" },
    bake = { color = { 0.4, 0.14, 0.07 } },
}
