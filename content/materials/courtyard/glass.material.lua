---@type kiln.Material
return {
    effect = "kiln/standard.effect",
    options = { ALPHA_MODE = "blend", DOUBLE_SIDED = true },
    uniforms = { g_Alpha = 0.45, g_Roughness = 0.08 },
}
