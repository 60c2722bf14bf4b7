---@type kiln.Material
return {
    effect = "salon/effects/shade.effect",
    options = { DOUBLE_SIDED = true },
    uniforms = {
        g_MatColor = "#c8a878",
        g_Roughness = 0.9,
        g_Emissive = { 0.85, 0.42, 0.12 },
    },
}
