---@type kiln.Material
return {
    effect = "salon/effects/glass.effect",
    uniforms = {
        g_Transmission = 1,
        g_Roughness = 0.02,
        g_Thickness = 0.14,
        g_AttenuationColor = "#40b8a0",
        g_AttenuationDistance = 0.14,
    },
}
