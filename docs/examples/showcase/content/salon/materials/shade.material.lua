---@type kiln.Material
return {
    effect = "kiln/standard.effect",
    options = { DOUBLE_SIDED = true },
    uniforms = {
        g_MatColor = "#e8d8b8",
        g_Roughness = 0.9,
        g_Emissive = { 0.7, 0.36, 0.12 },
    },
}
