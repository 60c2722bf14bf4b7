---@type kiln.Material
return { effect = "kiln/standard.effect", uniforms = { g_MatColor = { 0, 0, 0 } } }
