---@type kiln.Material
return {
    effect = "salon/effects/rug.effect",
    uniforms = { g_Roughness = 1 },
    bake = { color = { 0.26, 0.1, 0.06 } },
}
