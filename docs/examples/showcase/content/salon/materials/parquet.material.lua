---@type kiln.Material
return {
    effect = "salon/effects/parquet.effect",
    uniforms = { g_Roughness = 0.17 },
    -- The baker cannot run the hook, so this is its mean colour.
    bake = { color = { 0.3, 0.175, 0.075 } },
}
