---@type kiln.Material
return {
    effect = "kiln/standard.effect",
    options = { DOUBLE_SIDED = true },
    uniforms = { g_Roughness = 0.4, g_DiffuseTransmission = 0.3, g_DiffuseTransmissionColor = "#88b030" },
}
