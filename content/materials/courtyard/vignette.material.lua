---@type kiln.Material
return { effect = "effects/vignette.effect" }
