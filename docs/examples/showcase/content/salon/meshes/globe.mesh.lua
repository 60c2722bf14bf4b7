---@type kiln.Mesh
return { shape = "sphere", segments = 24, rings = 12 }
