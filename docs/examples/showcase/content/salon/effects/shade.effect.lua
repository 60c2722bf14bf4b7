---@type kiln.Effect
return { base = "kiln/standard.effect", surface = "salon/effects/shade.glsl" }
