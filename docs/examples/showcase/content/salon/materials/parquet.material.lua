---@type kiln.Material
return {
    effect = "salon/effects/parquet.effect",
    uniforms = { g_Roughness = 0.26 },
    -- The baker cannot run the hook, so this is its mean colour.
    bake = { color = { 0.36, 0.19, 0.08 } },
}
