---@type kiln.Material
return {
    effect = "kiln/standard.effect",
    options = { UNLIT = true },
}
