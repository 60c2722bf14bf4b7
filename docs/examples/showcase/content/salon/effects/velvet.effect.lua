---@type kiln.Effect
return { base = "kiln/standard.effect", surface = "salon/effects/velvet.glsl", options = { SHEEN = true } }
